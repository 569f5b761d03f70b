import doctest
import importlib

import pytest

import pregroup

MODULES = ["babi", "circuit", "embedding", "questions", "semantics", "text"]


@pytest.mark.parametrize("name", ["analysis.coreference", *(f"texts.{module}" for module in MODULES)])
def test_examples_give_what_they_show(name, tmp_path, monkeypatch):
    if name.endswith("questions"):
        pytest.importorskip("torch")
    monkeypatch.chdir(tmp_path)
    result = doctest.testmod(importlib.import_module(f"pregroup.{name}"), extraglobs={"pregroup": pregroup})
    assert result.attempted and not result.failed
