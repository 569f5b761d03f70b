"""A naive interpreter, written from the definitions alone, and random terms to give it."""

import operator
import re
from fractions import Fraction
from itertools import product

import pytest

from pregroup.logic.terms.expressions import (
    Application,
    Builtin,
    Constant,
    Junction,
    Lambda,
    Number,
    Variable,
)

COMPARE = {"=": operator.eq, "<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
SHORT = {"some": ("count>", 0), "none": ("count=", 0), "two": ("count=", 2)}
SHORT |= {"most": ("ratio>", Fraction(1, 2)), "half": ("ratio=", Fraction(1, 2))}
SHORT |= {"few": ("ratio<", Fraction(1, 2)), "several": ("count≥", 3), "many": ("count≥", 3)}

SIMPLE = [
    "true",
    *["prop P X"] * 3,
    *["reln R X X"] * 5,
    "some (λe eventuality e) (λe give e X X X)",
    "some (λe act e X X) (λe prop P e)",
    "some (λe act e X X) (λe reln near e X)",
    "most (λe act e X X) (λe reln near e X, prop P e)",
    "ratio′C N (λpart reln part-of-height part X) (λpart reln part-of-height part X)",
]
COMPLEX = [
    *["Q S S", "Q S T", "Q T S", "(F), (F)", "(F) ∨ (F)"] * 2,
    "countC N S S",
    "ratioC N S S",
    "ratio′C N S S",
    "count= 0 (λw true) (λw F)",
    "reln equal |S| (plus 1 |S|)",
    "some (λn prop number n, prop even n) (λn count= n (λx prop P x) (λx reln see x X))",
]


class Naive:
    """Loops over sets. A variable's first letter gives its range: n for numbers, e for eventualities."""

    def __init__(self, world):
        self.world = world
        events = world.get("events", [])
        self.things = [*world["entities"], *(event["id"] for event in events)]
        self.facts = {(e["predicate"], e["id"], *e["args"]) for e in events}
        listed = {(e["predicate"], *e["args"]) for e in events}
        stated = {(name, x) for name, members in world["props"].items() for x in members}
        stated |= {(name, *row) for name, rows in world["relns"].items() for row in rows}
        self.facts |= {(fact[0], fact, *fact[1:]) for fact in stated - listed}
        self.plain = stated | listed

    def range(self, function):
        if function.variable.startswith("n"):
            return [*self.things, *map(Fraction, range(101))]
        uses = {
            part.function.name
            for part in function.walk()
            if isinstance(part, Application)
            and isinstance(part.function, Constant)
            and part.arguments[0] == Variable(function.variable)
        }
        return [
            *self.things,
            *(fact[1] for fact in self.facts if fact[0] in uses and fact[1] not in self.things),
        ]

    def members(self, function, among, bound):
        return {x for x in among if self.value(function.body, {**bound, function.variable: x})}

    def size(self, function, among, bound):
        if function.variable == "part":
            relation, _, whole = function.body.arguments
            size = self.world["measures"][relation.name.removeprefix("part-of-")].get(
                self.value(whole, bound)
            )
            return None if size is None else Fraction(str(size))
        return Fraction(len(self.members(function, among, bound)))

    def value(self, term, bound):
        match term:
            case Variable(name):
                return bound[name]
            case Number(value):
                return value
            case Constant(name):
                return name
            case Builtin("true"):
                return True
            case Junction(connective, members):
                return (all if connective == "and" else any)(self.value(member, bound) for member in members)
            case Application(Constant(name), arguments):
                return (name, *(self.value(argument, bound) for argument in arguments)) in self.facts
            case Application(Builtin("prop" | "reln"), (Constant(name), *arguments)):
                return self.holds(name, *(self.value(argument, bound) for argument in arguments))
            case Application(Builtin("eventuality"), (event,)):
                return any(fact[1] == self.value(event, bound) for fact in self.facts)
            case Application(Builtin("cardinality"), (function,)):
                return self.size(function, self.range(function), bound)
            case Application(Builtin("plus" | "times" as name), arguments):
                a, b = (self.value(argument, bound) for argument in arguments)
                numbers = isinstance(a, Fraction) and isinstance(b, Fraction)
                return (a + b if name == "plus" else a * b) if numbers else None
            case Application(Builtin(name), (*limit, Lambda() as restrictor, Lambda() as scope)):
                name, n = SHORT.get(name) or (name, self.value(limit[0], bound) if limit else None)
                return self.quantified(name, n, restrictor, scope, bound)

    def holds(self, name, first, *rest):
        if name in ("equal", "different"):
            return (first == rest[0] and first is not None) == (name == "equal")
        if name in ("number", "even"):
            return isinstance(first, Fraction) and (name == "number" or first % 2 == 0)
        return (name, first[1] if isinstance(first, tuple) else first, *rest) in self.plain

    def quantified(self, name, n, restrictor, scope, bound):
        among = {*self.range(restrictor), *self.range(scope)}
        if name.startswith("ratio′"):
            whole, part = self.size(restrictor, among, bound), self.size(scope, among, bound)
            return None not in (whole, part) and COMPARE[name[-1]](part, n * whole)
        inside = self.members(restrictor, among, bound)
        count = len(self.members(scope, inside, bound))
        if name in ("all", "gen"):
            return count >= len(inside) * (1 if name == "all" else Fraction(3, 4))
        if not isinstance(n, Fraction | int):
            return False
        if name.startswith("count"):
            return COMPARE[name[-1]](count, n)
        return bool(inside) and COMPARE[name[-1]](Fraction(count, len(inside)), n)


@pytest.fixture(scope="session")
def naive():
    """naive(world_dict, term) -> bool"""
    return lambda world, term: bool(Naive(world).value(term, {}))


@pytest.fixture(scope="session")
def random_world():
    def world(rng):
        entities = [f"t{n}" for n in range(rng.randint(1, 5))]
        events = [
            {"id": f"v{n}", "predicate": "act", "args": rng.choices(entities, k=2)}
            for n in range(rng.randint(0, 2))
        ]
        things = entities + [event["id"] for event in events]

        def some(arity, among=things):
            density = rng.choice([0, 0.2, 0.5, 0.9])
            return [list(row) for row in product(among, repeat=arity) if rng.random() < density]

        return {
            "entities": entities,
            "props": {name: [x for (x,) in some(1)] for name in ("red", "big")},
            "relns": {"see": some(2), "near": some(2), "act": some(2, entities), "give": some(3, entities)},
            "events": events,
            "measures": {"height": {x: rng.choice([0.1, 0.2, 0.3, 2]) for (x,) in some(1, entities)}},
        }

    return world


@pytest.fixture(scope="session")
def random_formula():
    """random_formula(rng) -> the text of a closed formula that uses any part of the ontology."""

    def formula(rng, bound=(), depth=3):
        """Each placeholder of a template is filled afresh."""
        variable = rng.choice("xyz")
        fill = {
            "X": lambda: rng.choice([*bound, *bound, '"t0"']),
            "F": lambda: formula(rng, bound, depth - 1),
            "S": lambda: f"(λ{variable} {formula(rng, (*bound, variable), depth - 1)})",
            "T": lambda: f"(λz {formula(rng, (*bound, 'z'), depth - 1)})",
            "Q": lambda: rng.choice([*SHORT, "some", "all", "gen"]),
            "P": lambda: rng.choice(["red", "big"]),
            "R": lambda: rng.choice(["see", "near", "act", "equal", "different"]),
            "C": lambda: rng.choice("=<≤>≥"),
            "N": lambda: rng.choice(["0", "0.5", "1/3", "1", "1.5", "2"]),
        }
        simple = depth <= 0 or (bound and rng.random() < 0.3)
        return re.sub("[A-Z]", lambda found: fill[found[0]](), rng.choice(SIMPLE if simple else COMPLEX))

    return formula
