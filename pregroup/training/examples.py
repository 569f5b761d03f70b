"""Examples to train on or to test with, checked and parsed."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias
from unicodedata import normalize

import numpy as np

from pregroup import limits, parsing
from pregroup.errors import PregroupError
from pregroup.experiments.answers import answered, numbers, ratings_of
from pregroup.experiments.datasets import Dataset, Sentence, phrase_set
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.io.headings import CLASSED, LABELLED, SCORED, WithColumns
from pregroup.io.sheets import Sheet, is_number
from pregroup.io.tables import Record, read_table
from pregroup.io.textfiles import FilePath

if TYPE_CHECKING:
    from pregroup.training.model import Label

Examples: TypeAlias = FilePath | Dataset | Iterable[Sequence[Any]]

_FRACTION = re.compile(r"\s*[-+]?\d*[.,]\d+\s*")
# pandas writes whole numbers so, once their column has an empty cell.
_WHOLE = re.compile(r"^(-?\d+)[.,]0+$")


class Example(NamedTuple):
    """One diagram and its label, or two and their label or score."""

    diagrams: tuple[Diagram, ...]
    target: Any


class Relevance(float):
    """The score of a candidate for a query, which is the first of the pair. Above 0, it answers the query."""


class Labelled(NamedTuple):
    sentence: str
    label: str
    line: int


class Pair(NamedTuple):
    a: Sentence
    b: Sentence
    answer: str | float
    line: int | None


def read_examples(
    path: FilePath, encoding: str = "utf-8", scored: bool = False
) -> list[Labelled] | list[Pair]:
    """Labelled sentences, or scored or labelled pairs, whichever the file holds.

    If `scored`, the labels of pairs become scores, as in `evaluate`.
    """
    sheet = Sheet(path, encoding)
    if dataset := phrase_set(sheet, LABELLED, SCORED, CLASSED):
        return _pairs_of(dataset)
    records, headings, _ = read_table(sheet, LABELLED, SCORED, CLASSED)
    if "sentence" in headings:
        labels = _checked_labels(sheet, records, "label")
        return [
            Labelled(cells["sentence"], label, line)
            for (line, cells), label in zip(records, labels, strict=True)
        ]
    role = "score" if "score" in headings else "label"
    records = answered(sheet, records, role)
    answers: list[Any]
    if _are_scores(sheet, [cells[role] for _, cells in records], role, headings[role]):
        answers = numbers(sheet, records, role)
    elif scored:
        answers = ratings_of(sheet, records, "label")
    else:
        answers = [_WHOLE.sub(r"\1", label) for label in _checked_labels(sheet, records, role)]
    return [
        Pair(cells["sentence1"], cells["sentence2"], answer, line)
        for (line, cells), answer in zip(records, answers, strict=True)
    ]


def _pairs_of(dataset: Dataset) -> list[Pair]:
    """Each distinct pair, with its mean rating."""
    score = Relevance if dataset.ranking else float
    rows = zip(dataset.pairs, dataset.means, dataset.lines, strict=True)
    return [Pair(a, b, score(mean), line) for (a, b), mean, line in rows]


def _are_scores(sheet: Sheet, answers: list[str], role: str, heading: str) -> bool:
    """A column headed `label` holds classes, unless it has fractions or `--columns` says `score=`."""
    named = sheet.path.columns.lower() if isinstance(sheet.path, WithColumns) else ""
    if role == "score" and ("=" in named or heading not in CLASSED["label"]):
        return not named or "=" in named or any(map(is_number, answers))
    if has_fractions := any(_FRACTION.fullmatch(answer) and not _WHOLE.match(answer) for answer in answers):
        sheet.tell("the labels have fractions, so they are trained as scores")
    return has_fractions


def _checked_labels(sheet: Sheet, records: list[Record], role: str) -> list[str]:
    spellings: dict[str, str] = {}
    for line, cells in records:
        if not (label := cells[role]):
            raise sheet.error(line, "the label is empty")
        other = spellings.setdefault(re.sub(r"[.,]0*$", "", normalize("NFKC", label).casefold()), label)
        if other != label:
            raise sheet.error(line, f"the label {label!r} is spelt {other!r} above: use one spelling")
    return [cells[role] for _, cells in records]


def fields(example: Sequence[Any]) -> tuple[Any, ...]:
    """The sentences and their label or score, without what else a table says."""
    return tuple(example[:-1] if isinstance(example, Labelled | Pair) else example)


def parse_examples(examples: Examples, scored: bool = False, **reading: Any) -> list[Example]:
    """`scored` is as for `read_examples`, and `reading` as for `parse`."""
    is_file = isinstance(examples, str | os.PathLike)
    given: Sequence[Any]
    if isinstance(examples, Dataset):
        given, reading = _pairs_of(examples), reading | ({"goal": examples.goal} if examples.goal else {})
    else:
        given = read_examples(examples, scored=scored) if is_file else list(examples)  # type: ignore[arg-type]
    places = [
        f"{examples}, line {row[-1]}" if is_file else f"example {at}" for at, row in enumerate(given, 1)
    ]
    rows = [() if isinstance(row, str) else fields(row) for row in given]
    # Strings such as "4.5" are scores that were never converted, and no classes.
    are_classes = all(row and isinstance(row[-1], str) and not _FRACTION.fullmatch(row[-1]) for row in rows)
    for place, row in zip(places, rows, strict=True):
        if len(row) not in (2, 3) or len(row) != len(rows[0]):
            raise PregroupError(
                f"{place}: give (sentence, label) throughout, or (sentence, sentence, answer)"
            )
        if len(row) == 3 and not are_classes and not (isinstance(row[2], Real) and math.isfinite(row[2])):
            raise PregroupError(f"{place}: the score {row[2]!r} is not a number")
        if not isinstance(row[-1], str | Real | np.bool_):
            raise PregroupError(f"{place}: a label is a string or a number, not {row[-1]!r}")
    parsed = iter(parsed_once([sentence for row in rows for sentence in row[:-1]], **reading))
    results = []
    for place, (*own, target) in zip(places, rows, strict=True):
        diagrams = []
        for diagram in islice(parsed, len(own)):
            if not isinstance(diagram, Diagram):
                raise PregroupError(f"{place}: {diagram}") from diagram
            diagrams.append(diagram)
        results.append(Example(tuple(diagrams), target.item() if isinstance(target, np.generic) else target))
    return results


def parsed_once(sentences: Sequence[Any], **reading: Any) -> list[Diagram | PregroupError]:
    """A sentence that recurs has one diagram, and so one row of a batch."""
    keys = [each if isinstance(each, str) else id(each) for each in sentences]
    distinct = dict(zip(keys, sentences, strict=True))
    parsed = dict(zip(distinct, parsing.parse_all(distinct.values(), **reading), strict=True))
    return [parsed[key] for key in keys]


def queries_of(examples: list[Example]) -> np.ndarray | None:
    """The number of each example's query, if they are candidates for queries."""
    kinds = {isinstance(example.target, Relevance) for example in examples}
    if len(kinds) > 1:
        raise PregroupError("a set of queries, such as RELPRON, can be tested only by another set of queries")
    if kinds != {True}:
        return None
    return np.unique([example.diagrams[0].text for example in examples], return_inverse=True)[1]


