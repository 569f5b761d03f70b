"""Another language's words in an English roles lexicon's space, under the same role maps.

A multilingual teacher says which English words a lemma is like, and the lemma gets a mixture of their rows.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from lexicon import Lexicon
from lexicon.core import unit
from lexicon.keys import fold
from pregroup.errors import PregroupError
from pregroup.learning.affine.algebra import ridge
from pregroup.learning.affine.teacher import Teacher
from pregroup.learning.cache import Arrays
from pregroup.learning.roles import words
from pregroup.learning.roles.numbers import NUMBER_WORDS
from pregroup.semantics.additive import VERBAL
from pregroup.semantics.roles import spelling
from pregroup.semantics.roles.entries import NONE, OpenDictionary
from pregroup.semantics.roles.slots import MARKERS, TAGS
from pregroup.syntax.tree import Tree

# So many of the commonest English words are offered to the teacher.
_OFFERED = 16_000
_TEMPERATURE, _PENALTY = 0.1, 1.0
# A language's mean vector tells of the language. That of fewer words than this is mostly their meaning.
_WORDS_FOR_A_MEAN = 100
# A word that makes up this share of the corpus has half the weight of a rare one (Arora et al. 2017).
_COMMON = 0.003
# Added to a corpus's size, or in a small one every word would be common.
_UNSEEN_WORDS = 5_000
# How much a name's own spelling counts beside its meaning, and the first letter after the Latin ones.
_IDENTITY, _PAST_LATIN = 1.0, "\u0250"
_NAMES = ("PROPN", "NUM")


class _Use(NamedTuple):
    """A lemma as the corpus spells it, under its commonest tag as a verb or as anything else.

    A teacher may know its commonest `form` better than the lemma. `share` is of all the corpus's words.
    """

    lemma: str
    tag: str
    form: str = ""
    share: float = 0.0


def translated(english: Lexicon, trees: Iterable[Tree], teacher: Teacher, size: int) -> Lexicon:
    plain, verbs, forms = _uses(trees, size)
    rows = {fold(use.lemma): row for row, use in enumerate(plain)}
    # An English name is much the same in any language.
    is_name = np.isin(english.arrays["tags"][:, 0], [*map(TAGS.index, _NAMES)])
    taken = rows.keys() | forms.keys()
    names = [row for row in np.flatnonzero(is_name).tolist() if english.words[row] not in taken]
    lemmas = [*rows, *(english.words[row] for row in names)]
    places = {lemma: place for place, lemma in enumerate(lemmas)}
    forms |= {
        digits: word for digits, word in NUMBER_WORDS.items() if word in places and not {digits, word} & taken
    }
    translator = _Translator(english, teacher)
    of_plain, of_verbs = translator.arrays(plain), translator.arrays(verbs)
    tags = np.array([[TAGS.index(use.tag) if use.tag in TAGS else 0, NONE] for use in plain], np.int8)
    gates = translator.gates([use.lemma for use in plain if use.tag in MARKERS])
    strengths = english.arrays["strengths"]
    shared = {name: each for name, each in english.arrays.items() if not name.startswith("functions/")}
    arrays = shared | {
        "vectors": np.concatenate([of_plain["vectors"], english.vectors[names]]),
        "codes": np.concatenate([np.rint(of_plain["codes"]).astype(np.int8), english.arrays["codes"][names]]),
        "tags": np.concatenate([tags, english.arrays["tags"][names]]),
        "nouns": np.flatnonzero([use.tag == "NOUN" for use in plain]).astype(np.int32),
        "forms": np.array([places[lemma] for lemma in forms.values()], np.int32),
        "slips": spelling.slip_table([*rows, *[""] * len(names), *forms]),
        "strengths": np.concatenate(
            [of_plain["strengths"], strengths[names], of_verbs["strengths"], strengths[-1:]]
        ),
        "verbs/rows": np.array([rows[fold(use.lemma)] for use in verbs], np.int32),
        "verbs/vectors": of_verbs["vectors"],
        "verbs/fits": of_verbs["fits"].astype(np.float16),
        "edges/gates": np.array([*gates.values()]),
    }
    tables = {"words": lemmas, "forms": [*forms], "tags": TAGS, "gates": [*gates]}
    return Lexicon(words.stored(arrays), tables, {"composition": "roles"})


def _uses(trees: Iterable[Tree], size: int) -> tuple[list[_Use], list[_Use], dict[str, str]]:
    """The commonest lemmas; those of them that are verbs; and the lemma of each other spelling."""
    counts = Counter((token.text, token.lemma, token.tag) for tree in trees for token in tree.tokens)
    uses: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    forms: dict[str, str] = {}
    usual: dict[tuple[str, str], str] = {}
    for (text, lemma, tag), count in counts.most_common():
        if tag != "PUNCT":
            uses[fold(lemma)][lemma, tag] += count
            usual.setdefault((lemma, tag), text)
            forms.setdefault(fold(text), fold(lemma))
    kept = {key: uses[key] for key in sorted(uses, key=lambda key: -uses[key].total())[:size]}
    total = counts.total() + _UNSEEN_WORDS
    ranked = [[_Use(*use, usual[use], n / total) for use, n in own.most_common()] for own in kept.values()]
    verbs = [use for own in ranked if (use := next((each for each in own if each.tag in VERBAL), None))]
    if len(verbs) < 2:
        raise PregroupError("the corpus is too small to learn from: it has fewer than two verbs")
    plain = [min(own, key=lambda use: use.tag in VERBAL) for own in ranked]
    return plain, verbs, {form: key for form, key in forms.items() if key in kept and form not in kept}


class _Translator:
    def __init__(self, english: Lexicon, teacher: Teacher) -> None:
        self._english, self._teacher, self._dictionary = english, teacher, OpenDictionary(english)
        tags = english.arrays["tags"][:_OFFERED].tolist()
        self._offered = [
            _Use(english.words[row], TAGS[tag]) for row, own in enumerate(tags) for tag in own if tag != NONE
        ]
        taught = teacher.encode([use.lemma for use in self._offered])
        self._centre = taught.mean(axis=0)
        self._taught = unit(taught - self._centre)
        self._rows = self._rows_of(self._offered) | {"taught": self._taught}
        self._regression = ridge(self._taught, self._rows["vectors"], _PENALTY)

    def arrays(self, uses: Sequence[_Use]) -> Arrays:
        """Each word's rows: a mixture of those of the English words with its tag."""
        taught = unit(
            self._directions([use.lemma for use in uses]) + self._directions([use.form for use in uses])
        )
        taught = unit(taught - taught.sum(axis=0) / (len(taught) + _WORDS_FOR_A_MEAN))
        own = self._rows_of(uses) | {"taught": taught}
        tags, offered = (np.array([use.tag for use in each]) for each in (uses, self._offered))
        mixed = {name: np.zeros(each.shape, np.float32) for name, each in own.items()}
        for tag in set(tags):
            among = np.flatnonzero(offered == tag) if tag in offered else np.arange(len(offered))
            rows, places = (
                {name: each[among] for name, each in self._rows.items()},
                np.flatnonzero(tags == tag),
            )
            for some in np.array_split(places, 1 + len(places) // 2_000):
                weights = softmax(taught[some] @ self._taught[among].T / _TEMPERATURE, axis=1)
                for name, each in rows.items():
                    mixed[name][some] = np.tensordot(weights, each, 1)
        # What the mixture misses of the teacher's vector is regressed, for where no English word is near.
        rest = (taught - mixed["taught"]) @ self._regression
        directions = unit(mixed["vectors"] + rest)
        # A name keeps its identity, so that it meets itself in every language of the same script.
        is_kept = np.array([use.tag in _NAMES and max(use.lemma, default="") < _PAST_LATIN for use in uses])
        directions[is_kept] += _IDENTITY * own["vectors"][is_kept]
        # The teacher may take an article for a content word, so the corpus has its say on weights too.
        weights = np.array([_COMMON / (_COMMON + use.share) for use in uses], np.float32)
        vectors = unit(directions) * (weights * mixed["lengths"])[:, None]
        return mixed | {"vectors": vectors, "strengths": weights * mixed["strengths"]}

    def gates(self, markers: Sequence[str]) -> Arrays:
        """The English rows, then for each adposition a mixture of the like English ones'."""
        gates = dict(zip(self._english.tables["gates"], self._english.arrays["edges/gates"], strict=True))
        for pattern in ("'{}'", "'{}' head") if markers else ():
            known = sorted({use.lemma for use in self._offered if pattern.format(use.lemma) in gates})
            if known:
                weights = softmax(
                    self._directions(markers) @ self._directions(known).T / _TEMPERATURE, axis=1
                )
                mixed = np.tensordot(weights, [gates[pattern.format(lemma)] for lemma in known], 1)
                gates |= {
                    pattern.format(fold(marker)): own for marker, own in zip(markers, mixed, strict=True)
                }
        return gates

    def _directions(self, lemmas: Sequence[str]) -> np.ndarray:
        return unit(self._teacher.encode(lemmas) - self._centre)

    def _rows_of(self, uses: Sequence[_Use]) -> Arrays:
        arrays = self._english.arrays
        entries = self._dictionary.entries([(fold(use.lemma), use.tag) for use in uses])
        return {
            "vectors": unit(entries.vectors),
            "lengths": np.linalg.norm(entries.vectors, axis=1),
            "codes": (entries.codes / arrays["scales/codes"]).clip(-127, 127),
            "strengths": arrays["strengths"][self._dictionary.places(entries)],
            "fits": arrays["verbs/fits"][entries.verbs] * (entries.verbs != NONE)[:, None, None],
        }
