"""Finding determiner phrases, and the nouns that they count.

Parsers hang these every which way, so they are read off the order of the words.
"""

from collections.abc import Iterator
from fractions import Fraction

from pregroup.analysis.numerals import CARDINALS, MAGNITUDES, range_at
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.cursor import Cursor
from pregroup.analysis.phrases.findings import Finding, Settled
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import (
    Mark,
    Quantifier,
    Quantity,
    UntreatedError,
    counting,
    plain,
    so_many,
)
from pregroup.analysis.phrases.quantifiers import YEAR, noun_after, quantity_at
from pregroup.analysis.phrases.scales import UNITS, is_unit

_PHRASES = (*english.DETERMINERS, *english.BOUNDS, *english.MULTIPLES, *english.MORE, "how", "as", "between")
# The words with which a quantity can start.
_OPENERS = {phrase.split()[0] for phrase in _PHRASES} | {*CARDINALS, *MAGNITUDES, "an", "not"}
_OPENERS |= english.CURRENCIES


def quantities(words: list[Node]) -> Settled:
    """The quantity that the words before each noun state, and the value of each other numeral."""
    starts = [at for at, node in enumerate(words) if node.word in _OPENERS or node.word[-1:].isdigit()]
    read = (_money(words, at) or _quantity(words, at) or _number(words, at) for at in starts)
    found = Settled(filter(None, read))
    for at in starts:
        word, after = words[at], Cursor(words, at + 1)
        opens = word.word in ("every", "each") and (word not in found or found[word].span[0] is word)
        if opens and after.peek() != "one" and (after.peek() == "few" or after.number()):
            raise UntreatedError("an interval", word)
    return found


def repetitions(words: list[Node]) -> Iterator[Finding]:
    """ "Twice" is an adverb with a quantity, which counts its verb's eventualities."""
    for at, node in enumerate(words):
        article = (cursor := Cursor(words, at)).multiple() and node.word != "half" and cursor.skip("the")
        if article and (noun := noun_after(cursor)) and noun.lemma not in UNITS and noun.kind != "nsubj":
            raise UntreatedError("a multiple of a noun", node)
        if node.word not in english.REPETITIONS or node.kind != "advmod" or not counts_events(node):
            continue
        bound = (cursor := Cursor(words, at)).back()
        # Alone, "once" may mean "formerly".
        if bound or Cursor(words, at).peek(1).startswith("per-") or node.word != "once":
            quantity = plain(*counting(bound or "=", Fraction(english.REPETITIONS[node.word])))
            yield Finding(node, {"quantity": quantity}, words[cursor.at : at])


def counts_events(word: Node) -> bool:
    verb = word.head
    eventive = verb and verb.tag == "VERB" and verb.lemma not in english.MEASURE_VERBS | {"be"}
    return bool(eventive) and not word.find("case", "det", "amod")


def _number(words: list[Node], start: int) -> Finding | None:
    cursor = Cursor(words, start)
    ends = range_at(cursor.ahead(), 0) if cursor.peek(-1) != "from" else None
    bound = None if words[start].kind == "case" and cursor.peek() != "at" else cursor.lookup(english.BOUNDS)
    if (value := cursor.number()) is None or (last := cursor.node(-1)).tag != "NUM":
        return None
    # "500 to 700" is neither of those numbers.
    if ends and not YEAR.fullmatch(last.word) and last in words[start + ends[1].stop - 1].ancestors():
        cursor.at = start + ends[1].stop
    span = words[start : cursor.at]
    lemma = "-".join(word.lemma for word in span if word.tag != "PUNCT" and word.word not in "-–")
    meaning = {"lemma": lemma, "value": None if bound or last is not span[-1] else value}
    number = Finding(last, meaning, [word for word in span if word is not last], spent=True)
    if not bound or number.phrase.kind in ("nummod", "compound"):
        return number
    quantity = Quantity("plain", counting(bound, value), comparison=bound)
    return Finding(last, {"quantity": quantity, "value": value}, inner=[number])


def _money(words: list[Node], start: int) -> Finding | None:
    """The sign of "more than $7" or "$5 to $7 million" is a noun, as in "more than 7 dollars"."""
    cursor = Cursor(words, start)
    cursor.skip("between", *english.BOUNDS)
    if (sign := cursor.node()).word not in english.CURRENCIES or sign.kind in ("compound", "amod", "nummod"):
        return None
    # Neither "rose from $5 to $7" nor "paid $5 to 7 people" has a range.
    signs = [sign] if cursor.peek(-1) == "from" else [w for w in words[start:] if w.word == sign.word]
    links = (at for at in range(cursor.at, len(words)) if words[at].word == "to")
    stop = next((at for at in links if (rest := Cursor(words, at + 1)).number() and _is_plural(rest)), None)
    read = quantity_at([word for word in words[:stop] if word not in signs], start)
    if not read or read[1].node(-1).id < sign.id:
        return None
    span = words[start : words.index(read[1].node(-1)) + 1]
    return Finding(sign, {"quantity": read[0], "tag": "NOUN"}, [word for word in span if word is not sign])


