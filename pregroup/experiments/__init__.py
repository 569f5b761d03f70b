"""Evaluating models against people's judgements of similarity, and grammars against minimal pairs."""

from pregroup.experiments.datasets import Dataset, read_dataset
from pregroup.experiments.evaluation import evaluate
from pregroup.experiments.minimal_pairs import Judgements, MinimalPair, read_pairs
from pregroup.experiments.results import Comparison, Evaluation, Result

__all__ = [
    "Comparison",
    "Dataset",
    "Evaluation",
    "Judgements",
    "MinimalPair",
    "Result",
    "evaluate",
    "read_dataset",
    "read_pairs",
]
