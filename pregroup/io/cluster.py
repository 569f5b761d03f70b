"""One ordered, streaming map, run by local processes or by a Dask cluster."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from itertools import chain, islice
from logging.handlers import QueueHandler
from queue import SimpleQueue
from typing import Any, TypeVar

from pregroup.errors import PregroupError, SetupError
from pregroup.io.extras import require

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_CONNECT_SECONDS = 10
# Each process has a core to itself, so threads inside it would only get in each other's way.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


# joblib's generator does not wait for its reader: it ran all of 2,000 items when one result had been taken.
class Cluster:
    """`jobs` local processes, by default one a core, or the workers of the Dask `scheduler`.

    Use it in a `with` block. Workers need pregroup installed, but none of this machine's files.
    """

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        if jobs is not None and jobs < 1:
            raise PregroupError(f"--jobs must be 1 or more, not {jobs}")
        self._jobs = jobs
        self._scheduler = scheduler
        self._pool: Any = None
        self._client: Any = None
        self._lifeline: tuple[Any, ...] = ()
        self._lost: tuple[type[BaseException], ...] = (BrokenExecutor,)

    def __enter__(self) -> Cluster:
        if self._scheduler is not None:
            distributed = require("distributed", "cluster")
            try:
                self._client = distributed.Client(
                    self._scheduler, timeout=_CONNECT_SECONDS, set_as_default=False
                )
            except (OSError, ValueError) as error:
                raise SetupError(f"no Dask scheduler answers at {self._scheduler}: {error}") from None
            if not self._client.nthreads():
                logging.getLogger(__name__).warning("waiting for a worker to join %s", self._scheduler)
            self._lost = (distributed.KilledWorker, CancelledError)
        return self

    def __exit__(self, *_: object) -> None:
        if self._client is not None:
            self._client.close()
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
        for end in self._lifeline:
            end.close()
        self._client = self._pool = None

    def map(self, function: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
        """Yield `function(item)` for each item, in order, reading only a few items ahead.

        The function should be pure: on Dask it runs again if its worker dies.
        """
        items = iter(items)
        if self._scheduler is None:
            first = list(islice(items, 1 if self._jobs == 1 else 2))
            # An exhausted iterator lets go of its list, and items can be large.
            alone, items = len(first) < 2 or self._workers() < 2, chain(iter(first), items)
            del first
            if alone:
                yield from map(function, items)
                return
        pending: deque[Any] = deque()
        try:
            for item in items:
                pending.append(self._submit(function, item))
                while len(pending) >= 2 * self._workers():
                    yield _relayed(*pending.popleft().result())
            while pending:
                yield _relayed(*pending.popleft().result())
        except self._lost as error:
            raise SetupError(
                f"a worker died or was cut off, perhaps for want of memory ({type(error).__name__})"
            ) from error

    def _workers(self) -> int:
        if self._client is not None:
            return max(1, sum(self._client.nthreads().values()))
        if self._jobs is None:
            import loky

            self._jobs = loky.cpu_count()
        return self._jobs

    def _submit(self, function: Callable[[_Item], _Result], item: _Item) -> Any:
        if self._client is not None:
            with warnings.catch_warnings():
                # Dask advises scattering large items, but scattered data dies with its worker.
                warnings.filterwarnings("ignore", "Sending large graph")
                return self._client.submit(_Call(function, item), pure=False)
        if self._pool is None:
            import loky

            # loky replaces a worker that has grown, as one does on loading a parser. No work is lost.
            warnings.filterwarnings(
                "ignore", "A worker (stopped|was restarted) while some jobs", module="loky"
            )
            self._lifeline = multiprocessing.Pipe(duplex=False)
            self._pool = loky.ProcessPoolExecutor(
                self._workers(), initializer=_follow_parent, initargs=self._lifeline[:1], env=_ONE_THREAD
            )
        return self._pool.submit(_Call(function, item))


class _Call:
    """Hides an item from Dask, which would search its lists and tuples for tasks."""

    def __init__(self, function: Callable[[Any], Any], item: Any) -> None:
        self.function = function
        self.item = item

    def __call__(self) -> tuple[Any, list[logging.LogRecord]]:
        """The result, with its notices, which nobody would read where a worker runs."""
        records: SimpleQueue[logging.LogRecord] = SimpleQueue()
        logger, handler, thread = logging.getLogger("pregroup"), QueueHandler(records), threading.get_ident()
        handler.addFilter(lambda record: record.thread == thread)
        logger.addHandler(handler)
        try:
            return self.function(self.item), [records.get() for _ in range(records.qsize())]
        finally:
            logger.removeHandler(handler)

    def __repr__(self) -> str:
        return "pregroup"


def _relayed(result: _Result, records: list[logging.LogRecord]) -> _Result:
    for record in records:
        logging.getLogger(record.name).log(record.levelno, "%s", record.getMessage())
    return result


def _follow_parent(lifeline: Any) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed.

    Only the parent can write to the `lifeline`, so any system closes that with it. On Windows, a process
    keeps its dead parent's id.
    """

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
