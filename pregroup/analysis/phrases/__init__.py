"""An English `Analysis` enters, and a frozen tree leaves, with each name, date and quantity one word.

`grouping` gathers them in ordered passes over a working copy, which nothing outside this package sees.
"""

from pregroup.analysis.phrases.grouping import phrases_of
from pregroup.analysis.phrases.phrase import Degree, Phrase, Phrases, Quantifier, Quantity, UntreatedError

__all__ = ["Degree", "Phrase", "Phrases", "Quantifier", "Quantity", "UntreatedError", "phrases_of"]
