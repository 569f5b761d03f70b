"""Fonts: how each face is set, how wide text is in it, and which installed fonts have the rarer letters.

Text is measured in the STIX fonts that come with matplotlib, which are as wide as Times, so a layout is
the same on every machine. So are its sans and monospaced fonts.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
from matplotlib.ft2font import FT2Font

from pregroup.drawing.metrics import Metrics
from pregroup.drawing.scene import Face
from pregroup.drawing.style import PLAIN, Style
from pregroup.errors import PregroupError

FAMILY = "STIXGeneral"
BUNDLED = {"serif": FAMILY, "sans": "DejaVu Sans", "mono": "DejaVu Sans Mono"}
# matplotlib's own files for a family: upright, then italic.
_FILES = {
    FAMILY: (FAMILY, f"{FAMILY}Italic"),
    "DejaVu Sans": ("DejaVuSans", "DejaVuSans-Oblique"),
    "DejaVu Sans Mono": ("DejaVuSansMono", "DejaVuSansMono-Oblique"),
    "Computer Modern": ("cmr10", "cmmi10"),
}


class Setting(NamedTuple):
    """`baseline` is how far the baseline lies below the middle of the line."""

    size: float
    italic: bool
    baseline: float


FACES: dict[Face, Setting] = {
    "word": Setting(10, False, 3.1),
    "atom": Setting(10, True, 2.9),
    "adjoint": Setting(7, True, -0.8),
    "note": Setting(7.5, False, 2.4),
    "sign": Setting(10, False, 2.9),
    "letter": Setting(9, False, 2.4),
}


def family_of(style: Style) -> str:
    return BUNDLED.get(style.font, style.font)


@cache
def _font(family: str, italic: bool = False) -> Any:
    if family in _FILES:
        path = str(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{_FILES[family][italic]}.ttf"))
    else:
        from matplotlib.font_manager import FontProperties, findfont

        wanted = FontProperties(family=[family], style="italic" if italic else "normal")
        try:
            path = findfont(wanted, fallback_to_default=False, rebuild_if_missing=False)
        except ValueError:
            raise PregroupError(
                f"no font {family!r} is installed: give one that is, or serif, sans or mono"
            ) from None
    font = FT2Font(path)
    font.set_size(100, 72)
    return font


def _advance(character: str, family: str, italic: bool) -> float:
    """A character's width in ems, or 0 if the font lacks it."""
    font = _font(family, italic)
    if not font.get_char_index(ord(character)):
        return 0
    # The advance is in 65,536ths of a pixel, and the em is 100 pixels.
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / 100


@cache
def _ems(character: str, family: str, italic: bool) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    return _advance(character, family, italic) or _advance(character, "DejaVu Sans", False) or 0.7


@cache
def _tex_ems(character: str, family: str, italic: bool) -> float:
    """TikZ takes the document's font, so there must be room for Computer Modern as well."""
    own = _ems(character, family, italic)
    if character.isascii() and character.isalnum():
        return max(own, _advance(character, "Computer Modern", italic)) * 1.05
    if character in "+<=>#&@%≤≅×→":
        return max(own, 0.85)
    return own if own == 1 else own * 1.3


def points(style: Style, for_tex: bool = False) -> Metrics:
    """The measures of a figure in this style, before it is scaled to its size."""
    family, ems = family_of(style), _tex_ems if for_tex else _ems

    @lru_cache(5_000)
    def measure(text: str, face: Face) -> float:
        size, italic, _ = FACES[face]
        # Italic letters lean out of their boxes, and a superscript should clear them.
        return size * sum(ems(character, family, italic) for character in text) + (
            0.5 if italic and text else 0
        )

    return Metrics(measure, style=style)


POINTS = points(PLAIN)


def fallbacks(text: str, family: str = FAMILY) -> tuple[list[str], str]:
    """Installed families for the characters that a family lacks, and the characters that none has."""
    return covering(character for character in text if not _font(family).get_char_index(ord(character)))


def covering(characters: Iterable[str]) -> tuple[list[str], str]:
    """A few installed families that between them have the characters, and the characters that none has.

    matplotlib falls back among these. Given all 75 installed families, it drew three times as slowly.
    """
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
