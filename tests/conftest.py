import os
from pathlib import Path
from typing import NamedTuple

import pytest

from contraction import compiled
from pregroup.cli.app import run
from pregroup.syntax.parser import advice
from pregroup.syntax.tree import Token, Tree


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def one_back_end(monkeypatch):
    """The process turns to machine code only between tests, since the kernel rounds otherwise than NumPy."""
    compiled.count(0)
    monkeypatch.setattr(compiled, "WORTH_COMPILING", float("inf"))


@pytest.fixture(autouse=True)
def own_job():
    """Earlier tests' text does not make this one a long job."""
    advice.job.characters, advice.job.is_advised = 0, False


@pytest.fixture(scope="session")
def data():
    """The folder of outside data sets."""
    folder = os.environ.get("PREGROUP_DATA")
    if not folder:
        pytest.skip("PREGROUP_DATA does not name the folder of outside data")
    return Path(folder)


@pytest.fixture(params=[False, True], ids=["python", "machine code"])
def machine_code(request, monkeypatch):
    """Runs a test with the loops as plain Python, and again compiled."""
    monkeypatch.setattr(compiled, "count", lambda work: None)
    monkeypatch.setattr(compiled, "_is_on", request.param and compiled.is_enabled())


@pytest.fixture
def cli(capsys):
    """Runs a command in this process: cli("parse", "Alice sleeps") -> (status, out, err)."""

    def command(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return command


@pytest.fixture(scope="session")
def tree():
    """Builds a tree from words written as form[=lemma]/TAG/head/relation[/features]."""

    def build(words):
        tokens = []
        for id, word in enumerate(words.split(), 1):
            name, tag, head, relation, *features = word.split("/")
            form, _, lemma = name.partition("=")
            tokens.append(Token(id, form, lemma or form, tag, int(head), relation, "".join(features)))
        return Tree(tuple(tokens), " ".join(token.text for token in tokens))

    return build
