"""Any model as a PyTorch module from sentences to vectors."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch import distributed

from contraction.network import Array
from contraction.torch_backend import contracted
from pregroup import limits, parsing
from pregroup.compiler import Batch, model_or_starter, raising
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Grammar
from pregroup.grammar.reduction.block import NO_WORDS, Diagrams
from pregroup.semantics.functor import Functor
from pregroup.semantics.model import Box, Model
from pregroup.semantics.weights import Weights
from pregroup.training import naming
from pregroup.training.functions import BoxFunction, flowed
from pregroup.training.model import TrainedModel
from pregroup.training.start import trainable

if TYPE_CHECKING:
    from pregroup.parsing import Goal, GrammarName, Sentence
    from pregroup.syntax.pipeline import Pipeline

# Parsing costs more than a step of training, and the same sentences come round in every epoch.
_KEPT_PARSES = 100_000


class Encoder(torch.nn.Module):
    """From sentences to a row each. It starts as `embed` under `model`, which it leaves as it is.

    A word's parameters are named after it, and made when it is first met. `box(word, inputs, result)`, if
    given, replaces the result of each content word, and may be any function or module of PyTorch's.
    `word` is a `Box`, `inputs` has a vector for each of its `roles`, and `result` is its tensor's result.
    Numbers are float32 or complex64 until converted. The parses of the first 100,000 strings are kept.
    For example: `Encoder(Model.random(n=4, s=4))(["Dogs bark."]).sum().backward()`.
    """

    _like: torch.Tensor

    def __init__(
        self,
        model: Model | None = None,
        box: BoxFunction | None = None,
        *,
        goal: Goal = None,
        grammar: GrammarName = None,
        pipeline: Pipeline = None,
        memory_limit: int = limits.TENSOR_BYTES,
    ) -> None:
        super().__init__()
        model = model_or_starter(model)
        self._reading = model.parse_options(goal=goal, grammar=grammar, pipeline=pipeline)
        self._reading["grammar"] = Grammar.load(self._reading["grammar"])
        # These weights only stand for the parameters. A word's tag may decide where it starts, which must
        # not depend on the order of words.
        self._start, self._weights = model, Weights(model.functor.words)
        self._functor = Functor(self._weights.model, self._weights)
        self._memory_limit = memory_limit
        self.words, self.shared, self.box = _Parameters(), _Parameters(), box
        # It follows `to`, so that later words get the device and the precision of the others.
        self.register_buffer("_like", torch.empty(0), persistent=False)
        #: For each word, the numbers of the model's weights that it reads.
        self._numbers: dict[Box, list[int]] = {}
        #: For each weight, which of `words` and `shared` has its parameter, the name, and any mask of wiring.
        self._places: dict[int, tuple[str, str, Array | None]] = {}
        #: The weights that were made in passing, as one of several processes, which therefore share none.
        self._unshared: set[int] = set()
        self._parses: dict[str, Diagram] = {}
        self._optimisers: list[torch.optim.Optimizer] = []

    def forward(self, sentences: Iterable[Sentence] | str) -> torch.Tensor:
        """A row for each sentence or, for a single string, its vector."""
        # Parsing and planning are nothing that torch.compile could trace.
        return (torch.compiler.disable(self._rows) if torch.compiler.is_compiling() else self._rows)(
            sentences
        )

    def _rows(self, sentences: Iterable[Sentence] | str) -> torch.Tensor:
        before = len(self._places)
        diagrams, numbers = self._met([sentences] if isinstance(sentences, str) else sentences)
        if distributed.is_available() and distributed.is_initialized() and distributed.get_world_size() > 1:
            self._unshared.update(islice(self._places, before, None))
        if torch.is_grad_enabled():
            for number in numbers & self._unshared:
                if self._parameter(number).requires_grad:
                    raise PregroupError(
                        f"{self._places[number][1]!r} would be trained apart in each process: have each call"
                        " `meet` on all the sentences, before DistributedDataParallel wraps the encoder"
                    )
        tensors = {id(self._weights.arrays[number]): self._tensor(number) for number in numbers}
        if self.box is not None and any(diagram.words for diagram in diagrams):
            rows = flowed(diagrams, self._functor.model, self.box, tensors, self._like, self._memory_limit)
        else:
            batch = Batch(diagrams or [NO_WORDS], self._functor.model, self._memory_limit)
            rows = contracted(batch, tensors, self._like)[: len(diagrams)]
        return rows[0] if isinstance(sentences, str) else rows

    def meet(self, sentences: Iterable[Sentence] | str) -> Encoder:
        """Make the parameters of these sentences' words, as before building an optimiser."""
        self._unshared -= self._met([sentences] if isinstance(sentences, str) else sentences)[1]
        return self

    def attach(self, optimiser: torch.optim.Optimizer) -> None:
        """Have an optimiser train the words that it lacks, and all that are met later, in its first group.

        L-BFGS keeps one vector of all parameters, so it needs every word met before its first step.
        """
        held = {id(each) for group in optimiser.param_groups for each in group["params"]}
        optimiser.param_groups[0]["params"] += [each for each in self.parameters() if id(each) not in held]
        if optimiser not in self._optimisers:
            self._optimisers.append(optimiser)

    def requires_grad_(self, requires_grad: bool = True) -> Encoder:
        """As for any module, and for the words that are met later too."""
        self.words.requires_grad_(requires_grad)
        self.shared.requires_grad_(requires_grad)
        return super().requires_grad_(requires_grad)

    def to_model(self) -> TrainedModel:
        """A model with a copy of the present weights, for `embed`, `evaluate` and `save`.

        Words that were never met are the starting model's. It has that model's precision, and no last layer.
        """
        if self.box is not None:
            raise PregroupError("an encoder with a box function is no tensor network: keep its state_dict")
        goal, pipeline = self._reading["goal"], self._reading["pipeline"]
        model = trainable(
            self._start, self._reading["grammar"], None if goal is None else str(goal), pipeline
        )
        for box in self._numbers:
            model.words.adopt(box, by_tag=True)
        places = {
            number: model.words.numbers_of(box)[name]
            for box in self._numbers
            for name, number in self._weights.numbers_of(box).items()
        }
        for number, place in places.items():
            tensor = self._tensor(number).detach().cpu()
            model.weights[place][...] = tensor.to(torch.promote_types(tensor.dtype, torch.float32)).numpy()
        model.forget_task()
        return model.renewed()

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_parses": {}, "_optimisers": []}

    def _met(self, sentences: Iterable[Sentence]) -> tuple[list[Diagram], set[int]]:
        """The diagrams, and the numbers of the weights that they read."""
        given = list(sentences)
        known = [self._parses.get(each, each) if isinstance(each, str) else each for each in given]
        diagrams = list(raising(parsing.parse_all(known, **self._reading)))
        self._start.admit(Diagrams.of(diagrams), self._memory_limit)
        numbers: set[int] = set()
        frozen = self._frozen()
        for sentence, diagram in zip(given, diagrams, strict=True):
            if isinstance(sentence, str) and len(self._parses) < _KEPT_PARSES:
                self._parses[sentence] = diagram
            for box in self._start.boxes(diagram):
                numbers.update(self._numbers_of(box, frozen))
        return diagrams, numbers

    def _frozen(self) -> set[str]:
        """Which of `words` and `shared` are frozen, by whatever means. A new parameter follows its like."""
        holders = {"words": self.words, "shared": self.shared}
        trains = {name: holder.trains() for name, holder in holders.items()}
        # An outer module freezes parameters one by one, which an empty holder learns only from the other.
        is_free = all(trains[name] is not False for name in holders if holders[name].asked is not False)
        return {name for name, own in trains.items() if not (is_free if own is None else own)}

    def _numbers_of(self, box: Box, frozen: set[str]) -> list[int]:
        model = self._weights
        box = model.start.owner(box)
        if box not in self._numbers:
            model.adopt(box, by_tag=True)
            numbers = model.numbers_of(box)
            for name, number in numbers.items():
                is_own = name in model.entries[box]
                holder, key = (
                    ("words", naming.key_of(box, name)) if is_own else ("shared", naming.escaped(name))
                )
                if number in self._places:  # Words that hold one array stay tied, under each of their names.
                    parameter = self._parameter(number)
                else:
                    parameter = self._made(model.arrays[number], holder in frozen)
                    self._places[number] = holder, key, model.wiring(box, name)
                getattr(self, holder).register_parameter(key, parameter)
            self._numbers[box] = list(numbers.values())
        return self._numbers[box]

    def _made(self, start: Array, is_frozen: bool) -> torch.nn.Parameter:
        with torch.inference_mode(False):  # A word that is met while predicting may be trained later.
            parameter = torch.nn.Parameter(self._converted(start), requires_grad=not is_frozen)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["params"].append(parameter)
        return parameter

    def _converted(self, array: Array) -> torch.Tensor:
        dtype = torch.promote_types(self._like.dtype, torch.complex64) if np.iscomplexobj(array) else None
        return torch.tensor(array, dtype=dtype or self._like.dtype, device=self._like.device)

    def _parameter(self, number: int) -> torch.nn.Parameter:
        holder, key, _ = self._places[number]
        return getattr(getattr(self, holder), key)

    def _tensor(self, number: int) -> torch.Tensor:
        """Wiring is read from the model, so that not even weight decay moves it."""
        mask = self._places[number][2]
        if mask is None:
            return self._parameter(number)
        is_fixed = torch.tensor(mask, device=self._like.device)
        return torch.where(is_fixed, self._converted(self._weights.arrays[number]), self._parameter(number))

    def _load_from_state_dict(self, state_dict: Mapping[str, Any], prefix: str, *rest: Any) -> None:
        """First meets the stored words. PyTorch reports any key that is then left over."""
        frozen = self._frozen()
        for key in state_dict:
            if key.startswith(f"{prefix}words.") and (
                box := naming.box_in(key.removeprefix(f"{prefix}words."))
            ):
                try:
                    self._numbers_of(box, frozen)
                except (KeyError, IndexError) as error:
                    raise PregroupError(f"this encoder's model has no word like {key!r}") from error
        super()._load_from_state_dict(state_dict, prefix, *rest)


