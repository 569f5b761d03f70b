"""What an evaluation found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pregroup.experiments import report
from pregroup.experiments.datasets import Dataset
from pregroup.experiments.report import figure
from pregroup.io.textfiles import FilePath, printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TITLES = {"rho_rows": "ρ rows", "rho_means": "ρ means", "map": "MAP", "auc": "AUC"}


@dataclass(frozen=True, eq=False)
class Result:
    """One model's figures on one set. Those that do not apply to the set are None.

    `intervals` has the 95% bootstrap interval of each measure, by its name. `unknown` counts the items
    with a word that the model lacks, and `failed` those that got no score and were given 0.
    """

    model: str
    high: float | None = None
    low: float | None = None
    rho_rows: float | None = None
    rho_means: float | None = None
    map: float | None = None
    intervals: dict[str, tuple[float, float]] | None = None
    unknown: int | None = None
    failed: int = 0
    auc: float | None = None

    def _cells(self) -> list[str]:
        measures = [figure(getattr(self, name)) for name in _TITLES]
        for place, name in enumerate(_TITLES):
            if self.intervals and name in self.intervals and not np.isnan(getattr(self, name)):
                measures[place] += " [{}, {}]".format(*(figure(end) for end in self.intervals[name]))
        unknown = "" if self.unknown is None else str(self.unknown)
        return [self.model, figure(self.high), figure(self.low), *measures, unknown, str(self.failed or "")]

    def _record(self) -> dict[str, Any]:
        record = {"model": self.model, "high": self.high, "low": self.low}
        for name in _TITLES:
            lower, upper = (self.intervals or {}).get(name, (None, None))
            record |= {name: getattr(self, name), f"{name}_lower": lower, f"{name}_upper": upper}
        return record | {"unknown": self.unknown, "failed": self.failed}


class Comparison(NamedTuple):
    """The paired bootstrap test of `model`'s measure less that of `against`."""

    model: str
    against: str
    measure: str
    difference: float
    lower: float
    upper: float
    p: float

    def _cells(self) -> list[str]:
        span = "" if np.isnan(self.difference) else f" [{figure(self.lower)}, {figure(self.upper)}]"
        return [
            self.model,
            self.against,
            _TITLES[self.measure],
            figure(self.difference) + span,
            figure(self.p),
        ]


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """Several models on one set. `evaluation[name]` is a model's Result, and `scores[name]` its score
    for each of `dataset.pairs`. `humans` has the raters' means and the mean ρ between two raters, and
    `consensus` that between one rater and the mean of the rest. Either is None if the set cannot say.
    """

    dataset: Dataset
    results: dict[str, Result]
    scores: dict[str, NDArray[np.float64]]
    comparisons: tuple[Comparison, ...]
    humans: Result | None
    consensus: Result | None

    def __getitem__(self, model: str) -> Result:
        return self.results[model]

    def records(self) -> list[dict[str, Any]]:
        """A flat record for each line of the two tables, with `kind` "model", "humans" or "comparison".

        The keys are the fields of a `Result` or a `Comparison`. The interval of a measure such as `rho_rows`
        is under `rho_rows_lower` and `rho_rows_upper`. An undefined figure is null in JSON.
        """
        dataset = {"dataset": self.dataset.name, "items": len(self.dataset.pairs)}
        kinds = [("model", result._record()) for result in self.results.values()]
        kinds += [("humans", result._record()) for result in (self.humans, self.consensus) if result]
        kinds += [("comparison", comparison._asdict()) for comparison in self.comparisons]
        return [{**dataset, "kind": kind, **record} for kind, record in kinds]

    def to_csv(self) -> str:
        return report.as_csv(self.records())

    def to_json(self) -> str:
        """The records as JSON Lines."""
        return report.as_json_lines(self.records())

    def plot(self, path: FilePath | None = None) -> Figure:
        """Each model's scores on the High and the Low items, as in Figure 6 of the 2011 paper."""
        from pregroup.experiments.plot import plot_evaluations

        return plot_evaluations([self], path)

    def _tables(self) -> list[tuple[list[list[str]], str]]:
        dataset = self.dataset
        caption = f"{dataset.name}: {len(dataset.pairs):,} pairs"
        if not dataset.ranking:
            caption += f", {len(dataset.ratings):,} ratings"
        results = [*self.results.values(), *filter(None, (self.humans, self.consensus))]
        header = ["Model", "High", "Low", *_TITLES.values(), "Unknown", "Failed"]
        tables = [([header, *(result._cells() for result in results)], caption)]
        if self.comparisons:
            header = ["Model", "Against", "Measure", "Difference", "p"]
            tables.append(([header, *(test._cells() for test in self.comparisons)], "Paired bootstrap tests"))
        return tables

    def __repr__(self) -> str:
        return "\n\n".join(
            f"{printable(caption)}\n{report.as_text(rows)}" for rows, caption in self._tables()
        )

    def _repr_html_(self) -> str:
        return "".join(report.as_html(rows, caption) for rows, caption in self._tables())
