"""Frames: what a sentence asks of a phrase.

A frame is the type to which a phrase must reduce, and what each wire of that type is for. The frame of a verb
phrase is nʳ·s, where s is its result and nʳ is the slot of its subject:

>>> print(whole(Type("n.r s")))
n.r:subject s

Some constructions have no word for their wiring: apposition, a relative clause with no pronoun, a clause used
as a noun. Their joints wait in the frame as its context, until a modifier or the phrase's head houses them.

Equal frames are one object, and every step is memoised, so typing is mostly a walk through an automaton.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from pregroup.grammar.reduction.plain import plain_wiring
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.reduction.wiring import NodeKind

memoised = lru_cache(maxsize=20_000)

#: The side of its head on which a dependent stands.
Side: TypeAlias = Literal["left", "right"]
OPPOSITE: dict[Side, Side] = {"left": "right", "right": "left"}


@dataclass(eq=False, slots=True)
class Wire:
    """One wire, which is itself and no other of the same simple type: `atom` with `z` right adjoints.

    A wire inside the context has the adjoint that it would have in the head's type.
    """

    atom: str
    z: int = 0

    def meeting(self, side: Side) -> Wire:
        """A wire that cancels this one, when this one is on `side` of it: a·aʳ ≤ 1, and aˡ·a ≤ 1."""
        return Wire(self.atom, self.z + 1 if side == "left" else self.z - 1)

    @property
    def enters(self) -> bool:
        """Whether its value comes into its word, as that of nʳ or nˡ does, and that of n does not."""
        return self.z % 2 == 1


class FrameSlot(NamedTuple):
    """A wire that the head has to use, in the role of an argument or in one of these:

    | role    | the wire                                                                      |
    |---------|-------------------------------------------------------------------------------|
    | head    | brings what the phrase modifies                                               |
    | gap     | brings what a fronted word stands for                                         |
    | merged  | brings a dependent for which the head has no room, to merge with its result   |
    | relay   | takes the gap on to a complement                                              |
    | control | takes a complement its subject, which is the argument in the role `supplier`  |
    """

    role: str
    wire: Wire
    supplier: str = ""


class Joint(NamedTuple):
    """A node of a word's wiring, on wires that have no numbers yet."""

    kind: NodeKind
    outputs: tuple[Wire, ...]
    inputs: tuple[Wire, ...] = ()
    roles: tuple[str, ...] = ()


