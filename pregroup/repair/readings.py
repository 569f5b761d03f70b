"""A word's readings, and how likely a corpus makes each.

A reading is a Penn tag with a use, such as ("VB", "transitive"). Its cost is a negative log probability.
"""

from __future__ import annotations

import functools
import gzip
from importlib.resources import files
from typing import NamedTuple

from pregroup.errors import SetupError
from pregroup.repair.inflection import stems
from pregroup.syntax.spacy.draft import Draft

TABLE = "readings.tsv.gz"
FORMAT = "pregroup word readings"
VERSION = 1

VERB_TAGS = ("VB", "VBZ", "VBD", "VBN", "VBG")
# Tags that the search does not tell apart.
MERGED = {
    "VBP": "VB", "NNPS": "NNS", "JJR": "JJ", "JJS": "JJ", "RBR": "RB", "RBS": "RB", "WDT": "WP",
}  # fmt: skip
# Rows for the words that the table lacks, by their endings.
UNKNOWN = ("*ing", "*ed", "*ly", "*ss", "*s", "*")

_USES = {
    "compound": "modifier",
    "amod": "modifier",
    "det": "modifier",
    "nummod": "modifier",
    "nmod:poss": "modifier",
    "case": "case",
    "mark": "mark",
    "aux": "auxiliary",
    "aux:pass": "auxiliary",
    "cop": "copula",
    "obl:unmarked": "adverbial",
}
_TAGS_WITH_USES = frozenset({"NN", "NNS", "NNP", "IN", "DT"})


class Reading(NamedTuple):
    tag: str
    use: str = ""

    @property
    def is_verb(self) -> bool:
        """Whether it is a verb, and not a participle used as an adjective."""
        return self.tag in VERB_TAGS and self.use != "modifier"


class Entry(NamedTuple):
    """The cost of each of a word's readings, and its lemma under the tags where that is another word."""

    costs: dict[Reading, float]
    lemmas: dict[str, str]


def reading_of(draft: Draft, id: int) -> Reading:
    """The reading that a word has in a UD tree."""
    tag = MERGED.get(draft.fine[id], draft.fine[id])
    if tag in VERB_TAGS:
        use = _USES.get(draft.relation[id])
        return Reading(tag, use if use in ("modifier", "auxiliary", "copula") else _frame(draft, id))
    if tag not in _TAGS_WITH_USES:
        return Reading(tag)
    use = _USES.get(draft.relation[id], "head")
    if use == "modifier" and tag != "DT":
        in_name = tag == "NNP" and draft.tag[draft.head[id]] == "PROPN"
        if in_name or draft.relation[id] == "nmod:poss":
            use = "head"
    return Reading(tag, use)


def _frame(draft: Draft, id: int) -> str:
    children = draft.children[id]
    relations = [draft.relation[child] for child in children]
    objects = relations.count("obj") + relations.count("iobj") + ("Voice=Pass" in draft.features[id])
    if "xcomp" in relations:
        return "object-infinitive" if objects else "infinitive"
    if "ccomp" in relations:
        return "object-clause" if objects else "clause"
    if not objects and draft.relation[id] == "acl:relcl":
        objects = not any("PronType=Rel" in draft.features[word] for word in draft.descendants(id))
    return ("intransitive", "transitive", "ditransitive")[min(objects, 2)]


@functools.lru_cache(maxsize=50_000)
def entry(word: str) -> Entry:
    """What is known of a word in lower case."""
    if not is_known(word):
        return guessed_entry(word)
    costs, lemmas = _rows()[word].split("\t")
    return Entry(_costs(costs), dict(pair.split("=", 1) for pair in lemmas.split()))


def is_known(word: str) -> bool:
    return word in _rows() and word not in UNKNOWN


def guessed_entry(word: str) -> Entry:
    """What a word's ending alone says of it."""
    rows = _rows()
    costs, _ = rows[unknown_row(word)].split("\t")
    candidates = stems(word)[::-1]
    # The last stem for a tag wins: a known word if there is one, else the first that the rules give.
    candidates.sort(key=lambda candidate: candidate[1] in rows)
    return Entry(_costs(costs), dict(candidates))


def unknown_row(word: str) -> str:
    return next(row for row in UNKNOWN if word.endswith(row[1:]))


def _costs(cell: str) -> dict[Reading, float]:
    return dict(map(_cost, cell.split()))


@functools.cache
def _cost(written: str) -> tuple[Reading, float]:
    tag, use, tenths = written.split("/")
    return Reading(tag, use), int(tenths) / 10


@functools.cache
def _rows() -> dict[str, str]:
    return read_table((files("pregroup.repair") / TABLE).read_bytes())


def read_table(stored: bytes) -> dict[str, str]:
    """Each word's row. The first line gives the format and its version, and the second the credit."""
    header, _, *lines = gzip.decompress(stored).decode().splitlines()
    if header != f"{FORMAT}\t{VERSION}":
        raise SetupError(f"{TABLE} is {header[:40]!r}, and this release reads {FORMAT} {VERSION}: reinstall")
    return dict(line.split("\t", 1) for line in lines)
