"""The affine model, in which a word adds its vector to those of its arguments and binds each to its role.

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
import re
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from contraction import Network, Operand, Sum
from contraction.network import Array, Indices
from lexicon import Lexicon, LexiconError
from pregroup.grammar.reduction.types import Type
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


class AffineModel(Model):
    """Sentences and phrases of every type, in one space. docs/starter.md describes it."""

    words_at_once = 2_048

    def __init__(self, lexicon: Lexicon) -> None:
        sizes = _sizes(lexicon)
        self.lexicon = lexicon
        self._arrays = arrays = lexicon.arrays
        self._verbs = np.full(len(lexicon.words), -1)
        self._verbs[arrays["verbs/rows"]] = np.arange(sizes["verbs"])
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

    def parameters(self, boxes: Sequence[Box]) -> list[dict[str, Array]]:
        """A word's `vector`, as a wire, and a `gate` for each slot.

        A verb also has, for a subject or an object, the code that `fit`s, and what it then adds `less`.
        """
        roles = boxes[0].roles
        vectors, codes, verbs = self._entries(boxes)
        own = self._wires(self._vector, vectors)
        own[:, 0] = 1
        if "head" not in roles:
            own[:, self._signature] = vectors @ self._signatures.T
            own[:, self._code] = codes
        words = [{"vector": row} for row in own]
        lengths = np.sqrt(np.einsum("wd,wd->w", vectors, vectors))[:, None]
        lengths[lengths == 0] = 1
        fitted = np.flatnonzero(verbs >= 0)
        for slot, role in enumerate(roles):
            gates, bias = self._gates[role]
            _fill(words, f"gate/{slot}", vectors @ gates.T / lengths + bias)
            if len(fitted) and role in FITTED_ROLES:
                chosen = [words[place] for place in fitted.tolist()]
                fits = self._arrays["verbs/fits"][verbs[fitted], FITTED_ROLES.index(role)]
                _fill(chosen, f"less/{slot}", self._wires(self._vector, -vectors[fitted]))
                _fill(chosen, f"fit/{slot}", self._wires(self._code, fits))
        return words

    def shared_parameters(self, box: Box) -> dict[str, Array]:
        return {"write": self._write} if box.roles else {}

    def wiring(self, box: Box, name: str) -> Array | None:
        """The constant coordinate, and the blocks that a parameter leaves empty."""
        kind = name.partition("/")[0]
        if kind == "gate":
            return None
        fixed = np.ones(self._write.shape if kind == "write" else self._size, bool)
        fixed[self._code if kind == "fit" else self._vector] = False
        if kind == "vector" and "head" not in box.roles:
            fixed[self._head] = False
        return fixed

    def assemble(self, box: Box, arrays: Mapping[str, Array]) -> Operand:
        if not box.inputs and len(box.outputs) == 1:
            return arrays["vector"]
        slots = [self._slot(slot, role, arrays) for slot, role in enumerate(box.roles)]
        return self._chain(arrays["vector"], slots, len(box.outputs))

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

    def closing(self, type: Type) -> Operand:
        """The meaning block of the open wires' sum. An argument that is still wanted is left empty."""
        giving = [place for place, wire in enumerate(type) if wire.z % 2 == 0]
        total, result = len(type), len(type) + 1
        parts: list[tuple[Operand, Indices]]
        parts = [(self._one, (place,)) for place, wire in enumerate(type) if wire.z % 2]
        if len(giving) == 1:
            total = giving[0]
        else:
            parts.append((self.merge("s", len(giving)) if giving else self._one, (total, *giving)))
        operands, indices = zip(*parts, (self._result, (result, total)), strict=True)
        return Network(operands, indices, (*range(len(type)), result))

    def _slot(self, slot: int, role: str, arrays: Mapping[str, Array]) -> Sum:
        """Adds an argument to the total, and binds its head to this word and role.

        A verb also adds more of its own vector, the worse the argument fits it: an expected verb says little.
        """
        binding = arrays["write"], arrays[f"gate/{slot}"], self._read, self._one
        terms = [
            self._total,
            self._whole if role == "head" else self._headless,
            Network(binding, ((0, 3), (3,), (3, 2), (1,)), (0, 1, 2)),
        ]
        if f"fit/{slot}" in arrays:
            factors = arrays[f"less/{slot}"], self._one, arrays[f"fit/{slot}"]
            terms.append(Network(factors, ((0,), (1,), (2,)), (0, 1, 2)))
        return Sum(tuple(terms))

    def _chain(self, start: np.ndarray | None, steps: Sequence[Operand], outputs: int) -> Network:
        """Each step adds an input to the total, which begins as `start` or else as a first input.

        The total leaves by the first output. Any others are empty phrases.
        """
        indices, output, empty = _chain_indices(len(steps), outputs, start is not None)
        return Network((*steps, *[self._one] * empty, *([] if start is None else [start])), indices, output)

    def _entries(self, boxes: Sequence[Box]) -> tuple[Array, Array, Array]:
        """Each word's vector, its code, and its place among the verbs or -1."""
        arrays, parts = self._arrays, [self._rows(box.lemma) for box in boxes]
        rows = np.array([own[-1] if own else 0 for own in parts])
        is_verbal = [box.tag in _VERBAL and bool(own) for box, own in zip(boxes, parts, strict=True)]
        verbs = np.where(is_verbal, self._verbs[rows], -1)
        vectors, codes = (
            self.lexicon.vectors[rows].astype(np.float32),
            arrays["codes"][rows].astype(np.float32),
        )
        vectors[verbs >= 0] = arrays["verbs/vectors"][verbs[verbs >= 0]]
        unknown = []
        for place, own in enumerate(parts):
            if not own:
                unknown.append(place)
            elif len(own) > 1:
                vectors[place] += self.lexicon.vectors[own[:-1]].sum(axis=0, dtype=np.float32)
        if unknown:
            vectors[unknown], codes[unknown] = self._unknown([boxes[place] for place in unknown])
        return vectors, codes, verbs

    def _rows(self, lemma: str) -> list[int]:
        """A word's row, or those of the parts of a compound such as "well-known"; none if one is unknown."""
        if (row := self.lexicon.row(lemma)) is not None:
            return [row]
        rows = [self.lexicon.row(part) for part in re.split(r"[-\s_/]+|\.$", lemma) if part]
        return [] if None in rows else [row for row in rows if row is not None]

    def _unknown(self, boxes: Sequence[Box]) -> tuple[Array, Array]:
        """A typical rare word of the tag, moved in a direction that the spelling alone decides."""
        places = [BACK_OFF_TAGS.index(box.tag) if box.tag in BACK_OFF_TAGS else 0 for box in boxes]
        typical = self._arrays["unknown/vectors"][places]
        spellings = [box.lemma.encode(errors="surrogatepass") for box in boxes]
        lots = b"".join([hashlib.shake_128(spelling).digest(typical.shape[1]) for spelling in spellings])
        offsets = np.frombuffer(lots, np.int8).reshape(typical.shape) + np.float32(0.5)
        offsets *= (self._arrays["unknown/spreads"][places] / np.linalg.norm(offsets, axis=1))[:, None]
        return typical + offsets, self._arrays["unknown/codes"][places]

    def _passing(self, mask: np.ndarray) -> Network:
        return Network((mask, self._one), ((0,), (1,)), (0, 1, 0))

    def _wire(self, block: slice, values: np.ndarray | float = 1) -> np.ndarray:
        wire = np.zeros(self._size, np.float32)
        wire[block] = values
        return wire

    def _wires(self, block: slice, values: Array) -> Array:
        wires = np.zeros((len(values), self._size), np.float32)
        wires[:, block] = values
        return wires

    def _reader(self, block: slice) -> np.ndarray:
        return np.eye(block.stop - block.start, self._size, block.start, dtype=np.float32)


def _fill(words: list[dict[str, Array]], name: str, rows: Array) -> None:
    for word, row in zip(words, rows.astype(np.float32, copy=False), strict=True):
        word[name] = row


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
    if lexicon.arrays["verbs/rows"].max(initial=0) >= sizes["words"]:
        raise LexiconError(f"{name} is damaged: its array 'verbs/rows' does not fit the others")
    return sizes
