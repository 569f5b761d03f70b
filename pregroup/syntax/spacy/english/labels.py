"""UD's relations, tags and features for an English tree that has UD's shape."""

from __future__ import annotations

import functools
from collections.abc import Callable

from pregroup.syntax.spacy.draft import Draft
from pregroup.syntax.spacy.english import words

_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X"})

RENAMED = {
    "acomp": "xcomp",
    "agent": "obl:agent",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "quantmod": "advmod",
}


def _modifies_noun(draft: Draft, id: int) -> bool:
    """Whether a word modifies a noun, as opposed to the clause of which that noun is the predicate."""
    head = draft.head[id]
    if draft.tag[head] not in _NOMINAL:
        return draft.lower[head] in words.QUANTITIES and id > head
    return id > head or not draft.child(head, "cop")


def _prepositional(draft: Draft, id: int) -> str:
    is_clause = draft.child(id, "mark", "cop") and not draft.child(id, "case")
    if _modifies_noun(draft, id):
        return "acl" if is_clause else "nmod"
    return "advcl" if is_clause else "obl"


def _bare_nominal(draft: Draft, id: int) -> str:
    head = draft.head[id]
    if draft.lower[id + 1 : id + 2] == ["-"] and head == id + 2 and draft.tag[head] == "VERB":
        return "compound"
    return "nmod:unmarked" if _modifies_noun(draft, id) else "obl:unmarked"


def _premodifier(draft: Draft, id: int) -> str:
    if draft.tag[id] == "NUM":
        return "nummod"
    return "amod" if draft.tag[id] in ("ADJ", "VERB") else "compound"


def _object(draft: Draft, id: int) -> str:
    head = draft.head[id]
    addressed = draft.lemma[head] in words.ADDRESSING and draft.child(head, "ccomp", "xcomp") > id > head
    return "iobj" if addressed else "obj"


def _attribute(draft: Draft, id: int) -> str:
    head = draft.head[id]
    if draft.lemma[head] == "be" and not draft.child(head, "nsubj"):
        return "nsubj"
    return "xcomp" if draft.tag[head] == "VERB" else "obl:unmarked"


def _relative(draft: Draft, id: int) -> str:
    """An infinitive after a noun is no relative clause."""
    infinitive = any(draft.fine[child] == "TO" for child in draft.children[id] if child < id)
    return "acl" if infinitive and not draft.child(id, "nsubj", "nsubj:pass") else "acl:relcl"


def _unknown(draft: Draft, id: int) -> str:
    if draft.tag[id] == "PUNCT":
        return "punct"
    return "parataxis" if draft.child(id, "nsubj", "nsubjpass", "nsubj:pass") else "dep"


CHOSEN: dict[str, Callable[[Draft, int], str]] = {
    "attr": _attribute,
    "aux": lambda draft, id: "mark" if draft.fine[id] == "TO" else "aux",
    "dative": lambda draft, id: "obl" if draft.tag[id] == "ADP" else "iobj",
    "dep": _unknown,
    "det": lambda draft, id: (
        "cc:preconj" if draft.fine[id] == "CC" and draft.child(draft.head[id], "conj") else "det"
    ),
    "dobj": _object,
    "nmod": _premodifier,
    "npadvmod": _bare_nominal,
    "pcomp": _prepositional,
    "pobj": _prepositional,
    "prep": _prepositional,
    "relcl": _relative,
}

# (relation, spaCy's tag) to UD's tag.
RETAGGED = {
    ("aux", "VERB"): "AUX",
    ("aux:pass", "VERB"): "AUX",
    ("cop", "VERB"): "AUX",
    ("mark", "ADP"): "SCONJ",
    ("case", "SCONJ"): "ADP",
    ("advmod", "SCONJ"): "ADV",
    ("det", "PRON"): "DET",
    ("det:predet", "PRON"): "DET",
    ("nmod:poss", "DET"): "PRON",
    ("compound:prt", "ADV"): "ADP",
}
_AUXILIARY = frozenset({"aux", "aux:pass", "cop"})

