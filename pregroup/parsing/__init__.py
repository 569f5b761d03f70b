"""From a sentence, in whatever form, to its Tree and its Diagram."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from pregroup import limits
from pregroup.errors import PregroupError, attempt
from pregroup.grammar import Diagram, Grammar, Type
from pregroup.grammar.definition.readings import first_reading
from pregroup.grammar.reduction.block import Diagrams, Typed, results
from pregroup.grammar.typing.assign import diagram_of, diagrams_of
from pregroup.io.textfiles import FilePath, refuse_conllu, tidy
from pregroup.parsing.heads import Heads, checked
from pregroup.parsing.intake import BATCH_SENTENCES, PARSED, in_batches, tidied
from pregroup.parsing.repair import Wishes, granted, repaired_tree, settled, steered
from pregroup.syntax.block import Trees, length_of
from pregroup.syntax.parser import advice
from pregroup.syntax.parser.foreign import one_notice
from pregroup.syntax.parser.tokeniser import Words
from pregroup.syntax.pipeline import Pipeline, check_text, doc_of, own_parser, parse_texts
from pregroup.syntax.spacy.docs import tree_of
from pregroup.syntax.tree import Token, Tree, check_length

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

    from pregroup.syntax.parser.parser import Parser

__all__ = ["alternatives", "parse", "parse_all", "split", "tree", "trees"]

Sentence: TypeAlias = "str | Words | Doc | Span | Tree | Diagram | Sequence[Mapping[str, Any]]"
GrammarName: TypeAlias = Grammar | FilePath | None
Goal: TypeAlias = Type | str | None
Types: TypeAlias = Mapping[Any, Type | str] | None
_Result = TypeVar("_Result")

# A larger block would share little more, and its columns would leave the processor's cache.
_BLOCK_WORDS = 40_000
# Many trees share a diagram, so this many are typed for each alternative wanted.
_TREES_A_DIAGRAM = 30
_BLANK_LINE = re.compile(r"\n\s*\n")


def tree(
    sentence: Sentence,
    *,
    goal: Goal = None,
    pipeline: Pipeline = None,
    repair: bool = True,
    types: Types = None,
    heads: Heads = None,
) -> Tree:
    """The dependency tree of one sentence, in the Universal Dependencies scheme.

    With `repair`, a parse that is implausible, or against the `goal` (`s` or `n`) or the `types`, gives way
    to the likeliest one that is not. One against the `heads` always does. The tree's `repair` then says what
    changed.
    """
    return _only(trees([sentence], goal=goal, pipeline=pipeline, repair=repair, types=types, heads=heads))


def parse(
    sentence: Sentence,
    goal: Goal = None,
    grammar: GrammarName = None,
    *,
    pipeline: Pipeline = None,
    repair: bool = True,
    types: Types = None,
    heads: Heads = None,
) -> Diagram:
    """The diagram of one sentence: text, a spaCy Doc or Span, or a Tree. A Diagram is returned as it is.

    A sentence of Stanza's, or a list of its dicts, counts as a Tree.

    `goal` is the type to reduce to, `grammar` a Grammar, its name or its file, and `pipeline` "accurate",
    "fast", a parser's folder, or a spaCy pipeline or its package. `types` fixes the types of some words,
    named by their text or their token's id: `{"like": "n.r s n.l"}`. `heads` fixes what some words depend
    on, as in `{"fork": "cake"}` or `{"ate": 0}` for the root, and the parser fits the rest.
    """
    if isinstance(sentence, Tree) and types is None and heads is None:
        return diagram_of(sentence, *_wishes(goal, grammar, None, None).of_types)
    return _only(
        parse_all([sentence], goal, grammar, pipeline=pipeline, repair=repair, types=types, heads=heads)
    )


def trees(
    sentences: Iterable[Sentence | PregroupError],
    *,
    goal: Goal = None,
    pipeline: Pipeline = None,
    repair: bool = True,
    types: Types = None,
    heads: Heads = None,
) -> Iterator[Tree | PregroupError]:
    """Yield each sentence's tree, in order, or the error in the place of one that fails.

    >>> [tree.root.text for tree in trees(["Ann sleeps.", "Bob sings."])]
    ['sleeps', 'sings']
    """
    batches = _analysed(in_batches(sentences), pipeline, _wishes(goal, None, types, heads), repair)
    for item in itertools.chain.from_iterable(batches):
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
    heads: Heads = None,
) -> Iterator[Diagram | PregroupError]:
    """Yield each sentence's diagram, in order, or the error in the place of one that fails.

    An error among the sentences is passed on. A `SetupError` is raised, since no sentence would fare better.

    >>> [isinstance(result, PregroupError) for result in parse_all(["Ann sleeps.", "word " * 5_000])]
    [False, True]
    """
    wishes = _wishes(goal, grammar, types, heads)
    batches = in_batches(sentences)
    for batch in _analysed(batches, pipeline, wishes, repair) if wishes.grammar.needs_tree else batches:
        yield from results(_typed(batch, wishes))


def parse_blocks(
    sentences: Iterable[Sentence | PregroupError],
    size: int | None,
    goal: Goal = None,
    grammar: GrammarName = None,
    *,
    pipeline: Pipeline = None,
    repair: bool = True,
    types: Types = None,
    heads: Heads = None,
) -> Iterator[Diagrams]:
    """What `parse_all` gives, in blocks of `size` sentences, or fewer if they are long. None asks for one."""
    wishes = _wishes(goal, grammar, types, heads)
    batches = in_batches(sentences, waits=True)
    if wishes.grammar.needs_tree:
        batches = _analysed(batches, pipeline, wishes, repair)
    items = itertools.chain.from_iterable(batches)

    def next_block() -> Diagrams | None:
        block, words = [], 0
        for item in itertools.islice(items, size):
            block.append(item)
            if isinstance(item, Tree) and (words := words + length_of(item)) >= _BLOCK_WORDS:
                break
        return Diagrams.of(_typed(block, wishes)) if block else None

    return iter(next_block, None) if size else iter([Diagrams.of(_typed([*items], wishes))])


@one_notice()
def alternatives(
    sentence: Sentence,
    count: int = 5,
    goal: Goal = None,
    grammar: GrammarName = None,
    *,
    pipeline: Pipeline = None,
    repair: bool = True,
    types: Types = None,
    heads: Heads = None,
) -> list[Diagram]:
    """Up to `count` distinct diagrams of a sentence, likeliest first. The first is what `parse` gives.

    Only our parsers have more than one, and only for text: a Tree or a Doc has been parsed already.

    >>> found = alternatives("I saw the man with the telescope", 2)
    >>> sorted(str(diagram.words[4].type) for diagram in found)
    ['n.r n n.l', 's.r s n.l']
    """
    if not (isinstance(count, int) and 1 <= count <= limits.ALTERNATIVES):
        raise PregroupError(
            f"the count of alternatives is a number from 1 to {limits.ALTERNATIVES}, not {count!r}"
        )
    wishes, text = _wishes(goal, grammar, types, heads), _only(tidied([sentence]))
    parser = own_parser(pipeline) if isinstance(text, str) and wishes.grammar.needs_tree else None
    if parser is None:
        return [parse(text, goal, grammar, pipeline=pipeline, repair=repair, types=types, heads=heads)]
    found: dict[object, Diagram] = {}
    left = most = 1.0
    line = parser.line(_words(text, parser)[0])
    candidates = steered(parser, line, text, _steering(wishes, repair))
    for candidate in itertools.islice(candidates, count * _TREES_A_DIAGRAM):
        # Each tree's confidence is fitted alone, so together they could pass 1.
        sure = min(candidate.confidence or 0, most)
        candidate = replace(candidate, confidence=sure)
        candidate = settled(candidate, wishes) if wishes.forces else candidate
        diagram = attempt(diagram_of, candidate, *wishes.of_types)
        if isinstance(diagram, PregroupError) and not found:
            raise diagram
        if isinstance(diagram, Diagram) and found.setdefault(reading_of(diagram), diagram) is diagram:
            left -= sure
            most = min(sure, left / 2)
        if len(found) == count:
            break
    return list(found.values())


def reading_of(diagram: Diagram) -> object:
    """What the diagrams of one sentence agree in if they are the same alternative."""
    return tuple((word.tokens, word.type) for word in diagram.words), diagram.cups


@one_notice()
def split(text: str, pipeline: Pipeline = None) -> list[Tree]:
    """The tree of each sentence of a text. The parser finds their ends, and a blank line is always one.

    >>> [tree.text for tree in split("Dr. Smith sleeps.Ann takes vitamin C. Bob runs.")]
    ['Dr. Smith sleeps.', 'Ann takes vitamin C.', 'Bob runs.']
    """
    if not isinstance(text, str):
        raise PregroupError(f"a text is a string, not {type(text).__name__}")
    refuse_conllu(text)
    paragraphs = list(filter(None, map(tidy, _BLANK_LINE.split(text))))
    for paragraph in paragraphs:
        check_text(paragraph, is_sentence=False)
    if parser := own_parser(pipeline):
        start = advice.clock()
        lines = parser.sentences(map(parser.tokeniser, paragraphs))
        found: list[Tree] = []
        while block := parser.best(itertools.islice(lines, BATCH_SENTENCES)):
            found += block
        if pipeline is None:
            advice.count(len(text), start)
        return found
    docs = parse_texts([doc_of(part, pipeline) for part in paragraphs], pipeline)
    return [tree(sentence) for doc in docs for sentence in doc.sents]


def _wishes(goal: Goal, grammar: GrammarName, types: Types, heads: Heads) -> Wishes:
    if not isinstance(types, Mapping | None):
        raise PregroupError('types must map words to their types, as in {"like": "n.r s n.l"}')
    fixed = {word: Type(type) for word, type in (types or {}).items()}
    wishes = Wishes(Grammar.load(grammar), None if goal is None else Type(goal), fixed, checked(heads))
    if heads and not wishes.grammar.needs_tree:
        raise PregroupError(
            "a grammar of word entries reads no tree, so it takes no heads: fix types instead"
        )
    return wishes


def _steering(wishes: Wishes, repair: bool) -> Wishes:
    """What the parser is told. Nothing but the parser can grant a head."""
    return wishes if repair else wishes._replace(goal=None, types={})


def _only(found: Iterator[_Result | PregroupError]) -> _Result:
    (result,) = found
    if isinstance(result, PregroupError):
        raise result
    return result


def _by_entries(sentence: Any, *wishes: Any) -> Diagram:
    """The first reading under a grammar that lists its words, and so reads no more of a tree than those."""
    if isinstance(sentence, Words):
        tokens = (Token(id, text, text, "X", id - 1, "dep") for id, text in enumerate(sentence.texts, 1))
        sentence = Tree(tuple(tokens), sentence.text)
    return first_reading(sentence if isinstance(sentence, str | Tree) else sentence.text, *wishes)


def _typed(items: list[Any], wishes: Wishes) -> Typed:
    """A diagram or an error is passed on, and the rest are typed together."""
    if not wishes.grammar.needs_tree:
        done = Diagram | PregroupError
        return [
            item if isinstance(item, done) else attempt(_by_entries, item, *wishes.of_types) for item in items
        ]
    if not (given := [item for item in items if isinstance(item, Tree)]):
        return items
    typed = diagrams_of(Trees.of(given), *wishes.of_types)
    if len(given) == len(items):
        return typed
    found = results(typed)
    return [next(found) if isinstance(item, Tree) else item for item in items]


def _analysed(
    batches: Iterable[list[Any]], pipeline: Pipeline, wishes: Wishes, repair: bool
) -> Iterator[list[Any]]:
    """The batches, with a tree or an error in the place of each text and Doc."""
    notices = itertools.count()
    for batch in batches:
        if places := [at for at, item in enumerate(batch) if not isinstance(item, PARSED)]:
            texts = [at for at in places if isinstance(batch[at], str | Words)]
            with one_notice(notices):
                parsed = _parsed([batch[at] for at in texts], pipeline, wishes, repair) if texts else []
                for at, item in zip(texts, parsed, strict=True):
                    batch[at] = item
                for at in places:
                    if not isinstance(doc := batch[at], PARSED):
                        batch[at] = attempt(repaired_tree, doc, wishes) if repair else attempt(tree_of, doc)
        yield [attempt(_settled, item, wishes) for item in batch] if wishes.forces else batch


def _settled(item: Any, wishes: Wishes) -> Any:
    if isinstance(item, Diagram) and item.tree and wishes.heads:
        settled(item.tree, wishes)
    return settled(item, wishes) if isinstance(item, Tree) else item


def _parsed(texts: list[str | Words], pipeline: Pipeline, wishes: Wishes, repair: bool) -> list[Any]:
    """Each text's Tree, its Doc from another pipeline, or its error."""
    parser = own_parser(pipeline)
    items = [
        attempt(_words, text, parser) if parser else attempt(_tokenised, text, pipeline) for text in texts
    ]
    sound: list[Any] = [item for item in items if not isinstance(item, PregroupError)]
    if parser is None:
        parsed: Iterator[Any] = iter(parse_texts(sound, pipeline))
    else:
        start = advice.clock()
        words, spelled = [words for words, _ in sound], [text for _, text in sound]
        if (steering := _steering(wishes, repair)).steers:
            lines, steer = parser.lines(words), functools.partial(granted, parser, steering)
            parsed = map(functools.partial(attempt, steer), lines, parser.best(lines, spelled))
        else:
            parsed = iter(parser.read(words, spelled))
        if pipeline is None:
            advice.count(sum(map(len, spelled)), start)
    return [item if isinstance(item, PregroupError) else next(parsed) for item in items]


def _tokenised(sentence: str | Words, pipeline: Pipeline) -> Doc:
    check_text(sentence if isinstance(sentence, str) else sentence.text)
    doc = doc_of(sentence, pipeline)
    check_length(len(doc))
    return doc


def _words(sentence: str | Words, parser: Parser) -> tuple[Words, str]:
    check_text(text := sentence if isinstance(sentence, str) else sentence.text)
    words = parser.tokeniser(text) if isinstance(sentence, str) else sentence
    check_length(len(words.texts))
    return words, text
