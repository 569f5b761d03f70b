"""Type inference by unification.

A word is typed afresh at each use, since one lemma may be both a property and a relation, but it must
take only entities. What nothing decides is `t` for the result of a word, and otherwise `e`.
"""

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.logic.terms.expressions import Application, Builtin, Constant, Junction, Lambda, Term, Variable
from pregroup.logic.terms.ontology import SIGNATURES, Type


def infer(term: Term) -> str:
    """The type of a term, printed."""
    solver = _Solver()
    found = solver.type_of(term, {name: solver.fresh() for name in term.free})
    for word, type_ in solver.words:
        solver.settle(word, type_)
    return solver.show(found)


def _place(term: Term) -> str:
    text = str(term)
    where = f" at position {term.position}" if term.position else ""
    return f"`{text if len(text) <= 60 else text[:60] + '…'}`{where}"


class _Solver:
    def __init__(self) -> None:
        self.values: list[Type | None] = []
        self.words: list[tuple[Constant, Type]] = []
        self.steps = 0

    def fresh(self) -> int:
        self.values.append(None)
        return len(self.values) - 1

    def resolve(self, type_: Type, depth: int = 0) -> Type:
        # A short term can have a type of exponential size, and every walk over a type comes through here.
        self.steps += 1
        if depth > limits.TYPE_NESTING or self.steps > 50 * limits.TERM_SIZE:
            raise PregroupError(f"the term's type is too large, or nested over {limits.TYPE_NESTING} deep")
        while isinstance(type_, int) and (value := self.values[type_]) is not None:
            type_ = value
        return type_

    def occurs(self, variable: int, type_: Type, depth: int) -> bool:
        type_ = self.resolve(type_, depth)
        if isinstance(type_, tuple):
            return self.occurs(variable, type_[0], depth + 1) or self.occurs(variable, type_[1], depth + 1)
        return type_ == variable

    def unify(self, a: Type, b: Type, depth: int = 0) -> bool:
        if a is b:
            return True
        a, b = self.resolve(a, depth), self.resolve(b, depth)
        if isinstance(a, tuple) and isinstance(b, tuple):
            return self.unify(a[0], b[0], depth + 1) and self.unify(a[1], b[1], depth + 1)
        if a == b:
            return True
        if isinstance(b, int):
            a, b = b, a
        if not isinstance(a, int) or (isinstance(b, tuple) and self.occurs(a, b, depth)):
            return False
        self.values[a] = b
        return True

    def require(self, term: Term, found: Type, wanted: Type) -> None:
        if not self.unify(found, wanted):
            have, need = self.show(found), self.show(wanted)
            unknown = isinstance(self.resolve(found), int) or isinstance(self.resolve(wanted), int)
            problem = "would have to take itself" if unknown else f"has type {have}, not {need}"
            raise PregroupError(f"{_place(term)} {problem}")

    def type_of(self, term: Term, bound: dict[str, Type]) -> Type:
        match term:
            case Variable(name):
                return bound[name]
            case Builtin(name):
                return SIGNATURES[name]
            case Constant():
                self.words.append((term, self.fresh()))
                return self.words[-1][1]
            case Lambda(variable, body):
                argument = self.fresh()
                return (argument, self.type_of(body, {**bound, variable: argument}))
            case Junction(_, members):
                for member in members:
                    self.require(member, self.type_of(member, bound), "t")
                return "t"
            case Application(function, arguments):
                result = self.type_of(function, bound)
                for given in arguments:
                    result = self.resolve(result)
                    wanted, rest = result if isinstance(result, tuple) else (self.fresh(), self.fresh())
                    if not isinstance(result, tuple) and not self.unify(result, (wanted, rest)):
                        extra = _place(given)
                        raise PregroupError(f"{extra} is one argument too many for {_place(function)}")
                    self.require(given, self.type_of(given, bound), wanted)
                    result = rest
                return result
        return "e"

    def settle(self, word: Constant, type_: Type) -> None:
        arguments = 0
        while isinstance(type_ := self.resolve(type_, arguments), tuple):
            if not self.unify(type_[0], "e"):
                raise PregroupError(f"{_place(word)} is no quantifier or operator, so it takes only entities")
            type_, arguments = type_[1], arguments + 1
        if arguments:
            self.unify(type_, "t")

    def show(self, type_: Type, depth: int = 0) -> str:
        type_ = self.resolve(type_, depth)
        if not isinstance(type_, tuple):
            return type_ if isinstance(type_, str) else "e"
        argument = self.show(type_[0], depth + 1)
        return f"{f'({argument})' if '→' in argument else argument} → {self.show(type_[1], depth + 1)}"
