"""Clauses, and how they are joined to one another."""

from functools import partial

from pregroup.analysis.coreference.pronouns import THIRD_PERSON
from pregroup.analysis.phrases import Phrase, UntreatedError, english
from pregroup.analysis.phrases.attitudes import SUBORDINATORS, signature_of, subordination, unmeasured
from pregroup.analysis.phrases.ellipsis import is_elided
from pregroup.analysis.phrases.phrase import NOMINAL_TAGS, plain
from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.expressions import Term
from pregroup.logic.terms.ontology import TRUE, eventuality, negate
from pregroup.logic.translation.anaphora import pronoun_of
from pregroup.logic.translation.coordination import branches, conjuncts_of
from pregroup.logic.translation.fold import Fold
from pregroup.logic.translation.operators import hedge_of, place_operators, place_search
from pregroup.logic.translation.predicates import predicate
from pregroup.logic.translation.setting import (
    NOTHING,
    Role,
    Setting,
    is_clause,
    is_finite,
    is_negation,
    opener,
    subordinator_of,
    with_preposition,
)
from pregroup.logic.translation.subjects import subject_of, with_subject_first
from pregroup.logic.translation.templates import held, meaning

_SUBJECTS = ("nsubj", "csubj", "expl")
_PARTICULAR = english.DEFINITE | {"here", "now", "today"}
_FRAME = {"it", "is", "'s", "was", "the", *english.NEGATIONS}


def clause(fold: Fold, node: Phrase, region: Region, setting: Setting) -> None:
    # "And Bob coffee" is a subject and an object with no verb.
    if any(c.tag in ("NOUN", "PROPN") and c.find("nsubj") and not c.find("cop") for c in node.find("conj")):
        raise UntreatedError("gapping", node)
    if is_elided(node):
        raise UntreatedError("an elided predicate", node)
    apart = node.find("advcl", where=lambda c: _is_asserted_apart(c, node))
    conditions = node.find("advcl", where=lambda c: _condition(c, node))
    subjects = [(noun, word) for noun in node.find("nsubj") for each in apart for word in each.find("nsubj")]
    if any(c.understood for c in (*apart, *conditions)) or any(fold.anaphora.binds(*two) for two in subjects):
        node = with_subject_first(fold, node, region)
    grouped = node.find("nsubj", "obj", where=lambda child: child.find("conj")) and not node.find("conj")
    if beside := apart or node.find("parataxis", "list", where=is_clause):
        # "No dog barks; Bob sleeps": neither is in the scope of anything in the other.
        for each in sorted([node, *beside], key=lambda each: each.id):
            part = fold.read(each, "mark")[0] if each in apart else each.without(*beside)
            fold.clause(part, region.nest(Reach.SENTENCE), setting if each is node else NOTHING)
    elif conditions:
        _conditional(fold, conditions[0], node.without(conditions[0]), region, setting)
    elif hedges := node.find("advcl", where=_is_unknown):
        inner = fold.within(region, subordinator_of(hedges[0]) or "given")
        _fronted(fold, hedges[0], node.without(hedges[0]), inner, setting)
    elif full := node.find("conj", where=lambda conjunct: conjunct.find(*_SUBJECTS)):
        node = with_subject_first(fold, node, region) if _is_resumed(node, full) else node
        clauses, connect = conjuncts_of(fold, node, lambda conjunct: conjunct.id >= full[0].id)
        clauses = _shared(fold, node, clauses, region, Role())
        for each, inner in branches(region, clauses, connect, Reach.SENTENCE):
            fold.clause(each, inner, setting)
    elif asserted := _asserted(node):
        denials = len(fold.read(node, "advmod")[1]) + (node.lemma == "false")
        fold.spend(node)
        fold.clause(asserted, region.nest(Reach.SENTENCE, negate) if denials % 2 else region)
    elif node.find("cop") and (outer := node.find("nsubj:outer")):
        _content(fold, outer[0], node.without(outer[0]), region)
    elif fronted := _opening_clause(node):
        _fronted(fold, fronted, node.without(fronted), region, setting)
    elif grouped and node.tag == "VERB" and node.lemma in english.GROUP_PREDICATES:
        _group(fold, node, region, setting)
    else:
        _predication(fold, node, region, setting)


