"""The likeliest well-formed trees of a sentence, in order.

Each word has a list of attachments, cheapest first, and starts at the top of it. Where some words'
attachments conflict, any sound tree moves one of those words down its list. So a best-first search that
tries each such move meets the sound trees in order of cost, crossing arcs included.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.network import ExportedNetwork, WordScores

_HEADS = 4
_ATTACHMENTS = 12
_PATIENCE = 400
_NEVER = 1e4
# The extra cost of a tree whose arcs cross, in nats. The network scores each arc alone, and makes too many.
CROSSING = 3.0
# A head has one dependent at most in each of these places.
_PLACES = {
    **dict.fromkeys(["nsubj", "nsubj:pass", "csubj", "csubj:pass"], "subject"),
    "obj": "object",
    "iobj": "indirect object",
    "root": "root",
}
_FUNCTION_WORDS = frozenset(["aux", "case", "cc", "cop", "det", "fixed", "goeswith", "mark", "punct"])
_OF_FUNCTION_WORDS = frozenset(["advmod", "cc", "conj", "fixed", "goeswith", "obl", "punct", "reparandum"])


class Attachment(NamedTuple):
    """`cost` is minus the log probability. `relation` is a place among the labels."""

    cost: float
    head: int
    relation: int


class Parse(NamedTuple):
    """Columns for the words, without the root's row. `doubt` is the cost of all but the punctuation."""

    heads: list[int]
    relations: list[str]
    tags: list[str]
    cost: float
    doubt: float


class Decoder:
    def __init__(self, network: ExportedNetwork, labels: Labels) -> None:
        self._network, self._labels = network, labels
        relations = labels.relations
        bases = [relation.partition(":")[0] for relation in relations]
        self._places = [_PLACES.get(relation) for relation in relations]
        self._is_leaf = [base in _FUNCTION_WORDS for base in bases]
        self._fits_leaf = [base in _OF_FUNCTION_WORDS for base in bases]
        self._is_mark = [base == "punct" for base in bases]
        self._root = relations.index("root")
        self._plain = relations.index("dep")
        is_root = np.arange(len(relations)) == self._root
        self._barred = np.float32(_NEVER) * np.array([~is_root, is_root])
        # The tags are sorted, so those that differ only in features lie together.
        classes, self._class_starts = np.unique([tag.split()[0] for tag in labels.tags], return_index=True)
        suits = np.array([np.isin(relations, labels.suits[name]) for name in classes])
        self._unsuited_class = np.float32(_NEVER) * ~suits
        self._unsuited_tag = np.repeat(
            self._unsuited_class, np.diff([*self._class_starts, len(labels.tags)]), 0
        ).T.copy()

    def parses(self, scores: WordScores) -> Iterator[Parse]:
        """At least one. The search ends when it has long found nothing."""
        options = self._options(scores)
        start = (0,) * len(options)
        # Each entry has its cost beyond the start's, a place in each word's list, and what it pays to cross.
        frontier, seen = [(0.0, start, 0.0)], {start}
        found, patience = False, _PATIENCE
        while frontier and (patience := patience - 1):
            extra, state, toll = heapq.heappop(frontier)
            chosen = list(map(_Options.__getitem__, options, state))
            movers = [] if toll else self._conflict(chosen)
            if not (movers or toll) and (movers := self._crossing(chosen)):
                heapq.heappush(frontier, (extra + CROSSING, state, CROSSING))
            if not movers:
                yield self._parse(scores, chosen, toll)
                found, patience = True, _PATIENCE
                movers = [id for id, one in enumerate(chosen, 1) if not self._is_mark[one.relation]]
            for id in movers:
                place = state[id - 1] + 1
                moved = (*state[: id - 1], place, *state[id:])
                if place < len(options[id - 1]) and moved not in seen:
                    seen.add(moved)
                    step = options[id - 1][place].cost - chosen[id - 1].cost
                    if step < _NEVER / 2:
                        heapq.heappush(frontier, (extra - toll + step, moved, 0.0))
        if not found:
            crossed = min((entry for entry in frontier if entry[2]), default=None)
            chosen = (
                list(map(_Options.__getitem__, options, crossed[1]))
                if crossed
                else self._grown(scores, options)
            )
            yield self._parse(scores, chosen, 0.0)

    def cost(self, scores: WordScores, id: int, head: int, relation: str, tag: str) -> float:
        """What an attachment and a tag from elsewhere would cost, whatever their subtype and features."""
        chances = self._network.relations(scores, np.full((len(scores.arcs), 1), head))[id, 0]
        alike = [name.partition(":")[0] == relation.partition(":")[0] for name in self._labels.relations]
        is_tagged = [label.startswith(tag) for label in self._labels.tags]
        tagging = scores.tags[id].max(initial=-_NEVER, where=is_tagged)
        return -float(scores.arcs[id, head] + chances.max(initial=-_NEVER, where=alike) + tagging)

    def _options(self, scores: WordScores) -> list[_Options]:
        heads = (-scores.arcs).argsort(axis=1)[:, :_HEADS]
        rows = np.arange(len(heads))[:, None]
        classes = np.maximum.reduceat(scores.tags, self._class_starts, axis=1)
        retagging = (self._unsuited_class - classes[:, :, None]).min(axis=1) + classes.max(axis=1)[:, None]
        costs = self._barred[np.sign(heads)] - self._network.relations(scores, heads)
        costs += retagging[:, None] - scores.arcs[rows, heads][:, :, None]
        return _Options.of(costs[1:].reshape(len(heads) - 1, -1), heads[1:])

    def _conflict(self, chosen: Sequence[Attachment]) -> list[int]:
        """The ids of some words whose attachments cannot all stand."""
        places, is_leaf, fits_leaf = self._places, self._is_leaf, self._fits_leaf
        taken: dict[tuple[int, str], int] = {}
        for id, (_, head, relation) in enumerate(chosen, 1):
            if (place := places[relation]) and taken.setdefault((head, place), id) != id:
                return [taken[head, place], id]
            if head and is_leaf[chosen[head - 1].relation] and not fits_leaf[relation]:
                return [id, head]
        walked_from = [-1] + [0] * len(chosen)
        for start in range(1, len(walked_from)):
            id = start
            while not walked_from[id]:
                walked_from[id] = start
                id = chosen[id - 1].head
            if walked_from[id] == start:
                cycle = [id]
                while (id := chosen[id - 1].head) != cycle[0]:
                    cycle.append(id)
                return cycle
        return []

    def _crossing(self, chosen: Sequence[Attachment]) -> list[int]:
        """The ids of two words whose arcs cross, punctuation aside."""
        is_mark = self._is_mark
        spans = sorted(
            (min(id, head), -max(id, head), id)
            for id, (_, head, relation) in enumerate(chosen, 1)
            if not is_mark[relation]
        )
        around: list[tuple[int, int]] = []
        for start, negated_end, id in spans:
            while around and around[-1][0] <= start:
                around.pop()
            if around and around[-1][0] < -negated_end:
                return [around[-1][1], id]
            around.append((-negated_end, id))
        return []

    def _grown(self, scores: WordScores, options: list[_Options]) -> list[Attachment]:
        """A sound tree for words that defeat the search: each step adds the cheapest attachment that fits."""
        root = int(scores.arcs[1:, 0].argmax()) + 1
        chosen = {root: Attachment(-float(scores.arcs[root, 0]), 0, self._root)}
        taken = {(0, _PLACES["root"])}
        offers = [(own[place], id) for id, own in enumerate(options, 1) for place in range(len(own))]
        offers += [(Attachment(_NEVER / 2, root, self._plain), id) for id in range(1, len(options) + 1)]
        offers.sort()
        while len(chosen) < len(options):
            offers = [(offer, id) for offer, id in offers if id not in chosen]
            offer, id = next(
                (offer, id)
                for offer, id in offers
                if offer.head in chosen
                and (offer.head, self._places[offer.relation]) not in taken
                and (self._fits_leaf[offer.relation] or not self._is_leaf[chosen[offer.head].relation])
            )
            chosen[id] = offer
            if place := self._places[offer.relation]:
                taken.add((offer.head, place))
        return [chosen[id] for id in sorted(chosen)]

    def _parse(self, scores: WordScores, chosen: Sequence[Attachment], toll: float) -> Parse:
        costs, heads, numbers = map(list, zip(*chosen, strict=True))
        relations = [self._labels.relations[number] for number in numbers]
        tags = (scores.tags[1:] - self._unsuited_tag[numbers]).argmax(axis=1).tolist()
        doubt = sum(cost for cost, relation in zip(costs, relations, strict=True) if relation != "punct")
        return Parse(heads, relations, [self._labels.tags[tag] for tag in tags], sum(costs) + toll, doubt)


