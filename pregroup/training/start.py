"""The model that training begins from."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np

from lexicon import Lexicon
from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Grammar
from pregroup.io.textfiles import FilePath
from pregroup.semantics.registry import composition_of, load_lexicon
from pregroup.training.blank import Blank
from pregroup.training.model import TrainedModel, restored
from pregroup.training.settings import Settings

DIMENSION = 8
# The spread of a random start about the blank model, as a share of each array's own size.
NOISE = 0.3


def starting_model(
    lexicon: Lexicon | FilePath | None,
    composition: str | None,
    settings: Settings,
    grammar: Grammar | FilePath | None,
    goal: str | None,
    pipeline: str | None,
) -> TrainedModel:
    if lexicon is None and composition is None:
        n, s = settings.n or settings.s or DIMENSION, settings.s or max(2, settings.n or DIMENSION)
        start = Lexicon({}, {}, {"blank": {"n": n, "s": s, "rank": settings.rank}})
        return TrainedModel(start, Grammar.load(grammar), goal, pipeline)
    if settings.rank is not None:
        raise PregroupError("rank is for a random start: a lexicon's words keep the factors that they have")
    if not isinstance(lexicon, Lexicon):
        lexicon = load_lexicon(lexicon)
    name = composition or composition_of(lexicon)
    if name == "trained":
        arrays = {
            key: np.array(array) if key.startswith("weights/") else array
            for key, array in lexicon.arrays.items()
        }
        model = restored(_like(lexicon, arrays, name))
        model.check_grammar(None if grammar is None else Grammar.load(grammar))
        model.goal, model.pipeline = goal, pipeline
    else:
        model = TrainedModel(_like(lexicon, lexicon.arrays, name), Grammar.load(grammar), goal, pipeline)
    for atom, wanted in (("n", settings.n), ("s", settings.s)):
        if wanted not in (None, model.dimension(atom)):
            raise PregroupError(f"the lexicon's dimension of {atom} is {model.dimension(atom)}, not {wanted}")
    return model


def _like(lexicon: Lexicon, arrays: dict[str, np.ndarray], composition: str) -> Lexicon:
    other = Lexicon(arrays, lexicon.tables, {**lexicon.settings, "composition": composition})
    other.folder = lexicon.folder
    return other


def adopt_words(model: TrainedModel, diagrams: Iterable[Diagram], seed: int) -> None:
    """Give the diagrams' words weights to train, which for a blank model are random."""
    first, total = len(model.weights), sum(weight.nbytes for weight in model.weights)
    for box in dict.fromkeys(box for diagram in diagrams for box in model.boxes(diagram)):
        # Checked beforehand too, since one dense word can be past the limit.
        coming = 8 * sum(map(math.prod, model.base.shapes(box))) if isinstance(model.base, Blank) else 0
        if total + coming <= limits.TRAINED_BYTES:
            known = len(model.weights)
            model.adopt(box)
            total, coming = total + sum(weight.nbytes for weight in model.weights[known:]), 0
        if total + coming > limits.TRAINED_BYTES:
            raise PregroupError(
                f"{box.lemma!r} takes the weights to train past the limit of {limits.TRAINED_BYTES:,} bytes:"
                " lower the dimensions, give a rank, or choose a model with smaller words"
            )
    if isinstance(model.base, Blank):
        random = np.random.default_rng(seed)
        words = ((model.numbers_of(box), model.base.names(box)) for box in model.entries)
        order = dict.fromkeys(numbers[name] for numbers, names in words for name in names if name in numbers)
        for weight in (model.weights[number] for number in order if number >= first):
            weight += NOISE * np.sqrt(np.mean(weight**2)) * random.standard_normal(weight.shape, np.float32)
