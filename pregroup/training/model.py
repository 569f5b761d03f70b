"""A model trained on a task: its word tensors, its last layer, and their stored form. None needs PyTorch."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from contraction import Network, Operand
from lexicon import Lexicon, store
from pregroup.errors import USER_ERRORS, PregroupError, SetupError
from pregroup.fitting.checkpoint import own_settings
from pregroup.grammar import Diagram, Grammar, Type
from pregroup.grammar.reduction.block import Diagrams
from pregroup.io.textfiles import FilePath
from pregroup.semantics.functor import Functor
from pregroup.semantics.model import Box, Model, transient
from pregroup.semantics.weights import Weights
from pregroup.semantics.words import words_of
from pregroup.syntax.pipeline import Pipeline, StoredName, name_of
from pregroup.training import migrations, prediction
from pregroup.training.bases import base_of
from pregroup.training.features import Lexical

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pregroup.training.examples import Examples

VERSION = 5

Label: TypeAlias = str | int | float
_Part = TypeVar("_Part")


class Epoch(NamedTuple):
    """One point of a learning curve. A score is the model's `measure`.

    The training figures are averaged over the epoch's batches.
    """

    number: int
    loss: float
    score: float
    dev_loss: float | None = None
    dev_score: float | None = None


def kept_epoch(history: Sequence[Epoch]) -> int:
    """The number of the epoch with the best dev score and then loss or, with no dev set, of the last."""
    ranks = [(-(epoch.dev_score or 0), epoch.dev_loss or 0, -epoch.number) for epoch in history]
    return -min(ranks)[2] if ranks else 0


class Readout(NamedTuple):
    """The last layer: from the features of a sentence or a pair to logits, or to a score."""

    matrix: NDArray
    bias: NDArray


class TrainedModel(Model):
    """What `train` and `Encoder.to_model` return, and `Model.load` gives for a folder that it was saved to.

    `labels` is empty if it was trained on scored pairs. `history` has an `Epoch` for each epoch run.
    `baselines` has the dev scores of models with no grammar, if there were dev examples.
    """

    readout = Readout(np.zeros((1, 1)), np.zeros(1))
    labels: tuple[Label, ...] = ()
    history: tuple[Epoch, ...] = ()
    #: The number of sentences in an example. It is 0 if there is no task, and so no last layer.
    width = 1
    #: Whether the examples were queries, each with its candidates.
    has_queries = False
    lexical: Lexical | None = None

    def __init__(
        self,
        start: Lexicon,
        grammar: Grammar,
        goal: str | None,
        pipeline: Pipeline,
        base: Model | str | None = None,
    ) -> None:
        """`start` describes the model that training began from. `base` is that model, or a class's name."""
        self.start, self.grammar, self.goal, self.pipeline = start, grammar, goal, pipeline
        self._grammars = {grammar}
        self.baselines: dict[str, float] = {}
        self.base = base_of(start, base)
        self.batch_size = self.base.batch_size
        self.words = Weights(words_of(self.base))

    @property
    def weights(self) -> list[NDArray]:
        """The trained arrays."""
        return self.words.arrays

    @transient
    def functor(self) -> Functor:
        return Functor(self.base, self.words)

    def __repr__(self) -> str:
        task = f"{len(self.labels)} labels{' of pairs' * (self.width - 1)}" if self.labels else "scored pairs"
        task = f", for {'queries' if self.has_queries else task}" if self.width else ""
        return f"<TrainedModel of {len(self.words.entries):,} words{task}>"

    def parse_options(self, **given: Any) -> dict[str, Any]:
        own = {"goal": self.goal, "grammar": self.grammar, "pipeline": self.pipeline}
        return given | {name: value for name, value in own.items() if given.get(name) is None}

    def predict(self, inputs: Iterable[Any], *, pipeline: Pipeline = None) -> list[Any]:
        """The label of each sentence, or the label or the score of each pair of sentences."""
        return prediction.answers(self, prediction.outputs(self, inputs, pipeline))

    def probabilities(self, sentences: Iterable[Any], *, pipeline: Pipeline = None) -> NDArray[np.float64]:
        """A row for each sentence or pair, and a column for each of `labels`."""
        return prediction.probabilities(self, prediction.outputs(self, sentences, pipeline))

    def score(self, examples: Examples, *, pipeline: Pipeline = None) -> float:
        """The accuracy on labelled examples, Spearman's ρ on scored pairs, or mean average precision."""
        return prediction.score(self, examples, pipeline)

    @property
    def measure(self) -> str:
        """The name of what `score` gives."""
        return "accuracy" if self.labels else "MAP" if self.has_queries else "ρ"

    def forget_task(self) -> None:
        """Keep the words alone. A last layer no longer fits words that have changed."""
        self.readout, self.labels, self.history, self.lexical = TrainedModel.readout, (), (), None
        self.width, self.has_queries, self.baselines = 0, False, {}

    def renewed(self) -> TrainedModel:
        """The model made anew, since it may have kept what it worked out from the weights as they were."""
        model = restored(self.to_lexicon(), self.base)
        model.pipeline = self.pipeline
        return model

    def check_task(self) -> None:
        if not self.width:
            raise PregroupError(
                "this model came from an Encoder, and has no last layer to predict with:"
                " use it in embed or evaluate, or start train from it"
            )

    def plot(self, path: FilePath | None = None) -> Figure:
        """The learning curve."""
        from pregroup.training.curve import learning_curve

        return learning_curve(self.history, self.measure, path)

    def dimension(self, atom: str) -> int:
        return self.base.dimension(atom)

    def word(self, box: Box) -> Operand:
        return self.functor.operand(box)

    def knows(self, box: Box) -> bool:
        return self.words.knows(box)

    def closing(self, type: Type) -> Operand | None:
        return self.functor.model.closing(type)

    def adapted(self, diagram: Diagram) -> Diagram:
        return self.base.adapted(diagram)

    def interpret(self, diagram: Diagram) -> Network:
        self.check_grammar(diagram.grammar)
        return self.functor.model.interpret(diagram)

    def embedding(self, diagram: Diagram) -> Network:
        self.check_grammar(diagram.grammar)
        return self.functor.model.embedding(diagram)

    def admit(self, diagrams: Diagrams, memory_limit: int) -> None:
        for grammar in diagrams.origin.grammars:
            self.check_grammar(grammar)
        self.base.admit(diagrams, memory_limit)

    def check_grammar(self, grammar: Grammar | None) -> None:
        """Refuse a grammar whose words' types the weights were not trained for."""
        if grammar is None or grammar in self._grammars:
            return
        if grammar.fingerprint != self.grammar.fingerprint:
            raise SetupError(
                f"the model was trained with the grammar {_title(self.grammar)},"
                f" not {_title(grammar)}: pass that one as grammar= (--grammar)"
            )
        self._grammars.add(grammar)

    def save(self, folder: FilePath) -> None:
        """Write a folder that needs no other, all at once or not at all."""
        check_destination(folder)
        self.to_lexicon().save(folder)

    def to_lexicon(self) -> Lexicon:
        """The model as it is stored, from which `train(lexicon=…)` can go on."""
        arrays = {f"start/{name}": array for name, array in self.start.arrays.items()}
        # The stored format has no complex numbers, so those get a last axis of two.
        complex_ = [number for number, weight in enumerate(self.weights) if np.iscomplexobj(weight)]
        arrays |= {
            f"weights/{number}": np.stack([each.real, each.imag], -1) if np.iscomplexobj(each) else each
            for number, each in enumerate(self.weights)
        }
        arrays |= {f"readout/{name}": array for name, array in self.readout._asdict().items()}
        # A shipped grammar is kept by name, so that the model follows its corrections.
        is_shipped = self.grammar.fingerprint == self.grammar.name
        trained = {
            "version": VERSION,
            "start": self.start.settings,
            "grammar": self.grammar.name if is_shipped else self.grammar.tables,
            "goal": self.goal,
            "pipeline": name_of(self.pipeline),
            "labels": self.labels,
            "width": self.width,
            "queries": self.has_queries,
            "history": self.history,
            "baselines": self.baselines,
            "complex": complex_,
            "shared": self.words.shared,
            "words": list(self.words.entries.items()),
            "by_tag": [at for at, box in enumerate(self.words.entries) if self.words.is_by_tag(box)],
        }
        tables = {f"start/{name}": table for name, table in self.start.tables.items()}
        if self.lexical:
            tables["lexical"], arrays["lexical"], rarities = self.lexical
            arrays |= {} if rarities is None else {"rarities": rarities}
        return Lexicon(arrays, tables, {"composition": "trained", "trained": trained})


