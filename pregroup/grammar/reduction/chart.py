"""The complete reducer: a chart of every reduction of some words' candidate types.

By Lambek's switching lemma, X ≤ G exactly when X·Gʳ contracts to 1. So the goal's right adjoint is one
more word, and the wires that meet it are the open ones.
"""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.order import DISCRETE, Order
from pregroup.grammar.reduction.types import SimpleType, Type

Cup: TypeAlias = tuple[int, int]


class Reduction(NamedTuple):
    """Wires count from 0 over the chosen types, and each is in a cup, `open` or `left` over.

    `choices` has the index of each word's candidate, and `cost` is that of the cups.
    `caps` pairs the positions in the goal that come from an expansion, as in n ≤ n·s·sˡ.
    """

    cups: tuple[Cup, ...]
    open: tuple[int, ...]
    left: tuple[int, ...] = ()
    choices: tuple[int, ...] = ()
    cost: float = 0.0
    caps: tuple[Cup, ...] = ()


class Edge(NamedTuple):
    """One factor of one candidate type of a word."""

    word: int
    choice: int
    port: int


# A stretch of the lattice, from one state to another, that contracts to 1.
_Span: TypeAlias = tuple[int, int]
_Way: TypeAlias = tuple[float, Cup, _Span, _Span]
# A linked list, so that the partial reductions in a search share their tails.
_Chain: TypeAlias = "tuple[tuple[int, int], _Chain] | None"

# The empty type is read as two hidden wires. No cup can leave the pair: the first would find no partner.
_HIDDEN = (SimpleType("", 0), SimpleType("", 1))
_new = tuple.__new__  # twice as fast as Edge(...)


