"""A corpus, and the stages that every learner draws on: words, co-occurrences and parses.

Workers get text or arrays and give arrays back. Only this process reads the corpus and keeps the cache.
"""

from __future__ import annotations

import logging
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np
from scipy.sparse import csr_array

from contraction.cache import cache_folder
from lexicon import counting
from lexicon.keys import NO_LANGUAGE, key_of, scheme
from lexicon.relations import places_in_runs
from lexicon.vocabulary import UNKNOWN, Vocabulary
from pregroup import parsing
from pregroup.errors import PregroupError
from pregroup.io.cluster import Cluster
from pregroup.io.textfiles import FilePath
from pregroup.learning import shards
from pregroup.learning.cache import Arrays, Cache, digest, narrow, unpack_strings
from pregroup.learning.packed import pack_trees, unpack_trees
from pregroup.learning.settings import Settings
from pregroup.syntax.pipeline import load_pipeline
from pregroup.syntax.tree import Tree

# Called with a stage's name, the work done, and the work in all if that is known.
Progress: TypeAlias = Callable[[str, int, int | None], None]
_Result = TypeVar("_Result")

# The most parsing that a kill can cost a worker: a few seconds.
PARSE_SENTENCES = 500
# For one core, two minutes of the fast parser and ten of the accurate one.
_MANY_SENTENCES = 250_000


