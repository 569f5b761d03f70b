"""lambeq and DisCoPy, on our diagrams and our tensors.

They store each word whole, with an axis for every wire, so they get only sentences whose words have at most
four wires. A sentence that they cannot finish within the caps is left out too. Both favour them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pregroup
from benchmarks.speed.workload import DIMENSIONS, Workload, check_equal, seconds, time_cap
from pregroup.interop import word_tensors

SAMPLE = 80
MOST_WIRES = 4
SECONDS_A_SENTENCE = 2

# Given a diagram, its words' tensors and the dimension: a function that goes from the peer's own diagram to
# the result, and returns that with a function that contracts once more.
Route = Callable[[pregroup.Diagram, list[Any], int], Callable[[], tuple[Any, Callable[[], Any]]]]


def time_lambeq(workload: Workload) -> list[dict[str, float]]:
    import lambeq
    import torch
    from lambeq.backend.tensor import Dim

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)

    def route(diagram: pregroup.Diagram, tensors: list[Any], size: int) -> Any:
        theirs = diagram.to_lambeq()
        weights = {
            word.text: torch.nn.Parameter(torch.from_numpy(tensor))
            for word, tensor in zip(diagram.words, tensors, strict=True)
        }
        ansatz = lambeq.TensorAnsatz(
            {lambeq.AtomicType.NOUN: Dim(size), lambeq.AtomicType.SENTENCE: Dim(size)}
        )

        def run() -> Any:
            network = ansatz(theirs)
            model = lambeq.PytorchModel.from_diagrams([network])
            own = [weights[symbol.name.partition("_")[0]] for symbol in model.symbols]
            model.weights = torch.nn.ParameterList(own)
            return model([network])[0].numpy(), lambda: model([network])

        return run

    return [_rates(workload, size, route) for size in DIMENSIONS]


def time_discopy(workload: Workload) -> list[dict[str, float]]:
    """By way of tensornetwork. DisCoPy's own tensor functor builds the product of all the words."""
    import tensornetwork
    from discopy import tensor
    from discopy.grammar import pregroup as grammar

    def route(diagram: pregroup.Diagram, tensors: list[Any], size: int) -> Any:
        theirs = diagram.to_discopy()
        arrays = {word.text: array for word, array in zip(diagram.words, tensors, strict=True)}
        functor = grammar.Functor(
            lambda _: tensor.Dim(size),
            lambda box: tensor.Box(
                box.name, tensor.Dim(1), tensor.Dim(*[size] * len(box.cod)), arrays[box.name]
            ),
            cod=tensor.Category(tensor.Dim, tensor.Diagram),
        )

        def run() -> Any:
            network = functor(theirs)

            def contract() -> Any:
                return tensornetwork.contractors.auto(*network.to_tn(dtype=tensors[0].dtype.type)).tensor

            return contract(), contract

        return run

    return [_rates(workload, size, route) for size in DIMENSIONS]


def _rates(workload: Workload, size: int, route: Route) -> dict[str, float]:
    fitting = [each for each in workload.diagrams if max(len(word.type) for word in each.words) <= MOST_WIRES]
    sample = fitting[:: max(len(fitting) // SAMPLE, 1)][: SAMPLE // workload.every + 1]
    model = pregroup.Model.random(n=size, s=size)
    whole, again = [], []
    for diagram in sample:
        # The peers know a word by its name and type, which two words with different tensors may share.
        words = tuple(word._replace(text=f"w{position}") for position, word in enumerate(diagram.words))
        run = route(replace(diagram, words=words), word_tensors(diagram, model), size)
        try:
            with time_cap(SECONDS_A_SENTENCE):
                result, contract = run()
        except (TimeoutError, MemoryError, RuntimeError):
            continue
        check_equal([result], [pregroup.compile(diagram, model).evaluate()])
        whole.append(seconds(run))
        again.append(seconds(contract))
    return {
        "whole": len(whole) / sum(whole),
        "again": len(again) / sum(again),
        "sample": len(sample),
        "failed": len(sample) - len(whole),
        "fitting": len(fitting) / len(workload.diagrams),
    }
