"""Antecedents: finding them, and what they make of a pronoun.

A pronoun in its antecedent's scope is a bound variable. Any other is a quantifier over the things in the
antecedent's restrictor and nuclear scope.
"""

from __future__ import annotations

from typing import NamedTuple

from pregroup.errors import PregroupError
from pregroup.logic.scope.forms import Bearer, Description, Rank, Reach, Region, Site
from pregroup.logic.terms.expressions import Term
from pregroup.logic.translation import english
from pregroup.logic.translation.discourse import Discourse
from pregroup.logic.translation.nodes import Node

# How far back an unmarked pronoun looks.
_SENTENCES = 3
_MENTIONS = 200


class Mention(NamedTuple):
    """A noun phrase that an anaphor may refer to. `conjunct` is its restrictor, if it is a conjunct."""

    site: Site
    bearer: Bearer
    plural: bool
    named: bool = False
    subject: bool = False
    pronoun: str = ""
    conjunct: Region | None = None


def pronoun_of(node: Node) -> english.Pronoun | None:
    return english.PRONOUNS.get(node.word) if node.tag == "PRON" and not node.bound else None


def _is_ready(mention: Mention, region: Region) -> bool:
    """Whether an anaphor in a region comes after the mention in the term, and not inside or above it."""
    bearer = mention.bearer
    if bearer not in bearer.home.bearers:
        return bool(mention.conjunct) and bearer.existential
    around = list(region.outward())
    for side in bearer.home.outward():
        if side not in around and side.outer in around and side in side.outer.subregions:
            return bearer.rank == Rank.NAME or not set(around).isdisjoint(side.outer.subregions)
    return True


