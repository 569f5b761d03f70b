"""Whoever is excepted is never said to do what the others do."""

import pytest

import pregroup
from pregroup.logic import UntreatedError, World, readings


def holds(sentence, smilers):
    props = {"boy": ["tom", "bob"], "body": ["tom", "bob"], "meeting": ["m"], "smile": smilers}
    props |= {"come": ["tom", "bob"], "tom": ["tom"]}
    relns = {"in": [["tom", "m"], ["bob", "m"]], "greet": [["ann", each] for each in smilers]}
    world = World.from_dict({"entities": ["tom", "bob", "ann", "m"], "props": props, "relns": relns})
    return world.evaluate(readings(sentence)[0])


@pytest.mark.parametrize("given", [str, lambda text: pregroup.parse(text).tree], ids=["text", "tree"])
@pytest.mark.parametrize(
    ("sentence", "smiler"),
    [
        ("Every body in the meeting but Tom smiled.", "bob"),
        ("Every boy in the meeting except Tom smiled.", "bob"),
        ("Every boy who came but Tom smiled.", "bob"),
        ("Every boy smiled but Tom.", "bob"),
        ("Each of the boys but Tom smiled.", "bob"),
        ("The boys but Tom smiled.", "bob"),
        ("Ann greeted every boy in the meeting but Tom.", "bob"),
        ("Every boy but one smiled.", "bob"),
        ("No boy in the meeting but Tom smiled.", "tom"),
    ],
)
def test_an_exception_belongs_to_its_quantifier(given, sentence, smiler):
    assert holds(given(sentence), [smiler])
    assert not holds(given(sentence), ["tom", "bob"])


@pytest.mark.parametrize(
    "sentence",
    ["Most students but Tom smiled.", "All the guests but two men left.", "All primes but 2 are odd."],
)
def test_an_exception_with_no_rule_is_refused(sentence):
    with pytest.raises(UntreatedError, match="an exception to this quantifier"):
        readings(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Ann knows all the answers but also the questions.",
        "Every child with a small house but a big garden smiled.",
        "Ann has no cats but two dogs.",
        "Ann invited all the boys but only two girls.",
    ],
)
def test_a_contrast_is_no_exception(sentence):
    assert readings(sentence)[0] == readings(sentence.replace("but", "and"))[0]
