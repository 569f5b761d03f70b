"""Many networks with outputs of one shape, contracted together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from contraction.errors import ContractionError, ShapeMismatchError
from contraction.network import Array, Network
from contraction.program import Program


class Batch:
    def __init__(
        self, networks: Iterable[Network], memory_limit: int | None = None, *, once: bool = False
    ) -> None:
        self._programs: list[Program] = []
        for row, network in enumerate(networks):
            try:
                self._programs.append(Program(network, memory_limit))
                if self._programs[-1].shape != self._programs[0].shape:
                    raise ShapeMismatchError("the outputs differ in shape")
            except ContractionError as error:
                error.row = row
                raise
        self.weights = tuple(
            {id(array): array for each in self._programs for array in each._weights}.values()
        )

    def __len__(self) -> int:
        return len(self._programs)

    def evaluate(self, weights: Sequence[Array] | None = None, threads: int | None = None) -> Array:
        other = dict(zip(map(id, self.weights), self.weights if weights is None else weights, strict=True))
        return np.array(
            [each.evaluate([other.get(id(a), a) for a in each.arrays]) for each in self._programs]
        )
