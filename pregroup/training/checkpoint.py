"""The state of a run after an epoch, in the lexicon's stored format, which no kill can leave half written."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from numpy.typing import NDArray

from lexicon import Lexicon, store
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath
from pregroup.training.model import Epoch, own_settings

VERSION = 2

#: For each parameter whose rows are words' weights, their names.
Rows: TypeAlias = Mapping[str, Sequence[str]]


class Checkpoint:
    """A folder that belongs to the run that `identity` describes: its settings, examples and start."""

    def __init__(self, folder: FilePath, identity: Mapping[str, Any]) -> None:
        self._folder, self._identity = folder, dict(identity)
        store.check_destination(folder)

    def read(
        self, state: Mapping[str, NDArray], rows: Rows, rows_of_version_1: Callable[[Any], Rows]
    ) -> list[Epoch]:
        """Fill `state` with what was stored, each weight by its name. The history is empty if nothing was."""
        if not (Path(self._folder) / store.MANIFEST).exists():
            return []
        stored = Lexicon.load(self._folder)
        settings = own_settings(stored, "checkpoint", VERSION)
        try:
            differing = [name for name, value in self._identity.items() if settings["run"].get(name) != value]
            history = [Epoch(*epoch) for epoch in settings["history"]]
            if not differing:
                is_first = settings["version"] == 1
                theirs = _by_name(
                    stored.arrays, rows_of_version_1(stored.arrays) if is_first else settings["rows"]
                )
                ours = _by_name(state, rows)
                # Version 1 left out arrays that looked like wiring.
                fits = all(name in ours and ours[name].shape == array.shape for name, array in theirs.items())
                differing = [] if fits and (is_first or len(ours) == len(theirs)) else ["dimensions"]
        except (AttributeError, KeyError, TypeError, ValueError):
            raise PregroupError(f"the checkpoint {self._folder} is damaged") from None
        if differing:
            raise PregroupError(
                f"the checkpoint {self._folder} is of a run that differs in its {', '.join(differing)}:"
                " repeat that run, or choose another folder"
            )
        for name, array in theirs.items():
            ours[name][...] = array
        return history

    def write(self, state: Mapping[str, NDArray], rows: Rows, history: Sequence[Epoch]) -> None:
        settings = {"version": VERSION, "run": self._identity, "history": history, "rows": rows}
        Lexicon(state, {}, {"composition": "checkpoint", "checkpoint": settings}).save(self._folder)


def _by_name(state: Mapping[str, NDArray], rows: Rows) -> dict[tuple[str, str], NDArray]:
    """Views of the state, whose keys are "part/parameter", with each word's weight apart."""
    views = {}
    for key, array in state.items():
        part, _, parameter = key.partition("/")
        named = zip(rows[parameter], array, strict=True) if parameter in rows else [(parameter, array)]
        views.update({(part, name): view for name, view in named})
    return views
