"""The predicate of a clause: an elementary predication, and its eventuality where anything needs one."""

from pregroup.analysis.phrases import Phrase, UntreatedError, english
from pregroup.analysis.phrases.attitudes import NOUN_CONTEXTS
from pregroup.analysis.phrases.phrase import counting, plain
from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.contexts import SOUGHT
from pregroup.logic.terms.expressions import Constant, Number, Term, Variable, join
from pregroup.logic.terms.ontology import (
    COMPARISONS,
    TRUE,
    eventuality,
    negate,
    ordered,
    predication,
    reln,
    some,
)
from pregroup.logic.translation import descriptions
from pregroup.logic.translation.determiners import builder, undetermined
from pregroup.logic.translation.fold import Fold
from pregroup.logic.translation.modifiers import attribute, relate
from pregroup.logic.translation.operators import is_sought
from pregroup.logic.translation.setting import Role, Setting
from pregroup.logic.translation.subordinates import complement

_GRAMMATICAL = ("aux", "cop", "mark", "cc", "expl")
# Dependents of a predicate noun that are about its clause, and not about the noun.
_CLAUSAL = ("obl", "advcl", "advmod", "parataxis", "discourse", "vocative", "ccomp", "xcomp")
_ROLES = {"obl:agent": "subject", "iobj": "indirect", "obj": "object"}


def predicate(fold: Fold, node: Phrase, region: Region, setting: Setting) -> None:
    """Say of the setting's subject what a predicate does."""
    subject, node = setting.subject, node.split("mark")[0] if node.find("cop") else node
    if node.lemma == "be" and subject and (head := _complement_of_be(node)):
        return fold.clause(head.plus(*node.without(head).children), region, setting)
    if (habit := _former_habit(node)) and not node.passive:
        fold.spend(node)
        inner = fold.within(region, "former")
        return fold.clause(habit.plus(*node.without(habit).children), inner, setting)
    operators = node.find("aux", "advmod", where=lambda c: c.lemma in english.OPERATORS or _repeats(c, node))
    fold.spend(*operators)
    node = node.bypassing(*operators)
    node, _ = node.split(*_GRAMMATICAL, where=lambda word: word.is_leaf() and not word.is_content())
    verbal = node.tag in ("VERB", "AUX") or node.find("obj", where=lambda noun: noun.words)
    simple = not node.degree and not fold.bound(node)
    if simple and verbal and node.lemma != "be" and not node.find("det", "case"):
        _eventive(fold, *_participants(fold, node, region, setting), region, setting, operators)
    elif simple and subject and (name := node.preposition) and name not in english.GROUP_PREDICATES:
        noun, verb = _split(node)
        region = fold.within(region, SOUGHT) if is_sought("", noun) else region
        other = fold.phrase(fold.unmarked(noun), region, Role(subject, vague=name in english.LOCATIVES))
        _eventive(fold, verb.but(lemma=name), [subject, other], region, setting, operators)
    elif simple and subject and _is_property(node):
        _eventive(fold, node, [subject], region, setting, operators)
    else:
        # A state has no eventualities to count.
        for word in (operator.lemma for operator in operators):
            if word in english.RARITY:
                region = fold.within(region, "usually").nest(Reach.PHRASE, negate)
            elif word != "ever":
                region = fold.within(region, word)
        _stative(fold, node, region, subject)


def _stative(fold: Fold, node: Phrase, region: Region, subject: Term | None) -> None:
    """A predicate with no eventuality. Its modifiers are about the subject."""
    role, (noun, verb) = Role(subject), _split(node)
    if node.lemma == "be":
        subject = subject or fold.exists(node, region, TRUE).variable
        fold.modify(node, subject, region, Role(subject))
    elif subject is None:
        subject = fold.phrase(noun, region, role)
        if isinstance(subject, Number):
            # With no quantifier of its own, a lone numeral would leave no trace.
            subject = fold.phrase(noun.but(value=None), region, role)
        fold.modify(verb, subject, region, Role(subject))
    elif node.degree:
        descriptions.degree(fold, node, subject, region, role)
    elif node.word in english.WH_ADVERBS:
        attribute(fold, node.but(children=(), understood=None), subject, region, role)
        fold.modify(node, subject, region, role)
    elif other := _related(node):
        relate(fold, node.lemma, fold.read(other, "case")[0], subject, region, role)
        fold.modify(node.without(other), subject, region, role)
    else:
        _nominal(fold, noun, subject, region)
        timed = verb.find("advcl", "advmod", "obl", where=lambda child: child.kind != "obl" or child.dated)
        changed = noun.quantity or noun.refers or noun.find("case") or noun.find("amod", among=NOUN_CONTEXTS)
        office = noun.tag == "PROPN" and verb.find("obl", where=lambda child: child.dated)
        if timed and (noun.tag == "NOUN" or office) and not changed:
            # "Was a senator in 1990" gives the time of a state, and not of its subject.
            state = fold.variable("e")
            subject = fold.exists(verb, region, Constant(noun.lemma)(state, subject), state).variable
        fold.modify(verb, subject, region, role)


def _nominal(fold: Fold, node: Phrase, subject: Term, region: Region) -> None:
    """A noun as a predicate describes the subject. One that refers or quantifies is equated with it."""
    refers = node.tag in ("PRON", "NUM") or fold.bound(node) or node.quantity or fold.anaphora.mark_on(node)
    asks = node.find("det", among=english.WH_WORDS)
    if node.preposition:
        relate(fold, node.preposition, fold.unmarked(node), subject, region, Role(subject))
    elif node.find("case"):
        region.parts.append(reln("have", fold.phrase(node.split("case")[0], region, Role()), subject))
    elif node.value is not None and node.quantity and node.quantity.comparison in (*COMPARISONS, "about"):
        fold.spend(node)
        for test, bound in counting(node.quantity.comparison, node.value, ""):
            region.parts.append(ordered(subject, test, Number(bound or node.value)))
        fold.modify(node, subject, region, Role(subject))
    elif refers or asks or (node.lemma == "number" and node.find("nmod")):
        region.parts.append(reln("equal", subject, fold.phrase(node, region, Role(subject))))
    else:
        node, inner = undetermined(node), region.nest(Reach.PHRASE)
        if mention := fold.anaphora.variables.get(subject):
            fold.answer_for(mention.bearer, node)
        inner.describes = True
        descriptions.noun(fold, node, subject, inner, Role(subject))


