"""Control and raising: which argument of a verb is the subject of its complement."""

from pregroup.analysis.structure import Gap, Structure


def find_controllers(sentence: Structure) -> None:
    gaps = {*sentence.gaps.values()}
    for id in sentence.notable:
        lacks_subject = sentence.rules[id].control and sentence.heads[id] and not sentence.has_subject(id)
        if lacks_subject and not is_tough_infinitive(sentence, id):
            sentence.controllers[id] = _controller(sentence, sentence.heads[id], gaps)


def is_tough_infinitive(sentence: Structure, id: int) -> bool:
    """In "the book is easy to read", the book does not read."""
    if not sentence.is_a(sentence.heads[id], "tough") or not sentence.having(id, "infinitive_marker"):
        return False
    complete = sentence.argument(id, "object") or sentence.argument(id, "clause") or id in sentence.passives
    return sentence.is_a(id, "verb") and not complete and not sentence.is_a(id, "intransitive")


def _controller(sentence: Structure, verb: int, gaps: set[Gap]) -> str:
    """In "persuaded Bob to go" it is the object, and in "promised Bob to go" or "wants to go" the subject."""
    if not sentence.is_a(verb, "subject_control") and verb not in sentence.complements:
        for role in ("object", "indirect"):
            if _has(sentence, verb, role, gaps):
                return role
    return "subject"


def _has(sentence: Structure, verb: int, role: str, gaps: set[Gap]) -> bool:
    """Whether a verb has an argument, as its own, through a gap, or from the first conjunct."""
    while not sentence.argument(verb, role) and (verb, role, 0) not in gaps:
        if verb not in sentence.sharing or role not in sentence.sharing[verb].roles:
            return False
        verb = sentence.heads[verb]
    return True
