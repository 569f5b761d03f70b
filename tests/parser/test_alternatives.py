import json

import numpy as np
import pytest

import pregroup
from pregroup import parsing
from pregroup.learning.parser.calibration import outline

TELESCOPE = "I saw the man with the telescope"


def test_alternatives_are_distinct_and_likeliest_first(pipeline):
    found = parsing.alternatives(TELESCOPE, 5, pipeline=pipeline)
    assert found[0] == pregroup.parse(TELESCOPE, pipeline=pipeline)
    assert len({str(outline(diagram)) for diagram in found}) == 5
    assert {str(diagram.words[4].type) for diagram in found[:2]} == {"n.r n n.l", "s.r s n.l"}
    chances = [diagram.confidence for diagram in found]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) < 1


def test_alternatives_grant_the_goal(pipeline):
    found = parsing.alternatives("old dog walks", 3, "n", pipeline=pipeline)
    assert {(str(diagram.type), diagram.tree.root.tag) for diagram in found} <= {("n", "NOUN"), ("n", "ADJ")}


def test_a_tree_has_one_diagram_and_no_confidence():
    tree = parsing.tree(TELESCOPE)
    (diagram,) = parsing.alternatives(pregroup.Tree(tree.tokens, tree.text), 3)
    assert diagram.confidence is None


@pytest.mark.parametrize("count", [0, 101, "2"])
def test_a_count_out_of_range_is_refused(count):
    with pytest.raises(pregroup.PregroupError, match="from 1 to 100"):
        parsing.alternatives(TELESCOPE, count)


def test_nonsense_is_doubted(pipeline):
    assert (
        pregroup.parse("The dog barks.", pipeline=pipeline).confidence
        > 0.8
        > 0.3
        > pregroup.parse("of the ran with a if blue to", pipeline=pipeline).confidence
    )


def test_the_command(cli):
    assert cli("parse", TELESCOPE, "--alternatives", 2).out.count("confidence 0.") == 2
    record = json.loads(cli("parse", TELESCOPE, "--alternatives", 3, "--json").out)
    found = [(one["words"], one["confidence"]) for one in [record, *record["alternatives"]]]
    assert found == [(one.to_dict()["words"], one.confidence) for one in parsing.alternatives(TELESCOPE, 3)]


def test_confidence_is_calibrated_on_another_treebank(data, pipeline):
    gold = list(pregroup.read_conllu(data / "treebanks" / "en_gum-ud-dev.conllu.gz"))[::4]
    found = list(parsing.parse_all([tree.text for tree in gold], pipeline=pipeline))
    right = np.array([outline(a) == outline(b) for a, b in zip(found, parsing.parse_all(gold), strict=True)])
    chances = np.array([diagram.confidence for diagram in found])
    for band in (chances < 0.3, chances > 0.7):
        assert right[band].mean() == pytest.approx(chances[band].mean(), abs=0.12)
