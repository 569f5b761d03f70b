"""UD's names for the relations and tags of an English tree that has UD's shape."""

from __future__ import annotations

from pregroup.syntax.draft import Draft

RENAMED = {
    "acomp": "xcomp", "agent": "obl:agent", "auxpass": "aux:pass", "csubjpass": "csubj:pass",
    "dative": "iobj", "dobj": "obj", "intj": "discourse", "meta": "dep", "neg": "advmod",
    "nsubjpass": "nsubj:pass", "oprd": "xcomp", "poss": "nmod:poss", "preconj": "cc:preconj",
    "predet": "det:predet", "prt": "compound:prt", "quantmod": "advmod", "relcl": "acl:relcl",
    "attr": "nsubj", "npadvmod": "obl:unmarked", "pobj": "obl", "pcomp": "advcl",
}  # fmt: skip


def relabel(draft: Draft) -> None:
    for id, label in enumerate(draft.relation):
        if label == "prep":
            draft.relation[id] = (
                "nmod" if draft.tag[draft.head[id]] in ("NOUN", "PROPN", "PRON", "NUM") else "obl"
            )
        elif label == "aux" and draft.fine[id] == "TO":
            draft.relation[id] = "mark"
        else:
            draft.relation[id] = RENAMED.get(label, label)
