"""Whole texts: sentences compose into a circuit, with a wire for each entity."""

from pregroup.analysis.coreference import Entity
from pregroup.texts.babi import read_stories
from pregroup.texts.circuit import Circuit, Frame, Gate
from pregroup.texts.embedding import embed
from pregroup.texts.questions import QuestionModel, load, train
from pregroup.texts.semantics import DirectSum, TensorProduct
from pregroup.texts.text import Text

__all__ = [
    "Circuit",
    "DirectSum",
    "Entity",
    "Frame",
    "Gate",
    "QuestionModel",
    "TensorProduct",
    "Text",
    "embed",
    "load",
    "read_stories",
    "train",
]
