"""Things that one sentence brings in and later ones speak of. Each is bound once, over all of those.

`some R S, φ` is `some R (S, φ)` where φ does not have the variable, so the scope of a `some` that is under
nothing but conjunctions and others of its kind can be stretched.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pregroup import limits
from pregroup.logic.terms.expressions import Application, Builtin, Lambda, Term, Variable, members_of
from pregroup.logic.terms.ontology import both, some


class Sentences:
    """The formulas of an article's sentences so far."""

    def __init__(self) -> None:
        self._formulas: list[Term] = []
        self._homes: dict[str, int | None] = {}
        self._kept: dict[str, int] = {}
        self._indexed = 0

    def add(self, formula: Term) -> None:
        self._formulas.append(formula)

    def keep(self, variable: Variable) -> bool:
        """Let the next sentence use an earlier one's variable, if its scope can be stretched."""
        for number in range(self._indexed, len(self._formulas)):
            formula = self._formulas[number]
            binders = Counter(part.variable for part in formula.walk() if isinstance(part, Lambda))
            outermost = set(_outermost(formula))
            for name, count in binders.items():
                self._homes.setdefault(name, number if count == 2 and name in outermost else None)
        self._indexed = len(self._formulas)
        home = self._homes.get(variable.name)
        if home is not None and len(self._kept) < limits.KEPT_REFERENTS:
            self._kept[variable.name] = home
        return variable.name in self._kept

    def conjuncts(self) -> list[Term]:
        """The article's formula, in which the first part of each sentence `opens` it."""
        if len(self._formulas) == 1:
            return self._formulas
        later: list[Term] = []
        for number, formula in reversed(list(enumerate(self._formulas))):
            names = [name for name in _outermost(formula) if self._kept.get(name) == number]
            restrictors: dict[str, Term] = {}
            later.insert(0, _unbound(formula, names, restrictors) if names else formula)
            for name in reversed(names):
                end = max(n for n, term in enumerate(later, 1) if n == 1 or name in term.free)
                later[:end] = [some(Variable(name), restrictors[name], both(*later[:end]))]
            first, *rest = members_of(later[0])
            later[0] = both(replace(first, opens=True), *rest)
        return later


def _sets(term: Term) -> tuple[Lambda, Lambda] | None:
    match term:
        case Application(Builtin("some"), (Lambda() as restrictor, Lambda() as scope)):
            return restrictor, scope
    return None


def _outermost(term: Term) -> Iterator[str]:
    for member in members_of(term):
        if sets := _sets(member):
            yield sets[0].variable
            for function in sets:
                yield from _outermost(function.body)


def _unbound(term: Term, names: list[str], restrictors: dict[str, Term]) -> Term:
    """A formula without some of its quantifiers. What a restrictor says of its variable alone goes too."""
    members = []
    for member in members_of(term):
        if sets := _sets(member):
            name = sets[0].variable
            restrictor, scope = (_unbound(function.body, names, restrictors) for function in sets)
            if name in names:
                restrictors[name] = both(*(part for part in members_of(restrictor) if part.free == {name}))
                member = both(*(part for part in members_of(restrictor) if part.free != {name}), scope)
            else:
                member = some(Variable(name), restrictor, scope)
        members.append(member)
    return both(*members)
