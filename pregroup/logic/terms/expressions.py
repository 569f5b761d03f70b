"""Lambda terms. They are equal, and hash alike, when they differ only in the names of bound variables."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, wraps
from itertools import count
from typing import Any, TypeVar

from pregroup import limits
from pregroup.errors import PregroupError

_Found = TypeVar("_Found")

#: The columns of a term in a notebook.
NOTEBOOK_WIDTH = 100


@dataclass(frozen=True, eq=False, repr=False)
class Term:
    """A term. `position` is where it starts in the text that it was read from, counted from 1.

    One that `opens` a sentence of an article is printed at the start of a line.
    """

    position: int | None = field(default=None, kw_only=True)
    opens: bool = field(default=False, kw_only=True)
    free: frozenset[str] = field(init=False)
    depth: int = field(init=False)
    size: int = field(init=False)

    def __post_init__(self) -> None:
        free: frozenset[str] = frozenset((self.name,) if isinstance(self, Variable) else ())
        depth, size = 0, 1
        for part in self.parts:
            free, depth, size = free | part.free, max(depth, part.depth + 1), size + part.size
        if isinstance(self, Lambda):
            free -= {self.variable}
        # Checked as a term is built, so that no walk over one can exhaust the stack or the clock.
        if depth > limits.TERM_NESTING:
            raise PregroupError(f"the term is nested more than {limits.TERM_NESTING} deep")
        if size > limits.TERM_SIZE:
            raise PregroupError(f"the term has more than {limits.TERM_SIZE:,} parts")
        self.__dict__.update(free=free, depth=depth, size=size)

    @property
    def parts(self) -> tuple[Term, ...]:
        """The immediate subterms."""
        return ()

    def map(self, change: Callable[[Term], Term]) -> Term:
        """This term with each immediate subterm changed."""
        return self

    def walk(self) -> Iterator[Term]:
        """This term and all those inside it, from left to right."""
        pending: list[Term] = [self]
        while pending:
            term = pending.pop()
            yield term
            pending.extend(reversed(term.parts))

    def __call__(self, *arguments: Term) -> Term:
        if not arguments:
            return self
        if isinstance(self, Application):
            return Application(self.function, self.arguments + arguments, position=self.position)
        return Application(self, arguments, position=self.position)

    @property
    def predicates(self) -> frozenset[str]:
        """The names that the term asks a world for."""
        from pregroup.logic.terms.contexts import extensional

        return frozenset(term.name for term in extensional(self).walk() if isinstance(term, Constant))

    @cached_property
    def type(self) -> str:
        """The inferred type, such as `t` or `(e → t) → t`. An ill-typed term raises."""
        from pregroup.logic.terms.inference import infer

        return infer(self)

    def substitute(self, values: Mapping[str, Term]) -> Term:
        """Replace free variables, renaming bound ones that would capture what is put in."""
        values = {name: value for name, value in values.items() if name in self.free}
        if not values:
            return self
        if isinstance(self, Variable):
            return values[self.name]
        if isinstance(self, Lambda):
            arriving = frozenset().union(*(value.free for value in values.values()))
            if self.variable in arriving:
                name = unused(self.variable, arriving | self.body.free)
                return Lambda(name, self.body.substitute({**values, self.variable: Variable(name)}))
        return self.map(lambda part: part.substitute(values))

    def reduce(self) -> Term:
        """The β-normal form."""
        term = self
        for _ in range(limits.TERM_NESTING):
            reduced = _reduce_once(term)
            if reduced is term:
                return term
            term = reduced
        raise PregroupError(f"the term has no normal form within {limits.TERM_NESTING} rounds of reduction")

    @cached_property
    def _key(self) -> tuple[object, ...]:
        key: list[object] = []
        pending: list[tuple[Term, tuple[str, ...]]] = [(self, ())]
        while pending:
            term, bound = pending.pop()
            if isinstance(term, Lambda):
                bound = (term.variable, *bound)
                key.append(Lambda)
            elif isinstance(term, Variable) and term.name in bound:
                key.append(bound.index(term.name))
            else:
                key.append((type(term), _label(term), len(term.parts)))
            pending.extend((part, bound) for part in term.parts)
        return tuple(key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.size == other.size and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def show(self, notation: str = "unicode", width: int | None = None) -> str:
        """The term in `unicode`, `ascii` or `latex`, on one line or broken to fit `width`.

        With any `width`, the term of several sentences has one line for each.
        """
        from pregroup.logic.terms.printer import show

        return show(self, notation, width)

    def __reduce__(self) -> tuple[Callable[..., Term], tuple[object, ...]]:
        # Flat, since pickle takes several frames of the stack for each level of a term.
        return _rebuilt, ([(type(term), _label(term), len(term.parts), term.opens) for term in self.walk()],)

    def __deepcopy__(self, memo: object) -> Term:
        return self

    def __str__(self) -> str:
        return self.show()

    def __repr__(self) -> str:
        return f"read_term({self.show()!r})"

    def _repr_latex_(self) -> str | None:
        """A notebook breaks no formula into lines, and prints escapes as they stand. Those get text."""
        latex = self.show("latex")
        is_plain = not re.search(r"\\([#$%&_{}]|text(?!sf|it))", latex)
        return f"${latex}$" if is_plain and "\n" not in self.show(width=NOTEBOOK_WIDTH) else None

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        first, *others = self.show(width=NOTEBOOK_WIDTH).split("\n")
        printer.text(first)
        for line in others:
            printer.break_()
            printer.text(line)


@dataclass(frozen=True, eq=False, repr=False)
class Variable(Term):
    name: str


@dataclass(frozen=True, eq=False, repr=False)
class Constant(Term):
    """A constant of the open vocabulary: a predicate or an entity."""

    name: str


@dataclass(frozen=True, eq=False, repr=False)
class Builtin(Term):
    """A constant of the ontology, such as a quantifier."""

    name: str


@dataclass(frozen=True, eq=False, repr=False)
class Number(Term):
    value: Fraction


@dataclass(frozen=True, eq=False, repr=False)
class Lambda(Term):
    variable: str
    body: Term

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.body,)

    def map(self, change: Callable[[Term], Term]) -> Term:
        body = change(self.body)
        return self if body is self.body else Lambda(self.variable, body)


@dataclass(frozen=True, eq=False, repr=False)
class Application(Term):
    """Built by calling a term, so that `f(x)(y)` and `f(x, y)` are one term."""

    function: Term
    arguments: tuple[Term, ...]

    @property
    def parts(self) -> tuple[Term, ...]:
        return (self.function, *self.arguments)

    def map(self, change: Callable[[Term], Term]) -> Term:
        parts = tuple(map(change, self.parts))
        return self if _same(parts, self.parts) else parts[0](*parts[1:])


@dataclass(frozen=True, eq=False, repr=False)
class Junction(Term):
    """A chain of one connective, `and` or `or`. Built by `join`, which keeps it flat."""

    connective: str
    members: tuple[Term, ...]

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.members

    def map(self, change: Callable[[Term], Term]) -> Term:
        members = tuple(map(change, self.members))
        return self if _same(members, self.members) else join(self.connective, *members)


def remembered(analyse: Callable[[Term], _Found]) -> Callable[[Term], _Found]:
    """Keep an analysis on the term itself. A cache by equality would confuse the names of its variables."""
    key = f"_{analyse.__name__}"

    @wraps(analyse)
    def lookup(term: Term) -> _Found:
        known = term.__dict__
        if key not in known:
            known[key] = analyse(term)
        return known[key]  # type: ignore[no-any-return]

    return lookup


def join(connective: str, *terms: Term) -> Term:
    """One or more terms, joined by `and` or `or`."""
    members: list[Term] = []
    for term in terms:
        same = isinstance(term, Junction) and term.connective == connective
        members.extend(term.parts if same else [term])
    if len(members) == 1:
        return members[0]
    return Junction(connective, tuple(members), position=members[0].position)


def members_of(term: Term) -> tuple[Term, ...]:
    """The members of a conjunction, or any other term alone."""
    return term.members if isinstance(term, Junction) and term.connective == "and" else (term,)


def unused(name: str, taken: frozenset[str]) -> str:
    """A variable's name, like `name`, that is not taken."""
    stem = name.rstrip("0123456789'")
    return next(candidate for n in count() if (candidate := f"{stem}{n or ''}") not in taken)


