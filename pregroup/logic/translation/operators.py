"""The negations, modals and hedges of a clause, which bear scope."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.contexts import FACT_IN, HOLDS_IN, SOUGHT
from pregroup.logic.terms.expressions import Constant, Term, join
from pregroup.logic.terms.ontology import negate
from pregroup.logic.translation import english
from pregroup.logic.translation.attitudes import CLAUSE_CONTEXTS, SEEKING, UNDER_NEGATION, VERIDICAL_ADVERBS
from pregroup.logic.translation.discourse import Discourse
from pregroup.logic.translation.nodes import Node
from pregroup.logic.translation.setting import Setting

_UNHEDGED = (
    VERIDICAL_ADVERBS | english.CONNECTIVES | english.OPERATORS | english.QUESTION_ADVERBS | {"neither"}
)


def place_operators(
    discourse: Discourse, node: Node, region: Region, setting: Setting, among: set[int] | None = None
) -> Setting:
    """Make a bearer of each negation, modal and hedge of a predicate, each under those before it."""
    names, denied = set(setting.operators), setting.denied
    words = [word for head in [node, *node.find("aux", "cop")] for word in head.find("advmod", "aux", "cop")]
    last_negation = max((word.id for word in words if word.word in english.NEGATIONS), default=0)
    found = {
        word: build
        for word in words
        if (build := _operator(word, node, last_negation))
        and (among is None or word.id in among or _hedges_all(word, node))
    }
    denied |= setting.subject in discourse.denied and not names
    for word in sorted(found, key=lambda word: word.id + 1.5 * (word.lemma in UNDER_NEGATION)):
        word.hand_over(node)
        word.spend()
        bearer = discourse.bearer(word, discourse.variable(), region, [], found[word])
        bearer.reach, bearer.parents, denied = Reach.NOWHERE, set(names), found[word] is negate and not denied
        names.add(discourse.place(bearer, word).name)
        if found[word] is not negate:
            discourse.contexts.add(region)
        if word.lemma in english.NECESSITY and len(found) == 1 and _has_manner(node):
            word.relation, word.words, word.lemma = "advmod", [], "always"
        elif word.kind == "cop":
            word.lemma = "be"
        else:
            word.detach()
    return setting._replace(operators=frozenset(names), denied=denied)


def place_search(discourse: Discourse, verb: Node, region: Region) -> None:
    """What is needed or looked for need not exist, so a context opens before it."""
    sought = verb.find("obj", "obl", where=lambda noun: is_sought(verb.lemma, noun))
    passive = verb.passive and verb.lemma in SEEKING
    sought += verb.find("nsubj", where=lambda noun: passive and not noun.is_definite)
    if sought and not verb.find("xcomp"):
        bearer = discourse.bearer(verb, discourse.variable(), region, [], partial(HOLDS_IN, Constant(SOUGHT)))
        bearer.order += min(0, min(noun.id for noun in sought) - 1 - verb.id)
        bearer.reach = Reach.NOWHERE
        discourse.place(bearer)
        discourse.contexts.add(region)


def is_sought(governor: str, noun: Node) -> bool:
    return (
        not noun.is_definite
        and (governor if noun.kind == "obj" else f"{governor}_{noun.preposition}") in SEEKING
    )


def hedge_of(word: Node, head: Node) -> str:
    """The context that an auxiliary or an adverb makes, if any. After its head, an adverb is of manner."""
    if word.lemma in CLAUSE_CONTEXTS:
        return CLAUSE_CONTEXTS[word.lemma]
    adverb = word.kind == "advmod" and word.tag == "ADV" and not (word.degree or word.quantity or word.bound)
    known = word.lemma.rpartition("-")[2] in _UNHEDGED or word.word in english.NEGATIONS
    sentential = word.id < head.id or (word.set_off and word.word.endswith("ly"))
    return word.lemma if adverb and sentential and not known else ""


def in_context(word: str, formula: Term) -> Term:
    return (FACT_IN if word == "always" else HOLDS_IN)(Constant(word), formula)


def _operator(word: Node, head: Node, last_negation: int) -> Callable[[Term], Term] | None:
    if word.word in english.NEGATIONS:
        return negate
    if word.kind != "advmod" and "-" in word.lemma:
        return partial(_under_auxiliaries, word.lemma)
    # In "sometimes does not smoke", there are no eventualities to count.
    if word.kind == "advmod" and word.lemma in english.OPERATORS and word.id < last_negation:
        return partial(in_context, word.lemma)
    return partial(in_context, context) if (context := hedge_of(word, head)) else None


def _hedges_all(word: Node, first: Node) -> bool:
    """Whether an adverb may be about later conjuncts too, as in "hopefully sang and danced"."""
    return word.kind == "advmod" and bool(hedge_of(word, first))


def _under_auxiliaries(spelling: str, formula: Term) -> Term:
    """ "May or may not", "can and must"."""
    for word, connective in (("or", "or"), ("and", "and"), ("but", "and")):
        if len(parts := spelling.split(f"-{word}-")) > 1:
            return join(connective, *(_under_auxiliaries(part, formula) for part in parts))
    words = spelling.split("-")
    for word in words if words[0] in UNDER_NEGATION else reversed(words):
        if word in english.NEGATIONS:
            formula = negate(formula)
        elif word not in english.SILENT:
            formula = in_context(CLAUSE_CONTEXTS.get(word, word), formula)
    return formula


def _has_manner(verb: Node) -> bool:
    return verb.tag == "VERB" and bool(verb.find("advmod", where=lambda adverb: adverb.id > verb.id))
