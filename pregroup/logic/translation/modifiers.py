"""What a word's remaining dependents say about the thing, or the eventuality, that it stands for."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pregroup.logic.scope.forms import Compound, Reach, Region
from pregroup.logic.terms.contexts import FACT_IN, HOLDS_IN
from pregroup.logic.terms.expressions import Builtin, Constant, Number, Term, Variable
from pregroup.logic.terms.ontology import TRUE, both, eventuality, negate, prop, reln, some
from pregroup.logic.translation import english
from pregroup.logic.translation.attitudes import (
    NOUN_CONTEXTS,
    SUBORDINATORS,
    Signature,
    governed,
    signature_of,
)
from pregroup.logic.translation.clauses import Setting, is_clause, opener
from pregroup.logic.translation.coordination import branch, take_conjuncts
from pregroup.logic.translation.degrees import compared, ranked
from pregroup.logic.translation.determiners import Role, plain, take_determiners
from pregroup.logic.translation.nodes import NOMINAL_TAGS, Node, UntreatedError, gap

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
        table: dict[str, Callable[[Node, Term, Region, Role], None]] = {
            "amod advmod det nummod flat fixed goeswith": self.attribute,
            "compound": self.compound,
            "nmod obl obj iobj": self.relation,
            "nmod:poss": self.possessor,
            "acl advcl ccomp xcomp": self.clause,
            "acl:relcl advcl:relcl": self.relative,
            "appos nmod:desc": self.apposition,
            "parataxis list discourse vocative dislocated dep conj": self.aside,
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
            self.possessor(owner, target, region, role._replace(subject=outer))
        self.apply(node, target, region, role)
        for ranking in reversed(rankings):
            assert ranking.degree
            if ranking.degree.place == 1 and node.plural:
                # "The two tallest" lead. "The tallest", and "one of the tallest", are among the leaders.
                partitive = any(site.word == "of" for site in self.discourse.sites(node))
                amount = node.quantity.amount if node.quantity and not partitive else None
                ranking.degree = ranking.degree._replace(leaders=amount, among=not amount)
            elif ranking.degree.place != 1 and node.quantity == plain(english.ALL):
                raise UntreatedError("an ordinal after a universal", ranking)
            self.apply(ranking, target, region, role)
            self._rank(ranking, target, region, start)
        self.apply(later, target, region, role)

    def _hedged(self, noun: Node, hedge: Node, target: Term, region: Region, role: Role) -> None:
        """ "Former" covers the noun and what is nearer to it, but no clause: "a rich former king"."""
        outside = Node(noun.token, noun.relation, "", noun.tag)
        for child in noun.find("amod", where=lambda child: child.id < hedge.id) + noun.find("acl", "appos"):
            child.attach(outside)
        inner = self.discourse.context(region, partial(HOLDS_IN, Constant(NOUN_CONTEXTS[hedge.word])))
        inner.describes = True
        hedge.detach().hand_over(outside)
        self.noun(noun, target, inner, role)
        self.apply(outside, target, region, Role(target, noun.lemma))

    def _rank(self, node: Node, target: Term, region: Region, start: int) -> None:
        """Rank the target among whatever else the region's parts from `start` on are true of."""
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
        for rivals in node.take("obl", "nmod", where=lambda child: degree.place and _is_partitive(child)):
            rivals.take_preposition()
            take_determiners(rivals, Role())
            self.noun(rivals, target, region, role)
        for clause in node.find(
            "acl", "advcl", where=lambda child: degree.place and child.subordinator == "to"
        ):
            clause.take("mark")
            clause.relation = "acl"
        self.apply(node, target, region, role)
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

    def _distribute(self, node: Node, region: Region, translate: Callable[[Node, Region], None]) -> bool:
        """Translate a word that is negated or coordinated, each conjunct in a region of its own."""
        contrasted = any(
            other.find("cc", where=lambda word: word.word == "but") for other in node.find("conj")
        )
        if not contrasted and node.take(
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
            self.clause(node, target, region, role)
        elif self._distribute(node, region, lambda word, inner: self.attribute(word, target, inner, role)):
            pass
        elif node.bound:
            region.parts.append(reln(english.WH_ADVERBS.get(node.word, "of"), target, node.bound))
        elif node.degree:
            self.degree(node, (node.kind == "advmod" and role.subject) or target, region, role)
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
                gap(TRUE, word, "case").lemma = preposition
            self.relation(word, target, inner, role)

        separate = node.find("conj", where=lambda child: child.preposition)
        negated = node.find("advmod", where=lambda child: child.word == "not" and child.is_leaf())
        if separate or (negated and preposition):
            self._distribute(node, region, each)
        elif is_clause(node):
            self.clause(node, target, region, role)
        elif node.tag in ("ADP", "SCONJ") and not node.bound:
            self.attribute(node, target, region, role)
        else:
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
            region.parts.append(
                reln(
                    name,
                    target,
                    nominals.phrase(node, region, role._replace(vague=name in english.LOCATIVES)),
                )
            )

    def possessor(self, node: Node, target: Term, region: Region, role: Role) -> None:
        owner = self.translator.nominals.phrase(node, region, Role(role.subject, host=role.host))
        region.parts.append(reln("have", owner, target))

    def apposition(self, node: Node, target: Term, region: Region, role: Role) -> None:
        self.translator.clauses.clause(node, region.nest(), Setting(None if is_clause(node) else target))

    def aside(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """What is said alongside, and claims something of its own."""
        self.translator.clauses.clause(node, region.nest(Reach.SENTENCE), Setting())

    def clause(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """A subordinate clause. A participle describes the target, and any other is related to it."""
        discourse, word = self.discourse, opener(node)
        if node.kind == "acl" and any(child.refers and child.bound == target for child in node.children):
            return self.relative(node, target, region, role)
        if node.tag in NOMINAL_TAGS and node.find("case") and not is_clause(node):
            return self.relation(node, target, region, role)
        for adverb in node.find(
            "advmod", where=lambda child: child.word in english.WH_ADVERBS and not child.bound
        ):
            adverb.relation = "mark" if node.kind == "advcl" else adverb.relation
        name, subject = node.take_subordinator(), None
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
            factual = signature_of(role.peers, word).asserted
            inner = discourse.context(region, partial(FACT_IN if factual else HOLDS_IN, target))
        else:
            content, name = discourse.variable("e"), name or ("while" if node.kind == "advcl" else "that")
            signature = SUBORDINATORS.get(name, Signature(node.kind == "advcl" or None))
            build = partial(governed, content, reln(name, target, content), signature=signature, denied=False)
            inner = (
                region.nest(Reach.CLAUSE, build) if signature.asserted else discourse.context(region, build)
            )
        self.translator.clauses.clause(node, inner, Setting(subject))

    def relative(self, node: Node, target: Term, region: Region, role: Role) -> None:
        self.translator.clauses.clause(node, region.nest(), Setting())


def _is_partitive(node: Node) -> bool:
    """The class in "the youngest of the sisters"."""
    return (
        node.preposition in ("of", "among") and node.plural and node.tag == "NOUN" and not node.find("conj")
    )
