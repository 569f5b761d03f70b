"""Tensor networks, and programs that contract them. This package knows nothing of words."""

from contraction.errors import ContractionError, MemoryLimitError
from contraction.network import Network, Operand, Sum, spider

__all__ = ["ContractionError", "MemoryLimitError", "Network", "Operand", "Sum", "spider"]
