"""From the facts in a `Structure` to each predicate with its arguments, and each word with its modifiers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from pregroup.analysis.constructions.voice import active_roles
from pregroup.analysis.structure import Structure

Source: TypeAlias = Literal["own", "pronoun", "gap", "shared", "control", "understood", "remnant"]

_ORDER = ("subject", "object", "indirect", "clause", "other", "expletive")


class Argument(NamedTuple):
    """The `word` that has a `role` in the active: subject, object, indirect, clause, other or expletive.

    `surface` is its role as the sentence stands, which differs in a passive, where "agent" is the phrase with
    "by", and for the recipient in "gave it to Bob", which is "oblique". `source` says how it came:

    | source     | example                 | `via`                           |
    |------------|-------------------------|---------------------------------|
    | own        | ALICE sleeps            | 0                               |
    | pronoun    | the MAN who sleeps      | the relative pronoun            |
    | gap        | the BOOK I read         | the head of the relative clause |
    | shared     | ALICE sings and dances  | the conjunct that has it        |
    | control    | ALICE wants to sleep    | the predicate above             |
    | understood | ALICE left, smiling     | the predicate or noun modified  |
    | remnant    | … and BOB coffee        | 0                               |
    """

    role: str
    word: int
    surface: str
    source: Source = "own"
    via: int = 0


class Modifier(NamedTuple):
    """The `word` that heads a modifier, and its preposition or subordinator, or 0.

    `source` and `via` are as in an `Argument`: in "the house in which she lives", "house" modifies "lives".
    """

    word: int
    marker: int = 0
    source: Source = "own"
    via: int = 0


class Predicate(NamedTuple):
    """A verb, or whatever else is said of a subject. `word` is the head of its clause in the tree.

    `verb` is the token that names it, which is another only where it is elided. `modifiers` are those of the
    clause, auxiliaries and negations among them. A `raising` verb hands its subject to its complement, and
    has none. A role that nothing fills, such as a passive's missing agent, has no argument.
    """

    word: int
    verb: int
    lemma: str
    arguments: tuple[Argument, ...]
    modifiers: tuple[Modifier, ...]
    copula: int = 0
    passive: bool = False
    raising: bool = False
    negated: bool = False

    def argument(self, role: str) -> Argument | None:
        """The first argument that has a role."""
        return next((argument for argument in self.arguments if argument.role == role), None)


class Resolution:
    """Follows the facts of a structure from the root downwards, until each role has a word."""

    def __init__(self, sentence: Structure) -> None:
        self.sentence = sentence
        #: A copular clause goes by its complement, as in the tree, unless that is a clause itself.
        self._copulas = {
            word: copula for copula, word in sentence.complements.items() if not sentence.is_a(word, "verb")
        }
        self._names = {copula: word for word, copula in self._copulas.items()}
        self.antecedents = {
            pronoun: self._noun_of(sentence.first_conjunct(clause))
            for pronoun, clause in sentence.pronouns.items()
        }
        self._gaps = {gap.word: (clause, gap) for clause, gap in sentence.gaps.items()}
        #: Each predicate's arguments in their surface roles.
        self.surface: dict[int, list[Argument]] = {}
        self.modifiers: dict[int, tuple[Modifier, ...]] = {}
        self._clausal: dict[int, tuple[Modifier, ...]] = {}
        predicates = [predicate for id in sentence.downwards() if (predicate := self._visit(id))]
        self.predicates = {predicate.word: predicate for predicate in sorted(predicates)}

    def name(self, id: int) -> int:
        return self._names.get(id, id)

    def _noun_of(self, clause: int) -> int:
        return self.name(self.sentence.heads[clause])

    def _visit(self, id: int) -> Predicate | None:
        sentence, word = self.sentence, self.name(id)
        self.modifiers[id] = modifiers = (*self._modifiers(id),)
        if id in self._copulas:
            return None
        arguments = [*self._own(id), *(self._own(word) if word != id else ())]
        filled = {argument.surface for argument in arguments}
        for argument in self._supplied(id, word):
            if argument.surface not in filled and not (
                argument.surface == "subject" and "expletive" in filled
            ):
                filled.add(argument.surface)
                arguments.append(argument)
        if not (arguments or sentence.is_a(id, "verb") or id in sentence.remnants or word != id):
            return None
        if sentence.rules[id].auxiliary and not arguments:
            return None
        self.surface[word] = arguments
        verb = sentence.heads[id] if id in sentence.remnants else id
        if verb != id:
            modifiers = (*self._remnant_modifiers(id),)
        self._clausal[id] = modifiers
        return self._predicate(id, verb, arguments, modifiers)

    def _predicate(
        self, id: int, verb: int, surface: list[Argument], modifiers: tuple[Modifier, ...]
    ) -> Predicate:
        sentence = self.sentence
        passive = verb in sentence.passives
        controls = any(sentence.controllers.get(other) == "subject" for other in sentence.dependents[verb])
        raising = controls and sentence.is_a(verb, "raising")
        if recipient := self._recipient(verb, surface, modifiers):
            modifiers = tuple(modifier for modifier in modifiers if modifier is not recipient)
        roles = active_roles([argument.surface for argument in surface], passive)
        arguments = [
            argument._replace(role=roles[argument.surface])
            for argument in surface
            if not (raising and argument.surface == "subject")
        ]
        if recipient:
            arguments.append(Argument("indirect", recipient.word, "oblique", recipient.source, recipient.via))
        arguments.sort(key=lambda argument: _ORDER.index(argument.role))
        name = self.name(verb)
        return Predicate(
            self.name(id),
            name,
            " ".join(sentence.lemmas[token] for token in (name, *sentence.fixed.get(name, ()))),
            tuple(arguments),
            modifiers,
            verb if verb in sentence.complements else 0,
            passive,
            raising,
            sum(sentence.is_a(modifier.word, "negation") for modifier in modifiers) % 2 == 1,
        )

    def _filler(self, id: int, source: Source = "own") -> tuple[int, Source, int]:
        """The word that a dependent stands for, with its source and its way."""
        return (self.antecedents[id], "pronoun", id) if id in self.antecedents else (self.name(id), source, 0)

    def _own(self, head: int) -> Iterator[Argument]:
        sentence = self.sentence
        remnants = sentence.remnants.get(head)
        for id, rule in (
            sorted(remnants.items())
            if remnants
            else ((id, sentence.rules[id]) for id in sentence.dependents[head])
        ):
            if rule.attach == "argument" and not rule.marked and id not in self._copulas:
                word, source, via = self._filler(id, "remnant" if remnants else "own")
                role = "clause" if sentence.complements.get(head) == id else rule.role
                yield Argument(role, word, role, source, via)

    def _supplied(self, id: int, word: int) -> Iterator[Argument]:
        """The arguments that come from outside a clause, the surest first."""
        sentence = self.sentence
        head = self.name(sentence.heads[id])
        above = self.surface.get(head, ())
        if id in self._gaps and (role := self._gaps[id][1].role):
            clause = self._gaps[id][0]
            yield Argument(role, self._noun_of(clause), role, "gap", self.name(clause))
        if id in sentence.controllers:
            for argument in above:
                if argument.surface == sentence.controllers[id]:
                    yield Argument("subject", argument.word, "subject", "control", head)
        if id in sentence.sharing and sentence.heads[id] not in self._copulas:
            for argument in above:
                if argument.surface in sentence.sharing[id].roles:
                    yield argument._replace(source="shared", via=head)
        elif id in sentence.sharing:
            # "Alice is tall and thin": the second adjective has the first one's subject, and no more.
            for argument in above:
                if argument.surface == "subject":
                    yield argument._replace(source="shared", via=head)
        yield from self._understood(id, head)

    def _understood(self, id: int, head: int) -> Iterator[Argument]:
        """The subject of a participle or an infinitive that is no complement: "Alice left to buy milk"."""
        sentence = self.sentence
        attach = sentence.rules[id].attach
        tensed = sentence.is_a(id, "finite") or any(
            sentence.is_a(other, "finite")
            for other in sentence.dependents[id]
            if sentence.rules[other].auxiliary
        )
        if not head or tensed or not sentence.is_a(id, "verb") or sentence.rules[id].auxiliary:
            return
        if attach == "modifier" and not sentence.is_a(sentence.heads[id], "verb"):
            yield Argument("subject", head, "subject", "understood", head)
        elif attach == "adjunct" and sentence.rules[id].rank < _LOOSELY_JOINED:
            for argument in self.surface.get(head, ()):
                if argument.surface == "subject":
                    yield Argument("subject", argument.word, "subject", "understood", head)

    def _modifier(self, id: int, source: Source = "own") -> Modifier:
        word, source, via = self._filler(id, source)
        return Modifier(word, self.sentence.dependent(id, "marker"), source, via)

    def _modifiers(self, head: int) -> Iterator[Modifier]:
        sentence = self.sentence
        clause, gap = self._gaps.get(head, (0, None))
        for id in sentence.dependents[head]:
            rule = sentence.rules[id]
            modifies = rule.attach in ("modifier", "adjunct", "relative") or rule.marked
            if modifies and id not in sentence.remnants.get(head, ()) and not (gap and id == gap.preposition):
                yield self._modifier(id)
        if gap and not gap.role:
            yield Modifier(self._noun_of(clause), gap.preposition, "gap", self.name(clause))
        if head in sentence.sharing and head not in sentence.remnants:
            yield from self._shared_words(head)

    def _shared_words(self, id: int) -> Iterator[Modifier]:
        first = self.name(self.sentence.heads[id])
        return (Modifier(word, 0, "shared", first) for word in self.sentence.sharing[id].words)

    def _remnant_modifiers(self, conjunct: int) -> Iterator[Modifier]:
        for id, rule in sorted(self.sentence.remnants[conjunct].items()):
            if rule.attach != "argument" or rule.marked:
                yield self._modifier(id, "remnant")
        yield from self._shared_words(conjunct)

    def _recipient(
        self, verb: int, surface: list[Argument], modifiers: tuple[Modifier, ...]
    ) -> Modifier | None:
        """The "to Bob" of "gave a book to Bob", which has the role of "Bob" in "gave Bob a book"."""
        sentence, roles = self.sentence, [argument.surface for argument in surface]
        given = ("object" in roles) != (verb in sentence.passives)
        if not sentence.is_a(verb, "dative") or "indirect" in roles or not given:
            return None
        return next(
            (each for each in modifiers if each.marker and sentence.is_a(each.marker, "recipient")), None
        )


# From this rank, a dependent stands beside its head's subject and not under it: a parenthesis, a list.
_LOOSELY_JOINED = 55
