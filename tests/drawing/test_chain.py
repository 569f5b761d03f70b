from itertools import pairwise

import pytest
from rich.cells import cell_len

from pregroup import Diagram, PregroupError, Type, limits
from pregroup.drawing import draw


def test_a_transitive_sentence(transitive):
    lines = draw(transitive, steps=True).text().split("\n")
    assert lines[0].split() == ["Cats", "like", "milk"]
    assert [" ".join(line.split()) for line in lines[1::2]] == ["n · nʳsnˡ · n", "≤ snˡ · n", "≤ s"]


def test_every_step_is_a_contraction_or_a_swap(random_diagrams):
    for diagram in random_diagrams[:24]:
        lines = [line for line in draw(diagram, steps=True).text().split("\n")[1:] if "╰" not in line]
        # Atoms are single letters here, and a space after each makes the line a type.
        stages = [
            (line[0], Type(line[1:].replace("·", "").replace("n", " n").replace("s", " s"))) for line in lines
        ]
        assert stages[0][1] == Type(diagram.wires) and stages[-1][1] == diagram.type
        for (_, before), (sign, after) in pairwise(stages):
            if sign == "≅":
                assert diagram.swaps and sorted(before) == sorted(after)
            else:
                assert any(
                    (a.atom, a.z + 1) == b and before[:at] + before[at + 2 :] == after
                    for at, (a, b) in enumerate(pairwise(before))
                )


def test_long_stages_wrap(picture, random_diagrams):
    for diagram in random_diagrams[:12]:
        figure = draw(diagram, steps=True, width=220, columns=60)
        shown = picture(figure.svg())
        assert not shown.faults() and shown.frame.right <= 224
        assert max(map(cell_len, figure.text().split("\n"))) <= 60
        assert figure.text().count("╰") == len(diagram.cups)


def test_a_long_chain_is_refused():
    diagram = Diagram.from_words([("very", "s s.l")] * limits.CHAIN_WIRES + [("good", "s")])
    with pytest.raises(PregroupError, match="at most"):
        draw(diagram, steps=True)
