"""`Model.encode`: vectors by the conventions of sentence-transformers."""

from __future__ import annotations

from typing import Any

import numpy as np

from pregroup.compiler.comparison import directions
from pregroup.compiler.embedding import embed
from pregroup.errors import PregroupError
from pregroup.io.extras import require
from pregroup.parsing.intake import is_sentence
from pregroup.semantics.model import Model


def encode(
    model: Model,
    sentences: Any,
    convert_to_numpy: bool,
    convert_to_tensor: bool,
    normalize_embeddings: bool,
    truncate_dim: int | None,
    precision: str | None,
    device: str | None,
    **reading: Any,
) -> Any:
    if precision not in (None, "float32"):
        raise PregroupError(
            f"encode has no precision {precision!r}: give its result to"
            " sentence_transformers.quantize_embeddings"
        )
    if truncate_dim is not None and truncate_dim < 1:
        raise PregroupError(f"truncate_dim must be 1 or more, not {truncate_dim}")
    torch = require("torch", "train") if convert_to_tensor or not convert_to_numpy else None
    is_single = is_sentence(sentences)
    rows = embed([sentences] if is_single else sentences, model, **reading)
    if truncate_dim is not None:
        rows = np.ascontiguousarray(rows[..., :truncate_dim])
    if normalize_embeddings:
        units = directions(rows).view(np.complex128 if np.iscomplexobj(rows) else np.float64)
        rows = units.reshape(rows.shape).astype(rows.dtype)
    result: Any = torch.as_tensor(rows, device=device) if torch else rows
    return result[0] if is_single else list(result) if torch and not convert_to_tensor else result
