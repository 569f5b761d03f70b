"""A problem made ready for the prover: its readings, and the axioms that go with its words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, combinations
from typing import Any, NamedTuple

from pregroup import limits
from pregroup.analysis.coreference import refers_to_nothing, resolve
from pregroup.analysis.phrases.grouping import is_question
from pregroup.analysis.phrases.scales import Scales
from pregroup.errors import PregroupError, SetupError
from pregroup.logic.composition import diagrams_with_terms, terms_of
from pregroup.logic.entailment.axioms import GIVEN, Axiom
from pregroup.logic.entailment.english import words
from pregroup.logic.entailment.knowledge import assumptions
from pregroup.logic.entailment.knowledge.contexts import classifications, in_contexts
from pregroup.logic.entailment.knowledge.gradable import gradable_axioms
from pregroup.logic.entailment.knowledge.lexical import lexical_axioms, omissions
from pregroup.logic.entailment.knowledge.paraphrases import paraphrase_axioms
from pregroup.logic.entailment.knowledge.vocabulary import Vocabulary
from pregroup.logic.entailment.reading.ambiguities import READINGS, UNSEEN, spreaders
from pregroup.logic.entailment.reading.circumstances import circumstanced
from pregroup.logic.entailment.reading.classes import with_classes, with_doings
from pregroup.logic.entailment.reading.construal import Side, Statement, construed, narrowed_in
from pregroup.logic.entailment.reading.guesses import Guesses
from pregroup.logic.entailment.reading.harmony import following, with_phrases_of
from pregroup.logic.entailment.reading.tense import with_tense
from pregroup.logic.entailment.shapes import first_order
from pregroup.logic.entailment.trees import lemmas_of
from pregroup.logic.listing import Readings
from pregroup.logic.terms.expressions import Term
from pregroup.logic.terms.ontology import TRUE, both
from pregroup.logic.terms.reader import read_term
from pregroup.logic.translation.articles import article_of
from pregroup.logic.translation.translator import opaque
from pregroup.logic.worlds.demands import check_closed
from pregroup.syntax.dicts import is_dicts
from pregroup.syntax.pipeline import Pipeline
from pregroup.syntax.tree import Tree

# No sentence has an abstraction.
_TERM = re.compile(r"\( ?[λ\\]")


class Source(NamedTuple):
    """A term, or the trees of a text. They may be changed only if they are the parser's `guess`."""

    term: Term | None
    trees: list[Tree]
    guess: bool = False

    def revised(self, change: Callable[[Tree], Tree]) -> Source:
        return self._replace(trees=[*map(change, self.trees)]) if self.guess else self


class Problem(NamedTuple):
    """Each of `names` has one bearer.

    The `commitments` of the premises, and of the hypothesis, are assumed only in looking for a contradiction.
    """

    premises: tuple[Term, ...]
    hypothesis: Term
    axioms: list[Axiom]
    commitments: tuple[list[Axiom], list[Axiom]]
    names: frozenset[str]
    notes: tuple[str, ...] = ()


