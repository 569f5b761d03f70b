"""The published sets of judgements, each known by its content, and users' own tables of pairs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pregroup.errors import PregroupError
from pregroup.experiments import phrases
from pregroup.experiments.answers import answered, numbers, ratings_of
from pregroup.io.headings import CLASSED, SCORED, Layout, Shape, WithColumns, by_headings
from pregroup.io.sheets import SEPARATORS_AND_SPACE, Sheet, heading_of, is_number, most, split
from pregroup.io.tables import Record, layout_of, refuse, table_of
from pregroup.io.textfiles import FilePath, tidy
from pregroup.syntax.tree import Tree, text_of

Sentence: TypeAlias = str | Tree


class Judgement(NamedTuple):
    a: Sentence
    b: Sentence
    rating: float
    rater: str = ""
    band: str = ""
    line: int | None = None


@dataclass(frozen=True, eq=False)
class Dataset:
    """Distinct `pairs` (the items), and rows that each give one judgement of one of them.

    By row: `items` indexes `pairs`, `ratings` is the judgement, `raters` who gave it, and `bands` is
    "high" or "low"; the last two are empty strings where the set has none. In a `ranking` set, the first
    of a pair is a query, and a rating is 1 if the second answers it and 0 if not.
    `lines` gives the line where each pair is first met, and `goal` the type to parse its sentences as.
    """

    name: str
    pairs: tuple[tuple[Sentence, Sentence], ...] = field(repr=False)
    items: NDArray[np.intp] = field(repr=False)
    ratings: NDArray[np.float64] = field(repr=False)
    raters: NDArray[np.str_] = field(repr=False)
    bands: NDArray[np.str_] = field(repr=False)
    lines: tuple[int | None, ...] = field(repr=False)
    goal: str | None = None
    ranking: bool = False

    @classmethod
    def from_rows(
        cls, name: str, rows: Iterable[tuple], goal: str | None = None, ranking: bool = False
    ) -> Dataset:
        """A set from rows of (sentence, sentence, rating), to which a rater and a band may be added."""
        judgements = [Judgement(*row) for row in rows]
        lines: dict[tuple[Sentence, Sentence], int | None] = {}
        for row in judgements:
            lines.setdefault((row.a, row.b), row.line)
        numbers = {pair: number for number, pair in enumerate(lines)}
        return cls(
            name,
            tuple(lines),
            np.array([numbers[row.a, row.b] for row in judgements], dtype=np.intp),
            np.array([row.rating for row in judgements], dtype=np.float64),
            np.array([row.rater for row in judgements], dtype=np.str_),
            np.array([row.band for row in judgements], dtype=np.str_),
            tuple(lines.values()),
            goal,
            ranking,
        )

    @property
    def texts(self) -> list[tuple[str, str]]:
        return [(text_of(a), text_of(b)) for a, b in self.pairs]

    @property
    def is_binary(self) -> bool:
        """Whether the ratings are two labels, 1 and 0."""
        return not self.ranking and np.array_equal(np.unique(self.ratings), [0, 1])

    @property
    def means(self) -> NDArray[np.float64]:
        """The mean rating of each pair."""
        return np.bincount(self.items, self.ratings) / np.bincount(self.items)


class _PhraseSet(NamedTuple):
    name: str
    phrase: Callable[..., Tree]
    first: str
    second: str
    headings: dict[str, str]


_RATED_BY_PARTICIPANT = {"rater": "participant", "rating": "input", "band": "hilo"}
_HEADED = (
    _PhraseSet("ML2008", phrases.intransitive, "noun verb", "noun landmark", _RATED_BY_PARTICIPANT),
    _PhraseSet(
        "GS2011", phrases.transitive, "subject verb object", "subject landmark object", _RATED_BY_PARTICIPANT
    ),
    # Here the column headed `landmark` holds the ambiguous verb.
    _PhraseSet(
        "GS2012",
        phrases.modified_transitive,
        "adjsubj subj landmark adjobj obj",
        "adjsubj subj verb adjobj obj",
        {"rater": "annotatorid", "rating": "annotatorscore"},
    ),
)
_KS2014 = _PhraseSet("KS2014", phrases.transitive, "subject verb object", "subject2 verb2 object2", {})
_RELPRON_ROW = re.compile(r"(SBJ|OBJ) (\S+)_N ?: (\S+)_N that (\S+)_[NV] (\S+)_[NV]", re.IGNORECASE)


def read_dataset(
    path: FilePath, *, raw: bool = False, encoding: str = "utf-8", columns: str | None = None
) -> Dataset:
    """Read ML2008, GS2011, GS2012, KS2014, RELPRON, SICK, an STS set, or a table of scored or labelled pairs.

    Phrases given word by word become trees or, if `raw`, their words as text for the parser.
    `columns` names a table's columns, as in "q1,q2,gold" or, if it has no header, "2,3,1".

    >>> from pathlib import Path
    >>> _ = Path("pairs.csv").write_text("q1,q2,gold\\nCats purr.,Dogs bark.,2.5")
    >>> list(read_dataset("pairs.csv", columns="q1,q2,gold").pairs)
    [('Cats purr.', 'Dogs bark.')]
    """
    sheet = Sheet(WithColumns.of(path, columns) if columns else path, encoding)
    dataset = phrase_set(sheet, SCORED, CLASSED) or _table(sheet) or refuse(sheet, SCORED, CLASSED)
    return replace(dataset, pairs=tuple(dataset.texts)) if raw else dataset


def phrase_set(sheet: Sheet, *shapes: Shape) -> Dataset | None:
    """A published set of phrases. KS2014 has no header, so a table of one of the `shapes` goes before it."""
    if isinstance(sheet.path, WithColumns):
        return None
    if dataset := _headed(sheet) or _relpron(sheet):
        return dataset
    return None if any(by_headings(sheet, shape) for shape in shapes) else _ks2014(sheet)


def _built(sheet: Sheet, layout: _PhraseSet, columns: Layout) -> Dataset:
    records = table_of(sheet, columns).records
    for line, cells in records:
        if empty := next((role for role, cell in cells.items() if not cell), None):
            raise sheet.error(line, f"column {columns.places[empty] + 1} ({empty}) is empty")

    def phrase(cells: dict[str, str], columns: str) -> Tree:
        return layout.phrase(*(cells[column] for column in columns.split()))

    rows = [
        (
            phrase(cells, layout.first),
            phrase(cells, layout.second),
            rating,
            cells.get("rater", ""),
            band,
            line,
        )
        for (line, cells), rating, band in zip(
            records, numbers(sheet, records, "rating"), _bands(sheet, records), strict=True
        )
    ]
    return Dataset.from_rows(layout.name, rows, goal="s")


def _headed(sheet: Sheet) -> Dataset | None:
    for layout in _HEADED:
        headings = {word: word for word in f"{layout.first} {layout.second}".split()} | layout.headings
        columns = {column: [heading] for column, heading in headings.items()}
        if found := by_headings(sheet, columns, SEPARATORS_AND_SPACE):
            return _built(sheet, layout, found)
    return None


def _ks2014(sheet: Sheet) -> Dataset | None:
    columns = f"{_KS2014.first} {_KS2014.second} rating".split()

    def fits(cells: list[str]) -> bool:
        return len(cells) == 7 and is_number(cells[6]) and all(re.fullmatch(r"[\w'-]+", c) for c in cells[:6])

    for separator in SEPARATORS_AND_SPACE:
        if most(fits(cells) for line in sheet.lines[:1_000] if any(cells := split(line, separator))):
            rows = list(dropwhile(lambda row: not fits(row.cells), sheet.rows(separator)))
            places = {column: place for place, column in enumerate(columns)}
            return _built(sheet, _KS2014, Layout(rows, places, [""] * len(places)))
    return None


def _relpron(sheet: Sheet) -> Dataset | None:
    lines = [(at, _RELPRON_ROW.fullmatch(tidy(line))) for at, line in enumerate(sheet.lines, 1) if tidy(line)]
    if not any(match for _, match in lines):
        return None
    start = next(at for at, (line, _) in enumerate(lines) if "_n" in sheet.lines[line - 1].lower())
    properties = []
    for line, match in lines[start:]:
        if match is None:
            raise sheet.error(line, "expected `SBJ term_N: head_N that verb_V object_N`, or its like for OBJ")
        kind, term, *words = match.groups()
        clause = phrases.subject_relative if kind.upper() == "SBJ" else phrases.object_relative
        properties.append((term, clause(*words), line))
    terms = {term: phrases.noun(term) for term, _, _ in properties}
    rows = [
        (query, clause, float(term == defined), "", "", line)
        for term, query in terms.items()
        for defined, clause, line in properties
    ]
    return Dataset.from_rows("RELPRON", rows, goal="n", ranking=True)


def _table(sheet: Sheet) -> Dataset | None:
    if not (layout := layout_of(sheet, SCORED, CLASSED)):
        return None
    records, headings, _ = table_of(sheet, layout)
    role = "score" if "score" in headings else "label"
    records = answered(sheet, records, role)
    # The third name in `--columns a,b,c` may be that of scores or of labels.
    may_be_labels = (
        role == "label" or headings[role] in CLASSED["label"] or isinstance(sheet.path, WithColumns)
    )
    ratings = (ratings_of if may_be_labels else numbers)(sheet, records, role)
    is_entailment = role == "label" and headings["sentence1"] == "premise"
    # Published sets also mark a pair that has no label with -1.
    if is_entailment and len(classes := set(ratings)) > 2 and classes <= {-1, 0, 1, 2, 3}:
        labels = ", ".join(f"{label:g}" for label in sorted(classes))
        raise PregroupError(f"{sheet.name} has the labels {labels}, which are no scale: write them out")
    rows = [
        (cells["sentence1"], cells["sentence2"], rating, cells.get("rater", ""), band, line)
        for (line, cells), rating, band in zip(records, ratings, _bands(sheet, records), strict=True)
    ]
    is_sick = {"pairid", "relatednessscore"} <= {*map(heading_of, layout.headings)}
    return Dataset.from_rows("SICK" if is_sick else Path(sheet.name).name.partition(".")[0], rows)


def _bands(sheet: Sheet, records: list[Record]) -> list[str]:
    for line, cells in records:
        if cells.get("band", "high").casefold() not in ("high", "low"):
            raise sheet.error(line, f"{cells['band'][:40]!r} is neither HIGH nor LOW")
    return [record.cells.get("band", "").casefold() for record in records]
