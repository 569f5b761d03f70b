"""Evaluating models against people's judgements of similarity."""

from pregroup.experiments.datasets import Dataset, read_dataset
from pregroup.experiments.evaluation import evaluate
from pregroup.experiments.results import Comparison, Evaluation, Result

__all__ = ["Comparison", "Dataset", "Evaluation", "Result", "evaluate", "read_dataset"]
