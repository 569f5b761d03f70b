"""Where the English treebanks of Universal Dependencies divide text otherwise than spaCy does."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

# Parts two words that no space parts. `str.split` takes it for white space, so no text's chunk has one.
BREAK = "\x1f"

_PREFIXES = """
a agro ante anti arch bi bio co counter cross cyber de e eco ex extra hyper inter intra macro mega micro
mid mini mis multi neo non over pan para peri post pre pro proto pseudo quasi re semi sub super trans tri
u ultra un uni vice x
"""
_SUFFIXES = "esque|ette|fest|fold|ish|less|most|wise"
_ABBREVIATIONS = """
Approx. Attn. Ave. Blvd. Capt. Cmdr. Col. Cpl. Dept. Drs. Eq. Esq. Fig. Figs. Fr. Fri. Ft. Hon. Lt. Maj.
Mon. Pres. Pvt. Rd. Reps. Sec. Sens. Sgt. Sr. Ste. Thu. Thur. Thurs. Tue. Tues. Vol. Wed. al. approx. ca.
cf. dept. eg. esp. etc. ext. ie. pp. viz. vol. 'd 'll 'm 're 've n't b/c b/t c/o n/a N/A w/ w/o
"""
# spaCy takes these for contractions that lack their apostrophes.
_WHOLE_WORDS = re.compile(r"(?i)id|wed|hed|whore|shell|shed|hell|well|ill|were")
_RUN_TOGETHER = ("a lot", "at least", "out ta", "lot ta", "du n no", "in fact", "no one")
_NO_EMOTICONS = ("):", "(:", "(;", "8)")
_LETTER = r"[^\W\d_]"
_WHOLE_TOKEN = re.compile(
    r"(?:1-)?(?:\d{3}[-/.])?\d{3}-\d{4}|\d{5}-\d{4}"  # telephone numbers and postal codes
    r"|\d\d?-\d\d?-\d{2,4}|\d{4}-\d\d-\d\d"
    r"|[\w.+-]+@[\w.-]*\w|\d*0's|'\d\ds?"
    r"|[!?.]+|[-=_*~+<>#$]+|#[A-Za-z]\w+"
)
_UNITS = "AM|PM|am|pm|k|K|b|bn|M|MM|min|mins|hr|hrs|lb|lbs|oz|ft|yr|yrs|Hz|MHz|GHz"
_CLITICS = "N'T|'S|'M|'D|'RE|'VE|'LL|n't|'m|'d|'re|'ve|'ll|`s"
_ALREADY_SPLIT = re.compile(r"(?i)(?<=[a-z])(n) ' ?(t)\b")
# "its" and "your" cannot stand before these.
_AFTER_A_VERB = re.compile(r"(?i)an?|the|not|just|been|so|too|really|like|ok|okay|going|gonna|all|in|my|your")
_MISSING_APOSTROPHE = {"its": 2, "Its": 2, "ITS": 2, "your": 3, "Your": 3}
_UNSETTLED = frozenset([*_MISSING_APOSTROPHE, "No."])
_AFTER_NO_PREFIX = "".join(rf"(?<!\b{prefix}-)" for prefix in _PREFIXES.split())
_HYPHEN = rf"(?<=[\w.%])-(?i:{_AFTER_NO_PREFIX})(?!(?:{_SUFFIXES})\b)(?=\w)"
_LETTERS = "[A-Za-zÀ-ÖØ-öø-ž]{2,}"
_WORD = rf"(?:\d+-)?{_LETTERS}(?:-{_LETTERS})*(?<=[a-z])|[A-Z]{{2,}}|\d+(?:th|st|nd|rd|(?:[,.]\d+)*)"
_PLAIN = re.compile(rf"""([("])?({_WORD})(?:('s|[,.;:?!])|([,.?!])(")|([)"])([,.?!])?)?""", re.ASCII)


def chunks(text: str) -> list[str]:
    """The text between spaces, marked where a neighbour decides how it divides."""
    found = (_ALREADY_SPLIT.sub(r"\1'\2", text) if " '" in text else text).split()
    if _UNSETTLED.isdisjoint(found):
        return found
    for place, chunk in enumerate(found[:-1]):
        if chunk in _MISSING_APOSTROPHE and _AFTER_A_VERB.fullmatch(found[place + 1]):
            cut = _MISSING_APOSTROPHE[chunk]
            found[place] = chunk[:cut] + BREAK + chunk[cut:]
        elif chunk == "No." and not found[place + 1][0].isdigit():
            found[place] = f"No{BREAK}."
    if found[-1:] == ["No."]:
        found[-1] = f"No{BREAK}."
    return found


def plain_tokens(chunk: str, exceptions: set[str]) -> list[str] | None:
    """The tokens of a word or a number with the usual marks around it, in a small part of spaCy's time."""
    if chunk.isalpha() and chunk.isascii():
        return None if chunk in exceptions else [chunk]
    if not (found := _PLAIN.fullmatch(chunk)):
        return None
    opening, word, *closing = found.groups()
    parts = re.split(f"({_HYPHEN})", word) if "-" in word else [word]
    start, end = found.span(2)
    stretches = chunk, chunk[start:], chunk[start : end + 1], word, chunk[end - len(parts[-1]) : end + 1]
    if chunk.endswith("0's") or not exceptions.isdisjoint(stretches):
        return None
    return list(filter(None, [opening, *parts, *closing]))


def tokenizer() -> Tokenizer:
    from spacy.attrs import ORTH
    from spacy.lang.en import English
    from spacy.tokenizer import Tokenizer
    from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex
    from spacy.vocab import Vocab

    defaults = English.Defaults
    rules = {
        text: parts
        for text, parts in defaults.tokenizer_exceptions.items()
        if not (len(parts) > 1 and _WHOLE_WORDS.fullmatch(text)) and text not in _NO_EMOTICONS
    }
    rules |= {text: [{ORTH: text}] for text in [*_ABBREVIATIONS.split(), "No."]}
    rules |= {
        text.upper(): [{ORTH: part[ORTH].upper()} for part in parts]
        for text, parts in rules.items()
        if text.endswith(("nt", "nnot")) and len(parts) > 1
    }
    for parts in map(str.split, _RUN_TOGETHER):
        for first in (parts[0], parts[0].title()):
            rules[first + "".join(parts[1:])] = [{ORTH: part} for part in (first, *parts[1:])]
    infixes = [
        r"--+|[!?]+(?=\w)",
        _HYPHEN,
        r'(?<=\w)[()\[\]";](?=\w)|(?<=\w)"(?=<)|<(?=\w)|(?<=\])[-–](?=\[)|(?<=\d)\](?=[-–])|(?<=[-–])\[',
        *(infix for infix in defaults.infixes if "|--|" not in infix),
        r"(?<=[\w.])[–—~](?=\w)",
    ]
    prefixes = [r"[-=*_~<>]{2,}", rf"[-~](?={_LETTER})", *defaults.prefixes]
    suffixes = [
        r"[!?][!?.]*",
        r"(?<=[a-z])\.[!?]+",
        r"[-=*_~<>]{2,}",
        r"(?:(?<=\w{5})|(?<=\d))-",  # what is shorter is a prefix, or a word broken off
        rf"(?<=\d)(?:{_UNITS})",
        rf"(?<={_LETTER})(?:{_CLITICS})",
        *defaults.suffixes,
    ]
    return Tokenizer(
        Vocab(),
        rules,
        compile_prefix_regex(prefixes).search,
        compile_suffix_regex(suffixes).search,
        compile_infix_regex(infixes).finditer,
        _WHOLE_TOKEN.fullmatch,
        defaults.url_match,
    )
