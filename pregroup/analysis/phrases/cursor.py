"""Reading phrases, numerals and standards off the order of a sentence's words. Nothing here changes one."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import dropwhile
from typing import Any, NamedTuple, TypeVar

from pregroup.analysis.numerals import LONGEST, numeral_at
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.findings import Changes
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import NOMINAL_TAGS

_Meaning = TypeVar("_Meaning")


class Standard(NamedTuple):
    """What is compared with: a subject, and the lemmas of any verb and any noun or adjective of its own.

    `parts` and `others` are those of a finding that holds it.
    """

    subject: Node
    parts: Sequence[Node]
    others: Changes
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

    def ahead(self, most: int = LONGEST) -> list[str]:
        return [node.word for node in self.words[self.at : self.at + most]]

    def lookup(self, table: Mapping[str, _Meaning]) -> _Meaning | None:
        ahead = self.ahead(4)
        for length in range(len(ahead), 0, -1):
            if (phrase := " ".join(ahead[:length])) in table:
                self.at += length
                return table[phrase]
        return None

    def number(self) -> Fraction | None:
        """A cardinal in digits or words: 5,500, 4.5 million, two hundred and twenty-one."""
        if not (found := numeral_at(self.ahead(), 0)):
            return None
        self.at += found.stop
        return found.value

    def back(self) -> str | None:
        """Move to the start of a bound that ends here, such as "at least", and give its comparison."""
        for start in range(max(self.at - 3, 0), self.at):
            if bound := english.BOUNDS.get(" ".join(word.word for word in self.words[start : self.at])):
                self.at = start
                return bound
        return None

    def multiple(self) -> Fraction | None:
        """ "twice", or "3 times"."""
        start = self.at
        if (found := self.lookup(english.MULTIPLES)) or ((found := self.number()) and self.skip("times")):
            return found
        self.at = start
        return None

    def standard(self, marker: str, compared: Node) -> Standard | None:
        """What follows the next "than" or "as", if that is a noun phrase or a short clause."""
        span = list(dropwhile(lambda word: word.word != marker, self.words[self.at :]))
        return (_clause(span, compared) or _phrase(span[0], compared)) if span else None


def _clause(span: list[Node], compared: Node) -> Standard | None:
    """Parsers make little of a last "than Bob has dogs" or "than the door is wide", so this goes by order."""
    at = next((n for n, word in enumerate(span) if word.tag in ("VERB", "AUX")), 0)
    if at < 2 or len(span) > at + 2 or compared in span:
        return None
    subject, verb, rest = span[at - 1], span[at], next(iter(span[at + 1 :]), None)
    named = subject.tag in ("NOUN", "PROPN", "PRON") and subject.word not in english.WH_WORDS | {"that"}
    complete = not rest or rest.tag == ("ADJ" if verb.lemma == "be" else "NOUN")
    apart = set(span).isdisjoint(compared.ancestors()) and all(word.tag != "ADP" for word in span[1:at])
    if not (named and complete and apart) or verb.word.endswith("ing"):
        return None
    gaps = verb.find("obj", "obl", "nmod", where=lambda silent: silent.id == verb.id)
    others: dict[Node, dict[str, Any]] = {word: {"head": None} for word in gaps}
    for word in span[1 : at - 1]:
        if word.head not in span[1:at]:
            others[word] = {"head": subject, "relation": "det" if word.tag == "DET" else "amod"}
    # In "than Bob is" and "than Bob does", the verb only repeats the sentence's own.
    own = "" if verb.lemma in ("be", "do") or (verb.tag == "AUX" and not rest) else verb.lemma
    return Standard(subject, [span[0], *span[at:]], others, own, rest.lemma if rest else "")


def _phrase(marker: Node, compared: Node) -> Standard | None:
    phrase = marker.head if marker.head and marker.head.id > marker.id else next(iter(marker.children), None)
    if phrase is None or not {marker, phrase}.isdisjoint([compared, *compared.ancestors()]):
        return None
    if phrase.tag not in NOMINAL_TAGS or phrase.find("nsubj", "cop") or len(phrase.find("case")) > 1:
        return None
    return Standard(phrase, [marker], {})
