"""The words that a model has made, kept within a number of bytes."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from contraction import Network, Operand
from contraction.limits import MEMORY_LIMIT
from contraction.network import Array
from contraction.planning.template import Template, taken_apart
from pregroup.errors import PregroupError
from pregroup.semantics.boxes import Box, Frame

if TYPE_CHECKING:
    from pregroup.semantics.model import Model

#: The shares of the memory limit for the words that a model keeps, and for the new ones of a block.
KEPT_SHARE, BLOCK_SHARE = 1 / 4, 1 / 2
_TEMPLATES = 4_096
_SHAPE = attrgetter("shape")


class Kind(NamedTuple):
    """What words of one structure share. `names` is None if the model names no parameters."""

    template: Template
    names: tuple[str, ...] | None
    nbytes: int


# A word's kind and its own arrays. It is a bare tuple because a batch makes thousands.
Made: TypeAlias = tuple[Kind, tuple[Array, ...]]


class Words:
    """Makes each of a model's words once. The oldest go first: words made together may share a buffer."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.made: OrderedDict[Box, Made] = OrderedDict()
        self.nbytes = 0
        #: That of the latest call.
        self.memory_limit: float = MEMORY_LIMIT
        #: Counts up the bytes of all the words ever made.
        self.bytes_made = 0
        #: For the model's own use, and emptied whenever a word goes.
        self.meanings: dict[object, Operand] = {}
        self._operands: dict[Box, Operand] = {}
        self._kinds: dict[object, Kind] = {}
        # Unnamed arrays may be shared, so each is counted by its id: how many kept words hold it.
        self._holders: dict[int, int] = {}
        self._lock = threading.RLock()
        self.function = lru_cache(_TEMPLATES)(model._make_function)
        self.template = lru_cache(_TEMPLATES)(self._make_template)

    def make(self, boxes: Sequence[Box]) -> list[Made]:
        """Makes and keeps words of one signature."""
        with self._lock:
            before = self.nbytes
            made = self._named(boxes) if self._model.names_parameters else list(map(self._unnamed, boxes))
            self.made.update(zip(boxes, made, strict=True))
            self.bytes_made += self.nbytes - before
            return made

    def operand(self, box: Box) -> Operand:
        """A word's tensor, around the same arrays that a batch reads."""
        with self._lock:
            if box not in self._operands:
                if box not in self.made:
                    self.trim(self.memory_limit)
                kind, arrays = self.made.get(box) or self.make([box])[0]
                if kind.names is not None:
                    self._operands[box] = self._model.assembled(
                        box, dict(zip(kind.names, arrays, strict=True))
                    )
            return self._operands[box]

    def trim(self, memory_limit: float) -> None:
        with self._lock:
            self.memory_limit = memory_limit
            made, most = self.made, self._model.cached_words
            while len(made) > most or (made and self.nbytes > memory_limit * KEPT_SHARE):
                box, (kind, arrays) = made.popitem(last=False)
                self.nbytes -= kind.nbytes if kind.names is not None else self._held(arrays, -1)
                self._operands.pop(box, None)
                self.meanings.clear()
            if len(self.meanings) > 2 * most:
                self.meanings.clear()

    def _named(self, boxes: Sequence[Box]) -> list[Made]:
        signature, kinds, made = boxes[0][2:], self._kinds, []
        if len(kinds) > _TEMPLATES:
            kinds.clear()
        last: object = None
        for box, own in zip(boxes, self._model.parameters(boxes), strict=True):
            arrays = tuple(own.values())
            if (layout := (*own, *map(_SHAPE, arrays))) != last:
                last = layout
                kind = kinds.get((signature, last)) or kinds.setdefault(
                    (signature, last), self._kind(box, own)
                )
            made.append((kind, arrays))
        self.nbytes += sum([kind.nbytes for kind, _ in made])
        return made

    def _kind(self, box: Box, own: dict[str, Array]) -> Kind:
        # Views, so that one array under two names still leaves two gaps.
        views = {name: array.view() for name, array in own.items()}
        template = Template.around(self._model.assembled(box, views), list(views.values()))
        for gap, name in enumerate(views):
            if gap not in template.sources:
                raise PregroupError(
                    f"{type(self._model).__name__}.assemble must put the parameter {name!r} of {box.lemma!r} "
                    "in the word's network as it is: do any arithmetic on it in `parameters`"
                )
        return Kind(template, tuple(own), sum([array.nbytes for array in own.values()]))

    def _unnamed(self, box: Box) -> Made:
        operand = self._model.word(box)
        template, arrays = taken_apart(operand)
        self._operands[box] = operand
        self.nbytes += self._held(arrays, 1)
        return Kind(template, None, 0), arrays

    def _held(self, arrays: Sequence[Array], change: int) -> int:
        """Counts a holder more or less, and gives the bytes of the arrays that come or go with it."""
        nbytes = 0
        for array in arrays:
            before = self._holders.pop(id(array), 0)
            if before + change:
                self._holders[id(array)] = before + change
            if not before or not before + change:
                nbytes += array.nbytes
        return nbytes

    def meaning(self, frame: Frame, box: Box | None) -> Operand:
        """A word with the function nodes around it."""
        operands = [self.function(*function) for function in frame.functions]
        if box:
            operands.insert(frame.place, self.operand(box))
        is_bare = frame.indices == (frame.ports,)
        return operands[0] if is_bare else Network(tuple(operands), frame.indices, frame.ports)

    def _make_template(self, frame: Frame, word: Template | None) -> Template:
        """What `meaning` gives, as a template whose gaps are the word's."""
        parts = [Template.around(self.function(*function)) for function in frame.functions]
        if word:
            parts.insert(frame.place, word)
        is_bare = frame.indices == (frame.ports,)
        return parts[0] if is_bare else Template.network(parts, frame.indices, frame.ports)


def trim_words(model: Model, memory_limit: float) -> None:
    """Brings the words that a model keeps, with those of any models that it holds, within their share."""
    models = [model]
    for each in models:
        inner = [value for value in vars(each).values() if hasattr(type(value), "_word_store")]
        models += [value for value in inner if all(value is not known for known in models)]
    stores = dict.fromkeys([each._word_store for each in models])
    for store in stores:
        store.trim(memory_limit / len(stores))
