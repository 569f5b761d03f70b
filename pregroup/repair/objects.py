"""Objects that stand away from their verb, and that spaCy gives to another or takes for adverbials."""

from __future__ import annotations

import math

from pregroup.repair.readings import Reading, entry, is_known
from pregroup.syntax.spacy.draft import Draft

# How often the earlier verbs must take an object: beside a verb phrase, and beside a whole clause.
_USUALLY = 0.7
_NEARLY_ALWAYS = 0.8
_ASKING = frozenset({"who", "whom", "what", "which"})


def move_objects(draft: Draft) -> list[str]:
    """Give each such object to the verb that lacks it, and say what changed."""
    changes = _shared(draft) if "conj" in draft.relation else []
    if "ccomp" in draft.relation or "obl:unmarked" in draft.relation:
        changes += _fronted(draft) + _without_role(draft)
    if draft.lower[1] in ("what", "which"):
        changes += _asked(draft)
    return changes


def _shared(draft: Draft) -> list[str]:
    """In "bought and cooked the fish" UD gives the object to the first verb, and the grammar copies it."""
    changes = []
    for first in {draft.head[id] for id, relation in enumerate(draft.relation) if relation == "conj"}:
        *earlier, last = first, *sorted(id for id in draft.children[first] if draft.relation[id] == "conj")
        shared = draft.child(last, "obj")
        if shared < last or not all(_lacks_object(draft, verb) for verb in earlier):
            continue
        least = _NEARLY_ALWAYS if draft.child(last, "nsubj") else _USUALLY
        if sum(_transitivity(draft.lower[verb]) for verb in earlier) >= least * len(earlier):
            draft.attach(shared, first)
            changes.append(f'read "{draft.text[shared]}" as the object of "{draft.text[first]}" too')
    return changes


def _fronted(draft: Draft) -> list[str]:
    """As in "Which book did you say that she read?" and "Beans, I like"."""
    changes = []
    for id, relation in enumerate(draft.relation):
        if relation not in ("obj", "obl:unmarked") or not id < draft.child(verb := draft.head[id], "nsubj"):
            continue
        if relation == "obj":
            # In "Who did you tell that she left?" the outer verb has a use for it.
            if _has_use(draft.lower[verb], "object-clause"):
                continue
            verb = _innermost(draft, verb)
        elif draft.tag[id] != "NOUN" or _has_use(draft.lower[id], "adverbial") or draft.head[verb]:
            continue
        if verb and _lacks_object(draft, verb) and _takes_object(draft, verb, id):
            draft.attach(id, verb, "obj")
            changes.append(f'read "{draft.text[id]}" as the object of "{draft.text[verb]}"')
    return changes


def _without_role(draft: Draft) -> list[str]:
    """In "Who do you think she likes?" the first word can be nothing but the object of the last."""
    changes = []
    for id, relation in enumerate(draft.relation):
        if relation not in ("dep", "obl", "obl:unmarked") or draft.child(id, "case"):
            continue
        if draft.lower[draft.child(id, "det") or id] not in _ASKING or _has_use(draft.lower[id], "adverbial"):
            continue
        verb = _innermost(draft, draft.head[id])
        if verb > id and _lacks_object(draft, verb):
            draft.attach(id, verb, "obj")
            changes.append(f'read "{draft.text[id]}" as the object of "{draft.text[verb]}"')
    return changes


def _innermost(draft: Draft, verb: int) -> int:
    """The last verb in a chain of complements that begins with a clause, or 0."""
    verb = draft.child(verb, "ccomp")
    while verb and (inner := draft.child(verb, "ccomp", "xcomp")):
        verb = inner
    return verb


def _asked(draft: Draft) -> list[str]:
    """A first word that asks, where its verb has an object besides."""
    verb = draft.head[1]
    other, subject = draft.child(verb, "obj", besides=1), draft.child(verb, "nsubj")
    if draft.relation[1] not in ("obj", "iobj") or other < verb or not subject:
        return []
    # "Which students read books?" has no auxiliary before its subject, and "What did she give Bob?" has.
    if draft.tag[subject] == "NOUN" and min([subject, *draft.descendants(subject)]) == 2:
        if draft.child(subject, "det", "nmod:poss"):
            return []
        draft.attach(1, subject, "det")
        draft.tag[1] = "DET"
        return [f'read "{draft.text[1]}" as the determiner of "{draft.text[subject]}"']
    if draft.relation[1] == "obj" and not _has_use(draft.lower[verb], "ditransitive"):
        return []
    draft.relation[1], draft.relation[other] = "obj", "iobj"
    return [f'read "{draft.text[other]}" as the indirect object of "{draft.text[verb]}"']


def _has_use(word: str, use: str) -> bool:
    return any(reading.use == use for reading in entry(word).costs)


def _takes_object(draft: Draft, verb: int, fronted: int) -> bool:
    """Whether a verb with a subject of its own is more often transitive than intransitive."""
    costs = entry(draft.lemma[verb].lower()).costs
    transitive, intransitive = (
        costs.get(Reading("VB", use), math.inf) for use in ("transitive", "intransitive")
    )
    return draft.child(verb, "nsubj") > fronted and is_known(draft.lower[verb]) and transitive < intransitive


def _lacks_object(draft: Draft, verb: int) -> bool:
    """Whether an active verb has nothing after it but its conjuncts, and no object before it."""
    later = {draft.relation[id] for id in draft.children[verb] if id > verb}
    subject = draft.child(verb, "nsubj")
    zero_relative = draft.relation[verb] == "acl:relcl" and "PronType=Rel" not in draft.features[subject]
    return (
        draft.tag[verb] == "VERB"
        and later <= {"conj", "punct"}
        and "Voice=Pass" not in draft.features[verb]
        and not (zero_relative or draft.child(verb, "obj"))
    )


def _transitivity(word: str) -> float:
    """The share of a verb's uses that have one object and nothing more."""
    odds = [(reading.use, math.exp(-cost)) for reading, cost in entry(word).costs.items() if reading.is_verb]
    return sum(odd for use, odd in odds if use == "transitive") / (sum(odd for _, odd in odds) or 1)
