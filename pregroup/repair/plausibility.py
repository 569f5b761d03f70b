"""The cost of the parser's own tree, on the scale of the search."""

from __future__ import annotations

from pregroup.repair import weights
from pregroup.repair.agreement import Form, form_of, join
from pregroup.repair.readings import Reading
from pregroup.syntax.spacy.draft import Draft

_SAME = {"aux:pass": "aux", "nsubj:pass": "nsubj", "nsubj:outer": "nsubj", "expl": "nsubj", "csubj": "nsubj"}
# The order in which the search would attach a word's dependents, where it is not nearest first.
_STAGES = {"cop": 1, "aux": 1, "conj": 2, "nsubj": 3, "mark": 4, "cc": 4}
_OF_VERBS = frozenset({"obj", "iobj"})


def cost_of_arcs(draft: Draft, root: int, readings: dict[int, Reading]) -> tuple[float, Form]:
    """The cost of the dependencies under a root, and the form of the whole."""
    total = 0.0
    forms: dict[int, Form] = {}
    for id in reversed([root, *draft.descendants(root)]):
        if id not in readings:
            continue
        form = form_of(readings[id], draft.lower[id], draft.lemma[id], "Voice=Pass" in draft.features[id])
        if draft.children[id]:
            subject = 0
            for stage, _, child, relation in sorted(_dependents(draft, id, forms)):
                # Of "it" and the clause that it stands for, one is enough to agree.
                if stage == 3 and (subject := subject + 1) > 1 and draft.child(id, "expl"):
                    continue
                # "for us to meet" and "about you doing it" have subjects, though they are not finite.
                if stage == 3 and _is_not_finite(draft, id, form):
                    continue
                # "as follows" and "than is needed" do without one.
                if relation == "mark" and draft.lower[child] in ("as", "than"):
                    form = form._replace(kind="clause")
                if (
                    stage == 3
                    and child > id
                    and form.kind == "verb"
                    and not draft.child(id, "cop", "expl", "ccomp")
                ):
                    total += weights.ODD
                joined = join(relation, forms[child], form)
                if joined is None or (relation in _OF_VERBS and not readings[id].tag.startswith("VB")):
                    total += weights.ILL_FORMED
                else:
                    total += joined[0]
                    form = joined[1]
            total += weights.ILL_FORMED * (subject > 1 and not draft.child(id, "expl", "nsubj:outer"))
        forms[id] = form
    return total, forms.get(root, Form("other"))


def _is_not_finite(draft: Draft, id: int, form: Form) -> bool:
    marks = [draft.fine[child] for child in draft.children[id] if draft.relation[child] == "mark"]
    return "TO" in marks or (bool(marks) and form.inflection == "VBG")


def _dependents(draft: Draft, id: int, forms: dict[int, Form]) -> list[tuple[int, int, int, str]]:
    found = []
    for child in draft.children[id]:
        if child in forms and draft.relation[child] != "punct":
            relation = _SAME.get(draft.relation[child], draft.relation[child])
            stage = 4 if forms[child].kind == "relative" and relation != "nsubj" else _STAGES.get(relation, 0)
            found.append((stage, abs(child - id), child, relation))
    return found
