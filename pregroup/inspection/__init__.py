"""Looking inside a model: what a word's tensor does, and which words make two sentences alike."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexicon.keys import fold
from pregroup import limits, parsing
from pregroup.compiler import model_or_starter
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.types import Type
from pregroup.io.textfiles import tidy
from pregroup.semantics.fillers import fillers, tags_of
from pregroup.semantics.model import Box, Model, box_of
from pregroup.semantics.notices import Notices
from pregroup.semantics.terms import terms
from pregroup.syntax.parser.foreign import one_notice
from pregroup.syntax.tree import Token, Tree

if TYPE_CHECKING:
    from pregroup.parsing import Goal, GrammarName, Sentence
    from pregroup.syntax.pipeline import Pipeline

__all__ = ["Inspection", "Slot", "Split", "inspect", "split_similarity"]

# For each tag, a phrase in which the grammar can type a word: each token's tag, head and relation.
# The word is the one with no tag.
_PHRASES = {
    "VERB": "NOUN/2/nsubj /0/root NOUN/2/obj",
    "AUX": "NOUN/3/nsubj /3/aux VERB/0/root",
    "ADJ": "/2/amod NOUN/0/root",
    "DET": "/2/det NOUN/0/root",
    "NUM": "/2/nummod NOUN/0/root",
    "ADV": "NOUN/2/nsubj VERB/0/root /2/advmod",
    "PART": "NOUN/3/nsubj /3/advmod VERB/0/root",
    "ADP": "NOUN/2/nsubj VERB/0/root /4/case NOUN/2/obl",
    "SCONJ": "NOUN/2/nsubj VERB/0/root /5/mark NOUN/5/nsubj VERB/2/advcl",
    "CCONJ": "NOUN/0/root /3/cc NOUN/1/conj",
}


class Slot(NamedTuple):
    """An input of a word, and the `nouns` that best fit it, if the model has learned any.

    >>> "food" in inspect("eat", count=30)[0].slots[1].nouns
    True
    """

    role: str
    atom: str
    nouns: tuple[str, ...]


class Inspection(NamedTuple):
    """A word in one use. `wiring` names its grammar's rule, and a word that is wiring alone has no `shape`.

    `factors` are the shapes of the arrays that its tensor is kept as. If it is not `known`, `sources` are the
    words that stand in for it.

    >>> use = inspect("eat")[0]
    >>> use.known, len(use.shape)
    (True, 3)
    """

    word: str
    tag: str
    type: Type
    wiring: str
    shape: tuple[int, ...] = ()
    factors: tuple[tuple[str, tuple[int, ...]], ...] = ()
    slots: tuple[Slot, ...] = ()
    known: bool = True
    sources: tuple[str, ...] = ()


class Split(NamedTuple):
    """`shares[i, j]` is what the (word, role) `first[i]` and `second[j]` add to the cosine together.

    >>> pair = "Dogs chase cats.", "Cats chase dogs."
    >>> bool(abs(split_similarity(*pair).shares.sum() - pregroup.similarity(*pair)) < 1e-3)
    True
    """

    first: list[tuple[str, str]]
    second: list[tuple[str, str]]
    shares: np.ndarray


def inspect(
    word: str, model: Model | None = None, *, type: Type | str | None = None, count: int = 8
) -> list[Inspection]:
    """A word's tensor in each of its common uses, or with the given `type`.

    >>> [(use.tag, str(use.type), [slot.role for slot in use.slots]) for use in inspect("eat")]
    [('VERB', 'n.r s n.l', ['subject', 'object'])]
    """
    model, word = model_or_starter(model), tidy(word)
    if len(word.split()) != 1:
        raise PregroupError(f"inspect takes one word, not {word!r}: `pregroup explain` takes a sentence")
    if count < 1:
        raise PregroupError(f"count must be 1 or more, not {count}")
    typed = (
        [_typed(word, tag) for tag in tags_of(model, word)]
        if type is None
        else [Word.plain(word, (1,), type)]
    )
    return [_inspected(each, model, count) for each in typed]


@one_notice()
def split_similarity(
    a: Sentence,
    b: Sentence,
    model: Model | None = None,
    *,
    goal: Goal = None,
    grammar: GrammarName = None,
    pipeline: Pipeline = None,
) -> Split:
    """Two sentences' cosine under an additive model, as a share for each pair of their words.

    >>> split = split_similarity("Dogs chase cats.", "Cats chase dogs.")
    >>> split.first
    [('Dogs', 'subject of chase'), ('chase', 'head'), ('cats', 'object of chase')]
    >>> split.shares.shape
    (3, 3)
    """
    model = model_or_starter(model)
    reading = model.parse_options(goal=goal, grammar=grammar, pipeline=pipeline)
    diagrams = [parsing.parse(sentence, **reading) for sentence in (a, b)]
    split = split_diagrams(*diagrams, model=model)
    Notices.of(diagrams, model).tell()
    return split


def split_diagrams(*pair: Diagram, model: Model) -> Split:
    first, second = both = [terms(model, diagram) for diagram in pair]
    shares = np.zeros((len(first), len(second)))
    if first and second:
        a, b = (np.array([term.vector for term in own], np.float64) for own in both)
        shares = a @ b.T / (np.linalg.norm(a.sum(axis=0)) * np.linalg.norm(b.sum(axis=0)) or 1)
    return Split([term[:2] for term in first], [term[:2] for term in second], shares)


def _typed(word: str, tag: str) -> Word:
    phrase = [each.split("/") for each in _PHRASES.get(tag, "/0/root").split()]
    tokens = [
        Token(id, "x" if other else word, "x" if other else fold(word), other or tag, int(head), relation)
        for id, (other, head, relation) in enumerate(phrase, 1)
    ]
    return parsing.parse(Tree(tuple(tokens), word)).words[[other for other, _, _ in phrase].index("")]


def _inspected(word: Word, model: Model, count: int) -> Inspection:
    found = Inspection(word.text, word.tag, word.type, word.wiring.rule)
    box = box_of(word)
    if box is None:
        return found
    alone = Diagram.trusted(word.text, (word,), (), tuple(range(len(word.type))), None, ())
    model.admit(Diagrams.of([alone]), limits.TENSOR_BYTES)
    dictionary = getattr(model, "dictionary", None)
    known = dictionary.knows(box.lemma) if dictionary else model.knows(box)
    return found._replace(
        shape=tuple(map(model.dimension, box.outputs + box.inputs)),
        factors=_factors(model, box),
        slots=tuple(
            Slot(role, atom, fillers(model, box, role, count) if atom == "n" else ())
            for role, atom in zip(box.roles, box.inputs, strict=True)
        ),
        known=known,
        sources=tuple(dictionary.sources(box.lemma)) if dictionary and not known else (),
    )


def _factors(model: Model, box: Box) -> tuple[tuple[str, tuple[int, ...]], ...]:
    words = model.functor.words
    arrays = words.parameters([words.owner(box)])[0] | words.shared_parameters(box)
    return tuple(
        (f"factor {int(name) + 1}" if name.isdecimal() else name, each.shape) for name, each in arrays.items()
    )