def _conditional(fold: Fold, condition: Phrase, main: Phrase, region: Region, setting: Setting) -> None:
    marker = _condition(condition, main)[0]
    fold.spend(marker)
    (main, before), (condition, inside) = (
        fold.read(each, "advmod", where=lambda c: c.word == "only" and c.id == marker.id - 1)
        for each in (main, condition.without(marker))
    )
    main, _ = main.split("advmod", where=lambda child: child.word == "then" and child.is_leaf())
    # Translated and built in the order of the words, since a pronoun follows its antecedent.
    step = 1 if condition.id < main.id else -1
    word = marker.word if marker.word in ("unless", "iff") else "if"

    def connect(*formulas: Term) -> Term:
        return meaning("conditions", word, *formulas[:: -step if before or inside else step])

    if condition.past and main.find("aux", where=lambda aux: aux.lemma in ("would", "could", "might")):
        # That the condition is false does not make it true.
        region = fold.within(region, "counterfactual")
    if word != "unless" and step > 0:
        condition, main = _generalised(fold, condition, main, region)
    (_, supposed), (_, claimed) = branches(region, (condition, main), connect, Reach.SENTENCE)[::step]
    fold.anaphora.suppositions.add(supposed)
    if step < 0:
        # The subject binds pronouns in a condition that follows: "Every dog barks if it is hungry".
        main = with_subject_first(fold, main, region)
    for node, inner, given in [(condition, supposed, NOTHING), (main, claimed, setting)][::step]:
        fold.clause(node, inner, given)


def _generalised(fold: Fold, condition: Phrase, main: Phrase, region: Region) -> tuple[Phrase, Phrase]:
    """ "If a dog is hungry, it barks" is said of every dog."""
    you = _generic_you(fold, condition, main)
    noun = you or next(iter(condition.find("nsubj", where=_is_indefinite)), None)
    later = [*condition.without(noun).descendants(), *main.descendants()] if noun else []
    yours = [word for word in later if pronoun_of(word) == "you"]
    anaphors = yours if you else [word for word in later if noun and fold.anaphora.repeats(word, noun)]
    if not noun or not (you or anaphors):
        return condition, main
    everyone = noun.but(lemma=english.FREE_CHOICE.get(noun.lemma.replace("some", "any", 1), noun.lemma))
    if you:
        fold.spend(you)
        everyone = you.but(token=you.token._replace(text="everyone"), lemma="everyone", words=())
    variable = fold.phrase(everyone.but(quantity=plain(english.ALL)), region, Role())
    silent = fold.silent(variable, condition, noun.relation)

    def bind(word: Phrase) -> Phrase:
        return fold.read(word, "amod", "compound")[0].but(refers=silent.refers) if word in anaphors else word

    return condition.without(noun).plus(silent).rewritten(bind), main.rewritten(bind)


def _generic_you(fold: Fold, condition: Phrase, main: Phrase) -> Phrase | None:
    """The subject of "if you heat ice, it melts": a rule in the simple present, of no one in particular."""
    for word in (*condition.descendants(), *main.descendants()):
        known = (
            word.tag == "PROPN" or word.word in _PARTICULAR or pronoun_of(word) in ("i", "we", "he", "she")
        )
        if known or (word.relation == "aux" and word.lemma != "do") or fold.anaphora.mark_on(word):
            return None
    found = condition.find("nsubj", where=lambda word: pronoun_of(word) == "you" and word.is_leaf())
    return found[0] if found and condition.present and main.present and not fold.asking else None


