"""`pregroup parse`."""

from typing import Annotated, Any

import typer

from pregroup import limits, parsing
from pregroup.cli import options
from pregroup.cli.groups import Reading, Streams, grouped
from pregroup.cli.inputs import entries
from pregroup.cli.reports import print_results, reduction_text
from pregroup.cli.sentences import Tally
from pregroup.grammar.reduction.diagram import Diagram


@grouped
def parse(
    sentences: options.Sentences = None,
    files: options.Files = None,
    *,
    reading: Reading,
    types: options.Types = None,
    heads: options.Heads = None,
    alternatives: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=limits.ALTERNATIVES, help="Show the N likeliest diagrams."),
    ] = None,
    streams: Streams,
    columns: options.Columns = None,
) -> None:
    """Give each word its type, and show the reduction.

    Example: pregroup parse "Cats like milk." --json
    """
    tally = Tally(streams.strict)
    keywords: dict[str, Any] = reading.keywords(streams.encoding) | options.fixed(types, heads)
    given = entries(sentences, options.with_columns(files, columns), streams.encoding)

    def likeliest(diagram: Diagram) -> list[Diagram]:
        if diagram.confidence is None:
            return [diagram]
        return parsing.alternatives(diagram.text, alternatives or 1, **keywords)

    if alternatives:
        print_results(tally.each(given, likeliest, **keywords), streams, _ranked_text, _ranked_json)
    else:
        diagrams = tally.each(given, lambda diagram: diagram, **keywords)
        print_results(diagrams, streams, reduction_text, Diagram.to_dict)
    tally.finish()


def _ranked_text(diagrams: list[Diagram]) -> str:
    def heading(rank: int, sure: float | None) -> str:
        return f"{rank}." if sure is None else f"{rank}. confidence {sure:.2f}"

    return "\n\n".join(
        f"{heading(rank, diagram.confidence)}\n{reduction_text(diagram)}"
        for rank, diagram in enumerate(diagrams, 1)
    )


def _ranked_json(diagrams: list[Diagram]) -> dict[str, Any]:
    """The first diagram, which `Diagram.from_dict` reads, with the others beside it."""
    first, *others = (diagram.to_dict() | {"confidence": diagram.confidence} for diagram in diagrams)
    return first | {"alternatives": others}
