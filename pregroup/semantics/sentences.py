"""Many diagrams, under a model, as the graph that a batch is compiled from.

A model that goes word by word builds no network here: the work is done once for each distinct word, and the
rest is arrays of integers.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from contraction import ContractionError, Network
from contraction.compiled import Ints
from contraction.errors import blamed
from contraction.planning.arrays import bounds_of, first_places, ints, numbered, owners, spans
from contraction.planning.form import describe
from contraction.planning.graph import Graph, graph_of
from contraction.planning.template import Template
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.boxes import Box, Frame, Spaces, frame_of
from pregroup.semantics.model import Model

_TYPE, _WIRING, _LEMMA, _TAG = map(attrgetter, ("type", "wiring", "lemma", "tag"))
_NO_WORDS = Diagram("", (), (), ())


class Sentences(NamedTuple):
    """`unknown` lists the words that the model does not know, if they were found on the way."""

    graph: Graph
    unknown: list[str] | None


def interpreted(
    diagrams: Sequence[Diagram], model: Model, memory_limit: int, room: float = math.inf
) -> Sentences:
    """The graph of the diagrams, or of the first few once the words made for them pass `room` bytes."""
    if type(model).admit is not Model.admit:
        for row, diagram in enumerate(diagrams):
            try:
                model.admit(diagram, memory_limit)
            except ContractionError as error:
                raise blamed(error, row) from None
    networks = _Networks(diagrams, model)
    spaces = next((diagram.spaces for diagram in diagrams if diagram.words), ())
    is_plain = [model._goes_by_words(each) and each.spaces == spaces for each in diagrams]
    # Each of the other rows is planned whole, which is slow.
    if 10 * is_plain.count(False) < len(diagrams):
        plain = [
            model.adapted(each) if kept else _NO_WORDS for each, kept in zip(diagrams, is_plain, strict=True)
        ]
        try:
            return _WordByWord(plain, model, spaces).sentences(networks, room, all(is_plain))
        except ContractionError:
            pass  # A network names the word at fault.
    return Sentences(graph_of(networks.within(room)), None)


class _Networks:
    """Each row's network, made when it is asked for."""

    def __init__(self, diagrams: Sequence[Diagram], model: Model) -> None:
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


