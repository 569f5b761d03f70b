"""What a world says, as tables of numbers, and which table answers for each predicate.

Things (entities, then listed events) are numbered from 0. Each fact of `props` and `relns` has an
anonymous eventuality of its own, numbered after the things.
"""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pregroup.analysis.phrases.scales import stand_ins
from pregroup.analysis.phrases.spelling import predicate_name
from pregroup.errors import PregroupError
from pregroup.io.textfiles import printable
from pregroup.logic.terms.ontology import BUILT_IN

Ids: TypeAlias = NDArray[np.int64]
Name: TypeAlias = str | int

# What answers for a relation that the world lacks, and whether its arguments are exchanged.
STAND_INS = {
    "in": [("contain", True)],
    "contain": [("in", True)],
    "have": [("own", False), ("with", False), ("of", True), ("contain", False)],
    "with": [("have", False)],
    "of": [("have", True), ("own", True), ("in", False)],
    "precede": [("before", False), ("follow", True), ("after", True)],
    "part-of": [("part", False), ("of", False)],
}
_NUMERAL = re.compile(r"-?[0-9]{1,100}(\.[0-9]{1,100})?")


class Table(NamedTuple):
    """Facts of one arity: an eventuality and a row of participants each."""

    events: Ids
    rows: Ids


def _stack(tables: Sequence[Table], arity: int) -> Table:
    if len(tables) == 1:
        return tables[0]
    events = [np.empty(0, np.int64), *(table.events for table in tables)]
    rows = [np.empty((0, arity), np.int64), *(table.rows for table in tables)]
    return Table(np.concatenate(events), np.concatenate(rows))


def _property(members: Sequence[int] | Ids) -> Table:
    """A property that the world implies. Each thing stands for the eventuality of its having it."""
    ids = np.asarray(members, np.int64)
    return Table(ids, ids[:, None])


