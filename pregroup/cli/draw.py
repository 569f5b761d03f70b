"""`pregroup draw`."""

import logging
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from pregroup import compiler, limits
from pregroup.cli import options
from pregroup.cli.inputs import entries
from pregroup.cli.reduce import typed_words
from pregroup.cli.sentences import Tally
from pregroup.drawing import figure
from pregroup.drawing.style import PLAIN, Style
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Grammar, Type, reduce
from pregroup.grammar.reduction.diagram import failure

log = logging.getLogger(__name__)

_Out = Annotated[
    Path | None,
    typer.Option(
        "--out",
        help="A .svg, .png, .pdf, .tex, .tikz or .txt file. With {} in its name, each sentence gets a "
        "file, numbered from 1.",
        show_default="text on standard output",
    ),
]


def _flag(name: str, help: str) -> Any:
    return typer.Option(name, help=help)


def draw(
    sentences: options.Sentences = None,
    files: options.Files = None,
    out: _Out = None,
    arcs: Annotated[bool, _flag("--arcs", "Put the dependency arcs above the words.")] = False,
    wiring: Annotated[bool, _flag("--wiring", "Show the caps and spiders inside function words.")] = False,
    steps: Annotated[bool, _flag("--steps", "Draw the reduction as a chain of inequalities.")] = False,
    readings: Annotated[bool, _flag("--readings", "Draw every reading, side by side.")] = False,
    plan: Annotated[bool, _flag("--plan", "Draw the order of contraction, with shapes and costs.")] = False,
    factors: options.Factors = False,
    bare: Annotated[bool, _flag("--types", "The arguments are types, as for pregroup reduce.")] = False,
    width: Annotated[
        float, typer.Option(min=0, metavar="POINTS", help="Wrap a figure at this width; 0 for never.")
    ] = figure.PAGE_WIDTH,
    columns: Annotated[
        int | None,
        typer.Option(min=0, help="Wrap text at this width; 0 for never.", show_default="the terminal's"),
    ] = None,
    dpi: Annotated[float, typer.Option(min=1, help="The resolution of a PNG.")] = 300,
    font: Annotated[str, typer.Option(help="serif, sans, mono, or an installed family.")] = PLAIN.font,
    font_size: Annotated[float, typer.Option(metavar="POINTS", help="The size of a word.")] = PLAIN.size,
    colours: Annotated[
        list[str] | None,
        typer.Option("--colour", "--color", metavar="ATOM=COLOUR", help="As in n=teal. May be repeated."),
    ] = None,
    words: Annotated[str, typer.Option(metavar="SHAPE", help="box or triangle.")] = PLAIN.words,
    goal: options.Goal = None,
    grammar: options.GrammarName = None,
    pipeline: options.Pipeline = None,
    types: options.Types = None,
    heads: options.Heads = None,
    lexicon: options.LexiconFolder = None,
    model: options.Composition = None,
    encoding: options.Encoding = "utf-8",
    strict: options.Strict = False,
    table_columns: Annotated[str | None, typer.Option(metavar="NAMES", help=options.COLUMNS_HELP)] = None,
) -> None:
    """Draw a sentence's reduction as text, SVG, PNG, PDF or TikZ.

    Example: pregroup draw "Alice gave Bob a red book." --out figure.svg
    """
    if out:
        figure.checked_suffix(out)
    elif columns is None:
        columns = shutil.get_terminal_size().columns
    if plan and (arcs or wiring or steps):
        raise PregroupError("--plan is a figure of its own: it takes no --arcs, --wiring or --steps")
    if readings and arcs:
        raise PregroupError("only the first reading has a dependency tree: draw --arcs without --readings")
    if (lexicon or model) and not plan:
        raise PregroupError("a diagram is the same under every model: --lexicon and --model go with --plan")
    if factors and not plan:
        raise PregroupError("--factors goes with --plan")
    style = Style(font, font_size, dict(map(_atom_and_colour, colours or ())), words)
    if style != PLAIN and (out is None or out.suffix.lower() == ".txt"):
        raise PregroupError("text has no fonts, colours or triangles: name a figure with --out")
    meaning = options.model_of(lexicon, model) if plan else None
    reading: dict[str, Any] = {"goal": goal, "grammar": grammar, "pipeline": pipeline}
    reading = meaning.parse_options(**reading) if meaning else reading
    rules = reading["grammar"] = Grammar.load(reading["grammar"], encoding)
    drawn = partial(
        figure.draw,
        arcs=arcs,
        wiring=wiring,
        steps=steps,
        width=width,
        columns=columns,
        dpi=dpi,
        factors=factors,
        style=style,
    )

    def panels(diagram: Diagram) -> list[Any]:
        diagrams = _readings(diagram, rules) if readings else [diagram]
        subjects = [compiler.compile(one, meaning) for one in diagrams] if plan else diagrams
        drawn(subjects)  # so that a sentence that cannot be drawn fails alone
        return subjects

    if bare:
        if files or not sentences:
            raise PregroupError('--types takes types as arguments, as in --types "n" "sleeps=n.r s"')
        aim = Type(rules.sentence if goal is None else goal)
        best = Diagram.from_words(typed_words(sentences), aim, rules.order, partial=True)
        if reduce([word.type for word in best.words], aim, rules.order):
            return _write(iter([panels(best)]), drawn, out)
        _write(iter([[best]]), partial(drawn, goal=aim), out)
        log.error("%s", failure(best.words, aim, rules.order))
        raise typer.Exit(1)

    tally = Tally(strict)
    results = tally.each(
        entries(sentences, options.with_columns(files, table_columns), encoding),
        panels,
        **options.fixed(types, heads),
        **reading,
    )
    _write((result for _, result in results), drawn, out)
    tally.finish()


def _atom_and_colour(option: str) -> tuple[str, str]:
    atom, sign, colour = option.partition("=")
    if not sign:
        raise PregroupError(f"--colour {option} should look like --colour n=teal")
    return atom.strip(), colour.strip()


def _readings(diagram: Diagram, grammar: Grammar) -> list[Diagram]:
    # Word entries may give a word several types, and so readings that the diagram's own types do not have.
    listed = not grammar.needs_tree and all(word.type in grammar.entry(word.text) for word in diagram.words)
    every = grammar.readings(diagram.text, diagram.type) if listed else diagram.readings(grammar.order)
    found = list(islice(every, limits.FIGURE_PANELS + 1))
    if len(found) > limits.FIGURE_PANELS:
        log.warning("%r has more readings than the %d that are drawn", diagram.text, limits.FIGURE_PANELS)
    return found[: limits.FIGURE_PANELS]


def _write(results: Iterator[list[Any] | ValueError], drawn: Callable[..., Any], out: Path | None) -> None:
    """Print each sentence's figure, or save it under its number, or save them all as one."""
    good = ((number, panels) for number, panels in enumerate(results, 1) if isinstance(panels, list))
    if out is None:
        for place, (_, panels) in enumerate(good):
            print("\n" * bool(place) + drawn(panels).text())
    elif "{}" in out.name:
        for number, panels in good:
            drawn(panels, out.with_name(out.name.replace("{}", str(number))))
    else:
        together = list(islice((panel for _, panels in good for panel in panels), limits.FIGURE_PANELS + 1))
        if len(together) > limits.FIGURE_PANELS:
            raise PregroupError(
                f"one figure holds {limits.FIGURE_PANELS} diagrams at most: put {{}} in the name after --out"
            )
        if together:
            drawn(together, out)
