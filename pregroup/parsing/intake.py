"""Taking in what a user gives as sentences: checking each, and gathering them into batches."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sized
from typing import Any

from pregroup import limits
from pregroup.errors import PregroupError, SetupError, attempt
from pregroup.grammar import Diagram
from pregroup.io.textfiles import refuse_conllu, tidy
from pregroup.syntax.block import is_followed
from pregroup.syntax.dicts import is_dicts, tree_of_dicts
from pregroup.syntax.parser.tokeniser import Words
from pregroup.syntax.tree import Tree

# The fast parser needs this much text to find a dozen sentences of each length.
_BATCH_CHARACTERS = 150_000
BATCH_SENTENCES = 1_024
PARSED = (Tree, Diagram, PregroupError)


def in_batches(sentences: Iterable[Any], waits: bool = False) -> Iterator[list[Any]]:
    """The checked sentences, in lists. Unless it `waits`, only text waits for more than is at hand."""
    batch: list[Any] = []
    characters, waits = 0, waits or isinstance(sentences, Sized)
    try:
        for item in tidied(sentences):
            batch.append(item)
            characters += len(item) if isinstance(item, str) else 0
            goes_on = characters or (isinstance(item, Tree) and (waits or is_followed(item)))
            if not goes_on or characters >= _BATCH_CHARACTERS or len(batch) == BATCH_SENTENCES:
                yield batch
                batch, characters = [], 0
    except Exception:
        # What was read before a fault in the source is still due.
        yield batch
        raise
    if batch:
        yield batch


def tidied(sentences: Iterable[Any]) -> Iterator[Any]:
    """The sentences with their text tidied, and an error in the place of each that is none or too long."""
    if isinstance(sentences, str) or _is_doc(sentences) or not isinstance(sentences, Iterable):
        raise PregroupError(f"give a list of sentences, not one {type(sentences).__name__}")
    if is_dicts(sentences):
        raise PregroupError("a list of dicts is one sentence: give a list of such lists")
    for sentence in sentences:
        if isinstance(sentence, SetupError):
            raise sentence
        if isinstance(sentence, (PARSED, Words)) or _is_doc(sentence):
            yield sentence
        elif not isinstance(sentence, str) and is_dicts(sentence):
            yield attempt(tree_of_dicts, sentence)
        elif not isinstance(sentence, str):
            yield PregroupError(
                "a sentence is a string, a spaCy Doc or Span, Stanza's sentence or list of dicts, a Tree or "
                f"a Diagram, not {type(sentence).__name__}"
            )
        elif refusal := attempt(refuse_conllu, sentence):
            yield refusal
        elif len(sentence) > limits.SENTENCE_CHARACTERS:
            yield PregroupError(
                f"a sentence may have {limits.SENTENCE_CHARACTERS:,} characters at most, "
                f"and this has {len(sentence):,}: give one sentence at a time"
            )
        else:
            yield tidy(sentence) or PregroupError("the sentence is empty")


def is_sentence(value: object) -> bool:
    """Whether it is one sentence, though it may be iterable."""
    return isinstance(value, str | Tree | Diagram) or _is_doc(value) or is_dicts(value)


def _is_doc(value: object) -> bool:
    tokens = sys.modules.get("spacy.tokens")
    return tokens is not None and isinstance(value, tokens.Doc | tokens.Span)
