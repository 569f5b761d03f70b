"""A sentence, or a batch of them, to a program."""

from __future__ import annotations

import gc
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

import contraction
from contraction import Network, compiled
from contraction.batch import evaluate_once, written
from contraction.errors import ShapeMismatchError
from contraction.network import Array
from contraction.planning.catalogue import Catalogue
from contraction.planning.graph import Graph
from contraction.planning.tape import Tape
from pregroup import limits, parsing
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.io.extras import require
from pregroup.semantics.functor import BLOCK_SHARE
from pregroup.semantics.model import Model, trim_words
from pregroup.semantics.notices import Notices
from pregroup.semantics.registry import starter_model
from pregroup.semantics.sentences import interpreted

if TYPE_CHECKING:
    from pregroup.io.textfiles import FilePath
    from pregroup.parsing import Goal, GrammarName, Heads, Sentence, Types
    from pregroup.syntax.pipeline import Pipeline

_MODULES_OF_A_LIBRARY = 200


class Program(contraction.Program):
    """A compiled sentence: the contraction of its `diagram` under a model."""

    def __init__(
        self, diagram: Diagram | Diagrams, model: Model, memory_limit: int = limits.TENSOR_BYTES
    ) -> None:
        self._block = diagram if isinstance(diagram, Diagrams) else Diagrams.of([diagram])
        self.model_name = type(model).__name__
        self._model, self._limit = model, memory_limit
        # Planning a whole sentence takes longer than running it. So where the words' own small plans show
        # that it fits, they give the first value, and the whole is planned only if more is asked.
        self._tape, self.unknown = _small_tape(self._block, model, memory_limit)
        if not self._tape:
            self._check()

    @cached_property
    def diagram(self) -> Diagram:
        return self._block[0]

    @cached_property
    def source(self) -> Network:  # type: ignore[override]
        return self._model.interpret(self.diagram)

    def evaluate(self, arrays: Sequence[Array] | None = None) -> Array:
        """The result, as a new array. `arrays` stands in for `self.arrays`."""
        if arrays is not None or not self._tape:
            return super().evaluate(arrays)
        (tape, catalogue), self._tape = self._tape, None
        with self._model.functor.lock:
            return evaluate_once(tape, catalogue, self._limit)[0, ...]

    def notices(self) -> list[str]:
        """What `compile` logged of the sentence, such as its unknown words."""
        unknown = self.unknown if self._model else self.unknown or []
        return Notices.of([self.diagram], self._model, unknown).messages()

    def recompiled(self, diagram: Diagram) -> Program:
        """The program of another diagram, under the same model and limit."""
        if self._model is None:
            raise PregroupError("a program that was copied or pickled no longer has its model")
        return Program(diagram, self._model, self._limit)

    def __getstate__(self) -> dict[str, Any]:
        made = {"source": self.source, "diagram": self.diagram}
        return made | vars(self) | dict.fromkeys(["_model", "_tape", "_block"])

    def draw(self, path: FilePath | None = None, **options: Any) -> Any:
        """The order of contraction as a figure. See `pregroup.drawing.draw`."""
        from pregroup.drawing import draw

        return draw(self, path, **options)

    def _repr_svg_(self) -> str:
        return self.draw().svg()

    def to_source(self) -> str:
        """A Python module with one function, `meaning(*self.arrays)`, that needs only NumPy."""
        from contraction.backends.source import to_source

        return to_source(self, "meaning", self.diagram.text)

    def to_sympy(self, *, factors: bool = False, sizes: bool = False) -> Any:
        """An entry of the meaning, as an indexed sum up to n and s or, with `sizes`, their values.

        A factored word is one tensor in it, unless `factors`.
        """
        _require_sympy()
        from pregroup.interop.algebra import to_sympy

        return to_sympy(self, factors=factors, sizes=sizes)

    def tensor_values(self, *, factors: bool = False) -> Any:
        """The numbers that each tensor of `to_sympy` stands for."""
        _require_sympy()
        from pregroup.interop.algebra import tensor_values

        return tensor_values(self, factors=factors)

    def cost_polynomial(self) -> Any:
        """The FLOPs, as a polynomial in the atoms' dimensions.

        Other sizes, such as a verb's rank, are numbers. In a model with one space, put s = n.
        """
        _require_sympy()
        from pregroup.interop.algebra import cost_polynomial

        return cost_polynomial(self)

    def evaluate_symbolic(self) -> Any:
        """The meaning as a SymPy array, in terms of the entries of the words' tensors."""
        _require_sympy()
        from pregroup.interop.algebra import evaluate_symbolic

        return evaluate_symbolic(self)

    def evaluate_exact(self, arrays: Sequence[Any] | None = None) -> Any:
        """The meaning in rational numbers. `arrays`, which may hold symbols, stand in for `self.arrays`.

        A float counts at its exact binary value.
        """
        _require_sympy()
        from contraction.backends.symbolic import evaluate_exact

        return evaluate_exact(self, arrays)


class Batch(contraction.Batch):
    """Compiled sentences. `evaluate()` gives a row for each of `diagrams`."""

    def __init__(
        self, diagrams: Sequence[Diagram], model: Model, memory_limit: int = limits.TENSOR_BYTES
    ) -> None:
        self._block = Diagrams.of(diagrams)
        with _compiling(self._block, model, memory_limit, math.inf) as (graph, tape, self.unknown):
            self._network = graph.network
            self._keep(tape.alone(graph.own_weights()), memory_limit)

    @cached_property
    def diagrams(self) -> tuple[Diagram, ...]:
        return tuple(self._block)

    @cached_property
    def networks(self) -> tuple[Network, ...]:  # type: ignore[override]
        return tuple(map(self._network, range(len(self))))

    def __getstate__(self) -> dict[str, Any]:
        # The model stays behind, since it may be far larger, or of a class that cannot be pickled.
        made = {"networks": self.networks, "diagrams": self.diagrams}
        return made | super().__getstate__() | {"_network": None, "_block": None}


