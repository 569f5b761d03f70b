"""The known words that an unknown one is a slip for, or is made of.

A correction takes 20 µs here and 2,500 in RapidFuzz, and symspellpy first spends 0.3 s on its own table.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence

import numpy as np

#: Below this length, one slip turns most words into other words.
SHORTEST_SLIP = 4
_SHORTEST_STEM, _SHORTEST_PART, _SHORTEST_COMPOUND = 4, 3, 7
_LONGEST_WORD = 30
_MIXER = np.uint32(2_654_435_761)
_ENDINGS = ("s", "es", "ed", "d", "ing", "er", "ers", "est", "ly", "y", "ish", "ness", "ful", "able", "ism")


def slip_table(spellings: Sequence[str]) -> np.ndarray:
    """Each spelling, whole and with each letter left out: its hash, then its place, as one sorted number.

    Two spellings that are one slip apart have one of these shortenings in common.
    """
    entries = [
        key << 32 | place
        for place, spelling in enumerate(spellings)
        if spelling.isalpha() and len(spelling) >= SHORTEST_SLIP - 1
        for key in _keys(spelling)
    ]
    return np.unique(np.array(entries, np.uint64))


def corrected(word: str, table: np.ndarray, spellings: Sequence[str]) -> str | None:
    """The spelling that is one slip from the word: of the likeliest kind of slip, and then the first."""
    if not (SHORTEST_SLIP <= len(word) <= _LONGEST_WORD and word.isalpha()):
        return None
    bounds = [bound for key in _keys(word) for bound in (key << 32, key << 32 | 0xFFFFFFFF)]
    edges = table.searchsorted(np.array(bounds, np.uint64)).tolist()
    places = {
        entry & 0xFFFFFFFF
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        if start < end
        for entry in table[start:end].tolist()
    }
    ranked = [(cost, place) for place in places if (cost := _slip_cost(word, spellings[place]))]
    return spellings[min(ranked)[1]] if ranked else None


def parts(word: str, known: Callable[[str], bool]) -> tuple[str, ...]:
    """A known stem before an ending, or else two known words that spell this one; or nothing."""
    if len(word) > _LONGEST_WORD:
        return ()
    for ending in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) >= _SHORTEST_STEM and known(stem):
            return (stem,)
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1) if len(word) >= _SHORTEST_COMPOUND else ()
    # A short part is more likely to be a word by chance, so the most even cut is tried first.
    for cut in sorted(cuts, key=lambda cut: abs(2 * cut - len(word))):
        if known(word[:cut]) and known(word[cut:]):
            return word[:cut], word[cut:]
    return ()


def pieces(words: Sequence[str], buckets: int) -> tuple[np.ndarray, np.ndarray]:
    """A number below `buckets` for each run of three and of four letters, and where each word's start."""
    spaced = [f" {word[:_LONGEST_WORD] or '_'} " for word in words]
    letters = np.frombuffer("".join([*spaced, " "]).encode("utf-32-le", "surrogatepass"), np.uint32)
    sizes = np.array([len(word) - 2 for word in spaced])
    starts = sizes.cumsum() - sizes
    places = np.arange(sizes.sum()) + 2 * np.arange(len(words)).repeat(sizes)
    three = ((letters[places] * _MIXER + letters[places + 1]) * _MIXER + letters[places + 2]) * _MIXER
    hashes = np.column_stack([three, (three + letters[places + 3]) * _MIXER])
    return (hashes.ravel() >> 12) % buckets, 2 * starts


def _keys(word: str) -> list[int]:
    letters = word.encode()
    return [zlib.crc32(letters[:cut] + letters[cut + 1 :]) for cut in range(len(letters) + 1)]


def _slip_cost(typed: str, meant: str) -> int:
    """1 for letters exchanged or wrongly doubled, 2 for one left out, 3 for one wrong or added; else 0."""
    shorter = min(len(typed), len(meant))
    same = next((place for place in range(shorter) if typed[place] != meant[place]), shorter)
    before, typed, meant = typed[:same][-1:], typed[same:], meant[same:]
    if typed[:2] == meant[:2][::-1] and typed[2:] == meant[2:]:
        return 1
    if typed == meant[1:]:
        return 1 if meant[:1] == before else 2
    if typed[1:] == meant:
        return 1 if typed[:1] == before else 3
    return 3 if typed[1:] == meant[1:] else 0
