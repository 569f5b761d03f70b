"""What a word's remaining dependents say about the thing, or the eventuality, that it stands for."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.contexts import SOUGHT
from pregroup.logic.terms.expressions import Constant, Term, join
from pregroup.logic.terms.ontology import both, eventuality, negate, prop, reln
from pregroup.logic.translation import english
from pregroup.logic.translation.coordination import branch, take_conjuncts
from pregroup.logic.translation.determiners import Role, take_determiners
from pregroup.logic.translation.nodes import NOMINAL_TAGS, Node, UntreatedError, give_preposition
from pregroup.logic.translation.operators import hedge_of, in_context, is_sought
from pregroup.logic.translation.setting import is_clause

if TYPE_CHECKING:
    from pregroup.logic.translation.translator import Translator

_UNTREATED = {
    "orphan": "gapping",
    "reparandum": "a false start",
    "nsubj": "a second subject",
    "csubj": "a second subject",
}


class Modifiers:
    """A rule takes a dependent, the term that it is about, the region for what it says, and its role."""

    def __init__(self, translator: Translator) -> None:
        self.translator, self.discourse = translator, translator.discourse
        subordinates = translator.subordinates
        table: dict[str, Callable[[Node, Term, Region, Role], None]] = {
            "amod advmod det nummod flat fixed goeswith": self.attribute,
            "compound": self.compound,
            "note": lambda node, target, region, role: region.parts.append(prop(node.lemma, target)),
            "nmod obl obj iobj": self.relation,
            "nmod:poss": self.possessor,
            "acl advcl ccomp xcomp": subordinates.adjunct,
            "acl:relcl advcl:relcl": subordinates.relative,
            "appos nmod:desc": subordinates.apposition,
            "parataxis list discourse vocative dislocated dep conj": subordinates.aside,
            "case mark cc aux cop expl punct": self.grammatical,
        }
        self.rules = {relation: rule for relations, rule in table.items() for relation in relations.split()}

    def apply(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """Translate every dependent that a word has left."""
        self.discourse.bind(node, target)
        for child in list(node.children):
            rule = self.rules.get(child.relation) or self.rules.get(child.kind)
            if rule is None:
                raise UntreatedError(_UNTREATED.get(child.kind, f"the relation {child.relation}"), child)
            rule(child.detach(), target, region, role)

    def grammatical(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """A word that only shows how others are joined."""
        (self.attribute if node.is_content() else self.apply)(node, target, region, role)

    def _distribute(self, node: Node, region: Region, translate: Callable[[Node, Region], None]) -> bool:
        """Translate a word that is negated or coordinated, each conjunct in a region of its own."""
        is_denied_conjunct = node.conjunct.denial and node.find("conj")
        if not is_denied_conjunct and node.take_spent(
            "advmod", where=lambda child: child.word in english.NEGATIONS and child.is_leaf()
        ):
            translate(node, region.nest(Reach.CLAUSE, negate))
            return True
        conjuncts, connect = take_conjuncts(node)
        if len(conjuncts) > 1:
            for conjunct, inner in zip(conjuncts, branch(region, len(conjuncts), connect), strict=True):
                conjunct.relation = node.relation
                translate(conjunct, inner)
        return len(conjuncts) > 1

    def attribute(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """An adjective, an adverb, or any other word that names a property."""
        if (
            is_clause(node)
            or node.understood
            or (node.kind == "amod" and node.find("obl", "xcomp") and not node.degree)
        ):
            self.translator.subordinates.adjunct(node, target, region, role)
        elif self._distribute(node, region, lambda word, inner: self.attribute(word, target, inner, role)):
            pass
        elif hedges := node.find("advmod", where=lambda word: hedge_of(word, node)):
            context = partial(in_context, hedge_of(hedges[0].detach(), node))
            hedges[0].spend()
            self.attribute(node, target, self.discourse.context(region, context), role)
        elif node.bound:
            node.spend()
            region.parts.append(reln(english.WH_ADVERBS.get(node.word, "of"), target, node.bound))
        elif node.degree:
            self.translator.descriptions.degree(
                node, (node.kind == "advmod" and role.subject) or target, region, role
            )
        elif node.word in english.QUESTION_ADVERBS and self.discourse.asking and not self.discourse.question:
            if node.word not in english.WH_ADVERBS:
                raise UntreatedError(f"a question with {node.word!r}", node)
            node.lemma = "what"
            self.relate(english.WH_ADVERBS[node.word], node, target, region, role)
        elif node.quantity or (node.find("case") and node.tag in NOMINAL_TAGS):
            self.relation(node, target, region, role)
        elif node.word in english.NEGATIONS:
            raise UntreatedError("a negation of part of a phrase", node)
        else:
            take_determiners(node, Role())
            region.parts.append(prop(node.lemma, target))
            self.apply(node, target, region, role)

    def compound(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """ "A rock and jazz singer" is a singer of those."""
        if node.tag not in NOMINAL_TAGS:
            self.attribute(node, target, region, role)
        else:
            self.relate("of", node, target, region, role)

    def relation(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """A prepositional phrase, or a noun phrase used as an adverb."""
        preposition = node.preposition

        def each(word: Node, inner: Region) -> None:
            if preposition and not word.preposition:
                give_preposition(word, preposition)
            self.relation(word, target, inner, role)

        separate = node.find("conj", where=lambda child: child.preposition)
        negated = node.find("advmod", where=lambda child: child.word == "not" and child.is_leaf())
        if separate or (negated and preposition):
            self._distribute(node, region, each)
        elif is_clause(node):
            self.translator.subordinates.adjunct(node, target, region, role)
        elif node.tag in ("ADP", "SCONJ") and not node.bound:
            self.attribute(node, target, region, role)
        else:
            if is_sought(role.peers, node) or is_sought("", node):
                region = self.discourse.context(region, partial(in_context, SOUGHT))
            name = node.take_preposition() or ("at" if node.kind == "obl" else "of")
            self.relate(name, node, target, region, role)

    def relate(self, name: str, node: Node, target: Term, region: Region, role: Role) -> None:
        """That a preposition holds between `target` and a noun phrase."""
        nominals = self.translator.nominals
        if name == "without":
            self.relate("with", node, target, region.nest(Reach.CLAUSE, negate), role)
        elif name in english.GROUP_PREDICATES:
            event = self.discourse.variable("e")
            self.discourse.exists(node, region, eventuality(event), event)
            inner = region.nest(Reach.SENTENCE)
            member = nominals.phrase(node, inner, role)
            inner.parts.append(Constant(f"distrib-{name}")(event, role.subject or target, member))
        else:
            other = nominals.phrase(node, region, role._replace(vague=name in english.LOCATIVES))
            # "For or against", "to and from".
            options = [
                [reln(word, target, other) for word in each.split("-and-")] for each in name.split("-or-")
            ]
            region.parts.append(join("or", *(both(*option) for option in options)))

    def possessor(self, node: Node, target: Term, region: Region, role: Role) -> None:
        owner = self.translator.nominals.phrase(node, region, Role(role.subject, host=role.host))
        region.parts.append(reln("have", owner, target))
