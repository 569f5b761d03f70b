"""How good plans are: their FLOPs, their predicted memory, and the time they take to find."""

from __future__ import annotations

import json
import tracemalloc
from typing import Any

import opt_einsum

import pregroup
from benchmarks.speed.workload import Workload, seconds, time_cap
from contraction import Program

DP_SECONDS = 2


def paths(workload: Workload) -> dict[str, Any]:
    """Also saves the dp paths. Where dp does not finish in time, the cached expression takes our path."""
    model = pregroup.Model.random(n=16, s=16)
    found, over_dp, over_greedy = [], [], []
    for diagram in workload.diagrams:
        program = pregroup.compile(diagram, model)

        def search(optimize: Any, program: Program = program) -> tuple[Any, int]:
            path, info = opt_einsum.contract_path(program.equation, *program.operands, optimize=optimize)
            return path, int(info.opt_cost)

        path, ours = search(program.path)
        over_greedy.append(ours / search("greedy")[1])
        try:
            with time_cap(DP_SECONDS):
                path, best = search("dp")
            over_dp.append(ours / best)
        except TimeoutError:
            pass
        found.append(path)
    (workload.scratch / "dp.json").write_text(json.dumps(found))
    return {
        "worst over dp": max(over_dp),
        "dp timed out": len(found) - len(over_dp),
        "worse than greedy": sum(ratio > 1 for ratio in over_greedy),
    }


def peaks(workload: Workload) -> list[float]:
    """Predicted over measured memory, for the programs that need a mebibyte or more at dimension 72."""
    ratios = []
    for diagram in workload.diagrams:
        if len(ratios) < 20 and _grows_large(diagram):
            program = pregroup.compile(diagram, pregroup.Model.random(n=72, s=72))
            predicted, arrays = program.peak_bytes, program.arrays  # These make the plan and the words.
            tracemalloc.start()
            program.evaluate(arrays)
            ratios.append(predicted / tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    return ratios


def _grows_large(diagram: pregroup.Diagram) -> bool:
    steps = pregroup.compile(diagram, pregroup.Model.random(n=2, s=2)).steps
    return max(len(step.shape) for step in steps) == 3


def long_sentence(workload: Workload) -> float:
    """Seconds to compile 1,000 words: the treebank's sentences, each a complement of the one before."""
    tokens: list[Any] = []
    head = 0
    for tree in pregroup.read_conllu(workload.treebank):
        if tree.root.tag != "VERB" or any(token.relation == "ccomp" for token in tree.tokens):
            continue
        shift = len(tokens)
        for token in tree.tokens:
            moved = token._replace(id=token.id + shift, head=token.head + shift if token.head else head)
            tokens.append(moved._replace(relation="ccomp") if head and not token.head else moved)
        head = tree.root.id + shift
        if sum(token.tag != "PUNCT" for token in tokens) >= 1000:
            break
    tree = pregroup.Tree(tuple(tokens), " ".join(token.text for token in tokens))
    return seconds(lambda: pregroup.compile(tree, pregroup.Model.random(n=16, s=16)))
