"""`pregroup logic`: the logical forms of a text, and their truth in a world."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pregroup.cli import options
from pregroup.errors import USER_ERRORS, PregroupError, SetupError

if TYPE_CHECKING:
    from pregroup.cli.inputs import Entry
    from pregroup.logic import Term, World

_WIDTH = 100


class Notation(StrEnum):
    unicode = "unicode"
    ascii = "ascii"
    latex = "latex"


def logic(
    texts: Annotated[
        list[str] | None,
        typer.Argument(help="Texts of one or more sentences, each in quotes.", show_default=False),
    ] = None,
    files: options.Files = None,
    world: Annotated[
        Path | None, typer.Option("--world", help="Check each reading in this JSON world.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every reading, and not only the first.")] = False,
    notation: Annotated[Notation, typer.Option("--notation", help="How to print terms.")] = Notation.unicode,
    terms: Annotated[
        bool, typer.Option("--term", help="The input is lambda terms, and not English.")
    ] = False,
    article: Annotated[
        bool, typer.Option("--article", help="Read the input as one text, or as one for each # newdoc.")
    ] = False,
    generic: Annotated[
        str | None,
        typer.Option("--generic", metavar="SHARE", help="The least share that a generic asks for."),
    ] = None,
    scales: options.Scales = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
    out: options.Out = None,
    strict: options.Strict = False,
    columns: options.Columns = None,
) -> None:
    """Translate text to typed lambda terms, one for each scoping, and check them in a world.

    Example: pregroup logic "Every student read a book" --all
    """
    from pregroup.analysis.phrases.scales import checked_scales
    from pregroup.cli.inputs import entries
    from pregroup.cli.sentences import Tally, json_line
    from pregroup.grammar import Grammar
    from pregroup.logic import SCALES, World, read_term, readings
    from pregroup.logic.worlds.worldfile import read_json

    if generic and not world:
        raise PregroupError("--generic sets a threshold in a world, so it needs --world")
    if grammar and (terms or article):
        raise PregroupError(
            "--grammar gives the term of one sentence at a time, so it takes no --term or --article"
        )
    rules = Grammar.load(grammar, encoding) if grammar else None
    given = entries(texts, options.with_columns(files, columns), encoding, prose=not terms)
    model = World.load(world, generic=generic, encoding=encoding) if world else None
    table = checked_scales(read_json(scales, encoding)) if scales else SCALES
    # A file's results are for other programs, so each of its lines gives one.
    tally, width = Tally(strict), None if as_json or (files and not article) else _WIDTH
    with options.output(out) as stream:
        for entry, sentences in _texts(given, article):
            try:
                if terms:
                    found: Any = [read_term(" ".join(map(str, sentences)))]
                elif rules:
                    found = readings(sentences[0], grammar=rules)
                else:
                    found = readings(sentences, scales=table, pipeline=pipeline)
                    for repair in (tree.repair for tree in found.article if tree.repair):
                        logging.getLogger(__name__).warning("%s: %s", entry.place, repair)
                results = [
                    _result(term, notation, width, model, as_json) for term in found[: None if every else 1]
                ]
            except SetupError:
                raise
            except USER_ERRORS as error:
                tally.record(entry, error)
                print(
                    json_line(entry, error) if as_json else "",
                    end="\n" * (as_json or bool(files)),
                    file=stream,
                )
                continue
            tally.record(entry)
            if as_json:
                print(json_line(entry, {"text": entry.text, "readings": results}), file=stream)
            else:
                for number, result in enumerate(results, 1):
                    print(_described(result, f"{number}. " if every else ""), file=stream)
    tally.finish()


def _texts(given: Iterable[Entry], article: bool) -> Iterator[tuple[Entry, list[Any]]]:
    """Each text's first entry, and its sentences."""
    from pregroup.logic.translation.articles import starts_article

    text: list[Entry] = []
    for entry in given:
        if text and starts_article(entry.sentence):
            yield text[0], [member.sentence for member in text]
            text = []
        if article:
            text.append(entry)
        else:
            yield entry, [entry.sentence]
    if text:
        yield text[0], [member.sentence for member in text]


def _result(
    term: Term, notation: Notation, width: int | None, world: World | None, as_json: bool
) -> dict[str, Any]:
    result: dict[str, Any] = {"term": term.show(notation, width), "type": term.type}
    if world and result["type"] == "t":
        result["value"] = world.evaluate(term)
        result["evidence"] = [step.to_dict() if as_json else str(step) for step in world.evidence(term)]
    elif world:
        result["answer"] = [
            member if isinstance(member, int) else str(member) for member in world.answer(term)
        ]
    return result


def _described(result: dict[str, Any], label: str) -> str:
    from pregroup.io.textfiles import printable

    lines = result["term"].split("\n")
    if "value" in result:
        lines += [str(result["value"]).lower(), *(f"  {step}" for step in result["evidence"])]
    if "answer" in result:
        lines.append(f"answer: {', '.join(printable(str(member)) for member in result['answer']) or 'none'}")
    return label + f"\n{' ' * len(label)}".join(lines)
