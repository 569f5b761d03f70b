"""Fonts: how each face is set, how wide text is in it, and which installed fonts have the rarer letters.

Text is measured in the STIX fonts that come with matplotlib, which are as wide as Times, so a layout is
the same on every machine.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
from matplotlib.ft2font import FT2Font

from pregroup.drawing.metrics import Metrics
from pregroup.drawing.scene import Face

FAMILY = "STIXGeneral"


class Style(NamedTuple):
    """`baseline` is how far the baseline lies below the middle of the line."""

    size: float
    italic: bool
    baseline: float


STYLES: dict[Face, Style] = {
    "word": Style(10, False, 3.1),
    "atom": Style(10, True, 2.9),
    "adjoint": Style(7, True, -0.8),
    "note": Style(7.5, False, 2.4),
    "sign": Style(10, False, 2.9),
}


@cache
def _bundled(name: str) -> Any:
    font = FT2Font(str(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")))
    font.set_size(100, 72)
    return font


def _advance(character: str, font: str) -> float:
    """A character's width in ems, or 0 if the font lacks it."""
    if not _bundled(font).get_char_index(ord(character)):
        return 0
    # The advance is in 65,536ths of a pixel, and the em is 100 pixels.
    return _bundled(font).load_char(ord(character)).linearHoriAdvance / 65536 / 100


@cache
def _ems(character: str, italic: bool) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    return _advance(character, FAMILY + "Italic" * italic) or _advance(character, "DejaVuSans") or 0.7


@cache
def _tex_ems(character: str, italic: bool) -> float:
    """TikZ takes the document's font, so there must be room for Computer Modern as well as for Times."""
    times = _ems(character, italic)
    if character.isascii() and character.isalnum():
        return max(times, _advance(character, "cmmi10" if italic else "cmr10")) * 1.05
    if character in "+<=>#&@%≤≅×→":
        return max(times, 0.85)
    return times if times == 1 else times * 1.3


def _metrics(ems: Callable[[str, bool], float]) -> Metrics:
    def measure(text: str, face: Face) -> float:
        size, italic, _ = STYLES[face]
        # Italic letters lean out of their boxes, and a superscript should clear them.
        return size * sum(ems(character, italic) for character in text) + (0.5 if italic and text else 0)

    return Metrics(measure)


POINTS = _metrics(_ems)
TEX_POINTS = _metrics(_tex_ems)


def fallbacks(text: str) -> tuple[list[str], str]:
    """Installed families for the characters that the bundled font lacks, and the characters that none has."""
    return covering(character for character in text if not _bundled(FAMILY).get_char_index(ord(character)))


def covering(characters: Iterable[str]) -> tuple[list[str], str]:
    """A few installed families that between them have the characters, and the characters that none has."""
    wanted = {ord(character) for character in characters if unicodedata.category(character) != "Cf"}
    families = []
    while wanted:
        family, codes = max(_installed(), key=lambda font: len(wanted & font[1]), default=("", frozenset()))
        if not wanted & codes:
            break
        families.append(family)
        wanted -= codes
    return families, "".join(map(chr, sorted(wanted)))


@cache
def _installed() -> list[tuple[str, frozenset[int]]]:
    """Each upright family with its characters, those that look most like Times first."""
    from matplotlib.font_manager import fontManager, get_font

    upright = {
        entry.name: entry.fname
        for entry in fontManager.ttflist
        if (entry.style, entry.weight, entry.stretch) == ("normal", 400, "normal")
        # TeX cannot see matplotlib's own fonts, and one of them draws a placeholder for every character.
        and not entry.fname.startswith(matplotlib.get_data_path())
    }

    def unlikeness(name: str) -> tuple[bool | str, ...]:
        serif = any(hint in name for hint in ("Serif", "Times", "Mincho"))
        return not serif, "Mono" in name, "CJK" in name, "DejaVu" in name, "JP" not in name, name

    return [
        (name, frozenset(get_font(upright[name]).get_charmap())) for name in sorted(upright, key=unlikeness)
    ]
