"""The prover on terms, against brute force over every small world."""

import operator
import os
import random
import signal
import threading
from itertools import combinations, product

import pytest

from pregroup import PregroupError
from pregroup.logic import entails, read_term

pytest.importorskip("z3")

# Each quantifier as a test on |R ∩ S| and |R|.
QUANTIFIERS = {
    "some": lambda n, whole: n > 0,
    "none": lambda n, whole: n == 0,
    "all": operator.eq,
    "two": lambda n, whole: n == 2,
    "most": lambda n, whole: 2 * n > whole,
    "few": lambda n, whole: 2 * n < whole,
    "count≥ 2": lambda n, whole: n >= 2,
    "count< 3": lambda n, whole: n < 3,
    "count> 4": lambda n, whole: n > 4,
    "ratio≥ 0.5": lambda n, whole: 2 * n >= whole > 0,
}
SETS = {
    "true": lambda p, q: True,
    "prop pp x": lambda p, q: p,
    "prop qq x": lambda p, q: q,
    "prop pp x, prop qq x": lambda p, q: p and q,
    "count= 0 (λy true) (λy prop qq x)": lambda p, q: not q,
}
KINDS = list(product([False, True], repeat=2))
WORLDS = [sizes for sizes in product(range(7), repeat=4) if any(sizes)]


def claim(chooser):
    """A term, and the worlds in which it is true."""
    quantifier, restrictor, scope = map(chooser.choice, (list(QUANTIFIERS), list(SETS)[:3], list(SETS)[1:]))
    whole = [SETS[restrictor](*kind) for kind in KINDS]
    part = [inside and SETS[scope](*kind) for inside, kind in zip(whole, KINDS, strict=True)]
    test = QUANTIFIERS[quantifier]
    true = {w for w in WORLDS if test(sum(map(operator.mul, w, part)), sum(map(operator.mul, w, whole)))}
    return read_term(f"{quantifier} (λx {restrictor}) (λx {scope})"), true


def test_labels_agree_with_brute_force():
    chooser, seen = random.Random(0), set()
    for _ in range(60):
        (first, a), (second, b), (hypothesis, c) = claim(chooser), claim(chooser), claim(chooser)
        expected = "entailment" if a & b <= c else "neutral" if a & b & c else "contradiction"
        expected = expected if a & b else "inconsistent"
        assert entails([first, second], hypothesis).label == expected, (first, second, hypothesis)
        seen.add(expected)
    assert len(seen) == 4


def test_a_counter_model_has_the_premises_true_and_the_hypothesis_false():
    premise = read_term("all (λx prop pp x) (λx some (λy prop qq y) (λy reln rr x y))")
    hypothesis = read_term("some (λy prop qq y) (λy all (λx prop pp x) (λx reln rr x y))")
    answer = entails([premise, read_term("some (λx prop pp x) (λx true)")], hypothesis)
    assert (answer.label, answer.world.evaluate(premise), answer.world.evaluate(hypothesis)) == (
        "neutral",
        True,
        False,
    )
    assert len(answer.facts["relns"]["rr"]) == len(answer.facts["props"]["pp"]) <= 3
    assert entails([hypothesis], premise).world is None


def test_large_numbers_are_counted():
    premise = read_term("count= 3000 (λx prop pp x) (λx prop qq x)")
    assert entails([premise], read_term("count> 2999 (λx prop pp x) (λx true)")).label == "entailment"
    assert entails([premise], read_term("count< 3000 (λx prop qq x) (λx true)")).label == "contradiction"
    answer = entails([premise], read_term("count> 3000 (λx prop pp x) (λx true)"))
    assert answer.label == "neutral" and answer.world.evaluate(premise)


ENDLESS = [
    "all (λx true) (λx some (λy true) (λy reln rr x y))",
    "none (λx true) (λx reln rr x x)",
    "all (λx true) (λx all (λy reln rr x y) (λy all (λz reln rr y z) (λz reln rr x z)))",
]


def test_ctrl_c_during_a_search_interrupts(monkeypatch):
    z3 = pytest.importorskip("z3")
    check, timer = z3.Solver.check, threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))

    def first_check(solver, *switches):
        monkeypatch.undo()
        solver.set(rlimit=0, timeout=1000)
        # Thirteen pigeons in twelve holes keep it busy until the signal comes.
        pigeons = [[z3.Bool(f"p{a}_{b}", solver.ctx) for b in range(12)] for a in range(13)]
        solver.add(*map(z3.Or, pigeons))
        solver.add(
            *(z3.Not(z3.And(pair)) for hole in zip(*pigeons, strict=True) for pair in combinations(hole, 2))
        )
        timer.start()
        return check(solver, *switches)

    monkeypatch.setattr(z3.Solver, "check", first_check)
    with pytest.raises(KeyboardInterrupt):
        entails(ENDLESS, read_term("some (λx prop pp x) (λx true)"), timeout=1)
    timer.cancel()


def test_what_only_an_infinite_world_refutes_is_undecided_at_the_bound():
    answer = entails(ENDLESS, read_term("some (λx prop pp x) (λx true)"), timeout=0.1)
    assert (answer.label, answer.world) == ("undecided", None) and "0.1 s" in answer.note


def test_inconsistent_premises_are_pointed_out():
    answer = entails(
        ["some (λx prop pp x) (λx true)", "none (λx prop pp x) (λx true)"], read_term('prop qq "a"')
    )
    assert not answer and answer.label == "inconsistent" and "contradict each other" in answer.note


def test_a_proof_lists_only_the_axioms_that_it_needs():
    needed, idle = (f"all (λx prop pp x) (λx prop {name} x)" for name in ("qq", "ss"))
    answer = entails([read_term('prop pp "a"')], read_term('prop qq "a"'), axioms=[idle, needed])
    assert [axiom.term for axiom in answer.axioms] == [read_term(needed)]


def test_a_name_cannot_reach_the_solver_as_code():
    odd = read_term('prop "p) (assert false" "a"')
    assert entails([odd], read_term('prop qq "a"')).label == "neutral"


@pytest.mark.parametrize(
    ("premises", "options", "message"),
    [
        ([read_term("λx prop pp x")], {}, "premise 1: the term has type e → t"),
        ([read_term("prop pp x")], {}, "premise 1: the variable x is not bound"),
        ([read_term("true")] * 101, {}, "100 premises at most"),
        ([], {"timeout": 0}, "time bound"),
        ([], {"timeout": "2"}, "time bound"),
        ([""], {}, "premise 1: the text is empty"),
    ],
)
def test_bad_input_is_named(premises, options, message):
    with pytest.raises(PregroupError, match=message):
        entails(premises, read_term("true"), **options)
