import json

import pytest

import pregroup
from pregroup import PregroupError, parsing
from pregroup.syntax.pipeline import load_pipeline

CAKE = "She ate the cake with a fork"


def arcs(tree):
    return {token.text: (token.head, token.relation) for token in tree.tokens}


@pytest.mark.parametrize("heads", [{"fork": "cake"}, {7: 4}, {"FORK": "4"}, {"#7": "cake"}])
@pytest.mark.parametrize("repair", [True, False])
def test_a_head_is_obeyed_and_the_relation_and_types_follow(heads, repair, pipeline):
    diagram = pregroup.parse(CAKE, heads=heads, pipeline=pipeline, repair=repair)
    assert arcs(diagram.tree) == arcs(parsing.tree(CAKE, pipeline=pipeline)) | {"fork": (4, "nmod")}
    assert str(diagram.words[4].type) == "n.r n n.l"
    assert diagram.tree.forced and diagram.tree.repair == 'attached "fork" to "cake" as nmod'


@pytest.mark.parametrize("fixed", [{"heads": {"fork": "cake"}}, {"types": {"with": "n.r n n.l"}}])
def test_a_forced_parse_has_the_chance_that_it_has_among_the_alternatives(fixed, pipeline):
    forced = pregroup.parse(CAKE, pipeline=pipeline, **fixed)
    rival = next(each for each in parsing.alternatives(CAKE, pipeline=pipeline) if each.tree == forced.tree)
    assert forced.tree.forced and not rival.tree.forced
    assert forced.confidence == pytest.approx(rival.confidence, rel=1e-3)


@pytest.mark.parametrize("fixed", [{"heads": {"fork": "ate"}}, {"types": {"with": "s.r s n.l"}}])
def test_what_the_parser_would_say_anyway_is_not_forced(fixed):
    for diagram in (pregroup.parse(CAKE, **fixed), parsing.alternatives(CAKE, 2, **fixed)[0]):
        assert (diagram.tree.forced, diagram.confidence) == (False, pregroup.parse(CAKE).confidence)


def test_a_type_that_no_tree_gives_is_forced_and_has_no_chance():
    diagram = pregroup.parse("Ann sleeps", types={"sleeps": "n.r s s"}, goal="s s")
    assert (diagram.tree.forced, diagram.confidence) == (True, 0)


def test_any_word_can_hang_on_any_other(pipeline):
    for id in range(1, 8):
        for head in {*range(8)} - {id}:
            assert pregroup.parse(CAKE, heads={id: head}, pipeline=pipeline).tree.token(id).head == head


def test_heads_go_with_a_goal_a_doc_and_alternatives(pipeline):
    text, heads = "Cats like milk in bowls", {"bowls": "Cats"}
    tree = parsing.tree(text, goal="n", heads=heads, pipeline=pipeline)
    assert (tree.root.text, tree.token(5).head) == ("Cats", 1)
    assert parsing.tree(load_pipeline(pipeline)(CAKE), heads={7: 4}).token(7).head == 4
    found = parsing.alternatives(CAKE, 3, heads={7: 4}, pipeline=pipeline)
    assert [each.tree.token(7).head for each in found] == [4] * 3
    assert parsing.tree(f"Ann sleeps. {CAKE}", heads={"fork": "cake"}, pipeline=pipeline).token(10).head == 7


@pytest.mark.parametrize(
    ("text", "heads", "cause"),
    [
        (CAKE, {"spoon": "cake"}, "'spoon', which is not a word"),
        (CAKE, {"fork": 8}, "8, which is not a word"),
        (CAKE, {"fork": "cake", "cake": "fork"}, "depend on itself"),
        (CAKE, {"fork": 0, "cake": 0}, "both be the root"),
        (CAKE, {"fork": 2, 7: 4}, "two heads"),
        (CAKE, {0: 2}, "no head of its own"),
        (CAKE, {"fork": None}, "must map words"),
        (CAKE, ["fork"], "must map words"),
        ("A dog saw a dog in Rome", {"Rome": "dog"}, "'#2' or '#5'"),
        (f"Ann sleeps in a bed. {CAKE}", {"fork": "bed"}, "in one sentence"),
    ],
)
def test_heads_that_cannot_be_are_refused(text, heads, cause):
    with pytest.raises(PregroupError, match=cause):
        pregroup.parse(text, heads=heads)


def test_a_head_is_never_passed_over_in_silence():
    diagram = pregroup.parse(CAKE)
    for parsed in (diagram, diagram.tree):
        assert pregroup.parse(parsed, heads={"fork": "ate"}) == diagram
        with pytest.raises(PregroupError, match="give them the text"):
            pregroup.parse(parsed, heads={"fork": "cake"})
    with pytest.raises(PregroupError, match="takes no heads"):
        pregroup.parse(CAKE, grammar="english", heads={"fork": "cake"})


def test_compile_and_the_commands_take_heads(cli):
    diagram = pregroup.compile(CAKE, pregroup.Model.random(n=2, s=2), heads={"fork": "cake"}).diagram
    assert diagram.tree.token(7).head == 4
    assert (
        json.loads(cli("parse", CAKE, "--head", "7=4", "--json").out)["words"] == diagram.to_dict()["words"]
    )
    for command in (["draw"], ["compile", "--model", "random:2"], ["explain", "--model", "random:2"]):
        assert cli(*command, CAKE, "--head", "fork=cake").out != cli(*command, CAKE).out != ""


@pytest.mark.parametrize("word", ["with", "fork"])
def test_moving_a_preposition_without_its_noun_gets_a_notice(word, pipeline, caplog):
    pregroup.parse(CAKE, heads={word: "cake"}, pipeline=pipeline)
    assert ("fix the head of 'fork'" in caplog.text) == (word == "with")
