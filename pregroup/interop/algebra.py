"""A compiled sentence in SymPy, with its tensors named by their words and its sizes by their atoms."""

from __future__ import annotations

import sys
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy

import contraction
from contraction import Network, Operand
from contraction.backends import symbolic
from contraction.network import Array
from contraction.planning.form import UNKNOWN, describe, leaves
from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.io import tex
from pregroup.io.textfiles import printable
from pregroup.semantics.wordwise import is_wordwise

if TYPE_CHECKING:
    from pregroup.compiler import Program


class WordSymbol(sympy.Symbol):
    """A symbol that LaTeX shows as the word it is, where SymPy would read "pi" or "a_b" as notation."""

    def _latex(self, printer: Any) -> str:
        return rf"\text{{{tex.escape(self.name)}}}"


def to_sympy(program: Program, *, factors: bool = False, sizes: bool = False) -> Any:
    """An entry of the meaning, as an indexed sum with one tensor for each word that has any.

    `factors` shows the arrays that a word is stored as. The sums run to n and s or, with `sizes`, to numbers.
    """
    network = program.source if factors else _whole_words(program)[0]
    return symbolic.formula(network, _tensors(network), None if sizes else _shapes(network, program.diagram))


def tensor_values(program: Program, *, factors: bool = False) -> dict[Any, Array]:
    """The numbers that each IndexedBase of `to_sympy` stands for."""
    network, parts = (program.source, {}) if factors else _whole_words(program)
    arrays = dict(zip(_tensors(network), describe(network)[1], strict=True))
    return {
        tensor: contraction.Program(parts[id(array)]).evaluate() if id(array) in parts else array
        for tensor, array in arrays.items()
    }


def cost_polynomial(program: Program) -> Any:
    """The plan's FLOPs as a polynomial in the atoms' dimensions. Other sizes, such as ranks, are numbers."""
    return symbolic.cost(program, _shapes(program.source, program.diagram))


def evaluate_symbolic(program: Program) -> Any:
    """The meaning as a SymPy array, in terms of the entries of the tensors of `to_sympy`."""
    network, _ = _whole_words(program)
    # The blanks are never read or copied, so only the limit on symbolic FLOPs applies.
    return symbolic.evaluate_symbolic(contraction.Program(network, sys.maxsize), _tensors(network))


def _tensors(network: Network) -> list[Any]:
    return symbolic.bases(network, lambda name: WordSymbol(printable(name)))


def _whole_words(program: Program) -> tuple[Network, dict[int, Network]]:
    """The network with a blank array for each word that has several, and what each blank (by id) stands for.

    A blank has an axis only for each distinct wire that meets the word's arrays, so that copied and passed
    wires stay shared indices.
    """
    network = program.source
    whole: dict[int, Operand] = {}
    parts = {}
    words = program.diagram.words if is_wordwise(network, program.diagram) else ()
    for word, operand in zip(words, network.operands, strict=False):
        form, arrays = describe(operand)
        if len(arrays) < 2 or UNKNOWN in form.sizes or id(operand) in whole:
            continue
        ports = chain(*(node.outputs + node.inputs for node in word.wiring.nodes))
        wires = dict.fromkeys(form.output[port] for port in ports if port < len(word.type))
        axes = tuple(index for index in wires if index in chain(*form.indices))
        blank = np.broadcast_to(0.0, [form.sizes[index] for index in axes])
        sizes = tuple((index, form.sizes[index]) for index in form.output)
        whole[id(operand)] = Network((blank,), (axes,), form.output, sizes=sizes)
        flat = tuple(part for part, _ in leaves(operand, within_sums=False))
        parts[id(blank)] = Network(flat, form.indices, axes)
    return replace(network, operands=tuple(whole.get(id(word), word) for word in network.operands)), parts


def _shapes(network: Network, diagram: Diagram) -> symbolic.Shapes:
    """The arrays' shapes in terms of the atoms, found by making an output of every wire."""
    if not is_wordwise(network, diagram):
        # A model that mixes whole sentences has no wires to go by, and works in the noun space alone.
        form, arrays = describe(network)
        n = sympy.Symbol("n", integer=True, positive=True)
        return [tuple(n if size in form.shape else size for size in array.shape) for array in arrays]
    operands, indices = list(network.operands), list(network.indices)
    atoms: dict[int, str] = {}
    fresh = max((index for axes in indices for index in axes), default=0) + 1
    for place, word in enumerate(diagram.words):
        atoms.update(zip(indices[place], (factor.atom for factor in word.type), strict=True))
        if opened := _with_inner_wires(operands[place], word):
            inner = range(fresh, fresh := fresh + len(word.wiring.inner))
            operands[place], indices[place] = opened, (*indices[place], *inner)
            atoms.update(zip(inner, word.wiring.inner, strict=True))
    probe = Network(tuple(operands), tuple(indices), tuple(atoms), sizes=network.sizes)
    return symbolic.named_shapes(probe, [diagram.space(atom) for atom in atoms.values()])


def _with_inner_wires(operand: Operand, word: Word) -> Network | None:
    """The word's operand with its inner wires as further outputs, if the model kept to its wiring."""
    ports = tuple(node.outputs + node.inputs for node in word.wiring.nodes)
    if not isinstance(operand, Network) or operand.indices != ports:
        return None
    return Network(operand.operands, ports, tuple(range(len(word.type) + len(word.wiring.inner))))
