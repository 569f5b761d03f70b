"""`pregroup learn`."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from pregroup.cli import options
from pregroup.io.textfiles import printable, read_text, tidy
from pregroup.learning.settings import Settings

_LOG_SECONDS = 15


def _option(help: str, metavar: str | None = None) -> Any:
    return typer.Option(help=help, metavar=metavar)


def learn(
    corpus: Annotated[
        list[str], typer.Argument(help="Text, CoNLL-U or tables, plain or compressed; folders; or -.")
    ],
    out: Annotated[Path, _option("The lexicon's folder.", "FOLDER")],
    model: Annotated[str, _option("The composition model that the lexicon is for.")] = Settings.model,
    encoding: options.Encoding = Settings.encoding,
    language: Annotated[str, _option("The lemma table: en, de, … or none.")] = Settings.language,
    vocabulary: Annotated[int, _option("Keep this many words.")] = Settings.vocabulary,
    min_count: Annotated[int, _option("Leave out words seen less often.")] = Settings.min_count,
    contexts: Annotated[
        int, _option("Count this many of the commonest words as contexts.")
    ] = Settings.contexts,
    window: Annotated[int, _option("Context words on each side.")] = Settings.window,
    weighting: Annotated[
        str, _option("ppmi, ratio (the 2011 paper's), tfidf or count.")
    ] = Settings.weighting,
    reduction: Annotated[str, _option("svd, nmf or none.")] = Settings.reduction,
    dimension: Annotated[int, _option("The dimension to reduce to.")] = Settings.dimension,
    vectors: Annotated[
        str | None, _option("Import the noun space: word vectors, or a spaCy pipeline.", "SOURCE")
    ] = None,
    pipeline: options.Pipeline = Settings.pipeline,
    words: Annotated[
        str | None, _option("Parse only sentences that hold a word of this file.", "PATH")
    ] = None,
    cap: Annotated[int | None, _option("Parse at most this many sentences for each word.")] = None,
    longest: Annotated[int, _option("Do not parse sentences of more words.")] = Settings.longest,
    occurrences: Annotated[
        int, _option("Distinct argument tuples kept for a word in a frame.")
    ] = Settings.occurrences,
    phrases: Annotated[
        int, _option("Phrases for the regression model or the teacher; 0 for none.")
    ] = Settings.phrases,
    ridge: Annotated[float, _option("The regression's penalty.")] = Settings.ridge,
    teacher: Annotated[
        str | None, _option("For --model affine or roles: a sentence encoder to learn from.")
    ] = None,
    wordnet: Annotated[str | None, _option("For --model roles: WordNet's database.", "FOLDER")] = None,
    start: Annotated[
        str, _option("For roles and lexical-function: the lexicon whose words to start from.", "FOLDER")
    ] = Settings.start,
    pairs: Annotated[
        list[str] | None, _option("For --model roles: rated pairs to learn from. May be repeated.", "PATH")
    ] = None,
    seed: Annotated[int, _option("Seeds whatever is random.")] = Settings.seed,
    jobs: Annotated[int | None, _option("Local processes; by default one for each core.")] = None,
    scheduler: options.Scheduler = None,
    cache: Annotated[
        Path | None, _option("Keep counts and parses here, not in the user's cache.", "FOLDER")
    ] = None,
    columns: options.Columns = None,
) -> None:
    """Learn a lexicon from a corpus. After an interruption, run the same command to resume.

    This needs the `learn` extra.

    --vectors reads a .bin file in word2vec's binary format, and any other file as a word and its numbers on
    each line, where a non-breaking space is part of the word. For fastText, give the .vec. If a .zip holds
    several files of vectors, name one, as in glove.6B.zip/glove.6B.300d.txt.

    --ridge is a multiple of the arguments' mean squared length.

    Example: pregroup learn corpus/ --out my-lexicon
    """
    arguments = dict(locals())
    from pregroup import learning

    arguments["corpus"] = options.with_columns(corpus, arguments.pop("columns"))
    if words is not None:
        arguments["words"] = re.findall(r'[^\s,;"]+', tidy(read_text(words, encoding)))
    with _progress() as progress:
        lexicon = learning.learn(**arguments, progress=progress)
    size, read = len(lexicon.tables["words"]), lexicon.settings["corpus"]["words"]
    print(printable(f"wrote {out}: {size:,} words, from a corpus of {read:,}"), file=sys.stderr)


@contextmanager
def _progress() -> Iterator[Callable[[str, int, int | None], None]]:
    """Bars on a terminal. In a log, a line when a stage ends, and now and then before."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    bars = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True))
    tasks: dict[str, Any] = {}
    logged = time.monotonic()

    def draw(stage: str, done: int, total: int | None) -> None:
        if stage not in tasks:
            tasks[stage] = bars.add_task(stage, total=total)
        bars.update(tasks[stage], completed=done, total=total)

    def log(stage: str, done: int, total: int | None) -> None:
        nonlocal logged
        if done == total or time.monotonic() > logged + _LOG_SECONDS:
            logged = time.monotonic()
            print(f"{stage}: {done:,}" + (f" of {total:,}" if total else ""), file=sys.stderr)

    if sys.stderr.isatty():
        with bars:
            yield draw
    else:
        yield log
