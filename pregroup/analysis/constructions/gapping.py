"""Gapping. In "Alice likes tea and Bob coffee", the remnants "Bob" and "coffee" borrow the verb."""

from pregroup.analysis.constructions.polarity import polar_conjuncts
from pregroup.analysis.scheme import Rule
from pregroup.analysis.structure import Structure

_OBLIQUE = Rule("adjunct", 40)
_ADVERB = Rule("modifier", 45)


def find_remnants(sentence: Structure) -> None:
    for id in sentence.notable:
        if not sentence.is_a(id, "remnant") or (conjunct := sentence.heads[id]) in sentence.remnants:
            continue
        verb = sentence.heads[conjunct]
        if (
            sentence.rules[conjunct].attach == "conjunct"
            and 0 < verb < conjunct
            and sentence.is_a(verb, "verb")
        ):
            orphans = [other for other in sentence.dependents[conjunct] if sentence.is_a(other, "remnant")]
            sentence.remnants[conjunct] = _parallel(sentence, verb, sorted([conjunct, *orphans]))


def find_lone_remnants(sentence: Structure) -> None:
    """In "Ann won, not Bob" one phrase is left, with its negation."""
    for id in polar_conjuncts(sentence):
        verb = sentence.heads[id]
        is_phrase = sentence.tags[id] in ("NOUN", "PROPN", "PRON") and not sentence.has_subject(id)
        is_left = 0 < verb < id and sentence.is_a(verb, "verb")
        if is_left and is_phrase and id not in sentence.remnants and verb not in sentence.complements:
            negation = sentence.having(id, "negation")
            if negation and not sentence.is_a(negation, "determiner") and not sentence.conjuncts(id):
                sentence.remnants[id] = _parallel(sentence, verb, [id])


def _parallel(sentence: Structure, verb: int, remnants: list[int]) -> dict[int, Rule]:
    """Each remnant's rule. They answer to the verb's last arguments, and so may share its subject."""

    def likeness(id: int) -> tuple[str, bool]:
        marker = sentence.dependent(id, "marker")
        return sentence.lemmas[marker] if marker else "", sentence.is_a(id, "adjective")

    arguments = [id for id in sentence.dependents[verb] if sentence.rules[id].attach == "argument"]
    rules = {}
    for id in reversed(remnants):
        marker, adverb = likeness(id)
        if alike := [other for other in arguments if likeness(other) == (marker, adverb)]:
            arguments.remove(twin := alike[-1])
            rules[id] = sentence.rules[twin]
            if marker:
                # It marks an argument, as its twin's does, and is no preposition with a meaning of its own.
                own, other = (sentence.dependent(phrase, "marker") for phrase in (id, twin))
                sentence.kinds[own] = sentence.kinds[other]
        else:
            rules[id] = _ADVERB if adverb and not marker else _OBLIQUE
    return rules
