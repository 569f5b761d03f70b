"""The subject of a clause: a noun phrase, a clause, or one that is understood."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pregroup.analysis.coreference.kinds import FITS, noun_kind
from pregroup.logic.scope.forms import Rank, Region
from pregroup.logic.terms.contexts import FACT_IN, HOLDS_IN
from pregroup.logic.terms.expressions import Term
from pregroup.logic.terms.ontology import TRUE, both, negate, numerical, prop
from pregroup.logic.translation import english
from pregroup.logic.translation.attitudes import signature_of
from pregroup.logic.translation.determiners import Role, plain
from pregroup.logic.translation.nodes import NOMINAL_TAGS, Node, UntreatedError, gap
from pregroup.logic.translation.setting import Setting, is_clause, is_finite, opener

if TYPE_CHECKING:
    from pregroup.logic.translation.translator import Translator


class Subjects:
    def __init__(self, translator: Translator) -> None:
        self.translator, self.discourse = translator, translator.discourse

    def subject(self, node: Node, region: Region, setting: Setting) -> Term | None:
        """The subject's term. None where there is none at all, as in a bare noun phrase or "it rains"."""
        role, discourse = _role(node), self.discourse
        given = (node.understood and node.understood.bound) or setting.subject
        subjects = node.find("nsubj", "csubj") or ([] if given else _stray_subjects(node))
        if not subjects:
            if given or node.find("expl") or (node.tag in NOMINAL_TAGS and not node.find("cop", "case")):
                return given
            fronted = node.kind == "root" and node.find("advcl", where=lambda clause: clause.id < node.id)
            if fronted and is_finite(node) and node.token.feature("Mood") != "Imp":
                raise UntreatedError("a verb with no subject", node)
            variable = discourse.variable()
            restrictor = prop("you", variable) if node.token.feature("Mood") == "Imp" else TRUE
            return discourse.exists(node, region, restrictor, variable).variable
        subject = subjects[-1].detach()
        for outer in subjects[:-1]:
            outer.relation = "dislocated"
        if subject.kind == "csubj" or is_clause(subject):
            return self._clausal_subject(subject, node, region)
        if subject.value is not None and node.tag == "VERB" and not subject.quantity:
            subject.quantity = plain(numerical("count=", subject.value))
        for word in node.find("advmod", where=lambda child: child.word == "only" and child.is_leaf()):
            if word.id == min(min(each.words, default=each.id) for each in subject.descendants()) - 1:
                word.attach(subject)
        return self.translator.nominals.phrase(subject, region, role)

    def first(self, node: Node, region: Region) -> None:
        """Give a subject its bearer outside the clause, and leave a silent word in its place."""
        for subject in node.find("nsubj", where=lambda child: not is_clause(child) and not child.bound)[:1]:
            role = _role(node)
            gap(self.translator.nominals.phrase(subject.detach(), region, role), node, subject.relation)

    def _clausal_subject(self, clause: Node, predicate: Node, region: Region) -> Term:
        """The content of "that Ann left" or "to swim". It is bound first, so no negation is over it."""
        bearer = self.discourse.exists(clause, region, TRUE, self.discourse.variable("e"))
        asserted, denied = signature_of(predicate.lemma, opener(clause))
        negated = predicate.find("advmod", where=lambda word: word.word in english.NEGATIONS)
        follows = (denied if negated else asserted) if clause.find("nsubj") else None
        bearer.rank = Rank.NAME
        clause.take_spent("mark", where=lambda word: word.word == "for")

        def build(formula: Term) -> Term:
            held = (FACT_IN if follows else HOLDS_IN)(bearer.variable, formula)
            return both(held, negate(formula)) if follows is False else held

        self.translator.clauses.clause(
            clause, self.discourse.context(bearer.restrictors[0], build), Setting()
        )
        return self.discourse.bind(clause, bearer.variable)


def _role(node: Node) -> Role:
    """A subject is generic in the simple present, and is defined by a noun after "be"."""
    verbs = [*node.find("aux", "cop"), node]
    past = verbs[0].token.feature("Tense") == "Past" and verbs[0].token.feature("VerbForm") != "Part"
    ongoing = node.tag == "VERB" and node.find(
        "aux", where=lambda a: a.relation == "aux" and a.lemma in ("be", "have")
    )
    # No one forest covers half of the land.
    shared = node.find("obj", where=lambda c: c.quantity and c.quantity.kind == "share" and not c.plural)
    generic = not (past or ongoing or shared or node.find("expl") or node.lemma == "include")
    noun = node.tag == "NOUN" or node.find("det", where=lambda det: det.word in english.INDEFINITE)
    nominal = bool(noun and node.find("cop")) and not node.find("case")
    reciprocal = any(word.lemma in english.RECIPROCALS for word in node.descendants())
    return Role(generic=generic or reciprocal, defining=generic and (nominal or _is_anatomy(node)))


def _is_anatomy(verb: Node) -> bool:
    """ "A triangle has three sides" is about the kind, as "a boy has three apples" is not."""
    counted = verb.find("obj", where=lambda noun: noun.quantity and noun.quantity.amount)
    things = verb.find("nsubj", where=lambda noun: FITS[noun_kind(noun.lemma)].it == 1)
    timeless = verb.kind == "root" and verb.present and not verb.find("obl", "aux", "advmod")
    return verb.lemma in ("have", "contain", "comprise") and bool(counted and things and timeless)


def _stray_subjects(node: Node) -> list[Node]:
    """What must be the subject of a finite clause that has none. Parsers take "who" for an object."""
    verb = [*node.find("aux", "cop"), node][0]
    if verb.token.feature("VerbForm") != "Fin" or verb.token.feature("Mood") == "Imp":
        return []
    if fronted := node.find("obj", where=lambda child: child.tag == "PRON" and child.id < verb.id):
        return fronted[:1]
    after = node.lemma == "be" and bool(node.find("expl"))
    found = node.find(
        "obl:unmarked", "obj", "ccomp", where=lambda c: c.tag in ("NOUN", "PROPN") and not is_clause(c)
    )
    return [child for child in found if (child.id > verb.id) == after][:1]
