"""The table of constructions in the manual, from raw text."""

import re
from pathlib import Path

import pytest

import pregroup

PAGE = (Path(__file__).parents[2] / "docs" / "grammar.md").read_text("utf-8")
ROWS = re.findall(r"^\| ([^|]+) \| ([^|]*\*\*[^|]*) \| ([^|]+) \|$", PAGE, re.M)


def test_every_row_is_checked():
    table = PAGE.partition("## Constructions")[2].partition("\n## ")[0]
    assert len(ROWS) == table.count("\n| ") - 1 > 40


@pytest.mark.parametrize(("example", "types"), [row[1:] for row in ROWS], ids=[row[0] for row in ROWS])
def test_a_construction_has_the_types_shown(example, types):
    diagram = pregroup.parse(example.replace("**", ""))
    found = {word.text: str(word.type) for word in diagram.words}
    assert [found[word] for word in re.findall(r"\*\*(.+?)\*\*", example)] == re.findall("`(.+?)`", types)
    assert not diagram.swaps
