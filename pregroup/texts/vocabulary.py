"""What a question model has a number for: the features of gates, nouns, and answers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.texts.events import WORD, Event, Scene

Pattern = tuple[tuple[int, ...], ...]


class Encoded(NamedTuple):
    """A scene in numbers. `events` has each one's layer, its pattern of features, and its wires.

    Events of one layer share no wire, and the question's layer is -1. Index 0 stands for an unknown word.
    """

    nouns: list[int]
    events: list[tuple[int, Pattern, tuple[int, ...]]]


def folded(answer: str) -> str:
    return " ".join(answer.lower().split()).removeprefix("the ")


def named(scene: Scene, answer: str) -> list[int]:
    """The wires that an answer names."""
    wanted = folded(answer)
    return [wire for wire, name in enumerate(scene.names) if wanted in (folded(name), scene.nouns[wire])]


@dataclass(frozen=True)
class Vocabulary:
    """`labels` are the answers that do not always name a wire, and `spellings` those that do."""

    TABLES: ClassVar = ("features", "nouns", "labels", "spellings")

    features: tuple[str, ...]
    nouns: tuple[str, ...]
    labels: tuple[str, ...]
    spellings: tuple[str, ...]

    @staticmethod
    def of(scenes: Sequence[Scene], answers: Sequence[str]) -> Vocabulary:
        spelled = {folded(answer): answer.strip() for answer in answers}
        labels = {folded(each) for scene, each in zip(scenes, answers, strict=True) if not named(scene, each)}
        if len(labels) > limits.LABELS:
            raise PregroupError(
                f"{len(labels):,} answers name nothing in their story, and the limit is {limits.LABELS:,}"
            )
        return Vocabulary(
            tuple(sorted(_features(scenes))),
            tuple(sorted({noun for scene in scenes for noun in scene.nouns})),
            tuple(spelled[label] for label in sorted(labels)),
            tuple(spelled[answer] for answer in sorted(spelled.keys() - labels)),
        )

    @cached_property
    def _numbers(self) -> tuple[dict[str, int], dict[str, int]]:
        features, nouns = (
            {name: n for n, name in enumerate(each, 1)} for each in (self.features, self.nouns)
        )
        return features, nouns

    def encoded(self, scene: Scene) -> Encoded:
        features, nouns = self._numbers

        def numbered(layer: int, event: Event) -> tuple[int, Pattern, tuple[int, ...]]:
            pattern = tuple(tuple(features[name] for name in names if name in features) for _, names in event)
            return layer, pattern, tuple(port.wire for port in event)

        depths, events = [0] * len(scene.nouns), [numbered(-1, scene.question)]
        for event in scene.story:
            events.append(numbered(layer := max(depths[port.wire] for port in event), event))
            for port in event:
                depths[port.wire] = layer + 1
        return Encoded([nouns.get(noun, 0) for noun in scene.nouns], events)

    def mentions(self) -> list[tuple[int, int]]:
        """Each noun with each label that has it as a word, as "apple,milk" has two."""
        nouns = self._numbers[1]
        words = (re.findall(r"\w+", label.lower()) for label in self.labels)
        return [(nouns[word], label) for label, found in enumerate(words) for word in found if word in nouns]

    def answer(self, scene: Scene, wire: int) -> str:
        """A wire as an answer: as the examples spelled it, or else by its name."""
        spelled = (each for each in (*self.spellings, *self.labels) if folded(each) == scene.nouns[wire])
        return next(spelled, scene.names[wire])

    def unknown_words(self, scenes: Iterable[Scene]) -> list[str]:
        unknown = _features(scenes) - self._numbers[0].keys()
        return sorted(name.removeprefix(WORD) for name in unknown if name.startswith(WORD))


def _features(scenes: Iterable[Scene]) -> set[str]:
    ports = {port.features for scene in scenes for event in (*scene.story, scene.question) for port in event}
    return {name for names in ports for name in names}
