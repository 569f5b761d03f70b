"""Pregroup types, their assignment to words, and their reduction."""

from pregroup.grammar.coverage import Coverage, difference
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.reduction.chart import Reduction
from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.order import Order
from pregroup.grammar.reduction.reducer import closest, count_reductions, reduce, reductions
from pregroup.grammar.reduction.types import SimpleType, Type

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
    "difference",
    "reduce",
    "reductions",
]
