"""The learning curve."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from pregroup.io.figures import save_figure
from pregroup.io.textfiles import FilePath
from pregroup.training.model import Epoch, kept_epoch


def learning_curve(history: Sequence[Epoch], measure: str, path: FilePath | None) -> Figure:
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    numbers = [epoch.number for epoch in history]
    for axes, field, title in zip(figure.subplots(1, 2), ("loss", "score"), ("loss", measure), strict=True):
        axes.plot(numbers, [getattr(epoch, field) for epoch in history], ".-", label="training")
        if history and history[0].dev_loss is not None:
            axes.plot(numbers, [getattr(epoch, f"dev_{field}") for epoch in history], ".-", label="dev")
            axes.axvline(kept_epoch(history), color="grey", linestyle=":", label="epoch kept")
        axes.set(xlabel="epoch", ylabel=title)
        axes.xaxis.get_major_locator().set_params(integer=True)
    figure.axes[0].legend()
    return save_figure(figure, path)
