"""What typing needs to know of each word's place, read from the analysis."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pregroup.analysis.scheme import Rule, amended
from pregroup.analysis.structure import Structure
from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.typing.fronting import Fronting


@dataclass(frozen=True, eq=False, slots=True)
class Placement:
    """A word's rule, with all else about its place that decides its type. Equal ones are one object."""

    rule: Rule
    rank: float
    #: The role in which its head has the subject that it lacks.
    controller: str = ""
    #: The roles whose arguments a conjunct has a copy of.
    shared: frozenset[str] = frozenset()
    #: Whether a gap's wire runs down into its phrase, and the role that the gap has if it ends at this word.
    carries_gap: bool = False
    gap_role: str = ""
    #: If it is a relative clause, its gap's adjoint: 1, −1, or 0 in "in which".
    relative: int | None = None
    passive: bool = False


_ROOT = Placement(Rule("root"), 0)


@lru_cache(maxsize=1000)
def _plain(rule: Rule) -> Placement | None:
    """The placement of a word that is in no construction, unless it is an argument that needs a look."""
    plain = rule.atom and not (rule.marked or rule.when or rule.strict)
    return _placed(rule) if plain or rule.attach != "argument" else None


@lru_cache(maxsize=1000)
def _placed(rule: Rule) -> Placement:
    return Placement(rule, rule.rank)


def placements(fronting: Fronting, grammar: Grammar) -> list[Placement]:
    """Each word's placement, by its id."""
    sentence = fronting.sentence
    places: list[Any] = [*map(_plain, sentence.rules)]
    if None in places:
        places = [place or _as_argument(sentence, id, grammar) for id, place in enumerate(places)]
    places[sentence.dependents[0][0]] = _ROOT
    if sentence.notable:
        _add_constructions(places, fronting, grammar)
    return places


def _add_constructions(places: list[Placement], fronting: Fronting, grammar: Grammar) -> None:
    sentence = fronting.sentence
    for id, role in sentence.controllers.items():
        verbs = sentence.is_a(id, "verb") and sentence.is_a(sentence.heads[id], "verb")
        if verbs and "control" in grammar.enabled:
            places[id] = amended(places[id], controller=role)
    for id, sharing in sentence.sharing.items():
        places[id] = amended(places[id], shared=sharing.roles, rank=_conjunct_rank(sentence, id))
    for id in sentence.passives:
        places[id] = amended(places[id], passive=True)
    for id in fronting.carriers:
        places[id] = amended(places[id], carries_gap=True)
    for id, role in fronting.roles.items():
        places[id] = amended(places[id], gap_role=role)
    for id, adjoint in fronting.relatives.items():
        places[id] = amended(places[id], relative=adjoint)


def own_atom(sentence: Structure, id: int, grammar: Grammar) -> str:
    """The atom that a phrase has if nothing asks for another."""
    word = grammar.profile(sentence.kinds[id])
    return word.clause if sentence.argument(id, "subject") else word.atom


def _as_argument(sentence: Structure, id: int, grammar: Grammar) -> Placement:
    """An argument whose atom depends on its words, or that is one only of a verb and with a marker."""
    rule, head = sentence.rules[id], sentence.heads[id]
    if rule.marked and not (sentence.is_a(head, "verb") and sentence.dependent(id, "marker")):
        return _placed(amended(rule, attach="adjunct"))
    own = own_atom(sentence, id, grammar)
    wanted = _asked_by(sentence, head, rule) or rule.atom or own
    # A coordination does not have the features of its first word: "Ann and Bob sleep".
    if rule.strict and head and not sentence.conjuncts(id) and not grammar.order.below(own, wanted):
        words = f"{sentence.texts[id]!r} is {own}, and {sentence.texts[head]!r} asks for {wanted}"
        raise PregroupError(f"an argument has the wrong atom: {words}")
    return _placed(amended(rule, atom=wanted))


def _asked_by(sentence: Structure, head: int, rule: Rule) -> str:
    """The atom of a rule's first case that a head meets. Its features may be on its auxiliary."""
    if not rule.when:
        return ""
    words = [head, *(id for id in sentence.dependents[head] if sentence.rules[id].auxiliary)]
    return next((atom for name, atom in rule.when if any(sentence.is_a(id, name) for id in words)), "")


def _conjunct_rank(sentence: Structure, id: int) -> float:
    """A conjunct attaches inside the words that it shares, and outside a marker that it repeats."""
    rules, first = sentence.rules, sentence.heads[id]
    roles, shared = sentence.sharing[id]
    if sentence.is_a(id, "verb"):
        subjects = [other for other in sentence.dependents[first] if rules[other].role == "subject"]
        shared = (*shared, *subjects) if "subject" in roles else ()
    rank: float = rules[id].rank
    for other in shared:
        rank = min(rank, rules[other].rank - 0.5)
    if (marker := sentence.dependent(id, "marker")) and sentence.dependent(first, "marker"):
        return max(rank, rules[marker].rank + 0.5)
    return rank
