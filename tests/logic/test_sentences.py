"""Raw sentences, each with a world in which it is true and one in which it is false, or with an answer."""

import re
from pathlib import Path

import pytest

from pregroup.logic import World, readings

LINES = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()
CASES = [[cell.strip() for cell in line.split("|")] for line in LINES if not line.startswith("#")]
FAILING = {"Two windows were broken.": "the parser takes 'broken' for an adjective"}


def world(facts):
    data = {"props": {}, "relns": {}, "measures": {}, "events": []}
    named = ""
    for fact in facts.split():
        name, _, text = fact.rpartition(":")
        members = [member for member in text.split(",") if member]
        named += text
        if name[0] == "=":
            data["measures"].setdefault(name[1:], {}).update({m[0]: float(m[2:]) for m in members})
        elif name[0] == "@":
            event, predicate = name[1:].split(":")
            data["events"].append({"id": event, "predicate": predicate, "args": list(text)})
        elif members and len(members[0]) > 1:
            data["relns"][name] = [list(member) for member in members]
        else:
            data["props"][name] = members
    return World.from_dict({"entities": sorted(set(filter(str.isalpha, named))), **data})


@pytest.mark.parametrize(("sentence", "facts", "true", "false"), CASES, ids=[case[0] for case in CASES])
def test_first_reading(sentence, facts, true, false, request):
    if sentence in FAILING:
        request.applymarker(pytest.mark.xfail(strict=True, reason=FAILING[sentence]))
    term = readings(sentence)[0]
    if true == "?":
        assert "".join(map(str, world(facts).answer(term))) == false
    else:
        assert [world(f"{facts} {more}").evaluate(term) for more in (true, false)] == [True, False]


def test_a_frequency_over_a_verb_with_no_participant(tree):
    words = "Ann/PROPN/3/nsubj always/ADV/3/advmod seems=seem/VERB/0/root to/PART/5/mark win/VERB/3/xcomp"
    assert {"seem", "win"} <= set(re.findall(r"\w+", str(readings(tree(words))[0])))
