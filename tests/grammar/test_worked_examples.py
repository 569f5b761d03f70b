"""The worked examples in the source of the analysis and the typing."""

import doctest
import importlib

import pytest

MODULES = ["analysis.analysis", "analysis.constructions.voice"]
MODULES += ["grammar.typing.frames", "grammar.typing.steps", "grammar.typing.joining"]


@pytest.mark.parametrize("name", MODULES)
def test_a_module_gives_what_its_examples_show(name):
    failed, attempted = doctest.testmod(importlib.import_module(f"pregroup.{name}"))
    assert attempted and not failed
