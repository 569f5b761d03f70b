"""Noun phrases. Each becomes a scope-bearer, whose restrictor holds its noun and its modifiers."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pregroup.logic.scope.forms import Bearer, Rank, Reach, Region
from pregroup.logic.scope.scopings import bearers_under
from pregroup.logic.terms.expressions import Builtin, Number, Term, Variable, join
from pregroup.logic.terms.ontology import TRUE, negate, prop, reln
from pregroup.logic.translation import english
from pregroup.logic.translation.anaphora import Referent, pronoun_of
from pregroup.logic.translation.coordination import branch, take_conjuncts
from pregroup.logic.translation.determiners import Role, builder, plain, take_determiners
from pregroup.logic.translation.discourse import quantifying
from pregroup.logic.translation.nodes import Node, Quantity, UntreatedError
from pregroup.logic.translation.proforms import Proforms

if TYPE_CHECKING:
    from pregroup.logic.translation.translator import Translator


class Nominals:
    def __init__(self, translator: Translator) -> None:
        self.translator, self.discourse, self.anaphora = translator, translator.discourse, translator.anaphora
        self._proforms = Proforms(translator)

    def phrase(self, node: Node, region: Region, role: Role) -> Term:
        """The term that a noun phrase puts in its place. Its bearer, if it needs one, goes in `region`."""
        return self.discourse.bind(node, self._term(node, region, role))

    def _term(self, node: Node, region: Region, role: Role) -> Term:
        node.take("case", "mark", where=Node.is_leaf)
        if node.find("conj"):
            variable = self.discourse.variable()
            return self.discourse.place(self._coordinated(node, variable, region, role))
        if node.value is not None and node.is_leaf() and not node.quantity and not node.whole:
            node.spend()
            return Number(node.value)
        if node.bound and node.quantity not in (None, plain(english.ALL), Quantity("share", (english.ALL,))):
            raise UntreatedError("a part of what a relative pronoun stands for", node)
        if known := node.bound or self.anaphora.bound(node, region, _is_name(node)):
            take_determiners(node, Role())
            node.spend()
            self.translator.modifiers.apply(node, known, region, Role())
            return known
        variable = self.discourse.variable("n" if _counted(node) or (node.whole and node.value) else "x")
        return self.discourse.place(self._bearer(node, variable, region, role), node)

    def _coordinated(self, node: Node, variable: Variable, region: Region, role: Role) -> Bearer:
        """One bearer for all the conjuncts, which repeats its scope under each one's quantifier."""
        nouns = node.descendants(lambda child: child.kind == "conj")
        conjuncts, connect = take_conjuncts(node)
        for conjunct in conjuncts[1:]:
            conjunct.take("case", where=Node.is_leaf)
            _share_determiner(node, conjunct)
        members = []
        # "No boy or girl" and "two boys and girls" each have one quantifier, over all the nouns.
        united = node.quantity and all(conjunct.quantity is node.quantity for conjunct in conjuncts)
        united = united and node.quantity != plain(english.SOME)
        united = united and not any(conjunct.conjunct.denial for conjunct in conjuncts)
        for conjunct in conjuncts:
            member = (self._coordinated if conjunct.find("conj") else self._bearer)(
                conjunct, variable, region, role
            )
            members.append(member)
            self.anaphora.record_conjunct(conjunct, member, member)
        if self.discourse.question in members:
            raise UntreatedError("a coordinated question word", node)

        def build(*formulas: Term) -> Term:
            if united and len(formulas) == len(members) + 1:
                return members[0].build(join("or", *formulas[:-1]), formulas[-1])
            rest = iter(formulas)
            return connect(*[m.build(*[next(rest) for _ in m.restrictors], formulas[-1]) for m in members])

        restrictors = [restrictor for member in members for restrictor in member.restrictors]
        bearer = self.discourse.bearer(node, variable, region, restrictors, build)
        bearer.parents = {parent for member in members for parent in member.parents} - {variable.name}
        bearer.reach = min(Reach.PHRASE, *(member.reach for member in members))
        for noun in nouns:
            self.anaphora.record_conjunct(noun, bearer, bearer)
        self.anaphora.record(node, Referent(bearer.site, bearer), coordination=True)
        self.discourse.answer_for(bearer, *conjuncts)
        return bearer

    def _bearer(self, node: Node, variable: Variable, region: Region, role: Role) -> Bearer:
        discourse, restrictor = self.discourse, Region(Reach.PHRASE, region, describes=True)
        bearer = discourse.bearer(node, variable, region, [restrictor], lambda *formulas: TRUE)
        pronoun, stated = pronoun_of(node), node.quantity
        negated = node.take_spent(
            "advmod", where=lambda child: child.word in english.NEGATIONS and child.is_leaf()
        )
        exclusive, exceptions = node.take_spent("advmod", "amod", where=_is_only), node.take("nmod:except")
        named = _is_name(node)
        quantity = take_determiners(node, Role(vague=True) if named or pronoun else role)
        if antecedents := self._antecedents(node, region):
            force = self.anaphora.refer(bearer, antecedents, node.plural or node.lemma in english.DETERMINERS)
            quantity = stated or plain(force)
        elif (pronoun or named) and not stated:
            bearer.rank = Rank.NAME
        if node.lemma not in english.RECIPROCALS:
            self.anaphora.record(node, Referent(bearer.site, bearer, node.lemma, named))
        quantity = self._proforms.own_quantity(node, bearer, role) or quantity
        if pronoun:
            node.lemma = "" if antecedents else pronoun
        elif any(each.is_called(node) if named else each.noun == node.lemma for each in antecedents):
            node.lemma = ""
        self._proforms.relate_to_subject(node, bearer, quantity, role)
        self._restrict(node, bearer, quantity, role)
        forces = [
            discourse.marks.forces[site] for site in discourse.sites(node) if site in discourse.marks.forces
        ]
        if forces or exclusive or negated:
            quantity = (
                plain(english.FORCES[forces[0]]) if forces else Quantity("only") if exclusive else quantity
            )
            quantity, bearer.rank = quantity._replace(negated=quantity.negated or bool(negated)), Rank.FREE
        if exceptions:
            quantity = self._except(exceptions, bearer, quantity)
        if not (exclusive and stated):
            node.spend(itself=False)
        self._quantify(node, bearer, quantity, role)
        if quantity == plain(english.THE):
            # "Did not feed the cats" is that none was fed.
            bearer.order = min([bearer.order, *(b.order - 0.5 for b in region.bearers if b.build is negate)])
        # "The king of each country" is first read with a king for each.
        if role.host is not None and quantity == plain(english.ALL):
            bearer.order = role.host - 0.5
        return bearer

    def _antecedents(self, node: Node, region: Region) -> list[Referent]:
        """Unless it is marked, a noun refers only to what an earlier sentence has brought in."""
        if node.tag not in ("NOUN", "PROPN") or self.anaphora.mark_on(node):
            return self.anaphora.antecedents(node, region)
        found = self.anaphora.antecedents(node, region, earlier=True)
        if node.tag == "PROPN" and node.kind in ("obl", "nmod"):
            found = [each for each in found if not each.named or each.is_called(node)]
        # What has modifiers of its own is picked out by those.
        bare = node.tag == "PROPN" or not node.find("nmod", "acl", "amod")
        earlier = [
            each for each in found if each.site.sentence < self.discourse.sentence and not each.conjunct
        ]
        return [each for each in earlier if bare and (node.plural or self.anaphora.is_outermost(each.bearer))]

    def _except(self, exceptions: list[Node], bearer: Bearer, quantity: Quantity) -> Quantity:
        """Give a bearer a second restrictor, which holds of whatever is excepted."""
        if quantity.kind not in ("plain", "share"):
            raise UntreatedError("an exception to this quantifier", exceptions[0])
        nouns = [noun for exception in exceptions for noun in take_conjuncts(exception)[0]]
        excepted = Region(Reach.PHRASE, bearer.home)
        bearer.restrictors.append(excepted)
        for noun, inner in zip(nouns, branch(excepted, len(nouns), partial(join, "or")), strict=True):
            if noun.tag == "PRON":
                inner.parts.append(reln("equal", bearer.variable, self.phrase(noun, inner, Role())))
            else:
                take_determiners(noun, Role())
                self.translator.descriptions.noun(noun, bearer.variable, inner, Role())
        return quantity._replace(kind="except")

    def _restrict(self, node: Node, bearer: Bearer, quantity: Quantity, role: Role) -> None:
        descriptions, restrictor, variable = (
            self.translator.descriptions,
            bearer.restrictors[0],
            bearer.variable,
        )
        definite = any(site.word.lower() == "the" for site in self.discourse.sites(node))
        each = node.find("nmod", where=lambda child: child.preposition == "per")
        hosts = each or (definite and quantity == plain(english.SOME))
        role = Role(role.subject, host=bearer.order if hosts else None)
        if counted := _counted(node):
            for child in node.take("nmod", "acl", where=lambda child: child.id > counted.id):
                child.attach(counted)
            counted.detach().take("case")
            take_determiners(counted, Role())
            member, members = self.discourse.variable(), Region(Reach.PHRASE, restrictor, describes=True)
            counting = quantifying(Builtin("count=")(variable), member)
            count = self.discourse.bearer(counted, member, restrictor, [members], counting)
            count.parents, count.reach, count.rank = {variable.name}, Reach.NOWHERE, Rank.LOWEST
            descriptions.noun(counted, member, members, role)
            self.discourse.place(count, counted)
        if quantity.kind != "share" or node.plural or bearer.antecedent or not node.lemma:
            descriptions.noun(node, variable, restrictor, role)
        elif node.is_leaf():
            restrictor.parts.append(prop(f"part-of-{node.lemma}", variable))
        else:
            node.quantity = None
            restrictor.parts.append(reln("part-of", variable, self.phrase(node, restrictor, Role())))

    def _quantify(self, node: Node, bearer: Bearer, quantity: Quantity, role: Role) -> None:
        discourse = self.discourse
        if quantity.kind in ("which", "asked"):
            if discourse.question or not discourse.asking or quantity.negated:
                raise UntreatedError("a second or an embedded question", node)
            discourse.question, bearer.rank = bearer, Rank.QUESTION
        standard = self._standard(quantity.standard, bearer, role) if quantity.standard else None
        if standard or quantity.kind == "extreme":
            if not isinstance(role.subject, Variable):
                raise UntreatedError("a superlative quantity in the subject", node)
            bearer.parents |= {role.subject.name, *(standard.free if standard else ())}
        spare = discourse.variable("n" if quantity.kind in ("number", "asked") else "x")
        build = builder(quantity, bearer.variable, role, spare, standard)
        bearer.build = (lambda *formulas: negate(build(*formulas))) if quantity.negated else build
        bearer.existential = quantity.quantifiers == (english.SOME,) and not quantity.negated
        # An anaphor must not be carried up past its antecedent.
        carries = any(inner.antecedent for inner in bearers_under(bearer.restrictors[0]))
        if bearer.rank == Rank.QUESTION or (bearer.rank == Rank.NAME and not carries):
            bearer.reach = Reach.SENTENCE
        elif carries or quantity.kind not in ("plain", "share"):
            bearer.reach = Reach.NOWHERE
        elif bearer.existential and bearer.reach:
            bearer.reach = Reach.CLAUSE
        if quantity.quantifiers in ((english.ALL,), (english.THE,), (english.GEN,)) and not quantity.negated:
            self.anaphora.universal.add(bearer)
        if quantity == plain(english.NONE):
            discourse.denied.add(bearer.variable)
        if not bearer.existential:
            self.anaphora.suppositions.update(bearer.restrictors)
        if quantity == plain(english.GEN):
            self._proforms.reciprocals[bearer] = english.GEN
        elif quantity.amount or quantity.quantifiers in ((english.SOME,), (english.NONE,)):
            self._proforms.reciprocals[bearer] = english.SOME

    def _standard(self, node: Node, bearer: Bearer, role: Role) -> Term | None:
        """The "Bob" of "more cats than Bob". The "dogs" of "more cats than dogs" is a second restrictor."""
        common = node.tag == "NOUN" and node.token.text.islower()
        bare = common and not node.find("det", "nmod:poss") and not node.quantity
        if not bare and isinstance(role.subject, Variable):
            return self.phrase(node, bearer.home, role)
        take_determiners(node, Role())
        bearer.restrictors.append(Region(Reach.PHRASE, bearer.home, describes=True))
        self.translator.descriptions.noun(node, bearer.variable, bearer.restrictors[1], Role())
        return None


def _is_only(node: Node) -> bool:
    return node.word == "only" and node.is_leaf() and not node.degree


def _is_name(node: Node) -> bool:
    """A proper noun, unless it is counted, or is a plural with no article, as in "Americans"."""
    determiners = {det.word for det in node.find("det")}
    inflected = node.plural and not (node.whole or node.word == node.lemma.rpartition("-")[2] or determiners)
    return node.tag in ("PROPN", "X", "NUM", "SYM") and not (
        node.quantity or inflected or determiners - {"the"}
    )


def _counted(node: Node) -> Node | None:
    """The plural noun in "the number of bytes"."""
    found = node.find("nmod", where=lambda c: c.preposition == "of" and c.plural and c.tag != "PRON")
    return next((c for c in found if node.lemma == "number" and not c.find("conj") and not c.quantity), None)


def _share_determiner(first: Node, other: Node) -> None:
    """In "every man and woman", the second noun has the determiner of the first."""
    if other.tag == "NOUN" and not other.quantity and not other.find("det", "nmod:poss"):
        if first.quantity and first.quantity.kind in ("plain", "share"):
            other.quantity = first.quantity
        elif first.find("det", "nmod:poss"):
            other.quantity = plain(english.THE if first.plural and other.plural else english.SOME)
