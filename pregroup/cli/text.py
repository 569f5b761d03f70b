"""`pregroup text`: the entities and the circuit of each document, as lines, a figure or vectors."""

from __future__ import annotations

import json
import os
import re
import shutil
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from lexicon.atomic import replacing_file
from pregroup import drawing, texts
from pregroup.cli import options
from pregroup.cli.inputs import Entry, opened
from pregroup.cli.sentences import Tally
from pregroup.errors import USER_ERRORS, PregroupError, SetupError
from pregroup.io.headings import DOCUMENTS
from pregroup.io.sheets import Sheet
from pregroup.io.tables import read_table
from pregroup.io.textfiles import name_of, printable
from pregroup.syntax.conllu import conllu_rows
from pregroup.texts import Circuit, Text
from pregroup.texts.text import parse_text

_NEWDOC = re.compile(r"\s*#\s*newdoc\b(?:\s*id\s*=)?(.*)", re.IGNORECASE)
_FILE_NAME = re.compile(r"-|\S+\.(txt|conllu?|gz|xz|bz2|zst|zip|md|[ct]sv|jsonl?|xlsx)", re.IGNORECASE)
_FIGURES = (".svg", ".png", ".pdf", ".tex", ".tikz")


def text(
    inputs: Annotated[
        list[str] | None, typer.Argument(help="Texts, each in quotes, or files.", show_default=False)
    ] = None,
    files: Annotated[
        list[str] | None,
        typer.Option(
            "--file", metavar="PATH", help="Text, CoNLL-U, a table, or - for standard input. May be repeated."
        ),
    ] = None,
    draw: Annotated[
        bool, typer.Option("--draw", help="Draw each circuit, in the place of listing it.")
    ] = False,
    embed: Annotated[bool, typer.Option("--embed", help="Give a vector for each wire.")] = False,
    lexicon: options.LexiconFolder = None,
    composition: options.Composition = None,
    ask: Annotated[
        str | None, typer.Option("--ask", help="Answer this question about each document.")
    ] = None,
    trained: Annotated[
        Path | None, typer.Option("--trained", help="The folder of the question model that answers.")
    ] = None,
    pipeline: options.Pipeline = None,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
    out: options.Out = None,
    strict: Annotated[bool, typer.Option("--strict", help="Stop at the first document that fails.")] = False,
    columns: options.Columns = None,
) -> None:
    """Show a text's entities and its circuit. Each file, `# newdoc` or row of a table is a document.

    An --out that ends in .svg, .png, .pdf, .tex or .tikz implies --draw, and one in .npy --embed.

    In a table, the column read is `text`, `document`, `story`, `article`, `passage`, `paragraph` or
    `sentence`. With --json, each line has `document`, `sentences`, `entities` and `circuit`.

    Example: pregroup text "Mary went to the kitchen. She slept." --draw
    """
    suffix = out.suffix.lower() if out else ""
    draw, embed = draw or suffix in _FIGURES, embed or suffix == ".npy"
    if not inputs and not files:
        raise PregroupError("give a text in quotes, or a file")
    inputs, files = (options.with_columns(given, columns) if given else [] for given in (inputs, files))
    if (ask is None) != (trained is None):
        raise PregroupError("--ask and --trained go together: the model answers the question")
    if draw + embed + (ask is not None) > 1 or (as_json and (draw or suffix == ".npy")):
        raise PregroupError("choose one of --draw, --embed and --ask; a figure or an array cannot be JSON")
    if (lexicon or composition) and not embed:
        raise PregroupError("--lexicon and --model give the words' vectors, so they need --embed")
    model = options.model_of(lexicon, composition) if embed else None
    answerer = texts.load(trained, pipeline=pipeline) if trained else None
    tally = Tally(strict, "documents")

    def results() -> Iterator[dict[str, Any]]:
        for name, source in _documents(inputs, files, encoding):
            try:
                if isinstance(source, PregroupError):
                    raise source
                read = parse_text(source, pipeline=pipeline)
                result: dict[str, Any] = {"document": name, "text": read, "circuit": read.circuit()}
                if embed:
                    result["vectors"] = texts.embed(result["circuit"], model)
                elif answerer:
                    result["answer"] = answerer.predict(read, ask)
                elif draw:
                    result["figure"] = result["circuit"].draw(
                        columns=None if out else shutil.get_terminal_size().columns
                    )
            except SetupError:
                raise
            except USER_ERRORS as error:
                tally.record(Entry(name, name), error)
                yield {"document": name, "error": str(error)}
            else:
                tally.record(Entry(name, name))
                yield result

    if out and suffix in (*_FIGURES, ".npy"):
        _save([result for result in results() if "error" not in result], out)
    else:
        with options.output(out) as stream:
            stream.writelines(
                f"{line}\n" for line in (map(_json, results()) if as_json else _lines(results()))
            )
    tally.finish()


