import os
from pathlib import Path
from typing import NamedTuple

import pytest

from pregroup.cli.app import run


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def data():
    """The folder of outside data sets."""
    folder = os.environ.get("PREGROUP_DATA")
    if not folder:
        pytest.skip("PREGROUP_DATA does not name the folder of outside data")
    return Path(folder)


@pytest.fixture
def cli(capsys):
    """Runs a command in this process: cli("parse", "Alice sleeps") -> (status, out, err)."""

    def command(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return command
