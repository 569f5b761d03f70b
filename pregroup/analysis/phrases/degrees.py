"""Measure phrases, comparatives, superlatives and ordinals."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pregroup.analysis.numerals import DENOMINATORS, ORDINALS
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.cursor import Cursor
from pregroup.analysis.phrases.findings import Finding, Settled
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import Degree, UntreatedError
from pregroup.analysis.phrases.quantifiers import changed
from pregroup.analysis.phrases.scales import Scales, is_unit

_GRADES = ("more", "less", "most", "least")
_FRACTIONS = {*DENOMINATORS, *english.PERCENT} - {"half"}
_ORDINAL = re.compile(r"([1-9][0-9]{0,8})(st|nd|rd|th)")


def degrees(words: list[Node], counted: Settled, scales: Scales) -> Iterator[Finding]:
    """The degree that the words around each gradable word state. A noun with its quantity is one of those."""
    words = [word for word in words if counted.holder(word) is word]
    for at, node in enumerate(words):
        rank = Finding(node, meaning) if (meaning := _rank(node)) else None
        if found := rank or _weighed(node, counted) or _graded(words, at, counted, scales):
            yield replace(found, inner=counted.of(node, *found.parts, *found.held))


def _weighed(verb: Node, counted: Settled) -> Finding | None:
    measures = verb.lemma in english.MEASURE_VERBS and verb.tag == "VERB"
    nouns = map(counted.holder, verb.find("obj", "obl:unmarked") if measures else ())
    degree = next(filter(None, (_measured(noun, counted) for noun in nouns)), None)
    return _graded_as(verb, verb.lemma, degree) if degree else None


def _rank(node: Node) -> dict[str, object]:
    if node.word == "last" and node.kind == "amod" and node.head and node.head.find("det", "nmod:poss"):
        return {"degree": Degree("follow", place=1)}
    if node.word == "only" and node.is_leaf() and _follows_determiner(node):
        return {"degree": Degree("only", place=1), "relation": "amod"}
    if not (place := _place(node)):
        return {}
    if node.kind == "conj" and node.head and node.head.kind == "amod" and _place(node.head):
        # Nothing is both of "the second and third divisions".
        return {"conjunct": node.conjunct._replace(kind="or")}
    listed = node.kind == "amod" and node.find("conj", where=_place)
    ranks = node.tag == "ADJ" and node.kind not in ("advmod", "compound", "nmod") and not listed
    return {"degree": Degree("precede", place=place)} if ranks else {}


def _follows_determiner(node: Node) -> bool:
    determiners = node.head.find("det", "nmod:poss") if node.head and node.head.tag == "NOUN" else []
    return any(word.id < node.id for word in determiners)


def _place(node: Node) -> int | None:
    digits = _ORDINAL.fullmatch(node.word)
    return int(digits[1]) if digits else ORDINALS.get(node.word)


def _measured(unit: Node, counted: Settled) -> Degree | None:
    """So many of a noun, if it has a plain count."""
    quantity = counted.phrase(unit).quantity
    amount = quantity and quantity.kind == "plain" and quantity.amount
    return Degree(quantity.comparison, amount, unit=unit) if quantity and amount else None


def _graded_as(node: Node, lemma: str, degree: Degree | None, parts: Sequence[Node] = ()) -> Finding:
    others = {degree.unit: {"quantity": None}} if degree and degree.unit else {}
    return Finding(node, {"lemma": lemma, "degree": degree}, parts, others=others)


def _inflection(node: Node, scales: Scales) -> tuple[str | None, str]:
    """A word's grade and its lemma. A lemmatiser may leave "wider" as it is, or make it "wid"."""
    grade = node.token.feature("Degree")
    if node.word != node.lemma and grade not in ("Cmp", "Sup"):
        grade = "Sup" if node.word.endswith("est") else "Cmp" if node.word.endswith("er") else None
    if grade not in ("Cmp", "Sup"):
        return None, node.lemma
    stem = re.sub("(er|est)$", "", node.word)
    forms = (node.lemma, stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y")
    return grade, next((form for form in forms if form in scales), node.lemma)


def _graded(words: list[Node], at: int, counted: Settled, scales: Scales) -> Finding | None:
    node, after = words[at], Cursor(words, at + 1)
    if node.tag not in ("ADJ", "ADV") or node.whole or node.lemma in _GRADES:
        return None
    before, (grade, lemma) = after.peek(-2), _inflection(node, scales)
    comparison, start = ">", at
    if before in _GRADES and after.peek(-3) != "at" and not words[at - 1].whole:
        grade = "Cmp" if before in english.MORE else "Sup"
        comparison, start = ">" if before.startswith("m") else "<", at - 1
    elif before == "as" and node.word not in english.UNEQUATED:
        grade, comparison, start = "Equ", "≥" if after.peek(-3) in english.NEGATIONS else "=", at - 1
    previous = counted.phrase(words[start - 1]) if start else None
    if grade == "Sup":
        place = previous and _place(previous)
        parts = words[start - bool(place) : at]
        return _graded_as(node, lemma, Degree(comparison, place=place or 1), parts)
    above = map(counted.holder, node.ancestors())
    nominal = previous and previous.tag in ("NOUN", "PROPN") and words[start - 1] not in above
    amount = _measured(words[start - 1], counted) if nominal else None
    if not grade:
        loose = previous and lemma in scales and previous.kind not in ("nsubj", "obj")
        near = loose or (previous and previous.head is node)
        placed = node.word in english.DIRECTIONS or node.word in english.OFFSETS
        return _graded_as(node, lemma, amount) if amount and near and not placed else None
    than = after.standard("as" if grade == "Equ" else "than", node)
    if not than and (grade == "Equ" or any(word.word == "than" for word in words[at:])):
        return None if lemma == node.lemma else _graded_as(node, lemma, None)
    if grade == "Equ" and previous and previous.word.removesuffix("s") in _FRACTIONS:
        raise UntreatedError("a fraction of a degree", node)
    standard = counted.holder(than.subject) if than else None
    if previous and previous.word == "no" and grade == "Cmp":
        comparison, start = english.DENIALS[comparison], start - 1
    degree, polarity = Degree(comparison, standard=standard), scales.get(lemma, ("", 1))[1]
    limit = standard and is_unit(counted.phrase(standard).lemma) and _measured(standard, counted)
    if limit and not amount:
        degree = limit._replace(comparison=comparison if polarity > 0 else english.CONVERSE[comparison])
    elif grade == "Cmp" and previous and previous.word in english.PERCENT and start > 1:
        start -= 1 if previous.quantity else 2
        number = Cursor(counted[words[start]].span if words[start] in counted else [], 0)
        bound, percent = number.lookup(english.BOUNDS) or "=", number.number()
        if not percent or any(
            word.tag == "NUM" for word in (*words[:start][-2:], *number.words[number.at :])
        ):
            raise UntreatedError("a rough change", node)
        bound, ratio = changed(bound, percent, (comparison == ">") == (polarity > 0), node)
        degree = Degree(bound if polarity > 0 else english.CONVERSE[bound], ratio**polarity, standard)
    elif amount and words[start - 1].word == "times":
        degree, start = amount._replace(standard=standard, unit=None), start - 1
    elif amount and standard and grade == "Cmp":
        degree = amount._replace(comparison=comparison, standard=standard, margin=amount.comparison)
    else:
        if previous and previous.word in english.MULTIPLES:
            degree, start = Degree("=", english.MULTIPLES[previous.word], standard), start - 1
        # "Nearly" is left to hedge the comparison.
        if (least := (cursor := Cursor(words, start)).back()) and least != "about":
            degree, start = degree._replace(comparison=least), cursor.at
    if than and than.verb and than.verb not in (word.lemma for word in words[:at]):
        raise UntreatedError("a comparison with another action", node)
    degree = degree._replace(other=than.complement) if than and not than.verb else degree
    found = _graded_as(node, lemma, degree, [*words[start:at], *(than.parts if than else ())])
    return replace(found, others={**found.others, **than.others}) if than else found
