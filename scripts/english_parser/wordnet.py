"""From WordNet: inflections, common words by class, compounds and short examples."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pregroup.learning.wordnet import PARTS, Database

_TAGS = ("NOUN", "VERB", "ADJ")
# Lexicographer files: animals, artefacts, food, groups, natural objects, people, plants and substances.
_CONCRETE, _ANIMATE = (5, 6, 13, 14, 17, 18, 20, 27), (5, 18)
_FRAMES = {"VI": (1, 2), "VT": (8, 9, 10, 11)}


def with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|sh|ch)$", word) else "s")


def with_ending(word: str, ending: str) -> str:
    """The regular spelling of a word with "ed", "ing", "er" or "est"."""
    if ending != "ing" and re.search("[^aeiou]y$", word):
        return word[:-1] + "i" + ending
    if re.fullmatch("([^aeiou]|qu)*[aeiou][^aeiouwxy]", word):
        return word + word[-1] + ending
    is_silent = word.endswith("e") and not (ending == "ing" and re.search("[eoy]e$", word))
    return word[: len(word) - is_silent] + ending


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._database = database = Database(folder)
        self.counts: Counter[tuple[str, str]] = Counter()
        for tag, part in PARTS.items():
            for (lemma, _), count in database.tagged(part).items():
                self.counts[lemma, tag] += count
        self.first_senses = {
            tag: {lemma: senses[0] for lemma, senses in database.senses(PARTS[tag]).items()} for tag in _TAGS
        }
        self.irregular: dict[str, dict[str, list[str]]] = {tag: defaultdict(list) for tag in _TAGS}
        for tag in _TAGS:
            for form, lemma, *_ in database.rows(f"{tag.lower()}.exc"):
                self.irregular[tag][lemma].append(form)

    def inflections(self) -> list[tuple[str, str, str]]:
        """Rows of form, tag and lemma, with the commoner lemma first where two share a form."""
        rows = []
        for tag, senses in self.first_senses.items():
            for lemma in filter(str.isalpha, senses):
                count = self.counts[lemma, tag]
                irregular = list(filter(str.isalpha, self.irregular[tag].get(lemma, ())))
                rows += [(-count - 0.5, form, tag, lemma) for form in irregular]
                rows += [(-count, form, tag, lemma) for form in _regular(lemma, tag, irregular)]
                # "Species" is its own lemma. So is "wed", but not "found", which is another verb's form.
                if count or lemma.endswith(("s", "ed")):
                    rows.append((0.25 - count if tag == "NOUN" else 1, lemma, tag, lemma))
                # Last of all comes "smelled" beside "smelt".
                if tag == "VERB" and irregular:
                    rows.append((2, with_ending(lemma, "ed"), tag, lemma))
        return [(form, tag, lemma) for _, form, tag, lemma in sorted(rows)]

    def plural(self, noun: str) -> str:
        if noun.endswith("man") and noun != "human":
            return noun[:-3] + "men"
        return "people" if noun == "person" else self.irregular["NOUN"].get(noun, [with_s(noun)])[0]

    def words(self) -> dict[str, list[str]]:
        """Common nouns that are concrete, or animate, and verbs by the frames of their first sense."""
        found = defaultdict(list)
        for synset in self._database.all_synsets("n"):
            for lemma in self._firsts(synset, "NOUN"):
                found["concrete"] += [lemma] * (int(synset.lexname()) in _CONCRETE)
                found["animate"] += [lemma] * (int(synset.lexname()) in _ANIMATE)
        for synset in self._database.all_synsets("v"):
            frames = {number for lemma in synset.lemmas() for number in lemma.frame_ids()}
            for name, numbers in _FRAMES.items():
                found[name] += self._firsts(synset, "VERB") if frames.intersection(numbers) else []
        return found

    def compounds(self) -> list[list[str]]:
        """Compounds of common nouns, such as "bus stop"."""
        names = (lemma.split("_") for lemma in self.first_senses["NOUN"] if "_" in lemma)
        return [
            parts
            for parts in names
            if all(self.counts[part, "NOUN"] > self.counts[part, "ADJ"] and len(part) > 2 for part in parts)
        ]

    def examples(self) -> Iterator[str]:
        """The examples of verbs and nouns, most of which are short and plain sentences."""
        for part in "vn":
            for synset in self._database.all_synsets(part):
                for text in filter(None, synset.examples()):
                    is_sentence = part == "v" and text[0].isupper() and text[-1].isalpha()
                    yield text + "." * is_sentence

    def _firsts(self, synset: Any, tag: str) -> list[str]:
        """The synset's common words of which it is the first sense."""
        return [
            lemma
            for lemma in synset.lemma_names()
            if lemma.isalpha()
            and len(lemma) > 2
            and self.first_senses[tag].get(lemma) is synset
            and self.counts[lemma, tag]
        ]


def _regular(lemma: str, tag: str, irregular: list[str]) -> list[str]:
    if tag == "NOUN":
        return [with_s(lemma)]
    if tag == "ADJ":
        return [with_ending(lemma, ending) for ending in ("er", "est") if len(lemma) < 7]
    forms = [with_s(lemma), with_ending(lemma, "ing")]
    # "Singed" is not a form of "sing".
    return forms + [with_ending(lemma, "ed")] * all(form.endswith("ing") for form in irregular)
