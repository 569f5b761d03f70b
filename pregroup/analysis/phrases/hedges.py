"""Phrases that keep their clause from being asserted. Each adds a silent adverb that names a context."""

from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.nodes import Node, gap
from pregroup.analysis.phrases.phrase import Mark

HEDGE = "advmod:hedge"


def find_hedges(words: list[Node]) -> None:
    for word in words:
        if circumstances := word.token.note(Mark.WITHIN):
            word.lemma += f"({circumstances})"
        if context := word.token.note(Mark.HOLDS_IN) or ("should" if _is_due(word) else ""):
            gap(word, HEDGE).lemma = context
        if word.head and _is_proviso(word):
            gap(word.head, HEDGE).lemma = "qualified"
        elif word.kind == "obl" and word.head and (context := _context(word, word.head)):
            gap(word.head, HEDGE).lemma = context


def is_predicted(clause: Node) -> bool:
    return bool(clause.find("aux", where=lambda aux: aux.lemma in ("will", "would")))


def _is_proviso(word: Node) -> bool:
    """ "Weather permitting", and "pending approval" whichever of its words a parser takes for the head."""
    opener = word.start.word if word.kind in ("obl", "advcl") and word.children else ""
    if (
        opener.endswith("ing")
        and f"{opener}_*" in english.PROVISOS | english.OPENING_FRAMES
        and not word.find("case", "mark")
    ):
        return True
    before = word.find("nsubj", "compound") and not word.find("aux", "cop", "case", "obj")
    return bool(before) and word.token.text.lower() in ("permitting", "willing")


def _is_due(verb: Node) -> bool:
    """Whether it only "was to" be done."""
    markers = verb.find("mark", among={"to"})
    return any(aux.lemma == "be" and aux.id < mark.id for mark in markers for aux in verb.find("aux"))


def _context(phrase: Node, clause: Node) -> str:
    for marker in phrase.find("case", where=lambda word: word.token.text.lower() == "according"):
        marker.lemma = "according"
        return "reported"
    keys = {f"{phrase.preposition}_{noun}" for noun in (phrase.lemma, "*")}
    keys |= {f"{phrase.preposition}_{phrase.lemma}_{noun.preposition}" for noun in phrase.find("nmod")}
    keys |= {f"{phrase.preposition}-{phrase.word}"} if not phrase.find("det", "amod", "nmod") else set()
    opens = any(phrase.id < subject.id for subject in clause.find("nsubj", "expl"))
    # "With more money, the school will hire teachers" may mean that it would.
    supposed = phrase.preposition in ("with", "given", "under", "upon") and is_predicted(clause)
    if keys & english.PROVISOS or (opens and supposed):
        return "qualified"
    # "For Bob, it is a comedy" is his opinion.
    judged = phrase.preposition in ("for", "to") and phrase.tag in ("PROPN", "PRON") and clause.find("cop")
    framed = opens and (judged or keys & english.OPENING_FRAMES) and phrase.word != "cases"
    return "alleged" if framed or (phrase.lemma in english.FRAMES and phrase.preposition == "in") else ""
