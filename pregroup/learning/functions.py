"""The learner for the lexical-function model: a low-rank regression for each slot of a verb or an adjective.

A slot predicts, from the noun that fills it, the nouns that the phrase is linked with. "Plays violin" should
point to a musician, and "plays football" to an athlete. Wijnholds, Sadrzadeh and Clark (2020) take the same
contexts for skip-gram. The words of a window served worse.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain, permutations

import numpy as np
from scipy.sparse import csr_array

from lexicon import Lexicon
from lexicon.core import unit
from lexicon.keys import fold
from lexicon.relations import Tally
from pregroup.errors import PregroupError
from pregroup.learning.affine.algebra import principal_axes, ridge
from pregroup.learning.arguments import occurrences
from pregroup.learning.cache import Arrays
from pregroup.learning.converses import links, with_learned_frames
from pregroup.learning.corpus import Corpus
from pregroup.learning.examples import EXAMPLE, examples, typical_examples
from pregroup.learning.packed import unpack_trees
from pregroup.learning.roles.words import quantised
from pregroup.semantics.registry import load_lexicon
from pregroup.semantics.roles.functions import SLOTS
from pregroup.semantics.roles.model import RolesModel
from pregroup.syntax.tree import Token

_RANK = 9
# The ridge on a slot's matrix, and on its mean prediction, in occurrences.
_PENALTY, _MEAN_PENALTY = 4.0, 3.0
_FEWEST_PAIRS = 5
_NOUNS = ("NOUN", "PROPN")


def learn_functions(corpus: Corpus) -> Lexicon:
    """The lexicon of `--start`, with matrices for `--vocabulary` verbs and half as many adjectives.

    The same pass over the corpus finds as many nouns' examples, and the converses that the frames lack.
    """
    settings = corpus.settings
    settings.refuse_all_but(["vocabulary", "pipeline", "words", "cap", "longest", "occurrences"])
    model = RolesModel(load_lexicon(settings.start))
    start, tally = model.lexicon, Tally(settings.occurrences)
    rows = {word: start.row(word) for word in (*start.words, *start.tables["forms"])}
    for found in corpus.over_parses("finding arguments", partial(_shard_triples, rows)):
        tally.add(found)
    frames = tally.frames()
    slots = _commonest(
        {role: frames.pop(role) for role in sorted(SLOTS) if role in frames}, settings.vocabulary
    )
    if not slots:
        raise PregroupError(
            "the corpus is too small to learn from: "
            f"no verb or adjective was seen with {_FEWEST_PAIRS} different pairs of nouns"
        )
    linked = np.concatenate([triples[:, 2] for triples, _ in slots.values()])
    shares = np.bincount(linked, minlength=len(start.words)) / len(linked)
    targets = unit(start.vectors)
    targets -= shares @ targets
    # A code says what kind of noun fills the slot, and a signature which. The ridge weighs the two alike.
    signatures, codes = model.heads(start.words)
    balance = np.linalg.norm(codes) / np.linalg.norm(signatures)
    heads = np.hstack([balance * signatures, codes])
    fits = []
    for done, slot in enumerate(slots.values(), 1):
        fits.append(_fitted(*slot, heads, targets))
        corpus.progress("fitting slots", done, len(slots))
    inputs, outputs, sizes = map(np.array, zip(*fits, strict=True))
    inputs[..., : signatures.shape[1]] *= balance
    # A regression shrinks what it is unsure of. On average, a prediction is made as long as a noun.
    seen = [len(triples) for triples, _ in slots.values()]
    outputs *= shares @ np.linalg.norm(start.vectors, axis=1) / max(np.average(sizes, weights=seen), 1e-6)
    (inputs, input_scales), (outputs, output_scales) = quantised(inputs, 2), quantised(outputs, 2)
    output_scales[:, 1:] *= input_scales
    arrays = {
        "functions/slots": np.array([*slots], np.int32),
        "functions/inputs": inputs,
        "functions/outputs": outputs,
        "functions/scales": output_scales,
    }
    listed = frames.pop(EXAMPLE, (np.empty((0, 3), int), np.empty(0)))
    arrays |= typical_examples(*listed, start.vectors, settings.vocabulary)
    learned = with_learned_frames(model, {name: triples for name, (triples, _) in frames.items()})
    return Lexicon(start.arrays | arrays, start.tables | {"frames": learned}, {"parser": corpus.parser_used})


def _commonest(
    frames: Mapping[str, tuple[np.ndarray, np.ndarray]], size: int
) -> dict[tuple[int, int], tuple[np.ndarray, np.ndarray]]:
    """By a word's row and a slot's place in `SLOTS`, the distinct triples and their counts."""
    slots: dict[tuple[int, int], tuple[np.ndarray, np.ndarray]] = {}
    for role, (triples, counts) in frames.items():
        words, starts, pairs = np.unique(triples[:, 0], return_index=True, return_counts=True)
        most = np.argsort(-pairs, kind="stable")[: size // 2 if role == "head" else size]
        for word in np.sort(most[pairs[most] >= _FEWEST_PAIRS]):
            own = slice(starts[word], starts[word] + pairs[word])
            slots[words.item(word), SLOTS.index(role)] = triples[own], counts[own]
    return slots


def _fitted(
    triples: np.ndarray, counts: np.ndarray, heads: np.ndarray, targets: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float]:
    """A slot's input factor; its constant and then its output factor; and its predictions' mean length."""
    fillers, places = np.unique(triples[:, 1], return_inverse=True)
    # Repeats count for less: an encyclopaedia has whole series of articles from one template.
    pairs = csr_array(
        (np.sqrt(counts, dtype=np.float32), (places, triples[:, 2])), (len(fillers), len(heads))
    )
    weights, sums = pairs.sum(axis=1), pairs @ targets
    own = heads[fillers]
    centre = weights @ own / weights.sum()
    mean = sums.sum(axis=0) / (weights.sum() + _MEAN_PENALTY)
    roots = np.sqrt(weights)[:, None]
    given = roots * (own - centre)
    matrix = ridge(given, sums / roots - roots * mean, _PENALTY)
    # The directions in which the predictions vary most: reduced-rank regression.
    axes = principal_axes(given @ matrix, _RANK)
    inputs = matrix @ axes
    constant = mean - centre @ inputs @ axes.T
    lengths = np.linalg.norm(constant + own @ inputs @ axes.T, axis=1)
    return inputs.T, np.vstack([constant, axes.T]), float(np.average(lengths, weights=weights))


def _shard_triples(rows: Mapping[str, int | None], batches: list[Arrays]) -> Arrays:
    found: defaultdict[str, array[int]] = defaultdict(partial(array, "i"))
    for tree in chain.from_iterable(map(unpack_trees, batches)):
        words = [*occurrences(tree)]
        for role, *tokens in chain(_triples(words), links(words), examples(tree)):
            own = [row for token in tokens if (row := rows.get(fold(token.lemma))) is not None]
            if len(own) == len(tokens):
                found[role].extend(own)
    return {role: np.asarray(flat).reshape(-1, 3) for role, flat in found.items()}


def _triples(words: list[tuple[Token, dict[str, Token]]]) -> Iterator[tuple[str, Token, Token, Token]]:
    """A slot's role, its word, its filler and a linked noun.

    For a verb that is its other argument. For an adjective it is any noun that a verb or a preposition links
    with the one that it modifies.
    """
    adjectives, linked = [], defaultdict(list)
    for word, frame in words:
        nouns = [(role, token) for role, token in frame.items() if token.tag in _NOUNS]
        if word.tag == "ADJ":
            adjectives += [(word, noun) for _, noun in nouns[:1]]
        for (role, filler), (other_role, other) in permutations(nouns, 2):
            linked[filler.id].append(other)
            if word.tag == "VERB" and {role, other_role} == {"subject", "object"}:
                yield role, word, filler, other
    yield from (("head", word, noun, other) for word, noun in adjectives for other in linked[noun.id])
