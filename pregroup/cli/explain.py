"""`pregroup explain`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from pregroup import compiler, limits
from pregroup.cli import options, reports
from pregroup.cli.sentences import Tally, entries
from pregroup.compiler import Program
from pregroup.textfiles import printable


def explain(
    sentences: options.Sentences = None,
    files: options.Files = None,
    lexicon: options.LexiconFolder = None,
    model: options.Composition = None,
    goal: options.Goal = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    repair: options.Repair = True,
    types: options.Types = None,
    memory_limit: options.MemoryLimit = limits.TENSOR_BYTES,
    html: Annotated[Path | None, typer.Option(help="Write an interactive page to this file.")] = None,
    json: options.Json = False,
    out: options.Out = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
) -> None:
    """Show every stage: the types, the reduction, the equation, the path and the vector.

    Example: pregroup explain "Alice quickly gave Bob a red book."
    """
    tally = Tally(strict)
    programs = tally.each(
        entries(sentences, files, encoding),
        partial(compiler.compile, model=options.model_of(lexicon, model), memory_limit=memory_limit),
        goal=goal,
        grammar=grammar,
        pipeline=pipeline,
        repair=repair,
        types=options.types_of(types),
    )
    if html:
        from pregroup.drawing.page import page

        kept = list(programs)
        with options.output(html) as stream:
            stream.write(page([program for _, program in kept if isinstance(program, Program)]))
        programs = iter(kept if json or out else ())
    with options.output(out) as stream:
        reports.print_results(programs, stream, _text, _json if json else None)
    tally.finish()


def _text(program: Program) -> str:
    diagram = program.diagram
    return "\n\n".join(
        (
            printable(diagram.text),
            f"Types\n{reports.types_text(diagram)}",
            f"Reduction\n{reports.reduction_text(diagram)}",
            reports.program_text(program, brief=True),
            reports.tensor_text(program.evaluate()),
        )
    )


def _json(program: Program) -> dict[str, Any]:
    return program.diagram.to_dict() | reports.program_json(program) | {"vector": program.evaluate().tolist()}
