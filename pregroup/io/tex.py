"""Users' text and atoms in TeX."""

from __future__ import annotations

import re
import unicodedata

# These work in every font encoding, and under babel's active characters.
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "#$%&_{}"},
        **{chr(ord("₀") + digit): rf"\textsubscript{{{digit}}}" for digit in range(10)},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
        "`": r"\textasciigrave{}",
        "·": r"$\cdot$",
        "≤": r"$\leq$",
        "≅": r"$\cong$",
        "×": r"$\times$",
        "→": r"$\to$",
    }
)
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}


def escape(text: str) -> str:
    """Text that TeX prints as it stands: no commands, and no ligatures between dashes, quotes or commas."""
    return r"\kern0pt{}".join(
        part.translate(_ESCAPES) for part in re.split(r"(?<=([-',<>]))(?=\1)", text)[::2]
    )


def atom_math(atom: str) -> str:
    if accented := re.fullmatch(r"([a-zA-Z])([\u0302-\u0304])([0-9]*)", unicodedata.normalize("NFD", atom)):
        letter, accent, index = accented.groups()
        return rf"\{_ACCENTS[accent]}{{{letter}}}{index}"
    if atom.isascii() and atom.isalpha():
        return atom if len(atom) == 1 else rf"\mathit{{{atom}}}"
    return rf"\textit{{{escape(atom)}}}"
