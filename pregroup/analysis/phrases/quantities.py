"""Finding determiner phrases, from "most" to "at least two thirds of the" and "312 times as many".

Parsers hang these every which way, so they are read off the order of the words.
"""

import re
from collections.abc import Iterator
from fractions import Fraction

from pregroup.analysis.numerals import CARDINALS, DENOMINATORS, MAGNITUDES, range_at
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
from pregroup.analysis.phrases.scales import UNITS, is_unit, units_in

_BEFORE_NOUN = ("det", "amod", "compound", "advmod", "nummod", "nmod:poss")
_YEAR = re.compile(r"(1[0-9]|20)[0-9]{2}")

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
        if article and (noun := _noun_after(cursor)) and noun.lemma not in UNITS and noun.kind != "nsubj":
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
    if ends and not _YEAR.fullmatch(last.word) and last in words[start + ends[1].stop - 1].ancestors():
        cursor.at = start + ends[1].stop
    span = words[start : cursor.at]
    lemma = "-".join(word.lemma for word in span if word.tag != "PUNCT" and word.word not in "-–")
    meaning = {"lemma": lemma, "value": None if bound or last is not span[-1] else value}
    number = Finding(last, meaning, [word for word in span if word is not last], spent=True)
    if not bound or number.phrase.kind in ("nummod", "compound"):
        return number
    quantity = Quantity("plain", counting(bound, value), comparison=bound)
    return Finding(last, {"quantity": quantity, "value": value}, inner=[number])


def _longest(words: list[Node], start: int) -> tuple[Quantity, Cursor] | None:
    read = [(found, cursor) for reader in _READERS if (found := reader(cursor := Cursor(words, start)))]
    return max(read, key=lambda each: each[1].at, default=None)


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
    read = _longest([word for word in words[:stop] if word not in signs], start)
    if not read or read[1].node(-1).id < sign.id:
        return None
    span = words[start : words.index(read[1].node(-1)) + 1]
    return Finding(sign, {"quantity": read[0], "tag": "NOUN"}, [word for word in span if word is not sign])


def _quantity(words: list[Node], start: int) -> Finding | None:
    if not (read := _longest(words, start)):
        return None
    quantity, cursor = read
    partitive = cursor.skip("of", "out of")
    if partitive and cursor.skip("a number of"):
        quantity = quantity._replace(total=(english.DETERMINERS["a number"],))
    noun, whole = _noun_after(cursor), Cursor(words, cursor.at)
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
    if quantity.kind == "plain" and _YEAR.fullmatch(span[0].word) and not noun.plural:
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
    return bool((noun := _noun_after(cursor)) and noun.plural)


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
    if some is None or not whole or some >= whole or _YEAR.fullmatch(first):
        return None
    return Quantity("share", counting(bound or "=", some / whole, "ratio"))


def _range(cursor: Cursor) -> Quantity | None:
    """ "2 to 4", and "two or three hundred", whose numbers must be neighbours."""
    bound, words = cursor.lookup(english.BOUNDS), cursor.ahead()
    ends = range_at(["to" if word == "or" else word for word in words], 0)
    if not ends or bound not in (None, "=", "about") or _YEAR.fullmatch(words[words[0] == "between"]):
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
