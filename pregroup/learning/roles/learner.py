"""From a lexicon to start at, a corpus, a teacher, WordNet and rated pairs to a roles lexicon."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

import numpy as np

from lexicon import Lexicon
from pregroup.errors import PregroupError
from pregroup.experiments import read_dataset
from pregroup.fitting.checkpoint import Checkpoint
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.cache import digest
from pregroup.learning.corpus import Corpus
from pregroup.learning.roles import numbers, start, usage, words
from pregroup.learning.roles.lessons import LONGEST, SHORTEST, Lessons, lessons_of
from pregroup.learning.roles.translation import translated
from pregroup.learning.roles.vectors import levelling, retrofitted
from pregroup.learning.roles.vocabulary import extended
from pregroup.learning.roles.wordnet import WordNet
from pregroup.learning.settings import Settings
from pregroup.learning.wordnet import PARTS, Database
from pregroup.semantics.affine import AffineModel
from pregroup.semantics.registry import load_lexicon
from pregroup.semantics.roles.frames import Frames
from pregroup.semantics.roles.model import RolesModel
from pregroup.semantics.roles.slots import TAGS
from pregroup.syntax.tree import Tree


def learn_roles(corpus: Corpus) -> Lexicon:
    _check(corpus.settings)
    if corpus.settings.language != "en":
        return _translated(corpus)
    lexicon, lessons = prepared(corpus)
    from pregroup.learning.roles.fit import MIX, STEPS, fit

    seed, report = corpus.settings.seed, partial(corpus.progress, "fitting")
    run = digest(STEPS, str(MIX), seed, lessons.diagrams.uses, lessons.taught, *lexicon.arrays.values())
    fitted = fit(lexicon, lessons, seed, Checkpoint(corpus.cache.folder / f"roles-{run}"), report)
    lexicon = Lexicon(words.stored(fitted), lexicon.tables, lexicon.settings)
    lexicon.arrays |= usage.expectations(lexicon, lessons.diagrams.take(lessons.real))
    return lexicon


def _check(settings: Settings) -> None:
    settings.refuse_all_but(["vocabulary", "pipeline", "phrases", "teacher", "seed", "wordnet", "pairs"])
    if settings.language == "en" and (settings.teacher is None or settings.wordnet is None):
        raise PregroupError("--model roles needs a --teacher, and --wordnet with WordNet's folder")
    if settings.language != "en" and (settings.teacher is None or settings.wordnet or settings.pairs):
        raise PregroupError(
            "in another language than English, --model roles needs a multilingual --teacher, "
            "and takes no --wordnet or --pairs"
        )


def _translated(corpus: Corpus) -> Lexicon:
    settings = corpus.settings
    english = RolesModel(load_lexicon(settings.start)).lexicon
    teacher = Teacher(str(settings.teacher), corpus.cache, corpus.progress)
    return translated(english, corpus.trees(), teacher, settings.vocabulary)


def prepared(corpus: Corpus) -> tuple[Lexicon, Lessons]:
    """The lexicon that fitting starts from, and what it is fitted to."""
    settings = corpus.settings
    # Loaded first, so that a wrong name is known before the corpus is read.
    first, sets = AffineModel(load_lexicon(settings.start)).lexicon, [*map(read_dataset, settings.pairs)]
    database = Database(str(settings.wordnet))
    wordnet = {tag: WordNet(database, tag) for tag in PARTS}
    teacher = Teacher(str(settings.teacher), corpus.cache, corpus.progress)
    trees = _sentences(corpus)
    lexicon = _words(first, corpus, trees, wordnet, teacher)
    lessons = lessons_of(trees, sets, lexicon.words, corpus, wordnet, teacher)
    frames = [*start.frames({*lexicon.words, *lexicon.tables["forms"]}, wordnet["NOUN"])]
    names = start.gate_names(Frames(frames).applied(lessons.diagrams))
    lexicon.tables |= {"frames": frames, "gates": names}
    lexicon.arrays |= start.first_edges(names, lexicon, np.random.default_rng(settings.seed))
    return lexicon, lessons


def _sentences(corpus: Corpus) -> list[Tree]:
    """The first sentences of a fair length in each shard. Those of one article are the near pairs."""
    corpus.chosen = {}
    for name in corpus.shards:
        lengths = np.diff(corpus.cache[f"{name}/shard"]["starts"])
        fair = (lengths >= SHORTEST) & (lengths <= LONGEST)
        corpus.chosen[name] = fair & (np.cumsum(fair) <= corpus.settings.phrases // len(corpus.shards))
    return list(corpus.trees())


def _words(
    first: Lexicon, corpus: Corpus, trees: list[Tree], wordnet: Mapping[str, WordNet], teacher: Teacher
) -> Lexicon:
    seed = corpus.settings.seed
    vocabulary = extended(first, corpus.word_counts, wordnet, teacher, corpus.settings.vocabulary)
    vocabulary = numbers.with_digits_as_forms(vocabulary)
    vectors, level = vocabulary.vectors, np.eye(first.dimension, dtype=np.float32)
    if "edges/gates" not in first.arrays:  # A roles lexicon has had these steps.
        tags = usage.tag_counts(vocabulary, trees, wordnet)
        vectors = retrofitted(vocabulary, tags, wordnet)
        level = levelling(vectors, seed)
        level /= np.median(np.linalg.norm(vectors @ level, axis=1))
        vectors = words.with_identities(vectors @ level, tags, seed)
    vocabulary, vectors = words.with_initials(vocabulary, vectors, trees, wordnet["NOUN"])
    lexicon = words.first_words(vocabulary, vectors, first, level)
    lexicon.arrays |= usage.tags_and_nouns(
        lexicon.words, usage.tag_counts(vocabulary, trees, wordnet), wordnet
    )
    lexicon.tables |= {"tags": TAGS}
    return lexicon
