"""Finding determiner phrases, from "most" to "at least two thirds of the" and "312 times as many".

Parsers hang these every which way, so they are read off the order of the words, and absorbed by their noun.
"""

import re
from fractions import Fraction

from pregroup.analysis.numerals import CARDINALS, DENOMINATORS, MAGNITUDES
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.cursor import Cursor
from pregroup.analysis.phrases.nodes import Node, give_preposition
from pregroup.analysis.phrases.phrase import Mark, Quantifier, Quantity, UntreatedError, counting
from pregroup.analysis.phrases.scales import UNITS, is_unit

_BEFORE_NOUN = ("det", "amod", "compound", "advmod", "nummod", "nmod:poss")
_YEAR = re.compile(r"(1[0-9]|20)[0-9]{2}")

_PHRASES = (*english.DETERMINERS, *english.BOUNDS, *english.MULTIPLES, *english.MORE, "how", "as", "between")
# The words with which a quantity can start.
_OPENERS = {phrase.split()[0] for phrase in _PHRASES} | {*CARDINALS, *MAGNITUDES, "an", "not"}


def find_quantities(words: list[Node]) -> None:
    """Give each noun the quantity that the words before it state, and each other numeral its value."""
    at = 0
    while at < len(words):
        cursor = Cursor(words, at)
        opens = cursor.peek() in _OPENERS or cursor.peek()[-1:].isdigit()
        if opens and words[at].head and not _quantify(cursor):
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


def _quantify(cursor: Cursor) -> bool:
    words, start = cursor.words, cursor.at
    for read in (_comparative, _all_but, _two_numbers, _coordinated, _numeral, _determiner):
        cursor.at = start
        if quantity := read(cursor):
            break
    else:
        return False
    partitive = cursor.skip("of", "out of")
    noun = _noun_after(cursor)
    whole = Cursor(words, cursor.at)
    owner = words[whole.at] if partitive and noun and words[whole.at] in noun.find("nmod:poss") else None
    whole.at += bool(owner)
    total = _total(whole) if partitive and quantity.kind in ("plain", "share") else ()
    if total and noun and noun.plural and words[whole.at - 1].head is noun:
        cursor.at, quantity = whole.at, quantity._replace(total=total)
    span = [word for word in words[start : cursor.at] if word is not owner]
    if noun is None or noun.quantity or not all(node.head for node in span):
        return False
    # "The 400 metres hurdles" are not 400.
    unit = span[-1].head or noun
    if unit is not noun and unit.kind == "compound" and is_unit(unit.lemma) and unit.plural:
        return False
    # In "ten young club members", a parser may hang the "ten" on any word up to the noun.
    loose = noun.plural or span[-1].word in english.DETERMINERS
    ahead = [noun, *(w for w in words[cursor.at :] if loose and w.id < noun.id and noun in w.ancestors())]
    joined = any(node.head in ahead or node is noun.head for node in span)
    if not (joined or quantity.kind == "times" or (span[0].word == "between" and noun.plural)):
        return False
    nominal = span[-1].tag == "NOUN" and span[-1].word in english.AMOUNT_NOUNS
    if not partitive and (nominal or span[-1].tag == "PRON"):
        return False
    if quantity.kind == "plain" and _YEAR.fullmatch(span[0].word) and not noun.plural:
        return False
    if quantity.kind in ("times", "plus"):
        clause = cursor.standard("as", noun) if span[-1].word in ("many", "much") else None
        if not (clause := clause or cursor.standard("than", noun)):
            return False
        quantity = quantity._replace(standard=clause.subject, verb=clause.verb, noun=clause.complement)
    if partitive and quantity.kind == "plain" and quantity.quantifiers[0] in (english.MOST, english.ALL):
        quantity = quantity._replace(kind="share")
    noun.absorb(span)
    noun.quantity = quantity
    # A parser takes the "between" of "saw between 5 and 9 goats" for a preposition.
    bare = span[0].word == "between" and noun.relation == "obl" and not noun.find("case")
    if bare and noun.token.note(Mark.LITERAL):
        give_preposition(noun, "(between)")
    elif bare and noun.head and noun.lemma not in UNITS and not (noun.head.passive or noun.head.find("obj")):
        noun.relation = "obj"
    return True


