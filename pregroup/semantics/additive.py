"""What the affine and the roles models share: a word adds its vector to what its slots let through.

Every wire, whatever its atom, begins with a constant 1, which makes addition multilinear:
x + y = x·y₀ + x₀·y. Then come the phrase's meaning so far, and what the model keeps of its head word.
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
from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.types import Type
from pregroup.semantics.model import Box, Model
from pregroup.semantics.rewiring import with_outer_outputs_first
from pregroup.semantics.tensors import like

#: The roles in which a verb has learned what fits it, in the order of the array `verbs/fits`.
FITTED_ROLES = ("subject", "object")
#: The tags with a back-off of their own, in the order of the arrays `unknown/…`. The first serves the rest.
BACK_OFF_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
#: The tags under which a word has its vector as a verb.
VERBAL = ("VERB", "AUX")
#: The arrays that every additive model's lexicon has, for `checked_sizes`.
COMMON_SHAPES: dict[str, tuple[str | int, ...]] = {
    "vectors": ("words", "dimension"),
    "codes": ("words", "code"),
    "verbs/rows": ("verbs",),
    "verbs/vectors": ("verbs", "dimension"),
    "verbs/fits": ("verbs", len(FITTED_ROLES), "code"),
    "negation/signs": ("dimension",),
    "negation/shift": ("dimension",),
    "unknown/vectors": (len(BACK_OFF_TAGS), "dimension"),
    "unknown/codes": (len(BACK_OFF_TAGS), "code"),
    "unknown/spreads": (len(BACK_OFF_TAGS),),
}
_JOINT, _MINUS = re.compile(r"[-\s_/]+"), re.compile(r"^[-–−](?=\W?\d)")
OR = Box("or", "CCONJ", ("n",), (), ())


class AdditiveModel(Model):
    """Sentences and phrases of every type, in one space."""

    words_at_once = 16_384

    def __init__(self, lexicon: Lexicon, size: int, head: int, meaning: int | None = None) -> None:
        """A wire has `size` numbers. The `meaning` is a word's size by default, and `head` follow it."""
        self.lexicon = lexicon
        self._arrays, self._size = lexicon.arrays, size
        self._vector = slice(1, 1 + (meaning or lexicon.dimension))
        self._head = slice(self._vector.stop, self._vector.stop + head)
        self._one, self._result = self._reader(slice(0, 1))[0], self._reader(self._vector)
        # The terms that add a phrase (axis 2) to a running total (axis 1).
        self._total = Network((self._one,), ((1,),), (0, 0, 1))
        self._whole = self._passing(self._wire(slice(1, size)))
        self._addition = Sum((self._total, self._whole))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.lexicon!r})"

    def dimension(self, atom: str) -> int:
        return self._size

    def adapted(self, diagram: Diagram) -> Diagram:
        return self.adapted_block(Diagrams.of([diagram]))[0] if diagram.words else diagram

    def adapted_block(self, diagrams: Diagrams) -> Diagrams:
        return with_outer_outputs_first(diagrams)

    def meaning(self) -> Array:
        """A wire that is 1 in the block that words add to, and that they otherwise only pass on."""
        return self._wire(self._vector)

    def merge(self, atom: str, inputs: int) -> Operand:
        """The sum of the phrases, under the mean of their heads."""
        shares = self._wire(slice(None))
        shares[self._head] = 1 / inputs
        return self._merged(shares, inputs)

    def choice(self, atom: str, inputs: int) -> Operand:
        """The merge, and the meaning of the word "or"."""
        word = self.parameters([OR])[0]["vector"]
        word = word * like(self._wire(slice(self._vector.stop)), word)
        ends = tuple(range(2, inputs + 2))
        return Network(
            (self._addition, self.merge(atom, inputs), word),
            ((0, 1, inputs + 2), (1, *ends), (inputs + 2,)),
            (0, *ends),
        )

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

    def _merged(self, shares: Array, inputs: int) -> Network:
        axes = tuple(range(inputs + 1))
        return Network((shares, self._chain(None, [self._addition] * (inputs - 1), 1)), ((0,), axes), axes)

    def _chain(self, start: Array | None, steps: Sequence[Operand], outputs: int) -> Network:
        """Each step adds an input to the total, which begins as `start` or else as a first input.

        The total leaves by the first output. Any others are empty phrases.
        """
        indices, output, empty = _chain_indices(len(steps), outputs, start is not None)
        return Network((*steps, *[self._one] * empty, *([] if start is None else [start])), indices, output)

    def _passing(self, gate: Array) -> Network:
        return Network((gate, self._one), ((0,), (1,)), (0, 1, 0))

    def _wire(self, block: slice, values: Array | float = 1) -> Array:
        wire = like(np.zeros(self._size, np.float32), values)
        wire[block] = values
        return wire

    def _wires(self, block: slice, values: Array) -> Array:
        wires = like(np.zeros((*values.shape[:-1], self._size), np.float32), values)
        wires[..., block] = values
        return wires

    def _reader(self, block: slice) -> Array:
        """It cannot be changed, so the kernel copies the block and does no product."""
        reader = np.eye(block.stop - block.start, self._size, block.start, dtype=np.float32)
        reader.flags.writeable = False
        return reader


