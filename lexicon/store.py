"""The stored format: a folder with a JSON manifest and the safetensors file that it names.

The arrays' file is named after its contents and written first. Replacing the manifest is then the one
step that turns the old lexicon into the new, so no kill and no full disk leaves a mixture of the two.
"""

import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import save_file

from lexicon.arrayfile import digest_of, map_arrays
from lexicon.atomic import DRAFT, replacing_file
from lexicon.errors import LexiconError, check_version

FORMAT = "pregroup-lexicon"
VERSION = 1
MANIFEST = "lexicon.json"

_ARRAYS = re.compile(r"arrays-([0-9a-f]{16})\.safetensors")
_LIBRARY_DRAFT = re.compile(r"\.tmp\w{6}")
_LOCK = ".lock"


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
    if nearest == path and not all(
        entry.name == _LOCK or DRAFT.fullmatch(entry.name) or _is_replaceable(entry)
        for entry in path.iterdir()
    ):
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
    digest = digest_of(arrays)
    name = f"arrays-{digest}.safetensors"
    tables = {table: list(tables[table]) for table in sorted(tables)}
    manifest = {"format": FORMAT, "version": VERSION, "arrays": name, "settings": settings, "tables": tables}
    text = json.dumps(manifest, separators=(",", ":"))
    path.mkdir(parents=True, exist_ok=True)
    with FileLock(path / _LOCK):
        try:
            # Windows cannot replace a file that is mapped, and a sound one of this name needs no replacing.
            map_arrays(path / name, digest)
        except (OSError, LexiconError):
            _write_arrays(arrays, path / name)
        with replacing_file(path / MANIFEST) as draft:
            draft.write_text(f"{text}\n", encoding="ascii")
        for entry in path.iterdir():
            if entry.name != name and _is_replaceable(entry):
                with suppress(OSError):  # nor can it delete one: the next save will
                    entry.unlink()


def _write_arrays(arrays: dict[str, np.ndarray], path: Path) -> None:
    with replacing_file(path) as draft:
        try:
            save_file(arrays, draft)
        except SafetensorError as error:
            raise LexiconError(f"could not write the lexicon {path.parent}: {error}") from None
        # safetensors makes its file private; a lexicon is as readable as its folder.
        draft.chmod(path.parent.stat().st_mode & 0o666)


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
        and (named := _ARRAYS.fullmatch(name))
        and isinstance(settings, dict)
        and isinstance(tables, dict)
        and all(isinstance(table, list) and set(map(type, table)) <= {str} for table in tables.values())
    ):
        raise LexiconError(
            f"the lexicon {folder} is damaged: {MANIFEST} lacks its arrays, tables or settings"
        )
    try:
        return map_arrays(path / name, named[1]), tables, settings
    except FileNotFoundError:
        if _manifest(path).get("arrays") != name:  # another process has just replaced the lexicon
            return read(folder)
        raise LexiconError(f"the lexicon {folder} is incomplete: {name} is missing") from None
    except LexiconError as error:
        raise LexiconError(f"the lexicon {folder} is truncated or damaged: {error}") from None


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
    check_version(f"lexicon {folder}", version, VERSION)
    return manifest


def _is_replaceable(entry: Path) -> bool:
    return bool(_ARRAYS.fullmatch(entry.name) or _LIBRARY_DRAFT.fullmatch(entry.name))