def _documents(inputs: list[str], files: list[str], encoding: str) -> Iterator[tuple[str, Any]]:
    """Each document's name, with its text, its trees, or the reason that it could not be read."""
    for number, given in enumerate(inputs, 1):
        if os.path.isfile(given) or _FILE_NAME.fullmatch(given):
            yield from _in_file(given, encoding)
        else:
            yield f"text {number}", given
    for file in files:
        yield from _in_file(file, encoding)


def _in_file(file: str, encoding: str) -> Iterator[tuple[str, Any]]:
    name = name_of(file)
    is_conllu, lines = opened(file, encoding)
    if isinstance(lines, Sheet):
        yield from (
            (f"{name}, line {at}", cells["text"]) for at, cells in read_table(lines, DOCUMENTS).records
        )
        return
    starts, names = [0], [name]

    def noted() -> Iterator[str]:
        for number, line in enumerate(lines, 1):
            if "#" in line and (found := _NEWDOC.match(line)):
                starts.append(number)
                names.append(found[1].strip() or f"{name}, line {number}")
                line = line if is_conllu else ""
            yield line

    rows: Iterable[tuple[int, Any]] = enumerate(noted(), 1)
    if is_conllu:
        rows = ((row.line + len(getattr(row, "metadata", ())), row) for row in conllu_rows(noted(), name))  # type: ignore
    empty = True
    for document, group in groupby(rows, lambda row: bisect_right(starts, row[0]) - 1):
        items = [item for _, item in group]
        source = (
            next((i for i in items if isinstance(i, PregroupError)), items) if is_conllu else "\n".join(items)
        )
        if is_conllu or str(source).strip():
            empty = False
            yield names[document], source
    if empty:
        yield name, ""


def _lines(results: Iterable[dict[str, Any]]) -> Iterator[str]:
    for number, result in enumerate(result for result in results if "error" not in result):
        name, circuit = printable(result["document"]), result["circuit"]
        if "answer" in result:
            yield printable(result["answer"])
        elif "vectors" in result:
            for label, vector in zip(circuit.labels, result["vectors"], strict=True):
                yield "\t".join([name, printable(label), *map(str, vector)])
        else:
            yield "\n" * bool(number) + f"# {name}"
            yield result["figure"].text() if "figure" in result else f"{result['text']}\n\n{circuit}"


def _json(result: dict[str, Any]) -> str:
    if "error" not in result:
        read: Text = result.pop("text")
        circuit: Circuit = result["circuit"]
        result |= {
            "sentences": [tree.text for tree in read.trees],
            "entities": [vars(entity) for entity in read.entities],
            "circuit": circuit.to_dict(),
        }
    return json.dumps(result, default=lambda array: array.tolist())


def _save(results: list[dict[str, Any]], out: Path) -> None:
    """One figure of all the circuits, or one array with the rows of all their wires."""
    if results and "vectors" in results[0]:
        with replacing_file(out) as draft, draft.open("wb") as stream:
            np.save(stream, np.concatenate([result["vectors"] for result in results]))
    elif results:
        drawing.draw([result["circuit"] for result in results], out)
