""" "Everyone in the room but Tom": an exception belongs to its quantifier, wherever a parser hangs it."""

from dataclasses import replace

from pregroup.analysis.numerals import CARDINALS
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import Quantity, UntreatedError, counting, plain
from pregroup.analysis.phrases.spans import Line
from pregroup.syntax.tree import Tree

_UNIVERSAL = (english.ALL, english.NONE, english.GEN)
_NOMINAL = ("NOUN", "PROPN", "PRON")


def with_whole_subject(tree: Tree) -> Tree:
    """A parser takes "no one here but Tom smiled" for a noun phrase and the clause "Tom smiled"."""
    if tree.root.tag not in (*_NOMINAL, "DET") or tree.tokens[0].text.lower() not in english.EXCEPTING:
        return tree
    line, tokens = Line(tree), list(tree.tokens)
    noun = line.by_id[tree.root.id]
    nouns = [] if noun.find("cop", "nsubj") else noun.descendants(lambda word: word.kind == "nmod")
    for verb in (conjunct for each in nouns for conjunct in each.find("conj")):
        for but, name in zip(verb.find("cc", among={"but"}), verb.find("nsubj"), strict=False):
            if line.word(but.id - 1) != "," and name.tag != "PRON":
                moves = [(verb, 0, "root"), (noun, verb.id, name.relation)]
                for word, head, relation in (*moves, (name, noun.id, "conj"), (but, name.id, "cc")):
                    tokens[word.id - 1] = word.token._replace(head=head, relation=relation)
                return replace(tree, tokens=tuple(tokens))
    return tree


def find_exceptions(line: Line) -> None:
    for node in line.words:
        markers, head = node.find("case", "cc", among=english.EXCEPTIVES), node.head
        if not (markers and head and _is_excepted(node, line.word(markers[0].id + 1))):
            continue
        before = line.between(0, markers[0].id).lower()
        contrasts = markers[0].word == "but"
        # "No cats but two dogs" and "not only every girl but Tom" add their second halves.
        counted = node.quantity and head.quantity == plain(english.NONE)
        if contrasts and (counted or "not only" in before or "not just" in before):
            continue
        # "Not the men but Tom" and "a small house but a big garden" are no exceptions.
        certain = not contrasts or (node.is_definite and english.NEGATIONS.isdisjoint(before.split()))
        rivals = head.find("nmod", where=lambda noun: noun.find("det", among=english.INDEFINITE))
        if node.kind == "conj" and rivals and node.find("det", among=english.INDEFINITE):
            node.attach(rivals[-1])
        elif host := _host(node, head, certain):
            node.absorb_spent([word for marker in node.find("case", "cc") for word in marker.descendants()])
            _except(node, host)


def _host(node: Node, head: Node, certain: bool) -> Node | None:
    beside = head.find("nsubj", "obj", "iobj") if node.kind != "conj" or certain else []
    above = head.ancestors() if certain and (head.kind == "nmod" or not head.plural) else ()
    beside += head.head.find("iobj") if certain and head.head and head.kind == "obj" else []
    hosts = [head, *reversed(beside), *(each for each in above if each.id < node.id)]
    if host := next(filter(_is_universal, hosts), None):
        return host
    if not (certain and node.kind == "conj" and head.tag == "NOUN" and head.plural):
        return None
    # Whatever "most students but Tom" are, Tom is not said to be one.
    if head.quantity or not head.is_definite:
        raise UntreatedError("an exception to this quantifier", node)
    head.quantity = plain(english.ALL)
    return head


def _except(node: Node, host: Node) -> None:
    """ "Every dog but one" is "all but one dog". "All primes but 2" may leave out two, or the number."""
    if node.tag != "NUM" and not node.quantity:
        return node.attach(host, "nmod:except")
    if node.value is None or node.children or node.word.isdigit() or host.quantity != plain(english.ALL):
        raise UntreatedError("an exception to this quantifier", node)
    host.quantity = Quantity("but", counting("=", node.value))
    host.absorb_spent([node])


def _is_excepted(node: Node, after: str) -> bool:
    """Not so in "all the boys but no girls", or "but only two girls". `after` follows the "but"."""
    counts = after in CARDINALS or (after.isdigit() and node.kind == "conj" and not node.dated)
    nominal = counts or (node.tag in _NOMINAL and not node.quantity)
    bare = not node.find("nsubj", "cop", "advmod", "orphan") and node.tag in (*_NOMINAL, "NUM")
    return bare and nominal and node.preposition in ("", *english.EXCEPTIVES, "except-for")


def _is_universal(node: Node) -> bool:
    pronoun = english.QUANTIFIED_PRONOUNS.get(node.lemma)
    own = pronoun[0] if pronoun else english.DETERMINERS.get(node.lemma)
    quantifiers = node.quantity.quantifiers if node.quantity else (own,)
    return len(quantifiers) == 1 and quantifiers[0] in _UNIVERSAL
