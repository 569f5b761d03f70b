"""From the first version of Universal Dependencies to the second, in any language."""

from __future__ import annotations

from pregroup.syntax.spacy.draft import Draft

RENAMED = {
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dobj": "obj",
    "foreign": "flat:foreign",
    "mwe": "fixed",
    "name": "flat",
    "neg": "advmod",
    "nsubjpass": "nsubj:pass",
    "remnant": "orphan",
}
_PREDICATES = ("VERB", "AUX", "ADJ", "ADV")


def convert(draft: Draft) -> None:
    _gapping(draft)
    for id in range(1, len(draft.head)):
        label, colon, subtype = draft.relation[id].partition(":")
        if draft.tag[id] == "CONJ":
            draft.tag[id] = "CCONJ"
        if label == "neg":
            label = "det" if draft.tag[id] == "DET" else label
            feature = "PronType=Neg" if label == "det" else "Polarity=Neg"
            draft.features[id] = "|".join(sorted({feature, *draft.features[id].split("|")} - {""}))
        elif label == "nmod" and subtype != "poss" and _modifies_clause(draft, id):
            label = "obl"
        elif label == "cc" and id > draft.head[id]:
            later = [c for c in draft.children[draft.head[id]] if c > id and draft.relation[c] == "conj"]
            if later:
                draft.attach(id, min(later))
        draft.relation[id] = RENAMED.get(label, label) + colon + subtype


def _modifies_clause(draft: Draft, id: int) -> bool:
    """What stands on the far side of a copula is no part of the predicate noun's phrase."""
    head = draft.head[id]
    copula = draft.child(head, "cop")
    return draft.tag[head] in _PREDICATES or (bool(copula) and min(id, head) < copula < max(id, head))


def _gapping(draft: Draft) -> None:
    """In v1 a remnant hangs from the word that it parallels. In v2 the first of a clause heads the rest."""
    clauses: dict[tuple[int, int], list[int]] = {}
    for id, label in enumerate(draft.relation):
        if label == "remnant":
            parallel, turn = draft.head[id], 1
            while draft.relation[parallel] == "remnant":
                parallel, turn = draft.head[parallel], turn + 1
            clauses.setdefault((draft.head[parallel] or parallel, turn), []).append(id)
    for (verb, _), (first, *others) in clauses.items():
        draft.attach(first, verb, "conj")
        for id in others:
            draft.attach(id, first)
