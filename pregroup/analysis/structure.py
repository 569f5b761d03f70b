"""The working form of an analysis: a tree in columns, and the facts that the constructions find in it."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterator
from typing import NamedTuple

from pregroup.analysis.scheme import Rule, Scheme
from pregroup.syntax.tree import Tree

#: The rule of a word that belongs to no other in particular.
LOOSE = Rule("adjunct", 75)


class Gap(NamedTuple):
    """The place that a noun fills in a relative clause with no pronoun.

    The predicate `word` lacks it in a surface `role`, or else as an adjunct, which may have left its
    `preposition` behind.
    """

    word: int
    role: str = ""
    preposition: int = 0


class Sharing(NamedTuple):
    """What a conjunct takes from the first: whatever fills some `roles` there, and some function `words`."""

    roles: frozenset[str]
    words: tuple[int, ...] = ()


class Structure:
    """Lists by token id, with a dummy at 0 whose only dependent is the root.

    Unlike a `Tree`, it has no punctuation, a fixed expression is one word, and a copula heads its clause.
    """

    def __init__(self, tree: Tree, scheme: Scheme) -> None:
        self.scheme = scheme
        _, texts, lemmas, tags, heads, relations, features, _ = zip(*tree.tokens, strict=True)
        if "" in lemmas or "_" in lemmas:
            lemmas = tuple(
                text if lemma in ("", "_") else lemma for text, lemma in zip(texts, lemmas, strict=True)
            )
        lowered = [*map(str.lower, lemmas)]
        kinds = [*scheme.kinds(relations, tags, lowered, heads, features)]
        self.texts = ["", *texts]
        self.lemmas = ["", *lowered]
        self.kinds = [kinds[0], *kinds]
        self.heads = [0, *heads]
        self.rules = rules = [LOOSE]
        self.dependents: list[list[int]] = [[] for _ in self.heads]
        #: The few words at which a construction may start.
        self.notable: list[int] = []

        #: The further tokens of each fixed expression.
        self.fixed: dict[int, list[int]] = {}
        #: What each copula says of its subject.
        self.complements: dict[int, int] = {}
        #: The clause that each relative pronoun introduces.
        self.pronouns: dict[int, int] = {}
        #: The gap of each relative clause that has no pronoun.
        self.gaps: dict[int, Gap] = {}
        #: For each conjunct whose verb is elided, the rule by which each of its phrases would meet the verb.
        self.remnants: dict[int, dict[int, Rule]] = {}
        self.sharing: dict[int, Sharing] = {}
        #: For each complement that has no subject, the surface role in its head's clause that supplies one.
        self.controllers: dict[int, str] = {}
        self.passives: set[int] = set()

        dependents, punctuation = self.dependents, []
        for id, kind in enumerate(kinds, 1):
            if kind.punctuation:
                punctuation.append(id)
                rules.append(LOOSE)
                continue
            rule, head = kind.rule, heads[id - 1]
            rules.append(rule)
            dependents[head].append(id)
            # A marker after its noun may be stranded, and a word before its head's head may be fronted.
            if kind.notable or (rule.attach == "marker" if id > head else id < heads[head - 1] < head):
                self.notable.append(id)
        if any(map(dependents.__getitem__, punctuation)):
            self._skip(punctuation)

    def copy(self) -> Structure:
        """A structure whose words can move without moving in this one."""
        copy = object.__new__(Structure)
        copy.__dict__.update(self.__dict__)
        copy.lemmas, copy.kinds, copy.heads, copy.rules = (
            self.lemmas[:],
            self.kinds[:],
            self.heads[:],
            self.rules[:],
        )
        copy.dependents = [*map(list.copy, self.dependents)]
        return copy

    def is_a(self, id: int, word_class: str) -> bool:
        return word_class in self.kinds[id].classes

    def dependent(self, head: int, attach: str) -> int:
        """The first dependent that attaches in some way, or 0."""
        for id in self.dependents[head]:
            if self.rules[id].attach == attach:
                return id
        return 0

    def argument(self, head: int, role: str) -> int:
        """The first dependent that has a role, or 0."""
        for id in self.dependents[head]:
            if self.rules[id].role == role:
                return id
        return 0

    def having(self, head: int, word_class: str) -> int:
        """The first dependent of a class, or 0."""
        for id in self.dependents[head]:
            if word_class in self.kinds[id].classes:
                return id
        return 0

    def has_subject(self, id: int) -> bool:
        return bool(self.argument(id, "subject") or self.argument(id, "expletive"))

    def has_auxiliary(self, id: int) -> bool:
        return any(self.rules[other].auxiliary for other in self.dependents[id])

    def conjuncts(self, first: int) -> list[int]:
        """The words that are conjoined directly to a word."""
        return [id for id in self.dependents[first] if self.rules[id].attach == "conjunct"]

    def first_conjunct(self, id: int) -> int:
        while self.rules[id].attach == "conjunct" and self.heads[id]:
            id = self.heads[id]
        return id

    def downwards(self) -> Iterator[int]:
        """Every word, each after its head."""
        words = self.dependents[0].copy()
        for id in words:
            yield id
            words += self.dependents[id]

    def move(self, id: int, head: int, rule: Rule | None = None) -> None:
        self.dependents[self.heads[id]].remove(id)
        insort(self.dependents[head], id)
        self.heads[id] = head
        self.rules[id] = rule or self.rules[id]

    def _skip(self, punctuation: list[int]) -> None:
        """Hand the dependents of punctuation to the nearest word above, or to the first of them."""
        marks = set(punctuation)
        for mark in punctuation:
            while self.heads[mark] in marks:
                self.heads[mark] = self.heads[self.heads[mark]]
            for id in self.dependents[mark].copy():
                self.move(id, self.heads[mark])
        for id in self.dependents[0][1:]:
            self.move(id, self.dependents[0][0], LOOSE)
