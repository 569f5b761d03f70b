"""A model as a functor: from a box to a template and its weights, each made once and kept within a limit."""

from __future__ import annotations

import copy
import threading
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from contraction import ContractionError, Network, Operand
from contraction.limits import MEMORY_LIMIT
from contraction.planning.catalogue import Catalogue
from contraction.planning.form import describe
from contraction.planning.template import Template
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.block import Diagrams, Entry, Key, Wires
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import Type
from pregroup.semantics.boxes import Box, Frame, frame_of
from pregroup.semantics.tables import Tables, is_stacked
from pregroup.semantics.words import Words, longest_plain, overrides, words_of

if TYPE_CHECKING:
    from pregroup.semantics.model import Model

#: The shares of the memory limit for the words that a model keeps, and for the new ones of a block.
KEPT_SHARE, BLOCK_SHARE = 1 / 4, 1 / 2
_MOST_PLANS = 8_192

#: A word in its place: its template, where its weights start in the catalogue's gaps, and if it is unknown.
Use: TypeAlias = tuple[int, int, bool]


class _Layout(NamedTuple):
    """What words agree in if they share templates."""

    names: tuple[str, ...]
    shapes: tuple[tuple[int, ...], ...]
    structure: Hashable


class Functor:
    """`words` stand in for the model's own, as trained weights do. `model` is then a copy that reads them.

    Whoever uses the `catalogue` holds the `lock`.
    """

    def __init__(self, model: Model, words: Words | None = None) -> None:
        self._given = model, words
        self.words = words or words_of(model)
        self.longest_plain = longest_plain(model)
        self.has_rows_of_its_own = overrides(model, "embedding")
        self.may_back_off = overrides(model, "knows")
        self._adapts_singly = overrides(model, "adapted", "adapted_block")
        self.model = model if words is None else self._reading(model)
        self.lock, self._is_held = threading.RLock(), False
        self.memory_limit: float = MEMORY_LIMIT
        self.function = lru_cache(4_096)(self.model.function)
        self.closing = lru_cache(1_000)(self._closing)
        self.knows = lru_cache(50_000)(self.words.knows)
        self._start()

    def __reduce__(self) -> tuple[Any, ...]:
        return Functor, self._given

    def _start(self) -> None:
        self.catalogue = Catalogue()
        #: The words that `use` has given.
        self.uses: dict[Key, Use] = {}
        self._made: dict[Box, tuple[int, int]] = {}  # By owner: its layout's number, and its first gap.
        self._layouts: list[_Layout] = []
        self._layout_numbers: dict[_Layout, int] = {}
        self._templates: dict[object, int] = {}
        self._own_templates: dict[object, Template] = {}  # By signature and layout.
        self._function_template = lru_cache(4_096)(lambda node: Template.around(self.function(*node)))
        self._operands: dict[object, Operand] = {}
        self.words.forget()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps the catalogue's numbers valid, though the model's methods may ask for further words."""
        with self.lock:
            was_held, self._is_held = self._is_held, True
            try:
                yield
            finally:
                self._is_held = was_held

    def trim(self, memory_limit: float) -> None:
        """Starts afresh if too much is kept. Words that were made together share their memory."""
        with self.lock:
            if self._is_held:
                return
            self.memory_limit, catalogue, most = memory_limit, self.catalogue, self.model.cached_words
            is_full = len(self._made) > most or len(self.uses) + len(self._operands) > 4 * most
            if (
                is_full
                or catalogue.weights.nbytes > memory_limit * KEPT_SHARE
                or len(catalogue.plans) > _MOST_PLANS
            ):
                self._start()

    def use(self, keys: Sequence[Key]) -> None:
        """Puts some words among the `uses`, and makes those that have no weights yet."""
        frames = [*map(frame_of, map(itemgetter(2), keys))]
        new = tuple.__new__  # twice as fast as Box(...)
        boxes = [
            frame.signature and new(Box, key[:2] + frame.signature)
            for key, frame in zip(keys, frames, strict=True)
        ]
        owner, knows, templates = self.words.owner, self.words.knows, self._templates
        owners = [box and owner(box) for box in boxes]
        self._make([each for each in dict.fromkeys(owners) if each and each not in self._made])
        for key, frame, box, own in zip(keys, frames, boxes, owners, strict=True):
            layout, first_gap = self._made[own] if own else (-1, 0)
            if (template := templates.get((frame, layout))) is None:
                template = templates[frame, layout] = self._template(frame, box, layout)  # type: ignore[arg-type]
            self.uses[key] = template, first_gap, bool(box) and not knows(box)  # type: ignore[arg-type]

    def adapted(self, diagrams: Diagrams) -> Diagrams:
        if self._adapts_singly:
            return Diagrams.of([self.model.adapted(each) if each.words else each for each in diagrams])
        return self.model.adapted_block(diagrams)

    def closing_template(self, wires: Wires) -> int:
        """The number of the template that reads out a sentence with these open wires, or -1."""
        if (number := self._templates.get(wires)) is None:
            closing = self.closing(wires)
            number = self._templates[wires] = (
                -1 if closing is None else self.catalogue.template(Template.around(closing))
            )
        return number

    def operand(self, box: Box) -> Operand:
        """A word's tensor, around the same arrays that a batch reads."""
        with self.lock:
            if box not in self._operands:
                if (owner := self.words.owner(box)) not in self._made:
                    self.trim(self.memory_limit)
                    self._make([owner])
                self._operands[box] = self._assembled(box, self._arrays(owner))
            return self._operands[box]

    def network(self, diagram: Diagram) -> Network:
        """An operand for each word, then any closing, named "meaning". The cup (i, j) is index i."""
        if not diagram.words:
            closing = self.closing((("s", 0),))
            shape = (self.model.dimension("s"),) if closing is None else describe(closing)[0].shape[1:]
            axes = tuple(range(len(shape)))
            return Network((np.zeros(shape, np.float32),), (axes,), axes, (diagram.text,))
        adapted, spaces, output = self.model.adapted(diagram).words, diagram.spaces, diagram.open
        further = iter(adapted[len(diagram.words) :])
        labels = list(range(2 * len(diagram.cups) + len(output)))
        for left, right in diagram.cups:
            labels[right] = left
        operands, indices, names, start = [], [], [], 0
        for word, own in zip(diagram.words, adapted, strict=False):
            meaning = self._meaning(own.lemma, own.tag, Entry.of(own.type, own.wiring, spaces))
            if len(own.type) > len(word.type):
                ports = tuple(range(len(own.type)))
                fed = {(port,): next(further) for port in ports[len(word.type) :]}
                keys = (
                    (each.lemma, each.tag, Entry.of(each.type, each.wiring, spaces)) for each in fed.values()
                )
                factors = meaning, *(self._meaning(*key) for key in keys)
                texts = word.text, *(each.text for each in fed.values())
                meaning = Network(factors, (ports, *fed), ports[: len(word.type)], texts)
            operands.append(meaning)
            indices.append(tuple(labels[start : (start := start + len(word.type))]))
            names.append(word.text)
        closing = self.closing(tuple([(diagram.space(atom), z) for atom, z in diagram.type]))
        if closing is not None:
            output = tuple(range(start, start + len(describe(closing)[0].shape) - len(output)))
            operands.append(closing)
            indices.append(diagram.open + output)
            names.append("meaning")
        return Network(tuple(operands), tuple(indices), output, tuple(names))

    def _reading(self, model: Model) -> Model:
        """A copy of the model whose own methods, such as a user's `interpret`, meet this functor's words."""
        view, words = copy.copy(model), self.words
        vars(view).update(functor=self, word=self.operand, is_weighted=True)
        if not words.are_tied:  # Those go by position, and not by the names that the model knows.
            vars(view).update(parameters=words.parameters, shared_parameters=words.shared_parameters)
        return view

    def _make(self, owners: Sequence[Box]) -> None:
        alike, step = defaultdict(list), self.model.words_at_once
        for box in owners:
            alike[box[2:]].append(box)
        for same in alike.values():
            for start in range(0, len(same), step):
                boxes = same[start : start + step]
                made = self.words.parameters(boxes)
                entered = self._enter_tables(made) if is_stacked(made) else map(self._enter, boxes, made)
                self._made.update(zip(boxes, entered, strict=True))

    def _enter(self, box: Box, own: dict[str, Any]) -> tuple[int, int]:
        layout = _Layout(
            tuple(own), tuple([array.shape for array in own.values()]), self.words.structure(box)
        )
        return self._number(layout), self.catalogue.gaps.extend(
            [*map(self.catalogue.weights.number, own.values())]
        )

    def _enter_tables(self, made: Tables) -> list[tuple[int, int]]:
        """A word's gaps are a row of a matrix of weights' numbers, with those that it lacks moved last."""
        count, width, tables = len(made), len(made.tables), made.tables.values()
        firsts = [self.catalogue.weights.add_table(table) for table, _ in tables]
        shapes = [(name, table.shape[1:]) for name, (table, _) in made.tables.items()]
        numbers, patterns = np.add.outer(np.arange(count), firsts), [(1 << width) - 1] * count
        for column, (table, words) in enumerate(tables):
            if words is not None:
                numbers[:, column] = -1
                numbers[words, column] = np.arange(firsts[column], firsts[column] + len(table))
        if any(words is not None for _, words in tables):
            patterns = ((numbers >= 0) @ (1 << np.arange(width))).tolist()
            numbers = np.take_along_axis(numbers, (numbers < 0).argsort(axis=1, kind="stable"), 1)
        layouts = {}
        for pattern in set(patterns):
            own = [shape for at, shape in enumerate(shapes) if pattern >> at & 1]
            layouts[pattern] = self._number(_Layout(*zip(*own, strict=True), None))  # type: ignore[call-arg]
        first = self.catalogue.gaps.extend(numbers.ravel())
        return [
            *zip(map(layouts.__getitem__, patterns), range(first, first + count * width, width), strict=True)
        ]

    def _number(self, layout: _Layout) -> int:
        if (number := self._layout_numbers.setdefault(layout, len(self._layouts))) == len(self._layouts):
            self._layouts.append(layout)
        return number

    def _arrays(self, owner: Box) -> dict[str, Any]:
        (layout, first), catalogue = self._made[owner], self.catalogue
        names = self._layouts[layout].names
        return {
            name: catalogue.weights[catalogue.gaps.array.item(at)] for at, name in enumerate(names, first)
        }

    def _assembled(self, box: Box, own: dict[str, Any]) -> Operand:
        word = self.words.assemble(box, {**self.words.shared_parameters(box), **own})
        held = {*map(id, describe(word)[1])}
        if idle := [name for name, array in own.items() if id(array) not in held]:
            raise PregroupError(
                f"{type(self.model).__name__}.assemble must put the parameter {idle[0]!r} of "
                f"{box.lemma!r} in the word's network as it is: do any arithmetic on it in `parameters`"
            )
        return word

    def _template(self, frame: Frame, box: Box | None, layout: int) -> int:
        """The number of a word's template, with the function nodes around it."""
        parts = [*map(self._function_template, frame.functions)]
        if box:
            if (own := self._own_templates.get((frame.signature, layout))) is None:
                # Views, so that one array under two names still leaves two gaps.
                arrays = self._arrays(self.words.owner(box))
                views = {name: np.asarray(each).view() for name, each in arrays.items()}
                own = Template.around(self._assembled(box, views), [*views.values()])
                self._own_templates[frame.signature, layout] = own
            parts.insert(frame.place, own)
        whole = parts[0] if frame.is_bare else Template.network(parts, frame.indices, frame.ports)
        if len(whole.form.output) != len(frame.ports):
            raise ContractionError("a word has the wrong number of axes")
        return self.catalogue.template(whole)

    def _meaning(self, lemma: str, tag: str, entry: Entry) -> Operand:
        """A word with the function nodes around it. Programs know a recurring word by its identity."""
        if (meaning := self._operands.get((lemma, tag, entry))) is None:
            frame = frame_of(entry)
            operands = [self.function(*function) for function in frame.functions]
            if frame.signature:
                operands.insert(frame.place, self.operand(Box(lemma, tag, *frame.signature)))
            meaning = operands[0] if frame.is_bare else Network(tuple(operands), frame.indices, frame.ports)
            self._operands[lemma, tag, entry] = meaning
        return meaning

    def _closing(self, wires: Wires) -> Operand | None:
        return self.model.closing(Type(wires))  # type: ignore[arg-type]