class Corpus:
    """Each stage runs when it is first asked for, and does only what the cache lacks."""

    def __init__(
        self,
        paths: Sequence[FilePath],
        settings: Settings,
        cluster: Cluster,
        cache: FilePath | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.files = shards.corpus_files(paths)
        self.settings = settings
        self.cluster = cluster
        self.cache = Cache(cache_folder() if cache is None else Path(cache))
        self.progress: Progress = progress or (lambda stage, done, total: None)

    @cached_property
    def shards(self) -> list[str]:
        """The shards' names, which depend on their contents alone."""
        names: list[str] = []
        keys = scheme(self.settings.language)

        def missing() -> Iterator[tuple[str, str | Arrays]]:
            for raw in shards.raw_shards(self.files, self.settings.encoding):
                names.append(name := digest(keys, *([raw] if isinstance(raw, str) else raw.values())))
                self.progress("reading shards", len(names), None)
                if self.cache.read(f"{name}/shard") is None:
                    yield f"{name}/shard", raw

        deque(self._fill(partial(shards.encode, language=self.settings.language), missing()), maxlen=0)
        self.progress("reading shards", len(names), len(names))
        return names

    @cached_property
    def word_counts(self) -> Counter[str]:
        """How often each key occurs."""
        counts: Counter[str] = Counter()
        for name in self.shards:
            shard = self.cache[f"{name}/shard"]
            counts.update(
                dict(zip(unpack_strings(shard["keys"]), np.bincount(shard["tokens"]).tolist(), strict=True))
            )
        return counts

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The commonest words, and the wanted ones. A learner may set another before the later stages."""
        settings = self.settings
        wanted = {key_of(word, settings.language) for word in settings.words or ()}
        vocabulary = Vocabulary.commonest(
            self.word_counts, settings.vocabulary, settings.min_count, settings.language, wanted
        )
        if not vocabulary:
            raise PregroupError(
                f"the corpus is too small to learn from: of its {vocabulary.total:,} words, "
                f"none occurs {settings.min_count} times"
            )
        return vocabulary

    @cached_property
    def wanted(self) -> np.ndarray:
        """Marks the rows of the words that sentences are parsed for."""
        if self.settings.words is None:
            return np.ones(len(self.vocabulary), bool)
        return np.isin(np.arange(len(self.vocabulary)), [*map(self.vocabulary.row, self.settings.words)])

    def cooccurrences(self) -> csr_array:
        """The [words × contexts] counts. The contexts are the commonest words."""
        shape = len(self.vocabulary), min(self.settings.contexts, len(self.vocabulary))
        entry = "counts-" + digest("\0".join(self.vocabulary.words), shape[1], self.settings.window)
        missing = [name for name in self.shards if self.cache.read(f"{name}/{entry}") is None]
        tasks = ((f"{name}/{entry}", self._token_rows(name)) for name in missing)
        for done, _ in enumerate(self._fill(partial(_count, shape, self.settings.window), tasks), 1):
            self.progress("counting shards", done, len(missing))
        total = csr_array(shape, dtype=np.int64)
        for done, name in enumerate(self.shards, 1):
            part = self.cache[f"{name}/{entry}"]
            total += csr_array((part["counts"], part["contexts"], part["bounds"]), shape=shape)
            self.progress("adding counts", done, len(self.shards))
        return total

    @cached_property
    def chosen(self) -> dict[str, np.ndarray]:
        """For each shard, marks the sentences to parse: for each wanted word, `cap` spread evenly."""
        cap = min(self.settings.cap or 0, self.vocabulary.total)
        totals, seen = np.zeros((2, len(self.vocabulary)), np.int64)
        for name in self.shards if cap else ():
            totals += np.bincount(self._candidates(name)[0], minlength=len(totals))
        chosen: dict[str, np.ndarray] = {}
        for name in self.shards:
            words, sentences = self._candidates(name)
            if cap:
                places, total = seen[words] + places_in_runs(words), totals[words]
                sentences = sentences[(places + 1) * cap // total > places * cap // total]
                seen += np.bincount(words, minlength=len(seen))
            marks = chosen.setdefault(name, np.zeros(len(self.cache[f"{name}/shard"]["starts"]) - 1, bool))
            marks[sentences] = True
        return chosen

    def parses(self) -> Iterator[list[Arrays]]:
        """For each shard, its chosen sentences' trees, packed for `unpack_trees`."""
        self._parse_missing()
        for name in self.shards:
            left = self.chosen[name].copy()
            if not self.is_text(name):
                yield [self.cache[f"{name}/shard"] | {"chosen": left}]
                continue
            batches = []
            for batch in self._batches(name) if left.any() else ():
                if (chosen := left[batch["places"]]).any():
                    batches.append(batch | {"chosen": chosen})
                    left[batch["places"]] = False
            yield batches

    def over_parses(self, stage: str, function: Callable[[list[Arrays]], _Result]) -> Iterator[_Result]:
        """What the workers make of each shard's `parses`."""
        for done, result in enumerate(self.cluster.map(function, self.parses()), 1):
            self.progress(stage, done, len(self.shards))
            yield result

    def trees(self) -> Iterator[Tree]:
        """The chosen sentences' trees."""
        return (tree for batches in self.parses() for batch in batches for tree in unpack_trees(batch))

    def parsed(self, texts: Sequence[str]) -> Iterator[Tree | None]:
        """The trees of some sentences from outside the corpus, which are cached likewise."""
        starts = range(0, len(texts), PARSE_SENTENCES)
        parts = [dict(enumerate(texts[start : start + PARSE_SENTENCES])) for start in starts]
        names = [f"parses-{digest(self.parser)}/{digest(*part.values())}" for part in parts]
        missing = [task for task in zip(names, parts, strict=True) if self.cache.read(task[0]) is None]
        for done, _ in enumerate(self._fill(partial(_parse, self.settings.pipeline), missing), 1):
            self.progress("parsing the lessons", done, len(missing))
        for packed in map(self.cache.__getitem__, names):
            trees = unpack_trees(packed)
            yield from (next(trees) if length else None for length in np.diff(packed["bounds"]))

    @cached_property
    def parser(self) -> str:
        """The spaCy pipeline's name and version. Asking loads it."""
        meta = load_pipeline(self.settings.pipeline).meta
        language = self.settings.language
        if meta["lang"] not in (language, "xx") and language != NO_LANGUAGE:
            raise PregroupError(
                f"--language is {language} and the spaCy pipeline is for {meta['lang']}: "
                "give a --language and a --pipeline that agree, or give CoNLL-U"
            )
        name = f"{meta['lang']}_{meta['name']} {meta['version']}"
        # Users' own pipelines tend to keep spaCy's default name, so their files tell them apart.
        if (folder := Path(self.settings.pipeline)).is_dir():
            weights = (np.fromfile(file, np.uint8) for file in sorted(folder.glob("*/model")))
            name += f" {digest(*weights)}"
        return name

    @cached_property
    def parser_used(self) -> str | None:
        """The `parser`, unless every chosen sentence came as a tree."""
        is_needed = any(marks.any() and self.is_text(name) for name, marks in self.chosen.items())
        return self.parser if is_needed else None

    def is_text(self, name: str) -> bool:
        """Whether a shard needs parsing, or came as trees."""
        return "sentences" in self.cache[f"{name}/shard"]

    def _token_rows(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """A shard's words' rows (UNKNOWN is -1), and its sentences' starts and end."""
        shard = self.cache[f"{name}/shard"]
        return self.vocabulary.rows_of(unpack_strings(shard["keys"]))[shard["tokens"]], shard["starts"]

    def _candidates(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The (wanted word, sentence) pairs of a shard. A treebank's long sentences cost no parsing."""
        rows, starts = self._token_rows(name)
        if self.is_text(name):
            lengths = np.diff(starts)
            rows[np.repeat(lengths > self.settings.longest, lengths)] = UNKNOWN
        return counting.sentence_words(rows, starts, self.wanted)

    def _batches(self, name: str) -> list[Arrays]:
        batches = map(self.cache.read, self.cache.names(f"{name}/parses-{digest(self.parser)}"))
        # Copied, because each mapped file holds a descriptor and a shard has hundreds of batches.
        return [{part: array.copy() for part, array in batch.items()} for batch in batches if batch]

    def _parse_missing(self) -> None:
        missing = {}
        for name, chosen in self.chosen.items():
            if chosen.any() and self.is_text(name):
                missing[name] = chosen.copy()
                for batch in self._batches(name):
                    missing[name][batch["places"]] = False

        def tasks() -> Iterator[tuple[str, dict[int, str]]]:
            for name, marks in missing.items():
                places = np.flatnonzero(marks)
                sentences = unpack_strings(self.cache[f"{name}/shard"]["sentences"]) if len(places) else []
                for start in range(0, len(places), PARSE_SENTENCES):
                    batch = places[start : start + PARSE_SENTENCES]
                    entry = f"{name}/parses-{digest(self.parser)}/{batch[0]:09}-{digest(batch)}"
                    yield entry, {place: sentences[place] for place in batch.tolist()}

        done, total = 0, sum(int(marks.sum()) for marks in missing.values())
        if total > _MANY_SENTENCES and self.settings.cap is None:
            logging.getLogger(__name__).warning(
                f"{total:,} sentences to parse: --cap and --words choose fewer"
            )
        for batch in self._fill(partial(_parse, self.settings.pipeline), tasks()):
            done += len(batch["places"])
            self.progress("parsing sentences", done, total)

    def _fill(self, function: Callable[[Any], Arrays], tasks: Iterable[tuple[str, Any]]) -> Iterator[Arrays]:
        """Run (entry's name, input) tasks on the cluster, and cache each result as it comes."""
        for name, arrays in self.cluster.map(partial(_named, function), tasks):
            self.cache.write(name, arrays)
            yield arrays


def _named(function: Callable[[Any], Arrays], task: tuple[str, Any]) -> tuple[str, Arrays]:
    return task[0], function(task[1])


def _count(shape: tuple[int, int], window: int, tokens: tuple[np.ndarray, np.ndarray]) -> Arrays:
    counts = counting.cooccurrences(*tokens, shape, window)
    return {"counts": narrow(counts.data), "contexts": narrow(counts.indices), "bounds": counts.indptr}


def _parse(pipeline: str, sentences: dict[int, str]) -> Arrays:
    trees = parsing.trees(sentences.values(), pipeline=pipeline, repair=False)
    packed = pack_trees(tree if isinstance(tree, Tree) else None for tree in trees)
    return packed | {"places": np.array(list(sentences), np.int64)}
