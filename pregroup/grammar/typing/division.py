"""Dividing one phrase's frame among its dependents and its head, by choosing a step for each."""

from __future__ import annotations

from typing import NamedTuple

from pregroup.grammar.definition.profiles import Profile
from pregroup.grammar.typing import joining, steps
from pregroup.grammar.typing.frames import PhraseFrame, Side, alone, lacking_subject
from pregroup.grammar.typing.placement import InnerView, OuterView
from pregroup.grammar.typing.steps import Shares

_FRONTED = ("pronoun", "question", "possessed", "pied")
# Modifiers nested on alternate sides pass on more wires at each level. Past this many, which no real sentence
# needs, the head takes its dependents itself and merges them in.
_LONGEST_MODIFIED = 20


class Head(NamedTuple):
    """What the choice of a step needs to know of the phrase's head."""

    atom: str
    noun: str
    is_verb: bool
    is_conjunct: bool
    gap_role: str


def entered(
    frame: PhraseFrame | None, word: Profile, inside: InnerView, has_subject: bool, has_marker: bool
) -> tuple[PhraseFrame, Head, str]:
    """A phrase's frame before any dependent is taken off, and what its steps and its entry will need.

    A root of which nothing is asked has its own atom.
    """
    atom = word.clause if has_subject else word.atom
    head = Head(atom, word.noun, word.verb, inside.use == "conjunct", inside.gap_role)
    return _with_context(frame or alone(atom), word, inside, atom, has_marker), head, _wiring_use(inside)


def _wiring_use(inside: InnerView) -> str:
    """What of a word's place changes its wiring."""
    return (
        inside.use
        if inside.use in ("question", "pronoun", "coordinator", "denial")
        else "passive" * inside.passive
    )


def _with_context(
    frame: PhraseFrame, word: Profile, inside: InnerView, atom: str, has_marker: bool
) -> PhraseFrame:
    """Add the context that joins a phrase of `atom` to its head, where no word of the phrase does so."""
    if frame.slot("head"):
        if inside.relative is not None:
            frame = joining.relativised(frame, word.sentence, inside.relative)
        elif inside.use == "adjunct" and not has_marker:
            frame = joining.merged(frame)
        else:
            return _filled(frame, inside.gap_role)
    frame, wanted = _filled(frame, inside.gap_role), frame.result.atom
    if atom == wanted:
        return frame
    if frame.result is frame.top and inside.use != "root" and word.order.below(atom, wanted):
        return joining.narrowed(frame, atom)
    return joining.cast(frame, atom, word.order.space(atom), word.order.space(wanted))


def _filled(frame: PhraseFrame, role: str) -> PhraseFrame:
    return joining.filled(frame, role) if role and frame.slot("gap") and not frame.slot(role) else frame


def taken(frame: PhraseFrame, side: Side, phrase: OuterView, head: Head) -> tuple[Shares, bool]:
    """The frames of one dependent and of the rest of the phrase, and whether the head had room for it."""
    if len(frame.type) > _LONGEST_MODIFIED and phrase.attach not in _FRONTED:
        return _argument(frame, side, phrase, "merged", alone(frame.result.atom)), False
    special = _STEPS[phrase.attach](frame, side, phrase, head) if phrase.attach in _STEPS else None
    if special:
        return special, True
    step = steps.modifier_with_gap if phrase.carries_gap and frame.slot("gap") else steps.modifier
    crowded = phrase.attach == "argument" and not phrase.marked
    return step(frame, side, "all" if phrase.wide and head.is_verb else "least"), not crowded


def _argument(frame: PhraseFrame, side: Side, phrase: OuterView, role: str, wanted: PhraseFrame) -> Shares:
    step = steps.argument_with_gap if phrase.carries_gap and frame.slot("gap") else steps.argument
    return step(frame, side, role, wanted, phrase.controller)


def _as_argument(frame: PhraseFrame, side: Side, phrase: OuterView, head: Head) -> Shares | None:
    role = next((role for role in (phrase.role, "other") if not frame.slot(role)), None)
    controlled = phrase.controller and not frame.slot("control")
    wanted = lacking_subject(head.noun, phrase.atom) if controlled else alone(phrase.atom)
    return _argument(frame, side, phrase, role, wanted) if role else None


def _as_marker(frame: PhraseFrame, side: Side, phrase: OuterView, head: Head) -> Shares | None:
    return steps.marker(frame, side, head.atom) if frame.slot("head") else None


def _as_conjunct(frame: PhraseFrame, side: Side, phrase: OuterView, head: Head) -> Shares:
    return steps.conjunct(frame, side, phrase.shared | {"head"}, phrase.is_alternative)


def _as_coordinator(frame: PhraseFrame, side: Side, phrase: OuterView, head: Head) -> Shares | None:
    return steps.connective(frame, side) if head.is_conjunct else None


def _as_question_word(frame: PhraseFrame, side: Side, phrase: OuterView, head: Head) -> Shares | None:
    if frame.slot("gap"):
        return None
    own, rest = joining.question(frame, head.noun)
    return own, _filled(rest, head.gap_role)


# The step for each way of attaching. Any other dependent, or one whose step gives None, is a modifier.
_STEPS = {
    "argument": _as_argument,
    "marker": _as_marker,
    "conjunct": _as_conjunct,
    "coordinator": _as_coordinator,
    "question": _as_question_word,
    "pronoun": lambda frame, side, phrase, head: steps.connective(frame, side),
    "possessed": lambda frame, side, phrase, head: joining.possessed(frame, head.noun),
    "pied": lambda frame, side, phrase, head: joining.pied(frame),
}
