"""Noun phrases. Each becomes a scope-bearer, whose restrictor holds its noun and its modifiers."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pregroup.logic import english
from pregroup.logic.determiners import Role, builder, plain, take_determiners
from pregroup.logic.discourse import Mention, quantifying
from pregroup.logic.forms import Bearer, Description, Rank, Reach, Region
from pregroup.logic.nodes import Node, Quantity, UntreatedError
from pregroup.logic.ontology import TRUE, negate, prop, reln
from pregroup.logic.terms import Builtin, Number, Term, Variable, join

if TYPE_CHECKING:
    from pregroup.logic.translation import Translator


def take_conjuncts(
    node: Node, where: Callable[[Node], object] = lambda node: True
) -> tuple[list[Node], Callable[..., Term]]:
    """A word and those coordinated with it, and the function that joins their formulas."""
    conjuncts = [node, *node.take("conj", where=where)]
    if len(conjuncts) == 1:
        return conjuncts, lambda formula: formula
    markers = node.take("cc:preconj", "det", where=lambda c: c.word in ("both", "either", "neither"))
    markers += [marker for conjunct in conjuncts[1:] for marker in conjunct.take("cc")]
    words = {marker.word for marker in markers}
    connective = "or" if words & english.DISJUNCTIONS else "and"
    if "neither" in words:
        return conjuncts, lambda *formulas: negate(join("or", *formulas))
    if "nor" in words:
        return conjuncts, lambda first, *rest: join("and", first, *map(negate, rest))
    return conjuncts, lambda *formulas: join(connective, *formulas)


def is_name(node: Node) -> bool:
    return (
        node.tag in ("PROPN", "X", "NUM", "SYM")
        and node.quantity is None
        and not (node.tag == "PROPN" and node.plural and node.lemma != node.word and not node.find("det"))
    )


class Nominals:
    def __init__(self, translator: Translator) -> None:
        self.translator, self.discourse = translator, translator.discourse

    def phrase(self, node: Node, region: Region, role: Role) -> Term:
        """The term that a noun phrase puts in its place. Its bearer, if it needs one, goes in `region`."""
        discourse = self.discourse
        node.take(
            "case", "mark", "cc", where=lambda child: not child.children and child.relation != "cc:preconj"
        )
        if not node.find("conj") and (known := self._known(node, region, role)):
            self.translator.modifiers.apply(node, known, region)
            return known
        conjuncts, connect = take_conjuncts(node)
        variable = discourse.variable("n" if self._counted(node) else "x")
        first = len(discourse.mentions)
        if len(conjuncts) == 1:
            return discourse.place(self._bearer(node, variable, region, role), node)
        for conjunct in conjuncts[1:]:
            _share_determiner(node, conjunct)
        members = [self._member(conjunct, variable, region, role) for conjunct in conjuncts]

        def build(*formulas: Term) -> Term:
            rest = iter(formulas)
            return connect(*[m.build(*[next(rest) for _ in m.restrictors], formulas[-1]) for m in members])

        restrictors = [restrictor for member in members for restrictor in member.restrictors]
        bearer = discourse.bearer(node, variable, region, restrictors, build)
        bearer.parents = {parent for member in members for parent in member.parents}
        if any(member.rank == Rank.QUESTION for member in members):
            raise UntreatedError("a coordinated question word", node)
        discourse.mentions[first:] = [
            m._replace(bearer=bearer, conjunct=restrictors.index(m.bearer.restrictors[0]))
            if m.bearer in members
            else m
            for m in discourse.mentions[first:]
        ]
        discourse.mentions.append(
            Mention(discourse.site(conjuncts[-1]), bearer, True, False, node.kind == "nsubj")
        )
        return discourse.place(bearer, *conjuncts)

    def _member(self, node: Node, variable: Variable, region: Region, role: Role) -> Bearer:
        """One conjunct of a coordinated noun phrase."""
        node.take("case", where=lambda child: not child.children)
        negated = node.take("advmod", where=lambda child: child.word in english.NEGATIONS)
        if node.find("conj") or node.bound or node.value is not None or node.word in english.PRONOUNS:
            inner = Region(Reach.PHRASE, region)
            inner.parts.append(reln("equal", variable, self.phrase(node, inner, role)))
            quantifier = english.ALL if any(b.rank == Rank.FREE for b in inner.bearers) else english.SOME
            member = self.discourse.bearer(node, variable, region, [inner], quantifying(quantifier, variable))
            if len(inner.bearers) == 1 and inner.bearers[0].rank == Rank.FREE:
                raise UntreatedError("a coordination or plural pronoun inside a coordination", node)
        else:
            member = self._bearer(node, variable, region, role)
        if negated:
            positive = member.build
            member.build = lambda *formulas: negate(positive(*formulas))
        return member

    def _known(self, node: Node, region: Region, role: Role) -> Term | None:
        """The term of a numeral, of a gap, or of a pronoun that its antecedent can bind."""
        if node.bound:
            return node.bound
        if node.value is not None and not node.children:
            return Number(node.value)
        mention = self._antecedent(node, region, role) if _pronoun(node) and not node.quantity else None
        if (
            mention is None
            or mention.conjunct is not None
            or mention.site.sentence != self.discourse.sentence
        ):
            return None
        bearer = mention.bearer
        if bearer.rank > Rank.NAME and bearer.home not in region.outward():
            return None
        pronoun = english.PRONOUNS[node.word]
        self.discourse.bearers.update(dict.fromkeys(self.discourse.sites(node), bearer))
        self.discourse.resolved.setdefault(self.discourse.site(node), mention.site)
        self.discourse.mentions.append(mention._replace(site=self.discourse.site(node), pronoun=pronoun.name))
        return bearer.variable

    def _antecedent(self, node: Node, region: Region, role: Role) -> Mention | None:
        discourse, pronoun = self.discourse, _pronoun(node)
        if pronoun is None or discourse.is_marked(node):
            return discourse.marked_antecedent(node)
        if node.word.endswith(("self", "selves")):
            own = [m for m in discourse.mentions if m.bearer.variable == role.subject]
            if own:
                return own[-1]
        if not pronoun.anaphoric:
            same = [
                m
                for m in discourse.mentions
                if m.pronoun == pronoun.name and m.site.sentence == discourse.sentence
            ]
            return same[-1] if same else None
        return discourse.likely_antecedent(node, pronoun, role.subject, region)

    def _bearer(self, node: Node, variable: Variable, region: Region, role: Role) -> Bearer:
        discourse, restrictor = self.discourse, Region(Reach.PHRASE, region)
        bearer = discourse.bearer(node, variable, region, [restrictor], lambda *formulas: TRUE)
        pronoun, named = (
            _pronoun(node),
            is_name(node) and not node.find("det", where=lambda d: d.word != "the"),
        )
        stated, distributive = node.quantity, "each" in (site.word.lower() for site in discourse.sites(node))
        exclusive = node.take(
            "advmod", "amod", where=lambda c: c.word == "only" and not node.find("det", "nmod:poss")
        )
        quantity, definite = take_determiners(node, Role() if named or pronoun else role)
        antecedent = self._antecedent(node, region, role)
        if not node.lemma.startswith(tuple(english.RECIPROCALS)):
            discourse.mentions.append(
                Mention(
                    bearer.site,
                    bearer,
                    node.plural or bool(pronoun and pronoun.plural),
                    named,
                    node.kind == "nsubj",
                    pronoun.name if pronoun else "",
                )
            )
        if antecedent:
            force = self._refer(bearer, antecedent, node)
            quantity = stated or plain(force)
        elif pronoun or named:
            bearer.rank = Rank.NAME if stated is None else Rank.FREE
        quantity = self._special(node, bearer, role) or quantity
        if pronoun:
            restrictor.parts += [] if antecedent else [prop(pronoun.name, variable)]
            node.lemma = ""
        self._restrict(node, bearer, quantity, role)
        for site in discourse.sites(node):
            if site in discourse.marks.forces:
                quantity, bearer.rank = plain(english.FORCES[discourse.marks.forces[site]]), Rank.FREE
        if exclusive:
            quantity, bearer.rank = Quantity("only"), Rank.FREE
        self._quantify(node, bearer, quantity, role)
        # "The king of each country" is first read with a king for each.
        if role.host is not None and (distributive or quantity.quantifiers == (english.ALL,)):
            bearer.order = role.host - 0.5
        return bearer

    def _refer(self, bearer: Bearer, mention: Mention, node: Node) -> Term:
        """Restrict an anaphor to its antecedent's sets, and give its force."""
        antecedent = bearer.antecedent = mention.bearer
        self.discourse.resolved.setdefault(bearer.site, mention.site)
        named = mention.named or antecedent.rank == Rank.NAME
        bearer.restrictors[0].parts.append(
            Description(bearer.variable, antecedent, not named, mention.conjunct)
        )
        if named:
            bearer.rank = Rank.NAME
            # It must be built after its antecedent, which may be a conjunct that cannot rise so far.
            if mention.site.sentence == bearer.site.sentence:
                bearer.restrictors[0].parts[-1:] = [
                    p for p in antecedent.restrictors[mention.conjunct or 0].parts[:1] if isinstance(p, Term)
                ]
                bearer.restrictors[0].parts[-1:] = [
                    p.substitute({antecedent.variable.name: bearer.variable})
                    for p in bearer.restrictors[0].parts[-1:]
                    if isinstance(p, Term)
                ]
            return english.SOME
        around = list(bearer.home.outward())
        within = set(antecedent.home.outward())
        for other in (other for region in around for other in region.bearers):
            if other.antecedent or other is antecedent or within.intersection(other.restrictors):
                bearer.parents.add(other.variable.name)
        # A donkey pronoun is universal, as is one whose antecedent is plural or no existential.
        dependent = any(region in self.translator.suppositions for region in within.difference(around))
        universal = (
            node.plural
            or not antecedent.existential
            or (dependent and mention.site.sentence == bearer.site.sentence)
        )
        return english.ALL if universal else english.SOME

    def _special(self, node: Node, bearer: Bearer, role: Role) -> Quantity | None:
        """The quantity of a word that is its own determiner, or that asks a question."""
        restrictor, variable = bearer.restrictors[0], bearer.variable
        if node.lemma in english.RECIPROCALS:
            own = [m.bearer for m in self.discourse.mentions if m.bearer.variable == role.subject]
            if not own:
                raise UntreatedError("a reciprocal with no subject", node)
            restrictor.parts += [
                Description(variable, own[0], whole=False),
                reln("different", own[0].variable, variable),
            ]
            node.lemma = ""
            return plain(self.translator.reciprocal_force.get(own[0], english.ALL))
        if node.word in english.QUANTIFIED_PRONOUNS:
            force, node.lemma = english.QUANTIFIED_PRONOUNS[node.word]
            return plain(force)
        if (
            (node.word in ("one", "ones")
            and node.value is None)
            or (node.word == "one" and node.words != [node.id])
        ):
            node.lemma = "somebody" if node.quantity and not node.children else "thing"
        elif node.word in english.DETERMINERS and node.tag != "NOUN" and not node.quantity:
            node.lemma = "thing"
            return plain(english.DETERMINERS[node.word])
        asking = node.take("det", where=lambda det: det.word in english.WH_WORDS and not det.bound)
        node.absorb(asking)
        if node.word in english.WH_WORDS:
            node.lemma, asking = "", [node] * (not node.find("acl:relcl"))
        return Quantity("which") if asking and self.discourse.asking else None

    def _counted(self, node: Node) -> Node | None:
        """The plural noun in "the number of bytes"."""
        if node.lemma != "number":
            return None
        of = [c for c in node.find("nmod") if [case.word for case in c.find("case")] == ["of"]]
        return next((c for c in of if c.plural and not c.find("conj") and not c.quantity), None)

    def _restrict(self, node: Node, bearer: Bearer, quantity: Quantity, role: Role) -> None:
        restrictor, variable = bearer.restrictors[0], bearer.variable
        host = bearer.order if quantity.quantifiers == (english.SOME,) and self._is_definite(node) else None
        if counted := self._counted(node):
            for child in node.take("nmod", "acl", where=lambda child: child.id > counted.id):
                child.attach(counted)
            counted.detach().take("case")
            member = self.discourse.variable()
            inner = Region(Reach.PHRASE, restrictor)
            build = quantifying(Builtin("count=")(variable), member)
            count = self.discourse.bearer(counted, member, restrictor, [inner], build)
            count.parents, count.reach, count.rank = {variable.name}, Reach.NOWHERE, Rank.LOWEST
            take_determiners(counted, Role())
            self.translator.modifiers.noun(counted, member, inner, Role(host=host))
            self.discourse.place(count, counted)
            self.translator.modifiers.noun(node, variable, restrictor, Role())
            # The count is a conjunct of the restrictor, and not a quantifier over the rest of it.
            wrapped = count.build
            count.build = lambda members, rest: join("and", rest, wrapped(members, TRUE))
        elif quantity.kind == "share" and not node.plural and not bearer.antecedent and node.lemma:
            if node.children:
                node.quantity = None
                restrictor.parts.append(reln("part-of", variable, self.phrase(node, restrictor, Role())))
            else:
                restrictor.parts.append(prop(f"part-of-{node.lemma}", variable))
        else:
            self.translator.modifiers.noun(node, variable, restrictor, role._replace(host=host))

    def _is_definite(self, node: Node) -> bool:
        return any(site.word.lower() == "the" for site in self.discourse.sites(node))

    def _quantify(self, node: Node, bearer: Bearer, quantity: Quantity, role: Role) -> None:
        discourse, standard = self.discourse, None
        if quantity.kind in ("which", "asked"):
            if discourse.question or not discourse.asking:
                raise UntreatedError("a second or an embedded question", node)
            discourse.question, bearer.rank = bearer, Rank.QUESTION
        if other := quantity.standard:
            bare = other.tag == "NOUN" and not other.find("det", "nmod:poss") and not other.quantity
            if bare or not isinstance(role.subject, Variable):
                take_determiners(other, Role())
                bearer.restrictors.append(Region(Reach.PHRASE, bearer.home))
                self.translator.modifiers.noun(other, bearer.variable, bearer.restrictors[1], Role())
            else:
                standard = self.phrase(other, bearer.home, role._replace(generic=True))
                bearer.parents |= standard.free
        if standard or quantity.kind == "extreme":
            if not isinstance(role.subject, Variable):
                raise UntreatedError("a superlative quantity in the subject", node)
            bearer.parents.add(role.subject.name)
        spare = discourse.variable("n" if quantity.kind in ("number", "asked") else "x")
        bearer.build = builder(quantity, bearer.variable, role, spare, standard)
        bearer.existential = quantity.quantifiers == (english.SOME,) and not quantity.negated
        if bearer.rank < Rank.FREE:
            bearer.reach = Reach.SENTENCE
        elif quantity.kind not in ("plain", "share") or (node.lemma == "" and bearer.parents):
            bearer.reach = Reach.NOWHERE
        elif bearer.existential:
            bearer.reach = Reach.CLAUSE
        if not bearer.existential and bearer.rank == Rank.FREE:
            self.translator.suppositions.update(bearer.restrictors)
        if quantity.quantifiers == (english.GEN,):
            self.translator.reciprocal_force[bearer] = english.GEN
        elif quantity.amount or bearer.existential:
            self.translator.reciprocal_force[bearer] = english.SOME


def _pronoun(node: Node) -> english.Pronoun | None:
    return english.PRONOUNS.get(node.word) if node.tag == "PRON" and not node.bound else None


def _share_determiner(first: Node, other: Node) -> None:
    """In "every man and woman", the second noun has the determiner of the first."""
    if other.tag == "NOUN" and not other.quantity and not other.find("det", "nmod:poss"):
        determined = first.find("det", "nmod:poss")
        plain_quantity = (
            first.quantity if first.quantity and first.quantity.kind in ("plain", "share") else None
        )
        other.quantity = plain_quantity or (plain(english.SOME) if determined else None)
