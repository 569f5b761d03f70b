"""Rows of text, aligned for a terminal."""

from collections.abc import Sequence
from itertools import starmap

from rich.cells import cell_len

from pregroup.io.textfiles import printable


def aligned(rows: Sequence[Sequence[str]], figures: bool = False) -> str:
    """With `figures`, the columns after the first are flush right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        space = " " * (widths[column] - cell_len(cell))
        return space + cell if figures and column else cell + space

    return "\n".join("  ".join(starmap(padded, enumerate(row))).rstrip() for row in cells)
