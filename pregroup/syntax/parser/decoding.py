"""From a network's scores to well-formed trees: the likeliest of each in a block, or one sentence's in order.

No step mixes the numbers of two sentences, or rounds them otherwise for their neighbours.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from contraction import compiled
from pregroup.syntax.parser import search
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.network import ExportedNetwork, WordScores
from pregroup.syntax.parser.search import CANDIDATES, COST_SHIFT, NAT, RELATION_BITS, RELATION_MASK

_NEVER = np.float32(1e4)
# The attachments to so many candidate heads fit in the processor's cache.
_HEADS_TOGETHER = 2_400
_NO_LIMIT = np.iinfo(np.int64).max
_OFFERS = 12
_PLACES = {"nsubj": 1, "nsubj:pass": 1, "csubj": 1, "csubj:pass": 1, "obj": 2, "iobj": 3, "root": 4}
_FUNCTION_WORDS = frozenset(["aux", "case", "cc", "cop", "det", "fixed", "goeswith", "mark", "punct"])
_OF_FUNCTION_WORDS = frozenset(["advmod", "cc", "conj", "fixed", "goeswith", "obl", "punct", "reparandum"])


class Parses(NamedTuple):
    """Columns for the words of some sentences, whose `sizes` are theirs. Labels are numbered.

    A sentence's cost is minus its log probability, and its doubt that of all but its punctuation.
    """

    heads: np.ndarray
    relations: np.ndarray
    tags: np.ndarray
    sizes: np.ndarray
    costs: np.ndarray
    doubts: np.ndarray

    @staticmethod
    def joined(parts: Sequence[Parses]) -> Parses:
        return parts[0] if len(parts) == 1 else Parses(*map(np.concatenate, zip(*parts, strict=True)))


class _Options(NamedTuple):
    """What `search` takes of some sentences, and their tags' scores."""

    attachments: np.ndarray
    firsts: np.ndarray
    candidates: np.ndarray
    bounds: np.ndarray
    slacks: np.ndarray
    tags: np.ndarray


