"""Asking z3 whether some terms can all be true: for a proof that they cannot, or a world where they are."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from pregroup.io.extras import require
from pregroup.logic.entailment.axioms import Axiom
from pregroup.logic.entailment.prover.counting import Bounded, Cardinalities, NeedsCountingError, Witnesses
from pregroup.logic.entailment.prover.encoding import Encoding
from pregroup.logic.entailment.prover.models import facts_in
from pregroup.logic.entailment.prover.shrinking import confirms
from pregroup.logic.entailment.shapes import first_order
from pregroup.logic.terms.contexts import is_context
from pregroup.logic.terms.expressions import Number, Term
from pregroup.logic.terms.ontology import BUILT_IN
from pregroup.logic.worlds.demands import needs

# z3's measure of work, which unlike time is the same on every machine. Each round allows more.
_EFFORT = 100_000
_GROWTH = 2
# A round reads a model only if it has no more than a thing for so much effort, so small ones come first.
_EFFORT_FOR_A_THING = 10_000
_threads = threading.local()


class Outcome(NamedTuple):
    """`possible` is None if time ran out. A proof has the axioms that it `used`."""

    possible: bool | None
    used: tuple[Axiom, ...] = ()
    facts: dict[str, Any] | None = None


class Search:
    """Searches that share a bound on their processor time. Each of `names` has one bearer."""

    def __init__(self, seconds: float) -> None:
        self._z3, self._left, self.names = require("z3", "entail"), seconds, frozenset[str]()
        if not hasattr(_threads, "context"):
            _threads.context = self._z3.Context()

    def decide(
        self, claims: Sequence[Term], axioms: Sequence[Axiom], *, confirm: bool = False, share: float = 1
    ) -> Outcome:
        """Whether the claims and the axioms can all be true. With `confirm`, a `World` must show it.

        It takes no more than a `share` of the time that is left.
        """
        start = time.thread_time()
        outcome = self._decide(claims, axioms, confirm, start + share * self._left)
        self._left -= time.thread_time() - start
        return outcome

    def _decide(
        self, claims: Sequence[Term], axioms: Sequence[Axiom], confirm: bool, deadline: float
    ) -> Outcome:
        stated = [*claims, *(axiom.term for axiom in axioms)]
        terms = [first_order(term) for term in stated]
        for encoding, script, effort in self._attempts(terms, len(claims)):
            if (left := deadline - time.thread_time()) <= 0:
                break
            z3 = self._z3
            # A context is costly to make, but cannot have two finite sorts of one name.
            context = z3.Context() if isinstance(encoding, Bounded) else _threads.context
            solver = z3.SimpleSolver(ctx=context)
            # Left to itself, z3 catches Ctrl-C and answers that it does not know.
            solver.set(ctrl_c=False, rlimit=min(effort, 2**31), timeout=min(int(1000 * left) + 1, 2**31))
            solver.from_string(script)
            switches = [z3.Bool(f"use{n}", context) for n in range(len(axioms))]
            answer = solver.check(*switches)
            if answer == z3.unsat and not isinstance(encoding, Bounded):
                core = {switch.get_id() for switch in solver.unsat_core()}
                return Outcome(
                    False, tuple(a for a, s in zip(axioms, switches, strict=True) if s.get_id() in core)
                )
            if answer == z3.sat and not isinstance(encoding, Cardinalities):
                if not confirm:
                    return Outcome(True)
                if (
                    facts := facts_in(
                        solver.model(), encoding, _inner_predicates(stated), effort // _EFFORT_FOR_A_THING
                    )
                ) and confirms(facts, stated):
                    return Outcome(True, facts=facts)
        return Outcome(None)

    def _attempts(self, terms: list[Term], claims: int) -> Iterator[tuple[Encoding, str, int]]:
        """By turns, a search of all worlds and one of small worlds, each longer than the last."""
        try:
            unbounded: Encoding = Witnesses(terms, self.names)
            script = _script(unbounded, terms, claims)
        except NeedsCountingError:
            unbounded = Cardinalities(terms, self.names)
            script = _script(unbounded, terms, claims)
        numbers = {part.value for term in terms for part in term.walk() if isinstance(part, Number)}
        for turn in count(1):
            effort = _EFFORT * _GROWTH ** (turn - 1)
            yield unbounded, script, effort
            most = (int(sum(map(abs, numbers))) + 2) * turn
            # Copies of a thing are not equal to it, so a world of single things is tried too.
            for kinds, copies in [(2 * turn, most), (2 * turn + 1, most), (2 * turn + 2, 1)]:
                bounded = Bounded(terms, self.names, kinds, copies)
                yield bounded, _script(bounded, terms, claims), effort


def _inner_predicates(terms: list[Term]) -> set[str]:
    """The predicates that each context would have if it stood alone."""
    contexts = (part for term in terms for part in term.walk() if is_context(part))
    return {
        atom.predicate
        for part in contexts
        for atom in needs(first_order(part))[0]
        if (atom.predicate, len(atom.arguments)) not in BUILT_IN
    }


def _script(encoding: Encoding, terms: list[Term], claims: int) -> str:
    formulas = [encoding.formula(term, {}) for term in terms]
    lines = [encoding.preamble(), *(f"(assert {formula})" for formula in formulas[:claims])]
    for number, axiom in enumerate(formulas[claims:]):
        lines.append(f"(declare-const use{number} Bool) (assert (=> use{number} {axiom}))")
    return "\n".join(lines)
