"""What is only possible, past or said, and its first-order form.

`holds-in c φ` says that φ is so in a context, and nothing of how things are. `fact-in c φ` says both. The
context is a word, such as `can` or `former`, or a variable for what someone believes, wants or says.
"""

from collections.abc import Callable
from dataclasses import dataclass

from pregroup.logic.terms.expressions import (
    Application,
    Builtin,
    Constant,
    Lambda,
    Term,
    Variable,
    join,
    unused,
)
from pregroup.logic.terms.ontology import BUILT_IN, TRUE, both, negate, reln, some

HOLDS_IN, FACT_IN = Builtin("holds-in"), Builtin("fact-in")
SOUGHT = "sought"
# Whatever is so is possible, and what is sought may be an actual thing.
POSSIBLE = frozenset({"can", "could", "may", "might", "possible", SOUGHT})
# Of these, a world need only say how they differ from what is so.
_MODAL = POSSIBLE | {"must", "should", "would", "probable", "always", "usually", "often", "sometimes"}
SUPPOSED, BELONGS = "supposed", "belongs-to"
MEASURE = "part-of-"


def _always(name: str) -> bool:
    return True


def extensional(
    term: Term, stated: Callable[[str], bool] = _always, listed: Callable[[str], bool] = _always
) -> Term:
    """A term with no contexts, in which each has predicates of its own.

    Under a word, `swim` is `can-swim`. Under a variable it is `supposed-swim`, of an eventuality that
    `belongs-to` the variable. A world says which of these it has `stated`, and which predicates it has
    `listed` events of. For any other, what is actually so stands in.

    >>> from pregroup.logic import read_term
    >>> print(extensional(read_term("holds-in former (prop senator x)")))
    prop former-senator x
    >>> print(extensional(read_term("holds-in e (prop swim x)")))
    some (λe1 supposed-swim e1 x) (λe1 reln belongs-to e1 e)
    """
    term = term.map(lambda part: extensional(part, stated, listed))
    if not is_context(term):
        return term
    operator, context, formula = term.parts
    inside = _Context(context, stated, listed).of(formula)
    if not isinstance(context, Constant):
        # A world that has none of the content does not have this said or thought.
        inside = inside if inside is not formula else negate(TRUE)
    elif inside is formula and context.name not in _MODAL:
        inside = _Context(context, _always, listed).of(formula)
    elif inside is not formula and context.name in POSSIBLE:
        inside = join("or", formula, inside)
    return both(formula, inside) if operator == FACT_IN else inside


def is_context(term: Term) -> bool:
    return isinstance(term, Application) and len(term.parts) == 3 and term.function in (HOLDS_IN, FACT_IN)


@dataclass
class _Context:
    context: Term
    stated: Callable[[str], bool]
    listed: Callable[[str], bool]

    def of(self, term: Term) -> Term:
        """A formula as it is in the context: the same object if nothing in it changes."""
        match term:
            case Application(Builtin("prop" | "reln"), (Constant(name), *participants)):
                return self._atom(term, name, None, participants)
            case Application(Constant(name), (event, *participants)):
                return self._atom(term, name, event, participants)
            case Lambda(variable, body) if variable in self.context.free:
                other = unused(variable, body.free | self.context.free)
                term = Lambda(other, body.substitute({variable: Variable(other)}))
        return term.map(self.of)

    def _atom(self, atom: Term, name: str, event: Term | None, participants: list[Term]) -> Term:
        # That the toll may be 500, or over it, is not that it is. Anything at all may be believed.
        fixed = (name, len(participants)) in BUILT_IN and name not in ("equal", "less", "greater")
        fixed = fixed and isinstance(self.context, Constant)
        if fixed or name == BELONGS or name.startswith(f"{SUPPOSED}-"):
            return atom
        context = self.context
        word = context.name if isinstance(context, Constant) else SUPPOSED
        measure = name.startswith(MEASURE) and len(participants) == 2
        own = f"{MEASURE}{word}-{name.removeprefix(MEASURE)}" if measure else f"{word}-{name}"
        if word != SUPPOSED or measure:
            renamed = atom.map(lambda part: Constant(own) if part is atom.parts[event is None] else part)
            return renamed if self.stated(own) else atom
        if not self.stated(own) and not self.listed(name):
            return atom
        spare = Variable(unused("e", atom.free | context.free))
        fact = Constant(own if self.stated(own) else name)(event or spare, *participants)
        belongs = reln(BELONGS if self.stated(BELONGS) else "equal", event or spare, context)
        return both(fact, belongs) if event else some(spare, fact, belongs)