def _total(cursor: Cursor) -> tuple[Quantifier, ...]:
    """How many there are of "the five judges", "about 25 cabins" or "several fairs"."""
    cursor.skip(*english.DEFINITE)
    if cursor.peek() in ("several", "many") and (vague := cursor.lookup(english.DETERMINERS)):
        return (vague,)
    bound, amount = cursor.lookup(english.BOUNDS) or "=", cursor.number()
    return counting(bound, amount) if amount else ()


def _is_bare(cursor: Cursor) -> bool:
    """Whether a plural with no determiner starts here, as in "most famous poets"."""
    noun = _noun_after(cursor)
    return bool(noun and noun.plural and not noun.find("det", "nmod:poss", "nummod"))


def _noun_after(cursor: Cursor) -> Node | None:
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
    times = cursor.multiple()
    if cursor.skip("as many", "as much") or (times and cursor.skip("more")):
        exact = bound if bound and bound != "about" else "="
        return Quantity("times", comparison=exact, amount=times or Fraction(1))
    cursor.at = start
    extra = cursor.number()
    percent = extra and cursor.skip(*english.PERCENT)
    denied = not extra and cursor.skip("no")
    more = cursor.node()
    if cursor.peek(1) == "than" or (more.head and more.head.tag in ("ADJ", "ADV")):
        return None
    if comparison := cursor.lookup(english.MORE):
        if denied:
            return Quantity("times", comparison=english.DENIALS[comparison], amount=Fraction(1))
        if extra and percent:
            return Quantity("times", amount=1 + (extra if comparison == ">" else -extra) / 100)
        return Quantity("plus" if extra else "times", comparison=comparison, amount=extra or Fraction(1))
    return None


def _all_but(cursor: Cursor) -> Quantity | None:
    if cursor.skip("all but", "all except") and (amount := cursor.number()):
        return Quantity("but", counting("=", amount))
    return None


def _two_numbers(cursor: Cursor) -> Quantity | None:
    """A range, as in "2 to 4" and "two or three", or a share, as in "three out of four"."""
    bound, between = cursor.lookup(english.BOUNDS), cursor.skip("between")
    first = cursor.node()
    low = cursor.number()
    link = cursor.lookup({"and": "to"} if between else english.NUMBER_LINKS)
    if low is None or not link or not (high := cursor.number()) or low >= high or _YEAR.fullmatch(first.word):
        return None
    # "5 to 7 million" starts at five million.
    magnitude = MAGNITUDES.get(cursor.peek(-1), 1)
    low *= magnitude if link == "to" and low * magnitude < high else 1
    if link == "in":
        return Quantity("share", counting(bound or "=", low / high, "ratio"))
    if bound not in (None, "=", "about") or (link == "or" and high != low + 1):
        return None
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
        if not tests and ((found.comparison == "=" and found.amount) or not cursor.skip("and", "but")):
            return None
        tests += counting("<", Fraction(1), "ratio") if found.negated else found.quantifiers
    noun = _noun_after(cursor)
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
    # "The second half" is a noun.
    if cursor.peek() == "half" and cursor.peek(1) != "as" and not cursor.node().find("amod"):
        cursor.at += 1
        tests = counting(comparison, english.HALF, "ratio") if comparison else (Quantifier("half"),)
        return Quantity("share", tests)
    amount = cursor.number()
    denominator = DENOMINATORS.get(cursor.peek(amount is None).removesuffix("s"))
    if amount is None and cursor.peek() == "a" and denominator:
        amount, cursor.at = Fraction(1), cursor.at + 1
    if amount is None:
        return None
    share = cursor.peek() == "of" and amount < 1
    if denominator and cursor.peek(1) == "of":
        amount, share, cursor.at = amount / denominator, True, cursor.at + 1
    elif cursor.skip(*english.PERCENT):
        amount, share = amount / 100, True
    comparison = cursor.lookup(english.OPEN_ENDS) or comparison or "="
    if share:
        return Quantity("share", counting(comparison, amount, "ratio")) if cursor.peek() == "of" else None
    return Quantity("plain", counting(comparison, amount), comparison=comparison, amount=amount)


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
    counted = cursor.peek() == "few" or Cursor(cursor.words, cursor.at).number()
    if counted and last.word in ("every", "each"):
        raise UntreatedError("an interval", last)
    if cursor.peek() in CARDINALS and quantifier == english.ALL and (amount := cursor.number()):
        return Quantity("plain", (quantifier, *counting("=", amount)), negated)
    return Quantity("plain", (quantifier,), negated)