def _participants(fold: Fold, verb: Phrase, region: Region, setting: Setting) -> tuple[Phrase, list[Term]]:
    """What is left of a verb, and its agent, indirect object and direct object, whatever its voice."""
    # Of two objects, the indirect one is that right after the verb.
    indirect = sorted(verb.find("obj"), key=lambda child: child.id <= verb.id)[:-1]
    terms = {verb.subject_role: setting.subject}
    for child in verb.find(*_ROLES):
        if not terms.get(role := "indirect" if child in indirect else _ROLES.get(child.relation, "object")):
            terms[role], verb = fold.phrase(child, region, Role(setting.subject)), verb.without(child)
    found = [term for role in ("subject", "indirect", "object", "other") if (term := terms.get(role))]
    if found and not terms.get("subject"):
        found.insert(0, fold.exists(verb, region, TRUE).variable)
    return verb, found


def _eventive(
    fold: Fold,
    node: Phrase,
    participants: list[Term],
    region: Region,
    setting: Setting,
    operators: list[Phrase],
) -> None:
    node, complements = node.split("ccomp", "xcomp")
    event = setting.event or (fold.variable("e") if node.children or operators else None)
    governs = [complement(fold, each, node, participants, region, setting, event) for each in complements]
    if event is None:
        if not any(governs):
            region.parts.insert(0, predication(node.lemma, participants, fold.variable("e")))
        return
    doing = Constant(node.lemma)(event, *participants)
    eventive = eventuality(event) if any(governs) else doing
    frequencies = [op for op in operators if op.quantity or op.lemma in english.FREQUENCIES]
    if any(operator.quantity for operator in frequencies) and len(frequencies) > 1:
        raise UntreatedError("a count of times under another operator", frequencies[0])
    if frequencies:
        frequency, described = frequencies[0], bool(node.children or complements)
        quantity = frequency.quantity or plain(english.FREQUENCIES[frequency.lemma])
        restrictor = (
            eventuality(event) if frequency.quantity else _occasions(doing, setting.subject, described)
        )
        inner = Region(Reach.PHRASE, region, parts=[restrictor])
        bearer = fold.bearer(frequency, event, region, [inner], builder(quantity, event, Role(), event, None))
        bearer.reach, bearer.parents = Reach.NOWHERE, set(setting.operators)
        fold.place(bearer, *operators)
    elif setting.event:
        restrictor = TRUE
    else:
        restrictor = eventuality(event) if operators else eventive
        fold.answer_for(fold.exists(node, region, restrictor, event), *operators)
    region.parts += [eventive] * (restrictor != eventive)
    fold.modify(node, event, region, Role(setting.subject))


def _split(node: Phrase) -> tuple[Phrase, Phrase]:
    """A predicate noun, and a word with what modifies its clause as a whole."""
    noun, clausal = node.split(*_CLAUSAL, where=lambda child: child.word != "only")
    return noun, Phrase(node.token, node.relation, "be", "VERB", tuple(clausal))


def _former_habit(verb: Phrase) -> Phrase | None:
    """What someone "used to" do or be."""
    found = [each for each in verb.find("xcomp", "advcl") if each.subordinator == "to" and each.id > verb.id]
    habitual = verb.lemma in ("use", "used") and verb.tag != "ADJ" and not verb.find("obj", "cop")
    return found[0] if found and habitual else None


def _repeats(adverb: Phrase, verb: Phrase) -> bool:
    counts = adverb.quantity and (adverb.word == "times" or adverb.word in english.REPETITIONS)
    return bool(counts) and verb.tag == "VERB" and verb.lemma != "be" and not verb.find("det", "case")


def _occasions(eventive: Term, subject: Term | None, modified: bool) -> Term:
    """What "usually" counts: the subject's eventualities of this kind or, if no more is said, of any kind."""
    verb, event, *participants = eventive.parts
    occasions = eventive
    if subject and participants[:1] == [subject]:
        occasions = verb(event, subject)
    elif subject:
        for other in participants:
            if isinstance(other, Variable) and other != subject:
                occasions = some(other, TRUE, occasions)
    if occasions == eventive and not modified:
        return join("or", eventive, reln("event-of", event, subject) if subject else eventuality(event))
    return occasions


def _complement_of_be(node: Phrase) -> Phrase | None:
    """Where a parser leaves "be" as the head, what follows it is the predicate."""
    later = node.find("xcomp", "obj", "advmod", "obl", where=lambda child: child.id > node.id)
    found = [child for child in later if child.lemma not in english.OPERATORS]
    return found[0] if found and not node.find("ccomp") and not found[0].find("cop", "nsubj") else None


def _related(node: Phrase) -> Phrase | None:
    """The other term of "equal to" or "different from"."""
    phrases = node.find("obl") if node.lemma in english.RELATIONAL_ADJECTIVES else []
    return next((phrase for phrase in phrases if phrase.preposition), None)


def _is_property(node: Phrase) -> bool:
    bare = not node.find("det", "case") and not _related(node) and node.word not in english.WH_ADVERBS
    return bare and node.tag in ("ADJ", "ADV", "INTJ", "ADP")
