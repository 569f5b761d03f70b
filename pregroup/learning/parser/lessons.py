"""The order and variety in which a network meets its examples."""

from __future__ import annotations

import random
from collections.abc import Collection, Sequence

import numpy as np

from pregroup.learning.parser.examples import HEAD, UNLISTED, Example
from pregroup.syntax.parser.tokeniser import INITIALS

_JOINED, _JOINED_AGAIN = 0.06, 0.55
_HINTED = 0.08
_LOWER_CASE = 0.04
_UNSTOPPED = 0.06
_LINE_WORDS = 110
_HEADLINE_WORDS = 14
_ARTICLES = ("a", "an", "the")
_LONGEST_MINOR_WORD = 3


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
            if fits and (draw.random() < chance or _ends_in_initial(lines[-1])):
                lines[-1], chance = joined(lines[-1], example), _JOINED_AGAIN
            else:
                lines.append(example)
                chance = _JOINED
        lesson += [_altered(line, draw) for line in shuffled(lines, min(passes, 1), draw)]
        passes -= 1
    return lesson


def _altered(example: Example, draw: random.Random) -> Example:
    if _has_full_stop(example) and draw.random() < _UNSTOPPED:
        example = without(example, [len(example.words)])
    if draw.random() < _LOWER_CASE:
        example = example._replace(words=[word.lower() for word in example.words])
    if not example.hints and draw.random() < _HINTED:
        example = example._replace(hints=(draw.choice([0, draw.randint(1, len(example.words))]),))
    return example


def headlines(examples: Sequence[Example], passes: float, draw: random.Random) -> list[Example]:
    """The short sentences with no full stop, often with no articles, and mostly in Title Case."""
    short = [one for one in examples if 2 < len(one.words) <= _HEADLINE_WORDS and not one.hints]
    return [_headline(example, draw) for example in shuffled(short, passes, draw)]


def _headline(example: Example, draw: random.Random) -> Example:
    dropped = {len(example.words)} if _has_full_stop(example) else set()
    if draw.random() < 0.7:
        dropped |= {id for id, word in enumerate(example.words, 1) if word.lower() in _ARTICLES}
    example = without(example, dropped - {*example.heads} - {example.heads.index(0) + 1})
    style = draw.choices(["every word", "long words", "first word", "capitals"], [4, 2, 3, 1])[0]
    longest = {"long words": _LONGEST_MINOR_WORD, "first word": np.inf}.get(style, 0)
    words = [
        word.capitalize() if word.islower() and word.isalpha() and (len(word) > longest or not at) else word
        for at, word in enumerate(example.words)
    ]
    return example._replace(words=[word.upper() for word in words] if style == "capitals" else words)


def interleaved(*lessons: Sequence[Example]) -> list[Example]:
    """One lesson in which each of these is spread evenly."""
    places = np.concatenate([(np.arange(len(lesson)) + 0.5) / max(len(lesson), 1) for lesson in lessons])
    together = [example for lesson in lessons for example in lesson]
    return [together[at] for at in places.argsort(kind="stable").tolist()]


def _has_full_stop(example: Example) -> bool:
    return len(example.words) > 1 and example.words[-1] == "." and len(example.words) not in example.heads


def _ends_in_initial(example: Example) -> bool:
    """Whether the tokeniser leaves its full stop on its last word, as in "vitamin C.", when more follows."""
    return _has_full_stop(example) and bool(INITIALS.fullmatch(example.words[-2] + "."))


def without(example: Example, ids: Collection[int]) -> Example:
    """Less some words that head none, and that come after any hint or start."""
    is_kept = np.ones(len(example.types), bool)
    is_kept[list(ids)] = False
    choices, chances = example.choices[is_kept], example.chances[is_kept]
    chances[:, HEAD] *= is_kept[choices[:, HEAD]]
    choices[:, HEAD] = (is_kept.cumsum() - 1)[choices[:, HEAD]]
    words = [word for id, word in enumerate(example.words, 1) if id not in ids]
    return example._replace(words=words, choices=choices, chances=chances, types=example.types[is_kept])


def joined(first: Example, second: Example) -> Example:
    """Two sentences on one line, each under the root, from which the network learns where sentences start."""
    if _ends_in_initial(first):
        first = without(first, [len(first.words)])._replace(words=[*first.words[:-2], first.words[-2] + "."])
    shift = len(first.words)
    choices, chances, types = (np.concatenate([first[at], second[at][1:]]) for at in (1, 2, 3))  # type: ignore[arg-type]
    heads = choices[shift + 1 :, HEAD]
    heads[heads > 0] += shift
    types[0] = UNLISTED
    return Example(first.words + second.words, choices, chances, types, (*first.starts, shift + 1))
