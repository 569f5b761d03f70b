"""How much of a treebank a grammar covers, and how faithfully."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.definition.readings import (
    Options,
    candidates,
    first_reading,
    greatest,
    lenient_goals,
    types_of,
)
from pregroup.grammar.reduction.chart import Chart
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.typing.assign import diagram_of
from pregroup.grammar.typing.derivation import Derivation
from pregroup.io.textfiles import FilePath
from pregroup.syntax.block import Trees
from pregroup.syntax.tree import Tree, text_of

COMMON_TYPES = 200
#: With fewer distinct words than this, another order is too often a sentence too.
SHORTEST_SHUFFLED = 4
_EXAMPLES = 3
_NOUNS = ("NOUN", "PROPN")
_CORE_RELATIONS = ("nsubj", "obj", "iobj")


class Coverage:
    """Running counts over the sentences that are added. One of punctuation alone is not counted.

    `ungrammatical` are sentences that the grammar ought to refuse. The catch-all rule takes `dep`,
    `reparandum`, unknown relations, an `orphan` whose verb is not restored, and what a head has no room for.
    Under word entries, each reduced sentence of four or more distinct words is shuffled once and tried again.
    """

    def __init__(
        self,
        grammar: Grammar | FilePath | None = None,
        sentences: Iterable[Tree | str] = (),
        ungrammatical: Iterable[Tree | str] = (),
    ) -> None:
        if isinstance(sentences, str) or isinstance(ungrammatical, str):
            raise PregroupError("give a list of sentences, not one str")
        self.grammar = Grammar.load(grammar)
        self.counts: Counter[str] = Counter()
        self.types: Counter[Type] = Counter()
        #: The relations of the words that needed the catch-all rule.
        self.catch_all: Counter[str] = Counter()
        self.failures: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = {}
        self._example_words: dict[Type, str] = {}
        #: For a grammar of word entries, each reduced sentence with how many readings it has.
        self.readings: list[tuple[str, float]] = []
        self._accepted: list[str] = []
        self._goals = greatest(lenient_goals(self.grammar), self.grammar)
        for sentence in sentences:
            self.add(sentence)
        for sentence in ungrammatical:
            self.add_ungrammatical(sentence)

    def add(self, sentence: Tree | str) -> Diagram | None:
        """Count a tree or, for a grammar of word entries, a text. Returns its diagram, if it has one."""
        diagram = self._diagram(sentence)
        if isinstance(diagram, PregroupError):
            # What follows a colon is particular to the sentence.
            self.fail(str(diagram).partition(": ")[0], text_of(sentence))
            return None
        if not diagram.words:
            return diagram
        caught = Derivation(Trees.of([diagram.tree]), self.grammar).catch_all if diagram.tree else []
        swaps = diagram.swaps > 0
        self.counts.update(
            sentences=1, reduced=1, swaps=swaps, catch_all=bool(caught), clean=not (swaps or caught)
        )
        for word in diagram.words:
            self.types[word.type] += 1
            self._example_words.setdefault(word.type, word.text)
        if tree := diagram.tree:
            self.catch_all.update(tree.token(id).relation for id in caught)
            self.counts.update(_faithfulness(diagram, tree))
        else:
            self._add_ambiguity(sentence)
        return diagram

    def add_ungrammatical(self, sentence: Tree | str) -> None:
        """Count a sentence that ought to have no diagram."""
        diagram = self._diagram(sentence)
        if isinstance(diagram, PregroupError):
            self.counts["ungrammatical"] += 1
        elif diagram.words:
            self.counts.update(ungrammatical=1, ungrammatical_reduced=1)
            self._accepted = _shortest([*self._accepted, text_of(sentence)])

    def _diagram(self, sentence: Tree | str) -> Diagram | PregroupError:
        if not isinstance(sentence, Tree | str):
            raise PregroupError(f"coverage counts Trees or texts, not a {type(sentence).__name__}")
        if isinstance(sentence, str) and self.grammar.needs_tree:
            raise PregroupError(f"the grammar {self.grammar.name!r} needs trees: parse the text first")
        try:
            if isinstance(sentence, str):
                return first_reading(sentence, self.grammar)
            return diagram_of(sentence, self.grammar)
        except PregroupError as error:
            return error

    def _add_ambiguity(self, sentence: Tree | str) -> None:
        """Count the readings that word entries give a sentence, and try its words in another order."""
        words = candidates(sentence, self.grammar, {})
        try:
            count: float = sum(chart.count() for chart in self._charts(words))
        except PregroupError:
            count = math.inf
        self.readings.append((text_of(sentence), count))
        if len({word.lemma for word, _ in words}) >= SHORTEST_SHUFFLED:
            # The text is the seed, so that every grammar meets the same order.
            rng, shuffled = random.Random(text_of(sentence).encode(errors="replace")), words
            while [word.lemma for word, _ in shuffled] == [word.lemma for word, _ in words]:
                shuffled = rng.sample(words, len(words))
            self.counts.update(shuffled=1, shuffled_reduced=any(self._charts(shuffled)))

    def _charts(self, words: list[Options]) -> Iterator[Chart]:
        types = types_of(words)
        return (Chart(types, goal, self.grammar.order) for goal in self._goals)

    def fail(self, cause: str, example: str) -> None:
        """Count a sentence that has no diagram. The shortest examples of each cause are kept."""
        self.counts["sentences"] += 1
        self.failures[cause] += 1
        self._examples[cause] = _shortest([*self._examples.get(cause, ()), example])

    def to_dict(self) -> dict[str, Any]:
        """The figures, as plain JSON values. A share of nothing is None."""
        counts = self.counts

        def share(part: int, whole: int) -> float | None:
            return part / whole if whole else None

        readings = sorted(count for _, count in self.readings) or [math.inf]
        median = readings[(len(readings) - 1) // 2]
        common = sum(count for _, count in self.types.most_common(COMMON_TYPES))
        return {
            "grammar": self.grammar.name,
            "sentences": counts["sentences"],
            "words": self.types.total(),
            "reduced": share(counts["reduced"], counts["sentences"]),
            "clean": share(counts["clean"], counts["sentences"]),
            "shuffled_reduced": share(counts["shuffled_reduced"], counts["shuffled"]),
            "ungrammatical_reduced": share(counts["ungrammatical_reduced"], counts["ungrammatical"]),
            "median_readings": None if math.isinf(median) else int(median),
            "swaps": share(counts["swaps"], counts["sentences"]),
            "catch_all": share(counts["catch_all"], counts["sentences"]),
            "connected_phrases": share(counts["connected"], counts["phrases"]),
            "single_cup_arguments": share(counts["single_cup"], counts["arguments"]),
            "distinct_types": len(self.types),
            "common_types_cover": share(common, self.types.total()),
            "types": [
                {"type": str(type), "count": count, "example": self._example_words[type]}
                for type, count in self.types.most_common()
            ],
            "catch_all_relations": dict(self.catch_all.most_common()),
            "wrongly_reduced": self._accepted,
            "failures": [
                {"cause": cause, "count": count, "examples": self._examples[cause]}
                for cause, count in self.failures.most_common()
            ],
        }


def difference(first: Diagram | None, second: Diagram | None) -> str:
    """How two grammars' diagrams of a sentence differ, or "" if they do not. None is a failure to reduce.

    >>> plain, other = (Diagram.from_words([("Cats", atom), ("nap", f"{atom}.r s")]) for atom in "np")
    >>> difference(plain, other)
    'Cats: n | p; nap: n.r s | p.r s'
    """
    if first is None or second is None:
        return "" if first is second else f"only the {'first' if first else 'second'} reduces it"
    # Word entries may give punctuation the empty type, which is as good as none.
    ours, theirs = ([word for word in diagram.words if word.type] for diagram in (first, second))
    if [word.text for word in ours] != [word.text for word in theirs]:
        return "the words differ"
    pairs = zip(ours, theirs, strict=True)
    types = [f"{one.text}: {one.type} | {other.type}" for one, other in pairs if one.type != other.type]
    return "; ".join(types) or ("" if first.cups == second.cups else "the cups differ")


def _shortest(examples: list[str]) -> list[str]:
    return sorted(examples, key=len)[:_EXAMPLES]


def _faithfulness(diagram: Diagram, tree: Tree) -> Counter[str]:
    """How many phrases hold together by their own cups, and how many noun arguments leave by one."""
    word_of = {id: index for index, word in enumerate(diagram.words) for id in word.tokens}
    owners = diagram.owners
    neighbours: list[list[int]] = [[] for _ in diagram.words]
    for left, right in diagram.cups:
        neighbours[owners[left]].append(owners[right])
        neighbours[owners[right]].append(owners[left])
    downwards = [tree.root]
    for token in downwards:
        downwards += tree.children[token.id]
    counts: Counter[str] = Counter()
    phrases: dict[int, set[int]] = {}
    for token in reversed(downwards):
        phrase = phrases[token.id] = set().union(
            *(phrases.pop(child.id) for child in tree.children[token.id])
        )
        if token.id not in word_of:
            continue
        phrase.add(word_of[token.id])
        unreached = phrase - {word_of[token.id]}
        reached = [word_of[token.id]]
        for word in reached:
            reached += unreached.intersection(neighbours[word])
            unreached.difference_update(neighbours[word])
        counts.update(phrases=1, connected=not unreached)
        if token.tag in _NOUNS and token.relation.partition(":")[0] in _CORE_RELATIONS:
            leaving = sum(other not in phrase for word in phrase for other in neighbours[word])
            counts.update(arguments=1, single_cup=leaving == 1)
    return counts
