"""From the scheme of spaCy's English pipelines to Universal Dependencies v2.

spaCy makes heads of prepositions and copulas, and chains its conjuncts. `STEPS` reshape the tree, each at
the words that bear its labels; then `english_labels` names the relations and the tags.
"""

from __future__ import annotations

from collections.abc import Callable

from pregroup.syntax.draft import Draft
from pregroup.syntax.english_labels import relabel

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")


def convert(draft: Draft) -> None:
    """Bring a draft to the UD scheme, in place."""
    present = set(draft.relation)
    for labels, step in STEPS:
        if not present.isdisjoint(labels):
            for id in [id for id, label in enumerate(draft.relation) if label in labels]:
                if draft.head[id]:
                    step(draft, id)
    relabel(draft)


def _coordinator(draft: Draft, id: int) -> None:
    """A conjunction belongs to the conjunct after it."""
    later = [c for c in draft.children[draft.head[id]] if c > id and draft.relation[c] == "conj"]
    if later:
        draft.attach(id, min(later))


def _conjunct(draft: Draft, id: int) -> None:
    """Every conjunct depends on the first."""
    head = draft.head[id]
    if draft.relation[head] == "conj" and draft.head[head]:
        draft.attach(id, draft.head[head])


def _object_of_preposition(draft: Draft, id: int) -> None:
    head = draft.head[id]
    if draft.tag[head] not in ("ADP", "SCONJ", "PART", "SYM") and draft.relation[head] not in (
        "prep",
        "agent",
    ):
        return
    draft.promote(id, "case")


def _copula(draft: Draft, id: int) -> None:
    head = draft.head[id]
    if draft.lemma[head] == "be" and draft.relation[head] != "cop" and not draft.child(head, "expl"):
        draft.promote(id, "cop")


STEPS: tuple[tuple[frozenset[str], Callable[[Draft, int], None]], ...] = (
    (frozenset({"cc"}), _coordinator),
    (frozenset({"conj"}), _conjunct),
    (frozenset({"pobj", "pcomp"}), _object_of_preposition),
    (frozenset({"attr", "acomp"}), _copula),
)
