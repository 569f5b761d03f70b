"""A corpus's trees as the affine learner reads them: every word with its class and its row in the lexicon."""

from __future__ import annotations

import heapq
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, compress, count
from typing import NamedTuple

import numpy as np

from lexicon.keys import fold
from lexicon.vocabulary import UNKNOWN, Vocabulary
from pregroup.analysis import analyse
from pregroup.errors import PregroupError
from pregroup.learning.affine.classes import CLASSES, VERBS, among, class_of
from pregroup.learning.cache import Arrays, digest, narrow, pack_strings, unpack_strings
from pregroup.learning.corpus import Corpus
from pregroup.learning.packed import unpack_trees

ROLES = ("subject", "object")
_NOMINAL = ("NOUN", "PROPN", "PRON")
_WORDS_A_VERB = 8
# An occurrence as a name counts this much less, or an encyclopedia's names would crowd out everyday words.
_NAME_DISCOUNT = 0.8


class Shard(NamedTuple):
    """For each token: its place in `forms`, its class, and its row or UNKNOWN.

    Each row of `arguments` is a verb's token, a place in ROLES, and the token of the noun in that role.
    """

    forms: list[str]
    tokens: np.ndarray
    classes: np.ndarray
    rows: np.ndarray
    arguments: np.ndarray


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
        for _, _, classes, rows, _ in self.shards("counting classes"):
            counts += np.bincount((rows * len(CLASSES) + classes)[rows != UNKNOWN], minlength=size)
        return counts.reshape(-1, len(CLASSES))

    def forms(self) -> dict[str, int]:
        """The word's row for each other spelling, in the corpus or in the lemma table."""
        known = self.words.rows
        word_rows = np.concatenate([np.arange(len(known)), self.verb_rows, [UNKNOWN]])
        found = dict(zip(*self.words.forms(), strict=True))
        for forms, tokens, _, rows, _ in self.shards("listing forms"):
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
            yield Shard(unpack_strings(tagged["forms"]), tagged["tokens"], classes, rows, tagged["arguments"])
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
        entries = [
            f"{name}/analysed-{digest(corpus.parser_used or '', corpus.chosen[name])}"
            for name in corpus.shards
        ]
        missing = [corpus.cache.read(entry) is None for entry in entries]
        results = corpus.cluster.map(_tagged, compress(corpus.parses(), missing)) if any(missing) else ()
        for done, (entry, arrays) in enumerate(zip(compress(entries, missing), results, strict=True), 1):
            corpus.cache.write(entry, arrays)
            corpus.progress("finding arguments", done, sum(missing))
        return entries


def _tagged(batches: list[Arrays]) -> Arrays:
    """A shard's trees as one run of tokens, with a break of the last class before and after each sentence."""
    forms: defaultdict[str, int] = defaultdict(count().__next__)
    lemmas: defaultdict[str, int] = defaultdict(count().__next__)
    gap = forms["\n"], lemmas["\n"], len(CLASSES) - 1
    columns, arguments = array("i", gap), array("i")
    for tree in chain.from_iterable(map(unpack_trees, batches)):
        before = len(columns) // len(gap) - 1
        for token in tree.tokens:
            columns.extend((forms[token.text], lemmas[fold(token.lemma)], CLASSES.index(class_of(token))))
        columns.extend(gap)
        for predicate in analyse(tree).predicates.values():
            for role, word, *_ in predicate.arguments:
                if role in ROLES and tree.token(word).tag in _NOMINAL:
                    arguments.extend((before + predicate.verb, ROLES.index(role), before + word))
    tokens, keys, classes = map(narrow, np.asarray(columns).reshape(-1, len(gap)).T)
    return {
        "forms": pack_strings(forms),
        "lemmas": pack_strings(lemmas),
        "tokens": tokens,
        "keys": keys,
        "classes": classes,
        "arguments": np.asarray(arguments).reshape(-1, 3),
    }
