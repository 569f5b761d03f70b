"""Files of arrays: safetensors, mapped in place and checked against the digest of their contents."""

import hashlib
import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open

from contraction.cache import cache_folder
from lexicon.errors import LexiconError

# A larger file is read whole once, and again only when it seems to have changed.
ALWAYS_CHECKED_BYTES = 4 * 2**20
# A file's times are coarse, so one that has just been written may change again and keep them.
SETTLED_SECONDS = 2

_KINDS = {"F": "<f", "I": "<i", "U": "<u", "C": "<c"}
_SAMPLES, _SAMPLE_BYTES = 32, 256


def digest_of(arrays: Mapping[str, np.ndarray]) -> str:
    digest = hashlib.sha256()
    for name, array in sorted(arrays.items()):
        digest.update(repr((name, array.dtype.str, array.shape)).encode())
        digest.update(array.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:16]


def map_arrays(path: Path, digest: str | None = None) -> dict[str, np.ndarray]:
    """A file's arrays, which must have `digest`, or else the digest in the file's metadata, if it has one."""
    try:
        # The library checks the file's structure, but would copy the arrays.
        with safe_open(path, framework="numpy") as file:
            digest = digest or (file.metadata() or {}).get("digest")
            status = path.stat()
            content = np.asarray(np.memmap(path, dtype=np.uint8, mode="r"))
        arrays = _views(content)
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise LexiconError(f"{path.name}: {error}") from None
    if digest and not _is_sound(path, status, content, arrays, digest):
        raise LexiconError(f"{path.name}: its numbers are not those that were saved")
    return arrays


def _views(content: np.ndarray) -> dict[str, np.ndarray]:
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    header = json.loads(content[8:start].tobytes())
    header.pop("__metadata__", None)
    arrays = {}
    for name, entry in header.items():
        begin, end = entry["data_offsets"]
        code = entry["dtype"]
        dtype = "?" if code == "BOOL" else f"{_KINDS[code[0]]}{int(code[1:]) // 8}"
        arrays[name] = content[start + begin : start + end].view(dtype).reshape(entry["shape"])
    return arrays


def _is_sound(
    path: Path, status: os.stat_result, content: np.ndarray, arrays: dict[str, np.ndarray], digest: str
) -> bool:
    """A large file that passes gets a receipt in the user's cache, which holds while it looks the same."""
    if len(content) <= ALWAYS_CHECKED_BYTES:
        return digest_of(arrays) == digest
    receipt = cache_folder() / "checked" / hashlib.sha256(bytes(path.resolve())).hexdigest()[:24]
    look = hashlib.sha256(repr((digest, status.st_size, status.st_mtime_ns, status.st_ctime_ns)).encode())
    for start in range(0, len(content), len(content) // _SAMPLES):
        look.update(content[start : start + _SAMPLE_BYTES].data)
    with suppress(OSError):
        if receipt.read_bytes() == look.digest():
            return True
    is_settled = time.time() - max(status.st_mtime, status.st_ctime) >= SETTLED_SECONDS
    if digest_of(arrays) != digest:
        return False
    if is_settled:
        with suppress(OSError):
            receipt.parent.mkdir(parents=True, exist_ok=True)
            receipt.write_bytes(look.digest())
    return True
