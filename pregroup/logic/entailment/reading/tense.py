"""Keeping "won" from following from "will win" or "was winning". Only a plain clash is marked."""

from __future__ import annotations

from collections.abc import Sequence

from pregroup.logic.entailment.english import words
from pregroup.logic.terms.contexts import HOLDS_IN
from pregroup.logic.terms.expressions import Constant, Term
from pregroup.logic.worlds.demands import atom_of
from pregroup.syntax.tree import Token, Tree


def with_tense(hypothesis: Term, claim: Sequence[Tree], premises: Sequence[Tree]) -> Term:
    """The hypothesis, with its main predicate in its tense's context if the premises only have another."""
    for tree in claim:
        name, own = tree.root.lemma.lower(), tense_of(tree.root, tree)
        uses = [(token, other) for other in premises for token in other.tokens if token.lemma.lower() == name]
        theirs = [tense_of(token, other) for token, other in uses]
        # The tense of a word such as "cut" is only the parser's guess, so the spellings must differ too.
        if own and theirs and all(each and each[0] != own[0] and each[1] != own[1] for each in theirs):
            hypothesis = _marked(hypothesis, name, Constant(own[0]))
        elif uses and _is_completed(tree.root, tree) and all(_is_ongoing(*use) for use in uses):
            hypothesis = _marked(hypothesis, name, Constant("completed"))
    return hypothesis


def tense_of(predicate: Token, tree: Tree) -> tuple[str, str] | None:
    """The time that a predicate is said of, and the word that shows it."""
    verbs = [word for word in tree.children[predicate.id] if word.relation.startswith(("aux", "cop"))]
    first = [*verbs, predicate][0]
    if first.lemma in ("will", "shall"):
        return "future", first.text
    if first.feature("VerbForm") != "Fin" or not first.feature("Tense"):
        return None
    # "Has won" and "is built" are of the past as much as of the present.
    if first.feature("Tense") == "Pres" and any(
        word.feature("Tense") == "Past" for word in (*verbs, predicate)
    ):
        return None
    return "past" if first.feature("Tense") == "Past" else "present", first.text


def _is_ongoing(verb: Token, tree: Tree) -> bool:
    auxiliaries = [word for word in tree.children[verb.id] if word.relation.startswith("aux")]
    progressive = any(word.text.lower().endswith("ing") for word in (verb, *auxiliaries))
    return verb.tag == "VERB" and progressive and any(word.lemma == "be" for word in auxiliaries)


def _is_completed(verb: Token, tree: Tree) -> bool:
    """Whether a clause says that an end was reached. Whoever was singing sang, but perhaps not a song."""
    dependents = tree.children[verb.id]
    bounded = any(word.relation.startswith(("obj", "obl", "nsubj:pass", "compound")) for word in dependents)
    over = verb.feature("Tense") == "Past" or any(word.text in ("will", "did") for word in dependents)
    present = verb.feature("Voice") == "Pass" and any(word.text in ("is", "are") for word in dependents)
    endless = verb.lemma in words.ACTIVITIES and not bounded
    return over and not (present or endless or _is_ongoing(verb, tree))


def _marked(term: Term, name: str, time: Constant) -> Term:
    if (atom := atom_of(term)) and atom.predicate == name:
        return HOLDS_IN(time, term)
    return term.map(lambda part: _marked(part, name, time))
