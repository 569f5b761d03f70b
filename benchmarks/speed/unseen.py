"""CPU seconds to embed sentences that the process has not seen, under whichever pregroup is on the path.

    python benchmarks/speed/unseen.py TREEBANK JOB SENTENCES

The jobs are in `JOBS`. It uses only names that release 0.2 had, so that the two can be compared.
"""

import logging
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

import pregroup
from pregroup.syntax.conllu import to_conllu

WARM_UP = 400
SMALL = pregroup.Model.random(n=8, s=8)


def diagrams(trees: Iterable[pregroup.Tree]) -> list[pregroup.Diagram]:
    return [pregroup.parse(tree) for tree in trees]


#: What is done before the clock starts, to the trees as they come from a file; and what is timed.
JOBS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "file": (iter, pregroup.embed),
    "random": (iter, lambda trees: pregroup.embed(trees, SMALL)),
    "diagrams": (diagrams, pregroup.embed),
    "single": (list, lambda trees: [pregroup.embed([tree])[0] for tree in trees]),
    "compile": (list, lambda trees: [pregroup.compile(tree, SMALL).evaluate() for tree in trees]),
}


def main(treebank: str, job: str, count: int) -> float:
    trees, (prepare, work) = islice(pregroup.read_conllu(treebank), WARM_UP + count), JOBS[job]
    with tempfile.TemporaryDirectory() as scratch:
        first, rest = Path(scratch, "first.conllu"), Path(scratch, "unseen.conllu")
        first.write_text("".join(map(to_conllu, islice(trees, WARM_UP))), encoding="utf-8")
        rest.write_text("".join(map(to_conllu, trees)), encoding="utf-8")
        work(prepare(pregroup.read_conllu(first)))
        given = prepare(pregroup.read_conllu(rest))
        before = time.process_time()
        vectors = work(given)
        seconds = time.process_time() - before
    if len(vectors) != count or not np.any(vectors):
        raise AssertionError(f"expected {count} vectors, and got {np.shape(vectors)} or only zeros")
    return seconds


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    print(main(sys.argv[1], sys.argv[2], int(sys.argv[3])))
