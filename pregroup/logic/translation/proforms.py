"""Words that stand for a noun, or that speak of the subject: "someone", "each other", "the same"."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from pregroup.logic.scope.forms import Bearer, Description, Rank, Reach
from pregroup.logic.terms.expressions import Number, Term
from pregroup.logic.terms.ontology import negate, ordered, reln
from pregroup.logic.translation import english
from pregroup.logic.translation.dates import ROUGHLY
from pregroup.logic.translation.determiners import Role, plain
from pregroup.logic.translation.nodes import Node, Quantity, UntreatedError

if TYPE_CHECKING:
    from pregroup.logic.translation.translator import Translator


class Proforms:
    def __init__(self, translator: Translator) -> None:
        self.discourse, self.anaphora = translator.discourse, translator.anaphora
        # The quantifier of "each other", by its subject. It is `all` for any that is not here.
        self.reciprocals: dict[Bearer, Term] = {}

    def own_quantity(self, node: Node, bearer: Bearer, role: Role) -> Quantity | None:
        """The quantity of a word that is its own determiner, or that asks. This may change its lemma."""
        restrictor, variable = bearer.restrictors[0], bearer.variable
        if node.value is not None and node.whole:
            bounds = [(">", node.value - ROUGHLY - 1), ("<", node.value + ROUGHLY + 1)]
            restrictor.parts += [ordered(variable, test, Number(year)) for test, year in bounds]
            node.lemma = ""
        elif node.value is not None and node.quantity:
            node.lemma = "thing"
        elif node.bound or (node.value is not None and node.word != "one"):
            restrictor.parts.append(reln("equal", variable, node.bound or Number(Fraction(node.value or 0))))
            node.lemma = ""
        elif node.lemma in english.RECIPROCALS:
            subject = self.anaphora.variables.get(role.subject)
            if subject is None or not any(subject.bearer in r.bearers for r in bearer.home.outward()):
                raise UntreatedError("a reciprocal with no subject", node)
            others = reln("different", subject.bearer.variable, variable)
            restrictor.parts += [Description(variable, subject.bearer, whole=False, plural=True), others]
            node.lemma, bearer.reach = "", Reach.NOWHERE
            denied = any(other.build is negate for other in bearer.home.bearers)
            return plain(english.SOME if denied else self.reciprocals.get(subject.bearer, english.ALL))
        elif node.lemma in english.QUANTIFIED_PRONOUNS:
            force, node.lemma = english.QUANTIFIED_PRONOUNS[node.lemma]
            return plain(force)
        elif node.lemma == "one":
            node.lemma = "somebody" if node.quantity == plain(english.NONE) and node.is_leaf() else "thing"
        elif node.lemma in english.DETERMINERS and node.tag != "NOUN" and not node.quantity:
            quantifier, node.lemma = english.DETERMINERS[node.lemma], "thing"
            return plain(quantifier)
        elif node.word == "those" and node.children:
            node.lemma = "thing"
        elif node.lemma in ("whoever", "whatever") and node.find("acl:relcl"):
            node.lemma = ""
            return plain(english.ALL)
        asking = node.take("det", where=lambda det: det.word in english.WH_WORDS and not det.bound)
        node.absorb(asking)
        if node.lemma in english.WH_WORDS:
            node.lemma, asking = "", [node] * (not node.find("acl:relcl"))
        return Quantity("which") if asking and self.discourse.asking else None

    def relate_to_subject(self, node: Node, bearer: Bearer, quantity: Quantity, role: Role) -> None:
        """ "Another dog" and "everyone else" exclude the subject, and "the same book" outscopes it."""
        if (subject := self.anaphora.variables.get(role.subject)) is None or subject.bearer is bearer:
            return
        contrasted = subject.noun == node.lemma or quantity.quantifiers in ((english.ALL,), (english.NONE,))
        other = node.take_spent(
            "amod", "advmod", where=lambda c: contrasted and c.word in ("other", "else") and c.is_leaf()
        )
        if other or any(site.word.lower() == "another" for site in self.discourse.sites(node)):
            bearer.restrictors[0].parts.append(reln("different", subject.bearer.variable, bearer.variable))
        same = node.find("amod", where=lambda child: child.word == "same" and child.is_leaf())
        if same and not subject.bearer.existential and not node.find("nmod", "acl", "nmod:poss"):
            node.absorb_spent(same)
            bearer.rank = Rank.WIDEST
