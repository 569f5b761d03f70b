"""From a dependency tree to a diagram."""

from __future__ import annotations

import itertools

from pregroup.analysis.structure import Structure
from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.definition.readings import FixedTypes, first_reading, retyped
from pregroup.grammar.reduction.chart import Cup
from pregroup.grammar.reduction.diagram import Diagram, Word
from pregroup.grammar.reduction.reducer import reduce, reduce_facing
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.typing.derivation import Derivation
from pregroup.syntax.tree import Tree


def diagram_of(
    tree: Tree,
    grammar: Grammar | None = None,
    goal: Type | str | None = None,
    types: FixedTypes | None = None,
) -> Diagram:
    """Type a tree's words by the grammar's rules, and reduce them as the tree says.

    Any sentence can have an atom as its `goal`: if it has another, it is cast. A phrase can also have a goal
    such as `n.r s` or `n n.l`. `types` fixes the types of some words, named by their text or token id.
    """
    grammar = grammar or Grammar.default()
    if not grammar.needs_tree:
        return first_reading(tree, grammar, goal, types)
    goal = None if goal is None else Type(goal)
    for atom, _ in goal or ():
        if atom not in grammar.atoms:
            raise PregroupError(
                f"the goal's {atom} is not among the grammar's atoms ({', '.join(grammar.atoms)})"
            )
    diagram = unchecked_diagram(tree, grammar, goal, types)
    if goal is None and grammar.goals and diagram.words:
        _check_goals(diagram, grammar)
    return diagram


def unchecked_diagram(
    tree: Tree, grammar: Grammar, goal: Type | None = None, types: FixedTypes | None = None
) -> Diagram:
    """The diagram by the grammar's rules and entries, whether or not it meets the grammar's goals."""
    diagram = _reduced(Derivation(tree, grammar, goal))
    if diagram.words and (types or grammar.words or (goal is not None and not _reaches(diagram, goal))):
        return retyped(diagram, grammar, goal, types or {})
    return diagram


def _check_goals(diagram: Diagram, grammar: Grammar) -> None:
    if not any(reduce([diagram.type], goal, grammar.order) for goal in grammar.goals):
        goals = ", ".join(map(str, grammar.goals))
        raise PregroupError(f"the type is none of the grammar's goals: it is {diagram.type}, not {goals}")


def _reaches(diagram: Diagram, goal: Type) -> bool:
    # An atom is always reached, and finding the type of a long diagram is not free.
    return (len(goal) == 1 and not goal[0].z) or diagram.type == goal


def _reduced(derivation: Derivation) -> Diagram:
    """The diagram of typed words: the derivation says which way each wire faces, and that fixes the cups."""
    tree, sentence, grammar, ids = derivation.tree, derivation.sentence, derivation.grammar, derivation.ids
    texts, lemmas, tags, entries = sentence.texts, sentence.lemmas, sentence.tags, derivation.entries
    words = []
    leftward: list[bool] = []
    new = tuple.__new__  # twice as fast as Word(...), and this loop is the hot path
    for id in ids:
        type, wiring, facing = entries[id]
        words.append(new(Word, (texts[id], (id,), type, lemmas[id], tags[id], wiring)))
        leftward += facing
    for id in sentence.fixed.keys() & entries.keys() if sentence.fixed else ():
        place = ids.index(id)
        words[place] = _whole(words[place], sentence)
    cups, open = reduce_facing(leftward)
    if ids != sorted(ids):
        words, cups, open = _in_sentence_order(words, cups, open)
    return Diagram.trusted(tree.text, tuple(words), cups, open, tree, grammar.order.spaces, grammar)


def _whole(word: Word, sentence: Structure) -> Word:
    """A word with the further tokens of its fixed expression."""
    span = (*word.tokens, *sentence.fixed[word.tokens[0]])
    text, lemma = (" ".join(column[id] for id in span) for column in (sentence.texts, sentence.lemmas))
    return word._replace(text=text, tokens=span, lemma=lemma)


def _in_sentence_order(
    words: list[Word], nested: tuple[Cup, ...], open: tuple[int, ...]
) -> tuple[list[Word], tuple[Cup, ...], tuple[int, ...]]:
    """Put the words of a tree with crossing arcs back in their places. Their cups then cross."""
    wires = [(word.tokens, port) for word in words for port in range(len(word.type))]
    place = {wire: position for position, wire in enumerate(sorted(wires))}
    words = sorted(words, key=lambda word: word.tokens)
    factors = [factor for word in words for factor in word.type]
    cups = []
    for start, end in nested:
        left, right = place[wires[start]], place[wires[end]]
        if left > right:
            # A wire that now leaves its word on the other side turns by a double adjoint.
            turned, turn = (left, 2) if factors[left].z % 2 == 0 else (right, -2)
            factors[turned] = SimpleType(factors[turned].atom, factors[turned].z + turn)
        cups.append((min(left, right), max(left, right)))
    remaining = iter(factors)
    words = [word._replace(type=Type(itertools.islice(remaining, len(word.type)))) for word in words]
    return words, tuple(sorted(cups)), tuple(place[wires[wire]] for wire in open)
