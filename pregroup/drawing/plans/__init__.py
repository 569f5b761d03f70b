"""A program as a reader follows it. A `Program` enters, and its `Outline` leaves.

An outline has two listings in one set of letters: the words with the steps between them, and the arrays
with the operations that run. Each step carries its indices, so nothing is read back from its text.
"""

from pregroup.drawing.plans.listing import Listing, Step, Tensor, letter, shape_text, spelled
from pregroup.drawing.plans.outline import Outline

__all__ = ["Listing", "Outline", "Step", "Tensor", "letter", "shape_text", "spelled"]
