"""Clauses inside others: complements, relatives, adverbial clauses and asides."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.contexts import FACT_IN, HOLDS_IN
from pregroup.logic.terms.expressions import Constant, Term, Variable
from pregroup.logic.terms.ontology import predication, reln
from pregroup.logic.translation import english
from pregroup.logic.translation.attitudes import (
    IMPLICATIONS,
    RESULTATIVES,
    Signature,
    governed,
    signature_of,
    subordination,
)
from pregroup.logic.translation.determiners import Role
from pregroup.logic.translation.nodes import NOMINAL_TAGS, Node, UntreatedError
from pregroup.logic.translation.setting import Setting, is_clause, is_finite, opener

if TYPE_CHECKING:
    from pregroup.logic.translation.translator import Translator


class Subordinates:
    def __init__(self, translator: Translator) -> None:
        self.translator, self.discourse = translator, translator.discourse

    def complement(
        self,
        clause: Node,
        verb: Node,
        participants: list[Term],
        region: Region,
        setting: Setting,
        event: Variable | None,
    ) -> bool:
        """Translate a complement, and say whether its content is the verb's last participant."""
        secondary = clause.kind == "xcomp" and clause.tag not in ("VERB", "AUX") and not clause.find("cop")
        if secondary and len(participants) > 1 and verb.lemma in RESULTATIVES:
            # "Painted it red" says two things.
            self.translator.clauses.clause(clause, region.nest(), Setting())
            return False
        word, content = opener(clause), self.discourse.variable("e")
        name = f"{verb.lemma}-to" if word == "to" and verb.lemma in ("have", "go", "get") else verb.lemma
        arguments = [*participants, content]
        if word == "whether":
            name += "-whether"
            clause.take_spent("mark", where=lambda mark: mark.word == "if")
        elif word in ("to", "for-to") or f"{verb.lemma}_{word}" in IMPLICATIONS:
            clause.take_spent("mark")
        elif word not in ("", "that") and clause.find("mark"):
            name += f"-{clause.take_subordinator()}"
        said = (
            Constant(name)(event, *arguments)
            if event
            else predication(name, arguments, self.discourse.variable("e"))
        )
        signature = signature_of(verb.lemma, word)
        build = partial(governed, content, said, signature=signature, denied=setting.denied and not event)
        nested = (
            region.nest(Reach.CLAUSE, build) if signature.asserted else self.discourse.context(region, build)
        )
        self.translator.clauses.clause(
            clause, nested, Setting(setting.subject if clause.kind == "xcomp" else None)
        )
        return True

    def adjunct(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """A subordinate clause. A participle describes the target, and any other is related to it."""
        discourse, word = self.discourse, opener(node)
        if node.kind == "acl" and any(child.refers and child.bound == target for child in node.children):
            return self.relative(node, target, region, role)
        if node.tag in NOMINAL_TAGS and node.find("case") and not is_clause(node):
            return self.translator.modifiers.relation(node, target, region, role)
        for adverb in node.find(
            "advmod", where=lambda child: child.word in english.WH_ADVERBS and not child.bound
        ):
            adverb.relation = "mark" if node.kind == "advcl" else adverb.relation
        marks = [word.id for word in node.find("mark", where=lambda word: word.word == "for")]
        name, subject, present = node.take_subordinator(), None, node.present
        if not word and node.kind == "advcl" and is_finite(node):
            raise UntreatedError("a second verb with no conjunction", node)
        if not word and node.kind in ("acl", "amod", "compound"):
            inner, subject = region.nest(), target
        elif not word and node.kind == "advcl":
            # "Left, smiling" says two things.
            inner, subject = region.nest(), role.subject
        elif (
            node.kind == "acl"
            and word in ("that", "to", "for-to", "whether")
            and isinstance(target, Variable)
        ):
            # "The belief that" and "a plan to" hold their content.
            node.spent.update(marks)
            factual = signature_of(role.peers, word).asserted
            inner = discourse.context(region, partial(FACT_IN if factual else HOLDS_IN, target))
        else:
            content, name = discourse.variable("e"), name or ("while" if node.kind == "advcl" else "that")
            signature = subordination(name, present) if node.kind == "advcl" else Signature()
            build = partial(governed, content, reln(name, target, content), signature=signature, denied=False)
            inner = (
                region.nest(Reach.CLAUSE, build) if signature.asserted else discourse.context(region, build)
            )
        self.translator.clauses.clause(node, inner, Setting(subject))

    def relative(self, node: Node, target: Term, region: Region, role: Role) -> None:
        self.translator.clauses.clause(node, region.nest(), Setting())

    def apposition(self, node: Node, target: Term, region: Region, role: Role) -> None:
        self.translator.clauses.clause(node, region.nest(), Setting(None if is_clause(node) else target))

    def aside(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """What is said alongside, and claims something of its own."""
        self.translator.clauses.clause(node, region.nest(Reach.SENTENCE), Setting())
