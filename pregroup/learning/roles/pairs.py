"""Pairs of sentences that keep or break a meaning, which a teacher that hardly hears roles cannot supply."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from pregroup.learning.roles.clauses import CORE_ROLES, Clause, Form, Phrase, tree_of
from pregroup.learning.roles.wordnet import WordNet
from pregroup.syntax.tree import Tree

Trees: TypeAlias = tuple[Tree, ...]

# The least chance that two words are used in one sense, for one to stand for the other.
_SYNONYMOUS = 0.1
_DATIVE_VERBS = ("give", "send", "offer", "show", "bring", "sell", "lend", "pay", "teach", "award", "hand")


class Maker:
    """A method that takes a clause makes a pair of one kind, or None if the clause has no such change."""

    def __init__(self, clauses: Sequence[Clause], wordnet: Mapping[str, WordNet], seed: int) -> None:
        self._clauses, self._wordnet, self._random = clauses, wordnet, random.Random(seed)
        self._by_verb = defaultdict(list)
        for clause in clauses:
            self._by_verb[clause.verb, clause.roles].append(clause)

    def shuffled(self) -> list[Clause]:
        return self._random.sample(self._clauses, len(self._clauses))

    def cleft(self, clause: Clause) -> Trees | None:
        return _said(clause, "cleft")

    def moved_adjunct(self, clause: Clause) -> Trees | None:
        return None if clause.roles[-1] in CORE_ROLES else _said(clause, "fronted")

    def dative_shift(self, clause: Clause) -> Trees | None:
        double = self._double_object(clause)
        if double is None:
            return None
        giver, taker, gift = double.phrases
        return _both(double, double._replace(roles=("subject", "object", "to"), phrases=(giver, gift, taker)))

    def nominal(self, clause: Clause) -> Trees | None:
        nouns = self._wordnet["VERB"].nominals(clause.verb)
        if not nouns or "object" not in clause.roles:
            return None
        plain = clause._replace(adverb="")
        return tree_of(plain), tree_of(plain._replace(verb=self._random.choice(nouns)), "nominal")

    def synonyms(self, clause: Clause) -> Trees | None:
        return _both(clause, self._reworded(clause))

    def swapped_arguments(self, clause: Clause) -> Trees | None:
        if self._random.random() < 0.2:
            clause = self._double_object(clause) or clause
        core = [place for place, role in enumerate(clause.roles) if role in CORE_ROLES]
        return _swapped(clause, *self._random.sample(core, 2)) if len(core) > 1 else None

    def swapped_oblique(self, clause: Clause) -> Trees | None:
        """The object of a preposition changes places with that of another, or else with an argument."""
        last = len(clause.roles) - 1
        if clause.roles[last] in CORE_ROLES:
            return None
        other = self._random.randrange(last) if clause.roles[last - 1] in CORE_ROLES else last - 1
        return None if clause.roles[other] == clause.roles[last] else _swapped(clause, other, last)

    def swapped_verb(self, clause: Clause) -> Trees | None:
        """As in "request a change" and "change a request"."""
        place = self._random.randrange(len(clause.phrases))
        phrase = clause.phrases[place]
        if phrase.noun not in self._wordnet["VERB"].senses or clause.verb not in self._wordnet["NOUN"].senses:
            return None
        return _both(
            clause, with_phrase(clause._replace(verb=phrase.noun), place, phrase._replace(noun=clause.verb))
        )

    def moved_modifier(self, clause: Clause) -> Trees | None:
        first, second = self._random.sample(range(len(clause.phrases)), 2)
        a, b = clause.phrases[first], clause.phrases[second]
        moved = with_phrase(clause, first, a._replace(modifiers=b.modifiers))
        return _both(clause, with_phrase(moved, second, b._replace(modifiers=a.modifiers)))

    def exchanged(self, clause: Clause) -> Trees | None:
        """Two clauses of one verb exchange an argument, which only a tie between arguments can hear."""
        other = self._partner(clause)
        return other and (tree_of(clause, conjunct=other), with_exchange(clause, other))

    def negation(self, clause: Clause) -> Trees | None:
        return _both(clause, clause._replace(negated=True))

    def dropped_modifier(self, clause: Clause) -> Trees | None:
        if clause.adverb:
            return _both(clause, clause._replace(adverb=""))
        place = self._random.randrange(len(clause.phrases))
        return _both(clause, with_phrase(clause, place, Phrase(clause.phrases[place].noun)))

    def dropped_adjunct(self, clause: Clause) -> Trees | None:
        if len(clause.roles) < 3 or clause.roles[-1] in CORE_ROLES:
            return None
        return _both(clause, clause._replace(roles=clause.roles[:-1], phrases=clause.phrases[:-1]))

    def other_noun(self, clause: Clause) -> Trees | None:
        place = self._random.randrange(2)
        noun = self._random.choice(self._clauses).phrases[place].noun
        return _both(clause, with_phrase(clause, place, clause.phrases[place]._replace(noun=noun)))

    def other_verb(self, clause: Clause) -> Trees | None:
        return _both(clause, clause._replace(verb=self._random.choice(self._clauses).verb))

    def _partner(self, clause: Clause) -> Clause | None:
        """Another clause of the verb. Its nouns are often of the same kinds, and so hard to keep apart."""
        other = self._random.choice(self._by_verb[clause.verb, clause.roles])
        nouns = {phrase.noun for each in (clause, other) for phrase in each.phrases[:2]}
        return other if len(nouns) == 4 else None

    def _double_object(self, clause: Clause) -> Clause | None:
        """A corpus has few of these, so they are made from any subject and object."""
        if "object" not in clause.roles:
            return None
        taker = self._random.choice(self._clauses).phrases[0]
        phrases = clause.phrases[0], taker, clause.phrases[clause.roles.index("object")]
        return Clause(self._random.choice(_DATIVE_VERBS), CORE_ROLES, phrases)

    def _reworded(self, clause: Clause) -> Clause:
        phrases = tuple(each._replace(noun=self._synonym(each.noun, "NOUN")) for each in clause.phrases)
        return clause._replace(verb=self._synonym(clause.verb, "VERB"), phrases=phrases)

    def _synonym(self, word: str, tag: str) -> str:
        found = self._wordnet[tag].synonyms(word)
        return self._random.choice(
            [other for other, chance in found.items() if chance > _SYNONYMOUS] or [word]
        )


class Kind(NamedTuple):
    """A way to make pairs, the cosine that they should have, and their share of the training."""

    make: Callable[[Any, Clause], Trees | None]
    cosine: float = math.nan
    share: float = 1.0


# The cosines were chosen on the tuning sets of benchmarks/quality.py.
KINDS = (
    Kind(Maker.moved_adjunct, 1.0, 0.1),
    Kind(Maker.dative_shift, 1.0, 0.2),
    Kind(Maker.cleft, 0.95, 0.2),
    Kind(Maker.nominal, 0.88),
    Kind(Maker.synonyms, 0.92),
    Kind(Maker.dropped_modifier, 0.94),
    Kind(Maker.dropped_adjunct, 0.91),
    Kind(Maker.moved_modifier, 0.89),
    Kind(Maker.negation, 0.55, 0.5),
    Kind(Maker.other_verb, 0.79),
    Kind(Maker.swapped_oblique, 0.65, 2.0),
    Kind(Maker.other_noun, 0.66),
    Kind(Maker.swapped_verb, 0.57),
    Kind(Maker.swapped_arguments, 0.33, 2.0),
)
# These are made from bare clauses, of names too, which a teacher puts closest of all.
EXCHANGE = Kind(Maker.exchanged, 0.8, 1.5)


def made(maker: Maker, kinds: Sequence[Kind], size: int) -> Iterator[tuple[Kind, Trees]]:
    """Up to `size` examples of each kind, times its share."""
    for kind in kinds:
        wanted = round(size * kind.share)
        for clause in maker.shuffled():
            if not wanted:
                break
            if trees := kind.make(maker, clause):
                wanted -= 1
                yield kind, trees


def _said(clause: Clause, form: Form) -> Trees:
    return tree_of(clause), tree_of(clause, form)


def _both(clause: Clause, other: Clause) -> Trees | None:
    return None if clause == other else (tree_of(clause), tree_of(other))


def with_phrase(clause: Clause, place: int, phrase: Phrase) -> Clause:
    return clause._replace(phrases=(*clause.phrases[:place], phrase, *clause.phrases[place + 1 :]))


def with_exchange(first: Clause, second: Clause) -> Tree:
    """Two conjoined clauses, each with the other's second phrase."""
    return tree_of(
        with_phrase(first, 1, second.phrases[1]), conjunct=with_phrase(second, 1, first.phrases[1])
    )


def _swapped(clause: Clause, first: int, second: int) -> Trees | None:
    a, b = clause.phrases[first], clause.phrases[second]
    return _both(clause, with_phrase(with_phrase(clause, first, b), second, a))
