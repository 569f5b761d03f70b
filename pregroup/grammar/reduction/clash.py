"""Why some words have no reduction: the one cup that would complete it, but for its atoms."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pregroup.grammar.reduction.chart import Chart, Edge, bits_of
from pregroup.grammar.reduction.order import Order
from pregroup.grammar.reduction.types import SimpleType, Type

# A long sentence has very many near misses, of which so many stretches are searched.
_SPANS = 400
_WORDS_SHOWN = 4


def clash(texts: Sequence[str], candidates: Sequence[Sequence[Type]], goal: Type, order: Order) -> str:
    """Such as "these[n_pl.l] cannot take committee[n_sg]", or "" if no one cup is at fault."""

    def factor(wire: Edge) -> SimpleType:
        return candidates[wire.word][wire.choice][wire.port]

    def has_way_out(wire: Edge, other: Edge) -> bool:
        """Whether the word has a like type whose wire would meet the other, as "the" has for any noun."""
        shape = [z for _, z in candidates[wire.word][wire.choice]]
        return any(
            order.contracts(*[type[wire.port], factor(other)][:: 1 if wire < other else -1])
            for type in candidates[wire.word]
            if [z for _, z in type] == shape
        )

    def oddness(pair: tuple[Edge, Edge]) -> tuple[object, ...]:
        stems = {_stem(factor(wire).atom) for wire in pair}
        ways_out = has_way_out(*pair), has_way_out(*pair[::-1])
        return len(stems), ways_out, abs(pair[0].word - pair[1].word), sum(wire.choice for wire in pair), pair

    cups = set(_NearMisses(candidates, goal, order).cups(order))
    if not (pairs := [cup if factor(cup[0]).z % 2 else cup[::-1] for cup in cups]):
        return ""
    taker, given = min(pairs, key=oddness)
    # A phrase's wire may leave from its first word, as from "the" in "the dogs".
    phrase = texts[given.word : max(taker.word, given.word + 1)]
    shown = " ".join(phrase if len(phrase) <= _WORDS_SHOWN else [*phrase[:2], "…", phrase[-1]])
    return f"{texts[taker.word]}[{factor(taker)}] cannot take {shown}[{factor(given)}]"


def left_over(texts: Sequence[str], candidates: Sequence[Sequence[Type]], goal: Type, order: Order) -> str:
    """The fewest wires that any choice of types leaves without a partner."""
    wires = _NearMisses(candidates, goal, order).fewest_left()
    wanted, left = [*goal] if wires and wires[-1].word == len(texts) else [], []
    for word, choice, port in wires:
        if word < len(texts) and (type := candidates[word][choice]):
            if wanted and order.contracts(type[port], Type(wanted[:1]).r[0]):
                del wanted[0]
            else:
                left.append(f"{type[port]} of {texts[word]!r}")
    return (
        f"left over: {', '.join(left[:8] + ['…'] * (len(left) > 8))}"
        if left
        else "no wire is left to supply it"
    )


def _stem(atom: str) -> str:
    return atom.partition("_")[0]


class _NearMisses(Chart):
    """The ways in which words come near to a reduction."""

    def fewest_left(self) -> list[Edge]:
        level: list[tuple[int, list[Edge]]] = [(0, [])]
        passed = 0
        while True:
            further = []
            for state, left in level:
                if self._next[state] & self._mark[-1]:
                    return left
                edges, passed = self._next[state] & ~passed, passed | self._next[state]
                further += [(self._target[edge], [*left, self._wires[edge]]) for edge in bits_of(edges)]
            level = further

    def cups(self, order: Order) -> Iterator[tuple[Edge, Edge]]:
        """Each cup whose atoms are akin but not in order, and that alone keeps the words from a reduction.

        Atoms are akin if they share a space, or a stem as `n_sg` and `n_pl` do.
        """
        target, exact = self._target, self._next
        of_words = sum(1 << edge for edge, wire in enumerate(self._wires) if wire.word < self._words)
        spaces, stems = (defaultdict[tuple[str, int], int](int) for _ in range(2))
        for edge, (atom, z) in enumerate(self._factors):
            spaces[order.space(atom), z] |= 1 << edge
            stems[_stem(atom), z] |= 1 << edge
        # As `_next`, but after a stretch that has the faulty cup.
        faulty = [0] * len(exact)

        def partners(edge: int) -> tuple[int, int, int]:
            """Those with which the fault is this cup, lies under it, and comes after it."""
            atom, z = factor = self._factors[edge]
            kin = spaces[order.space(atom), z + 1] | stems[_stem(atom), z + 1]
            misses = kin & ~self._meets[factor] & of_words
            return (
                exact[target[edge]] & misses,
                faulty[target[edge]] & self._meets[factor],
                self._partners[edge],
            )

        for state in reversed(range(len(exact))):
            within = after = 0
            for here, under, later in map(partners, self._leaving[state]):
                within, after = within | here | under, after | later
            faulty[state] = self._beyond(within, exact) | self._beyond(after, faulty)
        spans = [self._whole] * bool(faulty[0] & self._mark[-1])
        seen = set(spans)
        for start, end in itertools.islice(spans, _SPANS):
            mark, found = self._mark[end], []
            for edge in self._leaving[start]:
                here, under, later = (each & (mark - 1) for each in partners(edge))
                yield from (
                    (self._wires[edge], self._wires[to]) for to in bits_of(here) if exact[target[to]] & mark
                )
                found += [
                    (target[edge], self._source[to]) for to in bits_of(under) if exact[target[to]] & mark
                ]
                found += [(target[to], end) for to in bits_of(later) if faulty[target[to]] & mark]
            spans += [span for span in dict.fromkeys(found) if span not in seen]
            seen.update(found)
