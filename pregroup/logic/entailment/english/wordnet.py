"""WordNet's common senses, with their hypernyms and antonyms. `scripts/build_wordnet.py` makes the table.

The table is xz-compressed text in three sections, with a line `=` between them. The first has the version
and WordNet's licence. The second has a line for each word, sorted: `word/part`, the numbers of its common
senses, `+number` for each rarer sense that has others under it, `!antonym`s, and a verb's `@field`. Unless
only the first sense is likely, `=0,2/1` gives the places of those that are, with `/` between unrelated
meanings. The third has a line for each sense, in order: the senses that it implies. A verb has a second line,
of part `t`, if having an object changes which senses are common.
"""

import lzma
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

VERSION = 4
TABLE = Path(__file__).with_name("wordnet.txt.xz")
NOUN, VERB, ADJECTIVE, ADVERB = PARTS = "nvar"
TRANSITIVE = "t"
TAGS = {"NOUN": NOUN, "VERB": VERB, "ADJ": ADJECTIVE, "ADV": ADVERB}


@cache
def _sections() -> tuple[list[str], list[str]]:
    _, words, senses = lzma.decompress(TABLE.read_bytes()).decode().split("\n=\n")
    return words.split("\n"), senses.split("\n")


def _entry(word: str, part: str) -> list[str]:
    lines, key = _sections()[0], f"{word}/{part} "
    at = bisect_left(lines, key)
    if at < len(lines) and lines[at].startswith(key):
        return lines[at][len(key) :].split()
    return _entry(word, VERB) if part == TRANSITIVE else []


@lru_cache(4096)
def senses(word: str, part: str) -> tuple[int, ...]:
    """A word's common senses, the commonest first."""
    return tuple(int(field) for field in _entry(word, part) if field.isdecimal())


@lru_cache(4096)
def _implied(sense: int) -> frozenset[int]:
    found, pending = set(), [sense]
    while pending:
        if (sense := pending.pop()) not in found:
            found.add(sense)
            pending += map(int, _sections()[1][sense].split())
    return frozenset(found)


@lru_cache(4096)
def _meanings(word: str, part: str) -> list[list[int]]:
    """A word's likely senses, in groups that are shades of one meaning."""
    field = next((field[1:] for field in _entry(word, part) if field.startswith("=")), "0")
    common = senses(word, part)
    return [[common[int(at)] for at in group.split(",")] for group in field.split("/")] if common else []


def _falls_under(meaning: Iterable[int], other: str, part: str) -> bool:
    rarer = {int(field) for field in _entry(other, part) if field.startswith("+")}
    return any(_implied(sense) & {*senses(other, part), *(rarer - {sense})} for sense in meaning)


def is_kind_of(word: str, other: str, part: str, among: str = "") -> bool:
    """Whether each likely meaning of `word` falls under `other`.

    That a guitar is in question is enough to show which sense "instrument" has. If `word` has common
    senses `among` some sort of thing, only those are meant.
    """
    if not senses(word, part) or not senses(other, part):
        return False
    fitting = [[each] for each in senses(word, part) if among and _implied(each) & {*senses(among, part)}]
    # A man may be a servant or a soldier, which are no shades of one meaning.
    first = 1 if part == NOUN and is_mainly(word, "person") else None
    return all(_falls_under(meaning[:first], other, part) for meaning in fitting or _meanings(word, part))


def is_mainly(noun: str, *sorts: str) -> bool:
    """Whether a noun falls under one of some others, each in its commonest sense."""
    wider = {sense for sort in sorts for sense in senses(sort, NOUN)[:1]}
    return any(wider & _implied(sense) for sense in senses(noun, NOUN)[:1])


def is_ever(noun: str, *sorts: str) -> bool:
    """Whether any common sense of a noun falls under one of some others."""
    return any(_falls_under(senses(noun, NOUN), sort, NOUN) for sort in sorts)


def antonyms(word: str, part: str) -> set[str]:
    return {field[1:] for field in _entry(word, part) if field.startswith("!")}


def field_of(verb: str) -> str:
    """What a verb's commonest sense has to do with, such as "motion" or "cognition"."""
    return next((field[1:] for field in _entry(verb, VERB) if field.startswith("@")), "")
