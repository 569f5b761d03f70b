"""The words nearest to a phrase, and sentences ranked against a query."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pregroup import limits, parsing
from pregroup.compiler import model_or_starter, raising_blocks
from pregroup.compiler.comparison import directions, similarities_to
from pregroup.compiler.embedding import embed
from pregroup.errors import PregroupError
from pregroup.io.textfiles import tidy
from pregroup.semantics.model import Model
from pregroup.syntax.parser.foreign import one_notice

if TYPE_CHECKING:
    from lexicon import Lexicon
    from pregroup.parsing import Goal, GrammarName, Sentence
    from pregroup.syntax.pipeline import Pipeline

_WORDS_A_BLOCK = 4_096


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
    if vector.shape != (lexicon.dimension,):
        raise PregroupError(
            f"the phrase's meaning has shape {vector.shape}, and a word's has ({lexicon.dimension},): "
            "pass goal='n' (--goal n)"
        )
    if not vector.any():
        raise PregroupError("the phrase's vector is zero, so no word is nearer to it than another")
    # Words are real, so only the real parts of a complex vector meet them.
    direction = directions(vector[None])[0, :: 1 + np.iscomplexobj(vector)]
    blocks = np.split(lexicon.vectors, range(_WORDS_A_BLOCK, len(lexicon.words), _WORDS_A_BLOCK))
    cosines = np.concatenate([directions(block) @ direction for block in blocks]).clip(-1, 1)
    excluded = set(map(lexicon.row, own))
    rows = [row for row in np.argsort(-cosines, kind="stable").tolist() if row not in excluded]
    return [Neighbour(lexicon.words[row], float(cosines[row])) for row in rows[:count]]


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
