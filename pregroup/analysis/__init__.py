"""Analysis: a `Tree` enters, and an `Analysis` leaves, which says who did what to whom.

Passives, control and raising, gaps and relatives, shared dependents, gapping and copulas are resolved here,
once. Types, logical forms and circuits all read the result. It knows no types and no tensors.
"""

from pregroup.analysis.analysis import Analysis, analyse
from pregroup.analysis.predicates import Argument, Conjunct, Modifier, Predicate

__all__ = ["Analysis", "Argument", "Conjunct", "Modifier", "Predicate", "analyse"]
