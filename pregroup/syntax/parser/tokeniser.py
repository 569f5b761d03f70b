"""Text to words: spaCy's tokeniser for the language, fitted to Universal Dependencies."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pregroup import limits
from pregroup.errors import SetupError
from pregroup.syntax.parser import english_tokens

_REMEMBERED_CHUNKS = 100_000
INITIALS = re.compile(r"(?:[^\W\d_]\.)+|etc\.")
_UNSPACED_STOP = re.compile(r"(?<=[。？！])(?=\w)")
_EDGE = 4


class Words(NamedTuple):
    """Words, and whether a space follows each. A Doc's are fixed, and are divided no further."""

    texts: list[str]
    spaces: list[bool]
    is_fixed: bool = False

    @property
    def text(self) -> str:
        return "".join(
            text + " " * space for text, space in zip(self.texts, self.spaces, strict=True)
        ).rstrip()

    def between(self, start: int, end: int | None = None) -> Words:
        return Words(self.texts[start:end], self.spaces[start:end], self.is_fixed)

    def with_own_full_stop(self) -> Words:
        """The words of a whole sentence, whose last stop is its own even after "vitamin C"."""
        if self.is_fixed or len(self.texts) < 2 or not INITIALS.fullmatch(self.texts[-1]):
            return self
        return Words(
            [*self.texts[:-1], self.texts[-1][:-1], "."], [*self.spaces[:-1], False, self.spaces[-1]]
        )


class Tokeniser:
    """`contractions` are the tokens that the treebank divides further, as French "du" into "de" and "le"."""

    def __init__(self, language: str, contractions: Mapping[str, Sequence[str]]) -> None:
        import spacy

        self._is_english = language == "en"
        try:
            self._spacy = english_tokens.tokenizer() if self._is_english else spacy.blank(language).tokenizer
        except (ImportError, AttributeError) as error:
            raise SetupError(
                f"spaCy has no tokeniser for {language!r} here: {str(error).splitlines()[0]}"
            ) from error
        self._contractions = contractions
        self._exceptions = {*self._spacy.rules} if self._is_english else set()
        self._chunk = functools.lru_cache(_REMEMBERED_CHUNKS)(self._split)

    def __call__(self, text: str) -> Words:
        texts: list[str] = []
        spaces: list[bool] = []
        for own, gaps in map(self._chunk, english_tokens.chunks(text) if self._is_english else text.split()):
            texts += own
            spaces += gaps
        return Words(texts, spaces)

    def _split(self, chunk: str) -> tuple[Sequence[str], Sequence[bool]]:
        tokens = english_tokens.plain_tokens(chunk, self._exceptions) if self._is_english else None
        if tokens is None:
            parts = chunk.split(english_tokens.BREAK)
            tokens = [token for part in parts for token in tokens_of(part, self._spacy)]
        if self._contractions.keys().isdisjoint(tokens):
            return tuple(tokens), (False,) * (len(tokens) - 1) + (True,)
        texts: list[str] = []
        spaces: list[bool] = []
        for token in tokens:
            own = self._contractions.get(token, [token])
            texts += own
            # Words that do not spell their token are kept apart: "de le", not "dele".
            spaces += ["".join(own) != token] * (len(own) - 1) + [False]
        return texts, [*spaces[:-1], True]


def tokens_of(chunk: str, tokeniser: Callable[[str], Any]) -> list[str]:
    """The tokens of text with no space in it. What is very long is one, less the punctuation around it.

    spaCy takes time quadratic in a chunk's length.
    """
    if len(chunk) <= limits.WORD_CHARACTERS:
        return [token.text for token in tokeniser(chunk)]
    if len(parts := _UNSPACED_STOP.split(chunk)) > 1:
        return [token for part in parts for token in tokens_of(part, tokeniser)]
    start = _EDGE - len(chunk[:_EDGE].lstrip("\"'([<"))
    end = len(chunk) - _EDGE + len(chunk[-_EDGE:].rstrip("\"')]>.,;:!?。？！"))
    return [*chunk[:start], chunk[start:end], *chunk[end:]]
