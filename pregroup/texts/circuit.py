"""The circuit of a text: a wire for each entity, and boxes on the wires, from first to last."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.io.jsonrows import decoded
from pregroup.io.textfiles import FilePath, printable

if TYPE_CHECKING:
    from pregroup.drawing import Figure

ROLES = ("subject", "object", "indirect", "other")


@dataclass(frozen=True, slots=True)
class Gate:
    """A verb, an adjective or a preposition, which acts on some wires.

    `roles` has each wire's role, where they are not subject, object, indirect and other in that order.

    >>> pregroup.parse_text("Bob was seen.").circuit().boxes
    (Gate(word='see', wires=(0,), roles=('object',)),)
    """

    word: str
    wires: tuple[int, ...]
    roles: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Frame:
    """An adverb, a preposition, an attitude or a connective, around the boxes in each of its `holes`.

    `wires` are its own arguments, such as the one who thinks, and `roles` is as in a `Gate`.

    >>> pregroup.parse_text("Ann sang loudly.").circuit().boxes
    (Frame(word='loudly', wires=(), holes=((Gate(word='sing', wires=(0,), roles=()),),), roles=()),)
    """

    word: str
    wires: tuple[int, ...]
    holes: tuple[tuple[Box, ...], ...]
    roles: tuple[str, ...] = ()


Box: TypeAlias = Gate | Frame


def roles_of(box: Box) -> tuple[str, ...]:
    return box.roles or ROLES[: len(box.wires)] + ROLES[-1:] * (len(box.wires) - len(ROLES))


def walk(boxes: Iterable[Box], depth: int = 0) -> Iterator[tuple[Box, int]]:
    """Every box with its depth in frames. A frame comes after what it holds."""
    for box in boxes:
        if isinstance(box, Frame):
            if depth >= limits.FRAME_NESTING:
                raise too_deep()
            for hole in box.holes:
                yield from walk(hole, depth + 1)
        yield box, depth


def too_deep() -> PregroupError:
    return PregroupError(f"frames may nest {limits.FRAME_NESTING} deep at most")


def touched(box: Box) -> tuple[int, ...]:
    """The wires of a box and of all that it holds, each once."""
    return tuple(dict.fromkeys(wire for part, _ in walk([box]) for wire in part.wires))


@dataclass(frozen=True, repr=False)
class Circuit:
    """`wires` has the noun whose state each wire starts in, and `boxes` the gates and frames in order.

    A frame prints with its own wires in round brackets, and what it holds in square ones.

    >>> print(pregroup.parse_text("Mary went to the kitchen. She slept.").circuit())
    wires: Mary, kitchen
    to(kitchen)[go(Mary)]
    sleep(Mary)
    """

    wires: tuple[str, ...]
    boxes: tuple[Box, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "wires", tuple(self.wires))
        object.__setattr__(self, "boxes", tuple(self.boxes))
        for count, (box, _) in enumerate(walk(self.boxes)):
            if count >= limits.CIRCUIT_BOXES:
                raise PregroupError(f"a circuit may have {limits.CIRCUIT_BOXES:,} gates and frames at most")
            if not isinstance(box, Gate | Frame):
                raise PregroupError(f"a circuit is made of Gates and Frames, not of {type(box).__name__}")
            if not all(type(wire) is int and 0 <= wire < len(self.wires) for wire in box.wires):
                raise PregroupError(f"{box.word!r:.40} is on a wire that is not among the {len(self.wires)}")
            if len(roles_of(box)) != len(box.wires) or not all(role in ROLES for role in box.roles):
                raise PregroupError(f"each wire of {box.word!r:.40} needs a role: {', '.join(ROLES)}")

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The wires' names, where a second dog is `dog#2`."""
        seen: Counter[str] = Counter()
        labels = []
        for name in self.wires:
            seen[name] += 1
            labels.append(name if seen[name] == 1 else f"{name}#{seen[name]}")
        return tuple(labels)

    def wire(self, wire: int | str) -> int:
        """The index of a wire, from its index or its label in any letter case."""
        if not isinstance(wire, str):
            if wire in range(len(self.wires)):
                return int(wire)
        elif wire in self.labels:
            return self.labels.index(wire)
        elif wire.lower() in (lowered := [label.lower() for label in self.labels]):
            return lowered.index(wire.lower())
        known = ", ".join(self.labels[:8]) + ", …" * (len(self.labels) > 8)
        raise PregroupError(f"the circuit has no wire {wire!r:.40}: it has {printable(known) or 'none'}")

    def past(self, wires: Iterable[int | str]) -> Circuit:
        """The circuit with only those boxes that can affect how some wires end."""
        reached, kept = set(map(self.wire, wires)), []
        for box in reversed(self.boxes):
            if not reached.isdisjoint(own := touched(box)):
                reached.update(own)
                kept.append(box)
        return Circuit(self.wires, tuple(reversed(kept)))

    def __str__(self) -> str:
        lines = [f"wires: {', '.join(self.labels) or 'none'}", *map(self._spelled, self.boxes)]
        return "\n".join(map(printable, lines))

    def __repr__(self) -> str:
        return f"<Circuit of {len(self.wires):,} wires and {len(self.boxes):,} boxes>"

    def _spelled(self, box: Box) -> str:
        labels = [self.labels[wire] for wire in box.wires]
        own = ", ".join(map("{}: {}".format, box.roles, labels) if box.roles else labels)
        if isinstance(box, Gate):
            return f"{box.word}({own})"
        inside = " | ".join("; ".join(map(self._spelled, hole)) for hole in box.holes)
        return f"{box.word}({own})[{inside}]" if own else f"{box.word}[{inside}]"

    def draw(self, path: FilePath | None = None, **options: Any) -> Figure:
        """The circuit as a figure, which is saved if there is a `path`. See `pregroup.drawing.draw`."""
        from pregroup.drawing import draw

        return draw(self, path, **options)

    def _repr_svg_(self) -> str | None:
        small = len(self.wires) + sum(1 for _ in walk(self.boxes)) <= limits.FIGURE_BOXES
        return self.draw().svg() if small else None

    def to_dict(self) -> dict[str, Any]:
        """The circuit as plain JSON values, with the keys `format` (1), `wires` and `boxes`.

        A box has a `word` and `wires`, with `roles` if they are unusual, and `holes` if it is a frame.
        """
        from pregroup.texts.storage import to_dict

        return to_dict(self)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Circuit:
        from pregroup.texts.storage import from_dict

        return from_dict(data)

    def to_json(self) -> str:
        return json.dumps(self.to_dict())

    @staticmethod
    def from_json(text: str | bytes) -> Circuit:
        return Circuit.from_dict(decoded(text, "a circuit"))
