"""`doc.noun_chunks` for trees in Universal Dependencies, whose labels spaCy's own iterators may not know."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

Chunks: TypeAlias = Iterator[tuple[int, int, int]]

_BEFORE = ("det", "amod", "compound", "nummod", "nmod:poss", "nmod:desc")
_AFTER = ("flat", "fixed", "goeswith")
_NO_PHRASE = (*_BEFORE, *_AFTER, "case", "mark", "cc", "advmod")


class NounChunks(NamedTuple):
    """A vocabulary may also serve spaCy's own parser, whose Docs go to the `former` iterator."""

    former: Callable[[Doc | Span], Chunks] | None

    def __call__(self, words: Doc | Span) -> Chunks:
        if self.former and not any(token.dep_ == "root" for token in words.doc):
            yield from self.former(words)
            return
        label, reached = words.doc.vocab.strings.add("NP"), 0
        nouns = (token for token in words if token.pos_ in ("NOUN", "PROPN", "PRON"))
        spans = [_extent(noun) for noun in nouns if not noun.dep_.startswith(_NO_PHRASE)]
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= reached:
                yield start, (reached := end), label


def _extent(noun: Token) -> tuple[int, int]:
    """A noun with the modifiers before it and the rest of its name, but no preposition, copula or clause."""
    start = min((each.left_edge.i for each in noun.lefts if each.dep_.startswith(_BEFORE)), default=noun.i)
    return start, max((each.i for each in noun.rights if each.dep_.startswith(_AFTER)), default=noun.i) + 1
