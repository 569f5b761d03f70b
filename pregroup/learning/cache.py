"""The cache of shards, counts and parses: safetensors files, named after what they were made from."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import numpy as np
from safetensors.numpy import save

from lexicon import LexiconError
from lexicon.arrayfile import digest_of, map_arrays
from lexicon.atomic import replacing_file

log = logging.getLogger(__name__)

Arrays: TypeAlias = dict[str, np.ndarray]

# Each version has a folder of its own, so a release never meets another's files. Raise it when a
# stored array changes its meaning, or when the same text would be tokenised or parsed differently.
VERSION = 1


class Cache:
    """Files appear whole or not at all, and equal names mean equal contents, so processes can share it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder / f"corpus-v{VERSION}"

    def read(self, name: str) -> Arrays | None:
        """An entry, memory-mapped, or None if it is missing or damaged."""
        try:
            return map_arrays(self._path(name))
        except FileNotFoundError:
            return None
        except LexiconError as error:
            log.warning("an entry of the cache %s is damaged, and is not used: %s", self.folder, error)
            return None

    def __getitem__(self, name: str) -> Arrays:
        try:
            return map_arrays(self._path(name))
        except LexiconError as error:
            raise LexiconError(f"the cache {self.folder} is damaged, so delete it: {error}") from None

    def write(self, name: str, arrays: Arrays) -> None:
        arrays = {part: np.asarray(array, order="C") for part, array in arrays.items()}
        with replacing_file(self._path(name)) as draft:
            draft.write_bytes(save(arrays, {"digest": digest_of(arrays)}))

    def names(self, folder: str) -> list[str]:
        """The entries in a folder."""
        return sorted(f"{folder}/{path.stem}" for path in (self.folder / folder).glob("[!.]*.safetensors"))

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.safetensors"


def digest(*parts: str | int | np.ndarray) -> str:
    """A name for some contents."""
    hashed = hashlib.sha256()
    for part in parts:
        data = part.tobytes() if isinstance(part, np.ndarray) else str(part).encode()
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()[:24]


def pack_strings(strings: Iterable[str]) -> np.ndarray:
    """Strings, which hold no NUL, as one array of bytes."""
    return np.frombuffer("\0".join([*strings, ""]).encode(), np.uint8)


def unpack_strings(packed: np.ndarray) -> list[str]:
    return packed.tobytes().decode().split("\0")[:-1]


def narrow(numbers: np.ndarray) -> np.ndarray:
    """Numbers that are not negative, in the smallest type that holds them."""
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))
