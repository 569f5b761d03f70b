"""Dividing one phrase's frame among its dependents and its head, by choosing a step for each."""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from pregroup.grammar.definition.profiles import Profile
from pregroup.grammar.typing import contexts, steps
from pregroup.grammar.typing.entries import Entry, Use, entry_of
from pregroup.grammar.typing.frames import Frame, Side, alone, lacking_subject, memoised
from pregroup.grammar.typing.placement import Placement
from pregroup.grammar.typing.steps import Shares

# These are merged with their head when they have no marker. An argument is, if its head has no room for it.
_MERGED = ("adjunct", "relative", "argument")
_FRONTED = ("pronoun", "question", "possessed", "pied")
# Modifiers nested on alternate sides pass on more wires at each level. Past this many, which no real sentence
# needs, the head takes its dependents itself and merges them in.
_LONGEST_MODIFIED = 20
_rank = attrgetter("rank")


#: From right to left, each dependent's frame and, in its place among them, the head's entry. Then the
#: positions among the dependents of those for which the head had no room.
Division: TypeAlias = tuple[list[Frame | Entry], tuple[int, ...]]


class _Head(NamedTuple):
    """What the choice of a step needs to know of the phrase's head."""

    atom: str
    noun: str
    is_verb: bool
    is_conjunct: bool
    gap_role: str


@memoised
def lone_word(frame: Frame, word: Profile, place: Placement) -> Entry:
    """The entry of a word that has no dependents."""
    frame, _, use = _entered(frame, word, place, False, False)
    return entry_of(frame, word, use)


@lru_cache(maxsize=50_000)
def divided(frame: Frame, word: Profile, place: Placement, turn: int, *dependents: Placement) -> Division:
    """Take the dependents off a phrase from the outside in. The first `turn` of them are left of the head."""
    has_subject = has_marker = False
    for dependent in dependents:
        has_subject = has_subject or dependent.rule.role == "subject"
        has_marker = has_marker or dependent.rule.attach == "marker"
    frame, head, use = _entered(frame, word, place, has_subject, has_marker)
    parts: list[Frame | Entry] = [frame] * len(dependents)
    crowded: tuple[int, ...] = ()
    for position, side in _outside_in(turn, *map(_rank, dependents)):
        (parts[position], frame), has_room = _step(frame, side, dependents[position], head)
        if not has_room:
            crowded += (position,)
    parts.insert(turn, entry_of(frame, word, use))
    return parts[::-1], crowded


@memoised
def _outside_in(turn: int, *ranks: float) -> list[tuple[int, Side]]:
    """Each dependent's position and side. The side that has the greatest rank left goes first."""
    lefts = [*accumulate(reversed(ranks[:turn]), max)]
    rights = [*accumulate(ranks[turn:], max)]
    order: list[tuple[int, Side]] = []
    while lefts or rights:
        if lefts and (not rights or lefts[-1] >= rights[-1]):
            order.append((turn - len(lefts), "left"))
            lefts.pop()
        else:
            rights.pop()
            order.append((turn + len(rights), "right"))
    return order


@memoised
def _entered(
    frame: Frame, word: Profile, place: Placement, has_subject: bool, has_marker: bool
) -> tuple[Frame, _Head, Use]:
    """A phrase's frame before any dependent is taken off, and what its steps and its entry will need."""
    atom = word.clause if has_subject else word.atom
    head = _Head(atom, word.noun, word.verb, place.rule.attach == "conjunct", place.gap_role)
    return _with_context(frame, word, place, atom, has_marker), head, _use(place)


def _use(place: Placement) -> Use:
    attach = place.rule.attach
    if attach in ("question", "pronoun", "coordinator"):
        return attach  # type: ignore[return-value]
    return "passive" if place.passive else ""


def _with_context(frame: Frame, word: Profile, place: Placement, atom: str, has_marker: bool) -> Frame:
    """Add the context that joins a phrase of `atom` to its head, where no word of the phrase does so."""
    if frame.slot("head"):
        if place.relative is not None:
            frame = contexts.relativised(frame, word.sentence, place.relative)
        elif place.rule.attach in _MERGED and not has_marker:
            frame = contexts.merged(frame)
        else:
            return _filled(frame, place.gap_role)
    frame, wanted = _filled(frame, place.gap_role), frame.result.atom
    if atom == wanted:
        return frame
    if frame.result is frame.top and place.rule.attach != "root" and word.order.below(atom, wanted):
        return contexts.narrowed(frame, atom)
    return contexts.cast(frame, atom, word.order.space(atom), word.order.space(wanted))


def _filled(frame: Frame, role: str) -> Frame:
    return contexts.filled(frame, role) if role and frame.slot("gap") and not frame.slot(role) else frame


@memoised
def _step(frame: Frame, side: Side, place: Placement, head: _Head) -> tuple[Shares, bool]:
    """The frames of one dependent and of the rest of the phrase, and whether the head had room for it."""
    rule = place.rule
    if len(frame.type) > _LONGEST_MODIFIED and rule.attach not in _FRONTED:
        return _argument(frame, side, place, "merged", alone(frame.result.atom)), False
    special = _STEPS[rule.attach](frame, side, place, head) if rule.attach in _STEPS else None
    if special:
        return special, True
    step = steps.modifier_with_gap if place.carries_gap and frame.slot("gap") else steps.modifier
    crowded = rule.attach == "argument" and not rule.marked
    return step(frame, side, "all" if rule.wide and head.is_verb else "least"), not crowded


def _argument(frame: Frame, side: Side, place: Placement, role: str, wanted: Frame) -> Shares:
    step = steps.argument_with_gap if place.carries_gap and frame.slot("gap") else steps.argument
    return step(frame, side, role, wanted, place.controller)


def _as_argument(frame: Frame, side: Side, place: Placement, head: _Head) -> Shares | None:
    role = next((role for role in (place.rule.role, "other") if not frame.slot(role)), None)
    controlled = place.controller and not frame.slot("control")
    wanted = lacking_subject(head.noun, place.rule.atom) if controlled else alone(place.rule.atom)
    return _argument(frame, side, place, role, wanted) if role else None


def _as_marker(frame: Frame, side: Side, place: Placement, head: _Head) -> Shares | None:
    return steps.marker(frame, side, head.atom) if frame.slot("head") else None


def _as_conjunct(frame: Frame, side: Side, place: Placement, head: _Head) -> Shares:
    return steps.conjunct(frame, side, place.shared | {"head"})


def _as_coordinator(frame: Frame, side: Side, place: Placement, head: _Head) -> Shares | None:
    return steps.connective(frame, side) if head.is_conjunct else None


def _as_question_word(frame: Frame, side: Side, place: Placement, head: _Head) -> Shares | None:
    if frame.slot("gap"):
        return None
    own, rest = contexts.question(frame, head.noun)
    return own, _filled(rest, head.gap_role)


# The step for each way of attaching. Any other dependent, or one whose step gives None, is a modifier.
_STEPS = {
    "argument": _as_argument,
    "marker": _as_marker,
    "conjunct": _as_conjunct,
    "coordinator": _as_coordinator,
    "question": _as_question_word,
    "pronoun": lambda frame, side, place, head: steps.connective(frame, side),
    "possessed": lambda frame, side, place, head: contexts.possessed(frame, head.noun),
    "pied": lambda frame, side, place, head: contexts.pied(frame),
}