class Argument:
    """Premises, a hypothesis and axioms as they were given. Each way to parse them makes a `Problem`."""

    def __init__(self, premises: Any, hypothesis: Any, axioms: Any, scene: bool, guesses: Guesses) -> None:
        given = [*_sources(premises, "premise", guesses), _source(hypothesis, "the hypothesis", guesses)]
        guesses.note_doings(tree for each in given for tree in each.trees)
        self._sources = [each.revised(guesses.best) for each in given]
        known = [each.revised(guesses.best) for each in _sources(axioms, "axiom", guesses)]
        self._known, self._scene, self._guesses = known, scene, guesses
        self._likeliest = _harmonised(self._sources, guesses)
        self.problem = _problem(self._likeliest, self._known, scene, guesses)

    def rivals(self, needed: frozenset[int], used: Sequence[Axiom]) -> Iterator[tuple[str, Problem]]:
        """Each other problem that a likely parse or reading makes, with what was in doubt.

        It matters only how the hypothesis is read, and the premises at the places that a proof `needed`,
        unless it `used` what some premise takes for granted.
        """
        texts = [*_joined(self._likeliest[:-1]), self._likeliest[-1]]
        assumed = any(axiom.source in assumptions.SOURCES for axiom in used)
        read = texts if assumed else [texts[at] for at in {*needed, len(texts) - 1}]
        doubtful = {tree.text for each in read for tree in each.trees}
        seen = {self.problem[:2]}
        for doubt, sources in chain(self._other_readings(texts, doubtful), self._other_parses(doubtful)):
            problem = _problem(sources, self._known, self._scene, self._guesses)
            if problem[:2] not in seen:
                seen.add(problem[:2])
                yield doubt, problem

    def _other_readings(self, texts: list[Source], doubtful: set[str]) -> Iterator[tuple[str, list[Source]]]:
        for doubt, other in READINGS.items():
            changed = [each._replace(trees=other(each.trees)) if each.guess else each for each in texts]
            trees = [tree for each in changed for tree in each.trees]
            for alike in spreaders(trees):
                changed = [each.revised(alike) for each in changed]
            differing = {old.trees[0].text for old, new in zip(texts, changed, strict=True) if old != new}
            if differing & doubtful and not (self._scene and doubt in UNSEEN):
                yield doubt, changed

    def _other_parses(self, doubtful: set[str]) -> Iterator[tuple[str, list[Source]]]:
        for tree in dict.fromkeys(tree for each in self._sources if each.guess for tree in each.trees):
            for rival in self._guesses.rivals(tree) if tree.text in doubtful else ():
                changed = [each.revised(partial(_swapped, tree, rival)) for each in self._sources]
                if (sources := _harmonised(changed, self._guesses)) != self._likeliest:
                    yield f"parse of {tree.text!r:.80}", sources


def _swapped(old: Tree, new: Tree, tree: Tree) -> Tree:
    return new if tree == old else tree


def _problem(sources: list[Source], known: list[Source], scene: bool, guesses: Guesses) -> Problem:
    given, claim, scales, notes = _joined(sources[:-1]), sources[-1], guesses.scales, list[str]()
    trees = [tree for source in (*given, claim, *known) for tree in source.trees]
    placed = circumstanced(trees)

    def read(source: Source, claimed: bool = False, universal: bool = False) -> Statement:
        if source.term:
            return Statement(source.term)
        # Every name has a bearer, so a fragment that only names something would follow from anything.
        if all(t.root.tag in ("PROPN", "PRON") and not lemmas_of(t, t.root, "cop") for t in source.trees):
            return Statement(both(*map(opaque, source.trees)))
        others = [tree for other in (given if claimed else [claim]) for tree in other.trees]
        side = Side(claimed, [] if universal else others, scene, narrowed_in(trees))
        readings = guesses.readings(*(placed.get(tree, tree) for tree in source.trees), guess=source.guess)
        for number, error in readings.untreated.items():
            notes.append(f"{source.trees[number - 1].text!r:.80} is opaque: {error}")
        return construed(readings, scales, side)

    premised, asked = [*map(read, given)], read(claim, claimed=True)
    statements = [*premised, asked]
    rules = [read(source, universal=True) for source in known]
    terms = [with_doings(each.term) if each.trees else each.term for each in (*statements, *rules)]
    terms, grounds = with_classes(terms, scales, trees), [t for each in (*given, *known) for t in each.trees]
    terms[len(given)] = with_tense(terms[len(given)], claim.trees, grounds)
    names = assumptions.names_in([*statements, *rules])
    stated = [
        Axiom(term, GIVEN, " ".join(tree.text for tree in rule.trees) or str(term))
        for term, rule in zip(terms[len(statements) :], rules, strict=True)
    ]
    vocabulary = Vocabulary(terms, trees, names)
    general = [
        *stated,
        *lexical_axioms(vocabulary, assumptions.contrasted(premised), scene),
        *paraphrase_axioms(vocabulary, scene),
        *gradable_axioms(vocabulary, scales),
    ]
    found = [
        *general,
        *in_contexts(general, terms),
        *classifications(terms[: len(given)], terms),
        *assumptions.presuppositions(premised, asked),
        *assumptions.characters(premised, vocabulary),
        *assumptions.surnames(vocabulary),
        *assumptions.distinct_names(vocabulary),
    ]
    held, owed = (list(assumptions.commitments(side, scene)) for side in (premised, [asked]))
    flat = [first_order(term) for term in (*terms, *(axiom.term for axiom in found))]
    found += omissions(Vocabulary(flat, trees, names))
    *premises, hypothesis = terms[: len(statements)]
    return Problem(tuple(premises), hypothesis, [*dict.fromkeys(found)], (held, owed), names, tuple(notes))


