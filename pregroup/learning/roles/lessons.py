"""All that the roles model is fitted to, as rows of one block of diagrams."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, permutations
from typing import NamedTuple

import numpy as np

from contraction.compiled import Ints
from pregroup import parsing
from pregroup.analysis import analyse
from pregroup.errors import PregroupError
from pregroup.experiments import Dataset
from pregroup.grammar.reduction.block import NO_WORDS, Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.corpus import Corpus
from pregroup.learning.roles.clauses import clauses, word_tree
from pregroup.learning.roles.contrasts import CONTRASTS, CROSSINGS, DESCRIPTIONS, Contrasts
from pregroup.learning.roles.numbers import RENUMBERED, renumbered
from pregroup.learning.roles.pairs import EXCHANGE, KINDS, Maker, made
from pregroup.learning.roles.wordnet import WordNet
from pregroup.syntax.tree import Tree

SHORTEST, LONGEST = 4, 24
_A_KIND = 1_000
_QUERY_WORDS = 3, 6
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")


class Rated(NamedTuple):
    pairs: Ints
    ratings: np.ndarray


class Lessons(NamedTuple):
    """Each array of integers holds rows of `diagrams`."""

    diagrams: Diagrams
    real: Ints
    taught: np.ndarray  # the teacher's vector for each of those
    made: Rated  # with the cosines that they should have
    kinds: Ints  # of those pairs
    contrasts: Ints  # made triples: a sentence, a nearer one and a farther one
    crossings: Ints  # the like, of names
    triples: list[Ints]  # the like, from the pairs of each rated set that share a sentence
    rated: list[Rated]
    descriptions: Ints  # a noun, and a phrase that describes it
    definitions: Ints  # a word, and its gloss; like words are neighbours
    queries: Ints  # a few of a sentence's words, and the sentence


def lessons_of(
    real: list[Tree],
    sets: Sequence[Dataset],
    words: Sequence[str],
    corpus: Corpus,
    wordnet: Mapping[str, WordNet],
    teacher: Teacher,
) -> Lessons:
    seed, trees = corpus.settings.seed, list[Tree | None](real)

    def rows(groups: Iterable[Sequence[Tree | None]], width: int) -> Ints:
        first = len(trees)
        trees.extend(tree for group in groups for tree in group)
        return np.arange(first, len(trees)).reshape(-1, width)

    rated = []
    for dataset in sets:
        texts = {
            text: row for row, text in enumerate(dict.fromkeys(t for pair in dataset.texts for t in pair))
        }
        own = rows([list(corpus.parsed([*texts]))], 1)[:, 0]
        pairs = Rated(own[[[texts[a], texts[b]] for a, b in dataset.texts]], dataset.means)
        rated.append(pairs)
    fair = {
        row: tree for row, tree in enumerate(trees) if tree and SHORTEST <= len(tree.text.split()) <= LONGEST
    }
    taught = teacher.encode([tree.text for tree in fair.values()])

    analyses = [*map(analyse, real)]
    found_clauses, of_names = (
        [clause for each in analyses for clause in clauses(each, tag)] for tag in ("NOUN", "PROPN")
    )
    if not found_clauses:
        raise PregroupError("the corpus is too small to learn roles from: no clause of it has two nouns")
    maker, draw = Contrasts(found_clauses, wordnet, seed), random.Random(seed)
    pairs_made = [*made(maker, KINDS, _A_KIND)]
    for of_a_tag in found_clauses, of_names:
        bare = [clause.bare() for clause in of_a_tag]
        pairs_made += made(Maker(bare, wordnet, seed), [EXCHANGE], _A_KIND)
    examples = [((*KINDS, EXCHANGE).index(kind), kind.cosine, pair) for kind, pair in pairs_made]
    numbers = islice(renumbered(draw.sample(real, len(real)), draw), 2 * _A_KIND)
    examples += [(len(KINDS) + 1, RENUMBERED, pair) for pair in numbers]
    kinds, wanted, both = zip(*examples, strict=True)
    cosines = Rated(rows(both, 2), np.array(wanted, np.float32))
    contrasts = rows((each for _, each in made(maker, CONTRASTS, _A_KIND)), 3)
    crossings = rows((each for _, each in made(maker, CROSSINGS, _A_KIND)), 3)
    descriptions = rows((each for _, each in made(maker, DESCRIPTIONS, _A_KIND)), 2)
    definitions = rows(_definitions(words, wordnet, corpus), 2)
    queries = rows([list(corpus.parsed([_query(tree, draw) for tree in fair.values()]))], 1)
    typed = parsing.parse_all(filter(None, trees))
    diagrams = [each if tree and isinstance(each := next(typed), Diagram) else NO_WORDS for tree in trees]
    return Lessons(
        Diagrams.of(diagrams),
        np.array([*fair]),
        taught,
        cosines,
        np.array(kinds),
        contrasts,
        crossings,
        [*map(_triples, rated)],
        rated,
        descriptions,
        definitions,
        np.column_stack([queries, [*fair]]),
    )


def _definitions(
    words: Sequence[str], wordnet: Mapping[str, WordNet], corpus: Corpus
) -> Iterator[tuple[Tree, Tree | None]]:
    glossed = [
        (word_tree(word, tag), "to " * (tag == "VERB") + gloss)
        for tag, part in wordnet.items()
        for word, gloss in part.definitions(words)
        if 1 < len(gloss.split()) <= LONGEST
    ]
    return zip((word for word, _ in glossed), corpus.parsed([gloss for _, gloss in glossed]), strict=True)


def _triples(rated: Rated) -> Ints:
    partners = defaultdict(list)
    for (a, b), rating in zip(rated.pairs.tolist(), rated.ratings.tolist(), strict=True):
        partners[a].append((b, rating))
        partners[b].append((a, rating))
    found = [
        (sentence, nearer, farther)
        for sentence, own in partners.items()
        for (nearer, high), (farther, low) in permutations(own[:8], 2)
        if high > low
    ]
    return np.array(found, np.int64).reshape(-1, 3)


def _query(tree: Tree, draw: random.Random) -> str:
    words = [token for token in tree.tokens if token.tag in _CONTENT] or tree.tokens
    chosen = draw.sample(words, min(draw.randint(*_QUERY_WORDS), len(words)))
    return " ".join(token.text for token in sorted(chosen))
