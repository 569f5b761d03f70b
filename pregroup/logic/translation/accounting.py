"""The check that a term has dropped no word of its sentence.

A word is spelled in one of the term's predicates, or was `spent` by the rule that gave it its meaning, or is
listed as silent.
"""

from collections.abc import Iterable

from pregroup.logic.terms.expressions import Constant, Term
from pregroup.logic.translation import english
from pregroup.logic.translation.nodes import Node


def spellings_in(term: Term) -> set[str]:
    names = {part.name for part in term.walk() if isinstance(part, Constant)}
    return {piece for name in names for piece in name.split("-")}


def dropped(words: Iterable[Node], spellings: set[str]) -> Node | None:
    """The first word of a sentence that is not accounted for."""
    for word in words:
        silent = word.lemma in english.SILENT or word.word in english.SILENT or word.tag == "PUNCT"
        owed = word.lemma and not silent and (word.kind == "note" or word.id not in word.spent)
        if owed and not spellings.issuperset(word.lemma.split("-")):
            return word
    return None
