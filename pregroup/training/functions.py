"""Diagrams whose boxes are any functions. Vectors flow along the wires, from the nouns to the sentence.

A function that is not linear cannot be bent round a cup or shared through a spider. So here a copy hands on
its vector twice, and a relative pronoun gives its noun to the gap and then merges it with the clause.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
import torch

from contraction import Batch, Network, Operand
from contraction.planning.form import describe
from contraction.torch_backend import contracted
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.semantics.flow import Flow
from pregroup.semantics.model import Box, Model, box_of

#: From a word, the vectors on its inputs, and what its tensor makes of them, to the vector on its output.
BoxFunction: TypeAlias = Callable[[Box, Sequence[torch.Tensor], torch.Tensor], torch.Tensor]

_Port: TypeAlias = tuple[int, int, int]  # a sentence, a word and a port of it


class _Step(NamedTuple):
    """`operand` has an axis for the `result`, then one for each input. With none, the input is passed on."""

    result: _Port
    inputs: tuple[_Port, ...]
    operand: Operand | None
    box: Box | None = None


def flowed(
    diagrams: Sequence[Diagram],
    model: Model,
    function: BoxFunction,
    weights: Mapping[int, torch.Tensor],
    like: torch.Tensor,
    memory_limit: int,
) -> torch.Tensor:
    """A row for each diagram. The tensors of all the steps that are ready, in any sentence, run together."""
    waiting = [step for row, each in enumerate(diagrams) for step in _steps(row, model.adapted(each), model)]
    values: dict[_Port, torch.Tensor] = {}
    while waiting:
        ready: defaultdict[int, list[_Step]] = defaultdict(list)
        later = []
        for step in waiting:
            if not all(port in values for port in step.inputs):
                later.append(step)
            elif step.operand is None:
                values[step.result] = values[step.inputs[0]]
            else:
                ready[describe(step.operand)[0].shape[0]].append(step)
        if len(later) == len(waiting):
            raise PregroupError(f"the wires of {diagrams[later[0].result[0]].text!r} run in a circle")
        waiting = later
        for steps in ready.values():
            inputs = [[values[port] for port in step.inputs] for step in steps]
            results = _applied(steps, inputs, weights, like, memory_limit)
            for step, given, result in zip(steps, inputs, results, strict=True):
                values[step.result] = (
                    result if step.box is None else _boxed(function, step.box, given, result)
                )
    rows = [values.get((row, -1, 0)) for row in range(len(diagrams))]
    example = next((row for row in rows if row is not None), like.new_zeros(model.dimension("s")))
    return torch.stack([torch.zeros_like(example) if row is None else row for row in rows])


def _boxed(function: BoxFunction, box: Box, inputs: list[torch.Tensor], linear: torch.Tensor) -> torch.Tensor:
    result = function(box, inputs, linear)
    if not isinstance(result, torch.Tensor) or result.shape != linear.shape:
        found = f"the shape {tuple(result.shape)}" if isinstance(result, torch.Tensor) else repr(result)
        raise PregroupError(
            f"the box of {box.lemma!r} must give a tensor of {len(linear)} numbers, not {found}"
        )
    return result


def _applied(
    steps: list[_Step],
    inputs: list[list[torch.Tensor]],
    weights: Mapping[int, torch.Tensor],
    like: torch.Tensor,
    memory_limit: int,
) -> Sequence[torch.Tensor]:
    networks, tensors = [], dict(weights)
    for step, vectors in zip(steps, inputs, strict=True):
        assert step.operand is not None
        stand_ins = [
            np.empty(len(each), np.complex64 if each.is_complex() else np.float32) for each in vectors
        ]
        tensors.update(zip(map(id, stand_ins), vectors, strict=True))
        axes = tuple(range(1 + len(vectors)))
        networks.append(Network((step.operand, *stand_ins), (axes, *[(axis,) for axis in axes[1:]]), (0,)))
    return contracted(Batch(networks, memory_limit), tensors, like).unbind()


def _steps(row: int, diagram: Diagram, model: Model) -> Iterator[_Step]:
    flow, store = Flow(diagram), model.functor
    for place, word in enumerate(diagram.words):
        atoms = [diagram.space(atom) for atom in (*(wire.atom for wire in word.type), *word.wiring.inner)]
        for node in word.wiring.nodes:
            inputs = []
            for port in node.inputs:
                source = flow.source(place, port)
                inputs.append((row, source.word, source.port) if source else (row, place, port))
                if not source:  # An argument that is still wanted.
                    yield _Step(inputs[-1], (), store.function("unit", atoms[port], atoms[port], 1))
            own = [atoms[port] for port in node.outputs + node.inputs]
            for axis, port in enumerate(node.outputs):
                result = row, place, port
                if node.kind in ("identity", "copy") or (node.kind == "relative" and axis):
                    yield _Step(result, (inputs[0],), None)
                elif node.kind == "relative":
                    yield _Step(result, tuple(inputs), _merged(model, own[0], own[2:]))
                elif node.kind == "word":
                    box = box_of(word, diagram.spaces)
                    assert box
                    yield _Step(result, tuple(inputs), _one_output(model, box, axis), box)
                else:
                    yield _Step(result, tuple(inputs), store.function(node.kind, own[0], own[-1], len(own)))
    giving = [
        (wire, simple) for wire, simple in zip(diagram.open, diagram.type, strict=True) if simple.z % 2 == 0
    ]
    if giving:
        atoms = [diagram.space(simple.atom) for _, simple in giving]
        closing = model.closing(Type(map(SimpleType, atoms)))
        if closing is None:
            closing = _merged(model, "s", atoms)
        else:
            axes = tuple(range(len(atoms) + 1))
            closing = Network((closing,), (axes,), (axes[-1], *axes[:-1]))
        yield _Step((row, -1, 0), tuple((row, *flow.port(wire)) for wire, _ in giving), closing)


def _merged(model: Model, target: str, sources: Sequence[str]) -> Network:
    """The merge of vectors, each cast first if it is of another size than the target."""
    function, count = model.functor.function, len(sources)
    operands = [function("merge" if count > 1 else "identity", target, target, count + 1)]
    indices, ends = [tuple(range(count + 1))], list(range(count + 1))
    for axis, source in enumerate(sources, 1):
        if model.dimension(source) != model.dimension(target):
            ends[axis] += count
            operands.append(function("cast", target, source, 2))
            indices.append((axis, ends[axis]))
    return Network(tuple(operands), tuple(indices), tuple(ends))


def _one_output(model: Model, box: Box, kept: int) -> Operand:
    """A word with its other outputs, if it has any, discarded."""
    store, axes = model.functor, tuple(range(len(box.outputs + box.inputs)))
    others = {(axis,): store.function("discard", atom, atom, 1) for axis, atom in enumerate(box.outputs)}
    del others[kept,]
    if not others:
        return store.operand(box)
    return Network((store.operand(box), *others.values()), (axes, *others), (kept, *axes[len(box.outputs) :]))
