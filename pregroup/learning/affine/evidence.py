"""What the affine learner takes from a corpus and from a teacher. All the slow work is here."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexicon.keys import key_of
from lexicon.spaces import count_space
from lexicon.vocabulary import UNKNOWN, Vocabulary
from pregroup.learning.affine.sampling import choose_phrases
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.affine.text import ROLES, TaggedText
from pregroup.learning.cache import Arrays, digest, pack_strings, unpack_strings
from pregroup.learning.corpus import Corpus


class Lessons(NamedTuple):
    """A teacher's vector for each row on its own, and its `targets` for [phrases × rows] counts."""

    words: np.ndarray
    phrases: csr_array
    targets: np.ndarray


class Evidence(NamedTuple):
    """The rows are `words`, then the verbs, which are the words at `verb_rows`.

    `classes` counts each row in each word class, and `contexts` is its vector from co-occurrences.
    `pairs` counts [verbs × words], as subjects and then as objects.
    """

    words: list[str]
    forms: dict[str, int]
    verb_rows: np.ndarray
    classes: np.ndarray
    contexts: np.ndarray
    pairs: tuple[csr_array, ...]
    lessons: Lessons | None


def gather(corpus: Corpus) -> Evidence:
    settings = corpus.settings
    # Loaded first, so that a wrong name is known before the corpus is read.
    teacher = None if settings.teacher is None else Teacher(settings.teacher, corpus.cache, corpus.progress)
    text = TaggedText(corpus)
    contexts = _contexts(corpus, text)
    lessons = None
    if teacher is not None:
        phrases, bags = _phrases(corpus, text)
        alone = [*text.words.words, *(f"to {verb}" for verb in text.verbs.words)]
        words, targets = np.split(teacher.encode([*alone, *phrases]), [len(alone)])
        lessons = Lessons(words, bags, targets)
    return Evidence(
        text.words.words, text.forms(), text.verb_rows, text.classes, contexts, _pairs(text), lessons
    )


def _contexts(corpus: Corpus, text: TaggedText) -> np.ndarray:
    settings = corpus.settings
    keys = {key_of(word, settings.language) for word in text.words.words}
    corpus.vocabulary = Vocabulary.commonest(
        corpus.word_counts, settings.contexts, settings.min_count, settings.language, keys
    )

    def reduce() -> Arrays:
        counts = corpus.cooccurrences()
        corpus.progress("making the noun space", 0, 1)
        space = count_space(counts, settings.weighting, "svd", settings.dimension, settings.seed)
        corpus.progress("making the noun space", 1, 1)
        return {"vectors": np.ascontiguousarray(space.vectors)}

    options = settings.contexts, settings.window, settings.weighting, settings.dimension, settings.seed
    name = digest(*corpus.shards, *corpus.vocabulary.words, *options)
    vectors = _kept(corpus, f"spaces/{name}", reduce)["vectors"]
    # The added row of zeros is that of UNKNOWN.
    vectors = np.pad(vectors - vectors.mean(axis=0), ((0, 1), (0, settings.dimension - vectors.shape[1])))
    return vectors[[corpus.vocabulary.row(word) for word in (*text.words.words, *text.verbs.words)]]


def _phrases(corpus: Corpus, text: TaggedText) -> tuple[list[str], csr_array]:
    def choose() -> Arrays:
        phrases = choose_phrases(text, corpus.settings.phrases)
        rows = np.array([row for rows in phrases.values() for row in rows], np.int64)
        bounds = np.cumsum([0, *map(len, phrases.values())])
        return {"texts": pack_strings(phrases), "rows": rows, "bounds": bounds}

    name = digest(*text.entries, *text.words.words, *text.verbs.words, corpus.settings.phrases)
    chosen = _kept(corpus, f"phrases/{name}", choose)
    texts, rows = unpack_strings(chosen["texts"]), chosen["rows"]
    cells = np.ones(len(rows), np.float32), rows, chosen["bounds"]
    return texts, csr_array(cells, shape=(len(texts), len(text.classes)), copy=True)


def _kept(corpus: Corpus, name: str, make: Callable[[], Arrays]) -> Arrays:
    if corpus.cache.read(name) is None:
        corpus.cache.write(name, make())
    return corpus.cache[name]


def _pairs(text: TaggedText) -> tuple[csr_array, ...]:
    words = len(text.words)
    totals = [csr_array((len(text.verbs), words), dtype=np.float32) for _ in ROLES]
    for shard in text.shards("counting arguments"):
        verbs, nouns = shard.rows[shard.arguments[:, ::2].T]
        for role in range(len(ROLES)):
            known = (shard.arguments[:, 1] == role) & (verbs >= words) & (nouns != UNKNOWN)
            cells = verbs[known] - words, nouns[known]
            totals[role] += csr_array((np.ones(known.sum(), np.float32), cells), shape=totals[role].shape)
    return tuple(totals)
