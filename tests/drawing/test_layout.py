import random

import pytest

import pregroup
from pregroup import Diagram, PregroupError, limits
from pregroup.drawing import draw
from pregroup.drawing.shapes import COLOURS, MARGIN
from pregroup.syntax.tree import Token, Tree


def check(picture, diagram, **options):
    shown = picture(draw(diagram, **options).svg())
    assert not shown.faults(), diagram.text
    assert shown.words == [word.text for word in diagram.words]
    return shown


@pytest.mark.parametrize("width", [0, 200, 455])
def test_nothing_overlaps_or_passes_the_width(picture, random_diagrams, width):
    for diagram in random_diagrams[:30]:
        shown = check(picture, diagram, width=width)
        assert not shown.struck_labels()
        assert not width or shown.frame.right <= width + MARGIN


def test_nothing_overlaps_with_arcs_and_wiring(picture, hard):
    for diagram in hard:
        for width in (220, 455):
            shown = check(picture, diagram, arcs=True, wiring=True, width=width)
            relations = {token.relation for token in diagram.tree.tokens if token.tag != "PUNCT"} - {"fixed"}
            assert relations <= {label.text for label in shown.labels}
            assert shown.frame.right <= width + MARGIN


@pytest.mark.parametrize("width", [0, 200])
def test_no_arc_runs_through_a_label(picture, width):
    rng = random.Random(0)
    for _ in range(20):
        order = rng.sample(range(1, 9), 8)
        heads = {id: rng.choice(order[:place] or [0]) for place, id in enumerate(order)}
        tokens = [Token(id, "a", "a", "X", heads[id], "nmod:unmarked") for id in range(1, 9)]
        diagram = pregroup.parse(Tree(tuple(tokens), "crossing"))
        assert not check(picture, diagram, arcs=True, width=width).struck_labels(), heads


def test_every_sentence_of_the_dev_treebank(picture, data):
    (path,) = data.glob("treebanks/en_ewt-ud-dev*")
    diagrams = [pregroup.parse(tree) for tree in pregroup.read_conllu(path)]
    assert len(diagrams) > 2000
    for number, diagram in enumerate(diagrams):
        check(picture, diagram, arcs=number % 10 == 0, wiring=number % 10 == 0)


def test_a_cup_ends_under_the_types_it_joins(picture, random_diagrams):
    for diagram in random_diagrams[:20]:
        shown = picture(draw(diagram, width=0).svg())
        atoms = [label for label in shown.labels if label.text in ("n", "s")]

        def wire_at(x, atoms=atoms):
            return next(wire for wire, atom in enumerate(atoms) if atom.left < x < atom.right)

        ends = {
            (wire_at(points[0][0]), wire_at(points[-1][0])) for _, points in shown.wires if len(points) > 2
        }
        assert ends == set(diagram.cups)


def test_adjoints_are_superscripts(picture, transitive):
    labels = picture(draw(transitive).svg()).labels
    atom, adjoint = next((a, b) for a, b in zip(labels, labels[1:], strict=False) if b.text == "r")  # noqa: RUF007
    assert adjoint.bottom < atom.bottom - 3 and adjoint.top < atom.top and adjoint.left >= atom.right


def test_leftover_wires_are_marked(transitive):
    failed = Diagram.from_words([("Cats", "n"), ("sleep", "n.r s"), ("milk", "n")], partial=True)
    figure = draw(failed, goal="s")
    *_, types, marks, _ = figure.text().split("\n")
    assert marks.count("×") == 1 and marks.index("×") == types.rindex("n")
    assert COLOURS["alert"] in figure.svg()
    assert COLOURS["alert"] not in draw(transitive, goal="s").svg()


def test_readings_stand_side_by_side(picture):
    words = [("old", "n n.l"), ("men", "n"), ("and", "n.r n n.l"), ("women", "n")]
    shown = picture(draw(Diagram.from_words(words, goal="n").readings()).svg())
    assert shown.words == [word for word, _ in words] * 2 and not shown.faults()
    assert len({box.top for box in shown.boxes}) == 1


def test_punctuation_alone(picture):
    figure = draw(Diagram("?!", (), (), ()))
    assert figure.text() == "(no words)" and not picture(figure.svg()).faults()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"arcs": True}, "no dependency arcs"),
        ({"width": -1}, "negative"),
        ({"dpi": float("nan")}, "dpi"),
        ({"steps": True, "wiring": True}, "separate figures"),
    ],
)
def test_options_that_cannot_hold(transitive, options, message):
    with pytest.raises(PregroupError, match=message):
        draw(transitive, **options)


def test_what_cannot_be_drawn(transitive):
    with pytest.raises(PregroupError, match="not a str"):
        draw("Cats like milk")
    with pytest.raises(PregroupError, match="nothing to draw"):
        draw([])
    with pytest.raises(PregroupError, match="at most"):
        draw([transitive] * (limits.FIGURE_PANELS + 1))
