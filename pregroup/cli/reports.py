"""Diagrams and programs as the commands print them."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Iterable
from typing import Any, TextIO, TypeVar

import numpy as np
from rich.cells import cell_len

from pregroup.cli.sentences import Entry, json_line
from pregroup.compiler import Program
from pregroup.drawing.text import draw_text
from pregroup.grammar.diagram import Diagram
from pregroup.textfiles import printable

_Result = TypeVar("_Result")


def print_results(
    results: Iterable[tuple[Entry, _Result | ValueError]],
    stream: TextIO,
    as_text: Callable[[_Result], str],
    as_json: Callable[[_Result], dict[str, Any]] | None,
) -> None:
    """A line of JSON for each result if `as_json` is given, else paragraphs of text."""
    for number, (entry, result) in enumerate(results):
        if as_json:
            print(
                json_line(entry, result if isinstance(result, ValueError) else as_json(result)), file=stream
            )
        elif not isinstance(result, ValueError):
            print("\n" * bool(number) + as_text(result), file=stream)


def types_text(diagram: Diagram) -> str:
    texts = [printable(word.text) for word in diagram.words]
    width = max(map(cell_len, texts), default=0)
    rows = zip(texts, diagram.words, strict=True)
    return "\n".join(f"{text}{' ' * (width - cell_len(text))}  {word.type}" for text, word in rows)


def reduction_text(diagram: Diagram) -> str:
    return draw_text(diagram, shutil.get_terminal_size().columns)


def program_text(program: Program) -> str:
    plan = "\n".join(map(printable, str(program).split("\n")))
    return f"Equation\n{program.equation}\n\nPath\n{program.path}\n{plan}"


def program_json(program: Program) -> dict[str, Any]:
    return {
        "text": program.diagram.text,
        "equation": program.equation,
        "operands": [
            {"name": name, "shape": list(operand.shape)}
            for name, operand in zip(program.names, program.operands, strict=True)
        ],
        "path": [list(step) for step in program.path],
        "flops": program.flops,
        "peak_bytes": program.peak_bytes,
        "shape": list(program.shape),
    }


def tensor_text(tensor: np.ndarray) -> str:
    entries = np.array2string(
        tensor, precision=4, threshold=32, edgeitems=4, floatmode="fixed", suppress_small=False
    )
    return f"Vector ({' × '.join(map(str, tensor.shape))})\n{entries}"
