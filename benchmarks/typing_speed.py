"""CPU time for analysis, typing and reduction, in microseconds a token.

python benchmarks/typing_speed.py en_ewt-ud-dev.conllu.gz
"""

import gc
import itertools
import sys
import time

import pregroup
from pregroup import parsing
from pregroup.syntax.block import length_of

WARMING, MEASURED = 400, 5_000


def microseconds(trees: list[pregroup.Tree]) -> float:
    start = time.process_time()
    for _ in parsing.parse_blocks(trees, len(trees)):
        pass
    return 1e6 * (time.process_time() - start) / sum(map(length_of, trees))


trees = list(itertools.islice(pregroup.read_conllu(sys.argv[1]), WARMING + MEASURED))
pregroup.Grammar.default()
gc.freeze()
first, unseen, again = map(microseconds, (trees[:WARMING], trees[WARMING:], trees[WARMING:]))
print(f"first {WARMING} sentences {first:.1f}; next {len(trees) - WARMING} {unseen:.1f}; again {again:.1f}")
