"""A grammar's words: those that it lists and, if its vocabulary is open, all others by their form."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from typing import Any

from pregroup.grammar.definition import vocabulary
from pregroup.grammar.definition.entries import Entry, entries_of
from pregroup.grammar.definition.metarules import expanded, metarules_of
from pregroup.grammar.definition.vocabulary import Analysis
from pregroup.io.textfiles import tidy

_REMEMBERED = 50_000


class WordList:
    def __init__(self, tables: Mapping[str, Any]) -> None:
        features, categories = tables.get("features", {}), tables.get("categories", {})
        self._has_table = "vocabulary" in tables
        self._shapes: dict[str, list[str]] = tables.get("shapes", {})
        #: Whether it has words that it does not list.
        self.is_open = self._has_table or bool(self._shapes)
        self.categories = {name: [*entries_of(each["types"], features)] for name, each in categories.items()}
        words = {tidy(word): [*entries_of(each, features)] for word, each in tables.get("words", {}).items()}
        self._closed = set(words)
        for name, category in categories.items():
            for word in map(tidy, category.get("words", ())):
                words.setdefault(word, []).extend(self.categories[name])
        self._rules = metarules_of(tables.get("metarules", ()), features)
        self.listed = expanded(words, self._rules, self._is_inflected)
        self._inflected = cache(self._inflect)
        self.entries = lru_cache(_REMEMBERED)(self._entries)

    def lists(self, word: str) -> bool:
        return word in self.listed or word.lower() in self.listed

    def _entries(self, word: str, is_first: bool = False) -> tuple[Entry, ...]:
        """A word's entries. The capital of one that `is_first` in its sentence does not make it a name."""
        lower = word.lower()
        if not self.is_open:
            return self.listed.get(word) or self.listed.get(lower, ())
        own = [*self._known(word)]
        small = [*self._known(lower)] if lower != word and word not in self._closed else []
        if not own and not (small and is_first):
            own = [*self._guessed(word)]
            small = small or ([*self._guessed(lower)] if is_first else [])
        if own and not is_first:
            small = [entry._replace(is_rare=True) for entry in small]
        first: dict[object, Entry] = {}
        for entry in small + own if is_first else own + small:
            first.setdefault((entry.type, entry.wiring, entry.term), entry)
        return tuple(first.values())

    def _known(self, word: str) -> Iterator[Entry]:
        yield from self.listed.get(word, ())
        for rank, (lemma, form, categories) in enumerate(
            vocabulary.analyses(word) if self._has_table else ()
        ):
            is_closed = word in self._closed or (form and lemma in self._closed)
            entries = self._analysed(Analysis(lemma, form, () if is_closed else categories))
            yield from (entry._replace(is_rare=True) for entry in entries) if rank else entries

    def _guessed(self, word: str) -> Iterator[Entry]:
        if self._has_table and any(not each.categories for each in vocabulary.analyses(word)):
            return
        shape = next((shape for shape in self._shapes if fnmatchcase(word, shape)), "")
        for guess in self._shapes.get(shape, ()):
            category, _, form = guess.partition(" ")
            yield from self._analysed(Analysis(word.lower(), form, (category,)))

    def _analysed(self, analysis: Analysis) -> Iterator[Entry]:
        lemma, form, categories = analysis
        entries = [entry for name in categories for entry in self.categories.get(name, ())]
        if form:
            stems = [*entries, *self.listed.get(lemma, ())]
            entries = [entry for stem in stems for entry in self._inflected(stem, form)]
        return (entry if entry.lemma else entry._replace(lemma=lemma) for entry in entries)

    def _inflect(self, stem: Entry, form: str) -> list[Entry]:
        return [entry for rule in self._rules if rule.form == form for entry in rule.results(stem)]

    def _is_inflected(self, word: str) -> bool:
        """Whether the table has this word's forms, which regular endings must then not add to."""
        return self._has_table and any(each.form and each.lemma == word for each in vocabulary.analyses(word))
