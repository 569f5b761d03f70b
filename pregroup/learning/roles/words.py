"""What a roles lexicon holds of its words, before they are fitted and after."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import numpy as np
from scipy.linalg import solve
from scipy.sparse import csr_array

from lexicon import Lexicon
from lexicon.core import unit
from pregroup.learning.cache import Arrays
from pregroup.learning.roles.vectors import senses
from pregroup.learning.roles.vocabulary import Vocabulary
from pregroup.learning.roles.wordnet import WordNet
from pregroup.semantics.roles import spelling
from pregroup.semantics.roles.entries import dotted
from pregroup.semantics.roles.slots import TAGS
from pregroup.syntax.tree import Tree

# A slip is corrected only to one of the commonest words, or to a form of one.
_CORRECTED = 20_000
# An encoder puts all cities, or all years, close together. So each word gets a random direction of its own,
# at this length beside its vector's.
_IDENTITY = {"PROPN": 0.6, "NUM": 0.8}
_OTHER_IDENTITY = 0.25
# An unknown word's lengths, beside the spread of the start's rare words.
_UNKNOWN_IDENTITY, _UNKNOWN_PIECES, _UNKNOWN_TAG = 0.8, 0.5, 0.5
_PIECES, _PIECE_PENALTY = 8_192, 3.0


def with_initials(
    vocabulary: Vocabulary, vectors: np.ndarray, trees: Iterable[Tree], nouns: WordNet
) -> tuple[Vocabulary, np.ndarray]:
    """Initials such as "u.s." have the vectors of their names, unless the corpus's names are like "Sam"."""
    rows = {word: row for row, word in enumerate(vocabulary.words)}
    names = Counter(token.text for tree in trees for token in tree.tokens if token.tag == "PROPN")
    found = {
        dotted(word): [rows[part] if part in rows else vocabulary.forms[part] for part in name]
        for word, name in nouns.initials()
        if names[word.upper()] > names[word.title()]
        and dotted(word) not in rows
        and all(part in rows or part in vocabulary.forms for part in name)
    }
    sums = np.array([vectors[own].sum(axis=0) for own in found.values()]).reshape(-1, vectors.shape[1])
    codes = np.concatenate([vocabulary.codes, vocabulary.codes[[own[-1] for own in found.values()]]])
    return (
        vocabulary._replace(words=[*rows, *found], codes=codes),
        np.insert(vectors, len(rows), sums, axis=0),
    )


def with_identities(vectors: np.ndarray, tags: np.ndarray, seed: int) -> np.ndarray:
    """`tags` counts the uses of the first rows. The others are verbs."""
    shares = np.full(len(vectors), _OTHER_IDENTITY, np.float32)
    shares[: len(tags)] = [_IDENTITY.get(TAGS[tag], _OTHER_IDENTITY) for tag in tags.argmax(axis=1)]
    shares[: len(tags)][~tags.any(axis=1)] = _IDENTITY["PROPN"]  # What the dictionary lacks is mostly names.
    own = unit(np.random.default_rng(seed).standard_normal(vectors.shape, np.float32))
    return unit(unit(vectors) + shares[:, None] * own) * np.linalg.norm(vectors, axis=1, keepdims=True)


def first_words(vocabulary: Vocabulary, vectors: np.ndarray, start: Lexicon, level: np.ndarray) -> Lexicon:
    """`level` maps the start's space to that of `vectors`. Verbs have no senses yet."""
    words, verbs = np.split(vectors.astype(np.float32), [len(vocabulary.words)])
    codes, code_scales = quantised(vocabulary.codes, axis=0)
    rows = [*range(len(words)), *vocabulary.forms.values()]
    spellings = zip([*vocabulary.words, *vocabulary.forms], rows, strict=True)
    spreads = start.arrays["unknown/spreads"]
    # The affine model reads these.
    kept = {name: array for name, array in start.arrays.items() if name.startswith(("slots/", "negation/"))}
    arrays = kept | {
        "vectors": words,
        "scale": np.ones(1, np.float32),
        "codes": codes,
        "scales/codes": code_scales,
        "forms": np.array(list(vocabulary.forms.values()), np.int32),
        "slips": spelling.slip_table([text if row < _CORRECTED else "" for text, row in spellings]),
        "pieces": _pieces(vocabulary.words, words),
        "verbs/rows": vocabulary.verb_rows,
        "verbs/vectors": verbs,
        "verbs/fits": vocabulary.fits.astype(np.float16),
        "verbs/senses": np.zeros((len(verbs), 0), np.int32),
        "verbs/pulls": np.zeros((len(verbs), 0), np.float32),
        "unknown/vectors": _UNKNOWN_TAG * start.arrays["unknown/vectors"] @ level,
        "unknown/spreads": _UNKNOWN_IDENTITY * spreads,
        "unknown/pieces": _UNKNOWN_PIECES * spreads[:1],
        "unknown/codes": start.arrays["unknown/codes"],
    }
    tables = {"words": vocabulary.words, "forms": list(vocabulary.forms)}
    return Lexicon(arrays, tables, {"composition": "roles"})


def stored(arrays: Arrays) -> Arrays:
    """The fitted arrays with the verbs' senses, and the large ones as bytes."""
    vectors, scale = quantised(np.concatenate([arrays["vectors"], arrays["verbs/vectors"]]))
    words, verbs = np.split(vectors, [len(arrays["vectors"])])
    smaller = {"vectors": words, "verbs/vectors": verbs, "pieces": quantised(arrays["pieces"])[0]}
    return arrays | senses(verbs * scale) | smaller | {"scale": scale}


def _pieces(words: list[str], vectors: np.ndarray) -> np.ndarray:
    """A vector for each piece, by ridge regression, so that a word's pieces add up to its direction."""
    count = min(_PIECES, 4 * len(words))
    pieces, starts = spelling.pieces(words, count)
    having = csr_array(
        (np.ones(len(pieces), np.float32), pieces, [*starts, len(pieces)]), (len(words), count)
    )
    gram, directions = (having.T @ having).toarray(), unit(vectors)
    gram[np.diag_indices(count)] += _PIECE_PENALTY
    return solve(gram, having.T @ (directions - directions.mean(axis=0)), assume_a="pos", overwrite_a=True)


def quantised(array: np.ndarray, axis: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Bytes, and the scale that brings them back: one for the array, or one for all along an axis."""
    scale = (np.abs(array).max(axis=axis, keepdims=True).clip(1e-12) / 127).astype(np.float32)
    return np.rint(array / scale).astype(np.int8), np.atleast_1d(scale.squeeze(axis))