def loaded(lexicon: Lexicon, base: Model | str | None) -> TrainedModel:
    """As `restored`, for a `base` that the user gives, which only a model of a user's class can take."""
    start = own_settings(lexicon, "trained", VERSION).get("start")
    if base is not None and not (isinstance(start, dict) and "class" in start):
        raise PregroupError(f"{lexicon.folder} was trained under its own model, and takes no other (--model)")
    return restored(lexicon, base)


def restored(lexicon: Lexicon, base: Model | str | None = None) -> TrainedModel:
    """The model that `TrainedModel.save` stored."""
    trained = own_settings(lexicon, "trained", VERSION)
    try:
        trained = migrations.of_model(trained, lambda settings: _wordless(lexicon, settings, base).words)
        model = _wordless(lexicon, trained, base)
        by_tag, model.has_queries = set(trained["by_tag"]), trained["queries"]
        for at, ((lemma, tag, *wires), numbers) in enumerate(trained["words"]):
            model.words.restore(Box(lemma, tag, *map(tuple, wires)), numbers, at in by_tag)
        model.readout = Readout(**_under("readout/", lexicon.arrays))
        model.labels = tuple(trained["labels"])
        model.history = tuple(Epoch(*epoch) for epoch in trained["history"])
        model.width, model.baselines = trained["width"], dict(trained["baselines"])
        if "lexical" in lexicon.arrays:
            model.lexical = Lexical(
                lexicon.tables["lexical"], lexicon.arrays["lexical"], lexicon.arrays.get("rarities")
            )
            if model.lexical.matrix.shape != (model.lexical.size, len(model.labels)):
                raise PregroupError("the words that its last layer reads do not match that layer")
        if {len(part) for part in model.readout} != {len(model.labels) or 1}:
            raise PregroupError("its labels do not match the dimensions of its last layer")
    except USER_ERRORS as error:
        raise PregroupError(f"the trained model {lexicon.folder} cannot be used: {error}") from None
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise PregroupError(f"the trained model {lexicon.folder} is damaged: {error!r}") from None
    return model


