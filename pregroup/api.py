"""The names that `import pregroup` offers."""

from pregroup.compiler import compile, compile_batch
from pregroup.compiler.comparison import similarity
from pregroup.compiler.embedding import embed
from pregroup.compiler.ranking import nearest, rank
from pregroup.errors import PregroupError
from pregroup.grammar import Grammar
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import Type
from pregroup.parsing import parse
from pregroup.semantics import Model
from pregroup.syntax.conllu import read_conllu
from pregroup.syntax.tree import Token, Tree
from pregroup.texts.text import parse_text

__all__ = [
    "Diagram",
    "Grammar",
    "Model",
    "PregroupError",
    "Token",
    "Tree",
    "Type",
    "compile",
    "compile_batch",
    "embed",
    "nearest",
    "parse",
    "parse_text",
    "rank",
    "read_conllu",
    "similarity",
]
