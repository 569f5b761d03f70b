"""A numeral or a range of several tokens is one word, whose lemma is its value: "twenty-five" is 25."""

import re
from collections.abc import Iterator

from pregroup.analysis import numerals
from pregroup.analysis.constructions.expressions import unite
from pregroup.analysis.numerals import CARDINALS, MAGNITUDES, ORDINALS, RANGE_LINKS, spelled, spelled_ordinal
from pregroup.analysis.scheme import PUNCTUATION
from pregroup.analysis.structure import Structure
from pregroup.syntax.tree import UNSPACED

_OPENERS, _VAGUE = ("between", "half", "a"), ("few", "several", "many", "couple")
_FOLLOWERS = frozenset([*CARDINALS, *MAGNITUDES, *numerals.SHORT, *ORDINALS, *RANGE_LINKS, "and"])
# No ends of a range: a code's "089", a "5.000" that may be five thousand, or two parts of an ISBN.
_CODE = re.compile(r" 0[0-9]|\.[0-9][0-9]0 |[0-9] [-–] [0-9]+ [-–] [0-9]")
# So many tokens before a numeral are read: its openers, and two more.
_BEHIND = len(_OPENERS) + 2


def join_numerals(sentence: Structure) -> None:
    texts, stop, gone = sentence.texts, 0, set[int]()
    for id in [id for id in sentence.notable if sentence.is_a(id, "numeral")]:
        after = "".join(texts[id + 1 : id + 2]).lower()
        if after == "per" and _words(sentence, id, 2, 3) == ["cent"]:
            gone.update(_join(sentence, range(id + 1, id + 3), "percent"))
        is_opened = texts[id].lower() in MAGNITUDES and texts[id - 1].lower() in _OPENERS
        if id < stop or not (is_opened or after in _FOLLOWERS or "/" in after):
            continue
        for start, end, lemma, is_range in _readings(sentence, id):
            ids = range(id - _BEHIND + start, id - _BEHIND + end)
            if further := _join(sentence, ids, lemma, is_range):
                gone.update(further)
                stop = ids.stop
                break
    if gone:
        sentence.notable = [id for id in sentence.notable if id not in gone]
        sentence.polar = [id for id in sentence.polar if id not in gone]


def _words(sentence: Structure, id: int, start: int, stop: int) -> list[str]:
    """The tokens at some distances from a word, in lower case. Those outside its sentence are empty."""
    own, texts = sentence.ids(sentence.row(id)), sentence.trees.columns.texts
    inside = texts[max(id + start, own.start) - 1 : min(id + stop, own.stop) - 1]
    return [*[""] * (own.start - id - start), *map(str.lower, inside), *[""] * (id + stop - own.stop)]


def _readings(sentence: Structure, id: int) -> Iterator[tuple[int, int, str, bool]]:
    """The spans that a numeral may begin, longest first, each with its lemma and whether it is a range."""
    words, first = _words(sentence, id, -_BEHIND, numerals.LONGEST + 2), _BEHIND
    # An "m" may be metres, but not after the sign of a currency.
    is_money = words[first - 1].endswith(("$", "£", "€", "¥"))
    for step in 1, 3:
        if (whole := numerals.SHORT.get(words[first + step])) and (
            is_money or sentence.lemmas[id + step] == whole
        ):
            words[first + step] = whole
    while first > 2 and words[first - 1] in _OPENERS:
        first -= 1
    for start in range(first, _BEHIND + 1):
        before = words[start - 1]
        if ends := numerals.range_at(words, start):
            low, (high, stop) = ends
            # "Rose from 6 to 9 percent" has two amounts.
            is_change = before == "from" and "to" in words[start:stop]
            if not is_change and not _CODE.search(" ".join(words[start - 2 : stop + 2])):
                yield start, stop, f"{spelled(low)}-{spelled(high)}", True
        found = numerals.numeral_at(words, start)
        if not found or (before in _VAGUE and words[start] in MAGNITUDES):
            continue
        value, stop = found
        last = stop + (words[stop] == "-")
        if CARDINALS.get(words[stop - 1], 0) >= 20 and (place := ORDINALS.get(words[last], 10)) < 10:
            # "A thirty-second advert" and "sold twenty first editions" have no ordinal.
            is_owned = before and sentence.tags[id - _BEHIND + start - 1] in ("PRON", "PROPN", "PART")
            if is_owned or before == "the" or (last > stop and words[last] != "second"):
                yield start, last + 1, spelled_ordinal(int(value) + place), False
        if 10**9 % value.denominator == 0:  # A third has no spelling in decimals.
            yield start, stop, spelled(value), False


def _head(sentence: Structure, ids: range, is_range: bool) -> int:
    """The token that stands for a span, or 0 if the tree parts it, as in "twenty five-dollar bills"."""
    heads = sentence.heads
    tops = [id for id in ids if heads[id] not in ids and sentence.kinds[id] is not PUNCTUATION]
    if not tops or len({heads[id] for id in tops}) > 1 or (len(tops) > 1 and not heads[tops[0]]):
        return 0
    # Only a count is a range: "rose from 6 to 9" has two places.
    if is_range and not (
        sentence.is_a(tops[-1], "numeral") and sentence.rules[tops[-1]].attach == "modifier"
    ):
        return 0
    return tops[-1]


def _join(sentence: Structure, ids: range, lemma: str, is_range: bool = False) -> list[int]:
    """Make a span one word if the tree allows it, and give the tokens that are words no more."""
    if len(ids) == 1 or not (word := _head(sentence, ids, is_range)):
        return []
    further, misc = [id for id in ids if id != word], sentence.trees.columns.misc
    text = "".join([sentence.texts[id] + " " * (UNSPACED not in misc[id - 1].split("|")) for id in ids])
    unite(sentence, word, further)
    sentence.texts[word], sentence.lemmas[word] = text.rstrip(), lemma
    if sentence.tags[word] == "NOUN" and lemma[0].isdigit():
        sentence.tags[word] = "NUM"
    return further
