"""The key under which a word is counted and looked up: its lemma, found without parsing."""

import functools
import re
import unicodedata

from lexicon.errors import LexiconError

NO_LANGUAGE = "none"
_STRAIGHT = str.maketrans("‘’", "''")
# Only these forms mean what their plain letters do. The rest of NFKC would make x² x2, ½ 1⁄2 and ℝ R.
_OTHER_FORMS = re.compile(
    r"[\ufb00-\ufb4f\u0132\u0133\u017f\u01c4-\u01cc\u01f1-\u01f3"  # ligatures, digraphs and the long s
    r"\ufb50-\ufc5d\ufc64-\ufdef\ufe80-\ufefc"  # Arabic letters, as they are shaped in a word
    r"\u2f00-\u2fd5\uff66-\uff9f"  # radicals that stand for their characters, and half-width kana
    r"\u210e\U0001d400-\U0001d49b\U0001d5a0-\U0001d7d7\U0001d7e2-\U0001d7ff]+"  # bold, italic, sans, mono
    r"|[\uff01-\uff5e]+"  # full-width ASCII
)


def plain_letters(text: str) -> str:
    """Text with its ligatures, and its full-width, bold and italic letters, as the letters that they are."""
    return text if text.isascii() else _OTHER_FORMS.sub(_plain, text)


def _plain(found: re.Match[str]) -> str:
    """Full-width punctuation alone is that of Chinese and Japanese, and stays."""
    plain = unicodedata.normalize("NFKC", found[0])
    return plain if any(map(str.isalnum, plain)) else found[0]


def fold(word: str) -> str:
    """A word in plain lower-case letters, with composed accents and straight apostrophes."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", plain_letters(word).lower()).translate(_STRAIGHT)


def key_of(word: str, language: str) -> str:
    """A word's key. A key is its own key, so a form and a parser's lemma for it can meet there."""
    folded = fold(word)
    return lemmas(language).get(folded, folded)


def scheme(language: str) -> str:
    """The name under which a lexicon and a cache record how their keys were made."""
    from importlib.metadata import version

    return "lower case" if language == NO_LANGUAGE else f"simplemma {version('simplemma')} {language}"


@functools.cache
def lemmas(language: str) -> dict[str, str]:
    """The key of each folded form in simplemma's dictionary that is not its own key."""
    if language == NO_LANGUAGE:
        return {}
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        dictionary = DefaultDictionaryFactory().get_dictionary(language)
    except ValueError:
        raise LexiconError(
            f"there is no lemma table for the language {language!r}: "
            f"give a code such as en or de, or {NO_LANGUAGE} to count words as they are"
        ) from None
    table: dict[str, str] = {}
    for form, lemma in dictionary.items():
        # Where two entries fold alike the common word wins. Abbreviations and "1990s" are left alone.
        if form.islower() and not form[0].isdigit():
            table[fold(form)] = fold(lemma)
        elif form.istitle():
            table.setdefault(fold(form), fold(lemma))
    keys = {form: _last_lemma(form, table) for form in table}
    return {form: key for form, key in keys.items() if form != key}


def _last_lemma(form: str, table: dict[str, str]) -> str:
    """Follow lemmas of lemmas ("meetings", "meeting", "meet") to the end, or to a cycle's least word."""
    trail: list[str] = []
    while form not in trail:
        trail.append(form)
        form = table.get(form, form)
    return min(trail[trail.index(form) :])
