import copy
import json
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.logic import World

SAMPLE = Path(__file__).parents[1] / "formats" / "world-1.json"
DATA = json.loads(SAMPLE.read_text())
EVERYONE_READ = "all (λx prop student x) (λx some (λy prop book y) (λy reln read x y))"


def test_the_stored_sample_opens():
    world = World.load(SAMPLE)
    assert world.evaluate(EVERYONE_READ) is True
    assert world.evaluate("some (prop dragon) (λx reln dragon x x)") is False
    assert world.answer("λx some (λe read e x) (λe prop slowly e)") == ["bob"]
    assert world.answer("λn prop number n, reln equal (times n 2) (plus 2 3)") == [Fraction(5, 2)]


@pytest.mark.parametrize(
    "untidy",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
        lambda text: (
            text.replace('"props"', '"Props"').replace('"student"', '" Student"').replace('"id"', '"ID"')
        ),
        lambda text: text.replace(": ", ":\xa0").replace("1.7", '"1.7"'),
        lambda text: text.replace('"alice"', '"Zoé"', 1).replace('"alice"', '"Zoe\u0301"'),
        lambda text: "".join(part + "“”"[n % 2] for n, part in enumerate(text.split('"')))[:-1],
    ],
)
def test_untidy_files_give_the_same_world(tmp_path, untidy):
    (tmp_path / "world.json").write_bytes(untidy(SAMPLE.read_text()).encode())
    world = World.load(tmp_path / "world.json")
    assert np.array_equal(world.tensor("read", 2), World.load(SAMPLE).tensor("read", 2))
    assert world.evaluate(EVERYONE_READ)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"entities": ["a",]}', "line 1, column 19"),
        (b'{"props": {"dog": [], "dog": []}}', "'dog' twice"),
        ('{"entities": ["é"]}'.encode("cp1252"), "--encoding"),
        (b"[" * 100_000, "nested too deeply"),
        (b"", "not JSON"),
        (b"[]", "must be a table"),
        (b'{"version": 2, "agents": []}', "format version 2"),
        (b'{"relations": {}}', "no key 'relations'"),
        (b'{"entities": "abc"}', "must be a list"),
        (b'{"entities": ["a"], "props": {"dog": ["b"]}}', "'dog' in \"props\" mentions 'b'"),
        (b'{"entities": ["a"], "relns": {"see": ["a", "a"]}}', "list of lists"),
        (b'{"entities": ["a"], "props": {"see": [["a", "a"]]}}', 'belong in "relns"'),
        (b'{"entities": ["a"], "measures": {"age": {"a": "1,5"}}}', "finite number"),
        (b'{"entities": ["a"], "measures": {"age": {"a": NaN}}}', "finite number"),
        (b'{"events": [{"id": "e", "predicate": "run"}]}', "event 1"),
        (b'{"generic": 75}', "at most 1"),
    ],
    ids=range(16),
)
def test_bad_files_are_named(tmp_path, content, message):
    (tmp_path / "world.json").write_bytes(content)
    with pytest.raises(PregroupError, match=f"world.json.*{message}"):
        World.load(tmp_path / "world.json")


def test_damaged_worlds_give_clear_errors():
    rng, opened = random.Random(0), 0
    junk = [None, True, 0, -1.5, 1e999, "", "alice", "1e999999999", [], [[]], ["bob"], {}, {"a": []}, [None]]
    for _ in range(600):
        data = part = copy.deepcopy(DATA)
        while True:
            key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not (isinstance(part[key], dict | list) and part[key] and rng.random() < 0.7):
                break
            part = part[key]
        part[key] = rng.choice(junk)
        try:
            World.from_dict(data).evidence(EVERYONE_READ)
            opened += 1
        except PregroupError:
            pass
    assert 50 < opened < 550


def test_too_large_a_world_is_refused():
    with pytest.raises(PregroupError, match="100,000 entities"):
        World.from_dict({"entities": range(limits.WORLD_ENTITIES + 1)})


@pytest.mark.parametrize(
    ("term", "message"),
    [
        ("none (prop dragon) (prop fly)", "no predicate `fly`"),
        ('reln student "bob" "bob"', "`student` needs 2 participants"),
        ("ratio′> 1 (λz reln part-of-age z bob) (λz reln part-of-age z bob)", "no measure `age`"),
        ("prop student carol", "no entity `carol`"),
        ("prop student x", "x is not bound"),
        ("λx prop student x", r"use answer\(\)"),
        (["true"], r"readings\[0\]"),
    ],
)
def test_what_the_world_lacks_is_named(term, message):
    with pytest.raises(PregroupError, match=message):
        World.from_dict(DATA).evaluate(term)


def test_the_generic_threshold_can_be_set():
    data = {"entities": range(10), "props": {"mosquito": range(10), "infected": [0]}}
    generic = "gen (prop mosquito) (prop infected)"
    assert not World.from_dict(data).evaluate(generic)
    assert World.from_dict(data | {"generic": 0.1}).evaluate(generic)
    assert not World.from_dict(data | {"generic": 0.1}, generic=0.11).evaluate(generic)


def test_tensors_are_dense_or_sparse():
    world = World.from_dict(DATA)
    dense = world.tensor("read", 2)
    assert [[world.entities[n] for n in row] for row in np.argwhere(dense)] == [
        ["alice", "emma"],
        ["bob", "ulysses"],
    ]
    assert np.array_equal(world.tensor("read", 2, sparse=True).toarray(), dense)


@pytest.mark.parametrize(
    ("term", "evidence"),
    [
        (EVERYONE_READ, [("witness", ("alice", "bob")), ("witness", ("emma",))]),
        ("all (prop student) (λx reln read x emma)", [("counterexample", ("bob",))]),
        ("none (prop book) (reln read bob)", [("counterexample", ("ulysses",))]),
        (
            "some (prop alice) (λx all (prop book) (reln read x))",
            [("witness", ()), ("counterexample", ("ulysses",))],
        ),
        ("count= 0 (λy true) (λy some (prop book) (reln read bob)), true", [("witness", ("ulysses",))]),
    ],
)
def test_evidence(term, evidence):
    assert [(step.role, step.members) for step in World.from_dict(DATA).evidence(term)] == evidence


def test_a_context_finds_its_predicate_however_the_term_spells_it():
    world = World.from_dict({"entities": ["ann"], "props": {"can-ice-skate": ["ann"], "ice-skate": []}})
    assert world.evaluate('holds-in can (prop "ice_skate" "ann")')
    sizes = World.from_dict({"entities": ["ann"], "measures": {"for-child-weight": {"ann": 2}}})
    assert sizes.evaluate('reln equal (cardinality (λx reln "part-of-for_child-weight" x "ann")) 2')
