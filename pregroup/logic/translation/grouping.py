"""Gathering the words of a tree that make one predicate, quantity or degree."""

from itertools import pairwise

from pregroup.analysis import analyse
from pregroup.logic.terms.scales import Scales
from pregroup.logic.translation import english, idioms
from pregroup.logic.translation.arguments import supply_arguments
from pregroup.logic.translation.attitudes import CLAUSE_CONTEXTS
from pregroup.logic.translation.degrees import find_degrees
from pregroup.logic.translation.nodes import Node, nodes_of
from pregroup.logic.translation.quantities import find_quantities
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


def phrases_of(tree: Tree, scales: Scales) -> tuple[Node, list[Node]]:
    """The root and the words of a tree, with each quantity, degree and longer name made one node."""
    top, words = nodes_of(tree)
    supply_arguments(analyse(tree), {node.id: node for node in words})
    for first, second in pairwise(words):
        attributive = second.kind == "amod" and second.head and second.head.id > second.id
        if f"{first.word}-{second.word}" in english.RECIPROCALS and not attributive:
            first.spell([second])
            first.tag = "PRON"
    idioms.before_quantities(words, is_question(tree))
    find_quantities(words)
    find_degrees(words, scales)
    idioms.after_degrees(words)
    for node in sorted(words, key=lambda word: -len(list(word.ancestors()))):
        if not node.degree and node.tag != "PRON" and node.lemma not in _FUNCTIONAL:
            node.spell([child for child in node.children if _is_part_of_name(child, node)])
    idioms.restore_elided(words)
    return top.children[0], words


def _is_part_of_name(child: Node, head: Node) -> bool:
    """Whether a word only helps to name its head's predicate, as in `new-york`, `pick-up` or `very-tall`."""
    if child.children or child.quantity or child.degree:
        return False
    if child.kind == "advmod":
        functional = child.lemma in _FUNCTIONAL or child.word in _FUNCTIONAL
        return head.tag in ("ADJ", "ADV") and child.id == min(head.words) - 1 and not functional
    if child.kind == "nummod":
        return head.tag in ("PROPN", "SYM", "NUM") or child.id > head.id
    return child.kind in _SPELLED or (child.kind == "amod" and child.tag == head.tag == "PROPN")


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
