"""Pregroup types, their assignment to words, and their reduction."""

from pregroup.grammar.chart import Reduction
from pregroup.grammar.coverage import Coverage
from pregroup.grammar.definition import Grammar
from pregroup.grammar.diagram import Diagram, Word
from pregroup.grammar.order import Order
from pregroup.grammar.reducer import closest, count_reductions, reduce, reductions
from pregroup.grammar.types import SimpleType, Type

__all__ = [
    "Coverage",
    "Diagram",
    "Grammar",
    "Order",
    "Reduction",
    "SimpleType",
    "Type",
    "Word",
    "closest",
    "count_reductions",
    "reduce",
    "reductions",
]
