"""Every feature, through Python and through its command, on one sentence and on many."""

from __future__ import annotations

import csv
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import pregroup
from benchmarks.speed.workload import Workload, seconds
from pregroup import Tree, experiments, inspection, learning, logic, parsing
from pregroup.drawing.page import page
from pregroup.grammar import Coverage
from pregroup.syntax.conllu import to_conllu

QUERY = "A dog chases a ball."
LONE_CALLS = 7


class Sample:
    """Some sentences, with the files that hold them. A pair is a sentence and the one before it."""

    def __init__(self, trees: Sequence[Tree], folder: Path) -> None:
        folder.mkdir(parents=True)
        self.trees, self.texts, self.folder = trees, [tree.text for tree in trees], folder
        self.pairs = [(trees[at - 1], tree) for at, tree in enumerate(trees)]
        (folder / "trees.conllu").write_text("".join(map(to_conllu, trees)), "utf-8")
        (folder / "lines.txt").write_text("\n".join(self.texts), "utf-8")
        scored = [(a.text, b.text, at % 5 + 0.5) for at, (a, b) in enumerate(self.pairs)]
        self._table("pairs.csv", ("sentence1", "sentence2", "score"), scored)
        self._table("problems.csv", ("premise", "hypothesis"), [pair[:2] for pair in scored])
        self._table(
            "labelled.csv", ("text", "label"), [(text, "ab"[at % 2]) for at, text in enumerate(self.texts)]
        )

    def _table(self, name: str, *rows: Any) -> None:
        with (self.folder / name).open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([rows[0], *rows[1]])


class Feature(NamedTuple):
    """`command` runs in a sample's folder. A feature that means nothing on a few sentences has no `lone`."""

    many: int
    python: Callable[[Sample], object]
    command: str
    lone: bool = True


def _each(work: Callable[..., object], items: Sequence[Any]) -> None:
    """A refusal is an answer too."""
    for item in items:
        with suppress(pregroup.PregroupError):
            work(item)


def _train(sample: Sample) -> None:
    from pregroup.training import train

    train(sample.folder / "labelled.csv", epochs=1)


TEXT, TREES = "--file lines.txt", "--file trees.conllu"
FEATURES = {
    "parse, text": Feature(200, lambda s: [*parsing.parse_all(s.texts)], f"parse {TEXT}"),
    "parse, trees": Feature(1_500, lambda s: [*parsing.parse_all(s.trees)], f"parse {TREES}"),
    "embed, trees": Feature(1_500, lambda s: pregroup.embed(s.trees), f"embed {TREES} --out v.npy"),
    "similarity, text": Feature(
        100,
        lambda s: [pregroup.similarity(a.text, b.text) for a, b in s.pairs],
        "similarity --file pairs.csv",
    ),
    "similarity --explain, text": Feature(
        50,
        lambda s: [inspection.split_similarity(a.text, b.text) for a, b in s.pairs],
        "similarity --explain --file pairs.csv",
    ),
    "rank, trees": Feature(1_500, lambda s: pregroup.rank(s.trees[0], s.trees), f"rank QUERY {TREES}"),
    "nearest, text": Feature(50, lambda s: _each(pregroup.nearest, s.texts), "nearest QUERY"),
    "evaluate, text": Feature(
        200, lambda s: experiments.evaluate(s.folder / "pairs.csv"), "evaluate pairs.csv", lone=False
    ),
    "coverage, trees": Feature(500, lambda s: Coverage(None, s.trees).to_dict(), f"coverage {TREES}"),
    "draw, trees": Feature(
        200, lambda s: [pregroup.parse(each).draw().svg() for each in s.trees], f"draw {TREES} --out {{}}.svg"
    ),
    "the page, trees": Feature(
        100, lambda s: page(map(pregroup.compile, s.trees)), f"explain {TREES} --html page.html"
    ),
    "logic, trees": Feature(200, lambda s: _each(logic.readings, s.trees), f"logic {TREES}"),
    "entails, text": Feature(
        20,
        lambda s: _each(lambda pair: logic.entails([pair[0].text], pair[1].text), s.pairs),
        "entails --file problems.csv",
    ),
    "text, trees": Feature(500, lambda s: pregroup.parse_text(s.trees).circuit(), f"text {TREES}"),
    "learn, trees": Feature(
        1_500,
        lambda s: learning.learn(s.folder / "trees.conllu", jobs=1, cache=s.folder / "counts", dimension=50),
        "learn trees.conllu --out lexicon --jobs 1 --cache own --dimension 50",
        lone=False,
    ),
    "an epoch of train, text": Feature(
        200, _train, "train labelled.csv --epochs 1 --out trained", lone=False
    ),
}


def features(workload: Workload) -> dict[str, list[float | None]]:
    """For each: the sentences that are many; seconds for one and for many in Python; the same by command."""
    return {name: _measured(workload, name, feature) for name, feature in FEATURES.items()}


def _measured(workload: Workload, name: str, feature: Feature) -> list[float | None]:
    print(name, file=sys.stderr)
    trees, folder = workload.trees, workload.scratch / name
    count = min(max(feature.many // workload.every, 20), len(trees) - LONE_CALLS)
    # They are spread over the treebank, whose genres differ in length.
    rest = trees[LONE_CALLS:]
    many = Sample([rest[at * len(rest) // count] for at in range(count)], folder / "many")
    lone = [Sample([tree], folder / str(at)) for at, tree in enumerate(trees[:LONE_CALLS] * feature.lone)]
    if not lone:
        feature.python(Sample(rest[: max(count // 4, 20)], folder / "first"))
    return [
        count,
        median([seconds(lambda each=each: feature.python(each)) for each in lone]) if lone else None,  # type: ignore[misc]
        seconds(lambda: feature.python(many)),
        _command(feature, lone[0]) if lone else None,
        None if feature.command.endswith("QUERY") else _command(feature, many),
    ]


def _command(feature: Feature, sample: Sample) -> float:
    words = [QUERY if word == "QUERY" else word for word in feature.command.split()]
    before = os.times()
    done = subprocess.run([sys.executable, "-m", "pregroup", *words], cwd=sample.folder, capture_output=True)
    after = os.times()
    # Some sentences may be refused, as by logic, but no run as a whole.
    if done.returncode and not (done.returncode == 1 and done.stdout and b"Traceback" not in done.stderr):
        raise AssertionError(f"{feature.command}: {done.stderr.decode()[-500:]}")
    return after.children_user + after.children_system - before.children_user - before.children_system
