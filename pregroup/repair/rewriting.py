"""Writing the search's analysis into the tree, and saying what changed."""

from __future__ import annotations

from pregroup.repair.agreement import SUBJECT_GAP
from pregroup.repair.chart import Analysis
from pregroup.repair.readings import VERB_TAGS, Reading, entry
from pregroup.repair.sentence import Sentence
from pregroup.syntax.spacy.draft import Draft
from pregroup.syntax.spacy.english.labels import add_features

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
    "WP$": ("PRON", "Poss=Yes", "a possessive"),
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


def rewrite(sentence: Sentence, analysis: Analysis) -> list[str]:
    """Give a sentence this analysis in place of the parser's, and list the changes."""
    draft, ids, parsed = sentence.draft, sentence.words, sentence.readings
    root = ids[analysis.root]
    for id in (*ids, *sentence.marks):
        draft.attach(id, root, "punct")
    draft.attach(root, 0, "root")
    for dependent, head, relation in analysis.arcs:
        draft.attach(ids[dependent], ids[head], relation)
    words = dict(zip(ids, analysis.chosen, strict=True))
    chosen = {id: word.reading for id, word in words.items()}
    _tidy_arcs(draft, chosen, [id for id, word in words.items() if word.form.inflection == "passive"])
    for id, reading in chosen.items():
        retag(draft, id, reading, parsed[id])
    add_features(draft)
    changes = [
        describe(draft, id, chosen[id], parsed[id]) for id in ids if _name(chosen[id]) != _name(parsed[id])
    ]
    return changes or [f'rebuilt the tree under "{draft.text[root]}"']


def _tidy_arcs(draft: Draft, chosen: dict[int, Reading], passives: list[int]) -> None:
    """Where UD's tree is not quite that of the cups."""
    for id, reading in chosen.items():
        head, relation = draft.head[id], draft.relation[id]
        if relation in ("aux", "cop"):
            for child in [child for child in draft.children[id] if draft.relation[child] != "fixed"]:
                draft.attach(child, head)
        elif relation == SUBJECT_GAP:
            draft.relation[id] = "ccomp"
            if subject := draft.child(head, "obj"):
                draft.attach(subject, id, "nsubj")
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


def retag(draft: Draft, id: int, reading: Reading, parsed: Reading) -> None:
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
    if fine == "WP" and draft.relation[id] == "det":
        draft.tag[id] = "DET"
    if draft.tag[id] == "NOUN" and draft.lemma[id] != draft.lemma[id].lower():
        draft.lemma[id] = entry(draft.lower[id]).lemmas.get(reading.tag, draft.lower[id])


def describe(draft: Draft, id: int, reading: Reading, parsed: Reading) -> str:
    before = f", not {_name(parsed)}" if parsed.tag in _TAGS else ""
    return f'read "{draft.text[id]}" as {_name(reading)}{before}'


def _name(reading: Reading) -> str:
    if reading.is_verb:
        return _VERBS.get(reading.use, "a verb with a clause")
    if reading == ("IN", "mark"):
        return "a conjunction"
    if reading.tag in ("VB", "VBZ", "VBD"):
        return "a modifier"
    return _TAGS[reading.tag][2] if reading.tag in _TAGS else "something else"
