"""The accurate parser's network: a pretrained encoder of the BERT family."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from onnx import TensorProto
from torch import Tensor, nn
from torch.nn import functional

from pregroup.errors import PregroupError
from pregroup.learning.parser.examples import Example
from pregroup.learning.parser.graph import Graph, quantised
from pregroup.learning.parser.network import Dropout, Network, model_of, padded, pieces_of
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.network import PIECES
from pregroup.syntax.parser.pieces import SHAPES

_ARC, _RELATION = 256, 192
_FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert")
_HEAD_RATE = 2e-3
_PRETRAINED = ("layers.", "positions", "embedded.")
_LOWER_LAYER_RATE = 0.9


class Layer(nn.Module):
    """One transformer layer, with queries, keys and values in a single product."""

    def __init__(self, source: Any, heads: int, dropout: Dropout) -> None:
        super().__init__()
        attention = source.attention.self
        parts = (attention.query, attention.key, attention.value)
        self.width, self.heads, self.dropout = attention.query.in_features, heads, dropout
        self.attend = nn.Linear(self.width, 3 * self.width)
        self.attend.weight.data = torch.cat([part.weight.data for part in parts])
        self.attend.bias.data = torch.cat([part.bias.data for part in parts])
        self.mix, self.mixed = source.attention.output.dense, source.attention.output.LayerNorm
        self.widen, self.narrow = source.intermediate.dense, source.output.dense
        self.narrowed = source.output.LayerNorm

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        sentences, length, _ = states.shape
        split = self.attend(states).view(sentences, length, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(*split, attn_mask=mask)
        states = self.mixed(states + self.dropout(self.mix(attended.transpose(1, 2).flatten(2))))
        return self.narrowed(states + self.dropout(self.narrow(functional.gelu(self.widen(states)))))

    def exported(self, graph: Graph, states: str) -> str:
        small, scale, zero = graph("DynamicQuantizeLinear", states, outputs=3)
        weights, scales = quantised(self.attend.weight)
        attended = graph(
            "QAttention", small, weights.T, self.attend.bias, scale, scales, "", zero, num_heads=self.heads
        )
        states = graph.normalised(graph("Add", graph.linear(attended, self.mix), states), self.mixed)
        wide = graph("Gelu", graph.linear(states, self.widen))
        return graph.normalised(graph("Add", graph.linear(wide, self.narrow), states), self.narrowed)


class Transformer(Network):
    """The lowest `layers` of an encoder, of which the first `frozen` and the word pieces are not trained."""

    kind = "accurate"

    def __init__(self, encoder: str, labels: Labels, layers: int | None = None, frozen: int = 0) -> None:
        super().__init__()
        source = model_of(encoder)
        config, embeddings = source.config, source.embeddings
        if config.model_type not in _FAMILIES:
            raise PregroupError(
                f"{encoder} is a {config.model_type} model, not one of {', '.join(_FAMILIES)}"
            )
        frozen = min(frozen, config.num_hidden_layers - 1)
        width, dropout = config.hidden_size, Dropout(0.1)
        self.frozen, self.dropout, self.head_dropout = frozen, dropout, Dropout(0.15)
        # RoBERTa counts positions from after its padding piece.
        first = 0 if config.model_type == "bert" else config.pad_token_id + 1
        positions = embeddings.position_embeddings.weight[first:] + embeddings.token_type_embeddings.weight[0]
        self.pieces = embeddings.word_embeddings.requires_grad_(False)
        self.positions = nn.Parameter(positions.detach(), requires_grad=not frozen)
        self.embedded = embeddings.LayerNorm.requires_grad_(not frozen)
        self.layers = nn.ModuleList(
            Layer(layer, config.num_attention_heads, dropout) for layer in source.encoder.layer[:layers]
        )
        self.layers[:frozen].requires_grad_(False)
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES, width), freeze=False)
        self.hints = nn.Embedding.from_pretrained(torch.zeros(len(labels.types) + 1, width), False, 0)
        self.add_head(width, _ARC, _RELATION, labels)
        self.vocabulary = pieces_of(encoder)
        self._known: dict[bytes, Tensor] = {}

    def states(self, examples: Sequence[Example]) -> Tensor:
        encoded = [self.vocabulary.encode(example.words) for example in examples]
        pieces, shapes, firsts, lasts = map(padded, zip(*encoded, strict=True))
        mask = padded([[True] * len(one.pieces) for one in encoded])[:, None, None]
        hints = torch.zeros_like(pieces)
        for row, example in enumerate(examples):
            for word in example.hints:
                hints[row, firsts[row, word]] = int(example.types[word]) + 1
        states = self._remembered(pieces, mask) if self.frozen else self.lower(pieces, mask)
        states = self.dropout.train(self.training)(states + self.shapes(shapes) + self.hints(hints))
        for layer in self.layers[self.frozen :]:
            states = layer(states, mask)
        rows = torch.arange(len(states))[:, None]
        return self.head_dropout(states[rows, firsts] + states[rows, lasts]) / 2

    def lower(self, pieces: Tensor, mask: Tensor) -> Tensor:
        """The states beneath the trained layers."""
        states = self.embedded(self.pieces(pieces) + self.positions[: pieces.shape[1]])
        for layer in self.layers[: self.frozen]:
            states = layer.eval()(states, mask)
        return states

    def _remembered(self, pieces: Tensor, mask: Tensor) -> Tensor:
        """Frozen layers are run once for each sentence."""
        rows = [own[is_real.flatten()] for own, is_real in zip(pieces, mask, strict=True)]
        keys = [row.numpy().tobytes() for row in rows]
        if not all(key in self._known for key in keys):
            for key, row, states in zip(keys, rows, self.lower(pieces, mask), strict=True):
                self._known[key] = states[: len(row)].half()
        return nn.utils.rnn.pad_sequence([self._known[key] for key in keys], batch_first=True).float()

    def optimisers(self, rate: float) -> list[torch.optim.Optimizer]:
        def rate_of(name: str) -> float:
            depth = int(name.split(".")[1]) if name.startswith("layers.") else 0
            lowered = rate * _LOWER_LAYER_RATE ** (len(self.layers) - 1 - depth)
            return lowered if name.startswith(_PRETRAINED) else _HEAD_RATE

        groups = [{"params": [weights], "lr": rate_of(name)} for name, weights in self.trained().items()]
        return [torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)]

    def export_states(self, graph: Graph, folder: Path) -> str:
        self.vocabulary.tokenizer.save(str(folder / PIECES), pretty=False)
        inputs = graph.input("inputs", TensorProto.INT64, 3, "pieces")
        pieces, shapes, hints = graph("Split", inputs, axis=0, outputs=3)
        positions = graph("Slice", self.positions[None], [0], graph("Shape", pieces, start=1), [1])
        states = graph.normalised(
            graph("Add", graph.rows(self.pieces.weight, pieces), positions), self.embedded
        )
        for depth, layer in enumerate(self.layers):
            if depth == self.frozen:
                states = graph("Add", states, graph("Gather", self.shapes.weight, shapes))
                states = graph("Add", states, graph("Gather", self.hints.weight, hints))
            states = layer.exported(graph, states)
        ends = graph.input("ends", TensorProto.INT64, 2, "words")
        return graph("ReduceMean", graph("Gather", graph("Squeeze", states, [0]), ends), axes=[0], keepdims=0)
