"""Frames from the pairs of nouns that two wordings share (Lin and Pantel 2001).

The X and Y of "X airs on Y" are often those of "Y broadcasts X", so there the subject is the patient.
Symmetric verbs cannot be found so: teams also defeat each other both ways round. Nor can objects that a
preposition marks: "play in" shares its pairs with "play", as "consist of" does with "contain".
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from lexicon.core import unit
from pregroup.semantics.roles.frames import ABSENT, Frame
from pregroup.semantics.roles.model import RolesModel
from pregroup.syntax.tree import Token

# A wording's name has two words, and so is no role of a slot, whose triples the same pass gathers.
_TRANSITIVE = "verb object"
# These take any nouns at all.
_EMPTY_VERBS = ("be", "have")
# What happens "during" a war is often its doing, but these never name an agent.
_ONLY_WHEN = ("during", "after", "before", "since", "until", "throughout")
_LEAST_COSINE = 0.35  # between two verbs that may say one thing
# Of a wording's pairs, so many must be seen turned round, and such a share: a frame acts on every sense,
# and software "runs on" what runs it, but a man on a road does not.
_LEAST_TURNED, _LEAST_SHARE = 25, 0.1
_ODDS = 3  # on the turned order, against the same one


def links(
    occurrences: Sequence[tuple[Token, Mapping[str, Token]]],
) -> Iterator[tuple[str, Token, Token, Token]]:
    """A wording's marker, its verb, its subject, and its object or else a preposition's."""
    said = {
        word.id: frame
        for word, frame in occurrences
        if "subject" in frame and word.tag == "VERB" and word.lemma not in _EMPTY_VERBS
    }
    for word, frame in occurrences:
        if "object" not in frame or not word.lemma.isalpha() or word.lemma.lower() in _ONLY_WHEN:
            continue
        if said.get(word.id) is frame:
            yield _TRANSITIVE, word, frame["subject"], frame["object"]
        elif word.tag == "ADP" and (head := frame.get("head")) and [*said.get(head.id, ())] == ["subject"]:
            yield f"verb {word.lemma.lower()}", head, said[head.id]["subject"], frame["object"]


def with_learned_frames(model: RolesModel, triples: Mapping[str, np.ndarray]) -> list[str]:
    """The model's frames, after those that the corpus adds for verbs that have none.

    `triples` are the rows of `links`, by wording.
    """
    lines = model.lexicon.tables.get("frames", ())
    framed = {Frame.parse(line)[:2] for line in lines}
    return [
        *(
            f"{lemma} VERB {marker} subject=patient {marker}=agent object={ABSENT}"
            for lemma, marker in _converses(model, triples)
            if (lemma, "VERB") not in framed
        ),
        *lines,
    ]


def _converses(model: RolesModel, triples: Mapping[str, np.ndarray]) -> Iterator[tuple[str, str]]:
    """Each verb and preposition that says what some transitive verb does, the other way round."""
    if _TRANSITIVE not in triples:
        return
    names, words = [*triples], model.lexicon.words
    rows = np.concatenate([*triples.values()]).astype(np.int64)
    kinds = np.repeat(np.arange(len(names)), [*map(len, triples.values())])
    is_pair = rows[:, 1] != rows[:, 2]
    wordings, of_row = np.unique((kinds * len(words) + rows[:, 0])[is_pair], return_inverse=True)
    named = [(words[each % len(words)], names[each // len(words)].split()[1]) for each in wordings.tolist()]
    _, x, y = rows[is_pair].T
    pairs, places = np.unique([x * len(words) + y, y * len(words) + x], return_inverse=True)
    forward, backward = (
        csr_array((np.ones(len(x)), (of_row, own)), (len(named), len(pairs))) for own in places.reshape(2, -1)
    )
    verbs = np.flatnonzero(wordings // len(words) == names.index(_TRANSITIVE))
    said = [each[verbs].T.tocsr() for each in (forward, backward)]
    vectors = unit(model.dictionary.entries([(lemma, "VERB") for lemma, _ in named]).vectors)
    for wording in np.setdiff1d(np.flatnonzero(np.diff(forward.indptr) >= _LEAST_TURNED), verbs):
        own, is_like = forward[[wording]].indices, vectors[verbs] @ vectors[wording] >= _LEAST_COSINE
        same, turned = (int(np.count_nonzero(each[own] @ is_like)) for each in said)
        if turned >= max(_LEAST_TURNED, _LEAST_SHARE * len(own), _ODDS * same):
            yield named[wording]
