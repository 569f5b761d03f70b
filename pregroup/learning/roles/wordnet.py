"""Synonyms and antonyms from WordNet, weighted by the chances of their senses."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any

from pregroup.learning.wordnet import PARTS, Database


class WordNet:
    """One part of speech. Words of several parts, such as "give up", are left out."""

    def __init__(self, database: Database, tag: str) -> None:
        tagged = database.tagged(PARTS[tag])
        #: For each word, the chance of each of its senses.
        self.senses: dict[str, dict[Any, float]] = {}
        for word, senses in database.senses(PARTS[tag]).items():
            if word.isalpha():
                # Senses are listed commonest first, which is all that is known of the untagged ones.
                odds = [tagged[word, rank] + 1 / rank for rank in range(1, len(senses) + 1)]
                self.senses[word] = {sense: odd / sum(odds) for sense, odd in zip(senses, odds, strict=True)}

    def synonyms(self, word: str, broader: float = 0.0) -> Counter[str]:
        """Each synonym, with the chance that the two words are used in one sense.

        A word for the next broader sense counts too, at the share `broader`.
        """
        found: dict[str, float] = defaultdict(float)
        for sense, chance in self.senses.get(word, {}).items():
            above = sorted(sense.hypernyms()) if broader else []
            for meant, share in (sense, 1.0), *((each, broader) for each in above):
                for other in map(str.lower, meant.lemma_names()):
                    if other != word and other in self.senses:
                        found[other] += share * chance * self.senses[other].get(meant, 0)
        return Counter(found)

    def antonyms(self, word: str) -> Counter[str]:
        """Each antonym, with the chance that the two words are used in opposed senses."""
        found: dict[str, float] = defaultdict(float)
        for sense, chance in self.senses.get(word, {}).items():
            for own in sense.lemmas():
                for opposed in own.antonyms() if own.name().lower() == word else ():
                    if (other := opposed.name().lower()) in self.senses:
                        found[other] += chance * self.senses[other].get(opposed.synset(), 0)
        return Counter(found)
