"""From a sentence, in whatever form, to its Tree and its Diagram."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from pregroup import limits
from pregroup.errors import PregroupError, SetupError
from pregroup.grammar.diagram import Diagram
from pregroup.grammar.types import Type
from pregroup.syntax.docs import tree_of
from pregroup.syntax.pipeline import Pipeline, load_pipeline, parse_texts
from pregroup.syntax.tree import Tree
from pregroup.textfiles import FilePath, tidy

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

    from pregroup.grammar import Grammar

__all__ = ["parse", "parse_all", "tree", "trees"]

Sentence: TypeAlias = "str | Doc | Span | Tree | Diagram"
Goal: TypeAlias = Type | str | None
Types: TypeAlias = Mapping[Any, Type | str] | None
_Result = TypeVar("_Result")

# spaCy is fastest on batches of about this much text.
_BATCH_CHARACTERS = 10_000
_BATCH_SENTENCES = 256


def tree(
    sentence: Sentence,
    *,
    goal: Goal = None,
    pipeline: Pipeline = None,
    repair: bool = True,
    types: Types = None,
) -> Tree:
    """The dependency tree of one sentence, in the Universal Dependencies scheme."""
    return _only(trees([sentence], goal=goal, pipeline=pipeline, repair=repair, types=types))


def parse(
    sentence: Sentence,
    goal: Goal = None,
    grammar: Grammar | FilePath | None = None,
    *,
    pipeline: Pipeline = None,
    types: Types = None,
) -> Diagram:
    """The diagram of one sentence: text, a spaCy Doc or Span, or a Tree. A Diagram is returned as it is."""
    return _only(parse_all([sentence], goal, grammar, pipeline=pipeline, types=types))


def trees(
    sentences: Iterable[Sentence | PregroupError],
    *,
    goal: Goal = None,
    pipeline: Pipeline = None,
    repair: bool = True,
    types: Types = None,
) -> Iterator[Tree | PregroupError]:
    """Yield each sentence's tree, in order, or the error in the place of one that fails."""
    for item in _analysed(sentences, pipeline):
        if isinstance(item, Diagram):
            yield item.tree or PregroupError(f"the diagram of {item.text!r} was made without a tree")
        else:
            yield item


def parse_all(
    sentences: Iterable[Sentence | PregroupError],
    goal: Goal = None,
    grammar: Grammar | FilePath | None = None,
    *,
    pipeline: Pipeline = None,
    types: Types = None,
) -> Iterator[Diagram | PregroupError]:
    """Yield each sentence's diagram, in order, or the error in the place of one that fails."""
    from pregroup.grammar import Grammar
    from pregroup.grammar.assign import diagram_of

    if isinstance(grammar, str | os.PathLike):
        grammar = Grammar.load(grammar)
    goal = None if goal is None else Type(goal)
    for item in _analysed(sentences, pipeline):
        if isinstance(item, Tree):
            try:
                yield diagram_of(item, grammar, goal)
            except SetupError:
                raise
            except PregroupError as error:
                yield error
        else:
            yield item


def _only(results: Iterator[_Result | PregroupError]) -> _Result:
    (result,) = results
    if isinstance(result, PregroupError):
        raise result
    return result


def _analysed(sentences: Iterable[Any], pipeline: Pipeline) -> Iterator[Tree | Diagram | PregroupError]:
    for batch in _batches(sentences):
        texts = [item for item in batch if isinstance(item, str)]
        docs = iter(parse_texts(texts, load_pipeline(pipeline)) if texts else ())
        for item in batch:
            if isinstance(item, str):
                item = next(docs)
            if not isinstance(item, Tree | Diagram | PregroupError):
                try:
                    item = tree_of(item)
                except PregroupError as error:
                    item = error
            yield item


def _batches(sentences: Iterable[Any]) -> Iterator[list[Any]]:
    """Checked sentences, in lists. Nothing waits for a list to fill unless there is text to parse."""
    if isinstance(sentences, str):
        raise PregroupError("give a list of sentences, not one string")
    batch: list[Any] = []
    characters = 0
    for sentence in sentences:
        batch.append(item := _checked(sentence))
        characters += len(item) if isinstance(item, str) else 0
        if not 0 < characters < _BATCH_CHARACTERS or len(batch) == _BATCH_SENTENCES:
            yield batch
            batch, characters = [], 0
    yield batch


def _checked(sentence: object) -> object:
    if isinstance(sentence, SetupError):
        raise sentence
    if isinstance(sentence, str):
        if len(sentence) > limits.SENTENCE_CHARACTERS:
            return PregroupError(
                f"a sentence may have {limits.SENTENCE_CHARACTERS:,} characters at most, "
                f"and this has {len(sentence):,}: give one sentence at a time"
            )
        return tidy(sentence) or PregroupError("the sentence is empty")
    if isinstance(sentence, Tree | Diagram | PregroupError):
        return sentence
    tokens = sys.modules.get("spacy.tokens")
    if tokens and isinstance(sentence, tokens.Doc | tokens.Span):
        return sentence
    return PregroupError(
        f"a sentence is a string, a spaCy Doc or Span, a Tree or a Diagram, not {type(sentence).__name__}"
    )
