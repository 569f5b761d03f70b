"""A working copy of a tree, which translation takes apart word by word so that none can be overlooked."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from pregroup import limits
from pregroup.analysis import Conjunct
from pregroup.errors import PregroupError
from pregroup.logic.terms.expressions import Term
from pregroup.logic.terms.ontology import predicate_name
from pregroup.logic.translation import english
from pregroup.syntax.tree import Token, Tree

NOMINAL_TAGS = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "X"})
_PLAIN = Conjunct(0)


class UntreatedError(PregroupError):
    """A construction that has no translation."""

    def __init__(self, construction: str, node: Node) -> None:
        super().__init__(f"no logical form for {construction}, at {node.token.text!r} (word {node.id})")
        self.construction = construction


class Quantity(NamedTuple):
    """What a determiner phrase says. `kind` is one of:

    - plain: every one of `quantifiers` holds or, if `negated`, not every one;
    - share: the same, of the parts of a singular noun;
    - times, plus: `amount` times as many as the `standard`, or that many more;
    - extreme: more, or fewer, than any rival has;
    - number: as many as some number that has all the `properties`;
    - but: the `quantifiers` hold of those that are not in the nuclear scope;
    - asked: how many.

    `total` is the five of "two of the five judges". `verb` and `noun` are the standard's own, if it has them,
    as in "more cats than Bob sold dogs".
    """

    kind: str = "plain"
    quantifiers: tuple[Term, ...] = ()
    negated: bool = False
    comparison: str = "="
    amount: Fraction | None = None
    standard: Node | None = None
    properties: tuple[str, ...] = ()
    total: Fraction | None = None
    verb: str = ""
    noun: str = ""


class Degree(NamedTuple):
    """What a gradable word claims: `amount` times the `standard`'s measure, or a `place` in a rank.

    With a `unit`, the claim is of so many units, or of so many more than the standard has, and `margin`
    compares that excess with the amount. `leaders` is the two of "the two tallest", and one that is
    `among` the first has few before it.
    `other` is the "wide" of "longer than the door is wide".
    """

    comparison: str
    amount: Fraction = Fraction(1)
    standard: Node | None = None
    unit: Node | None = None
    place: int | None = None
    margin: str = "="
    leaders: Fraction | None = None
    among: bool = False
    other: str = ""


@dataclass(eq=False)
class Node:
    """A token. `words` has the ids of the tokens that it has absorbed, and if it is `whole` its lemma spells
    them all. A `dated` one is a date, a year or a period, and a phrase that is `set_off` follows a comma.

    A relative pronoun or a silent word `refers` to a token, and is `bound` to its term once that is known. A
    predicate's subject has the `subject_role` in the active, and is `understood` if it stands elsewhere.
    `shared` has the ids of the auxiliaries and negations that it shares with an earlier conjunct.
    `conjunct` is what the analysis says of it in a coordination. `spent` is one set for the whole sentence,
    with the ids of the tokens to which some rule has given their meaning.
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
    bound: Term | None = None
    absorbed: bool = False
    whole: bool = False
    dated: bool = False
    set_off: bool = False
    refers: int = 0
    passive: bool = False
    subject_role: str = "subject"
    understood: Node | None = None
    shared: set[int] = field(default_factory=set)
    conjunct: Conjunct = _PLAIN
    spent: set[int] = field(default_factory=set)

    @property
    def id(self) -> int:
        return self.token.id

    @property
    def word(self) -> str:
        return self.lemma if self.whole else self.token.text.lower().replace("’", "'")

    @property
    def kind(self) -> str:
        """The relation without its subtype."""
        return self.relation.partition(":")[0]

    @property
    def plural(self) -> bool:
        # A tagger may take "people" for a singular.
        people = self.word == "people" and not self.find("det", where=lambda det: det.word == "a")
        return people or self.token.feature("Number") in ("Plur", "Ptan")

    @property
    def preposition(self) -> str:
        """The prepositions or subordinators that introduce this word's phrase, as one predicate."""
        return "-".join(marker.lemma for marker in self.find("case", "mark", where=_is_preposition))

    @property
    def subordinator(self) -> str:
        """What introduces this word's clause. In "while it is in Rome", the preposition is the predicate."""
        return "-".join(word.lemma for word in self.find("mark")) if self.find("cop") else self.preposition

    @property
    def present(self) -> bool:
        """Whether the clause that it heads is in the present tense."""
        first = [*self.find("aux", "cop"), self][0].token
        return first.feature("Tense") == "Pres" and first.feature("VerbForm") != "Part"

    @property
    def is_definite(self) -> bool:
        if self.tag == "PRON":
            return self.lemma not in english.QUANTIFIED_PRONOUNS
        owned = self.find("nmod:poss") or self.find("det", where=lambda det: det.word in english.DEFINITE)
        return bool(owned) or (self.tag in ("PROPN", "NUM", "X") and not self.find("det"))

    def spend(self, itself: bool = True) -> None:
        """Record that the words which it has absorbed, and perhaps its own, have had their meaning."""
        self.spent.update(word for word in self.words if itself or word != self.id)

    def take_spent(self, *relations: str, where: Callable[[Node], object] = lambda node: True) -> list[Node]:
        found = self.take(*relations, where=where)
        for child in found:
            child.spend()
        return found

    def absorb_spent(self, others: Iterable[Node]) -> None:
        """Absorb words that a rule has read, or that are part of this one's lemma."""
        others = list(others)
        for other in others:
            other.spend()
        self.absorb(others)

    def take_subordinator(self) -> str:
        if not self.find("cop"):
            return self.take_preposition()
        return "-".join(word.lemma for word in self.take("mark"))

    def take_preposition(self) -> str:
        name = self.preposition
        for marker in self.take("case", "mark", where=_is_preposition):
            marker.hand_over(self)
            if marker.lemma == "without" or "-" in marker.lemma:
                marker.spend()
        return name

    def is_leaf(self) -> bool:
        return not self.children

    def is_content(self) -> bool:
        return self.tag in ("NOUN", "PROPN", "ADJ")

    def hand_over(self, heir: Node) -> None:
        """Give all this word's dependents to another."""
        for child in list(self.children):
            child.attach(heir)

    def find(self, *relations: str, where: Callable[[Node], object] = lambda node: True) -> list[Node]:
        """The dependents with any of these relations. One without a subtype matches all its subtypes."""
        return [c for c in self.children if (c.relation in relations or c.kind in relations) and where(c)]

    def take(self, *relations: str, where: Callable[[Node], object] = lambda node: True) -> list[Node]:
        """Remove what `find` finds."""
        found = self.find(*relations, where=where)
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

    def descendants(self, enter: Callable[[Node], object] = lambda node: True) -> list[Node]:
        """This node and those under it, in order, but none that `enter` refuses or that is under one such."""
        found, pending = [], [self]
        while pending:
            found.append(pending.pop())
            pending += filter(enter, found[-1].children)
        return sorted(found, key=lambda node: node.id)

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
            other.absorbed = True
            self.conjunct = other.conjunct if self.conjunct is _PLAIN else self.conjunct
        for other in others:
            other.hand_over(self)

    def spell(self, others: Iterable[Node]) -> None:
        """Absorb other words into this one's lemma, as in `new-york`."""
        others = list(others)
        ordered = sorted([self, *others], key=lambda node: node.id)
        self.lemma = "-".join(node.lemma for node in ordered if node.tag != "PUNCT") or self.lemma
        self.absorb_spent(others)


