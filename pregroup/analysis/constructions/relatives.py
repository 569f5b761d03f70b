"""Relative clauses: the pronoun that stands for the noun or, where there is none, the gap that it fills."""

from __future__ import annotations

from pregroup.analysis.structure import Gap, Structure

#: The ways of attaching through which a relative clause reaches down to its pronoun or its gap.
OPEN_TO_GAPS = ("argument", "adjunct", "modifier")
_NO_GAP = Gap(0)


def find_relatives(sentence: Structure) -> None:
    clauses = [
        id for id in sentence.notable if sentence.rules[id].attach == "relative" and sentence.heads[id]
    ]
    introduced = {0}
    for id in sentence.notable:
        if sentence.is_a(id, "relative_pronoun"):
            clause = _clause_of(sentence, id)
            if clause not in introduced:
                introduced.add(clause)
                sentence.pronouns[id] = clause
    for clause in clauses:
        if clause not in introduced:
            gap = next(filter(None, (find(sentence, clause) for find in _GAPS)))
            if gap is not _NO_GAP:
                sentence.gaps[clause] = gap


def _clause_of(sentence: Structure, pronoun: int) -> int:
    """The relative clause, or the later conjunct of one, that a pronoun introduces, or 0."""
    rules, heads = sentence.rules, sentence.heads
    if rules[pronoun].attach not in OPEN_TO_GAPS:
        return 0
    clause = heads[pronoun]
    while clause and rules[clause].attach in OPEN_TO_GAPS:
        clause = heads[clause]
    first = sentence.first_conjunct(clause)
    if clause < pronoun or rules[first].attach != "relative" or not heads[first]:
        return 0
    # After a subject, "that" is a demonstrative. In "some of whom" it is inside the subject.
    subject = sentence.argument(clause, "subject")
    return 0 if 0 < subject < pronoun and subject != heads[pronoun] else clause


def _verbs(sentence: Structure, verb: int) -> list[int]:
    """A verb and the chain of its complements: in "I think she is able to buy", all four."""
    chain = [verb]
    while True:
        said = sentence.complements.get(chain[-1], 0)
        holder = said if said and sentence.argument(said, "clause") else chain[-1]
        verb = sentence.argument(holder, "clause")
        if not verb or not sentence.is_a(verb, "verb"):
            return chain
        chain += [verb] if holder == chain[-1] else [holder, verb]


def _stranded_preposition(sentence: Structure, clause: int) -> Gap | None:
    """The house she lives in."""
    for verb in _verbs(sentence, clause):
        for id in sentence.dependents[verb]:
            takes_noun = sentence.rules[id].attach == "adjunct" or sentence.rules[id].marked
            if id > verb and takes_noun and sentence.is_a(id, "preposition") and not sentence.dependents[id]:
                return Gap(verb, preposition=id)
    return None


def _missing_subject(sentence: Structure, clause: int) -> Gap | None:
    """The man sitting there, and the letter written by Alice."""
    introduced = sentence.dependent(clause, "marker") and not sentence.rules[clause].object_gap
    if sentence.has_subject(clause) or introduced:
        return None
    if sentence.having(clause, "infinitive_marker") and lacks_object(sentence, clause):
        return Gap(clause, "object")
    return Gap(clause, "subject")


def _no_gap(sentence: Structure, clause: int) -> Gap | None:
    """The fact that she left, and the decision to leave."""
    return None if sentence.rules[clause].object_gap else _NO_GAP


def _missing_inner_subject(sentence: Structure, clause: int) -> Gap | None:
    """The work the dealer said was needed."""
    for verb in _verbs(sentence, clause)[1:]:
        if sentence.is_tensed(verb) and not sentence.has_subject(verb) and not sentence.rules[verb].control:
            return Gap(verb, "subject")
    return None


def _missing_object(sentence: Structure, clause: int) -> Gap | None:
    """The company Alice runs, but not the day she left."""
    verb = _verbs(sentence, clause)[-1]
    if sentence.is_a(sentence.heads[clause], "adverbial_noun"):
        return None
    passive = any(sentence.rules[id].passive for id in sentence.dependents[verb])
    complete = passive or sentence.argument(verb, "object") or sentence.is_a(verb, "intransitive")
    return None if complete or not sentence.is_a(verb, "verb") else Gap(verb, "object")


def lacks_object(sentence: Structure, verb: int) -> bool:
    """Whether a verb that is known to want an object is active, and has no complement of any kind."""
    rules = [sentence.rules[id] for id in sentence.dependents[verb]]
    complete = any(rule.passive or rule.role in ("object", "clause") for rule in rules)
    return sentence.is_a(verb, "transitive") and not complete and not sentence.is_a(verb, "passive")


def _missing_adjunct(sentence: Structure, clause: int) -> Gap:
    """The day she left."""
    return Gap(clause)


# The first to find a gap decides.
_GAPS = (
    _stranded_preposition,
    _missing_subject,
    _no_gap,
    _missing_inner_subject,
    _missing_object,
    _missing_adjunct,
)
