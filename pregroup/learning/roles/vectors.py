"""Word vectors as they stand before any role is learned, and the senses that a verb can turn towards."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from lexicon.core import unit
from pregroup.learning.cache import Arrays
from pregroup.learning.roles.vocabulary import Vocabulary
from pregroup.learning.roles.wordnet import WordNet
from pregroup.semantics.roles.slots import TAGS

# How far a word moves towards sure synonyms and relatives, and from sure antonyms, in its own lengths.
_TO_SYNONYMS, _TO_RELATIVES, _FROM_ANTONYMS = 1.8, 0.9, 1.1
# What a word for a broader sense counts for, beside a synonym.
_BROADER = 0.3
_MOSTLY = 0.8
# The strongest directions of the commonest words are cut down to the strength of the last of them.
_LEVELLED, _COMMON_WORDS = 40, 10_000
# A verb has so many senses, from among the commonest verbs.
_SENSES, _COMMON_VERBS = 3, 3_000
# For each unit of an argument's fit: the share of itself that a verb loses, and what its senses add in all.
_SURPRISE, _TO_SENSES = 0.6, 0.3


def retrofitted(vocabulary: Vocabulary, tags: np.ndarray, wordnet: Mapping[str, WordNet]) -> np.ndarray:
    """Each vector at its own length, turned towards its synonyms and relatives, and from its antonyms."""
    words = {word: row for row, word in enumerate(vocabulary.words)}
    verbs = {vocabulary.words[row]: place for place, row in enumerate(vocabulary.verb_rows, len(words))}
    synonyms, relatives, antonyms = ([(0.0, 0, 0)] for _ in range(3))
    for tag, part in wordnet.items():
        rows, shares = verbs if tag == "VERB" else words, _shares(tags, tag).tolist()
        for word in sorted(part.senses.keys() & rows.keys()):
            for cells, others in (synonyms, part.synonyms(word, _BROADER)), (antonyms, part.antonyms(word)):
                cells += [
                    (chance * shares[words[word]] * shares[words[other]], rows[word], rows[other])
                    for other, chance in others.items()
                    if other in rows
                ]
            relatives += [
                (chance * shares[words[word]], rows[word], row)
                for (other, is_verb), chance in part.relatives(word).items()
                if (row := (verbs if is_verb else words).get(other, rows[word])) != rows[word]
            ]
    directions = unit(vocabulary.vectors)

    def pull(cells: list[tuple[float, int, int]]) -> np.ndarray:
        chances, *places = zip(*cells, strict=True)
        others = csr_array((chances, places), shape=(len(directions),) * 2, dtype=np.float32)
        return others @ directions / np.maximum(others.sum(axis=1), 1)[:, None]

    pulls = _TO_SYNONYMS * pull(synonyms) + _TO_RELATIVES * pull(relatives) - _FROM_ANTONYMS * pull(antonyms)
    return unit(directions + pulls) * np.linalg.norm(vocabulary.vectors, axis=1, keepdims=True)


def _shares(tags: np.ndarray, tag: str) -> np.ndarray:
    """The share of the uses of each word's vector that have this tag: "he" is seldom the noun for helium."""
    uses = dict(zip(TAGS, tags.T + 1e-6, strict=True))
    if tag == "VERB":
        return uses["VERB"] / (uses["VERB"] + uses["AUX"])
    total = sum(uses.values())
    # A verb has a vector of its own, but a word that is nearly always a verb has much the same one anyway.
    total = np.where(uses["VERB"] > _MOSTLY * total, total, total - uses["VERB"])
    return (uses[tag] + (tag == "NOUN") * uses["PROPN"]) / total


def levelling(vectors: np.ndarray, seed: int) -> np.ndarray:
    """The map under which the directions that most words share no longer make all sentences alike.

    It ends in a random rotation, so that whichever coordinates a gate turns hold a fair share of every word.
    """
    strengths, axes = np.linalg.eigh(np.cov(vectors[:_COMMON_WORDS].T))
    level = strengths[-1 - min(_LEVELLED, len(strengths) // 4)]
    rotation = np.linalg.qr(np.random.default_rng(seed).standard_normal(axes.shape))[0]
    return (axes * np.sqrt(level / np.maximum(strengths, level)) @ rotation).astype(np.float32)


def senses(verbs: np.ndarray) -> Arrays:
    """Each verb, then its nearest others; and how much of each one's vector a unit of its fit adds."""
    lengths = np.linalg.norm(verbs, axis=1)
    cosines = unit(verbs) @ unit(verbs[:_COMMON_VERBS]).T
    np.fill_diagonal(cosines, -1)
    count = min(_SENSES, cosines.shape[1] - 1)
    nearest = np.argpartition(-cosines, count, axis=1)[:, :count]
    nearness = np.take_along_axis(cosines, nearest, axis=1).clip(1e-6)
    pulls = _TO_SENSES * nearness / nearness.sum(axis=1, keepdims=True) * lengths[:, None] / lengths[nearest]
    return {
        "verbs/senses": np.column_stack([np.arange(len(verbs)), nearest]).astype(np.int32),
        "verbs/pulls": np.column_stack([np.full(len(verbs), -_SURPRISE), pulls]).astype(np.float32),
    }
