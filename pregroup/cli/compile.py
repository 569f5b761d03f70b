"""`pregroup compile`."""

from functools import partial
from typing import Annotated

import typer

from pregroup import compiler
from pregroup.cli import options
from pregroup.cli.groups import Meaning, Reading, Streams, grouped
from pregroup.cli.inputs import entries
from pregroup.cli.reports import print_results, program_json, program_text
from pregroup.cli.sentences import Tally
from pregroup.errors import PregroupError
from pregroup.io.extras import require


@grouped
def compile(
    sentences: options.Sentences = None,
    files: options.Files = None,
    *,
    meaning: Meaning,
    reading: Reading,
    types: options.Types = None,
    heads: options.Heads = None,
    numpy: Annotated[bool, typer.Option("--numpy", help="Print the program as a NumPy function.")] = False,
    latex: Annotated[bool, typer.Option("--latex", help="Print the meaning as an indexed sum.")] = False,
    streams: Streams,
    columns: options.Columns = None,
) -> None:
    """Show each sentence's einsum equation, path and every step's cost, without running it.

    Example: pregroup compile "Cats like milk." --model random:8
    """
    if numpy + latex + streams.json > 1:
        raise PregroupError("choose one of --numpy, --latex and --json")
    as_text = compiler.Program.to_source if numpy else _latex if latex else program_text
    tally, model = Tally(streams.strict), meaning.load()
    programs = tally.each(
        entries(sentences, options.with_columns(files, columns), streams.encoding),
        partial(compiler.compile, model=model, memory_limit=meaning.memory_limit),
        **options.fixed(types, heads),
        **model.parse_options(**reading.keywords(streams.encoding)),
    )
    print_results(programs, streams, as_text, program_json)
    tally.finish()


def _latex(program: compiler.Program) -> str:
    return require("sympy", "symbolic").latex(program.to_sympy())
