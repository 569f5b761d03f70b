"""What a determiner phrase says, from "most" to "at least two thirds of the" and "312 times as many"."""

import re
from fractions import Fraction

from pregroup.analysis.numerals import CARDINALS, DENOMINATORS, MAGNITUDES, range_at
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.cursor import Cursor
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import (
    Quantifier,
    Quantity,
    UntreatedError,
    counting,
    so_many,
)
from pregroup.analysis.phrases.scales import is_unit, units_in

_BEFORE_NOUN = ("det", "amod", "compound", "advmod", "nummod", "nmod:poss")
YEAR = re.compile(r"(1[0-9]|20)[0-9]{2}")


def quantity_at(words: list[Node], start: int) -> tuple[Quantity, Cursor] | None:
    """The longest reading of the words that start here, and the place after it."""
    read = [(found, cursor) for reader in _READERS if (found := reader(cursor := Cursor(words, start)))]
    return max(read, key=lambda each: each[1].at, default=None)


def _is_bare(cursor: Cursor) -> bool:
    """Whether a plural with no determiner starts here, as in "most famous poets"."""
    noun = noun_after(cursor)
    return bool(noun and noun.plural and not noun.find("det", "nmod:poss", "nummod"))


def noun_after(cursor: Cursor) -> Node | None:
    """The head of the noun phrase that starts here."""
    if cursor.at == len(cursor.words):
        return None
    node = cursor.node()
    while node.head and node.head.id > node.id and node in node.head.find(*_BEFORE_NOUN):
        node = node.head
    determined = cursor.node(-1).head is node and cursor.node(-1).kind == "det"
    return node if node.head and (node.tag in ("NOUN", "PROPN", "PRON") or determined) else None


def _comparative(cursor: Cursor) -> Quantity | None:
    start = cursor.at
    if cursor.skip("how many"):
        return Quantity("asked")
    if comparison := cursor.lookup(english.MOST_OF_ALL):
        adverb = cursor.node(-1).kind == "advmod" and cursor.node(-1).head
        graded = adverb and adverb.tag in ("ADJ", "ADV", "VERB")
        return None if graded else Quantity("extreme", comparison=comparison)
    if cursor.peek() in english.INDEFINITE and (cursor.peek(2), cursor.peek(3)) == ("number", "of"):
        cursor.at += 3
        return Quantity("number", properties=(cursor.words[start + 1].lemma,))
    bound = cursor.lookup(english.BOUNDS)
    at, times = cursor.at, cursor.multiple()
    if cursor.skip("as many", "as much") or (times and cursor.skip("more")):
        return Quantity("times", comparison=bound or "=", amount=times or Fraction(1))
    cursor.at = at if bound else start
    extra = cursor.number()
    percent = extra and cursor.skip(*english.PERCENT)
    denied = not extra and cursor.skip("no")
    more = cursor.node()
    graded = cursor.peek(1) == "than" or (more.head and more.head.tag in ("ADJ", "ADV"))
    if graded or (bound and not percent) or not (comparison := cursor.lookup(english.MORE)):
        return None
    if denied:
        return Quantity("times", comparison=english.DENIALS[comparison], amount=Fraction(1))
    if extra and percent:
        comparison, ratio = changed(bound or "=", extra, comparison == ">", more)
        return Quantity("times", comparison=comparison, amount=ratio)
    return Quantity("plus" if extra else "times", comparison=comparison, amount=extra or Fraction(1))


def changed(bound: str, percent: Fraction, rises: bool, word: Node) -> tuple[str, Fraction]:
    """What "at least 10% more", or less, says of a ratio."""
    if bound == "about":
        raise UntreatedError("a rough change", word)
    if percent >= 100 and not rises:
        raise UntreatedError("a decrease of the whole or more", word)
    return (bound, 1 + percent / 100) if rises else (english.CONVERSE[bound], 1 - percent / 100)


def _all_but(cursor: Cursor) -> Quantity | None:
    amount = cursor.skip("all but", "all except") and cursor.number()
    return Quantity("but", counting("=", amount)) if amount else None


def _proportion(cursor: Cursor) -> Quantity | None:
    bound, first, some = cursor.lookup(english.BOUNDS), cursor.peek(), cursor.number()
    whole = some is not None and cursor.skip("in", "out of", "out of every", "in every") and cursor.number()
    if some is None or not whole or some >= whole or YEAR.fullmatch(first):
        return None
    return Quantity("share", counting(bound or "=", some / whole, "ratio"))


def _range(cursor: Cursor) -> Quantity | None:
    """ "2 to 4", and "two or three hundred", whose numbers must be neighbours."""
    bound, words = cursor.lookup(english.BOUNDS), cursor.ahead()
    ends = range_at(["to" if word == "or" else word for word in words], 0)
    if not ends or bound not in (None, "=", "about") or YEAR.fullmatch(words[words[0] == "between"]):
        return None
    (low, (high, stop)), first = ends, Cursor(cursor.words, cursor.at).number()
    if "or" in words[:stop] and high - low != (low / first if first else 1):
        return None
    cursor.at += stop
    low, high = (low * 9 / 10, high * 11 / 10) if bound == "about" else (low, high)
    measure, scale = ("ratio", 100) if cursor.skip(*english.PERCENT) else ("count", 1)
    tests = (*counting("≥", low / scale, measure), *counting("≤", high / scale, measure))
    return Quantity("plain" if scale == 1 else "share", tests)