@dataclass(eq=False, slots=True)
class PhraseFrame:
    """The phrase makes `result` from `slots`, and the `context` carries that to `top`, a wire of `type`.

    With no context, `top` is the result. The wires in `leftward` meet words to the phrase's left.
    """

    type: tuple[Wire, ...]
    top: Wire
    result: Wire
    slots: tuple[FrameSlot, ...] = ()
    context: tuple[Joint, ...] = ()
    leftward: frozenset[Wire] = frozenset()

    def but(
        self,
        *,
        type: tuple[Wire, ...] | None = None,
        top: Wire | None = None,
        result: Wire | None = None,
        slots: tuple[FrameSlot, ...] | None = None,
        context: tuple[Joint, ...] | None = None,
        leftward: frozenset[Wire] | None = None,
    ) -> PhraseFrame:
        """A frame like this one but for some fields: `dataclasses.replace`, in a fifth of the time."""
        return PhraseFrame(
            self.type if type is None else type,
            top or self.top,
            result or self.result,
            self.slots if slots is None else slots,
            self.context if context is None else context,
            self.leftward if leftward is None else leftward,
        )

    def slot(self, role: str) -> Wire | None:
        """The wire that has a role, if one has."""
        for slot in self.slots:
            if slot.role == role:
                return slot.wire
        return None

    def context_wires(self) -> list[Wire]:
        """The wires of the type that the context uses, with `top`."""
        if not self.context:
            return [self.top]
        used = {wire for joint in self.context for wire in joint.outputs + joint.inputs}
        return [wire for wire in self.type if wire in used or wire is self.top]

    def facing(self, side: Side, wires: Iterable[Wire]) -> PhraseFrame:
        """This frame, with some wires meeting words on one side."""
        turned = self.leftward.union(wires) if side == "left" else self.leftward.difference(wires)
        return self.but(leftward=turned)

    def meeting(self, side: Side, wires: Iterable[Wire]) -> tuple[PhraseFrame, dict[Wire, Wire]]:
        """X becomes aʳ·X or X·aˡ, for the wires `a` of a neighbour. Each of those is given with its twin."""
        twins = {wire: wire.meeting(side) for wire in wires}
        adjoint = tuple(reversed(twins.values()))  # (a·b)ʳ = bʳ·aʳ, and (a·b)ˡ = bˡ·aˡ
        if side == "left":
            return self.but(type=adjoint + self.type, leftward=self.leftward.union(adjoint)), twins
        return self.but(type=self.type + adjoint), twins

    def using(self, *slots: FrameSlot) -> PhraseFrame:
        """This frame with further slots."""
        return self.but(slots=self.slots + slots)

    def without(self, roles: Collection[str]) -> PhraseFrame:
        """This frame less some slots and their wires."""
        if not (gone := [slot.wire for slot in self.slots if slot.role in roles]):
            return self
        return self.but(
            type=tuple([wire for wire in self.type if wire not in gone]),
            slots=tuple([slot for slot in self.slots if slot.role not in roles]),
        )

    def spending(self, role: str) -> tuple[PhraseFrame, Wire]:
        """This frame less one slot, and that slot's wire, which stays in the type for the context to use."""
        (spent,) = [slot for slot in self.slots if slot.role == role]
        return self.but(slots=tuple([slot for slot in self.slots if slot is not spent])), spent.wire

    def merging(self, side: Side, other: Wire, kind: NodeKind = "merge") -> PhraseFrame:
        """The phrase's result is merged with the value of another phrase, which is on `side` of it."""
        own = Wire(self.result.atom)
        merge = Joint(kind, (self.result,), (other, own) if side == "left" else (own, other))
        return self.but(result=own, context=(*self.context, merge))

    def numbered(self) -> dict[Wire, int]:
        """A number for each wire: those of the type in order, then those inside the context."""
        numbers = {wire: place for place, wire in enumerate(self.type)}
        for joint in self.context:
            for wire in joint.outputs + joint.inputs:
                numbers.setdefault(wire, len(numbers))
        return numbers

    def __str__(self) -> str:
        """The type, with the role of each slot, and then the kinds of joint in the context."""
        roles = {slot.wire: f":{slot.role}" for slot in self.slots}
        wires = [f"{SimpleType(wire.atom, wire.z)}{roles.get(wire, '')}" for wire in self.type]
        return " ".join(wires + [f"[{joint.kind}]" for joint in self.context])


def interned(frame: PhraseFrame) -> PhraseFrame:
    """The one frame that stands for all that differ from this only in which objects their wires are."""
    numbers = frame.numbered()
    shape: list[Any] = [len(frame.type), numbers[frame.top], numbers[frame.result]]
    for wire, number in numbers.items():
        shape += wire.atom, wire.z, number < shape[0] and wire in frame.leftward
    for kind, outputs, inputs, _ in frame.context:
        shape += kind, *map(numbers.get, outputs + inputs)
    for role, wire, supplier in frame.slots:
        shape += role, supplier, numbers[wire]
    known = _frames_of(*shape)
    if not known:
        known.append(frame)
    return known[0]


@memoised
def _frames_of(*shape: object) -> list[PhraseFrame]:
    """A place to keep the first frame of a shape, which is forgotten when it has long been out of use."""
    return []


@memoised
def alone(atom: str) -> PhraseFrame:
    """The frame of a sentence, a fragment or a plain argument."""
    result = Wire(atom)
    return interned(PhraseFrame((result,), result, result))


@memoised
def lacking_subject(noun: str, atom: str) -> PhraseFrame:
    """The frame nʳ·s of a complement whose head supplies its subject."""
    subject, result = Wire(noun, 1), Wire(atom)
    return interned(PhraseFrame((subject, result), result, result, (FrameSlot("subject", subject),)))


@memoised
def whole(goal: Type) -> PhraseFrame | None:
    """The frame for a goal: an atom, or a phrase that lacks something, as nʳ·s and n·nˡ do."""
    wires = tuple(Wire(*factor) for factor in goal)
    word, *passes = (
        Joint(kind, tuple(wires[port] for port in outputs), tuple(wires[port] for port in inputs), roles)
        for kind, outputs, inputs, roles in plain_wiring(goal).nodes
    )
    slots = tuple(map(FrameSlot, word.roles, word.inputs))
    simple = len(set(word.roles)) == len(slots) and all(abs(slot.wire.z) == 1 for slot in slots)
    if (
        len(word.outputs) != 1
        or word.outputs[0].z
        or not simple
        or any(each.kind == "copy" for each in passes)
    ):
        return None
    return interned(PhraseFrame(wires, word.outputs[0], word.outputs[0], slots, tuple(passes)))