class _Options:
    """A word's attachments, cheapest first. All but the first are sorted only when asked for."""

    __slots__ = ("_costs", "_heads", "_known", "_word")

    def __init__(self, costs: np.ndarray, heads: np.ndarray, word: int, first: Attachment) -> None:
        self._costs, self._heads, self._word, self._known = costs, heads, word, [first]

    @classmethod
    def of(cls, costs: np.ndarray, heads: np.ndarray) -> list[_Options]:
        """`costs` has a row for each word: every relation to its first candidate head, then to its second…"""
        firsts = _attachments(costs, heads, np.arange(len(costs)), costs.argmin(axis=1))
        return [cls(costs, heads, word, first) for word, first in enumerate(firsts)]

    def __len__(self) -> int:
        return min(_ATTACHMENTS, self._costs.shape[1])

    def __getitem__(self, place: int) -> Attachment:
        if place >= len(self._known):
            order = self._costs[self._word].argsort(kind="stable")[:_ATTACHMENTS]
            self._known = _attachments(self._costs, self._heads, self._word, order)
        return self._known[place]


def _attachments(
    costs: np.ndarray, heads: np.ndarray, words: np.ndarray | int, columns: np.ndarray
) -> list[Attachment]:
    candidates, relations = np.divmod(columns, costs.shape[1] // heads.shape[1])
    fields = costs[words, columns].tolist(), heads[words, candidates].tolist(), relations.tolist()
    return list(map(Attachment._make, zip(*fields, strict=True)))
