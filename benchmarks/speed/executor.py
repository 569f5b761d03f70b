"""How fast a compiled batch runs, beside opt_einsum and the machine's limits."""

from __future__ import annotations

import json
import os
import time
from typing import Any

import numpy as np
import opt_einsum

import pregroup
from benchmarks.speed.workload import Workload, check_equal, seconds


def machine(workload: Workload) -> dict[str, Any]:
    """Also compiles the kernel, if this machine has not yet, so that no timing includes that."""
    pregroup.compile_batch(workload.diagrams * workload.every).evaluate()
    matrix = np.ones((1024, 1024), np.float32)
    return {
        "sentences": len(workload.trees),
        "words": sum(len(diagram.words) for diagram in workload.diagrams),
        "cores": len(os.sched_getaffinity(0)),
        "bandwidth": _bandwidth(),
        "matmul": 2 * len(matrix) ** 3 / seconds(lambda: matrix @ matrix, 10),
    }


def _bandwidth() -> float:
    far_past_cache = np.ones(2**27, np.float32)
    return far_past_cache.nbytes / seconds(lambda: far_past_cache.dot(far_past_cache), 10)


def share_of_bound(workload: Workload, size: int) -> float:
    """The time to read each word's tensor once from memory, over that of `batch.evaluate()`."""
    compiled = pregroup.compile_batch(workload.diagrams, pregroup.Model.random(n=size, s=size))
    reading = sum(weight.nbytes for weight in compiled.weights) / _bandwidth()
    return reading / seconds(lambda: compiled.evaluate(threads=1), 20)


def batch(workload: Workload, size: int) -> dict[str, float]:
    model = pregroup.Model.random(n=size, s=size)
    compiled = pregroup.compile_batch(workload.diagrams, model)
    programs = [pregroup.compile(diagram, model) for diagram in workload.diagrams]
    networks = [(program.equation, program.operands) for program in programs]
    paths = json.loads((workload.scratch / "dp.json").read_text())
    expressions = [
        opt_einsum.contract_expression(equation, *map(np.shape, operands), optimize=list(map(tuple, path)))
        for (equation, operands), path in zip(networks, paths, strict=True)
    ]

    def cached() -> list[Any]:
        return [
            expression(*operands) for expression, (_, operands) in zip(expressions, networks, strict=True)
        ]

    def bare() -> list[Any]:
        return [opt_einsum.contract(equation, *operands) for equation, operands in networks]

    expected = cached()
    for rows in (bare(), compiled.evaluate(threads=1), compiled.evaluate(threads=2)):
        check_equal(rows, expected)
    count = len(programs)
    return {
        "one thread": count / seconds(lambda: compiled.evaluate(threads=1), 20),
        "two threads": count / seconds(lambda: compiled.evaluate(threads=2), 40, time.perf_counter),
        "cached": count / seconds(cached, 3),
        "bare": count / seconds(bare, 2),
        "bytes": sum(operand.nbytes for _, operands in networks for operand in operands) / count,
        "distinct bytes": sum(weight.nbytes for weight in compiled.weights) / count,
        "flops": compiled.flops / count,
    }


def factored(workload: Workload) -> dict[str, float]:
    """The default model, whose words are sums of factored terms: the tape, and each program on NumPy."""
    compiled = pregroup.compile_batch(workload.diagrams)
    programs = [pregroup.compile(diagram) for diagram in workload.diagrams]

    def each() -> list[Any]:
        return [program.evaluate() for program in programs]

    check_equal(compiled.evaluate(), each())
    return {
        "one thread": len(programs) / seconds(lambda: compiled.evaluate(threads=1), 10),
        "two threads": len(programs) / seconds(lambda: compiled.evaluate(threads=2), 40, time.perf_counter),
        "numpy": len(programs) / seconds(each, 2),
    }
