"""What the affine learner takes from a corpus and from a teacher. All the slow work is here."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexicon.spaces import count_space
from lexicon.vocabulary import UNKNOWN
from pregroup.learning.affine.patterns import ABSENT, verb_arguments
from pregroup.learning.affine.phrases import choose_phrases
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.affine.text import TaggedText
from pregroup.learning.corpus import Corpus


class Lessons(NamedTuple):
    """A teacher's vector for each row on its own, and for some phrases, which are given as rows."""

    words: np.ndarray
    phrases: list[tuple[int, ...]]
    targets: np.ndarray


class Evidence(NamedTuple):
    """The rows are `words`, then the verbs, which are the words at `verb_rows`.

    `classes` counts each row in each word class, and `contexts` is its vector from co-occurrences.
    `pairs` counts [verbs × words], as subjects and then as objects.
    """

    words: list[str]
    verb_rows: np.ndarray
    classes: np.ndarray
    contexts: np.ndarray
    pairs: tuple[csr_array, ...]
    lessons: Lessons | None


def gather(corpus: Corpus) -> Evidence:
    settings = corpus.settings
    teacher = None if settings.teacher is None else Teacher(settings.teacher, corpus.cache, corpus.progress)
    text = TaggedText(corpus)
    lessons = None
    if teacher is not None:
        phrases = choose_phrases(text, settings.phrases)
        alone = [*text.words.words, *(f"to {verb}" for verb in text.verbs.words)]
        vectors = teacher.encode([*alone, *phrases])
        lessons = Lessons(vectors[: len(alone)], list(phrases.values()), vectors[len(alone) :])
    return Evidence(
        text.words.words, text.verb_rows, text.classes, _contexts(corpus, text), _pairs(text), lessons
    )


def _contexts(corpus: Corpus, text: TaggedText) -> np.ndarray:
    settings = corpus.settings
    counts = corpus.cooccurrences()
    corpus.progress("making the noun space", 0, 1)
    vectors = count_space(counts, settings.weighting, "svd", settings.dimension, settings.seed).vectors
    corpus.progress("making the noun space", 1, 1)
    # The added row of zeros is that of UNKNOWN.
    vectors = np.pad(vectors - vectors.mean(axis=0), ((0, 1), (0, settings.dimension - vectors.shape[1])))
    return vectors[[corpus.vocabulary.row(word) for word in (*text.words.words, *text.verbs.words)]]


def _pairs(text: TaggedText) -> tuple[csr_array, ...]:
    words = len(text.words)
    totals = [csr_array((len(text.verbs), words), dtype=np.float32) for _ in ("subject", "object")]
    for shard in text.shards("finding arguments"):
        places = verb_arguments(shard.classes)
        verbs, *roles = np.where(places == ABSENT, UNKNOWN, shard.rows[places]).T
        for role, nouns in enumerate(roles):
            known = (verbs >= words) & (nouns != UNKNOWN)
            cells = verbs[known] - words, nouns[known]
            totals[role] += csr_array((np.ones(known.sum(), np.float32), cells), shape=totals[role].shape)
    return tuple(totals)
