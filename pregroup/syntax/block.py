"""Many trees as columns. A `Token` is made only when one is looked at."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import reduce
from itertools import accumulate, count, repeat
from operator import iadd, itemgetter
from typing import Any, NamedTuple

from pregroup.syntax.tree import Token, Tree

_DETAILS = [each.name for each in fields(Tree)][1:]


class Columns(NamedTuple):
    """The fields of a `Token` after its id, through all the sentences. A head is an id in its sentence."""

    texts: Sequence[str]
    lemmas: Sequence[str]
    tags: Sequence[str]
    heads: Sequence[int]
    relations: Sequence[str]
    features: Sequence[str]
    misc: Sequence[str]

    def between(self, start: int, stop: int) -> list[Sequence[Any]]:
        return [column[start:stop] for column in self]

    def tokens(self, start: int, stop: int) -> tuple[Token, ...]:
        """Those of one sentence."""
        return (*map(tuple.__new__, repeat(Token), zip(count(1), *self.between(start, stop))),)


class Trees(Sequence[Tree]):
    """Sentences of the given `lengths`, whose heads are known to form trees: they are not checked again.

    `details` gives a tree's other fields from its row: its `text`, and any that have not their defaults.

    >>> words = ["Ann", "sleeps"]
    >>> columns = Columns(words, words, ["PROPN", "VERB"], [2, 0], ["nsubj", "root"], ["", ""], ["", ""])
    >>> (tree,) = Trees(columns, [2], text=["Ann sleeps"].__getitem__)
    >>> tree.text, tree.root.text
    ('Ann sleeps', 'sleeps')
    """

    def __init__(self, columns: Columns, lengths: Iterable[int], **details: Callable[[int], Any]) -> None:
        self.columns, self.details = columns, details
        #: By sentence, and one more.
        self.first_token = [0, *accumulate(lengths)]
        self._given: Sequence[Tree] | None = None

    @staticmethod
    def of(trees: Sequence[Tree]) -> Trees:
        """Any trees as one block, which gives back the same objects."""
        if type(trees) is Trees:
            return trees
        parts: list[Any] = []  # each is some tokens, or else a block with a stretch of its own
        lengths, last, stop = [], None, -1
        for tree in trees:
            block, row = tree.place
            if block is None:
                if last is not None or not parts:
                    parts.append((None, []))
                parts[-1][1].extend(tree.tokens)
                lengths.append(len(tree.tokens))
            else:
                start = block.first_token[row]
                if block is not last or start != stop:
                    parts.append((block, [start, 0]))
                parts[-1][1][1] = stop = block.first_token[row + 1]
                lengths.append(stop - start)
            last = block
        own = [[*zip(*part)][1:] if block is None else block.columns.between(*part) for block, part in parts]  # noqa: B905
        columns = own[0] if len(own) == 1 else [reduce(iadd, map(itemgetter(at), own), []) for at in range(7)]
        joined = Trees(Columns(*columns), lengths)
        joined._given = trees
        return joined

    def __len__(self) -> int:
        return len(self.first_token) - 1

    def __getitem__(self, row: int) -> Tree:  # type: ignore[override]
        return self._view(range(len(self))[row]) if self._given is None else self._given[row]

    def __iter__(self) -> Iterator[Tree]:
        return map(self._view, range(len(self))) if self._given is None else iter(self._given)

    def __reduce__(self) -> tuple[Any, ...]:
        details = {name: [getattr(tree, name) for tree in self] for name in _DETAILS}
        return _restored, (self.columns, self.first_token, details)

    def tokens(self, row: int) -> tuple[Token, ...]:
        return self.columns.tokens(*self.first_token[row : row + 2])

    def _view(self, row: int) -> Tree:
        tree = object.__new__(Tree)
        tree.__dict__["place"] = self, row
        return tree


def length_of(tree: Tree) -> int:
    """Its number of tokens, which are not made for this."""
    block, row = tree.place
    return len(tree.tokens) if block is None else block.first_token[row + 1] - block.first_token[row]


def is_followed(tree: Tree) -> bool:
    """Whether it is a view of a block that has later trees, for which their reader need not wait."""
    block, row = tree.place
    return block is not None and row + 2 < len(block.first_token)


def _restored(columns: Columns, first_token: list[int], details: Mapping[str, list[Any]]) -> Trees:
    trees = Trees(columns, (), **{name: each.__getitem__ for name, each in details.items()})
    trees.first_token = first_token
    return trees
