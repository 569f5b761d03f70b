"""Where sentences end, found window by window so that a text of any length takes bounded memory."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pregroup.syntax.parser.network import LONGEST, WordScores
from pregroup.syntax.parser.reader import Reader
from pregroup.syntax.parser.tokeniser import Words

_STOPS = tuple(".?!…。？！؟।")
_CLOSING = re.compile(r"""["')\]»」]+""")
_PAUSES = (",", ";", ":", "--", "—")
# The log odds that an end needs. In running text, a lone full stop before a capital is nearly always one,
# and where no stop marks it the network must be sure.
_PLAIN, _AFTER_A_STOP, _UNMARKED = -6.0, 0.0, 4.0
_PAUSE = 10.0
# The network cannot judge the last words of a window, not having seen what follows.
_MARGIN = 4


class Stretch(NamedTuple):
    """Words that are parsed together. Unless `finished`, they were cut from a sentence too long for that."""

    words: Words
    scores: WordScores
    finished: bool = True


def lines(texts: Sequence[Words], reader: Reader, unmarked: bool) -> list[Iterator[Stretch]]:
    """Each text's stretches. With `unmarked`, a sentence can end with no full stop, as a heading does.

    Their first windows, which for most are all, are scored together.
    """
    windows = [_window(words, 0, reader) for words in texts]
    scores = reader.scores([whole.texts for _, whole in windows])
    return [
        _stretches(words, *window, first, reader, unmarked)
        for words, window, first in zip(texts, windows, scores, strict=True)
    ]


def _window(words: Words, start: int, reader: Reader) -> tuple[Words, Words]:
    """As many words as the network can read, and the same as it should read them."""
    end = start + reader.network.room(words.texts[start : start + LONGEST])
    window = words.between(start, end)
    return window, window.with_own_full_stop() if end == len(words.texts) else window


def _stretches(
    words: Words, window: Words, whole: Words, scores: WordScores, reader: Reader, unmarked: bool
) -> Iterator[Stretch]:
    start = 0
    while True:
        size = len(window.texts)
        is_last = start + size == len(words.texts)
        cuts = _cuts(window.texts[: None if is_last else -_MARGIN], scores, unmarked)
        if cuts:
            ends = [0, *cuts, size] if is_last else [0, *cuts]
            for line in lines([window.between(*span) for span in pairwise(ends)], reader, unmarked):
                yield from line
            start += ends[-1]
        elif is_last:
            yield Stretch(whole, scores)
        else:
            odds = scores.starts[1:] + _PAUSE * np.array(
                [0, *(text in _PAUSES for text in window.texts[:-1])]
            )
            part = window.between(0, size // 2 + int(odds[size // 2 :].argmax()))
            yield Stretch(part, reader.scores([part.texts])[0], finished=False)
            start += len(part.texts)
        if is_last:
            return
        window, whole = _window(words, start, reader)
        (scores,) = reader.scores([whole.texts])


def _cuts(texts: list[str], scores: WordScores, unmarked: bool) -> list[int]:
    """The places of the words that start a later sentence."""
    odds = scores.starts[1 : len(texts) + 1].tolist()
    if not unmarked and max(odds[1:], default=0) <= _AFTER_A_STOP:
        return []
    cuts, stop = [], ""
    for place, text in enumerate(texts):
        if not stop:
            needed = _UNMARKED if unmarked else math.inf
        else:
            needed = _PLAIN if unmarked and stop == "." and text[0].isupper() else _AFTER_A_STOP
        is_stop = text.endswith(_STOPS)
        if place and odds[place] > needed and not (is_stop and len(text) == 1):
            cuts.append(place)
        if is_stop or (stop and not _CLOSING.fullmatch(text)):
            stop = text * is_stop
    return cuts
