"""The analysis of one sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any

from pregroup.analysis.constructions import CONSTRUCTIONS
from pregroup.analysis.predicates import Argument, Conjunct, Modifier, Predicate
from pregroup.analysis.resolution import Resolution
from pregroup.analysis.scheme import Scheme
from pregroup.analysis.structure import Structure
from pregroup.analysis.symbols import with_symbols
from pregroup.errors import PregroupError
from pregroup.io.textfiles import printable
from pregroup.syntax.block import Trees
from pregroup.syntax.tree import Tree

_JOINS = {"and": " & ", "or": " | "}


@dataclass(frozen=True, repr=False, eq=False)
class Analysis:
    """Who did what to whom in a sentence, and what modifies what. Words go by their token's id in `tree`.

    An argument or a modifier that is coordinated goes by its first conjunct: see `conjuncts`.

    >>> print(pregroup.parse("Ann was seen by Bob.").analysis)
    see(subject: Bob, object: Ann)...
    """

    tree: Tree
    #: The facts in the form in which they were found, which is the one that typing reads.
    structure: Structure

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
        """A word and those that are conjoined to it. For a copular predicate, clauses are among them."""
        resolved = self._resolved
        found = [word]
        for member in found:
            for head in {member, resolved.copulas.get(member, member)}:
                found += map(resolved.name, self.structure.conjuncts(head))
        return tuple(sorted(found))

    def coordination(self, word: int) -> tuple[Conjunct, ...]:
        """What `conjuncts` gives, each with its kind and its polarity."""
        return tuple(map(self.conjunct, self.conjuncts(word)))

    def conjunct(self, word: int) -> Conjunct:
        """The kind and polarity of one word. One that is in no coordination is a plain "and"."""
        return self._resolved.conjunct(word)

    def origin(self, argument: Argument) -> Argument:
        """The argument that a shared or controlled one is a copy of. Any other is its own origin."""
        while argument.source in ("shared", "control"):
            above = self.predicates[argument.via]
            given = filter(None, (*above.arguments, above.raised))
            # The recipient of "published and wrote it to Bob" is only a modifier of the first verb.
            own = argument._replace(source="own", via=0)
            argument = next((each for each in given if each.word == argument.word), own)
        return argument

    def fillers(self, part: Argument | Modifier) -> tuple[int, ...]:
        """Every word that has an argument's or a modifier's place: its own, and that word's conjuncts."""
        part = self.origin(part) if isinstance(part, Argument) else part
        if part.source == "remnant":
            return (part.word,)
        if part.source in ("pronoun", "gap"):
            # A relative clause is said only of the nouns that come before it.
            return (part.word, *(id for id in self.structure.conjuncts(part.word) if id < part.via))
        return self.conjuncts(part.word)

    def to_dict(self) -> dict[str, Any]:
        """The predicates, the modifiers of other words and the coordinations, as plain JSON values."""

        def plain(predicate: Predicate) -> dict[str, Any]:
            return predicate._asdict() | {
                "arguments": [argument._asdict() for argument in predicate.arguments],
                "modifiers": [modifier._asdict() for modifier in predicate.modifiers],
                "raised": predicate.raised and predicate.raised._asdict(),
            }

        modifiers = [{"head": head, **each._asdict()} for head, own in self._modified() for each in own]
        groups = [[each._asdict() for each in self.coordination(word)] for word in self._resolved.firsts]
        predicates = [*map(plain, self.predicates.values())]
        return {"predicates": predicates, "modifiers": modifiers, "coordinations": groups}

    def __str__(self) -> str:
        """A line for each predicate, and then for each other word that has modifiers, which follow "←"."""
        lines = [self._predicate_text(predicate) for predicate in self.predicates.values()]
        lines += [self._text(word) + self._modifiers_text(own) for word, own in self._modified()]
        return "\n".join(lines) or "no predicates"

    def __repr__(self) -> str:
        return f"<Analysis {'; '.join(str(self).splitlines())}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Analysis) and (self.tree, self.to_dict()) == (other.tree, other.to_dict())

    def __hash__(self) -> int:
        return hash(self.tree)

    def __reduce__(self) -> tuple[Callable[..., Analysis], tuple[Tree, Scheme]]:
        return analyse, (self.tree, self.structure.scheme)

    def _modified(self) -> Iterator[tuple[int, tuple[Modifier, ...]]]:
        """The words with modifiers that no predicate lists."""
        for word, own in sorted(self._resolved.modifiers.items()):
            if own and not self.structure.is_a(word, "verb") and not self._lists(word, own):
                yield word, own

    def _lists(self, word: int, modifiers: tuple[Modifier, ...]) -> bool:
        return word in self.predicates and {*modifiers} <= {*self.predicates[word].modifiers}

    def _text(self, word: int) -> str:
        return printable(self.structure.texts[word])

    def _filler_text(self, part: Argument | Modifier) -> str:
        conjuncts = [*map(self.conjunct, self.fillers(part))]
        marked = part.word if isinstance(part, Argument) or not part.marker else 0
        words, brackets = "", list[int]()
        for word, kind, denial, within in conjuncts:
            while brackets and brackets[-1] != within:
                words += ")"
                brackets.pop()
            words += _JOINS[kind] * bool(words)
            if words and any(each.within == word for each in conjuncts):
                words += "("
                brackets.append(word)
            # A later conjunct may have a preposition of its own.
            marker = 0 if marked or word == part.word else self.structure.dependent(word, "marker")
            words += "¬" * bool(denial) + f"{self._text(marker)} {self._text(word)}".lstrip()
        words += ")" * len(brackets)
        return words if part.source == "own" else f"{words} [{part.source}]"

    def _modifiers_text(self, modifiers: tuple[Modifier, ...]) -> str:
        texts = [f"{self._text(each.marker)} {self._filler_text(each)}".lstrip() for each in modifiers]
        return f" ← {', '.join(texts)}" if texts else ""

    def _predicate_text(self, predicate: Predicate) -> str:
        arguments = ", ".join(f"{each.role}: {self._filler_text(each)}" for each in predicate.arguments)
        notes = " passive" * predicate.passive + " raising" * predicate.raising
        return f"{printable(predicate.lemma)}({arguments}){notes}{self._modifiers_text(predicate.modifiers)}"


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
    structure = resolved(Trees.of([tree]), scheme or Scheme.universal())
    structure.dependents[0] = [*structure.roots]
    return Analysis(with_symbols(tree, structure.symbols), structure)


def resolved(trees: Trees, scheme: Scheme) -> Structure:
    """The structure of some trees, with the facts of every construction."""
    sentence = Structure(trees, scheme)
    if cues := sentence.cues:
        for cue, construction in CONSTRUCTIONS:
            if cue in cues:
                construction(sentence)
    return sentence
