"""The predicate of a clause: an elementary predication, and its eventuality where anything needs one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.contexts import HOLDS_IN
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
from pregroup.logic.translation import english
from pregroup.logic.translation.attitudes import NOUN_CONTEXTS
from pregroup.logic.translation.determiners import Role, builder, plain, take_determiners
from pregroup.logic.translation.nodes import Node, UntreatedError
from pregroup.logic.translation.operators import in_context
from pregroup.logic.translation.setting import Setting

if TYPE_CHECKING:
    from pregroup.logic.translation.translator import Translator

_GRAMMATICAL = ("aux", "cop", "mark", "cc", "expl")
# Dependents of a predicate noun that are about its clause, and not about the noun.
_CLAUSAL = ("obl", "advcl", "advmod", "parataxis", "discourse", "vocative", "ccomp", "xcomp")


class Predicates:
    def __init__(self, translator: Translator) -> None:
        self.translator, self.discourse = translator, translator.discourse

    def predicate(self, node: Node, region: Region, setting: Setting) -> None:
        """Say of the setting's subject what a predicate does."""
        subject = setting.subject
        node.take("mark", where=lambda word: node.find("cop"))
        if node.lemma == "be" and subject and (head := _complement_of_be(node)):
            node.hand_over(head.detach())
            return self.translator.clauses.clause(head, region, setting)
        if (habit := _former_habit(node)) and not node.passive:
            node.hand_over(habit.detach())
            node.spend()
            inner = self.discourse.context(region, partial(HOLDS_IN, Constant("former")))
            return self.translator.clauses.clause(habit, inner, setting)
        operators = node.take(
            "aux", "advmod", where=lambda c: c.lemma in english.OPERATORS or _repeats(c, node)
        )
        for operator in operators:
            operator.hand_over(node)
            operator.spend()
        verbal = (
            (node.tag in ("VERB", "AUX") or node.find("obj", where=lambda noun: noun.words))
            and node.lemma != "be"
            and not node.find("det", "case")
        )
        node.take(*_GRAMMATICAL, where=lambda child: child.is_leaf() and not child.is_content())
        simple = not node.degree and not node.bound
        if simple and verbal:
            self._eventive(node, self._participants(node, region, setting), region, setting, operators)
        elif simple and subject and node.preposition and node.preposition not in english.GROUP_PREDICATES:
            verb = _split(node)
            verb.lemma = node.take_preposition()
            other = self.translator.nominals.phrase(
                node, region, Role(subject, vague=verb.lemma in english.LOCATIVES)
            )
            self._eventive(verb, [subject, other], region, setting, operators)
        elif simple and subject and _is_property(node):
            self._eventive(node, [subject], region, setting, operators)
        else:
            # A state has no eventualities to count.
            for word in (operator.lemma for operator in operators):
                context = partial(in_context, "usually" if word in english.RARITY else word)
                region = region if word == "ever" else self.discourse.context(region, context)
                region = region.nest(Reach.PHRASE, negate) if word in english.RARITY else region
            self._stative(node, region, subject)

    def _stative(self, node: Node, region: Region, subject: Term | None) -> None:
        """A predicate with no eventuality. Its modifiers are about the subject."""
        modifiers, role = self.translator.modifiers, Role(subject)
        if node.lemma == "be":
            subject = subject or self.discourse.exists(node, region, TRUE).variable
        elif subject is None:
            noun, node = node, _split(node)
            subject = self.translator.nominals.phrase(noun, region, Role())
        elif node.degree:
            self.translator.descriptions.degree(node, subject, region, role)
        elif node.word in english.WH_ADVERBS:
            modifiers.attribute(node, subject, region, role)
        elif other := _related(node):
            other.detach().take_spent("case")
            modifiers.relate(node.lemma, other, subject, region, role)
        else:
            noun, node = node, _split(node)
            timed = node.find(
                "advcl", "advmod", "obl", where=lambda child: child.kind != "obl" or child.dated
            )
            plain_noun = noun.tag == "NOUN" and not (
                noun.quantity or noun.bound or noun.find("case", "amod", where=_changes_noun)
            )
            self._nominal(noun, subject, region)
            if timed and plain_noun and noun.lemma:
                # "Was a senator in 1990" gives the time of a state, and not of its subject.
                state = self.discourse.variable("e")
                self.discourse.exists(node, region, Constant(noun.lemma)(state, subject), state)
                return modifiers.apply(node, state, region, role)
        modifiers.apply(node, subject, region, Role(subject))

    def _nominal(self, node: Node, subject: Term, region: Region) -> None:
        """A noun as a predicate describes the subject. One that refers or quantifies is equated with it."""
        modifiers, nominals, anaphora = (
            self.translator.modifiers,
            self.translator.nominals,
            self.translator.anaphora,
        )
        refers = node.tag in ("PRON", "NUM") or node.bound or node.quantity or anaphora.mark_on(node)
        asks = node.find("det", where=lambda det: det.word in english.WH_WORDS)
        if name := node.take_preposition():
            modifiers.relate(name, node, subject, region, Role(subject))
        elif node.take("case"):
            region.parts.append(reln("have", nominals.phrase(node, region, Role()), subject))
        elif node.value is not None and node.quantity and node.quantity.comparison in COMPARISONS:
            node.spend()
            region.parts.append(ordered(subject, node.quantity.comparison, Number(node.value)))
            modifiers.apply(node, subject, region, Role(subject))
        elif refers or asks or (node.lemma == "number" and node.find("nmod")):
            region.parts.append(reln("equal", subject, nominals.phrase(node, region, Role(subject))))
        else:
            take_determiners(node, Role())
            if mention := anaphora.variables.get(subject):
                self.discourse.answer_for(mention.bearer, node)
            inner = region.nest(Reach.PHRASE)
            inner.describes = True
            self.translator.descriptions.noun(node, subject, inner, Role(subject))

    def _participants(self, verb: Node, region: Region, setting: Setting) -> list[Term]:
        """A verb's agent, indirect object and direct object, whatever its voice."""
        roles = {"obl:agent": "subject", "iobj": "indirect", "obj": "object"}
        # Of two objects, the indirect one is that right after the verb.
        for extra in sorted(verb.find("obj"), key=lambda child: child.id <= verb.id)[:-1]:
            extra.relation = "iobj"
        terms = {verb.subject_role: setting.subject}
        for child in verb.find(*roles):
            if not terms.get(role := roles.get(child.relation, "object")):
                terms[role] = self.translator.nominals.phrase(child.detach(), region, Role(setting.subject))
        found = [term for role in ("subject", "indirect", "object", "other") if (term := terms.get(role))]
        if found and not terms.get("subject"):
            found.insert(0, self.discourse.exists(verb, region, TRUE).variable)
        return found

    def _eventive(
        self, node: Node, participants: list[Term], region: Region, setting: Setting, operators: list[Node]
    ) -> None:
        discourse, complements = self.discourse, node.take("ccomp", "xcomp")
        modified = bool(node.children)
        event = setting.event or (discourse.variable("e") if modified or operators else None)
        governs = [
            self.translator.subordinates.complement(c, node, participants, region, setting, event)
            for c in complements
        ]
        if event is None:
            if not any(governs):
                region.parts.insert(0, predication(node.lemma, participants, discourse.variable("e")))
            return
        eventive = eventuality(event) if any(governs) else Constant(node.lemma)(event, *participants)
        frequencies = [op for op in operators if op.quantity or op.lemma in english.FREQUENCIES]
        if any(operator.quantity for operator in frequencies) and len(frequencies) > 1:
            raise UntreatedError("a count of times under another operator", frequencies[0])
        if frequencies:
            frequency, described = frequencies[0], modified or bool(complements)
            quantity = frequency.quantity or plain(english.FREQUENCIES[frequency.lemma])
            restrictor = (
                eventuality(event)
                if frequency.quantity
                else _occasions(Constant(node.lemma)(event, *participants), setting.subject, described)
            )
            inner = Region(Reach.PHRASE, region, parts=[restrictor])
            build = builder(quantity, event, Role(), event, None)
            bearer = discourse.bearer(frequency, event, region, [inner], build)
            bearer.reach, bearer.parents = Reach.NOWHERE, set(setting.operators)
            discourse.place(bearer, *operators)
        elif setting.event:
            restrictor = TRUE
        else:
            restrictor = eventuality(event) if operators else eventive
            discourse.answer_for(discourse.exists(node, region, restrictor, event), *operators)
        region.parts += [eventive] * (restrictor != eventive)
        self.translator.modifiers.apply(node, event, region, Role(setting.subject))


