"""Word tensors: counting, learning and storing them. This package knows nothing of trees."""

from lexicon.core import Factors, Lexicon, Relation
from lexicon.errors import LexiconError

__all__ = ["Factors", "Lexicon", "LexiconError", "Relation"]
