"""`pregroup embed`."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice, tee
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import numpy as np
import typer

from lexicon.atomic import replacing_file
from pregroup import limits, parsing
from pregroup.cli import options
from pregroup.cli.sentences import Entry, Tally, entries, json_line
from pregroup.cluster import Cluster
from pregroup.compiler import collector_paused
from pregroup.embedding import Block, aligned, embed_block
from pregroup.notices import Notices

# Enough sentences to be worth starting a process for.
TASK_SENTENCES = 4_096


def embed(
    sentences: options.Sentences = None,
    files: options.Files = None,
    lexicon: options.LexiconFolder = None,
    model: options.Composition = None,
    goal: options.Goal = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    repair: options.Repair = True,
    memory_limit: options.MemoryLimit = limits.TENSOR_BYTES,
    jobs: Annotated[int | None, typer.Option(help="Processes to use.", show_default="one a core")] = None,
    scheduler: options.Scheduler = None,
    json: options.Json = False,
    out: Annotated[Path | None, typer.Option(help="Write to this file: .npy, or else text.")] = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
) -> None:
    """Give each sentence's vector, a row for each. The row of one that fails is NaN.

    Example: pregroup embed --file sentences.txt --out vectors.npy
    """
    given, again = tee(entries(sentences, files, encoding))
    tasks = iter(lambda: [entry.sentence for entry in islice(again, TASK_SENTENCES)], [])
    work = partial(
        _blocks,
        lexicon and lexicon.absolute(),
        model,
        memory_limit,
        goal=goal,
        grammar=grammar,
        pipeline=pipeline,
        repair=repair,
    )
    tally = Tally(strict)
    try:
        with Cluster(jobs, scheduler) as cluster:
            blocks = aligned(chain.from_iterable(cluster.map(work, chain([next(tasks, [])], tasks))))
            rows = _recorded(blocks, given, tally)
            if out and out.suffix.lower() == ".npy":
                with replacing_file(out) as draft, draft.open("wb") as stream:
                    _write_npy((block for _, block in rows), stream)
            else:
                with options.output(out) as text:
                    text.writelines(_lines(rows, json, "," if out and out.suffix.lower() == ".csv" else "\t"))
    finally:
        _model.cache_clear()
    tally.finish()


_model = lru_cache(1)(options.model_of)


@collector_paused()
def _blocks(
    lexicon: Path | None, composition: str | None, memory_limit: int, sentences: list[Any], **reading: Any
) -> list[Block]:
    """One task, in whichever process runs it."""
    model = _model(lexicon, composition)
    parsed = list(parsing.parse_all(sentences, **reading))
    starts = range(0, len(parsed) or 1, model.batch_size)
    return [embed_block(parsed[start : start + model.batch_size], model, memory_limit) for start in starts]


def _recorded(
    blocks: Iterable[Block], given: Iterator[Entry], tally: Tally
) -> Iterator[tuple[list[Entry], Block]]:
    notices = Notices()
    for block in blocks:
        own = list(islice(given, len(block.vectors)))
        for row, entry in enumerate(own):
            tally.record(entry, block.failures.get(row))
        notices.add(block.notices)
        yield own, block
    notices.tell()


def _write_npy(blocks: Iterable[Block], stream: BinaryIO) -> None:
    """Stream the rows, then correct their count: NumPy pads a header so that the count can grow."""
    header: dict[str, Any] = {}
    for block in blocks:
        vectors = block.vectors
        if not header:
            header = np.lib.format.header_data_from_array_1_0(np.ascontiguousarray(vectors[:0]))
            np.lib.format.write_array_header_1_0(stream, header)
        header["shape"] = (header["shape"][0] + len(vectors), *vectors.shape[1:])
        stream.write(vectors.astype(header["descr"], copy=False).tobytes())
    stream.seek(0)
    np.lib.format.write_array_header_1_0(stream, header)


def _lines(rows: Iterable[tuple[list[Entry], Block]], json: bool, separator: str) -> Iterator[str]:
    for own, block in rows:
        for row, (entry, vector) in enumerate(zip(own, block.vectors, strict=True)):
            if json:
                yield json_line(
                    entry, block.failures.get(row) or {"text": entry.text, "vector": vector.tolist()}
                )
            else:
                yield separator.join(map(str, vector.flat))
            yield "\n"
