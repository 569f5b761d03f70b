"""The whole way from trees or text to vectors, as a user meets it."""

from __future__ import annotations

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pregroup
from benchmarks.speed.workload import Workload, check_equal, seconds
from pregroup.syntax.conllu import to_conllu

MEMORY_LIMIT = 500_000_000


def cold(workload: Workload) -> list[float]:
    """Sentences a second in a new process: typing, reduction, planning, making tensors, and running.

    Then the rate of a loop of `opt_einsum.contract`, which is given the networks and tensors ready made.
    """
    trees, model = workload.trees, pregroup.Model.random(n=16, s=16)
    ours = seconds(lambda: pregroup.embed(trees, model))
    from opt_einsum import contract

    programs = [pregroup.compile(tree, model) for tree in trees]
    networks = [(program.equation, *program.operands) for program in programs]
    check_equal(pregroup.embed(trees[::20], model), [contract(*network) for network in networks[::20]])
    return [len(trees) / ours, len(trees) / seconds(lambda: [contract(*network) for network in networks])]


def one_at_a_time(workload: Workload) -> dict[str, float]:
    """Seconds a tree for `compile(tree, model).evaluate()`, at first sight and again."""
    model, trees = pregroup.Model.random(n=16, s=16), workload.trees[:500]

    def each() -> None:
        for tree in trees:
            pregroup.compile(replace(tree), model).evaluate()

    return {"first": seconds(each) / len(trees), "again": seconds(each, 3) / len(trees)}


def importing(workload: Workload) -> dict[str, float]:
    """Both from cached bytecode, as after an installation, and with the package's main names loaded."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(workload.scratch)}

    def once(statement: str) -> float:
        script = f"from time import process_time as now; start = now(); {statement}; print(now() - start)"
        return float(subprocess.check_output([sys.executable, "-c", script], env=environment))

    rounds = [(once("import numpy"), once("from pregroup import *")) for _ in range(10)]
    numpy, ours = zip(*rounds, strict=True)
    return {"numpy": min(numpy), "pregroup": min(ours)}


def streaming(workload: Workload) -> list[dict[str, float]]:
    """`pregroup embed --out` on the treebank taken twice, then 20 times."""
    least = max(2 // workload.every, 1)
    return [
        {"copies": copies, **_embedding(workload, *["--file", workload.treebank] * copies)}
        for copies in (least, 10 * least)
    ]


def limited(workload: Workload) -> dict[str, float]:
    """The peak bytes of `pregroup embed` on 1,000 sentences under a memory limit, by dimension."""
    path = Path(workload.scratch, "some.conllu")
    path.write_text("".join(map(to_conllu, workload.trees[:1000])), encoding="utf-8")
    options = ["--file", str(path), "--goal", "s", "--memory-limit", str(MEMORY_LIMIT)]
    return {
        size: _embedding(workload, *options, "--model", f"random:{size}")["bytes"]
        for size in ("4", "48", "64")
    }


def _embedding(workload: Workload, *options: str) -> dict[str, float]:
    command = [sys.executable, "-m", "pregroup", "embed", *options]
    command += ["--jobs", "1", "--out", str(workload.scratch / "vectors.npy")]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    return {"seconds": usage.ru_utime + usage.ru_stime, "bytes": 1024 * usage.ru_maxrss}
