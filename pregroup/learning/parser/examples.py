"""Trees as the network's inputs and targets."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from pregroup.errors import PregroupError
from pregroup.io.textfiles import tidy
from pregroup.parsing import parse_all
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.network import LONGEST
from pregroup.syntax.parser.pieces import EncodedWords, Pieces
from pregroup.syntax.parser.tokeniser import INITIALS
from pregroup.syntax.tree import Token, Tree

IGNORED = -100
_TYPES = 48
_FEWEST = 3
# These describe the spelling, not the grammar.
_UNLEARNED = ("Typo=", "Style=", "Abbr=")
_SORTED_TOGETHER = 3_000


class Example(NamedTuple):
    """Columns with the root in place 0, whose type is the sentence's. `hints` are the words to give away."""

    words: list[str]
    heads: list[int]
    relations: list[str]
    tags: list[str]
    types: list[str]
    starts: list[int]
    hints: tuple[int, ...] = ()


class Batch(NamedTuple):
    pieces: Tensor
    mask: Tensor
    shapes: Tensor
    hints: Tensor
    firsts: Tensor
    lasts: Tensor
    heads: Tensor
    relations: Tensor
    tags: Tensor
    types: Tensor
    starts: Tensor


def examples_of(trees: Sequence[Tree]) -> list[Example]:
    """A comment `# hints = 0 2` says that a tree is right only given the goal and word 2's type."""
    examples = []
    for tree, diagram in zip(trees, parse_all(trees), strict=True):
        types = [""] * (len(tree.tokens) + 1)
        if not isinstance(diagram, PregroupError):
            types[0] = str(diagram.type)
            for word in diagram.words:
                for id in word.tokens[:1]:
                    types[id] = str(word.type)
        examples.append(
            Example(
                [tidy(token.text) for token in tree.tokens],
                [IGNORED, *(token.head for token in tree.tokens)],
                ["", *(token.relation for token in tree.tokens)],
                ["", *map(label_of, tree.tokens)],
                types,
                [IGNORED, IGNORED] + [0] * (len(tree.tokens) - 1),
                tuple(map(int, dict(tree.metadata).get("hints", "").split())),
            )
        )
    return examples


def label_of(token: Token) -> str:
    kept = [feature for feature in token.features.split("|") if not feature.startswith(_UNLEARNED)]
    return f"{token.tag} {'|'.join(kept)}"


def labels_of(examples: Sequence[Example]) -> Labels:
    tags = Counter(tag for example in examples for tag in example.tags[1:])
    types = Counter(type for example in examples for type in example.types)
    suits = defaultdict(set)
    for example in examples:
        for tag, relation in zip(example.tags[1:], example.relations[1:], strict=True):
            suits[tag.partition(" ")[0]].add(relation)
    return Labels(
        sorted(tag for tag, count in tags.items() if count >= _FEWEST),
        sorted({"dep"}.union(*suits.values())),
        [type for type, _ in types.most_common(_TYPES)],
        {tag: sorted(relations) for tag, relations in sorted(suits.items())},
    )


def has_full_stop(example: Example) -> bool:
    return len(example.words) > 1 and example.words[-1] == "." and len(example.words) not in example.heads


def ends_in_initial(example: Example) -> bool:
    """Whether the tokeniser leaves its full stop on its last word, as in "vitamin C.", when more follows."""
    return has_full_stop(example) and bool(INITIALS.fullmatch(example.words[-2] + "."))


def without_last(example: Example) -> Example:
    words, heads, relations, tags, types, starts, hints = example
    return Example(words[:-1], heads[:-1], relations[:-1], tags[:-1], types[:-1], starts[:-1], hints)


def joined(first: Example, second: Example) -> Example:
    """Two sentences on one line, each under the root, from which the network learns where sentences start."""
    if ends_in_initial(first):
        first = without_last(first)._replace(words=[*first.words[:-2], first.words[-2] + "."])
    shift = len(first.words)
    return Example(
        first.words + second.words,
        first.heads + [head and head + shift for head in second.heads[1:]],
        first.relations + second.relations[1:],
        first.tags + second.tags[1:],
        ["?", *first.types[1:], *second.types[1:]],
        [*first.starts, 1, *second.starts[2:]],
    )


def grouped(
    examples: Sequence[Example], pieces: Pieces, size: int, draw: random.Random
) -> list[list[Example]]:
    """Batches of about `size` pieces and of like length, which keep the examples' order only roughly."""
    groups = []
    for start in range(0, len(examples), _SORTED_TOGETHER):
        near = examples[start : start + _SORTED_TOGETHER]
        sized = sorted(
            ((len(pieces.encode(one.words).pieces), one) for one in near), key=lambda pair: pair[0]
        )
        batches = list(_filled(sized, size))
        draw.shuffle(batches)
        groups += batches
    return groups


def _filled(sized: Iterable[tuple[int, Example]], size: int) -> Iterator[list[Example]]:
    batch: list[Example] = []
    for length, example in sized:
        if length > LONGEST:
            break
        if batch and length * (len(batch) + 1) > size:
            yield batch
            batch = []
        batch.append(example)
    if batch:
        yield batch


class Batcher:
    """Pads examples into tensors."""

    def __init__(self, pieces: Pieces, labels: Labels) -> None:
        self.pieces = pieces
        self.tags, self.relations, self.types = (
            {label: number for number, label in enumerate(column)} for column in labels[:3]
        )

    def __call__(self, examples: Sequence[Example]) -> Batch:
        encoded = [self.pieces.encode(example.words) for example in examples]
        pieces, shapes, firsts, lasts = (_padded(column, 0) for column in zip(*encoded, strict=True))
        return Batch(
            pieces,
            _padded([[1] * len(one.pieces) for one in encoded], 0).bool()[:, None, None],
            shapes,
            _padded(list(map(self._hints, examples, encoded)), 0),
            firsts,
            lasts,
            _padded([example.heads for example in examples], IGNORED),
            _numbered([example.relations for example in examples], self.relations),
            _numbered([example.tags for example in examples], self.tags),
            _numbered([example.types for example in examples], self.types),
            _padded([example.starts for example in examples], IGNORED),
        )

    def _hints(self, example: Example, encoded: EncodedWords) -> list[int]:
        hints = [0] * len(encoded.pieces)
        for word in example.hints:
            hints[encoded.firsts[word]] = self.types.get(example.types[word], -1) + 1
        return hints


def _numbered(rows: Sequence[list[str]], numbers: dict[str, int]) -> Tensor:
    return _padded([[numbers.get(label, IGNORED) for label in row] for row in rows], IGNORED)


def _padded(rows: Sequence[list[int]], filler: int) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows])
