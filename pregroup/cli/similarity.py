"""`pregroup similarity`."""

from collections.abc import Iterator
from json import dumps
from typing import Any, NamedTuple

from pregroup import parsing
from pregroup.cli import options
from pregroup.cli.groups import Meaning, Reading, Streams, grouped
from pregroup.cli.sentences import Entry, Tally
from pregroup.comparison import notices_of, similarities_or_errors
from pregroup.errors import PregroupError
from pregroup.io.tables import read_pairs
from pregroup.semantics.notices import Notices

_PAIRS_A_BLOCK = 1_024


class _Pair(NamedTuple):
    place: str
    a: str
    b: str


@grouped
def similarity(
    sentences: options.Sentences = None,
    files: options.PairFiles = None,
    *,
    meaning: Meaning,
    reading: Reading,
    streams: Streams,
) -> None:
    """Print the cosine of two sentences' meanings, or of each pair in a table.

    Example: pregroup similarity "The dog bit the man." "The man was bitten by the dog."
    """
    if len(sentences or ()) != 2 and (sentences or not files):
        raise PregroupError("give two sentences, each in quotes, or --file with a table of pairs")
    pairs = [_Pair("the pair", *sentences)] if sentences else []
    for file in files or ():
        rows = read_pairs(file, streams.encoding, scored=False)
        pairs += [_Pair(f"{file}, line {row.line}", row.a, row.b) for row in rows]
    cosines = _cosines(pairs, meaning, reading.keywords(streams.encoding))
    tally = Tally(streams.strict, "pairs")
    with options.output(streams.out) as stream:
        for (place, a, b), cosine in zip(pairs, cosines, strict=True):
            error = cosine if isinstance(cosine, ValueError) else None
            tally.record(Entry(place, a), error)
            if streams.json:
                result = {"error": str(error)} if error else {"similarity": cosine}
                print(dumps({"a": a, "b": b} | result), file=stream)
            else:
                print("nan" if error else f"{cosine:.6f}", file=stream)
    tally.finish()


def _cosines(pairs: list[_Pair], meaning: Meaning, reading: dict[str, Any]) -> Iterator[float | ValueError]:
    """A block at a time, in which each distinct sentence is parsed and contracted once."""
    model, notices = meaning.load(), Notices()
    for start in range(0, len(pairs), _PAIRS_A_BLOCK):
        block = pairs[start : start + _PAIRS_A_BLOCK]
        texts = list(dict.fromkeys(text for pair in block for text in (pair.a, pair.b)))
        parsed = dict(zip(texts, parsing.parse_all(texts, **reading), strict=True))
        errors = {text: item for text, item in parsed.items() if isinstance(item, PregroupError)}
        diagrams = {text: item for text, item in parsed.items() if not isinstance(item, PregroupError)}
        whole = [(diagrams[a], diagrams[b]) for _, a, b in block if a in diagrams and b in diagrams]
        cosines = iter(similarities_or_errors(whole, model, meaning.memory_limit))
        notices.add(notices_of(whole, model))
        for _, a, b in block:
            yield errors.get(a) or errors.get(b) or next(cosines)
    notices.tell()
