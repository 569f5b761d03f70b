"""`pregroup similarity`."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

import typer

from pregroup import parsing
from pregroup.cli import options
from pregroup.cli.groups import Meaning, Reading, Streams, grouped
from pregroup.cli.inputs import Entry, pairs_in
from pregroup.cli.sentences import LineColumn, Tally, json_line
from pregroup.compiler.comparison import notices_of, similarities_or_errors
from pregroup.errors import PregroupError
from pregroup.inspection import Split, split_diagrams
from pregroup.io.aligned import aligned
from pregroup.io.textfiles import printable
from pregroup.semantics.notices import Notices
from pregroup.semantics.terms import additive

_PAIRS_A_BLOCK = 1_024


class _Pair(NamedTuple):
    entry: Entry
    a: str
    b: str


@grouped
def similarity(
    sentences: options.Sentences = None,
    files: options.PairFiles = None,
    *,
    meaning: Meaning,
    reading: Reading,
    explain: Annotated[bool, typer.Option("--explain", help="Split the cosine by word and role.")] = False,
    streams: Streams,
    columns: options.Columns = None,
) -> None:
    """Print the cosine of two sentences' meanings, or of each pair in a table.

    Example: pregroup similarity "The dog bit the man." "The man was bitten by the dog."
    """
    if len(sentences or ()) != 2 and (sentences or not files):
        raise PregroupError("give two sentences, each in quotes, or --file with a table of pairs")
    if explain and options.separator_of(streams.out):
        raise PregroupError("--explain writes text or JSON, not a table: name a .txt or .jsonl file")
    pairs = [_Pair(Entry("the pair", sentences[0]), *sentences)] if sentences else []
    for file in options.with_columns(files, columns):
        pairs += [_Pair(a, str(a.text), str(b.text)) for a, b in pairs_in(file, streams.encoding)]
    results = _results(pairs, meaning, reading.keywords(streams.encoding), explain)
    tally, lines = Tally(streams.strict, "pairs"), LineColumn(options.separator_of(streams.out))
    with options.output(streams.out) as stream:
        for (entry, a, b), (cosine, split) in zip(pairs, results, strict=True):
            error = cosine if isinstance(cosine, ValueError) else None
            tally.record(entry, error)
            if streams.json:
                result: dict[str, Any] = {"error": str(error)} if error else {"similarity": cosine}
                result |= _split_json(split) if split else {}
                print(json_line(entry, {"a": a, "b": b} | result), file=stream)
            else:
                stream.write(lines.before(entry, ["similarity"]))
                print("nan" if error else f"{cosine:.6f}", file=stream)
                if split:
                    print(_split_text(split, a, b), file=stream)
    tally.finish()


def _results(
    pairs: list[_Pair], meaning: Meaning, reading: dict[str, Any], explain: bool
) -> Iterator[tuple[float | ValueError, Split | None]]:
    """A block at a time, in which each distinct sentence is parsed and contracted once."""
    model, notices = meaning.load(), Notices()
    if explain:
        additive(model)
    for start in range(0, len(pairs), _PAIRS_A_BLOCK):
        block = pairs[start : start + _PAIRS_A_BLOCK]
        texts = list(dict.fromkeys(text for pair in block for text in (pair.a, pair.b)))
        parsed = dict(zip(texts, parsing.parse_all(texts, **model.parse_options(**reading)), strict=True))
        errors = {text: item for text, item in parsed.items() if isinstance(item, PregroupError)}
        diagrams = {text: item for text, item in parsed.items() if not isinstance(item, PregroupError)}
        whole = [(diagrams[a], diagrams[b]) for _, a, b in block if a in diagrams and b in diagrams]
        cosines = iter(similarities_or_errors(whole, model, meaning.memory_limit))
        notices.add(notices_of(whole, model))
        for _, a, b in block:
            cosine = errors.get(a) or errors.get(b) or next(cosines)
            if explain and not isinstance(cosine, ValueError):
                yield cosine, split_diagrams(diagrams[a], diagrams[b], model=model)
            else:
                yield cosine, None
    notices.tell()


def _split_json(split: Split) -> dict[str, Any]:
    first, second = ([{"word": word, "role": role} for word, role in side] for side in split[:2])
    return {"first": first, "second": second, "shares": split.shares.tolist()}


def _split_text(split: Split, a: str, b: str) -> str:
    """For each sentence, each word's share of the cosine, and the other's word with most part in that."""
    lines = []
    for text, own, other, shares in (
        (a, split.first, split.second, split.shares),
        (b, split.second, split.first, split.shares.T),
    ):
        rows = [("word", "role", " share", "most with")]
        for (word, role), row in zip(own, shares, strict=True):
            most = int(abs(row).argmax()) if other else None
            partner = "" if most is None else f"{row[most]:+.3f} {', '.join(other[most])}"
            rows.append((word, role, f"{row.sum():+.3f}", partner))
        lines += ["", printable(text), aligned(rows)]
    return "\n".join(lines)
