"""A corpus as one tape, whose rows PyTorch runs on the arrays that a model is learning."""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
import torch
from torch import Tensor

from contraction.backends.torch_tape import TorchTape
from contraction.batch import written
from contraction.compiled import Ints
from contraction.planning.form import describe
from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.block import Diagrams
from pregroup.semantics.boxes import Box, frame_of
from pregroup.semantics.functor import Functor
from pregroup.semantics.model import Model
from pregroup.semantics.sentences import interpreted
from pregroup.semantics.tables import is_stacked
from pregroup.semantics.tensors import like

#: Asks a model for the arrays of one function word, closing, or set of shared parameters.
_Request: TypeAlias = Callable[[Functor], Sequence[Any]]
_NO_WORD = -1


class Taped:
    """The diagrams under `model`, whose arrays are NumPy's. The tape is written once, here.

    `taped(rows, student)` gives some of the sentences' vectors, with gradients. The student is the same model
    around tensors, for which see `semantics.tensors`. Each call asks it again for `parameters`, of those
    rows' words alone, and for its shared parameters, function words and closings.
    """

    def __init__(self, diagrams: Diagrams, model: Model, device: torch.device | str = "cpu") -> None:
        model = copy.copy(model)  # A copy keeps no words, and so has a catalogue of its own.
        functor, self._like = model.functor, torch.empty(0, device=device)
        graph, _ = interpreted(diagrams, model, limits.TENSOR_BYTES)
        if graph.catalogue is not functor.catalogue:
            raise PregroupError(f"{type(model).__name__} does not go word by word, and cannot be learned so")
        tape, weights = written(graph, limits.TENSOR_BYTES), graph.catalogue.weights
        #: For each weight that is no word's own, how to ask for it, and its place in the answer.
        self._requests = {
            weights.number(array): (request, place)
            for request in _requests(functor, diagrams)
            for place, array in enumerate(request(functor))
        }
        uses = {
            model.owner(Box(lemma, tag, *signature)): use
            for (lemma, tag, entry), use in functor.uses.items()
            if (signature := frame_of(entry).signature)
        }
        self._words = sorted(uses, key=lambda box: box[2:])
        #: By the name of a parameter, each word's weight; and by weight, its word.
        self._weights: dict[str, Ints] = defaultdict(lambda: np.zeros(len(uses), np.int64))
        self._owners = np.full(len(weights), _NO_WORD)
        names: dict[int, list[str]] = {}
        for word, box in enumerate(self._words):
            template, first_gap, _ = uses[box]
            if template not in names:
                names[template] = list(model.parameters([box])[0])
            for gap, name in enumerate(names[template], first_gap):
                self._weights[name][word] = weight = graph.catalogue.gaps.array.item(gap)
                self._owners[weight] = word
        # Words' weights are stacked by their shapes. Every other is a stack of its own.
        self._runner = TorchTape(tape, range(len(weights)), lambda at: self._owners[at] == _NO_WORD and ~at)

    def __call__(self, rows: Ints, student: Model) -> Tensor:
        runner, linked = self._runner, self._runner.link(np.asarray(rows))
        words = np.unique(self._owners[np.concatenate([weights for _, weights in linked.loads])])
        stacks = defaultdict(list)
        for weights, table in self._tables(words[words != _NO_WORD], student):
            stacks[runner.stack[weights[0]]].append((weights, like(table, self._like)))
        functor = Functor(student)
        answer = cache(lambda request: request(functor))

        def load(stack: int, weights: Ints) -> Tensor:
            if stack not in stacks:
                request, place = self._requests.get(weights.item(0), (None, 0))
                array = answer(request)[place] if request else runner.tape.weights[weights.item(0)]
                return like(array, self._like)
            numbers, tables = zip(*stacks[stack], strict=True)
            order = np.argsort(made := np.concatenate(numbers))
            places = order[made[order].searchsorted(weights)]
            return torch.cat(tables).index_select(0, torch.as_tensor(places, device=self._like.device))

        return runner.run(linked, load, self._like)

    def _tables(self, words: Ints, student: Model) -> Iterator[tuple[Ints, Any]]:
        """The words' parameters, as tables, each with the weights that its rows are."""
        for _, alike in groupby(words.tolist(), lambda word: self._words[word][2:]):
            own = np.array([*alike])
            made = student.parameters([self._words[word] for word in own.tolist()])
            if not is_stacked(made):
                raise PregroupError(f"{type(student).__name__}.parameters must give Tables, to be learned")
            for name, (table, having) in made.tables.items():
                if len(table):
                    yield self._weights[name][own if having is None else own[having]], table


def _requests(functor: Functor, diagrams: Diagrams) -> Iterator[_Request]:
    def function(key: tuple[str, str, str, int], functor: Functor) -> Sequence[Any]:
        return describe(functor.function(*key))[1]

    def shared(box: Box, functor: Functor) -> Sequence[Any]:
        return [*functor.words.shared_parameters(box).values()]

    def closing(wires: Any, functor: Functor) -> Sequence[Any]:
        return () if (operand := functor.closing(wires)) is None else describe(operand)[1]

    frames = dict.fromkeys(frame_of(entry) for _, _, entry in functor.uses)
    yield from (
        partial(function, key) for key in dict.fromkeys(key for each in frames for key in each.functions)
    )
    yield from (partial(closing, wires) for wires in dict.fromkeys(diagrams.types()))
    yield from (partial(shared, Box("", "", *each.signature)) for each in frames if each.signature)
