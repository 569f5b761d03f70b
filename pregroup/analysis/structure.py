"""The working form of an analysis: trees in columns, and the facts that the constructions find in them."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pregroup.analysis.scheme import LOOSE, PUNCTUATION, Rule, Scheme
from pregroup.analysis.symbols import symbols_of
from pregroup.syntax.block import Trees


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
    """Lists by id, which counts from 1 through all the sentences. At 0 is a dummy, the head of each root.

    Unlike a `Tree`, it has no punctuation, a fixed expression or a numeral is one word, and a copula heads
    its clause.
    """

    def __init__(self, trees: Trees, scheme: Scheme) -> None:
        self.trees, self.scheme, self.symbols = trees, scheme, symbols_of(trees)
        texts, lemmas, tags, heads, relations, features, _ = trees.columns
        distinct = set(lemmas)
        lowered = dict(zip(distinct, map(str.lower, distinct)))  # noqa: B905
        self.texts, self.lemmas = ["", *texts], ["", *map(lowered.__getitem__, lemmas)]
        if "" in lowered or "_" in lowered:
            pairs = zip(self.texts, self.lemmas, strict=True)
            self.lemmas = [text.lower() if lemma in ("", "_") else lemma for text, lemma in pairs]
        self.tags = tags = ["PUNCT", *tags]
        self.heads = heads = [0, *heads]
        relations = ["", *relations]
        for at, symbol in self.symbols.items():
            tags[at + 1], heads[at + 1], relations[at + 1] = symbol
        for start, stop in pairwise(trees.first_token[1:]):
            heads[start + 1 : stop + 1] = [head and head + start for head in heads[start + 1 : stop + 1]]
        self.kinds = kinds = scheme.kinds(relations, tags, self.lemmas, heads, ["", *features])
        self.rules = [kind.rule for kind in kinds]
        #: The dummy has none, so that no construction passes from one sentence to another.
        self.dependents: list[list[int]] = [[] for _ in heads]
        #: The few words at which a construction may start, and all their cues.
        self.notable: list[int] = []
        self.cues: set[str] = set()

        #: The other tokens of each fixed expression or numeral. Its text and lemma are those of the whole.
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
        #: The conjuncts that "or" joins to those before them.
        self.alternatives: set[int] = set()
        #: The word that denies a conjunct: its "not", or a conjunction such as "rather than".
        self.denials: dict[int, int] = {}
        #: The word that denies a conjunct and its alternatives together, as "neither" does.
        self.wide_denials: dict[int, int] = {}
        #: For each complement that has no subject, the surface role in its head's clause that supplies one.
        self.controllers: dict[int, str] = {}
        self.passives: set[int] = set()

        dependents, punctuation = self.dependents, []
        for id, kind in enumerate(kinds):
            if kind is PUNCTUATION:
                punctuation.append(id)
                continue
            head = heads[id]
            dependents[head].append(id)
            # A marker after its noun may be stranded, and a word before its head's head may be fronted.
            if kind.cues or (kind.rule.attach == "marker" if id > head else id < heads[head] < head):
                self.notable.append(id)
                self.cues |= kind.cues
        #: The notable words of the sentences that have the cue "polarity".
        self.polar = self._beside("polarity") if "conjunct" in self.cues and "polarity" in self.cues else []
        self.roots, dependents[0] = set(dependents[0]), []
        for row in {self.row(mark) for mark in punctuation if dependents[mark]}:
            self._skip(self.ids(row))

    def ids(self, row: int) -> range:
        """Those of a sentence's tokens."""
        return range(self.trees.first_token[row] + 1, self.trees.first_token[row + 1] + 1)

    def row(self, id: int) -> int:
        """A word's sentence."""
        return bisect_left(self.trees.first_token, id) - 1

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

    def is_tensed(self, verb: int) -> bool:
        """Whether a verb or one of its auxiliaries is finite."""
        auxiliaries = [id for id in self.dependents[verb] if self.rules[id].auxiliary]
        return any(self.is_a(id, "finite") for id in (verb, *auxiliaries))

    def conjuncts(self, first: int) -> list[int]:
        """The words that are conjoined directly to a word."""
        return [id for id in self.dependents[first] if self.rules[id].attach == "conjunct"]

    def first_conjunct(self, id: int) -> int:
        while self.rules[id].attach == "conjunct" and self.heads[id]:
            id = self.heads[id]
        return id

    def wide_denial(self, id: int) -> int:
        """The word that denies a conjunct with its alternatives, or with those to which it is one, or 0."""
        while id not in self.wide_denials and id in self.alternatives:
            id = self.heads[id]
        return self.wide_denials.get(id, 0)

    def downwards(self) -> Iterator[int]:
        """Every word, each after its head."""
        words = sorted(self.roots)
        for id in words:
            yield id
            words += self.dependents[id]

    def move(self, id: int, head: int, rule: Rule | None = None) -> None:
        (self.dependents[self.heads[id]] if self.heads[id] else self.roots).remove(id)
        if head:
            insort(self.dependents[head], id)
        else:
            self.roots.add(id)
        self.heads[id] = head
        self.rules[id] = rule or self.rules[id]

    def move_down(self, id: int, sibling: int) -> None:
        """Hang a word on an earlier sibling. Those between go with it, or their arcs would cross."""
        for other in [other for other in self.dependents[self.heads[id]] if sibling < other <= id]:
            self.move(other, sibling)

    def _beside(self, cue: str) -> list[int]:
        found: list[int] = []
        notable, stop = self.notable, 0
        for id in notable:
            if id >= stop and cue in self.kinds[id].cues:
                ids = self.ids(self.row(id))
                found += notable[bisect_left(notable, ids.start) : bisect_left(notable, stop := ids.stop)]
        return found

    def _skip(self, ids: range) -> None:
        """In one sentence, hand the dependents of punctuation to the word above, or to the first of them."""
        punctuation = [id for id in ids if self.kinds[id] is PUNCTUATION]
        marks = set(punctuation)
        for mark in punctuation:
            while self.heads[mark] in marks:
                self.heads[mark] = self.heads[self.heads[mark]]
            for id in self.dependents[mark].copy():
                self.move(id, self.heads[mark])
        first, *others = sorted(self.roots.intersection(ids))
        for id in others:
            self.move(id, first, LOOSE)
