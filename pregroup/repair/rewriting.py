"""Writing the search's analysis into the tree, and saying what changed."""

from __future__ import annotations

from collections.abc import Sequence

from pregroup.repair.chart import Analysis
from pregroup.repair.readings import VERB_TAGS, Reading, entry
from pregroup.syntax.draft import Draft
from pregroup.syntax.english.labels import add_features

# For each Penn tag: the UD tag, its features, and what to call it.
_TAGS = {
    "NN": ("NOUN", "Number=Sing", "a noun"),
    "NNS": ("NOUN", "Number=Plur", "a noun"),
    "NNP": ("PROPN", "Number=Sing", "a name"),
    "VB": ("VERB", "VerbForm=Inf", "a verb"),
    "VBP": ("VERB", "Tense=Pres|VerbForm=Fin", "a verb"),
    "VBZ": ("VERB", "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin", "a verb"),
    "VBD": ("VERB", "Tense=Past|VerbForm=Fin", "a verb"),
    "VBN": ("VERB", "Tense=Past|VerbForm=Part", "a participle"),
    "VBG": ("VERB", "Tense=Pres|VerbForm=Part", "a participle"),
    "MD": ("AUX", "VerbForm=Fin", "a modal"),
    "JJ": ("ADJ", "Degree=Pos", "an adjective"),
    "RB": ("ADV", "", "an adverb"),
    "WRB": ("ADV", "", "an adverb"),
    "RP": ("ADP", "", "a particle"),
    "IN": ("ADP", "", "a preposition"),
    "TO": ("PART", "", "the mark of an infinitive"),
    "POS": ("PART", "", "a possessive"),
    "DT": ("DET", "", "a determiner"),
    "PDT": ("DET", "", "a determiner"),
    "PRP": ("PRON", "PronType=Prs", "a pronoun"),
    "PRP$": ("PRON", "Poss=Yes|PronType=Prs", "a possessive"),
    "WP": ("PRON", "", "a pronoun"),
    "CC": ("CCONJ", "", "a conjunction"),
    "CD": ("NUM", "NumType=Card", "a number"),
    ",": ("PUNCT", "", "a comma"),
}
_TAGS_BY_USE = {("IN", "mark"): "SCONJ", ("DT", "head"): "PRON"}
_VERBS = {
    "intransitive": "an intransitive verb",
    "transitive": "a transitive verb",
    "ditransitive": "a verb with two objects",
    "auxiliary": "an auxiliary",
    "copula": "a copula",
}
_CLAUSAL = {"nsubj": "csubj", "obj": "xcomp", "obl": "advcl", "nmod": "acl"}


def rewrite(draft: Draft, ids: Sequence[int], parsed: dict[int, Reading], analysis: Analysis) -> str:
    """Give the words `ids` this analysis, in place of their `parsed` readings. Returns the notice."""
    (old_root,) = (id for id in ids if not draft.head[id])
    root = ids[analysis.root]
    for id in [old_root, *draft.descendants(old_root)]:
        draft.attach(id, root, "punct")
    draft.attach(root, 0, "root")
    for dependent, head, relation in analysis.arcs:
        draft.attach(ids[dependent], ids[head], relation)
    chosen = {id: candidate.reading for id, candidate in zip(ids, analysis.chosen, strict=True)}
    passives = [
        id for id, word in zip(ids, analysis.chosen, strict=True) if word.form.inflection == "passive"
    ]
    _tidy_arcs(draft, chosen, passives)
    for id, reading in chosen.items():
        _retag(draft, id, reading, parsed[id])
    add_features(draft)
    changes = [
        f'"{draft.text[id]}" as {_name(reading)}' + f", not {_name(parsed[id])}" * (parsed[id].tag in _TAGS)
        for id, reading in chosen.items()
        if _name(reading) != _name(parsed[id])
    ]
    return "read " + "; ".join(changes) if changes else f'rebuilt the tree under "{draft.text[root]}"'


def _tidy_arcs(draft: Draft, chosen: dict[int, Reading], passives: list[int]) -> None:
    """Where UD's tree is not quite that of the cups."""
    for id, reading in chosen.items():
        head, relation = draft.head[id], draft.relation[id]
        if relation in ("aux", "cop"):
            for child in list(draft.children[id]):
                draft.attach(child, head)
        elif relation == "conj" and draft.relation[head] == "conj":
            draft.attach(id, draft.head[head])
        elif reading.tag == "VBG" and not draft.child(id, "aux"):
            draft.relation[id] = _CLAUSAL.get(relation, relation)
    for id in passives:
        if auxiliaries := [child for child in draft.children[id] if draft.relation[child] == "aux"]:
            draft.relation[max(auxiliaries)] = "aux:pass"
        for child in draft.children[id]:
            if draft.relation[child] in ("nsubj", "csubj"):
                draft.relation[child] += ":pass"
            elif draft.relation[child] == "obl" and draft.lower[draft.child(child, "case")] == "by":
                draft.relation[child] = "obl:agent"


def _retag(draft: Draft, id: int, reading: Reading, parsed: Reading) -> None:
    fine = reading.tag
    if fine == "VB":
        verb = draft.head[id] if reading.use in ("auxiliary", "copula") else id
        leads = not any(draft.relation[c] in ("aux", "aux:pass") and c < id for c in draft.children[verb])
        fine = "VBP" if leads and draft.child(verb, "nsubj", "nsubj:pass") else fine
    tag, features, _ = _TAGS[fine]
    if reading.tag != parsed.tag or (fine in (*VERB_TAGS, "VBP") and reading != parsed):
        word = draft.lower[id]
        draft.lemma[id] = draft.text[id] if fine == "NNP" else entry(word).lemmas.get(reading.tag, word)
        draft.fine[id], draft.features[id] = fine, features
    if reading != parsed or draft.tag[id] != "PART":
        draft.tag[id] = "AUX" if reading.use in ("auxiliary", "copula") else _TAGS_BY_USE.get(reading, tag)
    if draft.tag[id] == "NOUN" and draft.lemma[id] != draft.lemma[id].lower():
        draft.lemma[id] = entry(draft.lower[id]).lemmas.get(reading.tag, draft.lower[id])


def _name(reading: Reading) -> str:
    if reading.is_verb:
        return _VERBS.get(reading.use, "a verb with a clause")
    if reading == ("IN", "mark"):
        return "a conjunction"
    return _TAGS[reading.tag][2] if reading.tag in _TAGS else "something else"
