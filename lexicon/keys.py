"""The spelling under which a word is counted and looked up."""

import unicodedata

_STRAIGHT = str.maketrans("‘’", "''")


def fold(word: str) -> str:
    """A word in lower case, with composed accents and straight apostrophes."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word.lower()).translate(_STRAIGHT)
