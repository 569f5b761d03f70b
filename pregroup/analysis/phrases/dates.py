"""Dates, years and periods. Each is one name or one number, however it is written."""

import re
from collections.abc import Iterator
from fractions import Fraction

from pregroup.analysis.numerals import ORDINALS
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.nodes import Node, gap, give_preposition
from pregroup.analysis.phrases.spans import Line, Sort, Span, head_of
from pregroup.analysis.times import MONTHS

_MONTHS = sorted(map(str.title, MONTHS))
_MONTH = rf"(?:{'|'.join(_MONTHS)}|(?:{'|'.join(month[:3] for month in _MONTHS)}|Sept)(?: ?\.)?)(?!\w)"
_DAY, _YEAR = r"[0-3]?[0-9](?:st|nd|rd|th)?\b", r"[0-9]{3,4}\b"
_DAYS = rf"{_DAY}(?: ?[-–] ?{_DAY})?"
_ERA = r"(?:BCE?|AD|CE)\b"
DATE = (
    rf"\b(?:{_DAYS} (?:of )?{_MONTH}(?:(?: ,)? {_YEAR})?|{_MONTH} {_DAYS}(?:(?: ,)? {_YEAR})?"
    rf"|{_MONTH}(?: ,| of)? {_YEAR}|[0-9]+(?:,[0-9]{{3}})* {_ERA}|AD [0-9]+\b)"
)
_ORDINAL = rf"(?:[0-9]+(?:st|nd|rd|th)|(?i:{'|'.join(ORDINALS)}))"
_STAGE = r"(?i:early|mid|late)(?: - |-| )"
_ORDINALS = rf"(?:twenty - )?{_ORDINAL}(?: (?:and|or|to|[-–]) (?:the )?(?:{_STAGE})?{_ORDINAL})?"
_CENTURIES = rf"{_ORDINALS}(?: - |-| )(?i:century|centuries|millennium)"
_PERIOD = rf"(?:[0-9]{{1,3}}0 ?'?s\b|{_CENTURIES}(?: {_ERA})?)"
_MODERN_YEAR = r"(?:1[0-9]|20)[0-9]{2}"
_SEASON = rf"{_MODERN_YEAR} ?[-–/] ?(?:{_MODERN_YEAR}|[0-9]{{2}})\b"
_TIME = re.compile(
    rf"\b(?:(?:{_STAGE})?(?:(?:[A-Z][a-z]+day (?:, )?)?{DATE}|{_PERIOD}|{_SEASON})|{_STAGE}{_MODERN_YEAR}\b"
    rf"|[0-9]{{1,2}}(?:[:.][0-9]{{2}})? ?(?i:[ap]\.?m\b\.?|o'clock))"
)
_ABOUT = r"(?:about|around|approximately|roughly|circa|ca? ?\.)"
_ROUGH_YEAR = re.compile(rf"\b{_ABOUT} {_MODERN_YEAR}(?! ?[-–] ?[0-9])")
# In "was born May 4", a parser may take the date for a complement.
_AS_DATE = {"nummod": "compound", "amod": "compound", "xcomp": "obl"}
_AS_YEAR = {"advmod": "obl", "nummod": "nmod"}
_BOUND = re.compile("as (early|late|recently) as|(since|from|until|by) at least")
# "About 1900" allows so many years either way.
ROUGHLY = 5


def date_name(text: str) -> str:
    """The day, the month and the year in that order.

    >>> date_name("Nov. 7th , 2013"), date_name("07 November 2013"), date_name("mid - 1990s")
    ('7-november-2013', '7-november-2013', 'mid-1990s')
    """
    words = re.findall(r"\w+", re.sub(r"(?<=0) ?'(?=s)|(?<=[0-9]),(?=[0-9]{3})|(?<=[apAP])\.", "", text))
    month = re.search(_MONTH, text)
    if not month:
        return "-".join(words).lower()
    numbers = [number.lstrip("0") for number in re.findall("[0-9]+", text)]
    name = next(each for each in _MONTHS if each[:3] == month[0][:3])
    days, years = ([n for n in numbers if (len(n) > 2) == long] for long in (False, True))
    return "-".join([*re.findall("early|mid|late", text.lower()), *days, name, *years]).lower()


