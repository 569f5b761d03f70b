"""The tables by which a tree is read: a rule for each relation, and classes of words."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

Attachment: TypeAlias = Literal[
    "argument", "modifier", "adjunct", "marker", "relative", "conjunct", "coordinator", "copula", "fixed"
]
#: The roles of arguments as a sentence shows them, before a passive is undone.
SURFACE_ROLES = ("subject", "object", "indirect", "clause", "other", "agent", "expletive")

_REMEMBERED = 20_000
# Besides these classes, the rules that `_is_notable` lists can start a construction.
_NOTABLE_CLASSES = frozenset(["relative_pronoun", "question_word", "remnant", "passive", "past_participle"])


@dataclass(frozen=True, eq=False, slots=True)
class Rule:
    """How a dependent meets its head. docs/grammar.md describes the fields.

    `atom` and `wide` are a grammar's own. The analysis only carries them.
    """

    attach: str
    rank: int = 40
    role: str = "other"
    control: bool = False
    marked: bool = False
    clausal: bool = False
    auxiliary: bool = False
    passive: bool = False
    object_gap: bool = False
    atom: str = ""
    wide: bool = False


#: The rule of a relation that a scheme with no catch-all leaves out.
UNRULED = Rule("adjunct")


@lru_cache(maxsize=1000)
def amended(rule: Rule, **changes: Any) -> Rule:
    """A rule with some fields changed. Rules compare by identity, so equal requests give the same one."""
    return replace(rule, **changes)


class Pattern(NamedTuple):
    """Conditions on a word. It must have all the features, and a value from each other list given."""

    relation: tuple[str, ...] = ()
    under: tuple[str, ...] = ()
    tag: tuple[str, ...] = ()
    lemma: tuple[str, ...] = ()
    except_lemma: tuple[str, ...] = ()
    feature: tuple[str, ...] = ()

    @staticmethod
    def read(entry: Mapping[str, Iterable[str]]) -> Pattern:
        """The pattern of a TOML table, with tags in capitals and lemmas and relations in lower case."""
        cases = {"tag": str.upper, "feature": str.strip}
        return Pattern(**{key: (*map(cases.get(key, str.lower), values),) for key, values in entry.items()})


@dataclass(frozen=True, eq=False, slots=True)
class Kind:
    """All that the tables make of one token. They tell few tokens apart, and equal kinds are one object."""

    rule: Rule
    tag: str
    classes: frozenset[str]
    #: Whether its relation has no rule of its own.
    catch_all: bool
    punctuation: bool
    #: Whether a construction may start at it. Most words need no second look.
    notable: bool


class Scheme:
    """The `[relations]` and `[classes]` of some tables, ready to classify tokens."""

    def __init__(self, relations: Mapping[str, Any], classes: Mapping[str, Any]) -> None:
        self._tables = relations, classes
        self.relations = {name: Rule(**entry) for name, entry in relations.items()}
        groups = {**data("words")["classes"], **classes}
        self._patterns = [(name, Pattern.read(entry)) for name, group in groups.items() for entry in group]
        patterns = [pattern for _, pattern in self._patterns]
        self._features = frozenset(feature for pattern in patterns for feature in pattern.feature)
        self._looking_up = {name for pattern in patterns if pattern.under for name in pattern.relation}
        # A lemma matters only through the patterns that list it, so a long word list costs nothing.
        listed: dict[str, set[int]] = {}
        for place, pattern in enumerate(patterns):
            for lemma in pattern.lemma + pattern.except_lemma:
                listed.setdefault(lemma, set()).add(place)
        first: dict[frozenset[int], str] = {}
        self._stand_ins = {
            lemma: first.setdefault(frozenset(lists), lemma) for lemma, lists in listed.items()
        }
        self._kind = lru_cache(_REMEMBERED)(self._kind_of)
        self._open_patterns = lru_cache(_REMEMBERED)(self._patterns_open_to)
        self._interned = lru_cache(_REMEMBERED)(Kind)

    @staticmethod
    @cache
    def universal() -> Scheme:
        """The scheme of Universal Dependencies, which the default grammar has too."""
        return Scheme(data("universal")["relations"], data("universal")["classes"])

    def __reduce__(self) -> tuple[type[Scheme], tuple[Mapping[str, Any], ...]]:
        return Scheme, self._tables

    def kinds(
        self,
        relations: Sequence[str],
        tags: Sequence[str],
        lemmas: Sequence[str],
        heads: Sequence[int],
        features: Sequence[str],
    ) -> Iterator[Kind]:
        """The kind of each token, from the columns of a tree."""
        looking_up = self._looking_up
        under = [
            relations[head - 1] if relation in looking_up and head else ""
            for relation, head in zip(relations, heads, strict=True)
        ]
        return map(self._kind, relations, tags, map(self._stand_ins.get, lemmas), under, features)

    def kind(self, lemma: str) -> Kind:
        """The kind of a word of which only the lemma is known."""
        return self._kind("", "", self._stand_ins.get(lemma), "", "")

    def _kind_of(self, relation: str, tag: str, lemma: str | None, under: str, column: str) -> Kind:
        features = _among(column, self._features)
        classes = frozenset(
            [
                name
                for name, pattern in self._open_patterns(relation, tag, lemma)
                if features.issuperset(pattern.feature) and _allows(pattern.under, under)
            ]
        )
        own = self.relations.get(relation) or self.relations.get(relation.partition(":")[0])
        rule = own or self.relations.get("*") or UNRULED
        punctuation = tag == "PUNCT" or (relation == "punct" and tag in ("", "_", "X"))
        return self._interned(rule, tag, classes, not own, punctuation, _is_notable(rule, classes))

    def _patterns_open_to(self, relation: str, tag: str, lemma: str | None) -> list[tuple[str, Pattern]]:
        return [
            (name, pattern)
            for name, pattern in self._patterns
            if (not pattern.tag or tag in pattern.tag)
            and _allows(pattern.relation, relation)
            and (not pattern.lemma or (lemma and lemma in pattern.lemma))
            and lemma not in pattern.except_lemma
        ]


@cache
def data(name: str) -> dict[str, Any]:
    """The tables of one of the analysis's own files. They are shared: copy them before changing them."""
    return tomllib.loads((Path(__file__).with_name("data") / f"{name}.toml").read_text("utf-8"))


def class_names() -> tuple[str, ...]:
    """The classes of words that the constructions ask about."""
    return (*data("universal")["classes"], *data("words")["classes"])


def _is_notable(rule: Rule, classes: frozenset[str]) -> bool:
    starts = rule.attach in ("fixed", "copula", "relative", "conjunct") or rule.control or rule.passive
    return starts or not classes.isdisjoint(_NOTABLE_CLASSES)


def _allows(relations: tuple[str, ...], relation: str) -> bool:
    return not relations or relation in relations or relation.partition(":")[0] in relations


@lru_cache(_REMEMBERED)
def _among(column: str, wanted: frozenset[str]) -> frozenset[str]:
    """The wanted features in a FEATS column, where `PronType=Int,Rel` counts as two."""
    pairs = (feature.partition("=") for feature in column.split("|"))
    return wanted.intersection(f"{name}={value}" for name, _, values in pairs for value in values.split(","))