class _Parameters(torch.nn.Module):
    """Parameters of which a stored state may lack some. Those keep their values."""

    asked: bool | None = None

    def requires_grad_(self, requires_grad: bool = True) -> _Parameters:
        self.asked = requires_grad
        return super().requires_grad_(requires_grad)

    def trains(self) -> bool | None:
        """Whether any parameter takes gradients or, while there are none, what was last asked."""
        return (
            any(each.requires_grad for each in self._parameters.values()) if self._parameters else self.asked
        )

    def _apply(self, fn: Callable[[torch.Tensor], torch.Tensor], recurse: bool = True) -> _Parameters:
        """PyTorch's `double` passes over complex numbers, and its `to` drops their imaginary parts."""

        def converted(tensor: torch.Tensor) -> torch.Tensor:
            if not tensor.is_complex():
                return fn(tensor)
            like = fn(tensor.real.new_empty(0))
            dtype = torch.promote_types(like.dtype, torch.complex64)
            if dtype == tensor.dtype and like.dtype == tensor.real.dtype:
                return torch.view_as_complex(fn(torch.view_as_real(tensor)))
            return tensor.to(like.device, dtype)

        return super()._apply(converted, recurse)

    def _load_from_state_dict(
        self, state_dict: Any, prefix: str, metadata: Any, strict: bool, missing: Any, *rest: Any
    ) -> None:
        super()._load_from_state_dict(state_dict, prefix, metadata, strict, [], *rest)

    def extra_repr(self) -> str:
        return f"{len(self._parameters):,} arrays"