def _fronted(fold: Fold, first: Phrase, main: Phrase, region: Region, setting: Setting) -> None:
    """ "After a dog barked, it slept": the first clause is before any pronoun, negation or "or"."""
    name, content = subordinator_of(first) or "given", fold.variable("e")
    first, _ = fold.unopened(first).split("advmod", where=lambda word: word.lemma == name)
    fold.exists(main, region, TRUE, content)
    fold.clause(first, region.nest(Reach.CLAUSE, partial(held, content, subordination(name, first))))
    fold.clause(main.plus(with_preposition(fold.silent(content, main, "obl"), name)), region.nest(), setting)


def _content(fold: Fold, noun: Phrase, node: Phrase, region: Region) -> None:
    """ "The aim is to win": the clause is what the noun holds."""
    holder = fold.phrase(noun, region, Role())
    node, _ = node.split("cop", where=lambda word: any(word.id < c.id for c in node.find("mark", "nsubj")))
    signature = signature_of(noun.lemma, node.subordinator)
    fold.clause(node, fold.context(region, partial(held, holder, signature)))


def _group(fold: Fold, node: Phrase, region: Region, setting: Setting) -> None:
    event = fold.variable("e")
    fold.exists(node, region, eventuality(event), event)
    node, _ = place_operators(fold, node, region, setting)
    node, inner = node.but(lemma=f"distrib-{node.lemma}"), region.nest(Reach.SENTENCE)
    node, setting = subject_of(fold, node, inner, setting._replace(event=event))
    predicate(fold, node, inner, setting)


def _predication(fold: Fold, node: Phrase, region: Region, setting: Setting) -> None:
    """A subject and the one or more predicates that share it."""
    place_search(fold, node, region)
    node, setting = subject_of(fold, node, region, setting)
    # In "between March and May" and in a bare list of nouns, what is coordinated is the noun phrase.
    nominal = node.tag in NOMINAL_TAGS and (node.find("case") or setting.subject is None)
    whole, joins = node, {cc.word for conjunct in node.find("conj") for cc in conjunct.find("cc")}
    bracket = min((word.id for word in node.children if word.word in english.CORRELATIVES), default=node.id)
    (node, *others), connect = conjuncts_of(
        fold, node, lambda c: not nominal or c.tag not in NOMINAL_TAGS or c.find("cop", "case")
    )
    if not others:
        node, setting = place_operators(fold, node, region, setting)
        return predicate(fold, node, region, setting)
    last = others[-1]
    # An adjective or a noun with no copula of its own is inside the first one's clause.
    inside = node.find("cop") and last.tag != "VERB" and not last.find("cop") and "but" not in joins
    among = None if inside else last.shared
    if inside and (last.find("advmod", where=is_negation) or last.conjunct.denial or bracket < node.id):
        # In "is either not tall or thin" and "is not tall or not thin", the first "not" is the first's alone.
        own = node.find(
            "advmod", where=lambda word: is_negation(word) and (word.id > bracket or bracket == node.id)
        )
        among = frozenset(word.id for word in node.without(*own).descendants())
    node, setting = place_operators(fold, node, region, setting, among)
    conjuncts = _shared(fold, whole, [node, *others], region, Role(setting.subject))
    for conjunct, inner in branches(region, conjuncts, connect):
        fold.clause(conjunct, inner, setting)


def _shared(fold: Fold, whole: Phrase, conjuncts: list[Phrase], region: Region, role: Role) -> list[Phrase]:
    """ "Bought and cooked a fish" has one bearer, outside all the verbs.

    A modifier before or after them all is said of each alternative, and an opening hedge of each conjunct.
    """
    first, *others = conjuncts
    wanted = {child.refers for verb in others for child in verb.children}
    opening, end = min((word.id for word in first.find(*_SUBJECTS)), default=0), others[-1].id
    brackets = [word for word in whole.children if word.word in english.CORRELATIVES]
    start = min(word.id for word in [first, *first.find("cop"), *brackets])
    for phrase in first.find("obj", "iobj", "obl", "advmod", "advcl", where=lambda c: not is_negation(c)):
        link, adverb = phrase, phrase.kind in ("advmod", "advcl") or is_clause(phrase)
        given = wanted.intersection(phrase.words)
        outside = phrase.refers not in wanted if phrase.refers else not (given or start <= phrase.id <= end)
        hedge = phrase.id < opening and hedge_of(phrase, first)
        heirs = [c for c in others if outside and "obj" not in phrase.kind and (hedge or _is_alternative(c))]
        # "Quietly sings or loudly dances".
        heirs = [c for c in heirs if not (_manner(c) and phrase in _manner(first))]
        if (given or heirs) and phrase.words and not adverb:
            silent = fold.silent(fold.phrase(fold.unmarked(phrase), region, role), first, phrase.relation)
            link = with_preposition(silent, phrase.preposition)
            first = first.without(phrase).plus(link)
        others = [each.plus(link) if each in heirs else each for each in others]
    return [first, *others]


