"""The order and variety in which a network meets its examples."""

from __future__ import annotations

import random
from collections.abc import Sequence

from pregroup.learning.parser.examples import Example, joined

_JOINED = 0.12
_HINTED = 0.08
_LOWER_CASE = 0.04
_UNSTOPPED = 0.06
_LINE_WORDS = 70


def shuffled(examples: Sequence[Example], passes: float, draw: random.Random) -> list[Example]:
    """The examples so many times over, in a new order each time."""
    lesson: list[Example] = []
    while len(lesson) < passes * len(examples):
        lesson += draw.sample(examples, len(examples))
    return lesson[: round(passes * len(examples))]


def varied(examples: Sequence[Example], passes: float, draw: random.Random) -> list[Example]:
    """Like `shuffled`, with some sentences run together, hinted, in lower case or without their full stop."""
    lesson: list[Example] = []
    while passes > 0:
        lines: list[Example] = []
        for example in examples:
            fits = lines and len(lines[-1].words) + len(example.words) < _LINE_WORDS
            if fits and not (example.hints or lines[-1].hints) and draw.random() < _JOINED:
                lines[-1] = joined(lines[-1], example)
            else:
                lines.append(example)
        lesson += [_altered(line, draw) for line in shuffled(lines, min(passes, 1), draw)]
        passes -= 1
    return lesson


def _altered(example: Example, draw: random.Random) -> Example:
    size = len(example.words)
    if size > 3 and example.words[-1] == "." and size not in example.heads and draw.random() < _UNSTOPPED:
        example = Example(*(column[:-1] for column in example[:-1]), example.hints)  # type: ignore[arg-type]
    if draw.random() < _LOWER_CASE:
        example = example._replace(words=[word.lower() for word in example.words])
    if not example.hints and draw.random() < _HINTED:
        example = example._replace(hints=(draw.choice([0, draw.randint(1, len(example.words))]),))
    return example


def interleaved(*lessons: Sequence[Example]) -> list[Example]:
    """One lesson in which each of these is spread evenly."""
    placed = [((place + 0.5) / len(lesson), one) for lesson in lessons for place, one in enumerate(lesson)]
    return [example for _, example in sorted(placed, key=lambda pair: pair[0])]
