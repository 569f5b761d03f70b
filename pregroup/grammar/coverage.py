"""How much of a treebank a grammar covers, and how faithfully."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.definition.readings import first_reading
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.typing.assign import diagram_of
from pregroup.grammar.typing.derivation import Derivation
from pregroup.syntax.tree import Tree

COMMON_TYPES = 200
_EXAMPLES = 3
_NOUNS = ("NOUN", "PROPN")
_CORE_RELATIONS = ("nsubj", "obj", "iobj")


class Coverage:
    """Running counts over the sentences that are added. One of punctuation alone is not counted."""

    def __init__(self, grammar: Grammar | None = None, sentences: Iterable[Tree | str] = ()) -> None:
        self.grammar = grammar or Grammar.default()
        self.counts: Counter[str] = Counter()
        self.types: Counter[Type] = Counter()
        #: The relations of the words that needed the catch-all rule.
        self.catch_all: Counter[str] = Counter()
        self.failures: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = {}
        self._example_words: dict[Type, str] = {}
        for sentence in sentences:
            self.add(sentence)

    def add(self, sentence: Tree | str) -> None:
        """Count a tree or, for a grammar of word entries, a text."""
        if isinstance(sentence, str) and self.grammar.needs_tree:
            raise PregroupError(f"the grammar {self.grammar.name!r} needs trees: parse the text first")
        try:
            if isinstance(sentence, str):
                diagram = first_reading(sentence, self.grammar)
            else:
                diagram = diagram_of(sentence, self.grammar)
        except PregroupError as error:
            # What follows a colon is particular to the sentence.
            self.fail(str(error).partition(": ")[0], sentence if isinstance(sentence, str) else sentence.text)
            return
        if not diagram.words:
            return
        self.counts.update(sentences=1, reduced=1, swaps=diagram.swaps > 0)
        for word in diagram.words:
            self.types[word.type] += 1
            self._example_words.setdefault(word.type, word.text)
        if tree := diagram.tree:
            caught = Derivation(tree, self.grammar).catch_all
            self.catch_all.update(tree.token(id).relation for id in caught)
            self.counts["catch_all"] += bool(caught)
            self.counts.update(_faithfulness(diagram, tree))

    def fail(self, cause: str, example: str) -> None:
        """Count a sentence that has no diagram. The shortest examples of each cause are kept."""
        self.counts["sentences"] += 1
        self.failures[cause] += 1
        self._examples[cause] = sorted([*self._examples.get(cause, ()), example], key=len)[:_EXAMPLES]

    def to_dict(self) -> dict[str, Any]:
        """The figures, as plain JSON values. A share of nothing is None."""
        counts = self.counts

        def share(part: int, whole: int) -> float | None:
            return part / whole if whole else None

        common = sum(count for _, count in self.types.most_common(COMMON_TYPES))
        return {
            "grammar": self.grammar.name,
            "sentences": counts["sentences"],
            "words": self.types.total(),
            "reduced": share(counts["reduced"], counts["sentences"]),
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
            "failures": [
                {"cause": cause, "count": count, "examples": self._examples[cause]}
                for cause, count in self.failures.most_common()
            ],
        }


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
