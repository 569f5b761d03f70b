"""A dependency tree rearranged as a categorial grammar sees it.

Punctuation is gone, a fixed expression is one word, and a copula heads its clause.
"""

from __future__ import annotations

from bisect import insort
from dataclasses import replace
from functools import lru_cache

from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.definition.rules import Rule
from pregroup.syntax.tree import Tree

_PLAIN = Rule("modifier", 0)
_PREDICATE = Rule("argument", 30, role="object")
_LOOSE = Rule("adjunct", 75)


class Phrases:
    """Lists by token id, with a dummy at 0 whose only dependent is the root."""

    def __init__(self, tree: Tree, grammar: Grammar) -> None:
        self.grammar = grammar
        _, texts, lemmas, tags, heads, relations, features, _ = zip(*tree.tokens, strict=True)
        if "" in lemmas or "_" in lemmas:
            lemmas = tuple(
                text if lemma in ("", "_") else lemma for text, lemma in zip(texts, lemmas, strict=True)
            )
        lowered = [*map(str.lower, lemmas)]
        profiles = [*grammar.profiler.profiles(relations, tags, lowered, heads, features)]
        self.texts = ["", *texts]
        self.lemmas = ["", *lowered]
        self.tags = ["", *tags]
        self.profiles = [profiles[0], *profiles]
        self.heads = [0, *heads]
        self.rules = rules = [_LOOSE]
        self.dependents: list[list[int]] = [[] for _ in self.heads]
        #: The further tokens of each fixed expression.
        self.fixed: dict[int, list[int]] = {}
        #: The few words that may have to move, or to move others.
        self.movers: list[int] = []

        dependents, punctuation = self.dependents, []
        for id, profile in enumerate(profiles, 1):
            if profile.punctuation:
                punctuation.append(id)
                rules.append(_LOOSE)
                continue
            rule, head = profile.rule, heads[id - 1]
            rules.append(rule)
            dependents[head].append(id)
            # A marker after its noun may be stranded, and a word before its head's head may be fronted.
            if profile.moves or (rule.attach == "marker" if id > head else id < heads[head - 1] < head):
                self.movers.append(id)
        if any(map(dependents.__getitem__, punctuation)):
            self._skip(punctuation)
        if self.movers:
            self._rearrange()

    def _rearrange(self) -> None:
        for id in self.movers:
            if self.rules[id].attach == "fixed":
                self._join(id)
        copulas = [id for id in self.movers if self.rules[id].attach == "copula"]
        # The nearest goes first, as in "the truth is that it is late".
        for id in sorted(copulas, key=lambda id: abs(id - self.heads[id])):
            self._promote(id)

    def dependent(self, head: int, attach: str) -> int:
        """The first dependent that attaches in some way, or 0."""
        for id in self.dependents[head]:
            if self.rules[id].attach == attach:
                return id
        return 0

    def argument(self, head: int, role: str) -> int:
        """The first dependent that has a role, or 0."""
        for id in self.dependents[head]:
            if self.rules[id].role == role:
                return id
        return 0

    def is_a(self, id: int, word_class: str) -> bool:
        return word_class in self.profiles[id].classes

    def has_subject(self, id: int) -> bool:
        return bool(self.argument(id, "subject") or self.argument(id, "expletive"))

    def move(self, id: int, head: int, rule: Rule | None = None) -> None:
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
                self.move(id, self.heads[mark])
        for id in self.dependents[0][1:]:
            self.move(id, self.dependents[0][0], _LOOSE)

    def _join(self, id: int) -> None:
        head = self.heads[id]
        if not head or id != self.fixed.get(head, [head])[-1] + 1:
            self.rules[id] = _PLAIN
            return
        for dependent in self.dependents[id].copy():
            self.move(dependent, head)
        self.dependents[head].remove(id)
        self.fixed.setdefault(head, []).append(id)

    def _promote(self, copula: int) -> None:
        """Make a copula the head of its clause, and the predicate its object."""
        predicate = self.heads[copula]
        # After a verb, as in Turkish, a copula is only an inflection.
        if not predicate or (copula > predicate and self.is_a(predicate, "verb")):
            self.rules[copula] = _as_modifier(self.rules[copula])
            return
        others = [id for id in self.dependents[predicate] if id != copula]
        # The predicate keeps the dependents between the nearest two that belong to the clause.
        low, high = (copula, len(self.rules)) if copula < predicate else (0, copula)
        for id in others:
            if low < id < high and self._belongs_to_clause(id):
                low, high = (id, high) if id < predicate else (low, id)
        self.move(copula, self.heads[predicate], self.rules[predicate])
        for id in others:
            if not low < id < high:
                self.move(id, copula)
        self.move(predicate, copula, self.grammar.relations.get("predicate", _PREDICATE))

    def _belongs_to_clause(self, id: int) -> bool:
        rule, predicate = self.rules[id], self.heads[id]
        if self.is_a(predicate, "verb"):
            # In "the plan is to leave", what follows the copula is a clause of its own.
            return False
        if rule.attach == "conjunct":
            return self.is_a(id, "verb") or bool(self.dependent(id, "copula")) or self.has_subject(id)
        if self.profiles[id].behaviour.node == "negation":
            # "Not" negates the clause, and the determiner "no" its noun.
            return not self.is_a(id, "determiner")
        if id > predicate and self.is_a(predicate, "adjective") and not self.is_a(id, "verb"):
            # An adjective keeps its complement: "proud of her", "taller than Bob".
            marker = self.dependent(id, "marker")
            return rule.clausal and not (marker and self.is_a(marker, "preposition"))
        return rule.clausal


@lru_cache(maxsize=100)
def _as_modifier(rule: Rule) -> Rule:
    return replace(rule, attach="modifier")
