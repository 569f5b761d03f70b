"""The dependency tree, in the Universal Dependencies scheme whatever its source."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.io.textfiles import printable

if TYPE_CHECKING:
    from pregroup.syntax.block import Trees

Contraction: TypeAlias = tuple[int, int, str]
UNSPACED = "SpaceAfter=No"


class Token(NamedTuple):
    """One syntactic word. `features` and `misc` are CoNLL-U's `Name=Value|…` columns, or empty."""

    id: int
    text: str
    lemma: str
    tag: str
    head: int
    relation: str
    features: str = ""
    misc: str = ""

    def feature(self, name: str) -> str | None:
        """The value of a morphological feature, if the token has it."""
        return _value(self.features, name)

    def note(self, name: str) -> str | None:
        """The value of an entry in the MISC column, if the token has it."""
        return _value(self.misc, name)


def _value(column: str, name: str) -> str | None:
    _, found, rest = f"|{column}".partition(f"|{name}=")
    return rest.partition("|")[0] if found else None


class TreeError(PregroupError):
    """Tokens that form no tree. `position` counts from 0 to the token at fault."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message)
        self.position = position


@dataclass(frozen=True)
class Tree:
    """A sentence's tokens, with ids from 1. The root's head is 0.

    `repair` says what the grammar changed in the parser's analysis, and is empty if nothing.
    `line` is where the sentence starts in its file, and `metadata` its CoNLL-U comments.
    `confidence` is our parser's chance that the tree gives the right diagram.
    `contractions` are the written tokens that their words do not spell, with their first and last ids:
    `(3, 4, "du")` for "de le". `forced` is whether `types=` or `heads=` overruled the likeliest reading.
    Tokens that form no tree are refused.
    """

    tokens: tuple[Token, ...]
    text: str
    repair: str = field(default="", compare=False)
    line: int | None = field(default=None, compare=False)
    metadata: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    confidence: float | None = field(default=None, compare=False, repr=False)
    contractions: tuple[Contraction, ...] = field(default=(), compare=False, repr=False)
    forced: bool = field(default=False, compare=False, repr=False)
    #: The block and the row that it is a view of, until its tokens are looked at.
    place: ClassVar[tuple[Trees | None, int]] = None, 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "tokens", tuple(self.tokens))
        _check(self.tokens)

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __str__(self) -> str:
        """One token a line, each indented under its head."""
        lines = []
        pending = [(self.root, 0)]
        while pending:
            token, depth = pending.pop()
            lines.append(f"{'  ' * depth}{token.relation}: {printable(token.text)} ({token.id}, {token.tag})")
            pending += [(child, depth + 1) for child in reversed(self.children[token.id])]
        return "\n".join(lines)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    @cached_property
    def children(self) -> list[list[Token]]:
        """The dependents of each token, by its id and in order. Those of 0 are the root alone."""
        children: list[list[Token]] = [[] for _ in range(len(self.tokens) + 1)]
        for token in self.tokens:
            children[token.head].append(token)
        return children

    @property
    def root(self) -> Token:
        return self.children[0][0]

    def token(self, id: int) -> Token:
        return self.tokens[id - 1]


class _FromBlock:
    """A field that a view has yet to fetch. With its tokens it takes all, and lets the block go."""

    def __init__(self, name: str, default: Any) -> None:
        self._name, self._default = name, default

    def __get__(self, tree: Tree | None, _: type) -> Any:
        if tree is None:
            return self._default
        (block, row), name, own = tree.place, self._name, tree.__dict__
        if block is not None and name == "tokens":
            own.update({key: detail(row) for key, detail in block.details.items()}, tokens=block.tokens(row))
            own.pop("place", None)
        elif block is not None and name in block.details:
            own[name] = block.details[name](row)
        return own.get(name, self._default)


for _field in fields(Tree):
    setattr(Tree, _field.name, _FromBlock(_field.name, _field.default))


def check_length(words: int) -> None:
    """Refuse a sentence of no words, or of too many."""
    if not words:
        raise TreeError("the sentence is empty")
    if words > limits.SENTENCE_WORDS:
        raise TreeError(
            f"a sentence may have {limits.SENTENCE_WORDS:,} words at most, and this has {words:,}: "
            "give one sentence at a time"
        )


def _check(tokens: tuple[Token, ...]) -> None:
    size = len(tokens)
    check_length(size)
    heads = [0]
    for position, token in enumerate(tokens):
        if not isinstance(token, Token):
            raise TreeError(f"a tree is made of Tokens, not of {type(token).__name__}", position)
        if token.id != position + 1:
            raise TreeError(f"{token.text!r} has id {token.id!r} where {position + 1} is due", position)
        head = token.head
        if not (isinstance(head, int) and 0 <= head <= size):
            raise TreeError(
                f"the head of {token.text!r} is {head!r}, not a number from 0 to {size}", position
            )
        heads.append(head)
    if heads.count(0) > 2:
        second = heads.index(0, heads.index(0, 1) + 1)
        raise TreeError(f"{tokens[second - 1].text!r} is a second root", second - 1)
    # Each walk towards the root marks its path, and stops at the first marked token.
    walked_from = [-1] + [0] * size
    for start in range(1, size + 1):
        id = start
        while not walked_from[id]:
            walked_from[id] = start
            id = heads[id]
        if walked_from[id] == start:
            raise TreeError(f"the heads form a cycle through {tokens[id - 1].text!r}", id - 1)


def spelled(tokens: Iterable[Token]) -> str:
    """The text of some tokens, spaced as their MISC columns say."""
    return "".join(token.text + " " * (UNSPACED not in token.misc) for token in tokens).rstrip()


def spaced(misc: str, has_space: bool) -> str:
    """A token's MISC column, saying whether a space follows it."""
    notes = [note for note in misc.split("|") if note and note != UNSPACED]
    return "|".join(notes if has_space else [*notes, UNSPACED])


def text_of(sentence: Tree | str) -> str:
    return sentence if isinstance(sentence, str) else sentence.text
