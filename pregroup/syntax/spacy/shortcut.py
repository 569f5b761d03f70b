"""A faster way through `en_core_web_sm`, with the same result.

Its last two components, which set tags, features and lemmas by rule, take a quarter of its time. Nearly all
that they do depends on a word's form, tag and label alone, so they are run once for each such triple.
The pipeline is only read, never changed.
"""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_RULES = ["attribute_ruler", "lemmatizer"]
_PATTERNS = 179
_REMEMBERED = 300_000
# What starts those of the rules that look at two words, as in "let's" and "there is".
_PAIR_WORDS = ("ai", "gon", "got", "let", "c'm", "y", "y'")
_PAIR_LABEL = "expl"


def fits(pipeline: Language) -> bool:
    """Whether this is the release whose rules are known here, less its entity recogniser and with no more."""
    meta = pipeline.meta
    return (
        (meta["lang"], meta["name"], meta["version"]) == ("en", "core_web_sm", "3.8.0")
        and pipeline.pipe_names == ["tok2vec", "tagger", "parser", *_RULES]
        and len(pipeline.get_pipe(_RULES[0]).attrs) == _PATTERNS
    )


def pipe(pipeline: Language, docs: list[Doc]) -> list[Doc]:
    """What `pipeline.pipe(docs)` gives, for a pipeline that `fits` and Docs with no white space as tokens."""
    from spacy.attrs import DEP, LEMMA, LOWER, MORPH, ORTH, POS, TAG

    docs = list(pipeline.pipe(docs, batch_size=len(docs), disable=_RULES))
    pairs = {pipeline.vocab.strings[string] for string in _PAIR_WORDS}
    pair_label = pipeline.vocab.strings[_PAIR_LABEL]
    plain = []
    for doc in docs:
        lower, forms, tags, labels = doc.to_array([LOWER, ORTH, TAG, DEP]).T.tolist()
        if pairs.isdisjoint(lower) and pair_label not in labels:
            plain.append((doc, list(zip(forms, tags, labels, strict=True))))
        else:
            _apply_rules(pipeline, doc)

    known = _known(pipeline)
    if new := list({triple for _, triples in plain for triple in triples if triple not in known}):
        words = type(docs[0])(pipeline.vocab, [pipeline.vocab.strings[form] for form, _, _ in new])
        for word, (_, tag, label) in zip(words, new, strict=True):
            word.tag, word.dep = tag, label
        _apply_rules(pipeline, words)
        known.update(zip(new, map(tuple, words.to_array([POS, MORPH, LEMMA]).tolist()), strict=True))
    for doc, triples in plain:
        doc.from_array([POS, MORPH, LEMMA], np.array([known[triple] for triple in triples], np.uint64))
    if len(known) > _REMEMBERED:
        _known.cache_clear()
    return docs


@functools.lru_cache(maxsize=1)
def _known(pipeline: Language) -> dict[tuple[int, int, int], tuple[int, ...]]:
    return {}


def _apply_rules(pipeline: Language, doc: Doc) -> None:
    for name in _RULES:
        pipeline.get_pipe(name)(doc)
