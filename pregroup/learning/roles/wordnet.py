"""Synonyms, antonyms and derived words from WordNet, weighted by the chances of their senses."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from pregroup.learning.wordnet import PARTS, Database

# Lexicographer files: acts, communications, events and processes; and people.
_HAPPENINGS, _PEOPLE = ("4", "10", "11", "22"), ("18",)
# The frames of verbs that take an object.
_TRANSITIVE = frozenset({8, 9, 10, 11})
_LIKELY = 0.3
# What follows a gloss's first wording, and its remarks in brackets.
_ASIDES = re.compile(r"[;:].*|\([^)]*\)")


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

    def relatives(self, word: str) -> Counter[tuple[str, bool]]:
        """Each word of the same stem and meaning, such as "protester" or "Turkey" for "protest" or "Turkish".

        It comes with whether it is a verb, and with the chance of the senses that link the two.
        """
        found: dict[tuple[str, bool], float] = defaultdict(float)
        for sense, chance in self.senses.get(word, {}).items():
            for own in sense.lemmas():
                links = own.derivationally_related_forms() + own.pertainyms()
                for other in sorted({*links}) if own.name().lower() == word else ():
                    found[other.name().lower(), other.synset().pos() == "v"] += chance
        return Counter(found)

    def broader(self, word: str) -> list[str]:
        """The words for the two senses above a word's first."""
        above = [each for sense in [*self.senses.get(word, ())][:1] for each in sorted(sense.hypernyms())]
        above += [each for sense in above for each in sorted(sense.hypernyms())]
        return [name for sense in above for name in sense.lemma_names()[:1] if name in self.senses]

    def definitions(self, words: Iterable[str]) -> list[tuple[str, str]]:
        """The gloss of each likely sense of some words, with the first of them that has that sense.

        They are in WordNet's order, in which neighbours are kinds of one thing.
        """
        named: dict[Any, str] = {}
        for word in words:
            for sense, chance in self.senses.get(word, {}).items():
                if chance > _LIKELY and word in sense.lemma_names():
                    named.setdefault(sense, word)
        senses = sorted(named, key=lambda sense: sense.offset())
        return [(named[sense], " ".join(_ASIDES.sub("", sense.definition()).split())) for sense in senses]

    def nominals(self, verb: str) -> list[str]:
        """The nouns for what a verb does in a likely sense, such as "invasion"."""
        return sorted(
            {
                other.name()
                for own, other, chance in self._derived(verb)
                if chance > _LIKELY and other.synset().lexname() in _HAPPENINGS and other.name().isalpha()
            }
        )

    def nominal_roles(self, noun: str) -> str:
        """The changes of a frame, if a noun mostly names what a transitive verb does, or who does it."""
        chances = {
            own.synset(): chance
            for own, other, chance in self._derived(noun)
            if other.synset().pos() == "v" and _TRANSITIVE & {*other.frame_ids()}
        }
        for files, changes in (_HAPPENINGS, "of=patient by=agent 's=agent"), (_PEOPLE, "of=patient"):
            if sum(chance for sense, chance in chances.items() if sense.lexname() in files) > _LIKELY:
                return changes
        return ""

    def _derived(self, word: str) -> Iterator[tuple[Any, Any, float]]:
        for sense, chance in self.senses.get(word, {}).items():
            for own in sense.lemmas():
                if own.name() == word:
                    yield from ((own, other, chance) for other in own.derivationally_related_forms())

    def initials(self) -> Iterator[tuple[str, list[str]]]:
        """Each word that is written in capitals, with the words of the name that it stands for."""
        for word, senses in self.senses.items():
            for names in (sense.lemma_names() for sense in senses):
                spelled = [
                    name.lower().split("_")
                    for name in names
                    if word.upper() in names and "".join(filter(str.isupper, name)) == word.upper() != name
                ]
                if whole := next((name for name in spelled if len(name) > 1), None):
                    yield word, whole
                    break
