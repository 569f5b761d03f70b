"""What a word's remaining dependents say about the thing, or the eventuality, that it stands for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pregroup.logic import english
from pregroup.logic.clauses import Setting, is_clause
from pregroup.logic.degrees import compared, ranked
from pregroup.logic.determiners import Role, take_determiners
from pregroup.logic.forms import Compound, Reach, Region
from pregroup.logic.nodes import NOMINAL_TAGS, Node, UntreatedError, gap
from pregroup.logic.nominals import take_conjuncts
from pregroup.logic.ontology import TRUE, both, negate, prop, reln, some
from pregroup.logic.terms import Builtin, Number, Term, Variable, Word

if TYPE_CHECKING:
    from pregroup.logic.translation import Translator

# Words that only show how others are joined.
_GRAMMATICAL = ("case", "mark", "cc", "aux", "cop", "expl", "punct")
_UNTREATED = {
    "orphan": "gapping",
    "reparandum": "a false start",
    "nsubj": "a second subject",
    "csubj": "a second subject",
}


def take_preposition(node: Node) -> str:
    """Remove a phrase's prepositions or subordinators, and give them as one predicate."""
    markers = node.take("case", "mark", where=lambda child: child.word not in ("'s", "'"))
    for marker in markers:
        for child in list(marker.children):
            child.attach(node)
    return "-".join(marker.lemma for marker in markers)


