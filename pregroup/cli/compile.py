"""`pregroup compile`."""

from functools import partial

from pregroup import compiler, limits
from pregroup.cli import options
from pregroup.cli.reports import print_results, program_json, program_text
from pregroup.cli.sentences import Tally, entries


def compile(
    sentences: options.Sentences = None,
    files: options.Files = None,
    lexicon: options.LexiconFolder = None,
    model: options.Composition = None,
    goal: options.Goal = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    types: options.Types = None,
    memory_limit: options.MemoryLimit = limits.TENSOR_BYTES,
    json: options.Json = False,
    out: options.Out = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
) -> None:
    """Show each sentence's einsum equation, path and cost, without running it.

    Example: pregroup compile "Cats like milk." --model random:8
    """
    tally = Tally(strict)
    programs = tally.each(
        entries(sentences, files, encoding),
        partial(compiler.compile, model=options.model_of(lexicon, model), memory_limit=memory_limit),
        goal=goal,
        grammar=grammar,
        pipeline=pipeline,
        types=options.types_of(types),
    )
    with options.output(out) as stream:
        print_results(programs, stream, program_text, program_json if json else None)
    tally.finish()
