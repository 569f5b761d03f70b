"""Figures of diagrams, reductions and programs, as text, SVG, PNG, PDF and TikZ."""

from pregroup.drawing.figure import Figure, draw

__all__ = ["Figure", "draw"]
