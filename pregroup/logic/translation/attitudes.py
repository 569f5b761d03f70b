"""Words that do not simply assert what they govern: modals, attitudes, implicatives, "former"."""

from typing import NamedTuple

from pregroup.logic.terms.contexts import FACT_IN, HOLDS_IN
from pregroup.logic.terms.expressions import Term, Variable, join
from pregroup.logic.terms.ontology import both, negate, some
from pregroup.logic.translation.english import by_word, word_set


class Signature(NamedTuple):
    """What a word says of its clause when it is itself asserted, and when denied. None is nothing."""

    asserted: bool | None = None
    denied: bool | None = None


# A key is a lemma, and after "_" the word, if any, that must open the clause. Any other word says nothing.
IMPLICATIONS = by_word(
    {
        "know, realize, realise, regret, notice, discover, remember, recall, forget, learn_that, "
        "find-out, reveal, resent, recognize_that, recognise_that, understand_that, aware, glad, sorry, "
        "surprised, surprising, surprise, proud, odd, strange, fact": Signature(True, True),
        "manage, remember_to, bother, dare, happen, succeed_in, get_to, condescend": Signature(True, False),
        "fail, forget_to, neglect, omit": Signature(False, True),
        "see, hear_, watch, feel_, observe, witness, show, prove, demonstrate, confirm, establish, "
        "ensure, find, force, cause, compel, make, have_, let, help, lead_to, begin, start, continue, "
        "resume, keep, finish, end-up, go-on, go_, come, proceed, become, remain, stay, get, grow, turn, "
        "spend, enjoy, sit, stand, lie, use_to, work, serve, turn-out, clear, obvious, evident": Signature(
            True
        ),
        "refuse, decline, avoid, unable, impossible, pretend, prevent_from, stop_from, keep_from, "
        "refrain_from, abstain_from": Signature(False),
        "able, attempt_to, possible": Signature(None, False),
        "hesitate": Signature(None, True),
        "prohibit_from, ban_from, dissuade_from, accuse_of, suspect_of, "
        "know_to, know_whether, use_for, find_to": Signature(),
    }
)
# With an object, "painted it red" asserts that it is red. These do not.
JUDGEMENTS = word_set(
    """consider believe think deem judge presume suppose declare regard want like prefer need imagine"""
)
# The subordinators of a clause that may not be so, and of one that is not.
SUBORDINATORS = by_word(
    {
        "to, in-order-to, in-order, so-that, so-as-to, so-as, for-to, as-if, as-though, whether, in-case, "
        "lest, about, against, from, on, of, toward, towards, with-a-view-to": Signature(),
        "without, instead-of, rather-than": Signature(False),
    }
)
# The context that an auxiliary or an adverb puts its clause in.
CLAUSE_CONTEXTS = {word: word for word in word_set("can could may might must should would")} | by_word(
    {
        "ought": "should",
        "formerly": "former",
        "reportedly": "reported",
        "allegedly, supposedly, purportedly, reputedly": "alleged",
        "apparently, seemingly, ostensibly": "apparent",
        "possibly, perhaps, maybe, potentially": "possible",
        "probably, presumably, likely": "probable",
        "almost, nearly": "almost",
    }
)
# "Cannot" denies a possibility, where "must not" and "may not" have the negation inside.
UNDER_NEGATION = frozenset({"can", "could"})
# The context that an adjective puts its noun in.
NOUN_CONTEXTS = {
    word: word
    for word in word_set(
        """former retired alleged apparent probable potential prospective future proposed planned suspected
    so-called self-proclaimed self-styled would-be fake counterfeit imaginary fictional fictitious
    mythical hypothetical"""
    )
} | by_word(
    {
        "ex, erstwhile, one-time, onetime": "former",
        "supposed, purported, reputed, putative, presumed": "alleged",
        "possible": "possible",
        "likely": "probable",
    }
)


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
