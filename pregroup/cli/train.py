"""`pregroup train`."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pregroup.cli import options
from pregroup.cli.inputs import Entry
from pregroup.cli.sentences import Tally
from pregroup.errors import PregroupError
from pregroup.io.extras import require
from pregroup.io.figures import check_figure_path
from pregroup.semantics.registry import composition_of, load_lexicon, load_model

if TYPE_CHECKING:
    from pregroup.training import Epoch


def train(
    file: Annotated[
        str,
        typer.Argument(
            help="A table of `sentence` and `label`, or of two sentences and a `score` or `label`;"
            " or any set that `evaluate` reads."
        ),
    ],
    out: Annotated[Path, typer.Option("--out", help="The folder to save the model in.")],
    dev: Annotated[str | None, typer.Option(metavar="PATH", help="Examples to stop early by.")] = None,
    holdout: Annotated[float, typer.Option(help="Or the share of the examples to hold out for that.")] = 0.0,
    test: Annotated[str | None, typer.Option(metavar="PATH", help="Examples to score at the end.")] = None,
    lexicon: Annotated[
        str | None,
        typer.Option(help="Start from this lexicon folder, `roles` or `starter`.", show_default="random"),
    ] = None,
    composition: Annotated[
        str | None,
        typer.Option(
            "--model",
            help="Its composition; an ansatz, such as spider; or package.module:Class.",
            show_default="the lexicon's own",
        ),
    ] = None,
    n: Annotated[int | None, typer.Option("--n", help="The dimension of nouns.", show_default="8")] = None,
    s: Annotated[
        int | None, typer.Option("--s", help="The dimension of sentences.", show_default="n")
    ] = None,
    rank: Annotated[
        int | None, typer.Option(help="Factor each word to this rank.", show_default="dense")
    ] = None,
    lexical: Annotated[bool, typer.Option(help="Let the last layer read the words too.")] = False,
    loss: Annotated[
        str | None,
        typer.Option(
            help="`ranking` trains only the order of pairs' cosines.", show_default="by the examples"
        ),
    ] = None,
    epochs: Annotated[int, typer.Option(help="The most passes over the examples.")] = 30,
    batch_size: Annotated[int, typer.Option(help="Examples in a step.")] = 32,
    learning_rate: Annotated[float, typer.Option(help="A step, as a share of each array's size.")] = 0.03,
    decay: Annotated[float, typer.Option(help="The share of the way back to its start, each step.")] = 0.0,
    patience: Annotated[int, typer.Option(help="Stop after this many epochs with no gain on dev.")] = 5,
    seed: Annotated[int, typer.Option(help="Decides the random start and the order of examples.")] = 0,
    device: Annotated[str, typer.Option(help="A PyTorch device, such as cuda.")] = "cpu",
    checkpoint: Annotated[
        Path | None, typer.Option(help="A folder to keep each epoch's state in. The same command resumes it.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Plot the learning curve: .png, .svg or .pdf.")] = None,
    goal: options.Goal = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
    strict: options.Strict = False,
    columns: options.Columns = None,
) -> None:
    """Learn word tensors from labelled sentences, or from scored or labelled pairs.

    Example: pregroup train reviews.csv --holdout 0.2 --out sentiment --plot curve.png
    """
    from pregroup import training
    from pregroup.training.baseline import beside
    from pregroup.training.examples import labels_of, parse_examples, queries_of, read_examples, targets_of
    from pregroup.training.model import check_destination

    check_destination(out)
    if checkpoint and checkpoint.resolve().is_relative_to(out.resolve()):
        raise PregroupError("--checkpoint needs a folder of its own, outside --out")
    if plot:
        check_figure_path(plot)
    named = options.with_columns([path for path in (file, dev, test) if path], columns)
    tables = {path: read_examples(path, encoding, loss == "ranking") for path in named}
    require("torch", "train")
    model_or_name: Any = composition
    if (sized := options.sized_name(composition)) and sized[0] == "random":
        model_or_name = options.model_of(lexicon, composition)  # type: ignore[arg-type]
    elif sized and sized[1].isdecimal():
        model_or_name, n = sized[0], int(sized[1][:18])
    tally = Tally(strict)
    reading: dict[str, Any] = {"goal": goal, "grammar": grammar, "pipeline": pipeline}
    if lexicon and not sized and composition_of(load_lexicon(lexicon)) == "trained":
        reading = load_model(lexicon, composition).parse_options(**reading)
    parsed = {path: _parsed(path, rows, tally, reading) for path, rows in tables.items()}
    if test:
        # A mistake in the test file should not surface after hours of work.
        own, tested = parse_examples(parsed[file]), parse_examples(parsed[test])
        targets_of(tested, labels_of(own), len(parsed[file][0]) - 1)
        queries_of(own + tested)
    model = training.train(
        parsed[file],
        parsed[dev] if dev else None,
        lexicon=lexicon,
        model=model_or_name,
        n=n,
        s=s,
        rank=rank,
        lexical=lexical,
        loss=loss,
        epochs=epochs,
        batch_size=batch_size,
        learning_rate=learning_rate,
        decay=decay,
        patience=patience,
        holdout=holdout,
        seed=seed,
        device=device,
        checkpoint=checkpoint,
        on_epoch=_show,
        **reading,
    )
    model.save(out)
    if plot:
        model.plot(plot)
    paths = {"train": file, "dev": dev, "test": test}
    scores = {name: model.score(parsed[path]) for name, path in paths.items() if path and parsed[path]}
    baselines = {"dev": model.baselines} if model.baselines else {}
    if test and parsed[test]:
        baselines["test"] = training.baselines(parsed[file], parsed[test], parsed[dev] if dev else None)
    if as_json:
        measure = model.measure.replace("ρ", "rho").lower()
        print(
            json.dumps({"epochs": len(model.history), "measure": measure, **scores, "baselines": baselines})
        )
    else:
        print("\n".join(f"{name} {model.measure} {score:.3f}" for name, score in scores.items()), flush=True)
        for name, others in baselines.items():
            print(f"with no grammar, {name} {model.measure}: {beside(others)}", file=sys.stderr)
    tally.finish()


def _parsed(path: str, rows: list[Any], tally: Tally, reading: dict[str, Any]) -> list[tuple[Any, ...]]:
    """The examples whose sentences all have diagrams."""
    from pregroup.training.examples import fields, parsed_once

    given = [Entry(f"{path}, line {row.line}", sentence) for row in rows for sentence in fields(row)[:-1]]
    parsed = []
    for entry, result in zip(given, parsed_once([each.sentence for each in given], **reading), strict=True):
        tally.record(entry, result if isinstance(result, Exception) else None)
        parsed.append(result)
    results = iter(parsed)
    examples = [(*[next(results) for _ in fields(row)[:-1]], fields(row)[-1]) for row in rows]
    return [example for example in examples if not any(isinstance(part, Exception) for part in example)]


def _show(epoch: Epoch) -> None:
    line = f"epoch {epoch.number}: loss {epoch.loss:.4f}, score {epoch.score:.3f}"
    if epoch.dev_loss is not None:
        line += f"; dev loss {epoch.dev_loss:.4f}, score {epoch.dev_score:.3f}"
    print(line, file=sys.stderr)
