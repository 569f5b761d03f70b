"""`pregroup rank`."""

from collections.abc import Iterator
from json import dumps
from typing import Annotated

import typer

from pregroup import limits, search
from pregroup.cli import options
from pregroup.cli.sentences import Tally, entries
from pregroup.grammar.diagram import Diagram
from pregroup.textfiles import printable


def rank(
    query: Annotated[str, typer.Argument(help="The sentence or phrase to compare with, in quotes.")],
    sentences: options.Sentences = None,
    files: options.Files = None,
    count: Annotated[int | None, typer.Option(min=1, help="How many to list.", show_default="all")] = None,
    lexicon: options.LexiconFolder = None,
    model: options.Composition = None,
    goal: options.Goal = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    memory_limit: options.MemoryLimit = limits.TENSOR_BYTES,
    json: options.Json = False,
    out: options.Out = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
) -> None:
    """List sentences by their similarity to a query, the best first. One that fails is left out.

    Example: pregroup rank "A dog chases a ball." --file sentences.txt --count 5
    """
    given, chosen, tally = (
        entries(sentences, files, encoding),
        options.model_of(lexicon, model),
        Tally(strict),
    )
    reading = {"goal": goal, "grammar": grammar, "pipeline": pipeline}
    places: list[str] = []

    def admitted(diagram: Diagram) -> Diagram:
        chosen.admit(diagram, memory_limit)
        return diagram

    def diagrams() -> Iterator[Diagram]:
        for entry, result in tally.each(given, admitted, **reading):
            if isinstance(result, Diagram):
                places.append(entry.place)
                yield result

    matches = search.rank(query, diagrams(), chosen, count=count, memory_limit=memory_limit, **reading)
    with options.output(out) as stream:
        for row, text, cosine in matches:
            record = {"text": text, "similarity": cosine, "place": places[row]}
            print(dumps(record) if json else f"{cosine:.3f}\t{printable(text)}", file=stream)
    tally.finish()
