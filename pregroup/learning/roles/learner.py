"""From an affine lexicon, a corpus, a teacher and WordNet to the arrays of a roles lexicon."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from lexicon import Lexicon
from pregroup import parsing
from pregroup.analysis import analyse
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.corpus import Corpus
from pregroup.learning.roles import usage
from pregroup.learning.roles.clauses import clauses
from pregroup.learning.roles.pairs import KINDS, pairs
from pregroup.learning.roles.vectors import levelling, retrofitted, senses
from pregroup.learning.roles.vocabulary import Vocabulary, extended
from pregroup.learning.roles.wordnet import WordNet
from pregroup.learning.settings import Settings
from pregroup.learning.wordnet import PARTS, Database
from pregroup.semantics.affine import AffineModel
from pregroup.semantics.registry import load_lexicon
from pregroup.semantics.roles import spelling

if TYPE_CHECKING:
    from pregroup.learning.roles.fit import Lessons

_OPTIONS = ("model", "encoding", "vocabulary", "pipeline", "phrases", "teacher", "seed", "wordnet", "start")
_SHORTEST, _LONGEST = 4, 24
_PAIRS_A_KIND = 1_000
# A preposition that so many clauses have begins with a gate of its own. "Of" has none, so that "the door of
# the car" stays near "the car door".
_LEAST_CLAUSES = 10
# A slip is corrected only to one of the commonest words, or to a form of one.
_CORRECTED = 20_000
# An unknown word counts for a little less than the start's rare words do.
_UNKNOWN_LENGTH = 0.85
# The made clauses hold no numbers or pronouns, and the teacher weighs them otherwise than people do.
_EMPHASIS = {"NUM word": 1.6, "NUM modifier": 1.6, "PRON word": 0.7, "PRON modifier": 0.7}


def learn_roles(corpus: Corpus) -> Lexicon:
    settings = corpus.settings
    for name, value in vars(settings).items():
        if name not in _OPTIONS and value != getattr(Settings, name):
            raise PregroupError(
                f"--{name.replace('_', '-')} is not for --model roles, which takes its vectors from --start"
            )
    if settings.teacher is None or settings.wordnet is None:
        raise PregroupError("--model roles needs a --teacher, and --wordnet with WordNet's folder")
    # Loaded first, so that a wrong name is known before the corpus is read.
    start = AffineModel(load_lexicon(settings.start)).lexicon
    database = Database(settings.wordnet)
    wordnet = {tag: WordNet(database, tag) for tag in PARTS}
    teacher = Teacher(settings.teacher, corpus.cache, corpus.progress)
    from pregroup.learning.roles.fit import fit

    diagrams = _sentences(corpus)
    vocabulary = extended(start, corpus.word_counts, wordnet, teacher, settings.vocabulary)
    tags = usage.tag_counts(vocabulary, filter(None, (each.tree for each in diagrams)), wordnet)
    lexicon = _words(vocabulary, retrofitted(vocabulary, tags, wordnet), start, settings.seed)
    lessons = _lessons(diagrams, wordnet, teacher, settings.seed)
    fit(lexicon, lessons, settings.seed, partial(corpus.progress, "fitting the gates"))
    for name, offsets in zip(lexicon.tables["gates"], lexicon.arrays["gates/offsets"], strict=True):
        if name in _EMPHASIS:
            offsets[:] = _EMPHASIS[name] * (1 + offsets) - 1
    lexicon.arrays |= usage.tags_and_nouns(lexicon.words, tags, wordnet)
    lexicon.arrays |= usage.expectations(lexicon, diagrams)
    lexicon.tables |= {"tags": usage.TAGS}
    return lexicon


def _sentences(corpus: Corpus) -> list[Diagram]:
    """The first sentences of a fair length in each shard. Those of one article are the near pairs."""
    corpus.chosen = {}
    for name in corpus.shards:
        lengths = np.diff(corpus.cache[f"{name}/shard"]["starts"])
        fair = (lengths >= _SHORTEST) & (lengths <= _LONGEST)
        corpus.chosen[name] = fair & (np.cumsum(fair) <= corpus.settings.phrases // len(corpus.shards))
    return [each for each in parsing.parse_all(corpus.trees()) if isinstance(each, Diagram) and each.words]


def _words(vocabulary: Vocabulary, vectors: np.ndarray, start: Lexicon, seed: int) -> Lexicon:
    """All that the lexicon holds of words, which the gates are then fitted to."""
    level = levelling(vectors, seed)
    level /= np.median(np.linalg.norm(vectors @ level, axis=1))
    vectors, scale = _quantised(vectors @ level)
    words, verbs = np.split(vectors, [len(vocabulary.words)])
    codes, code_scales = _quantised(vocabulary.codes, axis=0)
    rows = [*range(len(words)), *vocabulary.forms.values()]
    spellings = zip([*vocabulary.words, *vocabulary.forms], rows, strict=True)
    arrays = senses(verbs * scale) | {
        "vectors": words,
        "codes": codes,
        "scales/vectors": scale,
        "scales/codes": code_scales,
        "forms": np.array(list(vocabulary.forms.values()), np.int32),
        "slips": spelling.slip_table([text if row < _CORRECTED else "" for text, row in spellings]),
        "verbs/rows": vocabulary.verb_rows,
        "verbs/vectors": verbs,
        "verbs/fits": vocabulary.fits.astype(np.float16),
        "unknown/vectors": _UNKNOWN_LENGTH * start.arrays["unknown/vectors"] @ level,
        "unknown/spreads": _UNKNOWN_LENGTH * start.arrays["unknown/spreads"],
        "unknown/codes": start.arrays["unknown/codes"],
    }
    return Lexicon(
        arrays, {"words": vocabulary.words, "forms": list(vocabulary.forms)}, {"composition": "roles"}
    )


def _lessons(real: list[Diagram], wordnet: Mapping[str, WordNet], teacher: Teacher, seed: int) -> Lessons:
    from pregroup.learning.roles.fit import Lessons

    found = [clause for each in real if each.tree for clause in clauses(analyse(each.tree))]
    if not found:
        raise PregroupError("the corpus is too small to learn roles from: no clause of it has two nouns")
    made = list(pairs(found, wordnet, _PAIRS_A_KIND, seed))
    markers = Counter(role for clause in found for role in clause.roles)
    return Lessons(
        Diagrams.of([*real, *(parsing.parse(tree) for _, both in made for tree in both)]),
        teacher.encode([each.text for each in real]),
        np.array([KINDS.index(kind) for kind, _ in made]),
        np.array([kind.cosine for kind, _ in made], np.float32),
        {marker for marker, count in markers.items() if count >= _LEAST_CLAUSES} - {"of"},
    )


def _quantised(array: np.ndarray, axis: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Bytes, and the scale that brings them back: one for the array, or one for each column."""
    scale = np.atleast_1d(np.abs(array).max(axis=axis).clip(1e-12) / 127).astype(np.float32)
    return np.rint(array / scale).astype(np.int8), scale
