"""Making a counter-model easy to read. z3's are full of facts that nothing asked for."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from pregroup.errors import PregroupError
from pregroup.logic.entailment.prover.models import LABEL, Fact, world_of
from pregroup.logic.terms.expressions import Term
from pregroup.logic.worlds.world import World

# So many worlds are tried at most, since each is built and evaluated afresh; and none past so many facts.
_TRIALS = 300
_FACTS = 3_000
_SHOWN = 10


def confirms(world: dict[str, Any], terms: Sequence[Term]) -> bool:
    """Whether our own evaluator finds every term true."""
    try:
        return all(map(World.from_dict(world).evaluate, terms))
    except PregroupError:
        return False


def shrunk(world: dict[str, Any], terms: Sequence[Term], names: frozenset[str]) -> dict[str, Any]:
    """A smaller world, in which the terms are still true and the names keep their bearers."""
    things, stated = world["entities"], _facts(world)
    named = [fact for fact in stated if fact.predicate in names]
    predicates = list(dict.fromkeys(fact.predicate for fact in stated))
    places = {thing: at for at, thing in enumerate(things)}

    def oddness(fact: Fact) -> tuple[int, int]:
        """First go facts that relate a thing to itself. Each predicate keeps a thing of its own."""
        turn = (places[fact.things[0]] - predicates.index(fact.predicate)) % len(things)
        return len(fact.things) - len(set(fact.things)), turn

    def holds(facts: list[Fact], kept: list[str]) -> bool:
        return confirms(world_of(world, [*named, *facts], {thing: thing for thing in kept}), terms)

    facts = sorted((fact for fact in stated if fact.predicate not in names), key=oddness, reverse=True)
    # A fact that was needed may be so no longer, once another has gone.
    for _ in range(2 * (len(stated) <= _FACTS)):
        facts = _fewest(facts, lambda rest: holds(rest, things))
    used = {thing for fact in (*named, *facts) for thing in fact.things}
    used |= set(_fewest([t for t in things if t not in used], lambda rest: holds(facts, [*used, *rest])))
    needed = {*named, *facts}
    kept, left = [fact for fact in stated if fact in needed], [thing for thing in things if thing in used]
    events = {fact.things[0] for fact in kept if fact.section == "events"}
    taken = {*things, *(name for term in terms for name in term.predicates)}
    spare = {letter: (n for n in map(f"{letter}{{}}".format, count(1)) if n not in taken) for letter in "xe"}
    short = {t: next(spare["e" if t in events else "x"]) if t.startswith(LABEL) else t for t in left}
    return world_of(world, kept, short)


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


def _facts(world: dict[str, Any]) -> list[Fact]:
    props, relns, events = world.get("props", {}), world.get("relns", {}), world.get("events", [])
    return [
        *(Fact("props", name, (thing,)) for name, things in props.items() for thing in things),
        *(Fact("relns", name, tuple(row)) for name, rows in relns.items() for row in rows),
        *(Fact("events", event["predicate"], (event["id"], *event["args"])) for event in events),
    ]


def described(world: dict[str, Any]) -> list[str]:
    """A world in a line for each predicate that is true of something."""
    rows = {"entities": list(world["entities"])}
    for section, predicate, things in _facts(world):
        event, members = (things[0], things[1:]) if section == "events" else ("", things)
        spelled = things[0] if section == "props" else f"{event}({', '.join(members)})"
        rows.setdefault(predicate, []).append(spelled)
    for measure, sizes in world.get("measures", {}).items():
        rows.setdefault(measure, []).extend(f"{thing} = {size}" for thing, size in sizes.items())
    return [
        f"{name}: {', '.join(row[:_SHOWN]) or 'none'}"
        + f" and {len(row) - _SHOWN:,} more" * (len(row) > _SHOWN)
        for name, row in rows.items()
    ]
