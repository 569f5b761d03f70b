"""The state of a run, in the lexicon's stored format, which no kill can leave half written."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from numpy.typing import NDArray

from lexicon import Lexicon, store
from lexicon.errors import check_version
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath

VERSION = 3


class Saved(NamedTuple):
    """`arrays` has each tensor under its name, and what its optimiser keeps of it under "name/part"."""

    steps: int
    arrays: Mapping[str, NDArray]
    notes: Mapping[str, Any]


class Checkpoint:
    """A folder that belongs to one run. `identity` has, as JSON, all that a run must share to resume it."""

    def __init__(self, folder: FilePath, identity: Mapping[str, Any] | None = None) -> None:
        self.folder, self._identity = Path(folder), json.loads(json.dumps(identity or {}))
        store.check_destination(folder)

    def read(self) -> Saved | None:
        if not (self.folder / store.MANIFEST).exists():
            return None
        stored = Lexicon.load(self.folder)
        settings = own_settings(stored, "checkpoint", VERSION)
        try:
            if other := [name for name, own in self._identity.items() if settings["run"].get(name) != own]:
                raise self.differing(*other)
            return self.unpacked(settings, stored.arrays)
        except PregroupError:
            raise
        except (AttributeError, KeyError, TypeError, ValueError):
            raise PregroupError(f"the checkpoint {self.folder} is damaged") from None

    def unpacked(self, settings: Mapping[str, Any], arrays: Mapping[str, NDArray]) -> Saved:
        """A subclass may bring what was stored into the form that its run has now."""
        return Saved(int(settings["steps"]), arrays, dict(settings["notes"]))

    def write(self, saved: Saved) -> None:
        settings = {"version": VERSION, "run": self._identity, "steps": saved.steps, "notes": saved.notes}
        Lexicon(saved.arrays, {}, {"composition": "checkpoint", "checkpoint": settings}).save(self.folder)

    def differing(self, *names: str) -> PregroupError:
        return PregroupError(
            f"the checkpoint {self.folder} is of a run that differs in its {', '.join(names)}:"
            " repeat that run, or choose another folder"
        )


def own_settings(lexicon: Lexicon, kind: str, newest: int) -> dict[str, Any]:
    """The settings of a stored model or checkpoint of some kind, if it is one that this release reads."""
    name = {"trained": "trained model", "questions": "question model"}.get(kind, kind)
    settings = lexicon.settings.get(kind)
    if not isinstance(settings, dict) or not isinstance(settings.get("version"), int):
        raise PregroupError(f"{lexicon.folder or 'this lexicon'} holds something other than a {name}")
    check_version(f"{name} {lexicon.folder}", settings["version"], newest, PregroupError)
    return settings
