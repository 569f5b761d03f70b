"""What makes a phrase a clause, what opens it, and what it gets from outside."""

from typing import NamedTuple

from pregroup.logic.terms.expressions import Term, Variable
from pregroup.logic.translation import english
from pregroup.logic.translation.nodes import Node


class Setting(NamedTuple):
    """What a clause gets from outside.

    `subject` serves if it has none of its own, and `event` is one that a group shares. `operators` names the
    variables of the negations and modals over the predicate, and `denied` says that the nearest denies it.
    """

    subject: Term | None = None
    event: Variable | None = None
    operators: frozenset[str] = frozenset()
    denied: bool = False


def is_clause(node: Node) -> bool:
    verbal = node.tag in ("VERB", "AUX") and node.find("obj", "obl", "ccomp", "xcomp", "aux", "mark")
    return bool(verbal or node.find("nsubj", "csubj", "cop"))


def opener(clause: Node) -> str:
    """The word that opens a complement clause. "Whether" stands for that of any question."""
    first = clause.descendants()[0]
    if first.word in english.WH_WORDS | english.QUESTION_ADVERBS | {"whether", "if"} and not first.bound:
        return "whether"
    finite = clause.kind != "xcomp" and clause.find("nsubj", "expl")
    return clause.subordinator or ("that" if finite else "")


def subordinator_of(clause: Node) -> str:
    """What joins an adverbial clause to the main one, even if that is "when" or "where"."""
    adverbs = clause.find("advmod", where=lambda word: word.word in english.WH_ADVERBS and not word.bound)
    return clause.subordinator or "-".join(word.lemma for word in adverbs)


def is_finite(clause: Node) -> bool:
    return any(word.token.feature("VerbForm") == "Fin" for word in [clause, *clause.find("aux", "cop")])
