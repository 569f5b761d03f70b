"""What a coordination says of each conjunct: whether it is an alternative, and which word denies it."""

from __future__ import annotations

from pregroup.analysis.scheme import amended
from pregroup.analysis.structure import Structure

# "Neither" is over all that it coordinates, repeated prepositions included.
_NEITHER_RANK = 85


def find_polarity(sentence: Structure) -> None:
    firsts = [sentence.heads[id] for id in sentence.notable if sentence.rules[id].attach == "conjunct"]
    for first in filter(None, dict.fromkeys(firsts)):
        later = sentence.conjuncts(first)
        joins = [join_of(sentence, id) for id in later]
        if any(sentence.is_a(join, "nor") for join in joins) and (neither := _neither(sentence, first)):
            sentence.alternatives.update(later)
            sentence.neithers[first] = neither
            if sentence.complements.get(sentence.heads[neither]) != first:
                sentence.move(
                    neither, first, amended(sentence.rules[neither], attach="modifier", rank=_NEITHER_RANK)
                )
            continue
        for id in (first, *later):
            _deny_by_negation(sentence, id)
        for id, join in zip(later, joins, strict=True):
            _read_join(sentence, first, id, join)


def join_of(sentence: Structure, conjunct: int) -> int:
    """A conjunct's conjunction, or 0. In a list, that comes only with the last."""
    later = (id for id in sentence.conjuncts(sentence.heads[conjunct]) if id >= conjunct)
    return next(filter(None, (sentence.dependent(id, "coordinator") for id in later)), 0)


def _neither(sentence: Structure, first: int) -> int:
    """A parser may hang it on the word above, and that of a predicate has gone to its copula."""
    near = (*sentence.dependents[sentence.heads[first]], *sentence.dependents[first])
    return max((id for id in near if id < first and sentence.is_a(id, "neither")), default=0)


def _deny_by_negation(sentence: Structure, id: int) -> None:
    """Tea, not coffee. A clause's negation is its own, and "no" is a quantifier."""
    if not sentence.is_a(id, "verb") and not sentence.has_subject(id) and (word := _negation(sentence, id)):
        sentence.denials[id] = word


def _negation(sentence: Structure, id: int) -> int:
    words = (other for other in sentence.dependents[id] if sentence.is_a(other, "negation"))
    return next((word for word in words if not sentence.is_a(word, "determiner")), 0)


def _read_join(sentence: Structure, first: int, id: int, join: int) -> None:
    is_own = sentence.heads[join] == id
    if id in sentence.denials and not is_own:
        return
    if sentence.is_a(join, "nor") and _stands_apart(sentence, first, id):
        if is_own and id not in sentence.denials:
            sentence.denials[id] = join
    elif any(sentence.is_a(word, "disjunction") for word in (join, *sentence.dependents[join]) if join):
        sentence.alternatives.add(id)
    elif is_own and sentence.is_a(join, "exclusion"):
        sentence.denials[id] = join
    elif is_own and sentence.is_a(join, "adversative") and _is_corrected(sentence, first, id):
        # "Did not drink tea but coffee" denies "tea, or not coffee".
        sentence.alternatives.add(id)
        sentence.denials[id] = join


def _stands_apart(sentence: Structure, first: int, id: int) -> bool:
    """Whether "nor" denies by itself. Under another negation, as in "never sings nor dances", it is "or"."""
    if sentence.is_a(id, "verb"):
        return not any(sentence.is_a(word, "negation") for word in sentence.sharing[id].words)
    return first in sentence.denials


def _is_corrected(sentence: Structure, first: int, id: int) -> bool:
    verb = sentence.heads[first]
    is_phrase = not (sentence.is_a(first, "verb") or sentence.is_a(id, "verb") or sentence.has_subject(id))
    is_plain = not (sentence.having(id, "negation") or first in sentence.denials or id in sentence.remnants)
    return is_phrase and is_plain and sentence.is_a(verb, "verb") and 0 < _negation(sentence, verb) < first
