"""Saving a matplotlib figure."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lexicon.atomic import replacing_file
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def check_figure_path(path: FilePath) -> None:
    """Refuse a name that gives no format. Commands call this before their long work."""
    if Path(path).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise PregroupError(f"cannot save a plot as {path}: end its name with .png, .svg or .pdf")


def save_figure(figure: Figure, path: FilePath | None) -> Figure:
    if path is not None:
        check_figure_path(path)
        with replacing_file(path) as draft:
            figure.savefig(draft, dpi=150)
    return figure
