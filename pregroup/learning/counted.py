"""The learner for the counting models: a noun space, each word's arguments, and ridge regressions."""

from __future__ import annotations

import logging
from array import array
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from lexicon import Lexicon, regression
from lexicon.counting import count_cells
from lexicon.keys import key_of
from lexicon.relations import Tally
from lexicon.spaces import Space, count_space, imported_space, levelled
from lexicon.vocabulary import UNKNOWN, Vocabulary
from pregroup.learning.arguments import occurrences
from pregroup.learning.cache import Arrays
from pregroup.learning.corpus import Corpus
from pregroup.learning.packed import unpack_trees
from pregroup.learning.shards import is_word
from pregroup.learning.vectors import import_vectors
from pregroup.syntax.tree import Tree


def learn_counts(corpus: Corpus) -> Lexicon:
    settings, imported = corpus.settings, None
    if settings.vectors is not None:
        corpus.vocabulary, imported = import_vectors(corpus, settings.vectors)
    vocabulary = corpus.vocabulary
    tally = _tally(corpus)
    space = _counted_space(corpus) if imported is None else imported_space(imported, corpus.cooccurrences())

    forms, form_rows = vocabulary.forms()
    arrays = {"vectors": space.vectors, "forms": form_rows, "counts": vocabulary.counts}
    for frame, (rows, counts) in tally.frames().items():
        arrays[f"arguments/{frame}"], arrays[f"weights/{frame}"] = rows, counts.astype(np.float32)
    phrases = regression.choose_phrases(tally.pairs(), settings.phrases, corpus.wanted)
    for role, contexts in _phrase_counts(corpus, phrases):
        arrays[f"phrases/{role}"], arrays[f"coefficients/{role}"] = regression.fit(
            phrases[role], space.project(contexts), space.vectors, settings.ridge
        )
    record = {
        "parser": corpus.parser_used,
        "parsed_sentences": sum(int(corpus.chosen[name].sum()) for name in corpus.shards),
    }
    return Lexicon(arrays, {"words": vocabulary.words, "forms": forms}, record)


def _tally(corpus: Corpus) -> Tally:
    settings, log = corpus.settings, logging.getLogger(__name__)
    unseen = [
        word for word in settings.words or () if not corpus.word_counts[key_of(word, settings.language)]
    ]
    if unseen:
        log.warning("the corpus lacks %d of the wanted words: %s", len(unseen), " ".join(unseen[:20]))
    tally = Tally(settings.occurrences)
    for found in corpus.over_parses("finding arguments", partial(_shard_occurrences, corpus.vocabulary)):
        tally.add(found)
    if not tally:
        log.warning(
            "no word was seen with arguments, so every verb will back off "
            "(only sentences of at most %d words are parsed: see --longest)",
            settings.longest,
        )
    return tally


def _counted_space(corpus: Corpus) -> Space:
    settings, counts = corpus.settings, corpus.cooccurrences()
    corpus.progress("making the noun space", 0, 1)
    space = count_space(counts, settings.weighting, settings.reduction, settings.dimension, settings.seed)
    corpus.progress("making the noun space", 1, 1)
    return levelled(space) if settings.reduction == "svd" else space


def _phrase_counts(corpus: Corpus, phrases: Arrays) -> Iterator[tuple[str, csr_array]]:
    """For each role, the [phrases × contexts] counts."""
    if not phrases:
        return
    keys = [(role, word, argument) for role in phrases for word, argument in phrases[role].tolist()]
    total = csr_array((len(keys), min(corpus.settings.contexts, len(corpus.vocabulary))), dtype=np.int64)
    count = partial(_shard_phrases, corpus.vocabulary, keys, total.shape[1], corpus.settings.window)
    for part in corpus.over_parses("counting phrases", count):
        total += part
    start = 0
    for role, pairs in phrases.items():
        yield role, total[start : start + len(pairs)]
        start += len(pairs)


def _trees_with_rows(vocabulary: Vocabulary, batches: list[Arrays]) -> Iterator[tuple[Tree, list[int]]]:
    """Each tree, with the rows of its tokens by their ids."""
    row = cache(vocabulary.row)
    for tree in chain.from_iterable(map(unpack_trees, batches)):
        yield tree, [UNKNOWN, *(row(token.lemma) for token in tree.tokens)]


def _shard_occurrences(vocabulary: Vocabulary, batches: list[Arrays]) -> Arrays:
    frames: defaultdict[str, array[int]] = defaultdict(partial(array, "i"))
    for tree, rows in _trees_with_rows(vocabulary, batches):
        for word, arguments in occurrences(tree):
            roles = sorted(role for role in arguments if rows[arguments[role].id] != UNKNOWN)
            if roles and rows[word.id] != UNKNOWN:
                frames["+".join(roles)].extend([rows[word.id], *(rows[arguments[role].id] for role in roles)])
    return {frame: np.asarray(flat).reshape(-1, frame.count("+") + 2) for frame, flat in frames.items()}


def _shard_phrases(
    vocabulary: Vocabulary,
    keys: list[tuple[str, int, int]],
    contexts: int,
    window: int,
    batches: list[Arrays],
) -> csr_array:
    """A phrase's contexts are the other words within the window of either of its two."""
    phrases = {key: place for place, key in enumerate(keys)}
    cells = array("Q")
    for tree, rows in _trees_with_rows(vocabulary, batches):
        words = [token.id for token in tree.tokens if is_word(token)]
        places = {id: place for place, id in enumerate(words)}
        for word, arguments in occurrences(tree):
            for role, argument in arguments.items():
                phrase = phrases.get((role, rows[word.id], rows[argument.id]))
                if phrase is not None:
                    ends = [places[id] for id in (word.id, argument.id) if id in places]
                    near = {id for end in ends for id in words[max(end - window, 0) : end + window + 1]}
                    near -= {word.id, argument.id}
                    cells.extend(phrase * contexts + rows[id] for id in near if 0 <= rows[id] < contexts)
    return count_cells(np.asarray(cells), (len(keys), contexts))
