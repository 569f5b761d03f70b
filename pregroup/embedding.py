"""Any number of sentences to vectors, a block at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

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
    diagrams = raising(parsing.parse_all(listed, goal, grammar, pipeline=pipeline))
    vectors, notices = embed_diagrams(diagrams, model_or_starter(model), memory_limit)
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
    return np.concatenate(rows or [embed_block([], model, memory_limit).vectors]), notices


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
    try:
        vectors = _evaluate(list(diagrams.values()), model, memory_limit)
    except USER_ERRORS as cause:
        if strict or isinstance(cause, SetupError):
            raise
        for row in list(diagrams):
            try:
                Batch([diagrams[row]], model, memory_limit, once=True)
            except USER_ERRORS as error:
                failures[row] = error
                del diagrams[row]
        vectors = _evaluate(list(diagrams.values()), model, memory_limit)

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
    return Block(vectors, failures, example, Notices.of(diagrams.values(), model))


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


def _evaluate(diagrams: list[Diagram], model: Model, memory_limit: int) -> NDArray:
    # With no sentences, an empty one gives the rows' size.
    batch = Batch(diagrams or [Diagram("", (), (), ())], model, memory_limit, once=True)
    with np.errstate(over="ignore", invalid="ignore"):
        return batch.evaluate()[: len(diagrams)]
