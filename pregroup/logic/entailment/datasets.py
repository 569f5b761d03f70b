"""Files of problems, and the score of the answers to a labelled one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree import ElementTree

from pregroup.errors import PregroupError
from pregroup.io.headings import HEADINGS, WithColumns
from pregroup.io.sheets import Record, Sheet, heading_of
from pregroup.io.tables import records_in, refusal
from pregroup.io.textfiles import FilePath, read_text, suffix_of, tidy

NOT_ENTAILMENT = "non-entailment"
_SPELLINGS = {
    "entailment": "entailment entails entailed yes e true",
    "contradiction": "contradiction contradicts no c",
    "neutral": "neutral unknown unk n",
    NOT_ENTAILMENT: "nonentailment notentailment",
    "": "undef",
}
_LABELS = {word: label for label, words in _SPELLINGS.items() for word in words.split()} | {"": ""}
_PAIR = ("sentence1", "sentence2")
_COLUMNS = {"sentence1": ("premise", "premises", *HEADINGS["sentence1"]), "sentence2": HEADINGS["sentence2"]}
_LABEL_COLUMN = {"label": ("label", "goldlabel", "entailmentlabel", "entailmentjudgment", "gold", "answer")}


class Example(NamedTuple):
    """A problem. `place` is its line or, in FraCaS, its number; and `label` is empty if it has none."""

    place: str
    premises: tuple[str, ...]
    hypothesis: str
    label: str = ""


def read_problems(path: FilePath, encoding: str = "utf-8") -> list[Example]:
    """The problems of a table, or of an XML file laid out as FraCaS is."""
    if suffix_of(path) == ".xml":
        return _fracas(path, encoding)
    sheet = Sheet(path, encoding)
    return [
        Example(
            f"line {line}",
            (cells["sentence1"],),
            cells["sentence2"],
            _label(cells.get("label", ""), f"{path}, line {line}"),
        )
        for line, cells in _records(sheet)
    ]


def _records(sheet: Sheet) -> list[Record]:
    if not isinstance(sheet.path, WithColumns) and (
        header := next(sheet.headers(_COLUMNS, _LABEL_COLUMN), None)
    ):
        return sheet.under(header, (*_PAIR, "label"))
    for _, rows in () if isinstance(sheet.path, WithColumns) else sheet.grids():
        # With no header, the labels show which column they are.
        for at in (2, 0):
            if all(len(row.cells) == 3 and heading_of(row.cells[at]) in _LABELS for row in rows):
                texts = dict(zip(_PAIR, (n for n in range(3) if n != at), strict=True))
                return sheet.records(rows, {**texts, "label": at}, 3, (*_PAIR, "label"))
    if found := records_in(sheet, (*_PAIR, "label"), _PAIR):
        return found[1]
    raise refusal(sheet, "is not a table of problems", ("premise", "hypothesis"))


def _label(cell: str, where: str) -> str:
    if heading_of(cell) not in _LABELS:
        raise PregroupError(f"{where}: the label {cell!r:.40} is not entailment, contradiction or neutral")
    return _LABELS[heading_of(cell)]


def _fracas(path: FilePath, encoding: str) -> list[Example]:
    try:
        root = ElementTree.fromstring(read_text(path, encoding))
    except ElementTree.ParseError as error:
        raise PregroupError(f"{path} is not XML: {error}") from None
    found = []
    for number, problem in enumerate(root.iter("problem"), 1):
        place = f"problem {problem.get('id', number)}"
        premises = tuple(tidy("".join(premise.itertext())) for premise in problem.findall("p"))
        label = _label(problem.get("fracas_answer", ""), f"{path}, {place}")
        # A few of FraCaS's problems have no hypothesis, and no answer either.
        if (hypothesis := tidy(problem.findtext("h", ""))) or label:
            found.append(Example(place, premises, hypothesis, label))
    if not found:
        raise PregroupError(f"{path} has no <problem> with <p> and <h>")
    return found


class Score(NamedTuple):
    """Of `total` labelled problems, so many are `right`. `claimed` counts entailments and contradictions."""

    total: int
    right: int
    claimed: int
    rightly_claimed: int
    undecided: int
    refused: int
    commonest: int

    def __str__(self) -> str:
        precision = f"{self.rightly_claimed / self.claimed:.1%}" if self.claimed else "none"
        return (
            f"accuracy {self.right / self.total:.1%} of {self.total:,} "
            f"(the commonest label: {self.commonest / self.total:.1%}); "
            f"precision {precision} of {self.claimed:,} non-neutral answers; "
            f"{self.undecided:,} undecided, {self.refused:,} refused"
        )


def score(results: Iterable[tuple[str, str | None]]) -> Score:
    """The score of pairs of a label and an answer. An undecided answer is wrong, and so is None, a refusal.

    Where no label is "contradiction", as in MED, that answer counts as "neutral".
    """
    pairs = [("neutral" if label == NOT_ENTAILMENT else label, answer) for label, answer in results if label]
    labels = Counter(label for label, _ in pairs)
    if "contradiction" not in labels:
        pairs = [(label, "neutral" if answer == "contradiction" else answer) for label, answer in pairs]
    claims = [label == answer for label, answer in pairs if answer in ("entailment", "contradiction")]
    answers = Counter(answer for _, answer in pairs)
    right = sum(label == answer for label, answer in pairs)
    return Score(
        len(pairs),
        right,
        len(claims),
        sum(claims),
        answers["undecided"],
        answers[None],
        max(labels.values(), default=0),
    )
