"""Changes to a whole reading, which give some constructions the force that they have in an argument."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from pregroup.logic.entailment.english import words
from pregroup.logic.entailment.shapes import conjuncts, measure_of
from pregroup.logic.terms.contexts import HOLDS_IN
from pregroup.logic.terms.expressions import Application, Builtin, Lambda, Number, Term, Variable
from pregroup.logic.terms.ontology import both, negate, reln
from pregroup.logic.terms.scales import Scales
from pregroup.syntax.tree import Tree


def rewritten(term: Term, trees: Sequence[Tree], scales: Scales) -> Term:
    tokens = [token for tree in trees for token in tree.tokens]
    if any(token.feature("Degree") == "Sup" for token in tokens) and all(
        token.text != "than" for token in tokens
    ):
        term = _without_ties(term)
    return _with_refusals(_with_equatives(term, trees, scales))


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


def _with_refusals(term: Term) -> Term:
    """To refuse to eat fish is to be set on not eating it, and so is to refuse to eat cod."""
    members = list(conjuncts(term))
    for at, (attitude, outcome) in enumerate(pairwise(members)):
        match attitude:
            case Application(
                Builtin("some"), (said, Lambda(name, Application(Builtin("holds-in"), (context, content))))
            ):
                if outcome == negate(content):
                    members[at] = Builtin("some")(said, Lambda(name, HOLDS_IN(context, outcome)))
                    term = both(*members)
    return term.map(_with_refusals)
