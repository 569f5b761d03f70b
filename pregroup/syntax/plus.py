"""CoNLL-U Plus, in which a first comment names the file's columns."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from pregroup.syntax.tree import TreeError

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")


def in_standard_columns(block: list[str], names: list[str]) -> Iterator[str]:
    """A sentence's lines in CoNLL-U's ten columns. An error's position counts those lines."""
    ids = map(str, count(1))
    for position, line in enumerate(block):
        if line[0] == "#":
            yield line
            continue
        if missing := [name for name in ("FORM", "HEAD", "DEPREL") if name not in names]:
            raise TreeError(f"global.columns has no {missing[0]}, which a tree needs", position)
        cells = line.rstrip().split("\t")
        if len(cells) != len(names):
            raise TreeError(f"global.columns names {len(names)} columns, and this has {len(cells)}", position)
        own = {"ID": next(ids)} | dict(zip(names, cells, strict=True))
        yield "\t".join(own.get(name, "_") for name in COLUMNS)
