"""Finding determiner phrases, from "most" to "at least two thirds of the" and "312 times as many".

Parsers hang these every which way, so they are read off the order of the words, and absorbed by their noun.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from pregroup.logic import english
from pregroup.logic.nodes import NOMINAL_TAGS, Node, Quantity
from pregroup.logic.ontology import numerical
from pregroup.logic.terms import Builtin, Term

_Meaning = TypeVar("_Meaning")
_DIGITS = re.compile(
    r"[0-9]{1,3}(,[0-9]{3}){1,20}(\.[0-9]{1,60})?|[0-9]{0,60}\.?[0-9]{1,60}|[0-9]{1,9}/[1-9][0-9]{0,9}"
)
_BEFORE_NOUN = ("det", "amod", "compound", "advmod", "nummod", "nmod:poss")
_YEAR = re.compile(r"(1[0-9]|20)[0-9]{2}")


class Cursor:
    """A place among a sentence's words. Each method moves on only if it finds what it looks for."""

    def __init__(self, words: list[Node], at: int) -> None:
        self.words, self.at = words, at

    def peek(self, offset: int = 0) -> str:
        return self.words[self.at + offset].word if 0 <= self.at + offset < len(self.words) else ""

    def skip(self, *phrases: str) -> bool:
        return self.lookup(dict.fromkeys(phrases, True)) is not None

    def lookup(self, table: Mapping[str, _Meaning]) -> _Meaning | None:
        for length in (3, 2, 1):
            phrase = " ".join(self.peek(offset) for offset in range(length))
            if phrase in table:
                self.at += length
                return table[phrase]
        return None

    def number(self) -> Fraction | None:
        """A cardinal in digits or words: 5,500, 4.5 million, two hundred and twenty-one."""
        total, group, start = Fraction(0), Fraction(0), self.at
        if _DIGITS.fullmatch(self.peek()):
            group, self.at = Fraction(self.peek().replace(",", "")), self.at + 1
        elif self.peek() == "a" and self.peek(1) in english.MAGNITUDES:
            self.at += 1
        while True:
            if self.peek() == "and" and self.at > start and self.peek(-1) in english.MAGNITUDES:
                self.at += self.peek(1) in english.CARDINALS
            small, large = english.CARDINALS.get(self.peek()), english.MAGNITUDES.get(self.peek())
            room = self.peek(-1) in english.MAGNITUDES or self.peek(-1) == "and" or self.at == start
            if small is not None and (room or (small < 10 and english.CARDINALS.get(self.peek(-1), 0) >= 20)):
                group += small
            elif large and group < 10**60:
                total, group = (
                    (total, (group or Fraction(1)) * large)
                    if large <= 100
                    else (total + (group or 1) * large, Fraction(0))
                )
            else:
                return total + group if self.at > start else None
            self.at += 1

    def multiple(self) -> Fraction | None:
        """ "twice", or "3 times"."""
        start = self.at
        if (found := self.lookup(english.MULTIPLES)) or ((found := self.number()) and self.skip("times")):
            return found
        self.at = start
        return None

    def standard(self, marker: str, compared: Node) -> Node | None:
        """Detach what follows the next "than" or "as", if that is a noun phrase."""
        word = next((node for node in self.words[self.at :] if node.word == marker and node.head), None)
        if word is None or word.head is None or word in compared.ancestors():
            return None
        phrase = word.head if word.head.id > word.id else next(iter(word.children), None)
        if phrase is None or phrase is compared or phrase in compared.ancestors() or phrase.head is None:
            return None
        # In "than Bob is" and "than Bob does", the verb only repeats the sentence's own.
        if phrase.lemma in ("be", "do", "have") and len(phrase.children) == 2 and phrase.find("nsubj"):
            phrase = phrase.detach().find("nsubj")[0]
        elif phrase.tag not in NOMINAL_TAGS or phrase.find("nsubj", "cop") or len(phrase.find("case")) > 1:
            return None
        phrase.detach()
        compared.absorb([word])
        return phrase


def find_quantities(words: list[Node]) -> None:
    """Give each noun the quantity that the words before it state, and each other numeral its value."""
    at = 0
    while at < len(words):
        cursor = Cursor(words, at)
        if words[at].head and not _quantify(cursor):
            cursor.at = at
            bound = None if words[at].kind == "case" else cursor.lookup(english.BOUNDS)
            if (value := cursor.number()) is not None and words[cursor.at - 1].tag == "NUM":
                last = words[cursor.at - 1]
                last.spell(node for node in words[at : cursor.at - 1] if node.head)
                last.value = value
                if bound and last.kind not in ("nummod", "compound"):
                    last.quantity = Quantity("plain", counting(bound, value), comparison=bound)
            else:
                cursor.at = at
        at = max(cursor.at, at + 1)


def counting(comparison: str, amount: Fraction, measure: str = "count") -> tuple[Term, ...]:
    if comparison == "about":
        return numerical(f"{measure}≥", amount * Fraction(9, 10)), numerical(
            f"{measure}≤", amount * Fraction(11, 10)
        )
    return (numerical(measure + comparison, amount),)


