"""Counting the scopings of a form, and finding any one of them without listing those before it.

A state is a region and the bearers still to be placed in or under it. One of them goes on top if no variable
is left unbound by that, and the rest split between its restrictors and its scope. States recur, so their
counts are kept, as in the dominance charts of Koller and Thater.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.logic.scope.forms import Bearer, Compound, Description, Part, Rank, Reach, Region
from pregroup.logic.terms.expressions import Constant, Term


class Scoping(NamedTuple):
    """`bearer` over its restrictors' scopings and then its scope's; or, with no bearer, a region's parts."""

    region: Region
    bearer: Bearer | None
    inner: list[Scoping]


class _State(NamedTuple):
    """Sets of bearers are bit masks.

    `asleep` has the existentials that an earlier reading put here, which must wait for a bearer of another
    kind. `owed` says that an existential has risen, and so far past nothing that makes a difference.
    """

    region: Region
    pending: int
    asleep: int = 0
    owed: bool = False


_Option = tuple[Bearer | None, list[_State]]
_TOO_DEEP = f"the term is nested more than {limits.TERM_NESTING} deep"


def bearers_under(region: Region) -> list[Bearer]:
    found, pending = [], [region]
    while pending:
        region = pending.pop()
        found += region.bearers
        pending += [inner for bearer in region.bearers for inner in bearer.restrictors] + region.subregions
    return found


def _own(part: Part) -> Term:
    """What a part adds to its regions. The variables of "x said that" are in none of those."""
    if isinstance(part, Compound):
        return part.build(*[Constant("_")] * len(part.regions))
    return part.variable if isinstance(part, Description) else part


