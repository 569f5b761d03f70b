"""The words nearest to a phrase, and sentences ranked against a query."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from pregroup import limits, parsing
from pregroup.compiler import model_or_starter, raising_blocks
from pregroup.compiler.comparison import directions, similarities_to
from pregroup.compiler.embedding import embed
from pregroup.errors import PregroupError
from pregroup.io.textfiles import tidy
from pregroup.semantics.model import Model
from pregroup.semantics.roles.model import WideModel
from pregroup.syntax.parser.foreign import one_notice

if TYPE_CHECKING:
    from lexicon import Lexicon
    from pregroup.parsing import Goal, GrammarName, Sentence
    from pregroup.syntax.pipeline import Pipeline

_WORDS_A_BLOCK = 512
# In float32: the most that each term of a dot product can move two cosines apart, for lengths within bounds.
_ROUNDING, _SAFE_LENGTH = 2.0**-21, 1e30
_lengths: WeakKeyDictionary[Lexicon, NDArray] = WeakKeyDictionary()


class Neighbour(NamedTuple):
    word: str
    similarity: float


class Match(NamedTuple):
    """`row` is the sentence's place among those given, from 0."""

    row: int
    text: str
    similarity: float


def nearest(
    phrase: Sentence,
    model: Model | None = None,
    *,
    count: int = 10,
    goal: Goal = None,
    grammar: GrammarName = None,
    pipeline: Pipeline = None,
    memory_limit: int = limits.TENSOR_BYTES,
) -> list[Neighbour]:
    """The lexicon's words nearest to a word, phrase or sentence by cosine, other than its own words."""
    _check(count)
    model = model_or_starter(model)
    lexicon: Lexicon | None = getattr(model, "lexicon", None)
    if lexicon is None or not lexicon.words:
        raise PregroupError("this model has no lexicon of words to search")
    own = [tidy(phrase)] if isinstance(phrase, str) else []
    vector = lexicon.vector(own[0]) if own else None
    if vector is None:
        diagram = parsing.parse(phrase, **model.parse_options(goal=goal, grammar=grammar, pipeline=pipeline))
        own = [spelling for word in diagram.words for spelling in (word.lemma, word.text)]
        vector = embed([diagram], model, memory_limit=memory_limit)[0]
        if isinstance(model.functor.model, WideModel):  # the lexicon's rows are only the first block
            vector = vector[: lexicon.dimension]
    if vector.shape != (lexicon.dimension,):
        raise PregroupError(
            f"the phrase's meaning has shape {vector.shape}, and a word's has ({lexicon.dimension},): "
            "pass goal='n' (--goal n)"
        )
    if not vector.any():
        raise PregroupError("the phrase's vector is zero, so no word is nearer to it than another")
    # Words are real, so only the real parts of a complex vector meet them.
    direction = directions(vector[None])[0, :: 1 + np.iscomplexobj(vector)]
    excluded = set(map(lexicon.row, own))
    rows = _shortlist(lexicon, direction, count + len(excluded))
    cosines = np.concatenate([directions(lexicon.vectors[some]) @ direction for some in _blocks(rows)])
    cosines = cosines.clip(-1, 1)
    best = [at for at in np.argsort(-cosines, kind="stable").tolist() if rows[at] not in excluded]
    return [Neighbour(lexicon.words[rows[at]], cosines.item(at)) for at in best[:count]]


def _shortlist(lexicon: Lexicon, direction: NDArray, count: int) -> NDArray:
    """The rows that may be among the `count` nearest, by a search in single precision."""
    blocks = _blocks(lexicon.vectors)
    if (lengths := _lengths.get(lexicon)) is None:
        squares = [np.einsum("ij,ij->i", block, block, dtype=np.float64) for block in blocks]
        lengths = _lengths[lexicon] = np.sqrt(np.concatenate(squares))
    with np.errstate(all="ignore"):
        single = direction.astype(np.float32)
        rough = np.concatenate([np.asarray(block, np.float32) @ single for block in blocks]) / lengths
    is_sure = (lengths > 1 / _SAFE_LENGTH) & (lengths < _SAFE_LENGTH)
    least = np.sort(rough[is_sure])[-count:].min(initial=1)
    return np.flatnonzero(~is_sure | (rough >= least - len(direction) * _ROUNDING))


def _blocks(rows: NDArray) -> list[NDArray]:
    return [rows[start : start + _WORDS_A_BLOCK] for start in range(0, len(rows), _WORDS_A_BLOCK)]


@one_notice()
def rank(
    query: Sentence,
    sentences: Iterable[Sentence],
    model: Model | None = None,
    *,
    count: int | None = None,
    goal: Goal = None,
    grammar: GrammarName = None,
    pipeline: Pipeline = None,
    memory_limit: int = limits.TENSOR_BYTES,
) -> list[Match]:
    """The sentences by their `similarity` to the query, the best first and ties in order.

    With `count`, only that many are kept, so the sentences may be more than memory holds.
    """
    _check(count)
    model = model_or_starter(model)
    reading = model.parse_options(goal=goal, grammar=grammar, pipeline=pipeline)
    asked = parsing.parse(query, **reading)
    blocks = raising_blocks(parsing.parse_blocks(sentences, model.batch_size, **reading))
    matches: list[Match] = []
    before = 0
    for block, cosines in similarities_to(asked, blocks, model, memory_limit):
        best = np.argsort(-cosines, kind="stable")[:count].tolist()
        matches += [Match(before + row, block.text(row), cosines.item(row)) for row in best]
        matches, before = sorted(matches, key=lambda match: -match.similarity)[:count], before + len(block)
    return matches


def _check(count: int | None) -> None:
    if count is not None and count < 1:
        raise PregroupError(f"count must be 1 or more, not {count}")
