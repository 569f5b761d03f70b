"""Diagrams from types that are given: a grammar's word entries, or the ones that a user fixes."""

from __future__ import annotations

import itertools
import math
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar.definition.entries import Entry, wiring_of
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.definition.splitting import tokens_of
from pregroup.grammar.reduction.chart import Chart, Edge
from pregroup.grammar.reduction.clash import clash, left_over
from pregroup.grammar.reduction.diagram import Diagram, Word, failure
from pregroup.grammar.reduction.plain import as_function_word, plain_tag, plain_wiring, wired_tag
from pregroup.grammar.reduction.reducer import reduce
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.io.textfiles import tidy
from pregroup.syntax.tree import Tree

FixedTypes = Mapping[str | int, Type | str]

_TRIALS = 11


class Options(NamedTuple):
    """A word of a sentence, as yet untyped, and the entries that it may have."""

    word: Word
    entries: Sequence[Entry]


def readings(
    sentence: str | Tree, grammar: Grammar, goal: Type | str | None = None, types: FixedTypes | None = None
) -> Iterator[Diagram]:
    """Every reading of a sentence by the grammar's word entries, lazily. It needs no dependency parser."""
    text, options = _text(sentence), candidates(sentence, grammar, types or {})
    found = (_by_entries(text, options, grammar, aim) for aim in greatest(grammar.aims(goal), grammar))
    return itertools.islice(itertools.chain.from_iterable(found), limits.READINGS)


def greatest(goals: Sequence[Type], grammar: Grammar) -> list[Type]:
    """The goals that are below no other, so that no reading is counted twice."""

    def below(lower: Type, upper: Type) -> bool:
        return lower != upper and reduce([lower], upper, grammar.order) is not None

    return [
        goal for goal in goals if not any(below(goal, other) and not below(other, goal) for other in goals)
    ]


def first_reading(
    sentence: str | Tree, grammar: Grammar, goal: Type | str | None = None, types: FixedTypes | None = None
) -> Diagram:
    """The first reading. With no `goal`, it meets the first of `lenient_goals` that any meets."""
    text, options = _text(sentence), candidates(sentence, grammar, types or {})
    if not options:
        return Diagram(text, (), (), ())
    goals = lenient_goals(grammar, goal)
    for aim in goals:
        plainest = _plainest(options, aim, grammar)
        for diagram in _by_entries(text, plainest, grammar, aim) if plainest else ():
            return diagram
    raise Refusal(options, goals, grammar)


def _plainest(options: list[Options], goal: Type, grammar: Grammar) -> list[Options]:
    """The options without the rare entries of as many words as can do without, within a few trials.

    There are none if the trials show that the words do not reduce at all.
    """
    common = [Options(word, [each for each in own if not each.is_rare] or own) for word, own in options]
    groups = [[at for at, (_, entries) in enumerate(options) if len(common[at].entries) < len(entries)]]
    if not groups[0]:
        return options
    for number, group in enumerate(itertools.islice(groups, _TRIALS)):
        trial = [common[at] if at in group else each for at, each in enumerate(options)]
        if Chart(types_of(trial), goal, grammar.order):
            options = trial
        elif not number and not Chart(types_of(options), goal, grammar.order):
            return []
        elif half := len(group) // 2:
            groups += [group[:half], group[half:]]
    return options


class UnlistedWordError(PregroupError):
    """A sentence has a word with no entry, so its types were never tried."""


class Refusal(PregroupError):
    """Words meet no goal. To find why costs more than to refuse them, so that waits until it is asked."""

    def __init__(self, options: Sequence[Options], goals: Sequence[Type], grammar: Grammar) -> None:
        super().__init__()
        self._options, self._goals, self._grammar = options, goals, grammar

    def __str__(self) -> str:
        self.args = self.args or (self._cause(),)
        return str(self.args[0])

    def __repr__(self) -> str:
        return f"PregroupError({str(self)!r})"

    def __reduce__(self) -> tuple[type[PregroupError], tuple[str]]:
        return PregroupError, (str(self),)

    def _cause(self) -> str:
        texts, order = [word.text for word, _ in self._options], self._grammar.order
        for goal in self._goals:
            if found := clash(texts, types_of(self._options), goal, order):
                return f"the types do not reduce to {goal}: {found}"
        if self._grammar.wordlist.is_open:
            found = left_over(texts, types_of(self._options), self._goals[0], order)
            return f"the types do not reduce to {self._goals[0]}: {found}"
        first = [typed(word, entries[0], self._grammar) for word, entries in self._options]
        return str(failure(first, self._goals[0], order))


