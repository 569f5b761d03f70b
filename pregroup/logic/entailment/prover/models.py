"""A model of z3's, written out as the facts of a `World`."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from pregroup import limits
from pregroup.io.extras import require
from pregroup.logic.entailment.prover.counting import Bounded
from pregroup.logic.entailment.prover.encoding import Encoding
from pregroup.logic.entailment.shapes import MEASURE
from pregroup.logic.terms.printer import decimal

# What an unnamed thing is called until the world is shown. No constant has a capital.
LABEL = "Thing"


class _Model:
    """Looks facts up through z3's C interface, since its Python objects take ten times as long."""

    def __init__(self, model: Any) -> None:
        self._z3, self._model = require("z3", "entail"), model
        self._declared = {declaration.name(): declaration for declaration in model.decls()}
        if "copies" in self._declared:
            self._sort = self._declared["copies"].domain(0)
            self.things = [self._sort.constructor(n)() for n in range(self._sort.num_constructors())]
        else:
            self._sort = self._z3.DeclareSort("Thing", model.ctx)
            self.things = list(model.get_universe(self._sort) or [self._value("anything")])

    def _value(self, symbol: str) -> Any:
        return self._model.eval(self._z3.Const(symbol, self._sort), model_completion=True)

    def place(self, symbol: str) -> int:
        """Which thing a constant is."""
        value = self._value(symbol)
        return next((at for at, thing in enumerate(self.things) if thing.eq(value)), 0)

    def rows(self, symbol: str, width: int) -> list[tuple[int, ...]]:
        """The things that a predicate is true of."""
        if symbol not in self._declared:
            return []
        z3, context, function = self._z3, self._model.ctx.ref(), self._declared[symbol].ast
        arguments, result, found = (z3.Ast * width)(), (z3.Ast * 1)(), []
        things = [thing.ast for thing in self.things]
        for row in product(range(len(things)), repeat=width):
            arguments[:] = [things[at] for at in row]
            atom = z3.Z3_mk_app(context, function, width, arguments)
            z3.Z3_inc_ref(context, atom)
            z3.Z3_model_eval(context, self._model.model, atom, True, result)
            found += [row] * (z3.Z3_get_bool_value(context, result[0]) == z3.Z3_L_TRUE)
            z3.Z3_dec_ref(context, atom)
        return found

    def numbers(self, symbol: str) -> list[Fraction]:
        """A function's value at each thing, which is 1 where nothing depends on it."""
        if symbol not in self._declared:
            return [Fraction(1)] * len(self.things)
        values = [
            self._model.eval(self._declared[symbol](thing), model_completion=True) for thing in self.things
        ]
        return [Fraction((v.approx(20) if self._z3.is_algebraic_value(v) else v).as_string()) for v in values]


def facts_in(
    model: Any, encoding: Encoding, inner_predicates: set[str], most_things: int
) -> dict[str, Any] | None:
    """The dictionary for `World.from_dict`, or None if that would be no small world."""
    found = _Model(model)
    widths = [predicate.arity + predicate.eventive for predicate in encoding.predicates]
    things = len(found.things)
    if things > most_things or sum(things**width for width in widths) > limits.COUNTER_MODEL_FACTS:
        return None
    tables = {p: found.rows(symbol, p.arity + p.eventive) for p, symbol in encoding.predicates.items()}
    copies = (
        [int(n) for n in found.numbers("copies")]
        if isinstance(encoding, Bounded)
        else [1] * len(found.things)
    )
    size = sum(copies) + sum(prod(copies[at] for at in row) for rows in tables.values() for row in rows)
    if size > limits.COUNTER_MODEL_FACTS:
        return None
    events = {row[0] for predicate, rows in tables.items() if predicate.eventive for row in rows}
    bare_events = {at for (at,) in found.rows("event", 1)} - events if encoding.has_eventualities else set()
    names = _names(found, encoding, copies)
    facts: dict[str, Any] = {"entities": [name for kind in names for name in kind], "props": {}, "relns": {}}
    # A world reads a context inside another through these, and would put others in their place.
    used = {*(p.name for p in tables), *encoding.names, *(MEASURE + name for name in encoding.measures)}
    facts["relns"] |= {name: [] for name in sorted(inner_predicates - used)}
    for name, symbol in encoding.names.items():
        facts["props"][name] = names[found.place(symbol)][:]
    listed = [
        {"id": event, "predicate": "happen", "args": []} for at in sorted(bare_events) for event in names[at]
    ]
    for (name, arity, eventive), rows in tables.items():
        spelled = [list(each) for row in rows for each in product(*(names[at] for at in row))]
        if eventive:
            facts["relns"][name] = []
            listed += [{"id": event, "predicate": name, "args": rest} for event, *rest in spelled]
        else:
            facts["props" if arity == 1 else "relns"][name] = [
                row[0] if arity == 1 else row for row in spelled
            ]
    measures = {
        measure: {
            name: _written(value)
            for kind, value in zip(names, found.numbers(symbol), strict=True)
            for name in kind
        }
        for measure, symbol in encoding.measures.items()
    }
    return {key: value for key, value in {**facts, "events": listed, "measures": measures}.items() if value}


def _names(found: _Model, encoding: Encoding, copies: Sequence[int]) -> list[list[str]]:
    """What to call the copies of each thing: by its name or its value, and otherwise by a `LABEL`."""
    known = {found.place(symbol): name for name, symbol in encoding.names.items()}
    if encoding.has_numbers:
        values = found.numbers("value")
        known |= {at: decimal(values[at]) for (at,) in found.rows("number", 1)}
    for constant, symbol in encoding.constants.items():
        known[found.place(symbol)] = constant if isinstance(constant, str) else decimal(constant)
    return [
        [known[at]] if at in known else [f"{LABEL}{at}.{copy}" for copy in range(number)]
        for at, number in enumerate(copies)
    ]


def _written(value: Fraction) -> int | str:
    return int(value) if value.denominator == 1 else str(value)
