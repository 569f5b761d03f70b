"""The model that training begins from."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from lexicon import Lexicon
from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Grammar
from pregroup.io.textfiles import FilePath
from pregroup.semantics.ansatze import ANSATZE, ansatz
from pregroup.semantics.model import Model
from pregroup.semantics.registry import composition_of, load_lexicon, load_model
from pregroup.syntax.pipeline import Pipeline
from pregroup.training.bases import described
from pregroup.training.model import TrainedModel, restored
from pregroup.training.settings import Settings


def starting_model(
    lexicon: Lexicon | FilePath | None,
    chosen: Model | str | None,
    settings: Settings,
    grammar: Grammar | FilePath | None,
    goal: str | None,
    pipeline: Pipeline,
) -> TrainedModel:
    """`chosen` is a model, or names an ansatz, a composition or a user's class."""
    model = trainable(_start(lexicon, chosen, settings), grammar, goal, pipeline)
    for atom, wanted in (("n", settings.n), ("s", settings.s)):
        if wanted is not None and wanted != model.dimension(atom):
            owner = "model" if lexicon is None else "lexicon"
            raise PregroupError(f"the {owner}'s dimension of {atom} is {model.dimension(atom)}, not {wanted}")
    return model


def trainable(
    start: Model | Lexicon, grammar: Grammar | FilePath | None, goal: str | None, pipeline: Pipeline
) -> TrainedModel:
    """A model equal to `start`, whose weights can change and leave that as it is."""
    if isinstance(start, TrainedModel):
        stored = start.to_lexicon()
        for name in [name for name in stored.arrays if name.startswith("weights/")]:
            stored.arrays[name] = np.array(stored.arrays[name])
        model = restored(stored, start.base)
        model.check_grammar(None if grammar is None else Grammar.load(grammar))
        model.goal, model.pipeline = goal or start.goal, pipeline or start.pipeline
    elif isinstance(start, Model):
        model = TrainedModel(described(start), Grammar.load(grammar), goal, pipeline, start)
    else:
        model = TrainedModel(start, Grammar.load(grammar), goal, pipeline)
    return model


def _start(
    lexicon: Lexicon | FilePath | None, chosen: Model | str | None, settings: Settings
) -> Model | Lexicon:
    if not isinstance(chosen, Model | str | None):
        raise PregroupError(f"model= takes a pregroup.Model or a name, not {chosen!r}")
    if lexicon is None and chosen is None:
        chosen = "low-rank" if settings.rank else "dense"
    if isinstance(chosen, str) and chosen in ANSATZE:
        if not isinstance(lexicon, Lexicon | None):
            lexicon = load_lexicon(lexicon)
        seed = settings.seed if chosen == "network" else None
        return ansatz(chosen, settings.n, settings.s, settings.rank, seed, lexicon)
    if settings.rank is not None:
        raise PregroupError("rank is for a random start: a model's words keep the factors that they have")
    if isinstance(chosen, Model):
        if lexicon is not None:
            raise PregroupError("give a model or a lexicon to start from, not both")
        return chosen
    if chosen and ":" in chosen:
        return load_model(lexicon, chosen)
    if not isinstance(lexicon, Lexicon):
        lexicon = load_lexicon(lexicon)
    name = chosen or composition_of(lexicon)
    if name == "trained":
        return restored(lexicon)
    start = Lexicon(lexicon.arrays, lexicon.tables, {**lexicon.settings, "composition": name})
    start.folder = lexicon.folder
    return start


def adopt_words(model: TrainedModel, diagrams: Iterable[Diagram], seed: int) -> None:
    """Give the diagrams' words weights to train. Those of an ansatz that has no seed are made random."""
    base, first, total = model.base, len(model.weights), sum(weight.nbytes for weight in model.weights)
    for box in dict.fromkeys(box for diagram in diagrams for box in model.boxes(diagram)):
        # Checked beforehand too, since one dense word can be past the limit.
        coming = base.word_bytes(box)
        if total + coming <= limits.TRAINED_BYTES:
            known = len(model.weights)
            model.words.adopt(box)
            total, coming = total + sum(weight.nbytes for weight in model.weights[known:]), 0
        if total + coming > limits.TRAINED_BYTES:
            raise PregroupError(
                f"{box.lemma!r} takes the weights to train past the limit of {limits.TRAINED_BYTES:,} bytes:"
                " lower the dimensions, give a rank, or choose a model with smaller words"
            )
    base.scatter(model.words, first, np.random.default_rng(seed))
