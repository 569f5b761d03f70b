"""The negations, modals and hedges of a clause, which bear scope."""

from __future__ import annotations

from functools import partial

from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.contexts import HOLDS_IN
from pregroup.logic.terms.expressions import Constant
from pregroup.logic.terms.ontology import negate
from pregroup.logic.translation import english
from pregroup.logic.translation.attitudes import CLAUSE_CONTEXTS, UNDER_NEGATION
from pregroup.logic.translation.discourse import Discourse
from pregroup.logic.translation.nodes import Node
from pregroup.logic.translation.setting import Setting


def place_operators(
    discourse: Discourse, node: Node, region: Region, setting: Setting, among: set[int] | None = None
) -> Setting:
    """Make a bearer of each negation, modal and hedge of a predicate, each under those before it."""
    names, denied = set(setting.operators), setting.denied
    found = [
        word
        for head in [node, *node.find("aux", "cop")]
        for word in head.find("advmod", "aux")
        if (word.word in english.NEGATIONS or word.lemma in CLAUSE_CONTEXTS)
        and (among is None or word.id in among)
    ]
    denied |= setting.subject in discourse.denied and not names
    for word in sorted(found, key=lambda word: word.id + 1.5 * (word.lemma in UNDER_NEGATION)):
        word.hand_over(node)
        context = CLAUSE_CONTEXTS.get(word.lemma)
        build = partial(HOLDS_IN, Constant(context)) if context else negate
        bearer = discourse.bearer(word, discourse.variable(), region, [], build)
        bearer.reach, bearer.parents, denied = Reach.NOWHERE, set(names), not context and not denied
        names.add(discourse.place(bearer, word).name)
        if context:
            discourse.contexts.add(region)
        if word.lemma in english.NECESSITY and len(found) == 1 and _has_manner(node):
            word.relation, word.words, word.lemma = "advmod", [], "always"
        else:
            word.detach()
    return setting._replace(operators=frozenset(names), denied=denied)


def _has_manner(verb: Node) -> bool:
    return verb.tag == "VERB" and bool(verb.find("advmod", where=lambda adverb: adverb.id > verb.id))
