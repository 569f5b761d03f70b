"""Trees as a few arrays, to cache and to send between processes."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

import numpy as np

from pregroup.learning.cache import Arrays, narrow, pack_strings, unpack_strings
from pregroup.syntax.tree import Token, Tree


def pack_trees(trees: Iterable[Tree | None]) -> Arrays:
    """None stands for a sentence that could not be parsed, and keeps its place."""
    strings: defaultdict[str, int] = defaultdict(count().__next__)
    columns, heads, bounds, texts = array("i"), array("i"), array("q", [0]), []
    for tree in trees:
        for _, text, lemma, tag, head, relation, features, misc in tree.tokens if tree else ():
            columns.extend(map(strings.__getitem__, (text, lemma, tag, relation, features, misc)))
            heads.append(head)
        bounds.append(len(heads))
        texts.append(tree.text if tree else "")
    return {
        "strings": pack_strings(strings),
        "columns": narrow(np.asarray(columns).reshape(-1, 6)),
        "heads": narrow(np.asarray(heads)),
        "bounds": np.asarray(bounds),
        "texts": pack_strings(texts),
    }


def unpack_trees(packed: Arrays) -> Iterator[Tree]:
    """The trees in order: all of them, or those that a `chosen` array marks."""
    strings = np.array(unpack_strings(packed["strings"]), dtype=object)
    texts = unpack_strings(packed["texts"])
    for place, (start, end) in enumerate(pairwise(packed["bounds"].tolist())):
        if start < end and ("chosen" not in packed or packed["chosen"][place]):
            words, lemmas, tags, relations, features, misc = strings[packed["columns"][start:end].T].tolist()
            heads = packed["heads"][start:end].tolist()
            yield Tree(
                tuple(map(Token, count(1), words, lemmas, tags, heads, relations, features, misc)),
                texts[place],
            )
