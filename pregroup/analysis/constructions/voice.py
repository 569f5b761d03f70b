"""Passives: which verbs are passive, and the role in the active that each of their arguments has."""

from collections.abc import Iterable

from pregroup.analysis.structure import Structure


def find_passives(sentence: Structure) -> None:
    """By a verb's features, or by a dependent that only a passive has."""
    for id in sentence.notable:
        if sentence.rules[id].passive and sentence.is_a(head := sentence.heads[id], "verb"):
            sentence.passives.add(head)
        if "passive" in sentence.kinds[id].classes and sentence.is_a(id, "verb"):
            sentence.passives.add(id)


def find_bare_passives(sentence: Structure) -> None:
    for id in sentence.notable:
        unsettled = "past_participle" in sentence.kinds[id].classes and id not in sentence.passives
        if unsettled and sentence.is_a(id, "verb") and _is_bare_passive(sentence, id):
            sentence.passives.add(id)


def _is_bare_passive(sentence: Structure, participle: int) -> bool:
    """With no auxiliary, by its place: "a letter written by Alice", "broken glass", "was born and raised",
    "founded in 1850, the college grew", "got hurt".
    """
    if sentence.has_auxiliary(participle) or sentence.argument(participle, "subject"):
        return False
    verb, rules = participle, sentence.rules
    if rules[verb].attach == "conjunct":
        verb = sentence.heads[verb]
        if any(rules[id].passive for id in sentence.dependents[verb]):
            return True
    if sentence.is_a(verb, "adverbial_clause") or rules[verb].control:
        return verb == participle and sentence.is_a(verb, "transitive")
    return rules[verb].attach in ("relative", "modifier") and not rules[verb].object_gap


def active_roles(surface: Iterable[str], passive: bool) -> dict[str, str]:
    """The role in the active that each surface role has.

    >>> active_roles(["subject", "object", "agent"], passive=True)  # Bob was given a book by Alice
    {'object': 'object', 'subject': 'indirect', 'agent': 'subject'}

    A lone indirect object, as in "told Bob to go", is the object.
    """
    surface = list(surface)
    roles = {role: role for role in surface if role != "agent" and not (passive and role == "subject")}
    if passive and "subject" in surface:
        roles["subject"] = next((role for role in ("object", "indirect") if role not in roles), "other")
    if "agent" in surface:
        roles["agent"] = "subject" if passive else "other"
    if "indirect" in roles and "object" not in roles.values():
        roles["indirect"] = "object"
    return roles
