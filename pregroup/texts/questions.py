"""Learning to answer questions about stories."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any

from contraction.network import Array
from lexicon import Lexicon, store
from pregroup import limits
from pregroup.errors import PregroupError, SetupError
from pregroup.fitting.checkpoint import own_settings
from pregroup.io.extras import require
from pregroup.io.textfiles import FilePath
from pregroup.texts.events import Reader, Scene
from pregroup.texts.vocabulary import Vocabulary, folded

if TYPE_CHECKING:
    from pregroup.syntax.pipeline import Pipeline

VERSION = 1
_KIND = "questions"

log = logging.getLogger(__name__)

Example = tuple[Any, Any, str]


@dataclass(frozen=True, eq=False, repr=False)
class QuestionModel:
    """Word gates that answer questions. `train` makes one, and `load` opens a saved one.

    A story or a question is a string, a `Text`, or a list of sentences or trees.

    >>> model = train([("Ann went to Rome.", "Where is Ann?", "Rome")], steps=20)
    >>> model.predict("Bob went to Oslo.", "Where is Bob?")
    'Oslo'
    """

    _vocabulary: Vocabulary
    _weights: Mapping[str, Array]
    _reader: Reader = field(default_factory=Reader)

    @cached_property
    def _gates(self) -> Any:
        return _fitting().restored(self._vocabulary, self._weights)

    def predict(self, story: Any, question: Any = None) -> Any:
        """The answer to a question about a story or, given a list of such pairs alone, a list of answers."""
        if question is not None:
            return self._answers([self._reader.scene(story, question)])[0]
        return self._answers(_scenes(self._reader, _rows(story, (2, 3), "a story and a question")))

    def score(self, examples: Iterable[Example]) -> float:
        """The share of (story, question, answer) that it gets right, whatever the letter case."""
        rows = _examples(examples)
        answers = self._answers(_scenes(self._reader, rows))
        return sum(folded(ours) == folded(row[2]) for ours, row in zip(answers, rows, strict=True)) / len(
            rows
        )

    def _answers(self, scenes: list[Scene]) -> list[str]:
        if unknown := self._vocabulary.unknown_words(scenes):
            log.warning("no gate was learned for %s%s", ", ".join(unknown[:8]), ", …" * (len(unknown) > 8))
        return _fitting().answers(self._gates, self._vocabulary, scenes)

    def save(self, folder: FilePath) -> None:
        """Write a folder that `load` opens, all at once or not at all."""
        if (replaced := store.check_destination(folder)) and _KIND not in replaced:
            raise PregroupError(f"{folder} holds something other than a question model: choose another name")
        tables = {
            name: list(table) for name, table in vars(self._vocabulary).items() if name in Vocabulary.TABLES
        }
        Lexicon(self._weights, {}, {_KIND: {"version": VERSION, **tables}}).save(folder)

    def __repr__(self) -> str:
        return f"<QuestionModel of {sum(weight.size for weight in self._weights.values()):,} weights>"


def load(folder: FilePath, *, pipeline: Pipeline = None) -> QuestionModel:
    """Open a model that `QuestionModel.save` wrote.

    >>> train([("Ann went to Rome.", "Where is Ann?", "Rome")], steps=20).save("travels")
    >>> load("travels").predict("Bob went to Oslo.", "Where is Bob?")
    'Oslo'
    """
    lexicon = Lexicon.load(folder)
    settings = own_settings(lexicon, _KIND, VERSION)
    try:
        vocabulary = Vocabulary(*(tuple(map(str, settings[name])) for name in Vocabulary.TABLES))
        _fitting().restored(vocabulary, lexicon.arrays)
    except (KeyError, TypeError, RuntimeError):
        raise PregroupError(
            f"the question model {folder} is damaged: its tables and weights differ"
        ) from None
    return QuestionModel(vocabulary, lexicon.arrays, Reader(pipeline))


def train(
    examples: Iterable[Example],
    *,
    registers: int = 6,
    steps: int = 600,
    seed: int = 0,
    pipeline: Pipeline = None,
) -> QuestionModel:
    """Learn the gates of words from (story, question, answer). This needs PyTorch.

    Each wire has so many `registers`, and each of the `steps` takes 32 examples. An answer is the name of an
    entity of its story, or else one of the labels seen here. If over 0.5% of the examples stay wrong, it
    starts afresh to follow three links from a question's entities, and then four, and keeps the best.

    >>> examples = [("Ann went to Rome. She went to Oslo.", "Where is Ann?", "Oslo")]
    >>> train(examples, steps=20).score(examples)
    1.0
    """
    for name, value, most in (("registers", registers, limits.REGISTERS), ("steps", steps, 10**9)):
        if not (isinstance(value, int) and 0 < value <= most):
            raise PregroupError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}")
    fitting, rows, reader = _fitting(), _examples(examples), Reader(pipeline)
    scenes, answers = _scenes(reader, rows), [row[2] for row in rows]
    vocabulary = Vocabulary.of(scenes, answers)
    return QuestionModel(
        vocabulary, fitting.fitted(vocabulary, scenes, answers, registers, steps, seed), reader
    )


def _fitting() -> ModuleType:
    require("torch", "train")
    from pregroup.texts import fitting

    return fitting


def _rows(given: Any, sizes: tuple[int, ...], what: str) -> list[Sequence[Any]]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise PregroupError(f"give a list of examples, each of which is {what}")
    rows = list(given)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, tuple | list) or len(row) not in sizes:
            raise PregroupError(f"example {number} must be {what}, not {row!r:.60}")
    return rows


def _examples(examples: Iterable[Example]) -> list[Sequence[Any]]:
    rows = _rows(examples, (3,), "a story, a question and an answer")
    if not rows:
        raise PregroupError("there are no examples")
    for number, (_, _, answer) in enumerate(rows, 1):
        if not (isinstance(answer, str) and answer.strip()):
            raise PregroupError(f"the answer of example {number} must be some text, not {answer!r:.40}")
    return rows


def _scenes(reader: Reader, rows: list[Sequence[Any]]) -> list[Scene]:
    scenes = []
    for number, (story, question, *_) in enumerate(rows, 1):
        try:
            scenes.append(reader.scene(story, question))
        except SetupError:
            raise
        except PregroupError as error:
            raise PregroupError(f"example {number}: {error}") from None
    return scenes
