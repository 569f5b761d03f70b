"""The report of `pregroup coverage --pairs`."""

from collections.abc import Iterator, Sequence
from typing import Any

from pregroup.experiments.minimal_pairs import Judgements
from pregroup.io.aligned import aligned

_SHARES = {"right": "Right", "good_accepted": "Good accepted", "bad_refused": "Bad refused"}


def reports_of(judged: Sequence[Judgements], shown: int) -> list[dict[str, Any]]:
    """Each grammar's figures, and the pairs that it gains and loses against the first."""
    reports = []
    for each in judged:
        changed = [at for at, right in enumerate(each.right) if right != judged[0].right[at]]
        gained, lost = ([at for at in changed if each.right[at] == side] for side in (True, False))
        differences = judged[0].described(gained, shown) + each.described(lost, shown)
        reports.append(
            each.to_dict(shown) | {"gained": len(gained), "lost": len(lost), "differences": differences}
        )
    return reports


def lines_of(reports: Sequence[dict[str, Any]]) -> Iterator[str]:
    first, *others = reports
    rows = [["Phenomenon", "Pairs", *[*_SHARES.values()] * len(reports)]]
    if others:
        rows.insert(0, ["", "", *(cell for report in reports for cell in (report["grammar"], "", ""))])
    groups = [
        (name or "(none)", [report["phenomena"][name] for report in reports]) for name in first["phenomena"]
    ]
    for name, figures in [*groups * any(first["phenomena"]), ("All", reports)]:
        rows.append(
            [name, f"{figures[0]['pairs']:,}", *(f"{each[key]:.1%}" for each in figures for key in _SHARES)]
        )
    yield from aligned(rows, figures=True).split("\n")
    for report in reports:
        if count := report["right_by_unlisted_word"]:
            cause = "right only because the bad sentence has a word with no entry"
            yield from ("", f"Under {report['grammar']}, {cause}: {count:,} of the pairs")
    for report in others:
        counts = f"gains {report['gained']:,} of the pairs and loses {report['lost']:,}"
        yield from ("", f"Against {first['grammar']}, {report['grammar']} {counts}")
        yield from _pairs(report["differences"])
    for report in reports:
        for name, figures in report["phenomena"].items():
            if figures["wrong"]:
                yield from ("", f"Wrong, under {report['grammar']}" + f": {name}" * bool(name))
                yield from _pairs(figures["wrong"])


def _pairs(pairs: Sequence[dict[str, str]]) -> Iterator[str]:
    for pair in pairs:
        yield from (f"  {pair['good']} | *{pair['bad']}", f"      {pair['cause']}")