def first_rows(diagrams: Diagrams, model: Model, memory_limit: int) -> tuple[Array, Notices]:
    """The vectors of some sentences that have words, or of the first few if theirs fill a block's memory."""
    block = _compiling(diagrams, model, memory_limit, memory_limit * BLOCK_SHARE)
    with block as (graph, tape, unknown), np.errstate(over="ignore", invalid="ignore"):
        rows = evaluate_once(tape, graph.catalogue, memory_limit)
    return rows, Notices.of(islice(diagrams, len(rows)), model) if unknown is None else Notices(
        dict.fromkeys(unknown)
    )


def _small_tape(
    diagrams: Diagrams, model: Model, memory_limit: int
) -> tuple[tuple[Tape, Catalogue] | None, list[str] | None]:
    """A sentence's tape and unknown words, if it is plain, the kernel is at hand and no limit is tight."""
    functor = model.functor
    is_plain = 0 < len(diagrams.uses) <= functor.longest_plain and not functor.has_rows_of_its_own
    if is_plain and compiled.is_on() and memory_limit >= limits.TENSOR_BYTES:
        with _compiling(diagrams, model, memory_limit, math.inf) as (graph, tape, unknown):
            return (tape, graph.catalogue), unknown
    compiled.count(len(diagrams.uses) * is_plain)
    trim_words(model, memory_limit)
    model.admit(diagrams, memory_limit)
    return None, None


@contextmanager
def _compiling(
    diagrams: Diagrams, model: Model, memory_limit: int, room: float
) -> Iterator[tuple[Graph, Tape, list[str] | None]]:
    """A graph, its tape and any unknown words, while the model's catalogue is held."""
    with model.functor.lock:
        trim_words(model, memory_limit)
        try:
            graph, unknown = interpreted(diagrams, model, memory_limit, room)
            yield graph, written(graph, memory_limit), unknown
        except ShapeMismatchError as error:
            first = next(diagram for diagram in diagrams if diagram.words)
            raise mixed_sizes(first, diagrams[error.row or 0]) from None
        finally:
            trim_words(model, memory_limit)


def compile(
    sentence: Sentence,
    model: Model | None = None,
    *,
    goal: Goal = None,
    grammar: GrammarName = None,
    pipeline: Pipeline = None,
    types: Types = None,
    heads: Heads = None,
    memory_limit: int = limits.TENSOR_BYTES,
) -> Program:
    """The program that computes a sentence's meaning. It refuses to need more than `memory_limit` bytes."""
    model = model_or_starter(model)
    reading = model.parse_options(goal=goal, grammar=grammar, pipeline=pipeline)
    (block,) = parsing.parse_blocks([sentence], None, types=types, heads=heads, **reading)
    for error in block.errors.values():
        raise error
    program = Program(block, model, memory_limit)
    Notices.of(block, model, program.unknown).tell()
    return program


def compile_batch(
    sentences: Iterable[Sentence],
    model: Model | None = None,
    *,
    goal: Goal = None,
    grammar: GrammarName = None,
    pipeline: Pipeline = None,
    memory_limit: int = limits.TENSOR_BYTES,
) -> Batch:
    """One program for many sentences, of any shapes, whose meanings have one size."""
    model = model_or_starter(model)
    reading = model.parse_options(goal=goal, grammar=grammar, pipeline=pipeline)
    with collector_paused():
        (diagrams,) = raising_blocks(parsing.parse_blocks(sentences, None, **reading))
        batch = Batch(diagrams, model, memory_limit)
    Notices.of(diagrams, model, batch.unknown).tell()
    return batch


@contextmanager
def collector_paused() -> Iterator[None]:
    """Compiling makes many tuples and no cycles, and searching them for cycles costs a tenth of its time."""
    enabled, modules = gc.isenabled(), len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            # spaCy, numba or the like has come in. Left young, it would be searched again in later calls.
            if len(sys.modules) > modules + _MODULES_OF_A_LIBRARY:
                gc.collect()
            gc.enable()


def model_or_starter(model: Model | None) -> Model:
    if model is not None and not isinstance(model, Model):
        raise PregroupError(
            f"a model comes from Model.load or Model.random, and is no {type(model).__name__}"
        )
    return starter_model() if model is None else model


def raising(results: Iterable[Diagram | PregroupError]) -> Iterable[Diagram]:
    for number, result in enumerate(results, 1):
        if isinstance(result, PregroupError):
            raise PregroupError(f"sentence {number}: {result}") from result
        yield result


def raising_blocks(blocks: Iterable[Diagrams], before: int = 0) -> Iterator[Diagrams]:
    def checked(block: Diagrams) -> Diagrams:
        nonlocal before
        if block.errors:
            row = min(block.errors)
            raise PregroupError(f"sentence {before + row + 1}: {block.errors[row]}") from block.errors[row]
        before += len(block)
        return block

    # A generator would keep each block until the next was made.
    return map(checked, blocks)


def mixed_sizes(first: Diagram, other: Diagram) -> PregroupError:
    return PregroupError(
        f"{first.text!r} has type {first.type} and {other.text!r} type {other.type}, and their vectors "
        "differ in size: pass goal= (--goal) to bring every sentence to one type"
    )


def _require_sympy() -> None:
    for module in "sympy", "scipy":
        require(module, "symbolic")
