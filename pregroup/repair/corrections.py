"""Corrections of single words that need the table of readings, but no search."""

from __future__ import annotations

import math

from pregroup.repair import weights
from pregroup.repair.candidates import table_costs
from pregroup.repair.readings import Reading, entry, is_known, reading_of
from pregroup.repair.rewriting import describe, retag
from pregroup.repair.sentence import Sentence
from pregroup.syntax.spacy.draft import Draft
from pregroup.syntax.spacy.english.words import GIVEN_NAMES


def match_conjuncts(draft: Draft) -> list[str]:
    """Make a verb of a lone noun that is joined to a verb and has its form, as in "sings and dances"."""
    changes = []
    for id, relation in enumerate(draft.relation):
        if relation != "conj" or draft.tag[id] != "NOUN" or draft.tag[verb := draft.head[id]] != "VERB":
            continue
        reading, parsed = Reading(reading_of(draft, verb).tag, "intransitive"), reading_of(draft, id)
        is_lone = id == verb + 2 and draft.children[id] == [id - 1] and draft.relation[id - 1] == "cc"
        if is_lone and entry(draft.lower[id]).costs.get(reading, math.inf) < weights.ILL_FORMED:
            retag(draft, id, reading, parsed)
            draft.fine[id], draft.features[id] = draft.fine[verb], draft.features[verb]
            changes.append(describe(draft, id, reading, parsed))
    return changes


def correct_names(sentence: Sentence) -> list[str]:
    """Make common words of the "names" that have no capital, or have it only for standing first.

    A given name that was taken for a common noun becomes a name.
    """
    draft, changes = sentence.draft, []
    for id in sentence.words:
        if draft.tag[id] == "NOUN" and draft.text[id].istitle() and _is_given_name(draft.lower[id]):
            retag(draft, id, Reading("NNP", "head"), Reading("NN", "head"))
            changes.append(describe(draft, id, Reading("NNP", "head"), Reading("NN", "head")))
        if draft.tag[id] != "PROPN" or draft.child(id, "flat"):
            continue
        first = id == sentence.words[0] and not "".join(draft.text[id + 1 : id + 2]).istitle()
        if not (first or draft.text[id].islower()):
            continue
        costs = table_costs(draft.lower[id], "initial" if draft.text[id][0].isupper() else "lower")
        use = "modifier" if draft.relation[id] in ("compound", "amod") else "head"
        options = [Reading("NN", use), Reading("NNS", use)] + [Reading("JJ")] * (use == "modifier")
        best = min(options, key=lambda reading: costs.get(reading, math.inf))
        name = Reading("NNP", use)
        if is_known(draft.lower[id]) and costs.get(best, math.inf) + weights.COMMON_WORD < costs.get(
            name, weights.UNSEEN
        ):
            retag(draft, id, best, name)
            if use == "modifier":
                draft.relation[id] = "amod" if best.tag == "JJ" else "compound"
            changes.append(describe(draft, id, best, name))
    return changes


def _is_given_name(word: str) -> bool:
    """Whether it is one, and seldom anything else, as "bill" is."""
    return word in GIVEN_NAMES and entry(word).costs.get(Reading("NN", "head"), math.inf) > weights.ODD


def join_names(sentence: Sentence) -> list[str]:
    """Make one flat name of two words that are names and nothing else, as "Harbour Bridge" is not."""
    draft, changes = sentence.draft, []
    for id in sentence.words:
        pair = (id, draft.head[id])
        if (
            pair[1] == id + 1
            and draft.relation[id] == "compound"
            and all(_is_name(draft, word) for word in pair)
        ):
            draft.promote(id, "flat")
            changes.append(f'read "{draft.text[id]} {draft.text[id + 1]}" as one name')
    return changes


def _is_name(draft: Draft, id: int) -> bool:
    if draft.tag[id] != "PROPN" or not draft.text[id].istitle():
        return False
    costs = entry(draft.lower[id]).costs
    return not is_known(draft.lower[id]) or all(
        reading.tag == "NNP" or cost > weights.ODD for reading, cost in costs.items()
    )
