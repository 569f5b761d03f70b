"""A corpus as the affine learner reads it: every word with its class and its row in the lexicon."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from lexicon.vocabulary import UNKNOWN, Vocabulary
from pregroup.errors import PregroupError
from pregroup.learning.affine.tagging import CLASSES, VERBS, Tagger, among, split_forms
from pregroup.learning.cache import digest, narrow, pack_strings, unpack_strings
from pregroup.learning.corpus import Corpus
from pregroup.learning.packed import unpack_trees

PARSED_SENTENCES = 50_000
_WORDS_A_VERB = 8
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
        words: Counter[str] = Counter()
        verbs: Counter[str] = Counter()
        for entry in self.entries:
            tagged = corpus.cache[entry]
            lemmas, keys = unpack_strings(tagged["lemmas"]), tagged["keys"]
            for counts, some in (words, keys), (verbs, keys[among(VERBS)[tagged["classes"]]]):
                pairs = zip(lemmas, np.bincount(some).tolist(), strict=False)
                counts.update({lemma: times for lemma, times in pairs if times and lemma[-1:].isalnum()})
        settings = corpus.settings
        self.words = Vocabulary.commonest(words, settings.vocabulary, settings.min_count, settings.language)
        self.verbs = Vocabulary.commonest(
            {verb: times for verb, times in verbs.items() if verb in self.words.rows},
            settings.vocabulary // _WORDS_A_VERB + 1,
            settings.min_count,
            settings.language,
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

    def shards(self, stage: str) -> Iterator[Shard]:
        for done, entry in enumerate(self.entries, 1):
            tagged = self._corpus.cache[entry]
            lemmas, keys, classes = unpack_strings(tagged["lemmas"]), tagged["keys"], tagged["classes"]
            as_verb = self.verbs.rows_of(lemmas)[keys]
            is_verb = among(VERBS)[classes] & (as_verb != UNKNOWN)
            rows = np.where(is_verb, len(self.words) + as_verb, self.words.rows_of(lemmas)[keys])
            yield Shard(unpack_strings(tagged["forms"]), tagged["tokens"], classes, rows)
            self._corpus.progress(stage, done, len(self.entries))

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
        if "sentences" in shard:
            return unpack_strings(shard["sentences"])
        return [tree.text for tree in unpack_trees(shard)]
