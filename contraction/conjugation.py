"""The complex conjugate of an operand, with its structure kept."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from contraction.network import Network, Operand, Sum
from contraction.planning.form import describe


def conjugate(operand: Operand) -> Operand:
    """Whatever is real stays the object that it is, so that programs still recognise it."""
    if not any(map(np.iscomplexobj, describe(operand)[1])):
        return operand
    if isinstance(operand, Network):
        return replace(operand, operands=tuple(map(conjugate, operand.operands)))
    if isinstance(operand, Sum):
        return Sum(tuple(map(conjugate, operand.terms)))
    return np.asarray(operand.conj())