def types_of(options: Sequence[Options]) -> list[list[Type]]:
    return [[entry.type for entry in entries] for _, entries in options]


def lenient_goals(grammar: Grammar, goal: Type | str | None = None) -> tuple[Type, ...]:
    """A noun phrase will do too, where neither the user nor the grammar names a goal."""
    return grammar.aims(goal) + ((Type(grammar.noun),) if goal is None and not grammar.goals else ())


def retyped(diagram: Diagram, grammar: Grammar, goal: Type | None, types: FixedTypes) -> Diagram:
    """A tree's diagram with the fixed and the listed types put in, keeping what it can of its links."""
    fixed = _fixed(diagram.words, types)
    options = [
        [_retyped(word, entry, grammar) for entry in _entries(word, fixed, grammar) or [Entry(word.type)]]
        for word in diagram.words
    ]
    changed = {index for index, word in enumerate(diagram.words) if word not in options[index]}
    if not changed and goal in (None, diagram.type):
        return diagram
    owners = diagram.owners
    linked = {(owners[left], owners[right]) for left, right in diagram.cups}

    def cup_cost(relinking: float, left: Edge, right: Edge) -> float:
        if (left.word, right.word) in linked:
            return 0.0
        return 1.0 if left.word in changed or right.word in changed else relinking

    goals = [diagram.type, *map(Type, grammar.atoms)] if goal is None else [goal]
    # Leaving the other words' links alone keeps the chart sparse, so that is tried first.
    for relinking, aim in itertools.product((math.inf, 1.0), dict.fromkeys(goals)):
        cost = partial(cup_cost, relinking)
        chart = Chart([[word.type for word in words] for words in options], aim, grammar.order, cost)
        for found in _diagrams(
            diagram.text, chart, lambda at, choice: options[at][choice], grammar, diagram.tree
        ):
            return found
    raise failure([words[0] for words in options], goals[0], grammar.order)


def _retyped(word: Word, entry: Entry, grammar: Grammar) -> Word:
    """A tree's word under an entry. It keeps what the entry does not give."""
    if entry.type != word.type or entry.wiring or entry.term:
        word = word._replace(type=entry.type, wiring=typed(word, entry, grammar).wiring)
    return word._replace(lemma=entry.lemma or word.lemma, tag=entry.tag or word.tag)


def _by_entries(text: str, options: Sequence[Options], grammar: Grammar, goal: Type) -> Iterator[Diagram]:
    @cache
    def chosen(at: int, choice: int) -> Word:
        return typed(options[at].word, options[at].entries[choice], grammar)

    return _diagrams(text, Chart(types_of(options), goal, grammar.order), chosen, grammar)


def _diagrams(
    text: str, chart: Chart, chosen: Callable[[int, int], Word], grammar: Grammar, tree: Tree | None = None
) -> Iterator[Diagram]:
    for reduction in itertools.islice(chart, limits.READINGS):
        if not reduction.caps:
            words = tuple(itertools.starmap(chosen, enumerate(reduction.choices)))
            yield Diagram.trusted(
                text, words, reduction.cups, reduction.open, tree, grammar.order.spaces, grammar
            )


