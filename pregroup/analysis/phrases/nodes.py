"""A working copy of a tree, on which phrases are gathered."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any

from pregroup import limits
from pregroup.analysis.phrases.phrase import PLAIN, Degree, Mark, Phrase, Quantity, Word
from pregroup.analysis.phrases.scales import UNITS
from pregroup.analysis.phrases.spelling import predicate_name
from pregroup.analysis.predicates import Conjunct
from pregroup.errors import PregroupError
from pregroup.syntax.tree import Token, Tree

# The relation of a token to the one that stands for its span.
PART = "flat:part"


@dataclass(eq=False)
class Node(Word):
    """A `Phrase` in the making. One with no head is now among the `parts` of another.

    `spent` is one set for the whole sentence, of the tokens to which a rule has given their meaning.
    """

    token: Token
    relation: str
    lemma: str
    tag: str
    head: Node | None = None
    children: list[Node] = field(default_factory=list)
    words: list[int] = field(default_factory=list)
    quantity: Quantity | None = None
    degree: Degree | None = None
    value: Fraction | None = None
    whole: bool = False
    dated: bool = False
    set_off: bool = False
    refers: int = 0
    passive: bool = False
    subject_role: str = "subject"
    understood: Node | None = None
    shared: set[int] = field(default_factory=set)
    conjunct: Conjunct = PLAIN
    spent: set[int] = field(default_factory=set)
    parts: list[Node] = field(default_factory=list)

    def spend(self, itself: bool = True) -> None:
        """Record that the words which it has absorbed, and perhaps its own, have had their meaning."""
        self.spent.update(word for word in self.words if itself or word != self.id)

    def absorb_spent(self, others: Iterable[Node]) -> None:
        """Absorb words that a rule has read, or that are part of this one's lemma."""
        others = list(others)
        for other in others:
            other.spend()
        self.absorb(others)

    def reword(self, word: str) -> None:
        """Be read as another word."""
        self.lemma, self.token = word, self.token._replace(text=word, features="")

    def conjoin(self) -> None:
        """Read each "or" of the list that it heads as "and", unless "either" opens that."""
        for other in self.find("conj") if not self.find("cc:preconj") else ():
            other.conjunct = other.conjunct._replace(kind="and")
            other.absorb_spent(other.find("cc", among={"or"}))

    def succeed(self, other: Node) -> None:
        """Stand where another word does, with its conjunction and its subject."""
        self.attach(other.head or other)
        self.conjunct, self.understood = other.conjunct, other.understood or self.understood

    def hand_over(self, heir: Node) -> None:
        """Give all this word's dependents to another."""
        for child in list(self.children):
            child.attach(heir)

    def take(self, *relations: str, **tests: Any) -> list[Node]:
        """Remove what `find` finds."""
        found = self.find(*relations, **tests)
        for child in found:
            child.detach()
        return found

    def detach(self) -> Node:
        if self.head:
            self.head.children.remove(self)
        self.head = None
        return self

    def attach(self, head: Node, relation: str | None = None) -> None:
        self.detach()
        self.head, self.relation = head, relation or self.relation
        head.children.append(self)
        head.children.sort(key=lambda child: child.id)

    def ancestors(self) -> Iterator[Node]:
        node = self.head
        while node:
            yield node
            node = node.head

    def depth(self) -> int:
        return len(list(self.ancestors()))

    def absorb(self, others: Iterable[Node]) -> None:
        """Stand for other words too: take the place of the highest, and take over their dependents."""
        others = list(others)
        above = [node for node in self.ancestors() if node in others]
        if above and above[-1].head:
            self.attach(above[-1].head, above[-1].relation)
        elif any(other.kind == "nsubj" and other.head is self.head for other in others):
            self.relation = "nsubj"
        for other in others:
            self.words += other.detach().words
            self.parts += [other, *other.parts]
            self.conjunct = other.conjunct if self.conjunct is PLAIN else self.conjunct
        for other in others:
            other.hand_over(self)

    def spell(self, others: Iterable[Node]) -> None:
        """Absorb other words into this one's lemma, as in `new-york`."""
        others = list(others)
        ordered = sorted([self, *others], key=lambda node: node.id)
        self.lemma = "-".join(node.lemma for node in ordered if node.tag != "PUNCT") or self.lemma
        self.value = None if others else self.value
        self.absorb_spent(others)

    def frozen(self) -> Phrase:
        def freeze(node: Node | None) -> Phrase | None:
            return node.frozen() if node else None

        quantity, degree = self.quantity, self.degree
        made: dict[str, Any] = {
            "children": tuple(child.frozen() for child in self.children),
            "words": tuple(self.words),
            "quantity": quantity and quantity._replace(standard=freeze(quantity.standard)),
            "degree": degree and degree._replace(standard=freeze(degree.standard), unit=freeze(degree.unit)),
            "understood": freeze(self.understood),
            "shared": frozenset(self.shared),
        }
        return Phrase(**{each.name: getattr(self, each.name) for each in fields(Phrase)} | made)


