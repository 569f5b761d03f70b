"""The checkpoint of `train`, which knows each word's weight by its name, however the weights are stacked."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

from pregroup.fitting.checkpoint import Checkpoint, Saved
from pregroup.io.textfiles import FilePath

#: For each parameter whose rows are words' weights, their names.
Rows: TypeAlias = Mapping[str, Sequence[str]]


class NamedRows(Checkpoint):
    """What was stored is read into `state`, whose parameters have these `rows`."""

    def __init__(
        self,
        folder: FilePath,
        identity: Mapping[str, Any],
        state: Mapping[str, NDArray],
        rows: Rows,
        first_rows: Callable[[Any], Rows],
    ) -> None:
        super().__init__(folder, identity)
        self._state, self._rows, self._first_rows = state, rows, first_rows

    def unpacked(self, settings: Mapping[str, Any], arrays: Mapping[str, NDArray]) -> Saved:
        is_first = settings["version"] == 1
        if settings["version"] < 3:
            rows = self._first_rows(arrays) if is_first else settings["rows"]
            arrays = {"/".join(key.split("/")[::-1]).removesuffix("/live"): arrays[key] for key in arrays}
            history = settings["history"]
            settings = {"steps": len(history), "notes": {"history": history, "rows": rows}}
        saved = super().unpacked(settings, arrays)
        ours, theirs = _by_name(self._state, self._rows), _by_name(arrays, saved.notes["rows"])
        # Version 1 left out arrays that looked like wiring.
        fits = all(name in ours and ours[name].shape == array.shape for name, array in theirs.items())
        if not fits or not (is_first or len(ours) == len(theirs)):
            raise self.differing("dimensions")
        for name, array in theirs.items():
            ours[name][...] = array
        return saved._replace(arrays=self._state)


def _by_name(state: Mapping[str, NDArray], rows: Rows) -> dict[tuple[str, str], NDArray]:
    """Views of the state, with each word's weight apart."""
    views = {}
    for key, array in state.items():
        parameter, _, part = key.partition("/")
        named = zip(rows[parameter], array, strict=True) if parameter in rows else [(parameter, array)]
        views.update({(part, name): view for name, view in named})
    return views
