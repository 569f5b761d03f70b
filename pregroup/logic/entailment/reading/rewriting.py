"""Changes to a whole reading, which give some constructions the force that they have in an argument."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pregroup.analysis.phrases.english import DEFINITE
from pregroup.analysis.phrases.scales import Scales
from pregroup.logic.entailment.english import words
from pregroup.logic.entailment.reading.attachments import lemmas_of
from pregroup.logic.entailment.reading.classes import IN_SOME_RESPECT
from pregroup.logic.entailment.reading.tense import is_dated, time_of
from pregroup.logic.entailment.shapes import conjuncts, measure_of
from pregroup.logic.terms.contexts import HOLDS_IN, SOUGHT
from pregroup.logic.terms.expressions import (
    Application,
    Builtin,
    Constant,
    Lambda,
    Number,
    Term,
    Variable,
    join,
)
from pregroup.logic.terms.ontology import both, negate, reln
from pregroup.syntax.tree import Tree


def rewritten(term: Term, trees: Sequence[Tree], scales: Scales) -> Term:
    tokens = [token for tree in trees for token in tree.tokens]
    if any(token.feature("Degree") == "Sup" for token in tokens) and all(
        token.text != "than" for token in tokens
    ):
        term = _without_ties(term)
    relative = {adjective for tree in trees for adjective in _relative(tree)}
    term = _in_some_respect(term, relative) if relative else term
    term = _as_worded(term) if any(token.lemma in words.AVERSIONS for token in tokens) else term
    return _with_denials(_with_equatives(term, trees, scales))


def pooled(term: Term, trees: Sequence[Tree], claimed: bool) -> Term:
    """An amount that may be shared gives nothing of each sharer, though it follows from each one's."""
    for group in (group for tree in trees for group in _pooling(tree)):
        shared = HOLDS_IN(Constant(group), term)
        return join("or", term, shared) if claimed else shared
    return term


def _as_worded(term: Term) -> Term:
    """What is shunned may be neither widened nor narrowed: a second context has its denial."""
    match term:
        case Application(Builtin("holds-in"), (Constant(name), content)) if name == SOUGHT:
            return both(term, HOLDS_IN(Constant("shunned"), negate(content)))
    return term.map(_as_worded)


def _pooling(tree: Tree) -> Iterator[str]:
    """A context for "Ann and Bob paid 50 dollars", which may be each one's amount or their sum."""
    verb, children = tree.root, tree.children
    own = children[verb.id]
    if not {"each", "both", "apiece", "all"}.isdisjoint(token.lemma for token in tree.tokens):
        return
    amounts = [word for noun in own if noun.relation == "obj" for word in (noun, *children[noun.id])]
    counted = any(word.tag == "NUM" and word.lemma not in ("one", "1") for word in amounts)
    joint = any(word.lemma in words.COLLECTIVES for word in (verb, *own) if word is verb or word.tag == "ADV")
    sharers = [word for word in own if word.relation.startswith("nsubj") and (counted or joint)]
    for noun in (noun for noun in sharers if noun.feature("Number") == "Plur" and noun.tag == "NOUN"):
        determiners = {word.lemma for word in children[noun.id] if word.relation in ("det", "nummod")}
        # "Spiders have eight legs" is said of each, and "tigers are rare" of none.
        if determiners & DEFINITE or (not determiners and verb.tag == "ADJ"):
            yield "together"
    sharers += [word for word in own if word.relation == "obj" and verb.lemma in ("merge", "mix", "combine")]
    # So may 200 workers be shared "in France and Spain".
    phrases = (word for head in (verb, *amounts) for word in children[head.id])
    sharers += [word for word in phrases if counted and word.relation in ("obl", "nmod")]
    for first in sharers:
        others = [word for word in children[first.id] if word.relation == "conj"]
        if any(word.lemma == "and" for other in others for word in children[other.id]):
            yield "-".join(["among", *sorted(word.lemma.lower() for word in (first, *others))])


