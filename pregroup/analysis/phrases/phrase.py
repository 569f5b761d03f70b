"""A sentence as frozen phrases, and the quantities and degrees that they state."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Self, TypeVar

from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.english import Quantifier
from pregroup.analysis.predicates import Conjunct
from pregroup.errors import PregroupError
from pregroup.syntax.tree import Token

NOMINAL_TAGS = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X"})
PLAIN = Conjunct(0)
W = TypeVar("W", bound="Word")


class Mark(StrEnum):
    """The keys in MISC that ask for another reading of a word."""

    HOLDS_IN = "HoldsIn"  # A predicate holds in the context that this names.
    WITHIN = "Within"  # It is another predicate, for just the circumstances that this names.
    LITERAL = "Literal"  # A phrase keeps the head and the relation that the tree gives it.
    SORTS = "Sorts"  # Whether the words of a list before a plural each describe only some of it.
    TITLE = "Title"  # So many tokens, from this one on, are one name.
    WHOLE = "Span"  # It and its parts are one word, of this sort.


class UntreatedError(PregroupError):
    """A construction that has no translation."""

    def __init__(self, construction: str, node: Word) -> None:
        super().__init__(f"no logical form for {construction}, at {node.token.text!r} (word {node.id})")
        self.construction = construction


class Quantity(NamedTuple, Generic[W]):
    """What a determiner phrase says. `kind` is one of:

    - plain: every one of `quantifiers` holds or, if `negated`, not every one;
    - share: the same, of the parts of a singular noun;
    - times, plus: `amount` times as many as the `standard`, or that many more;
    - extreme: more, or fewer, than any rival has;
    - number: as many as some number that has all the `properties`;
    - but: the `quantifiers` hold of those that are not in the nuclear scope;
    - asked: how many.

    `total` is the five of "two of the five judges". `verb` and `noun` are the standard's own, if it has them,
    as in "more cats than Bob sold dogs".
    """

    kind: str = "plain"
    quantifiers: tuple[Quantifier, ...] = ()
    negated: bool = False
    comparison: str = "="
    amount: Fraction | None = None
    standard: W | None = None
    properties: tuple[str, ...] = ()
    total: tuple[Quantifier, ...] = ()
    verb: str = ""
    noun: str = ""


def plain(*quantifiers: Quantifier) -> Quantity:
    return Quantity("plain", quantifiers)


def counting(comparison: str, amount: Fraction, measure: str = "count") -> tuple[Quantifier, ...]:
    """A comparison, or the two that "about" stands for."""
    if comparison == "about":
        return (*counting("≥", amount * 9 / 10, measure), *counting("≤", amount * 11 / 10, measure))
    return (Quantifier(measure + comparison, amount),)


def so_many(comparison: str, amount: Fraction) -> Quantity:
    return Quantity("plain", counting(comparison, amount), comparison=comparison, amount=amount)


class Degree(NamedTuple, Generic[W]):
    """What a gradable word claims: `amount` times the `standard`'s measure, or a `place` in a rank.

    With a `unit`, the claim is of so many units, or of so many more than the standard has, and `margin`
    compares that excess with the amount. `leaders` is the two of "the two tallest", and one that is
    `among` the first has few before it.
    `other` is the "wide" of "longer than the door is wide".
    """

    comparison: str
    amount: Fraction = Fraction(1)
    standard: W | None = None
    unit: W | None = None
    place: int | None = None
    margin: str = "="
    leaders: Fraction | None = None
    among: bool = False
    other: str = ""


class Word:
    """What can be asked of a word and its dependents, finished or in the making."""

    token: Token
    relation: str
    lemma: str
    tag: str
    children: Sequence[Self]
    whole: bool

    @property
    def id(self) -> int:
        return self.token.id

    @property
    def word(self) -> str:
        return self.lemma if self.whole else self.token.text.lower().replace("’", "'")

    @property
    def kind(self) -> str:
        """The relation without its subtype."""
        return self.relation.partition(":")[0]

    @property
    def plural(self) -> bool:
        # A tagger may take "people" for a singular, and "police" for either.
        people = self.word == "people" and not self.find("det", among={"a"})
        return people or (self.token.feature("Number") in ("Plur", "Ptan") and self.lemma != "police")

    @property
    def preposition(self) -> str:
        """The prepositions or subordinators that introduce this word's phrase, as one predicate."""
        return "-".join(marker.lemma for marker in self.find("case", "mark", where=is_preposition))

    @property
    def subordinator(self) -> str:
        """What introduces this word's clause. In "while it is in Rome", the preposition is the predicate."""
        return "-".join(word.lemma for word in self.find("mark")) if self.is_copular else self.preposition

    @property
    def is_copular(self) -> bool:
        """Whether it is said of a subject with "be", or with no verb, as in "with a ball in its mouth"."""
        return bool(self.find("cop") or (self.tag != "VERB" and self.find("nsubj") and self.find("mark")))

    @property
    def tensed(self) -> Token:
        """The first verb of the clause that it heads."""
        return [*self.find("aux", "cop"), self][0].token

    @property
    def present(self) -> bool:
        return self.tensed.feature("Tense") == "Pres" and self.tensed.feature("VerbForm") != "Part"

    @property
    def past(self) -> bool:
        return self.tensed.feature("Tense") == "Past" and self.tensed.feature("VerbForm") != "Part"

    @property
    def is_definite(self) -> bool:
        if self.tag == "PRON":
            return self.lemma not in english.QUANTIFIED_PRONOUNS
        owned = self.find("nmod:poss") or self.find("det", among=english.DEFINITE)
        return bool(owned) or (self.tag in ("PROPN", "NUM", "X") and not self.find("det"))

    @property
    def start(self) -> Self:
        """The first word of its phrase."""
        return self.descendants()[0]

    def is_leaf(self) -> bool:
        return not self.children

    def is_content(self) -> bool:
        return self.tag in ("NOUN", "PROPN", "ADJ")

    def find(
        self, *relations: str, where: Callable[[Self], object] = bool, among: Container[str] | None = None
    ) -> list[Self]:
        """The dependents with any of these relations, and perhaps `among` some words.

        A relation without a subtype matches all its subtypes.
        """
        found = (c for c in self.children if c.relation in relations or c.kind in relations)
        return [child for child in found if (among is None or child.word in among) and where(child)]

    def descendants(self, enter: Callable[[Self], object] = lambda node: True) -> list[Self]:
        """This node and those under it, in order, but none that `enter` refuses or that is under one such."""
        found, pending = [], [self]
        while pending:
            found.append(pending.pop())
            pending += filter(enter, found[-1].children)
        return sorted(found, key=lambda node: node.id)