class Chart:
    """Every way to choose one type for each word and reduce them to `goal`. Iterating lists them lazily.

    `cup_cost` prices the cup between two wires, or forbids it with `math.inf`. The cheapest reductions
    then come first.

    The words form a lattice whose edges are wires. Each state has a bit set of the edges that can come
    next once some stretch from it has contracted, and those sets leave the search no dead ends.
    """

    def __init__(
        self,
        candidates: Sequence[Sequence[Type]],
        goal: Type | str = "s",
        order: Order = DISCRETE,
        cup_cost: Callable[[Edge, Edge], float] | None = None,
    ) -> None:
        self._goal = Type(goal)
        self._words = len(candidates)
        self._cup_cost = cup_cost
        self._wires: list[Edge] = []
        self._factors: list[SimpleType] = []
        self._source: list[int] = []
        self._target: list[int] = []
        self._leaving: list[list[int]] = [[]]
        for word, choices in enumerate([*candidates, [self._goal.r]]):
            self._add_word(word, choices)
            if len(self._wires) > limits.REDUCTION_WIRES:
                raise PregroupError(f"the types have more than {limits.REDUCTION_WIRES:,} wires in all")
        self._whole = (0, len(self._leaving) - 1)
        self._close(order)

    def _add_word(self, word: int, choices: Sequence[Type]) -> None:
        start, first = len(self._leaving) - 1, len(self._wires)
        factors, ports, sources, targets, leaving = _lattice(tuple(choices))
        self._factors += factors
        self._wires += [_new(Edge, (word, choice, port)) for choice, port in ports]
        self._source += [start + state for state in sources]
        self._target += [start + state for state in targets]
        self._leaving[start:] = [[first + edge for edge in edges] for edges in leaving]

    def _close(self, order: Order) -> None:
        """Find each edge's possible partners, from right to left."""
        bearing: dict[SimpleType, int] = {}
        for edge, factor in enumerate(self._factors):
            bearing[factor] = bearing.get(factor, 0) | 1 << edge
        self._meets = meets = {
            left: sum(map(bearing.__getitem__, bearing.keys() & order.partners(left))) for left in bearing
        }
        # One bit marks a state: that of its first edge, or one past all edges for the final state.
        self._mark = [
            1 << (edges[0] if edges else len(self._wires) + state)
            for state, edges in enumerate(self._leaving)
        ]
        self._next = self._mark.copy()
        self._partners = [0] * len(self._wires)
        self._entering = [0] * len(self._leaving)
        for edge, state in enumerate(self._target):
            self._entering[state] |= 1 << edge
        # The edges whose target is marked by the very next bit.
        self._straight = sum(
            1 << edge for edge, state in enumerate(self._target) if self._mark[state] == 2 << edge
        )
        for state in reversed(range(len(self._leaving))):
            following, ends = self._mark[state], 0
            for edge in self._leaving[state]:
                partners = self._next[self._target[edge]] & meets[self._factors[edge]]
                if self._cup_cost:
                    partners = sum(1 << end for end in bits_of(partners) if self._price(edge, end) < math.inf)
                self._partners[edge] = partners
                ends |= partners
                following |= 1 << edge
            self._next[state] = following | self._beyond(ends, self._next) if ends else following

    def _beyond(self, edges: int, sets: list[int]) -> int:
        """The union of the sets of the states to which some edges lead."""
        found = reached = 0
        while edges:
            state = self._target[(edges & -edges).bit_length() - 1]
            found |= sets[state]
            reached = found if sets is self._next else reached | self._next[state]
            # A state that is reached already has nothing to add, which keeps long chains linear.
            edges &= ~(self._entering[state] | reached >> 1 & self._straight)
        return found

    def _price(self, start: int, end: int) -> float:
        if self._cup_cost and self._wires[end].word < self._words and self._factors[end].atom:
            return self._cup_cost(self._wires[start], self._wires[end])
        return 0.0

    def ends(self, start: int) -> int:
        """With one type a word: the bit set of each `end` such that wires[start:end] contract to 1."""
        return self._next[start]

    def __bool__(self) -> bool:
        return bool(self._next[0] & self._mark[-1])

    def _first_cups(self, span: _Span) -> Iterator[tuple[Cup, _Span, _Span]]:
        """Each cup that can start a span, with what lies under it and what follows it."""
        start, end = span
        mark = self._mark[end]
        for edge in self._leaving[start]:
            for partner in bits_of(self._partners[edge] & (mark - 1)):
                after = self._target[partner]
                if self._next[after] & mark:
                    yield (edge, partner), (self._target[edge], self._source[partner]), (after, end)

    def _fold(
        self, empty: float, combine: Callable[[list[tuple[Cup, float, float]]], float]
    ) -> dict[_Span, float]:
        """A value for every span that some reduction uses, from the values of its parts."""
        values: dict[_Span, float] = {(state, state): empty for state in range(len(self._leaving))}
        agenda = [self._whole]
        work = 0
        while agenda:
            span = agenda.pop()
            if span in values:
                continue
            ways = list(self._first_cups(span))
            work += len(ways)
            if work > limits.REDUCTION_STEPS:
                raise PregroupError(
                    f"the types are too ambiguous to weigh in {limits.REDUCTION_STEPS:,} steps"
                )
            missing = [part for _, under, after in ways for part in (under, after) if part not in values]
            if missing:
                agenda += [span, *missing]
            else:
                values[span] = combine([(cup, values[under], values[after]) for cup, under, after in ways])
        return values

    def count(self) -> int:
        """How many reductions there are."""
        return int(self._fold(1, lambda ways: sum(under * after for _, under, after in ways))[self._whole])

    @cached_property
    def _least(self) -> dict[_Span, float]:
        """The least cost of each span. It is empty when everything is free."""
        if not self._cup_cost:
            return {}
        return self._fold(
            0.0, lambda ways: min(self._price(*cup) + under + after for cup, under, after in ways)
        )

    def _ways(self, span: _Span) -> Iterator[_Way]:
        """The ways to start a span, cheapest first, each with what it costs beyond the cheapest."""
        least = self._least
        ways = (
            (
                self._price(*cup) + least[under] + least[after] - least[span] if least else 0.0,
                cup,
                under,
                after,
            )
            for cup, under, after in self._first_cups(span)
        )
        return iter(sorted(ways)) if least else ways

    def __iter__(self) -> Iterator[Reduction]:
        if not self:
            return
        newest_first = itertools.count(0, -1)
        # Each entry is a choice put off: the cost of its best completion, its way, and the ways after that.
        frontier: list[tuple[float, int, _Way, Iterator[_Way], _Chain, _Chain]] = []
        cost = self._least.get(self._whole, 0.0)
        ways = self._ways(self._whole)
        frontier.append((cost, 0, next(ways), ways, None, None))
        while frontier:
            cost, _, way, ways, spans, cups = heapq.heappop(frontier)
            while True:
                extra, cup, under, after = way
                if other := next(ways, None):
                    heapq.heappush(
                        frontier, (cost - extra + other[0], next(newest_first), other, ways, spans, cups)
                    )
                cups, spans = (cup, cups), (under, (after, spans))
                while spans and spans[0][0] == spans[0][1]:
                    spans = spans[1]
                if not spans:
                    break
                ways = self._ways(spans[0])
                way, spans = next(ways), spans[1]
            yield self._reduction(cups, cost)

    def _reduction(self, chain: _Chain, cost: float) -> Reduction:
        pairs = []
        while chain:
            cup, chain = chain
            pairs.append(cup)
        edges = sorted(itertools.chain.from_iterable(pairs))
        choices = {self._wires[edge].word: self._wires[edge].choice for edge in edges}
        place = {edge: wire for wire, edge in enumerate(edge for edge in edges if self._factors[edge].atom)}
        cups = sorted((place[left], place[right]) for left, right in pairs if left in place)
        last = len(place) - 1
        size = len(place) - len(self._goal)
        return Reduction(
            cups=tuple(cup for cup in cups if cup[1] < size),
            open=tuple(left for left, right in cups if left < size <= right),
            choices=tuple(choices.values())[:-1],
            cost=cost,
            caps=tuple(sorted((last - right, last - left) for left, right in cups if left >= size)),
        )


@lru_cache(maxsize=2_000)
def _lattice(
    choices: tuple[Type, ...],
) -> tuple[list[SimpleType], list[tuple[int, int]], list[int], list[int], list[list[int]]]:
    """A word's edges: their factors, choices and ports, sources and targets; and each state's own."""
    types = [type or _HIDDEN for type in choices]
    end = 1 + sum(len(type) - 1 for type in types)
    inner = itertools.count(1)
    paths = [[0, *itertools.islice(inner, len(type) - 1), end] for type in types]
    sources = [state for path in paths for state in path[:-1]]
    leaving: list[list[int]] = [[] for _ in range(end + 1)]
    for edge, state in enumerate(sources):
        leaving[state].append(edge)
    ports = [(choice, port) for choice, type in enumerate(types) for port in range(len(type))]
    return (
        [*itertools.chain(*types)],
        ports,
        sources,
        [state for path in paths for state in path[1:]],
        leaving,
    )


def bits_of(bits: int) -> Iterator[int]:
    """The members of a bit set, in order."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
