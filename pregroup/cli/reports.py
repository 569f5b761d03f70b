"""Diagrams and programs as the commands print them."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np

from pregroup.cli import options
from pregroup.cli.groups import Streams
from pregroup.cli.inputs import Entry
from pregroup.cli.sentences import json_line
from pregroup.compiler import Program
from pregroup.drawing import draw
from pregroup.drawing.plans import Outline
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.io.aligned import aligned
from pregroup.io.textfiles import printable

_Result = TypeVar("_Result")


def print_results(
    results: Iterable[tuple[Entry, _Result | ValueError]],
    streams: Streams,
    as_text: Callable[[_Result], str],
    as_json: Callable[[_Result], dict[str, Any]],
) -> None:
    """A line of JSON for each result, or a paragraph of text for each that did not fail."""
    with options.output(streams.out) as stream:
        for number, (entry, result) in enumerate(results):
            if streams.json:
                print(
                    json_line(entry, result if isinstance(result, ValueError) else as_json(result)),
                    file=stream,
                )
            elif not isinstance(result, ValueError):
                print("\n" * bool(number) + as_text(result), file=stream)


def types_text(diagram: Diagram) -> str:
    return aligned([(word.text, str(word.type)) for word in diagram.words])


def reduction_text(diagram: Diagram) -> str:
    return draw(diagram, columns=shutil.get_terminal_size().columns).text()


def program_text(program: Program) -> str:
    steps = map(printable, str(program).split("\n"))
    return "\n".join(["Equation", program.equation, "", "Path", str(program.path), *steps])


def outline_text(program: Program, factors: bool) -> str:
    """The equation with an operand for each word, and the plan in the same letters."""
    return f"Equation\n{Outline(program).equation}\n\nPath\n{draw(program, factors=factors).text()}"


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
    is_vector = tensor.ndim == 1
    entries = np.array2string(
        tensor, precision=4, threshold=32, edgeitems=4 if is_vector else 2, floatmode="fixed"
    )
    return f"{'Vector' if is_vector else 'Tensor'} ({' × '.join(map(str, tensor.shape))})\n{entries}"
