"""The sentences that every measurement takes, and the process that runs one measurement."""

from __future__ import annotations

import json
import logging
import pkgutil
import resource
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

import pregroup

ROOT = Path(__file__).parents[2]
DIMENSIONS = (4, 16, 32)
MEMORY_CAP = 6 * 2**30


class Workload:
    """A treebank's sentences of 3 to 40 words. Measurements pass files to later ones through `scratch`."""

    def __init__(self, treebank: str, every: int, scratch: str) -> None:
        self.treebank, self.every, self.scratch = treebank, every, Path(scratch)

    @cached_property
    def trees(self) -> list[pregroup.Tree]:
        trees = pregroup.read_conllu(self.treebank)
        kept = [tree for tree in trees if 3 <= sum(token.tag != "PUNCT" for token in tree.tokens) <= 40]
        return kept[:: self.every]

    @cached_property
    def diagrams(self) -> list[pregroup.Diagram]:
        return [pregroup.parse(tree) for tree in self.trees]


def seconds(
    work: Callable[[], object], repeats: int = 1, clock: Callable[[], float] = time.process_time
) -> float:
    """The shortest of some runs. CPU time suits work on one thread, and suffers less from other programs."""
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def check_equal(rows: Any, expected: Any) -> None:
    """Equal but for float32's rounding, row by row."""
    rows, expected = np.asarray(rows), np.asarray(expected)
    errors = np.linalg.norm(rows - expected, axis=1) / np.linalg.norm(expected, axis=1)
    if rows.shape != expected.shape or not errors.max() < 1e-3:
        raise AssertionError(f"results differ, by up to {errors.max():.2g} of a row's length")


@contextmanager
def time_cap(limit: float) -> Iterator[None]:
    """Raises TimeoutError in the block after so many seconds of CPU time."""

    def expire(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGPROF, expire)
    signal.setitimer(signal.ITIMER_PROF, limit)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    logging.disable(logging.WARNING)
    name, workload, arguments = json.loads(sys.argv[1])
    print(json.dumps(pkgutil.resolve_name(f"benchmarks.speed.{name}")(Workload(*workload), *arguments)))
