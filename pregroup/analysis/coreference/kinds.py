"""What a word can stand for: a male, a female, a thing, a group or several of them.

The table is from WordNet 3.0 (Princeton University) and from Wikipedia (CC BY-SA 3.0), by
scripts/learn_kinds.py. Names are capitalised in it, and nouns are not. That of places is from WordNet, by
scripts/learn_places.py.
"""

from __future__ import annotations

import functools
import gzip
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

from pregroup.errors import SetupError
from pregroup.syntax.spacy.english.words import word_set

TABLE, PLACES = "kinds.tsv.gz", "places.tsv.gz"
HEADER = "pregroup noun kinds\t1"


class Fit(NamedTuple):
    """How well each third-person pronoun suits a thing, from 0 for never to 1."""

    he: float = 0
    she: float = 0
    it: float = 0
    they: float = 0

    def meet(self, other: Fit) -> Fit:
        """What suits a thing that is both."""
        return Fit(*map(min, self, other))


FITS = {
    "male": Fit(he=1),
    "female": Fit(she=1),
    "male?": Fit(he=0.9, she=0.3, it=0.4),
    "female?": Fit(he=0.3, she=0.9, it=0.4),
    "person": Fit(he=0.9, she=0.9, they=0.2),
    "anyone": Fit(he=0.9, she=0.9, they=0.9),
    "animal": Fit(he=0.5, she=0.5, it=1, they=0.1),
    "group": Fit(it=1, they=0.5),
    "thing": Fit(it=1),
    "place": Fit(it=1),
    "male+place": Fit(he=1, it=0.6),
    "female+place": Fit(she=1, it=0.6),
    "person+place": Fit(he=0.9, she=0.9, it=0.6),
    "name": Fit(he=0.7, she=0.7, it=0.7, they=0.15),
    "plural": Fit(they=1),
}
TITLES = {
    word: kind
    for kind, listed in [
        ("male", "mr sir lord king prince duke emperor father brother uncle pope count baron earl"),
        ("female", "mrs ms miss madam madame lady dame queen princess duchess empress mother sister aunt"),
        ("female", "countess baroness viscountess marchioness archduchess"),
        ("person", "dr prof professor president senator judge justice captain general rev"),
    ]
    for word in listed.split()
}
# WordNet's first sense of these is not what they usually stand for.
_NOUNS = {
    word: kind
    for kind, listed in [
        ("anyone", "person someone somebody anyone anybody everyone everybody nobody one user"),
        ("animal", "baby infant pet"),
        ("group", "country nation state city bank school university court couple family"),
        ("person", "member head chair friend student child kid teenager"),
        ("thing", "printer planner case subject type model figure machine superconductor"),
        ("female", "mom mum mama grandma queen lady"),
        ("male", "man guy dad daddy papa grandpa emperor prince duke gentleman monk"),
    ]
    for word in listed.split()
}
_PREFIX = re.compile("^(super|anti|step|(co|ex|non|vice)-)-?")


def _rows(table: str) -> list[list[str]]:
    header, *rows = gzip.decompress(files(__package__).joinpath(table).read_bytes()).decode().splitlines()
    if header != HEADER:
        raise SetupError(f"{table} is of another version of pregroup: install it again")
    return [row.split("\t") for row in rows]


@functools.cache
def _table() -> dict[str, str]:
    return {word: kind for kind, listed in _rows(TABLE) for word in listed.split()} | _NOUNS


@functools.cache
def _places() -> dict[str, frozenset[str]]:
    return {noun: word_set(listed) for noun, listed in _rows(PLACES)}


def place_nouns(name: Sequence[str]) -> list[str]:
    """What a place can be called, by the words of its name in lower case: Madrid is a city and a capital."""
    key = "_".join(name)
    return [noun for noun, names in _places().items() if key in names]


def noun_kind(lemma: str) -> str:
    """A superhero, who is not in the table, is what a hero is."""
    word = lemma.lower()
    stem = _table().get(_PREFIX.sub("", word))
    return _table().get(word) or (stem if stem and not FITS[stem].it else "thing")


def name_kind(word: str) -> str | None:
    """The kind of a first name or of the name of a place."""
    return _table().get(word.capitalize()) if word[:1].isalpha() else None