def _changes_noun(word: Node) -> bool:
    return word.kind == "case" or word.word in NOUN_CONTEXTS


def _former_habit(verb: Node) -> Node | None:
    """What someone "used to" do or be."""
    found = verb.find(
        "xcomp", "advcl", where=lambda clause: clause.subordinator == "to" and clause.id > verb.id
    )
    habitual = verb.lemma in ("use", "used") and verb.tag != "ADJ" and not verb.find("obj", "cop")
    return found[0] if found and habitual else None


def _repeats(adverb: Node, verb: Node) -> bool:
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
            occasions = (
                some(other, TRUE, occasions)
                if isinstance(other, Variable) and other != subject
                else occasions
            )
    if occasions == eventive and not modified:
        return join("or", eventive, reln("event-of", event, subject) if subject else eventuality(event))
    return occasions


def _split(node: Node) -> Node:
    """Move what modifies a copular clause as a whole from its noun to a word of its own."""
    verb = Node(node.token, node.relation, "be", "VERB")
    for child in node.find(*_CLAUSAL, where=lambda child: child.word != "only"):
        child.attach(verb)
    return verb


def _complement_of_be(node: Node) -> Node | None:
    """Where a parser leaves "be" as the head, what follows it is the predicate."""
    found = node.find(
        "xcomp", "obj", "advmod", "obl", where=lambda c: c.id > node.id and c.lemma not in english.OPERATORS
    )
    return found[0] if found and not node.find("ccomp") and not found[0].find("cop", "nsubj") else None


def _related(node: Node) -> Node | None:
    """The other term of "equal to" or "different from"."""
    found = (
        node.find("obl", where=lambda child: child.preposition)
        if node.lemma in english.RELATIONAL_ADJECTIVES
        else []
    )
    return found[0] if found else None


def _is_property(node: Node) -> bool:
    bare = not node.find("det", "case") and not _related(node) and node.word not in english.WH_ADVERBS
    return bare and node.tag in ("ADJ", "ADV", "INTJ", "ADP")
