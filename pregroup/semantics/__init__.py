"""Models: what a diagram means as a tensor network."""

from pregroup.semantics.counting import LexiconModel
from pregroup.semantics.model import Box, Model
from pregroup.semantics.registry import COMPOSITIONS
from pregroup.semantics.truth import TruthModel

__all__ = ["COMPOSITIONS", "Box", "LexiconModel", "Model", "TruthModel"]
