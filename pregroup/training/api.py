"""`train`."""

from __future__ import annotations

import hashlib
import json
import logging
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING

from pregroup.errors import PregroupError
from pregroup.io.extras import require
from pregroup.training.checkpoint import Checkpoint
from pregroup.training.examples import Example, Examples, hold_out, labels_of, parse_examples
from pregroup.training.model import Epoch, TrainedModel, restored
from pregroup.training.prediction import reading
from pregroup.training.settings import Settings
from pregroup.training.start import adopt_words, starting_model

if TYPE_CHECKING:
    from lexicon import Lexicon
    from pregroup.grammar import Grammar
    from pregroup.io.textfiles import FilePath
    from pregroup.parsing import Goal
    from pregroup.syntax.pipeline import Pipeline


def train(
    examples: Examples,
    dev: Examples | None = None,
    *,
    lexicon: Lexicon | FilePath | None = None,
    composition: str | None = None,
    n: int | None = None,
    s: int | None = None,
    rank: int | None = None,
    epochs: int = 30,
    batch_size: int = 32,
    learning_rate: float = 0.03,
    decay: float = 0.0,
    patience: int = 5,
    holdout: float = 0.0,
    seed: int = 0,
    device: str = "cpu",
    checkpoint: FilePath | None = None,
    goal: Goal = None,
    grammar: Grammar | FilePath | None = None,
    pipeline: Pipeline = None,
    on_epoch: Callable[[Epoch], object] | None = None,
) -> TrainedModel:
    """Learn word tensors from (sentence, label) or (sentence, sentence, score), listed or in a file.

    Words start at random, with dimensions `n` and `s`, dense or of some `rank`; or as in `lexicon` (a
    folder, or "starter") under `composition`. Given `dev` examples, or a share to `holdout`, training
    stops after `patience` epochs with no gain on them, and keeps its best epoch. The folder
    `checkpoint` is written after every epoch, and a run that finds it goes on from there.
    """
    settings = Settings(n, s, rank, epochs, batch_size, learning_rate, decay, patience, holdout, seed)
    if holdout and dev is not None:
        raise PregroupError("give dev examples or a share to hold out, not both")
    require("torch", "train")
    from pregroup.training.run import Run

    name = os.fspath(pipeline) if isinstance(pipeline, str | os.PathLike) else None
    model = starting_model(lexicon, composition, settings, grammar, None if goal is None else str(goal), name)
    training = parse_examples(examples, **reading(model, pipeline))
    held = [] if dev is None else parse_examples(dev, **reading(model, pipeline))
    model.labels = labels_of(training)
    if model.labels:
        _notice_lone_labels(training)
    if holdout:
        training, held = hold_out(training, holdout, seed)
    adopt_words(model, (diagram for example in training for diagram in example.diagrams), seed)
    saved = None if checkpoint is None else Checkpoint(checkpoint, _identity(model, training, held, settings))
    run = Run(model, training, held, model.labels, settings, device)
    model.readout = run.finish(saved, on_epoch)
    model.history = tuple(run.history)
    # Made anew, since a model may have kept what it worked out from the weights as they were.
    return restored(model.to_lexicon())


def _notice_lone_labels(examples: list[Example]) -> None:
    """A label that is used once, where others recur, is more often a slip or a row of totals than a class."""
    counts = Counter(example.target for example in examples)
    lone = [label for label, count in counts.items() if count == 1]
    if 0 < len(lone) < len(counts):
        logging.getLogger(__name__).warning(
            "labels with only one example: %s", ", ".join(map(repr, lone[:10]))
        )


def _identity(model: TrainedModel, training: list[Example], dev: list[Example], settings: Settings) -> dict:
    """All that a checkpoint must share with a run. It may go on for more epochs, or with more patience."""
    identity = {name: value for name, value in asdict(settings).items() if name not in ("epochs", "patience")}
    for name, examples in (("examples", training), ("dev examples", dev)):
        digest = hashlib.sha256()
        for diagrams, target in examples:
            digest.update(
                json.dumps([[each.to_dict() for each in diagrams], target], sort_keys=True).encode()
            )
        identity[name] = digest.hexdigest()
    # The stored arrays, and not the weights made from them, whose last bits may depend on the machine.
    digest = hashlib.sha256()
    for name in sorted(model.start.arrays):
        digest.update(model.start.arrays[name].tobytes())
    digest.update(repr(([box.lemma for box in model.entries], model.history)).encode())
    composition = model.start.settings.get("composition")
    return identity | {
        "model": composition,
        "grammar": model.grammar.fingerprint,
        "lexicon": digest.hexdigest(),
    }
