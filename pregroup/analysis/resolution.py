"""Following the facts of a `Structure` from the root downwards, until each role has a word."""

from __future__ import annotations

from collections.abc import Iterator

from pregroup.analysis.constructions.understood import understood
from pregroup.analysis.constructions.voice import active_roles
from pregroup.analysis.predicates import Argument, Conjunct, Modifier, Predicate, Source
from pregroup.analysis.scheme import Rule
from pregroup.analysis.structure import Structure

_ORDER = ("subject", "object", "indirect", "clause", "other", "expletive")
_MODIFYING = ("modifier", "adjunct", "relative")
_PREDICATING = frozenset(["VERB", "AUX", "ADJ"])


class Resolution:
    """A sentence's `predicates`, its words' `modifiers`, and its relative pronouns' `antecedents`."""

    def __init__(self, sentence: Structure) -> None:
        self.sentence = sentence
        #: A copular clause goes by its complement, as in the tree, unless that is a clause itself.
        self.copulas = {
            word: copula for copula, word in sentence.complements.items() if not sentence.is_a(word, "verb")
        }
        self._names = {copula: word for word, copula in self.copulas.items()}
        self.antecedents = {
            pronoun: self._head(sentence.first_conjunct(clause))
            for pronoun, clause in sentence.pronouns.items()
        }
        self._gaps = {gap.word: (clause, gap) for clause, gap in sentence.gaps.items()}
        self.modifiers: dict[int, tuple[Modifier, ...]] = {}
        # Each predicate's arguments, by the roles that they have as the sentence stands.
        self._surface: dict[int, list[Argument]] = {}
        predicates = []
        for id in sentence.downwards():
            if sentence.dependents[id] or id in sentence.sharing or id in self._gaps:
                self.modifiers[id] = (*self._modifiers(id),)
            if id not in self.copulas and (predicate := self._predicate(id)):
                predicates.append(predicate)
        self.predicates = {predicate.word: predicate for predicate in sorted(predicates)}

    def name(self, id: int) -> int:
        """The token by which a word goes: its own, or for a copula its complement's."""
        return self._names.get(id, id)

    @property
    def firsts(self) -> list[int]:
        """The first conjunct of each coordination."""
        return sorted({self.name(self.sentence.first_conjunct(id)) for id in self.sentence.sharing})

    def conjunct(self, word: int) -> Conjunct:
        """A word as a conjunct. "Neither Ann nor Bob" is "not Ann, and not Bob"."""
        sentence, copula = self.sentence, self.copulas.get(word, word)
        id = word if word in sentence.sharing else copula
        first = sentence.heads[id] if id in sentence.sharing else 0
        is_or = id in sentence.alternatives and not sentence.wide_denial(first)
        denials = (
            find(each) for find in (sentence.wide_denial, sentence.denials.get) for each in (word, copula)
        )
        is_bracketed = first in sentence.sharing or self.copulas.get(first) in sentence.sharing
        return Conjunct(
            word, "or" if is_or else "and", next(filter(None, denials), 0), self.name(first) * is_bracketed
        )

    def _head(self, id: int) -> int:
        return self.name(self.sentence.heads[id])

    def _filler(self, id: int, source: Source) -> tuple[int, Source, int]:
        """The word that a dependent stands for, with its source and its way."""
        return (self.antecedents[id], "pronoun", id) if id in self.antecedents else (self.name(id), source, 0)

    def _predicate(self, id: int) -> Predicate | None:
        sentence, word = self.sentence, self.name(id)
        surface = self._arguments(id)
        is_verb = sentence.is_a(id, "verb") and not sentence.rules[sentence.first_conjunct(id)].auxiliary
        if not (surface or is_verb or word != id or id in sentence.remnants):
            return None
        self._surface[word] = surface
        verb, modifiers = id, self.modifiers.get(id, ())
        if id in sentence.remnants:
            verb, modifiers = sentence.heads[id], (*self._remnant_modifiers(id),)
        if word != id and (denial := self.conjunct(word).denial) in sentence.dependents[word]:
            modifiers += (Modifier(denial),)
        passive = verb in sentence.passives
        roles = active_roles([argument.surface for argument in surface], passive)
        arguments = [Argument(roles[each.surface], *each[1:]) for each in surface]
        if raised := self._raised(verb, arguments):
            arguments.remove(raised)
        if recipient := self._recipient(verb, roles, modifiers):
            modifiers = tuple(modifier for modifier in modifiers if modifier is not recipient)
            arguments.append(Argument("indirect", recipient.word, "oblique", recipient.source, recipient.via))
        arguments.sort(key=lambda argument: _ORDER.index(argument.role))
        name = self.name(verb)
        lemma = sentence.lemmas[name]
        copula = verb if verb in sentence.complements else 0
        negations = {modifier.word for modifier in modifiers if sentence.is_a(modifier.word, "negation")}
        negated = len(negations.union([self.conjunct(word).denial]) - {0}) % 2 == 1
        return Predicate(word, name, lemma, tuple(arguments), modifiers, copula, passive, negated, raised)

    def _raised(self, verb: int, arguments: list[Argument]) -> Argument | None:
        """The subject that a raising verb hands to its complement."""
        sentence = self.sentence
        if sentence.is_a(verb, "raising") and "subject" in map(
            sentence.controllers.get, sentence.dependents[verb]
        ):
            return next((argument for argument in arguments if argument.surface == "subject"), None)
        return None

    def _recipient(
        self, verb: int, roles: dict[str, str], modifiers: tuple[Modifier, ...]
    ) -> Modifier | None:
        """The "to Bob" of "gave a book to Bob", which has the role of "Bob" in "gave Bob a book"."""
        sentence = self.sentence
        given = "object" in roles.values() and "indirect" not in (*roles, *roles.values())
        if given and sentence.is_a(verb, "dative"):
            return next((each for each in modifiers if sentence.is_a(each.marker, "recipient")), None)
        return None

    def _arguments(self, id: int) -> list[Argument]:
        """A word's own arguments, and then those from outside its clause for which it has room."""
        sentence = self.sentence
        arguments = [*self._own(id)] if sentence.dependents[id] else []
        if id in self._names:
            arguments += self._own(self._names[id])
        joined = id in sentence.controllers or id in sentence.sharing or id in self._gaps
        if joined or sentence.tags[id] in _PREDICATING:
            filled = {"subject" if each.surface == "expletive" else each.surface for each in arguments}
            for argument in self._supplied(id):
                if argument.surface not in filled:
                    filled.add(argument.surface)
                    arguments.append(argument)
        return arguments

    def _phrases(self, head: int) -> list[tuple[int, Rule]]:
        """A word's dependents with their rules or, for a gapped clause, its remnants."""
        sentence = self.sentence
        if head in sentence.remnants:
            return sorted(sentence.remnants[head].items())
        return [(id, sentence.rules[id]) for id in sentence.dependents[head]]

    def _own(self, head: int) -> Iterator[Argument]:
        source: Source = "remnant" if head in self.sentence.remnants else "own"
        for id, rule in self._phrases(head):
            if rule.attach == "argument" and not rule.marked and id not in self.copulas:
                role = "clause" if self.sentence.complements.get(head) == id else rule.role
                word, how, via = self._filler(id, source)
                yield Argument(role, word, role, how, via)

    def _supplied(self, id: int) -> Iterator[Argument]:
        """The arguments that come from outside a clause, the surest first."""
        sentence, head = self.sentence, self._head(id)
        if id in self._gaps and (role := self._gaps[id][1].role):
            clause = self._gaps[id][0]
            yield Argument(role, self._head(clause), role, "gap", self.name(clause))
        if id in sentence.controllers:
            yield from self._from(head, sentence.controllers[id], "subject", "control")
        if id in sentence.sharing:
            roles = sentence.sharing[id].roles
            # What an adjective takes, or a copula says, is its own: "is able to sing, and dances".
            copular = head in self.copulas or sentence.heads[id] in sentence.complements
            for role in sorted(roles & {"subject"} if copular else roles):
                yield from self._from(head, role, role, "shared")
        elif found := understood(sentence, id):
            if found.supplier:
                yield from self._from(head, found.supplier, found.role, "understood")
            else:
                yield Argument(found.role, head, found.role, "understood", head)

    def _from(self, head: int, supplier: str, role: str, source: Source) -> list[Argument]:
        """The argument that the predicate above has as its `supplier`, if any, in another role."""
        above = self._surface.get(head, ())
        return [Argument(role, each.word, role, source, head) for each in above if each.surface == supplier][
            -1:
        ]

    def _modifier(self, id: int, source: Source = "own") -> Modifier:
        word, source, via = self._filler(id, source)
        return Modifier(word, self.sentence.dependent(id, "marker"), source, via)

    def _modifiers(self, head: int) -> Iterator[Modifier]:
        sentence = self.sentence
        clause, gap = self._gaps.get(head, (0, None))
        remnants = sentence.remnants.get(head, ())
        for id in sentence.dependents[head]:
            rule = sentence.rules[id]
            stranded = gap and id == gap.preposition
            if (rule.attach in _MODIFYING or rule.marked) and not stranded and id not in remnants:
                yield self._modifier(id)
        if gap and not gap.role:
            yield Modifier(self._head(clause), gap.preposition, "gap", self.name(clause))
        if head in sentence.sharing and not remnants:
            yield from self._shared_modifiers(head)

    def _remnant_modifiers(self, conjunct: int) -> Iterator[Modifier]:
        for id, rule in self._phrases(conjunct):
            if rule.attach != "argument" or rule.marked:
                yield self._modifier(id, "remnant")
        yield from self._shared_modifiers(conjunct)

    def _shared_modifiers(self, id: int) -> Iterator[Modifier]:
        sentence, first = self.sentence, self.sentence.heads[id]
        shared = [*sentence.sharing[id].words]
        if sentence.is_a(id, "verb") and sentence.is_a(first, "verb"):
            # What follows all the verbs is said of each: "was born and raised in Paris".
            later = [other for other in sentence.dependents[first] if other > id]
            shared += [other for other in later if sentence.rules[other].attach in ("modifier", "adjunct")]
            if id not in sentence.pronouns.values():
                # So is a fronted relative: "the house in which she lives and works".
                fronted = (each for each in self.modifiers.get(first, ()) if each.source == "pronoun")
                yield from (each._replace(source="shared", via=self.name(first)) for each in fronted)
        elif (
            first in self.copulas
            and not sentence.having(id, "adversative")
            and not sentence.having(id, "negation")
        ):
            # A copula's auxiliaries and negation are over all that it says: "may not be rich or happy".
            clausal = sentence.dependents[self.copulas[first]]
            shared += [
                other
                for other in clausal
                if sentence.rules[other].auxiliary or sentence.is_a(other, "negation")
            ]
        for other in shared:
            yield Modifier(self.name(other), sentence.dependent(other, "marker"), "shared", self.name(first))
