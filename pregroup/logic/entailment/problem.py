"""A problem made ready for the prover: its readings, and the axioms that go with its words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from pregroup import limits
from pregroup.errors import PregroupError, SetupError
from pregroup.logic.entailment.axioms import GIVEN, Axiom
from pregroup.logic.entailment.english import words
from pregroup.logic.entailment.knowledge import assumptions
from pregroup.logic.entailment.knowledge.contexts import in_contexts
from pregroup.logic.entailment.knowledge.gradable import gradable_axioms
from pregroup.logic.entailment.knowledge.lexical import lexical_axioms, omissions
from pregroup.logic.entailment.knowledge.paraphrases import paraphrase_axioms
from pregroup.logic.entailment.knowledge.vocabulary import Vocabulary
from pregroup.logic.entailment.reading.classes import with_classes, with_doings
from pregroup.logic.entailment.reading.construal import Statement, construed, quantifier_for, scoped_in_scene
from pregroup.logic.entailment.reading.guesses import Guesses
from pregroup.logic.entailment.reading.harmony import harmonised, with_phrases_of
from pregroup.logic.entailment.reading.tense import with_tense
from pregroup.logic.entailment.shapes import first_order
from pregroup.logic.listing import Readings
from pregroup.logic.terms.expressions import Term
from pregroup.logic.terms.ontology import TRUE
from pregroup.logic.terms.reader import read_term
from pregroup.logic.terms.scales import Scales
from pregroup.logic.translation.articles import article_of
from pregroup.syntax.pipeline import Pipeline
from pregroup.syntax.tree import Tree

# No sentence has an abstraction.
_TERM = re.compile(r"\( ?[λ\\]")


class Source(NamedTuple):
    """A term, or the trees of a text. They may be changed only if they are the parser's `guess`."""

    term: Term | None
    trees: list[Tree]
    guess: bool = False


class Problem(NamedTuple):
    """Each of `names` has one bearer.

    The `commitments` of the premises, and of the hypothesis, are assumed only in looking for a contradiction.
    """

    premises: tuple[Term, ...]
    hypothesis: Term
    axioms: list[Axiom]
    commitments: tuple[list[Axiom], list[Axiom]]
    names: frozenset[str]


def problem_of(premises: Any, hypothesis: Any, axioms: Any, scales: Scales, pipeline: Pipeline) -> Problem:
    given, claim = _sources(premises, "premise", pipeline), _source(hypothesis, "the hypothesis", pipeline)
    known = _sources(axioms, "axiom", pipeline)
    *given, claim = _harmonised([*given, claim], pipeline)
    given = _joined(given)
    trees = [tree for source in (*given, claim, *known) for tree in source.trees]
    scene = assumptions.is_scene(trees)

    def read(source: Source, claimed: bool = False, universal: bool = False) -> Statement:
        if source.term:
            return Statement(source.term)
        others = [tree for other in (given if claimed else [claim]) for tree in other.trees]
        choose = partial(quantifier_for, others=[] if universal else others, claimed=claimed, scene=scene)
        statement = construed(
            source.trees, scales, choose, partial(scoped_in_scene, claimed=claimed) if scene else list
        )
        if statement.term.type != "t":
            raise PregroupError(
                f"{source.trees[0].text!r:.80} is a question, and so is neither true nor false"
            )
        return statement

    statements = [*map(read, given), read(claim, claimed=True)]
    rules = [read(source, universal=True) for source in known]
    terms = with_classes(
        [with_doings(each.term) if each.trees else each.term for each in (*statements, *rules)], scales
    )
    terms[len(given)] = with_tense(
        terms[len(given)], claim.trees, [tree for each in (*given, *known) for tree in each.trees]
    )
    names = assumptions.names_in([*statements, *rules])
    stated = [
        Axiom(term, GIVEN, " ".join(tree.text for tree in rule.trees) or str(term))
        for term, rule in zip(terms[len(statements) :], rules, strict=True)
    ]
    vocabulary = Vocabulary(terms, trees, names)
    general = [
        *stated,
        *lexical_axioms(vocabulary),
        *paraphrase_axioms(vocabulary, scene),
        *gradable_axioms(vocabulary, scales),
    ]
    found = [
        *general,
        *in_contexts(general, terms),
        *assumptions.presuppositions(statements[:-1], statements[-1]),
        *assumptions.distinct_names(vocabulary),
    ]
    commitments = (
        list(assumptions.commitments(statements[:-1], scene)),
        list(assumptions.commitments(statements[-1:], scene)),
    )
    flat = [first_order(term) for term in (*terms, *(axiom.term for axiom in found))]
    found += omissions(Vocabulary(flat, trees, names))
    return Problem(
        tuple(terms[: len(given)]), terms[len(given)], list(dict.fromkeys(found)), commitments, names
    )


def read_axioms(axioms: Any, scales: Scales, pipeline: Pipeline) -> list[Source]:
    """Axioms parsed and checked once, for many problems."""
    sources = _sources(axioms, "axiom", pipeline)
    problem_of([], TRUE, sources, scales, pipeline)
    return sources


def _sources(items: Any, kind: str, pipeline: Pipeline) -> list[Source]:
    several = (
        isinstance(items, Iterable) and not isinstance(items, str | Readings) and not hasattr(items, "vocab")
    )
    listed = list(items) if several else [items]
    if len(listed) > limits.ENTAILMENT_SENTENCES:
        raise PregroupError(f"a problem may have {limits.ENTAILMENT_SENTENCES} {kind}s at most")
    return [_source(item, f"{kind} {number}", pipeline) for number, item in enumerate(listed, 1)]


def _source(item: Any, place: str, pipeline: Pipeline) -> Source:
    if isinstance(item, Source):
        return item
    try:
        if isinstance(item, str) and _TERM.search(item):
            item = read_term(item)
        if isinstance(item, Readings):
            return Source(None, list(item.article))
        if isinstance(item, str):
            return Source(None, Guesses(pipeline).trees(item), guess=True)
        if not isinstance(item, Term):
            return Source(None, article_of(item, pipeline))
        if item.free:
            raise PregroupError(
                f"the variable {min(item.free)} is not bound: put an entity's name in double quotes"
            )
        if item.type != "t":
            raise PregroupError(f"the term has type {item.type}, not t")
        return Source(item, [])
    except SetupError:
        raise
    except PregroupError as error:
        raise PregroupError(f"{place}: {error}") from None


def _harmonised(sources: list[Source], pipeline: Pipeline) -> list[Source]:
    """The parser's trees, made to agree: each premise's with the hypothesis's, and then all their phrases."""
    trees = {at: each.trees[0] for at, each in enumerate(sources) if each.guess and len(each.trees) == 1}
    if (last := len(sources) - 1) in trees:
        for at in list(trees)[:-1]:
            trees[at], trees[last] = harmonised(trees[at], trees[last], Guesses(pipeline))
    for earlier, later in combinations(trees, 2):
        trees[later] = with_phrases_of(trees[earlier], trees[later])
    return [each._replace(trees=[trees[at]]) if at in trees else each for at, each in enumerate(sources)]


def _joined(premises: Sequence[Source]) -> list[Source]:
    """A premise with a pronoun is read as one text with the sentences before it."""
    joined: list[Source] = []
    for source in premises:
        if any(token.text.lower() in words.ANAPHORS for tree in source.trees for token in tree.tokens):
            while joined and joined[-1].trees:
                source = source._replace(trees=[*joined.pop().trees, *source.trees])
        joined.append(source)
    return joined
