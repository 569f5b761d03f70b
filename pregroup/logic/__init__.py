"""Logical forms: typed lambda terms with quantifier scope, and their truth in a finite world."""

from pregroup.analysis.phrases import UntreatedError
from pregroup.analysis.phrases.scales import SCALES
from pregroup.logic import corpus
from pregroup.logic.entailment import Axiom, Entailment, entails
from pregroup.logic.listing import Readings, readings
from pregroup.logic.terms.expressions import Term
from pregroup.logic.terms.reader import read_term
from pregroup.logic.worlds.world import Evidence, World

__all__ = [
    "SCALES",
    "Axiom",
    "Entailment",
    "Evidence",
    "Readings",
    "Term",
    "UntreatedError",
    "World",
    "corpus",
    "entails",
    "read_term",
    "readings",
]