class Scopings:
    """The scopings of one region, in order. The first keeps the bearers' own `order`."""

    def __init__(self, top: Region) -> None:
        bearers = bearers_under(top)
        if 2 * max((len(bearer.home.bearers) for bearer in bearers), default=0) > limits.TERM_NESTING:
            raise PregroupError(_TOO_DEEP)
        self._bits = {bearer.variable.name: 1 << n for n, bearer in enumerate(bearers)}
        self._start = _State(top, (1 << len(bearers)) - 1)
        self._counts: dict[_State, tuple[int, bool]] = {}
        self._options: dict[_State, tuple[list[_Option], Iterator[_Option]]] = {}
        self._mentioned: dict[Region, int] = {}
        self._steps = 0

    def count(self, cap: int) -> int:
        """How many scopings there are, or `cap` if at least so many."""
        self._steps = 0
        return self._count(self._start, cap, 0)

    def scoping(self, index: int) -> Scoping:
        """The scoping at an index below `count`."""
        return self._scoping(self._start, index)

    def _bit(self, bearer: Bearer) -> int:
        return self._bits[bearer.variable.name]

    def _mask(self, names: set[str] | frozenset[str]) -> int:
        return sum(self._bits.get(name, 0) for name in names)

    def _mentions(self, region: Region) -> int:
        if region not in self._mentioned:
            self._mentioned[region] = self._mask({name for part in region.parts for name in _own(part).free})
        return self._mentioned[region]

    def _contents(self, regions: list[Region], pending: int) -> tuple[int, int]:
        """The pending bearers in or under some regions, and those that anything there needs above it."""
        owned = needed = 0
        regions = list(regions)
        while regions:
            region = regions.pop()
            self._steps += 1 + len(region.bearers)
            needed |= self._mentions(region)
            regions += region.subregions
            for bearer in region.bearers:
                if pending & self._bit(bearer):
                    owned |= self._bit(bearer)
                    needed |= self._mask(bearer.parents)
                    regions += bearer.restrictors
        return owned, needed

    def _candidates(self, state: _State) -> list[tuple[Bearer, bool]]:
        """The bearers that can reach the top of a region, and whether each must rise to do so."""
        found, regions = [], [(state.region, Reach.NOWHERE)]
        while regions:
            region, barrier = regions.pop()
            self._steps += 1 + len(region.bearers)
            inner = region.subregions
            for bearer in region.bearers:
                if state.pending & self._bit(bearer):
                    inner += bearer.restrictors
                    if bearer.reach >= barrier:
                        found.append((bearer, region is not state.region))
            regions += [(below, max(barrier, below.barrier)) for below in inner]
        return found

    def _split(self, regions: list[Region], state: _State, top: Bearer | None) -> list[_State] | None:
        """The states of regions that are about to be closed off, unless that would unbind a variable."""
        pending = state.pending & ~self._bit(top) if top else state.pending
        states, rest = [], pending
        for region in regions:
            owned, needed = self._contents([region], pending)
            if needed & pending & ~owned:
                return None
            states.append(_State(region, owned))
            rest &= ~owned
        needed = self._contents([state.region], rest)[1] if top else self._mentions(state.region)
        if needed & pending & ~rest or (top and self._mask(top.parents) & pending):
            return None
        return [*states, _State(state.region, rest)] if top else states

    def _generate(self, state: _State) -> Iterator[_Option]:
        candidates = sorted(self._candidates(state), key=lambda pair: (pair[0].rank, pair[0].order))
        for bearer, _ in candidates:
            if bearer.rank < Rank.FREE and (states := self._split(bearer.restrictors, state, bearer)):
                yield bearer, [*states[:-1], state._replace(pending=states[-1].pending)]
                return
        own = [bearer for bearer, rises in candidates if not rises]
        free = [pair for pair in candidates if pair[0].rank == Rank.FREE]
        # A bearer rises in the surface reading only if its order was set before that of all at home.
        first = min((bearer.order for bearer in own if bearer.rank == Rank.FREE), default=float("-inf"))
        early = [(b, rises) for b, rises in free if not rises or (b.order < first and b.order % 1)]
        asleep, placed = state.asleep, False
        for turn in [*early, None, *(pair for pair in free if pair not in early)]:
            if turn is None:
                if not placed:
                    yield from self._finish(state, own)
                continue
            bearer, rises = turn
            states = self._split(bearer.restrictors, state, bearer)
            placed |= bool(states) and not rises
            if states and not asleep & self._bit(bearer):
                if bearer.existential:
                    owed = state.owed or (rises and bearer.reach < Reach.ARTICLE)
                    states[-1] = states[-1]._replace(asleep=asleep, owed=owed)
                yield bearer, states
            if states and bearer.existential:
                asleep |= self._bit(bearer)

    def _finish(self, state: _State, own: list[Bearer]) -> Iterator[_Option]:
        """With nothing else to place: the lowest bearers, and then the region's parts."""
        for bearer in own:
            if bearer.rank == Rank.LOWEST and (states := self._split(bearer.restrictors, state, bearer)):
                yield bearer, [*states[:-1], state._replace(pending=states[-1].pending)]
                return
        if not own and not state.owed:
            states = self._split(state.region.subregions, state, None)
            if states is not None:
                yield None, states

    def _each_option(self, state: _State) -> Iterator[_Option]:
        if state not in self._options:
            self._options[state] = ([], self._generate(state))
        known, more = self._options[state]
        yield from known
        for option in more:
            known.append(option)
            yield option

    def _count(self, state: _State, cap: int, depth: int) -> int:
        total, exact = self._counts.get(state, (0, False))
        if exact or total >= cap:
            return min(total, cap)
        if depth > limits.TERM_NESTING:
            raise PregroupError(_TOO_DEEP)
        if self._steps > limits.SCOPE_STEPS:
            raise PregroupError(
                "there are too many scopings to search: mark some scopes, or take the first few"
            )
        total = 0
        for _, states in self._each_option(state):
            ways = 1
            for inner in states:
                ways = ways and ways * self._count(inner, -((total - cap) // ways), depth + 1)
            total += ways
            if total >= cap:
                break
        self._counts[state] = (total, total < cap)
        return min(total, cap)

    def _scoping(self, state: _State, index: int) -> Scoping:
        for bearer, states in self._each_option(state):
            counts, ways = [], 1
            for inner in reversed(states):
                counts.append(self._count(inner, index // max(ways, 1) + 1, 0))
                ways *= counts[-1]
            if index >= ways:
                index -= ways
                continue
            chosen = []
            for inner, count in zip(reversed(states), counts, strict=True):
                index, digit = divmod(index, count)
                chosen.append(self._scoping(inner, digit))
            return Scoping(state.region, bearer, chosen[::-1])
        raise IndexError(index)
