"""A grammar: its atoms, its tables of rules and its word entries."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from pregroup.errors import PregroupError
from pregroup.grammar import tomlfile
from pregroup.grammar.order import Order
from pregroup.grammar.rules import Behaviour, Pattern, Profile, Rule, WiringRule
from pregroup.grammar.types import Type
from pregroup.syntax.tree import Token
from pregroup.textfiles import FilePath, tidy

if TYPE_CHECKING:
    from pregroup.grammar.diagram import Diagram

_REMEMBERED_PROFILES = 20_000


class Grammar:
    """A grammar, from the tables of a TOML file: `Grammar.load(path)`, or `Grammar({"atoms": …})`."""

    def __init__(self, tables: Mapping[str, Any]) -> None:
        self.tables = tables = tomlfile.checked(tables)
        self.name: str = tables.get("name", "unnamed")
        self.noun: str = tables.get("noun", "n")
        self.sentence: str = tables.get("sentence", "s")
        self.order = Order(tables.get("order", ()))
        self.tags: dict[str, str] = tables.get("tags", {})
        self.relations = {name: Rule(**entry) for name, entry in tables.get("relations", {}).items()}
        self.classes = {name: _patterns(entries) for name, entries in tables.get("classes", {}).items()}
        self.wiring = {
            name: WiringRule(**{**entry, "words": _patterns(entry.get("words", ()))})
            for name, entry in tables.get("wiring", {}).items()
        }
        self.words = {
            tidy(word): tuple(dict.fromkeys(map(Type, types)))
            for word, types in tables.get("words", {}).items()
        }
        self.atoms: tuple[str, ...] = tuple(tables["atoms"])
        self.enabled = frozenset(name for name, rule in self.wiring.items() if rule.enabled)

        patterns = [
            pattern
            for group in (*self.classes.values(), *(rule.words for rule in self.wiring.values()))
            for pattern in group
        ]
        self._lemmas = {lemma for pattern in patterns for lemma in pattern.lemma + pattern.except_lemma}
        self._features = frozenset(feature for pattern in patterns for feature in pattern.feature)
        self._looking_up = {
            relation for pattern in patterns if pattern.under for relation in pattern.relation
        }
        self._profiles: dict[tuple[str, str, str, str, str], Profile] = {}
        self._profile = lru_cache(_REMEMBERED_PROFILES)(self._match)
        self._behaviour = cache(Behaviour)

    @staticmethod
    def default() -> Grammar:
        """The grammar that is used when none is named."""
        return _shipped("default")

    @staticmethod
    def load(source: FilePath | Grammar | None, encoding: str = "utf-8") -> Grammar:
        """The grammar in a TOML file, or a shipped one by name: "default" or "prepositional"."""
        if isinstance(source, Grammar):
            return source
        if source is None or source in tomlfile.shipped_names():
            return _shipped(source or "default")
        tables = tomlfile.read(source, encoding)
        try:
            return Grammar(tables)
        except PregroupError as error:
            raise PregroupError(f"{source}: {error}") from None

    def without(self, *rules: str) -> Grammar:
        """This grammar with the named wiring rules switched off."""
        wiring = dict(self.tables.get("wiring", {}))
        for name in rules:
            if name not in wiring:
                raise PregroupError(
                    f"no wiring rule is named {name!r}: there are {', '.join(wiring) or 'none'}"
                )
            wiring[name] = {**wiring[name], "enabled": False}
        return Grammar({**self.tables, "wiring": wiring, "name": f"{self.name} without {', '.join(rules)}"})

    @property
    def needs_tree(self) -> bool:
        """False for a grammar that has only word entries, and so parses with no dependency parser."""
        return bool(self.relations)

    @property
    def fingerprint(self) -> str:
        """What stored weights know their grammar by: a shipped one's name, or a digest of the tables."""
        if self.name in tomlfile.shipped_names() and self.tables == _shipped(self.name).tables:
            return self.name
        tables = {key: value for key, value in self.tables.items() if key != "name"}
        return hashlib.sha256(json.dumps(tables, sort_keys=True).encode()).hexdigest()[:16]

    def space(self, atom: str) -> str:
        """The atom that names this atom's vector space. Comparable atoms share one."""
        return self.order.space(atom)

    def entry(self, word: str) -> tuple[Type, ...]:
        """The types that the grammar lists for a word, as written or else in lower case."""
        return self.words.get(word) or self.words.get(word.lower(), ())

    def readings(self, text: str, goal: Type | str | None = None) -> Iterator[Diagram]:
        """Every reading of a sentence by the word entries, lazily."""
        from pregroup.grammar.readings import readings

        return readings(text, self, goal)

    def generate(self, goal: Type | str | None = None, max_words: int = 8) -> Iterator[str]:
        """Every sentence that the word entries allow, lazily and shortest first."""
        from pregroup.grammar.generation import generate

        return generate(self, goal, max_words)

    def profiles(self, tokens: tuple[Token, ...], lemmas: list[str]) -> list[Profile]:
        """What the tables make of each token."""
        known, listed, looking_up = self._profiles, self._lemmas, self._looking_up
        profiles = []
        for (_, _, _, tag, head, relation, features, _), lemma in zip(tokens, lemmas, strict=True):
            under = tokens[head - 1].relation if relation in looking_up and head else ""
            key = (relation, tag, lemma if lemma in listed else "", under, features)
            profile = known.get(key)
            if profile is None:
                if len(known) > _REMEMBERED_PROFILES:
                    known.clear()
                profile = known[key] = self._profile(*key[:4], _among(features, self._features))
            profiles.append(profile)
        return profiles

    def function_word(self, lemma: str) -> tuple[str, str]:
        """The wiring rule, and its node, that applies to a word of which only the lemma is known."""
        word = self._profile("", "", lemma if lemma in self._lemmas else "", "", frozenset()).behaviour
        return word.wiring, word.node

    def _match(self, relation: str, tag: str, lemma: str, under: str, features: frozenset[str]) -> Profile:
        def fits(patterns: tuple[Pattern, ...]) -> bool:
            for pattern in patterns:  # noqa: SIM110 (a generator doubles the time of a cold start)
                if pattern.matches(relation, under, tag, lemma, features):
                    return True
            return False

        rule = self.relations.get(relation) or self.relations.get(relation.partition(":")[0])
        name = next(
            (name for name, wiring in self.wiring.items() if wiring.enabled and fits(wiring.words)), ""
        )
        classes = frozenset(name for name, patterns in self.classes.items() if fits(patterns))
        node = self.wiring[name].node if name else "word"
        catch_all = rule is None
        rule = rule or self.relations.get("*") or UNRULED
        return Profile(
            rule,
            self.tags.get(tag, self.noun),
            classes,
            self._behaviour(
                name, node, "verb" in classes, "subject_control" in classes, self.noun, self.enabled
            ),
            catch_all,
            tag == "PUNCT" or (relation == "punct" and tag in ("", "_")),
            rule.attach in ("fixed", "copula", "relative")
            or bool(classes & {"relative_pronoun", "question_word"}),
        )

    def __reduce__(self) -> tuple[Callable[[Any], Grammar], tuple[Any]]:
        # The caches stay behind, and a shipped grammar arrives as the other process's own copy.
        return (_shipped, (self.name,)) if self.fingerprint == self.name else (Grammar, (self.tables,))

    def __repr__(self) -> str:
        return f"<Grammar {self.name!r}: {len(self.relations)} relations, {len(self.words)} words>"


# The rule of a relation that a grammar with no catch-all leaves out. Only a root may have it.
UNRULED = Rule("adjunct")


@cache
def _shipped(name: str) -> Grammar:
    return Grammar(tomlfile.read(name))


def _patterns(entries: Iterable[Mapping[str, list[str]]]) -> tuple[Pattern, ...]:
    return tuple(
        Pattern(
            **{
                key: tuple(map(str.lower, values) if "lemma" in key else values)
                for key, values in entry.items()
            }
        )
        for entry in entries
    )


@lru_cache(_REMEMBERED_PROFILES)
def _among(column: str, wanted: frozenset[str]) -> frozenset[str]:
    """The wanted features in a FEATS column, where `PronType=Int,Rel` counts as two."""
    pairs = (feature.partition("=") for feature in column.split("|"))
    return wanted.intersection(f"{name}={value}" for name, _, values in pairs for value in values.split(","))
