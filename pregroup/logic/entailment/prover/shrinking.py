"""Making a counter-model easy to read. z3's are full of facts that nothing asked for."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, TypeAlias

import numpy as np

from pregroup.logic.entailment.prover.encoding import Predicate
from pregroup.logic.entailment.prover.models import LABEL, Model
from pregroup.logic.terms.expressions import Term
from pregroup.logic.worlds.world import abridged

# So many worlds are tried at most, since each is built and evaluated afresh; and none past so many facts.
_TRIALS = 300
_FACTS = 3_000
_Fact: TypeAlias = tuple[Predicate, tuple[int, ...]]


def shrunk(model: Model, terms: Sequence[Term], names: frozenset[str]) -> Model:
    """A smaller world, in which the terms are still true and the names keep their bearers."""
    stated = [(each, tuple(row)) for each, rows in model.tables.items() for row in rows.tolist()]
    named, things = [fact for fact in stated if fact[0].name in names], range(len(model.things))
    turns = {each: at for at, each in enumerate(dict(stated))}

    def oddness(fact: _Fact) -> tuple[int, int]:
        """First go facts that relate a thing to itself. Each predicate keeps a thing of its own."""
        predicate, row = fact
        return len(row) - len(set(row)), (row[0] - turns[predicate]) % len(things)

    def part(facts: list[_Fact], kept: Sequence[int]) -> Model:
        places = {old: new for new, old in enumerate(kept)}
        rows = {each: list[int]() for each in model.tables}
        for predicate, row in sorted([*named, *facts]):
            rows[predicate] += map(places.__getitem__, row)
        tables = {each: np.array(flat, np.int64).reshape(-1, each.width) for each, flat in rows.items()}
        measures = {name: [sizes[at] for at in kept] for name, sizes in model.measures.items()}
        return Model([model.things[at] for at in kept], tables, measures)

    facts = sorted((fact for fact in stated if fact[0].name not in names), key=oddness, reverse=True)
    # A fact that was needed may be so no longer, once another has gone.
    for _ in range(2 * (len(stated) <= _FACTS)):
        facts = _fewest(facts, lambda rest: part(rest, things).confirms(terms))
    used = {thing for _, row in (*named, *facts) for thing in row}
    idle = _fewest([*set(things) - used], lambda rest: part(facts, [*used, *rest]).confirms(terms))
    small = part(facts, sorted([*used, *idle]))
    events = {model.things[row[0]] for predicate, row in facts if predicate.eventive}
    taken = {*model.things, *(name for term in terms for name in term.predicates)}
    spare = {letter: (n for n in map(f"{letter}{{}}".format, count(1)) if n not in taken) for letter in "xe"}
    short = [next(spare["e" if t in events else "x"]) if t.startswith(LABEL) else t for t in small.things]
    return small._replace(things=short)


def _fewest(items: list[Any], enough: Callable[[list[Any]], bool]) -> list[Any]:
    """Leave out the items that are not needed, by halves."""
    kept, pending = list[Any](), [items]
    for _ in range(_TRIALS):
        if not pending:
            break
        tried = pending.pop()
        if tried and not enough([*kept, *(item for rest in pending for item in rest)]):
            half = len(tried) // 2
            kept += [] if half else tried
            pending += [tried[half:], tried[:half]] if half else []
    return [*kept, *(item for rest in pending for item in rest)]


def described(world: dict[str, Any]) -> list[str]:
    """A world in a line for each predicate that is true of something."""
    rows = {"entities": list(world["entities"])}
    for name, facts in (pair for key in ("props", "relns") for pair in world.get(key, {}).items() if pair[1]):
        rows.setdefault(name, []).extend(f if isinstance(f, str) else f"({', '.join(f)})" for f in facts)
    for event in world.get("events", []):
        rows.setdefault(event["predicate"], []).append(f"{event['id']}({', '.join(event['args'])})")
    for measure, sizes in world.get("measures", {}).items():
        rows.setdefault(measure, []).extend(f"{thing} = {size}" for thing, size in sizes.items())
    return [f"{name}: {abridged(row)}" for name, row in rows.items()]
