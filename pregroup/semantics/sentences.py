"""A block of diagrams, under a model, as the graph that a tape is written from.

A model that goes word by word builds no network here: the work is done once for each distinct word, and the
rest is arrays of integers.
"""

from __future__ import annotations

import math
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

import numpy as np

from contraction import ContractionError, Network
from contraction.errors import blamed
from contraction.planning.arrays import ints
from contraction.planning.form import describe
from contraction.planning.graph import Graph, graph_of
from pregroup.grammar.reduction.block import Diagrams
from pregroup.semantics.functor import Functor
from pregroup.semantics.model import Model


class Sentences(NamedTuple):
    """`unknown` lists the words that the model does not know, if they were found on the way."""

    graph: Graph
    unknown: list[str] | None


def interpreted(diagrams: Diagrams, model: Model, memory_limit: int, room: float = math.inf) -> Sentences:
    """The graph of the diagrams, or of the first few once the words made for them pass `room` bytes."""
    model.admit(diagrams, memory_limit)
    functor, networks = model.functor, _Networks(diagrams, model)
    is_plain = diagrams.lengths <= functor.longest_plain
    # Each of the other rows is planned whole, which is slow.
    if 10 * np.count_nonzero(is_plain) > 9 * len(diagrams):
        with functor.held(), suppress(ContractionError):  # A network names the word at fault.
            return _word_by_word(diagrams, functor, is_plain, networks, room)
    return Sentences(graph_of(networks.within(room)), None)


def _word_by_word(
    given: Diagrams, functor: Functor, is_plain: np.ndarray, networks: _Networks, room: float
) -> Sentences:
    diagrams = functor.adapted(given)
    if (rows := _make_words(diagrams, functor, room)) < len(diagrams):
        diagrams, is_plain = diagrams.take(np.arange(rows)), is_plain[:rows]
    distinct = ints(chain.from_iterable(map(functor.uses.__getitem__, diagrams.words))).reshape(-1, 3)
    template_at, gaps_at, is_unknown = distinct.T.take(diagrams.uses, axis=1)
    is_regular = (is_plain & (diagrams.lengths > 0)).astype(np.int64)
    types = zip(diagrams.types(), is_regular.tolist(), strict=True)
    closings = ints([functor.closing_template(wires) if is_kept else -1 for wires, is_kept in types])
    columns = template_at, gaps_at, diagrams.first_word, diagrams.partner, closings, is_regular
    return Sentences(
        Graph(functor.catalogue, *columns, networks),
        diagrams.texts_of(is_unknown.nonzero()[0]),
    )


def _make_words(diagrams: Diagrams, functor: Functor, room: float) -> int:
    """Makes the words that are missing, in the order of the rows. Returns how many rows have theirs."""
    known, step, weights = functor.uses, functor.model.words_at_once, functor.catalogue.weights
    missing = [at for at, key in enumerate(diagrams.words) if key not in known]
    most, rows, first_rows = weights.nbytes + room, len(diagrams), None
    for start in range(0, len(missing), step):
        if weights.nbytes > most:
            if first_rows is None:
                first_rows = diagrams.first_rows()
                rows = first_rows.item(missing[start - 1]) + 1
            if first_rows[missing[start]] >= rows:
                break
        functor.use([*map(diagrams.words.__getitem__, missing[start : start + step])])
    return rows


class _Networks:
    """Each row's network, made when it is asked for."""

    def __init__(self, diagrams: Diagrams, model: Model) -> None:
        self._diagrams, self._model = diagrams, model
        self._zeros: Network | None = None

    def __call__(self, row: int) -> Network:
        try:
            if self._diagrams[row].words:
                return self._model.embedding(self._diagrams[row])
            if not self._zeros:
                # Punctuation has no type, so its zero row takes the size of the others.
                like = next((diagram for diagram in self._diagrams if diagram.words), self._diagrams[row])
                network = self._model.embedding(like)
                shape = describe(network)[0].shape
                axes = tuple(range(len(shape)))
                self._zeros = (
                    Network((np.zeros(shape, np.float32),), (axes,), axes) if like.words else network
                )
            return self._zeros
        except ContractionError as error:
            raise blamed(error, row) from None

    def within(self, room: float) -> list[Network]:
        networks = []
        seen: set[int] = set()
        for row in range(len(self._diagrams)):
            networks.append(self(row))
            for operand in networks[-1].operands if room < math.inf else ():
                if id(operand) not in seen:
                    arrays = {id(array): array for array in describe(operand)[1] if id(array) not in seen}
                    room -= sum([array.nbytes for array in arrays.values()])
                    seen.update(arrays, (id(operand),))
            if room < 0:
                break
        return networks
