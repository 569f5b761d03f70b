"""Frames: the state in which the typing of a phrase is kept.

A frame is what a sentence asks of a phrase: the type to which the phrase must reduce, and what each wire
is for. Taking off the outermost dependent gives a frame for that dependent and one for the rest. What
remains at the end is the type of the head word. Frames are interned and the steps are memoised, so typing
a sentence is mostly a walk through a small automaton.

Some constructions have no word for their wiring: apposition, a zero relative, a clause used as a noun.
Their nodes wait in the frame as its context, until the phrase's outermost modifier or its head houses them.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from pregroup.grammar.reduction.plain import plain_wiring
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.reduction.wiring import Node

memoised = lru_cache(maxsize=20_000)


class Slot(NamedTuple):
    """A wire that the head has to use, with the adjoint that it has, or would have, in the head's type.

    Beside the roles of arguments and "head", there is "gap" for what a fronted word stands for, "relay" for
    a gap on its way on to a complement, "control" for the subject that a complement needs, and "merged" for a
    dependent that is merged with the head's result.
    """

    role: str
    port: int
    z: int


@dataclass(eq=False, slots=True)
class Frame:
    """Ports are numbered as in a `Wiring`, and the first `facing_left` wires meet words on the left.

    The phrase makes `result` from `slots`, and the context `nodes` carry it to the wire `top`.
    """

    type: Type
    inner: tuple[str, ...]
    facing_left: int
    nodes: tuple[Node, ...]
    slots: tuple[Slot, ...]
    result: int
    top: int
    atoms: tuple[str, ...] = field(init=False)
    #: Each wire's port and adjoint.
    wires: tuple[tuple[int, int], ...] = field(init=False)
    atom: str = field(init=False)
    roles: frozenset[str] = field(init=False)
    #: For each wire, the one that it meets on its left, or None if it faces right.
    meets: tuple[tuple[str, int] | None, ...] = field(init=False)

    def __post_init__(self) -> None:
        size = len(self.type)
        atoms, adjoints = zip(*self.type, strict=True)
        self.atoms, self.wires = atoms + self.inner, tuple(enumerate(adjoints))
        self.atom = self.atoms[self.result]
        self.roles = frozenset([slot.role for slot in self.slots])
        left = self.facing_left
        self.meets = (*[(atom, z - 1) for atom, z in self.type[:left]], *[None] * (size - left))


@memoised
def _interned(
    factors: tuple[tuple[str, int], ...],
    inner: tuple[str, ...],
    facing_left: int,
    nodes: tuple[tuple[Any, ...], ...],
    slots: tuple[tuple[str, int, int], ...],
    result: int,
    top: int,
) -> Frame:
    """The one frame with these parts. They come as plain tuples, which are several times cheaper to make."""
    type = Type(map(SimpleType._make, factors))
    return Frame(
        type, inner, facing_left, (*map(Node._make, nodes),), (*map(Slot._make, slots),), result, top
    )


class Draft:
    """A frame being changed. Its ports keep their numbers, wherever their wires move."""

    def __init__(self, frame: Frame) -> None:
        self.atoms = list(frame.atoms)
        self.wires = list(frame.wires)
        self.facing_left = frame.facing_left
        self.nodes = list(frame.nodes)
        self.slots = list(frame.slots)
        self.result = frame.result
        self.top = frame.top

    def port(self, atom: str) -> int:
        self.atoms.append(atom)
        return len(self.atoms) - 1

    def take(self, role: str) -> Slot:
        slot = next(slot for slot in self.slots if slot.role == role)
        self.slots.remove(slot)
        return slot

    def meet(self, factors: list[tuple[str, int]], left: bool) -> list[tuple[int, int]]:
        """Add the wires that meet these factors of a neighbour, and return them in the factors' order."""
        wires = [(self.port(atom), z + 1 if left else z - 1) for atom, z in factors]
        self.wires = wires[::-1] + self.wires if left else self.wires + wires[::-1]
        self.facing_left += len(wires) if left else 0
        return wires

    def merge(self, other: int, left: bool) -> None:
        """Merge the phrase's result with the value of another, which is on its left or its right."""
        own = self.port(self.atoms[self.result])
        self.nodes.append(Node("merge", (self.result,), (other, own) if left else (own, other)))
        self.result = own

    def freeze(self) -> Frame:
        number = {port: place for place, (port, _) in enumerate(self.wires)}
        exposed = len(number)
        for node in self.nodes:
            for port in node.outputs + node.inputs:
                number.setdefault(port, len(number))
        renumber, atoms = number.__getitem__, self.atoms
        return _interned(
            tuple([(atoms[port], z) for port, z in self.wires]),
            tuple([atoms[port] for port in number][exposed:]),
            self.facing_left,
            tuple(
                [
                    (kind, tuple(map(renumber, outputs)), tuple(map(renumber, inputs)), roles)
                    for kind, outputs, inputs, roles in self.nodes
                ]
            ),
            tuple([(role, number[port], z) for role, port, z in self.slots]),
            number[self.result],
            number[self.top],
        )


def asking(factors: list[tuple[str, int]], roles: list[str], facing_left: int) -> Frame:
    """A frame with no context. The factor that has no role is its result."""
    top = roles.index("")
    slots = [(role, port, factors[port][1]) for port, role in enumerate(roles) if role]
    return _interned(tuple(factors), (), facing_left, (), tuple(slots), top, top)


@memoised
def alone(atom: str) -> Frame:
    """The frame of a sentence or a fragment."""
    return asking([(atom, 0)], [""], 0)


@memoised
def whole(goal: Type) -> Frame | None:
    """The frame for a goal: an atom, or a phrase that lacks something, as nʳ·s and n·nˡ do."""
    word, *passes = plain_wiring(goal).nodes
    slots = [Slot(role, port, goal[port].z) for role, port in zip(word.roles, word.inputs, strict=False)]
    simple = len(set(word.roles)) == len(slots) and all(abs(slot.z) == 1 for slot in slots)
    if (
        len(word.outputs) != 1
        or goal[word.outputs[0]].z
        or not simple
        or any(node.kind == "copy" for node in passes)
    ):
        return None
    return _interned(goal, (), 0, tuple(passes), tuple(slots), word.outputs[0], word.outputs[0])
