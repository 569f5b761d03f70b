"""A sentence encoder's vectors, kept on disk: they are the slowest thing that the learner needs."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pregroup.errors import SetupError
from pregroup.io.extras import require
from pregroup.learning.cache import Cache, digest, pack_strings, unpack_strings
from pregroup.learning.corpus import Progress

_TEXTS_A_FILE = 2_048
_BATCH = 128


class Teacher:
    """A sentence-transformers model, by name or folder. No text is encoded twice, even after a kill."""

    def __init__(self, name: str, cache: Cache, progress: Progress) -> None:
        library = require("sentence_transformers", "teacher")
        try:
            self._encoder = library.SentenceTransformer(name)
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise SetupError(f"cannot load the sentence encoder {name!r}: {cause}") from error
        self._cache, self._progress = cache, progress
        # A name may come to stand for another encoder, so the cache goes by what the encoder is.
        weights = (tensor.detach().cpu().float().numpy() for tensor in self._encoder.parameters())
        self._folder = f"teacher-{digest(*weights)}/{digest(*_settings(self._encoder))}"

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text."""
        known: dict[str, np.ndarray] = {}
        for stored in filter(None, map(self._cache.read, self._cache.names(self._folder))):
            known.update(zip(unpack_strings(stored["texts"]), stored["vectors"], strict=True))
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        for start in range(0, len(missing), _TEXTS_A_FILE):
            chunk = missing[start : start + _TEXTS_A_FILE]
            vectors = self._encode(chunk)
            self._cache.write(
                f"{self._folder}/{digest(*chunk)}", {"texts": pack_strings(chunk), "vectors": vectors}
            )
            known.update(zip(chunk, vectors, strict=True))
            self._progress("asking the teacher", start + len(chunk), len(missing))
        return np.array([known[text] for text in texts], dtype=np.float32)

    def _encode(self, texts: list[str]) -> np.ndarray:
        # Batches of one length in tokens: on phrases this short, padding would be half the work.
        lengths = np.array([len(tokens) for tokens in self._encoder.tokenizer(texts)["input_ids"]])
        groups = [np.flatnonzero(lengths == length) for length in np.unique(lengths)]
        vectors = [
            self._encoder.encode([texts[i] for i in group], batch_size=_BATCH, normalize_embeddings=True)
            for group in groups
        ]
        return np.concatenate(vectors)[np.argsort(np.concatenate(groups))].astype(np.float16)


def _settings(encoder: Any) -> Iterator[str]:
    """All that decides an encoder's vectors besides its weights: layers, pooling, prompts and tokeniser."""
    yield repr(encoder)
    for name in ("max_seq_length", "truncate_dim", "prompts", "default_prompt_name"):
        yield repr(getattr(encoder, name, None))
    tokeniser = encoder.tokenizer
    if hasattr(tokeniser, "backend_tokenizer"):
        # Padding and truncation are those of the last call.
        yield repr(json.loads(tokeniser.backend_tokenizer.to_str()) | {"padding": None, "truncation": None})
    else:
        yield repr((sorted(tokeniser.get_vocab().items()), getattr(tokeniser, "do_lower_case", None)))
