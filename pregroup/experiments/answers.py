"""What a table says of its pairs: their scores, or their labels as 1 for alike and 0 for not."""

import re
from unicodedata import normalize

from pregroup.errors import PregroupError
from pregroup.io.sheets import UNSCORED, Sheet, heading_of, is_number, most
from pregroup.io.tables import Record

_ALIKE = re.compile(
    "y|yes|t|true|pos|positive|same|alike|high|good|correct|(equival|relev)[ae]nt|similar|related"
    "|(paraphrase|duplicate|synonym)s?|match(es|ed)?|entail(s|ed|ment)?"
)
_UNLIKE = re.compile(
    "n|no|f|false|neg|negative|different|apart|low|bad|wrong|neutral|unknown|contradict(s|ion|ory)"
    f"|(not?|non|un|dis|mis|in|ir)({_ALIKE.pattern})"
)


def answered(sheet: Sheet, records: list[Record], role: str) -> list[Record]:
    """The pairs that have a score, or a label."""
    kept = [record for record in records if record.cells[role] not in UNSCORED]
    if records and not kept:
        raise PregroupError(f"{sheet.name}: no pair has a {role}")
    if len(kept) < len(records):
        sheet.tell(f"left out {len(records) - len(kept):,} of {len(records):,} pairs, which have no {role}")
    return kept


def numbers(sheet: Sheet, records: list[Record], role: str) -> list[float]:
    """A column of numbers, with decimal points or decimal commas."""
    has_points = any("." in record.cells[role] for record in records)
    for line, cells in records:
        if not is_number(cells[role]):
            raise sheet.error(line, f"the {role} {cells[role][:40]!r} is not a number")
        if has_points and "," in cells[role]:
            raise sheet.error(line, f"the {role} {cells[role]!r} has a comma where others have points")
    return [float(record.cells[role].replace(",", ".").replace("−", "-")) for record in records]


def ratings_of(sheet: Sheet, records: list[Record], role: str) -> list[float]:
    """Numbers are ratings as they stand, except that the greater of two labels is 1."""
    if not records or most(is_number(cells[role]) for _, cells in records):
        ratings = numbers(sheet, records, role)
        if role == "score" or (distinct := set(ratings)) <= {0, 1}:
            return ratings
        is_two = len(distinct) == 2
        sheet.tell(
            f"took {max(distinct):g} for the label of the pairs most alike{'' if is_two else ', on a scale'}"
        )
        return [float(rating == max(distinct)) for rating in ratings] if is_two else ratings
    words = [heading_of(normalize("NFKC", cells[role])) for _, cells in records]
    labels = {word: record.cells[role][:40] for word, record in zip(words, records, strict=True)}
    alike = _alike(list(labels))
    if alike is None:
        raise PregroupError(
            f"{sheet.name} has the labels {', '.join(map(repr, list(labels.values())[:8]))}: "
            "write 1 for the pairs that are alike and 0 for the others, or name a score with --columns"
        )
    others = ", ".join(repr(label) for word, label in labels.items() if word != alike)
    sheet.tell(f"the AUC is that of {labels[alike]!r} against {others}")
    return [float(word == alike) for word in words]


def _alike(labels: list[str]) -> str | None:
    """The one label that says so. Of two labels, it is enough to know either."""
    unlike = {label for label in labels if _UNLIKE.fullmatch(label)}
    unlike |= {no + label for no in ("not", "non") for label in labels}
    rest = [label for label in labels if label not in unlike]
    if len(rest) == len(labels) == 2:
        rest = [label for label in rest if _ALIKE.fullmatch(label)]
    return rest[0] if len(rest) == 1 < len(labels) else None
