"""What a phrase gets from outside, what makes it a clause, and what opens it."""

from typing import NamedTuple

from pregroup.analysis.phrases import Phrase, english
from pregroup.logic.terms.expressions import Term, Variable


class Setting(NamedTuple):
    """What a clause gets from outside.

    `subject` serves if it has none of its own, and `event` is one that a group shares. `operators` names the
    variables of the negations and modals over the predicate, and `denied` says that the nearest denies it.
    """

    subject: Term | None = None
    event: Variable | None = None
    operators: frozenset[str] = frozenset()
    denied: bool = False


NOTHING = Setting()


class Role(NamedTuple):
    """Where a noun phrase stands.

    `subject` is its clause's subject, or the noun that it modifies, whose rivals are the `peers`. In a
    `generic` place a bare plural is generic, and in a `defining` place so is a noun with "a". `host` is the
    order of the definite noun that it modifies, and in a `vague` place "the" is not all of a plural.
    """

    subject: Term | None = None
    peers: str = ""
    generic: bool = False
    defining: bool = False
    host: float | None = None
    vague: bool = False


def is_negation(word: Phrase) -> bool:
    return word.word in english.NEGATIONS and word.is_leaf()


def with_preposition(phrase: Phrase, name: str) -> Phrase:
    """The phrase after a silent preposition, if there is a name for one."""
    return phrase.plus(Phrase(phrase.token._replace(features=""), "case", name, "PRON")) if name else phrase


def is_clause(node: Phrase) -> bool:
    verbal = node.tag in ("VERB", "AUX") and node.find("obj", "obl", "ccomp", "xcomp", "aux", "mark")
    return bool(verbal or node.find("nsubj", "csubj", "cop"))


def opener(clause: Phrase) -> str:
    """The word that opens a complement clause. "Whether" stands for that of any question."""
    first = clause.start
    if first.word in english.WH_WORDS | english.QUESTION_ADVERBS | {"whether", "if"} and not first.refers:
        return "whether"
    finite = clause.kind != "xcomp" and clause.find("nsubj", "expl")
    return clause.subordinator or ("that" if finite else "")


def subordinator_of(clause: Phrase) -> str:
    """What joins an adverbial clause to the main one, even if that is "when" or "where"."""
    return clause.subordinator or "-".join(word.lemma for word in clause.find("advmod", where=is_joining))


def is_joining(adverb: Phrase) -> bool:
    return adverb.word in english.WH_ADVERBS and not adverb.refers


def is_finite(clause: Phrase) -> bool:
    return any(word.token.feature("VerbForm") == "Fin" for word in [clause, *clause.find("aux", "cop")])
