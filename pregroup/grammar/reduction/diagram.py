"""The diagram: typed words, and the cups that reduce them."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from pregroup import limits
from pregroup.analysis import Analysis, analyse
from pregroup.errors import PregroupError
from pregroup.grammar.reduction import reducer
from pregroup.grammar.reduction.order import DISCRETE, Order
from pregroup.grammar.reduction.plain import plain_tag, plain_wiring
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.reduction.wiring import Wiring, check_wiring
from pregroup.io.jsonrows import decoded
from pregroup.io.textfiles import FilePath, printable
from pregroup.syntax.tree import Tree

if TYPE_CHECKING:
    from pregroup.grammar.definition.grammar import Grammar
    from pregroup.grammar.reduction.rewriting import Rule


class Word(NamedTuple):
    """A typed word. `tokens` are the tree's ids, `lemma` is in lower case, and `tag` is a UD tag."""

    text: str
    tokens: tuple[int, ...]
    type: Type
    lemma: str
    tag: str
    wiring: Wiring

    @staticmethod
    def plain(text: str, tokens: tuple[int, ...], type: Type | str) -> Word:
        """A word of which only the type is known. Its tag and its wiring are guessed from that."""
        type = Type(type)
        return Word(text, tokens, type, text.lower(), plain_tag(type), plain_wiring(type))


