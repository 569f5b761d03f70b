"""`pregroup nearest`."""

from json import dumps
from typing import Annotated

import typer

from pregroup.cli import options
from pregroup.cli.groups import Meaning, grouped
from pregroup.compiler import ranking as search


@grouped
def nearest(
    phrase: Annotated[str, typer.Argument(help="A word, or a phrase or sentence in quotes.")],
    count: Annotated[int, typer.Option(min=1, help="How many words to list.")] = 10,
    *,
    meaning: Meaning,
    goal: options.Goal = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    json: options.Json = False,
    out: options.Out = None,
) -> None:
    """List the lexicon's words nearest to a word or phrase, each after its cosine.

    Example: pregroup nearest "a young dog"
    """
    reading = {"goal": goal, "grammar": grammar, "pipeline": pipeline}
    neighbours = search.nearest(
        phrase, meaning.load(), count=count, memory_limit=meaning.memory_limit, **reading
    )
    with options.output(out) as stream:
        for neighbour in neighbours:
            if json:
                print(dumps(neighbour._asdict()), file=stream)
            else:
                stream.write(options.scored_line(neighbour.similarity, neighbour.word, out))
