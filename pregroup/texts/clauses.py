"""From the predicates of a sentence's `Analysis` to gates and frames."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from pregroup import limits
from pregroup.analysis import Argument, Modifier, Predicate
from pregroup.analysis.coreference import refers_to_nothing
from pregroup.analysis.coreference.pronouns import is_reflexive
from pregroup.texts.circuit import ROLES, Box, Frame, Gate, too_deep, walk
from pregroup.texts.descriptions import MODIFIED, UNMARKED, Choice, Phrases

Boxes = tuple[Box, ...]

# Tense, aspect and voice leave no trace in a circuit.
_TENSES = frozenset({"be", "have", "do", "get"})
_ADVERBS = ("advmod", "aux")
# A clause is repeated for each choice among its conjuncts, until that would take so many boxes.
_REPEATED_BOXES = 200


class Wrapper(NamedTuple):
    """A frame that is to go round a clause. One of lower `rank` goes nearer to the verb."""

    rank: tuple[int, bool, int]
    word: str
    choice: Choice | None = None
    other: Boxes | None = None


class Clauses:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases, self._predicates, self._tree = phrases, phrases.predicates, phrases.tree
        self._open: set[int] = set()

    def boxes(self) -> list[Box]:
        """Each clause that is in no frame, in the order of the verbs and after its nouns' descriptions.

        So a relative clause is a sentence of its own, and so is each of those that "and" joins.
        """
        framed = {id for each in self._predicates.values() for id in self._framed(each)}
        boxes: list[Box] = []
        for id, predicate in self._predicates.items():
            # "Following" may be a preposition.
            if id not in framed and self._tree.token(id).relation not in ("case", "mark"):
                joined = self._phrases.coordinator(self._conjuncts(id)) != "and"
                clause = self._coordination(id) if joined else self._clause(predicate)
                boxes += [*self._phrases.descriptions(), *clause]
        return boxes + self._phrases.leftovers()

    def _conjuncts(self, id: int) -> tuple[int, ...]:
        found = self._phrases.analysis.conjuncts(id)
        return (id, *(word for word in found if word != id and word in self._predicates))

    def _framed(self, predicate: Predicate) -> Iterator[int]:
        """The predicates that one holds in its frames."""
        if self._phrases.coordinator(conjuncts := self._conjuncts(predicate.word)) != "and":
            yield from conjuncts[1:]
        parts: list[Argument | Modifier] = [*predicate.arguments, *self._modifiers(predicate)]
        for part in parts:
            if self._is_clause(part):
                yield from self._conjuncts(part.word)

    def _is_clause(self, part: Argument | Modifier) -> bool:
        if part.word not in self._predicates or part.source in MODIFIED:
            return False
        return isinstance(part, Argument) or self._tree.token(part.word).relation == "advcl"

    def _modifiers(self, predicate: Predicate) -> tuple[Modifier, ...]:
        """Those of the clause, and those of the word that it says of its subject."""
        own = self._phrases.analysis.modifiers(predicate.word) if predicate.copula else ()
        found = tuple(dict.fromkeys((*predicate.modifiers, *own)))
        if self._phrases.is_property(predicate.word):
            return found
        return tuple(each for each in found if not self._tree.token(each.word).relation.startswith("nmod"))

    def _coordination(self, id: int) -> Boxes:
        conjuncts = self._conjuncts(id)
        holes = tuple(self._clause(self._predicates[word]) for word in conjuncts)
        word = self._phrases.coordinator(conjuncts)
        return tuple(box for hole in holes for box in hole) if word == "and" else (Frame(word, (), holes),)

    def _clause(self, predicate: Predicate) -> Boxes:
        if len(self._open) > limits.FRAME_NESTING:
            raise too_deep()
        self._open.add(predicate.word)
        phrases, id = self._phrases, predicate.word
        word, places, holes = phrases.word(predicate.verb), [], []
        for argument in predicate.arguments:
            if not self._is_clause(argument):
                role = argument.role if argument.role in ROLES else "object"
                empty = refers_to_nothing(self._tree, self._tree.token(argument.word))
                if argument.role != "expletive" and not empty:
                    places.append((role, phrases.choice(argument)))
            elif argument.source in ("own", "remnant") and argument.word not in self._open:
                holes.append(self._coordination(argument.word))
        if not phrases.is_property(id) and predicate.verb == id:
            word = phrases.place_marker(id) or "be"
            places.append(("object", Choice(phrases.own(id))))
        modifiers = self._modifiers(predicate)
        subjects = places[0][1].wires if places and phrases.is_property(id) else ()
        qualities = tuple(box for each in modifiers for box in phrases.qualities(each, subjects))
        wrappers = sorted(self._wrappers(modifiers, id), key=lambda wrapper: wrapper.rank)
        self._open.remove(id)
        return _distributed(word, places, tuple(holes), qualities, wrappers)

    def _wrappers(self, modifiers: tuple[Modifier, ...], verb: int) -> Iterator[Wrapper]:
        """Phrases go round the verb, then adverbs and modals, then other clauses."""
        phrases, pending = self._phrases, [(modifier, modifier.word) for modifier in modifiers]
        for modifier, place in pending:
            token, nearness = self._tree.token(modifier.word), (place < verb, abs(place - verb))
            relation = token.relation.partition(":")[0]
            marker = phrases.word(modifier.marker) if modifier.marker else ""
            if self._is_clause(modifier):
                if token.id not in self._open:
                    yield Wrapper((2, *nearness), marker or "while", other=self._coordination(token.id))
            elif token.text.lower() in ("this", "that") and relation == "obl" and modifier.source == "own":
                yield Wrapper((1, *nearness), f"{marker} {token.text.lower()}".lstrip())
            elif is_reflexive(token) and not marker:
                yield Wrapper((1, *nearness), "oneself")
            elif relation in ("obl", "nmod") or modifier.source in MODIFIED:
                word = "of" if phrases.is_possessor(modifier) else marker or UNMARKED
                yield Wrapper((0, *nearness), word, phrases.choice(modifier))
            elif relation in _ADVERBS or (relation == "det" and token.lemma == "not"):
                for id in phrases.analysis.conjuncts(token.id):
                    if not (relation == "aux" and phrases.word(id) in _TENSES):
                        yield Wrapper((1, *nearness), phrases.word(id))
                    pending += [(each, place) for each in phrases.analysis.modifiers(id)]


def _distributed(
    word: str,
    places: list[tuple[str, Choice]],
    holes: tuple[Boxes, ...],
    more: Boxes,
    wrappers: list[Wrapper],
) -> Boxes:
    """A clause once for each choice among its conjuncts: "Ann and Bob left" is "Ann left. Bob left"."""
    choices = [choice for _, choice in places] + [each.choice for each in wrappers if each.choice]

    def clause(chosen: tuple[tuple[int, ...], ...]) -> Boxes:
        roles = tuple(role for (role, _), wires in zip(places, chosen, strict=False) for _ in wires)
        own, rest = sum(chosen[: len(places)], ()), iter(chosen[len(places) :])
        core = Frame(word, own, holes, _unusual(roles)) if holes else Gate(word, own, _unusual(roles))
        boxes = (*more, core)
        for wrapper in wrappers:
            wires = next(rest) if wrapper.choice else ()
            inside = (boxes,) if wrapper.other is None else (boxes, wrapper.other)
            boxes = (Frame(wrapper.word, wires, inside, _unusual(("subject",) * len(wires))),)
        return boxes

    whole = clause(tuple(choice.wires for choice in choices))
    copies = prod(len(choice.wires) for choice in choices)
    if copies * sum(1 for _ in walk(whole)) > _REPEATED_BOXES or copies == 1:
        return whole
    # "Ann and Bob are in the park or the school" leaves each of them a choice.
    boxes: list[Box] = []
    for each in product(*([None] if c.either else [(wire,) for wire in c.wires] for c in choices)):
        options = (
            [wires] if wires else [(w,) for w in c.wires] for wires, c in zip(each, choices, strict=True)
        )
        first, *others = map(clause, product(*options))
        boxes += [Frame("or", (), (first, *others))] if others else first
    return tuple(boxes)


def _unusual(roles: tuple[str, ...]) -> tuple[str, ...]:
    return () if roles == ROLES[: len(roles)] else roles