def dates(line: Line) -> Iterator[Span]:
    for text, ids, nodes in line.matches(_TIME):
        one_phrase = sum(node.head not in nodes for node in nodes) == 1
        # In "in May 4 dogs died", the number counts dogs.
        certain = one_phrase or re.search(rf"[0-9]{{4}}|{_ERA}|(?i:[ap]\.?m\.?|o'clock)$", text)
        if certain and not (_counts(nodes[-1]) and nodes[-1].head not in nodes):
            yield Span(ids, date_name(text), Sort.DATE, relation=_AS_DATE.get(head_of(nodes).kind, ""))
    for text, ids, nodes in line.matches(_ROUGH_YEAR):
        if nodes[1:] and not _counts(nodes[-1]) and not _is_amount(line, ids, head_of(nodes)):
            yield Span(ids, text[-4:], Sort.DATE, "NOUN", _AS_YEAR.get(head_of(nodes).kind, ""))


def _is_amount(line: Line, ids: range, number: Node) -> bool:
    """No year is meant in "a population of about 1200", or in "carried about 1800 of them"."""
    argument = number.kind in ("nsubj", "obj") or (number.find("cop") and not number.find("case"))
    beside = "of" in (line.word(ids[0] - 1), line.word(ids.stop))
    return bool(argument or beside) and not line.word(ids[0]).startswith("c")


def is_time(node: Node) -> bool:
    return node.dated or bool(re.fullmatch(_MODERN_YEAR, node.word) and not _counts(node))


def place_times(line: Line) -> None:
    """Hang each time on what it is the time of."""
    for node in line.words:
        if node.dated and node.lemma.isdigit():
            # A year that is a span is "about 1900".
            node.lemma, node.value = "", Fraction(node.lemma)
        node.dated = is_time(node)
        if node.dated and node.head:
            _bound(line, node)
        if host := node.head:
            _place(line, node, host)


def _place(line: Line, node: Node, host: Node) -> None:
    ranged = node.preposition == "from" and node.find("nmod", where=lambda end: end.preposition == "to")
    if node.kind in ("obl", "nmod") and (node.dated or (node.tag in ("NUM", "PROPN") and ranged)):
        # No time is "in Paris" or "to 1995": that is said of whatever the time is.
        for phrase in node.find("nmod", where=lambda child: child.preposition not in ("", "of")):
            phrase.attach(host, node.kind)
    if not node.dated:
        return
    event, ends = line.holder(min(node.words) - 2), node.find("conj")
    event = event if event and event.tag == "NOUN" else None
    if node.kind in ("nummod", "compound") and node.id < host.id and node.is_leaf() and not node.whole:
        # "A 1950 film" is a film of 1950, but in "the 2008 Olympics" the year is a part of the name.
        if host.tag != "PROPN":
            host.absorb_spent([node])
            date = gap(host, "nmod")
            date.value, date.dated = Fraction(node.word), True
    elif node.kind == "obj" and node.whole and host.passive:
        node.relation = "obl"
    elif node.preposition == "between" and node.word[-1:].isdigit() and node.kind in ("obl", "nmod"):
        if len(ends) == 1:
            node.find("case")[0].lemma = "from"
            ends[0].take("cc")
            ends[0].attach(host, node.relation)
            give_preposition(ends[0], "to")
    elif (
        node.preposition in ("in", "on")
        and event
        and event.preposition in english.BOUNDING
        and event.head is host
    ):
        # The year of "held it until his death in 1921" is the death's.
        node.attach(event, "nmod")


def _bound(line: Line, time: Node) -> None:
    """The "at least" of "since at least 1970" is a part of the preposition, and "as early as" is one."""
    start = min(min(word.words) for word in [time, *time.find("det")])
    if _BOUND.fullmatch(said := line.between(start - 4, start).lower()):
        time.absorb_spent(line.nodes(range(start - 3, start)))
        time.relation = "obl" if time.kind == "advmod" else time.relation
        give_preposition(time, said.replace(" ", "-"))


def _counts(number: Node) -> bool:
    """Whether a numeral says how many. After an article it is a year, as in "the 1990 elections"."""
    noun = number.head
    if noun is None or number.kind != "nummod" or not noun.plural or noun.id < number.id:
        return False
    determined = noun.find("det", "nmod:poss", where=lambda det: det.id < number.id)
    named = any(word.token.text[0].isupper() for word in [noun, *noun.find("compound")])
    return not (len(number.word) == 4 and (determined or named))
