"""The steps that share a frame out between the outermost dependent and the rest of its phrase.

Each is one of Lambek's contractions, a·aʳ ≤ 1 or aˡ·a ≤ 1, read backwards. Where a phrase must reduce to X:

| The dependent is       | on the left: it, the rest | on the right: the rest, it |
|------------------------|---------------------------|----------------------------|
| an argument, a         | a, aʳ·X                   | X·aˡ, a                    |
| a modifier of x        | x·xˡ, x·u  (X = x·u)      | u·x, xʳ·x  (X = u·x)       |
| one that turns y to x  | x·yˡ, y·u                 | u·y, yʳ·x                  |

The last is a preposition, or a word that houses the context, and the second is its case y = x.

Here is "Alice quickly reads books", from the outside in. A step gives the dependent's frame and the rest's.

>>> from pregroup.grammar.typing.frames import alone
>>> alice, rest = argument(alone("s"), "left", "subject", alone("n"))
>>> print(alice, "|", rest)
n | n.r:subject s
>>> quickly, rest = modifier(rest, "left")
>>> print(quickly, "|", rest)
n.r s s.l:head n [identity] | n.r:subject s
>>> books, reads = argument(rest, "right", "object", alone("n"))
>>> print(reads, "|", books)
n.r:subject s n.l:object | n

"Quickly" has x·xˡ for x = nʳ·s. It uses the s, and its context passes the subject on.
"""

from __future__ import annotations

from collections.abc import Collection
from itertools import takewhile
from typing import Literal, TypeAlias

from pregroup.grammar.typing.frames import (
    OPPOSITE,
    FrameSlot,
    Joint,
    PhraseFrame,
    Side,
    Wire,
    interned,
    memoised,
)

#: How much of its head's type a modifier takes as x: the least that crosses no wire, or all of it.
Reach: TypeAlias = Literal["least", "all"]
Shares: TypeAlias = tuple[PhraseFrame, PhraseFrame]

# A wider context stays with its phrase's head, or a chain of appositions would pile up on one word.
_WIDEST_CONTEXT = 6
# What a head does for each slot of its argument.
_SUPPLIES = {"subject": "control", "gap": "relay"}


@memoised
def argument(frame: PhraseFrame, side: Side, role: str, wanted: PhraseFrame, controller: str = "") -> Shares:
    """a, and aʳ·X or X·aˡ. If the `wanted` a lacks a subject, the head's `controller` supplies it."""
    rest, twins = frame.meeting(side, wanted.type)
    uses = {wanted.result: FrameSlot(role, twins[wanted.result])}
    for lack, wire, _ in wanted.slots:
        uses[wire] = FrameSlot(_SUPPLIES[lack], twins[wire], controller if lack == "subject" else "")
    own = wanted.facing(OPPOSITE[side], wanted.type)
    return interned(own), interned(rest.using(*map(uses.__getitem__, wanted.type)))


@memoised
def argument_with_gap(
    frame: PhraseFrame, side: Side, role: str, wanted: PhraseFrame, controller: str = ""
) -> Shares:
    """The argument is a·nˡ, since the gap is inside it: "books that you say [I wrote]"."""
    closed, gap = frame.spending("gap")
    if side == "right" and gap is frame.type[-1] and gap.z == -1:
        # X·nˡ ≥ X·aˡ · a·nˡ. The gap is at the edge of the phrase, so the head never sees it.
        own, rest = argument(frame.without(["gap"]), side, role, wanted, controller)
        return interned(_lacking(own, "left" if gap in frame.leftward else "right", gap.atom)), rest
    return argument(
        closed.using(FrameSlot("gap", gap)), side, role, _lacking(wanted, side, gap.atom), controller
    )


def _lacking(frame: PhraseFrame, facing: Side, atom: str) -> PhraseFrame:
    gap = Wire(atom, -1)
    return frame.but(type=(*frame.type, gap)).using(FrameSlot("gap", gap)).facing(facing, [gap])


@memoised
def modifier(frame: PhraseFrame, side: Side, reach: Reach = "least") -> Shares:
    """x·xˡ or xʳ·x. It applies to the value of x, and passes the other wires on."""
    divide = _housing if _is_movable(frame) else _passing
    return _modifying(*divide(frame, ()), side, frame.type if reach == "all" else ())


@memoised
def modifier_with_gap(frame: PhraseFrame, side: Side, reach: Reach = "least") -> Shares:
    """A modifier that keeps the gap's wire for itself: "the town that I live [in]"."""
    divide = _housing if _is_movable(frame) or frame.slot("gap") not in frame.type else _passing
    return _modifying(*divide(frame, ["gap"]), side, frame.type if reach == "all" else ())


@memoised
def connective(frame: PhraseFrame, side: Side) -> Shares:
    """The word that a context was waiting for: a conjunction or a relative pronoun.

    >>> from pregroup.grammar.typing.frames import alone
    >>> and_bob, alice = conjunct(alone("n"), "right", frozenset())
    >>> print(*connective(and_bob, "left"), sep=" | ")
    n.r n n.l:head [merge] | n
    """
    return _modifying(*_housing(frame, ()), side, ())


