"""`pregroup inspect`."""

from json import dumps
from typing import Annotated, Any

import typer

from pregroup import inspection
from pregroup.cli import options
from pregroup.inspection import Inspection
from pregroup.io.aligned import aligned
from pregroup.io.textfiles import printable


def inspect(
    word: Annotated[str, typer.Argument(help="A word.")],
    type: Annotated[
        str | None, typer.Option(help="Its type, such as 'n.r s'.", show_default="those of its common uses")
    ] = None,
    count: Annotated[int, typer.Option(min=1, help="How many nouns to list for a slot.")] = 8,
    lexicon: options.LexiconFolder = None,
    model: options.Composition = None,
    json: options.Json = False,
    out: options.Out = None,
) -> None:
    """Show what a word's tensor does: its type, its factors, and the nouns that best fit each slot.

    Example: pregroup inspect eat
    """
    uses = inspection.inspect(word, options.model_of(lexicon, model), type=type, count=count)
    with options.output(out) as stream:
        print("\n".join(map(dumps, map(_json, uses))) if json else "\n\n".join(map(_text, uses)), file=stream)


def _text(use: Inspection) -> str:
    rows = [("type", str(use.type))]
    if not use.known:
        rows.append(
            ("unknown", f"read as {' + '.join(use.sources)}" if use.sources else "backed off by type")
        )
    if use.factors:
        factors = ", ".join(f"{name} {_shape(shape)}" for name, shape in use.factors)
        rows += [("tensor", _shape(use.shape)), ("factors", factors)]
    else:
        rows.append(("wiring", f"{use.wiring}, with no weights of its own"))
    for role, atom, nouns in use.slots:
        rows.append((role, ", ".join(nouns) or f"any {atom}"))
    return f"{printable(use.word)} ({use.tag})\n{aligned(rows)}"


def _shape(shape: tuple[int, ...]) -> str:
    return "×".join(map(str, shape)) or "1"


def _json(use: Inspection) -> dict[str, Any]:
    return use._asdict() | {
        "type": str(use.type),
        "factors": dict(use.factors),
        "slots": [slot._asdict() for slot in use.slots],
    }
