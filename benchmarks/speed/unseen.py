"""CPU seconds to embed sentences that the process has not seen, under whichever pregroup is on the path.

    python benchmarks/speed/unseen.py TREEBANK (file | diagrams) SENTENCES

It uses only names that release 0.1 had, so that the two can be compared.
"""

import logging
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import pregroup
from pregroup.syntax.conllu import to_conllu

WARM_UP = 400


def main(treebank: str, start: str, count: int) -> float:
    trees = list(islice(pregroup.read_conllu(treebank), WARM_UP + count))
    first, rest = trees[:WARM_UP], trees[WARM_UP:]
    with tempfile.TemporaryDirectory() as scratch:
        if start == "file":
            path = Path(scratch, "unseen.conllu")
            path.write_text("".join(map(to_conllu, rest)), encoding="utf-8")
            rest = pregroup.read_conllu(path)
        else:
            rest = [pregroup.parse(tree) for tree in rest]
        del trees
        pregroup.embed(first)
        before = time.process_time()
        vectors = pregroup.embed(rest)
        seconds = time.process_time() - before
    if vectors.shape != (count, 256):
        raise AssertionError(f"expected {count} vectors of 256 numbers, and got {vectors.shape}")
    return seconds


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    print(main(sys.argv[1], sys.argv[2], int(sys.argv[3])))
