"""Arguments that a reader supplies and the syntax does not: those of participles and loose infinitives.

No type shows them, so they are looked for only when an analysis's predicates are asked for.
"""

from __future__ import annotations

from typing import NamedTuple

from pregroup.analysis.constructions.control import is_tough_infinitive
from pregroup.analysis.constructions.relatives import lacks_object
from pregroup.analysis.structure import Structure


class Understood(NamedTuple):
    """A `role` is filled by the predicate's head or, if one is named, by the head's argument in a role."""

    role: str
    supplier: str = ""


def understood(sentence: Structure, id: int) -> Understood | None:
    """What is understood with a word that has no tense, if anything."""
    if not sentence.heads[id] or sentence.rules[id].auxiliary or sentence.is_tensed(id):
        return None
    return next(filter(None, (find(sentence, id) for find in _UNDERSTOOD)), None)


def _attributive_participle(sentence: Structure, id: int) -> Understood | None:
    """A sleeping dog, and broken glass."""
    attributive = sentence.rules[id].attach == "modifier" and not sentence.is_a(sentence.heads[id], "verb")
    return Understood("subject") if attributive and sentence.is_a(id, "verb") else None


def _adverbial_clause(sentence: Structure, id: int) -> Understood | None:
    """Alice left to buy milk, and she learned it while young."""
    marker = sentence.dependent(id, "marker")
    state = sentence.tags[id] == "ADJ" and marker and not sentence.is_a(marker, "preposition")
    # A copula has taken over the rule of its complement, but not the classes.
    adverbial = sentence.is_a(sentence.complements.get(id, id), "adverbial_clause")
    return Understood("subject", "subject") if adverbial and (state or sentence.is_a(id, "verb")) else None


def _infinitival_relative(sentence: Structure, id: int) -> Understood | None:
    """A book to read, but not a decision to leave."""
    infinitive = sentence.rules[id].attach == "relative" and sentence.having(id, "infinitive_marker")
    return (
        Understood("object")
        if infinitive and id not in sentence.gaps and lacks_object(sentence, id)
        else None
    )


def _tough_infinitive(sentence: Structure, id: int) -> Understood | None:
    """The book is easy to read. In "it is easy to read", the infinitive is the subject itself."""
    is_subject = sentence.rules[id].role == "subject"
    return Understood("object", "subject") if is_tough_infinitive(sentence, id) and not is_subject else None


# The first to find something decides.
_UNDERSTOOD = (_tough_infinitive, _attributive_participle, _adverbial_clause, _infinitival_relative)
