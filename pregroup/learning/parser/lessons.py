"""The order and variety in which a network meets its examples."""

from __future__ import annotations

import random
from collections.abc import Sequence

from pregroup.learning.parser.examples import Example, ends_in_initial, has_full_stop, joined, without_last

_JOINED, _JOINED_AGAIN = 0.06, 0.55
_HINTED = 0.08
_LOWER_CASE = 0.04
_UNSTOPPED = 0.06
_LINE_WORDS = 110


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
        chance = _JOINED
        for example in examples:
            fits = lines and len(lines[-1].words) + len(example.words) < _LINE_WORDS
            fits = fits and not (example.hints or lines[-1].hints)
            if fits and (draw.random() < chance or ends_in_initial(lines[-1])):
                lines[-1], chance = joined(lines[-1], example), _JOINED_AGAIN
            else:
                lines.append(example)
                chance = _JOINED
        lesson += [_altered(line, draw) for line in shuffled(lines, min(passes, 1), draw)]
        passes -= 1
    return lesson


def _altered(example: Example, draw: random.Random) -> Example:
    if has_full_stop(example) and draw.random() < _UNSTOPPED:
        example = without_last(example)
    if draw.random() < _LOWER_CASE:
        example = example._replace(words=[word.lower() for word in example.words])
    if not example.hints and draw.random() < _HINTED:
        example = example._replace(hints=(draw.choice([0, draw.randint(1, len(example.words))]),))
    return example


def interleaved(*lessons: Sequence[Example]) -> list[Example]:
    """One lesson in which each of these is spread evenly."""
    placed = [((place + 0.5) / len(lesson), one) for lesson in lessons for place, one in enumerate(lesson)]
    return [example for _, example in sorted(placed, key=lambda pair: pair[0])]
