"""Models: what a diagram means as a tensor network."""

from pregroup.semantics.model import Box, Model
from pregroup.semantics.registry import COMPOSITIONS

__all__ = ["COMPOSITIONS", "Box", "Model"]
