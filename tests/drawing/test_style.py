import shutil
import subprocess

import pytest
from matplotlib.image import imread

from pregroup import Diagram, PregroupError
from pregroup.drawing import Style, draw

COLOURS = {"n": "teal", "s": "#ff8c00"}


def test_each_wire_takes_the_colour_of_its_atom(picture, transitive):
    wires = picture(draw(transitive, style=Style(colours=COLOURS)).svg()).wires
    # Each cup is two stems and a bend, and the open wire a stem and a tail.
    assert sorted(colour for colour, _ in wires) == ["#008080"] * 6 + ["#ff8c00"] * 2


def test_a_wire_that_is_left_over_stays_red():
    diagram = Diagram.from_words([("Ann", "n"), ("naps", "n.r s"), ("milk", "n")], partial=True)
    assert draw(diagram, goal="s", style=Style(colours=COLOURS)).svg().count("#c62828") == 4


@pytest.mark.parametrize("font", ["serif", "sans", "mono"])
def test_a_word_fits_inside_its_triangle(picture, awkward, font):
    shown = picture(draw(awkward, style=Style(font, words="triangle")).svg())
    assert not shown.faults() and shown.words == [word.text for word in awkward.words]
    for box in shown.boxes:
        (label,) = filter(box.holds, shown.labels)
        room = (box.right - box.left) * (label.top - box.top) / (box.bottom - box.top)
        assert label.right - label.left <= room


def test_size_scales_a_figure_and_width_still_holds(awkward, transitive, tmp_path):
    for size in (10, 20):
        draw(transitive, tmp_path / f"{size}.png", dpi=72, style=Style(size=size))
    small, large = (imread(tmp_path / f"{size}.png").shape for size in (10, 20))
    assert large[:2] == pytest.approx((2 * small[0], 2 * small[1]), abs=2)
    svg = draw(awkward, width=400, style=Style(size=20)).svg()
    assert 200 < float(svg.split('width="')[1].split("pt")[0]) <= 400 + 16


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_a_styled_figure_compiles(transitive, tmp_path):
    draw(transitive, tmp_path / "a.tex", style=Style("sans", 12, COLOURS, "triangle"))
    assert r"\sffamily\fontsize{12}" in (tmp_path / "a.tex").read_text()
    subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, check=True, capture_output=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colours": {"n": "bleu"}}, "no colour"),
        ({"words": "circle"}, "box or a triangle"),
        ({"size": 0}, "font size"),
        ({"font": "No Such Face"}, "no font"),
    ],
)
def test_a_mistake_is_named(transitive, options, message):
    with pytest.raises(PregroupError, match=message):
        draw(transitive, style=Style(**options)).svg()


def test_the_command_takes_a_style(cli, tmp_path):
    style = ["--font", "mono", "--colour", "n=teal", "--words", "triangle"]
    assert cli("draw", "--types", "n", "n.r s", *style, "--out", tmp_path / "a.svg").status == 0
    assert all(part in (tmp_path / "a.svg").read_text() for part in ("monospace", "#008080"))
    assert "text has no fonts" in cli("draw", "--types", "s", *style).err
