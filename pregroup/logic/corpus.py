"""Scoring scope annotations against each other, as in section 6 of Rasmussen and Schuler (2020)."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, zip_longest
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pregroup.errors import PregroupError
from pregroup.logic.annotation import Annotation
from pregroup.logic.scope.forms import Site
from pregroup.logic.translation.articles import read_articles

__all__ = [
    "Annotation",
    "Confusion",
    "Scores",
    "Site",
    "alpha",
    "confusion",
    "correspondence",
    "distance",
    "interactions",
    "kappa",
    "raw_agreement",
    "read_articles",
    "scores",
]

_TOP = -1
_LEVELS = ("0", "2", "3", "4", ">4")


class Confusion(NamedTuple):
    """Counts, with the first annotation's answer as the row.

    `pairs` is over direct, inverse and no interaction, where direct means that the earlier word outscopes
    the later. `outscoped` is over whether a bearer needs an outscoper, or not.
    """

    pairs: NDArray[np.int64]
    outscoped: NDArray[np.int64]


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float


def correspondence(first: Annotation, second: Annotation) -> list[tuple[Site | None, Site | None]]:
    """Match bearers: the same word in the same place, then the rest in order, then a dummy, which is None.

    >>> one = Annotation.marked("Every student read a book[scope=student].")
    >>> other = Annotation.marked("Every student[scope=book] read a book.")
    >>> len(correspondence(one, other))
    2
    """
    same = set(first.bearers) & set(second.bearers)
    ours, theirs = ([site for site in side.bearers if site not in same] for side in (first, second))
    return [*((site, site) for site in sorted(same)), *zip_longest(ours, theirs)]


def _numbered(first: Annotation, second: Annotation) -> tuple[int, list[set[tuple[int, int]]]]:
    """Both sets of arcs over the matched bearers, with an arc from the top to each that has no outscoper."""
    matched = sorted(correspondence(first, second), key=lambda pair: (pair[0] is None, pair[0] or pair[1]))
    found = []
    for side, annotation in enumerate((first, second)):
        number = {pair[side]: n for n, pair in enumerate(matched)}
        arcs = {(number[high], number[low]) for high, low in annotation.arcs}
        found.append(arcs | {(_TOP, n) for n in set(range(len(matched))) - {low for _, low in arcs}})
    return len(matched), found


def distance(first: Annotation, second: Annotation) -> int:
    """The size of the symmetric difference of two annotations' arcs.

    Arcs are closed under transitivity, anaphora, apposition and the copula. A bearer with no outscoper has
    an arc from the top.

    >>> one = Annotation.marked("Every student read a book[scope=student].")
    >>> other = Annotation.marked("Every student[scope=book] read a book.")
    >>> distance(one, other)
    4
    """
    _, (ours, theirs) = _numbered(first, second)
    return len(ours ^ theirs)


def alpha(items: Iterable[Sequence[Any]], metric: Callable[[Any, Any], float] = distance) -> float:
    """Krippendorff's α. Each item is a list of its codings, in which None is a missing one.

    It is NaN where all codings are alike, since chance then leaves nothing to agree about.

    >>> one = Annotation.marked("Every student read a book[scope=student].")
    >>> other = Annotation.marked("Every student[scope=book] read a book.")
    >>> alpha([[one, one], [other, other]])
    1.0
    """
    units = [[coding for coding in item if coding is not None] for item in items]
    units = [unit for unit in units if len(unit) > 1]
    if not units:
        raise PregroupError("α needs at least one item with two codings")
    codings = [coding for unit in units for coding in unit]
    observed = sum(metric(*pair) / (len(unit) - 1) for unit in units for pair in combinations(unit, 2))
    expected = sum(metric(*pair) for pair in combinations(codings, 2)) / (len(codings) - 1)
    return 1 - _share(observed, expected)


def confusion(pairs: Iterable[tuple[Annotation, Annotation]]) -> Confusion:
    """The confusion matrices of articles that were each annotated twice.

    >>> one = Annotation.marked("Every student read a book[scope=student].")
    >>> other = Annotation.marked("Every student[scope=book] read a book.")
    >>> confusion([(one, other)]).outscoped.tolist()
    [[0, 1], [1, 0]]
    """
    matrices = Confusion(np.zeros((3, 3), np.int64), np.zeros((2, 2), np.int64))
    for first, second in pairs:
        count, both = _numbered(first, second)
        for a, b in combinations(range(count), 2):
            matrices.pairs[tuple(0 if (a, b) in arcs else 1 if (b, a) in arcs else 2 for arcs in both)] += 1
        for n in range(count):
            matrices.outscoped[tuple(int((_TOP, n) in arcs) for arcs in both)] += 1
    return matrices


def kappa(matrix: ArrayLike) -> float:
    """Fleiss's κ for two annotators, from their confusion matrix.

    >>> round(kappa([[24, 6, 35], [6, 128, 140], [47, 192, 10224]]), 3)  # the paper's Table 3
    0.409
    """
    counts = _square(matrix)
    chance = _share(((counts.sum(0) + counts.sum(1)) ** 2).sum(), (2 * counts.sum()) ** 2)
    return _share(raw_agreement(counts) - chance, 1 - chance)


def raw_agreement(*matrices: ArrayLike) -> float:
    """The share of all the answers in some confusion matrices that agree.

    >>> table_3, table_4 = [[24, 6, 35], [6, 128, 140], [47, 192, 10224]], [[134, 64], [86, 552]]
    >>> round(raw_agreement(table_3, table_4), 3)
    0.951
    """
    counts = [_square(matrix) for matrix in matrices]
    return _share(sum(matrix.trace() for matrix in counts), sum(matrix.sum() for matrix in counts))


def interactions(annotations: Iterable[Annotation]) -> dict[str, int]:
    """How many sentences have 0, 2, 3, 4 or more quantifiers that interact in scope.

    >>> interactions([Annotation.marked("Every student read a book[scope=student].")])
    {'0': 0, '2': 1, '3': 0, '4': 0, '>4': 0}
    """
    counts: Counter[str] = Counter()
    for annotation in annotations:
        for sentence in range(1, annotation.sentences + 1):
            linked = {site for link in annotation.links if link[1].sentence == sentence for site in link}
            counts[str(len(linked)) if len(linked) <= 4 else ">4"] += 1
    return {level: counts[level] for level in _LEVELS}


def scores(pairs: Iterable[tuple[Annotation, Annotation]]) -> Scores:
    """Precision, recall and F1 of the arcs of (predicted, marked) pairs. A share of nothing is NaN."""
    right = predicted = marked = 0
    for first, second in pairs:
        ours, theirs = ({arc for arc in arcs if arc[0] != _TOP} for arcs in _numbered(first, second)[1])
        right, predicted, marked = right + len(ours & theirs), predicted + len(ours), marked + len(theirs)
    return Scores(_share(right, predicted), _share(right, marked), _share(2 * right, predicted + marked))


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else float("nan")


def _square(matrix: ArrayLike) -> NDArray[np.float64]:
    counts = np.asarray(matrix, np.float64)
    if counts.ndim != 2 or counts.shape[0] != counts.shape[1]:
        raise PregroupError(f"a confusion matrix is square, and this has shape {counts.shape}")
    return counts
