"""The options that several commands share, and what they stand for."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from lexicon.atomic import replacing_file
from pregroup.errors import PregroupError
from pregroup.io.headings import WithColumns
from pregroup.io.textfiles import printable

if TYPE_CHECKING:
    from pregroup.semantics import Model

Sentences = Annotated[list[str] | None, typer.Argument(help="Sentences, each in quotes.", show_default=False)]
Files = Annotated[
    list[str] | None,
    typer.Option(
        "--file",
        metavar="PATH",
        help="Text with a sentence a line, CoNLL-U, a table (CSV, TSV or JSON Lines) with a column "
        "`sentence`, or - for standard input. May be repeated.",
    ),
]
PairFiles = Annotated[
    list[str] | None,
    typer.Option(
        "--file", metavar="PATH", help="CSV, TSV or JSON Lines with two sentences a row. May be repeated."
    ),
]
COLUMNS_HELP = (
    "A table's columns, in the order sentences, then score or label: headings or keys, as in q1,q2, "
    "or numbers if it has no header, as in sentence=2,label=1."
)
Columns = Annotated[str | None, typer.Option("--columns", metavar="NAMES", help=COLUMNS_HELP)]
Encoding = Annotated[str, typer.Option("--encoding", help="The encoding of the input files.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Out = Annotated[Path | None, typer.Option("--out", help="Write to this file; .json and .jsonl imply --json.")]
Strict = Annotated[bool, typer.Option("--strict", help="Stop at the first sentence that fails.")]
Factors = Annotated[
    bool, typer.Option("--factors", help="Show each word's factors and every operation on them.")
]
Goal = Annotated[str | None, typer.Option("--goal", help="The type to reduce to, such as s or n.")]
GrammarName = Annotated[
    str | None, typer.Option("--grammar", help="A grammar's TOML file, or the name of a shipped one.")
]
Pipeline = Annotated[
    str | None,
    typer.Option("--pipeline", help="The parser: accurate, fast, a folder, or a spaCy pipeline's package."),
]
Repair = Annotated[bool, typer.Option("--repair/--no-repair", help="Let the grammar correct the parser.")]
Types = Annotated[
    list[str] | None, typer.Option("--type", metavar="WORD=TYPE", help="Fix a word's type. May be repeated.")
]
Heads = Annotated[
    list[str] | None,
    typer.Option(
        "--head",
        metavar="WORD=HEAD",
        help="Attach a word to another, each named by its text or id, or to 0 as the root. May be repeated.",
    ),
]
LexiconFolder = Annotated[
    Path | None,
    typer.Option("--lexicon", help="A lexicon folder, `roles` or `starter`.", show_default="the shipped one"),
]
Composition = Annotated[
    str | None,
    typer.Option(
        "--model",
        help="A composition model, such as relational or add; random:DIMENSION or an ansatz, such as "
        "spider:DIMENSION; or your own, as package.module:Class.",
        show_default="the lexicon's own",
    ),
]
MemoryLimit = Annotated[
    int, typer.Option("--memory-limit", metavar="BYTES", min=1, help="Refuse a program that needs more.")
]
Scales = Annotated[
    Path | None, typer.Option("--scales", help='A JSON table such as {"tall": ["height", 1]}.')
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's cluster.")
]


def with_columns(paths: Sequence[str] | None, columns: str | None) -> list[str]:
    """The paths, each of which carries `--columns` to the reader of tables."""
    if columns and not paths:
        raise PregroupError(f"{columns!r} names the columns of a table: give one with --file")
    return [WithColumns.of(path, columns) if columns else path for path in paths or ()]


def model_of(lexicon: Path | None, composition: str | None) -> Model:
    """The model that --lexicon and --model name."""
    from pregroup.semantics import ANSATZE, Model, ansatz
    from pregroup.semantics.registry import load_lexicon

    if not (found := sized_name(composition)):
        return Model.load(lexicon, composition)
    name, size = found
    if (lexicon is not None and name != "network") or not re.fullmatch(r"\d{0,18}", size):
        raise PregroupError(f"a {name} model is named as in --model {name}:16, and takes no --lexicon")
    if name in ANSATZE:
        return ansatz(name, int(size) if size else None, lexicon=load_lexicon(lexicon) if lexicon else None)
    return Model.random(n=int(size or 16), s=int(size or 16))


def sized_name(composition: str | None) -> tuple[str, str] | None:
    """The two parts of `random:16` or `spider:8`. A module may have such a name too, as in `network:Mine`."""
    from pregroup.semantics import ANSATZE

    name, _, size = (composition or "").partition(":")
    return (name, size) if name == "random" or (name in ANSATZE and not size.isidentifier()) else None


def fixed(types: list[str] | None, heads: list[str] | None) -> dict[str, Any]:
    """The keywords for what --type and --head fix."""
    return {
        "types": _by_word("--type", types, "like=n.r s n.l"),
        "heads": _by_word("--head", heads, "fork=cake"),
    }


def _by_word(option: str, entries: list[str] | None, example: str) -> dict[str, str] | None:
    found = {}
    for entry in entries or ():
        word, _, value = entry.rpartition("=")
        if not word:
            raise PregroupError(f"{option} {entry!r} should look like {option} {example!r}")
        found[word.strip()] = value.strip()
    return found or None


def separator_of(out: Path | None) -> str | None:
    """What parts the cells, if --out names a table."""
    return {".csv": ",", ".tsv": "\t"}.get(out.suffix.lower()) if out else None


def scored_line(cosine: float, text: str, out: Path | None) -> str:
    """A text after its cosine: a row of the table that --out names, or else a line to read."""
    if separator := separator_of(out):
        from pregroup.experiments.report import csv_row

        return csv_row([round(float(cosine), 6), text], separator)
    return f"{cosine:.3f}\t{printable(text)}\n"


@contextmanager
def output(out: Path | None) -> Iterator[TextIO]:
    """Standard output or, with --out, a file that appears only once it is whole."""
    if out is None:
        yield sys.stdout
    else:
        with replacing_file(out) as draft, draft.open("w", encoding="utf-8") as stream:
            yield stream
