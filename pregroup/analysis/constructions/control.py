"""Control and raising: which argument of a verb is the subject of its complement."""

from pregroup.analysis.structure import Structure


def find_controllers(sentence: Structure) -> None:
    for id in sentence.notable:
        if sentence.rules[id].control and (head := sentence.heads[id]) and not sentence.has_subject(id):
            sentence.controllers[id] = _controller(sentence, head)


def _controller(sentence: Structure, verb: int) -> str:
    """In "persuaded Bob to go" it is the object, and in "promised Bob to go" or "wants to go" the subject."""
    if not sentence.is_a(verb, "subject_control") and verb not in sentence.complements:
        for role in ("object", "indirect"):
            if _has(sentence, verb, role):
                return role
    return "subject"


def _has(sentence: Structure, verb: int, role: str) -> bool:
    """Whether a verb has an argument, as its own, through a gap, or from the first conjunct."""
    while not sentence.argument(verb, role) and (verb, role, 0) not in sentence.gaps.values():
        if verb not in sentence.sharing or role not in sentence.sharing[verb].roles:
            return False
        verb = sentence.heads[verb]
    return True