def _relative(tree: Tree) -> Iterator[str]:
    """The adjectives that hold only in some respect: "extinct in Britain", "old enough"."""
    adverbs = (
        word for word in tree.tokens if word.lemma in ("enough", "mostly") and word.relation == "advmod"
    )
    yield from (head.lemma for word in adverbs if (head := tree.token(word.head)).tag == "ADJ")
    for word in (token for token in tree.tokens if token.tag == "ADJ"):
        noun = tree.token(word.head) if word.relation == "amod" else word
        later = [each for each in tree.children[noun.id] if each.id > noun.id]
        # "Quick to anger", "a hard nut to find", "the main suspect in the case".
        clauses = (each for each in later if each.relation in ("advcl", "acl") and each.tag == "VERB")
        aimed = any("to" in lemmas_of(tree, each, "mark") for each in clauses)
        aimed = aimed and (noun is word or word.lemma in words.EASE) and not word.feature("NumType")
        limited = word.lemma in words.SINGLING and any(each.relation[:3] in ("acl", "nmo") for each in later)
        if limited or (aimed and word.lemma not in words.COMPLEMENT_OPTIONAL):
            yield word.lemma
    for marker in (token for token in tree.tokens if token.relation == "case" and token.head):
        noun = tree.token(marker.head)
        if noun.relation == "obl" and noun.lemma != "all" and (word := tree.token(noun.head)).tag == "ADJ":
            # What was so on Monday, or for a week, was so.
            timed = is_dated(noun)
            past = time_of(word, tree) == "past"
            # "A dog, which is brown, in a pond".
            apart = word.relation == "acl:relcl" and tree.tokens[marker.id - 2].text == ","
            needed = f"{word.lemma}_{marker.lemma}" in words.COMPLEMENT_NEEDED
            if not ((timed and past) or apart) and (needed or word.lemma not in words.COMPLEMENT_OPTIONAL):
                yield word.lemma


def _in_some_respect(term: Term, adjectives: set[str]) -> Term:
    if isinstance(term, Constant) and term.name in adjectives:
        return Constant(term.name + IN_SOME_RESPECT)
    return term.map(lambda part: _in_some_respect(part, adjectives))


def _without_ties(term: Term) -> Term:
    """The tallest student is taller than any other."""
    match term:
        case Application(
            Builtin("count="),
            (
                Number(0) as none,
                rivals,
                Lambda(rival, Application(Builtin("ratio′>" | "ratio′<" as test), compared)),
            ),
        ) if (
            (winner := measure_of(compared[1]))
            and (other := measure_of(compared[2]))
            and other[1] == Variable(rival)
        ):
            level = Builtin(test.replace(">", "≥").replace("<", "≤"))(*compared)
            term = term.function(
                none, rivals, Lambda(rival, both(reln("different", other[1], winner[1]), level))
            )
    return term.map(_without_ties)


def _with_equatives(term: Term, trees: Sequence[Tree], scales: Scales) -> Term:
    """ "As tall as" is at least as tall as, unless it is "exactly as tall as"."""
    tests = {}
    for tokens in (tree.tokens for tree in trees):
        for at, token in enumerate(tokens[1:], 1):
            if tokens[at - 1].text.lower() == "as" and tokens[at - 2].text.lower() not in words.EXACT:
                measure, polarity = scales.get(token.lemma.lower(), (token.lemma.lower(), 1))
                tests[measure] = Builtin("ratio′≥" if polarity > 0 else "ratio′≤")

    def loosened(part: Term) -> Term:
        match part:
            case Application(Builtin("ratio′="), (Number(1) as one, standard, own)):
                measured = measure_of(standard), measure_of(own)
                if measured[0] and measured[1] and measured[0][0] == measured[1][0] in tests:
                    return tests[measured[0][0]](one, standard, own)
        return part.map(loosened)

    return loosened(term) if tests else term


def _with_denials(term: Term) -> Term:
    """What is refused, avoided or done without is denied in its context too, so a narrower claim follows."""
    members = list(conjuncts(term))
    for at, (attitude, outcome) in enumerate(pairwise(members)):
        match attitude:
            case Application(
                Builtin("some"), (said, Lambda(name, Application(Builtin("holds-in"), (context, content))))
            ):
                if outcome == negate(content):
                    members[at] = Builtin("some")(said, Lambda(name, HOLDS_IN(context, outcome)))
                    term = both(*members)
    return term.map(_with_denials)
