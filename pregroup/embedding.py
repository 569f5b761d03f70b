"""Any number of sentences to vectors, a block at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from contraction import MemoryLimitError
from pregroup import limits, parsing
from pregroup.compiler import Batch, collector_paused, mixed_sizes, model_or_starter, raising
from pregroup.errors import USER_ERRORS, PregroupError, SetupError
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.model import Model
from pregroup.semantics.notices import Notices

if TYPE_CHECKING:
    from pregroup.parsing import Goal, GrammarName, Sentence
    from pregroup.syntax.pipeline import Pipeline


class Block(NamedTuple):
    """A row for each sentence. That of one in `failures` is NaN. `example` is a sentence that has words."""

    vectors: NDArray
    failures: dict[int, ValueError]
    example: Diagram | None
    notices: Notices


def embed(
    sentences: Iterable[Sentence] | str,
    model: Model | None = None,
    *,
    goal: Goal = None,
    grammar: GrammarName = None,
    pipeline: Pipeline = None,
    memory_limit: int = limits.TENSOR_BYTES,
) -> NDArray:
    """An array with a row for each sentence or, for a single string, its vector."""
    listed = [sentences] if isinstance(sentences, str) else sentences
    model = model_or_starter(model)
    reading = model.parse_options(goal=goal, grammar=grammar, pipeline=pipeline)
    vectors, notices = embed_diagrams(raising(parsing.parse_all(listed, **reading)), model, memory_limit)
    notices.tell()
    return vectors[0] if isinstance(sentences, str) else vectors


def embed_diagrams(diagrams: Iterable[Diagram], model: Model, memory_limit: int) -> tuple[NDArray, Notices]:
    """A row for each diagram, and what the user should be told of them."""
    diagrams = iter(diagrams)

    @collector_paused()
    def next_block() -> Block | None:
        chunk = list(islice(diagrams, model.batch_size))
        return embed_block(chunk, model, memory_limit, strict=True) if chunk else None

    rows, notices = [], Notices()
    for block in aligned(iter(next_block, None)):
        rows.append(block.vectors)
        notices.add(block.notices)
    rows = rows or [embed_block([], model, memory_limit).vectors]
    return rows[0] if len(rows) == 1 else np.concatenate(rows), notices


def embed_block(
    parsed: list[Diagram] | list[Diagram | PregroupError],
    model: Model,
    memory_limit: int,
    strict: bool = False,
) -> Block:
    """The vectors of some parsed sentences. Unless `strict`, one that fails does not stop the others."""
    failures: dict[int, ValueError] = {
        row: item for row, item in enumerate(parsed) if not isinstance(item, Diagram)
    }
    diagrams = {row: item for row, item in enumerate(parsed) if isinstance(item, Diagram)}
    vectors, notices = _evaluate(diagrams, failures, model, memory_limit, strict)

    finite = np.isfinite(vectors).all(axis=tuple(range(1, vectors.ndim)))
    for row in np.fromiter(diagrams, int)[~finite].tolist():
        failures[row] = PregroupError(f"the vector of {diagrams[row].text!r} overflows {vectors.dtype}")
        if strict:
            raise failures[row]
    if failures:
        rows = np.empty((len(parsed), *vectors.shape[1:]), vectors.dtype)
        rows[list(diagrams)] = vectors
        rows[list(failures)] = np.nan
        vectors = rows
    example = next((diagram for diagram in diagrams.values() if diagram.words), None)
    return Block(vectors, failures, example, notices)


def aligned(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, once their rows are known to have one size. A block with no words takes the others'."""
    first: Block | None = None
    waiting: list[Block] = []
    for block in blocks:
        waiting.append(block)
        first = first or (block if block.example else None)
        if first and first.example:
            if block.example and block.vectors.shape[1:] != first.vectors.shape[1:]:
                raise mixed_sizes(first.example, block.example)
            yield from (each if each.example else _resized(each, first.vectors) for each in waiting)
            waiting.clear()
    yield from waiting


def _resized(block: Block, like: NDArray) -> Block:
    vectors = np.zeros((len(block.vectors), *like.shape[1:]), like.dtype)
    vectors[list(block.failures)] = np.nan
    return block._replace(vectors=vectors)


def _evaluate(
    diagrams: dict[int, Diagram],
    failures: dict[int, ValueError],
    model: Model,
    memory_limit: int,
    strict: bool,
) -> tuple[NDArray, Notices]:
    """A row for each of the diagrams. Those that fail move to `failures`.

    They are one batch if the memory limit allows. A batch that fails is halved, until the cause stands alone.
    """
    rows = [row for row, diagram in diagrams.items() if diagram.words]
    notices = Notices.of([diagram for diagram in diagrams.values() if not diagram.words], model)
    parts: list[NDArray] = []
    start, size = 0, len(rows)
    while start < len(rows):
        chosen = [diagrams[row] for row in rows[start : start + size]]
        try:
            part, own = _first_rows(chosen, model, memory_limit)
        except USER_ERRORS as error:
            is_of_all = isinstance(error, MemoryLimitError) and error.row is None and len(chosen) > 1
            if isinstance(error, SetupError) or (strict and not is_of_all):
                raise
            size = (len(chosen) + 1) // 2
            if len(chosen) == 1:
                failures[rows[start]] = error.with_traceback(None)
                del diagrams[rows.pop(start)]
            continue
        if parts and part.shape[1:] != parts[0].shape[1:]:
            raise mixed_sizes(diagrams[rows[0]], chosen[0])
        parts.append(part)
        notices.add(own)
        start, size = start + len(part), 2 * len(part)
    # With no sentences, an empty one gives the rows' size.
    parts = parts or [_first_rows([Diagram("", (), (), ())], model, limits.TENSOR_BYTES)[0][:0]]
    vectors = parts[0] if len(parts) == 1 else np.concatenate(parts)
    if len(vectors) < len(diagrams):
        filled, vectors = vectors, np.zeros((len(diagrams), *vectors.shape[1:]), vectors.dtype)
        vectors[[bool(diagram.words) for diagram in diagrams.values()]] = filled
    return vectors, notices


def _first_rows(diagrams: list[Diagram], model: Model, memory_limit: int) -> tuple[NDArray, Notices]:
    batch = Batch(diagrams, model, memory_limit, once=True)
    with np.errstate(over="ignore", invalid="ignore"):
        return batch.evaluate(threads=1), batch.notices(model)
