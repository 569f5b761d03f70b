"""A grammar: its atoms, its tables of rules and its word entries."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from pregroup.analysis.scheme import Scheme, TokenKind
from pregroup.errors import PregroupError, attempt
from pregroup.grammar.definition import tomlfile
from pregroup.grammar.definition.checking import checked
from pregroup.grammar.definition.corrections import as_first_stored
from pregroup.grammar.definition.entries import Entry, wiring_of
from pregroup.grammar.definition.features import filled
from pregroup.grammar.definition.profiles import Profile
from pregroup.grammar.definition.wordlist import WordList
from pregroup.grammar.reduction.order import Order
from pregroup.grammar.reduction.types import Type
from pregroup.io.textfiles import FilePath

if TYPE_CHECKING:
    from pregroup.grammar.reduction.diagram import Diagram
    from pregroup.syntax.tree import Tree


class Grammar:
    """A grammar, from the tables of a TOML file: `Grammar.load(path)`, or `Grammar({"atoms": …})`."""

    def __init__(self, tables: Mapping[str, Any]) -> None:
        self.tables = tables = checked(tables)
        self.name: str = tables.get("name", "unnamed")
        self.noun: str = tables.get("noun", "n")
        self.sentence: str = tables.get("sentence", "s")
        self.order = Order(filled(tables.get("order", ()), tables.get("features", {})))
        self.tags: dict[str, str] = tables.get("tags", {})
        self.wiring: dict[str, dict[str, Any]] = tables.get("wiring", {})
        wired = {name: rule for name, rule in self.wiring.items() if rule.get("enabled", True)}
        self.enabled = frozenset(wired)
        #: The tables by which this grammar's sentences are analysed.
        self.scheme = _scheme_of(tables, wired)
        self.relations = self.scheme.relations
        self.wordlist = WordList(tables)
        #: The types of each word that the grammar lists.
        self.words = {word: _types(entries) for word, entries in self.wordlist.listed.items()}
        self._check_wirings()
        #: How many words the longest entry has.
        self.longest_entry = max((entry.count(" ") + 1 for entry in self.words), default=1)
        #: The types that count as a sentence, if the grammar says.
        self.goals = tuple(dict.fromkeys(map(Type, tables.get("goals", ()))))
        self.atoms: tuple[str, ...] = tuple(tables["atoms"])
        self._shared_profile = cache(Profile)
        self.profile: Callable[[TokenKind], Profile] = cache(self._profile_of)

    @staticmethod
    def default() -> Grammar:
        """The grammar that is used when none is named."""
        return _shipped("default")

    @staticmethod
    def load(source: FilePath | Grammar | None, encoding: str = "utf-8") -> Grammar:
        """The grammar in a TOML file, or a shipped one by name, such as "default" or "english"."""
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

    @cached_property
    def fingerprint(self) -> str:
        """What stored weights know their grammar by: a shipped one's name, or a digest of the tables."""
        if self.name in tomlfile.shipped_names() and self.tables == _shipped(self.name).tables:
            return self.name
        tables = {key: value for key, value in as_first_stored(self.tables).items() if key != "name"}
        return hashlib.sha256(json.dumps(tables, sort_keys=True).encode()).hexdigest()[:16]

    def space(self, atom: str) -> str:
        """The atom that names this atom's vector space. Comparable atoms share one."""
        return self.order.space(atom)

    def entry(self, word: str) -> tuple[Type, ...]:
        """The types that the grammar gives a word, as written or else in lower case."""
        return _types(self.wordlist.entries(word))

    def readings(self, text: str, goal: Type | str | None = None) -> Iterator[Diagram]:
        """Every reading of a sentence by the word entries, lazily."""
        from pregroup.grammar.definition.readings import readings

        return readings(text, self, goal)

    def generate(self, goal: Type | str | None = None, max_words: int = 8) -> Iterator[str]:
        """Every sentence that the word entries allow, lazily and shortest first."""
        from pregroup.grammar.definition.generation import generate

        return generate(self, goal, max_words)

    def aims(self, goal: Type | str | None) -> tuple[Type, ...]:
        """The types to reduce to: the one asked for, or else the grammar's goals, or else its sentence."""
        return (self.goals or (Type(self.sentence),)) if goal is None else (Type(goal),)

    def lexicalised(self, trees: Iterable[Tree], least_share: float = 0.0) -> Grammar:
        """A grammar of word entries, in which a word has the types that this grammar gives it in some trees.

        `least_share` drops the types that have less than that share of a word's uses.

        >>> entries = Grammar.default().lexicalised([pregroup.parse("Ann sees Bob.").tree])
        >>> print(next(entries.readings("Bob sees Ann")))
        Bob[n]  sees[n.r s n.l]  Ann[n]  ≤  s
        """
        from pregroup.grammar.lexicalising import lexicalised

        return lexicalised(self, trees, least_share)

    def _check_wirings(self) -> None:
        for place, entries in [
            *((f"the category {name!r}", own) for name, own in self.wordlist.categories.items()),
            *((f"the entry for {word!r}", own) for word, own in self.wordlist.listed.items()),
        ]:
            for entry in entries:
                if (entry.wiring or entry.term) and isinstance(
                    error := attempt(wiring_of, entry, self.order), PregroupError
                ):
                    raise PregroupError(f"{place}: {error}")

    def _profile_of(self, kind: TokenKind) -> Profile:
        name = next((name for name in self.wiring if f"wiring.{name}" in kind.classes), "")
        node = self.wiring[name].get("node", "identity") if name else "word"
        refined = next(
            (atom for atom in self.tables.get("phrases", ()) if f"phrases.{atom}" in kind.classes), ""
        )
        atom = refined or self.tags.get(kind.tag, self.noun)
        clause = refined if self.order.below(refined, self.sentence) else self.sentence
        general = self.noun, self.sentence, self.order, self.enabled
        return self._shared_profile(atom, clause, name, node, "verb" in kind.classes, *general)

    def __reduce__(self) -> tuple[Callable[[Any], Grammar], tuple[Any]]:
        # The caches stay behind, and a shipped grammar arrives as the other process's own copy.
        return (_shipped, (self.name,)) if self.fingerprint == self.name else (Grammar, (self.tables,))

    def __repr__(self) -> str:
        return f"<Grammar {self.name!r}: {len(self.relations)} relations, {len(self.words)} words>"


@cache
def _shipped(name: str) -> Grammar:
    return Grammar(tomlfile.read(name))


def _types(entries: Iterable[Entry]) -> tuple[Type, ...]:
    return tuple(dict.fromkeys(entry.type for entry in entries))


def _scheme_of(tables: Mapping[str, Any], wired: Mapping[str, Any]) -> Scheme:
    """A grammar's relations and classes, with a class for each other test that it makes of a word."""
    # What negates or raises in the analysis is what is wired so.
    classes = {**tables.get("classes", {}), "negation": [], "raising": []}
    for name, rule in wired.items():
        classes[f"wiring.{name}"] = words = rule.get("words", [])
        if rule.get("node") in ("negation", "raising"):
            classes[rule["node"]] += words
    classes |= {f"phrases.{atom}": patterns for atom, patterns in tables.get("phrases", {}).items()}
    relations = {}
    for relation, rule in tables.get("relations", {}).items():
        cases = {f"when.{relation}.{atom}": atom for atom in rule.get("when", ())}
        classes |= {name: rule["when"][atom] for name, atom in cases.items()}
        relations[relation] = {**rule, "when": tuple(cases.items())}
    return Scheme(relations, classes)
