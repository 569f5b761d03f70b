"""The examples in the source run, and every public function is in one of them or of the manual's."""

import ast
import doctest
import importlib
import inspect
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
    "fitting.loop": "torch",
    "questions": "torch",
    "ansatze": "torch",
    "entailment": "z3",
    "interop.reader": "lambeq",
    "interop.sklearn": "sklearn",
    "interop.peers": "lambeq discopy",
}
MANUAL = "".join(page.read_text("utf-8") for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
SHOWN = set(
    re.findall(r"\w+", " ".join(re.findall(r"^(?:>>>|\.\.\.) (?!from |import )([^#\n]*)", MANUAL, re.M)))
)
TABLE = (ROOT / "docs/api.md").read_text("utf-8").partition("## Subpackages")[2]
LISTED = {"pregroup": pregroup.__all__} | {
    module: re.findall(r"`(\w+)`", names)
    for module, names in re.findall(r"^\| `([\w.]+)` \| (.*) \| \[", TABLE, re.M)
}


def imported(name):
    for part, extras in NEEDS.items():
        for extra in extras.split() if part in name else ():
            pytest.importorskip(extra)
    return importlib.import_module(name)


@pytest.mark.parametrize("name", MODULES)
def test_examples_give_what_they_show(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = imported(name)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE, verbose=False)
    # From the source, because doctest's own finder passes over a cached_property.
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            names = {"pregroup": pregroup} | vars(module)
            runner.run(
                doctest.DocTestParser().get_doctest(ast.get_docstring(node) or "", names, name, None, 0)
            )
    assert runner.tries and not runner.failures


@pytest.mark.parametrize("module", [name for name in LISTED if "torch" not in name])
def test_a_public_function_has_an_example_that_runs(module):
    values = {name: getattr(imported(module), name) for name in LISTED[module] if name not in SHOWN}
    documents = {
        name: inspect.getdoc(value) or "" for name, value in values.items() if inspect.isfunction(value)
    }
    assert [name for name, text in documents.items() if ">>> " not in text] == []
