"""`train`."""

from __future__ import annotations

import hashlib
import json
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING

from pregroup.errors import PregroupError
from pregroup.io.extras import require
from pregroup.syntax.parser.foreign import one_notice
from pregroup.training.baseline import baseline_scores, beside
from pregroup.training.examples import Example, Examples, hold_out, labels_of, parse_examples, queries_of
from pregroup.training.features import Lexical
from pregroup.training.model import Epoch, TrainedModel, kept_epoch
from pregroup.training.settings import Settings
from pregroup.training.start import adopt_words, starting_model

if TYPE_CHECKING:
    from lexicon import Lexicon
    from pregroup.grammar import Grammar
    from pregroup.io.textfiles import FilePath
    from pregroup.parsing import Goal
    from pregroup.semantics import Model
    from pregroup.syntax.pipeline import Pipeline

log = logging.getLogger(__name__)


@one_notice()
def train(
    examples: Examples,
    dev: Examples | None = None,
    *,
    model: Model | str | None = None,
    lexicon: Lexicon | FilePath | None = None,
    composition: str | None = None,
    n: int | None = None,
    s: int | None = None,
    rank: int | None = None,
    lexical: bool = False,
    loss: str | None = None,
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
    """Learn word tensors from (sentence, label) or (sentence, sentence, label or score), listed or in a file.

    Words start as in `model`, which is any `Model` or the name of an ansatz; or as in `lexicon` (a folder,
    "roles" or "starter") under `composition`; or at random, with dimensions `n` and `s`, dense or of some
    `rank`. Given `dev` examples, or a share to `holdout`, training stops after `patience` epochs with no
    gain on them, and keeps its best epoch. The folder `checkpoint` is written after every epoch, and a run
    that finds it goes on from there. With `lexical`, the last layer also reads the words themselves.

    The examples may also be any file or `Dataset` that `evaluate` takes. With `loss="ranking"`, which a set
    of queries such as RELPRON always has, a pair with a higher score is pushed to a higher cosine.

    `n` and `s` are 8, and one given alone sets both. `learning_rate` is Adam's step, as a share of each
    array's root mean square, and a step touches only the batch's words. `decay` is the share of the way back
    to its start that an array moves in each step that uses it. Under the ansatz "additive" a step is a third
    of the rate, and a decay of 0 stands for 0.03. `seed` decides the start, the order and the held-out share.
    The best epoch is that of the best dev score, and then loss. `on_epoch` is called with each `Epoch`.
    `goal`, `grammar` and `pipeline` are as for `parse`, and the model remembers them.
    """
    settings = Settings(n, s, rank, epochs, batch_size, learning_rate, decay, patience, holdout, seed, loss)
    if holdout and dev is not None:
        raise PregroupError("give dev examples or a share to hold out, not both")
    if model is not None and composition is not None:
        raise PregroupError("give a model or a composition, not both")
    require("torch", "train")
    from pregroup.training.run import Run

    chosen = composition if model is None else model
    words = starting_model(lexicon, chosen, settings, grammar, None if goal is None else str(goal), pipeline)
    reading = words.parse_options(scored=loss == "ranking")
    training, held = (parse_examples([] if part is None else part, **reading) for part in (examples, dev))
    words.labels, words.width = labels_of(training), len(training[0].diagrams)
    words.has_queries = queries_of(training + held) is not None
    if words.labels and loss:
        raise PregroupError(
            "a ranking loss needs (sentence, sentence, score): give 1 to a pair that belongs together,"
            " and 0 to one that does not"
        )
    if words.labels:
        _notice_lone_labels(training)
    if holdout:
        training, held = hold_out(training, holdout, seed)
    can_read = bool(words.labels) and (words.width == 1 or "vectors" in words.start.arrays)
    if lexical and not can_read:
        raise PregroupError(
            "lexical is for labelled sentences, or for labelled pairs with a lexicon's vectors"
        )
    words.lexical = Lexical.blank([example.diagrams for example in training]) if lexical else None
    distinct = {id(diagram): diagram for example in training for diagram in example.diagrams}
    adopt_words(words, distinct.values(), seed)
    identity = {} if checkpoint is None else _identity(words, training, held, settings)
    Run(words, training, held, settings, device).finish(checkpoint, identity, on_epoch)
    words.baselines = baseline_scores(training, held, held) if held else {}
    if words.baselines and words.history:
        score = words.history[kept_epoch(words.history) - 1].dev_score or 0
        level = logging.WARNING if score < max(words.baselines.values()) else logging.INFO
        log.log(level, "dev %s %.3f, beside %s", words.measure, score, beside(words.baselines))
    return words.renewed()


def _notice_lone_labels(examples: list[Example]) -> None:
    """A label that is used once, where others recur, is more often a slip or a row of totals than a class."""
    counts = Counter(example.target for example in examples)
    lone = [label for label, count in counts.items() if count == 1]
    if 0 < len(lone) < len(counts):
        log.warning("labels with only one example: %s", ", ".join(map(repr, lone[:10])))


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
    digest.update(repr(([box.lemma for box in model.words.entries], model.history)).encode())
    if "class" in model.start.settings:  # Nothing else tells one such model from another.
        for weight in model.weights:
            digest.update(weight.tobytes())
    return identity | {
        "lexical": True if model.lexical else None,
        "model": _title(model.start.settings),
        "grammar": model.grammar.fingerprint,
        "lexicon": digest.hexdigest(),
    }


def _title(start: dict) -> object:
    """Which model a run starts from. It is None for the two that `n`, `s` and `rank` alone decide."""
    ansatz = start.get("ansatz")
    if (
        ansatz
        and ansatz["seed"] is None
        and ansatz["name"] == ("low-rank" if ansatz.get("rank") else "dense")
    ):
        return None
    return ansatz or start.get("random") or start.get("class") or start.get("composition")
