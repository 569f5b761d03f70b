"""A model of z3's, written out as the facts of a `World`."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

from pregroup import limits
from pregroup.io.extras import require
from pregroup.logic.entailment.prover.encoding import Encoding
from pregroup.logic.entailment.shapes import MEASURE
from pregroup.logic.terms.printer import decimal

# What an unnamed thing is called until the world is shown. No constant has a capital.
LABEL = "Thing"


class Fact(NamedTuple):
    """A row in the `props`, `relns` or `events` of a world."""

    section: str
    predicate: str
    things: tuple[str, ...]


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
        values = (self._model.eval(self._declared[symbol](x), model_completion=True) for x in self.things)
        return [Fraction((v.approx(20) if self._z3.is_algebraic_value(v) else v).as_string()) for v in values]


def facts_in(model: Any, encoding: Encoding, inner: set[str], most_things: int) -> dict[str, Any] | None:
    """The dictionary for `World.from_dict`, or None if that would be no small world."""
    found = _Model(model)
    widths = [predicate.arity + predicate.eventive for predicate in encoding.predicates]
    things = len(found.things)
    if things > most_things or sum(things**width for width in widths) > limits.COUNTER_MODEL_FACTS:
        return None
    tables = {p: found.rows(symbol, p.arity + p.eventive) for p, symbol in encoding.predicates.items()}
    copies = [int(number) for number in found.numbers("copies")]
    size = sum(copies) + sum(prod(copies[at] for at in row) for rows in tables.values() for row in rows)
    if size > limits.COUNTER_MODEL_FACTS:
        return None
    events = {row[0] for predicate, rows in tables.items() if predicate.eventive for row in rows}
    bare_events = {at for (at,) in found.rows("event", 1)} - events if encoding.has_eventualities else set()
    names = _names(found, encoding, copies)
    facts = [Fact("props", name, (*names[found.place(symbol)],)) for name, symbol in encoding.names.items()]
    facts += [Fact("events", "happen", (event,)) for at in sorted(bare_events) for event in names[at]]
    # A world reads a context inside another through the `inner` ones.
    used = {*(p.name for p in tables), *encoding.names, *(MEASURE + name for name in encoding.measures)}
    whole: dict[str, Any] = {"props": [*encoding.names], "relns": sorted(inner - used), "measures": {}}
    for (name, arity, eventive), rows in tables.items():
        section = "props" if arity == 1 and not eventive else "relns"
        whole[section].append(name)
        spelled = (each for row in rows for each in product(*(names[at] for at in row)))
        facts += [Fact("events" if eventive else section, name, each) for each in spelled]
    for measure, symbol in encoding.measures.items():
        sizes = zip(names, map(_written, found.numbers(symbol)), strict=True)
        whole["measures"][measure] = {name: size for kind, size in sizes for name in kind}
    return world_of(whole, facts, {name: name for kind in names for name in kind})


def world_of(whole: dict[str, Any], facts: list[Fact], things: dict[str, str]) -> dict[str, Any]:
    """Part of a world, with each of `things` under the name given. Every predicate is still declared."""
    world: dict[str, Any] = {"entities": list(things.values())}
    world |= {key: {name: [] for name in whole[key]} for key in ("props", "relns") if whole.get(key)}
    for section, predicate, members in facts:
        row = [things[member] for member in members]
        if section == "events":
            world.setdefault("events", []).append({"id": row[0], "predicate": predicate, "args": row[1:]})
        else:
            world[section][predicate].append(row[0] if section == "props" else row)
    for measure, sizes in whole.get("measures", {}).items():
        world.setdefault("measures", {})[measure] = {name: sizes[thing] for thing, name in things.items()}
    return world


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
