"""Phrases that keep their clause from being asserted. Each adds a silent adverb that names a context."""

from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.nodes import Node, gap
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.spans import Line

HEDGE, QUALIFIED = "advmod:hedge", "qualified"


def find_hedges(line: Line) -> None:
    for word in line.words:
        if circumstances := word.token.note(Mark.WITHIN):
            word.lemma += f"({circumstances})"
        if context := word.token.note(Mark.HOLDS_IN) or ("should" if _is_due(word) else ""):
            gap(word, HEDGE).lemma = context
        if not (clause := word.head):
            continue
        if word.lemma in english.FREQUENCIES and word.kind == "advmod" and _is_of_alternatives(word, clause):
            word.relation = HEDGE
        elif _is_proviso(word) or (word.kind == "obl" and _is_condition(word, clause)):
            _hedge(clause, word, QUALIFIED)
        elif word.kind == "nmod" and _preposition(word) in ("accord-to", "according-to"):
            # A parser may hang the source on the last noun.
            for above in [each for each in word.ancestors() if each.find("nsubj")][:1]:
                gap(above, HEDGE).lemma = "reported"
        elif word.kind == "obl" and (context := _frame(word, clause)):
            _hedge(clause, word, context)


def _is_of_alternatives(adverb: Node, verb: Node) -> bool:
    """Who "always sings or dances" need do neither always, so that counts no one verb's eventualities."""
    others = verb.find("conj", where=lambda c: c.conjunct.kind == "or" and not c.find("nsubj", "expl"))
    own = any(other.find("advmod", among=english.OPERATORS | english.NEGATIONS) for other in others)
    said = verb.tag in ("VERB", "ADJ") and adverb.id < verb.id
    return bool(others) and said and not own and not verb.find("cc:preconj")


def _hedge(clause: Node, phrase: Node, context: str) -> None:
    """A phrase that opens a sentence may govern its later clauses too."""
    later = clause.find("conj", where=lambda c: c.find("nsubj", "expl") and not c.find("cc", among={"but"}))
    apart = clause.find("advcl", where=lambda each: each.subordinator in english.CONCESSIONS)
    later += [c for c in apart + clause.find("parataxis") if c.id > phrase.id and c.find("nsubj", "expl")]
    for each in [clause, *later] if _opens(phrase, clause) else [clause]:
        gap(each, HEDGE).lemma = context


def is_predicted(clause: Node) -> bool:
    return bool(clause.find("aux", where=lambda aux: aux.lemma in ("will", "would")))


def _is_proviso(word: Node) -> bool:
    """ "Weather permitting", and "pending approval" whichever of its words a parser takes for the head."""
    opener = word.start.word if word.kind in ("obl", "advcl") and word.children else ""
    if opener.endswith("ing") and f"{opener}_*" in english.PROVISOS and not word.find("case", "mark"):
        return True
    before = word.find("nsubj", "compound") and not word.find("aux", "cop", "case", "obj")
    return bool(before) and word.token.text.lower() in ("permitting", "willing")


def _is_due(verb: Node) -> bool:
    """Whether it only "was to" be done."""
    markers = verb.find("mark", among={"to"})
    return any(aux.lemma == "be" and aux.id < mark.id for mark in markers for aux in verb.find("aux"))


def _is_condition(phrase: Node, clause: Node) -> bool:
    """A phrase that opens its clause may be a condition, unless its preposition is listed as plain."""
    name, keys, opens = _preposition(phrase), _keys(phrase), _opens(phrase, clause)
    if keys & english.PROVISOS or (opens and name and name.rpartition("-")[2] not in english.PLAIN_OPENERS):
        return True
    # "With more money, the school will hire teachers" may mean that it would.
    if is_predicted(clause) and (name == "without" or (opens and name in ("with", "under", "upon"))):
        return True
    # So may a rule: "plants die without water", "in an emergency, the doors open".
    ongoing = not clause.passive and clause.find("aux", where=lambda aux: aux.lemma in ("be", "have"))
    if ongoing or clause.past:
        return False
    if name == "without":
        nouns = clause.find("nsubj", where=lambda noun: noun.tag == "NOUN" and not noun.quantity)
        return any(not noun.find("det", "nmod:poss") for noun in nouns)
    return name in ("in", "on", "upon") and phrase.lemma in english.CONTINGENCIES and not phrase.is_definite


def _frame(phrase: Node, clause: Node) -> str:
    """The context of what is only said to be so, as it is "in theory"."""
    for marker in phrase.find("case", where=lambda word: word.token.text.lower() == "according"):
        marker.lemma = "according"
        return "reported"
    if phrase.lemma == "theory" and phrase.find("compound", "amod", among=english.FIELDS):
        return ""
    # "For Bob, it is a comedy" is his opinion.
    judged = phrase.preposition in ("for", "to") and phrase.tag in ("PROPN", "PRON") and clause.find("cop")
    framed = _opens(phrase, clause) and (judged or _keys(phrase) & english.OPENING_FRAMES)
    fictive = phrase.lemma in english.FRAMES and phrase.preposition == "in"
    return "alleged" if fictive or (framed and phrase.word != "cases") else ""


def _preposition(phrase: Node) -> str:
    """All its words, which are not yet one if they are "in case of"."""
    return "-".join(word.lemma for marker in phrase.find("case") for word in marker.descendants())


def _keys(phrase: Node) -> set[str]:
    """The ways in which a table may list a prepositional phrase."""
    name = _preposition(phrase)
    keys = {f"{name}_{noun}" for noun in (phrase.lemma, "*")}
    keys |= {f"{name}_{phrase.lemma}_{noun.preposition}" for noun in phrase.find("nmod")}
    return keys if phrase.find("det", "amod", "nmod") else keys | {f"{name}-{phrase.word}"}


def _opens(phrase: Node, clause: Node) -> bool:
    return any(phrase.id < subject.id for subject in clause.find("nsubj", "expl"))
