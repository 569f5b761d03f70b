"""`pregroup explain`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from pregroup import compiler
from pregroup.cli import options, reports
from pregroup.cli.groups import Meaning, Reading, Streams, grouped
from pregroup.cli.inputs import entries
from pregroup.cli.sentences import Tally
from pregroup.compiler import Program
from pregroup.io.textfiles import printable


@grouped
def explain(
    sentences: options.Sentences = None,
    files: options.Files = None,
    *,
    meaning: Meaning,
    reading: Reading,
    types: options.Types = None,
    heads: options.Heads = None,
    html: Annotated[Path | None, typer.Option(help="Write an interactive page to this file.")] = None,
    factors: options.Factors = False,
    streams: Streams,
    columns: options.Columns = None,
) -> None:
    """Show every stage: the analysis, the types, the reduction, the equation, the path and the vector.

    Example: pregroup explain "Alice quickly gave Bob a red book."
    """
    tally = Tally(streams.strict)
    model = meaning.load()
    keywords = model.parse_options(**reading.keywords(streams.encoding), **options.fixed(types, heads))
    programs = tally.each(
        entries(sentences, options.with_columns(files, columns), streams.encoding),
        partial(compiler.compile, model=model, memory_limit=meaning.memory_limit),
        **keywords,
    )
    if html:
        from pregroup.drawing.page import page

        kept = list(programs)
        with options.output(html) as stream:
            shown = [
                each if isinstance(each, Program) else (entry.text or entry.place, each)
                for entry, each in kept
            ]
            stream.write(page(shown, meaning.title(model), **keywords))
        programs = iter(kept if streams.json or streams.out else ())
    reports.print_results(programs, streams, partial(_text, factors=factors), _json)
    tally.finish()


def _text(program: Program, factors: bool) -> str:
    diagram = program.diagram
    return "\n\n".join(
        (
            printable(diagram.text),
            *([f"Analysis\n{diagram.analysis}"] if diagram.tree else []),
            f"Types\n{reports.types_text(diagram)}",
            f"Reduction\n{reports.reduction_text(diagram)}",
            reports.outline_text(program, factors),
            reports.tensor_text(program.evaluate()),
        )
    )


def _json(program: Program) -> dict[str, Any]:
    analysis = program.diagram.analysis
    stages = program.diagram.to_dict() | {"analysis": analysis and analysis.to_dict()}
    return stages | reports.program_json(program) | {"vector": program.evaluate().tolist()}
