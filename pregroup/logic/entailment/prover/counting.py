"""Three ways to count a set for the solver: by naming members, by its cardinality, and in a bounded world."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from math import ceil, floor

from pregroup.logic.entailment.prover.encoding import Encoding, Scope, applied, declared
from pregroup.logic.terms.expressions import Lambda, Term

# More members than this are counted, and not named one by one.
_WITNESSES = 3
# Each member repeats its set, so counts within counts are spelled out only up to so many parts.
_SPELLED_PARTS = 5_000
# The laws of subsets take two sets at a time, and those of sums three, so they are stated only among so few.
_COMPARED_SETS = 40
_SUMMED_SETS = 5
# A formula is repeated for its variables' values up to so many times. No time bound stops z3 reading it.
_CASES = 1_500
_VARIABLE = re.compile(r"\b(?:[vax][0-9]*|e)\b")


class NeedsCountingError(Exception):
    """A term has a proportion, or a number too large to spell out."""


class Witnesses(Encoding):
    """First-order logic: "at least two" is two different members. Its proofs and models are exact."""

    _spelled = 0

    def compare(self, members: Lambda, comparison: str, bound: Fraction, scope: Scope) -> str:
        reaches = self._at_least(members, ceil(bound), scope) if comparison in "≥<=" else ""
        exceeds = self._at_least(members, floor(bound) + 1, scope) if comparison in ">≤=" else ""
        if comparison == "=":
            return f"(and {reaches} (not {exceeds}))"
        return reaches or exceeds if comparison in "≥>" else f"(not {reaches or exceeds})"

    def count(self, members: Lambda, scope: Scope) -> str:
        raise NeedsCountingError

    def _at_least(self, members: Lambda, number: int, scope: Scope) -> str:
        self._spelled += number * members.size
        if number > _WITNESSES or self._spelled > _SPELLED_PARTS:
            raise NeedsCountingError
        if number < 2:
            return self.exists(members, scope) if number == 1 else "true"
        variables = [f"v{len(scope)}_{n}" for n in range(number)]
        claims = [applied("distinct", variables), *(self.member(members, v, scope) for v in variables)]
        return f"(exists {declared(variables)} {applied('and', claims)})"


class _Sets(Encoding):
    """Each counted set is defined once, with the variables that it depends on as parameters."""

    def __init__(self, terms: Iterable[Term], names: Iterable[str]) -> None:
        super().__init__(terms, names)
        self.sets: dict[str, tuple[int, int]] = {}

    def count(self, members: Lambda, scope: Scope) -> str:
        outer = [name for name in sorted(members.free) if scope[name] not in self.names.values()]
        inner = {name: scope[name] for name in members.free} | {name: f"a{n}" for n, name in enumerate(outer)}
        body = self.member(members, "x", inner)
        if body not in self.sets:
            number, parameters = len(self.sets), [inner[name] for name in outer]
            self.sets[body] = number, len(outer)
            self.definitions.append(f"(define-fun in{number} {declared([*parameters, 'x'])} Bool {body})")
            self.definitions.append(self.size(number, parameters))
        return f"(to_real {applied(f'size{self.sets[body][0]}', [scope[name] for name in outer])})"

    def size(self, number: int, parameters: list[str]) -> str:
        """The declaration of a set's size."""
        raise NotImplementedError


class _Set:
    """One use of a counted set in a law, with parameters of its own."""

    def __init__(self, number: int, arity: int, letter: str) -> None:
        self._number, self.parameters = number, [f"{letter}{n}" for n in range(arity)]
        self.size = applied(f"size{number}", self.parameters)

    def has(self, thing: str) -> str:
        return applied(f"in{self._number}", [*self.parameters, thing])


def _for_all(law: str, *sets: _Set) -> str:
    if not (variables := [variable for each in sets for variable in each.parameters]):
        return law
    pattern = " ".join(each.size for each in sets if each.parameters)
    return f"(forall {declared(variables)} (! {law} :pattern ({pattern})))"