def _is_asserted_apart(clause: Phrase, main: Phrase) -> bool:
    """A concession or an opening participle, which no negation in the main clause denies."""
    opening = clause.understood and clause.id < main.id and not opener(clause)
    return clause.subordinator in english.CONCESSIONS or bool(opening)


def _is_resumed(first: Phrase, others: list[Phrase]) -> bool:
    """In "people either walk or they drive", each person does one or the other."""
    pronouns = {pronoun_of(subject) for other in others for subject in other.find("nsubj")}
    bare = first.find("nsubj", where=lambda noun: noun.plural and not (noun.is_definite or noun.quantity))
    return pronouns == {"they"} and bool(bare) and all(other.conjunct.kind == "or" for other in others)


def _is_unknown(clause: Phrase) -> bool:
    """Whether a clause is joined in a way that may make the main clause depend on it."""
    name = subordinator_of(clause)
    # The "where" of a law means "if".
    known = unmeasured(name) in SUBORDINATORS and not (name == "where" and clause.present)
    return is_finite(clause) and bool(clause.find(*_SUBJECTS)) and not known


def _is_indefinite(noun: Phrase) -> bool:
    plain_noun = noun.tag in ("NOUN", "PRON") and not (noun.is_definite or noun.refers or noun.find("conj"))
    weak = noun.quantity in (None, plain(english.SOME)) and not noun.lemma.startswith(("no", "every"))
    return plain_noun and (weak or (noun.tag == "NOUN" and not noun.quantity))


def _asserted(node: Phrase) -> Phrase | None:
    """The clause of "it is not true that" or "it is the case that", where no more than that is said."""
    clauses = node.find("csubj", "ccomp", "acl", where=lambda clause: clause.subordinator == "that")
    frame = all(child in clauses or (child.word in _FRAME and child.is_leaf()) for child in node.children)
    judges = node.lemma in ("true", "false", "case") and node.find("cop")
    return clauses[0] if judges and frame and len(clauses) == 1 else None


def _condition(clause: Phrase, main: Phrase) -> list[Phrase]:
    """The word that makes a clause a condition. "When" does so in the present."""
    timeless = clause.present if is_finite(clause) else not main.past and is_finite(main)
    words = english.CONDITIONS | ({"when", "once"} if timeless else set())
    words = frozenset() if clause.subordinator.startswith("as-") else words
    return clause.find("mark", "advmod", among=words, where=lambda word: word.is_leaf() and not word.refers)


def _opening_clause(node: Phrase) -> Phrase | None:
    fronted = node.find("advcl", where=lambda clause: clause.id < node.id and clause.find("nsubj", "expl"))
    outside = node.find("advmod", among=english.NEGATIONS) or node.find("conj", where=_is_alternative)
    anaphoric = any(pronoun_of(subject) in THIRD_PERSON for subject in node.find("nsubj"))
    return fronted[0] if fronted and (outside or anaphoric) else None


def _manner(verb: Phrase) -> list[Phrase]:
    return verb.find("advmod", where=lambda word: word.id == verb.id - 1 and not is_negation(word))


def _is_alternative(node: Phrase) -> bool:
    return node.conjunct.kind == "or" or bool(node.conjunct.denial)
