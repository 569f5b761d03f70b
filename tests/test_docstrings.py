"""The examples in the source run, and every public name since release 0.1 has one."""

import doctest
import importlib
import inspect
import json
import re
from pathlib import Path

import pytest

import pregroup

ROOT = Path(__file__).parent.parent
SOURCES = [
    path for package in ("pregroup", "lexicon", "contraction") for path in (ROOT / package).rglob("*.py")
]
MODULES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in SOURCES
    if ">>> " in path.read_text("utf-8")
)
NEEDS = {
    "training": "torch",
    "questions": "torch",
    "ansatze": "torch",
    "entailment": "z3",
    "interop.reader": "lambeq",
}
RELEASED = json.loads((ROOT / "tests/formats/release-0.1/interface.json").read_text("utf-8"))["names"]
TABLE = (ROOT / "docs/api.md").read_text("utf-8").partition("## Subpackages")[2]
LISTED = {"pregroup": pregroup.__all__} | {
    module: re.findall(r"`(\w+)`", names)
    for module, names in re.findall(r"^\| `([\w.]+)` \| (.*) \| \[", TABLE, re.M)
}


def imported(name):
    for part, extra in NEEDS.items():
        if part in name:
            pytest.importorskip(extra)
    return importlib.import_module(name)


@pytest.mark.parametrize("name", MODULES)
def test_examples_give_what_they_show(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    result = doctest.testmod(imported(name), extraglobs={"pregroup": pregroup}, optionflags=flags)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("module", [name for name in LISTED if "torch" not in name])
def test_a_public_name_has_an_example(module):
    values = {
        name: getattr(imported(module), name) for name in LISTED[module] if f"{module}:{name}" not in RELEASED
    }
    assert [
        name
        for name, value in values.items()
        if callable(value) and ">>>" not in (inspect.getdoc(value) or "")
    ] == []
