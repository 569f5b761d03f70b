"""The tables by which a tree is read: a rule for each relation, and classes of words."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import compress, count
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from contraction.planning.arrays import Memo

Attachment: TypeAlias = Literal[
    "argument", "modifier", "adjunct", "marker", "relative", "conjunct", "coordinator", "copula", "fixed"
]
#: The roles of arguments as a sentence shows them, before a passive is undone.
SURFACE_ROLES = ("subject", "object", "indirect", "clause", "other", "agent", "expletive")

_Frozen = TypeVar("_Frozen", bound=Any)
_REMEMBERED = 20_000
#: What may start a construction: a way of attaching, a rule's flag, or a class of words.
CUES = frozenset(["fixed", "copula", "relative", "conjunct", "control", "passive", "polarity"]).union(
    ["relative_pronoun", "question_word", "remnant", "past_participle", "only", "numeral"]
)
# Without a word of one of these classes, a sentence's conjuncts are all plain.
_POLAR = frozenset(["negation", "disjunction", "exclusion", "nor", "neither"])


@dataclass(frozen=True, eq=False, slots=True)
class Rule:
    """How a dependent meets its head. docs/grammar.md describes the fields.

    `atom` and the fields after it are a grammar's own. The analysis only carries them.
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
    strict: bool = False
    #: Other atoms that it asks for, each under a head of some class.
    when: tuple[tuple[str, str], ...] = ()


#: The rule of a relation that a scheme with no catch-all leaves out.
UNRULED = Rule("adjunct")
#: The rule of a word that belongs to no other in particular.
LOOSE = Rule("adjunct", 75)


@lru_cache(_REMEMBERED)
def amended(value: _Frozen, **changes: Any) -> _Frozen:
    """A dataclass with some fields changed. Equal requests give one object, as rules compare by identity."""
    return replace(value, **changes)


class Pattern(NamedTuple):
    """Conditions on a word. It must have all the features, and a value from each other list given."""

    relation: frozenset[str] = frozenset()
    under: frozenset[str] = frozenset()
    tag: frozenset[str] = frozenset()
    lemma: frozenset[str] = frozenset()
    except_lemma: frozenset[str] = frozenset()
    feature: frozenset[str] = frozenset()

    @staticmethod
    def read(entry: Mapping[str, Iterable[str]]) -> Pattern:
        """The pattern of a TOML table, with tags in capitals and lemmas and relations in lower case."""
        cases: dict[str, Callable[[str], str]] = {"tag": str.upper, "feature": str.strip}
        return Pattern(
            **{key: frozenset(map(cases.get(key, str.lower), each)) for key, each in entry.items()}
        )

    def fits(self, under: str, lemma: str | None, features: frozenset[str]) -> bool:
        """Whether a word meets the conditions other than those on its own relation and tag."""
        _, unders, _, lemmas, exceptions, wanted = self
        return (
            (not lemmas or lemma in lemmas)
            and features >= wanted
            and (not unders or under in unders or under.partition(":")[0] in unders)
            and lemma not in exceptions
        )


@dataclass(frozen=True, eq=False, slots=True)
class TokenKind:
    """All that the tables make of one token. They tell few tokens apart, and equal kinds are one object."""

    rule: Rule
    tag: str
    classes: frozenset[str]
    #: Whether its relation has no rule of its own.
    catch_all: bool
    #: Those of `CUES` that it has. Most words have none, and need no second look.
    cues: frozenset[str]


PUNCTUATION = TokenKind(LOOSE, "PUNCT", frozenset(), False, frozenset())


