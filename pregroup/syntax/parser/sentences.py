"""Where sentences end, found window by window so that a text of any length takes bounded memory."""

from __future__ import annotations

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from pregroup.syntax.parser.network import LONGEST, ExportedNetwork, WordScores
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


def stretches(words: Words, network: ExportedNetwork, unmarked: bool) -> Iterator[Stretch]:
    """With `unmarked`, a sentence can end with no full stop, as a heading does."""
    start = 0
    while start < len(words.texts):
        ahead = words.texts[start : start + LONGEST]
        size = len(ahead)
        if size * network.pieces.MOST + 2 > LONGEST:
            size = bisect_left(network.pieces.encode(ahead).lasts, LONGEST - 2) - 1
        is_last = start + size == len(words.texts)
        window = words.between(start, start + size)
        whole = window.with_own_full_stop() if is_last else window
        scores = network.scores(whole.texts)
        cuts = _cuts(window.texts[: None if is_last else -_MARGIN], scores, unmarked)
        if is_last and not cuts:
            yield Stretch(whole, scores)
            return
        if cuts:
            ends = [*cuts, size] if is_last else cuts
            for first, end in zip([0, *ends], ends, strict=False):
                yield from stretches(window.between(first, end), network, unmarked)
            start += ends[-1]
        else:
            odds = scores.starts[1:]
            end = max(range(size // 2, size), key=lambda at: odds[at] + _PAUSE * (ahead[at - 1] in _PAUSES))
            yield Stretch(window.between(0, end), network.scores(ahead[:end]), finished=False)
            start += end


def _cuts(texts: list[str], scores: WordScores, unmarked: bool) -> list[int]:
    """The places of the words that start a later sentence."""
    odds = scores.starts[1 : len(texts) + 1].tolist()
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
