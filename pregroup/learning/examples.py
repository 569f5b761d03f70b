"""What a noun's examples are like, from wordings such as "devices such as telescopes" (Hearst 1992)."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from lexicon.core import unit
from pregroup.learning.cache import Arrays
from pregroup.learning.roles.words import quantised
from pregroup.syntax.tree import Token, Tree

#: The name of these triples, among those of the slots.
EXAMPLE = "example"
_MARKERS = ("such", "include", "including")
_FEWEST = 5
# A noun with so many examples has half the length of one with very many.
_PENALTY = 10.0


def examples(tree: Tree) -> Iterator[tuple[str, Token, Token, Token]]:
    """A common noun, a marker, and another common noun that this gives as an example of the first."""
    for marker in tree.tokens:
        if marker.relation == "case" and marker.lemma.lower() in _MARKERS:
            first = tree.token(marker.head)
            if first.relation == "nmod" and (kind := tree.token(first.head)).tag == "NOUN":
                listed = first, *(each for each in tree.children[first.id] if each.relation == "conj")
                yield from ((EXAMPLE, kind, marker, each) for each in listed if each.tag == "NOUN")


def typical_examples(triples: np.ndarray, counts: np.ndarray, vectors: np.ndarray, most: int) -> Arrays:
    """For the nouns with the most examples: how the mean of those differs from that of all examples.

    What only repeats the noun is taken out. On average, the rest is made as long as the noun.
    """
    pairs = csr_array((np.sqrt(counts, dtype=np.float32), triples[:, ::2].T), (len(vectors),) * 2)
    different = np.diff(pairs.indptr)
    kinds = np.argsort(-different, kind="stable")[:most]
    kinds = np.sort(kinds[different[kinds] >= _FEWEST])
    directions, weights = unit(vectors), pairs[kinds].sum(axis=1)
    directions -= pairs.sum(axis=0) @ directions / max(pairs.sum(), 1)
    means = pairs[kinds] @ directions / (weights[:, None] + _PENALTY)
    means -= (means * (own := unit(vectors[kinds]))).sum(axis=1, keepdims=True) * own
    wanted, found = (weights @ np.linalg.norm(each, axis=1) for each in (vectors[kinds], means))
    rows, scales = quantised(means * wanted / max(found, 1e-6), 1)
    return {
        "functions/kinds": kinds.astype(np.int32),
        "functions/examples": rows,
        "functions/lengths": scales,
    }
