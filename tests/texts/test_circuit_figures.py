from xml.etree import ElementTree

import pytest

from pregroup import PregroupError, drawing
from pregroup.texts import Circuit, Frame, Gate

CIRCUIT = Circuit(("Ann", "Bob", "park"), (Gate("see", (1, 0)), Frame("in", (2,), ((Gate("run", (0,)),),))))


def test_text():
    assert (
        f"\n{CIRCUIT.draw()}\n"
        == """
 ┌─────┐  ┌─────┐ ┌──────┐
 │ Ann │  │ Bob │ │ park │
 └─┬───┘  └─┬───┘ └─┬────┘
   │      ┌─┴───┐   │
   ■──────┤ see │   │
   │      └─┬───┘   │
╭──┼─in ────┼───────●─────╮
│┌─┴───┐    │       │     │
││ run │    │       │     │
│└─┬───┘    │       │     │
╰──┼────────┼───────┼─────╯
   │        │       │
"""
    )


@pytest.mark.parametrize(
    "suffix, start", [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<svg"), ("tex", b"\\documentclass")]
)
def test_every_format(suffix, start, tmp_path):
    CIRCUIT.draw(tmp_path / f"a.{suffix}", dpi=50)
    assert start in (tmp_path / f"a.{suffix}").read_bytes()[:200]


def test_words_stay_text():
    figure = Circuit(("<b>&",), (Gate("\\input{x}", (0,)),)).draw()
    shown = [element.text for element in ElementTree.fromstring(figure.svg()) if element.tag.endswith("text")]
    assert shown == ["<b>&", "\\input{x}"]
    assert "\\input{x}" not in figure.tikz()


def test_a_wire_that_is_done_with_gives_up_its_column():
    circuit = Circuit([f"w{n}" for n in range(100)], [Gate("meet", (n, n + 1)) for n in range(99)])
    text = circuit.draw().text()
    assert max(map(len, text.splitlines())) < 25
    assert text.count("meet") == 99 and all(f" w{n} " in text for n in range(100))


def test_refusals():
    with pytest.raises(PregroupError, match="not options for a circuit"):
        drawing.draw(CIRCUIT, arcs=True)
    with pytest.raises(PregroupError, match="5,000 nouns, gates and frames at most"):
        Circuit(["a"], [Gate("f", (0,))] * 5_000).draw()
