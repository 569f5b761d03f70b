"""How the corpus uses a word: its tags, and its slots' usual nouns. `pregroup inspect` shows them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from lexicon import Lexicon
from lexicon.core import unit
from lexicon.keys import fold
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.learning.affine.algebra import ridge
from pregroup.learning.cache import Arrays
from pregroup.learning.roles.vocabulary import Vocabulary
from pregroup.learning.roles.wordnet import WordNet
from pregroup.semantics.parts import parts_of
from pregroup.semantics.roles.entries import NONE, OpenDictionary
from pregroup.semantics.roles.slots import TAGS
from pregroup.syntax.tree import Tree

# A verb's subject and object have their fits instead.
_SLOTS = ("ADJ head", "NOUN head", "ADP head", "ADP object", "VERB indirect")
# A second tag is kept if it has this share of the first one's uses.
_SECOND_TAG = 0.1
_A_SENSE, _LEAST_NOUN_USES = 0.25, 9
_PENALTY = 3.0


def tag_counts(vocabulary: Vocabulary, trees: Iterable[Tree], wordnet: Mapping[str, WordNet]) -> np.ndarray:
    """How often each word has each of TAGS. Its senses in WordNet count a little, for words that are rare."""
    rows = {word: row for row, word in enumerate(vocabulary.words)}
    counts = np.zeros((len(rows), len(TAGS)))
    seen = Counter((fold(token.lemma), token.tag) for tree in trees for token in tree.tokens)
    for (lemma, tag), count in seen.items():
        if tag in TAGS and lemma in rows:
            counts[rows[lemma], TAGS.index(tag)] += count
    for tag, part in wordnet.items():
        counts[:, TAGS.index(tag)] += [_A_SENSE * len(part.senses.get(word, ())) for word in rows]
    return counts


def tags_and_nouns(words: Sequence[str], counts: np.ndarray, wordnet: Mapping[str, WordNet]) -> Arrays:
    """Each word's one or two commonest `tags`, as places in TAGS, and the rows of the common `nouns`."""
    counts = counts.copy()
    listed = np.array([word in wordnet["NOUN"].senses and len(word) > 2 for word in words])
    nouns = np.flatnonzero(listed & (counts.argmax(axis=1) == 0) & (counts[:, 0] >= _LEAST_NOUN_USES))
    # Any word is now and then part of a name.
    name = TAGS.index("PROPN")
    counts[counts.argmax(axis=1) != name, name] = 0
    tags = np.argsort(-counts, axis=1, kind="stable")[:, :2]
    first, second = np.take_along_axis(counts, tags, axis=1).T
    tags[second <= _SECOND_TAG * first, 1] = NONE
    return {"tags": tags.astype(np.int8), "nouns": nouns.astype(np.int32)}


def expectations(lexicon: Lexicon, diagrams: Iterable[Diagram]) -> Arrays:
    """For each kind of slot, the map from a word's vector towards the bare nouns that fill it."""
    found: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for diagram in diagrams:
        words = [(part.box, part) for part in parts_of(diagram) if part.box]
        nouns = {part.outputs: box for box, part in words if box.tag == "NOUN" and "head" not in box.roles}
        for box, part in words:
            for role, wire in zip(box.roles, part.inputs, strict=True):
                if (name := f"{box.tag} {role}") in _SLOTS and (wire,) in nouns:
                    found[name] += box[:2], nouns[wire,][:2]
    arrays = {}
    for name, uses in found.items():
        pairs = unit(OpenDictionary(lexicon).entries(uses).vectors)
        wanted = pairs[1::2] - pairs[1::2].mean(axis=0)
        arrays[f"expected/{name}"] = ridge(pairs[::2], wanted, _PENALTY).astype(np.float16)
    return arrays