class Anaphora:
    """The mentions so far.

    `suppositions` are the regions whose indefinites make a later pronoun of the sentence universal:
    conditions, and the restrictors of quantifiers other than `some`.
    """

    def __init__(self, discourse: Discourse) -> None:
        self.discourse = discourse
        self.mentions: list[Mention] = []
        self.suppositions: set[Region] = set()
        self._obeyed: set[Site] = set()

    def mention_of(self, term: Term | None) -> Mention | None:
        """The latest mention of what a variable stands for."""
        return next((m for m in reversed(self.mentions) if m.bearer.variable == term), None)

    def mark_on(self, node: Node) -> Site | None:
        return next(
            (site for site in self.discourse.sites(node) if site in self.discourse.marks.antecedents), None
        )

    def antecedent(self, node: Node, region: Region, subject: Term | None) -> Mention | None:
        """The antecedent that a mark names or, for an unmarked pronoun, the likeliest."""
        if source := self.mark_on(node):
            return self._marked(source, node)
        pronoun = pronoun_of(node)
        if (
            node.lemma in english.DETERMINERS
            and node.kind == "nsubj"
            and node.is_leaf()
            and not node.quantity
        ):
            # "Both bark" is about both of them.
            pronoun = english.PRONOUNS["they"]
        if pronoun is None:
            return None
        if (
            node.word.endswith(("self", "selves"))
            and (own := self.mention_of(subject))
            and _is_ready(own, region)
        ):
            return own
        if pronoun.anaphoric:
            return self._likeliest(node, pronoun, region, subject)
        earlier = (m for m in self.mentions if m.site.sentence == self.discourse.sentence and not m.conjunct)
        return next((m for m in earlier if m.pronoun == pronoun.name and m.bearer.rank == Rank.NAME), None)

    def _marked(self, source: Site, node: Node) -> Mention | None:
        self._obeyed.add(source)
        if (target := self.discourse.marks.antecedents[source]) is None:
            return None
        found = [m for m in self.mentions if m.bearer is self.discourse.bearers.get(target)]
        if not found:
            raise PregroupError(
                f"the antecedent of {source} must be a noun phrase before it, and {target} is not"
            )
        return next((m for m in found if m.site == target and not node.plural), found[-1])

    def _likeliest(
        self, node: Node, pronoun: english.Pronoun, region: Region, subject: Term | None
    ) -> Mention | None:
        """The latest mention that agrees. "He" and "she" prefer subjects and names, and "it" avoids names."""
        here = self.discourse.site(node)
        personal, possessive = pronoun.name in ("he", "she"), node.relation == "nmod:poss"
        own = None if possessive else self.mention_of(subject)
        # In "Ann met Bob. She likes him", Ann is both the subject's antecedent and a "she".
        taken = [own.bearer.antecedent] if own else []
        taken += [
            m.bearer.antecedent
            for m in self.mentions[-_MENTIONS:]
            if m.pronoun not in ("", pronoun.name, "they")
        ]

        def possible(mention: Mention) -> bool:
            bearer = mention.bearer
            quantified = not bearer.existential and mention.conjunct is None
            return (
                here.sentence - _SENTENCES < mention.site.sentence
                and mention.site < here
                and mention.pronoun in ("", pronoun.name)
                and (mention.plural == pronoun.plural or (pronoun.plural and quantified))
                and (possessive or bearer.variable != subject)
                and (bearer not in taken or mention.conjunct is not None)
                and _is_ready(mention, region)
            )

        def preference(mention: Mention) -> tuple[object, ...]:
            bound = possessive and mention.bearer.variable == subject
            fits = mention.plural if pronoun.plural else bool(mention.pronoun) or mention.named == personal
            return bound, mention.site.sentence, personal and mention.subject, fits, mention.site

        return max(filter(possible, self.mentions[-_MENTIONS:]), key=preference, default=None)

    def bound(self, node: Node, region: Region, subject: Term | None) -> Term | None:
        """The variable of a pronoun's antecedent, if that can outscope it."""
        pronoun = pronoun_of(node)
        mention = self.antecedent(node, region, subject) if pronoun and not node.quantity else None
        if not pronoun or not mention or mention.conjunct is not None:
            return None
        bearer, site = mention.bearer, self.discourse.site(node)
        if mention.site.sentence != site.sentence or (
            bearer.rank > Rank.NAME and bearer.home not in region.outward()
        ):
            return None
        self.discourse.answer_for(bearer, node)
        self.mentions.append(mention._replace(site=site, pronoun=pronoun.name))
        return bearer.variable

    def refer(self, anaphor: Bearer, mention: Mention, plural: bool) -> Term:
        """Restrict an anaphor to its antecedent's sets, and give its quantifier."""
        antecedent = anaphor.antecedent = mention.bearer
        # In "Alice and her dog" the antecedent has no nuclear scope yet, so its noun alone describes it.
        unfinished = antecedent not in antecedent.home.bearers
        if not _is_ready(mention, anaphor.home):
            raise PregroupError(f"{anaphor.site} is inside or above its antecedent {mention.site}")
        named = mention.named or antecedent.rank == Rank.NAME or unfinished
        same_sentence = mention.site.sentence == anaphor.site.sentence
        around, within = set(anaphor.home.outward()), set(antecedent.home.outward())
        whole = not named and self.discourse.contexts.isdisjoint(within - around)
        anaphor.restrictors[0].parts.append(
            Description(anaphor.variable, antecedent, whole, mention.conjunct)
        )
        anaphor.reach = Reach.NOWHERE
        if named and not same_sentence:
            anaphor.rank = Rank.NAME
            return english.SOME
        for other in (other for region in around for other in region.bearers):
            if other.antecedent or other is antecedent or within.intersection(other.restrictors):
                anaphor.parents.add(other.variable.name)
        supposed = same_sentence and not self.suppositions.isdisjoint(within - around)
        universal = not named and (plural or supposed or not antecedent.existential)
        return english.ALL if universal else english.SOME

    def check_marks(self) -> None:
        for site in self.discourse.marks.antecedents.keys() - self._obeyed:
            raise PregroupError(f"{site} has an antecedent mark, but is no pronoun or noun")
