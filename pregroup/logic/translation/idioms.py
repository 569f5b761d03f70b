"""Small words whose meaning is not where a tree hangs them, moved to where the rules will find it."""

from collections.abc import Sequence
from copy import deepcopy
from fractions import Fraction
from itertools import pairwise

from pregroup.logic.translation import english
from pregroup.logic.translation.cursor import Cursor
from pregroup.logic.translation.nodes import Node, Quantity
from pregroup.logic.translation.quantities import counting

_UNIVERSAL = (english.ALL, english.NONE, english.GEN)
# What a clause with no predicate has of its own, and so does not take from the clause before it.
_NOT_ELIDED = ("nsubj", "csubj", "expl", "conj", "cc", "mark", "advcl", "parataxis", "discourse")


def before_quantities(words: list[Node], asking: bool) -> None:
    for at in range(len(words)):
        if Cursor(words, at).skip("if and only if"):
            _biconditional(words[at : at + 3], words[at + 3])
        elif Cursor(words, at).skip("not only"):
            _not_only(words[at:])
    for node, after in pairwise(words):
        if (phrase := f"{node.word} {after.word}") in english.NEGATIVE_ADVERBS and "advmod" in (
            node.kind,
            after.kind,
        ):
            if not after.find("obl") and node.head and after.head:
                after.absorb([node])
                after.lemma = english.NEGATIVE_ADVERBS[phrase]
                after.token = after.token._replace(text=after.lemma, features="")
        elif node.word in ("all", "each", "both") and node.kind == "appos" and node.is_leaf():
            if node.head and node.head.kind == "nsubj" and node.head.head:
                node.attach(node.head.head, "advmod")
        elif node.word == "own" and node.kind == "amod" and node.head and node.head.find("nmod:poss"):
            node.head.absorb([node])
    for before, node in zip(["", *(word.word for word in words)], words, strict=False):
        subject = not asking and before not in ("hardly", "not") and _is_main_subject(node)
        if node.word in english.FREE_CHOICE and (subject or before == "than"):
            node.lemma = english.FREE_CHOICE[node.word]
            if node.word == "any":
                node.token = node.token._replace(text=node.lemma)
    if asking and len(words) > 2 and words[0].word in english.WH_WORDS:
        _fronted_question(words[0], words[1])


def after_degrees(words: list[Node]) -> None:
    for at, node in enumerate(words):
        if head := node.head:
            _exception(node, head)
            _repetitions(words, at, head)
            _focus(node, head)
            if (
                node.lemma == "one"
                and node.kind == "conj"
                and head.tag == "NOUN"
                and node.find("det", "amod")
            ):
                node.lemma, node.tag, node.value = head.lemma, "NOUN", None


def restore_elided(words: Sequence[Node]) -> None:
    for node in words:
        if (node.kind == "conj" or node.find("cc")) and node.head and node.head.head and is_elided(node):
            _restore(node, node.head)


def _biconditional(others: list[Node], marker: Node) -> None:
    """Parsers make a clause of "if and", and coordinate the condition with it."""
    condition = marker.head
    above = [node for node in others[0].ancestors() if node not in others and node is not condition]
    if condition and len(above) > 1 and condition not in above[0].ancestors():
        condition.attach(above[0], "advcl")
        condition.absorb(others)
        marker.token = marker.token._replace(text="iff")


def _not_only(words: list[Node]) -> None:
    """ "Not only Ann but also Bob" is Ann and Bob."""
    but = next((at for at, word in enumerate(words) if word.word == "but"), None)
    if but is None or but + 2 >= len(words):
        return
    words[2].absorb(words[:2])
    if words[but + 1].word == "also":
        words[but + 2].absorb([words[but + 1]])


def _is_main_subject(word: Node) -> bool:
    """Here nothing negative or conditional can be above "any", so it means "every"."""
    noun = word.head if word.kind == "det" and word.head else word
    verb = noun.head
    return (
        noun.kind == "nsubj"
        and verb is not None
        and verb.kind == "root"
        and word.id < verb.id
        and not any(child.id < word.id for child in verb.find("expl", "aux", "cop"))
    )


def _fronted_question(word: Node, after: Node) -> None:
    """Join "which of" or "which two" to its noun, and a stranded preposition to the question's phrase."""
    noun = after.head
    partitive = (word.word, after.word) == ("which", "of")
    if partitive and word.head and noun and noun.head is word and noun.tag == "NOUN":
        noun.absorb([after])
        noun.attach(word.head, word.relation)
        word.hand_over(noun)
        word.attach(noun, "det")
    elif word.word == "which" and word.is_leaf() and after.kind == "nummod" and noun:
        word.attach(noun, "det")
    phrase = word.head if word.kind in ("det", "nmod:poss") and word.head else word
    if (verb := phrase.head) is None or phrase.kind not in ("obj", "iobj", "obl") or phrase.find("case"):
        return
    if stranded := verb.find("obl", where=lambda child: child.tag == "ADP" and child.is_leaf()):
        phrase.relation = "iobj" if (phrase.kind, stranded[0].word) == ("iobj", "to") else "obl"
        stranded[0].attach(phrase, "case")


