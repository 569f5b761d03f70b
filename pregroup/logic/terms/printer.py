"""Printing terms in Unicode, ASCII and LaTeX."""

import json
import unicodedata
from decimal import Context, Decimal, Inexact
from fractions import Fraction

from pregroup.errors import PregroupError
from pregroup.io.textfiles import printable
from pregroup.logic.terms.expressions import (
    Application,
    Builtin,
    Constant,
    Junction,
    Lambda,
    Number,
    Term,
    Variable,
)
from pregroup.logic.terms.ontology import NUMERICAL
from pregroup.logic.terms.reader import NAME, RESERVED, VARIABLE

_SYMBOLS = {
    "unicode": {"λ": "λ{} ", " ": " ", "and": ", ", "or": " ∨ "},
    "ascii": {"λ": "\\{} ", " ": " ", "and": ", ", "or": " or "},
    "latex": {"λ": r"\lambda_{{{}}}\ ", " ": r"\ ", "and": r",\ ", "or": r" \vee "},
}
_ASCII = str.maketrans({"≤": "<=", "≥": ">=", "′": "'"})
_LATEX_COMPARISONS = {"≤": r"\leq", "≥": r"\geq"}
_LATEX_TEXT = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def show(term: Term, notation: str, width: int | None) -> str:
    """The term as text. `read_term` reads the Unicode and ASCII forms back."""
    if notation not in _SYMBOLS:
        raise PregroupError(f"unknown notation {notation!r}: choose from {', '.join(_SYMBOLS)}")
    printer = _Printer(notation, frozenset(t.variable for t in term.walk() if isinstance(t, Lambda)))
    if width is None or notation == "latex":
        return printer.line(term)
    if any(part.opens for part in term.walk()):
        printer.opening = "\n"
        return printer.line(term).replace(" \n", "\n").lstrip()
    return printer.lines(term, 0, width)


def decimal(value: Fraction) -> str:
    """A number exactly: in decimals where they end, and otherwise as a fraction."""
    try:
        exact = Context(prec=100, traps=[Inexact])
        return f"{exact.divide(Decimal(value.numerator), Decimal(value.denominator)):f}"
    except Inexact:
        return str(value)


def _is_cardinality(term: Term) -> bool:
    return isinstance(term, Application) and len(term.parts) == 2 and term.function == Builtin("cardinality")


def _needs_brackets(part: Term, whole: Term) -> bool:
    if isinstance(part, Application):
        return isinstance(whole, Application) and not _is_cardinality(part)
    return isinstance(part, Lambda | Junction)


class _Printer:
    def __init__(self, notation: str, variables: frozenset[str]) -> None:
        self.notation = notation
        self.symbols = _SYMBOLS[notation]
        self.taken = RESERVED | variables
        self.opening = ""

    def line(self, term: Term) -> str:
        match term:
            case Lambda(variable, body):
                return self.symbols["λ"].format(self.name(Variable(variable))) + self.line(body)
            case Application(_, (inner,)) if _is_cardinality(term):
                text = self.line(inner)
                return f"|({text})|" if "|" in text else f"|{text}|"
            case Application() | Junction():
                separator = self.symbols[term.connective if isinstance(term, Junction) else " "]
                texts = []
                for part in term.parts:
                    text = f"({self.line(part)})" if _needs_brackets(part, term) else self.line(part)
                    texts.append(self.opening * part.opens + text)
                return separator.join(texts)
        return self.name(term)

    def lines(self, term: Term, indent: int, width: int) -> str:
        """The term starting at column `indent`, with a quantifier's sets on lines of their own."""
        line = self.line(term)
        if indent + len(line) <= width or not term.parts or _is_cardinality(term):
            return line
        if isinstance(term, Lambda):
            binder = self.symbols["λ"].format(term.variable)
            return binder + self.lines(term.body, indent + len(binder), width)
        text = ""
        for part in term.parts:
            if text and isinstance(term, Junction):
                text += self.symbols[term.connective].rstrip() + "\n" + " " * indent
            elif text:
                text += "\n" + " " * (indent + 2) if isinstance(part, Lambda) and text[-1] == ")" else " "
            column = len(text.rpartition("\n")[2]) + (0 if "\n" in text else indent)
            if _needs_brackets(part, term):
                text += f"({self.lines(part, column + 1, width)})"
            else:
                text += self.lines(part, column, width)
        return text

    def name(self, term: Term) -> str:
        if isinstance(term, Number):
            return decimal(term.value)
        assert isinstance(term, Variable | Constant | Builtin)
        if self.notation == "latex":
            return _latex(term)
        name, plain = term.name, self.notation == "ascii"
        if isinstance(term, Builtin) and plain:
            return name.translate(_ASCII)
        if isinstance(term, Constant):
            awkward = not name.isprintable() or not unicodedata.is_normalized("NFC", name)
            if awkward or (plain and not name.isascii()):
                return json.dumps(name)
            if name in self.taken or VARIABLE.fullmatch(name) or not NAME.fullmatch(name):
                return json.dumps(name, ensure_ascii=False)
        return name


def _latex(term: Variable | Constant | Builtin) -> str:
    if isinstance(term, Builtin) and term.name in NUMERICAL:
        measure, comparison = NUMERICAL[term.name]
        prime = "'" * measure.endswith("′")
        sign = _LATEX_COMPARISONS.get(comparison, comparison)
        return rf"\textsf{{{measure.rstrip('′')}}}{prime}_{{{sign}}}"
    text = printable(term.name).translate(_LATEX_TEXT)
    if isinstance(term, Variable):
        return text if len(text) == 1 and text.isascii() else rf"\textit{{{text}}}"
    return rf"\textsf{{{text}}}"
