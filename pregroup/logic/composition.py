"""Terms from a reduction: each word's term is applied to those of the wires that enter it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

from pregroup import limits, parsing
from pregroup.errors import PregroupError, SetupError
from pregroup.grammar import Diagram, Grammar
from pregroup.grammar.reduction.wiring import Node
from pregroup.io.textfiles import FilePath
from pregroup.logic.terms.expressions import Lambda, Term, Variable, join, unused
from pregroup.logic.terms.ontology import negate
from pregroup.logic.terms.reader import read_term
from pregroup.syntax.dicts import is_dicts

_CONNECTIVES: dict[str, Callable[..., Term]] = {
    "negation": negate,
    "merge": partial(join, "and"),
    "choice": partial(join, "or"),
}


def diagrams_with_terms(sentence: object, name: Grammar | FilePath | None) -> list[Diagram]:
    """A diagram whose words have terms, or every reading of a sentence by a grammar that gives them."""
    if isinstance(sentence, Diagram) and any(word.wiring.term for word in sentence.words):
        return [sentence]
    if name is None:
        return []
    grammar = Grammar.load(name)
    if grammar.needs_tree or not any(entry.term for own in grammar.wordlist.listed.values() for entry in own):
        raise SetupError(f"the grammar {grammar.name!r} is not one of word entries that give terms")
    if isinstance(sentence, list | tuple) and not is_dicts(sentence):
        raise PregroupError("a grammar's entries give the term of one sentence at a time, not of a list")
    first = parsing.parse(sentence, grammar=grammar)  # type: ignore[arg-type]
    return [first, *grammar.readings(first.text, None if grammar.goals else first.type)]


def terms_of(diagrams: Iterable[Diagram]) -> list[Term]:
    """The distinct terms of some readings of a sentence."""
    return list(dict.fromkeys(_Composer(diagram).term() for diagram in diagrams))


class _Composer:
    """Works down from the result. A wire that leads back to a word on the way is a gap: a variable."""

    def __init__(self, diagram: Diagram) -> None:
        self._diagram = diagram
        self._ports = [(at, port) for at, word in enumerate(diagram.words) for port in range(len(word.type))]
        cups = [(self._ports[left], self._ports[right]) for left, right in diagram.cups]
        self._partner = dict(cups) | {right: left for left, right in cups}
        self._path: list[tuple[int, Node]] = []
        self._found: dict[tuple[int, Node], tuple[int, Term]] = {}

    def term(self) -> Term:
        words, open = self._diagram.words, [self._ports[wire] for wire in self._diagram.open]
        results = [(at, port) for at, port in open if words[at].type[port].z % 2 == 0]
        if len(results) != 1:
            raise PregroupError(
                f"a term needs a type with one result, and {self._diagram.type} has {len(results)}"
            )
        term = self._leaving(*results[0])
        for wire in reversed(open):
            term = term if wire in results else Lambda(_variable(*wire).name, term)
        used = {at for at, node in self._found if node.kind == "word"}
        if lost := [word.text for at, word in enumerate(words) if word.wiring.term and at not in used]:
            raise PregroupError(f"the term of {lost[0]!r} has no way to the result")
        if term.free:
            raise PregroupError("a gap lies outside the clause that its filler takes")
        return _renamed(term)

    def _entering(self, at: int, port: int) -> Term:
        if port >= len(self._diagram.words[at].type):
            return self._leaving(at, port)
        return self._leaving(*self._partner[at, port]) if (at, port) in self._partner else _variable(at, port)

    def _leaving(self, at: int, port: int) -> Term:
        word = self._diagram.words[at]
        node = next(node for node in word.wiring.nodes if port in node.outputs)
        if (at, node) in self._path:
            return _variable(at, port)
        if (at, node) not in self._found:
            if len(self._path) >= limits.TERM_NESTING:
                raise PregroupError(f"the term is nested more than {limits.TERM_NESTING} deep")
            self._path.append((at, node))
            inputs = [
                self._entering(at, each)
                for each in (node.inputs if node.kind != "word" else sorted(node.inputs))
            ]
            self._path.pop()
            for gap in (
                _variable(at, each).name for each in sorted(node.outputs, reverse=True) if each != port
            ):
                inputs = [Lambda(gap, term) if gap in term.free else term for term in inputs]
            try:
                self._found[at, node] = port, _applied(node, word.wiring.term, inputs)
            except PregroupError as error:
                raise PregroupError(f"the term of {word.text!r}[{word.type}]: {error}") from None
        first, term = self._found[at, node]
        if port != first and node.kind != "copy":
            raise PregroupError(f"{word.text!r} has two results and one term: give it a wiring")
        return term


def _variable(at: int, port: int) -> Variable:
    return Variable(f"w{at}_{port}")


def _applied(node: Node, written: str, inputs: Sequence[Term]) -> Term:
    if node.kind in ("identity", "copy", "cast"):
        return inputs[0]
    if node.kind in _CONNECTIVES or node.kind == "relative":
        term = _pointwise(_CONNECTIVES.get(node.kind, _CONNECTIVES["merge"]), inputs)
    elif node.kind == "word" and written:
        term = _closed(written)(*inputs)
    else:
        raise PregroupError("its entry gives none")
    term = term.reduce()
    _ = term.type  # An ill-typed term raises here, where the word is known.
    return term


@lru_cache(4096)
def _closed(written: str) -> Term:
    term = read_term(written)
    if term.free:
        raise PregroupError(f"no λ binds {min(term.free)}")
    return term


def _pointwise(connective: Callable[..., Term], terms: Sequence[Term]) -> Term:
    """A connective of formulas, lifted to properties, relations and quantifiers."""
    if not any("→" in term.type for term in terms):
        return connective(*terms)
    variable = Variable(unused("x", frozenset().union(*(term.free for term in terms))))
    return Lambda(variable.name, _pointwise(connective, [term(variable).reduce() for term in terms]))


def _renamed(term: Term, depth: int = 0) -> Term:
    """With its bound variables named by their depth."""
    if not isinstance(term, Lambda):
        return term.map(lambda part: _renamed(part, depth))
    name = "xyz"[depth % 3] + str(depth // 3 or "")
    return Lambda(name, _renamed(term.body.substitute({term.variable: Variable(name)}), depth + 1))
