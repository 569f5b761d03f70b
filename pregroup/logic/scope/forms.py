"""A logical form whose scopes are still open: predications, and the scope-bearers that will wrap them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from pregroup.logic.terms.expressions import Term, Variable


class Site(NamedTuple):
    """A word of an article. Sentences and tokens count from 1."""

    sentence: int
    token: int
    word: str

    def __str__(self) -> str:
        return f"{self.word!r} ({self.sentence}.{self.token})"


class Reach(IntEnum):
    """How far a bearer can rise. It leaves a region whose barrier is no more than its reach."""

    NOWHERE = 0
    PHRASE = 1
    CLAUSE = 2
    SENTENCE = 3
    ARTICLE = 4


class Rank(IntEnum):
    """A bearer of any rank but FREE has one place, and so adds no readings."""

    QUESTION = 0
    WIDEST = 1
    NAME = 2
    FREE = 3
    LOWEST = 4


@dataclass(eq=False)
class Region:
    """A conjunction of `parts`, over which its `bearers` take scope unless they rise out of it.

    Where it `describes` a thing, a bearer covers only the parts that mention it: a dog with no tail is a dog.
    """

    barrier: Reach
    outer: Region | None = None
    bearers: list[Bearer] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    describes: bool = False

    def nest(
        self, barrier: Reach = Reach.CLAUSE, build: Callable[[Term], Term] = lambda term: term
    ) -> Region:
        """Add a part that is a region of its own."""
        inner = Region(barrier, self)
        self.parts.append(Compound([inner], build))
        return inner

    def outward(self) -> Iterator[Region]:
        """This region and those around it."""
        region: Region | None = self
        while region:
            yield region
            region = region.outer

    @property
    def subregions(self) -> list[Region]:
        return [region for part in self.parts if isinstance(part, Compound) for region in part.regions]


class Compound(NamedTuple):
    """A formula that `build` makes of the formulas of some regions, such as their disjunction."""

    regions: list[Region]
    build: Callable[..., Term]


class Description(NamedTuple):
    """That `variable` is in its antecedent's restrictor and, if `whole`, in its nuclear scope too.

    `conjunct` picks one restrictor of a coordinated antecedent. Unless it is `plural`, the variable is the
    antecedent itself wherever that can be reached.
    """

    variable: Variable
    antecedent: Bearer
    whole: bool = True
    conjunct: Region | None = None
    plural: bool = False


Part: TypeAlias = Term | Compound | Description


@dataclass(eq=False)
class Bearer:
    """A quantifier or an operator. `build` takes the formulas of its restrictors, and then its scope.

    `order` is its place in the surface reading, and `parents` names the variables whose bearers must
    outscope it. A reading does not tell the orders of `existential` bearers apart.
    """

    site: Site
    variable: Variable
    restrictors: list[Region]
    build: Callable[..., Term]
    home: Region
    order: float
    existential: bool = False
    rank: Rank = Rank.FREE
    reach: Reach = Reach.PHRASE
    parents: set[str] = field(default_factory=set)
    antecedent: Bearer | None = None
