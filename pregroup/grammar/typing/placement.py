"""What typing needs to know of each word's place, read from the analysis.

It is kept in two parts, each with nothing to spare, so that many phrases look alike and share their typing.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count
from operator import not_
from typing import Any, Literal, TypeAlias, TypeVar

from pregroup.analysis.scheme import LOOSE, Rule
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
    return _shared(type(view), *[changes.get(name, getattr(view, name)) for name in view.__slots__])


@lru_cache(5_000)
def _shared(kind: type, *fields: object) -> Any:
    return kind(*fields)


_ROOT, _DENIAL = changed(InnerView("root")), changed(InnerView("denial"))
_JOIN_RANK = 90
# An argument is an adjunct if its head has no room for it.
_USES: dict[str, Use] = {"adjunct": "adjunct", "relative": "adjunct", "argument": "adjunct"}
_USES |= {"conjunct": "conjunct", "coordinator": "coordinator", "pronoun": "pronoun", "question": "question"}


class Placements:
    """Each word's `outsides` and `insides`, by its id. A sentence that is refused gets one of `errors`."""

    def __init__(self, fronting: Fronting, grammar: Grammar, errors: dict[int, PregroupError]) -> None:
        sentence = fronting.sentence
        outsides: list[Any] = [*map(_plain_outside, sentence.rules)]
        for id in [*compress(count(), map(not_, outsides))]:
            try:
                outsides[id] = _as_argument(sentence, id, grammar)
            except PregroupError as error:
                outsides[id] = _plain_outside(LOOSE)
                errors.setdefault(sentence.row(id), error.with_traceback(None))
        self.outsides: list[OuterView] = outsides
        self.insides = [*map(_inside, sentence.rules)]
        for id in sentence.roots:
            self.insides[id] = _ROOT
        if sentence.notable:
            self._add_constructions(fronting, grammar)

    def _add_constructions(self, fronting: Fronting, grammar: Grammar) -> None:
        sentence, outsides, insides = fronting.sentence, self.outsides, self.insides
        for id, role in sentence.controllers.items():
            verbs = sentence.is_a(id, "verb") and sentence.is_a(sentence.heads[id], "verb")
            if verbs and "control" in grammar.enabled:
                outsides[id] = changed(outsides[id], controller=role)
        for id, sharing in sentence.sharing.items():
            rank, either = _conjunct_rank(sentence, id), id in sentence.alternatives
            outsides[id] = changed(outsides[id], shared=sharing.roles, rank=rank, is_alternative=either)
        for conjunct, id in sentence.denials.items():
            # A conjunct's first word joins it, and so the "not" of "in Rome, not in Paris" denies no more.
            if conjunct in sentence.sharing and id == sentence.dependents[conjunct][0]:
                outsides[id] = changed(outsides[id], attach="coordinator", rank=_JOIN_RANK)
                insides[id] = _DENIAL
        for id in fronting.carriers:
            outsides[id] = changed(outsides[id], carries_gap=True)
        for id in sentence.passives:
            insides[id] = changed(insides[id], passive=True)
        for id, role in fronting.roles.items():
            insides[id] = changed(insides[id], gap_role=role)
        for id, adjoint in fronting.relatives.items():
            insides[id] = changed(insides[id], relative=adjoint)


@lru_cache(maxsize=1000)
def _inside(rule: Rule) -> InnerView:
    return changed(_ROOT, use=_USES.get(rule.attach, ""))


@lru_cache(maxsize=1000)
def _outside(rule: Rule, attach: str, atom: str) -> OuterView:
    # Adjuncts and relative clauses differ from other modifiers only inside.
    attach = "modifier" if attach in ("adjunct", "relative") else attach
    return changed(OuterView(attach, rule.rank, rule.role, atom, rule.wide, rule.marked))


@lru_cache(maxsize=1000)
def _plain_outside(rule: Rule) -> OuterView | None:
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
