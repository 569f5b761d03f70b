"""A grammar: its atoms, its tables of rules and its word entries."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from pregroup.analysis.scheme import Kind, Scheme
from pregroup.errors import PregroupError
from pregroup.grammar.definition import tomlfile
from pregroup.grammar.definition.profiles import Profile
from pregroup.grammar.reduction.order import Order
from pregroup.grammar.reduction.types import Type
from pregroup.io.textfiles import FilePath, tidy
from pregroup.io.upward import above

if TYPE_CHECKING:
    from pregroup.grammar.reduction.diagram import Diagram


class Grammar:
    """A grammar, from the tables of a TOML file: `Grammar.load(path)`, or `Grammar({"atoms": …})`."""

    def __init__(self, tables: Mapping[str, Any]) -> None:
        self.tables = tables = tomlfile.checked(tables)
        self.name: str = tables.get("name", "unnamed")
        self.noun: str = tables.get("noun", "n")
        self.sentence: str = tables.get("sentence", "s")
        self.order = Order(tables.get("order", ()))
        self.tags: dict[str, str] = tables.get("tags", {})
        self.wiring: dict[str, dict[str, Any]] = tables.get("wiring", {})
        wired = {name: rule for name, rule in self.wiring.items() if rule.get("enabled", True)}
        self.enabled = frozenset(wired)
        #: The tables by which this grammar's sentences are analysed.
        self.scheme = Scheme(tables.get("relations", {}), tables.get("classes", {}) | _classes_of(wired))
        self.relations = self.scheme.relations
        self.words = {
            tidy(word): tuple(dict.fromkeys(map(Type, types)))
            for word, types in tables.get("words", {}).items()
        }
        self.atoms: tuple[str, ...] = tuple(tables["atoms"])
        self._shared_profile = cache(Profile)
        self.profile: Callable[[Kind], Profile] = cache(self._profile_of)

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
        return above("readings").readings(text, self, goal)

    def generate(self, goal: Type | str | None = None, max_words: int = 8) -> Iterator[str]:
        """Every sentence that the word entries allow, lazily and shortest first."""
        return above("generation").generate(self, goal, max_words)

    def _profile_of(self, kind: Kind) -> Profile:
        name = next((name for name in self.wiring if f"wiring.{name}" in kind.classes), "")
        node = self.wiring[name].get("node", "identity") if name else "word"
        atom, verb = self.tags.get(kind.tag, self.noun), "verb" in kind.classes
        return self._shared_profile(
            atom, name, node, verb, self.noun, self.sentence, self.order, self.enabled
        )

    def __reduce__(self) -> tuple[Callable[[Any], Grammar], tuple[Any]]:
        # The caches stay behind, and a shipped grammar arrives as the other process's own copy.
        return (_shipped, (self.name,)) if self.fingerprint == self.name else (Grammar, (self.tables,))

    def __repr__(self) -> str:
        return f"<Grammar {self.name!r}: {len(self.relations)} relations, {len(self.words)} words>"


@cache
def _shipped(name: str) -> Grammar:
    return Grammar(tomlfile.read(name))


def _classes_of(wired: Mapping[str, Any]) -> dict[str, Any]:
    """A class for each wiring rule's words. What negates or raises in the analysis is what is wired so."""
    classes: dict[str, Any] = {"negation": [], "raising": []}
    for name, rule in wired.items():
        classes[f"wiring.{name}"] = words = rule.get("words", [])
        if rule.get("node") in ("negation", "raising"):
            classes[rule["node"]] += words
    return classes
