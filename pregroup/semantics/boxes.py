"""A diagram's word as a model meets it: a box, and the function nodes around it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from pregroup.grammar.reduction.block import Entry, Spaces
from pregroup.grammar.reduction.diagram import Word

Signature: TypeAlias = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]


class Box(NamedTuple):
    """A content word as a model meets it: the spaces of its wires, and the role of each input."""

    lemma: str
    tag: str
    outputs: tuple[str, ...]
    inputs: tuple[str, ...]
    roles: tuple[str, ...]

    def blank(self) -> Box:
        """What all words of its signature have in common."""
        return Box("", "", *self[2:])


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """What all words of one type and wiring have in common."""

    functions: tuple[tuple[str, str, str, int], ...]  # each node but the word's own: kind, two spaces, legs
    place: int  # where the word's own node stands among them
    signature: Signature | None  # its outputs, inputs and roles
    indices: tuple[tuple[int, ...], ...]
    ports: tuple[int, ...]

    @property
    def is_bare(self) -> bool:
        """Whether it is one node, whose axes are the word's wires."""
        return self.indices == (self.ports,)


def box_of(word: Word, spaces: Spaces = ()) -> Box | None:
    """A word's content, or None if it is wiring alone."""
    signature = frame_of(Entry.of(word.type, word.wiring, spaces)).signature
    return Box(word.lemma, word.tag, *signature) if signature else None


@lru_cache(10_000)
def frame_of(entry: Entry) -> Frame:
    type, wiring, space = entry.type, entry.wiring, dict(entry.spaces)
    atoms = [space.get(atom, atom) for atom in (*(factor.atom for factor in type), *wiring.inner)]
    indices = tuple(node.outputs + node.inputs for node in wiring.nodes)
    functions: list[tuple[str, str, str, int]] = []
    place, signature = 0, None
    for node, ports in zip(wiring.nodes, indices, strict=True):
        own = tuple(atoms[port] for port in ports)
        if node.kind == "word":
            outputs = len(node.outputs)
            place, signature = len(functions), (own[:outputs], own[outputs:], node.roles)
        else:
            functions.append((node.kind, own[0], own[-1], len(own)))
    return _frame(tuple(functions), place, signature, indices, tuple(range(len(type))))


# Wirings that differ only in the name of their rule share a frame.
_frame = lru_cache(10_000)(Frame)