class Decoder:
    def __init__(self, network: ExportedNetwork, labels: Labels) -> None:
        self._network, self._labels = network, labels
        relations = labels.relations
        bases = [relation.partition(":")[0] for relation in relations]
        self._rules = np.array(
            [
                (
                    _PLACES.get(relation, 0),
                    base in _FUNCTION_WORDS,
                    base in _OF_FUNCTION_WORDS,
                    base == "punct",
                )
                for relation, base in zip(relations, bases, strict=True)
            ],
            np.int64,
        )
        self._root, self._plain = relations.index("root"), relations.index("dep")
        self._codes = (np.arange(len(relations))[:, None] | np.arange(CANDIDATES) << RELATION_BITS)[..., None]
        # The tags are sorted, so those that differ only in features lie together.
        classes, starts = np.unique([tag.split()[0] for tag in labels.tags], return_index=True)
        bounds = [*starts.tolist(), len(labels.tags)]
        self._class_spans = list(pairwise(bounds))
        suits = np.array([np.isin(relations, labels.suits[name]) for name in classes])
        self._unsuited_class = _NEVER * ~suits
        self._unsuited_tag = np.repeat(self._unsuited_class, np.diff(bounds), 0).T.copy()

    def best(self, sentences: Sequence[WordScores]) -> Parses:
        """Most sentences are settled by each word's likeliest head and tag. Only the rest get more."""
        compiled.count(sum(len(scores.arcs) for scores in sentences))
        parses = self._first(sentences, is_narrow=True)
        if (is_open := np.isinf(parses.costs)).any():
            again = self._first(list(compress(sentences, is_open)), is_narrow=False)
            places = 3 * [is_open.repeat(parses.sizes)] + 3 * [is_open]
            for column, own, values in zip(parses, places, again, strict=True):
                column[own] = values
        return parses

    def parses(self, scores: WordScores) -> Iterator[Parses]:
        """At least one, likeliest first. The search ends when it has long found nothing."""
        return self._found([scores], is_narrow=False)

    def cost(self, scores: WordScores, id: int, head: int, relation: str, tag: str) -> float:
        """What an attachment and a tag from elsewhere would cost, whatever their subtype and features."""
        chances = self._network.relations([scores], np.full((1, len(scores.arcs)), head))[:, 0, id]
        alike = [name.partition(":")[0] == relation.partition(":")[0] for name in self._labels.relations]
        is_tagged = [label.startswith(tag) for label in self._labels.tags]
        tagging = scores.tags[id].max(initial=-_NEVER, where=is_tagged)
        return -float(scores.arcs[id, head] + chances.max(initial=-_NEVER, where=alike) + tagging)

    def doubt(self, scores: WordScores, heads: Sequence[int], relations: Sequence[str]) -> float:
        """The doubt, as in `Parses`, of a tree that was found under other scores."""
        ids, own = np.arange(1, len(heads) + 1), [*map(self._labels.relations.index, relations)]
        costs = (
            self._retagging(scores.tags) - self._network.relations([scores], np.array([[0, *heads]]))[:, 0]
        )
        return float((costs[own, ids] - scores.arcs[ids, heads])[self._rules[own, search.IS_MARK] == 0].sum())

    def _first(self, sentences: Sequence[WordScores], is_narrow: bool) -> Parses:
        heads = np.cumsum([len(scores.arcs) for scores in sentences]) * (1 if is_narrow else CANDIDATES)
        cuts = np.flatnonzero(np.diff(heads // _HEADS_TOGETHER)) + 1
        parts = pairwise([0, *cuts.tolist(), len(sentences)])
        return Parses.joined([next(self._found(sentences[start:end], is_narrow)) for start, end in parts])

    def _found(self, sentences: Sequence[WordScores], is_narrow: bool) -> Iterator[Parses]:
        """A narrow search gives an infinite cost to a tree that it cannot prove to be the best of all."""
        options = self._options(sentences, is_narrow)
        attachments, firsts, candidates, bounds, slacks, _ = options
        longest = max(len(scores.arcs) for scores in sentences)
        room = search.PATIENCE + 5 * longest
        nodes, work = np.zeros((1, search.NODE), np.int64), np.empty((longest, search.WORK), np.int64)
        chosen, tolls = np.zeros_like(firsts), np.empty(len(sentences), np.int64)
        given = attachments, len(firsts), len(attachments), firsts, candidates, self._rules, bounds
        while True:
            if len(nodes) < (made := nodes[0, 0]) + room:
                nodes = np.concatenate([nodes, np.empty((made + room, search.NODE), np.int64)])
            compiled.run(search.search, *given, len(tolls), slacks, nodes, work, chosen, tolls)
            lost = np.flatnonzero(tolls == search.LOST).tolist()
            if lost and made:
                return
            for place in () if is_narrow else lost:
                self._grow(sentences[place], options, bounds[place], chosen)
            yield self._parses(options, chosen, tolls, is_narrow)
            if lost:
                return

    def _options(self, sentences: Sequence[WordScores], is_narrow: bool) -> _Options:
        """Rows come last, since NumPy is slow along a short axis.

        Narrow options have one head for each word, and pay nothing for a relation that its tag does not suit.
        """
        sizes = [len(scores.arcs) for scores in sentences]
        bounds = np.cumsum([0, *sizes])
        arcs = np.full((bounds[-1], max(sizes)), -np.inf, np.float32)
        for scores, start, size in zip(sentences, bounds.tolist(), sizes, strict=False):
            arcs[start : start + size, :size] = scores.arcs
        rows = np.arange(len(arcs))
        candidates, chances = np.empty((1 if is_narrow else CANDIDATES, len(rows)), np.int64), []
        for heads in candidates:
            chances.append(arcs[rows, arcs.argmax(axis=1, out=heads)])
            arcs[rows, heads] = -np.inf
        tags = np.concatenate([scores.tags for scores in sentences])
        costs = self._network.relations(sentences, candidates)
        np.subtract(0 if is_narrow else self._retagging(tags)[:, None], costs, out=costs)
        rooted = costs[self._root] - chances + _NEVER * (candidates != 0)
        costs += _NEVER * (candidates == 0) - chances
        costs[self._root] = rooted
        attachments = _whole(costs)
        attachments <<= COST_SHIFT
        attachments |= self._codes[:, : len(candidates)]
        attachments = attachments.reshape(-1, len(rows))
        firsts, slacks = attachments.min(axis=0), np.full(len(sizes), _NO_LIMIT)
        if is_narrow:  # To move a word to a head that is left out costs that arc at least.
            spare = _whole(-arcs[rows, arcs.argmax(axis=1)]) - (firsts >> COST_SHIFT) - 1
            spare[bounds[:-1]] = search.BARRED
            slacks = np.minimum.reduceat(spare, bounds[:-1])
        return _Options(attachments, firsts, candidates, bounds, slacks, tags)

    def _retagging(self, tags: np.ndarray) -> np.ndarray:
        """[relation, row]: what the best class that suits the relation costs beyond the row's best."""
        tags = tags.T.copy()
        classes = np.array([np.maximum.reduce(tags[start:end]) for start, end in self._class_spans])
        return (self._unsuited_class[:, :, None] - classes[:, None]).min(axis=0) + classes.max(axis=0)

    def _grow(self, scores: WordScores, options: _Options, start: int, chosen: np.ndarray) -> None:
        """A sound tree for words that defeat the search: each step adds the cheapest attachment that fits."""
        own = slice(start, start + len(scores.arcs))
        candidates, rules = options.candidates[:, own], self._rules.tolist()
        root = int(scores.arcs[1:, 0].argmax()) + 1
        cheapest = np.sort(options.attachments[:, own], axis=0)[:_OFFERS]
        heads = np.take_along_axis(candidates, _places(cheapest), 0)
        offers = sorted(
            (offer, id, head)
            for id in range(1, len(scores.arcs))
            for offer, head in zip(cheapest[:, id].tolist(), heads[:, id].tolist(), strict=True)
            if offer >> COST_SHIFT < search.BARRED
        )
        offers += [(search.BARRED << COST_SHIFT | self._plain, id, root) for id in range(1, len(scores.arcs))]
        found = {root: (int(-scores.arcs[root, 0] * NAT) << COST_SHIFT | self._root, 0)}
        taken = set()
        while offers := [offer for offer in offers if offer[1] not in found]:
            offer, id, head, place = next(
                (offer, id, head, rule[search.PLACE])
                for offer, id, head in offers
                if head in found
                and (head, (rule := rules[offer & RELATION_MASK])[search.PLACE]) not in taken
                and (rule[search.FITS_LEAF] or not rules[found[head][0] & RELATION_MASK][search.IS_LEAF])
            )
            found[id] = offer, head
            if place:
                taken.add((head, place))
        for id, (offer, head) in found.items():
            chosen[start + id], candidates[_places(offer), id] = offer, head

    def _parses(self, options: _Options, chosen: np.ndarray, tolls: np.ndarray, is_narrow: bool) -> Parses:
        roots = options.bounds[:-1]
        chosen[roots] = 0
        costs, relations = chosen >> COST_SHIFT, chosen & RELATION_MASK
        heads = options.candidates[_places(chosen), np.arange(len(chosen))]
        tags = (options.tags if is_narrow else options.tags - self._unsuited_tag[relations]).argmax(axis=1)
        is_word = np.ones(len(chosen), bool)
        is_word[roots] = False
        totals = (np.add.reduceat(costs, roots) + np.maximum(tolls, 0)) / NAT
        if is_narrow:
            is_unsuited = np.logical_or.reduceat(self._unsuited_tag[relations, tags] * is_word, roots)
            totals[is_unsuited | (tolls == search.LOST)] = np.inf
        return Parses(
            heads[is_word],
            relations[is_word],
            tags[is_word],
            options.bounds[1:] - roots - 1,
            totals,
            np.add.reduceat(costs * (1 - self._rules[relations, search.IS_MARK]), roots) / NAT,
        )


def _whole(costs: np.ndarray) -> np.ndarray:
    """Costs as the search counts them. The array is used up."""
    costs *= NAT
    return np.fmin(costs, search.BARRED, out=costs).astype(np.int64, order="C")


def _places(attachments: np.ndarray | int) -> np.ndarray:
    return np.right_shift(attachments, RELATION_BITS) % CANDIDATES
