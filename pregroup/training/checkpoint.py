"""The state of a run after an epoch, in the lexicon's stored format, which no kill can leave half written."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from lexicon import Lexicon, store
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath
from pregroup.training.model import Epoch, own_settings

VERSION = 1


class Checkpoint:
    """A folder that belongs to the run that `identity` describes: its settings, examples and start."""

    def __init__(self, folder: FilePath, identity: Mapping[str, Any]) -> None:
        self._folder, self._identity = folder, dict(identity)
        store.check_destination(folder)

    def read(self, shapes: Mapping[str, tuple[int, ...]]) -> tuple[dict[str, NDArray], list[Epoch]] | None:
        """The arrays and the history, or None if the run has not begun."""
        if not (Path(self._folder) / store.MANIFEST).exists():
            return None
        stored = Lexicon.load(self._folder)
        settings = own_settings(stored, "checkpoint", VERSION)
        try:
            differing = [name for name, value in self._identity.items() if settings["run"][name] != value]
            history = [Epoch(*epoch) for epoch in settings["history"]]
        except (KeyError, TypeError):
            raise PregroupError(f"the checkpoint {self._folder} is damaged") from None
        if not differing and {name: array.shape for name, array in stored.arrays.items()} != shapes:
            differing = ["dimensions"]
        if differing:
            raise PregroupError(
                f"the checkpoint {self._folder} is of a run that differs in its {', '.join(differing)}:"
                " repeat that run, or choose another folder"
            )
        return stored.arrays, history

    def write(self, arrays: Mapping[str, NDArray], history: Sequence[Epoch]) -> None:
        settings = {"version": VERSION, "run": self._identity, "history": history}
        Lexicon(arrays, {}, {"composition": "checkpoint", "checkpoint": settings}).save(self._folder)
