"""Copulas. UD hangs a whole clause on its predicate, and here the clause's share goes to the copula.

In "Alice is not a good doctor", "Alice" and "not" belong to the clause, and "a" and "good" to the noun.
"""

from pregroup.analysis.scheme import Rule, amended
from pregroup.analysis.structure import Structure

_COMPLEMENT = Rule("argument", 30, role="object")


def promote_copulas(sentence: Structure) -> None:
    copulas = [id for id in sentence.notable if sentence.rules[id].attach == "copula"]
    if len(copulas) > 1:
        # The nearest goes first, as in "the truth is that it is late".
        copulas.sort(key=lambda id: abs(id - (sentence.heads[id] or id)))
    for id in copulas:
        _promote(sentence, id)


def _promote(sentence: Structure, copula: int) -> None:
    """Make a copula the head of its clause, and the predicate its object."""
    predicate = sentence.heads[copula]
    # After a verb, as in Turkish, a copula is only an inflection.
    if not predicate or (copula > predicate and sentence.is_a(predicate, "verb")):
        sentence.rules[copula] = amended(sentence.rules[copula], attach="modifier")
        return
    others = [id for id in sentence.dependents[predicate] if id != copula]
    # The predicate keeps the dependents between the nearest two that belong to the clause.
    low, high = (copula, len(sentence.rules)) if copula < predicate else (0, copula)
    for id in others:
        if low < id < high and _belongs_to_clause(sentence, id):
            low, high = (id, high) if id < predicate else (low, id)
    sentence.move(copula, sentence.heads[predicate], sentence.rules[predicate])
    for id in others:
        if not low < id < high:
            sentence.move(id, copula)
    sentence.move(predicate, copula, sentence.scheme.relations.get("predicate", _COMPLEMENT))
    sentence.complements[copula] = predicate


def _belongs_to_clause(sentence: Structure, id: int) -> bool:
    rule, predicate = sentence.rules[id], sentence.heads[id]
    if sentence.is_a(predicate, "verb"):
        # In "the plan is to leave", what follows the copula is a clause of its own.
        return False
    if rule.attach == "conjunct":
        return sentence.is_a(id, "verb") or bool(sentence.dependent(id, "copula")) or sentence.has_subject(id)
    if sentence.is_a(id, "negation"):
        # "Not" negates the clause, but in "is not tall but short" its word, as the determiner "no" does.
        phrases = [
            other for other in sentence.conjuncts(predicate) if not _belongs_to_clause(sentence, other)
        ]
        is_contrasted = any(sentence.having(other, "adversative") for other in phrases)
        return not sentence.is_a(id, "determiner") and not is_contrasted
    if id > predicate and sentence.is_a(predicate, "adjective") and not sentence.is_a(id, "verb"):
        # An adjective keeps its complement: "proud of her", "taller than Bob".
        marker = sentence.dependent(id, "marker")
        return rule.clausal and not (marker and sentence.is_a(marker, "preposition"))
    return rule.clausal
