"""What a verb's form says and a term does not: "won" follows from neither "will win" nor "was winning"."""

from collections.abc import Sequence

from pregroup.analysis.phrases.attitudes import signature_of
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.trees import head_of, lemmas_of, related
from pregroup.logic.terms.contexts import HOLDS_IN
from pregroup.logic.terms.expressions import Constant, Term
from pregroup.logic.worlds.demands import atom_of
from pregroup.syntax.tree import Token, Tree

_RESULT = "by-now"


def with_tense(hypothesis: Term, claim: Sequence[Tree], premises: Sequence[Tree]) -> Term:
    """The hypothesis, with each predicate in its tense's context if the premises only have it in another."""
    for tree, word in ((each, word) for each in claim for word in each.tokens):
        own, form, name = tense_of(word, tree), _complement(word, tree), word.lemma.lower()
        if not (own or form):
            continue
        uses = [(token, other) for other in premises for token in other.tokens if _says(token, word)]
        if form and uses and all(_means_otherwise(name, form, _complement(*use)) for use in uses):
            hypothesis = _marked(hypothesis, name, Constant(form))
        if not own:
            continue
        theirs = [tense_of(_governor(token, other, word, tree), other) for token, other in uses]
        if not uses and word.tag != "NOUN":
            # It can only follow by a paraphrase, as "is outside" does from "is in the park".
            theirs = [*filter(None, (tense_of(token, other) for other in premises for token in other.tokens))]
        # The tense of a word such as "cut" is only the parser's guess, so the spellings must differ too.
        if theirs and all(each and _differ(each[0], own[0]) and each[1] != own[1] for each in theirs):
            hypothesis = _marked(hypothesis, name, Constant(own[0]))
        elif uses and _is_completed(word, tree) and all(is_ongoing(*use) for use in uses):
            hypothesis = _marked(hypothesis, name, Constant("completed"))
    return hypothesis


def _says(token: Token, word: Token) -> bool:
    name, other = token.lemma.lower(), word.lemma.lower()
    verbs = token.tag == "VERB" and WORDS["light_verbs"].isdisjoint((name, other))
    part = wordnet.TAGS[word.tag] if word.tag in ("NOUN", "ADJ") or (verbs and word.tag == "VERB") else ""
    return name == other or (name, other) in words.IMPLIED or wordnet.is_kind_of(name, other, part)


def is_dated(phrase: Token) -> bool:
    """Whether a phrase says when, or for how long."""
    noun = phrase.lemma.removesuffix("s") if phrase.tag == "PROPN" else phrase.lemma
    return phrase.tag == "NUM" or words.is_time(noun)


def _complement(verb: Token, tree: Tree) -> str:
    """The form of the clause that a verb takes, if it has one: "to", "ing" or "that"."""
    for clause in related(tree, verb, "xcomp", "ccomp"):
        if "to" in lemmas_of(tree, clause, "mark"):
            return "to"
        return "that" if tense_of(clause, tree) else "ing" * (clause.tag == "VERB")
    return ""


def _means_otherwise(verb: str, form: str, other: str) -> bool:
    """To remember to lock it is not to remember locking it, though to begin to is to begin locking it."""
    if {form, other} == {"to", "ing"}:
        return verb not in WORDS["either_form"]
    return {form, other} == {"to", "that"} and signature_of(verb, "to") != signature_of(verb, "that")


def _governor(token: Token, premise: Tree, word: Token, claim: Tree) -> Token:
    """The verb that dates the noun of "slept in a bed" or "took a walk", against "is in a bed" or "walks"."""
    reworded = word.tag == "VERB" or lemmas_of(claim, word, "case")
    return premise.token(token.head) if reworded and token.relation in ("obj", "obl") else token


def _differ(time: str, other: str) -> bool:
    return time != other and (_RESULT not in (time, other) or "future" in (time, other))


def time_of(predicate: Token, tree: Tree) -> str:
    """The time in `tense_of`, or "" if it has none."""
    return (tense_of(predicate, tree) or ("",))[0]


def is_timeless(tree: Tree, verb: Token) -> bool:
    """Whether a clause is in neither the past nor the progressive."""
    forms = [verb] * (verb.tag == "VERB") + related(tree, verb, "aux")
    ongoing = any(each.text.endswith("ing") and each.text != each.lemma for each in forms)
    return not ongoing and time_of(verb, tree) != "past"


def tense_of(predicate: Token, tree: Tree) -> tuple[str, str] | None:
    """The time that a predicate is said of, and the word that shows it."""
    verbs = related(tree, predicate, "aux", "cop")
    first = [*verbs, predicate][0]
    if predicate.relation.startswith(("aux", "cop")):
        return None
    if first.lemma in ("will", "shall"):
        return "future", first.text
    if first.feature("VerbForm") != "Fin" or not first.feature("Tense"):
        shares = predicate.relation == "conj" and not verbs and predicate.tag in ("VERB", "ADJ")
        return tense_of(tree.token(predicate.head), tree) if shares else None
    if first.feature("Tense") == "Pres" and "Past" in (word.feature("Tense") for word in (*verbs, predicate)):
        # "Has lived" is of the past, but "is built" and "has been running" are of the present too.
        over = first.lemma == "have" and not (predicate.text.endswith("ing") or predicate.feature("Voice"))
        return "past" if over else _RESULT, first.text
    return "past" if first.feature("Tense") == "Past" else "present", first.text


def is_ongoing(verb: Token, tree: Tree) -> bool:
    """Not so in "after crossing", "having crossed" or "finished crossing"."""
    auxiliaries = related(tree, verb, "aux")
    progressive = any(word.text.lower().endswith("ing") for word in (verb, *auxiliaries))
    if not progressive or verb.tag != "VERB":
        return False
    if auxiliaries:
        return any(word.lemma == "be" for word in auxiliaries)
    governors = [*tree.children[verb.id], head_of(tree, verb)]
    return not any(word.lemma in WORDS["afterwards"] for word in governors)


def _is_completed(verb: Token, tree: Tree) -> bool:
    """Whether a clause says that an end was reached. Whoever was singing sang, but perhaps not a song."""
    dependents = tree.children[verb.id]
    bounded = related(tree, verb, "obj", "obl", "nsubj:pass", "compound")
    over = verb.feature("Tense") == "Past" or any(word.text in ("will", "did") for word in dependents)
    present = verb.feature("Voice") == "Pass" and any(word.text in ("is", "are") for word in dependents)
    endless = verb.lemma in WORDS["states"] or (verb.lemma in WORDS["activities"] and not bounded)
    return over and not (present or endless or is_ongoing(verb, tree))


def _marked(term: Term, name: str, time: Constant) -> Term:
    if (atom := atom_of(term)) and atom.predicate == name:
        return HOLDS_IN(time, term)
    return term.map(lambda part: _marked(part, name, time))