def labels_of(examples: list[Example]) -> tuple[Label, ...]:
    """The distinct labels, in order, or none if the examples are scored pairs."""
    if not examples:
        raise PregroupError("there are no examples to train on")
    labels = {str(example.target): example.target for example in examples}
    if len(labels) < 2:
        raise PregroupError(f"every example has the answer {examples[0].target!r}: there is nothing to learn")
    if len(examples[0].diagrams) == 2 and not isinstance(examples[0].target, str):
        return ()
    if len(labels) > limits.LABELS:
        raise PregroupError(f"there are {len(labels):,} different labels, and the limit is {limits.LABELS:,}")
    return tuple(labels[name] for name in sorted(labels))


def targets_of(examples: list[Example], labels: Sequence[Label], width: int) -> np.ndarray:
    """Each example's score, or the number of its label."""
    places = {str(label): number for number, label in enumerate(labels)}
    for diagrams, target in examples:
        if len(diagrams) != width or (not labels and isinstance(target, str)):
            own, given = _kind(width, bool(labels)), _kind(len(diagrams), isinstance(target, str))
            raise PregroupError(f"the model is for {own}, and these are {given}")
        if labels and str(target) not in places:
            raise PregroupError(f"no training example has {target!r}, the label of {diagrams[0].text!r}")
    return np.array([places[str(target)] if labels else float(target) for _, target in examples])


def _kind(width: int, is_labelled: bool) -> str:
    return "labelled sentences" if width == 1 else "labelled pairs" if is_labelled else "scored pairs"


def hold_out(examples: list[Example], share: float, seed: int) -> tuple[list[Example], list[Example]]:
    """The examples to train on, and a random share of them to stop by. A query stays with its answers."""
    queries = queries_of(examples)
    units, things = (np.arange(len(examples)), "examples") if queries is None else (queries, "queries")
    total = int(units.max()) + 1
    if (count := max(1, round(share * total))) >= total:
        raise PregroupError(f"holding out {share} of {total} {things} leaves none to train on")
    held = (np.random.default_rng(seed).permutation(total) < count)[units]
    own, other = ([examples[at] for at in np.flatnonzero(side)] for side in (~held, held))
    return (own, other) if queries is None else (_without_answers(own, other), _without_answers(other, own))


def _without_answers(own: list[Example], other: list[Example]) -> list[Example]:
    """Leaves out what answers only the other side's queries. Training would learn that it answers nothing."""
    ours, theirs = ({each.diagrams[1].text for each in side if each.target > 0} for side in (own, other))
    foreign = theirs - ours
    return [each for each in own if each.diagrams[1].text not in foreign]
