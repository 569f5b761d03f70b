"""From the predicates of a sentence's `Analysis` to gates and frames."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from pregroup import limits
from pregroup.analysis import Argument, Modifier, Predicate
from pregroup.analysis.coreference import refers_to_nothing
from pregroup.analysis.coreference.pronouns import is_reflexive
from pregroup.analysis.symbols import is_symbol
from pregroup.errors import PregroupError
from pregroup.texts.choices import Boxes, Choice, Part, dual, joined
from pregroup.texts.circuit import ROLES, Box, Frame, Gate, too_deep, walk
from pregroup.texts.descriptions import MODIFIED, UNMARKED, Phrases

# Tense, aspect and voice leave no trace in a circuit.
_TENSES = frozenset({"be", "have", "do", "get"})
_ADVERBS = ("advmod", "aux", "discourse")
# A clause is repeated for each choice among its conjuncts, until that would take so many boxes.
_REPEATED_BOXES = 200


class Wrapper(NamedTuple):
    """A frame that is to go round a clause. One of lower `rank` goes nearer to the verb."""

    rank: tuple[int, bool, int]
    choice: Choice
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
                clause = self._coordination(id) if self._is_joined(id) else self._clause(predicate)
                boxes += [*self._phrases.descriptions(), *clause]
        return boxes + self._phrases.leftovers()

    def _conjuncts(self, id: int) -> tuple[int, ...]:
        found = self._phrases.analysis.conjuncts(id)
        return (id, *(word for word in found if word != id and word in self._predicates))

    def _is_joined(self, id: int) -> bool:
        """Whether a clause and its conjuncts are more than one after another."""
        conjuncts = self._conjuncts(id)
        facts = [each for each in self._phrases.analysis.coordination(id) if each.word in conjuncts]
        return bool(self._phrases.coordinator(conjuncts)) or any(
            each.kind == "or" or each.denial for each in facts
        )

    def _framed(self, predicate: Predicate) -> Iterator[int]:
        """The predicates that one holds in its frames."""
        if self._is_joined(predicate.word):
            yield from self._conjuncts(predicate.word)[1:]
        parts: list[Argument | Modifier] = [*predicate.arguments, *self._modifiers(predicate)]
        for part in parts:
            if self._is_clause(part):
                yield from self._conjuncts(part.word)

    def _is_clause(self, part: Argument | Modifier) -> bool:
        if not self._phrases.is_clause(part.word) or part.source in MODIFIED:
            return False
        return isinstance(part, Argument) or self._tree.token(part.word).relation == "advcl"

    def _modifiers(self, predicate: Predicate) -> tuple[Modifier, ...]:
        """Those of the clause, and those of the word that it says of its subject."""
        own = self._phrases.analysis.modifiers(predicate.word) if predicate.copula else ()
        found = self._phrases.unjoined(predicate.word, (*predicate.modifiers, *own))
        if self._phrases.is_property(predicate.word):
            return found
        return tuple(each for each in found if not self._tree.token(each.word).relation.startswith("nmod"))

    def _coordination(self, id: int) -> Boxes:
        conjuncts = self._conjuncts(id)
        holes = tuple(self._clause(self._predicates[word]) for word in conjuncts)
        if word := self._phrases.coordinator(conjuncts):
            return (Frame(word, (), holes),)
        facts = [*map(self._phrases.analysis.conjunct, conjuncts)]
        for place, word_id in enumerate(conjuncts):
            # Each has the negation that is over them: "does not sing or dance".
            modifiers = self._modifiers(self._predicates[word_id])
            if any(each.source == "shared" and self._negates(each) for each in modifiers):
                facts[place] = dual(facts[place])
        return joined(zip(facts, holes, strict=True))

    def _negates(self, modifier: Modifier) -> bool:
        return self._phrases.analysis.structure.is_a(modifier.word, "negation")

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
            places.append(("object", Choice.of(phrases.own(id))))
        modifiers = self._modifiers(predicate)
        subjects = places[0][1].wires if places and phrases.is_property(id) else ()
        words = (each for each in modifiers if not is_symbol(self._tree.token(each.word)))
        qualities = tuple(box for each in words for box in phrases.qualities(each, subjects))
        wrappers = sorted(self._wrappers(modifiers, id), key=lambda wrapper: wrapper.rank)
        self._open.remove(id)
        if predicate.negated and (negations := [each.word for each in modifiers if self._negates(each)]):
            places = [(role, _outside(choice, min(negations))) for role, choice in places]
            wrappers = [each._replace(choice=each.choice.negated()) for each in wrappers]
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
                    yield Wrapper(
                        (2, *nearness), Choice.of((), marker or "while"), other=self._coordination(token.id)
                    )
            elif token.text.lower() in ("this", "that") and relation == "obl" and modifier.source == "own":
                yield Wrapper((1, *nearness), Choice.of((), f"{marker} {phrases.word(token.id)}".lstrip()))
            elif is_reflexive(token) and not marker:
                yield Wrapper((1, *nearness), Choice.of((), "oneself"))
            elif relation in ("obl", "nmod") or modifier.source in MODIFIED:
                word = "of" if phrases.is_possessor(modifier) else marker or UNMARKED
                yield Wrapper((0, *nearness), phrases.choice(modifier, word))
            elif relation in _ADVERBS or is_symbol(token) or (relation == "det" and token.lemma == "not"):
                conjuncts = phrases.analysis.coordination(token.id)
                parts = tuple(Part(each, (), phrases.word(each.word)) for each in conjuncts)
                if not (relation == "aux" and parts[0].word in _TENSES):
                    yield Wrapper((1, *nearness), Choice(parts))
                for id in phrases.analysis.conjuncts(token.id):
                    pending += [
                        (each, place) for each in phrases.unjoined(id, phrases.analysis.modifiers(id))
                    ]


def _outside(choice: Choice, negation: int) -> Choice:
    """A choice that follows a negation is under it, and the circuit negates each of its clauses instead."""
    return choice.negated() if choice.parts[0][0].word > negation else choice


def _distributed(
    word: str,
    places: list[tuple[str, Choice]],
    holes: tuple[Boxes, ...],
    more: Boxes,
    wrappers: list[Wrapper],
) -> Boxes:
    """A clause once for each choice among its conjuncts: "Ann and Bob left" is "Ann left. Bob left"."""
    choices = [choice for _, choice in places] + [each.choice for each in wrappers]

    def clause(chosen: list[Choice]) -> Boxes:
        roles = tuple(role for (role, _), each in zip(places, chosen, strict=False) for _ in each.wires)
        own = tuple(wire for each in chosen[: len(places)] for wire in each.wires)
        core = Frame(word, own, holes, _unusual(roles)) if holes else Gate(word, own, _unusual(roles))
        boxes = (*more, core)
        for wrapper, each in zip(wrappers, chosen[len(places) :], strict=True):
            inside = (boxes,) if wrapper.other is None else (boxes, wrapper.other)
            boxes = (Frame(each.word, each.wires, inside, _unusual(("subject",) * len(each.wires))),)
        return boxes

    # "Ann and Bob are in the park or the school" leaves each of them a choice.
    order = sorted(range(len(choices)), key=lambda place: choices[place].has_alternatives)
    if not (varying := [place for place in order if choices[place].copies > 1]):
        return clause(choices)
    if len(varying) > limits.CLAUSE_CHOICES:
        raise PregroupError(
            f"a clause of a circuit may have {limits.CLAUSE_CHOICES} coordinated phrases at most"
        )
    together = prod(each.copies for each in choices) * sum(1 for _ in walk(clause(choices))) > _REPEATED_BOXES

    def spread(chosen: dict[int, Choice]) -> Boxes:
        if len(chosen) == len(varying):
            return clause([chosen.get(place, choice) for place, choice in enumerate(choices)])
        place = varying[len(chosen)]
        return choices[place].spread(lambda each: spread(chosen | {place: each}), together)

    return spread({})


def _unusual(roles: tuple[str, ...]) -> tuple[str, ...]:
    return () if roles == ROLES[: len(roles)] else roles
