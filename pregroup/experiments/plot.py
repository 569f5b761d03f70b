"""Figure 6 of Grefenstette and Sadrzadeh (2011): the spread of scores on similar and dissimilar items."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from pregroup.experiments.datasets import Dataset
from pregroup.experiments.results import Evaluation
from pregroup.io.figures import save_figure
from pregroup.io.textfiles import FilePath, printable


def _groups(dataset: Dataset) -> dict[str, NDArray[np.intp]]:
    """The High and the Low items. A set without those marks is cut at its median rating."""
    if dataset.bands[0]:
        return {band.title(): np.unique(dataset.items[dataset.bands == band]) for band in ("high", "low")}
    if dataset.is_binary:
        return {
            name: np.unique(dataset.items[dataset.ratings == label])
            for name, label in (("Alike", 1), ("Others", 0))
        }
    above = dataset.means > (0 if dataset.ranking else np.median(dataset.means))
    names = ("Relevant", "Others") if dataset.ranking else ("Above median", "Others")
    return dict(zip(names, (np.flatnonzero(above), np.flatnonzero(~above)), strict=True))


def plot_evaluations(evaluations: Sequence[Evaluation], path: FilePath | None = None) -> Figure:
    """A row of box plots for each set, with a panel for each model."""
    columns = max(len(evaluation.scores) for evaluation in evaluations)
    figure = Figure(figsize=(1 + 2.4 * columns, 3.2 * len(evaluations)), layout="constrained")
    for row, evaluation in enumerate(evaluations):
        groups = _groups(evaluation.dataset)
        for column, (model, scores) in enumerate(evaluation.scores.items()):
            axes = figure.add_subplot(len(evaluations), columns, row * columns + column + 1)
            axes.boxplot([scores[items] for items in groups.values()], widths=0.5)
            axes.set_xticks([1, 2], list(groups))
            axes.set_title(f"{printable(evaluation.dataset.name)}\n{printable(model)}", parse_math=False)
            axes.set_ylabel("" if column else "Predicted similarity")
    return save_figure(figure, path)