def _is_preposition(marker: Node) -> bool:
    return marker.word not in ("'s", "'")


def gap(value: Term | None, head: Node, relation: str, refers: int = 0) -> Node:
    """Put a silent word under `head`, which stands for `value` or `refers` to a token."""
    node = Node(head.token._replace(features=""), relation, "", "PRON", bound=value, refers=refers)
    node.attach(head)
    return node


def give_preposition(phrase: Node, name: str) -> None:
    """Put a silent preposition before a phrase."""
    gap(None, phrase, "case").lemma = name


def annotate(host: Node, text: str) -> Node:
    """Say something opaque of a word. Its predicate is the text, in brackets."""
    note = gap(None, host, "note")
    note.lemma, note.tag = predicate_name(f"({text})"), "X"
    return note


def nodes_of(tree: Tree) -> tuple[Node, list[Node]]:
    """A node above the root, and the nodes of the words in order. Punctuation has none, `%` aside."""
    top = Node(Token(0, "", "", "X", 0, ""), "", "", "X")
    nodes = [top]
    for token in tree.tokens:
        lemma = predicate_name(token.text if token.lemma in ("", "_") else token.lemma)
        if token.id == len(tree.tokens) and len(lemma) == 2:
            # A tokeniser takes the end of "between A and C." for an initial.
            lemma = lemma[0] + lemma[1].strip(".")
        nodes.append(Node(token, token.relation, lemma, token.tag, words=[token.id], spent=top.spent))
    for node in nodes[1:]:
        node.head = nodes[node.token.head]
        node.head.children.append(node)
    level, depth = [top], 0
    while level := [child for node in level for child in node.children]:
        if (depth := depth + 1) > limits.TERM_NESTING // 4:
            raise PregroupError(
                f"a logical form's sentence may be nested {limits.TERM_NESTING // 4} deep at most"
            )
    words = []
    for node in nodes[1:]:
        marks = all(unicodedata.category(character)[0] == "P" for character in node.token.text)
        silent = node.tag == "PUNCT" or (node.kind == "punct" and marks)
        if silent and not node.children and node.head is not top and not _means(node, nodes):
            node.detach()
        else:
            words.append(node)
    return top, words


def _means(mark: Node, nodes: list[Node]) -> bool:
    """Whether a mark is a percent sign, or the dash of a range."""
    around = [node.word.replace(",", "").replace(".", "") for node in nodes[mark.id - 1 : mark.id + 2 : 2]]
    return mark.word == "%" or (mark.word in "-–" and len(around) == 2 and all(map(str.isdigit, around)))
