"""Coordination: what a later conjunct leaves out, and shares with the first."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from pregroup.analysis.constructions.polarity import join_of
from pregroup.analysis.structure import Sharing, Structure

_COMPLEMENTS = frozenset(["object", "indirect", "clause", "agent"])
_SHAREABLE = _COMPLEMENTS | {"subject"}
_NOTHING = Sharing(frozenset())


def regroup(sentence: Structure) -> None:
    """Hang each shared word where the other constructions expect it: on the first conjunct that has it."""
    for id in sentence.notable:
        if (
            sentence.rules[id].attach == "conjunct"
            and sentence.is_a(id, "verb")
            and 0 < sentence.heads[id] < id
        ):
            for regrouping in _REGROUPINGS:
                regrouping(sentence, id)


def _follow_nearest_subject(sentence: Structure, verb: int) -> None:
    """In "Alice sang, and Bob danced and laughed" it is Bob who laughed."""
    if not sentence.has_subject(verb):
        first = sentence.heads[verb]
        earlier = [id for id in sentence.conjuncts(first) if first < id < verb]
        if clauses := [id for id in earlier if sentence.has_subject(id) and sentence.is_a(id, "verb")]:
            sentence.move_down(verb, clauses[-1])


def _raise_object(sentence: Structure, last: int) -> None:
    """In "Alice cooked and ate the fish", a tree may give the fish to either verb. It belongs to both."""
    shared = sentence.argument(last, "object")
    if shared > last and last not in sentence.complements:
        _raise(sentence, shared, _wants_object)


def _lower_object(sentence: Structure, last: int) -> None:
    """In "Alice sneezed and ate a fish" a parser may give the fish to the first verb, whose it is not."""
    first = sentence.heads[last]
    if not _takes_no_object(sentence, first) or _takes_no_object(sentence, last):
        return
    misplaced = sentence.argument(first, "object")
    if misplaced > last == sentence.conjuncts(first)[-1] and not sentence.argument(last, "object"):
        sentence.move_down(misplaced, last)


def _takes_no_object(sentence: Structure, verb: int) -> bool:
    return sentence.is_a(verb, "intransitive") or sentence.is_a(verb, "seldom_transitive")


def _raise_agent(sentence: Structure, last: int) -> None:
    """In "was written and directed by Ann", the agent belongs to both."""
    shared = sentence.argument(last, "agent")
    if shared > last and not sentence.has_subject(last) and not sentence.has_auxiliary(last):
        _raise(sentence, shared, _is_marked_passive)


def _raise(sentence: Structure, shared: int, wants: Callable[[Structure, int], bool]) -> None:
    """Give the last verb's argument to the first, if the others all want one and have nothing after them."""
    last = sentence.heads[shared]
    first = sentence.heads[last]
    *between, final = sentence.conjuncts(first)
    if final != last or not wants(sentence, first):
        return
    for verb in (first, *between):
        followed = any(
            id > verb and sentence.rules[id].attach != "conjunct" for id in sentence.dependents[verb]
        )
        if followed or sentence.argument(verb, sentence.rules[shared].role) or not wants(sentence, verb):
            return
    # What follows the argument goes with it, or their arcs would cross.
    for id in [id for id in sentence.dependents[last] if id >= shared]:
        sentence.move(id, first)


def _wants_object(sentence: Structure, verb: int) -> bool:
    """A relative clause has its object in its gap, unless its pronoun is the subject."""
    has_gap = sentence.rules[verb].object_gap and not sentence.is_a(
        sentence.argument(verb, "subject"), "relative_pronoun"
    )
    return sentence.is_a(verb, "transitive") and not has_gap and not _is_marked_passive(sentence, verb)


def _is_marked_passive(sentence: Structure, verb: int) -> bool:
    return sentence.is_a(verb, "passive") or any(
        sentence.rules[id].passive for id in sentence.dependents[verb]
    )


_REGROUPINGS = (_follow_nearest_subject, _raise_object, _lower_object, _raise_agent)


def find_sharing(sentence: Structure) -> None:
    for id in sentence.notable:
        if sentence.rules[id].attach == "conjunct" and (first := sentence.heads[id]):
            if sentence.is_a(id, "verb") or id in sentence.remnants:
                words = () if sentence.has_subject(id) else (*_shared_with_verb(sentence, first, id),)
            elif sentence.is_a(first, "verb"):
                sentence.sharing[id] = _NOTHING
                continue
            else:
                words = _shared_with_noun(sentence, first, id)
            sentence.sharing[id] = Sharing(_shared_roles(sentence, first, id), words)


def _shared_roles(sentence: Structure, first: int, id: int) -> frozenset[str]:
    """The roles that a conjunct lacks, unless the first has them for itself alone."""
    rules = sentence.rules
    if id in sentence.remnants:
        closed = [rule.role for rule in sentence.remnants[id].values()]
    else:
        closed = [rules[other].role for other in sentence.dependents[id]]
    if "expletive" in closed or (_is_command(sentence, id) and not _is_command(sentence, first)):
        closed.append("subject")
    if sentence.is_a(id, "intransitive"):
        closed.append("object")
    for other in sentence.dependents[first]:
        if rules[other].role in _COMPLEMENTS and _is_private(sentence, other, id):
            closed.append(rules[other].role)
    return _SHAREABLE.difference(closed)


def _is_command(sentence: Structure, verb: int) -> bool:
    if not sentence.is_a(verb, "verb"):
        return False
    auxiliaries = [id for id in sentence.dependents[verb] if sentence.rules[id].auxiliary]
    return sentence.is_a(auxiliaries[0] if auxiliaries else verb, "imperative")


def _is_private(sentence: Structure, argument: int, conjunct: int) -> bool:
    """Whether an argument stands with the first conjunct, neither after the later one nor fronted."""
    if argument > conjunct:
        return False
    first = sentence.heads[argument]
    fronted = (
        argument in sentence.pronouns
        or sentence.is_a(argument, "question_word")
        or argument < sentence.argument(first, "subject")
        or argument < sentence.heads[first]
    )
    return not (argument < first and fronted)


def _shared_with_noun(sentence: Structure, first: int, id: int) -> tuple[int, ...]:
    """A bare noun shares a determiner: "no dog or cat"."""
    if not sentence.having(first, "determiner") or sentence.tags[id] != sentence.tags[first]:
        return ()
    if any(other < id and sentence.rules[other].attach != "coordinator" for other in sentence.dependents[id]):
        return ()
    return tuple(other for other in sentence.dependents[first] if sentence.is_a(other, "determiner"))


def _shared_with_verb(sentence: Structure, first: int, id: int) -> Iterator[int]:
    """A verb with no tense shares the auxiliaries, and their "not" with them: "does not sing or dance"."""
    tensed = sentence.is_a(id, "finite") or sentence.has_auxiliary(id)
    contrasts = sentence.having(id, "adversative")
    reaches = False
    for other in sentence.dependents[first]:
        if sentence.rules[other].auxiliary and not tensed:
            reaches = True
            yield other
        denies = other < first and sentence.is_a(other, "negation") and not contrasts
        if denies and (reaches or _is_bare_alternative(sentence, first, id)):
            yield other


def _is_bare_alternative(sentence: Structure, first: int, id: int) -> bool:
    """As in "never sings or dances", which denies both; "never studied and failed" denies only the first."""
    if sentence.has_auxiliary(id) or sentence.having(id, "negation"):
        return False
    if sentence.is_a(id, "finite") and sentence.has_auxiliary(first):
        return False
    return sentence.is_a(join_of(sentence, id), "disjunction")