def _is_universal(node: Node) -> bool:
    pronoun = english.QUANTIFIED_PRONOUNS.get(node.lemma)
    quantifiers = node.quantity.quantifiers if node.quantity else pronoun[:1] if pronoun else ()
    return len(quantifiers) == 1 and quantifiers[0] in _UNIVERSAL


def _exception(node: Node, head: Node) -> None:
    """Hang "except Bob" or "but Bob" on the universal noun phrase that it is an exception to."""
    markers = node.find("case", "cc", where=lambda word: word.word in english.EXCEPTIVES)
    if not markers or node.tag not in ("NOUN", "PROPN", "PRON") or node.quantity:
        return
    if node.find("nsubj", "cop", "advmod") or node.preposition not in ("", *english.EXCEPTIVES, "except-for"):
        return
    others = [head, *reversed(head.find("nsubj", "obj"))] if node.kind != "conj" else [head]
    if host := next(filter(_is_universal, others), None):
        node.absorb([word for marker in node.find("case", "cc") for word in marker.descendants()])
        node.attach(host, "nmod:except")


def _repetitions(words: list[Node], at: int, verb: Node) -> None:
    """Make "twice" or "three times" an adverb with a quantity, which counts the verb's eventualities."""
    node = words[at]
    if verb.tag != "VERB" or verb.lemma == "be" or verb.degree or node.find("case", "det", "amod"):
        return
    if node.word in english.REPETITIONS and node.kind == "advmod":
        bound = None
        for start in range(max(at - 3, 0), at):
            cursor = Cursor(words, start)
            if (found := cursor.lookup(english.BOUNDS)) and cursor.at == at and not bound:
                bound = found
                node.absorb([word for word in words[start:at] if word.head])
        # Alone, "once" may mean "formerly".
        if bound or node.word != "once":
            node.quantity = Quantity(
                "plain", counting(bound or "=", Fraction(english.REPETITIONS[node.word]))
            )
    elif node.word == "times" and node.kind in ("obj", "obl") and node.quantity and node.is_leaf():
        counts = node.quantity.kind == "plain" and not node.quantity.negated
        node.relation = "advmod" if counts else node.relation


def _focus(node: Node, verb: Node) -> None:
    """ "Only likes Bob" is read as "likes only Bob"."""
    if node.word == "only" and node.is_leaf() and verb.tag == "VERB" and node.id == verb.id - 1:
        for noun in verb.find("obj", where=lambda child: child.id > verb.id and not child.find("conj"))[:1]:
            if not noun.quantity:
                node.attach(noun)
            elif noun.quantity.amount:
                noun.absorb([node])


def is_elided(node: Node) -> bool:
    """Whether a clause is a subject and an auxiliary with no predicate, as in "Bob does not"."""
    auxiliary = node.lemma in ("be", "do") or node.tag == "AUX"
    rest = [child for child in node.children if child.kind not in ("nsubj", "cc", "mark", "aux")]
    return (
        auxiliary
        and bool(node.find("nsubj"))
        and all(child.is_leaf() and child.word in english.NEGATIONS | english.ECHOES for child in rest)
    )


def _restore(clause: Node, earlier: Node) -> None:
    """Give an elided clause a copy of the predicate that it is coordinated with."""
    if is_elided(earlier):
        return
    last, subject = clause.descendants()[-1].id, clause.find("nsubj")[0].id
    own = earlier.find(*_NOT_ELIDED) + earlier.find(
        "advmod",
        "aux",
        where=lambda child: (
            child.word in english.NEGATIONS or child.lemma in english.OPERATORS or child.tag == "AUX"
        ),
    )
    # The memo keeps what is around the predicate from being copied with it.
    copy = deepcopy(earlier, {id(node): None for node in (earlier.head, *own)})
    copy.children = [child for child in copy.children if child]
    for word in copy.descendants():
        word.token = word.token._replace(id=last)
        # "Loves his mother, and Bill does too" is read with Bill's mother.
        if word.tag == "PRON" and (word.relation == "nmod:poss" or word.word.endswith(("self", "selves"))):
            word.refers = (
                word.refers or subject * english.PRONOUNS.get(word.word, english.PRONOUNS["i"]).anaphoric
            )
        elif word.understood and any(word.understood.refers in old.words for old in earlier.find("nsubj")):
            word.understood.refers = subject
    for echo in clause.take("advmod", "cc", where=lambda child: child.word in english.ECHOES):
        if echo.word == "neither":
            echo.token = echo.token._replace(text="not")
            echo.attach(clause, "advmod")
    clause.hand_over(copy)
    clause.attach(copy, "aux")
    copy.attach(earlier, "conj")
