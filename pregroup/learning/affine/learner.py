"""From the evidence to the arrays of an affine lexicon."""

from __future__ import annotations

from functools import partial

import numpy as np

from lexicon import Lexicon
from lexicon.core import unit
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.wiring import ROLES
from pregroup.learning.affine.algebra import principal_axes
from pregroup.learning.affine.classes import among
from pregroup.learning.affine.evidence import Evidence, gather
from pregroup.learning.affine.plausibility import fit_plausibility
from pregroup.learning.affine.regression import fit_vectors
from pregroup.learning.cache import Arrays
from pregroup.learning.corpus import Corpus, Progress
from pregroup.learning.settings import Settings
from pregroup.semantics.additive import BACK_OFF_TAGS

CODE_SIZE = 64
BINDING_RANK = 32
# The rest were chosen on the tuning sets of benchmarks/quality.py.
# The share of its vector that a verb loses for each standard deviation of an argument's fit.
SURPRISE = 0.3
# A binding's length beside that of the word bound: the part that follows the binder, and its role's part.
BINDING = {
    "head": (0.35, 0.0),
    "subject": (0.28, 0.28),
    "object": (0.28, 0.28),
    "indirect": (0.28, 0.28),
    "clause": (0.14, 0.14),
    "other": (0.14, 0.14),
}
NEGATED_SHARE = 0.1
NEGATION_SHIFT = 1.0

# A word that makes up this share of the corpus has half the weight of a rare one (Arora et al. 2017).
_COMMON = 1e-3
_COUNTING_OPTIONS = ("reduction", "vectors", "occurrences", "ridge")
_CLASS_OF_TAG = {"NOUN": "N", "PROPN": "M", "VERB": "V", "ADJ": "A", "ADV": "R", "NUM": "D"}


def learn_affine(corpus: Corpus) -> Lexicon:
    settings = corpus.settings
    if settings.language != "en":
        raise PregroupError(
            "--model affine chooses its phrases by English word order: it needs --language en"
        )
    for name in _COUNTING_OPTIONS:
        if getattr(settings, name) != getattr(Settings, name):
            raise PregroupError(f"--{name} is for the counting models, not for --model affine")
    evidence = gather(corpus)
    vectors = word_vectors(evidence, corpus.progress)
    fits, codes = verb_fits(evidence, corpus.progress)
    return assemble(evidence, vectors, fits, codes, settings.seed)


def word_vectors(evidence: Evidence, progress: Progress) -> np.ndarray:
    """A vector for each row: from the teacher if there is one, and else from its contexts alone."""
    counts = evidence.classes.sum(axis=1)
    weights = (_COMMON / (_COMMON + counts / counts.sum())).astype(np.float32)
    contexts, lessons = unit(evidence.contexts), evidence.lessons
    if lessons is None:
        return weights[:, None] * contexts
    alone = lessons.words - lessons.words.mean(axis=0)
    if not len(lessons.targets):
        return weights[:, None] * unit(alone @ principal_axes(alone, contexts.shape[1]))
    targets = lessons.targets - lessons.targets.mean(axis=0)
    axes = principal_axes(targets, contexts.shape[1])
    start = unit(alone @ axes)
    is_verb = np.arange(len(start))[:, None] >= len(evidence.words)
    bare = start[np.concatenate([np.arange(len(evidence.words)), evidence.verb_rows])]
    shares = (evidence.classes / np.maximum(counts, 1)[:, None]).astype(np.float32)
    features = np.column_stack([start, is_verb * bare, contexts, shares])
    traits = np.column_stack([shares, shares * np.log1p(counts)[:, None]])
    report = partial(progress, "fitting the teacher's phrases")
    return fit_vectors(lessons.phrases, unit(targets @ axes), start, weights, features, traits, report)


def verb_fits(evidence: Evidence, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    features = unit(evidence.contexts)
    if evidence.lessons is not None:
        alone = evidence.lessons.words - evidence.lessons.words.mean(axis=0)
        features = np.column_stack([features, unit(alone @ principal_axes(alone, features.shape[1]))])
    words, verbs = np.split(features, [len(evidence.words)])
    return fit_plausibility(
        evidence.pairs, verbs, words, CODE_SIZE, partial(progress, "fitting verbs to nouns")
    )


def assemble(
    evidence: Evidence, vectors: np.ndarray, fits: np.ndarray, codes: np.ndarray, seed: int
) -> Lexicon:
    size, verb_rows = len(evidence.words), evidence.verb_rows
    vectors = vectors / np.median(np.linalg.norm(vectors, axis=1))
    words, verbs = np.split(vectors, [size])
    # A word that is mostly a verb keeps that meaning where a parser or a counting model has it untagged.
    counts = evidence.classes.sum(axis=1)
    mostly = counts[size:] > 4 * counts[verb_rows]
    words[verb_rows[mostly]] = verbs[mostly]
    halved = {"vectors": words, "codes": codes, "verbs/vectors": verbs, "verbs/fits": SURPRISE * fits}
    random = np.random.default_rng(seed)
    shared = _slots(vectors.shape[1], random) | _negation(vectors.shape[1], random)
    shared |= _back_offs(evidence, vectors, codes)
    arrays = {name: array.astype(np.float16) for name, array in halved.items()}
    arrays |= {name: array.astype(np.float32) for name, array in shared.items()}
    arrays |= {"verbs/rows": verb_rows, "forms": np.array(list(evidence.forms.values()), np.int32)}
    return Lexicon(
        arrays, {"words": evidence.words, "forms": list(evidence.forms)}, {"composition": "affine"}
    )


def _slots(dimension: int, random: np.random.Generator) -> Arrays:
    """Random maps, which keep apart what a teacher would blur: an encoder hardly hears roles."""
    shape = BINDING_RANK, dimension
    by_word, by_role = np.array([BINDING[role] for role in ROLES]).T
    return {
        "slots/signature": random.standard_normal(shape) / np.sqrt(BINDING_RANK),
        "slots/gates": by_word[:, None, None] * random.standard_normal((len(ROLES), *shape)),
        "slots/biases": by_role[:, None] * random.choice([-1, 1], (len(ROLES), BINDING_RANK)),
        "slots/output": unit(random.standard_normal(shape)).T,
    }


def _negation(dimension: int, random: np.random.Generator) -> Arrays:
    turned = np.zeros(dimension, bool)
    turned[:: round(1 / NEGATED_SHARE)] = True
    shift = NEGATION_SHIFT * unit(turned * random.standard_normal(dimension))
    return {"negation/signs": np.where(turned, -1, 1), "negation/shift": shift}


def _back_offs(evidence: Evidence, vectors: np.ndarray, codes: np.ndarray) -> Arrays:
    """For each tag, the mean and spread of the rarer half of its words: an unknown word is rarer still."""
    codes = np.concatenate([codes, codes[evidence.verb_rows]])
    commonest = evidence.classes.argmax(axis=1)
    means, spreads, mean_codes = [], [], []
    for tag in BACK_OFF_TAGS:
        rows = np.flatnonzero(among(_CLASS_OF_TAG[tag])[commonest])
        rows = rows[len(rows) // 2 :] if len(rows) > 2 else np.arange(len(vectors))
        means.append(vectors[rows].mean(axis=0))
        spreads.append(np.linalg.norm(vectors[rows] - means[-1], axis=1).mean())
        mean_codes.append(codes[rows].mean(axis=0))
    return {
        "unknown/vectors": np.array(means),
        "unknown/spreads": np.array(spreads),
        "unknown/codes": np.array(mean_codes),
    }
