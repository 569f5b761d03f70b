"""What a noun or a gradable word says of a thing, with the modifiers that change it: ranks and "former"."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pregroup.logic.scope.forms import Compound, Reach, Region
from pregroup.logic.terms.contexts import HOLDS_IN
from pregroup.logic.terms.expressions import Builtin, Constant, Number, Term, Variable
from pregroup.logic.terms.ontology import TRUE, both, prop, reln, some
from pregroup.logic.translation import english
from pregroup.logic.translation.attitudes import (
    NOUN_CONTEXTS,
)
from pregroup.logic.translation.degrees import compared, ranked
from pregroup.logic.translation.determiners import Role, plain, take_determiners
from pregroup.logic.translation.nodes import Node, UntreatedError

if TYPE_CHECKING:
    from pregroup.logic.translation.translator import Translator


class Descriptions:
    def __init__(self, translator: Translator) -> None:
        self.translator, self.discourse = translator, translator.discourse

    def noun(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """That `target` is what a noun and its modifiers describe."""
        outer, role = role.subject, Role(target, node.lemma, host=role.host)
        if node.degree:
            return self.degree(node, target, region, role)
        if hedges := node.find("amod", "compound", where=lambda child: child.word in NOUN_CONTEXTS):
            return self._hedged(node, hedges[0], target, region, role._replace(subject=outer))
        start = len(region.parts)
        rankings = node.take("amod", where=lambda child: child.degree and child.degree.place)
        for clause in node.find("acl", where=lambda child: rankings and child.subordinator == "to"):
            # "The first to arrive" did so.
            clause.take("mark")
        # What comes after a comma has no part in saying who the rivals are.
        later = Node(node.token, node.relation, "", node.tag)
        for child in node.find("acl", "appos", where=lambda child: rankings and child.set_off):
            child.attach(later)
        owners = node.take("nmod:poss")
        region.parts += [self._arithmetic(node, target) or prop(node.lemma, target)] if node.lemma else []
        for owner in owners:
            self.translator.modifiers.possessor(owner, target, region, role._replace(subject=outer))
        self.translator.modifiers.apply(node, target, region, role)
        for ranking in reversed(rankings):
            assert ranking.degree
            if ranking.degree.place == 1 and node.plural:
                # "The two tallest" lead. "The tallest", and "one of the tallest", are among the leaders.
                partitive = any(site.word == "of" for site in self.discourse.sites(node))
                amount = node.quantity.amount if node.quantity and not partitive else None
                ranking.degree = ranking.degree._replace(leaders=amount, among=not amount)
            elif ranking.degree.place != 1 and node.quantity == plain(english.ALL):
                raise UntreatedError("an ordinal after a universal", ranking)
            self.translator.modifiers.apply(ranking, target, region, role)
            self._rank(ranking, target, region, start)
        self.translator.modifiers.apply(later, target, region, role)

    def _hedged(self, noun: Node, hedge: Node, target: Term, region: Region, role: Role) -> None:
        """ "Former" covers the noun and what is nearer to it, but no clause: "a rich former king"."""
        outside = Node(noun.token, noun.relation, "", noun.tag)
        for child in noun.find("amod", where=lambda child: child.id < hedge.id) + noun.find("acl", "appos"):
            child.attach(outside)
        inner = self.discourse.context(region, partial(HOLDS_IN, Constant(NOUN_CONTEXTS[hedge.word])))
        inner.describes = True
        hedge.detach().hand_over(outside)
        hedge.spend()
        self.noun(noun, target, inner, role)
        self.translator.modifiers.apply(outside, target, region, Role(target, noun.lemma))

    def _rank(self, node: Node, target: Term, region: Region, start: int) -> None:
        """Rank the target among whatever else the region's parts from `start` on are true of."""
        node.spend()
        rival, scales = self.discourse.variable(), self.discourse.scales
        if not isinstance(target, Variable):
            raise UntreatedError("a rank of a numeral", node)

        def build(described: Term) -> Term:
            return both(
                described, ranked(node, target, rival, described.substitute({target.name: rival}), scales)
            )

        inner = Region(Reach.PHRASE, region, parts=region.parts[start:] or [prop("thing", target)])
        region.parts[start:] = [Compound([inner], build)]

    def _arithmetic(self, node: Node, target: Term) -> Term | None:
        """ "A whole power of two". The adjectives are about the exponent."""
        bases = node.find("nmod", where=lambda child: child.value is not None and len(child.children) == 1)
        if node.lemma not in english.ARITHMETIC or not bases or (base := bases[0].detach().value) is None:
            return None
        other = self.discourse.variable("n")
        node.spend()
        bases[0].spend()
        words = ["number", "whole", *(child.lemma for child in node.take("amod", where=Node.is_leaf))]
        result = Builtin(english.ARITHMETIC[node.lemma])(Number(base), other)
        return some(
            other, both(*(prop(word, other) for word in dict.fromkeys(words))), reln("equal", target, result)
        )

    def degree(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """That `target` has the degree that a gradable word claims."""
        degree, nominals, start = node.degree, self.translator.nominals, len(region.parts)
        assert degree
        take_determiners(node, Role())
        node.spend()
        for rivals in node.take("obl", "nmod", where=lambda child: degree.place and _is_partitive(child)):
            rivals.take_spent("case")
            take_determiners(rivals, Role())
            self.noun(rivals, target, region, role)
        for clause in node.find(
            "acl", "advcl", where=lambda child: degree.place and child.subordinator == "to"
        ):
            clause.take("mark")
            clause.relation = "acl"
        self.translator.modifiers.apply(node, target, region, role)
        if degree.place:
            return self._rank(node, target, region, start)
        unit, standard = (
            nominals.phrase(phrase, region, Role(role.subject, generic=phrase is degree.standard))
            if phrase
            else None
            for phrase in (degree.unit, degree.standard)
        )
        if not unit and not standard:
            standard = self.discourse.exists(node, region, TRUE).variable
        region.parts.append(compared(node, target, standard, unit, self.discourse.scales))


def _is_partitive(node: Node) -> bool:
    """The class in "the youngest of the sisters"."""
    return (
        node.preposition in ("of", "among") and node.plural and node.tag == "NOUN" and not node.find("conj")
    )
