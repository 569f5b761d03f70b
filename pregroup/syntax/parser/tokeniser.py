"""Text to words: spaCy's tokeniser for the language, fitted to Universal Dependencies."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pregroup.errors import SetupError
from pregroup.syntax.parser import english_tokens

_REMEMBERED_CHUNKS = 100_000
INITIALS = re.compile(r"(?:[^\W\d_]\.)+|etc\.")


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
        self._chunk = functools.lru_cache(_REMEMBERED_CHUNKS)(self._split)

    def __call__(self, text: str) -> Words:
        chunks = english_tokens.chunks(text) if self._is_english else text.split()
        words = Words([], [])
        for texts, spaces, _ in map(self._chunk, chunks):
            words.texts.extend(texts)
            words.spaces.extend(spaces)
        return words

    def _split(self, chunk: str) -> Words:
        parts = chunk.split(english_tokens.BREAK)
        texts: list[str] = []
        spaces: list[bool] = []
        for token in (token.text for part in parts for token in self._spacy(part)):
            own = self._contractions.get(token, [token])
            texts += own
            # Words that do not spell their token are kept apart: "de le", not "dele".
            spaces += ["".join(own) != token] * (len(own) - 1) + [False]
        return Words(texts, [*spaces[:-1], True])
