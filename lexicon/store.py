"""The stored format: a folder with a JSON manifest and the safetensors file that it names.

The arrays' file is named after its contents and written first. Replacing the manifest is then the one
step that turns the old lexicon into the new, so no kill and no full disk leaves a mixture of the two.
"""

import hashlib
import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from lexicon.atomic import replacing_file
from lexicon.errors import LexiconError

FORMAT = "pregroup-lexicon"
VERSION = 1
MANIFEST = "lexicon.json"

_ARRAYS = re.compile(r"arrays-[0-9a-f]{16}\.safetensors")
_DRAFT = re.compile(r"\.[0-9a-f]{8}\.partial\.(json|safetensors)|\.tmp\w{6}")
_LOCK = ".lock"
_KINDS = {"F": "<f", "I": "<i", "U": "<u", "C": "<c"}


def check_destination(folder: str | os.PathLike[str]) -> dict[str, Any]:
    """Refuse a place that cannot be written, or holds anything but a readable lexicon or a draft of one.

    Gives the settings of the lexicon that writing there would replace.
    """
    path = Path(folder).absolute()
    nearest = next(place for place in (path, *path.parents) if place.exists())
    if not nearest.is_dir():
        raise LexiconError(f"{nearest} is a file, and a lexicon is a folder: choose another name")
    if not os.access(nearest, os.W_OK):
        raise LexiconError(f"cannot write the lexicon {folder}: {nearest} is read-only")
    if (path / MANIFEST).exists():
        settings = _manifest(Path(folder)).get("settings")
        return settings if isinstance(settings, dict) else {}
    if nearest == path and not all(entry.name == _LOCK or _is_replaceable(entry) for entry in path.iterdir()):
        raise LexiconError(f"{folder} holds other files and no lexicon: choose a new or empty folder")
    return {}


def write(
    folder: str | os.PathLike[str],
    arrays: Mapping[str, np.ndarray],
    tables: Mapping[str, Sequence[str]],
    settings: Mapping[str, Any],
) -> None:
    """Write a lexicon. Files that a user keeps beside an older one stay."""
    from filelock import FileLock

    check_destination(folder)
    path = Path(folder)
    arrays = {name: np.asarray(arrays[name], order="C") for name in sorted(arrays)}
    name = f"arrays-{_digest(arrays)}.safetensors"
    tables = {table: list(tables[table]) for table in sorted(tables)}
    manifest = {"format": FORMAT, "version": VERSION, "arrays": name, "settings": settings, "tables": tables}
    text = json.dumps(manifest, separators=(",", ":"))
    path.mkdir(parents=True, exist_ok=True)
    with FileLock(path / _LOCK):
        with replacing_file(path / name) as draft:
            try:
                save_file(arrays, draft)
            except SafetensorError as error:
                raise LexiconError(f"could not write the lexicon {folder}: {error}") from None
            # safetensors makes its file private; a lexicon is as readable as its folder.
            draft.chmod(path.stat().st_mode & 0o666)
        with replacing_file(path / MANIFEST) as draft:
            draft.write_text(f"{text}\n", encoding="ascii")
        for entry in path.iterdir():
            if entry.name != name and _is_replaceable(entry):
                entry.unlink()


def read(
    folder: str | os.PathLike[str],
) -> tuple[dict[str, np.ndarray], dict[str, list[str]], dict[str, Any]]:
    """A lexicon's arrays, memory-mapped and read-only, its tables and its settings."""
    path = Path(folder)
    if not (path / MANIFEST).is_file():
        missing = "it is a file, and a lexicon is a folder" if path.exists() else "there is no such folder"
        cause = f"it has no {MANIFEST}" if path.is_dir() else missing
        raise LexiconError(f"{folder} is not a lexicon: {cause}")
    manifest = _manifest(path)
    name, tables, settings = (manifest.get(part) for part in ("arrays", "tables", "settings"))
    if not (
        isinstance(name, str)
        and _ARRAYS.fullmatch(name)
        and isinstance(settings, dict)
        and isinstance(tables, dict)
        and all(isinstance(table, list) and set(map(type, table)) <= {str} for table in tables.values())
    ):
        raise LexiconError(
            f"the lexicon {folder} is damaged: {MANIFEST} lacks its arrays, tables or settings"
        )
    try:
        return map_arrays(path / name), tables, settings
    except FileNotFoundError:
        if _manifest(path).get("arrays") != name:  # another process has just replaced the lexicon
            return read(folder)
        raise LexiconError(f"the lexicon {folder} is incomplete: {name} is missing") from None
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise LexiconError(f"the lexicon {folder} is truncated or damaged: {name}: {error}") from None


def map_arrays(path: Path) -> dict[str, np.ndarray]:
    """The arrays of a safetensors file, in place. The library checks the file, but would copy them."""
    with safe_open(path, framework="numpy"):
        content = np.asarray(np.memmap(path, dtype=np.uint8, mode="r"))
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


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (ValueError, RecursionError):
        raise LexiconError(f"the lexicon {folder} is truncated or damaged: {MANIFEST} is not JSON") from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise LexiconError(f"{folder} is not a lexicon: its {MANIFEST} belongs to something else")
    version = manifest.get("version")
    if not isinstance(version, int):
        raise LexiconError(f"the lexicon {folder} is damaged: {MANIFEST} has no version")
    if version > VERSION:
        raise LexiconError(
            f"the lexicon {folder} has the newer format version {version}, "
            f"and this release reads up to {VERSION}: upgrade pregroup"
        )
    return manifest


def _is_replaceable(entry: Path) -> bool:
    return bool(_ARRAYS.fullmatch(entry.name) or _DRAFT.fullmatch(entry.name))


def _digest(arrays: Mapping[str, np.ndarray]) -> str:
    digest = hashlib.sha256()
    for name, array in arrays.items():
        digest.update(repr((name, array.dtype.str, array.shape)).encode())
        digest.update(array.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:16]