def _wordless(lexicon: Lexicon, trained: dict[str, Any], base: Model | str | None) -> TrainedModel:
    """A stored model with its arrays, before any word is given its own."""
    start = Lexicon(_under("start/", lexicon.arrays), _under("start/", lexicon.tables), trained["start"])
    grammar, weights = trained["grammar"], _under("weights/", lexicon.arrays)
    grammar = Grammar(grammar) if isinstance(grammar, dict) else Grammar.load(grammar)
    pipeline = None if trained["pipeline"] is None else StoredName(trained["pipeline"])
    model = TrainedModel(start, grammar, trained["goal"], pipeline, base)
    model.words.arrays = [weights[str(number)] for number in range(len(weights))]
    for number in trained["complex"]:
        model.weights[number] = model.weights[number][..., 0] + 1j * model.weights[number][..., 1]
    model.words.shared = dict(trained["shared"])
    return model


def check_destination(folder: FilePath) -> None:
    """Refuse to save over anything but a trained model."""
    store.check_destination(folder)
    if (Path(folder) / store.MANIFEST).exists():
        own_settings(Lexicon.load(folder), "trained", VERSION)


def _title(grammar: Grammar) -> str:
    return repr(grammar.name) + ("" if grammar.fingerprint == grammar.name else f" ({grammar.fingerprint})")


def _under(prefix: str, parts: Mapping[str, _Part]) -> dict[str, _Part]:
    return {name.removeprefix(prefix): part for name, part in parts.items() if name.startswith(prefix)}
