"""Synonyms and antonyms, from the database files of WordNet 3.0 (Miller 1995; Fellbaum 1998)."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from pregroup.errors import PregroupError

# For each tag, its files' suffix and its digits in a sense key.
_PARTS = {"NOUN": ("noun", "1"), "VERB": ("verb", "2"), "ADJ": ("adj", "35"), "ADV": ("adv", "4")}
TAGS = tuple(_PARTS)


class _Synset(NamedTuple):
    words: list[str]
    broader: list[str]
    opposites: list[tuple[str, str, int]]  # a word of this synset, another synset, and a place in that


class WordNet:
    """One part of speech. Words of several parts, such as "give up", are left out."""

    def __init__(self, folder: str, tag: str) -> None:
        suffix, digits = _PARTS[tag]
        self._synsets = dict(map(_synset, _lines(folder, f"data.{suffix}")))
        tagged = {
            (key.partition("%")[0], int(number)): int(count)
            for key, number, count in map(str.split, _lines(folder, "cntlist.rev"))
            if key.partition("%")[2][0] in digits
        }
        #: For each word, the chance of each of its senses.
        self.senses: dict[str, dict[str, float]] = {}
        for word, _, count, *rest in map(str.split, _lines(folder, f"index.{suffix}")):
            if word.isalpha():
                # Senses are listed commonest first, which is all that is known of the untagged ones.
                odds = [tagged.get((word, rank), 0) + 1 / rank for rank in range(1, int(count) + 1)]
                self.senses[word] = {
                    sense: odd / sum(odds) for sense, odd in zip(rest[-int(count) :], odds, strict=True)
                }

    def synonyms(self, word: str, broader: float = 0.0) -> Counter[str]:
        """Each synonym, with the chance that the two words are used in one sense.

        A word for the next broader sense counts too, at the share `broader`.
        """
        found: dict[str, float] = defaultdict(float)
        for sense, chance in self.senses.get(word, {}).items():
            above = self._synsets[sense].broader if broader else []
            for meant, share in (sense, 1.0), *((each, broader) for each in above):
                for other in self._synsets[meant].words:
                    if other != word and other in self.senses:
                        found[other] += share * chance * self.senses[other].get(meant, 0)
        return Counter(found)

    def antonyms(self, word: str) -> Counter[str]:
        """Each antonym, with the chance that the two words are used in opposed senses."""
        found: dict[str, float] = defaultdict(float)
        for sense, chance in self.senses.get(word, {}).items():
            for own, opposed, place in self._synsets[sense].opposites:
                other = self._synsets[opposed].words[place]
                if own == word and other in self.senses:
                    found[other] += chance * self.senses[other].get(opposed, 0)
        return Counter(found)


def _lines(folder: str, name: str) -> list[str]:
    path = Path(folder, name)
    if not path.is_file():
        raise PregroupError(f"--wordnet names the folder of WordNet's database, and {folder} has no {name}")
    # The licence at the head of a file is indented.
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line[:1].strip()]


def _synset(line: str) -> tuple[str, _Synset]:
    entry = line.partition("|")[0]
    offset, _, _, size, *rest = entry.split()
    words = [word.partition("(")[0].lower() for word in rest[: 2 * int(size, 16) : 2]]
    opposites = [
        (words[int(own, 16) - 1], opposed, int(other, 16) - 1)
        for opposed, own, other in re.findall(r" ! (\d{8}) \w (\w\w)(\w\w)", entry)
    ]
    return offset, _Synset(words, re.findall(r" @ (\d{8})", entry), opposites)
