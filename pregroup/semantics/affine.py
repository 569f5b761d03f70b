"""The default model, in which a word adds its vector to those of its arguments and binds each to its role.

Every wire, whatever its atom, carries the same blocks:

| block    | holds                                                                                  |
|----------|----------------------------------------------------------------------------------------|
| constant | 1. It makes addition multilinear: x + y = x·y₀ + x₀·y                                  |
| meaning  | the sum of the words' vectors, and of what their slots add                             |
| head     | the head word alone: its signature, to bind to a role, and its code, for a verb to fit |
| gap      | the head of the noun that a relative clause describes, on its way through that clause  |

Slots read the head and write to the meaning, which is only passed on. So no map is ever applied to its
own result, and a vector grows no faster than the number of its words.
"""

from __future__ import annotations

import hashlib
import math
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from contraction import Network, Operand, Sum
from contraction.network import Indices
from lexicon import Lexicon, LexiconError
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.wiring import ROLES
from pregroup.semantics.model import Box, Model

#: The roles in which a verb has learned what fits it, in the order of the array `verbs/fits`.
FITTED_ROLES = ("subject", "object")
#: The tags with a back-off of their own, in the order of the arrays `unknown/…`. The first serves the rest.
BACK_OFF_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")

_VERBAL = ("VERB", "AUX")
_SHAPES = {
    "vectors": ("words", "dimension"),
    "codes": ("words", "code"),
    "verbs/rows": ("verbs",),
    "verbs/vectors": ("verbs", "dimension"),
    "verbs/fits": ("verbs", len(FITTED_ROLES), "code"),
    "slots/signature": ("rank", "dimension"),
    "slots/gates": (len(ROLES), "rank", "dimension"),
    "slots/biases": (len(ROLES), "rank"),
    "slots/output": ("dimension", "rank"),
    "negation/signs": ("dimension",),
    "negation/shift": ("dimension",),
    "unknown/vectors": (len(BACK_OFF_TAGS), "dimension"),
    "unknown/codes": (len(BACK_OFF_TAGS), "code"),
    "unknown/spreads": (len(BACK_OFF_TAGS),),
}


class _Entry(NamedTuple):
    vector: np.ndarray
    code: np.ndarray
    fits: np.ndarray | None = None


