"""Gathering the words of a tree that make one predicate, quantity or degree."""

from itertools import pairwise
from typing import NamedTuple

from pregroup.analysis import analyse
from pregroup.logic.terms.scales import Scales
from pregroup.logic.translation import english, idioms, names
from pregroup.logic.translation.adjustments import adjust
from pregroup.logic.translation.amounts import find_amounts, find_offsets
from pregroup.logic.translation.arguments import supply_arguments
from pregroup.logic.translation.attitudes import CLAUSE_CONTEXTS, NOUN_CONTEXTS
from pregroup.logic.translation.correlatives import with_brackets
from pregroup.logic.translation.dates import find_dates
from pregroup.logic.translation.degrees import find_degrees
from pregroup.logic.translation.ellipsis import restore_elided
from pregroup.logic.translation.nodes import Node, nodes_of
from pregroup.logic.translation.parentheses import put_back, set_aside
from pregroup.logic.translation.places import find_places
from pregroup.logic.translation.quantities import find_quantities
from pregroup.logic.translation.spans import Line
from pregroup.syntax.tree import Tree

_SPELLED = ("flat", "fixed", "goeswith", "compound")
# Words with a treatment of their own, which they would lose inside another's name.
_FUNCTIONAL = (
    english.OPERATORS
    | CLAUSE_CONTEXTS.keys() - {"almost", "nearly"}
    | english.NEGATIONS
    | english.QUESTION_ADVERBS
    | english.CORRELATIVES
    | {"all", "each", "then"}
)


class Grouped(NamedTuple):
    """A sentence's root, and the nodes of all its words and parentheses."""

    root: Node
    words: list[Node]


def grouped(tree: Tree, scales: Scales) -> Grouped:
    """A tree with each quantity, degree, date and longer name made one node."""
    analysis = analyse(with_brackets(tree))
    tree = analysis.tree
    top, every_word = nodes_of(tree)
    supply_arguments(analysis, {node.id: node for node in every_word})
    line = Line(tree, every_word)
    asides = set_aside(line)
    for find in (
        names.find_titles,
        names.find_headword,
        find_dates,
        names.join_neighbours,
        names.join_hyphenated,
        names.join_names,
        names.join_neighbours,
        find_places,
    ):
        find(line)
    words = line.words
    for node in (word for word in words if word.kind in ("acl", "appos")):
        node.set_off = line.word(min(node.descendants()[0].words, default=node.id) - 1) in (",", ":")
    for node in (word for word in words if word.kind in ("advmod", "parataxis")):
        node.set_off = line.word(min(node.descendants()[0].words, default=node.id) - 1) == ","
    for first, second in pairwise(words):
        attributive = second.kind == "amod" and second.head and second.head.id > second.id
        if f"{first.word}-{second.word}" in english.RECIPROCALS and not attributive:
            first.spell([second])
            first.tag = "PRON"
    idioms.before_quantities(words, is_question(tree))
    find_quantities(words)
    find_offsets(line)
    find_degrees(words, scales)
    adjust(words)
    find_amounts(line)
    for node in sorted(line.words, key=lambda word: -len(list(word.ancestors()))):
        if not node.degree and node.tag != "PRON" and node.lemma not in _FUNCTIONAL:
            node.spell([child for child in node.children if _is_part_of_name(child, node)])
    notes = [put_back(line, ids) for ids in asides]
    restore_elided(words)
    return Grouped(top.children[0], every_word + notes)


def _is_part_of_name(child: Node, head: Node) -> bool:
    """Whether a word only helps to name its head's predicate, as in `new-york`, `pick-up` or `very-tall`."""
    if (
        child.children
        or child.quantity
        or child.degree
        or child.word in NOUN_CONTEXTS
        or head.dated
        or (child.dated and child.id < head.id)
    ):
        return False
    if child.kind == "advmod":
        functional = child.lemma in _FUNCTIONAL or child.word in _FUNCTIONAL
        return head.tag in ("ADJ", "ADV") and child.id == min(head.words) - 1 and not functional
    if child.kind == "nummod":
        return head.tag in ("PROPN", "SYM", "NUM") or child.id > head.id or head.kind == "compound"
    return child.kind in _SPELLED


def is_question(tree: Tree) -> bool:
    """Whether a sentence ends with a question mark or, with no stop, starts with a wh-phrase."""
    first, last = tree.tokens[0], tree.tokens[-1]
    if last.tag == "PUNCT" or first.text.lower() not in english.WH_WORDS | english.QUESTION_ADVERBS:
        return "?" in last.text
    while first.head:
        if first.relation.startswith(("advcl", "csubj")) or any(
            c.relation == "acl:relcl" for c in tree.children[first.id]
        ):
            return False
        first = tree.token(first.head)
    return True
