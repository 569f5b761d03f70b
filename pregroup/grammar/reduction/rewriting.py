"""Diagrams from diagrams: side by side, in sequence, and with a phrase in the place of another."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, cast

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.chart import Cup
from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.reduction.wiring import NodeKind

Rule: TypeAlias = "Callable[[Word], Diagram | str | None] | tuple[Diagram, Diagram]"
_FUNCTIONS = ("identity", "negation", "merge", "unit")


def beside(left: Diagram, right: Diagram) -> Diagram:
    shift = len(left.wires)
    cups = [*left.cups, *_shifted(right.cups, shift)]
    open = [*left.open, *(wire + shift for wire in right.open)]
    return _built([*left.words, *right.words], cups, open, left, right)


def joined(left: Diagram, right: Diagram, argument_is_left: bool) -> Diagram:
    """Both side by side, with every open wire of the argument in a cup."""
    argument, taker = (left, right) if argument_is_left else (right, left)
    size = len(argument.open)
    wanted = argument.type.r if argument_is_left else argument.type.l
    offered = Type(taker.type[:size] if argument_is_left else taker.type[len(taker.open) - size :])
    both = beside(left, right)
    if [(both.space(atom), z) for atom, z in offered] != [(both.space(atom), z) for atom, z in wanted]:
        raise PregroupError(
            f"{taker.text!r} has the type {taker.type}, which must {'start' if argument_is_left else 'end'} "
            f"with {wanted} to take {argument.text!r}"
        )
    seam = len(left.open)
    cups = [(both.open[seam - 1 - depth], both.open[seam + depth]) for depth in range(size)]
    return _built(both.words, [*both.cups, *cups], both.open[: seam - size] + both.open[seam + size :], both)


def substituted(diagram: Diagram, word: str | int, phrase: Diagram) -> Diagram:
    def is_named(place: int) -> bool:
        return place == word if isinstance(word, int) else diagram.words[place].text.lower() == word.lower()

    if not isinstance(word, str | int) or not (places := list(filter(is_named, range(len(diagram.words))))):
        raise PregroupError(f"{word!r} is not a word of {diagram.text!r}, nor the place of one")
    for place in reversed(places):
        diagram = _replaced(diagram, place, _alone(diagram.words[place], diagram), phrase)
    return diagram


def rewritten(diagram: Diagram, rule: Rule) -> Diagram:
    """One pass from the right, so what a rule puts in is not rewritten again."""
    if not callable(rule):
        if not (isinstance(rule, tuple) and len(rule) == 2 and all(isinstance(one, Diagram) for one in rule)):
            raise PregroupError("a rule is a pair of diagrams, or a function from a word to what replaces it")
        _check_alike(*rule)
    end = len(diagram.words)
    while end:
        old, new = _match(diagram, end, rule)
        end -= len(old.words)
        if new is not None:
            diagram = _replaced(diagram, end, old, new)
    return diagram


def _match(diagram: Diagram, end: int, rule: Rule) -> tuple[Diagram, Diagram | None]:
    """The phrase that ends before word `end`, and what the rule puts in its place."""
    last = diagram.words[end - 1]
    if callable(rule):
        new = rule(last)
        phrase = _alone(_as_function(last, new), diagram) if isinstance(new, str) else new
        return _alone(last, diagram), phrase
    old, new = rule
    start = end - len(old.words)
    if (
        old.words
        and start >= 0
        and list(map(_meaning, diagram.words[start:end])) == list(map(_meaning, old.words))
    ):
        shift = sum(len(word.type) for word in diagram.words[:start])
        if set(diagram.cups).issuperset(_shifted(old.cups, shift)):
            return old, new
    return _alone(last, diagram), None


def _meaning(word: Word) -> tuple[object, ...]:
    return word.lemma, word.type, word.wiring.nodes


def _as_function(word: Word, kind: str) -> Word:
    """The word with a function word's node in the place of its tensor."""
    if kind not in _FUNCTIONS:
        raise PregroupError(f"a rule gives a diagram, None, or one of {', '.join(_FUNCTIONS)}, not {kind!r}")
    function = cast(NodeKind, kind)
    nodes = [
        one._replace(kind=function, roles=()) if one.kind == "word" else one for one in word.wiring.nodes
    ]
    return word._replace(wiring=word.wiring._replace(rule=kind, nodes=tuple(nodes)))


def _alone(word: Word, diagram: Diagram) -> Diagram:
    return _built([word], (), range(len(word.type)), diagram)


def _check_alike(old: Diagram, new: Diagram) -> None:
    if not isinstance(new, Diagram):
        raise PregroupError(
            f"a phrase is a Diagram, not {type(new).__name__}: parse it with goal='{old.type}'"
        )
    if new.type != old.type:
        raise PregroupError(f"{new.text!r} has the type {new.type}, and {old.text!r} has {old.type}")


def _replaced(diagram: Diagram, start: int, old: Diagram, new: Diagram) -> Diagram:
    """The diagram with `new` for the phrase `old`, which starts at word `start`."""
    _check_alike(old, new)
    before, after = diagram.words[:start], diagram.words[start + len(old.words) :]
    first, size, growth = (
        sum(len(word.type) for word in before),
        len(old.wires),
        len(new.wires) - len(old.wires),
    )
    moved = {
        wire: wire + growth * (wire >= first)
        for wire in range(len(diagram.wires))
        if not first <= wire < first + size
    }
    moved |= {first + was: first + now for was, now in zip(old.open, new.open, strict=True)}
    cups = [(moved[left], moved[right]) for left, right in diagram.cups if left in moved]
    open = [moved[wire] for wire in diagram.open]
    return _built([*before, *new.words, *after], [*cups, *_shifted(new.cups, first)], open, diagram, new)


def _shifted(cups: Iterable[Cup], shift: int) -> list[Cup]:
    return [(left + shift, right + shift) for left, right in cups]


def _built(words: Sequence[Word], cups: Iterable[Cup], open: Iterable[int], *sources: Diagram) -> Diagram:
    """A diagram with its tokens numbered afresh. It has no tree."""
    if len(words) > limits.SENTENCE_WORDS:
        raise PregroupError(f"a diagram may have {limits.SENTENCE_WORDS:,} words at most")
    spaces = sorted({pair for source in sources for pair in source.spaces})
    if len(dict(spaces)) < len(spaces):
        raise PregroupError("the diagrams come from grammars that put an atom in different spaces")
    ids = itertools.count(1)
    words = [word._replace(tokens=tuple(next(ids) for _ in word.tokens)) for word in words]
    text = " ".join(word.text for word in words)
    return Diagram(text, tuple(words), tuple(cups), tuple(open), None, tuple(spaces), sources[0].grammar)
