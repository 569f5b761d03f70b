"""A dependency tree rearranged as a categorial grammar sees it.

Punctuation is gone, a fixed expression is one word, a copula heads its clause, and a fronted pronoun
hangs from the clause that it introduces, with a path down to the gap that it leaves.
"""

from __future__ import annotations

from bisect import insort
from dataclasses import replace
from functools import lru_cache

from pregroup.grammar.definition import Grammar
from pregroup.grammar.rules import Rule
from pregroup.syntax.tree import Tree

_PRONOUN = Rule("pronoun", 100)
_POSSESSED = Rule("possessed")
_PIED = Rule("pied")
_QUESTION = Rule("question", 78)
_SUBORDINATOR = Rule("marker", 80)
_STRANDED = Rule("modifier", 40)
_PLAIN = Rule("modifier", 0)
_FRONTED = Rule("argument", 78, role="gap")
_PREDICATE = Rule("argument", 30, role="object")
_LOOSE = Rule("adjunct", 75)

_REARRANGED = frozenset(["fixed", "copula", "relative"])
_FRONTING = frozenset(["relative_pronoun", "question_word"])


class Phrases:
    """Lists by token id, with a dummy at 0 whose only dependent is the root."""

    def __init__(self, tree: Tree, grammar: Grammar) -> None:
        tokens = tree.tokens
        self.grammar = grammar
        lemmas = [
            (lemma if lemma and lemma != "_" else text).lower() for _, text, lemma, _, _, _, _, _ in tokens
        ]
        profiles = grammar.profiles(tokens, lemmas)
        self.lemmas = ["", *lemmas]
        self.profiles = profiles[:1] + profiles
        self.rules = rules = [profile.rule for profile in self.profiles]
        self.heads = heads = [0, *[token[4] for token in tokens]]
        self.dependents: list[list[int]] = [[] for _ in heads]
        # The further tokens of each fixed expression.
        self.fixed: dict[int, list[int]] = {}
        # Each relative clause that has a gap, with the side of the gap: 1 left, -1 right, 0 in the pronoun.
        self.relatives: dict[int, int] = {}
        # The phrases that hold a gap, each with the gap's role if it is their own head's, or else "".
        self.gaps: dict[int, str] = {}

        dependents = self.dependents
        punctuation, special, fronted, markers = [], [], [], []
        for (id, _, _, tag, head, relation, _, _), profile in zip(tokens, profiles, strict=True):
            if tag == "PUNCT" or (relation == "punct" and tag in ("", "_")):
                punctuation.append(id)
                continue
            dependents[head].append(id)
            attach = profile.rule.attach
            if attach in _REARRANGED:
                special.append(id)
            elif attach == "marker" and id > head:
                markers.append(id)
            if profile.classes and not _FRONTING.isdisjoint(profile.classes):
                fronted.append(id)
        if any(dependents[id] for id in punctuation):
            self._skip(punctuation)
        for id in special:
            if rules[id].attach == "fixed":
                self._join(id)
        for id in special:
            if rules[id].attach == "copula":
                self._promote(id)
        pronouns = {self._lift_pronoun(id) for id in fronted}
        for id in special:
            clause = id if rules[id].attach == "relative" else heads[id]
            if rules[clause].attach == "relative" and clause not in pronouns and clause not in self.relatives:
                self._find_gap(clause)
        for id in fronted:
            if "question_word" in self.profiles[id].classes:
                self._front_question(id)
        for id in markers:
            if self._is_stranded(id):
                self._front(heads[id])

    def has(self, head: int, attach: str) -> bool:
        return any(self.rules[id].attach == attach for id in self.dependents[head])

    def argument(self, head: int, role: str) -> int:
        """The dependent that has a role, or 0."""
        for id in self.dependents[head]:
            if self.rules[id].role == role:
                return id
        return 0

    def is_verb(self, id: int) -> bool:
        return "verb" in self.profiles[id].classes

    def _move(self, id: int, head: int, rule: Rule | None = None) -> None:
        self.dependents[self.heads[id]].remove(id)
        insort(self.dependents[head], id)
        self.heads[id] = head
        self.rules[id] = rule or self.rules[id]

    def _skip(self, punctuation: list[int]) -> None:
        """Hand the dependents of punctuation to the nearest word above, or to the first of them."""
        marks = set(punctuation)
        for mark in punctuation:
            while self.heads[mark] in marks:
                self.heads[mark] = self.heads[self.heads[mark]]
            for id in self.dependents[mark].copy():
                self._move(id, self.heads[mark])
        for id in self.dependents[0][1:]:
            self._move(id, self.dependents[0][0], _LOOSE)

    def _join(self, id: int) -> None:
        head = self.heads[id]
        if not head or id != self.fixed.get(head, [head])[-1] + 1:
            self.rules[id] = _PLAIN
            return
        for dependent in self.dependents[id].copy():
            self._move(dependent, head)
        self.dependents[head].remove(id)
        self.fixed.setdefault(head, []).append(id)

    def _promote(self, copula: int) -> None:
        """Make a copula the head of its clause, and the predicate its object."""
        predicate, rules = self.heads[copula], self.rules
        # An inflection that is written as a copula, or a second copula, is only an auxiliary.
        if not predicate or rules[predicate] is self._predicate or self._inflects(copula, predicate):
            rules[copula] = _auxiliary(rules[copula])
            return
        others = [id for id in self.dependents[predicate] if id != copula]
        low, high = (copula, len(rules)) if copula < predicate else (0, copula)
        for id in others:
            if low < id < high and self._belongs_to_clause(id, copula):
                low, high = (id, high) if id < predicate else (low, id)
        self._move(copula, self.heads[predicate], rules[predicate])
        for id in others:
            if not low < id < high:
                self._move(id, copula)
        self._move(predicate, copula, self._predicate)

    @property
    def _predicate(self) -> Rule:
        return self.grammar.relations.get("predicate", _PREDICATE)

    def _inflects(self, copula: int, predicate: int) -> bool:
        return copula > predicate and self.is_verb(predicate)

    def _belongs_to_clause(self, id: int, copula: int) -> bool:
        rule, predicate = self.rules[id], self.heads[id]
        if rule.attach == "conjunct":
            return self.is_verb(id) or self.has(id, "copula") or bool(self.argument(id, "subject"))
        if self.is_verb(predicate):
            # In "the plan is to leave", all but the outer subject belongs to the inner clause.
            return False
        if rule.attach == "modifier" and self.profiles[id].node == "negation":
            return copula < id < predicate and self.profiles[id].rule is self.grammar.relations.get("advmod")
        return rule.clausal

    def _open_gap(self, clause: int, holder: int, role: str) -> bool:
        """Mark the way from a clause down to the word that lacks an argument, if a wire can take it."""
        path = [holder]
        while path[-1] != clause:
            if self.rules[path[-1]].attach not in ("argument", "adjunct", "modifier", "marker"):
                return False
            path.append(self.heads[path[-1]])
        if any(id in self.gaps for id in path) or self.argument(holder, role) not in (0, self._leaving):
            return False
        self.gaps |= dict.fromkeys(path, "") | {holder: role}
        return True

    _leaving = 0

    def _extract(self, phrase: int, clause: int) -> str:
        """Open a gap where a fronted phrase belongs. Returns the gap's role, or "" if there can be none."""
        rule, head = self.rules[phrase], self.heads[phrase]
        stranded = [id for id in self.dependents[phrase] if self._is_stranded(id)]
        self._leaving = phrase
        if stranded:
            if not self._open_gap(clause, head, "other"):
                return ""
            self._move(stranded[0], head, _STRANDED)
            self.gaps |= {head: "", stranded[0]: "object"}
            return "object"
        return rule.role if rule.attach == "argument" and self._open_gap(clause, head, rule.role) else ""

    def _is_stranded(self, id: int) -> bool:
        phrase = self.heads[id]
        return self.rules[id].attach == "marker" and 0 < phrase < self.heads[phrase] < id

    def _lift_pronoun(self, pronoun: int) -> int:
        """Bring a relative pronoun to the front of its clause. Returns that clause, or 0."""
        rules, heads = self.rules, self.heads
        if "relative_pronoun" not in self.profiles[pronoun].classes or rules[pronoun].attach == "fixed":
            return 0
        clause = heads[pronoun]
        while clause > pronoun and rules[clause].attach not in ("relative", "conjunct"):
            clause = heads[clause]
        if clause < pronoun or rules[clause].attach != "relative" or clause in self.relatives:
            return 0
        head, own = heads[pronoun], self.dependents[pronoun]
        earlier = [id for id in self.dependents[clause] if id < pronoun and rules[id].attach != "coordinator"]
        if earlier and rules[earlier[0]].role == "subject":
            # After a subject, "that" is a demonstrative.
            return 0
        phrase = head if "possessive" in self.profiles[pronoun].classes and head != clause else pronoun
        if len(own) == 1 and own[0] < pronoun and rules[own[0]].attach == "marker" and head == clause:
            rules[own[0]], side = _PIED, 0
        elif own and not (len(own) == 1 and self._is_stranded(own[0])):
            return clause
        elif phrase != pronoun and self.dependents[phrase][0] != pronoun:
            return clause
        elif role := self._extract(phrase, clause):
            side = 1 if role == "subject" and heads[phrase] == clause else -1
        else:
            if head == clause and not own:
                rules[pronoun] = _SUBORDINATOR
            return clause
        self.dependents[head].remove(pronoun)
        self.dependents[clause].insert(0, pronoun)
        heads[pronoun], rules[pronoun], self.relatives[clause] = clause, _PRONOUN, side
        if phrase != pronoun and side:
            self._move(phrase, pronoun, _POSSESSED)
        return clause

    def _find_gap(self, clause: int) -> None:
        """Find what the head noun stands for in a relative clause that has no pronoun."""
        self._leaving = 0
        noun, rule = self.heads[clause], self.rules[clause]
        if not noun or not self.is_verb(clause) or (self.has(clause, "marker") and not rule.object_gap):
            return
        if not self.argument(clause, "subject") and not self.argument(clause, "expletive"):
            holder, role = clause, "subject"
        elif rule.object_gap and "adverbial_noun" not in self.profiles[noun].classes:
            holder, role = self._last_lacking(clause), "object"
        else:
            return
        if holder and self._open_gap(clause, holder, role):
            self.relatives[clause] = 1 if role == "subject" or clause < noun else -1
            if not self.is_verb(holder):
                self.rules[holder] = _STRANDED

    def _last_lacking(self, verb: int) -> int:
        """A preposition with no object or else the last verb of a chain, if that has none."""
        while True:
            for id in self.dependents[verb]:
                bare = self.rules[id].attach != "marker" and not self.dependents[id]
                if (
                    id > verb
                    and bare
                    and self.rules[id].clausal
                    and "preposition" in self.profiles[id].classes
                ):
                    return id
            complement = self.argument(verb, "clause")
            if not complement or not self.is_verb(complement):
                passive = any(self.rules[id].passive for id in self.dependents[verb])
                return 0 if passive or self.argument(verb, "object") else verb
            verb = complement

    def _front_question(self, word: int) -> None:
        head = self.heads[word]
        determiner = self.rules[word].attach == "modifier" and head > word and not self.is_verb(head)
        self._front(head if determiner else word)

    def _front(self, phrase: int) -> None:
        """Hang a fronted argument from the highest clause that it precedes."""
        rules, heads = self.rules, self.heads
        clause = head = heads[phrase]
        if head < phrase or rules[phrase].attach not in ("argument", "adjunct"):
            return
        while (
            heads[clause] > phrase
            and rules[clause].attach in ("argument", "adjunct")
            and heads[clause] < clause
        ):
            clause = heads[clause]
        stranded = [id for id in self.dependents[phrase] if self._is_stranded(id)]
        alone = self.dependents[phrase] == stranded and "question_word" in self.profiles[phrase].classes
        before_subject = phrase < self.argument(clause, "subject")
        if (stranded or clause != head or (alone and before_subject)) and self._extract(phrase, clause):
            self._move(phrase, clause, _QUESTION if alone else _FRONTED)


@lru_cache(maxsize=100)
def _auxiliary(copula: Rule) -> Rule:
    return replace(copula, attach="modifier")
