"""Choosing the short phrases on which the learner hears the teacher."""

from __future__ import annotations

import heapq
import math
import re
import zlib
from collections.abc import Iterator

import numpy as np

from lexicon.vocabulary import UNKNOWN
from pregroup.learning.affine.classes import CLASSES, among
from pregroup.learning.affine.text import Shard, TaggedText

_NOUN_PHRASE = "(?:D{0,2}(?:R?A|N){0,2}N(?![NMS])|O)"
# A clause, or a noun phrase with a preposition: "she slowly raised the red flag", "a hole in the road".
_PREDICATE = f"[UBHR]{{0,3}}(?:[VPG]I?{_NOUN_PHRASE}|[VPG]R?(?=[.])|(?<=[BR])A(?=[.]))"
_PHRASE = re.compile(f"{_NOUN_PHRASE}(?:{_PREDICATE}|I{_NOUN_PHRASE})".encode())
_LONGEST = 8
# Rare words are favoured by this power of their counts, down to the count of the word of this rank.
_FLATTENING = 0.8
_RAREST_RANK = 6_000
_CLAUSE_ODDS = 3


def choose_phrases(text: TaggedText, size: int) -> dict[str, tuple[int, ...]]:
    """A weighted sample of phrases, each with its words' rows.

    A phrase's lot depends on its text alone, so a larger sample holds a smaller one, and its cached work.
    """
    floor = text.words.counts[:_RAREST_RANK][-1]
    rarity = (floor / np.maximum(text.classes.sum(axis=1), floor)) ** _FLATTENING
    drawn: dict[str, tuple[float, tuple[int, ...]]] = {}
    for shard in text.shards("choosing phrases") if size else ():
        worst = max(drawn.values())[0] if len(drawn) == size else math.inf
        words = [shard.forms[token] for token in shard.tokens.tolist()]
        for start, end, odds in _candidates(shard, rarity):
            phrase = " ".join(words[start:end]).lower()
            lot = -math.log((zlib.crc32(phrase.encode()) + 0.5) / 2**32) / odds
            if lot < worst:
                drawn.setdefault(phrase, (lot, tuple(shard.rows[start:end].tolist())))
        drawn = dict(heapq.nsmallest(size, drawn.items(), key=lambda item: item[1]))
    return {phrase: rows for phrase, (_, rows) in drawn.items()}


def _candidates(shard: Shard, rarity: np.ndarray) -> Iterator[tuple[int, int, float]]:
    """The start, end and odds of each phrase that has only known words, two or more of them content."""
    letters = np.frombuffer(CLASSES.encode(), np.uint8)[shard.classes].tobytes()
    starts, ends = np.array([match.span() for match in _PHRASE.finditer(letters)], np.int64).reshape(-1, 2).T

    def totals(values: np.ndarray) -> np.ndarray:
        running = np.concatenate([[0], np.cumsum(values)])
        return running[ends] - running[starts]

    odds = totals(rarity[shard.rows]) / (ends - starts)
    odds *= np.where(totals(among("VPG")[shard.classes]), _CLAUSE_ODDS, 1)
    usable = (totals(shard.rows == UNKNOWN) == 0) & (ends - starts <= _LONGEST)
    usable &= totals(among("NAVPG")[shard.classes]) >= 2
    return zip(starts[usable].tolist(), ends[usable].tolist(), odds[usable].tolist(), strict=True)
