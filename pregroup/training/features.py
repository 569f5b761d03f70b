"""What the last layer reads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import Lexicon
from pregroup.compiler.comparison import directions
from pregroup.grammar import Diagram
from pregroup.io.extras import require
from pregroup.semantics.model import box_of
from pregroup.training.linear import counted, rarities, tf_idf

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# These weigh features against the sentence vectors, since all have one penalty.
_MISMATCH_SCALE, _TF_IDF_SCALE = 3.0, 2.0
_MISMATCHES = 8


def blocks_of(units: Any, width: int, is_labelled: bool) -> list[Any]:
    """The features of sentences' directions, in NumPy or PyTorch. A pair's are consecutive."""
    if width == 1:
        return [units]
    a, b = units[::2], units[1::2]
    cosine = (a * b).sum(1)[:, None]
    if not is_labelled:
        return [cosine]
    distance = (((a - b) ** 2).sum(1)[:, None] + 1e-6) ** 0.5
    return [a * b, abs(a - b), a - b, cosine, distance]


def spellings(diagram: Diagram) -> list[str]:
    return [word.text.lower() for word in diagram.words]


class Lexical(NamedTuple):
    """The part of the last layer that reads words. `matrix` has a row for each feature.

    Of a sentence it reads the TF-IDF vector. Of a pair, which has no `rarities`, it reads the lemmas that
    only one sentence has, how far each one's words are from their nearest in the other, and whether the
    grammar finds just one of them negated.
    """

    vocabulary: Sequence[str]
    matrix: NDArray
    rarities: NDArray | None = None

    @staticmethod
    def blank(examples: Sequence[Sequence[Diagram]]) -> Lexical:
        """With the words of these examples, and no matrix yet."""
        is_paired = len(examples[0]) == 2
        rows = [_differences(*each) if is_paired else spellings(*each) for each in examples]
        vocabulary = sorted({word for row in rows for word in row})
        return Lexical(vocabulary, np.empty(0), None if is_paired else rarities(counted(rows, vocabulary)))

    @property
    def size(self) -> int:
        return len(self.vocabulary) + (2 * _MISMATCHES + 1 if self.rarities is None else 0)

    def features(self, examples: Sequence[Sequence[Diagram]], lexicon: Lexicon) -> csr_array:
        if self.rarities is None:
            return self._of_pairs(examples, lexicon)
        return _TF_IDF_SCALE * tf_idf(
            counted((spellings(*each) for each in examples), self.vocabulary), self.rarities
        )

    def _of_pairs(self, pairs: Sequence[Sequence[Diagram]], lexicon: Lexicon) -> csr_array:
        known: dict[str, NDArray | None] = {}

        def vectors(diagram: Diagram) -> dict[str, NDArray | None]:
            lemmas = [word.lemma for word in diagram.words if box_of(word, diagram.spaces)]
            for lemma in set(lemmas) - known.keys():
                vector = lexicon.vector(lemma)
                known[lemma] = None if vector is None else directions(vector[None])[0]
            return {lemma: known[lemma] for lemma in lemmas}

        rows = np.zeros((len(pairs), 2 * _MISMATCHES + 1))
        for row, (a, b) in zip(rows, pairs, strict=True):
            first, second = vectors(a), vectors(b)
            row[:_MISMATCHES] = *_mismatch(first, second), *_mismatch(second, first)
            if _is_negated(a) != _is_negated(b):
                row[_MISMATCHES:] = *row[:_MISMATCHES], 1
        words = counted((_differences(*pair) for pair in pairs), self.vocabulary)
        sparse = require("scipy.sparse", "learn")
        return sparse.hstack([words, sparse.csr_array(_MISMATCH_SCALE * rows)], format="csr")


def _differences(a: Diagram, b: Diagram) -> list[str]:
    first, second = ({word.lemma for word in each.words} for each in (a, b))
    sides = {"first": first - second, "second": second - first, "either": first ^ second}
    return [f"{side} {lemma}" for side, lemmas in sides.items() for lemma in lemmas]


def _mismatch(words: dict[str, NDArray | None], others: dict[str, NDArray | None]) -> tuple[float, ...]:
    """Measures of 1 − cosine, from each word to the nearest of the others."""
    vectors = np.array([vector for vector in others.values() if vector is not None])
    gaps = [
        1.0 if vector is None or not len(vectors) else max(0.0, 1 - float((vectors @ vector).max()))
        for lemma, vector in words.items()
        if lemma not in others
    ]
    worst = max(gaps, default=0.0)
    return worst, worst**0.5, sum(gaps) / max(len(words), 1), float(np.log1p(sum(gaps)))


def _is_negated(diagram: Diagram) -> bool:
    return sum([node.kind == "negation" for word in diagram.words for node in word.wiring.nodes]) % 2 == 1
