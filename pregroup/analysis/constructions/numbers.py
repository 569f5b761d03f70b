"""A numeral or a range of several tokens is one word, whose lemma is its value: "twenty-five" is 25."""

from collections.abc import Iterator

from pregroup.analysis import numerals
from pregroup.analysis.constructions.expressions import unite
from pregroup.analysis.numerals import CARDINALS, MAGNITUDES, ORDINALS, RANGE_LINKS, spelled
from pregroup.analysis.scheme import PUNCTUATION
from pregroup.analysis.structure import Structure
from pregroup.syntax.tree import UNSPACED

_OPENERS, _PER_CENT = ("between", "a"), ["per", "cent"]
_FOLLOWERS = frozenset([*CARDINALS, *MAGNITUDES, *ORDINALS, *RANGE_LINKS])


def join_numerals(sentence: Structure) -> None:
    texts, stop, gone = sentence.texts, 0, set[int]()
    for id in [id for id in sentence.notable if sentence.is_a(id, "numeral")]:
        is_opened = texts[id - 1].lower() in _OPENERS
        if [text.lower() for text in texts[id + 1 : id + 3]] == _PER_CENT and id + 2 in sentence.ids(
            sentence.row(id)
        ):
            gone.update(_join(sentence, range(id + 1, id + 3), "percent"))
        if id < stop or not (is_opened or "".join(texts[id + 1 : id + 2]).lower() in _FOLLOWERS):
            continue
        for ids, lemma, is_range in _readings(sentence, id, is_opened):
            if further := _join(sentence, ids, lemma, is_range):
                gone.update(further)
                stop = ids.stop
                break
    if gone:
        sentence.notable = [id for id in sentence.notable if id not in gone]
        sentence.polar = [id for id in sentence.polar if id not in gone]


def _readings(sentence: Structure, id: int, is_opened: bool) -> Iterator[tuple[range, str, bool]]:
    """The spans that a numeral may begin, longest first, each with its lemma and whether it is a range."""
    own = sentence.ids(sentence.row(id))
    for start in [id - 1, id] if is_opened and id > own.start else [id]:
        words = [text.lower() for text in sentence.texts[start : min(start + numerals.LONGEST, own.stop)]]
        if ends := numerals.range_at(words, 0):
            yield range(start, start + ends[1].stop), f"{spelled(ends[0])}-{spelled(ends[1].value)}", True
        if found := numerals.numeral_at(words, 0):
            value, length = found
            after = length + (words[length : length + 1] == ["-"])
            place = ORDINALS.get("".join(words[after : after + 1]), 10)
            if CARDINALS.get(words[length - 1], 0) >= 20 and place < 10:
                yield range(start, start + after + 1), numerals.spelled_ordinal(int(value) + place), False
            yield range(start, start + length), spelled(value), False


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
