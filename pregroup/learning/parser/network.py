"""The parser's network: a pretrained encoder of the BERT family under a biaffine head."""

from __future__ import annotations

from typing import Any, NamedTuple

import torch
import transformers
from torch import Tensor, nn
from torch.nn import functional

from pregroup.errors import PregroupError
from pregroup.syntax.parser.labels import FARTHEST, Labels
from pregroup.syntax.parser.pieces import SHAPES, Pieces

_ARC, _RELATION = 256, 192
ARC_SCALE = _ARC**-0.25
_FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert")
_MASK_POOL = 1 << 22


def pieces_of(encoder: str) -> Pieces:
    return Pieces(_pretrained(transformers.AutoTokenizer, encoder).backend_tokenizer)


def _pretrained(kind: Any, encoder: str, **options: Any) -> Any:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return kind.from_pretrained(encoder, **options)
    except (OSError, ValueError) as error:
        raise PregroupError(f"cannot load the encoder {encoder}: {str(error).splitlines()[0]}") from error


class Outputs(NamedTuple):
    """For each word of each sentence. `arcs[sentence, dependent, head]` has word 0 as the root."""

    arcs: Tensor
    dependents: Tensor
    heads: Tensor
    tags: Tensor
    types: Tensor
    starts: Tensor


class Dropout(nn.Module):
    """Dropout from a random slice of one stored mask: on a CPU, drawing masks costs a tenth of a step."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.pool = (torch.rand(_MASK_POOL) >= rate) / (1 - rate)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        start = int(torch.randint(_MASK_POOL - values.numel(), ()))
        return values * self.pool[start : start + values.numel()].view(values.shape)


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


class Network(nn.Module):
    """The lowest `layers` of an encoder, of which the first `frozen` and the word pieces are not trained."""

    def __init__(self, encoder: str, labels: Labels, layers: int | None = None, frozen: int = 0) -> None:
        super().__init__()
        source = _pretrained(transformers.AutoModel, encoder, dtype=torch.float32)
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
        self.sizes = [_ARC, _ARC, _RELATION, _RELATION, len(labels.tags), len(labels.types), 1]
        self.project = nn.Linear(width, sum(self.sizes))
        self.biaffine = nn.Linear(_ARC, _ARC)
        self.distances = nn.Parameter(torch.zeros(2 * FARTHEST + 1))
        self.relate = nn.Linear(_RELATION, len(labels.relations))

    def lower(self, pieces: Tensor, mask: Tensor) -> Tensor:
        """The states beneath the trained layers."""
        states = self.embedded(self.pieces(pieces) + self.positions[: pieces.shape[1]])
        for layer in self.layers[: self.frozen]:
            states = layer.eval()(states, mask)
        return states

    def forward(
        self, lower: Tensor, mask: Tensor, shapes: Tensor, hints: Tensor, firsts: Tensor, lasts: Tensor
    ) -> Outputs:
        states = self.dropout.train(self.training)(lower + self.shapes(shapes) + self.hints(hints))
        for layer in self.layers[self.frozen :]:
            states = layer(states, mask)
        rows = torch.arange(len(states))[:, None]
        words = self.head_dropout(states[rows, firsts] + states[rows, lasts]) / 2
        seekers, sought, dependents, heads, tags, types, starts = self.project(words).split(self.sizes, -1)
        arcs = self.biaffine(functional.gelu(seekers)) @ functional.gelu(sought).transpose(1, 2) * ARC_SCALE
        places = torch.arange(firsts.shape[1])
        offsets = (places - places[:, None]).clamp(-FARTHEST, FARTHEST) * (places > 0)
        return Outputs(
            arcs + self.distances[offsets + FARTHEST], dependents, heads, tags, types, starts[..., 0]
        )

    def relations(self, dependents: Tensor, heads: Tensor) -> Tensor:
        return self.relate(functional.relu(dependents + heads))
