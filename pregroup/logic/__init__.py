"""Logical forms: typed lambda terms with quantifier scope, and their truth in a finite world."""

from pregroup.logic import corpus
from pregroup.logic.listing import Readings, readings
from pregroup.logic.nodes import UntreatedError
from pregroup.logic.reader import read_term
from pregroup.logic.scales import SCALES
from pregroup.logic.terms import Term
from pregroup.logic.world import Evidence, World

__all__ = [
    "SCALES",
    "Evidence",
    "Readings",
    "Term",
    "UntreatedError",
    "World",
    "corpus",
    "read_term",
    "readings",
]
