"""An affine lexicon's words and verbs, with more of each, whose arrays are predicted from the teacher."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexicon import Lexicon
from lexicon.core import unit
from lexicon.keys import lemmas
from pregroup.learning.affine.algebra import ridge
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.roles.wordnet import WordNet

# An encyclopedia is short of everyday words, so those of the dictionary count this many times over.
_DICTIONARY_ODDS = 8
_PENALTY = 0.3


class Vocabulary(NamedTuple):
    """The rows are `words`, then the verbs, which are the words at `verb_rows`.

    `vectors` has every row, `codes` the words', and `fits` the verbs'.
    """

    words: list[str]
    forms: dict[str, int]
    verb_rows: np.ndarray
    vectors: np.ndarray
    codes: np.ndarray
    fits: np.ndarray


def extended(
    start: Lexicon, counts: Counter[str], wordnet: Mapping[str, WordNet], teacher: Teacher, size: int
) -> Vocabulary:
    """The start's words, and the corpus's next commonest up to `size`. WordNet says which are verbs."""
    listed = {word for part in wordnet.values() for word in part.senses}
    odds = {
        word: count * (_DICTIONARY_ODDS if word in listed else 1)
        for word, count in counts.items()
        if word.isalnum() and start.row(word) is None
    }
    added = sorted(odds, key=lambda word: (-odds[word], word))[: max(size - len(start.words), 0)]
    words = [*start.words, *added]
    rows = {word: row for row, word in enumerate(words)}
    forms = {form: rows[key] for form, key in lemmas("en").items() if key in odds and key in rows}
    forms |= dict(zip(start.tables["forms"], start.arrays["forms"].tolist(), strict=True))
    old_verbs = start.arrays["verbs/rows"].tolist()
    new_verbs = sorted({rows[verb] for verb in wordnet["VERB"].senses if verb in rows} - set(old_verbs))
    verb_rows = np.array(old_verbs + new_verbs, np.int32)

    taught = teacher.encode([*words, *(f"to {words[row]}" for row in verb_rows)])
    of_words, of_verbs = (unit(part - part.mean(axis=0)) for part in np.split(taught, [len(words)]))
    vectors = _vectors(start.vectors, of_words)
    of_verbs_and_words = np.column_stack([of_verbs, unit(vectors[verb_rows])])
    verbs = _vectors(start.arrays["verbs/vectors"] * start.arrays.get("scale", 1), of_verbs_and_words)
    fits = start.arrays["verbs/fits"]
    return Vocabulary(
        words,
        {form: row for form, row in sorted(forms.items()) if form not in rows},
        verb_rows,
        np.concatenate([vectors, verbs]),
        _continued(start.arrays["codes"] * start.arrays.get("scales/codes", 1), of_words),
        _continued(fits.reshape(len(fits), -1), of_verbs_and_words).reshape(-1, *fits.shape[1:]),
    )


def _vectors(known: np.ndarray, features: np.ndarray) -> np.ndarray:
    """A prediction is too short, so it takes the length of the rarest words that are known."""
    vectors = _continued(known, features)
    length = np.median(np.linalg.norm(vectors[len(known) * 3 // 4 : len(known)], axis=1))
    vectors[len(known) :] = length * unit(vectors[len(known) :])
    return vectors


def _continued(known: np.ndarray, features: np.ndarray) -> np.ndarray:
    """The known rows, then what a regression on them predicts for the other rows of `features`."""
    seen, unseen = np.split(np.column_stack([features, np.ones(len(features), np.float32)]), [len(known)])
    known = known.astype(np.float32)
    return np.concatenate([known, unseen @ ridge(seen, known, _PENALTY)])
