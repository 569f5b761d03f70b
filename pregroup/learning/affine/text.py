"""A corpus as the affine learner reads it: every word with its class and its row in the lexicon."""

from __future__ import annotations

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from lexicon.keys import fold
from lexicon.vocabulary import UNKNOWN, Vocabulary
from pregroup.errors import PregroupError
from pregroup.learning.affine.tagging import CLASSES, VERBS, Tagger, among, split_forms
from pregroup.learning.cache import digest, narrow, pack_strings, unpack_strings
from pregroup.learning.corpus import Corpus
from pregroup.learning.packed import unpack_trees

PARSED_SENTENCES = 50_000
_WORDS_A_VERB = 8
# An occurrence as a name counts this much less, or an encyclopedia's names would crowd out everyday words.
_NAME_DISCOUNT = 0.8
_NAME_OR_FIGURE = re.compile(r' [A-Z0-9("]')


class Shard(NamedTuple):
    """For each token: its place in `forms`, its class, and its row or UNKNOWN."""

    forms: list[str]
    tokens: np.ndarray
    classes: np.ndarray
    rows: np.ndarray


class TaggedText:
    """The rows are those of `words`, then those of `verbs`: "train" the verb is not "train" the noun."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.entries = self._tag()
        words, verbs, names = (self._lemma_counts(letters) for letters in (CLASSES, VERBS, "M"))
        settings = corpus.settings
        size, least, language = settings.vocabulary, settings.min_count, settings.language
        frequent = [word for word, times in words.items() if times >= least]
        kept = heapq.nsmallest(
            size, frequent, key=lambda word: (_NAME_DISCOUNT * names[word] - words[word], word)
        )
        self.words = Vocabulary.commonest({word: words[word] for word in kept}, size, least, language)
        self.verbs = Vocabulary.commonest(
            {word: verbs[word] for word in kept}, size // _WORDS_A_VERB + 1, least, language
        )
        if not self.verbs:
            raise PregroupError(
                f"the corpus is too small to learn from: no verb occurs {settings.min_count} times"
            )

    @cached_property
    def verb_rows(self) -> np.ndarray:
        """Each verb's row among the words."""
        return np.array([self.words.rows[verb] for verb in self.verbs.words], np.int32)

    @cached_property
    def classes(self) -> np.ndarray:
        """How often each row occurs in each class."""
        size = (len(self.words) + len(self.verbs)) * len(CLASSES)
        counts = np.zeros(size, np.int64)
        for _, _, classes, rows in self.shards("counting classes"):
            counts += np.bincount((rows * len(CLASSES) + classes)[rows != UNKNOWN], minlength=size)
        return counts.reshape(-1, len(CLASSES))

    def forms(self) -> dict[str, int]:
        """The word's row for each other spelling, in the corpus or in the lemma table."""
        known = self.words.rows
        word_rows = np.concatenate([np.arange(len(known)), self.verb_rows, [UNKNOWN]])
        found = dict(zip(*self.words.forms(), strict=True))
        for forms, tokens, _, rows in self.shards("listing forms"):
            of_form = np.zeros(len(forms), np.int64)
            of_form[tokens] = word_rows[rows]
            found |= {fold(forms[place]): of_form[place] for place in np.flatnonzero(of_form != UNKNOWN)}
        return {form: int(found[form]) for form in sorted(found) if form not in known}

    def shards(self, stage: str) -> Iterator[Shard]:
        for done, entry in enumerate(self.entries, 1):
            tagged = self._corpus.cache[entry]
            lemmas, keys, classes = unpack_strings(tagged["lemmas"]), tagged["keys"], tagged["classes"]
            as_verb = self.verbs.rows_of(lemmas)[keys]
            is_verb = among(VERBS)[classes] & (as_verb != UNKNOWN)
            rows = np.where(is_verb, len(self.words) + as_verb, self.words.rows_of(lemmas)[keys])
            yield Shard(unpack_strings(tagged["forms"]), tagged["tokens"], classes, rows)
            self._corpus.progress(stage, done, len(self.entries))

    def _lemma_counts(self, letters: str) -> Counter[str]:
        counts: Counter[str] = Counter()
        for entry in self.entries:
            tagged = self._corpus.cache[entry]
            times = np.bincount(tagged["keys"][among(letters)[tagged["classes"]]])
            lemmas = unpack_strings(tagged["lemmas"])
            counts.update(
                {lemmas[key]: int(times[key]) for key in np.flatnonzero(times) if lemmas[key][-1:].isalnum()}
            )
        return counts

    def _tag(self) -> list[str]:
        """The cache's entry for each shard, made if need be."""
        corpus = self._corpus
        corpus.chosen = self._sample()
        sample = digest(corpus.settings.pipeline or "", *corpus.chosen, *corpus.chosen.values())
        entries = {name: f"{name}/tagged-{sample}" for name in corpus.shards}
        missing = [name for name, entry in entries.items() if corpus.cache.read(entry) is None]
        tagger = Tagger(corpus.trees() if missing else (), corpus.settings.language)
        for done, name in enumerate(missing, 1):
            split = split_forms(self._sentences(name))
            forms = unpack_strings(split["forms"])
            classes = tagger.classes(forms, split["tokens"])
            lemmas: defaultdict[str, int] = defaultdict(count().__next__)
            keys = np.array([[lemmas[tagger.lemma(form, verb)] for verb in (False, True)] for form in forms])
            keys = narrow(keys)[split["tokens"], among(VERBS)[classes].astype(np.uint8)]
            corpus.cache.write(
                entries[name], split | {"classes": classes, "keys": keys, "lemmas": pack_strings(lemmas)}
            )
            corpus.progress("tagging shards", done, len(missing))
        return list(entries.values())

    def _sample(self) -> dict[str, np.ndarray]:
        """The sentences to parse: the first that are short and have few names, which teach the most."""
        chosen, left = {}, PARSED_SENTENCES
        for name in dict.fromkeys(self._corpus.shards):
            marks = chosen[name] = np.zeros(len(self._corpus.cache[f"{name}/shard"]["starts"]) - 1, bool)
            if left:
                plain = [
                    2 <= sentence.count(" ") <= 22 and len(_NAME_OR_FIGURE.findall(sentence)) <= 1
                    for sentence in self._sentences(name)
                ]
                marks[np.flatnonzero(plain)[:left]] = True
                left -= int(marks.sum())
        return chosen

    def _sentences(self, name: str) -> list[str]:
        shard = self._corpus.cache[f"{name}/shard"]
        if self._corpus.is_text(name):
            return unpack_strings(shard["sentences"])
        return [tree.text for tree in unpack_trees(shard)]
