"""Listing the sentences of a grammar's word entries."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.reduction.types import SimpleType, Type

# The wires of a sentence's first words that still wait for a partner.
_Waiting: TypeAlias = tuple[SimpleType, ...]


def generate(grammar: Grammar, goal: Type | str | None = None, max_words: int = 8) -> Iterator[str]:
    """Every string of up to `max_words` entries that reduces to `goal`, once each and shortest first."""
    if not grammar.words:
        raise PregroupError(f"the grammar {grammar.name!r} has no word entries to generate from")
    if max_words > limits.GENERATED_WORDS:
        raise PregroupError(f"a generated sentence may have {limits.GENERATED_WORDS} words at most")
    generator = _Generator(grammar, grammar.aims(goal))
    return (
        " ".join(words)
        for length in range(1, max_words + 1)
        for pattern in generator.patterns({()}, length)
        for words in itertools.product(*pattern)
    )


class _Generator:
    """Searches over classes of words that have the same types, so a large vocabulary costs no more."""

    def __init__(self, grammar: Grammar, goals: Iterable[Type]) -> None:
        self._contracts = grammar.order.contracts
        self._endings = [goal.r for goal in goals]
        self._classes: dict[frozenset[Type], list[str]] = {}
        for word, types in grammar.words.items():
            self._classes.setdefault(frozenset(types), []).append(word)
        self._types = set().union(*self._classes)
        factors = set(itertools.chain(*self._endings, *self._types))
        self._openers = {left for left in factors if any(self._contracts(left, right) for right in factors)}
        self._most_closed = max(
            sum(any(self._contracts(left, right) for left in factors) for right in type)
            for type in self._types
        )
        self._viable: dict[tuple[_Waiting, int], bool] = {}
        self._steps = 0

    def patterns(self, prefixes: set[_Waiting], length: int) -> Iterator[tuple[list[str], ...]]:
        """Each run of `length` classes that completes one of the prefixes."""
        if not length:
            yield ()
            return
        for types, words in self._classes.items():
            reached = {after for waiting in prefixes for type in types for after in self._read(waiting, type)}
            if viable := {waiting for waiting in reached if self._completes(waiting, length - 1)}:
                self._steps = 0
                yield from ((words, *rest) for rest in self.patterns(viable, length - 1))

    def _read(self, waiting: _Waiting, type: Type) -> set[_Waiting]:
        states = {waiting}
        for factor in type:
            closed = {state[:-1] for state in states if state and self._contracts(state[-1], factor)}
            states = closed | {(*state, factor) for state in states if factor in self._openers}
            self._steps += 1 + len(states)
            if self._steps > limits.REDUCTION_STEPS:
                raise PregroupError(f"no further sentence was found in {limits.REDUCTION_STEPS:,} steps")
        return states

    def _completes(self, waiting: _Waiting, length: int) -> bool:
        if len(waiting) > length * self._most_closed + max(map(len, self._endings)):
            return False
        if not length:
            return any(() in self._read(waiting, ending) for ending in self._endings)
        if (waiting, length) not in self._viable:
            self._viable[waiting, length] = any(
                self._completes(after, length - 1)
                for type in self._types
                for after in self._read(waiting, type)
            )
        return self._viable[waiting, length]
