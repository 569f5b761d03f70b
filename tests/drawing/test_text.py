import re
import subprocess
import sys
import unicodedata

import pytest

import pregroup
from pregroup import Diagram
from pregroup.drawing import draw


def cells(line):
    """A line as a terminal shows it, worked out from the Unicode tables."""
    shown = []
    for character in line:
        if unicodedata.combining(character):
            shown[-1] += character
        else:
            shown += [character, ""] if unicodedata.east_asian_width(character) in "WF" else [character]
    return shown


def follow(grid, y, x):
    """From under a type, along its wire to another type's column, to a tag, or to None if it is open."""
    start, dy, dx = y, 1, 0
    while True:
        y, x = y + dy, x + dx
        sign = grid[y][x] if y < len(grid) and x < len(grid[y]) else " "
        if y == start:
            return x
        if sign.isdigit():
            return next(
                tag[0] for tag in re.finditer(r"\d+", "".join(grid[y])) if tag.start() <= x < tag.end()
            )
        if sign in "╰╯":
            dy, dx = (-1, 0) if dx else (0, 1 if sign == "╰" else -1)
        elif sign not in ("─┼" if dx else "│┼"):
            return None


def read_back(text):
    """The types, cups and open wires that a picture shows."""
    grid = [cells(line) for line in text.split("\n")]
    stems = [
        (y + 1, x) for y, row in enumerate(grid) if "└" in row for x, sign in enumerate(row) if sign == "┬"
    ]
    cups, open, tags = set(), [], {}
    for wire, (y, x) in enumerate(stems):
        end = follow(grid, y, x)
        if end is None:
            open.append(wire)
        elif isinstance(end, str):
            tags.setdefault(end, []).append(wire)
        else:
            cups.add(tuple(sorted((wire, stems.index((y, end))))))
    types = ["".join(grid[y][x:]).split()[0] for y, x in stems]
    return types, cups | set(map(tuple, tags.values())), open


def test_a_transitive_sentence(transitive):
    assert transitive.draw().text().split("\n") == [
        "┌──────┐┌─────────┐┌──────┐",
        "│ Cats ││  like   ││ milk │",
        "└──┬───┘└─┬──┬─┬──┘└──┬───┘",
        "   n      nʳ s nˡ     n",
        "   ╰──────╯  │ ╰──────╯",
        "             │",
    ]


@pytest.mark.parametrize("width", [None, 40, 80])
def test_following_the_wires_gives_the_diagram_back(random_diagrams, width):
    for diagram in random_diagrams:
        text = diagram.draw(columns=width).text()
        assert read_back(text) == (
            [w.unicode() for w in diagram.wires],
            set(diagram.cups),
            list(diagram.open),
        )
        assert max(len(cells(line)) for line in text.split("\n")) <= (width or 10_000)


def test_boxes_fit_wide_and_combining_characters(awkward):
    top, middle, *_ = map(cells, awkward.draw().text().split("\n"))
    corners = [x for x, sign in enumerate(top) if sign in "┌┐"]
    assert corners == [x for x, sign in enumerate(middle) if sign == "│"]
    shown = ["".join(middle[a + 1 : b]).strip() for a, b in zip(corners[::2], corners[1::2], strict=True)]
    assert shown == [word.text for word in awkward.words]


def test_nested_cups_have_their_least_height(random_diagrams):
    for diagram in (diagram for diagram in random_diagrams if not diagram.swaps):
        depth = deepest = 0
        for wire in range(len(diagram.wires)):
            depth += sum((wire == left) - (wire == right) for left, right in diagram.cups)
            deepest = max(deepest, depth)
        assert sum("╰" in line for line in diagram.draw().text().split("\n")) == deepest


def test_each_swap_is_one_crossing():
    words = [("a", "n s"), ("b", "p"), ("c", "n.r s.r")]
    entries = [
        {"text": text, "tokens": [id], "type": [list(wire) for wire in pregroup.Type(type)]}
        for id, (text, type) in enumerate(words, 1)
    ]
    diagram = Diagram.from_dict({"text": "", "words": entries, "cups": [[0, 3], [1, 4]], "open": [2]})
    assert diagram.draw().text().count("┼") == diagram.swaps == 3


def test_a_word_wider_than_the_terminal_is_folded():
    address = "example.org/" + "x1" * 60
    text = Diagram.from_words([("see", "s n.l"), (address, "n")]).draw(columns=40).text()
    assert max(map(len, text.split("\n"))) <= 40
    assert address in "".join(line.strip("│ ") for line in text.split("\n"))


def test_control_characters_are_spelled_out():
    text = Diagram.from_words([("\x1b[31mred\a\u202e", "s")]).draw().text()
    assert "\\x1b[31mred\\x07\\u202e" in text
    assert text.replace("\n", "").isprintable()


def test_arcs_and_wiring():
    text = draw(pregroup.parse("The dog that barked did not sleep."), arcs=True, wiring=True).text()
    assert text.count("▼") == 7
    assert all(sign in text for sign in ("root", "nsubj", "acl:relcl", "●", "○", "¬"))


def test_a_thousand_nested_words():
    diagram = Diagram.from_words([("a", "n")] * 500 + [("b", "n.r")] * 500 + [("c", "s")])
    assert read_back(diagram.draw(columns=80).text())[1] == set(diagram.cups)


def test_text_needs_no_matplotlib():
    code = "import sys, pregroup.drawing.text; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
