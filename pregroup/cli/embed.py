"""`pregroup embed`."""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice, tee
from typing import Annotated, Any, BinaryIO

import numpy as np
import typer

from lexicon.atomic import replacing_file
from pregroup import parsing
from pregroup.cli import options
from pregroup.cli.groups import Meaning, Reading, Streams, grouped
from pregroup.cli.inputs import Entry, entries
from pregroup.cli.sentences import LineColumn, Tally, json_line
from pregroup.compiler import collector_paused
from pregroup.compiler.embedding import Block, aligned, embed_block
from pregroup.errors import PregroupError
from pregroup.io.cluster import Cluster
from pregroup.semantics import Model
from pregroup.semantics.notices import Notices
from pregroup.syntax.block import Trees
from pregroup.syntax.tree import Tree

# Enough sentences to be worth starting a process for.
TASK_SENTENCES = 4_096


@grouped
def embed(
    sentences: options.Sentences = None,
    files: options.Files = None,
    *,
    meaning: Meaning,
    reading: Reading,
    jobs: Annotated[int | None, typer.Option(help="Processes to use.", show_default="one a core")] = None,
    scheduler: options.Scheduler = None,
    streams: Streams,
    columns: options.Columns = None,
) -> None:
    """Give each sentence's vector, a row for each. The row of one that fails is NaN.

    The suffix of --out chooses the format: .npy, .csv, .jsonl, or else text with tabs.

    Example: pregroup embed --file sentences.txt --out vectors.npy
    """
    given, again = tee(entries(sentences, options.with_columns(files, columns), streams.encoding))
    tasks = iter(partial(_task, again), [])
    if meaning.lexicon and meaning.lexicon.exists():  # a worker has a working folder of its own
        meaning = replace(meaning, lexicon=meaning.lexicon.absolute())
    work = partial(_blocks, uuid.uuid4(), meaning, reading.keywords(streams.encoding))
    tally = Tally(streams.strict)
    with Cluster(jobs, scheduler) as cluster:
        blocks = aligned(chain.from_iterable(cluster.map(work, chain([next(tasks, [])], tasks))))
        rows = _recorded(blocks, given, tally)
        if streams.out and streams.out.suffix.lower() == ".npy":
            with replacing_file(streams.out) as draft, draft.open("wb") as stream:
                _write_npy((block for _, block in rows), stream)
        else:
            with options.output(streams.out) as text:
                text.writelines(_lines(rows, streams.json, options.separator_of(streams.out)))
    tally.finish()


@collector_paused()
def _task(given: Iterator[Entry]) -> Sequence[Any]:
    """Trees go to another process as columns."""
    sentences: list[Any] = [entry.sentence for entry in islice(given, TASK_SENTENCES)]
    return Trees.of(sentences) if {*map(type, sentences)} == {Tree} else sentences


@lru_cache(1)
def _model(run: uuid.UUID, meaning: Meaning) -> Model:
    """Kept for one `run` only: by a worker's next, the folder may hold another lexicon."""
    return meaning.load()


@collector_paused()
def _blocks(
    run: uuid.UUID, meaning: Meaning, reading: dict[str, Any], sentences: Sequence[Any]
) -> list[Block]:
    """One task, in whichever process runs it."""
    model = _model(run, meaning)
    blocks = parsing.parse_blocks(sentences, model.batch_size, **model.parse_options(**reading))
    return [embed_block(block, model, meaning.memory_limit) for block in (blocks if sentences else [[]])]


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
        if np.iscomplexobj(vectors) and "c" not in header["descr"]:
            raise PregroupError("the first sentences' vectors were real, and later ones are complex")
        header["shape"] = (header["shape"][0] + len(vectors), *vectors.shape[1:])
        stream.write(vectors.astype(header["descr"], copy=False).tobytes())
    stream.seek(0)
    np.lib.format.write_array_header_1_0(stream, header)


def _lines(rows: Iterable[tuple[list[Entry], Block]], json: bool, separator: str | None) -> Iterator[str]:
    lines = LineColumn(separator)
    for own, block in rows:
        for row, (entry, vector) in enumerate(zip(own, block.vectors, strict=True)):
            if json:
                if np.iscomplexobj(vector):
                    vector = np.stack([vector.real, vector.imag], axis=-1)
                yield json_line(
                    entry, block.failures.get(row) or {"text": entry.text, "vector": vector.tolist()}
                )
            else:
                yield lines.before(entry, range(1, vector.size + 1))
                yield (separator or "\t").join(map(str, vector.flat))
            yield "\n"
