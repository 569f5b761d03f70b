"""A compiler from sentences to tensor contractions, by way of pregroup grammar."""

import importlib
from types import ModuleType

from pregroup.comparison import similarity
from pregroup.compiler import compile, compile_batch
from pregroup.embedding import embed
from pregroup.errors import PregroupError
from pregroup.grammar import Grammar
from pregroup.grammar.diagram import Diagram
from pregroup.grammar.types import Type
from pregroup.parsing import parse
from pregroup.search import nearest, rank
from pregroup.semantics import Model
from pregroup.syntax.conllu import read_conllu
from pregroup.syntax.tree import Tree

__all__ = [
    "Diagram",
    "Grammar",
    "Model",
    "PregroupError",
    "Tree",
    "Type",
    "compile",
    "compile_batch",
    "embed",
    "nearest",
    "parse",
    "rank",
    "read_conllu",
    "similarity",
]


def __getattr__(name: str) -> ModuleType:
    """The larger subpackages load when they are first used."""
    if name not in ("drawing", "experiments", "interop", "learning", "logic", "training"):
        raise AttributeError(f"module 'pregroup' has no attribute {name!r}")
    return importlib.import_module(f"pregroup.{name}")