class _WordByWord:
    """The diagrams' words, numbered: `_uses` gives each its place among the distinct ones."""

    def __init__(self, diagrams: list[Diagram], model: Model, spaces: Spaces) -> None:
        self._diagrams, self._model, self._spaces = diagrams, model, spaces
        self._words = words = list(chain.from_iterable([diagram.words for diagram in diagrams]))
        self._first_word = bounds_of(ints([len(diagram.words) for diagram in diagrams]))
        # Hashing a type and a wiring is slow, and the grammar gives the same objects again and again.
        pairs, _ = numbered(zip(map(id, map(_TYPE, words)), map(id, map(_WIRING, words)), strict=True))
        examples = map(words.__getitem__, first_places(pairs).tolist())
        numbers, frames = numbered([frame_of(word.type, word.wiring, spaces) for word in examples])
        self._frames: list[Frame] = list(frames)
        self._frame_of = numbers[pairs]
        self._uses, keys = numbered(
            zip(map(_LEMMA, words), map(_TAG, words), self._frame_of.tolist(), strict=True)
        )
        signatures = [frame.signature for frame in self._frames]
        self._distinct_frames = [self._frames[frame] for _, _, frame in keys]
        self._boxes: list[Box | None] = [
            (signature := signatures[frame]) and tuple.__new__(Box, (lemma, tag, *signature))  # type: ignore[misc]
            for lemma, tag, frame in keys
        ]

    def sentences(self, networks: _Networks, room: float, is_complete: bool) -> Sentences:
        store, made = self._model._word_store, self._model._word_store.made
        found = {box: made.get(box) for box in self._boxes if box}
        rows = self._make(found, room)
        if rows < len(self._diagrams):
            fewer = _WordByWord(self._diagrams[:rows], self._model, self._spaces)
            return fewer.sentences(networks, math.inf, is_complete)
        words = list(map(found.get, self._boxes))  # type: ignore[arg-type]
        templates = list(
            map(store.template, self._distinct_frames, [word and word[0].template for word in words])
        )
        arrays = [word[1] if word else () for word in words]
        return Sentences(
            self._graph(templates, arrays, networks), self._unknown(found) if is_complete else None
        )

    def _make(self, found: dict[Box, Any], room: float) -> int:
        """Makes the words that are missing, in the order of the rows. Returns how many rows have theirs."""
        store, step = self._model._word_store, self._model.words_at_once
        missing = [box for box, word in found.items() if word is None]
        most, rows = store.bytes_made + room, len(self._diagrams)
        row_of: dict[Box | None, int] = {}
        for start in range(0, len(missing), step):
            if store.bytes_made > most:
                if not row_of:
                    first_rows = owners(self._first_word)[first_places(self._uses)].tolist()
                    row_of = dict(zip(self._boxes[::-1], first_rows[::-1], strict=True))
                    rows = row_of[missing[start - 1]] + 1
                if row_of[missing[start]] >= rows:
                    break
            alike = defaultdict(list)
            for box in missing[start : start + step]:
                alike[box[2:]].append(box)
            for boxes in alike.values():
                found.update(zip(boxes, store.make(boxes), strict=True))
        return rows

    def _graph(self, templates: list[Template], arrays: list[Any], networks: _Networks) -> Graph:
        diagrams, first_word = self._diagrams, self._first_word
        orders = ints([len(frame.ports) for frame in self._frames])
        first_wire = bounds_of(orders[self._frame_of])[first_word]
        opened = ints([len(diagram.open) for diagram in diagrams])
        open_wires = ints(chain.from_iterable([diagram.open for diagram in diagrams]))
        closings = self._closings(open_wires + np.repeat(first_wire[:-1], opened), opened, orders)
        distinct = {id(closing): closing for closing in closings if closing is not None}
        number = {key: place for place, key in enumerate(distinct, len(templates))}
        templates += map(Template.around, distinct.values())
        arrays += [()] * len(distinct)

        # A closing's ends follow those of its row's words, and its first ones meet the open wires.
        closing_of = ints([number.get(id(closing), -1) for closing in closings])
        is_closed = closing_of >= 0
        added = np.zeros(len(diagrams), np.int64)
        added[is_closed] = ints([len(each.form.output) for each in templates[len(self._boxes) :]])[
            closing_of[is_closed] - len(self._boxes)
        ]
        if (added < opened)[is_closed].any():
            raise ContractionError("a closing has too few axes")
        first_end = first_wire + bounds_of(added)
        partner = np.empty(first_end[-1], np.int64)
        cups = ints(chain.from_iterable(chain.from_iterable([diagram.cups for diagram in diagrams])))
        cups += np.repeat(first_end[:-1], np.diff(first_wire) - opened)
        partner[cups[::2]], partner[cups[1::2]] = cups[1::2], cups[::2]
        open_ends, closing_start = open_wires + np.repeat(first_end[:-1], opened), first_end[1:] - added
        partner[open_ends] = ~spans(0 * opened, opened)
        partner[spans(closing_start, added)] = ~spans(-opened, added)
        meeting, met = spans(closing_start, opened * is_closed), open_ends[np.repeat(is_closed, opened)]
        partner[meeting], partner[met] = met, meeting

        uses = np.insert(self._uses, first_word[1:][is_closed], closing_of[is_closed])
        widths = ints([len(template.form.output) for template in templates[: len(self._boxes)]])
        if (widths[self._uses] != orders[self._frame_of]).any():
            raise ContractionError("a word has the wrong number of axes")
        first_use, outputs = (
            first_word + bounds_of(is_closed.astype(np.int64)),
            np.where(is_closed, added - opened, opened),
        )
        return Graph(templates, arrays, uses, first_use, partner, outputs, np.diff(first_word) > 0, networks)

    def _closings(self, wires: Ints, opened: Ints, orders: Ints) -> list[Any]:
        """Each row's closing or None, given its open wires as counted through all the rows."""
        if type(self._model).closing is Model.closing:
            return [None] * len(opened)
        first_wire = bounds_of(orders[self._frame_of])
        words = np.searchsorted(first_wire, wires, "right") - 1
        places = zip(self._frame_of[words].tolist(), (wires - first_wire[words]).tolist(), strict=True)
        own = tuple([self._frames[frame].wires[port] for frame, port in places])
        bounds = bounds_of(opened).tolist()
        closing = self._model._closing
        return [
            closing(own[start:stop]) if diagram.words else None
            for diagram, start, stop in zip(self._diagrams, bounds, bounds[1:], strict=False)
        ]

    def _unknown(self, boxes: dict[Box, Any]) -> list[str] | None:
        kind = type(self._model)
        if kind.unknown_words is not Model.unknown_words or kind.knows is Model.knows:
            return None
        known = self._model._known
        unknown = {box for box in boxes if not known(box)}
        is_unknown = np.fromiter(map(unknown.__contains__, self._boxes), bool)
        return [self._words[place].text for place in np.flatnonzero(is_unknown[self._uses]).tolist()]