# The features that spaCy leaves out, by word.
FEATURES = {
    "no": "PronType=Neg",
    "never": "PronType=Neg",
    "nobody": "PronType=Neg",
    "nothing": "PronType=Neg",
    "none": "PronType=Neg",
    "neither": "PronType=Neg",
    "all": "PronType=Tot",
    "both": "PronType=Tot",
    "each": "PronType=Tot",
    "every": "PronType=Tot",
    "everybody": "PronType=Tot",
    "everyone": "PronType=Tot",
    "everything": "PronType=Tot",
    "any": "PronType=Ind",
    "some": "PronType=Ind",
    "another": "PronType=Ind",
}
LEMMAS = {"an": "a", "these": "this", "those": "that", "whom": "who", "n't": "not", "'em": "they"}
# The lemmas that spaCy's rules get wrong, by word and tag.
_TAGGED_LEMMAS = {
    ("having", "AUX"): "have",
    ("leaves", "NOUN"): "leaf",
    ("calves", "NOUN"): "calf",
    ("shelves", "NOUN"): "shelf",
}
_SPECIAL = words.WH_WORDS.union(FEATURES, LEMMAS, (word for word, _ in _TAGGED_LEMMAS), {"lay"})


def relabel(draft: Draft) -> None:
    relation, tag = draft.relation, draft.tag
    for id, label in enumerate(relation):
        if label in CHOSEN:
            label = relation[id] = CHOSEN[label](draft, id)
        elif label in RENAMED:
            label = relation[id] = RENAMED[label]
        old = tag[id]
        if old == "AUX":
            if label not in _AUXILIARY and _is_main_verb(draft, id):
                tag[id] = "VERB"
        elif old == "PUNCT" or label == "punct":
            # A word that is taken for punctuation would be left out of the diagram.
            if any(map(str.isalnum, draft.text[id])):
                tag[id] = "X" if old == "PUNCT" else old
                relation[id] = "dep" if label == "punct" else label
        elif old != "NOUN":
            tag[id] = RETAGGED.get((label, old), old)
    add_features(draft)


def add_features(draft: Draft) -> None:
    """Add the features that depend on the tree, or that spaCy leaves out."""
    for id, fine in enumerate(draft.fine):
        if fine in ("VB", "VBN"):
            _mark_verb(draft, id)
    if not _SPECIAL.isdisjoint(draft.lower):
        for id, word in enumerate(draft.lower):
            if word in _SPECIAL:
                _mark_word(draft, id, word)


def _is_main_verb(draft: Draft, id: int) -> bool:
    if draft.lemma[id] == "be":
        return bool(draft.child(id, "expl"))
    return bool(draft.child(id, "dobj", "obj", "xcomp", "ccomp"))


def _mark_verb(draft: Draft, id: int) -> None:
    if draft.tag[id] != "VERB":
        return
    if draft.fine[id] == "VB":
        if not draft.head[id] and not draft.child(id, "nsubj", "csubj", "aux", "mark", "expl"):
            draft.features[id] = "Mood=Imp|VerbForm=Fin"
    elif draft.child(id, "aux:pass", "auxpass", "agent", "obl:agent") or draft.relation[id] == "acl":
        draft.features[id] = "Tense=Past|VerbForm=Part|Voice=Pass"


def _mark_word(draft: Draft, id: int, word: str) -> None:
    draft.lemma[id] = LEMMAS.get(word) or _TAGGED_LEMMAS.get((word, draft.tag[id]), draft.lemma[id])
    if word == "lay" and draft.lemma[id] == "lie" and draft.child(id, "obj"):
        draft.lemma[id], draft.features[id] = "lay", "Tense=Pres|VerbForm=Fin"
    if word in FEATURES:
        if draft.tag[id] != "INTJ":
            draft.features[id] = _with(draft.features[id], FEATURES[word])
    elif word in words.WH_WORDS:
        if _opens_relative(draft, id):
            if draft.tag[id] != "SCONJ" and (word, draft.relation[id]) != ("that", "det"):
                draft.features[id] = "Poss=Yes|PronType=Rel" if word == "whose" else "PronType=Rel"
        elif word != "that":
            draft.features[id] = _with(draft.features[id], "PronType=Int")
        elif draft.tag[id] != "SCONJ":
            draft.features[id] = "Number=Sing|PronType=Dem"
        if draft.fine[id] == "WRB" and draft.relation[id] != "mark":
            draft.tag[id] = "ADV"


def _opens_relative(draft: Draft, id: int) -> bool:
    """Whether a word is in the first phrase of a relative clause, or of a clause conjoined to one."""
    clause = id
    for _ in range(5):
        head = draft.head[clause]
        if draft.relation[clause] == "acl:relcl" or (
            draft.relation[clause] == "conj" and draft.relation[head] == "acl:relcl"
        ):
            subject = draft.child(clause, "nsubj", "nsubj:pass")
            return head < id <= clause and (id <= subject or not subject or draft.lower[id] != "that")
        clause = head
    return False


@functools.cache
def _with(features: str, feature: str) -> str:
    name = feature.partition("=")[0] + "="
    return "|".join(
        sorted([feature, *(old for old in features.split("|") if old and not old.startswith(name))])
    )