def _quantify(cursor: Cursor) -> bool:
    words, start = cursor.words, cursor.at
    for read in (_comparative, _numeral, _determiner):
        cursor.at = start
        if quantity := read(cursor):
            break
    else:
        return False
    partitive = cursor.skip("of", "out of")
    noun = _noun_after(cursor)
    span = words[start : cursor.at]
    if noun is None or noun.quantity or not all(node.head for node in span):
        return False
    if not any(node.head is noun or node is noun.head for node in span) and quantity.kind != "times":
        return False
    if not partitive and (
        span[-1].tag == "PRON"
        or (
            span[-1].tag == "NOUN"
            and span[-1].word in ("number", "lot", "lots", "couple", "majority", "plenty")
        )
    ):
        return False
    if quantity.kind == "plain" and _YEAR.fullmatch(span[0].word) and not noun.plural:
        return False
    if quantity.kind in ("times", "plus"):
        standard = cursor.standard("as" if span[-1].word in ("many", "much") else "than", noun)
        if standard is None:
            return False
        quantity = quantity._replace(standard=standard)
    if partitive and quantity.kind == "plain" and quantity.quantifiers[0] in (english.MOST, english.ALL):
        quantity = quantity._replace(kind="share")
    noun.absorb(span)
    noun.quantity = quantity
    return True


def _noun_after(cursor: Cursor) -> Node | None:
    """The head of the noun phrase that starts here."""
    if cursor.at == len(cursor.words):
        return None
    node = cursor.words[cursor.at]
    while (
        node.head and node.head.id > node.id and (node.kind in _BEFORE_NOUN or node.relation in _BEFORE_NOUN)
    ):
        node = node.head
    determined = cursor.words[cursor.at - 1].head is node and cursor.words[cursor.at - 1].kind == "det"
    return node if node.head and (node.tag in ("NOUN", "PROPN", "PRON") or determined) else None


def _comparative(cursor: Cursor) -> Quantity | None:
    start = cursor.at
    if cursor.skip("how many"):
        return Quantity("asked")
    if comparison := cursor.lookup(english.MOST_OF_ALL):
        adverb = cursor.words[cursor.at - 1].kind == "advmod" and cursor.words[cursor.at - 1].head
        return (
            None
            if adverb and adverb.tag in ("ADJ", "ADV", "VERB")
            else Quantity("extreme", comparison=comparison)
        )
    if cursor.peek() in english.INDEFINITE and (cursor.peek(2), cursor.peek(3)) == ("number", "of"):
        cursor.at += 3
        return Quantity("number", properties=(cursor.words[start + 1].lemma,))
    bound = cursor.lookup(english.BOUNDS)
    times = cursor.multiple()
    if cursor.skip("as many", "as much") or (times and cursor.skip("more")):
        return Quantity(
            "times", comparison=bound if bound and bound != "about" else "=", amount=times or Fraction(1)
        )
    cursor.at = start
    extra = cursor.number()
    more = cursor.words[min(cursor.at, len(cursor.words) - 1)]
    if cursor.peek(1) == "than" or (more.head and more.head.tag in ("ADJ", "ADV")):
        return None
    if comparison := cursor.lookup(english.MORE):
        return Quantity("plus" if extra else "times", comparison=comparison, amount=extra or Fraction(1))
    return None


def _numeral(cursor: Cursor) -> Quantity | None:
    start = cursor.at
    if (
        cursor.skip("between")
        and (low := cursor.number())
        and cursor.skip("and")
        and (high := cursor.number())
    ):
        measure, scale = ("ratio", 100) if cursor.skip("%", "percent", "per cent") else ("count", 1)
        tests = (*counting("≥", low / scale, measure), *counting("≤", high / scale, measure))
        return Quantity("plain" if scale == 1 else "share", tests)
    cursor.at = start
    comparison = cursor.lookup(english.BOUNDS)
    # "Over" and "about" are prepositions too, as in "a book about three dogs".
    first = cursor.words[start]
    if (
        comparison
        and cursor.at == start + 1
        and first.kind == "case"
        and first.head
        and first.head.kind in ("nmod", "obl")
    ):
        return None
    if cursor.peek() == "half" and cursor.peek(1) != "as":
        cursor.at += 1
        return Quantity(
            "share", counting(comparison, english.HALF, "ratio") if comparison else (Builtin("half"),)
        )
    amount = cursor.number()
    denominator = english.DENOMINATORS.get(cursor.peek(amount is None).removesuffix("s"))
    if amount is None and cursor.peek() == "a" and denominator:
        amount, cursor.at = Fraction(1), cursor.at + 1
    if amount is None:
        return None
    share = cursor.peek() == "of" and amount < 1
    if denominator and cursor.peek(1) == "of":
        amount, share, cursor.at = amount / denominator, True, cursor.at + 1
    elif cursor.skip("%", "percent", "per cent"):
        amount, share = amount / 100, True
    comparison = cursor.lookup(english.OPEN_ENDS) or comparison or "="
    if share:
        return Quantity("share", counting(comparison, amount, "ratio")) if cursor.peek() == "of" else None
    return Quantity("plain", counting(comparison, amount), comparison=comparison, amount=amount)


def _determiner(cursor: Cursor) -> Quantity | None:
    first = cursor.words[cursor.at]
    # After an auxiliary, "not" belongs to the clause.
    negated = (cursor.at == 0 or cursor.words[cursor.at - 1].tag != "AUX") and cursor.skip("not")
    quantifier = cursor.lookup(english.DETERMINERS)
    last = cursor.words[cursor.at - 1]
    if (
        quantifier is None
        or (last.relation == "cc:preconj")
        or (first.word, cursor.peek()) == ("each", "other")
    ):
        return None
    if (
        last.word in ("both", "either", "neither")
        and last.head
        and last.head.find("conj")
        and cursor.peek() != "of"
    ):
        return None
    if (
        last.kind == "advmod"
        and last.head
        and last.head.tag in ("ADJ", "ADV", "VERB")
        and cursor.peek() != "of"
    ):
        return None
    if cursor.peek() in english.CARDINALS and quantifier == english.ALL and (amount := cursor.number()):
        return Quantity("plain", (quantifier, *counting("=", amount)), negated)
    return Quantity("plain", (quantifier,), negated)
