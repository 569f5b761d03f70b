"""A finite world, in which a term has a truth value and a question an answer."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.io.extras import require
from pregroup.io.textfiles import FilePath, printable
from pregroup.logic.terms.contexts import extensional
from pregroup.logic.terms.expressions import Junction, Lambda, Number, Term
from pregroup.logic.terms.ontology import QUANTIFIERS, TRUE, negate, opened, threshold
from pregroup.logic.terms.printer import decimal
from pregroup.logic.terms.reader import read_term
from pregroup.logic.worlds import worldfile
from pregroup.logic.worlds.demands import check_closed, has_contexts, prepared
from pregroup.logic.worlds.evaluator import Evaluator
from pregroup.logic.worlds.facts import Facts, Ids, Name
from pregroup.logic.worlds.universe import Bound, Range, next_axis

Member: TypeAlias = Name | Fraction
_SHOWN = 10
_GENERIC = cast(Number, QUANTIFIERS["gen"].bound).value


class Evidence(NamedTuple):
    """The members of one variable's restrictor that decide its quantifier.

    `role` is "witness" for those in the nuclear scope too, and "counterexample" for those that make a
    quantifier fail. Later evidence is about the first of these members.
    """

    role: str
    variable: str
    restrictor: Term
    members: tuple[Member, ...]

    def to_dict(self) -> dict[str, Any]:
        members = [str(member) if isinstance(member, Fraction) else member for member in self.members]
        return {**self._asdict(), "restrictor": str(self.restrictor), "members": members}

    def __str__(self) -> str:
        names = [decimal(m) if isinstance(m, Fraction) else printable(str(m)) for m in self.members]
        return f"{self.role} for {self.variable} ({self.restrictor}): {abridged(names)}"


def abridged(names: Sequence[str]) -> str:
    more = f" and {len(names) - _SHOWN:,} more" if len(names) > _SHOWN else ""
    return (", ".join(names[:_SHOWN]) or "none") + more


class World:
    """Entities and what is true of them. Make one with `from_dict` or `load`.

    In names, case does not matter, and a space or an underscore is a hyphen. `events` hold as `props` and
    `relns` do. Each construction asks for these facts:

    Alice, New York             the prop `alice`, or an entity so named; a name and singular "the" are `some`
    sleeps, red                 a prop; for "Bob reads", `read` may be a relation
    read, was read by           `read`: agent, object
    gave Bob a book, or to Bob  `give`: agent, recipient, object
    runs fast, lives in Paris   `fast` of the event, and `in`: event, object; for a fact in `props` or
                                `relns`, state them of its first participant
    cat on a mat, Bob's dog     `on`: cat, mat; `have`: owner, owned
    apple pie, pick up          `apple-pie`, `pick-up`, `very-tall`; for a prop, all of its words will do
    71% of the Earth            the prop `part-of-earth`; else `part-of`: part, whole; else the prop `earth`
                                of each part
    4.5 kilometers tall         the measure `height`, and a `kilometer` with a `length` on the same scale
    smaller than, the largest   the adjective's measure, here `area`
    more cats than Bob          the noun and the relation, as do "the number of" and "a power of two"
    the fourth month            `precede` for every earlier and later pair
    between March and May       `between`: one fact with all the members, or events with one id
    usually runs fast           `events` of the verb, of which a share is as described; in "usually runs",
                                the share is of all the subject's events
    knocked twice, sometimes    so many `events` of the verb; one such fact
    can swim, used to swim      `can-swim`, `former-swim`
    wants to swim, because      `want`: subject, event; `because`: event, event
    I, she, with no antecedent  the prop or entity `i`, `she`
    everyone, something         `person` and `thing` if the world has them, and otherwise nothing

    Where the world lacks a predicate, a near equivalent stands in: `contain` for `in`, `own` for `have`,
    `have` for `with` and `of`, `before` for `precede`, `person` for `people`, `part-of-water` for `water`,
    `size` for `area`, `mass` for `weight`, and an adjective for its measure. A thing that lacks a measure is
    neither more nor less than any other.

    What is believed, said or wanted is an event of a predicate such as `supposed-swim`, which has the
    content's id or is tied to it by the relation `belongs-to`. Where the world lacks a context's predicate,
    the actual facts stand in, though a context that is no modal must have something of its own.

    >>> world = World.from_dict({
    ...     "entities": ["ann"], "props": {"swim": []}, "relns": {"want": [["ann", "wish"]]},
    ...     "events": [{"id": "wish", "predicate": "supposed-swim", "args": ["ann"]}]})
    >>> [world.evaluate(pregroup.logic.readings(text)[0]) for text in ("Ann wants to swim.", "Ann swims.")]
    [True, False]

    A variable ranges over the entities and listed events. Used as an eventuality, it also ranges over one for
    each fact of that predicate. Used as a number, it also ranges over the world's `numbers` and measures, the
    numbers in the term, and the whole numbers from 0 to 100, or to the count of entities and events if that
    is more.
    """

    def __init__(self, facts: Facts, numbers: Sequence[Fraction] = (), generic: Fraction = _GENERIC) -> None:
        self._facts, self._numbers, self._generic = facts, numbers, generic

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, generic: float | Fraction | str | None = None) -> World:
        """A world from a dictionary with these keys, each of which is optional.

        entities  names, as strings or integers; facts may mention only these and the ids of events
        props     nouns, adjectives, adverbs and intransitive verbs: {"dog": ["rex"]}
        relns     verbs with objects, and prepositions: {"read": [["alice", "emma"]]}
        events    facts that can be counted or described, whose ids may repeat:
                  [{"id": "e1", "predicate": "run", "args": ["rex"]}]
        measures  {"height": {"alice": 1.7}}; numbers are exact, so 0.1 is a tenth and "1/3" a third
        numbers   more values for number variables
        generic   the share of owls that must hunt for "Owls hunt" to be true, 0.75 by default
        version   the format's version, now 1
        comment   a note that is ignored

        The argument `generic` overrides the world's own.
        """
        world = worldfile.sections(data)
        share = worldfile.exact(world.get("generic", _GENERIC) if generic is None else generic, "generic")
        if not 0 < share <= 1:
            raise PregroupError(f"the generic threshold must be above 0 and at most 1, not {decimal(share)}")
        numbers = worldfile.listed(world.get("numbers", []), '"numbers"')
        if len(numbers) > limits.WORLD_ENTITIES:
            raise PregroupError(f"a world may list {limits.WORLD_ENTITIES:,} numbers at most")
        facts = worldfile.facts_of(world)
        return cls(facts, [worldfile.exact(number, 'each of "numbers"') for number in numbers], share)

    @classmethod
    def load(
        cls, path: FilePath, *, generic: float | Fraction | str | None = None, encoding: str = "utf-8"
    ) -> World:
        """A world from a JSON file, with the keys of `from_dict`."""
        data = worldfile.read_json(path, encoding)
        try:
            return cls.from_dict(data, generic=generic)
        except PregroupError as error:
            raise PregroupError(f"{path}: {error}") from None

    @property
    def entities(self) -> tuple[Name, ...]:
        """The entities and then the listed events, in the order of a tensor's axes."""
        return tuple(self._facts.things)

    def __repr__(self) -> str:
        return f"<World of {self._facts.entities:,} entities>"

    def tensor(self, predicate: str, arity: int, *, sparse: bool = False) -> Any:
        """A predicate's 0/1 tensor over `entities`: a NumPy array, or a SciPy `coo_array` if `sparse`."""
        rows = np.unique(self._facts.table(predicate, arity).rows, axis=0)
        shape = (len(self._facts.things),) * arity
        if sparse:
            coo_array = require("scipy.sparse", "learn").coo_array
            return coo_array((np.ones(len(rows), np.float32), tuple(rows.T)), shape=shape)
        if 4 * prod(shape) > limits.TENSOR_BYTES:
            raise PregroupError(f"the tensor of `{predicate}` has shape {shape}: ask for it with sparse=True")
        dense = np.zeros(shape, np.float32)
        dense[tuple(rows.T)] = 1
        return dense

    def evaluate(self, term: Term | str) -> bool:
        """Whether a closed formula is true."""
        evaluator, term = self._evaluator(term, "t")
        return evaluator.holds(term, {})

    def answer(self, question: Term | str) -> list[Member]:
        """The members of a set, such as the reading of a "who", "which" or "how many" question."""
        evaluator, term = self._evaluator(question, "e → t")
        return list(self._names(evaluator, evaluator.members([opened(term)], {})))

    def evidence(self, term: Term | str) -> list[Evidence]:
        """Why a formula is true or false: witnesses or counterexamples, from the widest quantifier in."""
        evaluator, term = self._evaluator(term, "t")
        return list(self._evidence(evaluator, term, {}))

    def _evaluator(self, term: Term | str, wanted: str) -> tuple[Evaluator, Term]:
        term = read_term(term) if isinstance(term, str) else term
        if not isinstance(term, Term):
            raise PregroupError(f"a world takes one term, such as readings[0], not {type(term).__name__}")
        check_closed(term)
        if (found := term.type) != wanted:
            advice = {"e → t": ": it is a question, so use answer()", "t": ": use evaluate()"}.get(found, "")
            raise PregroupError(f"the term has type {found}, not {wanted}{advice}")
        term = prepared(term if wanted == "t" else opened(term))
        if has_contexts(term):
            term = extensional(term, self._facts.states, self._facts.lists)
        return Evaluator(self._facts, self._number_range(), self._generic, term), term

    def _number_range(self) -> Iterator[Fraction]:
        yield from map(Fraction, range(max(100, len(self._facts.things)) + 1))
        yield from self._numbers
        for sizes in self._facts.measures.values():
            yield from sizes.values()

    def _names(self, evaluator: Evaluator, ids: Ids) -> Iterator[Member]:
        facts = self._facts
        for number in ids.tolist():
            if number < len(facts.things):
                yield facts.things[number]
            elif number < facts.size:
                yield f"a fact about {facts.things[facts.subjects[number]]}"
            else:
                value = evaluator.universe.values[number]
                yield int(value) if value.denominator == 1 else value

    def _evidence(self, evaluator: Evaluator, term: Term, bound: Bound) -> Iterator[Evidence]:
        holds = evaluator.holds(term, bound)
        if isinstance(term, Junction):
            deciding = [member for member in term.members if evaluator.holds(member, bound) == holds]
            for member in deciding if holds == (term.connective == "and") else deciding[:1]:
                yield from self._evidence(evaluator, member, bound)
        quantified = threshold(term)
        if not quantified or quantified[0].measure == "ratio′":
            return
        test, restrictor, scope = quantified[0], opened(quantified[1]), opened(quantified[2])
        if restrictor.body == TRUE and scope.variable not in scope.body.free:
            yield from self._evidence(evaluator, scope.body, bound)
            return
        among = evaluator.universe.range_of([restrictor, scope])
        members = evaluator.members([restrictor, scope], bound, among)
        at_least = test.comparison in ">≥" or (test.measure, test.bound) == ("ratio", Number(Fraction(1)))
        too_many = test.comparison in "<≤" or test.bound == Number(Fraction(0))
        role = "counterexample" if too_many and not at_least and not (holds and len(members)) else "witness"
        if not holds and at_least and test.measure == "ratio":
            failing = Lambda(scope.variable, negate(scope.body))
            role, members = "counterexample", evaluator.members([restrictor, failing], bound, among)
        yield Evidence(role, restrictor.variable, restrictor.body, tuple(self._names(evaluator, members)))
        if not len(members) and not holds:
            # A name's one bearer is no witness, and what follows says why.
            members = evaluator.members([restrictor], bound, among)
            members = members[: len(members) == 1]
        if len(members):
            chosen = Range(next_axis(bound), members[:1])
            yield from self._evidence(evaluator, scope.body, {**bound, scope.variable: chosen})
