"""Giving a shared phrase's head to each of its uses.

No linear map copies a vector. In "Alice sings and dances" the phrase goes to the first verb, and the second
gets the tensor of its head word over again. The gap of a relative clause is filled in the same way. The
network then stays a tree, and a phrase's modifiers are counted once.
"""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache
from itertools import chain, count, islice
from typing import Any

import numpy as np

from contraction.planning.arrays import ints, renumbered
from pregroup.grammar.reduction.block import Diagrams, Entry
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.reduction.wiring import Node, Wiring
from pregroup.semantics.flow import towards_head

SHARING = ("copy", "relative")
#: The kinds of node after a head that is used again: for a copy, and for a gap.
REPEATS = ("repeat", "gap")
# Of a longer list of subjects, later verbs bind these first few. Else the work could grow as a square.
_MOST_HEADS = 4
_ALONE = Wiring("word", (Node("word", (0,)),))


def with_shared_heads(diagrams: Diagrams, is_marked: bool = False) -> Diagrams:
    """Each sentence, then a word for each further use of a head, which feeds a further wire of the sharer.

    If it `is_marked`, such a word ends in a node of one of the kinds `REPEATS`.
    """
    does_share = ints([bool(_shared(entry)) for _, _, entry in diagrams.words])
    if not does_share.any():
        return diagrams
    sharers, first_wire = does_share[diagrams.uses].nonzero()[0], diagrams.first_wire
    words, uses = [*diagrams.words], diagrams.uses.copy()
    number = dict(zip(words, count()))
    heads_at = Heads(diagrams)
    added, feeders, sources = [], [], []
    for word in sharers.tolist():
        lemma, tag, entry = words[diagrams.uses.item(word)]
        heads = [found for port, further in _shared(entry) for found in [heads_at(word, port)] * further]
        opened, plain = _opened(entry, tuple(map(len, heads)), is_marked)
        uses[word] = number.setdefault((lemma, tag, opened), len(number))
        added.append(len(plain))
        for head, entry in zip(chain(*heads), plain, strict=True):
            feeders.append(number.setdefault((*words[diagrams.uses.item(head)][:2], entry), len(number)))
            sources.append(head)

    # New wires go at the end of their sharer, and new words at the end of its sentence.
    fed = np.repeat(sharers, added)
    ends = diagrams.first_word[diagrams.first_word.searchsorted(fed, "right")]
    after = np.concatenate([first_wire[fed + 1], first_wire[ends]])
    order = after.argsort(kind="stable")
    new = np.empty_like(after)
    new[order] = after[order] + np.arange(len(after))
    moved = np.delete(np.arange(len(diagrams.partner) + len(new)), new)
    partner = np.empty(len(moved) + len(new), np.int64)
    partner[moved] = np.where(diagrams.partner < 0, diagrams.partner, moved[diagrams.partner])
    partner[new] = np.roll(new, len(fed))
    uses, distinct = renumbered(np.insert(uses, ends, feeders))
    return Diagrams(
        [*map([*number].__getitem__, distinct.tolist())],
        uses,
        diagrams.first_word + fed.searchsorted(diagrams.first_word),
        partner,
        diagrams.origin,
        np.insert(diagrams.places, ends, diagrams.places[sources]),
        diagrams.rows,
    )


class Heads:
    """Follows wires back to the words that head their phrases, past modifiers and into each conjunct."""

    def __init__(self, diagrams: Diagrams) -> None:
        self._words, self._starts = diagrams.words, diagrams.first_wire.data
        self._uses, self._partner = diagrams.uses.data, diagrams.partner.data

    def __call__(self, word: int, port: int) -> list[int]:
        found: list[int] = []
        waiting, seen, starts = [(word, port)], set(), self._starts
        while waiting and len(found) < _MOST_HEADS:
            if (end := waiting.pop()) in seen:  # a hand-built diagram may run in a circle
                continue
            seen.add(end)
            word, port = end
            entry = self._words[self._uses[word]][2]
            if port < len(entry.wires) and entry.wires[port][1] % 2:
                if (wire := self._partner[starts[word] + port]) >= 0:
                    word = bisect_right(starts, wire) - 1
                    waiting.append((word, wire - starts[word]))
            elif (inputs := _behind(entry, port)) is None:
                found.append(word)
            else:
                waiting += [(word, each) for each in reversed(inputs)]
        return found


@lru_cache(50_000)
def _behind(entry: Entry, port: int) -> tuple[int, ...] | None:
    return towards_head(next(node for node in entry.wiring.nodes if port in node.outputs))


@lru_cache(10_000)
def _shared(entry: Entry) -> list[tuple[int, int]]:
    """For each node that shares a phrase: the port that brings it, and how many further uses it has."""
    return [(node.inputs[0], len(node.outputs) - 1) for node in entry.wiring.nodes if node.kind in SHARING]


@lru_cache(10_000)
def _opened(entry: Entry, heads: tuple[int, ...], is_marked: bool) -> tuple[Entry, list[Entry]]:
    """A word in which each further output of a copy, and each gap, is fed by so many new wires instead.

    The entries of the words that feed those come last.
    """
    type, wiring = entry.type, entry.wiring
    atoms = [*(factor.atom for factor in type), *wiring.inner]
    wires, inner, counts = list(type), list(wiring.inner), iter(heads)
    new_wires, new_inner = count(len(type)), count(len(atoms) + sum(heads))

    def moved(ports: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(port if port < len(type) else port + sum(heads) for port in ports)

    nodes, feeders = [], []
    for old in wiring.nodes:
        node = old._replace(outputs=moved(old.outputs), inputs=moved(old.inputs))
        if node.kind not in SHARING:
            nodes.append(node)
            continue
        atom = atoms[old.outputs[0]]
        for output in node.outputs[1:]:
            inputs = tuple(islice(new_wires, next(counts)))
            wires += [SimpleType(atom, -1)] * len(inputs)
            wiring_of_one = (
                _marked(wiring.rule, REPEATS[SHARING.index(node.kind)], atom) if is_marked else _ALONE
            )
            feeders += [Entry.of(Type([SimpleType(atom)]), wiring_of_one, entry.spaces)] * len(inputs)
            nodes.append(Node("merge" if inputs[1:] else "identity" if inputs else "unit", (output,), inputs))
        if node.kind == "copy":
            nodes.append(Node("identity", node.outputs[:1], node.inputs))
        else:
            inner.append(atom)
            gap = next(new_inner)
            nodes += [node._replace(outputs=(node.outputs[0], gap)), Node("discard", (), (gap,))]
    return Entry.of(Type(wires), Wiring(wiring.rule, tuple(nodes), tuple(inner)), entry.spaces), feeders


def _marked(rule: str, kind: Any, atom: str) -> Wiring:
    return Wiring(rule, (Node("word", (1,)), Node(kind, (0,), (1,))), (atom,))
