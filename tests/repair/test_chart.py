import math
import random

from pregroup.grammar import Type, reduce
from pregroup.repair import weights
from pregroup.repair.agreement import form_of, join
from pregroup.repair.categories import categories
from pregroup.repair.chart import Candidate, cheapest
from pregroup.repair.readings import Reading

READINGS = [
    Reading(*written.split())
    for written in ("NNS head", "NNS head", "NN modifier", "JJ", "RB", "IN case", "CC",
                    "WP", "MD", "VB transitive", "VB intransitive", "VB clause")
]  # fmt: skip


def every_reduction(words, start, end):
    """(cost, state, form) for each way to reduce a stretch, with no chart and no pruning."""
    if end == start + 1:
        return [(word.cost, word.state, word.form) for word in words[start]]
    found = []
    for middle in range(start + 1, end):
        rights = every_reduction(words, middle, end)
        for left in every_reduction(words, start, middle):
            for right in rights:
                for taker, taken, on_right in ((left, right, True), (right, left, False)):
                    slot = taker[1].slot
                    if slot and (slot.on_right, slot.phrase) == (on_right, taken[1].phrase):
                        forms = (taker[2], taken[2]) if slot.yields else (taken[2], taker[2])
                        if joined := join(slot.relation, *forms):
                            found.append((taker[0] + taken[0] + joined[0], taker[1].filled, joined[1]))
    return found


def test_it_finds_the_cheapest_reduction_and_the_plain_reducer_accepts_its_types(monkeypatch):
    monkeypatch.setattr(weights, "NEW_ARC", 0)
    monkeypatch.setattr(weights, "DISTANCE", 0)
    generator, reduced = random.Random(0), 0
    for _ in range(150):
        size = generator.randint(2, 5)
        typed = {}
        words = [[] for _ in range(size)]
        for word in words:
            for reading in generator.sample(READINGS, 4):
                for category in categories(reading):
                    form = form_of(reading, "word", "word", passive=False)
                    word.append(Candidate(generator.random(), reading, category.state, form))
                    typed[word[-1]] = category.type
        best = cheapest(words, lambda phrase, _: 0 if phrase == "s" else math.inf, math.inf, [-1] * size)
        costs = [cost for cost, state, _ in every_reduction(words, 0, size) if state.phrase == "s"]
        assert (best is None) == (not costs)
        if best:
            reduced += 1
            assert math.isclose(best.cost, min(costs))
            assert reduce([typed[word] for word in best.chosen], "s")
            assert sorted([best.root, *(arc.dependent for arc in best.arcs)]) == list(range(size))
    assert reduced > 50


def test_the_rules_spell_the_textbook_types():
    assert {Type("n.r n s.l n"), Type("n.r n n.l.l s.l")} <= {
        found.type for found in categories(Reading("WP"))
    }
    assert Type("n.r s s.l n") in {found.type for found in categories(Reading("MD"))}
