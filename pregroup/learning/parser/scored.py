"""A teacher's examples, and their stored form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from pregroup.learning.cache import Arrays, narrow, pack_strings, unpack_strings
from pregroup.learning.parser.examples import CHOICES, UNLISTED, Example, numbered, types_of
from pregroup.syntax.parser.description import ParserDescription
from pregroup.syntax.parser.lemmas import Lemmatiser
from pregroup.syntax.parser.parser import Parser
from pregroup.syntax.tree import Token, Tree

_TOGETHER = 200


def packed(examples: Iterable[Example]) -> Arrays:
    """Example `i` has the rows from `bounds[i]` to `bounds[i + 1]`. `words` are places in `vocabulary`."""
    words, choices, chances, types, *_ = zip(*examples, strict=True)
    vocabulary = {"": 0}
    numbers = [vocabulary.setdefault(word, len(vocabulary)) for own in words for word in ("", *own)]
    return {
        "vocabulary": pack_strings(vocabulary),
        "bounds": np.cumsum([0, *map(len, choices)]),
        "words": narrow(np.array(numbers)),
        "choices": np.concatenate(choices, dtype=np.int16),
        "chances": np.concatenate(chances, dtype=np.float16),
        "types": np.concatenate(types, dtype=np.int8),
    }


def unpacked(arrays: Arrays) -> Iterator[Example]:
    words = np.array(unpack_strings(arrays["vocabulary"]), object)[arrays["words"]].tolist()
    choices, chances, types = (np.array(arrays[name]) for name in ("choices", "chances", "types"))
    for start, end in pairwise(arrays["bounds"].tolist()):
        yield Example(words[start + 1 : end], choices[start:end], chances[start:end], types[start:end])


def taught(texts: Sequence[str], teacher: Parser) -> Iterator[Example]:
    """The sentences of some lines, as the teacher scores them."""
    types = numbered(teacher.description.labels.types)
    for start in range(0, len(texts), _TOGETHER):
        lines = teacher.lines(list(map(teacher.tokeniser, texts[start : start + _TOGETHER])))
        stretches = [stretch for line in lines for stretch in line]
        scores = [stretch.scores for stretch in stretches]
        best = teacher.decoder.best(scores)
        heads, relations, tags = (
            np.insert(column, best.sizes.cumsum() - best.sizes, 0) for column in best[:3]
        )
        spans = [slice(*span) for span in pairwise([0, *(best.sizes + 1).cumsum()])]
        arcs = np.full((len(heads), best.sizes.max() + 1), -np.inf, np.float32)
        for own, span in zip(scores, spans, strict=True):
            arcs[span, : len(own.arcs)] = own.arcs
        ranked = [
            _likeliest(arcs, heads),
            _likeliest(teacher.network.relations(scores, heads[None])[:, 0].T, relations),
            _likeliest(np.concatenate([own.tags for own in scores]), tags),
        ]
        choices, chances = (np.stack(part, axis=1) for part in zip(*ranked, strict=True))
        typed = types_of(teacher.best([[stretch] for stretch in stretches]))
        for stretch, span, names in zip(stretches, spans, typed, strict=True):
            numbers = np.array([types.get(name, UNLISTED) for name in names])
            yield Example(stretch.words.texts, choices[span], chances[span], numbers)


def trees_of(examples: Iterable[Example], description: ParserDescription) -> Iterator[Tree]:
    (tags, relations, *_), lemma = description.labels, Lemmatiser(description.endings).lemma
    for words, choices, *_ in examples:
        tokens = []
        for id, (word, (head, relation, label)) in enumerate(
            zip(words, choices[1:, :, 0].tolist(), strict=True), 1
        ):
            tag, features = tags[label].split(" ")
            tokens.append(Token(id, word, lemma(word, tags[label]), tag, head, relations[relation], features))
        yield Tree(tuple(tokens), " ".join(words))


def _likeliest(scores: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each row of log probabilities: the chosen column and the likeliest others, and their chances."""
    rows, left = np.arange(len(scores)), scores.copy()
    choices: list[np.ndarray] = []
    chances = []
    for _ in range(CHOICES):
        chances.append(np.exp(left[rows, chosen]))
        choices.append(np.where(chances[-1] > 0, chosen, choices[0]) if choices else chosen)
        left[rows, chosen] = -np.inf
        chosen = left.argmax(axis=1)
    return np.stack(choices, axis=1), np.stack(chances, axis=1)
