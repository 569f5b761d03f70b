"""What the variables of one term range over in one world, and its atoms' tensors over those ranges."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from pregroup.logic.terms.expressions import Constant, Lambda, Number, Term, Variable
from pregroup.logic.terms.ontology import BUILT_IN
from pregroup.logic.worlds.arrays import Algebra, Array, sizes_of
from pregroup.logic.worlds.demands import Atom, atom_of, is_numeric, is_variable, needs, required, uses
from pregroup.logic.worlds.facts import Facts, Ids

# Narrowing by a relation costs a pass over its facts, which a range this short does not repay.
_SHORT_RANGE = 256
# What it costs to look at one fact, in array cells.
_FACT_CELLS = 10


class Range(NamedTuple):
    """The axis of a bound variable, and the ids along it, in rising order."""

    axis: int
    members: Ids


Bound: TypeAlias = Mapping[str, Range]


def next_axis(bound: Bound) -> int:
    return 1 + max([0, *[found.axis for found in bound.values()]])


class Universe:
    """Numbers are numbered after the world's things and eventualities, unless an entity is named so."""

    def __init__(self, facts: Facts, numbers: Iterable[Fraction], term: Term, algebra: Algebra) -> None:
        self.facts, self.algebra = facts, algebra
        self._numbers, self._term = numbers, term
        self.things = facts.ids
        # Whether any variable may range over more than the things.
        atoms, self.extends = needs(term)
        self._ranges: dict[tuple[Lambda, ...], Ids] = {}
        for atom in atoms:
            self._check(atom)

    @cached_property
    def ids(self) -> dict[Fraction, int]:
        named = {value: thing for thing, value in self.facts.numerals.items()}
        written = (term.value for term in self._term.walk() if isinstance(term, Number))
        others = sorted({*self._numbers, *written} - set(named))
        return named | {value: self.facts.size + n for n, value in enumerate(others)}

    @cached_property
    def values(self) -> dict[int, Fraction]:
        return self.facts.numerals | {number: value for value, number in self.ids.items()}

    def columns(self, atom: Atom) -> list[Ids]:
        if atom.rows is not None:
            return list(atom.rows.T)
        events, rows = self.facts.table(atom.predicate, len(atom.arguments) - atom.eventive, atom.eventive)
        return [*[events] * atom.eventive, *rows.T]

    def range_of(self, sets: Sequence[Lambda]) -> Ids:
        """The things, with the numbers or the anonymous eventualities if the variable is used as one."""
        if not self.extends:
            return self.things
        if (key := tuple(sets)) not in self._ranges:
            self._ranges[key] = self._extended(sets)
        return self._ranges[key]

    def _extended(self, sets: Sequence[Lambda]) -> Ids:
        extra = []
        for function in sets:
            for use in uses(function.body, function.variable):
                atom = atom_of(use)
                if atom and atom.eventive and is_variable(atom.arguments[0], function.variable):
                    extra.append(self.columns(atom)[0])
                elif is_numeric(use):
                    extra.append(np.fromiter(self.values, np.int64))
        return np.unique(np.concatenate([self.things, *extra])) if extra else self.things

    def members_of(self, function: Lambda, among: Ids) -> Ids | None:
        """Those of `among` that are in a set, if that is just one of the world's properties."""
        atom = atom_of(function.body)
        if atom is None or len(atom.arguments) != 1 or not is_variable(atom.arguments[0], function.variable):
            return None
        if self.is_open(atom, 0, among):
            return None
        if among is self.things:
            return self.facts.members(atom.predicate)
        return among[self.facts.dense(atom.predicate, 1).take(among, mode="clip")]

    def narrowed(self, members: Ids, sets: Sequence[Lambda], bound: Bound) -> Ids:
        """Leave out members that the facts keep from one of the sets, given the ranges of outer variables."""
        for function in sets:
            name = function.variable
            for atom, hidden in required(function):
                if len(atom.arguments) > 1 and len(members) <= _SHORT_RANGE:
                    continue
                place = next(n for n, argument in enumerate(atom.arguments) if is_variable(argument, name))
                if self.is_open(atom, place, members):
                    continue
                if len(atom.arguments) == 1:
                    members = members[self.facts.dense(atom.predicate, 1).take(members, mode="clip")]
                    continue
                columns = self.columns(atom)
                found = columns[place]
                kept = np.ones(len(found), bool)
                for n, argument in enumerate(atom.arguments):
                    if isinstance(argument, Variable) and argument.name not in hidden:
                        others = bound[argument.name].members
                        if not self.is_open(atom, n, others):
                            kept &= _places(others, columns[n]) >= 0
                self.algebra.cells += _FACT_CELLS * (len(found) + len(members))
                members = members[_places(found[kept], members) >= 0]
        return members

    def is_open(self, atom: Atom, place: int, members: Ids) -> bool:
        """Whether the atom may hold of members that its table does not list in this place."""
        if (atom.predicate, len(atom.arguments)) in BUILT_IN and not atom.eventive:
            return True
        inherits = place == 0 and not atom.eventive and atom.predicate != "event-of"
        return bool(inherits and self.extends and len(members) and members[-1] >= len(self.things))

    def tensor(self, atom: Atom, arguments: Sequence[Array]) -> Array:
        """The 0/1 tensor of an atom, given the ids that each argument takes."""
        plain = all(isinstance(argument, Variable) for argument in atom.arguments)
        plain = plain and len({axes for axes, _ in arguments}) == len(arguments)
        axes, ids = arguments[0]
        if isinstance(atom.arguments[0], Variable) and self.is_open(atom, 0, ids):
            plain = False
            anonymous = (ids >= 0) & (ids < self.facts.size)
            subjects = np.where(anonymous, self.facts.subjects.take(ids, mode="clip"), ids)
            arguments = [Array(axes, subjects), *arguments[1:]]
        sizes = sizes_of(arguments)
        self.algebra.reserve(sizes)
        if not plain:
            return self._looked_up(atom, arguments)
        if not atom.eventive and self.algebra.fits((len(self.things) + 1) ** len(arguments)):
            tensor = self.facts.dense(atom.predicate, len(arguments))
            for place, (_, members) in enumerate(arguments):
                tensor = tensor.take(members, place, mode="clip")
        else:
            tensor = np.zeros([len(members) for _, members in arguments], bool)
            tensor[self._facts_among(atom, [members for _, members in arguments])] = True
        order = [axis for (axis,), _ in arguments]
        return Array(tuple(sizes), tensor.transpose([order.index(axis) for axis in sizes]))

    def _facts_among(self, atom: Atom, ranges: Sequence[Ids]) -> tuple[Ids, ...]:
        """The facts whose participants are all in their ranges, as places in those."""
        places = [_places(ids, column) for ids, column in zip(ranges, self.columns(atom), strict=True)]
        self.algebra.cells += _FACT_CELLS * len(places[0])
        kept = np.logical_and.reduce([place >= 0 for place in places])
        return tuple(place[kept] for place in places)

    def _looked_up(self, atom: Atom, arguments: Sequence[Array]) -> Array:
        """The tensor where arguments repeat a variable, are constant, or are worked out from others."""
        distinct = [np.unique(argument.values, return_inverse=True) for argument in arguments]
        facts = self._facts_among(atom, [ids for ids, _ in distinct])
        cell, known = Array((), np.array(0)), np.zeros(len(facts[0]), np.int64)
        for fact, (ids, inverse), (axes, values) in zip(facts, distinct, arguments, strict=True):
            # Prefixes of facts are renumbered at each argument, so that their codes stay small.
            prefixes, known = np.unique(known * len(ids) + fact, return_inverse=True)
            place = Array(axes, inverse.reshape(values.shape))
            earlier = Array(cell.axes, np.asarray(cell.values * len(ids)))
            axes, codes = self.algebra.apply(np.add, earlier, place)
            self.algebra.cells += 20 * codes.size
            at = np.searchsorted(prefixes, codes)
            cell = Array(axes, np.where((np.append(prefixes, -1)[at] == codes) & (codes >= 0), at, -1))
        return Array(cell.axes, np.asarray(cell.values >= 0))

    def _check(self, atom: Atom) -> None:
        """Raise for a predicate or an entity that the world lacks, whether or not the value needs it."""
        if len(atom.arguments) != 2 or self.facts.measure(atom.predicate) is None:
            self.facts.table(atom.predicate, len(atom.arguments) - atom.eventive, atom.eventive)
        for argument in atom.arguments:
            if isinstance(argument, Constant):
                self.facts.thing(argument.name)


def _places(members: Ids, ids: Ids) -> Ids:
    """Where each of `ids` is among `members`, or -1."""
    table = np.full(int(members.max(initial=0)) + 2, -1)
    table[members] = np.arange(len(members))
    table[-1] = -1
    return table.take(ids, mode="clip")
