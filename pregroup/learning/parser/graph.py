"""An ONNX graph with int8 weights, written in ONNX Runtime's fused operators."""

from __future__ import annotations

import itertools
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

_FUSED = [
    "DynamicQuantizeLSTM",
    "DynamicQuantizeMatMul",
    "FusedMatMul",
    "Gelu",
    "MatMulIntegerToFloat",
    "QAttention",
]
# Without VNNI, x86 adds pairs of products in 16 bits, which weights of all 8 bits would overflow.
_LARGEST_WEIGHT = 63


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._constants: list[TensorProto] = []
        self._names = map("v{}".format, itertools.count())

    def __call__(self, operator: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """Add a node on values, named by strings, and on constants. It gives its outputs' names."""
        names = [next(self._names) for _ in range(outputs)]
        domain = "com.microsoft" if operator in _FUSED else ""
        self._nodes.append(
            helper.make_node(operator, [*map(self._value, inputs)], names, domain=domain, **attributes)
        )
        return names if outputs > 1 else names[0]

    def _value(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        self._constants.append(numpy_helper.from_array(array(value), next(self._names)))
        return self._constants[-1].name

    def input(self, name: str, kind: int, *shape: int | str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def rows(self, table: Tensor, places: str) -> str:
        small, scales = quantised(table, 127)
        rows = self("Cast", self("Gather", small, places), to=TensorProto.FLOAT)
        return self("Mul", rows, self("Gather", scales[:, None], places))

    def linear(self, states: str, layer: nn.Linear, bound: float | None = None) -> str:
        """The states' range is from minus `bound` to it, or else is taken from them."""
        weights, scales = quantised(layer.weight)
        if bound is None:
            return self("DynamicQuantizeMatMul", states, weights.T, scales, "", layer.bias)
        step, zero = np.float32(bound / 127), np.uint8(128)
        small = self("QuantizeLinear", states, step, zero)
        return self("MatMulIntegerToFloat", small, weights.T, step, scales, zero, "", layer.bias)

    def normalised(self, states: str, norm: nn.LayerNorm) -> str:
        # The fused SkipLayerNormalization takes five times as long as a sum and this.
        return self("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def save(self, outputs: list[str], path: Path) -> None:
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        whole = helper.make_graph(self._nodes, "parser", self._inputs, results, self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        onnx.save(helper.make_model(whole, opset_imports=operators, ir_version=8), path)


def array(value: Any) -> np.ndarray:
    return value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)


def quantised(rows: Tensor, largest: int = _LARGEST_WEIGHT) -> tuple[np.ndarray, np.ndarray]:
    """The rows in int8, and their scales."""
    values = array(rows)
    scales = np.maximum(np.abs(values).max(axis=-1), 1e-8) / np.float32(largest)
    return np.round(values / scales[..., None]).astype(np.int8), scales
