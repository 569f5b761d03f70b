"""How a figure looks: its font, its atoms' colours and its words' shape."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from pregroup.errors import PregroupError

WORD_SHAPES = ("box", "triangle")


@dataclass(frozen=True)
class Style:
    """The look of a figure, in every format but text.

    `font` is "serif", "sans", "mono" or an installed family. `size` is that of a word, in points, and all
    else grows with it. `colours` gives atoms' wires a colour, by its name in CSS or as "#rrggbb". `words`
    is "box" or "triangle".

    >>> import pregroup
    >>> style = Style(font="sans", colours={"n": "teal"}, words="triangle")
    >>> "#008080" in pregroup.Diagram.from_words([("Cats", "n"), ("nap", "n.r s")]).draw(style=style).svg()
    True
    """

    font: str = "serif"
    size: float = 10
    colours: Mapping[str, str] = field(default_factory=dict, hash=False)
    words: str = "box"

    def __post_init__(self) -> None:
        if not 1 <= self.size <= 200:
            raise PregroupError(f"a figure's font size is from 1 to 200 points, not {self.size}")
        if self.words not in WORD_SHAPES:
            raise PregroupError(f"words are drawn as a {' or a '.join(WORD_SHAPES)}, not as {self.words!r}")
        object.__setattr__(self, "colours", {atom: _code(name) for atom, name in self.colours.items()})

    @property
    def scale(self) -> float:
        """Layouts are made for 10-point words."""
        return self.size / 10


PLAIN = Style()


def _code(colour: str) -> str:
    from matplotlib.colors import to_hex

    try:
        return to_hex(colour)
    except ValueError:
        raise PregroupError(f"{colour!r} is no colour: give a name such as teal, or #rrggbb") from None
