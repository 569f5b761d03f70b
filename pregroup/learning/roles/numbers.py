"""One vector for a number however it is spelled, and pairs of sentences that differ in a number."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator

import numpy as np

from pregroup.analysis.numerals import CARDINALS, ORDINALS, spelled_ordinal
from pregroup.learning.roles.vocabulary import Vocabulary
from pregroup.syntax.tree import Tree

#: The cosine of two sentences that differ in a number. A teacher hardly hears that either.
RENUMBERED = 0.8
#: By its digits, the word for a number.
NUMBER_WORDS = {str(value): word for word, value in CARDINALS.items()} | {
    spelled_ordinal(value): word for word, value in ORDINALS.items()
}


def with_digits_as_forms(vocabulary: Vocabulary) -> Vocabulary:
    """Digits such as "6" and "6th" give up their rows, and become forms of "six" and "sixth"."""
    rows = {word: row for row, word in enumerate(vocabulary.words)}
    forms = vocabulary.forms | {digits: rows[word] for digits, word in NUMBER_WORDS.items() if word in rows}
    meant = np.array([forms.get(word, row) for word, row in rows.items()])
    kept = np.flatnonzero(meant == np.arange(len(rows)))
    moved = kept.searchsorted(meant).astype(np.int32)
    return Vocabulary(
        [vocabulary.words[row] for row in kept],
        {form: moved.item(row) for form, row in forms.items()},
        moved[vocabulary.verb_rows],
        np.concatenate([vocabulary.vectors[kept], vocabulary.vectors[len(rows) :]]),
        vocabulary.codes[kept],
        vocabulary.fits,
    )


def renumbered(trees: Iterable[Tree], draw: random.Random) -> Iterator[tuple[Tree, Tree]]:
    """Each sentence that has a number, and the same with another sentence's number in its place."""
    having = [(tree, own) for tree in trees if (own := [each for each in tree.tokens if each.tag == "NUM"])]
    for tree, own in having:
        old, new = draw.choice(own), draw.choice(draw.choice(having)[1])
        if NUMBER_WORDS.get(old.lemma, old.lemma) != NUMBER_WORDS.get(new.lemma, new.lemma):
            changed = old._replace(text=new.text, lemma=new.lemma)
            yield tree, Tree(tuple(changed if token is old else token for token in tree.tokens), tree.text)