class Facts:
    """The tables of a world. `stated` has the rows of each predicate, and their events where listed."""

    def __init__(
        self,
        things: Sequence[Name],
        entities: int,
        stated: Sequence[tuple[str, Ids, Ids | None]],
        measures: Mapping[str, Mapping[int, Fraction]],
    ) -> None:
        self.things, self.entities, self.measures = things, entities, measures
        self.stated: dict[str, list[Table]] = {}
        self.properties: set[str] = set()
        self.size = len(things)
        self.ids = np.arange(self.size)
        subjects, listed = [self.ids], []
        for name, rows, events in stated:
            if events is None:
                events = np.arange(self.size, self.size + len(rows))
                self.size += len(rows)
                subjects.append(rows[:, 0])
                self.properties.update([name] * (rows.shape[1] == 1))
            elif rows.shape[1]:
                listed.append(Table(events, np.column_stack([events, rows[:, 0]])))
            else:
                rows = events[:, None]
            self.stated.setdefault(name, []).append(Table(events, rows))
        # An anonymous eventuality has the properties and relations of its first participant.
        self.subjects = np.concatenate(subjects)
        self.is_event = np.arange(self.size) >= entities
        for _, _, events in stated:
            if events is not None:
                self.is_event[events] = True
        self.stated.setdefault("event-of", [_stack(listed, 2)])
        self.named: dict[str, list[int]] = {}
        for number, thing in enumerate(things):
            self.named.setdefault(predicate_name(thing), []).append(number)
        self.numerals = {at: Fraction(n) for n, (at, *_) in self.named.items() if _NUMERAL.fullmatch(n)}
        self._tables: dict[tuple[str, int, bool], Table | None] = {}
        self._dense: dict[tuple[str, int], NDArray[np.bool_]] = {}
        self._members: dict[str, Ids] = {}

    def table(self, name: str, arity: int, eventive: bool = False) -> Table:
        """The facts of a predicate with `arity` participants; if `eventive`, each eventuality only once."""
        table = self._find(name, arity, eventive)
        if table is not None:
            return table
        shown = printable(name)
        if name in self.stated:
            most = max(table.rows.shape[1] for table in self.stated[name])
            raise PregroupError(f"`{shown}` needs {arity} participants here, and the world gives it {most}")
        if arity == 2 and name.startswith("part-of-"):
            raise PregroupError(f"the world has no measure `{shown.removeprefix('part-of-')}` for `{shown}`")
        section = "props" if arity == 1 else "relns"
        raise PregroupError(
            f'the world has no predicate `{shown}`: add it to "{section}", with [] if it is true of nothing'
        )

    def states(self, name: str) -> bool:
        """Whether the world itself names a predicate or a measure, with nothing standing in."""
        name = predicate_name(name)
        return name in self.stated or (name.startswith("part-of-") and name[8:] in self.measures)

    def lists(self, name: str) -> bool:
        """Whether any of the world's `events` has this predicate."""
        tables = self.stated.get(predicate_name(name), ())
        return any((table.events < len(self.things)).any() for table in tables)

    def dense(self, name: str, arity: int) -> NDArray[np.bool_]:
        """A predicate's tensor over the things, and one place more for whatever is no thing."""
        if (name, arity) not in self._dense:
            tensor = np.zeros((len(self.things) + 1,) * arity, bool)
            tensor[tuple(self.table(name, arity).rows.T)] = True
            self._dense[name, arity] = tensor
        return self._dense[name, arity]

    def members(self, name: str) -> Ids:
        """The things that have a property, in order."""
        if name not in self._members:
            self._members[name] = np.flatnonzero(self.dense(name, 1))
        return self._members[name]

    def measure(self, relation: str) -> dict[int, Fraction] | None:
        """How many parts each thing has, if `relation` is `part-of-` a measure that the world has."""
        if not relation.startswith("part-of-") or relation in self.stated:
            return None
        wanted = predicate_name(relation.removeprefix("part-of-"))
        found = [self.measures[m] for m in (wanted, *stand_ins(wanted)) if m in self.measures]
        return {thing: size for sizes in reversed(found) for thing, size in sizes.items()} if found else None

    def thing(self, name: str) -> int:
        """The thing that a constant names."""
        found = self.named.get(predicate_name(name), [])
        exact = [number for number in found if str(self.things[number]) == name]
        if not found:
            raise PregroupError(f"the world has no entity `{printable(name)}`")
        return (exact or found)[0]

    def _find(self, name: str, arity: int, eventive: bool) -> Table | None:
        key = (name, arity, eventive)
        if key not in self._tables:
            name = predicate_name(name)
            found = self._stated(name, arity, eventive)
            if found is None and (name not in self.stated or arity == 2):
                found = self._implied_property(name) if arity == 1 else None
                found = found or self._implied(name, arity, eventive)
            self._tables[key] = found
        return self._tables[key]

    def _stated(self, name: str, arity: int, eventive: bool) -> Table | None:
        if name not in self.stated:
            return None
        tables = [table for table in self.stated[name] if len(table.rows)]
        if arity == 3 and "to" in self.stated:
            tables += [self._with_recipient(table) for table in tables if table.rows.shape[1] == 2]
        # The noun `fish` is not true of whoever fishes.
        widths = [] if arity == 1 and name in self.properties else [each.rows.shape[1] for each in tables]
        parts = []
        for width in range(arity, max([arity, *widths]) + 1):
            events, rows = _stack([table for table in tables if table.rows.shape[1] == width], width)
            if eventive:
                # A fact that is stated twice, or as an event too, has no eventuality more for that.
                order = np.argsort(events, kind="stable")
                kept = events < len(self.things)
                kept[order[np.unique(rows[order], axis=0, return_index=True)[1]]] = True
                events, rows = events[kept], rows[kept]
            # What is left out is left open: first the indirect object, then the direct.
            columns = [0, *range(width - arity + 1, width)]
            parts.append(Table(events, rows if width == arity else rows[:, columns]))
        table = _stack([part for part in parts if len(part.rows)], arity)
        declared = any(rows.shape[1] >= arity or not len(rows) for _, rows in self.stated[name] + tables)
        return table if declared else None

    def _with_recipient(self, table: Table) -> Table:
        """Events such as send(a, letter), with to(event, b), as send(a, b, letter)."""
        row_of = dict(zip(table.events.tolist(), table.rows.tolist(), strict=True))
        pairs = [row for to in self.stated["to"] if to.rows.shape[1] == 2 for row in to.rows.tolist()]
        found = [(e, row_of[e][0], recipient, row_of[e][1]) for e, recipient in pairs if e in row_of]
        columns = np.array(found, np.int64).reshape(-1, 4)
        return Table(columns[:, 0], columns[:, 1:])

    def _implied_property(self, name: str) -> Table | None:
        if name in self.named:
            return _property(self.named[name])
        if name in ("person", "people", "somebody"):
            people = self._stated("person", 1, False) or self._stated("people", 1, False)
            return people or (_property(range(self.entities)) if name == "somebody" else None)
        if name == "thing":
            return _property(range(self.entities))
        if name.startswith("("):
            # A world need not take a view of a parenthesis.
            return _property(range(len(self.things)))
        if name.startswith("part-of-"):
            whole, parts = self._find(name[8:], 1, False), self._stated("part-of", 2, False)
            if whole and parts:
                return _property(parts.rows[np.isin(parts.rows[:, 1], whole.rows), 0])
            return whole
        if particles := self._stated(f"part-of-{name}", 1, False):
            return particles
        words = [self._find(word, 1, False) for word in name.split("-")] if "-" in name else [None]
        if all(words):
            return _property(reduce(np.intersect1d, (word.rows[:, 0] for word in words if word)))
        return None

    def _implied(self, name: str, arity: int, eventive: bool) -> Table | None:
        if name.startswith("distrib-") and name[8:] in self.stated and arity <= 2:
            return self._distributed(self.stated[name[8:]], arity)
        if (name, arity) in BUILT_IN:
            return _stack([], arity)
        for other, exchanged in STAND_INS.get(name, []) if arity == 2 else []:
            if table := self._stated(other, 2, eventive):
                return Table(table.events, table.rows[:, ::-1]) if exchanged else table
        return None

    def _distributed(self, tables: list[Table], arity: int) -> Table:
        """One fact for each member of a group, all with one eventuality."""
        parts = []
        for events, rows in tables:
            if arity == rows.shape[1] and len(events) and events[0] >= len(self.things):
                # Facts without events cannot tell one group from another.
                keys = rows[:, 0] * (arity - 1)
                _, first, group = np.unique(keys, return_index=True, return_inverse=True)
                events = events[first][group]
            for column in range(arity - 1, rows.shape[1]):
                parts.append(Table(events, rows[:, [0, column][2 - arity :]]))
        return _stack(parts, arity)
