"""What a network learns from: a tree, or a teacher's chances."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pregroup.errors import PregroupError
from pregroup.io.textfiles import tidy
from pregroup.parsing import parse_all
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.tree import Token, Tree

CHOICES = 3
HEAD, RELATION, TAG = range(3)
UNLISTED = -1
_TYPES = 48
_FEWEST = 3
# These describe the spelling, not the grammar.
_UNLEARNED = ("Typo=", "Style=", "Abbr=")


class Example(NamedTuple):
    """A line's words, and arrays with a row for the root and for each of them.

    `choices[row, HEAD]` are the likeliest heads, with the tree's own first, and `chances` are theirs.
    Relations are those to the tree's own head. `types` are places among the labels' types, or `UNLISTED`,
    and the root's is the sentence's. `starts` are the words that start later sentences, and `hints` those
    whose types are given away.
    """

    words: list[str]
    choices: np.ndarray
    chances: np.ndarray
    types: np.ndarray
    starts: tuple[int, ...] = ()
    hints: tuple[int, ...] = ()

    @property
    def heads(self) -> list[int]:
        return self.choices[1:, HEAD, 0].tolist()


def examples_of(trees: Sequence[Tree], labels: Labels) -> list[Example]:
    """A comment `# hints = 0 2` says that a tree is right only given the goal and word 2's type."""
    tags, relations, types = map(numbered, labels[:3])
    examples = []
    for tree, own in zip(trees, types_of(trees), strict=True):
        rows = [
            (token.head, relations.get(token.relation, UNLISTED), tags.get(label_of(token), UNLISTED))
            for token in tree.tokens
        ]
        choices = np.full((len(own), 3, CHOICES), UNLISTED, np.int16)
        choices[1:, :, 0] = rows
        examples.append(
            Example(
                [tidy(token.text) for token in tree.tokens],
                choices.clip(0),
                (choices != UNLISTED).astype(np.float16),
                np.array([types.get(type, UNLISTED) for type in own], np.int8),
                hints=tuple(map(int, dict(tree.metadata).get("hints", "").split())),
            )
        )
    return examples


def numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


def types_of(trees: Sequence[Tree]) -> Iterator[list[str]]:
    """Each sentence's type and its tokens'. A word of several tokens has its type on the first."""
    for tree, diagram in zip(trees, parse_all(trees), strict=True):
        types = [""] * (len(tree.tokens) + 1)
        if not isinstance(diagram, PregroupError):
            types[0] = str(diagram.type)
            for word in diagram.words:
                for id in word.tokens[:1]:
                    types[id] = str(word.type)
        yield types


def label_of(token: Token) -> str:
    kept = [feature for feature in token.features.split("|") if not feature.startswith(_UNLEARNED)]
    return f"{token.tag} {'|'.join(kept)}"


def labels_of(trees: Sequence[Tree]) -> Labels:
    tags = Counter(label_of(token) for tree in trees for token in tree.tokens)
    types = Counter(type for own in types_of(trees) for type in own)
    suits = suits_of(trees)
    return Labels(
        sorted(tag for tag, count in tags.items() if count >= _FEWEST),
        sorted({"dep"}.union(*suits.values())),
        [type for type, _ in types.most_common(_TYPES)],
        suits,
    )


def suits_of(trees: Sequence[Tree]) -> dict[str, list[str]]:
    suits = defaultdict(set)
    for tree in trees:
        for token in tree.tokens:
            suits[token.tag].add(token.relation)
    return {tag: sorted(relations) for tag, relations in sorted(suits.items())}
