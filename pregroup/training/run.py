"""Gradient descent, epoch by epoch."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from contraction.torch_backend import TorchBatch
from pregroup.compiler import Batch
from pregroup.errors import PregroupError
from pregroup.fitting.checkpoint import Saved
from pregroup.fitting.loop import Fitting
from pregroup.io.textfiles import FilePath
from pregroup.training import migrations
from pregroup.training.checkpoint import NamedRows
from pregroup.training.examples import Example, queries_of, targets_of
from pregroup.training.model import Epoch, TrainedModel, kept_epoch
from pregroup.training.optimiser import RowAdam
from pregroup.training.prediction import agreement
from pregroup.training.ranking import Ranking
from pregroup.training.settings import Settings
from pregroup.training.task import ROWS_AT_ONCE, Task

log = logging.getLogger(__name__)

_READOUT_RATE = 0.05
_LEAST_SPREAD = 0.02
# Additive words start at almost nothing, so their size then is no unit for a step or for the last layer.
# Their decay, which acts at each use, holds common words back as an inverse document frequency does.
_ADDITIVE_UNIT, _ADDITIVE_SPREAD, _ADDITIVE_DECAY = 1 / 3, 3.0, 0.03
# At the full step a loss on cosines learns its pairs by heart, and spoils what a lexicon knew of others.
_COSINE_LEXICON_UNIT = 0.1


class Run:
    """Trains `words` on `examples`, and keeps the epoch that is best on `dev`, or else the last."""

    def __init__(
        self,
        words: TrainedModel,
        examples: list[Example],
        dev: list[Example],
        settings: Settings,
        device: str,
    ) -> None:
        self._words, self._settings = words, settings
        self.history: list[Epoch] = []
        self._training, self._dev = np.split(np.arange(len(examples) + len(dev)), [len(examples)])
        self._targets = targets_of(examples + dev, words.labels, words.width)
        diagrams = {id(diagram): diagram for example in examples + dev for diagram in example.diagrams}
        rows = {key: row for row, key in enumerate(diagrams)}
        slots = np.array([[rows[id(diagram)] for diagram in example.diagrams] for example in examples + dev])
        batch, place = Batch(list(diagrams.values()), words), _usable(device)
        sentences = TorchBatch(batch, trainable=words.weights, device=place, sparse=True, apart=True)
        if idle := _idle_words(words, batch, sentences):
            log.warning(
                "the model leaves out or rescales %d words, and will not train them: %r",
                len(idle),
                idle[0],
            )
        has_size = not words.base.starts_empty
        rate, decay = settings.learning_rate, settings.decay
        if not has_size:
            rate, decay = rate * _ADDITIVE_UNIT, decay or _ADDITIVE_DECAY
        is_ranked = bool(settings.loss) or words.has_queries
        is_of_cosines = is_ranked or (words.width == 2 and not words.labels)
        if is_of_cosines and "composition" in words.start.settings:
            rate *= _COSINE_LEXICON_UNIT
        self._queries = queries_of(examples + dev)
        self._task: Task | Ranking
        if is_ranked:
            self._task = task = Ranking(sentences, slots, self._targets, self._queries)
            if settings.batch_size < 2 and not words.has_queries:
                raise PregroupError("a ranking loss compares the pairs of a batch, which needs at least 2")
        else:
            self._task = task = Task(
                *(sentences, slots, self._targets, len(words.labels), self._training, settings.seed),
                least_spread=_LEAST_SPREAD if has_size or words.width == 2 else _ADDITIVE_SPREAD,
                lexical=words.lexical
                and words.lexical.features([each for each, _ in examples + dev], words.start),
            )

        self._live = dict(task.named_parameters())
        self._batch = batch
        #: For each parameter of the sentences, the number of the weight in each of its rows.
        self._numbers: dict[str, list[int]] = {}
        for number, weight in enumerate(words.weights):
            if weight in sentences:
                self._numbers.setdefault(f"sentences.{sentences.parameter_of(weight)}", []).append(number)
        masks = words.words.fixed_entries()
        self._optimisers = [
            RowAdam(weight, rate, decay, has_size, self._fixed(name, masks))
            if name in self._numbers
            else RowAdam(weight, _READOUT_RATE / math.sqrt(task.matrix.shape[1]), is_words=False)
            for name, weight in self._live.items()
        ]
        self._best = {name: weight.detach().clone() for name, weight in self._live.items() if dev}

    def finish(
        self, folder: FilePath | None, identity: Mapping[str, Any], on_epoch: Callable[[Epoch], object] | None
    ) -> None:
        """Run the remaining epochs, as steps of a fitting, and leave the trained values in the model."""
        tensors = self._live | {f"{name}/best": best for name, best in self._best.items()}
        fitting, names = Fitting(tensors, *self._optimisers), self._words.words.names()
        rows = {stack: [names[number] for number in numbers] for stack, numbers in self._numbers.items()}
        fitting.notes = {"history": [], "rows": rows}
        if folder is not None:
            migrated = partial(migrations.of_checkpoint, words=self._words.words, batch=self._batch)
            fitting.resume(NamedRows(folder, identity, Saved(0, fitting.arrays(), fitting.notes), migrated))
        self.history = fitting.notes["history"]
        if len(self.history) > self._settings.epochs:
            raise PregroupError(f"the checkpoint is past that number of epochs, at {len(self.history)}")
        for _ in fitting.steps(self._settings.epochs):
            if self._stale_epochs() >= self._settings.patience:
                break
            self._epoch(fitting)
            fitting.save()
            if on_epoch:
                on_epoch(self.history[-1])
        for name, best in self._best.items():
            self._live[name].detach().copy_(best)
        model, task = self._words, self._task
        for weight in model.weights:
            if weight in task.sentences:
                trained = task.sentences.weight(weight).detach().cpu().numpy()
                weight[...] = trained if np.iscomplexobj(weight) else trained.real
        model.readout, model.history = task.readout(), tuple(self.history)
        model.lexical = model.lexical and model.lexical._replace(matrix=task.lexical.cpu().double().numpy())

    def _epoch(self, fitting: Fitting) -> None:
        number = len(self.history) + 1
        if number == 1 and self._task.is_wide:
            # Steps against such a layer's random start would only spoil the words.
            loss, outputs = self._task.fit_layer()
            figures = [loss, self._score(outputs, self._training)]
        else:
            # Seeded afresh, so that a checkpoint needs no generator's state.
            order = np.random.default_rng([self._settings.seed, number]).permutation(self._training)
            figures = self._pass(self._task.batches(order, self._settings.batch_size), fitting.descend)
        if len(self._dev):
            # A ranking loss grows with the batch, and the two losses should be alike.
            size = self._settings.batch_size if isinstance(self._task, Ranking) else ROWS_AT_ONCE
            with torch.no_grad():
                figures += self._pass(self._task.batches(self._dev, size), float)
        if not all(map(math.isfinite, figures)):
            raise PregroupError(
                f"a sentence's vector overflowed in epoch {number}: lower the learning rate,"
                " or leave out the longest sentences"
            )
        self.history.append(Epoch(number, *figures))
        if not self._stale_epochs():
            for name, best in self._best.items():
                best.copy_(self._live[name].detach())

    def _pass(self, batches: Sequence[NDArray], use: Callable[[torch.Tensor], float]) -> list[float]:
        """Has each batch's loss used. Gives the examples' mean loss, and their score."""
        total, outputs, order = 0.0, [], np.concatenate(batches)
        for batch in batches:
            loss, output = self._task(batch)
            total += use(loss) * len(batch)
            outputs.append(output.detach())
        return [total / len(order), self._score(torch.cat(outputs).cpu().numpy(), order)]

    def _score(self, outputs: NDArray, examples: NDArray) -> float:
        queries = None if self._queries is None else self._queries[examples]
        return agreement(outputs, self._targets[examples], queries)

    def _fixed(self, stack: str, masks: Mapping[int, NDArray]) -> torch.Tensor | None:
        numbers, parameter = self._numbers[stack], self._live[stack]
        if masks.keys().isdisjoint(numbers) and not parameter.is_complex():
            return None
        free = np.zeros(parameter.shape[1], bool)
        fixed = np.stack([np.ravel(masks.get(number, free)) for number in numbers])
        if parameter.is_complex():  # Among complex words, a real array stays real.
            is_real = np.array([[np.isrealobj(self._words.weights[number])] for number in numbers])
            fixed = np.stack([fixed, fixed | is_real], axis=-1).reshape(len(numbers), -1)
        return torch.as_tensor(fixed, device=parameter.device)

    def _stale_epochs(self) -> int:
        return len(self.history) - kept_epoch(self.history)


def _idle_words(model: TrainedModel, batch: Batch, sentences: TorchBatch) -> list[str]:
    """The adopted words of these sentences that have a weight which none of them reads."""
    if all(weight in sentences for weight in model.weights):
        return []
    boxes = dict.fromkeys(box for diagram in batch.diagrams for box in model.boxes(diagram))
    own = {box: model.words.own_numbers(box).values() for box in boxes}
    return [box.lemma for box in boxes if not all(model.weights[at] in sentences for at in own[box])]


def _usable(device: str) -> torch.device:
    try:
        return torch.ones(1, device=device).cpu().to(device).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise PregroupError(f"cannot train on the device {device!r}: {str(error).splitlines()[0]}") from None