@dataclass(frozen=True, repr=False)
class Diagram:
    """Words whose wires, counted from 0 and left to right, are each in one cup or open.

    A cup (i, j), i < j, joins xᶻ to xᶻ⁺¹. One that crosses another, or an open wire, stands for a swap.
    A sentence of punctuation alone has no words and no wires. `spaces` pairs each atom that lives in the
    vector space of another with that other.
    """

    text: str
    words: tuple[Word, ...]
    cups: tuple[tuple[int, int], ...]
    open: tuple[int, ...]
    tree: Tree | None = field(default=None, compare=False, repr=False)
    spaces: tuple[tuple[str, str], ...] = ()
    grammar: Grammar | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        # Lists are welcome, but a diagram has to be hashable.
        self.__dict__.update(
            words=tuple(self.words), cups=tuple(sorted(map(tuple, self.cups))), open=tuple(self.open)
        )
        wires = self.wires
        uses = [0] * len(wires)
        for wire in itertools.chain(*self.cups, self.open):
            if not 0 <= wire < len(wires):
                raise PregroupError(f"the diagram has no wire {wire}: its words have {len(wires)} in all")
            uses[wire] += 1
        for wire, count in enumerate(uses):
            if count != 1:
                raise PregroupError(
                    f"wire {wire} ({wires[wire]}) must be in one cup or open, and is in {count}"
                )
        for left, right in self.cups:
            start, end = wires[left], wires[right]
            if left > right or start.z + 1 != end.z or self.space(start.atom) != self.space(end.atom):
                raise PregroupError(
                    f"the cup [{left}, {right}] joins {start} to {end}: it must join a wire to a later one "
                    "that is its right adjoint"
                )
        for word in self.words:
            if problem := check_wiring(word.wiring, word.type, self.spaces):
                raise PregroupError(f"the wiring of {word.text!r} {problem}")

    @classmethod
    def trusted(
        cls,
        text: str,
        words: tuple[Word, ...],
        cups: tuple[tuple[int, int], ...],
        open: tuple[int, ...],
        tree: Tree | None,
        spaces: tuple[tuple[str, str], ...],
        grammar: Grammar | None = None,
    ) -> Diagram:
        """A diagram whose cups come from the reducer, and so need no second check."""
        diagram = object.__new__(cls)
        diagram.__dict__.update(
            text=text,
            words=words,
            cups=cups,
            open=open,
            tree=tree,
            spaces=spaces,
            grammar=grammar,
        )
        return diagram

    @classmethod
    def from_words(
        cls,
        words: Iterable[tuple[str, Type | str]],
        goal: Type | str = "s",
        order: Order = DISCRETE,
        partial: bool = False,
    ) -> Diagram:
        """The first reduction of (word, type) pairs to `goal`.

        If there is none, `partial` gives the best wiring there is, with every leftover wire open.
        """
        typed = tuple(Word.plain(text, (id,), type) for id, (text, type) in enumerate(words, 1))
        reduction = reducer.closest([word.type for word in typed], goal, order)
        if not partial and (reduction.left or len(reduction.open) != len(Type(goal))):
            raise failure(typed, Type(goal), order)
        open = tuple(sorted(reduction.open + reduction.left))
        return cls(" ".join(word.text for word in typed), typed, reduction.cups, open, spaces=order.spaces)

    @property
    def confidence(self) -> float | None:
        """The chance, from 0 to 1, that this diagram is right, if it comes from our parser.

        >>> import pregroup
        >>> pregroup.parse("The dog barks.").confidence > 0.8
        True
        """
        return self.tree.confidence if self.tree else None

    def readings(self, order: Order | None = None) -> Iterator[Diagram]:
        """This diagram, then lazily every other planar reduction of the same words to the same type."""
        yield self
        order = order or (self.grammar.order if self.grammar else DISCRETE)
        others = reducer.reductions([word.type for word in self.words], self.type, order)
        for other in itertools.islice(others, limits.READINGS):
            if set(other.cups) != set(self.cups) and not other.caps:
                yield replace(self, cups=other.cups, open=other.open, tree=None)

    @property
    def analysis(self) -> Analysis | None:
        """The analysis from which the words were typed, or None if they did not come from a tree."""
        scheme = self.grammar.scheme if self.grammar else None
        return analyse(self.tree, scheme) if self.tree else None

    def space(self, atom: str) -> str:
        """The atom that names this atom's vector space."""
        return dict(self.spaces).get(atom, atom) if self.spaces else atom

    @property
    def owners(self) -> list[int]:
        """For each wire, the index of its word."""
        return [index for index, word in enumerate(self.words) for _ in word.type]

    @property
    def swaps(self) -> int:
        """How many times a cup crosses another cup or an open wire."""
        closing = dict(self.cups)
        open = set(self.open)
        waiting: list[int] = []
        swaps = 0
        for wire in sorted(itertools.chain(open, *self.cups)):
            if wire in open:
                swaps += len(waiting)
            elif wire in closing:
                waiting.append(closing[wire])
            elif waiting[-1] == wire:
                waiting.pop()
            else:
                swaps += len(waiting) - 1 - waiting.index(wire)
                waiting.remove(wire)
        return swaps

    @property
    def wires(self) -> tuple[SimpleType, ...]:
        return tuple(factor for word in self.words for factor in word.type)

    @property
    def type(self) -> Type:
        """What the words reduce to."""
        wires = self.wires
        return Type(wires[wire] for wire in self.open)

    def __matmul__(self, other: Diagram) -> Diagram:
        """Both side by side: the tensor product."""
        from pregroup.grammar.reduction.rewriting import beside

        return beside(self, other) if isinstance(other, Diagram) else NotImplemented

    def __rshift__(self, other: Diagram) -> Diagram:
        """`alice >> sleeps` feeds all of this diagram's open wires to the one on its right."""
        from pregroup.grammar.reduction.rewriting import joined

        return joined(self, other, True) if isinstance(other, Diagram) else NotImplemented

    def __lshift__(self, other: Diagram) -> Diagram:
        """`likes << milk` feeds all the open wires of the diagram on the right to this one."""
        from pregroup.grammar.reduction.rewriting import joined

        return joined(self, other, False) if isinstance(other, Diagram) else NotImplemented

    def substitute(self, word: str | int, phrase: Diagram) -> Diagram:
        """Put a phrase of the same type in the place of a word, named by its text or its place from 0.

        >>> from pregroup import parse
        >>> parse("Ann sleeps").substitute("Ann", parse("the old dog")).text
        'the old dog sleeps'
        """
        from pregroup.grammar.reduction.rewriting import substituted

        return substituted(self, word, phrase)

    def rewrite(self, rule: Rule) -> Diagram:
        """Apply a rule wherever it fits: a pair of phrases, or a function from a word to what replaces it.

        That is a phrase, None to keep the word, or the node to put in the place of its tensor.

        >>> from pregroup import parse
        >>> parse("A bachelor sleeps").rewrite((parse("a bachelor"), parse("an unmarried man"))).text
        'an unmarried man sleeps'
        """
        from pregroup.grammar.reduction.rewriting import rewritten

        return rewritten(self, rule)

    def normal_form(self) -> Diagram:
        """The diagram with its snakes removed and its nodes in a standard order, to be compared by `==`.

        >>> from pregroup import parse
        >>> parse("The dog bit Ann").normal_form() == parse("Ann was bitten by a dog").normal_form()
        True
        """
        from pregroup.grammar.reduction.normal import normal_form

        return normal_form(self)

    def to_dict(self) -> dict[str, Any]:
        """The words with their types, the cups and the open wires, as plain JSON values."""
        return {
            "text": self.text,
            "words": [
                {"text": word.text, "tokens": list(word.tokens), "type": [list(wire) for wire in word.type]}
                for word in self.words
            ],
            "cups": [list(cup) for cup in self.cups],
            "open": list(self.open),
        }

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Diagram:
        """The inverse of `to_dict`. That holds no lemmas, tags or wirings, so they are guessed."""
        from pregroup.grammar.reduction.storage import from_dict

        return from_dict(data)

    def to_json(self) -> str:
        """One line of JSON that holds everything but the tree."""
        from pregroup.grammar.reduction.storage import to_json

        return to_json(self)

    @staticmethod
    def from_json(text: str | bytes) -> Diagram:
        """Read the JSON of `to_json` or of `to_dict`."""
        return Diagram.from_dict(decoded(text, "a diagram"))

    def draw(self, path: FilePath | None = None, **options: Any) -> Any:
        """Draw the diagram, as `pregroup.drawing.draw` does."""
        from pregroup.drawing import draw

        return draw(self, path, **options)

    def to_discopy(self, wiring: bool = False, lemmas: bool = False) -> Any:
        from pregroup.interop import to_discopy

        return to_discopy(self, wiring, lemmas)

    def to_lambeq(self, wiring: bool = False, lemmas: bool = False) -> Any:
        from pregroup.interop import to_lambeq

        return to_lambeq(self, wiring, lemmas)

    def _repr_svg_(self) -> str:
        return self.draw().svg()

    def __str__(self) -> str:
        words = "  ".join(f"{printable(word.text)}[{word.type}]" for word in self.words)
        return f"{words}  ≤  {self.type}" if words else "1"

    def __repr__(self) -> str:
        return f"<Diagram {self}>"


def failure(words: Sequence[Word], goal: Type, order: Order) -> PregroupError:
    """The error for words that do not reduce to `goal`. It names the wires that are left."""
    best = reducer.closest([word.type for word in words], goal, order)
    wires = [(factor, word.text) for word in words for factor in word.type]
    if best.caps:
        return PregroupError(f"the types reach {goal} only by an expansion, which a diagram cannot hold")
    left = [f"{wires[wire][0]} of {wires[wire][1]!r}" for wire in best.left[:8]] + ["…"] * (
        len(best.left) > 8
    )
    problem = f"left over: {', '.join(left)}" if left else "no wire is left to supply it"
    return PregroupError(f"the types do not reduce to {goal}: {problem}")
