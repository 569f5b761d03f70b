"""`pregroup reduce`."""

import logging
import shutil
from collections.abc import Iterator
from itertools import islice
from json import dumps
from typing import Annotated

import typer

from pregroup import limits
from pregroup.cli import options
from pregroup.drawing import draw
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Grammar, Order, Reduction, Type, Word
from pregroup.grammar.definition.readings import Refusal, candidates, typed
from pregroup.grammar.reduction.chart import Chart
from pregroup.grammar.reduction.diagram import failure

log = logging.getLogger(__name__)


def typed_words(arguments: list[str]) -> list[tuple[str, Type]]:
    """The (word, type) pairs of arguments written as TYPE or WORD=TYPE. A bare type is named by its place."""
    pairs = [argument.rpartition("=") for argument in arguments]
    return [(word.strip() or f"w{place}", Type(type)) for place, (word, _, type) in enumerate(pairs, 1)]


def reduce(
    arguments: Annotated[
        list[str],
        typer.Argument(
            metavar="TYPE...", help="Each a TYPE or WORD=TYPE; or a sentence, if --grammar lists its words."
        ),
    ],
    goal: options.Goal = None,
    order: Annotated[
        list[str] | None, typer.Option("--order", help="An order on atoms, as 'pi <= n'. May be repeated.")
    ] = None,
    grammar: options.GrammarName = None,
    every: Annotated[bool, typer.Option("--all", help="Show every reduction, not only the first.")] = False,
    count: Annotated[bool, typer.Option("--count", help="Print only how many reductions there are.")] = False,
    json: options.Json = False,
    out: options.Out = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Reduce a string of types to a goal: s, or the grammar's. If none reduces, say what is left and exit 1.

    Example: pregroup reduce "n" "n.r s n.l" "n"
    """
    rules = Grammar.load(grammar, encoding)
    atoms = Order([*rules.order.chains, *(order or ())])
    if rules.needs_tree:
        pairs = typed_words(arguments)
        choices = [[Word.plain(word, (place,), type)] for place, (word, type) in enumerate(pairs, 1)]
    else:
        listed = candidates(" ".join(arguments), rules, {})
        choices = [[typed(word, entry, rules) for entry in entries] for word, entries in listed]
    if not choices:
        raise PregroupError("there is no word to reduce")
    types = [[word.type for word in words] for words in choices]
    charts = {aim: Chart(types, aim, atoms) for aim in rules.aims(goal)}
    aim = next((aim for aim, chart in charts.items() if chart), next(iter(charts)))
    chart = charts[aim]
    first = [words[0] for words in choices]

    def shown(diagram: Diagram, goal: Type | None = None) -> str:
        if json:
            return dumps(diagram.to_dict())
        return draw(diagram, goal=goal, columns=shutil.get_terminal_size().columns).text()

    with options.output(out) as stream:
        if count:
            print(chart.count(), file=stream)
        elif chart:
            for number, reduction in enumerate(_listed(chart, every)):
                gap = "\n" if number and not json else ""
                print(gap + shown(_diagram(choices, reduction, atoms)), file=stream)
        elif not json and not rules.wordlist.is_open:
            partial = Diagram.from_words([(word.text, word.type) for word in first], aim, atoms, partial=True)
            print(shown(partial, aim), file=stream)
    if not chart:
        raise failure(first, aim, atoms) if rules.needs_tree or order else Refusal(listed, [*charts], rules)


def _listed(chart: Chart, every: bool) -> Iterator[Reduction]:
    reductions = iter(chart)
    yield from islice(reductions, limits.READINGS if every else 1)
    if next(reductions, None):
        log.warning(
            f"only the first {limits.READINGS:,} reductions are shown: --count counts them all"
            if every
            else "there are more reductions: --all shows them, and --count counts them"
        )


def _diagram(choices: list[list[Word]], reduction: Reduction, order: Order) -> Diagram:
    if reduction.caps:
        places = ", ".join(f"{left + 1} and {right + 1}" for left, right in reduction.caps)
        log.warning(
            f"the goal's factors {places} come from an expansion, 1 ≤ x·xˡ or 1 ≤ xʳ·x, which is not drawn"
        )
    words = tuple(words[choice] for words, choice in zip(choices, reduction.choices, strict=True))
    text = " ".join(word.text for word in words)
    return Diagram(text, words, reduction.cups, reduction.open, spaces=order.spaces)
