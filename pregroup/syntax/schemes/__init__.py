"""Treebanks in other schemes: a file's trees enter as it labels them, and leave in UD v2."""

from pregroup.syntax.schemes.recognition import Row, in_universal_scheme

__all__ = ["Row", "in_universal_scheme"]
