"""Right-node raising: the object that two verbs share, as in "bought and cooked the fish".

spaCy gives it to the last verb, and UD to the first, from which the grammar copies it to the others.
"""

from __future__ import annotations

import math

from pregroup.repair.readings import entry
from pregroup.syntax.draft import Draft

# How often the earlier verbs must take an object: beside a verb phrase, and beside a whole clause.
_USUALLY = 0.7
_NEARLY_ALWAYS = 0.8


def share_objects(draft: Draft) -> list[str]:
    """Move each shared object to the first of its verbs, and say what changed."""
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
