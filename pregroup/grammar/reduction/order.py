"""The order on atoms, such as Lambek's π ≤ n."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.types import ATOM, SimpleType

_CHAIN = re.compile(rf"\s*{ATOM}(\s*(<=|≤|<)\s*{ATOM})+\s*")


class Order:
    """A partial order on atoms, from chains such as `Order(["pi <= n", "s1 <= s"])`."""

    def __init__(self, chains: Iterable[str] = ()) -> None:
        given = [chains] if isinstance(chains, str) else chains
        self.chains = tuple(unicodedata.normalize("NFC", chain) for chain in given)
        self._above: dict[str, set[str]] = {}
        for chain in self.chains:
            if not _CHAIN.fullmatch(chain):
                raise PregroupError(f'{chain!r} is not an order on atoms: write it as "pi <= n"')
            atoms = re.findall(ATOM, chain)
            for lower, upper in pairwise(atoms):
                self._add(lower, upper)
        self.spaces = self._spaces()
        self._space = dict(self.spaces)
        self._partners: dict[SimpleType, frozenset[SimpleType]] = {}

    def _add(self, lower: str, upper: str) -> None:
        if lower != upper and self.below(upper, lower):
            raise PregroupError(f"the order on atoms has a cycle through {lower} and {upper}")
        if len(self._above.keys() | {lower, upper}) > limits.GRAMMAR_ATOMS:
            raise PregroupError(f"an order may have {limits.GRAMMAR_ATOMS} atoms at most")
        self._above.setdefault(lower, {lower})
        higher = self._above.setdefault(upper, {upper})
        for above in self._above.values():
            if lower in above:
                above |= higher

    def _spaces(self) -> tuple[tuple[str, str], ...]:
        """(atom, space) for each atom that lives in the space of another: the greatest it is linked to."""
        groups: list[set[str]] = []
        for above in self._above.values():
            joined = above.union(*(group for group in groups if group & above))
            groups = [group for group in groups if not group & above] + [joined]
        spaces = []
        for group in groups:
            top = min(atom for atom in group if len(self._above[atom]) == 1)
            spaces += [(atom, top) for atom in group - {top}]
        return tuple(sorted(spaces))

    def space(self, atom: str) -> str:
        """The atom that names this atom's vector space. Comparable atoms share one."""
        return self._space.get(atom, atom)

    def below(self, lower: str, upper: str) -> bool:
        """Whether `lower` ≤ `upper`."""
        return lower == upper or upper in self._above.get(lower, ())

    def contracts(self, left: SimpleType, right: SimpleType) -> bool:
        """Whether left · right ≤ 1. The order reverses at odd adjoints."""
        if left.z + 1 != right.z:
            return False
        return self.below(right.atom, left.atom) if left.z % 2 else self.below(left.atom, right.atom)

    def partners(self, left: SimpleType) -> frozenset[SimpleType]:
        """Each right such that left · right ≤ 1."""
        if left.atom not in self._above:
            return frozenset([SimpleType(left.atom, left.z + 1)])
        if left not in self._partners:
            rights = (SimpleType(atom, left.z + 1) for atom in self._above)
            self._partners[left] = frozenset(right for right in rights if self.contracts(left, right))
        return self._partners[left]

    def __repr__(self) -> str:
        return f"Order({list(self.chains)!r})"


DISCRETE = Order()
