"""The key under which a word is counted and looked up: its lemma, found without parsing."""

import functools
import unicodedata

from lexicon.errors import LexiconError

NO_LANGUAGE = "none"
_STRAIGHT = str.maketrans("‘’", "''")


def fold(word: str) -> str:
    """A word in lower case, with composed accents and straight apostrophes."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word.lower()).translate(_STRAIGHT)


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
