"""`pregroup parse`."""

from pregroup.cli import options
from pregroup.cli.groups import Reading, Streams, grouped
from pregroup.cli.reports import print_results, reduction_text
from pregroup.cli.sentences import Tally, entries
from pregroup.grammar.reduction.diagram import Diagram


@grouped
def parse(
    sentences: options.Sentences = None,
    files: options.Files = None,
    *,
    reading: Reading,
    types: options.Types = None,
    streams: Streams,
) -> None:
    """Give each word its type, and show the reduction.

    Example: pregroup parse "Cats like milk." --json
    """
    tally = Tally(streams.strict)
    diagrams = tally.each(
        entries(sentences, files, streams.encoding),
        lambda diagram: diagram,
        types=options.types_of(types),
        **reading.keywords(streams.encoding),
    )
    print_results(diagrams, streams, reduction_text, Diagram.to_dict)
    tally.finish()
