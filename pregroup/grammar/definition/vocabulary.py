"""What the form of an English word says of it. `scripts/build_vocabulary.py` makes the table.

The table is xz-compressed text. Its version and its credits come first, and end at a line `=`. Each line
after that has a word and its analyses, the commonest first, with tabs between. The lines are sorted. An
analysis is `lemma:form:categories`, where the lemma is left out if it is the word, and only verbs have forms.
One with no categories says that there is no such word, as for "bringed".
"""

from __future__ import annotations

import lzma
from bisect import bisect_left
from functools import cache
from pathlib import Path
from typing import NamedTuple

VERSION = 1
TABLE = Path(__file__).with_name("grammars") / "english-words.txt.xz"


class Analysis(NamedTuple):
    lemma: str
    form: str
    categories: tuple[str, ...]


@cache
def _lines() -> list[str]:
    return lzma.decompress(TABLE.read_bytes()).decode().partition("\n=\n")[2].split("\n")


def analyses(word: str) -> list[Analysis]:
    """The analyses of a word as it is written. Only a name has a capital."""
    lines, key = _lines(), f"{word}\t"
    at = bisect_left(lines, key)
    if at == len(lines) or not lines[at].startswith(key):
        return []
    fields = (each.split(":") for each in lines[at][len(key) :].split("\t"))
    return [Analysis(lemma or word.lower(), form, tuple(names.split())) for lemma, form, names in fields]
