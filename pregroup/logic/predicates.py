"""The predicate of a clause: an elementary predication, and its eventuality where anything needs one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pregroup.logic import english
from pregroup.logic.clauses import Setting
from pregroup.logic.determiners import Role, take_determiners
from pregroup.logic.discourse import quantifying
from pregroup.logic.forms import Reach, Region
from pregroup.logic.modifiers import take_preposition
from pregroup.logic.nodes import Node
from pregroup.logic.ontology import TRUE, negate, prop, reln, some
from pregroup.logic.terms import Builtin, Number, Term, Variable, Word, join

if TYPE_CHECKING:
    from pregroup.logic.translation import Translator

_SILENT = ("aux", "cop", "mark", "cc", "expl")


class Predicates:
    def __init__(self, translator: Translator) -> None:
        self.translator, self.discourse = translator, translator.discourse

    def predicate(
        self,
        node: Node,
        region: Region,
        setting: Setting,
        event: Variable | None = None,
        negations: Sequence[str] = (),
    ) -> None:
        """Say of the setting's subject what a predicate does. `event` is one that a group shares."""
        operators = node.take("aux", "advmod", where=_is_operator)
        for operator in operators:
            for child in list(operator.children):
                child.attach(node)
        copular = bool(node.find("cop"))
        node.take(
            *_SILENT, where=lambda child: not child.children and child.tag not in ("NOUN", "PROPN", "ADJ")
        )
        if negations:
            # "Must not" forbids every such eventuality, which is what plain negation says.
            operators = [operator for operator in operators if operator.lemma not in english.NECESSITY]
        if (
            node.lemma == "be"
            and (attributes := node.find("xcomp", "obj", "advmod", "obl"))
            and setting.subject
            and not node.find("ccomp")
        ):
            # Where "be" is left as the head, what follows it is the predicate.
            attributes = [child for child in attributes if child.id > node.id]
            if attributes and not attributes[0].find("cop", "nsubj"):
                head = attributes[0].detach()
                for child in list(node.children):
                    child.attach(head)
                for operator in operators:
                    operator.attach(head)
                return (
                    self.predicate(head, region, setting, event, negations)
                    if not head.find("conj") or head.find("case")
                    else self.translator.clauses.clause(head, region, setting)
                )
        if (
            node.tag in ("VERB", "AUX")
            and not node.degree
            and node.lemma != "be"
            and not (copular and node.find("det", "case"))
        ):
            return self._eventive(
                node,
                node.lemma,
                self._participants(node, region, setting),
                region,
                setting,
                operators,
                negations,
                event,
            )
        subject = setting.subject
        if subject and not node.degree and not node.bound:
            role = Role(subject)
            preposition = "-".join(case.lemma for case in node.find("case") if case.word not in ("'s", "'"))
            if preposition and preposition not in english.GROUP_PREDICATES:
                verb = self._split(node)
                take_preposition(node)
                other = self.translator.nominals.phrase(node, region, role)
                return self._eventive(
                    verb, preposition, [subject, other], region, setting, operators, negations
                )
            if (
                node.tag in ("ADJ", "ADV", "INTJ", "ADP")
                and not preposition
                and not node.find("det")
                and not self._is_relational(node)
                and node.word not in english.WH_ADVERBS
            ):
                return self._eventive(node, node.lemma, [subject], region, setting, operators, negations)
        self._stative(node, region, setting, operators)

    def _split(self, node: Node) -> Node:
        """Move what modifies a copular clause as a whole from its noun to a word of its own."""
        verb = Node(node.token, node.relation, "be", "VERB")
        for child in node.take(
            "obl", "advcl", "advmod", "parataxis", "discourse", "vocative", "ccomp", "xcomp"
        ):
            child.attach(verb)
        return verb

    def _is_relational(self, node: Node) -> bool:
        return node.lemma in english.RELATIONAL_ADJECTIVES and bool(
            node.find("obl", where=lambda c: c.find("case"))
        )

    def _stative(self, node: Node, region: Region, setting: Setting, operators: list[Node]) -> None:
        """A predicate with no eventuality. It holds at all times or at none, so "always" adds nothing."""
        modifiers, nominals, subject = self.translator.modifiers, self.translator.nominals, setting.subject
        if any(operator.word in ("rarely", "seldom") for operator in operators):
            region = region.nest(Reach.PHRASE, negate)
        role = Role(subject)
        if node.lemma == "be":
            subject = subject or self.discourse.exists(node, region, TRUE).variable
            # The subject must be mentioned for its quantifier to stay above the clause.
            modifiers.apply(node, subject, region, role)
        elif subject is None:
            verb = self._split(node)
            subject = nominals.phrase(node, region, Role())
            modifiers.apply(verb, subject, region, Role(subject))
        elif node.degree:
            modifiers.degree(node, subject, region, role)
        elif node.word in english.WH_ADVERBS:
            modifiers.attribute(node, subject, region, role)
        elif self._is_relational(node):
            other = node.find("obl", where=lambda child: child.find("case"))[0].detach()
            take_preposition(other)
            modifiers.relate(node.lemma, other, subject, region, role)
            modifiers.apply(node, subject, region, role)
        else:
            verb = self._split(node)
            self._nominal(node, subject, region)
            modifiers.apply(verb, subject, region, role)
        if setting.link:
            region.parts.append(setting.link(subject))

    def _nominal(self, node: Node, subject: Term, region: Region) -> None:
        """A noun as a predicate describes the subject. One that refers or quantifies is equated with it."""
        modifiers, discourse = self.translator.modifiers, self.discourse
        if name := take_preposition(node):
            return modifiers.relate(name, node, subject, region, Role(subject))
        if node.take("case"):
            return region.parts.append(
                reln("have", self.translator.nominals.phrase(node, region, Role()), subject)
            )
        if node.value is not None and (
            bounds := [c for c in node.descendants() if c.word in ("more", "less", "fewer", "over", "under")]
        ):
            region.parts.append(
                reln("greater" if bounds[0].word in ("more", "over") else "less", subject, Number(node.value))
            )
            node.take("advmod", "amod")
            return modifiers.apply(node, subject, region)
        refers = node.tag in ("PRON", "NUM") or node.bound or discourse.is_marked(node)
        asks = node.find("det", where=lambda det: det.word in english.WH_WORDS)
        if refers or asks or node.quantity or (node.lemma == "number" and node.find("nmod")):
            return region.parts.append(
                reln("equal", subject, self.translator.nominals.phrase(node, region, Role(subject)))
            )
        take_determiners(node, Role())
        for mention in [m for m in discourse.mentions if m.bearer.variable == subject][:1]:
            discourse.bearers.update(dict.fromkeys(discourse.sites(node), mention.bearer))
        modifiers.noun(node, subject, region, Role(subject))

    def _participants(self, node: Node, region: Region, setting: Setting) -> list[Term]:
        """A verb's agent, indirect object and direct object, whatever its voice."""
        subject, nominals = setting.subject, self.translator.nominals
        role = Role(subject)

        def marked(preposition: str) -> list[Node]:
            found = node.find("obl", where=lambda c: [case.lemma for case in c.find("case")] == [preposition])
            return [child for child in found if not child.find("conj", where=lambda c: c.find("case"))][:1]

        direct, indirect = node.find("obj")[-1:], node.find("iobj")[:1] or node.find("obj")[-2:-1]
        agent = (node.find("obl:agent") or marked("by"))[:1] if setting.passive else []
        if not indirect and node.lemma in english.DATIVES and (direct or setting.passive):
            indirect = marked("to")
        terms = {}
        for child in sorted([*agent, *indirect, *direct], key=lambda child: child.id):
            take_preposition(child.detach())
            terms[child] = nominals.phrase(child, region, role)
        objects = [terms[child] for child in (*indirect, *direct)]
        if not setting.passive or subject is None:
            return (
                [*[subject] * bool(subject), *objects]
                if subject or not objects
                else [self.discourse.exists(node, region, TRUE).variable, *objects]
            )
        doer = terms[agent[0]] if agent else self.discourse.exists(node, region, TRUE).variable
        return [doer, subject, *objects][:3] if direct else [doer, *objects, subject]

    def _eventive(
        self,
        node: Node,
        name: str,
        participants: list[Term],
        region: Region,
        setting: Setting,
        operators: list[Node],
        negations: Sequence[str],
        event: Variable | None = None,
    ) -> None:
        discourse = self.discourse
        complements = node.take("ccomp", "xcomp")
        plain = not (node.children or operators or setting.link or event)
        if complements:
            if plain and len(complements) == 1:
                return self._complement(complements[0], node, name, participants, region, None)
        elif plain and len(participants) in (1, 2):
            return region.parts.append(
                prop(name, *participants) if len(participants) == 1 else reln(name, *participants)
            )
        shared, event = event, event or discourse.variable("e")
        predication = Word(name)(event, *participants)
        frequency = next((operator for operator in operators if _frequency(operator)), None)
        if frequency:
            self._quantify_events(
                frequency, predication, region, setting, negations, bool(node.children or complements)
            )
        elif shared or operators:
            if not shared:
                bearer = discourse.exists(node, region, Builtin("eventuality")(event), event)
                for operator in operators:
                    discourse.bearers.update(dict.fromkeys(discourse.sites(operator), bearer))
            region.parts.append(predication)
        else:
            discourse.exists(node, region, predication, event)
        for complement in complements:
            self._complement(complement, node, name, participants, region, event)
        self.translator.modifiers.apply(node, event, region, Role(setting.subject))
        if setting.link:
            region.parts.append(setting.link(event))

    def _quantify_events(
        self,
        word: Node,
        predication: Term,
        region: Region,
        setting: Setting,
        negations: Sequence[str],
        modified: bool,
    ) -> None:
        """ "Usually" counts among the subject's eventualities of this kind or, if nothing else is said, of any."""
        verb, event, *participants = predication.parts
        assert isinstance(event, Variable)
        restrictor, subject = predication, setting.subject
        if subject and participants[0] == subject:
            restrictor = verb(event, subject)
        elif subject:
            for other in (p for p in participants if p != subject and isinstance(p, Variable)):
                restrictor = some(other, TRUE, restrictor)
        if restrictor == predication and not modified:
            restrictor = join(
                "or",
                restrictor,
                reln("event-of", event, subject) if subject else Builtin("eventuality")(event),
            )
        else:
            restrictor = restrictor
        inner = Region(Reach.PHRASE, region, parts=[restrictor])
        bearer = self.discourse.bearer(word, event, region, [inner], quantifying(_frequency(word), event))
        bearer.reach, bearer.parents = Reach.NOWHERE, set(negations)
        self.discourse.place(bearer, word)
        if restrictor != predication:
            region.parts.append(predication)

    def _complement(
        self,
        clause: Node,
        verb: Node,
        name: str,
        participants: list[Term],
        region: Region,
        event: Variable | None,
    ) -> None:
        """A complement clause's eventuality is the verb's last participant."""
        controller = None
        if participants:
            by_subject = verb.lemma in english.SUBJECT_CONTROL or len(participants) == 1
            controller = participants[0 if by_subject else -1]

        def link(inner: Term) -> Term:
            if event:
                return Word(name)(event, *participants, inner)
            if len(participants) < 2:
                return reln(name, *participants, inner) if participants else prop(name, inner)
            own = self.discourse.variable("e")
            return some(own, Word(name)(own, *participants, inner), TRUE)

        if (
            clause.kind == "xcomp"
            and clause.tag not in ("VERB", "AUX")
            and not clause.find("cop")
            and controller
        ):
            # "Alice seems happy" and "painted it red" say two things.
            if event is None:
                region.parts.append(
                    prop(name, *participants) if len(participants) == 1 else reln(name, *participants[:2])
                )
            setting = Setting(controller)
        else:
            setting = Setting(controller if clause.kind == "xcomp" else None, link, silent=True)
        self.translator.clauses.clause(clause, region.nest(), setting)


def _frequency(node: Node) -> Term | None:
    return english.FREQUENCIES.get(node.lemma)


def _is_operator(node: Node) -> bool:
    return node.lemma in english.POSSIBILITY or node.lemma in english.FREQUENCIES
