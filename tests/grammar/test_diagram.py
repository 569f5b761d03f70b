import json
import random
from pathlib import Path

import pytest

from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Order, Type, Word
from pregroup.grammar.reduction.wiring import Node, Wiring

SAMPLE = Path(__file__).parents[1] / "formats" / "diagram-1.json"
CATS = [("Cats", "n"), ("like", "n.r s n.l"), ("milk", "n")]


def words(*types):
    return tuple(Word.plain(f"w{id}", (id,), type) for id, type in enumerate(types, 1))


def test_the_dictionary_has_exactly_the_documented_keys():
    diagram = Diagram.from_words(CATS)
    assert diagram.to_dict() == {
        "text": "Cats like milk",
        "words": [
            {"text": "Cats", "tokens": [1], "type": [["n", 0]]},
            {"text": "like", "tokens": [2], "type": [["n", 1], ["s", 0], ["n", -1]]},
            {"text": "milk", "tokens": [3], "type": [["n", 0]]},
        ],
        "cups": [[0, 1], [3, 4]],
        "open": [2],
    }
    assert Diagram.from_dict(diagram.to_dict()) == diagram
    assert str(diagram) == "Cats[n]  like[n.r s n.l]  milk[n]  ≤  s"


def test_words_that_do_not_reduce_name_what_is_left():
    with pytest.raises(PregroupError, match="do not reduce to s: left over: n of 'daily'"):
        Diagram.from_words([*CATS, ("daily", "n")])
    partial = Diagram.from_words([*CATS, ("daily", "n")], partial=True)
    assert (partial.cups, partial.type) == (((0, 1), (3, 4)), Type("s n"))


def test_the_other_readings_of_the_same_types(term):
    diagram = Diagram.from_words([("old", "n n.l"), ("men", "n"), ("with", "n.r n n.l"), ("hats", "n")], "n")
    assert list(map(term, diagram.readings())) == ["with(old(men), hats)", "old(with(men, hats))"]


@pytest.mark.parametrize(
    ("types", "cups", "open", "swaps"),
    [
        (("n", "n.r s"), [(0, 1)], [2], 0),
        (("n", "s n.r"), [(0, 2)], [1], 1),
        (("n n n", "n.r n.r n.r s"), [(0, 3), (1, 4), (2, 5)], [6], 3),
    ],
)
def test_swaps_count_crossings(types, cups, open, swaps):
    assert Diagram("", words(*types), cups, open).swaps == swaps


@pytest.mark.parametrize(
    ("cups", "open", "message"),
    [
        ([(0, 1)], [], "wire 2 .* is in 0"),
        ([(0, 1)], [1, 2], "wire 1 .* is in 2"),
        ([(0, 1)], [7], "no wire 7"),
        ([(1, 0)], [2], "cup \\[1, 0\\]"),
        ([(0, 2)], [1], "joins n to s"),
    ],
)
def test_a_hand_built_diagram_is_checked(cups, open, message):
    with pytest.raises(PregroupError, match=message):
        Diagram("", words("n", "n.r s"), cups, open)


@pytest.mark.parametrize(
    ("node", "message"),
    [
        (Node("word", (1,)), "each of the ports"),
        (Node("identity", (1,), (0,)), "different spaces"),
        (Node("merge", (1,), (0,)), "1 outputs and 1 inputs"),
        (Node("word", (1,), (0,), ("patient",)), "a role"),
    ],
)
def test_a_hand_built_wiring_is_checked(node, message):
    noun, verb = words("n", "n.r s")
    with pytest.raises(PregroupError, match=message):
        Diagram("", (noun, verb._replace(wiring=Wiring("mine", (node,)))), [(0, 1)], [2])


@pytest.mark.parametrize(
    ("sentence", "meaning"),
    [
        ("i:n|give:n.r s n.l n.l|bob:n|tea:n", "give(i, tea, bob)"),
        ("i:n|say:n.r s s.l|bob:n|sleeps:n.r s", "say(i, sleeps(bob))"),
        ("i:n|often:n.r s s.l n|go:n.r s|to:s.r s n.l|rome:n", "to(often(go(i)), rome)"),
        ("i:n|go:n.r s|home:s.r n.r.r n.r s", "home(go(i))"),
        ("i:n|very:(n.r s s.l n)(n.r s s.l n).l|often:n.r s s.l n|go:n.r s", "very(often(go(i)))"),
        ("i:n|sing:n.r s|or:(n.r s).r n.r s (n.r s).l|go:n.r s", "or(sing(i), go(i))"),
        ("men:n|who:n.r n n.l.l s.l|i:n|know:n.r s n.l|go:n.r s", "go(REL(men, know(i, x)))"),
        ("men:n|who:n.r n s.l n|sing:n.r s|go:n.r s", "go(REL(men, sing(x)))"),
    ],
)
def test_wirings_are_told_from_types_alone(term, sentence, meaning):
    diagram = Diagram.from_words(word.split(":") for word in sentence.split("|"))
    assert meaning in map(term, diagram.readings())


def test_json_loses_nothing(term):
    diagram = Diagram.from_json(SAMPLE.read_bytes())
    assert term(diagram) == "eat(_, fish)"
    assert [word.tag for word in diagram.words] == ["NOUN", "AUX", "VERB"]
    assert json.loads(diagram.to_json()) == json.loads(SAMPLE.read_text())
    ordered = Diagram.from_words([("she", "pi"), ("sleeps", "n.r s")], order=Order(["pi <= n"]))
    assert Diagram.from_json("\ufeff" + ordered.to_json()) == ordered


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 3}', "format version 3"),
        ("{", "not valid JSON"),
        ("[" * 100_000, "too deeply"),
        ("{}", '"words"'),
    ],
    ids=["newer", "cut", "deep", "empty"],
)
def test_bad_json_is_refused(text, message):
    with pytest.raises(PregroupError, match=message):
        Diagram.from_json(text)


def test_damaged_json_is_read_or_refused(damage):
    rng = random.Random(0)
    refused = 0
    for _ in range(1500):
        try:
            diagram = Diagram.from_dict(damage(json.loads(SAMPLE.read_text()), rng))
        except PregroupError:
            refused += 1
        else:
            assert Diagram.from_json(diagram.to_json()) == diagram
    assert 750 < refused < 1500


def test_the_order_in_which_cups_are_listed_does_not_matter():
    diagram = Diagram.from_words([("Cats", "n"), ("like", "n.r s n.l"), ("milk", "n")])
    assert Diagram.from_dict(diagram.to_dict() | {"cups": [[3, 4], [0, 1]]}) == diagram
