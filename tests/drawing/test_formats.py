"""Each format shows users' words as they are. PDF and TikZ are read back with poppler and a real LaTeX."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from matplotlib.image import imread

from pregroup import Diagram, PregroupError
from pregroup.drawing import draw
from pregroup.drawing.fonts import covering
from pregroup.io import tex


def run(*command, cwd=None):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout[-2000:]
    return done.stdout


def typeset(path, engine="pdflatex"):
    for package in ("standalone.cls", "tikz.sty", "lmodern.sty"):
        if (
            shutil.which("kpsewhich")
            and subprocess.run(["kpsewhich", package], capture_output=True).returncode
        ):
            pytest.skip(f"TeX has no {package}")
    log = run(engine, "-interaction=nonstopmode", "-no-shell-escape", path.name, cwd=path.parent)
    assert "Missing character" not in log + path.with_suffix(".log").read_text(errors="replace")
    return path.with_suffix(".pdf")


def assert_shows(pdf, diagrams):
    # TeX sets an apostrophe as a closing quotation mark.
    text = run("pdftotext", "-raw", str(pdf), "-").replace("’", "'")
    place = 0
    for word in (word.text for diagram in diagrams for word in diagram.words):
        assert word in text[place:]
        place = text.index(word, place) + len(word)


def only(diagram, wanted):
    return Diagram.from_words(
        [(word.text, word.type) for word in diagram.words if wanted(word.text)], goal="n"
    )


@pytest.fixture(scope="module")
def latin(hard, awkward):
    return [*hard, only(awkward, str.isascii)]


def test_text_and_svg(picture, hard, awkward):
    for diagram in [*hard, awkward]:
        words = [word.text for word in diagram.words]
        assert picture(draw(diagram).svg()).words == words
        assert [word.strip() for word in draw(diagram).text().split("\n")[1][1:-1].split("││")] == words


def test_pdf(latin, tmp_path):
    draw(latin, tmp_path / "figure.pdf")
    assert_shows(tmp_path / "figure.pdf", latin)
    assert "Type 3" not in run("pdffonts", str(tmp_path / "figure.pdf"))


def test_png_agrees_with_pdf(awkward, tmp_path):
    for name in ("figure.png", "figure.pdf"):
        draw(only(awkward, str.isascii), tmp_path / name, dpi=144)
    run("pdftoppm", "-r", "144", "-png", "-singlefile", "figure.pdf", "other", cwd=tmp_path)
    ours, theirs = (imread(tmp_path / name)[..., 0] for name in ("figure.png", "other.png"))
    rows, columns = (min(sizes) // 6 for sizes in zip(ours.shape, theirs.shape, strict=True))
    ours, theirs = (
        image[: rows * 6, : columns * 6].reshape(rows, 6, columns, 6).mean((1, 3)) for image in (ours, theirs)
    )
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.85


def test_tex_document(latin, tmp_path):
    draw(latin, tmp_path / "figure.tex")
    assert_shows(typeset(tmp_path / "figure.tex"), latin)


def test_tikz_in_a_paper(hard, tmp_path):
    diagram = next(diagram for diagram in hard if "$$" in diagram.text)
    draw(diagram, tmp_path / "a.tikz", arcs=True, wiring=True)
    draw(hard[2], tmp_path / "b.tikz", steps=True)
    (tmp_path / "paper.tex").write_text(
        r"\documentclass[12pt]{article}\usepackage[T1]{fontenc}\usepackage{lmodern,tikz}\textwidth=456pt"
        r"\begin{document}\noindent\input{a.tikz}\par\input{b.tikz}\end{document}"
    )
    assert_shows(typeset(tmp_path / "paper.tex"), [diagram, hard[2]])
    assert "Overfull" not in (tmp_path / "paper.log").read_text(errors="replace")


def test_japanese_and_russian(awkward, tmp_path, caplog):
    diagram = only(awkward, {"日本語", "книгу", "end"}.__contains__)
    if covering("日本語книгу")[1]:
        pytest.skip("no Japanese font is installed")
    draw(diagram, tmp_path / "plain.pdf")
    assert_shows(tmp_path / "plain.pdf", [diagram])
    draw(diagram, tmp_path / "figure.tex")
    assert "xelatex" in caplog.text
    assert_shows(typeset(tmp_path / "figure.tex", "xelatex"), [diagram])


def test_a_letter_in_no_font_gets_one_notice(tmp_path, caplog, recwarn):
    draw(Diagram.from_words([("\U0010fffd", "s")]), tmp_path / "figure.png")
    assert caplog.text.count("no installed font") == 1 and not recwarn


def test_escaped_text_holds_no_command_of_the_users():
    escaped = tex.escape(r"\write18{x} ^^5cinput %")
    assert set(re.findall(r"\\[a-z]+", escaped)) == {r"\textbackslash", r"\textasciicircum"}
    assert not re.search(r"\^|(?<!\\)%", escaped)


@pytest.mark.parametrize("suffix", ["svg", "png", "pdf", "tex", "tikz", "txt", "SVG"])
def test_files_are_reproducible(transitive, tmp_path, suffix):
    for name in "ab":
        transitive.draw(tmp_path / f"{name}.{suffix}")
    assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes() != b""


def test_a_refused_figure_leaves_the_old_file(transitive, tmp_path):
    for name, options, message in (("a.png", {"dpi": 1e6}, "pixels"), ("a.jpg", {}, "end its name")):
        (tmp_path / name).write_text("old")
        with pytest.raises(PregroupError, match=message):
            draw(transitive, tmp_path / name, **options)
        assert (tmp_path / name).read_text() == "old"
