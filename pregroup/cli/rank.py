"""`pregroup rank`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from pregroup import parsing
from pregroup.cli import options
from pregroup.cli.groups import Meaning, Reading, Streams, grouped
from pregroup.cli.inputs import Entry, entries
from pregroup.cli.sentences import Tally, json_line
from pregroup.compiler import ranking as search
from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram


@grouped
def rank(
    query: Annotated[str, typer.Argument(help="The sentence or phrase to compare with, in quotes.")],
    sentences: options.Sentences = None,
    files: options.Files = None,
    count: Annotated[int | None, typer.Option(min=1, help="How many to list.", show_default="all")] = None,
    *,
    meaning: Meaning,
    reading: Reading,
    streams: Streams,
    columns: options.Columns = None,
) -> None:
    """List sentences by their similarity to a query, the best first. One that fails is left out.

    Example: pregroup rank "A dog chases a ball." --file sentences.txt --count 5
    """
    given, tally = (
        entries(sentences, options.with_columns(files, columns), streams.encoding),
        Tally(streams.strict),
    )
    model = meaning.load()
    keywords = model.parse_options(**reading.keywords(streams.encoding))
    asked = parsing.parse(query, **keywords)
    places: list[Entry] = []

    def admitted(diagram: Diagram) -> Diagram:
        model.admit(Diagrams.of([diagram]), meaning.memory_limit)
        return diagram

    def diagrams() -> Iterator[Diagram]:
        for entry, result in tally.each(given, admitted, **keywords):
            if isinstance(result, Diagram):
                places.append(entry._replace(sentence=""))
                yield result

    matches = search.rank(asked, diagrams(), model, count=count, memory_limit=meaning.memory_limit)
    with options.output(streams.out) as stream:
        for row, text, cosine in matches:
            if streams.json:
                record = {"text": text, "similarity": cosine, "place": places[row].place}
                print(json_line(places[row], record), file=stream)
            else:
                stream.write(options.scored_line(cosine, text, streams.out))
    tally.finish()
