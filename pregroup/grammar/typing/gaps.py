"""Relative clauses, questions and topics: what is fronted, and the gap that it leaves.

A fronted word is hung from the clause that it introduces. A wire then runs down to the word that lacks it,
through the phrases between, and so crosses nothing.
"""

from __future__ import annotations

from pregroup.grammar.definition.rules import Rule
from pregroup.grammar.typing.phrases import Phrases

_PRONOUN = Rule("pronoun", 1000)
_POSSESSED = Rule("possessed")
_PIED = Rule("pied")
_QUESTION = Rule("question", 78)
_FRONTED = Rule("argument", 78, role="gap")
_SUBORDINATOR = Rule("marker", 80)
_STRANDED = Rule("modifier", 40)

_OPEN_TO_GAPS = ("argument", "adjunct", "modifier")


class Gaps:
    """Finds the gaps of a sentence, and moves the fronted words in `phrases`."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        #: Each relative clause that has a gap, with the gap's side: 1 left, -1 right, 0 in "in which".
        self.relatives: dict[int, int] = {}
        #: The phrases through which a gap's wire runs on its way down from its clause.
        self.carriers: set[int] = set()
        #: The words that lack something, each with its role.
        self.roles: dict[int, str] = {}
        self._clauses: set[int] = set()
        if phrases.movers:
            self._find()

    def _find(self) -> None:
        phrases = self._phrases
        movers, rules = phrases.movers, phrases.rules
        introduced = {self._lift_pronoun(id) for id in movers if phrases.is_a(id, "relative_pronoun")}
        for id in movers:
            if rules[id].attach == "relative" and id not in introduced:
                self._find_silent_gap(id)
        for id in movers:
            head = phrases.heads[id]
            if phrases.is_a(id, "question_word"):
                determines = rules[id].attach == "modifier" and head > id and not phrases.is_a(head, "verb")
                self._front(head if determines else id)
            elif self._is_stranded(id):
                self._front(head)
            elif rules[id].attach == "argument" and id < phrases.heads[head] < head:
                self._front(id)

    def _is_stranded(self, id: int) -> bool:
        """Whether a word is a preposition that its noun's own head has come between."""
        heads = self._phrases.heads
        return self._phrases.rules[id].attach == "marker" and 0 < heads[id] < heads[heads[id]] < id

    def _stranded(self, phrase: int) -> list[int]:
        return [id for id in self._phrases.dependents[phrase] if self._is_stranded(id)]

    def _open(self, clause: int, holder: int) -> bool:
        """Lay a gap's way from a clause down to the phrase that holds it, unless another gap is there."""
        phrases = self._phrases
        path = [holder]
        while path[-1] != clause:
            if phrases.rules[path[-1]].attach not in _OPEN_TO_GAPS:
                return False
            path.append(phrases.heads[path[-1]])
        if not (self.carriers.isdisjoint(path) and self._clauses.isdisjoint(path)):
            return False
        self.carriers.update(path[:-1])
        self._clauses.add(clause)
        return True

    def _strand(self, preposition: int, head: int) -> None:
        self._phrases.move(preposition, head, _STRANDED)
        self.carriers.add(preposition)
        self.roles[preposition] = "object"

    def _extract(self, phrase: int, clause: int) -> bool:
        """Open a gap where a fronted phrase belongs: after its preposition, or as its head's argument."""
        phrases = self._phrases
        rule, head = phrases.rules[phrase], phrases.heads[phrase]
        if stranded := self._stranded(phrase):
            if opened := self._open(clause, head):
                self._strand(stranded[0], head)
            return opened
        alone = sum(phrases.rules[id].role == rule.role for id in phrases.dependents[head]) == 1
        if opened := rule.attach == "argument" and not rule.marked and alone and self._open(clause, head):
            self.roles[head] = rule.role
        return opened

    def _clause_of(self, pronoun: int) -> int:
        """The relative clause that a pronoun introduces, or 0."""
        phrases = self._phrases
        rules, heads = phrases.rules, phrases.heads
        if rules[pronoun].attach not in _OPEN_TO_GAPS:
            return 0
        clause = heads[pronoun]
        while clause and rules[clause].attach in _OPEN_TO_GAPS:
            clause = heads[clause]
        if (
            clause < pronoun
            or rules[clause].attach != "relative"
            or not heads[clause]
            or clause in self.relatives
        ):
            return 0
        # After a subject, "that" is a demonstrative.
        subject = phrases.argument(clause, "subject")
        return 0 if 0 < subject < pronoun and subject != heads[pronoun] else clause

    def _leads(self, id: int, clause: int) -> bool:
        """Whether a word's phrase comes first in a clause. In "some of whom" it does not, and stays put."""
        heads, dependents = self._phrases.heads, self._phrases.dependents
        first = id
        while id != clause:
            if heads[id] < first or any(other < first for other in dependents[heads[id]] if other != id):
                return False
            id = heads[id]
        return True

    def _lift_pronoun(self, pronoun: int) -> int:
        """Bring a relative pronoun to the front of its clause, if it can be. Returns that clause, or 0."""
        phrases = self._phrases
        clause = self._clause_of(pronoun)
        if not clause or not self._leads(pronoun, clause):
            return clause
        rules, head, own = phrases.rules, phrases.heads[pronoun], phrases.dependents[pronoun]
        possessive = phrases.is_a(pronoun, "possessive") and head != clause and not own
        phrase = head if possessive and phrases.dependents[head][0] == pronoun else pronoun
        if len(own) == 1 and own[0] < pronoun and rules[own[0]].attach == "marker":
            if head != clause or not self._open(clause, clause):
                return clause
            rules[own[0]], side = _PIED, 0
        elif len(own) < 2 and own == self._stranded(pronoun) and self._extract(phrase, clause):
            side = 1 if self.roles.get(clause) == "subject" else -1
        else:
            if head == clause and not own and rules[pronoun].attach != "argument":
                rules[pronoun] = _SUBORDINATOR
            return clause
        phrases.dependents[head].remove(pronoun)
        phrases.dependents[clause].insert(0, pronoun)
        phrases.heads[pronoun], rules[pronoun], self.relatives[clause] = clause, _PRONOUN, side
        if phrase != pronoun:
            phrases.move(phrase, pronoun, _POSSESSED)
        return clause

    def _find_silent_gap(self, clause: int) -> None:
        """Find what the head noun stands for in a relative clause that has no pronoun."""
        phrases = self._phrases
        noun = phrases.heads[clause]
        if not noun or not phrases.is_a(clause, "verb"):
            return
        verb, preposition = self._last_verb(clause)
        role = "object"
        if preposition:
            if not self._open(clause, verb):
                return
            self._strand(preposition, verb)
        else:
            finite = phrases.rules[clause].object_gap
            if not phrases.has_subject(clause) and (finite or not phrases.dependent(clause, "marker")):
                verb, role = clause, "subject"
            elif not finite or phrases.is_a(noun, "adverbial_noun") or self._is_complete(verb):
                return
            if not self._open(clause, verb):
                return
            self.roles[verb] = role
        self.relatives[clause] = 1 if role == "subject" or clause < noun else -1

    def _last_verb(self, verb: int) -> tuple[int, int]:
        """The last of a chain of verbs, or the first that has a preposition with no object, with that."""
        phrases = self._phrases
        while True:
            for id in phrases.dependents[verb]:
                takes_noun = phrases.rules[id].attach == "adjunct" or phrases.rules[id].marked
                if (
                    id > verb
                    and takes_noun
                    and phrases.is_a(id, "preposition")
                    and not phrases.dependents[id]
                ):
                    return verb, id
            complement = phrases.argument(verb, "clause")
            if not complement or not phrases.is_a(complement, "verb"):
                return verb, 0
            verb = complement

    def _is_complete(self, verb: int) -> bool:
        phrases = self._phrases
        passive = any(phrases.rules[id].passive for id in phrases.dependents[verb])
        return passive or bool(phrases.argument(verb, "object"))

    def _front(self, phrase: int) -> None:
        """Hang a fronted argument from the highest clause that it precedes."""
        phrases = self._phrases
        rules, heads = phrases.rules, phrases.heads
        clause = head = heads[phrase]
        if head < phrase or rules[phrase].attach not in ("argument", "adjunct") or phrase in self.carriers:
            return
        while phrase < heads[clause] < clause and rules[clause].attach in ("argument", "adjunct"):
            clause = heads[clause]
        stranded = self._stranded(phrase)
        alone = phrases.dependents[phrase] == stranded[:1] and phrases.is_a(phrase, "question_word")
        displaced = stranded or clause != head or (alone and phrase < phrases.argument(clause, "subject"))
        if displaced and self._extract(phrase, clause):
            phrases.move(phrase, clause, _QUESTION if alone else _FRONTED)
