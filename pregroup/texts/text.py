"""A whole text: its sentences, its entities and its circuit."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pregroup import limits, parsing
from pregroup.analysis import Analysis, analyse
from pregroup.analysis.coreference import Coreference, Entity, resolve
from pregroup.analysis.symbols import with_symbols
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Grammar
from pregroup.io.textfiles import printable
from pregroup.syntax.parser.foreign import one_notice
from pregroup.syntax.tree import Tree
from pregroup.texts.circuit import Box, Circuit
from pregroup.texts.clauses import Clauses
from pregroup.texts.descriptions import Phrases
from pregroup.texts.naming import with_whole_names
from pregroup.texts.wires import Wires

if TYPE_CHECKING:
    from pregroup.parsing import GrammarName
    from pregroup.syntax.pipeline import Pipeline

_ONE_SENTENCE = re.compile(r"[^.?!\[\n]+[.?!]*")


@dataclass(frozen=True, repr=False)
class Text:
    """What `parse_text` gives. It prints as a line for each entity, with its mentions as `sentence.token`.

    >>> print(pregroup.parse_text("Ann met Bob. She smiled."))
    Ann: Ann (1.1), She (2.1)
    Bob: Bob (1.3)
    """

    trees: tuple[Tree, ...]
    _grammar: Grammar = field(compare=False)
    _named: tuple[Tree, ...] = field(compare=False)
    _coreference: Coreference = field(compare=False)

    @cached_property
    def sentences(self) -> tuple[Diagram, ...]:
        """The diagram of each sentence."""
        return tuple(parsing.parse(tree, grammar=self._grammar) for tree in self.trees)

    @property
    def entities(self) -> tuple[Entity, ...]:
        """What the text speaks of, in the order of first mention."""
        return self._coreference.entities

    def circuit(self) -> Circuit:
        """A wire for each entity that is no group, and the sentences as gates and frames on them."""
        wires = Wires(self._coreference)
        sentences = boxes_of(map(analyse, self._named), wires)
        return wires.circuit(box for boxes in sentences for box in boxes)

    def __str__(self) -> str:
        def spelled(sentence: int, token: int) -> str:
            return f"{self.trees[sentence].token(token).text} ({sentence + 1}.{token})"

        lines = (f"{each.name}: {', '.join(spelled(*at) for at in each.mentions)}" for each in self.entities)
        return "\n".join(map(printable, lines)) or "no entities"

    def __repr__(self) -> str:
        return f"<Text of {len(self.trees):,} sentences and {len(self.entities):,} entities>"


def boxes_of(analyses: Iterable[Analysis], wires: Wires) -> list[list[Box]]:
    """The boxes of each sentence."""
    said: set[Box] = set()
    return [Clauses(Phrases(each, number, wires, said)).boxes() for number, each in enumerate(analyses)]


def trees_of(text: Any, pipeline: Pipeline) -> list[Tree]:
    """A listed string with no stop or mark inside it is one sentence, and is not divided."""
    # Loading the logic is slow, and `import pregroup` loads this module.
    from pregroup.logic.translation.articles import article_of

    listed = isinstance(text, list | tuple)
    strings = [item for item in (text if listed else [text]) if isinstance(item, str)]
    if sum(map(len, strings)) > limits.TEXT_CHARACTERS:
        raise PregroupError(f"a text may have {limits.TEXT_CHARACTERS:,} characters at most")
    check_length(sum(len(string.split()) for string in strings))
    if listed:
        whole = [
            n
            for n, item in enumerate(text)
            if isinstance(item, str) and _ONE_SENTENCE.fullmatch(item.strip())
        ]
        parsed = dict(zip(whole, parsing.trees([text[n] for n in whole], pipeline=pipeline), strict=True))
        if failure := next((tree for tree in parsed.values() if isinstance(tree, PregroupError)), None):
            raise failure
        text = [parsed.get(n, item) for n, item in enumerate(text)]
    return article_of(text, pipeline, limits.TEXT_CHARACTERS)


def check_length(words: int) -> None:
    if words > limits.TEXT_WORDS:
        raise PregroupError(f"a text may have {limits.TEXT_WORDS:,} words at most: give it in parts")


@one_notice()
def parse_text(text: Any, grammar: GrammarName = None, *, pipeline: Pipeline = None) -> Text:
    """Read a string, a spaCy Doc, or a list of sentences or trees, as one text.

    A mark such as `She[antecedent=Ann]`, and `Antecedent=` or `Entity=` in a tree's MISC column, overrides
    the rules of coreference. `grammar` is that of the sentences' diagrams.

    >>> [(entity.name, entity.mentions) for entity in pregroup.parse_text("Ann sings. She dances.").entities]
    [('Ann', [(0, 1), (1, 1)])]
    """
    rules = Grammar.load(grammar)
    trees = [*map(with_symbols, trees_of(text, pipeline))]
    check_length(sum(len(tree.tokens) for tree in trees))
    named = tuple(map(with_whole_names, trees))
    return Text(tuple(trees), rules, named, resolve(named))
