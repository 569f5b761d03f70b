"""`pregroup coverage`."""

from collections.abc import Iterator
from itertools import tee
from json import dumps
from typing import Annotated, Any

import typer

from pregroup import parsing
from pregroup.cli import options
from pregroup.cli.sentences import Tally, entries
from pregroup.errors import PregroupError
from pregroup.grammar import Grammar
from pregroup.grammar.coverage import COMMON_TYPES, Coverage
from pregroup.io.textfiles import printable

_FIGURES = {
    "sentences": "Sentences",
    "words": "Words typed",
    "reduced": "Reduced",
    "swaps": "With a swap",
    "catch_all": "Needed the catch-all rule",
    "connected_phrases": "Phrases connected by their own cups",
    "single_cup_arguments": "Noun subjects and objects with one cup",
    "distinct_types": "Distinct types",
    "common_types_cover": f"Words in the {COMMON_TYPES} commonest types",
}


def coverage(
    sentences: options.Sentences = None,
    files: options.Files = None,
    grammars: Annotated[
        list[str] | None,
        typer.Option("--grammar", help="A TOML file or a shipped grammar's name. Repeat it to compare."),
    ] = None,
    top: Annotated[int, typer.Option(min=0, help="How many of the commonest types to list.")] = 15,
    pipeline: options.Pipeline = None,
    json: options.Json = False,
    out: options.Out = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
) -> None:
    """Report how much of a treebank a grammar reduces, its types, and its failures by cause.

    Example: pregroup coverage --file en_ewt-ud-dev.conllu --grammar default --grammar prepositional
    """
    coverages = [Coverage(Grammar.load(name, encoding)) for name in grammars or ["default"]]
    unread = Tally(strict)
    given, again = tee(entries(sentences, files, encoding))
    analyses: Iterator[Any] = (entry.sentence for entry in again)
    if any(counts.grammar.needs_tree for counts in coverages):
        analyses = parsing.trees(analyses, pipeline=pipeline)
    for entry, analysis in zip(given, analyses, strict=True):
        unread.record(entry, analysis if isinstance(analysis, PregroupError) else None)
        for counts in coverages:
            if isinstance(analysis, PregroupError):
                counts.fail("the sentence could not be read", str(analysis))
            else:
                counts.add(analysis if counts.grammar.needs_tree else entry.sentence)  # type: ignore[arg-type]
    reports = [counts.to_dict() for counts in coverages]
    with options.output(out) as stream:
        for line in map(dumps, reports) if json else _text(reports, top):
            print(printable(line), file=stream)
    unread.finish()


def _text(reports: list[dict[str, Any]], top: int) -> Iterator[str]:
    rows = [[label, *(_figure(report[key]) for report in reports)] for key, label in _FIGURES.items()]
    yield from _table([["Grammar", *(report["grammar"] for report in reports)], *rows])
    counts = [{entry["type"]: entry["count"] for entry in report["types"]} for report in reports]
    examples = {entry["type"]: entry["example"] for report in reversed(reports) for entry in report["types"]}
    listed = sorted(examples, key=lambda type: (-max(count.get(type, 0) for count in counts), type))[:top]
    if listed:
        rows = [[type, *(_figure(count.get(type, 0)) for count in counts)] for type in listed]
        header, *lines = _table([["Type", *(report["grammar"] for report in reports)], *rows])
        yield from ("", f"{header}  Example")
        yield from (f"{line}  {examples[type]}" for line, type in zip(lines, listed, strict=True))
    for report in reports:
        if caught := report["catch_all_relations"]:
            relations = ", ".join(f"{relation} ({count:,})" for relation, count in caught.items())
            yield from ("", f"Catch-all, under {report['grammar']}: {relations}")
        if report["failures"]:
            yield from ("", f"Failures, under {report['grammar']}")
        for failure in report["failures"]:
            yield f"{failure['count']:>7,}  {failure['cause']}"
            yield from (f"{'':11}{example}" for example in failure["examples"])


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:.2%}"


def _table(rows: list[list[str]]) -> list[str]:
    first, *others = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([label.ljust(first), *map(str.rjust, cells, others)]) for label, *cells in rows]
