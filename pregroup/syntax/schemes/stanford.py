"""From basic Stanford dependencies, and the scheme of spaCy's English pipelines that grew from them."""

from __future__ import annotations

from pregroup.syntax.spacy import english
from pregroup.syntax.spacy.draft import Draft

# Stanford's labels, by those of spaCy.
RENAMED = {
    "abbrev": "appos",
    "adpcomp": "pcomp",
    "adpmod": "prep",
    "adpobj": "pobj",
    "complm": "mark",
    "compmod": "compound",
    "infmod": "acl",
    "mwe": "fixed",
    "nn": "compound",
    "num": "nummod",
    "number": "compound",
    "partmod": "acl",
    "possessive": "case",
    "purpcl": "advcl",
    "rcmod": "relcl",
    "tmod": "npadvmod",
    "vmod": "acl",
}
# Such files tend to have the Penn Treebank's tags alone.
_TAGS = {
    penn: tag
    for tag, penns in {
        "ADJ": "JJ JJR JJS",
        "ADP": "IN RP",
        "ADV": "RB RBR RBS WRB",
        "AUX": "MD",
        "CCONJ": "CC CONJ",
        "DET": "DT PDT WDT",
        "INTJ": "UH",
        "NOUN": "NN NNS",
        "NUM": "CD",
        "PART": "POS TO",
        "PRON": "PRP PRP$ WP WP$ EX",
        "PROPN": "NNP NNPS",
        "PUNCT": ". , : `` '' -LRB- -RRB- HYPH",
        "SYM": "$ #",
        "VERB": "VB VBD VBG VBN VBP VBZ",
    }.items()
    for penn in penns.split()
}
_BE = ("am", "are", "is", "was", "were", "been", "being", "'m", "'re")


def convert(draft: Draft) -> None:
    for id in range(1, len(draft.head)):
        label, tag, fine = draft.relation[id], draft.tag[id], draft.fine[id]
        if fine not in _TAGS:
            fine = draft.fine[id] = tag if tag in _TAGS else _guessed(draft, id)
        tag = draft.tag[id] = _TAGS.get(fine, tag) if tag == "X" else _TAGS.get(tag, tag)
        if tag in ("VERB", "AUX") and draft.lower[id] in _BE:
            draft.lemma[id] = "be"
        if fine == "TO" and label == "prep":
            draft.tag[id] = "ADP"
        draft.relation[id] = RENAMED.get(label, label) if draft.head[id] else "ROOT"
    for id, label in enumerate(draft.relation):
        if label == "acl" and draft.tag[draft.head[id]] == "VERB":
            draft.relation[id] = "advcl"
    english.convert(draft)


def _guessed(draft: Draft, id: int) -> str:
    """As much of a Penn tag as the conversion needs, where a file has UD's tags alone."""
    if draft.lower[id] == "to" and draft.relation[id] == "aux":
        return "TO"
    form = draft.features[id]
    return "VBP" if draft.tag[id] in ("VERB", "AUX") and ("Fin" in form or "VerbForm" not in form) else ""
