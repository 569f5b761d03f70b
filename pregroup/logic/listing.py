"""The readings of a text, worked out as they are asked for."""

from __future__ import annotations

import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from operator import index as as_index
from typing import Any, overload

from pregroup import limits
from pregroup.analysis.coreference import resolve
from pregroup.analysis.phrases import Phrases, UntreatedError
from pregroup.analysis.phrases.scales import SCALES, Scales, checked_scales
from pregroup.errors import PregroupError
from pregroup.grammar import Grammar
from pregroup.io.textfiles import FilePath
from pregroup.logic.composition import diagrams_with_terms, terms_of
from pregroup.logic.scope.assembly import assemble
from pregroup.logic.scope.preference import Phrase, keep_word_order, phrases_of, prefer
from pregroup.logic.scope.scopings import Scoping, Scopings
from pregroup.logic.terms.expressions import NOTEBOOK_WIDTH, Term
from pregroup.logic.translation.articles import article_of
from pregroup.logic.translation.translator import Translator, sentences_of
from pregroup.syntax.pipeline import Pipeline
from pregroup.syntax.tree import Tree

_SHOWN = 6
# Most terms of so long a sentence, with a parse less sure than this, were wrong on a sample.
_LONG, _DOUBT = 20, 0.2
_DOUBTED = "a parse that is probably wrong (to use it anyway, pass `pregroup.parse(text).tree` or CoNLL-U)"


def readings(
    text: Any,
    *,
    scales: Scales = SCALES,
    pipeline: Pipeline = None,
    grammar: Grammar | FilePath | None = None,
) -> Readings:
    """The logical forms of a sentence or an article, surface scope first.

    `text` is a string with any inline marks, whatever else `pregroup.parse` takes, or a list of those.
    A `grammar` whose entries give terms composes those instead, and so does a diagram that it made.

    `scales` maps gradable adjectives to a measure and a polarity. One that it lacks is its own measure.

    >>> SCALES["small"]
    ('area', -1)
    >>> scales = {**SCALES, "smart": ("score", 1)}
    >>> sorted(readings("Alice is smarter than Bob.", scales=scales)[0].predicates)
    ['alice', 'bob', 'part-of-score']
    """
    if diagrams := diagrams_with_terms(text, grammar):
        return _Composed(terms_of(diagrams))
    raw = all(isinstance(each, str) for each in (text if isinstance(text, list | tuple) else [text]))
    scales = scales if scales is SCALES else checked_scales(scales)
    found = Readings(article_of(text, pipeline), scales, doubting=raw)
    if len(found.untreated) == len(found._sentences):
        raise next(iter(found.untreated.values()))
    for number, error in found.untreated.items():
        logging.getLogger("pregroup").warning("sentence %d is left opaque: %s", number, error)
    return found


