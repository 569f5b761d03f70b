"""Words that do not simply assert what they govern: modals, attitudes, implicatives, "former"."""

from typing import NamedTuple

from pregroup.logic.terms.contexts import FACT_IN, HOLDS_IN
from pregroup.logic.terms.expressions import Term, Variable, join
from pregroup.logic.terms.ontology import both, negate, some
from pregroup.logic.translation.english import MEANINGS, by_word, word_set


class Signature(NamedTuple):
    """What a word says of its clause when it is itself asserted, and when denied. None is nothing."""

    asserted: bool | None = None
    denied: bool | None = None


_SIGNS = {"+": True, "-": False, "0": None}
IMPLICATIONS = {
    word: Signature(*map(_SIGNS.get, signs)) for word, signs in by_word(MEANINGS["implications"]).items()
}
SUBORDINATORS = by_word(MEANINGS["subordinators"])
CLAUSE_CONTEXTS, NOUN_CONTEXTS = (
    {word: context or word for word, context in by_word(MEANINGS[table]).items()}
    for table in ("clause_contexts", "noun_contexts")
)
VERIDICAL_ADVERBS, RESULTATIVES, SEEKING, FRAMES, OPENING_FRAMES = (
    word_set(MEANINGS[table])
    for table in ("veridical_adverbs", "resultatives", "seeking", "frames", "opening_frames")
)
# "Cannot" denies a possibility, where "must not" and "may not" have the negation inside.
UNDER_NEGATION = frozenset({"can", "could"})


def subordination(name: str, present: bool) -> Signature:
    """What a subordinator says of its clause."""
    sign = SUBORDINATORS.get(name, "0")
    return Signature((not present or None) if sign == "past" else _SIGNS[sign])


def signature_of(lemma: str, opener: str) -> Signature:
    """A question, opened by "whether", is never asserted."""
    default = Signature() if opener == "whether" else IMPLICATIONS.get(lemma, Signature())
    return IMPLICATIONS.get(f"{lemma}_{opener}", default)


def governed(content: Variable, said: Term, formula: Term, signature: Signature, denied: bool) -> Term:
    """That something is `said` of a content in which a formula holds, and what follows for the formula.

    Where a negation will be put over this, the result is such that its negation has what follows then.

    >>> from pregroup.logic import read_term
    >>> e, said, formula = Variable("e"), read_term("reln fail x e"), read_term("prop win x")
    >>> print(governed(e, said, formula, IMPLICATIONS["fail"], denied=True))
    some (λe reln fail x e) (λe holds-in e (prop win x)) ∨ count= 0 (λx1 true) (λx1 prop win x)
    """
    attitude = some(content, said, (FACT_IN if signature.asserted else HOLDS_IN)(content, formula))
    if denied and signature.denied is not None:
        return join("or", attitude, negate(formula) if signature.denied else formula)
    return both(attitude, negate(formula)) if signature.asserted is False else attitude
