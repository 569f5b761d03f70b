"""From a dependency tree to a diagram."""

from __future__ import annotations

from pregroup.errors import PregroupError, attempt
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.definition.readings import FixedTypes, first_reading, retyped
from pregroup.grammar.reduction.block import Typed, results
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.reducer import reduce
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.typing.derivation import Derivation
from pregroup.syntax.block import Trees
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
    _check_atoms(goal, grammar)
    return _finished(Derivation(Trees.of([tree]), grammar, goal).diagram(), grammar, goal, types)


def unchecked_diagram(tree: Tree, grammar: Grammar) -> Diagram:
    """The diagram by the grammar's rules and entries, whether or not it meets the grammar's goals."""
    return _amended(Derivation(Trees.of([tree]), grammar).diagram(), grammar, None, None)


def diagrams_of(trees: Trees, grammar: Grammar, goal: Type | None, types: FixedTypes | None) -> Typed:
    """What `diagram_of` gives or raises for each tree, under a grammar that has rules."""
    if error := attempt(_check_atoms, goal, grammar):
        return [error] * len(trees)
    diagrams = Derivation(trees, grammar, goal).diagrams()
    if not (types or grammar.words or (grammar.goals if goal is None else not _is_atom(goal))):
        return diagrams
    return [
        attempt(_finished, each, grammar, goal, types) if isinstance(each, Diagram) else each
        for each in results(diagrams)
    ]


def _check_atoms(goal: Type | None, grammar: Grammar) -> None:
    for atom, _ in goal or ():
        if atom not in grammar.atoms:
            raise PregroupError(
                f"the goal's {atom} is not among the grammar's atoms ({', '.join(grammar.atoms)})"
            )


def _finished(diagram: Diagram, grammar: Grammar, goal: Type | None, types: FixedTypes | None) -> Diagram:
    diagram = _amended(diagram, grammar, goal, types)
    is_checked = goal is None and grammar.goals and diagram.words
    if is_checked and not any(reduce([diagram.type], goal, grammar.order) for goal in grammar.goals):
        goals = ", ".join(map(str, grammar.goals))
        raise PregroupError(f"the type is none of the grammar's goals: it is {diagram.type}, not {goals}")
    return diagram


def _amended(diagram: Diagram, grammar: Grammar, goal: Type | None, types: FixedTypes | None) -> Diagram:
    # Finding the type of a long diagram is not free.
    misses = goal is not None and not _is_atom(goal) and diagram.type != goal
    if diagram.words and (types or grammar.words or misses):
        return retyped(diagram, grammar, goal, types or {})
    return diagram


def _is_atom(goal: Type) -> bool:
    """An atom is always reached."""
    return len(goal) == 1 and not goal[0].z
