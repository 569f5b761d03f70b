"""Ways in and out of DisCoPy, lambeq and spaCy."""

from pregroup.interop.peers import from_discopy, from_lambeq, to_discopy, to_lambeq, word_tensors

__all__ = ["from_discopy", "from_lambeq", "to_discopy", "to_lambeq", "word_tensors"]
