"""Where sentences end, found window by window so that a text of any length takes bounded memory."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from pregroup.syntax.parser.network import LONGEST, WordScores
from pregroup.syntax.parser.reader import Reader
from pregroup.syntax.parser.tokeniser import Words
from pregroup.syntax.spacy.english.words import word_set

_STOPS = tuple(".?!…。？！؟।")
_CLOSING = re.compile(r"""["')\]»」]+""")
_PAUSES = (",", ";", ":", "--", "—")
# The log odds that an end needs. In running text, a lone full stop or question mark before a capital is
# nearly always one, and where no stop marks it the network must be sure.
_PLAIN, _AFTER_A_STOP, _UNMARKED = -6.0, 0.0, 4.0
_PAUSE = 10.0
# The network cannot judge the last words of a window, not having seen what follows.
_MARGIN = 4
# What is no English abbreviation, such as "transl.", nor the number of an item in a list.
_LAST_WORD = re.compile(r"[A-Za-z][a-z]{7,}|[a-z]{2,}(?:ed|ing|ly)|\d{4}s?|[)\]\"]")
_LINKS = word_set("v. vs. viz. cf.")
_OPENERS = word_set("After An As At By For He Her His However In It Its On She The There These They This We")


class Stretch(NamedTuple):
    """Words that are parsed together. Unless `finished`, they were cut from a sentence too long for that."""

    words: Words
    scores: WordScores
    finished: bool = True


# The stretches at the start of a text, and how many of its words they take.
_Opening: TypeAlias = tuple[list[Stretch], int]


def plain_parts(words: Words) -> Iterator[Words]:
    """An English line, divided at the full stops that need no network, so that no word is read twice."""
    texts, spaces, _ = words
    start = stop = 0
    for _ in range(texts[1:-1].count(".")):
        stop = texts.index(".", stop + 1)
        if (
            spaces[stop]
            and not spaces[stop - 1]
            and _is_plain_end(texts[start:stop], texts[stop + 1 : stop + 3])
        ):
            yield words.between(start, start := stop + 1)
    yield words.between(start) if start else words


def _is_plain_end(before: list[str], after: list[str]) -> bool:
    if len(before) < 2 or not after[0][:1].isupper() or _is_open(before):
        return False
    # Before another capital an opener may start a name, as in "feat. The Weeknd".
    opens = after[0] in _OPENERS and not after[-1][:1].isupper() and not before[-1][-1:].isdigit()
    return opens or bool(_LAST_WORD.fullmatch(before[-1]))


def _is_open(words: list[str]) -> bool:
    """Whether they end inside a bracket or a quotation."""
    count = words.count
    return count("(") > count(")") or count("[") > count("]") or count('"') % 2 == 1


def lines(texts: Sequence[Words], reader: Reader, unmarked: bool) -> list[Iterator[Stretch]]:
    """Each text's stretches. With `unmarked`, a sentence can end with no full stop, as a heading does.

    Their first windows, which for most are all, are read together.
    """

    def stretches(words: Words, first: _Opening) -> Iterator[Stretch]:
        found, start = first
        yield from found
        while start < len(words.texts):
            ((found, size),) = _openings([words.between(start, start + LONGEST)], reader, unmarked)
            yield from found
            start += size

    return list(map(stretches, texts, _openings(texts, reader, unmarked)))


def _openings(texts: Sequence[Words], reader: Reader, unmarked: bool) -> list[_Opening]:
    """What one window makes of each text. Sentences that it finds are read again alone, in one batch."""
    windows = [_window(words, reader) for words in texts]
    scored = reader.scores([whole.texts for _, whole in windows])
    openings: list[_Opening] = []
    parts: list[Words] = []
    owners: list[list[Stretch]] = []
    for words, (window, whole), scores in zip(texts, windows, scored, strict=True):
        found: list[Stretch] = []
        size = len(window.texts)
        is_last = size == len(words.texts)
        if cuts := _cuts(window, None if is_last else -_MARGIN, scores, unmarked):
            ends = [0, *cuts, size] if is_last else [0, *cuts]
            parts += [window.between(*span) for span in pairwise(ends)]
            owners += [found] * (len(ends) - 1)
            size = ends[-1]
        elif is_last:
            found.append(Stretch(whole, scores))
        else:
            pauses = np.array([0, *(text in _PAUSES for text in window.texts[:-1])])
            size = size // 2 + int((scores.starts[1:] + _PAUSE * pauses)[size // 2 :].argmax())
            part = window.between(0, size)
            found.append(Stretch(part, reader.scores([part.texts])[0], finished=False))
        openings.append((found, size))
    for found, line in zip(owners, lines(parts, reader, unmarked) if parts else (), strict=True):
        found.extend(line)
    return openings


def _window(words: Words, reader: Reader) -> tuple[Words, Words]:
    """As many words as the network can read, and the same as it should read them."""
    end = reader.network.room(words.texts[:LONGEST])
    return (words, words.with_own_full_stop()) if end == len(words.texts) else (words.between(0, end),) * 2


def _joined(words: Words) -> Iterator[int]:
    """The places inside a sentence's parenthesis, after an opening quotation mark, or after "v."."""
    (texts, spaces, _), opened = words, []
    for place, text in enumerate(texts):
        if text == "(":
            opened.append(place)
        elif text == ")" and opened and (start := opened.pop()) and not texts[start - 1].endswith(_STOPS):
            yield from range(start + 1, place + 1)
        elif text in _LINKS or (text in '"“' and not spaces[place] and (not place or spaces[place - 1])):
            yield place + 1


def _cuts(words: Words, end: int | None, scores: WordScores, unmarked: bool) -> list[int]:
    """The places before `end` of the words that start a later sentence."""
    texts = words.texts[:end]
    odds = scores.starts[1 : len(texts) + 1].tolist()
    if not unmarked and max(odds[1:], default=0) <= _AFTER_A_STOP:
        return []
    cuts, stop = [], ""
    for place, text in enumerate(texts):
        if not stop:
            needed = _UNMARKED if unmarked else math.inf
        else:
            is_plain = stop == "." or (texts[place - 1] == "?" and not _is_open(texts[:place]))
            needed = _PLAIN if unmarked and is_plain and text[0].isupper() else _AFTER_A_STOP
        is_stop = text.endswith(_STOPS)
        if place and odds[place] > needed and not (is_stop and len(text) == 1):
            cuts.append(place)
        if is_stop or (stop and not _CLOSING.fullmatch(text)):
            stop = text * is_stop
    return sorted(set(cuts).difference(_joined(words))) if cuts else []
