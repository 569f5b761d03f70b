"""What a conjunct leaves out, and shares with the first: arguments, function words, or the verb itself."""

from __future__ import annotations

from collections.abc import Iterator

from pregroup.grammar.definition.rules import Rule
from pregroup.grammar.typing.phrases import Phrases

_SHAREABLE = ("subject", "object", "indirect", "clause", "agent")
_OBLIQUE = Rule("adjunct", 40)
_ADVERB = Rule("modifier", 45)
_DISJUNCTIONS = ("or", "nor")


def lacking(phrases: Phrases, head: int, id: int) -> set[str]:
    """The roles that a conjunct can take from its head's context, having none of its own."""
    alike = phrases.is_a(id, "verb") or not phrases.is_a(head, "verb")
    return {"head", *(role for role in _SHAREABLE if alike and not phrases.argument(id, role))}


def conjunct_rank(phrases: Phrases, head: int, id: int) -> float:
    """A conjunct attaches outside a marker that it repeats, and inside the words that it shares."""
    rules = phrases.rules
    rank = min([rules[id].rank, *(rules[other].rank - 0.5 for other in _shared(phrases, head, id))])
    if phrases.dependent(head, "marker") and (marker := phrases.dependent(id, "marker")):
        return max(rank, rules[marker].rank + 0.5)
    return rank


def _shared(phrases: Phrases, head: int, id: int) -> Iterator[int]:
    """The dependents of the first conjunct that a later one shares."""
    rules, own = phrases.rules, phrases.dependents[id]
    if not phrases.is_a(id, "verb"):
        # A bare noun shares a determiner: "no dog or cat".
        bare = all(other > id or rules[other].attach == "coordinator" for other in own)
        if bare and phrases.tags[id] == phrases.tags[head]:
            yield from (other for other in phrases.dependents[head] if phrases.is_a(other, "determiner"))
    elif not phrases.has_subject(id):
        tensed = phrases.is_a(id, "finite") or any(rules[other].auxiliary for other in own)
        contrasts = any(phrases.is_a(other, "adversative") for other in own)
        reaches = _is_bare_alternative(phrases, head, id)
        for other in phrases.dependents[head]:
            auxiliary = rules[other].auxiliary and not tensed
            # The "not" of a shared auxiliary is shared with it: "does not sing or dance".
            negates = other < head and phrases.profiles[other].behaviour.node == "negation"
            if rules[other].role == "subject" or auxiliary or (negates and reaches and not contrasts):
                yield other
            reaches = reaches or auxiliary


def _is_bare_alternative(phrases: Phrases, head: int, id: int) -> bool:
    """As in "never sings or dances", which denies both; "never studied and failed" denies only the first."""
    if phrases.is_a(id, "finite") and any(
        phrases.rules[other].auxiliary for other in phrases.dependents[head]
    ):
        return False
    verbs = [other for other in phrases.dependents[head] if phrases.rules[other].attach == "conjunct"]
    # In a list, the conjunction comes only with the last.
    joins = (phrases.dependent(verb, "coordinator") for verb in verbs if verb >= id)
    return phrases.lemmas[next(filter(None, joins), 0)] in _DISJUNCTIONS and not any(
        phrases.rules[other].auxiliary or phrases.profiles[other].behaviour.node == "negation"
        for other in phrases.dependents[id]
    )


def restore_verbs(phrases: Phrases) -> None:
    """Undo gapping. In "Alice likes tea and Bob coffee", the conjunction stands in for the verb."""
    for conjunct in dict.fromkeys(phrases.heads[id] for id in phrases.movers if phrases.is_a(id, "remnant")):
        verb, stand_in = phrases.heads[conjunct], phrases.dependent(conjunct, "coordinator")
        if (
            phrases.rules[conjunct].attach == "conjunct"
            and 0 < verb < stand_in < conjunct
            and stand_in == phrases.dependents[conjunct][0]
            and phrases.is_a(verb, "verb")
        ):
            _restore(phrases, verb, stand_in, conjunct)


def _restore(phrases: Phrases, verb: int, stand_in: int, conjunct: int) -> None:
    own = phrases.dependents[conjunct]
    remnants = sorted([conjunct, *(id for id in own if phrases.is_a(id, "remnant"))])
    # What lies beyond a remnant cannot stay with the conjunct, or its wires would cross that remnant's.
    place = remnants.index(conjunct)
    low, high = [stand_in, *remnants, len(phrases.heads)][place : place + 3 : 2]
    beyond = [id for id in own if id not in remnants and id != stand_in and not low < id < high]
    rules = _parallel(phrases, verb, remnants)
    phrases.move(stand_in, verb, phrases.rules[conjunct])
    for id in (*remnants, *beyond):
        phrases.move(id, stand_in, rules.get(id))
    phrases.profiles[stand_in] = phrases.profiles[verb]
    phrases.lemmas[stand_in], phrases.tags[stand_in] = phrases.lemmas[verb], phrases.tags[verb]


def _parallel(phrases: Phrases, verb: int, remnants: list[int]) -> dict[int, Rule]:
    """Each remnant's rule. They answer to the verb's last arguments, and so may share its subject."""
    arguments = [id for id in phrases.dependents[verb] if phrases.rules[id].attach == "argument"]
    rules = {}
    for id in reversed(remnants):
        marker = _marker(phrases, id)
        adverb = phrases.is_a(id, "adjective")
        alike = [
            other
            for other in arguments
            if _marker(phrases, other) == marker and phrases.is_a(other, "adjective") == adverb
        ]
        if alike:
            arguments.remove(twin := alike[-1])
            rules[id] = phrases.rules[twin]
            if marker:
                own, other = (phrases.dependent(phrase, "marker") for phrase in (id, twin))
                phrases.profiles[own] = phrases.profiles[other]
        else:
            rules[id] = _ADVERB if adverb and not marker else _OBLIQUE
    return rules


def _marker(phrases: Phrases, id: int) -> str:
    return phrases.lemmas[phrases.dependent(id, "marker")]
