"""`pregroup evaluate`."""

from __future__ import annotations

import logging
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from pregroup.cli import options
from pregroup.cli.destinations import EverythingFailed
from pregroup.errors import PregroupError

log = logging.getLogger(__name__)


def evaluate(
    files: Annotated[
        list[str],
        typer.Argument(
            help="ML2008, GS2011, GS2012, KS2014, RELPRON, SICK, STS or MSRP as published,"
            " or CSV, TSV or JSON Lines with sentence1, sentence2 and a score or label."
        ),
    ],
    lexicons: Annotated[
        list[Path] | None,
        typer.Option(
            "--lexicon",
            help="A lexicon folder, `roles` or `starter`. May be repeated.",
            show_default="the shipped one",
        ),
    ] = None,
    compositions: Annotated[
        list[str] | None,
        typer.Option(
            "--model",
            help="A composition model. Repeat it, or use commas, to compare several.",
            show_default="the lexicon's own",
        ),
    ] = None,
    raw: Annotated[bool, typer.Option("--raw", help="Parse the words of a phrase set as text.")] = False,
    resamples: Annotated[int, typer.Option(min=0, help="Bootstrap resamples; 0 for no intervals.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="The bootstrap's seed.")] = 0,
    plot: Annotated[
        Path | None, typer.Option(help="Plot the High and Low scores: .png, .svg or .pdf.")
    ] = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    json: options.Json = False,
    out: options.Out = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
    columns: options.Columns = None,
) -> None:
    """Compare models' similarities with people's judgements.

    Example: pregroup evaluate GS2011data.txt --lexicon wiki --model add,multiply,relational
    """
    from pregroup import experiments
    from pregroup.experiments import report
    from pregroup.io.figures import check_figure_path

    if csv and json:
        raise PregroupError("choose one of --csv and --json")
    if plot:
        check_figure_path(plot)
    datasets = []
    for file in options.with_columns(files, columns):
        dataset = experiments.read_dataset(file, raw=raw, encoding=encoding)
        if dataset.pairs:
            datasets.append(dataset)
        else:
            log.warning("%s has no pairs", file)
    names = [name.strip() for entry in compositions or () for name in entry.split(",") if name.strip()]
    models = {}
    for lexicon in lexicons or (None,):
        for name in names or (None,):
            # A random baseline may stand beside any lexicon's models.
            own = None if options.sized_name(name) else lexicon
            models[_title(own, name, len(lexicons or ()))] = options.model_of(own, name)
    scored = partial(
        experiments.evaluate,
        grammar=grammar,
        pipeline=pipeline,
        resamples=resamples,
        seed=seed,
        strict=strict,
    )
    separator = "," if csv else options.separator_of(out)
    with options.output(out) as stream:
        evaluations = [scored(dataset, models) for dataset in datasets]
        records = [record for evaluation in evaluations for record in evaluation.records()]
        if json:
            stream.write(report.as_json_lines(records))
        elif separator:
            stream.write(report.as_csv(records, separator))
        else:
            stream.write("\n".join(f"{evaluation}\n" for evaluation in evaluations))
    if plot and evaluations:
        from pregroup.experiments.plot import plot_evaluations

        plot_evaluations(evaluations, plot)
    failed = sum(max(result.failed for result in each.results.values()) for each in evaluations)
    if failed:
        pairs = sum(len(dataset.pairs) for dataset in datasets)
        log.warning("%d of %d pairs failed, and were scored 0", failed, pairs)
        least = sum(min(result.failed for result in each.results.values()) for each in evaluations)
        raise EverythingFailed if least == pairs else typer.Exit(1)


def _title(lexicon: Path | None, composition: str | None, lexicons: int) -> str:
    if composition is None:
        return str(lexicon or "roles")
    return f"{lexicon}: {composition}" if lexicon and lexicons > 1 else composition
