"""Text that is plainly not English.

A look-up for each word clears nearly all English. py3langid, which is slow to load, judges only the rest.
"""

from __future__ import annotations

import functools
import itertools
import logging
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pregroup.syntax.spacy.english.words import word_set

if TYPE_CHECKING:
    from pregroup.syntax.parser.tokeniser import Words

log = logging.getLogger(__name__)

_GRAMMATICAL = word_set("and are from had has have it n't not of that the they this were which with you")
# An English vocabulary has many of these, from names and titles. The first kind stand inside names.
_PARTICLES = word_set("al da de dei del della den der di du el la las le les los te zu")
_FOREIGN = _PARTICLES | word_set(
    "aan af att auf aus avec ce che con dans das dem des det die een ein eine ella elle els en er es est et "
    "ett het ich ik il ils ist je jeg lo mi mit na nie nous och og ou para pas por que qui se sie sind sur "
    "tu um uma un una und une uno vous wer wie wir wo ze"
)
_CODE = re.compile(r"[!-&(-,.-@\[-`{-~]")
_ENDING = re.compile(r"(?:e?s|e?d|ing|ly|er|est|ness)$")
_REMEMBERED_WORDS = 100_000
# How much likelier another language must be, in nats, and what a word that is listed or English is worth.
_MARGIN, _WORD = 20.0, 6.0


class Detector:
    """`is_common` stands in for a list of English words."""

    def __init__(self, is_common: Callable[[str], bool]) -> None:
        self._is_common = is_common
        self._oddness = functools.lru_cache(_REMEMBERED_WORDS)(self._weighed)

    def objects(self, words: Words) -> bool:
        """Whether a sentence is not English, which the user is then told."""
        if is_foreign := self._is_foreign(words.texts):
            log.warning(
                "%r seems not to be English, and the English parser misreads it: give CoNLL-U, or a parser"
                " for its language as pipeline= (--pipeline)",
                words.text if len(words.text) <= 60 else words.text[:59] + "…",
            )
        return is_foreign

    def _is_foreign(self, words: Sequence[str]) -> bool:
        if "".join(words).isupper():
            words = [word.lower() for word in words]
        first = words[0].lower()
        words = [first, *words[1:]] if first in _FOREIGN or self._oddness(first) < 0 else words
        if sum(map(self._oddness, words)) < 1:
            return False
        weights = list(map(self._oddness, _without_particles(words)))
        if sum(weights) < 1 or sum(weight for weight in weights if weight > 0) < 1.5:
            return False
        import py3langid

        scores = dict(py3langid.rank(" ".join(words)[:500]))
        listed = sum(word in _FOREIGN for word in words) + sum(weight for weight in weights if weight < 0)
        return max(scores.values()) - scores["en"] + _WORD * listed > _MARGIN

    def _weighed(self, word: str) -> float:
        """Above 0 for a word that may be foreign, below for an English one, and 0 for a name or for code."""
        if word.isascii() and word.isalpha():
            if len(word) < 2 or not word.islower():
                return 0
        elif len(letters := "".join(filter(str.isalpha, word[:50]))) < 2:
            return 0
        elif not word.isascii() and (others := sum(map(_is_not_latin, letters))):
            # Some scripts have no spaces, so a token may be a whole clause.
            return max(1.5, others / 6) if others > 1 else 0
        elif word != word.lower() or _CODE.search(word) or word[-1].isdigit():
            return 0
        if word in _FOREIGN:
            return 1
        if word in _GRAMMATICAL:
            return -3
        if not word.isascii():
            return 1.5
        is_common = self._is_common
        if is_common(word) or (
            len(stem := _ENDING.sub("", word)) > 3 and (is_common(stem) or is_common(stem + "e"))
        ):
            return -1 if len(word) > 3 else -0.5
        return len(word) > 2


def _is_not_latin(letter: str) -> bool:
    return not unicodedata.name(letter, "").startswith("LATIN")


def _without_particles(words: Sequence[str]) -> list[str]:
    """Without the "de la" of "Juan de la Cruz"."""
    kept: list[str] = []
    for word in reversed(words[1:]):
        if not (word in _PARTICLES and kept and kept[-1][0].isupper()):
            kept.append(word)
    return [words[0], *reversed(kept)]


@contextmanager
def one_notice(count: Iterator[int] | None = None) -> Iterator[None]:
    """Only the first notice is given, in this block or in all that share a `count`. It decorates too."""
    count = count or itertools.count()

    def is_first(_: logging.LogRecord) -> bool:
        return not next(count)

    log.addFilter(is_first)
    try:
        yield
    finally:
        log.removeFilter(is_first)
