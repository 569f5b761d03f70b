"""Trees as a few arrays, to cache and to send between processes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, compress

import numpy as np

from contraction.planning.arrays import bounds_of, ints, numbered
from pregroup.learning.cache import Arrays, narrow, pack_strings, unpack_strings
from pregroup.syntax.block import Columns, Trees, length_of
from pregroup.syntax.tree import Tree


def pack_trees(trees: Iterable[Tree | None]) -> Arrays:
    """None stands for a sentence that could not be parsed, and keeps its place."""
    trees = list(trees)
    words, lemmas, tags, heads, *rest = Trees.of([*filter(None, trees)]).columns
    columns, strings = numbered(chain.from_iterable(zip(words, lemmas, tags, *rest, strict=True)))
    return {
        "strings": pack_strings(strings),
        "columns": narrow(columns.reshape(-1, 6)),
        "heads": narrow(ints(heads)),
        "bounds": bounds_of(ints([length_of(tree) if tree else 0 for tree in trees])),
        "texts": pack_strings([tree.text if tree else "" for tree in trees]),
    }


def unpack_trees(packed: Arrays) -> Iterator[Tree]:
    """The trees in order: all of them, or those that a `chosen` array marks."""
    words, lemmas, tags, *rest = np.array(unpack_strings(packed["strings"]), object)[
        packed["columns"].T
    ].tolist()
    columns, lengths = (
        Columns(words, lemmas, tags, packed["heads"].tolist(), *rest),
        np.diff(packed["bounds"]),
    )
    trees = Trees(columns, lengths.tolist(), text=unpack_strings(packed["texts"]).__getitem__)
    return compress(trees, (lengths * packed.get("chosen", 1)).tolist())
