"""Figures of diagrams, reductions and programs, as text, SVG, PNG, PDF and TikZ."""

from pregroup.drawing.figure import Figure, draw
from pregroup.drawing.style import Style

__all__ = ["Figure", "Style", "draw"]
