"""`pregroup similarity`."""

from collections.abc import Iterator
from itertools import chain
from json import dumps

from pregroup import comparison, limits, parsing
from pregroup.cli import options
from pregroup.cli.sentences import Entry, Tally
from pregroup.errors import USER_ERRORS, PregroupError, SetupError
from pregroup.tables import read_pairs


def similarity(
    sentences: options.Sentences = None,
    files: options.PairFiles = None,
    lexicon: options.LexiconFolder = None,
    model: options.Composition = None,
    goal: options.Goal = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    repair: options.Repair = True,
    memory_limit: options.MemoryLimit = limits.TENSOR_BYTES,
    json: options.Json = False,
    out: options.Out = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
) -> None:
    """Print the cosine of two sentences' meanings, or of each pair in a table.

    Example: pregroup similarity "The dog bit the man." "The man was bitten by the dog."
    """
    if len(sentences or ()) != 2 and (sentences or not files):
        raise PregroupError("give two sentences, each in quotes, or --file with a table of pairs")
    pairs = list(_pairs(sentences, files, encoding))
    chosen, tally = options.model_of(lexicon, model), Tally(strict)
    parsed = parsing.parse_all(
        chain.from_iterable(pair[1:] for pair in pairs), goal, grammar, pipeline=pipeline, repair=repair
    )
    with options.output(out) as stream:
        for place, a, b in pairs:
            diagrams = next(parsed), next(parsed)
            try:
                cosine = comparison.similarity(*diagrams, chosen, memory_limit=memory_limit)
            except SetupError:
                raise
            except USER_ERRORS as error:
                tally.record(Entry(place, a), error)
                line = dumps({"a": a, "b": b, "error": str(error)}) if json else "nan"
            else:
                tally.record(Entry(place, a))
                line = dumps({"a": a, "b": b, "similarity": cosine}) if json else f"{cosine:.6f}"
            print(line, file=stream)
    tally.finish()


def _pairs(
    sentences: list[str] | None, files: list[str] | None, encoding: str
) -> Iterator[tuple[str, str, str]]:
    if sentences:
        yield "the pair", sentences[0], sentences[1]
    for file in files or ():
        for pair in read_pairs(file, encoding, scored=False):
            yield f"{file}, line {pair.line}", pair.a, pair.b
