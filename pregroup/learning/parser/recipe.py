"""From a treebank to a parser's folder, in stages that a second run does not repeat."""

from __future__ import annotations

import hashlib
import json
import logging
import random
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import TypeAlias

import torch

from pregroup.errors import PregroupError
from pregroup.learning.parser import labelling
from pregroup.learning.parser.batches import of_like_length, of_one_length
from pregroup.learning.parser.calibration import calibrate
from pregroup.learning.parser.examples import Example, examples_of, labels_of, suits_of
from pregroup.learning.parser.export import export
from pregroup.learning.parser.fitting import fit, load_weights
from pregroup.learning.parser.lessons import headlines, interleaved, shuffled, varied
from pregroup.learning.parser.network import Network
from pregroup.learning.parser.recurrent import Recurrent, commonest
from pregroup.learning.parser.scored import trees_of
from pregroup.learning.parser.spelling import learn_contractions, learn_endings, share_tokenised
from pregroup.learning.parser.transformer import Transformer
from pregroup.syntax.conllu import read_conllu
from pregroup.syntax.parser.confidence import UNCALIBRATED
from pregroup.syntax.parser.description import FILE, ParserDescription
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.network import GRAPH
from pregroup.syntax.parser.parser import Parser, load_parser
from pregroup.syntax.parser.tokeniser import Tokeniser
from pregroup.syntax.pipeline import own_parser
from pregroup.syntax.tree import Tree

Generate: TypeAlias = Callable[[list[Tree]], list[Tree]]

_log = logging.getLogger(__name__)
_WORK_FORMAT = 1
_FIRST_EPOCHS = _TEACHER_EPOCHS = 3
# Syntax lies in an encoder's middle layers, so the teacher drops the top and does not train the bottom.
_TEACHER_LAYERS, _TEACHER_FROZEN = 8, 3
# Pieces in a batch, and the encoder's greatest learning rate.
_STEPS = {"first": (500, 4e-4), "teacher": (450, 2e-4), "final": (700, 4e-4)}
# Words in a batch of the fast network, batches in a step, and its greatest learning rate.
_FAST_BATCH, _FAST_TOGETHER, _FAST_RATE = 1_100, 4, 5e-3
# A short lesson is cut into smaller batches, since the network needs some hundreds of steps.
_FEWEST_BATCHES, _SMALLEST_BATCH = 2_000, 60
# The share of the short sentences that come once more as headlines, in each pass.
_HEADLINES = 0.15
# So many of the teacher's sentences are shown to what generates more.
_SHOWN = 200_000
_HELD_OUT = 20
_WELL_TOKENISED = 0.95


@dataclass(frozen=True)
class Recipe:
    """`epochs` are passes over the treebank, and `passes` those over what is labelled or generated.

    The `teacher` is a parser, or an encoder of which one is made. It labels about `words` words of `texts`.
    """

    treebanks: tuple[str, ...]
    language: str
    encoder: str
    epochs: int
    dev: str | None = None
    teacher: str | None = None
    texts: tuple[str, ...] = ()
    words: int = 1_000_000
    passes: int = 1
    fast: bool = False

    def __post_init__(self) -> None:
        if bool(self.teacher) != bool(self.texts):
            raise PregroupError("a teacher labels raw text: give both --teacher and --text, or neither")


def _check_tokens(trees: Sequence[Tree], tokeniser: Tokeniser, language: str) -> None:
    """The network learns from the treebank's words, so a poor tokeniser would show only in use."""
    if (share := share_tokenised(trees, tokeniser)) < _WELL_TOKENISED:
        _log.warning(
            "the tokeniser for --language %s finds only %.0f%% of the treebank's words: "
            "name the treebank's language, or give the parser Docs of your own tokens",
            language,
            100 * share,
        )


