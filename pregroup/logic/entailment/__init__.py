"""Entailment between sentences or terms, proved by z3."""

from pregroup.logic.entailment.axioms import Axiom
from pregroup.logic.entailment.verdict import Entailment, entails

__all__ = ["Axiom", "Entailment", "entails"]