def _quantity(words: list[Node], start: int) -> Finding | None:
    if not (read := quantity_at(words, start)):
        return None
    quantity, cursor = read
    partitive = cursor.skip("of", "out of")
    if partitive and cursor.skip("a number of"):
        quantity = quantity._replace(total=(english.DETERMINERS["a number"],))
    noun, whole = noun_after(cursor), Cursor(words, cursor.at)
    owner = words[whole.at] if partitive and noun and words[whole.at] in noun.find("nmod:poss") else None
    whole.at += bool(owner)
    total = _total(whole) if partitive and quantity.kind in ("plain", "share") else ()
    if total and noun and noun.plural and words[whole.at - 1].head is noun:
        cursor.at, quantity = whole.at, quantity._replace(total=total)
    span = [word for word in words[start : cursor.at] if word is not owner]
    if noun is None or not _is_counted(noun, span, quantity, words[cursor.at :]):
        return None
    nominal = span[-1].tag == "NOUN" and span[-1].word in english.AMOUNT_NOUNS
    if not partitive and (nominal or span[-1].tag == "PRON"):
        return None
    if partitive and quantity.kind == "plain" and quantity.quantifiers[0] in (english.MOST, english.ALL):
        quantity = quantity._replace(kind="share")
    if quantity.kind not in ("times", "plus"):
        later = Cursor(words, at := words.index(noun) + 1)
        if quantity.amount and quantity.comparison == "=" and (closed := _closed(later, quantity.amount)):
            quantity, span = closed, [*span, *words[at : later.at]]
        return _between(Finding(noun, {"quantity": quantity}, span))
    than = cursor.standard("as", noun) if span[-1].word in ("many", "much") else None
    if not (than := than or cursor.standard("than", noun)):
        return None
    quantity = quantity._replace(standard=than.subject, verb=than.verb, noun=than.complement)
    return Finding(noun, {"quantity": quantity}, [*span, *than.parts], others=than.others)


def _closed(cursor: Cursor, amount: Fraction) -> Quantity | None:
    """What follows the noun in "five dogs at most" and "two miles and a half"."""
    amount += english.HALF * (half := cursor.skip("and a half"))
    bound = cursor.lookup(english.OPEN_ENDS | {"at least": "≥", "at most": "≤"})
    ended = not cursor.peek() or cursor.node().tag in ("ADP", "AUX", "VERB", "CCONJ", "SCONJ")
    return so_many(bound or "=", amount) if (half or bound) and ended and cursor.peek() != "than" else None


def _is_counted(noun: Node, span: list[Node], quantity: Quantity, later: list[Node]) -> bool:
    # "The 400 metres hurdles" are not 400.
    unit = span[-1].head or noun
    if unit is not noun and unit.kind == "compound" and is_unit(unit.lemma) and unit.plural:
        return False
    if quantity.kind == "plain" and YEAR.fullmatch(span[0].word) and not noun.plural:
        return False
    # In "ten young club members", a parser may hang the "ten" on any word up to the noun.
    loose = noun.plural or span[-1].word in english.DETERMINERS
    ahead = [noun, *(word for word in later if loose and word.id < noun.id and noun in word.ancestors())]
    joined = any(node.head in ahead or node is noun.head for node in span)
    return joined or quantity.kind == "times" or (span[0].word == "between" and noun.plural)


def _between(found: Finding) -> Finding:
    """A parser takes the "between" of "saw between 5 and 9 goats" for a preposition."""
    first, *rest = found.parts
    if first.word != "between" or (noun := found.phrase).relation != "obl" or noun.find("case"):
        return found
    if noun.token.note(Mark.LITERAL):
        kept = {"head": found.word, "relation": "case", "lemma": "(between)"}
        return Finding(found.word, found.meaning, rest, others={first: kept})
    taken = not noun.head or noun.lemma in UNITS or noun.head.passive or noun.head.find("obj")
    return found if taken else Finding(found.word, {"relation": "obj"}, inner=[found])


def _total(cursor: Cursor) -> tuple[Quantifier, ...]:
    """How many there are of "the five judges", "about 25 cabins" or "several fairs"."""
    cursor.skip(*english.DEFINITE)
    if cursor.peek() in ("several", "many") and (vague := cursor.lookup(english.DETERMINERS)):
        return (vague,)
    bound, amount = cursor.lookup(english.BOUNDS) or "=", cursor.number()
    return counting(bound, amount) if amount else ()


def _is_plural(cursor: Cursor) -> bool:
    return bool((noun := noun_after(cursor)) and noun.plural)
