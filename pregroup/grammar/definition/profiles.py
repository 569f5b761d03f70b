"""What a grammar's tables make of a token. They tell few tokens apart, so it is cached."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from pregroup.grammar.definition.rules import Pattern, Rule

if TYPE_CHECKING:
    from pregroup.grammar.definition.grammar import Grammar

_REMEMBERED = 20_000
# The rule of a relation that a grammar with no catch-all leaves out. Only a root may have it.
UNRULED = Rule("adjunct")


@dataclass(frozen=True, eq=False, slots=True)
class Behaviour:
    """All that decides a word's wiring, apart from its type. `wiring` names the rule that gives `node`."""

    wiring: str
    node: str
    verb: bool
    subject_control: bool
    noun: str
    enabled: frozenset[str]


@dataclass(frozen=True, eq=False, slots=True)
class Profile:
    """All that a grammar makes of one token, apart from its place in the tree."""

    rule: Rule
    atom: str
    classes: frozenset[str]
    behaviour: Behaviour
    catch_all: bool
    punctuation: bool
    #: Whether it may have to move in the tree, or to move others.
    moves: bool


class Profiler:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        groups = [(True, name, rule.words) for name, rule in grammar.wiring.items() if rule.enabled]
        groups += [(False, name, group) for name, group in grammar.classes.items()]
        # Each pattern, with whether it is of a wiring rule or of a class, and that one's name.
        self._named = [
            (wires, name, one, one.relation, one.tag) for wires, name, group in groups for one in group
        ]
        patterns = [pattern for *_, group in groups for pattern in group]
        self._lemmas = {
            lemma: lemma for pattern in patterns for lemma in pattern.lemma + pattern.except_lemma
        }
        self._features = frozenset(feature for pattern in patterns for feature in pattern.feature)
        self._looking_up = {
            relation for pattern in patterns if pattern.under for relation in pattern.relation
        }
        self._profile = lru_cache(_REMEMBERED)(self._profile_of)
        self._matched = lru_cache(_REMEMBERED)(self._match)
        self._patterns = lru_cache(_REMEMBERED)(self._patterns_for)
        self._behaviour = cache(Behaviour)

    def profiles(
        self,
        relations: Sequence[str],
        tags: Sequence[str],
        lemmas: Sequence[str],
        heads: Sequence[int],
        features: Sequence[str],
    ) -> Iterator[Profile]:
        """What the tables make of each token, from the columns of a tree."""
        looking_up = self._looking_up
        under = [
            relations[head - 1] if relation in looking_up and head else ""
            for relation, head in zip(relations, heads, strict=True)
        ]
        return map(self._profile, relations, tags, map(self._lemmas.get, lemmas), under, features)

    def function_word(self, lemma: str) -> tuple[str, str]:
        """The wiring rule, and its node, that applies to a word of which only the lemma is known."""
        word = self._profile("", "", self._lemmas.get(lemma), "", "").behaviour
        return word.wiring, word.node

    def _profile_of(self, relation: str, tag: str, lemma: str | None, under: str, column: str) -> Profile:
        return self._matched(relation, tag, lemma or "", under, _among(column, self._features))

    def _patterns_for(self, relation: str, tag: str) -> list[tuple[bool, str, Pattern]]:
        """The few patterns that a relation and a tag leave open."""
        base = relation.partition(":")[0]
        return [
            (wires, name, pattern)
            for wires, name, pattern, relations, tags in self._named
            if (not relations or relation in relations or base in relations) and (not tags or tag in tags)
        ]

    def _match(self, relation: str, tag: str, lemma: str, under: str, features: frozenset[str]) -> Profile:
        grammar = self._grammar
        rule = grammar.relations.get(relation) or grammar.relations.get(relation.partition(":")[0])
        name, kinds = "", []
        for wires, named, pattern in self._patterns(relation, tag):
            if pattern.fits(under, lemma, features):
                if wires:
                    name = name or named
                else:
                    kinds.append(named)
        classes = frozenset(kinds)
        node = grammar.wiring[name].node if name else "word"
        catch_all = rule is None
        rule = rule or grammar.relations.get("*") or UNRULED
        return Profile(
            rule,
            grammar.tags.get(tag, grammar.noun),
            classes,
            self._behaviour(
                name, node, "verb" in classes, "subject_control" in classes, grammar.noun, grammar.enabled
            ),
            catch_all,
            tag == "PUNCT" or (relation == "punct" and tag in ("", "_", "X")),
            rule.attach in ("fixed", "copula", "relative")
            or bool(classes & {"relative_pronoun", "question_word", "remnant"}),
        )


@lru_cache(_REMEMBERED)
def _among(column: str, wanted: frozenset[str]) -> frozenset[str]:
    """The wanted features in a FEATS column, where `PronType=Int,Rel` counts as two."""
    pairs = (feature.partition("=") for feature in column.split("|"))
    return wanted.intersection(f"{name}={value}" for name, _, values in pairs for value in values.split(","))