class Readings(Sequence[Term]):
    """Closed terms, one for each scoping. Neither `len` nor indexing builds any but the term asked for.

    `untreated` has the error of each sentence that is an opaque part of them, by its number from 1.
    """

    def __init__(self, article: Sequence[Tree], scales: Scales, doubting: bool = False) -> None:
        self.article, self._scales, self._doubting = tuple(article), scales, doubting
        self._sentences, self._coreference = sentences_of(self.article, scales), resolve(self.article)
        for number, tree in enumerate(self.article if doubting else (), 1):
            unsure = len(tree.tokens) >= _LONG and tree.confidence is not None and tree.confidence < _DOUBT
            if unsure and isinstance(sentence := self._sentences.get(number), Phrases):
                self._sentences[number] = UntreatedError(_DOUBTED, sentence.root)
        while self._translate():
            pass
        self.untreated = {n: each for n, each in self._sentences.items() if isinstance(each, UntreatedError)}

    def _translate(self) -> bool:
        """Find the scopings and the first term. Say whether that drops a word, and so must be redone."""
        translator = Translator(self.article, self._sentences, self._scales, self._coreference)
        self._scopings = Scopings(translator.top)
        if not self._scopings.count(1):
            marked = [f"{low} under {high}" for low, high in translator.marks.parents.items() if high]
            cause = f"with the scope marks ({', '.join(marked)}), " if marked else ""
            raise PregroupError(f"{cause}every scoping leaves a variable unbound")
        self._first = assemble(self._scopings.scoping(0))
        lost = translator.dropped(self._first)
        self._sentences |= translator.untreated | lost
        return bool(lost)

    def revised(self, revise: Callable[[list[Phrase]], None]) -> Term:
        """The first reading, once `revise` has changed the orders or the meanings of the bearers."""
        translator = Translator(self.article, self._sentences, self._scales, self._coreference)
        revise(phrases_of(translator.bearers, self.article))
        scopings = Scopings(translator.top)
        return assemble(scopings.scoping(0)) if scopings.count(1) else self._first

    @cached_property
    def surface(self) -> Term:
        """The reading whose quantifiers are in the order of their words.

        >>> print(readings("A nurse is in each ward.").surface)
        some (λx prop nurse x) (λx all (λy prop ward y) (λy reln in x y))
        """
        return self.revised(keep_word_order)

    @cached_property
    def preferred(self) -> Term:
        """The reading that people would pick. It obeys any marks.

        It is the first reading, except that a later phrase outscopes an earlier one in these cases.
        Nothing passes "no", "each" or "every", and "the boys each" keeps the subject wide.

        Earlier                          Later                   Example
        a, some, a numeral               each, per               Two pilots are in each cockpit.
        a, some, several, or "exactly"   every, all              A flag was raised in every town.
          and a numeral; but no agent
        a bare plural, as the subject    each, every, a numeral  Cars were driven by three people.
          of a passive
        a different                      every, all              A different nurse washed every patient.
        a plural numeral, as the         a, unless it is owned;  Five sailors sat in a boat.
          subject                        one, after a preposition
        a plural numeral, as the         a numeral               Nine letters were written by two clerks.
          subject of a passive

        >>> print(readings("A nurse is in each ward.").preferred)
        all (λx prop ward x) (λx some (λy prop nurse y) (λy reln in y x))
        """
        return self.revised(prefer)

    def __reduce__(self) -> tuple[type[Readings], tuple[Sequence[Tree], Scales, bool]]:
        return Readings, (self.article, dict(self._scales), self._doubting)

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        count = self._scopings.count(sys.maxsize)
        if count == sys.maxsize:
            raise PregroupError("there are too many readings to count")
        return count

    @overload
    def __getitem__(self, index: int) -> Term: ...
    @overload
    def __getitem__(self, index: slice) -> list[Term]: ...
    def __getitem__(self, index: int | slice) -> Term | list[Term]:
        if not isinstance(index, slice):
            return assemble(self._scoping(index)) if as_index(index) else self._first
        start, step = index.start or 0, index.step or 1
        stop = sys.maxsize if index.stop is None else index.stop
        # A slice that runs forward need not count what lies past its end, or past the limit.
        enough = min(stop, start + step * limits.READINGS + 1)
        chosen = range(self._scopings.count(enough) if min(start, stop, step) >= 0 else len(self))[index]
        _check_listed(len(chosen))
        return [self[n] for n in chosen]

    def __iter__(self) -> Iterator[Term]:
        n = 0
        while self._scopings.count(n + 1) > n:
            _check_listed(n + 1)
            yield self[n]
            n += 1

    def _scoping(self, index: int) -> Scoping:
        n = as_index(index) + (len(self) if index < 0 else 0)
        if n < 0 or self._scopings.count(n + 1) <= n:
            raise IndexError(f"there is no reading {index}")
        return self._scopings.scoping(n)

    def __repr__(self) -> str:
        return f"<Readings of {' '.join(tree.text for tree in self.article)!r}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """The first few terms, by their indices. There may be too many to count."""
        terms = self[: _SHOWN + 1]
        shown = [term.show(width=NOTEBOOK_WIDTH - 4).replace("\n", "\n    ") for term in terms[:_SHOWN]]
        lines = [f"[{index}] {text}" for index, text in enumerate(shown)]
        printer.text("\n".join(lines + ["…"] * (len(terms) > _SHOWN)))


class _Composed(Readings):
    """The terms that a grammar's entries give a sentence. Their scopes are the grammar's own."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self.article, self.untreated, self._terms = (), {}, list(terms)

    def revised(self, revise: Callable[[list[Phrase]], None]) -> Term:
        return self._terms[0]

    def __reduce__(self) -> Any:
        return _Composed, (self._terms,)

    def __len__(self) -> int:
        return len(self._terms)

    def __getitem__(self, index: Any) -> Any:
        return self._terms[index]

    def __iter__(self) -> Iterator[Term]:
        return iter(self._terms)

    def __repr__(self) -> str:
        return f"<Readings {self._terms}>"


def _check_listed(count: int) -> None:
    if count > limits.READINGS:
        raise PregroupError(
            f"{limits.READINGS:,} readings are listed at most: mark some scopes, or use an index"
        )
