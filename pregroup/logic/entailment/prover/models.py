"""A model of z3's, as the tables of a `World`."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np

from pregroup import limits
from pregroup.analysis.phrases.spelling import predicate_name
from pregroup.errors import PregroupError
from pregroup.io.extras import require
from pregroup.logic.entailment.prover.encoding import Encoding, Predicate
from pregroup.logic.entailment.shapes import first_order
from pregroup.logic.terms.contexts import MEASURE, is_context
from pregroup.logic.terms.expressions import Term
from pregroup.logic.terms.ontology import BUILT_IN
from pregroup.logic.terms.printer import decimal
from pregroup.logic.worlds.demands import needs
from pregroup.logic.worlds.facts import Facts, Ids
from pregroup.logic.worlds.world import World

# What an unnamed thing is called until the world is shown. No constant has a capital.
LABEL = "Thing"
# A model is read only if it has no more than a fact to look up for so much effort, so small ones come first.
_EFFORT_FOR_A_FACT = 20


class Model(NamedTuple):
    """Each table has rows of places among the `things`, and each measure a size for every thing."""

    things: list[str]
    tables: dict[Predicate, Ids]
    measures: dict[str, list[Fraction]]

    def confirms(self, terms: Sequence[Term]) -> bool:
        """Whether our own evaluator finds every term true."""
        tables = self.tables.items()
        stated = [(name, rows[:, event:], rows[:, 0] if event else None) for (name, _, event), rows in tables]
        measures = {name: dict(enumerate(sizes)) for name, sizes in self.measures.items()}
        try:
            return all(map(World(Facts(self.things, len(self.things), stated, measures)).evaluate, terms))
        except PregroupError:
            return False

    def to_dict(self) -> dict[str, Any]:
        """The world as `World.from_dict` takes it. Every predicate is declared."""
        world: dict[str, Any] = {"entities": list(self.things)}
        for (name, arity, eventive), table in self.tables.items():
            rows, single = [[self.things[at] for at in row] for row in table], arity == 1 and not eventive
            facts = world.setdefault("props" if single else "relns", {}).setdefault(name, [])
            if eventive and rows:
                events = ({"id": event, "predicate": name, "args": rest} for event, *rest in rows)
                world.setdefault("events", []).extend(events)
            else:
                facts += [row[0] if single else row for row in rows]
        for name, sizes in self.measures.items():
            written = (int(size) if size.denominator == 1 else str(size) for size in sizes)
            world.setdefault("measures", {})[name] = dict(zip(self.things, written, strict=True))
        return world


class _Reader:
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


def model_of(model: Any, encoding: Encoding, terms: Sequence[Term], effort: int) -> Model | None:
    """z3's model with each kind's copies spelled out, or None if that would be no small world."""
    found, most = _Reader(model), limits.COUNTER_MODEL_FACTS
    lookups = sum(len(found.things) ** predicate.width for predicate in encoding.predicates)
    if lookups > min(effort / _EFFORT_FOR_A_FACT, most):
        return None
    tables: dict[Predicate, list[tuple[int, ...]]]
    tables = {Predicate(name, 1, False): [(found.place(at),)] for name, at in encoding.names.items()}
    tables |= {each: found.rows(symbol, each.width) for each, symbol in encoding.predicates.items()}
    events = {row[:1] for predicate, rows in tables.items() if predicate.eventive for row in rows}
    if encoding.has_eventualities and (bare := sorted(set(found.rows("event", 1)) - events)):
        tables[Predicate("happen", 0, True)] = bare
    # Unless `run` is a prop too, a world takes whoever runs a shop to run.
    transitive = {each.name for each in tables if each.eventive and each.arity > 1}
    tables |= {Predicate(p.name, 1, False): [] for p in tables if p.name in transitive and p.arity == 1}
    # A world reads a context inside another through the inner one's predicates.
    used = {*(each.name for each in tables), *(MEASURE + name for name in encoding.measures)}
    tables |= {Predicate(name, 2, False): [] for name in sorted(_inner_predicates(terms) - used)}
    copies = [int(number) for number in found.numbers("copies")]
    if sum(copies) + sum(prod(copies[at] for at in row) for rows in tables.values() for row in rows) > most:
        return None
    places = np.split(np.arange(sum(copies)), np.cumsum(copies[:-1], dtype=int))

    def spelled(rows: list[tuple[int, ...]], width: int) -> Ids:
        if max(copies) == 1 or not rows:
            return np.array(rows, np.int64).reshape(-1, width)
        grids = (np.meshgrid(*(places[at] for at in row), indexing="ij") for row in rows)
        return np.concatenate([np.stack(grid, -1).reshape(-1, width) for grid in grids])

    origins = np.repeat(np.arange(len(copies)), copies).tolist()
    sizes = {name: found.numbers(symbol) for name, symbol in encoding.measures.items()}
    known = _names(found, encoding)
    things = [known.get(kind, f"{LABEL}{at}") for at, kind in enumerate(origins)]
    measures = {name: [each[kind] for kind in origins] for name, each in sizes.items()}
    return Model(things, {each: spelled(rows, each.width) for each, rows in tables.items()}, measures)


def _inner_predicates(terms: Sequence[Term]) -> set[str]:
    """The predicates that each context would have if it stood alone, and those of what it is about."""
    contexts = (part for term in terms for part in term.walk() if is_context(part))
    inner = (each for part in contexts for each in (part, part.parts[2]))
    atoms = (atom for each in inner for atom in needs(first_order(each))[0])
    return {predicate_name(a.predicate) for a in atoms if (a.predicate, len(a.arguments)) not in BUILT_IN}


def _names(found: _Reader, encoding: Encoding) -> dict[int, str]:
    """What to call each thing that has a name or a value."""
    known = {found.place(symbol): name for name, symbol in encoding.names.items()}
    if encoding.has_numbers:
        values = found.numbers("value")
        known |= {at: decimal(values[at]) for (at,) in found.rows("number", 1)}
    for constant, symbol in encoding.constants.items():
        known[found.place(symbol)] = constant if isinstance(constant, str) else decimal(constant)
    return known