class Scheme:
    """The `[relations]` and `[classes]` of some tables, ready to classify tokens."""

    def __init__(self, relations: Mapping[str, Any], classes: Mapping[str, Any]) -> None:
        self._tables = relations, classes
        self.relations = {name: Rule(**entry) for name, entry in relations.items()}
        groups = {**data("words")["classes"], **classes}
        named = [(name, Pattern.read(entry)) for name, group in groups.items() for entry in group]
        self._patterns = [(name, pattern, pattern.relation, pattern.tag) for name, pattern in named]
        patterns = [pattern for _, pattern in named]
        self._features = frozenset(feature for pattern in patterns for feature in pattern.feature)
        self._looking_up = {name for pattern in patterns if pattern.under for name in pattern.relation}
        # A lemma matters only through the patterns that list it, so a long word list costs nothing.
        listed: dict[str, set[int]] = {}
        for place, pattern in enumerate(patterns):
            for lemma in pattern.lemma | pattern.except_lemma:
                listed.setdefault(lemma, set()).add(place)
        first: dict[frozenset[int], str] = {}
        self._stand_ins = {
            lemma: first.setdefault(frozenset(lists), lemma) for lemma, lists in listed.items()
        }
        self._kind = Memo(self._kind_of, _REMEMBERED)
        self._matched = lru_cache(_REMEMBERED)(self._match)
        self._open_patterns = lru_cache(_REMEMBERED)(self._patterns_open_to)
        self._interned = lru_cache(_REMEMBERED)(TokenKind)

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
    ) -> list[TokenKind]:
        """The kind of each token, from the columns of a tree whose first row is the root's head."""
        looking_up = self._looking_up
        under = [""] * len(relations)
        for id in compress(count(), map(looking_up.__contains__, relations)):
            under[id] = relations[heads[id]]
        keys = zip(relations, tags, map(self._stand_ins.get, lemmas), under, features)  # noqa: B905
        return [*map(self._kind.__getitem__, keys)]

    def kind(self, lemma: str) -> TokenKind:
        """The kind of a word of which only the lemma is known."""
        return self._kind["", "", self._stand_ins.get(lemma), "", ""]

    def _kind_of(self, key: tuple[str, str, str | None, str, str]) -> TokenKind:
        return self._matched(*key[:-1], _among(key[-1], self._features))

    def _match(
        self, relation: str, tag: str, lemma: str | None, under: str, features: frozenset[str]
    ) -> TokenKind:
        patterns = self._open_patterns(relation, tag)
        classes = frozenset([name for name, pattern in patterns if pattern.fits(under, lemma, features)])
        own = self.relations.get(relation) or self.relations.get(relation.partition(":")[0])
        rule = own or self.relations.get("*") or UNRULED
        if tag == "PUNCT" or (relation == "punct" and tag in ("", "_", "X")):
            return PUNCTUATION
        return self._interned(rule, tag, classes, not own, _cues(rule, classes))

    def _patterns_open_to(self, relation: str, tag: str) -> list[tuple[str, Pattern]]:
        """The few patterns that a relation and a tag leave open."""
        base = relation.partition(":")[0]
        return [
            (name, pattern)
            for name, pattern, relations, tags in self._patterns
            if (not tags or tag in tags) and (not relations or relation in relations or base in relations)
        ]


@cache
def data(name: str) -> dict[str, Any]:
    """The tables of one of the analysis's own files. They are shared: copy them before changing them."""
    return tomllib.loads((Path(__file__).with_name("data") / f"{name}.toml").read_text("utf-8"))


def class_names() -> tuple[str, ...]:
    """The classes of words that the constructions ask about."""
    return (*data("universal")["classes"], *data("words")["classes"])


def _cues(rule: Rule, classes: frozenset[str]) -> frozenset[str]:
    flags = "control" * rule.control, "passive" * rule.passive, "polarity" * bool(classes & _POLAR)
    return CUES.intersection([rule.attach, *flags, *classes])


@lru_cache(_REMEMBERED)
def _among(column: str, wanted: frozenset[str]) -> frozenset[str]:
    """The wanted features in a FEATS column, where `PronType=Int,Rel` counts as two."""
    pairs = (feature.partition("=") for feature in column.split("|"))
    return wanted.intersection(f"{name}={value}" for name, _, values in pairs for value in values.split(","))