class AffineModel(Model):
    """Sentences and phrases of every type, in one space. docs/starter.md describes it."""

    def __init__(self, lexicon: Lexicon) -> None:
        sizes = _sizes(lexicon)
        self.lexicon = lexicon
        self._arrays = arrays = lexicon.arrays
        self._verbs = {row: place for place, row in enumerate(arrays["verbs/rows"].tolist())}
        self._signatures = arrays["slots/signature"]
        self._gates = dict(
            zip(ROLES, zip(arrays["slots/gates"], arrays["slots/biases"], strict=True), strict=True)
        )
        dimension, rank, head = sizes["dimension"], sizes["rank"], sizes["rank"] + sizes["code"]
        self._size = size = 1 + dimension + 2 * head
        self._vector = slice(1, 1 + dimension)
        self._head, self._gap = slice(1 + dimension, size - head), slice(size - head, size)
        self._signature = slice(self._head.start, self._head.start + rank)
        self._code = slice(self._signature.stop, self._head.stop)

        self._one = self._wire(slice(1))
        self._read, self._result = self._reader(self._signature), self._reader(self._vector)
        self._write = np.zeros((size, rank), np.float32)
        self._write[self._vector] = arrays["slots/output"]
        # The terms that add a phrase (axis 2) to a running total (axis 1): all of it, or all but its head.
        self._total = Network((self._one,), ((1,),), (0, 0, 1))
        self._whole = self._passing(self._wire(slice(1, size)))
        self._headless = self._passing(self._wire(self._vector) + self._wire(self._gap))
        self._addition = Sum((self._total, self._whole))

    def dimension(self, atom: str) -> int:
        return self._size

    def knows(self, box: Box) -> bool:
        return bool(self._rows(box.lemma))

    def word(self, box: Box) -> Operand:
        vector, code, fits = self._entry(box.lemma, box.tag)
        own = self._one.copy()
        own[self._vector] = vector
        if "head" not in box.roles:
            own[self._signature] = self._signatures.dot(vector)
            own[self._code] = code
        if not box.inputs and len(box.outputs) == 1:
            return own
        direction = vector / (math.sqrt(vector.dot(vector)) or 1)
        slots = [self._slot(role, vector, direction, fits) for role in box.roles]
        return self._chain(own, slots, len(box.outputs))

    def merge(self, atom: str, inputs: int) -> Operand:
        """The sum of the phrases, under the mean of their heads."""
        shares = self._wire(slice(None))
        shares[self._head] = 1 / inputs
        axes = tuple(range(inputs + 1))
        return Network((shares, self._chain(None, [self._addition] * (inputs - 1), 1)), ((0,), axes), axes)

    def copy(self, atom: str, outputs: int) -> Operand:
        """No linear map copies a vector. The first use gets the phrase, so that it is counted once."""
        return self._chain(None, [], outputs)

    def unit(self, atom: str) -> Operand:
        return self._one

    def discard(self, atom: str) -> Operand:
        return self._one

    def negation(self, atom: str) -> Operand:
        """A reflection, which turns some coordinates about a point and so undoes itself."""
        signs = self._wire(slice(None))
        signs[self._vector] = self._arrays["negation/signs"]
        shift = self._wire(self._vector, self._arrays["negation/shift"])
        return Sum((Network((signs,), ((0,),), (0, 0)), Network((shift, self._one), ((0,), (1,)), (0, 1))))

    def relative(self, noun: str, clause: str) -> Operand:
        """The noun fills the gap, and the clause becomes the noun phrase, under the noun's head again."""
        head, gap = self._reader(self._head), self._reader(self._gap)

        def moving(kept: slice, source: np.ndarray, target: np.ndarray) -> Sum:
            moved = Network((target, source), ((2, 0), (2, 1)), (0, 1))
            return Sum((Network((self._wire(kept),), ((0,),), (0, 0)), moved))

        inward, outward = moving(slice(None), head, gap), moving(slice(self._head.start), gap, head)
        return Network((inward, outward), ((1, 2), (0, 3)), (0, 1, 2, 3))

    def interpret(self, diagram: Diagram) -> Network:
        """The meaning block of the open wires' sum. An argument that is still wanted is left empty."""
        if not diagram.words:
            return Network((np.zeros(len(self._result), np.float32),), ((0,),), (0,), (diagram.text,))
        words = super().interpret(diagram)
        wires = diagram.wires
        giving = [wire for wire in diagram.open if wires[wire].z % 2 == 0]
        total, result = len(wires), len(wires) + 1
        closing: list[tuple[Operand, tuple[int, ...], str]]
        closing = [(self._one, (wire,), "unit") for wire in diagram.open if wires[wire].z % 2]
        if len(giving) == 1:
            total = giving[0]
        else:
            closing.append((self.merge("s", len(giving)) if giving else self._one, (total, *giving), "sum"))
        operands, indices, names = zip(*closing, (self._result, (result, total), "meaning"), strict=True)
        return Network(words.operands + operands, words.indices + indices, (result,), words.names + names)

    def _slot(self, role: str, vector: np.ndarray, direction: np.ndarray, fits: np.ndarray | None) -> Sum:
        """Adds an argument to the total, and binds its head to this word and role.

        A verb also adds more of its own vector, the worse the argument fits it: an expected verb says little.
        """
        gates, bias = self._gates[role]
        gate = gates.dot(direction)
        gate += bias
        terms = [
            self._total,
            self._whole if role == "head" else self._headless,
            Network((self._write, gate, self._read, self._one), ((0, 3), (3,), (3, 2), (1,)), (0, 1, 2)),
        ]
        if fits is not None and role in FITTED_ROLES:
            wanted = self._wire(self._code, fits[FITTED_ROLES.index(role)])
            factors = self._wire(self._vector, -vector), self._one, wanted
            terms.append(Network(factors, ((0,), (1,), (2,)), (0, 1, 2)))
        return Sum(tuple(terms))

    def _chain(self, start: np.ndarray | None, steps: Sequence[Operand], outputs: int) -> Network:
        """Each step adds an input to the total, which begins as `start` or else as a first input.

        The total leaves by the first output. Any others are empty phrases.
        """
        indices, output, empty = _chain_indices(len(steps), outputs, start is not None)
        return Network((*steps, *[self._one] * empty, *([] if start is None else [start])), indices, output)

    def _entry(self, lemma: str, tag: str) -> _Entry:
        rows = self._rows(lemma)
        if not rows:
            return self._unknown(lemma, tag)
        code = self._arrays["codes"][rows[-1]]
        verb = self._verbs.get(rows[-1]) if tag in _VERBAL else None
        last = self.lexicon.vectors[rows[-1]] if verb is None else self._arrays["verbs/vectors"][verb]
        vector = last.astype(np.float32)
        for row in rows[:-1]:
            vector += self.lexicon.vectors[row]
        return _Entry(vector, code, None if verb is None else self._arrays["verbs/fits"][verb])

    def _rows(self, lemma: str) -> list[int]:
        """A word's row, or those of the parts of a compound such as "well-known"; none if one is unknown."""
        if (row := self.lexicon.row(lemma)) is not None:
            return [row]
        rows = [self.lexicon.row(part) for part in re.split(r"[-\s_/]+|\.$", lemma) if part]
        return [] if None in rows else [row for row in rows if row is not None]

    def _unknown(self, lemma: str, tag: str) -> _Entry:
        """A typical rare word of the tag, moved in a direction that the spelling alone decides."""
        place = BACK_OFF_TAGS.index(tag) if tag in BACK_OFF_TAGS else 0
        typical = self._arrays["unknown/vectors"][place]
        lots = hashlib.shake_128(lemma.encode(errors="surrogatepass")).digest(len(typical))
        offset = np.frombuffer(lots, np.int8) + np.float32(0.5)
        offset *= self._arrays["unknown/spreads"][place] / np.sqrt(offset @ offset)
        return _Entry(typical + offset, self._arrays["unknown/codes"][place])

    def _passing(self, mask: np.ndarray) -> Network:
        return Network((mask, self._one), ((0,), (1,)), (0, 1, 0))

    def _wire(self, block: slice, values: np.ndarray | float = 1) -> np.ndarray:
        wire = np.zeros(self._size, np.float32)
        wire[block] = values
        return wire

    def _reader(self, block: slice) -> np.ndarray:
        return np.eye(block.stop - block.start, self._size, block.start, dtype=np.float32)


