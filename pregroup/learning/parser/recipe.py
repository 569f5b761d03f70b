"""From a treebank to a parser's folder, in stages that a second run does not repeat."""

from __future__ import annotations

import hashlib
import json
import logging
import random
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from pregroup.errors import PregroupError
from pregroup.learning.parser import labelling
from pregroup.learning.parser.calibration import calibrate
from pregroup.learning.parser.examples import Batcher, Example, examples_of, grouped, labels_of
from pregroup.learning.parser.export import export
from pregroup.learning.parser.fitting import fit, load_weights
from pregroup.learning.parser.lessons import interleaved, shuffled, varied
from pregroup.learning.parser.network import Network, pieces_of
from pregroup.learning.parser.spelling import learn_contractions, learn_endings, share_tokenised
from pregroup.syntax.conllu import read_conllu
from pregroup.syntax.parser.confidence import UNCALIBRATED
from pregroup.syntax.parser.description import FILE, ParserDescription
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.network import GRAPH
from pregroup.syntax.parser.parser import Parser, load_parser
from pregroup.syntax.parser.tokeniser import Tokeniser
from pregroup.syntax.tree import Tree

_log = logging.getLogger(__name__)
_WORK_FORMAT = 1
_FIRST_EPOCHS = _TEACHER_EPOCHS = 3
# Syntax lies in an encoder's middle layers, so the teacher drops the top and does not train the bottom.
_TEACHER_LAYERS, _TEACHER_FROZEN = 8, 3
# Pieces in a batch, and the encoder's greatest learning rate.
_STEPS = {"first": (500, 4e-4), "teacher": (450, 2e-4), "final": (700, 4e-4)}
_HELD_OUT = 20
_WELL_TOKENISED = 0.95


@dataclass(frozen=True)
class Recipe:
    """`epochs` are passes over the treebank. About `words` words of `texts` are labelled by the `teacher`."""

    treebanks: tuple[str, ...]
    language: str
    encoder: str
    epochs: int
    dev: str | None = None
    teacher: str | None = None
    texts: tuple[str, ...] = ()
    words: int = 1_000_000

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
        self.gold = examples_of(self.trees)
        contractions = learn_contractions(self.trees, recipe.language)
        _check_tokens(self.dev, Tokeniser(recipe.language, contractions), recipe.language)
        endings = learn_endings(self.trees, inflections)
        self.description = ParserDescription(
            recipe.language, "", self._labels(), contractions, endings, UNCALIBRATED
        )

    def run(self, out: Path, generate: Callable[[list[Tree]], list[Tree]] | None = None) -> float:
        """Write the parser to `out`, and give the share of the held-out sentences that get the right diagram.

        `generate` is given every tree that is known by then, and makes more.
        """
        if labelled := self._labelled():
            self._trained("first", self.recipe.encoder, varied(self.gold, _FIRST_EPOCHS, random.Random(0)))
        generated = examples_of(generate(self.trees + labelled)) if generate else []
        labels = self.description.labels._replace(suits=labels_of(self.gold + generated).suits)
        self.description = self.description._replace(labels=labels)
        draw = random.Random(1)
        others = [varied(examples, 1, draw) for examples in (examples_of(labelled), generated)]
        lesson = interleaved(varied(self.gold, self.recipe.epochs, draw), *others)
        final = self._trained("final", self.recipe.encoder, lesson, start="first" if labelled else None)
        calibration, share = calibrate(final, self.dev)
        shutil.copytree(final.folder, out, dirs_exist_ok=True)
        self.description._replace(digest=final.description.digest, calibration=calibration).write(out)
        load_parser.cache_clear()
        return share

    def _labelled(self) -> list[Tree]:
        recipe = self.recipe
        if not recipe.teacher:
            return []
        lesson = shuffled(self.gold, _TEACHER_EPOCHS, random.Random(0))
        return labelling.label(
            recipe.texts, recipe.words, self._trained("teacher", recipe.teacher, lesson), self.work
        )

    def _labels(self) -> Labels:
        """The labels that this folder's checkpoints have, if they were made by the same recipe."""
        path = self.work / "recipe.json"
        wanted = json.loads(
            json.dumps({"format": _WORK_FORMAT, **asdict(self.recipe), "trees": len(self.trees)})
        )
        self.work.mkdir(parents=True, exist_ok=True)
        # A run that left no checkpoint, as after a misspelt encoder, binds no later one.
        if not path.exists() or list(self.work.iterdir()) == [path]:
            path.write_text(json.dumps(wanted | {"labels": labels_of(self.gold)}), "utf-8")
        found = json.loads(path.read_text("utf-8"))
        if changed := [name for name in wanted if found.get(name) != wanted[name]]:
            raise PregroupError(
                f"{self.work} holds a run with other {', '.join(changed)}: delete it to start anew"
            )
        return Labels(*found["labels"])

    def _trained(self, stage: str, encoder: str, lesson: list[Example], start: str | None = None) -> Parser:
        folder, labels = self.work / stage, self.description.labels
        if not (folder / FILE).exists():
            torch.manual_seed(0)
            depth = (_TEACHER_LAYERS, _TEACHER_FROZEN) if stage == "teacher" else ()
            network, pieces = Network(encoder, labels, *depth), pieces_of(encoder)
            if start:
                load_weights(network, self.work / f"{start}.checkpoint")
            size, rate = _STEPS[stage]
            batches = grouped(lesson, pieces, size, random.Random(0))
            _log.info("training the %s network: %d steps", stage, len(batches))
            fit(network, Batcher(pieces, labels), batches, rate, self.work / f"{stage}.checkpoint")
            folder.mkdir(exist_ok=True)
            export(network, pieces, folder)
            digest = hashlib.sha256((folder / GRAPH).read_bytes()).hexdigest()[:16]
            self.description._replace(digest=digest).write(folder)
        return Parser(folder)
