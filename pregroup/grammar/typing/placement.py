"""What typing needs to know of each word's place, read from the analysis.

It is kept in two parts, each with nothing to spare, so that many phrases look alike and share their typing.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypeAlias, TypeVar

from pregroup.analysis.scheme import Rule
from pregroup.analysis.structure import Structure
from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.typing.fronting import Fronting

#: What a word does in its place, where that changes its context or its wiring.
Use: TypeAlias = Literal["", "root", "adjunct", "conjunct", "coordinator", "denial", "pronoun", "question"]


@dataclass(frozen=True, eq=False, slots=True)
class OuterView:
    """A phrase as its head sees it: the fields of its rule that choose a step, and what constructions add."""

    attach: str
    rank: float
    role: str
    atom: str
    wide: bool
    marked: bool
    #: The role in which its head has the subject that it lacks.
    controller: str = ""
    #: The roles whose arguments a conjunct has a copy of.
    shared: frozenset[str] = frozenset()
    #: Whether "or" joins it to the conjuncts before it.
    is_alternative: bool = False
    #: Whether a gap's wire runs down into it.
    carries_gap: bool = False


@dataclass(frozen=True, eq=False, slots=True)
class InnerView:
    """A phrase as its own words see it."""

    use: Use
    passive: bool = False
    #: The role that a gap has, if its wire ends at this phrase's head.
    gap_role: str = ""
    #: If it is a relative clause, its gap's adjoint: 1, −1, or 0 in "in which".
    relative: int | None = None


_View = TypeVar("_View", OuterView, InnerView)


@lru_cache(5_000)
def changed(view: _View, **changes: Any) -> _View:
    """A view with some fields changed. Equal ones are one object, and so are cheap to look up."""
    kind: Any = type(view)
    return _shared(kind, *[changes.get(name, getattr(view, name)) for name in view.__slots__])


@lru_cache(5_000)
def _shared(kind: type, *fields: object) -> Any:
    return kind(*fields)


_DENIAL = changed(InnerView("denial"))
_REFUSED = OuterView("modifier", 0, "", "", False, False)
_JOIN_RANK = 90
# An argument is an adjunct if its head has no room for it.
_USES: dict[str, Use] = {"adjunct": "adjunct", "relative": "adjunct", "argument": "adjunct"}
_USES |= {"conjunct": "conjunct", "coordinator": "coordinator", "pronoun": "pronoun", "question": "question"}


class Placements:
    """The `outsides` and `insides` that are not plain, by their words' ids."""

    def __init__(self, sentence: Structure, grammar: Grammar) -> None:
        self._sentence, self._grammar = sentence, grammar
        self.outsides: dict[int, OuterView] = {}
        self.insides: dict[int, InnerView] = {}

    def outside(self, id: int) -> OuterView:
        return self.outsides.get(id) or plain_outside(self._sentence.rules[id]) or _REFUSED

    def inside(self, id: int) -> InnerView:
        return self.insides.get(id) or plain_inside(self._sentence.rules[id])

    def settle(self, id: int) -> None:
        """Looks at an argument that has no plain outside, and may refuse it."""
        self.outsides[id] = _as_argument(self._sentence, id, self._grammar)

    def add_constructions(self, fronting: Fronting) -> None:
        sentence, outsides, insides = self._sentence, self.outsides, self.insides
        outside, inside = self.outside, self.inside
        for id, role in sentence.controllers.items():
            verbs = sentence.is_a(id, "verb") and sentence.is_a(sentence.heads[id], "verb")
            if verbs and "control" in self._grammar.enabled:
                outsides[id] = changed(outside(id), controller=role)
        for id, sharing in sentence.sharing.items():
            rank, either = _conjunct_rank(sentence, id), id in sentence.alternatives
            outsides[id] = changed(outside(id), shared=sharing.roles, rank=rank, is_alternative=either)
        for conjunct, id in sentence.denials.items():
            # A conjunct's first word joins it, and so the "not" of "in Rome, not in Paris" denies no more.
            if conjunct in sentence.sharing and id == sentence.dependents[conjunct][0]:
                outsides[id] = changed(outside(id), attach="coordinator", rank=_JOIN_RANK)
                insides[id] = _DENIAL
        for id in fronting.carriers:
            outsides[id] = changed(outside(id), carries_gap=True)
        for id in sentence.passives:
            insides[id] = changed(inside(id), passive=True)
        for id, role in fronting.roles.items():
            insides[id] = changed(inside(id), gap_role=role)
        for id, adjoint in fronting.relatives.items():
            insides[id] = changed(inside(id), relative=adjoint)


@lru_cache(maxsize=1000)
def plain_inside(rule: Rule) -> InnerView:
    return changed(_DENIAL, use=_USES.get(rule.attach, ""))


@lru_cache(maxsize=1000)
def _outside(rule: Rule, attach: str, atom: str) -> OuterView:
    # Adjuncts and relative clauses differ from other modifiers only inside.
    attach = "modifier" if attach in ("adjunct", "relative") else attach
    return changed(OuterView(attach, rule.rank, rule.role, atom, rule.wide, rule.marked))


@lru_cache(maxsize=1000)
def plain_outside(rule: Rule) -> OuterView | None:
    """That of a word that is in no construction, unless it is an argument that needs a look."""
    plain = rule.atom and not (rule.marked or rule.when or rule.strict)
    return _outside(rule, rule.attach, rule.atom) if plain or rule.attach != "argument" else None


def own_atom(sentence: Structure, id: int, grammar: Grammar) -> str:
    """The atom that a phrase has if nothing asks for another."""
    word = grammar.profile(sentence.kinds[id])
    return word.clause if sentence.argument(id, "subject") else word.atom


def _as_argument(sentence: Structure, id: int, grammar: Grammar) -> OuterView:
    """An argument whose atom depends on its words, or that is one only of a verb and with a marker."""
    rule, head = sentence.rules[id], sentence.heads[id]
    if rule.marked and not (sentence.is_a(head, "verb") and sentence.dependent(id, "marker")):
        return _outside(rule, "adjunct", "")
    own = own_atom(sentence, id, grammar)
    wanted = _asked_by(sentence, head, rule) or rule.atom or own
    # A coordination does not have the features of its first word: "Ann and Bob sleep".
    if rule.strict and head and not sentence.conjuncts(id) and not grammar.order.below(own, wanted):
        words = f"{sentence.texts[id]!r} is {own}, and {sentence.texts[head]!r} asks for {wanted}"
        raise PregroupError(f"an argument has the wrong atom: {words}")
    return _outside(rule, "argument", wanted)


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
