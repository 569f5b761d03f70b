"""The lexicon: named arrays, tables of words and settings, and the word tensors that they stand for.

A lexicon of counts keeps these, where a frame is a word's roles joined by `+`:

| name                    | holds                                                                     |
|-------------------------|---------------------------------------------------------------------------|
| table `words`           | the key of each row of `vectors`                                          |
| table `forms`           | other spellings, whose rows are in the array `forms`                      |
| `vectors`, `counts`     | the noun space, and how often the corpus has each word                    |
| `scale`, if it is there | what `vectors` is multiplied by, if that is kept as whole numbers         |
| `arguments/FRAME`       | a row for each distinct occurrence, sorted: the word, then its arguments  |
| `weights/FRAME`         | how often each was seen                                                   |
| `phrases/ROLE`          | (word, argument), sorted: the phrases that the ridge regression was fit to |
| `coefficients/ROLE`     | the regression's dual coefficients, a row for each phrase                 |

Words that have arguments but no vector follow the others in `words`.
"""

from __future__ import annotations

import os
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lexicon import store
from lexicon.errors import LexiconError
from lexicon.keys import fold

# Stands for the word in the phrases that are pooled over all words.
ANY_WORD = -1
_PARTNERS = {"arguments": "weights", "phrases": "coefficients"}
_TYPICAL_OCCURRENCES = 200
_TYPICAL_WORDS = 5_000


class Relation(NamedTuple):
    """A relational word, Σₖ weights[k] · arguments[0][k] ⊗ arguments[1][k] ⊗ …, never multiplied out."""

    arguments: tuple[np.ndarray, ...]
    weights: np.ndarray


class Factors(NamedTuple):
    """The matrix `outputs.T @ inputs`, which maps an argument's vector to its phrase's."""

    outputs: np.ndarray
    inputs: np.ndarray


