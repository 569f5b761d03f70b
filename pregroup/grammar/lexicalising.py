"""A treebank as word entries: the types that its words have under a grammar's rules."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.typing.assign import diagram_of
from pregroup.syntax.tree import Tree


def lexicalised(grammar: Grammar, trees: Iterable[Tree], least_share: float) -> Grammar:
    """See `Grammar.lexicalised`."""
    if not grammar.needs_tree:
        raise PregroupError(f"the grammar {grammar.name!r} has no rules by which to type a treebank")
    if not 0 <= least_share <= 1:
        raise PregroupError(f"the least share of a word's uses must be from 0 to 1, not {least_share}")
    counts: defaultdict[str, Counter[Type]] = defaultdict(Counter)
    goals: Counter[Type] = Counter()
    marks: Counter[str] = Counter()
    for tree in trees:
        if not isinstance(tree, Tree):
            raise PregroupError(f"a treebank is made of Trees, not of {type(tree).__name__}")
        try:
            diagram = diagram_of(tree, grammar)
        except PregroupError:
            continue
        # The types of a diagram whose cups cross have no planar reduction, and would only add noise.
        if diagram.words and not diagram.swaps:
            goals[diagram.type] += 1
            marks.update(token.text.lower() for token in tree.tokens if token.tag == "PUNCT")
            for word in diagram.words:
                counts[word.text.lower()][word.type] += 1
    if not counts:
        raise PregroupError(
            f"the grammar {grammar.name!r} gives no sentence of the treebank a planar diagram"
        )
    for mark, count in marks.items():
        # Punctuation with no entry is skipped anyway. Any other has the empty type.
        if mark in counts or not all(unicodedata.category(letter)[0] == "P" for letter in mark):
            counts[mark][Type()] += count
    tables = {
        key: value for key, value in grammar.tables.items() if key in ("atoms", "order", "noun", "sentence")
    }
    words = {word: _commonest(types, least_share) for word, types in counts.items() if word.strip()}
    name = f"{grammar.name}, lexicalised"
    return Grammar({**tables, "name": name, "goals": _commonest(goals, 0), "words": words})


def _commonest(types: Counter[Type], least_share: float) -> list[str]:
    """The types that have some share of the uses, the commonest first. That one is always kept."""
    least = min(least_share * types.total(), max(types.values()))
    return [str(type) for type, count in types.most_common() if count >= least]
