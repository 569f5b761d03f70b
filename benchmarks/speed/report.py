"""The measurements as Markdown tables and a plot."""

from __future__ import annotations

from pathlib import Path
from typing import Any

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


def _targets(results: Results) -> list[tuple[str, str, str, bool]]:
    """What was measured, the target, the figure, and whether it meets the target."""
    batches, paths, peaks = results["batch"], results["paths"], results["peaks"]
    embed, parse = results["embed text"], results["parse text"]

    def at_least(what: str, target: float, ratio: float) -> tuple[str, str, str, bool]:
        return what, f"≥ {target:g}×", f"{_figure(ratio)}×", ratio >= target

    def at_most(what: str, target: float, ratio: float) -> tuple[str, str, str, bool]:
        return what, f"≤ {target:g}×", f"{_figure(ratio)}×", ratio <= target

    (cold, bare), (making, other_bare) = results["cold"], results["cold, making tensors"]
    lambeq = results["lambeq"][1]["whole"]
    share = batches[2]["one thread"] / bounds(results)["bound: a tensor read at each use"][2]
    return [
        *(
            at_least(
                f"`batch.evaluate()` over cached expressions, d = {size}",
                target,
                each["one thread"] / each["cached"],
            )
            for size, target, each in zip(DIMENSIONS, (100, 20, 4), batches, strict=True)
        ),
        ("share of the bound with a tensor read at each use, d = 32", "≥ 40%", f"{share:.0%}", share >= 0.4),
        at_least("cold `embed(trees)` over lambeq, d = 16, word tensors ready", 50, cold / lambeq),
        at_least("the same, making the word tensors too", 50, making / lambeq),
        at_least("cold `embed(trees)` over `opt_einsum.contract`, word tensors ready", 2, cold / bare),
        at_least("the same, making the word tensors too", 2, making / other_bare),
        ("paths within 5% of dp's FLOPs", "≥ 99%", f"{paths['within 5%']:.1%}", paths["within 5%"] >= 0.99),
        (
            "paths dearer than greedy's",
            "none",
            str(paths["worse than greedy"]),
            not paths["worse than greedy"],
        ),
        at_most("raw text to vectors over spaCy's `nlp.pipe`, first pass of each", 1.3, embed[0] / parse[0]),
        at_most("the same, second pass of each", 1.3, embed[1] / parse[1]),
        at_most(
            "`import pregroup` over `import numpy`",
            2,
            results["importing"]["pregroup"] / results["importing"]["numpy"],
        ),
        (
            "predicted over measured peak memory",
            "within 1.5×",
            f"{min(peaks):.2f} to {max(peaks):.2f}" if peaks else "no large program",
            bool(peaks) and 1 / 1.5 <= min(peaks) <= max(peaks) <= 1.5,
        ),
    ]


def _others(results: Results) -> list[tuple[str, str]]:
    machine, single, factored = results["machine"], results["one_at_a_time"], results["factored"]
    paths, making = results["paths"], results["cold, making tensors"][0]
    return [
        (
            "sentences",
            f"{machine['sentences']:,}, of {machine['words'] / machine['sentences']:.1f} words on average",
        ),
        ("memory bandwidth, one thread", f"{machine['bandwidth'] / 1e9:.1f} GB/s"),
        ("float32 matmul, one thread", f"{machine['matmul'] / 1e9:.0f} GFLOP/s"),
        (
            "cold `embed(trees)`, d = 16",
            f"{_figure(results['cold'][0])} sentences/s; {_figure(making)} when making the word tensors too",
        ),
        (
            "`compile(tree).evaluate()`, d = 16",
            f"{single['first'] * 1e3:.2f} ms at first sight, {single['again'] * 1e3:.2f} ms again",
        ),
        (
            "`batch.evaluate()`, starter model",
            f"{_figure(factored['one thread'])} sentences/s; "
            f"{_figure(factored['two threads'])} on two threads; "
            f"{_figure(factored['numpy'])} as a loop of programs",
        ),
        *(
            (f"raw text, {name}", "{:.2f} s, then {:.2f} s".format(*results[job]))
            for name, job in (("to vectors", "embed text"), ("spaCy's `nlp.pipe`", "parse text"))
        ),
        ("raw text, spaCy on NumPy's BLAS and without its rules", f"{results['parse text'][2]:.2f} s, warm"),
        ("compiling 1,000 words", f"{results['long_sentence']:.2f} s"),
        *(
            (
                f"`embed --out`, the treebank {each['copies']} times",
                f"{each['seconds']:.1f} s, {each['bytes'] / 1e6:.0f} MB",
            )
            for each in results["streaming"]
        ),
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


def _figure(rate: float) -> str:
    return f"{float(f'{rate:.3g}'):,.10g}"


def _table(*rows: Any) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def tables(results: Results) -> str:
    speeds = [(route, *map(_figure, values)) for route, values in (rates(results) | bounds(results)).items()]
    targets = [(*row, "yes" if is_met else "**no**") for *row, is_met in _targets(results)]
    return "\n\n".join(
        [
            _table(("Sentences a second", *(f"d = {size}" for size in DIMENSIONS)), *speeds),
            _table(("", "Target", "Measured", "Met"), *targets),
            _table(("", "Measured"), *_others(results)),
        ]
    )


def plot(results: Results, path: Path) -> None:
    from matplotlib.figure import Figure

    routes = rates(results)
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
