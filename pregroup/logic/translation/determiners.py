"""The quantifier of a noun phrase: what its quantity means, or what it means to have none."""

from collections.abc import Callable

from pregroup.analysis.phrases import Phrase, Quantity, english
from pregroup.analysis.phrases.phrase import counting, plain
from pregroup.logic.terms.expressions import Builtin, Lambda, Number, Term, Variable
from pregroup.logic.terms.ontology import TRUE, both, numerical, prop, quantify, reln, some
from pregroup.logic.translation.measures import difference
from pregroup.logic.translation.setting import Role
from pregroup.logic.translation.templates import meaning, quantifier

_KNOWN = english.INDEFINITE | english.DEFINITE | english.DETERMINERS.keys()


def _determiners(node: Phrase) -> list[Phrase]:
    return node.find("det", where=lambda det: det.word in _KNOWN and not det.refers)


def undetermined(node: Phrase) -> Phrase:
    """A noun that stands for its determiners too."""
    return node.absorbing(*_determiners(node))


def quantity_of(node: Phrase, role: Role) -> Quantity:
    words = [det.word for det in _determiners(node)]
    if node.quantity:
        return node.quantity
    if stated := [english.DETERMINERS[word] for word in words if word in english.DETERMINERS]:
        return plain(stated[0])
    # "These" are the ones in question, where "those who smoke" are a kind.
    if english.DEFINITE.intersection(words or [node.word] * node.is_leaf()) or node.find("nmod:poss"):
        return plain(english.THE if node.plural and not role.vague else english.SOME)
    generic = role.defining if words else role.generic and node.plural
    return plain(english.GEN if generic else english.SOME)


def builder(
    quantity: Quantity, variable: Variable, role: Role, other: Variable, standard: Term | None
) -> Callable[..., Term]:
    """The function from a noun phrase's restrictor and scope to a formula. `other` is a spare variable.

    A quantity with a standard compares the subject with that `standard` or, where that is None, compares
    the noun with a second restrictor.
    """
    name, subject = variable.name, role.subject

    def of(holder: Term, members: Term) -> Lambda:
        """The set, as it would be with another subject."""
        assert isinstance(subject, Variable)
        return Lambda(name, members.substitute({subject.name: holder}))

    def simple(restrictor: Term, scope: Term) -> Term:
        claims = [quantify(quantifier(each), variable, restrictor, scope) for each in quantity.quantifiers]
        totals = [quantify(quantifier(each), variable, restrictor, TRUE) for each in quantity.total]
        return both(*claims, *totals)

    def templated(*formulas: Term) -> Term:
        sets = [Lambda(name, formula) for formula in formulas]
        return meaning("phrases", quantity.kind, *map(quantifier, quantity.quantifiers), *sets)

    def compared(restrictor: Term, *rest: Term) -> Term:
        assert quantity.amount is not None
        own = Lambda(name, both(restrictor, rest[-1]))
        if standard is None:
            theirs = Lambda(name, both(*rest))
        else:
            counted = prop(quantity.noun, variable) if quantity.noun else restrictor
            done = reln(quantity.verb, standard, variable) if quantity.verb else rest[-1]
            theirs = of(standard, both(counted, done))
        if quantity.kind == "times":
            tests = counting(quantity.comparison, quantity.amount, "ratio′")
            return both(*(quantifier(test)(theirs, own) for test in tests))
        larger, smaller = (own, theirs) if quantity.comparison == ">" else (theirs, own)
        return difference(larger, smaller, Number(quantity.amount))

    def extreme(restrictor: Term, scope: Term) -> Term:
        own = Lambda(name, both(restrictor, scope))
        beats = numerical(f"ratio′{quantity.comparison}", 1)(own, of(other, own.body))
        return quantify(numerical("count=", 0), other, prop(role.peers, other) if role.peers else TRUE, beats)

    def numbered(restrictor: Term, scope: Term) -> Term:
        described = both(*(prop(word, other) for word in ("number", *quantity.properties)))
        counted = quantify(Builtin("count=")(other), variable, restrictor, scope)
        return Lambda(other.name, counted) if quantity.kind == "asked" else some(other, described, counted)

    builders: dict[str, Callable[..., Term]] = {
        "times": compared,
        "plus": compared,
        "extreme": extreme,
        "number": numbered,
        "asked": numbered,
        **dict.fromkeys(("only", "which", "but", "except", "none-except"), templated),
    }
    return builders.get(quantity.kind, simple)
