"""Finding the cups that reduce a string of types to a goal."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from pregroup.grammar.reduction.chart import Chart, Cup, Reduction, bits_of
from pregroup.grammar.reduction.order import DISCRETE, Order
from pregroup.grammar.reduction.types import Type


def _chart(types: Iterable[Type | str], goal: Type | str, order: Order) -> Chart:
    return Chart([[type] for type in _listed(types)], goal, order)


def _listed(types: Iterable[Type | str]) -> list[Type]:
    """Each word's type. One string of types counts as one word."""
    return [Type(types)] if isinstance(types, str | Type) else [Type(type) for type in types]


def reductions(
    types: Iterable[Type | str], goal: Type | str = "s", order: Order = DISCRETE
) -> Iterator[Reduction]:
    """Every reduction of the types to `goal`, lazily, those with the shortest leftmost cups first.

    >>> len(list(reductions(["n n.l", "n", "n.r n n.l", "n"], "n")))
    2
    """
    return iter(_chart(types, goal, order))


def reduce(types: Iterable[Type | str], goal: Type | str = "s", order: Order = DISCRETE) -> Reduction | None:
    """A reduction of the types to `goal`, if there is any."""
    return next(reductions(types, goal, order), None)


def count_reductions(types: Iterable[Type | str], goal: Type | str = "s", order: Order = DISCRETE) -> int:
    """How many reductions of the types to `goal` there are, without listing them."""
    return _chart(types, goal, order).count()


def closest(types: Iterable[Type | str], goal: Type | str = "s", order: Order = DISCRETE) -> Reduction:
    """A reduction to `goal`, or else the contractions that leave the type nearest to it.

    That type's wires are `open` where they supply the goal, and otherwise `left`.
    """
    types, goal = _listed(types), Type(goal)
    if exact := reduce(types, goal, order):
        return exact
    wires = Type(itertools.chain.from_iterable(types))
    chart = _chart([wires], Type(), order)
    kept = _fewest_left(wires, goal, order, chart)
    cups: list[Cup] = []
    for before, after in itertools.pairwise([-1, *kept, len(wires)]):
        stretch = next(reductions([Type(wires[before + 1 : after])], Type(), order))
        cups += [(before + 1 + left, before + 1 + right) for left, right in stretch.cups]
    return Reduction(
        cups=tuple(cups),
        open=tuple(wire for wire, wanted in kept.items() if wanted),
        left=tuple(wire for wire, wanted in kept.items() if not wanted),
        choices=(0,) * len(types),
    )


def _fewest_left(wires: Type, goal: Type, order: Order, chart: Chart) -> dict[int, bool]:
    """The wires that no cup takes, each with whether it supplies the goal's next factor."""
    # Searching by the number left over makes each (position, factors supplied) final when first met.
    trail: dict[tuple[int, int], tuple[int, int] | None] = {(0, 0): None}
    level = [(0, 0)]
    passed = [0] * (len(goal) + 1)
    while True:
        for position, supplied in level:
            steps = [(end, supplied) for end in bits_of(chart.ends(position) & ~passed[supplied])]
            passed[supplied] |= chart.ends(position)
            wanted = position < len(wires) and supplied < len(goal)
            if wanted and order.contracts(wires[position], goal.r[-1 - supplied]):
                steps.append((position + 1, supplied + 1))
            for step in steps:
                if step not in trail and step[0] <= len(wires):
                    trail[step] = (position, supplied)
                    level.append(step)
        if finished := [state for state in level if state[0] == len(wires)]:
            break
        further = {(position + 1, supplied): (position, supplied) for position, supplied in level}
        level = [state for state in further if state not in trail]
        trail.update({state: further[state] for state in level})
    kept = {}
    state = max(finished)
    while previous := trail[state]:
        if state[0] == previous[0] + 1:
            kept[previous[0]] = state[1] > previous[1]
        state = previous
    return dict(sorted(kept.items()))
