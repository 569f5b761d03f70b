"""Ansätze: the forms that a word may take when it is to be trained from scratch."""

from __future__ import annotations

from numbers import Integral

from lexicon import Lexicon
from pregroup.errors import PregroupError
from pregroup.semantics.ansatze.factored import Factored
from pregroup.semantics.ansatze.summed import Summed
from pregroup.semantics.registry import load_lexicon

ANSATZE = ("dense", "low-rank", "matrix-product", "spider", "network", "additive")
DIMENSION = 8


def ansatz(
    name: str,
    n: int | None = None,
    s: int | None = None,
    rank: int | None = None,
    seed: int | None = 0,
    lexicon: Lexicon | None = None,
) -> Factored | Summed:
    """A model whose words have one of the forms in `ANSATZE`, near where they only pass their arguments on.

    With `seed=None` they are exactly there. `network` reads the vectors of `lexicon`, or of the starter.
    docs/training.md gives the forms.

    >>> pregroup.embed("Dogs chase cats.", ansatz("matrix-product", n=8, s=2, rank=4)).shape
    (2,)
    """
    if name not in ANSATZE:
        raise PregroupError(f"there is no ansatz named {name!r}: choose from {', '.join(ANSATZE)}")
    for title, value, least in ("n", n, 1), ("s", s, 1), ("rank", rank, 1), ("the seed", seed, 0):
        if value is not None and (not isinstance(value, Integral) or value < least):
            raise PregroupError(f"{title} must be a whole number from {least}, not {value!r}")
    if rank and name in ("dense", "spider", "additive"):
        raise PregroupError(f"the ansatz {name!r} has no rank: choose low-rank or matrix-product")
    if lexicon is not None and name != "network":
        raise PregroupError(f"the ansatz {name!r} takes no lexicon: only `network` reads word vectors")
    n, s = int(n or s or DIMENSION), int(s or max(2, n or DIMENSION))
    rank, seed = rank and int(rank), seed and int(seed)
    if name != "additive":
        return Factored(name, n, s, rank, seed, (lexicon or load_lexicon()) if name == "network" else None)
    if n != s or n < 2:
        raise PregroupError(f"the additive ansatz has one dimension, from 2, and not n={n} and s={s}")
    return Summed(n, seed)
