"""Reading terms in the paper's notation, in Unicode or ASCII."""

import json
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple, NoReturn

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.io.textfiles import printable
from pregroup.logic.terms.expressions import Builtin, Constant, Lambda, Number, Term, Variable, join
from pregroup.logic.terms.inference import infer
from pregroup.logic.terms.ontology import SIGNATURES

NAME = re.compile(r"(?!λ)[^\W\d_]\w*(?:-\w+)*'*")
VARIABLE = re.compile(r"[A-Za-z][0-9]*'*")
RESERVED = frozenset({*SIGNATURES, "lambda", "or", "count", "ratio"})

_TOKEN = re.compile(
    rf"""(?P<space>[\s\ufeff]+)
    |(?P<numerical>(?:count|ratio['′’]?)_?(?:<=|>=|[=₌<>≤≥]))
    |(?P<binder>(?:λ|\\|lambda(?![^\W_]|[-']))_?)
    |(?P<number>-?(?:[0-9]+/[0-9]+|[0-9]*\.[0-9]+|[0-9]+)(?!\w))
    |(?P<or>∨|or(?![\w'-]))
    |(?P<name>{NAME.pattern})
    |(?P<quoted>"(?:[^"\\]|\\.)*"|“[^”]*”)
    |(?P<and>[,∧&])
    |(?P<mark>[().|])""",
    re.VERBOSE,
)
_SPELLINGS = {"<=": "≤", ">=": "≥", "₌": "=", "'": "′", "’": "′", "_": ""}
_LONGEST_NUMBER = 300


class _Token(NamedTuple):
    kind: str
    text: str
    position: int


def read_term(text: str) -> Term:
    r"""Read a term, and check its type. An error gives its position, counted from 1.

    A name that no λ binds is a free variable if it is one letter, perhaps with digits or primes. Any other
    is a constant, as is whatever stands in double quotes.

    Unicode         ASCII           Meaning
    λx φ, λ_x φ     \x φ            abstraction, which reaches as far right as it can
    φ ∧ ψ           φ & ψ           and; a comma says the same
    φ ∨ ψ           φ or ψ          or
    count≥ n R S    count>= n R S   |R ∩ S| ≥ n, and likewise =, <, ≤ and >
    ratio≥ n R S    ratio>= n R S   |R ∩ S| / |R| ≥ n, exactly
    ratio′≥ n R S   ratio'>= n R S  |S| ≥ n × |R|; the size of `λz reln part-of-area z x` is the `area` of x

    `some none two several many few half most all gen` also take a restrictor R and a nuclear scope S. Over an
    empty R, `all` and `gen` are true, and `few`, `half`, `most` and every `ratio` are false. Negation is
    `count= 0 (λy true) (λy φ)`. `holds-in c φ` says that φ is so in the context c, and `fact-in c φ` that it
    is so in fact too. `prop p x` and `reln r x y` say that `p e x` or `r e x y` holds of some eventuality e.
    `|S|` and `plus minus times divide power` give numbers. One that is undefined, such as 2 to the power ½,
    equals nothing.

    Built in are `true`, `eventuality`, the props `number`, `whole`, `even` and `odd`, and the relns `equal`,
    `different`, `less`, `greater` and `event-of` (a listed event and its first participant).

    `ratio′` follows definition 4 of Rasmussen and Schuler (2020). Their examples 12 and 14 to 16 have its
    sets the other way round.

    >>> print(read_term("count>= 2").show("latex"))
    \textsf{count}_{\geq}\ 2
    >>> read_term("some (λx prop dog x) 3")
    Traceback (most recent call last):
    pregroup.errors.PregroupError: `3` at position 22 has type e, not e → t
    """
    reader = _Reader(unicodedata.normalize("NFC", text))
    term = reader.expression(frozenset(), 0)
    reader.expect("end", "the end of the term")
    infer(term)
    return term


def _tokens(text: str) -> list[_Token]:
    tokens, at = [], 0
    while at < len(text):
        found = _TOKEN.match(text, at)
        if not found:
            raise PregroupError(f"unexpected character `{printable(text[at])}` at position {at + 1}")
        if found.lastgroup != "space":
            kind = found[0] if found.lastgroup == "mark" else str(found.lastgroup)
            tokens.append(_Token(kind, found[0], at + 1))
        if len(tokens) > 4 * limits.TERM_SIZE:
            raise PregroupError(f"the term has more than {limits.TERM_SIZE:,} parts")
        at = found.end()
    return [_Token("end", "", at + 1), *reversed(tokens)]


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens = _tokens(text)

    def accept(self, kind: str) -> _Token | None:
        return self.tokens.pop() if self.tokens[-1].kind == kind else None

    def expect(self, kind: str, wanted: str) -> _Token:
        return self.accept(kind) or self.fail(self.tokens[-1], wanted)

    def fail(self, token: _Token, wanted: str) -> NoReturn:
        found = f"`{printable(token.text[:40])}`" if token.text else "the end"
        raise PregroupError(f"expected {wanted} at position {token.position}, but found {found}")

    def expression(self, bound: frozenset[str], depth: int, barred: bool = False) -> Term:
        """Applications joined by connectives, of which `and` binds the tighter."""
        if depth > limits.TERM_NESTING:
            where, most = self.tokens[-1].position, limits.TERM_NESTING
            raise PregroupError(f"the term is nested more than {most} deep at position {where}")
        alternatives: list[list[Term]] = [[]]
        ends = {"and", "or", ")", "end"} | ({"|"} if barred else set())
        while True:
            atoms = [self.atom(bound, depth, barred)]
            while self.tokens[-1].kind not in ends:
                atoms.append(self.atom(bound, depth, barred))
            alternatives[-1].append(atoms[0](*atoms[1:]))
            if self.accept("or"):
                alternatives.append([])
            elif not self.accept("and"):
                return join("or", *(join("and", *members) for members in alternatives))

    def atom(self, bound: frozenset[str], depth: int, barred: bool) -> Term:
        kind, text, position = token = self.tokens.pop()
        match kind:
            case "(":
                inner = self.expression(bound, depth + 1)
                self.expect(")", f"`)` to close the `(` at position {position}")
                return inner
            case "|":
                inner = self.expression(bound, depth + 1, barred=True)
                self.expect("|", f"`|` to close the `|` at position {position}")
                return Builtin("cardinality", position=position)(inner)
            case "binder":
                name = self.expect("name", "a variable")
                if name.text in RESERVED:
                    self.fail(name, "a variable")
                self.accept(".")
                body = self.expression(bound | {name.text}, depth + 1, barred)
                return Lambda(name.text, body, position=position)
            case "numerical":
                for spelling, meant in _SPELLINGS.items():
                    text = text.replace(spelling, meant)
                return Builtin(text, position=position)
            case "number":
                if len(text) > _LONGEST_NUMBER or re.search("/0+$", text):
                    self.fail(token, f"a finite number of at most {_LONGEST_NUMBER} digits")
                return Number(Fraction(text), position=position)
            case "quoted":
                try:
                    return Constant(json.loads(f'"{text[1:-1]}"'), position=position)
                except ValueError:
                    self.fail(token, "a name quoted as in JSON")
            case "name" if text in bound or VARIABLE.fullmatch(text):
                return Variable(text, position=position)
            case "name":
                return (Builtin if text in SIGNATURES else Constant)(text, position=position)
        self.fail(token, "a term")