def _coordinated(cursor: Cursor) -> Quantity | None:
    """ "At least two and at most four", or "some but not all"."""
    start, tests = cursor.at, list[Quantifier]()
    for _ in range(2):
        at = cursor.at
        if not (found := _numeral(cursor)):
            cursor.at = at
            found = _determiner(cursor)
        if not found or (found.negated and found.quantifiers != (english.ALL,)):
            return None
        if (found.comparison == "=" and found.amount) or not (tests or cursor.skip("and", "but")):
            return None
        tests += counting("<", Fraction(1), "ratio") if found.negated else found.quantifiers
    noun = noun_after(cursor)
    span = cursor.words[start : cursor.at]
    together = noun and (noun.head in span or noun in span[0].ancestors() or span[0].kind == "det")
    return Quantity("plain", tuple(tests)) if together else None


def _numeral(cursor: Cursor) -> Quantity | None:
    start = cursor.at
    comparison = cursor.lookup(english.BOUNDS)
    # "Over" and "about" are prepositions too, as in "a book about three dogs".
    first = cursor.words[start]
    if cursor.at == start + 1 and first.kind == "case" and first.head and first.head.kind in ("nmod", "obl"):
        return None
    amount, halves = cursor.number(), cursor.peek() == "half" and cursor.peek(1) != "as"
    # "The second half" is a noun.
    if amount is None and halves and not cursor.node().find("amod"):
        cursor.at += 1
        tests = counting(comparison, english.HALF, "ratio") if comparison else (Quantifier("half"),)
        return Quantity("share", tests)
    denominator = DENOMINATORS.get(cursor.peek(amount is None).removesuffix("s"))
    # "A third of", "less than a year" and "a mile and a half".
    measured = comparison not in (None, "=") or cursor.ahead(5)[2:] == ["and", "a", "half"]
    if amount is None and (denominator or (measured and is_unit(cursor.node(1).lemma))):
        amount = Fraction(1) if cursor.skip(*english.INDEFINITE) else None
    if amount is None:
        return None
    share = cursor.peek() == "of" and amount < 1
    if denominator and cursor.peek(1) == "of":
        amount, share, cursor.at = amount / denominator, True, cursor.at + 1
        if cursor.peek(2) in MAGNITUDES and cursor.skip("of a"):
            amount, share = amount * (cursor.number() or 1), False
    elif cursor.skip(*english.PERCENT):
        amount, share = amount / 100, True
    elif smaller := _in_smaller_units(cursor, amount):
        amount = smaller
    comparison = cursor.lookup(english.OPEN_ENDS) or comparison or "="
    if share:
        return Quantity("share", counting(comparison, amount, "ratio")) if cursor.peek() == "of" else None
    return so_many(comparison, amount)


def _in_smaller_units(cursor: Cursor, amount: Fraction) -> Fraction | None:
    """ "Six feet two inches" are 74 inches."""
    large, rest = cursor.node().lemma, Cursor(cursor.words, cursor.at + 1)
    listed = rest.skip("and")
    more, each = rest.number(), units_in(large, rest.node().lemma)
    # "Two stones and five pounds of sand" and "five dollars and ten cent coins" are two things each.
    things = rest.node().kind == "compound" or (cursor.node().plural and not is_unit(large))
    if not (more and more < each) or (listed and things):
        return None
    cursor.at, total = rest.at, amount * each + more
    return _in_smaller_units(cursor, total) or total


def _determiner(cursor: Cursor) -> Quantity | None:
    first = cursor.node()
    # After an auxiliary, "not" belongs to the clause.
    free = cursor.at == 0 or cursor.node(-1).tag != "AUX"
    if free and cursor.skip("not one", "not a single"):
        return Quantity("plain", (english.NONE,))
    negated = free and cursor.skip("not")
    quantifier = cursor.lookup(english.DETERMINERS)
    last = cursor.node(-1)
    reciprocal = f"{first.word}-{cursor.peek()}" == "each-other"
    if quantifier is None or reciprocal or last.relation == "cc:preconj":
        return None
    if last.word in english.CORRELATIVES and last.head and last.head.find("conj") and cursor.peek() != "of":
        return None
    floats = last.word in ("both", "all") and last.kind == "advmod" and cursor.peek() not in english.DEFINITE
    if floats and last.head and last.head.find("cop"):
        # "Ann and Bob are both doctors".
        return None
    graded = last.head and last.head.tag in ("ADJ", "ADV", "VERB") and cursor.peek() != "of"
    adverbial = last.kind == "advmod" or (last.word == "no" and last.head and last.head.tag != "VERB")
    if graded and adverbial and not (last.word == "most" and cursor.peek(-2) != "the" and _is_bare(cursor)):
        return None
    if quantifier.name in ("count≥", "several", "many") and cursor.peek(cursor.peek() == "of") in MAGNITUDES:
        cursor.skip("of")
        quantifier = Quantifier("count≥", (quantifier.bound or 3) * (cursor.number() or Fraction(1)))
    elif cursor.peek() in CARDINALS and quantifier == english.ALL and (amount := cursor.number()):
        return Quantity("plain", (quantifier, *counting("=", amount)), negated)
    return Quantity("plain", (quantifier,), negated)


_READERS = (_comparative, _all_but, _proportion, _range, _coordinated, _numeral, _determiner)
