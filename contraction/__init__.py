"""Tensor networks, and programs that contract them. This package knows nothing of words."""

from contraction.batch import Batch
from contraction.errors import ContractionError, MemoryLimitError, ShapeMismatchError
from contraction.network import Network, Operand, Sum, spider
from contraction.planning.plan import Step
from contraction.program import Program

__all__ = [
    "Batch",
    "ContractionError",
    "MemoryLimitError",
    "Network",
    "Operand",
    "Program",
    "ShapeMismatchError",
    "Step",
    "Sum",
    "spider",
]