class Modifiers:
    def __init__(self, translator: Translator) -> None:
        self.translator, self.discourse = translator, translator.discourse
        self.rules: dict[str, Callable[[Node, Term, Region, Role], None]] = {
            **dict.fromkeys(("amod", "advmod", "compound", "det", "nummod", "flat"), self.attribute),
            **dict.fromkeys(("nmod", "obl", "obj", "iobj"), self.relation),
            **dict.fromkeys(("acl", "advcl", "ccomp", "xcomp"), self.clause),
            **dict.fromkeys(
                ("parataxis", "list", "discourse", "vocative", "dislocated", "dep", "conj"), self.aside
            ),
            **dict.fromkeys(_GRAMMATICAL, self.apply),
            "appos": self.apposition,
            "nmod:poss": self.possessor,
            "acl:relcl": self.relative,
        }

    def apply(self, node: Node, target: Term, region: Region, role: Role = Role()) -> None:  # noqa: B008
        """Translate every dependent that a word has left."""
        for child in list(node.children):
            rule = self.rules.get(child.relation) or self.rules.get(child.kind)
            if rule is None:
                raise UntreatedError(_UNTREATED.get(child.kind, f"the relation {child.relation}"), child)
            if child.kind in _GRAMMATICAL and child.tag in ("NOUN", "PROPN", "VERB", "ADJ", "ADV"):
                rule = self.attribute
            rule(child.detach(), target, region, role)

    def noun(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """That `target` is what a noun and its modifiers describe."""
        if self._arithmetic(node, target, region):
            return
        rankings = node.take("amod", where=lambda child: child.degree and child.degree.place)
        if node.degree:
            rankings += [node] * bool(node.degree.place)
        elif node.lemma:
            region.parts.append(prop(node.lemma, target))
        start = len(region.parts) - bool(node.lemma and not node.degree)
        self.apply(
            node,
            target,
            region,
            role._replace(subject=target, peers=node.lemma, generic=False, defining=False),
        )
        if node.degree and not node.degree.place:
            self.degree(node, target, region, role)
        for ranking in reversed(rankings):
            self._rank(ranking, target, region, start)
            self.apply(ranking, target, region)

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

    def _arithmetic(self, node: Node, target: Term, region: Region) -> bool:
        """ "A whole power of two": the adjectives are about the exponent."""
        bases = node.find("nmod", where=lambda c: c.value is not None and len(c.children) == 1)
        if node.lemma not in english.ARITHMETIC or not bases or bases[0].value is None:
            return False
        other = self.discourse.variable("n")
        words = {"number": 0, "whole": 0} | {
            c.lemma: 0 for c in node.take("amod", where=lambda c: not c.children)
        }
        result = Builtin(english.ARITHMETIC[node.lemma])(Number(bases[0].value), other)
        region.parts.append(
            some(other, both(*(prop(word, other) for word in words)), reln("equal", target, result))
        )
        bases[0].detach()
        self.apply(node, target, region)
        return True

    def degree(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """That `target` has the degree that a gradable word claims."""
        degree, nominals = node.degree, self.translator.nominals
        assert degree
        if degree.place:
            start = len(region.parts)
            node.take("det")
            self.apply(node, target, region, role)
            return self._rank(node, target, region, start)
        unit = degree.unit and nominals.phrase(degree.unit, region, Role())
        standard = degree.standard and nominals.phrase(
            degree.standard, region, Role(role.subject, generic=True)
        )
        if not unit and not standard:
            standard = self.discourse.exists(node, region, TRUE).variable
        region.parts.append(compared(node, target, standard, unit, self.discourse.scales))
        self.apply(node, target, region, role)

    def coordinated(self, node: Node, region: Region, translate: Callable[[Node, Region], None]) -> bool:
        """Translate a word that is negated or coordinated, each conjunct in a region of its own."""
        if node.take("advmod", where=lambda child: child.word in english.NEGATIONS and not child.children):
            translate(node, region.nest(Reach.CLAUSE, negate))
            return True
        conjuncts, connect = take_conjuncts(node)
        if len(conjuncts) > 1:
            regions = [Region(Reach.CLAUSE, region) for _ in conjuncts]
            region.parts.append(Compound(regions, connect))
            for conjunct, inner in zip(conjuncts, regions, strict=True):
                conjunct.relation = node.relation
                translate(conjunct, inner)
        return len(conjuncts) > 1

    def attribute(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """An adjective, an adverb, or any other word that names a property."""
        if is_clause(node):
            return self.clause(node, target, region, role)
        if self.coordinated(node, region, lambda word, inner: self.attribute(word, target, inner, role)):
            return None
        if node.bound:
            return region.parts.append(reln(english.WH_ADVERBS.get(node.word, "of"), target, node.bound))
        if node.degree:
            adverb = node.kind == "advmod" and role.subject
            return self.degree(node, adverb or target, region, role)
        if (
            node.word in (*english.WH_ADVERBS, "why", "how")
            and self.discourse.asking
            and not self.discourse.question
        ):
            if node.word not in english.WH_ADVERBS:
                raise UntreatedError(f"a question with {node.word!r}", node)
            relation, node.token = english.WH_ADVERBS[node.word], node.token._replace(text="what")
            return region.parts.append(
                reln(relation, target, self.translator.nominals.phrase(node, region, role))
            )
        if node.quantity or (node.find("case") and node.tag in NOMINAL_TAGS):
            return self.relation(node, target, region, role)
        if node.word in english.NEGATIONS:
            raise UntreatedError("a negation of part of a phrase", node)
        take_determiners(node, Role())
        region.parts.append(prop(node.lemma, target))
        self.apply(node, target, region, role)

    def relation(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """A prepositional phrase, or a noun phrase used as an adverb."""
        if node.find("conj", where=lambda c: c.find("case")) or node.find(
            "advmod", where=lambda c: c.word == "not"
        ):
            preposition = [case.lemma for case in node.find("case")]

            def each(word: Node, inner: Region) -> None:
                if preposition and not word.find("case"):
                    gap(TRUE, word, "case").lemma = "-".join(preposition)
                self.relation(word, target, inner, role)

            self.coordinated(node, region, each)
        elif is_clause(node):
            self.clause(node, target, region, role)
        elif node.tag in ("ADP", "SCONJ") and not node.bound:
            self.attribute(node, target, region, role)
        else:
            name = take_preposition(node) or ("at" if node.kind == "obl" else "of")
            self.relate(name, node, target, region, role)

    def relate(self, name: str, node: Node, target: Term, region: Region, role: Role) -> None:
        """That a preposition holds between `target` and a noun phrase."""
        nominals = self.translator.nominals
        if node.quantity and node.quantity.kind == "extreme" and role.peers:
            # Rivals are compared on this relation alone, and not on the rest of the restrictor.
            region = region.nest(Reach.PHRASE)
        if name not in english.GROUP_PREDICATES:
            return region.parts.append(reln(name, target, nominals.phrase(node, region, role)))
        event = self.discourse.variable("e")
        self.discourse.exists(node, region, Builtin("eventuality")(event), event)
        inner = region.nest(Reach.SENTENCE)
        inner.parts.append(Word(f"distrib-{name}")(event, target, nominals.phrase(node, inner, role)))

    def possessor(self, node: Node, target: Term, region: Region, role: Role) -> None:
        owner = self.translator.nominals.phrase(
            node, region, Role(self.translator.subjects[-1], host=role.host)
        )
        region.parts.append(reln("have", owner, target))

    def apposition(self, node: Node, target: Term, region: Region, role: Role) -> None:
        if is_clause(node):
            return self.aside(node, target, region, role)
        self.translator.clauses.clause(node, region.nest(), Setting(subject=target))

    def aside(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """What is said alongside, and claims something of its own."""
        shared = role.subject if node.tag == "VERB" else None
        self.translator.clauses.clause(node, region.nest(Reach.SENTENCE), Setting(subject=shared))

    def clause(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """A subordinate clause. A participle describes the target, and any other is related to it."""
        if node.relation == "advcl:relcl":
            return self.relative(node, target, region, role)
        name, own = take_preposition(node), node.find("nsubj", "csubj", "expl")
        if not name and not own and node.kind in ("acl", "amod"):
            setting = Setting(subject=target)
        else:
            name = name or ("while" if node.kind == "advcl" else "that")
            subject = role.subject if node.kind != "acl" else None
            setting = Setting(subject=subject, link=lambda event: reln(name, target, event), silent=True)
        self.translator.clauses.clause(node, region.nest(), setting)

    def relative(self, node: Node, target: Term, region: Region, role: Role) -> None:
        """A relative clause, in which a pronoun or a gap stands for the target."""
        for conjunct in [node, *node.find("conj")]:
            inside = conjunct.descendants(
                lambda c: c.relation != "acl:relcl" and (c.kind != "conj" or c.head is not node)
            )
            pronoun = next((word for word in inside if _is_relative(word) and word.id <= conjunct.id), None)
            if pronoun:
                pronoun.bound = target
            elif conjunct is node:
                _leave_gap(node, target)
        self.translator.clauses.clause(node, region.nest(), Setting())


def _is_relative(node: Node) -> bool:
    if node.word == "that":
        return node.kind in ("nsubj", "obj", "obl", "iobj", "nmod")
    return (node.word in english.WH_WORDS and node.kind != "det") or node.word in (*english.WH_ADVERBS, "why")


def _leave_gap(clause: Node, target: Term) -> None:
    """Put the target in the first place that a relative clause with no pronoun leaves empty."""
    if not clause.find("nsubj", "csubj", "expl"):
        gap(target, clause, "nsubj")
        return
    while deeper := clause.find("xcomp", "ccomp", where=lambda child: child.tag == "VERB"):
        clause = deeper[0]
    if stranded := clause.find("obl", where=lambda child: child.tag == "ADP" and not child.children):
        stranded[0].attach(gap(target, clause, "obl"), "case")
    elif (
        clause.tag == "VERB"
        and not clause.find("obj", "aux:pass")
        and clause.lemma not in english.INTRANSITIVES
    ):
        gap(target, clause, "obj")
    else:
        gap(target, clause, "obl")
