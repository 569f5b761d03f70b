"""Measure phrases, comparatives, superlatives and ordinals."""

import re
from fractions import Fraction

from pregroup.analysis.numerals import ORDINALS
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.cursor import Cursor
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import Degree, UntreatedError
from pregroup.analysis.phrases.scales import Scales, is_unit

CONVERSE = {"<": ">", ">": "<", "≤": "≥", "≥": "≤", "=": "="}
_GRADES = ("more", "less", "most", "least")
_ORDINAL = re.compile(r"([1-9][0-9]{0,8})(st|nd|rd|th)")


def find_degrees(words: list[Node], scales: Scales) -> None:
    """Give each gradable word the degree that the words around it state. Quantities are found before this."""
    words = [node for node in words if node.head]
    for at, node in enumerate(words):
        if node.lemma in english.MEASURE_VERBS and node.tag == "VERB":
            for unit in node.find("obj", "obl:unmarked", where=_is_amount)[:1]:
                node.degree = _measured(unit.detach())
        elif node.tag in ("ADJ", "ADV") and node.head and not node.whole and node.lemma not in _GRADES:
            node.degree = _degree(words, at, scales)
    for node in words:
        place = _place(node)
        if place and node.kind == "amod" and (later := node.find("conj", where=_place)):
            # Nothing is both of "the second and third divisions".
            for other in later:
                other.conjunct = other.conjunct._replace(kind="or")
        elif place and node.kind == "conj" and node.head and node.head.kind == "amod" and _place(node.head):
            continue
        elif place and node.head and node.degree is None and node.kind not in ("advmod", "compound", "nmod"):
            node.degree = Degree("precede", place=place) if node.tag == "ADJ" else None
        elif node.word == "last" and node.kind == "amod" and node.head and node.head.find("det", "nmod:poss"):
            node.degree = Degree("follow", place=1)
        elif node.word == "only" and node.is_leaf() and _follows_determiner(node):
            node.degree, node.relation = Degree("only", place=1), "amod"


def _follows_determiner(node: Node) -> bool:
    determiners = node.head.find("det", "nmod:poss") if node.head and node.head.tag == "NOUN" else []
    return any(word.id < node.id for word in determiners)


def _place(node: Node) -> int | None:
    digits = _ORDINAL.fullmatch(node.word)
    return int(digits[1]) if digits else ORDINALS.get(node.word)


def _is_amount(node: Node) -> bool:
    quantity = node.quantity
    return bool(quantity and quantity.kind == "plain" and quantity.amount)


def _measured(unit: Node) -> Degree:
    quantity, unit.quantity = unit.quantity, None
    assert quantity and quantity.amount
    return Degree(quantity.comparison, quantity.amount, unit=unit)


def _degree(words: list[Node], at: int, scales: Scales) -> Degree | None:
    node, after = words[at], Cursor(words, at + 1)
    before = after.peek(-2)
    grade = node.token.feature("Degree")
    if node.word != node.lemma and grade not in ("Cmp", "Sup"):
        grade = "Sup" if node.word.endswith("est") else "Cmp" if node.word.endswith("er") else None
    if grade in ("Cmp", "Sup") and node.lemma not in scales:
        # A lemmatiser may leave "wider" as it is, or make it "wid".
        stem = re.sub("(er|est)$", "", node.word)
        forms = (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y")
        node.lemma = next((form for form in forms if form in scales), node.lemma)
    comparison, start = ">", at
    if before in _GRADES and after.peek(-3) != "at" and words[at - 1].head and not words[at - 1].whole:
        grade = "Cmp" if before in english.MORE else "Sup"
        comparison, start = ">" if before.startswith("m") else "<", at - 1
    elif before == "as" and words[at - 1].head and node.word not in ("well", "soon", "much", "many"):
        grade, comparison, start = "Equ", "≥" if after.peek(-3) in english.NEGATIONS else "=", at - 1
    previous = words[start - 1] if start and words[start - 1].head else None
    if grade == "Sup":
        place = previous and _place(previous)
        node.absorb(words[start - bool(place) : at])
        return Degree(comparison, place=place or 1)
    unit = previous if previous and _is_amount(previous) and previous.tag in ("NOUN", "PROPN") else None
    unit = None if unit and unit in node.ancestors() else unit
    if grade not in ("Cmp", "Equ"):
        near = unit and node.lemma in scales and unit.kind not in ("nsubj", "obj")
        return _measured(unit.detach()) if unit and (near or unit.head is node) else None
    clause = after.standard("as" if grade == "Equ" else "than", node)
    standard = clause.subject if clause else None
    if standard is None and (grade == "Equ" or any(word.word == "than" for word in words[at:])):
        return None
    if standard:
        # To be taller than Ann or Bob is to be taller than both.
        standard.conjoin()
    degree = Degree(comparison, standard=standard)
    if previous and previous.word == "no" and grade == "Cmp":
        comparison, start = english.DENIALS[comparison], start - 1
        degree = degree._replace(comparison=comparison)
    polarity = scales.get(node.lemma, ("", 1))[1]
    if standard and not unit and is_unit(standard.lemma) and _is_amount(standard):
        degree = _measured(standard)._replace(comparison=comparison if polarity > 0 else CONVERSE[comparison])
    elif grade == "Cmp" and (percent := _percentage(words[:start])):
        if (ratio := 1 + percent / 100 * (polarity if comparison == ">" else -polarity)) <= 0:
            raise UntreatedError("a decrease of the whole or more", node)
        degree = Degree("=", ratio**polarity, standard)
        start -= 1 if previous and previous.quantity else 2
    elif unit and unit.word == "times" and unit.quantity and unit.quantity.amount:
        degree, start = Degree(unit.quantity.comparison, unit.quantity.amount, standard), start - 1
    elif unit and standard and grade == "Cmp":
        degree = _measured(unit.detach())
        degree = degree._replace(comparison=comparison, standard=standard, margin=degree.comparison)
    elif previous and previous.word in english.MULTIPLES:
        degree, start = Degree("=", english.MULTIPLES[previous.word], standard), start - 1
    elif start > 1 and (bound := english.BOUNDS.get(f"{words[start - 2].word} {words[start - 1].word}")):
        degree, start = degree._replace(comparison=bound), start - 2
    node.absorb(word for word in words[start:at] if word.head)
    if clause and clause.verb and clause.verb not in (word.lemma for word in words[:at]):
        raise UntreatedError("a comparison with another action", node)
    return degree._replace(other=clause.complement) if clause and not clause.verb else degree


def _percentage(before: list[Node]) -> Fraction | None:
    """The 10 of "10% taller"."""
    if len(before) < 2 or before[-1].word not in english.PERCENT:
        return None
    quantity = before[-1].quantity
    return quantity.amount if quantity and quantity.comparison == "=" else before[-2].value
