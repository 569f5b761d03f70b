"""A compiled sentence in SymPy, with its tensors named by their words and its sizes by their atoms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import sympy

from contraction import Network, Operand, symbolic
from pregroup import tex
from pregroup.grammar.diagram import Word
from pregroup.textfiles import printable

if TYPE_CHECKING:
    from pregroup.compiler import Program


class WordSymbol(sympy.Symbol):
    """A symbol that LaTeX shows as the word it is, where SymPy would read "pi" or "a_b" as notation."""

    def _latex(self, printer: Any) -> str:
        return rf"\text{{{tex.escape(self.name)}}}"


def to_sympy(program: Program, *, sizes: bool = False) -> Any:
    """An entry of the meaning, as an indexed sum. It runs to n and s, or with `sizes` to their values."""
    return symbolic.formula(program.source, _tensors(program), None if sizes else _shapes(program))


def cost_polynomial(program: Program) -> Any:
    """The plan's FLOPs as a polynomial in the atoms' dimensions. Other sizes, such as ranks, are numbers."""
    return symbolic.cost(program, _shapes(program))


def evaluate_symbolic(program: Program) -> Any:
    """The meaning as a SymPy array, in terms of the entries of the words' tensors."""
    return symbolic.evaluate_symbolic(program, _tensors(program))


def evaluate_exact(program: Program, arrays: Sequence[Any] | None = None) -> Any:
    """The meaning in rational numbers. `arrays`, which may hold symbols, stand in for `program.arrays`."""
    return symbolic.evaluate_exact(program, arrays)


def _tensors(program: Program) -> list[Any]:
    return symbolic.bases(program.source, lambda name: WordSymbol(printable(name)))


def _shapes(program: Program) -> symbolic.Shapes:
    """The arrays' shapes in terms of the atoms, found by making an output of every wire."""
    network, diagram = program.source, program.diagram
    operands, indices = list(network.operands), list(network.indices)
    atoms = {}
    fresh = max((index for axes in indices for index in axes), default=0) + 1
    for place, word in enumerate(diagram.words):
        if len(indices[place]) != len(word.type):
            continue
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
