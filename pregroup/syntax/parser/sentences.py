"""Where sentences end, found window by window so that a text of any length takes bounded memory."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from pregroup.syntax.parser.network import LONGEST, ExportedNetwork, WordScores
from pregroup.syntax.parser.tokeniser import Words

_STOP = re.compile(r"[.?!…。？！؟।]$")
_CLOSING = re.compile(r"""["')\]»」]+""")
_PAUSES = (",", ";", ":", "--", "—")
# Log odds. Where no stop marks an end, the network must be sure of it.
_AFTER_A_STOP, _UNMARKED, _PAUSE = 0.0, 3.0, 10.0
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
    if max(odds[1:], default=_AFTER_A_STOP) <= _AFTER_A_STOP:
        return []
    cuts, stopped = [], False
    for place, text in enumerate(texts):
        is_stop = bool(_STOP.search(text))
        sure = odds[place] > _AFTER_A_STOP if stopped else unmarked and odds[place] > _UNMARKED
        if place and sure and not (is_stop and len(text) == 1):
            cuts.append(place)
        stopped = is_stop or (stopped and bool(_CLOSING.fullmatch(text)))
    return cuts
