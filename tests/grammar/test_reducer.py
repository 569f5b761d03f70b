import itertools
import math
import random

import pytest

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar import Order, SimpleType, Type, closest, count_reductions, reduce, reductions
from pregroup.grammar.reduction.chart import Chart

ORDER = Order(["p <= n"])


def below(lower, upper):
    return lower == upper or (lower, upper) == ("p", "n")


def leq(x, y):
    return x.z == y.z and (below(y.atom, x.atom) if x.z % 2 else below(x.atom, y.atom))


def residues(wires):
    """Every (remaining wires, cups) that contracting neighbours can reach, by trying them in all orders."""
    seen = {(tuple(range(len(wires))), frozenset())}
    agenda = list(seen)
    for rest, cups in agenda:
        for at, (left, right) in enumerate(itertools.pairwise(rest)):
            if leq(wires[left], SimpleType(wires[right].atom, wires[right].z - 1)):
                state = (rest[:at] + rest[at + 2 :], cups | {(left, right)})
                if state not in seen:
                    seen.add(state)
                    agenda.append(state)
    return seen


def brute_force(types, goal):
    wires = [factor for type in types for factor in type]
    return {
        (tuple(sorted(cups)), rest)
        for rest, cups in residues(wires)
        if len(rest) == len(goal)
        and all(leq(wires[wire], wanted) for wire, wanted in zip(rest, goal, strict=True))
    }


def random_words(rng, goal):
    """The goal with pairs put in, now and then spoiled, and cut into words."""
    wires = list(goal)
    for _ in range(rng.randint(0, 5)):
        atom, z, at = rng.choice("nnnnps"), rng.choice([-2, -1, -1, 0, 0, 1]), rng.randint(0, len(wires))
        wires[at:at] = [SimpleType(atom, z), SimpleType(rng.choice([atom, atom, atom, "n"]), z + 1)]
    if wires and rng.random() < 0.3:
        wires[rng.randrange(len(wires))] = SimpleType(rng.choice("nps"), rng.randint(-1, 1))
    cuts = sorted(rng.choices(range(len(wires) + 1), k=3))
    return [Type(wires[start:end]) for start, end in itertools.pairwise([0, *cuts, len(wires)])]


def test_agrees_with_brute_force():
    rng = random.Random(0)
    counts = []
    for _ in range(1200):
        goal = Type(rng.choice(["n", "n", "s", "1", "n.r s", "p"]))
        types = random_words(rng, goal)
        expected = brute_force(types, goal)
        found = [(reduction.cups, reduction.open) for reduction in reductions(types, goal, ORDER)]
        assert sorted(found) == sorted(expected), types
        assert count_reductions(types, goal, ORDER) == len(expected)
        counts.append(len(expected))
    assert counts.count(0) > 100 and sum(count > 1 for count in counts) > 20


def test_the_closest_wiring_leaves_the_fewest_wires():
    rng = random.Random(1)
    for _ in range(500):
        types = [*random_words(rng, Type("s")), *random_words(rng, Type(rng.choice(["1", "n"])))[:2]]
        wires = [factor for type in types for factor in type]
        reachable = residues(wires)
        best = closest(types, "s", ORDER)
        assert (tuple(sorted(best.open + best.left)), frozenset(best.cups)) in reachable
        assert len(best.left) == min(
            len(rest) - any(wires[wire] == ("s", 0) for wire in rest) for rest, _ in reachable
        )


def test_weighted_readings_come_cheapest_first_and_miss_none():
    rng = random.Random(2)
    lexicon = [Type(text) for text in ["n", "n n.l", "n.r s", "n.r s n.l", "n.r n n.l", "s.r s", "1"]]

    def cup_cost(left, right):
        return math.inf if right.word - left.word > 3 else (right.word - left.word) / 8

    readings = 0
    for _ in range(40):
        candidates = [rng.sample(lexicon, 3) for _ in range(5)]
        expected = []
        for choices in itertools.product(range(3), repeat=5):
            types = [word[choice] for word, choice in zip(candidates, choices, strict=True)]
            owners = [word for word, type in enumerate(types) for _ in type]
            for cups, _ in brute_force(types, Type("s")):
                spans = [owners[right] - owners[left] for left, right in cups]
                if max(spans) <= 3:
                    expected.append((sum(spans) / 8, choices, cups))
        chart = Chart(candidates, "s", cup_cost=cup_cost)
        found = [(reading.cost, reading.choices, reading.cups) for reading in chart]
        assert sorted(found) == sorted(expected)
        assert [cost for cost, _, _ in found] == sorted(cost for cost, _, _ in expected)
        assert chart.count() == len(expected)
        readings += len(found)
    assert readings > 30


def test_a_string_that_a_greedy_reducer_fails_on():
    assert reduce(["s n.l", "n", "n.r n"]).cups == ((1, 4), (2, 3))


def test_one_string_of_types_is_one_word():
    assert reduce("n n.r s").cups == closest(Type("n n.r s n")).cups == ((0, 1),)


def test_a_goal_may_need_an_expansion():
    found = reduce(["n"], "n s s.l")
    assert (found.open, found.caps) == ((0,), ((1, 2),))
    assert reduce(["n"], "n s.l s") is None


def test_prepositional_phrases_attach_in_catalan_many_ways():
    assert count_reductions(["n", *["n.r n n.l", "n"] * 30], "n") == math.comb(60, 30) // 31


def test_a_long_and_very_ambiguous_string_is_listed_lazily():
    types = ["n", *["n.r n n.l", "n"] * 999]
    assert len({reduction.cups for reduction in itertools.islice(reductions(types, "n"), 3)}) == 3
    assert closest([*types, "s.l"], "n").left == (3997,)


def test_limits(monkeypatch):
    with pytest.raises(PregroupError, match="wires in all"):
        reduce([Type("n " * 1000)] * 21)
    monkeypatch.setattr(limits, "REDUCTION_STEPS", 1000)
    with pytest.raises(PregroupError, match="too ambiguous"):
        count_reductions(["n", *["n.r n n.l", "n"] * 30], "n")
