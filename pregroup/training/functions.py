"""Diagrams whose boxes are any functions. Vectors flow along the wires, from the nouns to the sentence.

A function that is not linear cannot be bent round a cup or shared through a spider. So here a copy hands on
its vector twice, and a relative pronoun gives its noun to the gap and then merges it with the clause.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, TypeAlias

import numpy as np
import torch

from contraction import Batch, Network, Operand
from contraction.planning.form import describe
from contraction.torch_backend import contracted
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram
from pregroup.semantics.functor import Functor
from pregroup.semantics.model import Box, Model
from pregroup.semantics.parts import Part, parts_of

#: From a word, the vectors on its inputs, and what its tensor makes of them, to the vector on its output.
BoxFunction: TypeAlias = Callable[[Box, Sequence[torch.Tensor], torch.Tensor], torch.Tensor]

_MEANING = -1  # the wire that a sentence is read out on


class _Step(NamedTuple):
    """`operand` has an axis for the result, then one for each input. With none, the input is passed on."""

    operand: Operand | None
    inputs: tuple[int, ...] = ()
    box: Box | None = None


def flowed(
    diagrams: Sequence[Diagram],
    model: Model,
    function: BoxFunction,
    weights: Mapping[int, torch.Tensor],
    like: torch.Tensor,
    memory_limit: int,
) -> torch.Tensor:
    """A row for each diagram. The steps that are ready, in any sentence, are one batch of networks."""
    steps = {(row, wire): step for row, each in enumerate(diagrams) for wire, step in _steps(each, model)}
    reads = {key: [(key[0], wire) for wire in step.inputs] for key, step in steps.items()}
    order, values = TopologicalSorter(reads), dict[tuple[int, int], torch.Tensor]()
    try:
        order.prepare()
    except CycleError as error:
        raise PregroupError(f"the wires of {diagrams[error.args[1][0][0]].text!r} run in a circle") from None
    while ready := order.get_ready():
        batches, tensors = defaultdict[int, dict[tuple[int, int], Network]](dict), dict(weights)
        inputs = {key: [values[each] for each in reads[key]] for key in ready}
        for key in ready:
            if (operand := steps[key].operand) is None:
                values[key] = inputs[key][0]
            else:
                batches[describe(operand)[0].shape[0]][key] = _applied(operand, inputs[key], tensors)
        for networks in batches.values():
            results = contracted(Batch(networks.values(), memory_limit), tensors, like).unbind()
            for key, result in zip(networks, results, strict=True):
                values[key] = (
                    _boxed(function, box, inputs[key], result) if (box := steps[key].box) else result
                )
        order.done(*ready)
    rows = [values.get((row, _MEANING)) for row in range(len(diagrams))]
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


def _applied(operand: Operand, vectors: list[torch.Tensor], tensors: dict[int, torch.Tensor]) -> Network:
    """The operand on arrays that stand for the vectors, which are put under their ids in `tensors`."""
    if len(describe(operand)[0].shape) != 1 + len(vectors):
        raise PregroupError(
            "boxes that are functions need a model that gives each word an axis for each of its wires,"
            " and each sentence a vector"
        )
    stand_ins = [np.empty(len(each), np.complex64 if each.is_complex() else np.float32) for each in vectors]
    tensors.update(zip(map(id, stand_ins), vectors, strict=True))
    axes = tuple(range(1 + len(vectors)))
    return Network((operand, *stand_ins), (axes, *[(axis,) for axis in axes[1:]]), (0,))


def _steps(diagram: Diagram, model: Model) -> Iterator[tuple[int, _Step]]:
    """Each wire, and what gives its vector."""
    diagram, functor, giving = model.adapted(diagram), model.functor, {}
    for wire, (atom, z) in zip(diagram.open, diagram.type, strict=True):
        if z % 2:  # An argument that is still wanted.
            yield wire, _Step(functor.function("unit", diagram.space(atom), diagram.space(atom), 1))
        else:
            giving[wire] = diagram.space(atom)
    for part in parts_of(diagram):
        for axis, wire in enumerate(part.outputs):
            if part.node.kind in ("identity", "copy") or (part.node.kind == "relative" and axis):
                yield wire, _Step(None, part.inputs[:1])
            elif part.node.kind == "relative":
                yield wire, _Step(_merged(model, part.spaces[0], part.spaces[2:]), part.inputs)
            else:
                yield wire, _Step(_one_output(functor, part, axis), part.inputs, part.box)
    if giving:
        closing, axes = functor.closing(tuple([(space, 0) for space in giving.values()])), range(len(giving))
        if closing is None:
            closing = _merged(model, "s", [*giving.values()])
        else:
            closing = Network((closing,), ((*axes, len(axes)),), (len(axes), *axes))
        yield _MEANING, _Step(closing, tuple(giving))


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


def _one_output(functor: Functor, part: Part, kept: int) -> Operand:
    """A node with its other outputs, if it has any, discarded."""
    if (count := len(part.outputs)) == 1:
        return part.operand(functor)
    axes, spaces = tuple(range(len(part.spaces))), enumerate(part.spaces[:count])
    others = {(axis,): functor.function("discard", each, each, 1) for axis, each in spaces if axis != kept}
    return Network((part.operand(functor), *others.values()), (axes, *others), (kept, *axes[count:]))
