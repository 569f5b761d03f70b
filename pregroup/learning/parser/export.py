"""A trained network as an ONNX graph with int8 weights, written in ONNX Runtime's fused operators."""

from __future__ import annotations

import itertools
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import save
from torch import Tensor, nn

from pregroup.learning.parser.network import ARC_SCALE, Layer, Network
from pregroup.syntax.parser import network as runtime
from pregroup.syntax.parser.labels import FARTHEST
from pregroup.syntax.parser.pieces import Pieces

_FUSED = ("QAttention", "DynamicQuantizeMatMul", "Gelu")
# Without VNNI, x86 adds pairs of products in 16 bits, which weights of all 8 bits would overflow.
_LARGEST_WEIGHT = 63


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self._names = map("v{}".format, itertools.count())

    def __call__(self, operator: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """Add a node on values, named by strings, and on constants. It gives its outputs' names."""
        names = [next(self._names) for _ in range(outputs)]
        domain = "com.microsoft" if operator in _FUSED else ""
        self.nodes.append(
            helper.make_node(operator, [*map(self._value, inputs)], names, domain=domain, **attributes)
        )
        return names if outputs > 1 else names[0]

    def _value(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(_array(value), next(self._names)))
        return self.constants[-1].name

    def linear(self, states: str, layer: nn.Linear) -> str:
        weights, scales = _quantised(layer.weight, _LARGEST_WEIGHT)
        return self("DynamicQuantizeMatMul", states, weights.T, scales, "", layer.bias)

    def normalised(self, update: str, states: str, norm: nn.LayerNorm) -> str:
        # The fused SkipLayerNormalization takes five times as long as these two.
        return self(
            "LayerNormalization", self("Add", update, states), norm.weight, norm.bias, epsilon=norm.eps
        )

    def layer(self, states: str, layer: Layer) -> str:
        small, scale, zero = self("DynamicQuantizeLinear", states, outputs=3)
        weights, scales = _quantised(layer.attend.weight, _LARGEST_WEIGHT)
        attended = self(
            "QAttention", small, weights.T, layer.attend.bias, scale, scales, "", zero, num_heads=layer.heads
        )
        states = self.normalised(self.linear(attended, layer.mix), states, layer.mixed)
        wide = self("Gelu", self.linear(states, layer.widen))
        return self.normalised(self.linear(wide, layer.narrow), states, layer.narrowed)


def _array(value: Any) -> np.ndarray:
    return value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)


def _quantised(rows: Tensor, largest: int) -> tuple[np.ndarray, np.ndarray]:
    array = _array(rows)
    scales = np.maximum(np.abs(array).max(axis=1), 1e-8) / np.float32(largest)
    return np.round(array / scales[:, None]).astype(np.int8), scales


def _encoder(graph: _Graph, network: Network) -> str:
    pieces, shapes, hints = graph("Split", "inputs", axis=0, outputs=3)
    table, scales = _quantised(network.pieces.weight, 127)
    rows = graph("Cast", graph("Gather", table, pieces), to=TensorProto.FLOAT)
    rows = graph("Mul", rows, graph("Gather", scales[:, None], pieces))
    positions = graph("Slice", _array(network.positions)[None], [0], graph("Shape", pieces, start=1), [1])
    states = graph.normalised(rows, positions, network.embedded)
    for depth, layer in enumerate(network.layers):
        if depth == network.frozen:
            states = graph("Add", states, graph("Gather", network.shapes.weight, shapes))
            states = graph("Add", states, graph("Gather", network.hints.weight, hints))
        states = graph.layer(states, layer)
    return graph("Squeeze", states, [0])


def _outputs(graph: _Graph, network: Network) -> list[str]:
    words = graph("ReduceMean", graph("Gather", _encoder(graph, network), "ends"), axes=[0], keepdims=0)
    projected = graph.linear(words, network.project)
    seekers, sought, dependents, heads, tags, _, starts = graph(
        "Split", projected, network.sizes, axis=1, outputs=len(network.sizes)
    )
    seekers = graph.linear(graph("Gelu", seekers), network.biaffine)
    arcs = graph("Gemm", seekers, graph("Gelu", sought), alpha=ARC_SCALE, transB=1)
    places = np.arange(runtime.LONGEST)
    offsets = np.clip(places - places[:, None], -FARTHEST, FARTHEST) * (places > 0)
    bias = _array(network.distances)[offsets + FARTHEST]
    np.fill_diagonal(bias, -1e4)
    arcs = graph("Add", arcs, graph("Slice", bias, [0, 0], graph("Shape", arcs)))
    return [
        graph("LogSoftmax", arcs),
        dependents,
        heads,
        graph("LogSoftmax", tags),
        graph("Squeeze", starts, [1]),
    ]


def export(network: Network, pieces: Pieces, folder: Path) -> None:
    """Write the files that `syntax.parser.network.ExportedNetwork` reads."""
    graph = _Graph()
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in _outputs(graph, network)
    ]
    inputs = [
        helper.make_tensor_value_info("inputs", TensorProto.INT64, [3, "pieces"]),
        helper.make_tensor_value_info("ends", TensorProto.INT64, [2, "words"]),
    ]
    whole = helper.make_graph(graph.nodes, "parser", inputs, outputs, graph.constants)
    operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    onnx.save(helper.make_model(whole, opset_imports=operators, ir_version=8), folder / runtime.GRAPH)
    pieces.tokenizer.save(str(folder / runtime.PIECES), pretty=False)
    relations = {"weights": _array(network.relate.weight).T.copy(), "bias": _array(network.relate.bias)}
    (folder / runtime.RELATIONS).write_bytes(save(relations))
