"""Truth in a world, by contraction.

A conjunction is a list of 0/1 tensors that is never multiplied out. A quantifier contracts those of its two
sets over its variable, and puts a threshold on the count. Where an array would still be too large, the
outermost of its variables is taken in blocks, and the inner ranges narrow to what a block's facts mention.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import TypeVar

import numpy as np

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.logic.terms.expressions import (
    Application,
    Builtin,
    Constant,
    Junction,
    Lambda,
    Number,
    Term,
    Variable,
    members_of,
)
from pregroup.logic.terms.ontology import (
    BUILT_IN,
    NUMBER_PROPERTIES,
    NUMBER_RELATIONS,
    OPERATORS,
    Threshold,
    opened,
    threshold,
)
from pregroup.logic.worlds.arrays import Algebra, Array, TooLargeError, Truth, scalar
from pregroup.logic.worlds.demands import Atom, atom_of
from pregroup.logic.worlds.facts import Facts, Ids
from pregroup.logic.worlds.universe import Bound, Range, Universe, next_axis

_Result = TypeVar("_Result")
# What one quantifier costs beyond its arrays, so that very many small ones meet the limit too.
_CALL_CELLS = 300_000
_SOME = Builtin("some")
_ONE = scalar(1)


class Evaluator:
    """Evaluates a `prepared` term, or its parts, in one world."""

    def __init__(self, facts: Facts, numbers: Iterable[Fraction], generic: Fraction, term: Term) -> None:
        self.facts, self.generic = facts, generic
        self.algebra = Algebra()
        # By identity, since equal terms may name their variables differently. Each keeps its term alive.
        self._described: dict[int, tuple[Term, Atom | None]] = {}
        self.universe = Universe(facts, numbers, term, self.algebra)

    def holds(self, term: Term, bound: Bound) -> bool:
        return bool(self.algebra.product(self.algebra.flattened(self.truth(term, bound))).values.item())

    def members(self, sets: Sequence[Lambda], bound: Bound, among: Ids | None = None) -> Ids:
        """The ids in every one of the sets. Each variable in `bound` has one value."""

        def block(truth: Truth, axis: int, members: Ids) -> Ids:
            found = self.algebra.product([*self.algebra.flattened(truth), Array((axis,), members >= 0)])
            return members[found.values.reshape(-1)]

        among = self.universe.range_of(sets) if among is None else among
        return self.in_blocks(sets, among, bound, block, lambda a, b: np.concatenate([a, b]))

    def truth(self, term: Term, bound: Bound) -> Truth:
        algebra = self.algebra
        if atom := atom_of(term) or self.described_facts(term):
            return Truth((self.atom(atom, bound),))
        if quantified := threshold(term):
            return self.quantified(term.parts[0], quantified[0], quantified[1:], bound)
        match term:
            case Junction(connective, members):
                truths = []
                for member in members:
                    truths.append(self.truth(member, bound))
                if connective == "and":
                    return algebra.both(truths)
                return algebra.negate(algebra.both([algebra.negate(truth) for truth in truths]))
            case Builtin("true"):
                return Truth()
            case Application(Builtin("eventuality"), (argument,)):
                axes, ids = self.ids(argument, bound)
                is_event = np.append(self.facts.is_event, False)
                return Truth((Array(axes, np.asarray(is_event.take(ids, mode="clip") & (ids >= 0))),))
        raise PregroupError(f"`{term}` is no formula that a world can check")

    def described_facts(self, term: Term) -> Atom | None:
        """`some e` of a verb and of what is said of e alone, as the verb's facts whose eventualities are so.

        This spares the verb's tensor an axis as long as its list of facts.
        """
        if not self.universe.extends or not isinstance(term, Application) or term.function != _SOME:
            return None
        if id(term) not in self._described:
            self._described[id(term)] = (term, self._describe(*map(opened, term.arguments)))
        return self._described[id(term)][1]

    def _describe(self, *sets: Lambda) -> Atom | None:
        verbs, rest = [], []
        for function in sets:
            name, body = function.variable, function.body
            for member in members_of(body):
                atom = atom_of(member)
                if member.free <= {name}:
                    rest.append(Lambda(name, member))
                elif atom and atom.eventive and atom.arguments[0] == Variable(name):
                    verbs += [None if any(name in other.free for other in atom.arguments[1:]) else atom]
                else:
                    return None
        if len(verbs) != 1 or (verb := verbs[0]) is None:
            return None
        events, *columns = self.universe.columns(verb)
        fitting = self.members(rest, {}, np.unique(events)) if rest else events
        rows = np.column_stack(columns)[np.isin(events, fitting)]
        return Atom(verb.predicate, verb.arguments[1:], True, rows)

    def quantified(self, name: Term, test: Threshold, sets: Sequence[Term], bound: Bound) -> Truth:
        algebra, (measure, comparison, _), (restrictor, scope) = self.algebra, test, map(opened, sets)
        generic, universal = name == Builtin("gen"), name == Builtin("all")
        limit = scalar(self.generic) if generic else self.number(test.bound, bound)
        among = self.universe.range_of([restrictor, scope])
        if measure == "ratio′":
            whole, part = self.size(restrictor, among, bound), self.size(scope, among, bound)
            return Truth((algebra.compare_ratio(part, comparison, limit, whole),))
        whole = self.size(restrictor, among, bound) if measure == "ratio" else _ONE

        def passes(count: Array) -> Array:
            passed = algebra.compare_ratio(count, comparison, limit, whole)
            if measure == "count" or generic or universal:
                return passed
            return algebra.apply(lambda passed, whole: passed & (whole > 0), passed, whole)

        outside, count = self.count([restrictor, scope], among, bound)
        passed = passes(count)
        if not outside:
            return Truth((passed,))
        # Conjuncts that do not mention the variable stay factors: where they fail, the count is 0.
        at_zero = passes(scalar(0))
        if not at_zero.values.any():
            return Truth((*outside, passed))
        if at_zero.values.all():
            return algebra.negate(Truth((*outside, algebra.apply(np.logical_not, passed))))
        return Truth((algebra.apply(np.where, algebra.product(outside), passed, at_zero),))

    def count(self, sets: Sequence[Lambda], among: Ids, bound: Bound) -> tuple[list[Array], Array]:
        """The size of the sets' intersection, as factors that do not depend on the variable and a count."""
        algebra = self.algebra

        def block(truth: Truth, axis: int, members: Ids) -> tuple[list[Array], Array]:
            inside = [factor for factor in truth.factors if axis in factor.axes]
            count = algebra.count(inside, axis, len(members))
            if truth.excluded:
                lost = algebra.count([*inside, *truth.excluded], axis, len(members))
                count = algebra.apply(np.subtract, count, lost)
            return [factor for factor in truth.factors if axis not in factor.axes], count

        def add(*blocks: tuple[list[Array], Array]) -> tuple[list[Array], Array]:
            return [], algebra.apply(np.add, *map(self.multiplied, blocks))

        if not len(among) and all(function.variable not in function.body.free for function in sets):
            # Negation is a quantifier, and must work in a world of nothing too.
            among = np.zeros(1, np.int64)
        return self.in_blocks(sets, among, bound, block, add)

    def multiplied(self, counted: tuple[list[Array], Array]) -> Array:
        outside, count = counted
        return self.algebra.apply(np.multiply, self.algebra.product(outside), count) if outside else count

    def in_blocks(
        self,
        sets: Sequence[Lambda],
        among: Ids,
        bound: Bound,
        block: Callable[[Truth, int, Ids], _Result],
        merge: Callable[[_Result, _Result], _Result],
    ) -> _Result:
        """Bind the sets' variable, in as many blocks as it takes, and merge what `block` makes of each."""
        axis = next_axis(bound)
        # A set that is one noun is settled by narrowing the range to it.
        unsettled = []
        for function in sets:
            if (nouns := self.universe.members_of(function, among)) is None:
                unsettled.append(function)
            else:
                among = nouns
        pending = [self.universe.narrowed(among, unsettled, bound)]
        left, result = len(pending[0]), None
        while pending:
            members, before = pending.pop(), self.algebra.cells
            self.algebra.cells += _CALL_CELLS
            try:
                truths = [] if len(members) else [Truth((Array((axis,), members > 0),))]
                for function in unsettled if len(members) else ():
                    inner = {**bound, function.variable: Range(axis, members)}
                    truths.append(self.truth(function.body, inner))
                found = block(self.algebra.both(truths), axis, members)
            except TooLargeError as error:
                if error.axis != axis:
                    raise
                pending += reversed(np.array_split(members, error.pieces))
                continue
            result = found if result is None else merge(result, found)
            left -= len(members)
            expected = (self.algebra.cells - before) * left / max(len(members), 1)
            if self.algebra.cells + expected > limits.WORLD_CELLS:
                cells = f"{limits.WORLD_CELLS:,} array cells"
                raise PregroupError(f"the term would take over {cells} in this world")
        assert result is not None
        return result

    def size(self, function: Lambda, among: Ids, bound: Bound) -> Array:
        """How many members a set has. The parts of a measure are not listed, but read from the world."""
        match atom_of(function.body):
            case Atom(name, (Variable(part), whole), False) if part == function.variable not in whole.free:
                if (sizes := self.facts.measure(name)) is not None:
                    return _lookup(sizes, self.ids(whole, bound))
        if (members := self.universe.members_of(function, among)) is not None:
            return scalar(len(members))
        return self.multiplied(self.count([function], among, bound))

    def atom(self, atom: Atom, bound: Bound) -> Array:
        name, arguments, eventive, _ = atom
        algebra = self.algebra
        if eventive or (name, len(arguments)) not in BUILT_IN:
            return self.universe.tensor(atom, [self.ids(argument, bound) for argument in arguments])
        if name in NUMBER_PROPERTIES:
            test = np.vectorize(lambda n: n is not None and NUMBER_PROPERTIES[name](Fraction(n)), [bool])
            found = algebra.apply(test, self.number(arguments[0], bound))
        elif name in NUMBER_RELATIONS or any(isinstance(argument, Application) for argument in arguments):
            left, right = (self.number(argument, bound) for argument in arguments)
            found = algebra.compare(left, NUMBER_RELATIONS.get(name, "="), right)
        else:
            found = algebra.apply(np.equal, *(self.ids(argument, bound) for argument in arguments))
        if name == "different":
            found = algebra.apply(np.logical_not, found)
        if len(self.universe.columns(atom)[0]):
            stated = self.universe.tensor(atom, [self.ids(argument, bound) for argument in arguments])
            found = algebra.apply(np.logical_or, found, stated)
        return found

    def ids(self, term: Term, bound: Bound) -> Array:
        """The id of a term of type e, or -1 for a number outside the universe."""
        match term:
            case Variable(name):
                return Array((bound[name].axis,), bound[name].members)
            case Constant(name):
                return scalar(self.facts.thing(name))
        find = np.vectorize(lambda value: self.universe.ids.get(value, -1), [np.int64])
        return self.algebra.apply(find, self.number(term, bound))

    def number(self, term: Term, bound: Bound) -> Array:
        """The value of a term of type e, or None where it is no number."""
        match term:
            case Number(value):
                return scalar(value)
            case Variable() | Constant():
                return _lookup(self.universe.values, self.ids(term, bound))
            case Application(Builtin("cardinality"), (Lambda() as function,)):
                return self.size(function, self.universe.range_of([function]), bound)
            case Application(Builtin(name), (left, right)) if name in OPERATORS:
                operands = self.number(left, bound), self.number(right, bound)
                return self.algebra.operate(OPERATORS[name], *operands)
        raise PregroupError(f"`{term}` is no entity or number that a world can work out")


def _lookup(table: dict[int, Fraction], ids: Array) -> Array:
    """The value of each id, or None."""
    values = [table.get(key) for key in ids.values.reshape(-1).tolist()]
    return Array(ids.axes, np.array(values, object).reshape(ids.values.shape))
