"""The measurements as Markdown tables and a plot."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from benchmarks.speed.whole import MEMORY_LIMIT
from benchmarks.speed.workload import DIMENSIONS
from pregroup.io.figures import save_figure

Results = dict[str, Any]


def rates(results: Results) -> dict[str, list[float]]:
    """Sentences a second at each dimension, by route."""

    def of(job: str, key: str) -> list[float]:
        return [each[key] for each in results[job]]

    return {
        "pregroup, two threads": of("batch", "two threads"),
        "pregroup, one thread": of("batch", "one thread"),
        "opt_einsum, cached dp expressions": of("batch", "cached"),
        "opt_einsum.contract": of("batch", "bare"),
        "lambeq, contraction alone": of("lambeq", "again"),
        "lambeq, diagram to tensor": of("lambeq", "whole"),
        "DisCoPy, contraction alone": of("discopy", "again"),
        "DisCoPy, diagram to tensor": of("discopy", "whole"),
    }


def bounds(results: Results) -> dict[str, list[float]]:
    machine, batches = results["machine"], results["batch"]
    return {
        "bound: a tensor read at each use": [machine["bandwidth"] / each["bytes"] for each in batches],
        "bound: each tensor read once": [machine["bandwidth"] / each["distinct bytes"] for each in batches],
        "bound: FLOPs at the matmul rate": [machine["matmul"] / each["flops"] for each in batches],
    }


def _headline(results: Results) -> list[tuple[str, str, str]]:
    """What was measured, our sentences a second, and how that compares."""

    def row(what: str, job: str, other: str) -> tuple[str, str, str]:
        ours, theirs = results[job]
        return what, _figure(ours), f"{ours / theirs:.1f}× {other}"

    shares = " and ".join(f"{share:.0%}" for share in results["shares"])
    return [
        row(f"a CoNLL-U file of {results['unseen']:,} unseen sentences to vectors", "file", "release 0.2"),
        row("the same under `Model.random(n=8, s=8)`", "random", "release 0.2"),
        row("their diagrams to vectors", "diagrams", "release 0.2"),
        row("`embed([tree])`, one tree a call", "single", "release 0.2"),
        row("`compile(tree, model).evaluate()` at first sight, d = 8", "compile", "release 0.2"),
        row("cold `embed(trees)`, d = 16, making the tensors too", "cold", "a loop of `opt_einsum.contract`"),
        ("`batch.evaluate()`, d = 16 and 32", "", f"{shares} of the bound with each tensor read once"),
    ]


def _features(results: Results) -> list[tuple[str, ...]]:
    def shown(figure: float | None) -> str:
        return _figure(figure, 2) if figure else ""

    return [
        (name, f"{count:,}", *map(shown, (one and one * 1e3, count / many, start, whole and count / whole)))
        for name, (count, one, many, start, whole) in results["features"].items()
    ]


def _others(results: Results) -> list[tuple[str, str]]:
    machine, single, factored = results["machine"], results["one_at_a_time"], results["factored"]
    paths, peaks, importing, limited = (results[job] for job in ("paths", "peaks", "importing", "limited"))
    return [
        (
            "sentences",
            f"{machine['sentences']:,}, of {machine['words'] / machine['sentences']:.1f} words on average",
        ),
        ("memory bandwidth, one thread", f"{machine['bandwidth'] / 1e9:.1f} GB/s"),
        ("float32 matmul, one thread", f"{machine['matmul'] / 1e9:.0f} GFLOP/s"),
        (
            "`compile(tree).evaluate()`, d = 16",
            f"{single['first'] * 1e3:.2f} ms at first sight, {single['again'] * 1e3:.2f} ms again",
        ),
        (
            "`batch.evaluate()`, default model",
            f"{_figure(factored['one thread'])} sentences/s; "
            f"{_figure(factored['two threads'])} on two threads; "
            f"{_figure(factored['numpy'])} as a loop of programs",
        ),
        ("compiling 1,000 words", f"{results['long_sentence']:.2f} s"),
        *(
            (
                f"`embed --out`, the treebank {each['copies']} times",
                f"{each['seconds']:.1f} s, {each['bytes'] / 1e6:.0f} MB",
            )
            for each in results["streaming"]
        ),
        (
            f"`embed --memory-limit {MEMORY_LIMIT}`, 1,000 sentences",
            ", ".join(f"{peak / 1e6:.0f} MB at d = {size}" for size, peak in limited.items()),
        ),
        (
            "predicted over measured peak memory",
            f"{min(peaks):.2f} to {max(peaks):.2f}" if peaks else "no large program",
        ),
        ("`import pregroup` over `import numpy`", f"{importing['pregroup'] / importing['numpy']:.1f}×"),
        ("paths dearer than greedy's", str(paths["worse than greedy"])),
        (
            "our FLOPs over dp's, at worst",
            f"{paths['worst over dp']:.2f}×; dp timed out on {paths['dp timed out']}",
        ),
        *(
            (
                f"{name}'s sample",
                f"{results[job][0]['sample']} of the {results[job][0]['fitting']:.0%} that fit; "
                f"{sum(each['failed'] for each in results[job])} failures",
            )
            for name, job in (("lambeq", "lambeq"), ("DisCoPy", "discopy"))
        ),
    ]


def _figure(rate: float, digits: int = 3) -> str:
    return f"{float(f'{rate:.{digits}g}'):,.10g}"


def _table(*rows: Any) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def tables(results: Results) -> str:
    found = []
    if "cold" in results:
        found.append(_table(("One thread", "Sentences a second", "Compared"), *_headline(results)))
    if "features" in results:
        headings = "", "Many", "Python: one, ms", "many, a second", "Command: one, s", "many, a second"
        found.append(_table(headings, *_features(results)))
    if "batch" in results:
        speeds = [(route, *map(_figure, each)) for route, each in (rates(results) | bounds(results)).items()]
        found.append(_table(("Sentences a second", *(f"d = {size}" for size in DIMENSIONS)), *speeds))
        found.append(_table(("", "Measured"), *_others(results)))
    return "\n\n".join(found)


def plot(results: Results, path: Path) -> None:
    from matplotlib.figure import Figure

    routes = {route: each for route, each in rates(results).items() if "two threads" not in route}
    colours = ["#1f5fa8" if route.startswith("pregroup") else "#9aa3ad" for route in routes]
    figure = Figure(figsize=(10, 3), layout="constrained")
    for column, axes in enumerate(figure.subplots(1, len(DIMENSIONS), sharex=True, sharey=True)):
        values = [each[column] for each in routes.values()]
        axes.bar_label(
            axes.barh(list(routes), values, color=colours, log=True),
            list(map(_figure, values)),
            padding=3,
            size=8,
        )
        axes.set(
            title=f"d = {DIMENSIONS[column]}",
            xlim=(1, 100 * max(map(max, routes.values()))),
            ylim=(len(routes) - 0.4, -0.6),
        )
        axes.spines[["top", "right"]].set_visible(False)
    figure.supxlabel("sentences a second (logarithmic)", size=10)
    save_figure(figure, path)
