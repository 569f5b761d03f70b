"""Any number of sentences to vectors, a block at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from contraction import MemoryLimitError
from contraction.compiled import Ints
from pregroup import limits, parsing
from pregroup.compiler import collector_paused, first_rows, mixed_sizes, model_or_starter, raising_blocks
from pregroup.compiler.workers import shared
from pregroup.errors import USER_ERRORS, PregroupError, SetupError
from pregroup.grammar.reduction.block import NO_WORDS, Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.model import Model
from pregroup.semantics.notices import Notices
from pregroup.syntax.parser.foreign import one_notice

if TYPE_CHECKING:
    from pregroup.parsing import Goal, GrammarName, Sentence
    from pregroup.syntax.pipeline import Pipeline


class Block(NamedTuple):
    """A row for each sentence. That of one in `failures` is NaN. `example` is one that has words, if any."""

    vectors: NDArray
    failures: dict[int, ValueError]
    example: Sequence[Diagram]
    notices: Notices


def embed(
    sentences: Iterable[Sentence] | str,
    model: Model | None = None,
    *,
    goal: Goal = None,
    grammar: GrammarName = None,
    pipeline: Pipeline = None,
    memory_limit: int = limits.TENSOR_BYTES,
    jobs: int | None = None,
) -> NDArray:
    """An array with a row for each sentence or, for a single string, its vector.

    A large input is shared among `jobs` processes, by default OMP_NUM_THREADS, or else one a core.
    """
    listed = [sentences] if isinstance(sentences, str) else sentences
    is_default, model = model is None, model_or_starter(model)
    reading = model.parse_options(goal=goal, grammar=grammar, pipeline=pipeline)
    # A worker could make other words than this process would, so it gets no model but the default.
    work = partial(_listed_blocks, reading, memory_limit) if is_default else None
    here = partial(_blocks, model, reading, memory_limit)
    with closing(shared(listed, reading, jobs, here, work)) as blocks, one_notice():
        vectors, notices = _joined(blocks, model, memory_limit)
    notices.tell()
    return vectors[0] if isinstance(sentences, str) else vectors


def embed_diagrams(diagrams: Iterable[Diagram], model: Model, memory_limit: int) -> tuple[NDArray, Notices]:
    """A row for each diagram, and what the user should be told of them."""
    return _joined(_blocks(model, {}, memory_limit, diagrams, 0), model, memory_limit)


def _blocks(
    model: Model, reading: dict[str, Any], memory_limit: int, sentences: Iterable[Sentence], before: int
) -> Iterator[Block]:
    """Those of some sentences, which come after so many others."""
    blocks = raising_blocks(parsing.parse_blocks(sentences, model.batch_size, **reading), before)

    @collector_paused()
    def next_block() -> Block | None:
        diagrams = next(blocks, None)
        return None if diagrams is None else embed_block(diagrams, model, memory_limit, strict=True)

    return iter(next_block, None)


def _listed_blocks(
    reading: dict[str, Any], memory_limit: int, sentences: Iterable[Sentence], before: int
) -> list[Block]:
    return [*_blocks(model_or_starter(None), reading, memory_limit, sentences, before)]


def _joined(blocks: Iterable[Block], model: Model, memory_limit: int) -> tuple[NDArray, Notices]:
    rows, notices = [], Notices()
    for block in aligned(blocks):
        rows.append(block.vectors)
        notices.add(block.notices)
    rows = rows or [embed_block([], model, memory_limit).vectors]
    return rows[0] if len(rows) == 1 else np.concatenate(rows), notices


def embed_block(
    parsed: Iterable[Diagram | PregroupError], model: Model, memory_limit: int, strict: bool = False
) -> Block:
    """The vectors of some parsed sentences. Unless `strict`, one that fails does not stop the others."""
    diagrams = Diagrams.of(parsed)
    failures: dict[int, ValueError] = {}
    notices = Notices()
    for row in diagrams.wordless:
        if error := diagrams.errors.get(diagrams.rows.item(row)):
            failures[row] = error
        else:
            notices.wordless[diagrams.text(row)] = None
    rows, vectors = _evaluate(diagrams, failures, notices, model, memory_limit, strict)
    if not np.isfinite(vectors).all():
        for row in rows[~np.isfinite(vectors).all(axis=tuple(range(1, vectors.ndim)))].tolist():
            failures[row] = PregroupError(f"the vector of {diagrams[row].text!r} overflows {vectors.dtype}")
            if strict:
                raise failures[row]
    if len(rows) < len(diagrams):
        filled, vectors = vectors, np.zeros((len(diagrams), *vectors.shape[1:]), vectors.dtype)
        vectors[rows] = filled
    if failures:
        vectors[list(failures)] = np.nan
    # A lone sentence is not looked at for this, and a larger block is not kept for it.
    example = diagrams if len(diagrams) == len(rows) == 1 else [diagrams[row] for row in rows[:1].tolist()]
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
                raise mixed_sizes(first.example[0], block.example[0])
            yield from (each if each.example else _resized(each, first.vectors) for each in waiting)
            waiting.clear()
    yield from waiting


def _resized(block: Block, like: NDArray) -> Block:
    vectors = np.zeros((len(block.vectors), *like.shape[1:]), like.dtype)
    vectors[list(block.failures)] = np.nan
    return block._replace(vectors=vectors)


def _evaluate(
    diagrams: Diagrams,
    failures: dict[int, ValueError],
    notices: Notices,
    model: Model,
    memory_limit: int,
    strict: bool,
) -> tuple[Ints, NDArray]:
    """The rows that have words and do not fail, and their vectors. It adds to `failures` and `notices`.

    They are one batch if the memory limit allows. A batch that fails is halved, until the cause stands alone.
    """
    rows = diagrams.lengths.nonzero()[0]
    parts: list[NDArray] = []
    start, size = 0, len(rows)
    while start < len(rows):
        chosen = diagrams.take(rows[start : start + size])
        try:
            part, own = first_rows(chosen, model, memory_limit)
        except USER_ERRORS as error:
            is_of_all = isinstance(error, MemoryLimitError) and error.row is None and len(chosen) > 1
            if isinstance(error, SetupError) or (strict and not is_of_all):
                raise
            size = (len(chosen) + 1) // 2
            if len(chosen) == 1:
                failures[rows.item(start)] = error.with_traceback(None)
                rows = np.delete(rows, start)
            continue
        if parts and part.shape[1:] != parts[0].shape[1:]:
            raise mixed_sizes(diagrams[rows.item(0)], chosen[0])
        parts.append(part)
        notices.add(own)
        start, size = start + len(part), 2 * len(part)
    # With no sentences, an empty one gives the rows' size.
    parts = parts or [first_rows(Diagrams.of([NO_WORDS]), model, limits.TENSOR_BYTES)[0][:0]]
    return rows, parts[0] if len(parts) == 1 else np.concatenate(parts)