def _always(claim: str) -> str:
    return f"(forall ((x Thing)) {claim})"


class Cardinalities(_Sets):
    """A size is an integer that obeys some laws of finite sets. Its proofs hold; its models may not."""

    def size(self, number: int, parameters: list[str]) -> str:
        return f"(declare-fun size{number} ({' Thing' * len(parameters)}) Int)"

    def laws(self) -> list[str]:
        laws = super().laws()
        for shape in self.sets.values():
            a = _Set(*shape, "a")
            one = f"(exists ((x Thing)) {a.has('x')})"
            two = f"(exists ((x Thing) (y Thing)) (and (distinct x y) {a.has('x')} {a.has('y')}))"
            law = f"(and (>= {a.size} 0) (= (> {a.size} 0) {one}) (= (> {a.size} 1) {two}))"
            laws.append(_for_all(law, a))
        for first, second in permutations(list(self.sets.values())[:_COMPARED_SETS], 2):
            a, b = _Set(*first, "a"), _Set(*second, "b")
            within, covers = (_always(f"(=> {p.has('x')} {q.has('x')})") for p, q in ((a, b), (b, a)))
            law = f"(=> {within} (or (< {a.size} {b.size}) (and (= {a.size} {b.size}) {covers})))"
            laws.append(_for_all(law, a, b))
        closed = [_Set(*shape, "") for shape in self.sets.values() if not shape[1]]
        for whole in closed if len(closed) <= _SUMMED_SETS else ():
            for a, b in combinations([each for each in closed if each is not whole], 2):
                either, total = f"(or {a.has('x')} {b.has('x')})", f"(+ {a.size} {b.size})"
                apart = _always(f"(and (=> {either} {whole.has('x')}) (not (and {a.has('x')} {b.has('x')})))")
                cover = _always(f"(=> {whole.has('x')} {either})")
                laws += [f"(=> {apart} (<= {total} {whole.size}))", f"(=> {cover} (>= {total} {whole.size}))"]
        return laws


class Bounded(_Sets):
    """A world of so many `kinds` of thing, with up to `copies` alike of each. It proves nothing."""

    def __init__(self, terms: Iterable[Term], names: Iterable[str], kinds: int, copies: int) -> None:
        super().__init__(terms, names)
        self._kinds, self._copies = [f"k{n}" for n in range(kinds)], copies
        self.sort = f"(declare-datatypes ((Thing 0)) (({' '.join(f'({kind})' for kind in self._kinds)})))"
        self.definitions.append("(declare-fun copies (Thing) Int)")

    def bind(self, quantifier: str, variables: Sequence[str], body: str) -> str:
        """A case for each kind, since z3 is slow to find them. A macro lets it share what they repeat."""
        for variable in reversed(variables):
            name, outer = f"case{len(self.definitions)}", sorted(set(_VARIABLE.findall(body)) - {variable})
            if len(self._kinds) ** (len(outer) + 1) > _CASES:
                body = super().bind(quantifier, [variable], body)
                continue
            self.definitions.append(f"(define-fun {name} {declared([variable, *outer])} Bool {body})")
            cases = [applied(name, [kind, *outer]) for kind in self._kinds]
            body = applied("or" if quantifier == "exists" else "and", cases)
        return body

    def size(self, number: int, parameters: list[str]) -> str:
        counts = [f"(ite {applied(f'in{number}', [*parameters, k])} (copies {k}) 0)" for k in self._kinds]
        return f"(define-fun size{number} {declared(parameters)} Int {applied('+', ['0', *counts])})"

    def laws(self) -> list[str]:
        return [
            *super().laws(),
            *(f"(<= 1 (copies {kind}) {self._copies})" for kind in self._kinds),
            *(f"(= (copies {symbol}) 1)" for symbol in (*self.names.values(), *self.constants.values())),
            *(f"(=> (number {kind}) (= (copies {kind}) 1))" for kind in self._kinds if self.has_numbers),
        ]
