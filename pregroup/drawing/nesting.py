"""Two choices that need no measures: how far out each link lies, and where the rows break."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate


def levels(spans: Sequence[tuple[float, float]], order: Sequence[int] | None = None) -> list[int]:
    """A level from 1 for each span, above every span that it meets and that comes earlier in `order`.

    The default order is shortest first, which gives nested spans their least height.
    """
    if order is None:
        order = sorted(range(len(spans)), key=lambda number: spans[number][1] - spans[number][0])
    column = {x: number for number, x in enumerate(sorted({x for span in spans for x in span}))}
    skyline = [0] * len(column)
    found = [0] * len(spans)
    for number in order:
        start, stop = column[spans[number][0]], column[spans[number][1]] + 1
        found[number] = max(skyline[start:stop]) + 1
        skyline[start:stop] = [found[number]] * (stop - start)
    return found


def rows(
    extents: Sequence[tuple[float, float]], links: Sequence[tuple[int, int]], width: float
) -> list[range]:
    """Break words, given by their left and right edges, into the fewest rows that fit in `width`.

    Of those breaks, the one taken cuts few of the `links` between words and leaves the rows even.
    A word that is too wide has a row to itself.
    """
    count = len(extents)
    change = [0] * (count + 1)
    for first, last in links:
        change[first + 1] += 1
        change[last + 1] -= 1
    cut = list(accumulate(change))
    best: list[tuple[float, float, int]] = [(0, 0, 0)] + [(math.inf, 0, 0)] * count
    for stop in range(1, count + 1):
        left, right = extents[stop - 1]
        for start in range(stop - 1, -1, -1):
            left, right = min(left, extents[start][0]), max(right, extents[start][1])
            slack = width - (right - left)
            if slack < 0 and start < stop - 1:
                break
            lines, badness, _ = best[start]
            unevenness = 12 * (slack / width) ** 2 if slack > 0 else 0
            best[stop] = min(best[stop], (lines + 1, badness + cut[stop] + unevenness, start))
    found = []
    while count:
        found.append(range(best[count][2], count))
        count = best[count][2]
    return found[::-1]
