"""Many sentences' uses of words as arrays of numbers, so that a step of training needs no diagram."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.roles.gates import Names, own_names
from pregroup.semantics.roles.uses import TOP, uses

#: The first two of a forest's `words`: what a relative pronoun adds, and what a negation adds.
NOTHING, NOT = 0, 1


class Forest(NamedTuple):
    """Sentence k has the uses from `bounds[k]` to `bounds[k + 1]`.

    For each use, `word` is a place in `words`, `own` and `slot` are places in `names`, and `parent` says how
    many uses back its parent is, or 0 if it has none.
    """

    words: list[tuple[str, str]]
    names: list[Names]
    bounds: np.ndarray
    word: np.ndarray
    own: np.ndarray
    slot: np.ndarray
    parent: np.ndarray
    depth: np.ndarray

    def counts(self, sentences: int) -> csr_array:
        """How often each of the first sentences uses each word."""
        end = self.bounds[sentences]
        cells = np.ones(end, np.float32), self.word[:end], self.bounds[: sentences + 1]
        return csr_array(cells, shape=(sentences, len(self.words)), copy=True)

    def of(self, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The sentences' uses by depth, each with the place here of its sentence and of its parent."""
        starts = self.bounds[sentences]
        sizes = self.bounds[sentences + 1] - starts
        owners = np.repeat(np.arange(len(sentences)), sizes)
        chosen = np.arange(sizes.sum()) + (starts - (np.cumsum(sizes) - sizes))[owners]
        order = np.argsort(self.depth[chosen], kind="stable")
        return chosen[order], owners[order], np.argsort(order)[order - self.parent[chosen[order]]]


def forest(diagrams: Iterable[Diagram]) -> Forest:
    words = defaultdict(count(2).__next__, {("", "nothing"): NOTHING, ("", "negation"): NOT})
    names: dict[Names, int] = defaultdict(count().__next__)
    rows: list[tuple[int, int, int, int, int]] = []
    bounds = [0]
    for diagram in diagrams:
        for place, (_, _, box, kind, parent, _, slot, _) in enumerate(uses(diagram)):
            word = words[box.lemma, box.tag] if box else NOT if kind == "negation" else NOTHING
            back, depth = (0, 0) if parent == TOP else (place - parent, rows[bounds[-1] + parent][-1] + 1)
            rows.append((word, names[own_names(box) if box else ()], names[slot], back, depth))
        bounds.append(len(rows))
    return Forest(list(words), list(names), np.array(bounds), *np.array(rows, np.int64).T.copy())
