"""What a lexicon knows of a word's use: its tags, and the nouns that best fit each of its slots."""

from __future__ import annotations

import numpy as np

from contraction.network import Array
from lexicon import Lexicon
from lexicon.core import unit
from pregroup.semantics.additive import FITTED_ROLES, VERBAL
from pregroup.semantics.model import Box, Model
from pregroup.semantics.registry import load_lexicon
from pregroup.semantics.roles.entries import NONE, Dictionary, OpenDictionary


def tags_of(model: Model, word: str) -> list[str]:
    """A word's commonest tags. A lexicon with none borrows the default's. An unknown word is a noun."""
    own: Lexicon | None = getattr(model, "lexicon", None)
    lexicon = own if own and "tags" in own.arrays else load_lexicon()
    row = _dictionary(lexicon).entries([(word.lower(), "NOUN")]).rows[0]
    return (
        ["NOUN"]
        if row == NONE
        else [lexicon.tables["tags"][tag] for tag in lexicon.arrays["tags"][row] if tag != NONE]
    )


def fillers(model: Model, box: Box, role: str, count: int) -> tuple[str, ...]:
    """The nouns that best fit a slot, or none if the model's lexicon has learned nothing of it."""
    lexicon: Lexicon | None = getattr(model, "lexicon", None)
    if lexicon is None or "vectors" not in lexicon.arrays or (scores := _scores(lexicon, box, role)) is None:
        return ()
    nouns = _nouns(lexicon)
    nouns = nouns[nouns != lexicon.row(box.lemma)]
    return tuple(lexicon.words[row] for row in nouns[np.argsort(-scores[nouns], kind="stable")[:count]])


def _dictionary(lexicon: Lexicon) -> Dictionary:
    scale = lexicon.arrays.get("scales/vectors")
    return OpenDictionary(lexicon) if scale is None else Dictionary(lexicon, scale)


def _nouns(lexicon: Lexicon) -> Array:
    """An affine lexicon is English, and borrows the default's nouns. In one of counts, any word will do."""
    if "nouns" in lexicon.arrays:
        return lexicon.arrays["nouns"]
    if "codes" not in lexicon.arrays:
        return np.arange(len(lexicon.words))
    default = load_lexicon()
    rows = (lexicon.row(default.words[row]) for row in default.arrays["nouns"])
    return np.array([row for row in rows if row is not None], int)


def _scores(lexicon: Lexicon, box: Box, role: str) -> Array | None:
    arrays, row = lexicon.arrays, lexicon.row(box.lemma)
    if "slips" in arrays:
        vectors, _, (row,), _ = _dictionary(lexicon).entries([(box.lemma, box.tag)])
    if "verbs/fits" in arrays and box.tag in VERBAL and role in FITTED_ROLES and row in arrays["verbs/rows"]:
        fit = arrays["verbs/fits"][arrays["verbs/rows"].tolist().index(row), FITTED_ROLES.index(role)]
        return arrays["codes"] @ (fit.astype(np.float32) * arrays.get("scales/codes", 1))
    if (expecting := arrays.get(f"expected/{box.tag} {role}")) is not None:
        wanted = vectors[0] @ expecting
    elif relation := lexicon.relation(box.lemma, [role]):
        wanted = relation.weights @ relation.arguments[0]
    else:
        return None
    return unit(lexicon.vectors.astype(np.float32)) @ wanted
