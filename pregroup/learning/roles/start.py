"""The edges of the roles model before they are fitted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from importlib.resources import files

import numpy as np

from lexicon import Lexicon
from lexicon.core import unit
from pregroup.grammar.reduction.block import Diagrams
from pregroup.learning.affine.algebra import ridge
from pregroup.learning.cache import Arrays
from pregroup.learning.roles.wordnet import WordNet
from pregroup.semantics.boxes import Box, frame_of
from pregroup.semantics.roles.frames import ATTRIBUTE
from pregroup.semantics.roles.sharing import REPEATS
from pregroup.semantics.roles.slots import ANY, FRAMED_ROLES, MEANING_ROLES, TAGS, slot_names

# A name with fewer uses is not learned.
_LEAST_USES = 40
# The share of a meaning's coordinates that edges are added to.
_EDGE_SHARE = 5 / 8
# Gates that began alike would get like gradients, so each begins with random signs, at these lengths.
_BOND, _MARK = 0.35, 0.42
# Each number of a tie. A subject's and an object's are twice as large.
_TIE = 0.27
# The sine of a standard normal has a mean square of .43.
_STRENGTH = 0.43**-0.5
# This share of a signature is sharp enough to tell like words apart. Only there are ties made.
_TIE_BLOCK, _TIE_SHARPNESS, _OUT_OF_PLACE = 0.3, 2.5, 0.25
_MODIFIERS_SHARE, _REPEAT, _NOT, _GAP = 0.15, 0.5, 1.0, 0.5


def listed_frames() -> Iterator[str]:
    for line in files(__package__).joinpath("frames.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            frame, _, lemmas = line.partition(" : ")
            yield from (f"{lemma} {frame}" for lemma in lemmas.split())


def frames(words: Collection[str], nouns: WordNet) -> Iterator[str]:
    """Those of the table, and then those of WordNet's nouns that are made from verbs."""
    yield from listed_frames()
    for noun in nouns.senses:
        if noun in words and (changes := nouns.nominal_roles(noun)):
            yield f"{noun} NOUN - {changes}"


def gate_names(diagrams: Diagrams) -> list[str]:
    """The names that these sentences use enough. The most general are there for any grammar's words."""
    counts: Counter[str] = Counter()
    for (lemma, tag, entry), uses in zip(diagrams.words, np.bincount(diagrams.uses).tolist(), strict=True):
        if signature := frame_of(entry).signature:
            box = Box(lemma, tag, *signature)
            for role in box.roles:
                counts.update(dict.fromkeys(slot_names(box, role), uses))
    return sorted({*(name for name in counts if counts[name] >= _LEAST_USES), *MEANING_ROLES, ANY})


def first_edges(names: list[str], lexicon: Lexicon, random: np.random.Generator) -> Arrays:
    dimension, classes = lexicon.dimension, len(TAGS) + 1
    edge = round(_EDGE_SHARE * dimension)

    def signs(length: float) -> np.ndarray:
        return length * random.choice([-1, 1], edge) / edge**0.5

    bonds, marks = (dict(zip(names, np.zeros((len(names), edge)), strict=True)) for _ in range(2))
    bonds[ANY] = signs(_BOND)
    for name in names:
        if name in ("agent", "patient", ATTRIBUTE):
            bonds[name] = signs(_BOND / 2)
        if name.endswith("'") or name == ATTRIBUTE:
            marks[name] = signs(_MARK / 2)
    marks["agent"] = signs(_MARK)
    marks["patient"] = -marks["agent"]
    is_sharp = np.arange(edge) < _TIE_BLOCK * edge
    ties = np.outer(np.isin(names, (ANY, *FRAMED_ROLES)), np.full(is_sharp.sum(), _TIE))
    gates = [[*each.values()] * np.where(is_sharp, _OUT_OF_PLACE, 1) for each in (bonds, marks)]
    directions, codes = unit(lexicon.vectors), lexicon.arrays["codes"] * lexicon.arrays["scales/codes"]
    expected = ridge(directions - directions.mean(axis=0), codes, 1.0).T
    sizes = np.linalg.norm(np.concatenate([lexicon.vectors, lexicon.arrays["verbs/vectors"]]), axis=1)
    arrays = {
        "strengths": _STRENGTH * np.append(sizes, 1) ** 0.5,
        "classes/gates": np.ones((2, classes, dimension)),
        "classes/strengths": np.ones((2, classes)),
        "classes/shares": np.full(classes, _MODIFIERS_SHARE),
        "edges/signature": np.eye(dimension)[:, -edge:],
        "edges/sharpness": np.where(is_sharp, _TIE_SHARPNESS, 1),
        "edges/gates": np.hstack([*gates, ties]),
        "edges/negation": signs(_MARK),
        "not": _NOT * unit(random.standard_normal(dimension)),
        "repeats": np.full(len(REPEATS), _REPEAT),
        "gaps": _GAP * expected / np.linalg.norm(expected, axis=1).mean(),
    }
    return {name: np.array(each, np.float32, order="C") for name, each in arrays.items()}
