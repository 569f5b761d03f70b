"""The CPU time of a text's stages beyond its parse, at 5,000 words and at ten times as many.

    python benchmarks/texts.py

The trees are those of the English Web Treebank's training set, read as one text.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

import pregroup
from pregroup import Tree, texts


def seconds(trees: list[Tree]) -> dict[str, float]:
    found = {}

    def timed(name: str, work: Callable[[], Any]) -> Any:
        start = time.process_time()
        result = work()
        found[name] = time.process_time() - start
        return result

    text = timed("entities", lambda: pregroup.parse_text(trees))
    circuit = timed("circuit", text.circuit)
    timed("diagrams", lambda: text.sentences)
    timed("⊕", lambda: texts.DirectSum(4).evaluate(circuit))
    timed("embed", lambda: texts.embed(circuit))
    return found | {"all": sum(found.values())}


def main() -> None:
    path = Path(os.environ["PREGROUP_DATA"], "treebanks/en_ewt-ud-train.conllu.gz")
    trees = list(islice(pregroup.read_conllu(path), 4_000))
    seconds(trees[-20:])
    ends = list(accumulate(len(tree.tokens) for tree in trees))
    short, long = (seconds(trees[: sum(end <= words for end in ends)]) for words in (5_000, 50_000))
    print("| Stage | 5,000 words | 50,000 words | Ratio |")
    for stage in short:
        print(f"| {stage} | {short[stage]:.2f} s | {long[stage]:.2f} s | {long[stage] / short[stage]:.1f} |")


if __name__ == "__main__":
    main()
