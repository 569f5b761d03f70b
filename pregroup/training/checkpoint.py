"""The checkpoint of `train`, which knows each word's weight by its name, however the weights are stacked."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from numpy.typing import NDArray

from pregroup.fitting.checkpoint import Checkpoint, Saved
from pregroup.io.textfiles import FilePath
from pregroup.training.model import Epoch


class NamedRows(Checkpoint):
    """What was stored is read into the arrays of `start`. The note "rows" names those of each stack."""

    def __init__(
        self,
        folder: FilePath,
        identity: Mapping[str, Any],
        start: Saved,
        migrated: Callable[..., Saved | None],
    ) -> None:
        super().__init__(folder, identity)
        self._start, self._migrated = start, migrated

    def unpacked(self, settings: Mapping[str, Any], arrays: Mapping[str, NDArray]) -> Saved:
        saved = self._migrated(settings, arrays, self._start) or super().unpacked(settings, arrays)
        ours, theirs = _by_name(self._start), _by_name(saved)
        if ours.keys() != theirs.keys() or any(ours[name].shape != theirs[name].shape for name in ours):
            raise self.differing("dimensions")
        for name, array in theirs.items():
            ours[name][...] = array
        history = [Epoch(*epoch) for epoch in saved.notes["history"]]
        return Saved(len(history), self._start.arrays, {**self._start.notes, "history": history})


def _by_name(state: Saved) -> dict[tuple[str, str], NDArray]:
    """Views of the state, with each word's weight apart."""
    views, rows = {}, state.notes["rows"]
    for key, array in state.arrays.items():
        parameter, _, part = key.partition("/")
        named = zip(rows[parameter], array, strict=True) if parameter in rows else [(parameter, array)]
        views.update({(part, name): view for name, view in named})
    return views