def gap(head: Node, relation: str, refers: int = 0) -> Node:
    """Put a silent word under `head`, which may refer to a token."""
    node = Node(head.token._replace(features=""), relation, "", "PRON", refers=refers)
    node.attach(head)
    return node


def deny(verb: Node) -> None:
    """Put a silent "not" before a verb, which its conjuncts share."""
    negation = gap(verb, "advmod")
    negation.reword("not")
    verb.shared.add(negation.id)


def give_preposition(phrase: Node, name: str) -> None:
    """Put a silent preposition before a phrase."""
    gap(phrase, "case").lemma = name


def annotate(host: Node, text: str) -> Node:
    """Say something opaque of a word. Its predicate is the text, in brackets."""
    note = gap(host, "note")
    note.lemma, note.tag = predicate_name(f"({text})"), "X"
    return note


def nodes_of(tree: Tree) -> tuple[Node, dict[int, Node]]:
    """A node above the root, and the nodes of the words by their ids. Punctuation has none, `%` aside."""
    top = Node(Token(0, "", "", "X", 0, ""), "", "", "X")
    nodes = [top]
    for token in tree.tokens:
        sort = token.note(Mark.WHOLE)
        literal = token.lemma in ("", "_") or (token.text in UNITS and not sort)
        lemma = predicate_name(token.text if literal else token.lemma)
        if token.id == len(tree.tokens) and len(lemma) == 2:
            # A tokeniser takes the end of "between A and C." for an initial.
            lemma = lemma[0] + lemma[1].strip(".")
        nodes.append(Node(token, token.relation, lemma, token.tag, words=[token.id], spent=top.spent))
        nodes[-1].whole, nodes[-1].dated = sort not in (None, "COMMON"), sort == "DATE"
    for node in nodes[1:]:
        node.head = nodes[node.token.head]
        node.head.children.append(node)
    if max(map(Node.depth, nodes)) > (deepest := limits.TERM_NESTING // 4):
        raise PregroupError(f"a logical form's sentence may be nested {deepest} deep at most")
    words = {}
    for node in nodes[1:]:
        marks = all(unicodedata.category(character)[0] == "P" for character in node.token.text)
        silent = node.tag == "PUNCT" or (node.kind == "punct" and marks)
        if node.relation == PART:
            nodes[node.token.head].absorb_spent([node])
        elif silent and not node.children and node.head is not top and not _means(node, nodes):
            node.detach()
            continue
        words[node.id] = node
    return top, words


def _means(mark: Node, nodes: list[Node]) -> bool:
    """Whether a mark is a percent sign, or the dash of a range."""
    around = [node.word.replace(",", "").replace(".", "") for node in nodes[mark.id - 1 : mark.id + 2 : 2]]
    return mark.word == "%" or (mark.word in "-–" and len(around) == 2 and all(map(str.isdigit, around)))
