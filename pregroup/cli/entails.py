"""`pregroup entails`: whether a hypothesis follows from some premises."""

from __future__ import annotations

import logging
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from pregroup.cli import options
from pregroup.errors import USER_ERRORS, PregroupError, SetupError


def entails(
    sentences: Annotated[
        list[str] | None,
        typer.Argument(help="The premises and then the hypothesis, each in quotes.", show_default=False),
    ] = None,
    files: Annotated[
        list[str] | None,
        typer.Option(
            "--file",
            metavar="PATH",
            help="A table of premises, `hypothesis` and perhaps `label`, or FraCaS's XML. May be repeated.",
        ),
    ] = None,
    axioms: Annotated[
        list[str] | None, typer.Option("--axiom", help="A sentence or a term to assume. May be repeated.")
    ] = None,
    axiom_file: Annotated[Path | None, typer.Option("--axioms", help="A file with an axiom a line.")] = None,
    scene: Annotated[
        bool, typer.Option("--scene", help="The sentences describe one scene, as captions do.")
    ] = False,
    timeout: Annotated[
        float, typer.Option("--timeout", metavar="SECONDS", help="The prover's time for each problem.")
    ] = 2.0,
    terms: Annotated[
        bool, typer.Option("--term", help="The input is lambda terms, and not English.")
    ] = False,
    scales: options.Scales = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
    out: options.Out = None,
    strict: options.Strict = False,
    columns: options.Columns = None,
) -> None:
    """Say whether a hypothesis follows from premises, and why; or answer and score a file of problems.

    In a table, the hypothesis may be headed `conclusion`. A cell may hold several sentences, or a JSON list
    of them. Columns such as `premise 2`, `p2` and `minor premise` are further premises, and --columns
    premise=a,premise=b,hypothesis=c names others.

    Labels may be entailment, contradiction and neutral; yes, no and unknown; or true, false and uncertain.
    Where there are only 1 and 0, true and false, or yes and no, they mean entailment and anything else.
    An empty cell, - and -1 are no label. The labels 0, 1 and 2 are refused, since sets number the answers in
    different ways. With --json or --out, the score goes to standard error.

    Example: pregroup entails "Every dog barks." "Rex is a poodle." "Rex barks."
    """
    from pregroup import logic
    from pregroup.analysis.phrases.scales import checked_scales
    from pregroup.cli.inputs import Entry
    from pregroup.cli.sentences import Tally, json_line
    from pregroup.grammar import Grammar
    from pregroup.io.textfiles import printable, read_lines
    from pregroup.logic.entailment.datasets import Example, read_problems, score
    from pregroup.logic.entailment.problem import read_axioms
    from pregroup.logic.entailment.verdict import check_timeout
    from pregroup.logic.worlds.worldfile import read_json

    if len(sentences or ()) == 1 or bool(sentences) == bool(files):
        raise PregroupError("give one or more premises and a hypothesis, each in quotes; or else --file")
    if grammar and terms:
        raise PregroupError("--grammar reads sentences, so it takes no --term")
    check_timeout(timeout)
    rules = Grammar.load(grammar, encoding) if grammar else None
    read = partial(logic.readings, grammar=rules) if rules else logic.read_term if terms else str
    table = checked_scales(read_json(scales, encoding)) if scales else logic.SCALES
    lines = [line for line in read_lines(axiom_file, encoding) if line.strip()] if axiom_file else []
    known = read_axioms([*(axioms or ()), *lines], table, pipeline)
    problems = [
        (f"{file}, {each.place}", each)
        for file in options.with_columns(files, columns)
        for each in read_problems(file, encoding)
    ]
    if sentences:
        problems = [("", Example("", tuple(sentences[:-1]), sentences[-1]))]
    tally, results = Tally(strict, "problems"), list[tuple[str, str | None]]()
    with options.output(out) as stream:
        for place, problem in problems:
            answer, failure = None, None
            try:
                answer = logic.entails(
                    list(map(read, problem.premises)),
                    read(problem.hypothesis),
                    axioms=known,
                    scene=scene,
                    timeout=timeout,
                    scales=table,
                    pipeline=pipeline,
                )
            except SetupError:
                raise
            except USER_ERRORS as error:
                failure = error
            tally.record(entry := Entry(place, problem.hypothesis, problem.line), failure)
            results.append((problem.label, None if answer is None else answer.label))
            if as_json:
                given = {"text": [*problem.premises, problem.hypothesis], "gold": problem.label or None}
                print(
                    json_line(
                        entry, given | ({"error": str(failure)} if answer is None else answer.to_dict())
                    ),
                    file=stream,
                )
            elif files:
                print(results[-1][1] or "", file=stream)
            elif answer is not None:
                print(*map(printable, str(answer).split("\n")), sep="\n", file=stream)
        if (total := score(results)).total:
            if as_json or out:
                logging.getLogger(__name__).warning("%s", total)
            else:
                print(total, file=stream)
    tally.finish()
