"""Amounts of a unit that no adjective takes: "ran 5 km", "3 miles south of Rome", "two years later"."""

from fractions import Fraction

from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.nodes import Node, annotate, give_preposition
from pregroup.analysis.phrases.phrase import Degree, Quantity
from pregroup.analysis.phrases.scales import UNITS, is_unit
from pregroup.analysis.phrases.spans import Line
from pregroup.analysis.phrases.spelling import predicate_name


def find_units(line: Line) -> None:
    """Rates, and the amounts that are a part of a preposition or an adverb."""
    for node in line.words:
        if node.head and (node.quantity or node.find("nummod")):
            _rate(line, node, node.head)
        if node.head and node.word in english.DIRECTIONS and not node.find("det", "case"):
            marker = line.holder(max(node.words) + 1)
            if marker and marker.word == "of" and marker.kind == "case" and marker.head:
                _direction(line, node, marker.head)
        elif node.head and node.word in english.OFFSETS and (amount := _amount_before(line, node)):
            _offset(line, node, amount)


def _rate(line: Line, unit: Node, head: Node) -> None:
    """ "Litres per minute" is one unit, so that ten of it are not ten litres."""
    hosts = [unit, *unit.find("nmod", where=lambda stuff: stuff.preposition == "of"), head]
    for rate in [each for host in hosts for each in host.find("nmod", "obl")]:
        if _is_rate(line, rate, unit):
            parts, markers = rate.descendants(), rate.find("case", "det")
            names = [_spelling(line, [w]) if w.quantity else w.lemma for w in parts if w not in markers]
            unit.lemma += predicate_name("-per-" + "-".join(names))
            unit.absorb_spent(parts)


def _is_rate(line: Line, phrase: Node, unit: Node) -> bool:
    """ "Per head", the "an hour" of "five miles an hour", and the rest of "40 doctors per 1000 people"."""
    if not is_unit(unit.lemma) and unit.lemma not in ("$", "€", "£", "¥"):
        return phrase.preposition == "per" and bool(phrase.quantity) and phrase.start.id == unit.id + 1
    timed = UNITS.get(phrase.lemma) == "duration" and phrase.id == unit.id + 2 + bool(unit.tag == "SYM")
    bare = [word.word in english.INDEFINITE for word in phrase.children] == [True]
    bare = bare and line.word(phrase.id + 1) not in ("ago", "earlier", "later")
    marked = phrase.preposition in ("per", "/")
    return phrase is not unit and unit not in phrase.descendants() and (marked or (timed and bare))


def find_amounts(line: Line) -> None:
    """A unit that is left when degrees have been found stands for something of that measure."""
    for node in line.words:
        quantity = node.quantity
        if not quantity or quantity.kind != "plain" or node.value is not None or node.tag == "PRON":
            continue
        if quantity.amount and _is_measured(node, quantity.amount):
            unit = Node(node.token._replace(features=""), "obl", node.lemma, "NOUN")
            squared = node.find("amod", "compound", among=("square", "sq"))
            node.absorb(squared)
            unit.lemma = f"square-{unit.lemma}" if squared else unit.lemma
            node.lemma = "area" if squared else UNITS.get(node.lemma, "amount")
            node.degree, node.quantity = Degree(quantity.comparison, quantity.amount, unit=unit), None
            node.token = unit.token
        elif _is_predicate(node) and _counts_several(quantity):
            # In "Ann and Bob are two doctors", the number is said of neither.
            annotate(node, " ".join(line.word(id) for id in sorted(node.words) if id != node.id))
            node.spend(itself=False)
            node.quantity = None


def _counts_several(quantity: Quantity) -> bool:
    one = quantity.amount == 1 and quantity.comparison == "="
    return not one and quantity.quantifiers[0] not in (english.SOME, english.NONE, english.ALL)


def _is_predicate(noun: Node) -> bool:
    first = noun.head if noun.kind == "conj" and noun.head else noun
    said = noun.find("cop") or first.find("cop") or first.kind in ("appos", "xcomp")
    return bool(said) and not noun.find("case") and not first.find("case")


def _is_measured(noun: Node, amount: Fraction) -> bool:
    """Even units can be counted, as in "a week has seven days"."""
    unit = is_unit(noun.lemma)
    if amount.denominator > 1 or (unit and _is_predicate(noun)):
        return True
    had = noun.kind == "obj" and noun.head and noun.head.lemma in ("have", "contain")
    return unit and not had and noun.kind != "nsubj"


def _amount_before(line: Line, node: Node) -> Node | None:
    unit = line.holder(min(node.words) - 1)
    if not unit or unit.lemma not in UNITS:
        return None
    unit.absorb(unit.find("det", where=lambda det: det.word in english.INDEFINITE and det.id == unit.id - 1))
    # "Less than a month before".
    bound = line.nodes(range(min(unit.words) - 2, min(unit.words)))
    if len(unit.words) > 1 and " ".join(word.word for word in bound) in english.BOUNDS and len(bound) == 2:
        unit.absorb(bound)
    return unit if unit.quantity or len(unit.words) > 1 else None


def _spelling(line: Line, nodes: list[Node]) -> str:
    return "-".join(line.word(id).lower() for id in sorted(id for node in nodes for id in node.words))


def _direction(line: Line, direction: Node, place: Node) -> None:
    """ "5 km north of" is one preposition."""
    amount = _amount_before(line, direction)
    rough = line.holder(min(direction.words) - 1)
    if not amount and rough and rough.kind == "advmod" and rough.word in english.ROUGH and rough.is_leaf():
        amount = rough
    parts = [*([amount] if amount else []), direction, *place.find("case")]
    name, top = _spelling(line, parts), min(parts, key=Node.depth)
    if top.head and place not in top.ancestors():
        nominal = top.head.tag in ("NOUN", "PROPN") and not top.head.find("cop")
        clausal = top.kind in ("root", "conj", "ccomp", "advcl") or (top.kind == "acl" and top.find("cop"))
        place.attach(top.head, top.relation if clausal else "nmod" if nominal else "obl")
        place.understood = top.understood
        for part in parts:
            part.take("case")
            part.detach().spend()
        for part in parts:
            part.hand_over(place)
        give_preposition(place, name)


def _offset(line: Line, word: Node, amount: Node) -> None:
    """ "Two years after" is one preposition, and "two years later" one adverb."""
    compared = any(line.word(id) == "than" for id in range(word.id, word.id + 2))
    free = amount.kind not in ("nsubj", "obj") and not amount.find("case")
    if free and not compared and amount not in word.ancestors():
        word.lemma, word.degree, word.whole = _spelling(line, [amount, word]), None, True
        word.absorb_spent([amount])
