"""The weighted reducer: the cheapest choice of candidate types that reduces, and the tree of its cups.

It joins neighbouring stretches of words, bottom up. Unlike the plain reducer it knows each stretch's head
and form, so that a cup can be weighed by agreement, and it drops whatever costs more than a bound.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from pregroup.repair import weights
from pregroup.repair.agreement import Form, join
from pregroup.repair.categories import State
from pregroup.repair.readings import Reading

# How much more than the cheapest way through a stretch another may cost.
_BEAM = 12.0


class Candidate(NamedTuple):
    cost: float
    reading: Reading
    state: State
    form: Form


class Arc(NamedTuple):
    dependent: int
    head: int
    relation: str


class Analysis(NamedTuple):
    """A reduction, with words counted from 0."""

    cost: float
    root: int
    form: Form
    chosen: list[Candidate]
    arcs: list[Arc]


# Cost, state, form, head, and then a candidate, or else an arc and the two items that it joins.
_Item: TypeAlias = tuple


class _Cell:
    """The cheapest items over one stretch, by the phrase that they are and by the phrase that they want."""

    __slots__ = ("phrases", "wanting_left", "wanting_right")

    def __init__(self, items: dict[tuple[State, Form], _Item]) -> None:
        self.phrases: dict[str, list[_Item]] = {}
        self.wanting_left: list[_Item] = []
        self.wanting_right: list[_Item] = []
        dearest = min(item[0] for item in items.values()) + _BEAM
        for (state, _), item in items.items():
            if item[0] <= dearest:
                if state.phrase:
                    self.phrases.setdefault(state.phrase, []).append(item)
                if state.slot:
                    (self.wanting_right if state.slot.on_right else self.wanting_left).append(item)


def cheapest(
    candidates: Sequence[Sequence[Candidate]],
    whole: Callable[[str, Form], float],
    bound: float,
    parsed_heads: Sequence[int],
) -> Analysis | None:
    """The cheapest reduction under `bound`. `whole` prices a finished phrase. No cost is negative."""
    size = len(candidates)
    # cells[start] maps each end to its cell; most stretches have none.
    cells: list[dict[int, _Cell]] = [{} for _ in range(size + 1)]
    for start in reversed(range(size)):
        items: dict[tuple[State, Form], _Item] = {}
        for candidate in sorted(candidates[start], key=lambda candidate: -candidate.cost):
            cost, _, state, form = candidate
            items[state, form] = (cost, state, form, start, candidate)
        pending = {start + 1: items}
        for middle in range(start + 1, size + 1):
            if not pending.get(middle):
                continue
            left = cells[start][middle] = _Cell(pending[middle])
            for end, right in cells[middle].items():
                found = pending.setdefault(end, {})
                _apply(left.wanting_right, right.phrases, found, bound, parsed_heads)
                _apply(right.wanting_left, left.phrases, found, bound, parsed_heads)
    if size not in cells[0]:
        return None
    finished = [
        (item[0] + whole(phrase, item[2]), item)
        for phrase, found in cells[0][size].phrases.items()
        for item in found
    ]
    cost, best = min(finished, key=lambda pair: pair[0], default=(bound, ()))
    return _analysis(cost, best) if cost < bound else None


def _apply(
    takers: list[_Item],
    phrases: dict[str, list[_Item]],
    found: dict[tuple[State, Form], _Item],
    bound: float,
    parsed_heads: Sequence[int],
) -> None:
    for taker in takers:
        phrase, _, relation, yields = taker[1].slot
        for taken in phrases.get(phrase, ()):
            cost = taker[0] + taken[0]
            if cost >= bound:
                continue
            dependent, head = (taker, taken) if yields else (taken, taker)
            joined = join(relation, dependent[2], head[2])
            if joined is None:
                continue
            cost += joined[0]
            if parsed_heads[dependent[3]] != head[3]:
                cost += weights.NEW_ARC + weights.DISTANCE * abs(dependent[3] - head[3])
            key = (taker[1].filled, joined[1])
            if cost < bound and (key not in found or cost < found[key][0]):
                found[key] = (cost, *key, head[3], relation, dependent, head)


def _analysis(cost: float, best: _Item) -> Analysis:
    chosen, arcs = {}, []
    pending = [best]
    while pending:
        _, _, _, word, *parts = pending.pop()
        if len(parts) == 1:
            chosen[word] = parts[0]
        else:
            relation, dependent, head = parts
            arcs.append(Arc(dependent[3], word, relation))
            pending += (dependent, head)
    return Analysis(cost, best[3], best[2], [chosen[word] for word in sorted(chosen)], arcs)
