"""Reading phrases and numerals off the order of a sentence's words."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import dropwhile
from typing import NamedTuple, TypeVar

from pregroup.analysis.numerals import LONGEST, numeral_at
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import NOMINAL_TAGS

_Meaning = TypeVar("_Meaning")


class Clause(NamedTuple):
    """What is compared with: a subject, and the lemmas of any verb and any noun or adjective of its own."""

    subject: Node
    verb: str = ""
    complement: str = ""


class Cursor:
    """A place among a sentence's words. Each method moves on only if it finds what it looks for."""

    def __init__(self, words: list[Node], at: int) -> None:
        self.words, self.at = words, at

    def peek(self, offset: int = 0) -> str:
        return self.words[self.at + offset].word if 0 <= self.at + offset < len(self.words) else ""

    def node(self, offset: int = 0) -> Node:
        """A word, or the last one if the sentence has ended."""
        return self.words[min(self.at + offset, len(self.words) - 1)]

    def skip(self, *phrases: str) -> bool:
        return self.lookup(dict.fromkeys(phrases, True)) is not None

    def lookup(self, table: Mapping[str, _Meaning]) -> _Meaning | None:
        ahead = [node.word for node in self.words[self.at : self.at + 4]]
        for length in range(len(ahead), 0, -1):
            if (phrase := " ".join(ahead[:length])) in table:
                self.at += length
                return table[phrase]
        return None

    def number(self) -> Fraction | None:
        """A cardinal in digits or words: 5,500, 4.5 million, two hundred and twenty-one."""
        ahead = [node.word for node in self.words[self.at : self.at + LONGEST]]
        if not (found := numeral_at(ahead, 0)):
            return None
        self.at += found.stop
        return found.value

    def multiple(self) -> Fraction | None:
        """ "twice", or "3 times"."""
        start = self.at
        if (found := self.lookup(english.MULTIPLES)) or ((found := self.number()) and self.skip("times")):
            return found
        self.at = start
        return None

    def standard(self, marker: str, compared: Node) -> Clause | None:
        """Detach what follows the next "than" or "as", if that is a noun phrase or a short clause."""
        if clause := self._clause(marker, compared):
            return clause
        phrase = self._phrase(marker, compared)
        return Clause(phrase) if phrase else None

    def _clause(self, marker: str, compared: Node) -> Clause | None:
        """A clause that ends the sentence.

        Parsers make little of "than Bob has dogs" or "than the door is wide", so this goes by word order.
        """
        span = list(dropwhile(lambda word: word.word != marker, self.words[self.at :]))
        at = next((n for n, word in enumerate(span) if word.tag in ("VERB", "AUX")), 0)
        if at < 2 or len(span) > at + 2 or not all(word.head for word in span) or compared in span:
            return None
        subject, verb, rest = span[at - 1], span[at], next(iter(span[at + 1 :]), None)
        named = subject.tag in ("NOUN", "PROPN", "PRON") and subject.word not in english.WH_WORDS | {"that"}
        complete = not rest or rest.tag == ("ADJ" if verb.lemma == "be" else "NOUN")
        apart = set(span).isdisjoint(compared.ancestors()) and all(word.tag != "ADP" for word in span[1:at])
        if not (named and complete and apart) or verb.word.endswith("ing"):
            return None
        subject.detach()
        for word in span[1 : at - 1]:
            if word.head not in span[1:at]:
                word.attach(subject, "det" if word.tag == "DET" else "amod")
        verb.take("obj", "obl", "nmod", where=lambda silent: silent.id == verb.id)
        compared.absorb([span[0], *span[at:]])
        # In "than Bob is" and "than Bob does", the verb only repeats the sentence's own.
        repeats = verb.lemma in ("be", "do") or (verb.tag == "AUX" and not rest)
        return Clause(subject, "" if repeats else verb.lemma, rest.lemma if rest else "")

    def _phrase(self, marker: str, compared: Node) -> Node | None:
        word = next((node for node in self.words[self.at :] if node.word == marker and node.head), None)
        if word is None or word.head is None or word in compared.ancestors():
            return None
        phrase = word.head if word.head.id > word.id else next(iter(word.children), None)
        if phrase is None or phrase is compared or phrase in compared.ancestors() or phrase.head is None:
            return None
        if phrase.tag not in NOMINAL_TAGS or phrase.find("nsubj", "cop") or len(phrase.find("case")) > 1:
            return None
        phrase.detach()
        compared.absorb([word])
        return phrase