def _label(term: Term) -> str | Fraction | None:
    match term:
        case Variable(label) | Constant(label) | Builtin(label) | Junction(label) | Lambda(label):
            return label
    return term.value if isinstance(term, Number) else None


def _rebuilt(walk: list[tuple[Callable[..., Term], object, int, bool]]) -> Term:
    """A term from the class, the label and the number of parts of each of its subterms."""
    built: list[Term] = []
    for kind, label, arity, opens in reversed(walk):
        parts = [built.pop() for _ in range(arity)]
        if kind is Application:
            label = parts.pop(0)
        fields = [tuple(parts)] if kind in (Application, Junction) else parts
        built.append(kind(label, *fields, opens=opens))
    return built[0]


def _same(new: tuple[Term, ...], old: tuple[Term, ...]) -> bool:
    return all(a is b for a, b in zip(new, old, strict=True))


def _reduce_once(term: Term) -> Term:
    """Contract the redexes that the term has now, but not those that doing so makes."""
    term = term.map(_reduce_once)
    if isinstance(term, Application) and isinstance(term.function, Lambda):
        function: Term = term.function
        arguments = list(term.arguments)
        while arguments and isinstance(function, Lambda):
            function = function.body.substitute({function.variable: arguments.pop(0)})
        return function(*arguments)
    return term
