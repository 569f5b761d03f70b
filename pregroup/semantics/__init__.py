"""Models: what a diagram means as a tensor network."""

from pregroup.semantics.ansatze import ANSATZE, ansatz
from pregroup.semantics.counting import LexiconModel
from pregroup.semantics.density import entropy, graded_entailment, purity
from pregroup.semantics.doubled import Doubled
from pregroup.semantics.model import Box, Model
from pregroup.semantics.registry import COMPOSITIONS
from pregroup.semantics.tables import Tables
from pregroup.semantics.truth import TruthModel

__all__ = [
    "ANSATZE",
    "COMPOSITIONS",
    "Box",
    "Doubled",
    "LexiconModel",
    "Model",
    "Tables",
    "TruthModel",
    "ansatz",
    "entropy",
    "graded_entailment",
    "purity",
]
