"""The reference and the code agree on what is public."""

import importlib
import re
from pathlib import Path

import pytest

import pregroup

PAGE = (Path(__file__).parent.parent / "docs" / "api.md").read_text(encoding="utf-8")
MODULES = dict(re.findall(r"^\| `([\w.]+)` \| (.*) \| \[.*\|$", PAGE.partition("## Subpackages")[2], re.M))
NEEDS = {
    "contraction.torch_backend": "torch",
    "pregroup.interop.reader": "lambeq",
    "pregroup.interop.sklearn": "sklearn",
}


def test_the_top_level_names():
    table = PAGE.partition("## `pregroup`")[2].partition("| A program has")[0]
    assert sorted(re.findall(r"^\| `(\w+)", table, re.M)) == sorted(pregroup.__all__)


@pytest.mark.parametrize("name", MODULES)
def test_a_module_exports_what_is_listed(name):
    if extra := NEEDS.get(name):
        pytest.importorskip(extra)
    module, listed = importlib.import_module(name), re.findall(r"`(\w+)`", MODULES[name])
    assert all(hasattr(module, each) for each in listed)
    if hasattr(module, "__path__"):
        assert sorted(listed) == sorted(module.__all__)