@memoised
def marker(frame: PhraseFrame, side: Side, atom: str) -> Shares:
    """A preposition or the like, which makes a phrase of `atom` into the modifier that is wanted.

    >>> from pregroup.grammar.typing.frames import alone
    >>> in_paris, sleeps = modifier(alone("s"), "right")
    >>> print(*marker(in_paris, "left", "n"), sep=" | ")
    s.r:head s n.l:object | n
    """
    outer, inner = _housing(frame, ["head"])
    outer, rest, value = _joined(outer, retyped(inner, atom), side)
    return interned(outer.using(FrameSlot("object", value))), interned(rest)


@memoised
def conjunct(frame: PhraseFrame, side: Side, roles: frozenset[str], is_alternative: bool = False) -> Shares:
    """xʳ·x, merged with the rest or else a choice. It gets a copy of each argument in `roles`.

    >>> from pregroup.grammar.typing.frames import lacking_subject
    >>> and_dances, sings = conjunct(lacking_subject("n", "s"), "right", frozenset(["subject"]))
    >>> print(sings, "|", and_dances)
    n.r:subject s | s.r n.r.r n.r s [copy] [merge]
    """
    outer, inner = (_housing if _is_movable(frame) else _passing)(frame, ())
    shared = [slot for slot in inner.slots if slot.role in roles]
    outer, rest, value = _joined(outer, inner, side, shared=shared)
    return interned(outer.merging(OPPOSITE[side], value, "choice" if is_alternative else "merge")), interned(
        rest
    )


def retyped(frame: PhraseFrame, atom: str) -> PhraseFrame:
    """A frame whose result, which no context touches, has another atom."""
    new = Wire(atom)
    turned = frame.facing("left", [new]) if frame.top in frame.leftward else frame
    return turned.but(
        type=tuple([new if wire is frame.top else wire for wire in frame.type]), top=new, result=new
    )


def _is_movable(frame: PhraseFrame) -> bool:
    """Whether a modifier should house the context: not while the phrase has yet to apply to its own head."""
    return not frame.slot("head") and len(frame.context_wires()) <= _WIDEST_CONTEXT


def _passing(frame: PhraseFrame, roles: Collection[str]) -> tuple[PhraseFrame, PhraseFrame]:
    """A frame's duties, divided: the outer word takes the slots in `roles`, and the context stays inside."""
    taken = tuple([slot for slot in frame.slots if slot.role in roles])
    return frame.but(slots=taken, context=(), result=frame.top), frame.without(roles)


def _housing(frame: PhraseFrame, roles: Collection[str]) -> tuple[PhraseFrame, PhraseFrame]:
    """A frame's duties, divided: the outer word takes the slots in `roles`, and the context too.

    In the inner type, the stretch that the context spans gives way to the result and the slots it supplies.
    """
    if not frame.context:
        return _passing(frame, roles)
    outer = frame.but(slots=tuple([slot for slot in frame.slots if slot.role in roles]))
    inner, used = frame.without(roles), frame.context_wires()
    before = tuple(takewhile(lambda wire: wire is not used[0], inner.type))
    after = tuple(takewhile(lambda wire: wire is not used[-1], reversed(inner.type)))[::-1]
    supplied = [slot.wire for slot in inner.slots if slot.wire not in before + after]
    lefts, rights = [wire for wire in supplied if wire.z > 0], [wire for wire in supplied if wire.z < 0]
    bare = (*before, *reversed(lefts), frame.result, *rights, *after)
    return outer, inner.but(type=bare, context=(), top=frame.result)


def _modifying(outer: PhraseFrame, inner: PhraseFrame, side: Side, covered: Collection[Wire]) -> Shares:
    outer, rest, value = _joined(outer, inner, side, covered)
    return interned(outer.but(slots=(FrameSlot("head", value), *outer.slots))), interned(rest)


def _joined(
    outer: PhraseFrame,
    inner: PhraseFrame,
    side: Side,
    covered: Collection[Wire] = (),
    shared: Collection[FrameSlot] = (),
) -> tuple[PhraseFrame, PhraseFrame, Wire]:
    """From the types x·u and y·u to x·yˡ and y·u, or their mirror images, and the wire of y's value.

    u is as long as it can be: it is the far end of the type, up to a wire that the outer word has a use for.
    That word passes on each other wire of y, and keeps a copy of those that are `shared`.
    """
    needed = {*outer.context_wires(), *covered, *[slot.wire for slot in (*outer.slots, *shared)]}
    far_end_first = reversed(outer.type) if side == "left" else outer.type
    u = set(takewhile(lambda wire: wire not in needed, far_end_first))
    x, y = (tuple([wire for wire in frame.type if wire not in u]) for frame in (outer, inner))
    outer, twins = outer.but(type=x).meeting(OPPOSITE[side], y)
    value = twins.pop(inner.top)
    joints, copies = [], []
    for role, wire, _ in shared:
        if wire in twins:
            copies.append(FrameSlot(role, copy := Wire(wire.atom, wire.z)))
            joints.append(Joint("copy", (twins.pop(wire), copy), (wire,)))
    for wire, twin in twins.items():
        joints.append(
            Joint("identity", (twin,), (wire,)) if wire.enters else Joint("identity", (wire,), (twin,))
        )
    outer = outer.but(context=(*outer.context, *joints), slots=(*outer.slots, *copies))
    return outer, inner.facing(side, y), value