def in_lanes(size: int) -> int:
    """The next size that fills the native kernel's vectors."""
    return size + -size % 16


def joined(lemma: str) -> list[str]:
    """The parts between hyphens, spaces and slashes. A word of nothing else is its own one part."""
    if lemma.isalnum():
        return [lemma]
    return [*filter(None, (part.rstrip(".") for part in _JOINT.split(_MINUS.sub("minus ", lemma))))] or [
        lemma
    ]


def hashed(spellings: Sequence[str], size: int) -> Array:
    """For each spelling, so many bytes that it alone decides."""
    lots = [hashlib.shake_128(each.encode(errors="surrogatepass")).digest(size) for each in spellings]
    return np.frombuffer(b"".join(lots), np.uint8).reshape(len(spellings), size)


def unknown_entries(arrays: Mapping[str, Array], words: Sequence[tuple[str, str]]) -> tuple[Array, Array]:
    """For each lemma and tag, the vector and code of a typical rare word of the tag.

    The vector is moved in a direction that the spelling alone decides.
    """
    places = [BACK_OFF_TAGS.index(tag) if tag in BACK_OFF_TAGS else 0 for _, tag in words]
    typical = arrays["unknown/vectors"][places]
    offsets = hashed([lemma for lemma, _ in words], typical.shape[1]).view(np.int8) + np.float32(0.5)
    offsets *= (arrays["unknown/spreads"][places] / np.linalg.norm(offsets, axis=1))[:, None]
    return typical + offsets, arrays["unknown/codes"][places]


def checked_sizes(
    lexicon: Lexicon, model: str, mark: str, shapes: Mapping[str, tuple[str | int, ...]]
) -> dict[str, int]:
    """The sizes named in `shapes`, on which the arrays must agree. Only this model has the array `mark`."""
    if mark not in lexicon.arrays:
        raise LexiconError(
            f"{_name(lexicon)} has no slot maps for this model: it needs `pregroup learn --model {model}`"
        )
    sizes = {"words": len(lexicon.words), "gates": len(lexicon.tables.get("gates", ()))}
    for array, axes in shapes.items():
        shape = lexicon.arrays[array].shape if array in lexicon.arrays else None
        if (
            shape is None
            or len(shape) != len(axes)
            or any(
                size != (sizes.setdefault(axis, size) if isinstance(axis, str) else axis)
                for axis, size in zip(axes, shape, strict=True)
            )
        ):
            raise damaged(lexicon, array)
    for array, limit in ("verbs/rows", "words"), ("verbs/senses", "verbs"):
        if array in shapes and lexicon.arrays[array].max(initial=-1) >= sizes[limit]:
            raise damaged(lexicon, array)
    return sizes


def damaged(lexicon: Lexicon, array: str) -> LexiconError:
    return LexiconError(
        f"{_name(lexicon)} is damaged: its array {array!r} is missing or does not fit the others"
    )


def _name(lexicon: Lexicon) -> str:
    return f"the lexicon {lexicon.folder}" if lexicon.folder else "this lexicon"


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
