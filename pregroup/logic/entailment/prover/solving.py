"""Asking z3 whether some terms can all be true: for a proof that they cannot, or a world where they are."""

import threading
import time
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from pregroup.io.extras import require
from pregroup.logic.entailment.axioms import Axiom
from pregroup.logic.entailment.prover.counting import Bounded, Cardinalities, NeedsCountingError, Witnesses
from pregroup.logic.entailment.prover.encoding import Encoding
from pregroup.logic.entailment.prover.models import Model, model_of
from pregroup.logic.entailment.shapes import first_order
from pregroup.logic.terms.expressions import Number, Term

# z3's measure of work, which unlike time is the same on every machine. Each round allows more.
_EFFORT = 100_000
_GROWTH = 2
# So few claims are simply asserted, which lets z3 cancel what they share, and all count as needed.
_FEW = 3
_threads = threading.local()


class Outcome(NamedTuple):
    """`possible` is None if time ran out. A proof has the axioms that it `used`, the places of the claims
    that it `needed`, and the number of `rounds` that it took.
    """

    possible: bool | None
    used: tuple[Axiom, ...] = ()
    model: Model | None = None
    needed: frozenset[int] = frozenset()
    rounds: int = 0


class Search:
    """Searches that share a bound on their processor time. Each of `names` has one bearer."""

    def __init__(self, seconds: float) -> None:
        self._z3, self._left, self.names = require("z3", "entail"), seconds, frozenset[str]()
        if not hasattr(_threads, "context"):
            _threads.context = self._z3.Context()

    def decide(
        self,
        claims: Sequence[Term],
        axioms: Sequence[Axiom],
        *,
        confirm: bool = False,
        share: float = 1,
        rounds: int | None = None,
    ) -> Outcome:
        """Whether the claims and the axioms can all be true. With `confirm`, a `World` must show it.

        It takes no more than a `share` of the time that is left, and no more than so many `rounds`.
        """
        kept, clock = (1 - share) * self._left, time.thread_time()
        stated = [*claims, *(axiom.term for axiom in axioms)]
        terms = [first_order(term) for term in stated]
        firm, outcome = len(claims) if len(claims) <= _FEW else 0, Outcome(None)
        for encoding, script, turn in self._attempts(terms, firm):
            if (left := self._left - kept - (time.thread_time() - clock)) <= 0 or turn == rounds:
                break
            z3, bounded = self._z3, isinstance(encoding, Bounded)
            # A small world costs more to take in with each premise. A round has three searches of those,
            # so the one of all worlds grows faster.
            effort = _EFFORT * _GROWTH**turn * (max(1, len(claims) - 1) if bounded else _GROWTH**turn)
            # A context is costly to make, but one that has held a finite sort or a long search stays slow.
            context = z3.Context() if bounded or effort > _EFFORT else _threads.context
            solver = z3.SimpleSolver(ctx=context)
            # Left to itself, z3 catches Ctrl-C and answers that it does not know.
            solver.set(ctrl_c=False, rlimit=min(effort, 2**31), timeout=min(int(1000 * left) + 1, 2**31))
            solver.from_string(script)
            switches = [z3.Bool(f"use{n}", context) for n in range(firm, len(terms)) if not bounded]
            answer = solver.check(*switches)
            if answer == z3.unsat and not bounded:
                core = {switch.get_id() for switch in solver.unsat_core()}
                places = [*range(firm), *(at for at, on in enumerate(switches, firm) if on.get_id() in core)]
                used = tuple(axioms[at - len(claims)] for at in places if at >= len(claims))
                needed = frozenset(at for at in places if at < len(claims))
                outcome = Outcome(False, used, None, needed, turn + 1)
                break
            if answer == z3.sat and not isinstance(encoding, Cardinalities):
                model = model_of(solver.model(), encoding, stated, effort) if confirm else None
                if not confirm or (model and model.confirms(stated)):
                    outcome = Outcome(True, model=model)
                    break
        self._left -= time.thread_time() - clock
        return outcome

    def _attempts(self, terms: list[Term], firm: int) -> Iterator[tuple[Encoding, str, int]]:
        """By turns, a search of all worlds and one of small worlds, each longer than the last."""
        try:
            unbounded: Encoding = Witnesses(terms, self.names)
            script = _script(unbounded, terms, firm)
        except NeedsCountingError:
            unbounded = Cardinalities(terms, self.names)
            script = _script(unbounded, terms, firm)
        numbers = {part.value for term in terms for part in term.walk() if isinstance(part, Number)}
        # No world is smaller than its numbers and, as a rule, its names.
        apart = max(0, len(unbounded.constants) + len(self.names) - 2)
        for turn in count(1):
            yield unbounded, script, turn - 1
            most = (int(sum(map(abs, numbers))) + 2) * turn
            # Copies of a thing are not equal to it, so a world of single things is tried too.
            for kinds, copies in [(2 * turn, most), (2 * turn + 1, most), (2 * turn + 2, 1)]:
                bounded = Bounded(terms, self.names, apart + kinds, copies)
                yield bounded, _script(bounded, terms, len(terms)), turn - 1


def _script(encoding: Encoding, terms: list[Term], firm: int) -> str:
    """After the `firm` ones, each term has a switch, so that a proof shows whether it is needed."""
    formulas = [encoding.formula(term, {}) for term in terms]
    lines = [encoding.preamble(), *(f"(assert {formula})" for formula in formulas[:firm])]
    for number, formula in enumerate(formulas[firm:], firm):
        lines.append(f"(declare-const use{number} Bool) (assert (=> use{number} {formula}))")
    return "\n".join(lines)