def read_axioms(axioms: Any, scales: Scales, pipeline: Pipeline) -> list[Source]:
    """Axioms parsed and checked once, for many problems."""
    guesses = Guesses(scales, pipeline)
    sources = [each.revised(guesses.best) for each in _sources(axioms, "axiom", guesses)]
    Argument([], TRUE, sources, False, guesses)
    return sources


def _sources(items: Any, kind: str, guesses: Guesses) -> list[Source]:
    single = isinstance(items, str | Readings) or hasattr(items, "vocab") or not isinstance(items, Iterable)
    listed = [items] if single or is_dicts(items) else list(items)
    if len(listed) > limits.ENTAILMENT_SENTENCES:
        raise PregroupError(f"a problem may have {limits.ENTAILMENT_SENTENCES} {kind}s at most")
    return [_source(item, f"{kind} {number}", guesses) for number, item in enumerate(listed, 1)]


def _source(item: Any, place: str, guesses: Guesses) -> Source:
    if isinstance(item, Source):
        return item
    try:
        if isinstance(item, str) and _TERM.search(item):
            item = read_term(item)
        if composed := _composed(item):
            if len(composed) > 1:
                raise PregroupError(f"its grammar gives it {len(composed)} terms: give the one that you mean")
            item = composed[0]
        if not isinstance(item, Term):
            trees = list(item.article) if isinstance(item, Readings) else article_of(item, guesses.pipeline)
            if question := next(filter(is_question, trees), None):
                raise PregroupError(f"{question.text!r:.80} is a question, and so is neither true nor false")
            return Source(None, trees, guess=isinstance(item, str))
        check_closed(item)
        if item.type != "t":
            raise PregroupError(f"the term has type {item.type}, not t")
        return Source(item, [])
    except SetupError:
        raise
    except PregroupError as error:
        raise PregroupError(f"{place}: {error}") from None


def _composed(item: Any) -> list[Term]:
    """The terms that a grammar's entries gave a diagram, or some readings. They come with no trees."""
    if isinstance(item, Readings):
        return [] if item.article else list(item)
    return terms_of(diagrams_with_terms(item, None))


def _harmonised(sources: list[Source], guesses: Guesses) -> list[Source]:
    """The parser's trees, made to agree. Of two sentences it is always the shorter that follows."""
    tokens = (token for each in sources for tree in each.trees for token in tree.tokens)
    known = {token.text.lower() for token in tokens if token.tag == "ADJ"}
    sources = [each.revised(partial(guesses.with_adjectives, known=known)) for each in sources]
    trees = {at: each.trees[0] for at, each in enumerate(sources) if each.guess and len(each.trees) == 1}
    for longer, shorter in combinations(sorted(trees, key=lambda at: -len(trees[at].tokens)), 2):
        claimed = len(sources) - 1 in (longer, shorter)
        tree = following(trees[longer], trees[shorter]) if claimed else trees[shorter]
        tree = with_phrases_of(trees[longer], tree)
        if tree.tokens != trees[shorter].tokens and guesses.has_term(tree):
            trees[shorter] = tree
    return [each._replace(trees=[trees[at]]) if at in trees else each for at, each in enumerate(sources)]


def _joined(premises: Sequence[Source]) -> list[Source]:
    """A premise with a pronoun that it does not explain is read as one text with the sentences before it."""
    joined: list[Source] = []
    for source in premises:
        if _looks_back(source.trees):
            while joined and joined[-1].trees:
                source = source._replace(trees=[*joined.pop().trees, *source.trees])
        joined.append(source)
    return joined


def _looks_back(trees: list[Tree]) -> bool:
    uses = ((at, word) for at, tree in enumerate(trees) for word in tree.tokens)
    pronouns = ((at, word) for at, word in uses if word.text.lower() in words.ANAPHORS)
    first = next(((at, word.id) for at, word in pronouns if not refers_to_nothing(trees[at], word)), None)
    return first is not None and resolve(trees).antecedent(*first) is None