@cache
def _chain_indices(steps: int, outputs: int, started: bool) -> tuple[tuple[Indices, ...], Indices, int]:
    """A chain's indices and output, and how many of its ends meet the constant. The totals come first."""
    inputs = range(steps + 1, 2 * steps + 1)
    ends = [steps, *range(inputs.stop, inputs.stop + outputs - 1)]
    empty = ends[1:] if outputs else ends
    indices = (*((step + 1, step, inputs[step]) for step in range(steps)), *((end,) for end in empty))
    if started:
        return (*indices, (0,)), (*ends[:outputs], *inputs), len(empty)
    return indices, (*ends[:outputs], 0, *inputs), len(empty)


def _sizes(lexicon: Lexicon) -> dict[str, int]:
    """The sizes named in _SHAPES, on which all the arrays must agree."""
    name = f"the lexicon {lexicon.folder}" if lexicon.folder else "this lexicon"
    if "slots/gates" not in lexicon.arrays:
        raise LexiconError(f"{name} has no slot maps: the affine model needs `pregroup learn --model affine`")
    sizes: dict[str, int] = {"words": len(lexicon.words)}
    for array, axes in _SHAPES.items():
        shape = lexicon.arrays[array].shape if array in lexicon.arrays else ()
        if len(shape) != len(axes) or any(
            size != (sizes.setdefault(axis, size) if isinstance(axis, str) else axis)
            for axis, size in zip(axes, shape, strict=True)
        ):
            raise LexiconError(
                f"{name} is damaged: its array {array!r} is missing or does not fit the others"
            )
    return sizes