def is_preposition(marker: Word) -> bool:
    return marker.word not in ("'s", "'")


@dataclass(frozen=True, eq=False)
class Phrase(Word):
    """A word with its dependents. It stands for the tokens `words`, which its lemma spells if it is `whole`.

    A numeral has a `value`, a `dated` phrase is a date, a year or a period, and one that is `set_off` follows
    a comma. A relative pronoun or a silent word `refers` to a token. A predicate's subject has the
    `subject_role` in the active, and is `understood` if it stands elsewhere. `shared` has the ids of the
    auxiliaries and negations that it shares with an earlier conjunct.
    """

    token: Token
    relation: str
    lemma: str
    tag: str
    children: tuple[Phrase, ...] = ()
    words: tuple[int, ...] = ()
    quantity: Quantity[Phrase] | None = None
    degree: Degree[Phrase] | None = None
    value: Fraction | None = None
    whole: bool = False
    dated: bool = False
    set_off: bool = False
    refers: int = 0
    passive: bool = False
    subject_role: str = "subject"
    understood: Phrase | None = None
    shared: frozenset[int] = frozenset()
    conjunct: Conjunct = PLAIN

    def but(self, **changes: Any) -> Phrase:
        return replace(self, **changes)

    def without(self, *children: Phrase) -> Phrase:
        return self.but(children=tuple(c for c in self.children if c not in children)) if children else self

    def plus(self, *children: Phrase) -> Phrase:
        if not children:
            return self
        return self.but(children=tuple(sorted((*self.children, *children), key=lambda child: child.id)))

    def bypassing(self, *children: Phrase) -> Phrase:
        """The phrase with the dependents of some of its dependents in their place."""
        return self.without(*children).plus(*(each for child in children for each in child.children))

    def absorbing(self, *children: Phrase) -> Phrase:
        """The phrase that stands for some of its dependents too."""
        words = (*self.words, *(word for child in children for word in child.words))
        return self.bypassing(*children).but(words=words) if children else self

    def split(self, *relations: str, **tests: Any) -> tuple[Phrase, list[Phrase]]:
        """The phrase without what `find` finds, and that."""
        found = self.find(*relations, **tests)
        return self.without(*found), found

    def rewritten(self, change: Callable[[Phrase], Phrase]) -> Phrase:
        """The phrase with a change to each word, from the top down."""
        changed = change(self)
        return changed.but(children=tuple(child.rewritten(change) for child in changed.children))

    def walk(self) -> Iterator[Phrase]:
        """This phrase and all those in it, standards of comparison and units too."""
        yield self
        standards = [each.standard for each in (self.quantity, self.degree) if each]
        for part in filter(None, (*self.children, *standards, self.degree and self.degree.unit)):
            yield from part.walk()

    def __repr__(self) -> str:
        return f"<Phrase {self.lemma}>"


class Phrases(NamedTuple):
    """A sentence's `root`. The words that are `owed` have a meaning which no phrase has taken in.

    Those that are `spelled` have no meaning but their spelling, so no rule can stand in for that.
    """

    root: Phrase
    owed: tuple[Phrase, ...]
    spelled: tuple[Phrase, ...]

    def _ordered(self, where: Callable[[Phrase], object]) -> list[Phrase]:
        return sorted(filter(where, self.root.walk()), key=lambda phrase: phrase.id)

    @property
    def names(self) -> list[Phrase]:
        return self._ordered(lambda phrase: phrase.tag == "PROPN" and not phrase.dated)

    @property
    def dates(self) -> list[Phrase]:
        return self._ordered(lambda phrase: phrase.dated)

    @property
    def quantities(self) -> list[Phrase]:
        """The nouns that have a `quantity`."""
        return self._ordered(lambda phrase: phrase.quantity)
