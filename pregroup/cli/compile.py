"""`pregroup compile`."""

from functools import partial
from typing import Annotated

import typer

from pregroup import compiler, limits
from pregroup.cli import options
from pregroup.cli.reports import print_results, program_json, program_text
from pregroup.cli.sentences import Tally, entries
from pregroup.errors import PregroupError


def compile(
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
    numpy: Annotated[bool, typer.Option("--numpy", help="Print the program as a NumPy function.")] = False,
    latex: Annotated[bool, typer.Option("--latex", help="Print the meaning as an indexed sum.")] = False,
    json: options.Json = False,
    out: options.Out = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
) -> None:
    """Show each sentence's einsum equation, path and every step's cost, without running it.

    Example: pregroup compile "Cats like milk." --model random:8
    """
    if numpy + latex + json > 1:
        raise PregroupError("choose one of --numpy, --latex and --json")
    as_text = compiler.Program.to_source if numpy else _latex if latex else program_text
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
    with options.output(out) as stream:
        print_results(programs, stream, as_text, program_json if json else None)
    tally.finish()


def _latex(program: compiler.Program) -> str:
    import sympy

    return sympy.latex(program.to_sympy())
