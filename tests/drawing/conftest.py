import random
import re
import xml.etree.ElementTree as ElementTree
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pytest

import pregroup
from pregroup import Diagram

SVG = "{http://www.w3.org/2000/svg}"
# Markup, TeX, wide, combining and Cyrillic.
AWKWARD = [
    "$$",
    "5%",
    "Fig_2",
    "&",
    "</svg><b>",
    r"\input{x}",
    "a--b",
    '"q"',
    "~^#|",
    "日本語",
    "q̣̇x",
    "книгу",
]


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str = ""

    def meets(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return across > 0.02 and down > 0.02

    def holds(self, other):
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top <= other.bottom <= self.bottom
        )


class Picture:
    """What an SVG file shows, read back from the file alone."""

    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        left, top, width, height = map(float, root.get("viewBox").split())
        self.frame = Rectangle(left, top, left + width, top + height)
        self.labels, self.boxes, self.wires = [], [], []
        for text in root.iter(f"{SVG}text"):
            x, y, size, half = (float(text.get(name)) for name in ("x", "y", "font-size", "textLength"))
            self.labels.append(
                Rectangle(x - half / 2, y - 0.7 * size, x + half / 2, y + 0.22 * size, text.text)
            )
        for path in root.iter(f"{SVG}path"):
            points = [tuple(map(float, pair)) for pair in re.findall(r"(-?[\d.]+),(-?[\d.]+)", path.get("d"))]
            xs, ys = zip(*points, strict=True)
            if path.get("fill") == "none":
                self.wires.append((path.get("stroke"), points))
            elif max(ys) - min(ys) > 15:
                self.boxes.append(Rectangle(min(xs), min(ys), max(xs), max(ys)))

    @property
    def words(self):
        return [label.text for box in self.boxes for label in self.labels if box.holds(label)]

    def faults(self):
        """Whatever is out of the frame, overlaps its like, or lies across the edge of a box."""
        found = [item for item in self.labels + self.boxes if not self.frame.holds(item)]
        found += [p for _, points in self.wires for p in points if not self.frame.holds(Rectangle(*p, *p))]
        for items in (sorted(self.labels), sorted(self.boxes)):
            for number, first in enumerate(items):
                for second in items[number + 1 :]:
                    if second.left > first.right:
                        break
                    found += [(first, second)] * first.meets(second)
        return found + [
            (label, box)
            for box in self.boxes
            for label in self.labels
            if box.meets(label) and not box.holds(label)
        ]

    def struck_labels(self):
        """The labels that a wire runs through."""
        strokes = [
            Rectangle(
                min(a[0], b[0]) - 0.1, min(a[1], b[1]) - 0.1, max(a[0], b[0]) + 0.1, max(a[1], b[1]) + 0.1
            )
            for _, points in self.wires
            for a, b in pairwise(points)
        ]
        return [label for label in self.labels if any(label.meets(stroke) for stroke in strokes)]


@pytest.fixture(scope="session")
def picture():
    return Picture


@pytest.fixture(scope="session")
def hard():
    """The diagrams of some sentences that are hard to parse or to print."""
    lines = (Path(__file__).parents[1] / "parser" / "hard.txt").read_text("utf-8").splitlines()
    return [pregroup.parse(line) for line in lines if line.strip()]


@pytest.fixture(scope="session")
def transitive():
    return Diagram.from_words([("Cats", "n"), ("like", "n.r s n.l"), ("milk", "n")])


@pytest.fixture(scope="session")
def awkward():
    return Diagram.from_words([(word, "n n.l") for word in AWKWARD] + [("end", "n")], goal="n")


def random_diagram(rng, cups, planar):
    """Random cups and one open wire, shared out among awkward words."""
    if planar:
        labels = ["open"]
        for cup in range(cups):
            at = rng.randint(0, len(labels))
            labels[at:at] = cup, cup
    else:
        labels = ["open", *range(cups), *range(cups)]
        rng.shuffle(labels)
    pairs = [[wire for wire, label in enumerate(labels) if label == cup] for cup in range(cups)]
    wires = [["s", 0]] * len(labels)
    for left, right in pairs:
        atom, z = rng.choice("ns"), rng.randint(-2, 1)
        wires[left], wires[right] = [atom, z], [atom, z + 1]
    words = []
    while wires:
        size = rng.randint(1, 4)
        words.append({"text": rng.choice(AWKWARD), "tokens": [len(words) + 1], "type": wires[:size]})
        wires = wires[size:]
    return Diagram.from_dict({"text": "", "words": words, "cups": pairs, "open": [labels.index("open")]})


@pytest.fixture(scope="session")
def random_diagrams():
    rng = random.Random(0)
    return [random_diagram(rng, rng.randint(0, 25), planar=seed % 2) for seed in range(60)]
