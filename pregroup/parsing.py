"""From a sentence, in whatever form, to its Tree and its Diagram."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from pregroup import limits
from pregroup.errors import PregroupError, SetupError
from pregroup.grammar import Diagram, Grammar, Type
from pregroup.grammar.definition.readings import first_reading
from pregroup.grammar.typing.assign import diagram_of
from pregroup.io.textfiles import FilePath, tidy
from pregroup.repair import repaired_tree
from pregroup.syntax.pipeline import Pipeline, load_pipeline, parse_texts
from pregroup.syntax.spacy.docs import tree_of
from pregroup.syntax.tree import Tree

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

__all__ = ["parse", "parse_all", "split", "tree", "trees"]

Sentence: TypeAlias = "str | Doc | Span | Tree | Diagram"
GrammarName: TypeAlias = Grammar | FilePath | None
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
    """The dependency tree of one sentence, in the Universal Dependencies scheme.

    With `repair`, an implausible parse of English gives way to the likeliest one that reduces to the `goal`
    (`s`, `n`, or by default either) and has the `types` given. The tree's `repair` then says what changed.
    """
    return _only(trees([sentence], goal=goal, pipeline=pipeline, repair=repair, types=types))


def parse(
    sentence: Sentence,
    goal: Goal = None,
    grammar: GrammarName = None,
    *,
    pipeline: Pipeline = None,
    repair: bool = True,
    types: Types = None,
) -> Diagram:
    """The diagram of one sentence: text, a spaCy Doc or Span, or a Tree. A Diagram is returned as it is.

    `goal` is the type to reduce to, `grammar` a Grammar, its name or its file, and `pipeline` a spaCy
    pipeline, its package or its folder. `types` fixes the types of some words, named by their text or
    their token's id: `{"like": "n.r s n.l"}`.
    """
    return _only(parse_all([sentence], goal, grammar, pipeline=pipeline, repair=repair, types=types))


def trees(
    sentences: Iterable[Sentence | PregroupError],
    *,
    goal: Goal = None,
    pipeline: Pipeline = None,
    repair: bool = True,
    types: Types = None,
) -> Iterator[Tree | PregroupError]:
    """Yield each sentence's tree, in order, or the error in the place of one that fails."""
    for item in _analysed(sentences, pipeline, repair, _goal(goal), _types(types)):
        if isinstance(item, Diagram):
            yield item.tree or PregroupError(f"the diagram of {item.text!r} was made without a tree")
        else:
            yield item


def parse_all(
    sentences: Iterable[Sentence | PregroupError],
    goal: Goal = None,
    grammar: GrammarName = None,
    *,
    pipeline: Pipeline = None,
    repair: bool = True,
    types: Types = None,
) -> Iterator[Diagram | PregroupError]:
    """Yield each sentence's diagram, in order, or the error in the place of one that fails.

    An error among the sentences is passed on. A `SetupError` is raised, since no sentence would fare better.
    """
    rules, aim, fixed = Grammar.load(grammar), _goal(goal), _types(types)
    items = _analysed(sentences, pipeline, repair, aim, fixed) if rules.needs_tree else _checked(sentences)
    for item in items:
        if isinstance(item, Diagram | PregroupError):
            yield item
        elif rules.needs_tree:
            yield _attempt(diagram_of, item, rules, aim, fixed)
        else:
            yield _attempt(
                first_reading, item if isinstance(item, str | Tree) else item.text, rules, aim, fixed
            )


def split(text: str, pipeline: Pipeline = None) -> list[Tree]:
    """The tree of each sentence of a text, as the parser divides it."""
    found = []
    for paragraph in filter(None, map(tidy, text.split("\n\n"))):
        found += [
            tree(sentence.text, pipeline=pipeline) for sentence in load_pipeline(pipeline)(paragraph).sents
        ]
    return found


def _goal(goal: Goal) -> Type | None:
    return None if goal is None else Type(goal)


def _types(types: Types) -> dict[str | int, Type]:
    if not isinstance(types, Mapping | None):
        raise PregroupError('types must map words to their types, as in {"like": "n.r s n.l"}')
    return {word: Type(type) for word, type in (types or {}).items()}


def _only(results: Iterator[_Result | PregroupError]) -> _Result:
    (result,) = results
    if isinstance(result, PregroupError):
        raise result
    return result


def _attempt(work: Callable[..., _Result], *arguments: object) -> _Result | PregroupError:
    try:
        return work(*arguments)
    except SetupError:
        raise
    except PregroupError as error:
        return error


def _analysed(
    sentences: Iterable[Any],
    pipeline: Pipeline,
    repair: bool,
    goal: Type | None,
    types: dict[str | int, Type],
) -> Iterator[Tree | Diagram | PregroupError]:
    # A Doc needs no pipeline, but the one that made it has the tagger's scores.
    loaded: Language | None = None if isinstance(pipeline, str | os.PathLike) else pipeline
    for batch in _batches(_checked(sentences)):
        docs: Iterator[Doc | PregroupError] = iter(())
        if texts := [item for item in batch if isinstance(item, str)]:
            loaded = load_pipeline(pipeline)
            docs = iter(parse_texts(texts, pipeline))
        for item in batch:
            if isinstance(item, str):
                item = next(docs)
            if isinstance(item, Tree | Diagram | PregroupError):
                yield item
            elif repair:
                yield _attempt(repaired_tree, item, loaded, goal, types)
            else:
                yield _attempt(tree_of, item)


def _batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    """The items, in lists. Nothing waits for a list to fill unless there is text to parse."""
    batch: list[Any] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += len(item) if isinstance(item, str) else 0
        if not 0 < characters < _BATCH_CHARACTERS or len(batch) == _BATCH_SENTENCES:
            yield batch
            batch, characters = [], 0
    yield batch


def _checked(sentences: Iterable[Any]) -> Iterator[Any]:
    """The sentences with their text tidied, and an error in the place of each that is none or too long."""
    if isinstance(sentences, str) or _is_doc(sentences) or not isinstance(sentences, Iterable):
        raise PregroupError(f"give a list of sentences, not one {type(sentences).__name__}")
    for sentence in sentences:
        if isinstance(sentence, SetupError):
            raise sentence
        if isinstance(sentence, Tree | Diagram | PregroupError) or _is_doc(sentence):
            yield sentence
        elif not isinstance(sentence, str):
            yield PregroupError(
                "a sentence is a string, a spaCy Doc or Span, a Tree or a Diagram, "
                f"not {type(sentence).__name__}"
            )
        elif len(sentence) > limits.SENTENCE_CHARACTERS:
            yield PregroupError(
                f"a sentence may have {limits.SENTENCE_CHARACTERS:,} characters at most, "
                f"and this has {len(sentence):,}: give one sentence at a time"
            )
        else:
            yield tidy(sentence) or PregroupError("the sentence is empty")


def _is_doc(value: object) -> bool:
    tokens = sys.modules.get("spacy.tokens")
    return tokens is not None and isinstance(value, tokens.Doc | tokens.Span)
