"""Sharing a large input among processes, which need no main guard and run none of the user's code."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence, Sized
from functools import partial
from itertools import chain, count, groupby, islice
from operator import itemgetter
from typing import Any, TypeAlias, TypeVar

from contraction.batch import default_threads
from pregroup import parsing
from pregroup.errors import PregroupError
from pregroup.syntax.block import Trees
from pregroup.syntax.parser import description
from pregroup.syntax.tree import Tree

_Result = TypeVar("_Result")
#: What is done to some sentences, which come after so many others.
Work: TypeAlias = Callable[[Any, int], Iterable[_Result]]

#: For text and for trees: the fewest sentences that repay starting processes, and those of one task.
SIZES = {str: (2_000, 250), Tree: (40_000, 4_000)}


def shared(
    sentences: Any,
    reading: dict[str, Any],
    jobs: int | None,
    here: Work[_Result],
    there: Work[_Result] | None,
) -> Generator[_Result, None, None]:
    """What `here` gives. A worker does the same by `there` or, with none, only parses the text."""
    if jobs is not None and not (isinstance(jobs, int) and jobs > 0):
        raise PregroupError(f"jobs must be a whole number, 1 or more, not {jobs!r}")
    size = len(sentences) if isinstance(sentences, Sized) else sys.maxsize
    is_large = isinstance(sentences, Iterable) and size >= SIZES[str][0]
    processes = (jobs or _default_jobs()) if is_large and _travels(reading) else 1
    if processes == 1:
        yield from here(sentences, 0)
        return
    # Only the first run of one kind is shared. Other things, such as a spaCy Span, may not be pickled.
    runs = groupby(sentences, type)
    kind, run = next(runs, (type(None), iter(())))
    least, step = SIZES.get(kind, (0, 0)) if there or kind is str else (0, 0)
    first, before = [*islice(run, least)], 0
    is_shared, run = 0 < least == len(first), chain(iter(first), run)
    del first
    if is_shared:
        import loky

        from pregroup.io.cluster import Cluster

        tasks = zip(iter(lambda: [*islice(run, step)], []), count(0, step))
        packed = ((Trees.of(some) if kind is Tree else some, start) for some, start in tasks)
        # A container sees all its host's cores, and only loky counts those that its quota allows.
        with Cluster(min(processes, size // step, jobs or loky.cpu_count())) as cluster:
            for results, before in cluster.map(partial(_task, there or partial(_parsed, reading)), packed):
                yield from results if there else here(results, before - len(results))
    yield from here(chain(run, chain.from_iterable(map(itemgetter(1), runs))), before)


def _default_jobs() -> int:
    """A worker of the user's own pool has its share of the cores already, and may not start processes."""
    from multiprocessing import parent_process

    return 1 if parent_process() or getattr(sys, "frozen", False) else default_threads()


def _travels(reading: dict[str, Any]) -> bool:
    """Another pipeline may need what the user has registered with spaCy in this process."""
    pipeline = reading.get("pipeline")
    return pipeline is None or (isinstance(pipeline, str) and pipeline in description.SHIPPED)


def _task(work: Work[Any], task: tuple[Sequence[Any], int]) -> tuple[list[Any], int]:
    """The results, and how many sentences are then done."""
    sentences, before = task
    return [*work(sentences, before)], before + len(sentences)


def _parsed(reading: dict[str, Any], texts: Sequence[str], _: int) -> Iterator[Any]:
    """A text that gets no tree goes back as it is, to be read or refused in its place."""
    for text, result in zip(texts, parsing.parse_all(texts, **reading), strict=True):
        yield getattr(result, "tree", None) or text
