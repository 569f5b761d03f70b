"""Moving words to where a planar diagram needs them. The analysis has said what each of them is for.

A fronted word is hung from the clause that it introduces. A wire then runs down to the word that lacks it,
through the phrases between, and so crosses nothing. A word for which there is no such way stays put.
"""

from __future__ import annotations

from pregroup.analysis.constructions.relatives import OPEN_TO_GAPS
from pregroup.analysis.scheme import Rule
from pregroup.analysis.structure import Gap, Structure
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.typing.stand_ins import restore_verbs

_PRONOUN = Rule("pronoun", 1000)
_POSSESSED = Rule("possessed")
_PIED = Rule("pied")
_QUESTION = Rule("question", 78)
_FRONTED = Rule("argument", 78, role="gap")
_SUBORDINATOR = Rule("marker", 80)
_STRANDED = Rule("modifier", 40)


class Fronting:
    """Moves the words of a `sentence`, and keeps the ways of its gaps' wires."""

    def __init__(self, sentence: Structure, grammar: Grammar) -> None:
        self.sentence = sentence
        #: Each relative clause that has a gap, with the gap's side: 1 left, -1 right, 0 in "in which".
        self.relatives: dict[int, int] = {}
        #: The phrases through which a gap's wire runs on its way down from its clause.
        self.carriers: set[int] = set()
        #: The words that lack something, each with its role.
        self.roles: dict[int, str] = {}
        self._clauses: set[int] = set()
        if sentence.notable:
            self._move(grammar)

    def _move(self, grammar: Grammar) -> None:
        sentence = self.sentence
        if sentence.remnants and grammar.enabled.issuperset(["gapping", "coordination"]):
            restore_verbs(sentence)
        for pronoun, clause in sentence.pronouns.items():
            if sentence.rules[clause].attach == "relative" and self._leads(pronoun, clause):
                self._lift_pronoun(pronoun, clause)
        for clause, gap in sentence.gaps.items():
            if sentence.is_a(clause, "verb") and (gap.role or gap.preposition):
                self._lay(clause, gap)
        for id in sentence.notable:
            if phrase := self._fronted(id):
                self._front(phrase)

    def _fronted(self, id: int) -> int:
        """The phrase that a word shows to be fronted, or 0."""
        sentence = self.sentence
        attach, head = sentence.rules[id].attach, sentence.heads[id]
        if "question_word" in sentence.kinds[id].classes:
            return head if attach == "modifier" and head > id and not sentence.is_a(head, "verb") else id
        if attach == "marker":
            return head if self._is_stranded(id) else 0
        return id if attach == "argument" and id < sentence.heads[head] < head else 0

    def _is_stranded(self, id: int) -> bool:
        """Whether a word is a preposition that its noun's own head has come between."""
        heads = self.sentence.heads
        return self.sentence.rules[id].attach == "marker" and 0 < heads[id] < heads[heads[id]] < id

    def _stranded(self, phrase: int) -> list[int]:
        return [id for id in self.sentence.dependents[phrase] if self._is_stranded(id)]

    def _open(self, clause: int, holder: int) -> bool:
        """Lay a gap's way from a clause down to the phrase that holds it, unless another gap is there."""
        sentence = self.sentence
        path = [holder]
        while path[-1] != clause:
            if not path[-1] or sentence.rules[path[-1]].attach not in OPEN_TO_GAPS:
                return False
            path.append(sentence.heads[path[-1]])
        if not (self.carriers.isdisjoint(path) and self._clauses.isdisjoint(path)):
            return False
        self.carriers.update(path[:-1])
        self._clauses.add(clause)
        return True

    def _strand(self, preposition: int, head: int) -> None:
        self.sentence.move(preposition, head, _STRANDED)
        self.carriers.add(preposition)
        self.roles[preposition] = "object"

    def _extract(self, phrase: int, clause: int) -> bool:
        """Open a gap where a fronted phrase belongs: after its preposition, or as its head's argument."""
        sentence = self.sentence
        rule, head = sentence.rules[phrase], sentence.heads[phrase]
        if stranded := self._stranded(phrase):
            if opened := self._open(clause, head):
                self._strand(stranded[0], head)
            return opened
        alone = sum(sentence.rules[id].role == rule.role for id in sentence.dependents[head]) == 1
        if opened := rule.attach == "argument" and not rule.marked and alone and self._open(clause, head):
            self.roles[head] = rule.role
        return opened

    def _leads(self, id: int, clause: int) -> bool:
        """Whether a word's phrase comes first in a clause. In "some of whom" it does not, and stays put."""
        heads, dependents = self.sentence.heads, self.sentence.dependents
        first = id
        while id != clause:
            if heads[id] < first or any(other < first for other in dependents[heads[id]] if other != id):
                return False
            id = heads[id]
        return True

    def _lift_pronoun(self, pronoun: int, clause: int) -> None:
        """Bring a relative pronoun to the front of its clause, if it can be."""
        sentence = self.sentence
        rules, head, own = sentence.rules, sentence.heads[pronoun], sentence.dependents[pronoun]
        possessive = sentence.is_a(pronoun, "possessive") and head != clause and not own
        phrase = head if possessive and sentence.dependents[head][0] == pronoun else pronoun
        if len(own) == 1 and own[0] < pronoun and rules[own[0]].attach == "marker":
            if head != clause or not self._open(clause, clause):
                return
            rules[own[0]], side = _PIED, 0
        elif len(own) < 2 and own == self._stranded(pronoun) and self._extract(phrase, clause):
            side = 1 if self.roles.get(clause) == "subject" else -1
        else:
            if head == clause and not own and rules[pronoun].attach != "argument":
                rules[pronoun] = _SUBORDINATOR
            return
        sentence.move(pronoun, clause, _PRONOUN)
        self.relatives[clause] = side
        if phrase != pronoun:
            sentence.move(phrase, pronoun, _POSSESSED)

    def _lay(self, clause: int, gap: Gap) -> None:
        """Lay the way to the gap of a relative clause that has no pronoun."""
        if not self._open(clause, gap.word):
            return
        if gap.preposition:
            self._strand(gap.preposition, gap.word)
        else:
            self.roles[gap.word] = gap.role
        leftwards = (gap.word, gap.role) == (clause, "subject") or clause < self.sentence.heads[clause]
        self.relatives[clause] = 1 if leftwards else -1

    def _front(self, phrase: int) -> None:
        """Hang a fronted argument from the highest clause that it precedes."""
        sentence = self.sentence
        rules, heads = sentence.rules, sentence.heads
        clause = head = heads[phrase]
        if head < phrase or rules[phrase].attach not in ("argument", "adjunct") or phrase in self.carriers:
            return
        while phrase < heads[clause] < clause and rules[clause].attach in ("argument", "adjunct"):
            clause = heads[clause]
        stranded = self._stranded(phrase)
        alone = sentence.dependents[phrase] == stranded[:1] and sentence.is_a(phrase, "question_word")
        displaced = stranded or clause != head or (alone and phrase < sentence.argument(clause, "subject"))
        if displaced and self._extract(phrase, clause):
            sentence.move(phrase, clause, _QUESTION if alone else _FRONTED)
