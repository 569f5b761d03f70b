"""A trained network as the files that `syntax.parser.network` reads."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from safetensors.numpy import save

from pregroup.learning.parser.graph import Graph, array
from pregroup.learning.parser.network import Network
from pregroup.syntax.parser.network import GRAPH, LONGEST, RELATIONS


def export(network: Network, folder: Path) -> None:
    """The states may be those of one sentence or of a batch, so axes count from the last."""
    graph = Graph()
    projected = graph.linear(network.export_states(graph, folder), network.project, network.bound)
    seekers, sought, dependents, heads, tags, _, starts = graph(
        "Split", projected, network.sizes, axis=-1, outputs=len(network.sizes)
    )
    # With the weights on the left, each sentence has a product of its own, which its batch cannot sway.
    seekers = graph("FusedMatMul", network.biaffine.weight, graph("Gelu", seekers), transB=1)
    seekers = graph("Add", seekers, network.biaffine.bias[:, None])
    arcs = graph("FusedMatMul", seekers, graph("Gelu", sought), alpha=network.arc_scale, transA=1, transB=1)
    bias = array(network.distance_bias(LONGEST))
    np.fill_diagonal(bias, -1e4)
    arcs = graph("Add", arcs, graph("Slice", bias, [0, 0], graph("Shape", arcs, start=-2)))
    outputs = [graph("LogSoftmax", arcs), dependents, heads, graph("LogSoftmax", tags)]
    graph.save([*outputs, graph("Squeeze", starts, [-1])], folder / GRAPH)
    relations = {"weights": array(network.relate.weight).T.copy(), "bias": array(network.relate.bias)}
    (folder / RELATIONS).write_bytes(save(relations))
