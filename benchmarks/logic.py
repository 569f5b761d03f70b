"""Logical forms: speed beside nltk.sem, and a chain of quantifiers at scale.

    python benchmarks/logic.py [speed] [scale]

`speed` needs nltk. Times are CPU seconds.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np

from pregroup import logic

# Each sentence, and its surface reading as nltk writes it.
TWO_QUANTIFIERS = {
    "Every student read a book.": "all x.(student(x) -> exists y.(book(y) & read(x,y)))",
    "Some student read every book.": "exists x.(student(x) & all y.(book(y) -> read(x,y)))",
    "No teacher likes a student.": "-exists x.(teacher(x) & exists y.(student(y) & like(x,y)))",
}
THREE_QUANTIFIERS = {
    "Every student likes a teacher who read a book.": (
        "all x.(student(x) -> exists y.(teacher(y) & exists z.(book(z) & read(y,z)) & like(x,y)))"
    ),
    "Every teacher likes a student who read every book.": (
        "all x.(teacher(x) -> exists y.(student(y) & all z.(book(z) -> read(y,z)) & like(x,y)))"
    ),
}
CHAINS = {
    "chain": "all (λx true) (λx most (λy reln like x y) (λy some (λz true) (λz reln read y z)))",
    "prenex": "most (λx true) (λx some (λy true) (λy count≥ 3 (λz true) (λz reln like x y, reln read y z)))",
    "triangle": "all (λx true) (λx most (λy reln like x y) (λy some (λz reln read y z) (λz reln read x z)))",
}


def timed(work: Callable[..., Any], *arguments: Any, repeats: int = 1) -> tuple[Any, float]:
    """The result, and the least time."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work(*arguments)
        times.append(time.process_time() - start)
    return result, min(times)


def random_world(size: int, density: float) -> dict[str, Any]:
    rng, names = np.random.default_rng(0), [f"t{n}" for n in range(size)]
    relations = {name: np.argwhere(rng.random((size, size)) < density).tolist() for name in ("read", "like")}
    return {
        "entities": names,
        "props": {kind: names[n::3] for n, kind in enumerate(("student", "teacher", "book"))},
        "relns": {name: [(names[a], names[b]) for a, b in rows] for name, rows in relations.items()},
    }


def searched_world(size: int) -> dict[str, Any]:
    """Everything is of every kind, and a search for a witness or a counterexample seldom ends early."""
    names = [f"t{n}" for n in range(size)]
    return {
        "entities": names,
        "props": dict.fromkeys(("student", "teacher", "book"), names),
        "relns": {"read": [(name, name) for name in names], "like": []},
    }


def speed() -> None:
    """nltk stops at the first witness or counterexample, so its time depends much on the world.

    It refuses three nested quantifiers over more than 100 entities.
    """
    from nltk.sem import Assignment, Expression, Model, Valuation

    for title, data, sentences in [
        ("200 entities, a full search", searched_world(200), TWO_QUANTIFIERS),
        ("200 entities, random facts", random_world(200, 0.1), TWO_QUANTIFIERS),
        ("100 entities, random facts", random_world(100, 0.2), THREE_QUANTIFIERS),
    ]:
        print(title)
        world, domain = logic.World.from_dict(data), set(data["entities"])
        model = Model(
            domain, Valuation([(k, set(rows)) for k, rows in (data["props"] | data["relns"]).items()])
        )
        totals = np.zeros(3)
        for sentence, formula in sentences.items():
            readings = logic.readings(sentence)
            ours, our_time = timed(world.evaluate, readings[0], repeats=50)
            # A term keeps its analysis, though never its value, so a new one costs more.
            first_time = min(timed(world.evaluate, readings[0])[1] for _ in range(20))
            theirs, their_time = timed(
                model.satisfy, Expression.fromstring(formula), Assignment(domain), repeats=3
            )
            assert ours == theirs, sentence
            totals += (our_time, first_time, their_time)
            print(
                f"  {sentence:52}{ours!s:6}{1e3 * our_time:5.2f} ms  nltk {1e3 * their_time:6.2f} ms", end=""
            )
            print(f"{their_time / our_time:9,.1f} times as fast")
        print(f"  in all: {totals[2] / totals[0]:,.0f} times as fast, {totals[2] / totals[1]:,.0f} at first")


def scale() -> None:
    for size, density in ((2_000, 0.01), (2_000, 0.25)):
        data = random_world(size, density)
        world, loading = timed(logic.World.from_dict, data)
        print(f"{size:,} entities, {sum(map(len, data['relns'].values())):,} facts: read in {loading:.2f} s")
        for name, term in CHAINS.items():
            value, seconds = timed(world.evaluate, term, repeats=2)
            tracemalloc.start()
            world.evaluate(term)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"  {name:10}{value!s:6}{seconds:6.2f} s{peak / 2**20:6.0f} MiB")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("speed", "scale"):
        {"speed": speed, "scale": scale}[part]()
