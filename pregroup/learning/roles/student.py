"""The roles model around PyTorch's tensors, whose words move from where they started."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from lexicon import Lexicon
from pregroup.learning.cache import Arrays
from pregroup.semantics.model import Box
from pregroup.semantics.roles.entries import NONE, Entries
from pregroup.semantics.roles.model import RolesModel
from pregroup.semantics.tables import Tables

#: Each learned array, and its learning rate.
RATES = {
    "classes/gates": 0.04,
    "classes/strengths": 0.08,
    "classes/shares": 0.08,
    "edges/signature": 0.002,
    "edges/sharpness": 0.006,
    "edges/gates": 0.006,
    "edges/negation": 0.006,
    "not": 0.02,
    "repeats": 0.08,
    "gaps": 0.004,
    "map": 0.002,
    "rarity": 0.08,
    "network/inputs": 0.004,
    "network/biases": 0.008,
    "network/outputs": 0.002,
}
# A unit of a word's move turns it so far, or changes the logarithm of its length or its strength.
_TURN, _GROWTH = 0.02, 0.1
# So many such moves are in a unit of the network's output.
_NETWORK_MOVES = 3.0
_A_MIDDLING_ROW = 2_000


class Student:
    """All words go through one `map`, and are weighed by their `rarity`. Each also has `moves` of its own.

    Most words are in few lessons or none. So a small `network` also moves each by its first vector, and what
    is learned of one word holds for those like it. Only the moved vectors are stored.
    """

    def __init__(self, lexicon: Lexicon, seed: int) -> None:
        self._lexicon, size = lexicon, lexicon.dimension
        first = lexicon.arrays | {
            "map": np.eye(size),
            "rarity": np.zeros(2),
            "network/inputs": np.random.default_rng(seed).standard_normal((size, size + 2)) / size**0.5,
            "network/biases": np.zeros(size),
            "network/outputs": np.zeros((size, size + 2)),
        }
        self.shared = {
            name: torch.tensor(first[name], dtype=torch.float32).requires_grad_() for name in RATES
        }
        # A noun alone has its row of the lexicon.
        self.shared["classes/gates"].register_hook(lambda grad: grad.index_put(_NOUN, torch.zeros(())))
        self.moves = torch.zeros(len(lexicon.arrays["strengths"]), size + 2, requires_grad=True)
        self._model = _Moved(self, Lexicon(lexicon.arrays | self.shared, lexicon.tables, {}))

    def model(self, aliases: Callable[[Box], Box] | None = None) -> RolesModel:
        """With the present weights. It reads each word as its alias."""
        self._model.start_step(aliases)
        return self._model

    def moved(self, vectors: np.ndarray, places: np.ndarray, rows: np.ndarray) -> tuple[Tensor, Tensor]:
        """Words' vectors, and the strengths of their signatures."""
        start, is_known = torch.as_tensor(vectors, dtype=torch.float32), torch.tensor(places != NONE)
        moves = functional.embedding(torch.tensor(places % len(self.moves)), self.moves, sparse=True)
        ranks = np.where(rows == NONE, len(self._lexicon.words), rows) + 10
        rarities = torch.tensor(np.log10(ranks / _A_MIDDLING_ROW), dtype=torch.float32)
        moves = moves + _NETWORK_MOVES * is_known[:, None] * self._network(start, rarities)
        lengths, strengths = (_GROWTH * moves[:, -2:] + rarities[:, None] * self.shared["rarity"]).exp().T
        turned = start + (_TURN * start.norm(dim=1) * is_known)[:, None] * moves[:, :-2]
        first = torch.tensor(self._lexicon.arrays["strengths"][places])
        return turned @ self.shared["map"] * lengths[:, None], strengths * first

    def _network(self, vectors: Tensor, rarities: Tensor) -> Tensor:
        inputs, biases, outputs = (self.shared[f"network/{name}"] for name in ("inputs", "biases", "outputs"))
        directions = functional.normalize(vectors) * vectors.shape[1] ** 0.5
        features = torch.column_stack([directions, rarities, vectors.norm(dim=1).clamp(1e-6).log()])
        return functional.gelu(functional.linear(features, inputs, biases)) @ outputs

    @torch.no_grad()
    def arrays(self) -> Arrays:
        """The lexicon's arrays, under which the plain model is this one."""
        arrays, count = self._lexicon.arrays, len(self._lexicon.words)
        rows = np.concatenate([np.arange(count), arrays["verbs/rows"], [NONE]])
        start = np.concatenate([arrays["vectors"], arrays["verbs/vectors"], arrays["unknown/vectors"][:1]])
        vectors, strengths = self.moved(start, np.append(np.arange(len(rows) - 1), NONE), rows)
        unknown = self.moved(np.eye(start.shape[1]), *np.full((2, start.shape[1]), NONE))[0].numpy()
        length = np.linalg.norm(unknown, axis=1).mean()
        return arrays | {
            **{name: tensor.numpy() for name, tensor in self.shared.items() if name in arrays},
            "vectors": vectors[:count].numpy(),
            "verbs/vectors": vectors[count:-1].numpy(),
            "strengths": strengths.numpy(),
            "pieces": arrays["pieces"] @ unknown,
            "unknown/vectors": arrays["unknown/vectors"] @ unknown,
            "unknown/spreads": arrays["unknown/spreads"] * length,
            "unknown/pieces": arrays["unknown/pieces"] * length,
        }


_NOUN = torch.tensor(0), torch.tensor(0)


class _Moved(RolesModel):
    def __init__(self, student: Student, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self._student = student
        self._aliases: Callable[[Box], Box] | None = None

    def start_step(self, aliases: Callable[[Box], Box] | None) -> None:
        self._aliases = aliases
        self._slots.forget()

    def parameters(self, boxes: Sequence[Box]) -> Tables:
        return super().parameters([*map(self._aliases, boxes)] if self._aliases else boxes)

    def _vectors(self, entries: Entries) -> tuple[Tensor, Tensor]:
        return self._student.moved(entries.vectors, self.dictionary.places(entries), entries.rows)
