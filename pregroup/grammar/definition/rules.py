"""The entries of a grammar's tables."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Attachment: TypeAlias = Literal[
    "argument", "modifier", "adjunct", "marker", "relative", "conjunct", "coordinator", "copula", "fixed"
]
FunctionNode: TypeAlias = Literal["identity", "negation", "unit", "merge", "raising"]
# Attachments that no table names. They are given to words that have moved out of their place in the tree.
Displacement: TypeAlias = Literal["pronoun", "question", "possessed", "pied"]

CLASSES = (
    "verb",
    "finite",
    "passive",
    "past_participle",
    "adjective",
    "determiner",
    "preposition",
    "relative_pronoun",
    "question_word",
    "possessive",
    "adverbial_noun",
    "subject_control",
    "adversative",
    "remnant",
)
ARGUMENT_ROLES = ("subject", "object", "indirect", "clause", "other", "agent", "expletive")


@dataclass(frozen=True, eq=False, slots=True)
class Rule:
    """How a dependent meets its head. docs/grammar.md describes the fields."""

    attach: Attachment | Displacement
    rank: int = 40
    atom: str = ""
    role: str = "other"
    control: bool = False
    marked: bool = False
    wide: bool = False
    clausal: bool = False
    auxiliary: bool = False
    passive: bool = False
    object_gap: bool = False


class Pattern(NamedTuple):
    """Conditions on a word. It must have all the features, and a value from each other list given."""

    relation: tuple[str, ...] = ()
    under: tuple[str, ...] = ()
    tag: tuple[str, ...] = ()
    lemma: tuple[str, ...] = ()
    except_lemma: tuple[str, ...] = ()
    feature: tuple[str, ...] = ()

    def fits(self, under: str, lemma: str, features: frozenset[str]) -> bool:
        """Whether a word meets the conditions other than those on its own relation and tag."""
        return (
            (not self.lemma or lemma in self.lemma)
            and (not self.under or under in self.under or under.partition(":")[0] in self.under)
            and lemma not in self.except_lemma
            and features.issuperset(self.feature)
        )


class WiringRule(NamedTuple):
    """A named rule that wires some function words, or a construction, instead of giving it a tensor."""

    node: FunctionNode = "identity"
    words: tuple[Pattern, ...] = ()
    enabled: bool = True
