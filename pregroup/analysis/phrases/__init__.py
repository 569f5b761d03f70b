"""An English tree enters, and a frozen one leaves, with each name, date and quantity one word.

`names` finds spans in the tree. `grouping` applies `findings` and local rules to a private copy of it.
"""

from pregroup.analysis.phrases.grouping import phrases_of
from pregroup.analysis.phrases.phrase import Degree, Phrase, Phrases, Quantifier, Quantity, UntreatedError

__all__ = ["Degree", "Phrase", "Phrases", "Quantifier", "Quantity", "UntreatedError", "phrases_of"]
