"""The wiring inside a word's box: caps, spiders, and the word's own tensor."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from pregroup.drawing.metrics import Metrics
from pregroup.drawing.nesting import levels
from pregroup.drawing.scene import Item, Line, Mark, Sign, Tone
from pregroup.grammar.reduction.diagram import Word


class _Node(NamedTuple):
    kind: str
    ports: tuple[int, ...]


class Inside:
    """Each node is a bar at a level of its own, with a leg for each port. An inner wire is a column that
    runs between two bars; `columns` lists the word's wires and these from left to right."""

    def __init__(self, word: Word, shown: bool) -> None:
        self.outer = len(word.type)
        self.atoms = [*(factor.atom for factor in word.type), *word.wiring.inner]
        plain = [node.kind for node in word.wiring.nodes] == ["word"]
        self.nodes = list(_nodes(word)) if shown and not plain else []
        inner = sorted({port for node in self.nodes for port in node.ports if port >= self.outer})
        self.columns = sorted([*range(self.outer), *inner], key=self._place)
        column = {port: number for number, port in enumerate(self.columns)}
        self.nodes = [_Node(kind, tuple(sorted(ports, key=column.__getitem__))) for kind, ports in self.nodes]
        spans = [(column[node.ports[0]], column[node.ports[-1]]) for node in self.nodes]
        self.levels = levels(spans, self._lowest_first(spans))
        self.height = max(self.levels, default=0)

    def _place(self, port: int) -> float:
        """A word's wire keeps its place. An inner one goes among the wires of the narrower node it joins."""
        if port < self.outer:
            return port
        ends = [[end for end in node.ports if end < self.outer] for node in self.nodes if port in node.ports]
        ends = sorted(filter(None, ends), key=lambda wires: max(wires) - min(wires))
        if not ends:
            return self.outer / 2
        return mean(ends[0]) + (0.25 if mean(ends[-1]) >= mean(ends[0]) else -0.25)

    def _lowest_first(self, spans: Sequence[tuple[int, int]]) -> list[int]:
        """Narrow nodes lie under wide ones, and one with no outer wire lies just over its neighbour."""
        rank: list[float] = [stop - start for start, stop in spans]
        for number, node in enumerate(self.nodes):
            if min(node.ports) >= self.outer:
                joined = [other for other, near in enumerate(self.nodes) if set(near.ports) & set(node.ports)]
                rank[number] = max(rank[other] for other in joined) + 0.5
        return sorted(range(len(spans)), key=rank.__getitem__)

    def items(self, x: dict[int, float], floor: float, keys: Sequence[str], m: Metrics) -> Iterator[Item]:
        """The wiring, given each column's `x`, the box's lower edge and the keys of the word's wires."""
        step = m.node_step
        heights = [floor - level * step for level in self.levels]
        ends: dict[int, list[float]] = {}
        for node, y in zip(self.nodes, heights, strict=True):
            for port in node.ports:
                ends.setdefault(port, [floor] if port < self.outer else []).append(y)
        marks = []
        for node, y in zip(self.nodes, heights, strict=True):
            # Each node draws its legs as far as the box's edge, or halfway to the next node.
            legs = [(x[port], floor if port < self.outer else mean(ends[port])) for port in node.ports]
            first, *middle, last = legs if len(legs) > 1 else legs * 2
            tones = {m.tone(self.atoms[port]) for port in node.ports}
            shared = tones.pop() if len(tones) == 1 else "ink"
            # A cap is part of the wire that it passes on.
            own = [keys[port] for port in node.ports if port < self.outer and node.kind == "identity"]
            if len(legs) > 1:
                yield Line((first, (first[0], y), (last[0], y), last), step, shared, own[0] if own else "")
            for leg in middle if len(legs) > 1 else legs:
                yield Line((leg, (leg[0], y)), tone=shared)
            if node.kind != "identity":
                # The sign covers the place where each middle leg meets the bar.
                start, end = (middle[0][0], middle[-1][0]) if middle else ((first[0] + last[0]) / 2,) * 2
                tone: Tone = "accent" if node.kind == "word" else shared
                marks.append(Mark(start, y, _SIGNS.get(node.kind, "dot"), tone, width=end - start))
        yield from marks


_SIGNS: dict[str, Sign] = {
    "word": "square",
    "unit": "ring",
    "discard": "ring",
    "negation": "not",
    "choice": "or",
    "cast": "diamond",
}


def _nodes(word: Word) -> Iterator[_Node]:
    for node in word.wiring.nodes:
        if node.kind == "relative":
            # The picture of Sadrzadeh, Clark and Coecke: a spider on the nouns, and the clause discarded.
            yield _Node("merge", (*node.outputs, node.inputs[0]))
            yield _Node("discard", node.inputs[1:])
        elif node.outputs or node.inputs:
            yield _Node(node.kind, node.outputs + node.inputs)
