"""The whole way from trees or text to vectors, as a user meets it."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections import deque
from dataclasses import replace

import pregroup
from benchmarks.speed.workload import Workload, check_equal, seconds
from pregroup.semantics.model import Box, box_of
from pregroup.syntax.pipeline import load_pipeline


def save_words(workload: Workload) -> None:
    """Lists the words' tensors here, so that `cold` can make them without warming the grammar's caches."""
    boxes = {box_of(word, diagram.spaces) for diagram in workload.diagrams for word in diagram.words}
    (workload.scratch / "boxes.json").write_text(json.dumps(sorted(filter(None, boxes))))


def cold(workload: Workload, has_tensors: bool) -> list[float]:
    """Sentences a second in a new process: typing, reduction, planning, running, and perhaps making tensors.

    Then the rate of a loop of `opt_einsum.contract`, which is given the networks and tensors ready made.
    """
    trees, model = workload.trees, pregroup.Model.random(n=16, s=16)
    if has_tensors:
        for lemma, tag, *signature in json.loads((workload.scratch / "boxes.json").read_text()):
            model._word_store.operand(Box(lemma, tag, *map(tuple, signature)))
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


def raw_text(workload: Workload, embeds: bool) -> list[float]:
    """Seconds for a first and a second pass over the texts, by `embed` or by spaCy alone, once loaded.

    Then spaCy makes a pass as `embed` runs it: on NumPy's BLAS, and without the tag and lemma rules.
    """
    import spacy

    texts = [tree.text for tree in workload.trees]
    ours, model = load_pipeline(), pregroup.Model.load()
    if embeds:
        return [seconds(lambda: pregroup.embed(texts, model)) for _ in range(2)]

    def parse(pipeline: spacy.Language, *disabled: str) -> float:
        return seconds(lambda: deque(pipeline.pipe(texts, disable=disabled), maxlen=0))

    stock = spacy.load(ours.path, exclude=["ner", "senter"])
    bare = [parse(ours, "attribute_ruler", "lemmatizer") for _ in range(2)]
    return [parse(stock), parse(stock), bare[1]]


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
    """`pregroup embed --out` on the treebank taken 4 times, then 40 times."""
    results = []
    for copies in (max(4 // workload.every, 1), 10 * max(4 // workload.every, 1)):
        command = [sys.executable, "-m", "pregroup", "embed", *["--file", workload.treebank] * copies]
        command += ["--jobs", "1", "--out", str(workload.scratch / "vectors.npy")]
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise subprocess.CalledProcessError(status, command)
        results.append(
            {"copies": copies, "seconds": usage.ru_utime + usage.ru_stime, "bytes": 1024 * usage.ru_maxrss}
        )
    return results