def typed(word: Word, entry: Entry, grammar: Grammar) -> Word:
    """The word under an entry, and so in a type that no rule gave it."""
    plain = Word.plain(word.text, word.tokens, entry.type)
    if entry.wiring or entry.term:
        wiring = wiring_of(entry, grammar.order)
        tag = wired_tag(wiring, entry.type) if entry.wiring else plain.tag
    else:
        profile = grammar.profile(grammar.scheme.kind(entry.lemma or word.lemma))
        type = _featureless(entry.type, grammar) if grammar.wordlist.is_open else entry.type
        wiring, tag = (
            as_function_word(plain_wiring(type), type, profile.wiring, profile.node),
            plain_tag(type),
        )
    return plain._replace(lemma=entry.lemma or plain.lemma, tag=entry.tag or tag, wiring=wiring)


def _featureless(type: Type, grammar: Grammar) -> Type:
    """With one atom for each space, so that `np_sg n_sg.l` is seen to be a modifier, and not a verb."""
    names = {grammar.space(grammar.sentence): "s"}
    return Type([SimpleType(names.get(space := grammar.space(atom), space), z) for atom, z in type])


def _entries(
    word: Word, fixed: Mapping[tuple[int, ...], Type], grammar: Grammar, is_first: bool = False
) -> Sequence[Entry]:
    entries = grammar.wordlist.entries(word.text, is_first)
    if (type := fixed.get(word.tokens)) is None:
        return entries
    return [entry for entry in entries if entry.type == type] or [Entry(type)]


def _fixed(words: Sequence[Word], types: FixedTypes) -> dict[tuple[int, ...], Type]:
    fixed = {}
    for name, type in types.items():
        if not (found := named(words, name)):
            raise PregroupError(f"a type is fixed for {name!r}, which is not a word of the sentence")
        fixed.update({word.tokens: Type(type) for word in found})
    return fixed


def named(words: Sequence[Word], name: str | int) -> list[Word]:
    """The words that a user means by a token's id or by a text, which is in any case if none has its own."""
    if not isinstance(name, str):
        return [word for word in words if name in word.tokens]
    exact = [word for word in words if word.text in (name, tidy(name))]
    return exact or [word for word in words if word.text.lower() == tidy(name).lower()]


def _text(sentence: str | Tree) -> str:
    return sentence.text if isinstance(sentence, Tree) else tidy(sentence)


def candidates(sentence: str | Tree, grammar: Grammar, types: FixedTypes) -> list[Options]:
    """Each word of a sentence, with every entry that the grammar lists or the user fixes for it."""
    # An open vocabulary would take a treebank's "ca" and "n't" for nouns, so it splits the text itself.
    if isinstance(sentence, Tree) and not grammar.wordlist.is_open:
        tokens = [token.text for token in sentence.tokens]
    else:
        tokens = [
            *itertools.islice(tokens_of(tidy(_text(sentence)), grammar.wordlist), limits.SENTENCE_WORDS + 1)
        ]
    if len(tokens) > limits.SENTENCE_WORDS:
        raise PregroupError(f"a sentence may have {limits.SENTENCE_WORDS:,} words at most")
    words = list(_words(tokens, grammar))
    fixed = _fixed(words, types)
    first = next((word for word in words if any(map(str.isalnum, word.text))), None)
    options = [Options(word, _entries(word, fixed, grammar, word is first)) for word in words]
    if unknown := [repr(word.text) for word, entries in options if not entries]:
        listed = ", ".join(list(dict.fromkeys(unknown))[:10])
        raise UnlistedWordError(f"the grammar {grammar.name!r} lacks an entry for a word: {listed}")
    return options


def _words(tokens: list[str], grammar: Grammar) -> Iterator[Word]:
    """Untyped words: the longest entry wins, and punctuation that has no entry is dropped."""
    start = 0
    while start < len(tokens):
        ends = range(min(start + grammar.longest_entry, len(tokens)), start, -1)
        end = next((end for end in ends if grammar.wordlist.lists(" ".join(tokens[start:end]))), start + 1)
        text = " ".join(tokens[start:end])
        if grammar.wordlist.lists(text) or not all(unicodedata.category(letter)[0] == "P" for letter in text):
            yield Word.plain(text, tuple(range(start + 1, end + 1)), Type())
        start = end
