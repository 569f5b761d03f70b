"""The matrices of common verbs' and adjectives' slots, which `learn --model lexical-function` makes.

A slot maps its filler's head, which is a signature and a code, to the kind of noun that the phrase goes with:
constant + head · inputsᵀ · outputs. A noun that a relative clause defines adds its typical example.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from contraction.network import Array
from contraction.planning.arrays import owners
from lexicon import Lexicon, LexiconError
from pregroup.grammar.reduction.block import Diagrams, Entry
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.reduction.wiring import Node, Wiring
from pregroup.semantics.additive import FITTED_ROLES, checked_sizes
from pregroup.semantics.rewiring import renamed, reworded, word_node
from pregroup.semantics.roles.sharing import Heads

SLOTS = (*FITTED_ROLES, "head")
#: Ends the role of a slot that is the gap of a relative pronoun.
GAP = " gap"
#: The role of an empty slot, which "device" has in "a device that astronomers use": it is some such device.
KIND = "kind"
_OF_A_KIND = Node("unit", (1,)), Node("word", (0,), (1,), (KIND,))
_SHAPES: dict[str, tuple[str | int, ...]] = {
    "vectors": ("words", "dimension"),
    "functions/slots": ("slots", 2),  # a word's row, and a place in SLOTS
    "functions/inputs": ("slots", "rank", "head"),
    "functions/outputs": ("slots", "terms", "dimension"),  # the constant comes first
    "functions/scales": ("slots", "terms"),
    "functions/kinds": ("kinds",),  # rows of words
    "functions/examples": ("kinds", "dimension"),
    "functions/lengths": ("kinds",),
}


class Functions:
    def __init__(self, lexicon: Lexicon, head: int) -> None:
        """`head` is the size of what a matrix reads."""
        sizes = checked_sizes(lexicon, "lexical-function", "functions/slots", _SHAPES)
        self._arrays, slots = lexicon.arrays, lexicon.arrays["functions/slots"]
        is_shaped = sizes["terms"] == sizes["rank"] + 1 and sizes["head"] == head
        kinds = lexicon.arrays["functions/kinds"]
        if (
            not is_shaped
            or ((slots < 0) | (slots >= (sizes["words"], len(SLOTS)))).any()
            or (kinds < 0).any()
        ):
            raise LexiconError("the lexicon is damaged: its slots' matrices do not fit its words")
        # The last row is that of an unknown word.
        self._places = np.full((sizes["words"] + 1, len(SLOTS)), -1, np.int32)
        self._places[*slots.T] = np.arange(len(slots))
        self._kinds = {row: place for place, row in enumerate(kinds.tolist())}

    def examples(self, rows: Array) -> tuple[Array, Array]:
        """Which of some nouns have a typical example, and its vector."""
        places = np.array([self._kinds.get(row, -1) for row in rows.tolist()])
        places = places[having := np.flatnonzero(places >= 0)]
        return having, self._arrays["functions/examples"][places] * self._arrays["functions/lengths"][
            places, None
        ]

    def factors(self, rows: Array, role: str) -> tuple[Array, Array, Array, Array]:
        """Which of some words have a matrix for this slot, and their constants, inputs and outputs."""
        places = self._places[rows, SLOTS.index(role)]
        places = places[having := np.flatnonzero(places >= 0)]
        outputs = (
            self._arrays["functions/outputs"][places] * self._arrays["functions/scales"][places, :, None]
        )
        # On a wire, a code is followed by the mark of a gap.
        inputs = np.pad(self._arrays["functions/inputs"][places], ((0, 0), (0, 0), (0, 1)))
        return having, outputs[:, 0], inputs.astype(np.float32), outputs[:, 1:]


def with_named_gaps(diagrams: Diagrams) -> Diagrams:
    """After `with_shared_heads`: where a relative pronoun leaves a transitive verb a gap, its role says so.

    A noun that fills such a gap and heads the whole phrase is being defined, and gets the slot `KIND`.
    A participle's gap is left alone: "a man riding a horse" tells of an event more than it defines a man.
    """
    words, uses = [*diagrams.words], diagrams.uses.copy()
    wirings = (entry.wiring for _, _, entry in words)
    is_gap = np.array([each.rule == "relative" and each.nodes[-1].kind == "gap" for each in wirings], bool)[
        uses
    ]
    if not is_gap.any():
        return diagrams
    nodes, sentences = [word_node(entry) for _, _, entry in words], owners(diagrams.first_word)
    is_transitive = np.array([set(FITTED_ROLES) <= set(node.roles) for node in nodes])[uses]
    heads = Heads(diagrams)
    for word in np.flatnonzero(is_transitive & np.isin(sentences, sentences[is_gap])).tolist():
        (lemma, tag, entry), node = words[uses.item(word)], nodes[uses.item(word)]
        roles = tuple(
            role + GAP * (role in FITTED_ROLES and any(map(is_gap.item, heads(word, port))))
            for role, port in zip(node.roles, node.inputs, strict=True)
        )
        if roles != node.roles:
            uses[word] = len(words)
            words.append((lemma, tag, renamed(entry, roles)))
    for word, whole in _defined(diagrams, heads, sentences, is_gap):
        lemma, tag, entry = words[uses.item(word)]
        if tag == "NOUN" and entry.type == Type([whole]) and len(entry.wiring.nodes) == 1:
            wiring = Wiring(entry.wiring.rule, _OF_A_KIND, (whole.atom,))
            uses[word] = len(words)
            words.append((lemma, tag, Entry.of(entry.type, wiring, entry.spaces)))
    return reworded(diagrams, words, uses)


def _defined(
    diagrams: Diagrams, heads: Heads, sentences: Array, is_gap: Array
) -> Iterator[tuple[int, SimpleType]]:
    """The words that head an open wire and are used again in a gap, each with that wire's type."""
    # Both uses of a word have one place.
    again = {*zip(sentences[is_gap].tolist(), diagrams.places[is_gap].tolist(), strict=True)}
    wires = np.flatnonzero(diagrams.partner < 0)
    tops = diagrams.first_wire.searchsorted(wires, "right") - 1
    ends = np.column_stack([tops, wires - diagrams.first_wire[tops]])
    for top, port in ends[np.isin(sentences[tops], sentences[is_gap])].tolist():
        for word in heads(top, port):
            if (sentences.item(word), diagrams.places.item(word)) in again:
                yield word, diagrams.words[diagrams.uses.item(top)][2].type[port]
