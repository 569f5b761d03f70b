"""Sentences as columns, with a teacher's chances for each word's head, relation and tag."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pregroup.errors import PregroupError
from pregroup.grammar import Diagram
from pregroup.learning.cache import Arrays, narrow, pack_strings, unpack_strings
from pregroup.parsing import parse
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.parser import Parser
from pregroup.syntax.parser.sentences import Stretch

CHOICES = 3
HEAD, RELATION, TAG = range(3)
UNLISTED = -1


class Scored(NamedTuple):
    """Sentence `i` has the rows from `bounds[i]` to `bounds[i + 1]`, and the first of them is its root's.

    `words` are places in `vocabulary`. `choices[row, HEAD]` are the likeliest heads, with the tree's own
    first, and `chances` are theirs. Relations are those to the tree's own head. `types` are places among the
    labels' types, or `UNLISTED`. A root's type is the sentence's.
    """

    vocabulary: list[str]
    bounds: np.ndarray
    words: np.ndarray
    choices: np.ndarray
    chances: np.ndarray
    types: np.ndarray

    def to_arrays(self) -> Arrays:
        return self._asdict() | {"vocabulary": pack_strings(self.vocabulary)}

    @staticmethod
    def from_arrays(arrays: Arrays) -> Scored:
        return Scored(**arrays | {"vocabulary": unpack_strings(arrays["vocabulary"])})  # type: ignore[arg-type]


class Sentence(NamedTuple):
    """One sentence's rows of `Scored`. `words` and `types` are spelled out."""

    words: Sequence[str]
    choices: np.ndarray
    chances: np.ndarray
    types: Sequence[str]


def columns(sentences: Iterable[Sentence], labels: Labels) -> Scored:
    words, choices, chances, types = zip(*sentences, strict=True)
    vocabulary = {"": 0}
    numbers = [vocabulary.setdefault(word, len(vocabulary)) for own in words for word in ("", *own)]
    listed = {type: number for number, type in enumerate(labels.types)}
    return Scored(
        list(vocabulary),
        np.cumsum([0, *map(len, choices)]),
        narrow(np.array(numbers)),
        np.concatenate(choices, dtype=np.int16),
        np.concatenate(chances, dtype=np.float16),
        np.array([listed.get(type, UNLISTED) for own in types for type in own], np.int8),
    )


def types_of(diagram: Diagram | PregroupError, size: int) -> list[str]:
    """The sentence's type and each token's. A word of several tokens has its type on the first."""
    types = [""] * (size + 1)
    if not isinstance(diagram, PregroupError):
        types[0] = str(diagram.type)
        for word in diagram.words:
            for id in word.tokens[:1]:
                types[id] = str(word.type)
    return types


def taught(texts: Iterable[str], teacher: Parser) -> Iterator[Sentence]:
    """The sentences of some lines, as the teacher scores them."""
    labels = teacher.description.labels
    relations, tags = ({name: at for at, name in enumerate(own)} for own in (labels.relations, labels.tags))
    for text in texts:
        for stretch in teacher.line(teacher.tokeniser(text)):
            best = next(teacher.decoder.parses(stretch.scores))
            heads = np.array([0, *best.heads])
            ranked = [
                _likeliest(stretch.scores.arcs, heads),
                _likeliest(
                    teacher.network.relations(stretch.scores, heads[:, None])[:, 0],
                    [0, *map(relations.__getitem__, best.relations)],
                ),
                _likeliest(stretch.scores.tags, [0, *map(tags.__getitem__, best.tags)]),
            ]
            choices, chances = (np.stack(part, axis=1) for part in zip(*ranked, strict=True))
            yield Sentence(stretch.words.texts, choices, chances, _types(teacher, stretch))


def _types(teacher: Parser, stretch: Stretch) -> list[str]:
    try:
        return types_of(parse(teacher.tree([stretch])), len(stretch.words.texts))
    except PregroupError as error:
        return types_of(error, len(stretch.words.texts))


def _likeliest(scores: np.ndarray, chosen: Sequence[int] | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each row of log probabilities: the chosen column and the likeliest others, and their chances."""
    scores = np.pad(scores, [(0, 0), (0, max(CHOICES - scores.shape[1], 0))], constant_values=-np.inf)
    rows, costs = np.arange(len(scores)), -scores
    costs[rows, chosen] = -np.inf
    order = np.argpartition(costs, range(CHOICES), axis=1)[:, :CHOICES]
    chances = np.exp(scores[rows[:, None], order])
    return np.where(chances > 0, order, order[:, :1]), chances