class Course:
    """One run of a recipe. `work` keeps each stage's checkpoint and result.

    `inflections` are rows of form, tag and lemma, beyond the treebank's.
    """

    def __init__(self, recipe: Recipe, work: Path, inflections: Sequence[Sequence[str]] = ()) -> None:
        self.recipe, self.work = recipe, work
        for path in recipe.texts:
            Path(path).stat()  # a misspelt name should not surface after hours of work
        self.trees = [tree for path in recipe.treebanks for tree in read_conllu(path)]
        if recipe.dev:
            self.dev = list(read_conllu(recipe.dev))
        else:
            self.dev = self.trees[::_HELD_OUT]
            del self.trees[::_HELD_OUT]
        if not (self.trees and self.dev):
            raise PregroupError("the treebank has too few sentences to learn from")
        self.teacher = own_parser(recipe.teacher) if recipe.teacher else None
        if self.teacher and (language := self.teacher.description.language) != recipe.language:
            raise PregroupError(
                f"--language is {recipe.language}, and the teacher is a parser for {language}"
            )
        contractions = learn_contractions(self.trees, recipe.language)
        _check_tokens(self.dev, Tokeniser(recipe.language, contractions), recipe.language)
        endings = learn_endings(self.trees, inflections)
        self.description = ParserDescription(
            recipe.language, "", self._labels(), contractions, endings, UNCALIBRATED
        )
        self.gold = examples_of(self.trees, self.description.labels)

    def run(self, out: Path, generate: Generate | None = None) -> float:
        """Write the parser to `out`, and give the share of the held-out sentences that get the right diagram.

        `generate` is given every tree that is known by then, and makes more.
        """
        final = self._fast(generate) if self.recipe.fast else self._accurate(generate)
        calibration, share = calibrate(final, self.dev)
        shutil.copytree(final.folder, out, dirs_exist_ok=True)
        final.description._replace(calibration=calibration).write(out)
        load_parser.cache_clear()
        return share

    def _accurate(self, generate: Generate | None) -> Parser:
        recipe, labelled = self.recipe, []
        if teacher := self._teacher(shuffled):
            labelled = labelling.label(recipe.texts, recipe.words, teacher, self.work)
            self._transformer("first", recipe.encoder, varied(self.gold, _FIRST_EPOCHS, random.Random(0)))
        generated = self._generated(generate(self.trees + labelled) if generate else [])
        draw = random.Random(1)
        taught = examples_of(labelled, self.description.labels)
        others = [varied(examples, recipe.passes, draw) for examples in (taught, generated)]
        lesson = interleaved(varied(self.gold, recipe.epochs, draw), *others)
        return self._transformer("final", recipe.encoder, lesson, start="first" if labelled else None)

    def _fast(self, generate: Generate | None) -> Parser:
        recipe, taught = self.recipe, []
        if (self.work / "fast" / FILE).exists():
            return Parser(self.work / "fast")
        if teacher := self._teacher(varied):
            taught = labelling.score(recipe.texts, recipe.words, teacher, self.work)
        shown = trees_of(taught[:_SHOWN], self.description)
        generated = self._generated(generate([*self.trees, *shown]) if generate else [])
        draw, lessons = random.Random(1), []
        for examples, passes in (
            (self.gold, recipe.epochs),
            (taught, recipe.passes),
            (generated, recipe.passes),
        ):
            lessons += [varied(examples, passes, draw), headlines(examples, passes * _HEADLINES, draw)]
        lesson = interleaved(*lessons)
        size = min(_FAST_BATCH, sum(len(example.words) for example in lesson) // _FEWEST_BATCHES)
        batches = of_one_length(lesson, max(size, _SMALLEST_BATCH))
        torch.manual_seed(0)
        network = Recurrent(
            recipe.encoder, self.description.labels, commonest(self.gold + taught + generated)
        )
        return self._trained("fast", network, batches, _FAST_RATE, _FAST_TOGETHER)

    def _teacher(self, lesson: Callable[..., list[Example]]) -> Parser | None:
        if self.teacher or not self.recipe.teacher:
            return self.teacher
        examples = lesson(self.gold, _TEACHER_EPOCHS, random.Random(0))
        return self._transformer("teacher", self.recipe.teacher, examples)

    def _generated(self, trees: list[Tree]) -> list[Example]:
        """Their examples. Tags then suit their relations too."""
        labels, more = self.description.labels, suits_of(trees)
        suits = {tag: sorted({*own, *more.get(tag, ())}) for tag, own in labels.suits.items()}
        self.description = self.description._replace(labels=labels._replace(suits=suits))
        return examples_of(trees, labels)

    def _labels(self) -> Labels:
        """The labels that this folder's checkpoints have, if they were made by the same recipe."""
        path = self.work / "recipe.json"
        wanted = json.loads(
            json.dumps({"format": _WORK_FORMAT, **asdict(self.recipe), "trees": len(self.trees)})
        )
        self.work.mkdir(parents=True, exist_ok=True)
        # A run that left no checkpoint, as after a misspelt encoder, binds no later one.
        if not path.exists() or list(self.work.iterdir()) == [path]:
            labels = self.teacher.description.labels if self.teacher else labels_of(self.trees)
            path.write_text(json.dumps(wanted | {"labels": labels}), "utf-8")
        found = {field.name: field.default for field in fields(Recipe)} | json.loads(path.read_text("utf-8"))
        if changed := [name for name in wanted if found.get(name) != wanted[name]]:
            raise PregroupError(
                f"{self.work} holds a run with other {', '.join(changed)}: delete it to start anew"
            )
        return Labels(*found["labels"])

    def _transformer(
        self, stage: str, encoder: str, lesson: list[Example], start: str | None = None
    ) -> Parser:
        if (self.work / stage / FILE).exists():
            return Parser(self.work / stage)
        torch.manual_seed(0)
        depth = (_TEACHER_LAYERS, _TEACHER_FROZEN) if stage == "teacher" else ()
        network = Transformer(encoder, self.description.labels, *depth)
        if start:
            load_weights(network, self.work / f"{start}.checkpoint")
        size, rate = _STEPS[stage]
        return self._trained(
            stage, network, of_like_length(lesson, network.vocabulary, size, random.Random(0)), rate
        )

    def _trained(
        self, stage: str, network: Network, batches: list[list[Example]], rate: float, together: int = 1
    ) -> Parser:
        _log.info("training the %s network: %d batches", stage, len(batches))
        fit(network, batches, rate, self.work / f"{stage}.checkpoint", together)
        (folder := self.work / stage).mkdir(exist_ok=True)
        export(network, folder)
        digest = hashlib.sha256((folder / GRAPH).read_bytes()).hexdigest()[:16]
        self.description._replace(digest=digest, kind=network.kind).write(folder)
        return Parser(folder)
