"""The negations, modals and hedges of a clause, which bear scope."""

from collections.abc import Callable, Collection, Container
from functools import partial

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.analysis.phrases import Phrase, english
from pregroup.analysis.phrases.attitudes import CLAUSE_CONTEXTS, VERIDICAL_ADVERBS
from pregroup.analysis.phrases.hedges import HEDGE, QUALIFIED
from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.contexts import POSSIBLE, SOUGHT
from pregroup.logic.terms.expressions import Term, join
from pregroup.logic.terms.ontology import negate
from pregroup.logic.translation.determiners import quantity_of
from pregroup.logic.translation.discourse import Discourse
from pregroup.logic.translation.setting import Role, Setting, is_negation
from pregroup.logic.translation.templates import in_context

_UNHEDGED = VERIDICAL_ADVERBS | english.CONNECTIVES | english.OPERATORS | english.QUESTION_ADVERBS
# A subject with one of these may go under its agent, as "few" and "at most two" may not.
_WEAK = ("some", "several", "many", "count=", "count≥", "count>")


def place_operators(
    discourse: Discourse, node: Phrase, region: Region, setting: Setting, among: Container[int] | None = None
) -> tuple[Phrase, Setting]:
    """Make a bearer of each negation, modal and hedge, each under those before it, and give what is left."""
    names, denied = set(setting.operators), setting.denied
    words = [word for head in [node, *node.find("aux", "cop")] for word in head.find("advmod", "aux", "cop")]
    last_negation = max((word.id for word in words if word.word in english.NEGATIONS), default=0)
    found = {
        word: build
        for word in words
        if (build := _operator(word, node, last_negation))
        # An adverb may be about later conjuncts too, as in "hopefully sang and danced".
        and (among is None or word.id in among or (word.kind == "advmod" and hedge_of(word, node)))
    }
    denied |= setting.subject in discourse.denied and not names
    for word in sorted(found, key=_position):
        bearer = discourse.bearer(word, discourse.variable(), region, [], found[word])
        bearer.order -= 0 if _position(word) else word.id
        bearer.reach, bearer.parents, denied = Reach.NOWHERE, set(names), found[word] is negate and not denied
        names.add(discourse.place(bearer, word).name)
        if found[word] is not negate:
            discourse.contexts.add(region)
    discourse.spend(*found)
    return _without(node, found), setting._replace(operators=frozenset(names), denied=denied)


def _position(word: Phrase) -> float:
    """A condition is over all of its clause, since even its own noun need not exist."""
    if (word.relation, word.lemma) == (HEDGE, QUALIFIED):
        return 0
    return word.id + 1.5 * (word.lemma in english.UNDER_NEGATION)


def _without(node: Phrase, operators: Collection[Phrase]) -> Phrase:
    """A predicate without its operators. "Must drive slowly" leaves "always", and a copula leaves "be"."""
    if not operators:
        return node
    kept = [each.without(*operators) for each in node.children if each not in operators]
    manner = node.tag == "VERB" and node.find("advmod", where=lambda adverb: adverb.id > node.id)
    for word in operators:
        kept += word.without(*operators).children
        if word.lemma in english.NECESSITY and len(operators) == 1 and manner:
            kept.append(Phrase(word.token, "advmod", "always", word.tag))
        elif word.kind == "cop":
            kept.append(word.but(lemma="be", children=()))
    return node.but(children=()).plus(*kept)


def place_search(discourse: Discourse, verb: Phrase, region: Region) -> None:
    """What is needed or looked for need not exist, so a context opens before it."""
    sought = verb.find("obj", "obl", where=lambda noun: is_sought(verb.lemma, noun))
    subjects = verb.find("nsubj", where=lambda noun: not noun.is_definite)
    if verb.passive:
        sought += [noun for noun in subjects if is_sought(verb.lemma, noun.but(relation="obj"))]
    elif verb.tag == "ADJ" and verb.lemma in english.UNREAL:
        sought += subjects
    # Of several verbs, each has a context of its own, unless they share what is sought.
    sought = [noun for noun in sought if all(other.id < noun.id for other in verb.find("conj"))]
    agents = verb.find("obl:agent") if verb.passive else []
    forces = {q for noun in subjects for q in quantity_of(noun, Role(generic=verb.present)).quantifiers}
    # In "every ticket was requested by a customer", each ticket is real and has its own customer.
    real = any(not by.is_definite for by in agents) and forces & {english.ALL, english.MOST}
    if sought and not (real or verb.find("xcomp")):
        bearer = discourse.bearer(verb, discourse.variable(), region, [], partial(in_context, SOUGHT))
        denied = subjects and verb.find("advmod", where=lambda word: word.words and is_negation(word))
        if agents and not denied and all(each.name in _WEAK for each in forces):
            # As in the active, the agent and any operator are outside the context.
            for nouns, offset in ((agents, 0.1), (sought, 0.3)):
                discourse.orders |= {discourse.site(noun): bearer.order + offset for noun in nouns}
            bearer.order += 0.2
        else:
            bearer.order += min(noun.id for noun in sought) - 0.5 - verb.id
        bearer.reach = Reach.NOWHERE
        discourse.place(bearer)
        discourse.contexts.add(region)


def is_sought(governor: str, noun: Phrase) -> bool:
    key = governor if noun.kind == "obj" else f"{governor}_{noun.preposition}"
    real = key in english.CONFRONTING and (noun.lemma in english.SOLIDS or noun_kind(noun.lemma) != "thing")
    return key in english.SEEKING and not (noun.is_definite or real)


def hedge_of(word: Phrase, head: Phrase) -> str:
    """The context that an auxiliary or an adverb makes, if any. After its head, an adverb is of manner."""
    if word.relation == HEDGE:
        return word.lemma
    if word.lemma in CLAUSE_CONTEXTS:
        return CLAUSE_CONTEXTS[word.lemma]
    adverb = word.kind == "advmod" and word.tag == "ADV" and not (word.degree or word.quantity or word.refers)
    known = word.lemma.rpartition("-")[2] in _UNHEDGED or word.word in english.NEGATIONS | {"neither"}
    sentential = word.id < head.id or (word.set_off and word.word.endswith("ly"))
    return word.lemma if adverb and sentential and not known else ""


def _operator(word: Phrase, head: Phrase, last_negation: int) -> Callable[[Term], Term] | None:
    if word.word in english.NEGATIONS:
        return negate
    if word.kind != "advmod" and "-" in word.lemma:
        return partial(_under_auxiliaries, word.lemma)
    # In "sometimes does not smoke", there are no eventualities to count.
    if word.kind == "advmod" and word.lemma in english.OPERATORS and word.id < last_negation:
        return partial(in_context, word.lemma)
    return partial(in_context, context) if (context := hedge_of(word, head)) else None


def _under_auxiliaries(spelling: str, formula: Term) -> Term:
    """ "Can and must". As a disjunction, "may or may not" would be true of anything."""
    if "-or-" in spelling and POSSIBLE.issuperset(set(spelling.split("-")) - {"or", "not"}):
        return in_context(spelling, formula)
    for word, connective in (("or", "or"), ("and", "and"), ("but", "and")):
        if len(parts := spelling.split(f"-{word}-")) > 1:
            return join(connective, *(_under_auxiliaries(part, formula) for part in parts))
    words = spelling.split("-")
    for word in words if words[0] in english.UNDER_NEGATION else reversed(words):
        if word in english.NEGATIONS:
            formula = negate(formula)
        elif word not in english.SILENT:
            formula = in_context(CLAUSE_CONTEXTS.get(word, word), formula)
    return formula
