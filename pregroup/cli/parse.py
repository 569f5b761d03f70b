"""`pregroup parse`."""

from pregroup.cli import options
from pregroup.cli.reports import print_results, reduction_text
from pregroup.cli.sentences import Tally, entries
from pregroup.grammar.diagram import Diagram


def parse(
    sentences: options.Sentences = None,
    files: options.Files = None,
    goal: options.Goal = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    repair: options.Repair = True,
    types: options.Types = None,
    json: options.Json = False,
    out: options.Out = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
) -> None:
    """Give each word its type, and show the reduction.

    Example: pregroup parse "Cats like milk." --json
    """
    tally = Tally(strict)
    diagrams = tally.each(
        entries(sentences, files, encoding),
        lambda diagram: diagram,
        goal=goal,
        grammar=grammar,
        pipeline=pipeline,
        repair=repair,
        types=options.types_of(types),
    )
    with options.output(out) as stream:
        print_results(diagrams, stream, reduction_text, Diagram.to_dict if json else None)
    tally.finish()
