"""Frames from the pairs of nouns that two wordings share (Lin and Pantel 2001).

The X and Y of "X passes to Y" are often those of "Y inherits X", so there the subject is the patient.
Symmetric verbs cannot be found so: teams also defeat each other both ways round. Nor can objects that a
preposition marks: "play in" shares its pairs with "play", as "consist of" does with "contain".
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from lexicon.core import unit
from pregroup.semantics.roles.frames import ABSENT, ATTRIBUTE, Frame
from pregroup.semantics.roles.model import RolesModel
from pregroup.syntax.tree import Token

_TRANSITIVE = "VERB object"
_TAGS = ("VERB", "ADJ", "NOUN")
# These take any nouns at all.
_EMPTY_VERBS = ("be", "have")
# What two wordings need to be taken for one relation: shared pairs, and a cosine between their words.
_LEAST_SHARED, _LEAST_COSINE = 5.0, 0.35
# The evidence for the turned order must be so many times that for the same order.
_ODDS = 3


def links(
    occurrences: Sequence[tuple[Token, Mapping[str, Token]]],
) -> Iterator[tuple[str, Token, Token, Token]]:
    """A wording's tag and marker, its word, its subject, and its object or else a preposition's."""
    said = {
        word.id: frame
        for word, frame in occurrences
        if "subject" in frame and word.tag in _TAGS and word.lemma not in _EMPTY_VERBS
    }
    for word, frame in occurrences:
        if "object" not in frame or not word.lemma.isalpha():
            continue
        if word.tag == "VERB" and said.get(word.id) is frame:
            yield _TRANSITIVE, word, frame["subject"], frame["object"]
        elif word.tag == "ADP" and (head := frame.get("head")) and [*said.get(head.id, ())] == ["subject"]:
            yield f"{head.tag} {word.lemma.lower()}", head, said[head.id]["subject"], frame["object"]


def with_learned_frames(model: RolesModel, triples: Mapping[str, np.ndarray]) -> list[str]:
    """The model's frames and those that the corpus adds. `triples` are the rows of `links`, by wording."""
    lines = model.lexicon.tables.get("frames", ())
    frames = {frame[:3]: frame for frame in map(Frame.parse, lines)}
    learned = []
    for lemma, tag, marker in _converses(model, triples):
        first = "subject" if tag == "VERB" else ATTRIBUTE
        roles = dict(general.roles) if (general := frames.get((lemma, tag, ""))) else {}
        if (lemma, tag, marker) not in frames and first not in roles:
            roles |= {first: "patient", marker: "agent"} | ({"object": ABSENT} if tag == "VERB" else {})
            learned.append(" ".join([lemma, tag, marker, *map("=".join, roles.items())]))
    # The first frame that applies is used, and one with no marker always does.
    last = {(*Frame.parse(line)[:2], "") for line in learned}
    return sorted([*lines, *learned], key=lambda line: Frame.parse(line)[:3] in last)


def _converses(model: RolesModel, triples: Mapping[str, np.ndarray]) -> Iterator[tuple[str, ...]]:
    """Each word, tag and preposition that says what some transitive verb does, the other way round."""
    if _TRANSITIVE not in triples:
        return
    names, words = [*triples], model.lexicon.words
    rows = np.concatenate([*triples.values()]).astype(np.int64)
    kinds = np.repeat(np.arange(len(names)), [*map(len, triples.values())])
    is_pair = rows[:, 1] != rows[:, 2]
    wordings, of_row = np.unique((kinds * len(words) + rows[:, 0])[is_pair], return_inverse=True)
    named = [(words[each % len(words)], *names[each // len(words)].split()) for each in wordings.tolist()]
    _, x, y = rows[is_pair].T
    pairs, places = np.unique([x * len(words) + y, y * len(words) + x], return_inverse=True)
    forward, backward = (
        csr_array((np.ones(len(x)), (of_row, own)), (len(named), len(pairs))) for own in places.reshape(2, -1)
    )
    # A pair that many wordings share says little about any two of them.
    weighted = forward * np.maximum((forward + backward).sum(axis=0) - 1, 1) ** -0.5
    sizes = np.sqrt(weighted.sum(axis=1))
    verbs = np.flatnonzero(wordings // len(words) == names.index(_TRANSITIVE))
    same, turned = (csr_array(weighted @ each[verbs].T) for each in (forward, backward))
    vectors = unit(model.dictionary.entries([each[:2] for each in named]).vectors)
    for wording in np.setdiff1d((turned >= _LEAST_SHARED).nonzero()[0], verbs):
        against, shared = (each[[wording]].toarray()[0] for each in (same, turned))
        weights = (vectors[verbs] @ vectors[wording] >= _LEAST_COSINE) / sizes[verbs]
        if (weights * shared)[shared >= _LEAST_SHARED].max() > _ODDS * (weights * against).max():
            yield named[wording]
