"""Files of problems, and the score of the answers to a labelled one."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree import ElementTree

from pregroup.errors import PregroupError
from pregroup.io.headings import PAIRS, Layout, Shape, WithColumns
from pregroup.io.sheets import Sheet, heading_of, is_number
from pregroup.io.tables import layout_of, refuse, table_of
from pregroup.io.textfiles import FilePath, content_suffix, read_text, tidy

NOT_ENTAILMENT = "non-entailment"
_SPELLINGS = {
    "entailment": "entailment entails entailed yes e true",
    "contradiction": "contradiction contradicts no c false",
    "neutral": "neutral unknown unk uncertain n",
    NOT_ENTAILMENT: "nonentailment notentailment noentailment notentailed nonentailed",
    "": "undef na -1",
}
_LABELS = {word: label for label, words in _SPELLINGS.items() for word in words.split()} | {"": ""}
_BINARY = {"1": "0", "true": "false", "yes": "no"}
_ORDINAL = "(?:first|second|third|fourth|fifth|major|minor|other|extra|additional|\\d+(?:st|nd|rd|th))"
_PREMISE = re.compile(rf"{_ORDINAL}?premises?(?:\d+|[a-z]|one|two|three|four|five)?|p(?:rem)?\d+")
_ANNOTATION = re.compile("(fol|ids?|parse|tree|length|source)$")
_UNLABELLED: Shape = {
    "premise": (
        *("premise", "premises", "premise1", "premisea", "premiseone", "p1", "firstpremise", "majorpremise"),
        *(*PAIRS["sentence1"], "context", "text"),
    ),
    "hypothesis": ("hypothesis", "conclusion", *PAIRS["sentence2"], "h"),
}
_LABELLED: Shape = {
    **_UNLABELLED,
    "label": ("label", "goldlabel", "entailmentlabel", "entailmentjudgment", "gold", "answer"),
}


class Example(NamedTuple):
    """A problem. `place` is its line or, in FraCaS, its number; and `label` is empty if it has none."""

    place: str
    premises: tuple[str, ...]
    hypothesis: str
    label: str = ""

    @property
    def line(self) -> int | None:
        return int(self.place[5:]) if self.place.startswith("line ") else None


def read_problems(path: FilePath, encoding: str = "utf-8") -> list[Example]:
    """The problems of a table, or of an XML file laid out as FraCaS is."""
    if content_suffix(path) == ".xml":
        return _fracas(path, encoding)
    sheet = Sheet(path, encoding)
    layout = layout_of(sheet, _LABELLED, _UNLABELLED) or refuse(sheet, _UNLABELLED, _LABELLED)
    if not isinstance(path, WithColumns):
        layout = _with_every_premise(sheet, layout)
    records = table_of(sheet, layout).records
    premises = sorted((role for role in layout.places if "premise" in role), key=layout.places.__getitem__)
    known = _labels_among(sheet, {_spelling(cells.get("label", "")) for _, cells in records})
    return [
        Example(
            f"line {line}",
            tuple(filter(None, "\n".join(cells[role] for role in premises).split("\n"))) or ("",),
            cells["hypothesis"],
            _label(cells.get("label", ""), f"{sheet.name}, line {line}", known),
        )
        for line, cells in records
    ]


def _with_every_premise(sheet: Sheet, layout: Layout) -> Layout:
    """With the columns such as `premise 2`. One that may be a part of the problem is never left unsaid."""
    places = dict(layout.places)
    for place, cell in enumerate(layout.headings):
        if place in layout.places.values():
            continue
        if _PREMISE.fullmatch(heading := heading_of(cell)):
            places[f"premise {place + 1}"] = place
        elif re.fullmatch(r"(hypothesis|conclusion|sentence|sent|text|s)(\d+|[a-c])", heading):
            refuse(sheet, _UNLABELLED, _LABELLED)
        elif re.search("premise|^context$|^background$", heading) and not _ANNOTATION.search(heading):
            sheet.tell(f"left out `{cell}`: if it is a premise, name each with premise= in --columns")
    return layout._replace(places=places)


def _spelling(cell: str) -> str:
    return f"{float(cell.replace(',', '.').replace('−', '-')):g}" if is_number(cell) else heading_of(cell)


def _labels_among(sheet: Sheet, spellings: set[str]) -> dict[str, str]:
    """With no third label, 0, `false` and `no` deny the entailment, and claim no contradiction."""
    given = {spelling for spelling in spellings if _LABELS.get(spelling) != ""}
    for yes, no in _BINARY.items():
        if given and given <= {yes, no}:
            sheet.tell(f"read the label {yes} as entailment, and {no} as anything else")
            return _LABELS | {yes: "entailment", no: NOT_ENTAILMENT}
    return _LABELS


def _label(cell: str, where: str, known: dict[str, str] = _LABELS) -> str:
    if _spelling(cell) not in known:
        hint = ": sets number three labels in different ways, so write them out" if is_number(cell) else ""
        wanted = "entailment, contradiction or neutral"
        raise PregroupError(f"{where}: the label {cell!r:.40} is not {wanted}{hint}")
    return known[_spelling(cell)]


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
    commonest = max(labels.values(), default=0)
    return Score(len(pairs), right, len(claims), sum(claims), answers["undecided"], answers[None], commonest)
