"""The analysis of one sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any

from pregroup.analysis.constructions import CONSTRUCTIONS
from pregroup.analysis.predicates import Argument, Modifier, Predicate, Resolution
from pregroup.analysis.scheme import Scheme
from pregroup.analysis.structure import Structure
from pregroup.errors import PregroupError
from pregroup.io.textfiles import printable
from pregroup.syntax.tree import Tree


@dataclass(frozen=True, repr=False)
class Analysis:
    """Who did what to whom in a sentence, and what modifies what. Words go by their token's id in `tree`.

    An argument or a modifier that is coordinated goes by its first conjunct: see `conjuncts`.
    """

    tree: Tree
    #: The facts in the form in which they were found, which is the one that typing reads.
    structure: Structure = field(compare=False)

    @cached_property
    def _resolved(self) -> Resolution:
        return Resolution(self.structure)

    @property
    def predicates(self) -> Mapping[int, Predicate]:
        """Each predicate by its word, in the order of the sentence."""
        return MappingProxyType(self._resolved.predicates)

    @property
    def antecedents(self) -> Mapping[int, int]:
        """The noun for which each relative pronoun stands, however deep in its clause the pronoun is."""
        return MappingProxyType(self._resolved.antecedents)

    def modifiers(self, word: int) -> tuple[Modifier, ...]:
        """What modifies a word itself. Those of a copular or a gapped clause are in its `Predicate`."""
        return self._resolved.modifiers.get(word, ())

    def conjuncts(self, word: int) -> tuple[int, ...]:
        """A word and those that are conjoined to it, each of which has the word's role."""
        sentence, resolved = self.structure, self._resolved
        found = [word]
        for member in found:
            copula = resolved.predicates[member].copula if member in resolved.predicates else 0
            for head in (member, copula) if copula not in (0, member) else (member,):
                found += map(resolved.name, sentence.conjuncts(head))
        return tuple(sorted(found))

    def __str__(self) -> str:
        """A line for each predicate, and then for each other word that has modifiers."""
        lines = [self._predicate_text(predicate) for predicate in self.predicates.values()]
        described = {id(predicate.modifiers) for predicate in self.predicates.values()}
        for word, modifiers in sorted(self._resolved.modifiers.items()):
            own = word not in self.structure.complements and not self.structure.is_a(word, "verb")
            if modifiers and own and id(modifiers) not in described:
                lines.append(f"{self._text(word)} ← {', '.join(map(self._modifier_text, modifiers))}")
        return "\n".join(lines) or "no predicates"

    def __repr__(self) -> str:
        return f"<Analysis {'; '.join(str(self).splitlines())}>"

    def to_dict(self) -> dict[str, Any]:
        """The predicates and the modifiers, as plain JSON values."""

        def plain(parts: tuple[Argument, ...] | tuple[Modifier, ...]) -> list[dict[str, Any]]:
            return [part._asdict() for part in parts]

        return {
            "predicates": [
                each._asdict() | {"arguments": plain(each.arguments), "modifiers": plain(each.modifiers)}
                for each in self.predicates.values()
            ],
            "modifiers": [
                {"head": word, **modifier}
                for word, modifiers in sorted(self._resolved.modifiers.items())
                if word not in self.structure.complements and not self.structure.is_a(word, "verb")
                for modifier in plain(modifiers)
            ],
        }

    def __reduce__(self) -> tuple[Callable[..., Analysis], tuple[Tree, Scheme]]:
        return analyse, (self.tree, self.structure.scheme)

    def _text(self, word: int) -> str:
        sentence = self.structure
        return printable(" ".join(sentence.texts[id] for id in (word, *sentence.fixed.get(word, ()))))

    def _filler_text(self, part: Argument | Modifier) -> str:
        clause = isinstance(part, Argument) and part.role == "clause"
        coordinated = clause or part.word not in self.predicates
        words = self.conjuncts(part.word) if coordinated and part.source != "remnant" else [part.word]
        return " & ".join(map(self._text, words)) + ("" if part.source == "own" else f" [{part.source}]")

    def _modifier_text(self, modifier: Modifier) -> str:
        return f"{self._text(modifier.marker)} {self._filler_text(modifier)}".lstrip()

    def _predicate_text(self, predicate: Predicate) -> str:
        def parts() -> Iterator[str]:
            arguments = (f"{each.role}: {self._filler_text(each)}" for each in predicate.arguments)
            yield f"{printable(predicate.lemma)}({', '.join(arguments)})"
            yield from (name for name in ("passive", "raising") if getattr(predicate, name))
            if predicate.modifiers:
                yield f"← {', '.join(map(self._modifier_text, predicate.modifiers))}"

        return " ".join(parts())


def analyse(tree: Tree, scheme: Scheme | None = None) -> Analysis:
    """The analysis of a Universal Dependencies tree, in any language.

    >>> from pregroup import Token, Tree
    >>> words = [("Ann", "PROPN", 2, "nsubj"), ("tries", "VERB", 0, "root"), ("singing", "VERB", 2, "xcomp")]
    >>> tokens = [Token(id, text, text, *rest) for id, (text, *rest) in enumerate(words, 1)]
    >>> print(analyse(Tree(tokens, "Ann tries singing")))
    tries(subject: Ann, clause: singing)
    singing(subject: Ann [control])
    """
    if not isinstance(tree, Tree):
        raise PregroupError(f"analyse takes a Tree, not {type(tree).__name__}: see pregroup.parsing.tree")
    return Analysis(tree, resolved(tree, scheme or Scheme.universal()))


def resolved(tree: Tree, scheme: Scheme) -> Structure:
    """A tree's structure, with the facts of every construction."""
    sentence = Structure(tree, scheme)
    if sentence.notable:
        for construction in CONSTRUCTIONS:
            construction(sentence)
    return sentence
