"""Diagrams from types that are given: a grammar's word entries, or the ones that a user fixes."""

from __future__ import annotations

import itertools
import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.reduction.chart import Chart, Edge
from pregroup.grammar.reduction.diagram import Diagram, Word, failure
from pregroup.grammar.reduction.plain import as_function_word
from pregroup.grammar.reduction.reducer import reduce
from pregroup.grammar.reduction.types import Type
from pregroup.io.textfiles import tidy
from pregroup.syntax.tree import Tree

FixedTypes = Mapping[str | int, Type | str]

_TOKEN = re.compile(r"[^\s!-/:-@\[-`{-~¡¿«»…。、]+(?:['_-]\w+)*|\S")


def readings(
    sentence: str | Tree, grammar: Grammar, goal: Type | str | None = None, types: FixedTypes | None = None
) -> Iterator[Diagram]:
    """Every reading of a sentence by the grammar's word entries, lazily. It needs no dependency parser."""
    text, options = _text(sentence), candidates(sentence, grammar, types or {})
    found = (_diagrams(text, options, grammar, aim) for aim in greatest(grammar.aims(goal), grammar))
    return itertools.islice(itertools.chain.from_iterable(found), limits.READINGS)


def greatest(goals: Sequence[Type], grammar: Grammar) -> list[Type]:
    """The goals that are below no other, so that no reading is counted twice."""

    def below(lower: Type, upper: Type) -> bool:
        return lower != upper and reduce([lower], upper, grammar.order) is not None

    return [
        goal for goal in goals if not any(below(goal, other) and not below(other, goal) for other in goals)
    ]


def first_reading(
    sentence: str | Tree, grammar: Grammar, goal: Type | str | None = None, types: FixedTypes | None = None
) -> Diagram:
    """The first reading. With no `goal`, it meets the first of `lenient_goals` that any meets."""
    text, options = _text(sentence), candidates(sentence, grammar, types or {})
    if not options:
        return Diagram(text, (), (), ())
    goals = lenient_goals(grammar, goal)
    for aim in goals:
        for diagram in _diagrams(text, options, grammar, aim):
            return diagram
    raise failure([words[0] for words in options], goals[0], grammar.order)


def lenient_goals(grammar: Grammar, goal: Type | str | None = None) -> tuple[Type, ...]:
    """A noun phrase will do too, where neither the user nor the grammar names a goal."""
    return grammar.aims(goal) + ((Type(grammar.noun),) if goal is None and not grammar.goals else ())


def retyped(diagram: Diagram, grammar: Grammar, goal: Type | None, types: FixedTypes) -> Diagram:
    """A tree's diagram with the fixed and the listed types put in, keeping what it can of its links."""
    fixed = _fixed(diagram.words, types)
    options = [
        [
            word
            if type == word.type
            else word._replace(type=type, wiring=_listed(word, type, grammar).wiring)
            for type in fixed.get(word.tokens) or grammar.entry(word.text) or [word.type]
        ]
        for word in diagram.words
    ]
    changed = {index for index, word in enumerate(diagram.words) if word not in options[index]}
    if not changed and goal in (None, diagram.type):
        return diagram
    owners = diagram.owners
    linked = {(owners[left], owners[right]) for left, right in diagram.cups}

    def cup_cost(relinking: float, left: Edge, right: Edge) -> float:
        if (left.word, right.word) in linked:
            return 0.0
        return 1.0 if left.word in changed or right.word in changed else relinking

    goals = [diagram.type, *map(Type, grammar.atoms)] if goal is None else [goal]
    # Leaving the other words' links alone keeps the chart sparse, so that is tried first.
    for relinking, aim in itertools.product((math.inf, 1.0), dict.fromkeys(goals)):
        for found in _diagrams(
            diagram.text, options, grammar, aim, partial(cup_cost, relinking), diagram.tree
        ):
            return found
    raise failure([words[0] for words in options], goals[0], grammar.order)


def _diagrams(
    text: str,
    options: list[list[Word]],
    grammar: Grammar,
    goal: Type,
    cup_cost: Callable[[Edge, Edge], float] | None = None,
    tree: Tree | None = None,
) -> Iterator[Diagram]:
    chart = Chart([[word.type for word in words] for words in options], goal, grammar.order, cup_cost)
    for reduction in itertools.islice(chart, limits.READINGS):
        if not reduction.caps:
            chosen = tuple(words[choice] for words, choice in zip(options, reduction.choices, strict=True))
            yield Diagram.trusted(
                text, chosen, reduction.cups, reduction.open, tree, grammar.order.spaces, grammar
            )


def _listed(word: Word, type: Type, grammar: Grammar) -> Word:
    """The word in a type that no rule gave it."""
    plain = Word.plain(word.text, word.tokens, type)
    profile = grammar.profile(grammar.scheme.kind(word.lemma))
    return plain._replace(wiring=as_function_word(plain.wiring, type, profile.wiring, profile.node))


def _fixed(words: Sequence[Word], types: FixedTypes) -> dict[tuple[int, ...], list[Type]]:
    fixed = {}
    for name, type in types.items():
        if not (found := named(words, name)):
            raise PregroupError(f"a type is fixed for {name!r}, which is not a word of the sentence")
        fixed.update({word.tokens: [Type(type)] for word in found})
    return fixed


def named(words: Sequence[Word], name: str | int) -> list[Word]:
    """The words that a user means by a token's id or by a text, which is in any case if none has its own."""
    if not isinstance(name, str):
        return [word for word in words if name in word.tokens]
    exact = [word for word in words if word.text in (name, tidy(name))]
    return exact or [word for word in words if word.text.lower() == tidy(name).lower()]


def _text(sentence: str | Tree) -> str:
    return sentence.text if isinstance(sentence, Tree) else tidy(sentence)


def candidates(sentence: str | Tree, grammar: Grammar, types: FixedTypes) -> list[list[Word]]:
    """Each word of a sentence, in every type that the grammar lists or the user fixes for it."""
    if isinstance(sentence, Tree):
        tokens = [token.text for token in sentence.tokens]
    else:
        tokens = [
            token
            for part in tidy(sentence).split()
            for token in ([part] if grammar.entry(part) else _TOKEN.findall(part))
        ]
    if len(tokens) > limits.SENTENCE_WORDS:
        raise PregroupError(f"a sentence may have {limits.SENTENCE_WORDS:,} words at most")
    words = list(_words(tokens, grammar))
    fixed = _fixed(words, types)
    options = [
        [_listed(word, type, grammar) for type in fixed.get(word.tokens) or grammar.entry(word.text)]
        for word in words
    ]
    if unknown := [repr(word.text) for word, typed in zip(words, options, strict=True) if not typed]:
        listed = ", ".join(list(dict.fromkeys(unknown))[:10])
        raise PregroupError(f"the grammar {grammar.name!r} lacks an entry for a word: {listed}")
    return options


def _words(tokens: list[str], grammar: Grammar) -> Iterator[Word]:
    """Untyped words: the longest entry wins, and punctuation that has no entry is dropped."""
    start = 0
    while start < len(tokens):
        ends = range(min(start + grammar.longest_entry, len(tokens)), start, -1)
        end = next((end for end in ends if grammar.entry(" ".join(tokens[start:end]))), start + 1)
        text = " ".join(tokens[start:end])
        if grammar.entry(text) or not all(unicodedata.category(letter)[0] == "P" for letter in text):
            yield Word.plain(text, tuple(range(start + 1, end + 1)), Type())
        start = end