class Lexicon:
    """What a model knows of words. `settings["composition"]` names the model to use by default."""

    def __init__(
        self,
        arrays: Mapping[str, np.ndarray],
        tables: Mapping[str, Sequence[str]],
        settings: Mapping[str, Any],
    ) -> None:
        self.arrays = dict(arrays)
        self.tables = dict(tables)
        self.settings = dict(settings)
        self.folder: Path | None = None

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> Lexicon:
        """Open a stored lexicon. Its arrays are memory-mapped and read-only."""
        lexicon = cls(*store.read(folder))
        lexicon.folder = Path(folder).absolute()
        return lexicon

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write to a new folder, or over an older lexicon, all at once or not at all."""
        store.write(folder, self.arrays, self.tables, self.settings)

    @classmethod
    def from_vectors(
        cls,
        vectors: Mapping[str, ArrayLike],
        occurrences: Iterable[tuple[str, Mapping[str, str]]] = (),
        composition: str = "copy-subject",
    ) -> Lexicon:
        """A small lexicon, with occurrences such as `("show", {"subject": "map", "object": "place"})`."""
        rows = {fold(word): row for row, word in enumerate(vectors)}
        if len(rows) < len(vectors):
            raise LexiconError("two of the words differ only in letter case")
        shapes = {np.shape(vector) for vector in vectors.values()}
        if len(shapes) != 1 or len(min(shapes)) != 1:
            raise LexiconError(f"a lexicon needs vectors of one length, not of the shapes {sorted(shapes)}")
        arrays = {"vectors": np.array(list(vectors.values()), dtype=np.float32)}
        frames: defaultdict[str, Counter[tuple[int, ...]]] = defaultdict(Counter)
        for word, arguments in occurrences:
            if not arguments:
                raise LexiconError(f"an occurrence of {word!r} has no arguments")
            for argument in arguments.values():
                if rows.get(fold(argument), len(vectors)) >= len(vectors):
                    raise LexiconError(f"{argument!r}, an argument of {word!r}, has no vector")
            roles = sorted(arguments)
            key = (rows.setdefault(fold(word), len(rows)), *(rows[fold(arguments[role])] for role in roles))
            frames["+".join(roles)][key] += 1
        for frame, counts in frames.items():
            arrays[f"arguments/{frame}"] = np.array(sorted(counts), dtype=np.int32)
            arrays[f"weights/{frame}"] = np.array([counts[key] for key in sorted(counts)], dtype=np.float32)
        return cls(arrays, {"words": list(rows)}, {"composition": composition})

    def __repr__(self) -> str:
        if "vectors" in self.arrays:
            return f"<Lexicon of {len(self.words):,} words in {self.dimension:,} dimensions>"
        return f"<Lexicon of {len(self.arrays)} arrays>"

    @cached_property
    def vectors(self) -> np.ndarray:
        """The noun space, with a row for each of `words`."""
        return self._stored * self.arrays["scale"] if "scale" in self.arrays else self._stored

    @cached_property
    def _stored(self) -> np.ndarray:
        name = f"the lexicon {self.folder}" if self.folder else "this lexicon"
        if "vectors" not in self.arrays:
            composition = self.settings.get("composition")
            raise LexiconError(f"{name} has no word vectors: it was made for the model {composition!r}")
        for part in self.arrays:
            if not self._matches(part):
                raise LexiconError(f"{name} is damaged: its array {part!r} does not match its other parts")
        return self.arrays["vectors"]

    @property
    def dimension(self) -> int:
        return int(self._stored.shape[1])

    @cached_property
    def words(self) -> Sequence[str]:
        """The words that have vectors; in a learned lexicon the commonest come first."""
        rows = len(self._stored)
        return self.tables["words"][:rows]

    def row(self, word: str) -> int | None:
        """A word's place in the table `words`, whichever of its recorded forms is given."""
        return self._rows.get(fold(word))

    def vector(self, lemma: str) -> np.ndarray | None:
        """A word's vector, or None if it has none."""
        row = self.row(lemma)
        return None if row is None or row >= len(self._stored) else self._gather(row)

    def relation(self, lemma: str, roles: Sequence[str]) -> Relation | None:
        """A word's occurrences with arguments in these roles, or None if it was never seen so.

        Those with further arguments count too: "X breaks Y" gives the intransitive verb a subject.

        This rebuilds the first row of Table 2 in Grefenstette and Sadrzadeh (2011):

        >>> nouns = {"table": [6.6, 27, 0, 0], "map": [5.6, 7.4, 5.4, 0],
        ...          "result": [7, 0.99, 13, 4.2], "location": [5.9, 7.3, 6.1, 0]}
        >>> paper = Lexicon.from_vectors(nouns, [("show", {"subject": "table", "object": "result"}),
        ...                                      ("show", {"subject": "map", "object": "location"})])
        >>> (subjects, objects), weights = paper.relation("show", ("subject", "object"))
        >>> np.einsum("k,ki,kj->ij", weights, subjects, objects)[0].round(2)
        array([ 79.24,  47.41, 119.96,  27.72], dtype=float32)
        """
        row = self.row(lemma)
        if row is None:
            return None
        rows, weights = [], []
        for arguments, counts, columns in self._frames_with(roles):
            span = _span(arguments, row)
            rows.append(arguments[span][:, columns])
            weights.append(counts[span])
        if not sum(map(len, rows)):
            return None
        distinct, places = np.unique(np.concatenate(rows), axis=0, return_inverse=True)
        return self._relation(distinct, np.bincount(places.reshape(-1), np.concatenate(weights)))

    def typical(self, roles: Sequence[str]) -> Relation:
        """The back-off for an unknown word: a sample of all words' occurrences, of total weight 1.

        With no roles it is one occurrence of one argument, the typical noun.
        """
        frames = self._frames_with(roles)
        if not frames:
            return Relation((self.typical_vector[None],) * max(len(roles), 1), np.ones(1, np.float32))
        arguments, counts, columns = max(frames, key=lambda frame: len(frame[0]))
        totals = np.cumsum(counts, dtype=np.float64)
        marks = (np.arange(_TYPICAL_OCCURRENCES) + 0.5) / _TYPICAL_OCCURRENCES * totals[-1]
        chosen, times = np.unique(np.searchsorted(totals, marks), return_counts=True)
        return self._relation(arguments[chosen][:, columns], times / _TYPICAL_OCCURRENCES)

    @cached_property
    def typical_vector(self) -> np.ndarray:
        """The back-off for an unknown noun: the mean of the commonest words' vectors."""
        return self.vectors[:_TYPICAL_WORDS].mean(axis=0, dtype=np.float64).astype(np.float32)

    def regression(self, lemma: str, roles: Sequence[str]) -> tuple[Factors, ...] | None:
        """For each role, the matrix fitted to the word's phrases; None if any role had no phrases."""
        row = self.row(lemma)
        return None if row is None else self._regression(row, roles)

    def typical_regression(self, roles: Sequence[str]) -> tuple[Factors, ...] | None:
        """The back-off for `regression`: for each role, one matrix fitted to phrases of all words."""
        return self._regression(ANY_WORD, roles)

    @cached_property
    def _rows(self) -> dict[str, int]:
        rows = dict(
            zip(self.tables.get("forms", ()), self.arrays.get("forms", np.empty(0)).tolist(), strict=False)
        )
        words = self.tables.get("words", ())
        rows.update(zip(words, range(len(words)), strict=True))
        # An earlier release may have kept a word under its ligatures.
        return {fold(word): row for word, row in rows.items() if not word.isascii()} | rows

    def _matches(self, name: str) -> bool:
        """Whether an array fits the arrays and tables that it refers to."""
        (kind, _, roles), array, vectors = name.partition("/"), self.arrays[name], self.arrays["vectors"]
        if name == "vectors":
            return array.ndim == 2 and len(array) <= len(self.tables.get("words", ()))
        if name == "forms":
            return array.shape == (len(self.tables.get("forms", ())),)
        if kind not in _PARTNERS:
            return True
        partner = self.arrays.get(f"{_PARTNERS[kind]}/{roles}", np.empty(()))
        return (
            array.shape[1:] == (roles.count("+") + 2,)
            and array.dtype.kind == "i"
            and array[:, 1:].max(initial=0) < len(vectors)
            and partner.shape == (len(array), *(vectors.shape[1:] if kind == "phrases" else ()))
        )

    @cached_property
    def _frames(self) -> list[tuple[list[str], np.ndarray, np.ndarray]]:
        """Each frame's roles, arguments and weights."""
        names = sorted(self.arrays) if self.dimension else []
        frames = [name.removeprefix("arguments/") for name in names if name.startswith("arguments/")]
        return [
            (frame.split("+"), self.arrays[f"arguments/{frame}"], self.arrays[f"weights/{frame}"])
            for frame in frames
        ]

    def _frames_with(self, roles: Sequence[str]) -> list[tuple[np.ndarray, np.ndarray, list[int]]]:
        """The arguments and weights of each frame that has all these roles, and the roles' columns."""
        return [
            (arguments, weights, [1 + held.index(role) for role in roles])
            for held, arguments, weights in self._frames
            if 0 < len(roles) == len(set(roles) & set(held))
        ]

    def _gather(self, rows: int | np.ndarray) -> np.ndarray:
        return self._stored[rows].astype(np.float32, copy=False) * self.arrays.get("scale", 1)

    def _relation(self, rows: np.ndarray, weights: np.ndarray) -> Relation:
        return Relation(tuple(self._gather(column) for column in rows.T), weights.astype(np.float32))

    def _regression(self, row: int, roles: Sequence[str]) -> tuple[Factors, ...] | None:
        matrices = []
        for role in roles:
            phrases = self.arrays.get(f"phrases/{role}", np.empty((0, 2), np.int32))
            span = _span(phrases, row)
            if span.start == span.stop:
                return None
            matrices.append(
                Factors(self.arrays[f"coefficients/{role}"][span], self._gather(phrases[span, 1]))
            )
        return tuple(matrices) or None


def _span(table: np.ndarray, word: int) -> slice:
    """The rows of a sorted table that start with `word`. `searchsorted` would copy the whole column."""
    return slice(bisect_left(table[:, 0], word), bisect_right(table[:, 0], word))


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each vector at length 1, unless it is zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)
