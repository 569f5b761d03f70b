"""Amounts of a unit that no adjective takes: "ran 5 km", "3 miles south of Rome", "two years later"."""

from collections.abc import Iterator

from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.findings import Changes, Finding, Settled
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import Degree
from pregroup.analysis.phrases.quantities import quantities
from pregroup.analysis.phrases.scales import UNITS, is_unit
from pregroup.analysis.phrases.spans import Line
from pregroup.analysis.phrases.spelling import predicate_name


def counts(line: Line) -> Settled:
    """The quantities, with their rates. "Litres per minute" is one unit, so ten of it are not ten litres."""
    counted, rated = quantities(line.words), []
    for word in line.words:
        unit = counted.phrase(word)
        if counted.holder(word) is not word or not unit.head or not (unit.quantity or unit.find("nummod")):
            continue
        hosts = [unit, *unit.find("nmod", where=lambda stuff: stuff.preposition == "of"), unit.head]
        phrases = [counted.holder(each) for host in hosts for each in host.find("nmod", "obl")]
        end = counted[word].span[-1].id if word in counted else word.id
        for rate in [each for each in phrases if _is_rate(line, counted.phrase(each), word, end)][:1]:
            parts, markers = rate.descendants(), rate.find("case", "det")
            names = [w.word if w in counted else w.lemma for w in parts if w not in markers]
            lemma = unit.lemma + predicate_name("-per-" + "-".join(names))
            rated.append(Finding(word, {"lemma": lemma}, parts, spent=True, inner=counted.of(word)))
    return Settled([*counted.findings, *rated]) if rated else counted


def _is_rate(line: Line, phrase: Node, unit: Node, end: int) -> bool:
    """ "Per head", the "an hour" of "five miles an hour", and the rest of "40 doctors per 1000 people"."""
    if not is_unit(unit.lemma):
        return phrase.preposition == "per" and bool(phrase.quantity) and phrase.start.id == unit.id + 1
    timed = phrase.id == end + 2 and (phrase.head is unit or UNITS.get(phrase.lemma) == "duration")
    bare = [word.word in english.INDEFINITE for word in phrase.children] == [True]
    bare = bare and line.word(phrase.id + 1) not in english.OFFSETS
    marked = phrase.preposition in ("per", "/")
    return phrase.id != unit.id and unit not in phrase.descendants() and (marked or (timed and bare))


def amounts(counted: Settled) -> Iterator[Finding]:
    """So many of a unit stand for something of that measure. Any other quantity is as it was found."""
    for found in counted.findings:
        noun = found.phrase
        quantity = noun.quantity
        if not (quantity and quantity.kind == "plain" and quantity.amount and _is_measured(noun)):
            yield found
            continue
        squared = noun.find("amod", "compound", among=("square", "sq"))
        unit = Node(noun.token._replace(features=""), "obl", "square-" * bool(squared) + noun.lemma, "NOUN")
        lemma = "area" if squared else UNITS.get(noun.lemma, "amount")
        degree = Degree(quantity.comparison, quantity.amount, unit=unit)
        meaning = {"lemma": lemma, "token": unit.token, "degree": degree, "quantity": None}
        yield Finding(found.word, meaning, squared, inner=[found])


def is_predicate(noun: Node) -> bool:
    first = noun.head if noun.kind == "conj" and noun.head else noun
    said = noun.find("cop") or first.find("cop") or first.kind in ("appos", "xcomp")
    return bool(said) and not noun.find("case") and not first.find("case")


def _is_measured(noun: Node) -> bool:
    """Even units can be counted, as in "a week has seven days"."""
    had = noun.kind == "obj" and noun.head and noun.head.lemma in ("have", "contain")
    measures = is_unit(noun.lemma) and (is_predicate(noun) or not (had or noun.kind == "nsubj"))
    broken = noun.quantity and noun.quantity.amount and noun.quantity.amount.denominator > 1
    return bool(measures or broken) and noun.value is None and noun.tag != "PRON"


def distances(line: Line, counted: Settled) -> Iterator[Finding]:
    """ "5 km north of" and "two years after" are each one preposition, and "two years later" one adverb."""
    for node in line.words:
        if node.word in english.DIRECTIONS and not node.find("det", "case"):
            marker = line.holder(max(node.words) + 1)
            if marker and marker.word == "of" and marker.kind == "case" and marker.head:
                yield from _direction(line, [*_amount_before(line, node, counted), node], marker, counted)
        elif node.word in english.OFFSETS and (parts := _amount_before(line, node, counted)):
            amount = counted.phrase(parts[-1])
            free = amount.kind not in ("nsubj", "obj") and not amount.find("case")
            if free and line.word(node.id + 1) != "than" and parts[-1] not in node.ancestors():
                name = _spelling(line, [*parts, node])
                yield Finding(node, {"lemma": name, "whole": True}, parts, spent=True)


def _amount_before(line: Line, node: Node, counted: Settled) -> list[Node]:
    """The words of "five miles" or "less than a month"."""
    unit = line.holder(min(node.words) - 1)
    if not unit or counted.phrase(unit).lemma not in UNITS:
        return []
    if counted.phrase(unit).quantity:
        return line.nodes(range(counted[unit].span[0].id, unit.id + 1))
    article = unit.find("det", where=lambda det: det.word in english.INDEFINITE and det.id == unit.id - 1)
    return [*article, unit] if article else []


def _spelling(line: Line, nodes: list[Node]) -> str:
    """With no "and" or "or", which would make two prepositions of it."""
    words = (line.word(id).lower() for id in sorted(id for node in nodes for id in node.words))
    return "-".join(words).replace("-and-", "-&-").replace("-or-", "/")


def _direction(line: Line, parts: list[Node], marker: Node, counted: Settled) -> Iterator[Finding]:
    """The noun after "north of" takes the place of the highest word before it."""
    rough = line.holder(min(parts[-1].words) - 1)
    if rough and rough.kind == "advmod" and rough.word in english.ROUGH and rough.is_leaf():
        parts = [rough, *parts]
    place = counted.holder(marker.head or marker)
    parts = [*parts, *place.find("case", where=lambda word: word not in (marker, *parts))]
    top = min(parts, key=Node.depth)
    if top.head and place not in top.ancestors():
        nominal = top.head.tag in ("NOUN", "PROPN") and not top.head.find("cop")
        clausal = top.kind in ("root", "conj", "ccomp", "advcl") or (top.kind == "acl" and top.find("cop"))
        relation = top.relation if clausal else "nmod" if nominal else "obl"
        stray = [word for part in parts for word in part.find("case") if word not in (marker, *parts)]
        others: Changes = {place: {"relation": relation}, **{word: {"head": None} for word in stray}}
        name = _spelling(line, [*parts, marker])
        yield Finding(marker, {"lemma": name}, parts, spent=True, others=others, heir=place)
