"""Gathering the words of a tree that make one predicate, quantity or degree."""

from itertools import pairwise

from pregroup.logic import english
from pregroup.logic.degrees import find_degrees
from pregroup.logic.nodes import Node, nodes_of
from pregroup.logic.quantities import find_quantities
from pregroup.logic.scales import Scales
from pregroup.syntax.tree import Tree

_SPELLED = ("flat", "fixed", "goeswith", "compound")


def phrases_of(tree: Tree, scales: Scales) -> tuple[Node, list[Node]]:
    """The root and the words of a tree in which each quantity, degree and name of several words is one node."""
    top, words = nodes_of(tree)
    for first, second in pairwise(words):
        if f"{first.word}-{second.word}" in english.RECIPROCALS and not (
            second.kind == "amod" and second.head and second.head.id > second.id
        ):
            first.spell([second])
            first.tag = "PRON"
    find_quantities(words)
    find_degrees(words, scales)
    for node in reversed(sorted(words, key=lambda word: len(list(word.ancestors())))):
        node.spell(child for child in list(node.children) if _is_part_of_name(child, node))
    return top.children[0], words


def _is_part_of_name(child: Node, head: Node) -> bool:
    """Whether a word only helps to name its head's predicate, as in `new-york`, `pick-up` or `very-tall`."""
    if child.children or child.quantity or child.degree or head.degree or head.lemma in english.RECIPROCALS:
        return False
    if child.kind == "advmod":
        operator = child.lemma in english.POSSIBILITY or child.lemma in english.FREQUENCIES
        operator |= child.word in english.NEGATIONS or child.word in (
            "all",
            "both",
            "each",
            "then",
            "how",
            "why",
            *english.WH_ADVERBS,
        )
        return (
            head.tag in ("ADJ", "ADV")
            and child.id == min(head.words) - 1
            and not operator
            and head.word not in english.NEGATIONS
            and head.lemma not in english.FREQUENCIES
        )
    if child.kind == "nummod":
        return head.tag in ("PROPN", "SYM", "NUM") or child.id > head.id
    return child.kind in _SPELLED or (child.kind == "amod" and child.tag == head.tag == "PROPN")
