"""What its antecedent makes of a pronoun, or of a name or a description that is repeated.

In its antecedent's scope it is a bound variable. Elsewhere it is a quantifier over the things in the
antecedent's restrictor and nuclear scope.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pregroup.analysis.coreference import Coreference, Mention
from pregroup.analysis.coreference.pronouns import PRONOUNS, THIRD_PERSON
from pregroup.analysis.phrases import Phrase, Quantifier, english
from pregroup.errors import PregroupError
from pregroup.logic.scope.forms import Bearer, Compound, Description, Rank, Reach, Region, Site
from pregroup.logic.terms.expressions import Term, join
from pregroup.logic.terms.ontology import negate
from pregroup.logic.translation.coordination import branches
from pregroup.logic.translation.discourse import Discourse


class Referent(NamedTuple):
    """A noun phrase that an anaphor may refer to. `conjunct` is its restrictor, if it is a conjunct."""

    site: Site
    bearer: Bearer
    noun: str = ""
    named: bool = False
    conjunct: Region | None = None

    def is_called(self, name: Phrase) -> bool:
        """Whether a name adds nothing to this one, as "Lee" does not to "Ann Lee"."""
        # In "the Oslo Times is printed in Oslo", the short name is another thing's.
        part = name.kind not in ("obl", "nmod") or name.relation == "nmod:poss"
        shorter = set(name.lemma.split("-")) < set(self.noun.split("-"))
        return self.named and (name.lemma == self.noun or (part and shorter))


def pronoun_of(node: Phrase) -> str:
    """The nominative of a personal pronoun that is not yet bound, or nothing."""
    return PRONOUNS.get(node.word, "") if node.tag == "PRON" and not node.refers else ""


def _is_ready(referent: Referent, region: Region) -> bool:
    """Whether an anaphor in a region comes after the referent in the term, and not inside or above it."""
    bearer = referent.bearer
    if bearer not in bearer.home.bearers:
        return bool(referent.conjunct) and bearer.existential
    around = list(region.outward())
    for side in bearer.home.outward():
        if side not in around and side.outer in around and side in side.outer.subregions:
            return bearer.rank == Rank.NAME or not set(around).isdisjoint(side.outer.subregions)
    return True


class Anaphora:
    """The noun phrases so far, by their mentions and by their variables.

    `suppositions` are the regions whose indefinites make a later pronoun of the sentence universal:
    conditions, and the restrictors of quantifiers other than `some`. The nuclear scope of a `universal`
    bearer says no more of which things are meant than its restrictor.
    """

    def __init__(self, discourse: Discourse, coreference: Coreference) -> None:
        self.discourse, self.coreference = discourse, coreference
        self.referents: dict[Mention, Referent] = {}
        self.variables: dict[Term | None, Referent] = {}
        self.suppositions: set[Region] = set()
        self.universal: set[Bearer] = set()
        # The quantifier of "each other", by its subject. It is `all` for any that is not here.
        self.reciprocals: dict[Bearer, Quantifier] = {}
        self._obeyed: set[Site] = set()

    def record(self, node: Phrase, referent: Referent, coordination: bool = False) -> None:
        self.variables[referent.bearer.variable] = referent
        for word in node.words:
            self.referents[Mention(self.discourse.sentence - 1, word, coordination)] = referent

    def record_conjunct(self, node: Phrase, whole: Bearer, member: Bearer) -> None:
        """Let a conjunct be reached through the bearer `whole`, which it will be or now is a part of."""
        known = self.referents.get(Mention(self.discourse.sentence - 1, node.id))
        if known and member.restrictors:
            self.record(node, known._replace(bearer=whole, conjunct=known.conjunct or member.restrictors[0]))

    def mark_on(self, node: Phrase) -> Site | None:
        marked = self.discourse.marks.antecedents
        return next((site for site in self.discourse.sites(node) if site in marked), None)

    def antecedents(self, node: Phrase, region: Region, earlier: bool = False) -> list[Referent]:
        """What a phrase refers to, if the term has that: one noun phrase, or the members of a group.

        With `earlier`, a phrase of this sentence will not do.
        """
        sentence, coreference = self.discourse.sentence - 1, self.coreference
        if source := self.mark_on(node):
            self._obeyed.add(source)
        for word in sorted(node.words, key=lambda word: word != node.id):
            for candidate in coreference.candidates(sentence, word):
                for found in self._reachable(candidate, region):
                    # After "has no car" or "does not own a car", there is none for "it" to stand for.
                    guessed = pronoun_of(node) and not source
                    if guessed and self._is_indefinite(found) and self._is_negated(found.bearer, region):
                        continue
                    if not earlier or found.site.sentence <= sentence:
                        return [found]
            entity = coreference.referents.get(Mention(sentence, word))
            # In "since its independence, Kuwait has thrived", the subject is translated first.
            for found in self._reachable(Mention(sentence, word), region) if not source else ():
                if pronoun_of(node) and found.site.token > word and found.site.sentence > sentence:
                    return [found]
            if pronoun_of(node) and entity is not None:
                firsts = [coreference.entities[n].mentions[0] for n in coreference.entities[entity].members]
                members = (next(self._reachable(Mention(*first), region), None) for first in firsts)
                return list(filter(None, members))
        if source and (target := self.discourse.marks.antecedents[source]):
            raise PregroupError(f"{source} is inside or above its antecedent {target}")
        return []

    def _is_indefinite(self, referent: Referent) -> bool:
        own = self.discourse.article[referent.site.sentence - 1].children[referent.site.token]
        picking = {word.lemma for word in own if word.relation in ("det", "nummod", "nmod:poss")}
        return not referent.bearer.antecedent and picking <= {*english.INDEFINITE, "any", "no"}

    def _is_negated(self, bearer: Bearer, region: Region) -> bool:
        """Whether a noun phrase is first read under a negation that a region is outside."""
        if bearer.rank <= Rank.NAME or bearer.site in self.discourse.marks.parents:
            return False
        closed = set(bearer.home.outward()) - set(region.outward())
        if closed and bearer.site in self.discourse.rejected:
            return True
        above = (other for each in closed for other in each.bearers if other.order <= bearer.order)
        if any(other.build is negate or other.variable in self.discourse.denied for other in above):
            return True
        parts = (part for each in closed if each.outer for part in each.outer.parts)
        compounds = (part for part in parts if isinstance(part, Compound))
        return any(part.build is negate and closed.issuperset(part.regions) for part in compounds)

    def _mentions(self, mention: Mention | None) -> Sequence[Mention]:
        return self.coreference.mentions(mention) if mention and mention in self.coreference.referents else []

    def _reachable(self, mention: Mention, region: Region) -> Iterator[Referent]:
        """An entity's phrases: those of this sentence, which may bind, and then the earliest."""
        known = self._mentions(mention) or [mention]
        here = [each for each in reversed(known) if each.sentence == self.discourse.sentence - 1]
        found = (self.referents.get(each) for each in [*here, *known])
        return (referent for referent in found if referent and _is_ready(referent, region))

    def bound(self, node: Phrase, region: Region, named: bool) -> Term | None:
        """The variable of the antecedent of a pronoun or a name, if that can outscope it."""
        known = self.referents.get(Mention(self.discourse.sentence - 1, node.id))
        if known and known.site == self.discourse.site(node) and known.bearer.rank == Rank.NAME:
            # It is in a phrase that conjuncts share.
            placed = known.bearer in known.bearer.home.bearers
            return known.bearer.variable if placed and node.is_leaf() else None
        if pronoun_of(node) and (described := self._described(node, region)):
            return described
        found = self.antecedents(node, region) if (pronoun_of(node) or named) and not node.quantity else []
        if len(found) != 1 or (referent := found[0]).conjunct or (named and not referent.is_called(node)):
            return None
        bearer = referent.bearer
        outscopes = bearer.rank <= Rank.NAME or bearer.home in region.outward()
        if referent.site.sentence != self.discourse.sentence or not outscopes:
            return None
        self.discourse.answer_for(bearer, node)
        self.record(node, referent)
        return bearer.variable

    def _described(self, pronoun: Phrase, region: Region) -> Term | None:
        """The variable of "people" in "people who love their dogs"."""
        mention = self.coreference.antecedent(self.discourse.sentence - 1, pronoun.id)
        around = set() if self.mark_on(pronoun) else set(region.outward())
        bearers = (each.bearer for each in map(self.referents.get, self._mentions(mention)) if each)
        return next((bearer.variable for bearer in bearers if around.intersection(bearer.restrictors)), None)

    def binds(self, noun: Phrase, word: Phrase) -> bool:
        own, other = (Mention(self.discourse.sentence - 1, each.id) for each in (noun, word))
        return bool(pronoun_of(word)) and own in self._mentions(other)

    def forget(self, sentence: int) -> None:
        """Let nothing refer to the phrases of a sentence that has no term."""
        self.referents = {key: each for key, each in self.referents.items() if key.sentence != sentence - 1}

    def repeats(self, anaphor: Phrase, noun: Phrase) -> bool:
        """Whether a later phrase of a conditional stands for its condition's subject."""
        if anaphor.id <= noun.id or anaphor.refers or anaphor.quantity or self.mark_on(anaphor):
            return False
        if anaphor.tag == "NOUN":
            described = {child.lemma for child in noun.children} | english.DEFINITE
            own = anaphor.find("det", "amod", "nmod", "acl", "nummod", "compound")
            someone = anaphor.lemma == "person" and noun.tag == "PRON"
            same = someone or f"-{noun.lemma}".endswith(f"-{anaphor.lemma}")
            return same and anaphor.is_definite and all(word.lemma in described for word in own)
        if pronoun_of(anaphor) not in THIRD_PERSON or anaphor.kind == "expl":
            return False
        sentence = self.discourse.sentence - 1
        entities = [
            {each.token for each in self.coreference.mentions(candidate) if each.sentence == sentence}
            for candidate in self.coreference.candidates(sentence, anaphor.id)
            if candidate.sentence == sentence
        ]
        if anaphor.kind == "nsubj" and noun.tag == "PRON":
            # "Something" is there to be spoken of, though a nearer noun may agree too.
            return (pronoun_of(anaphor) == "it") == noun.lemma.endswith("thing")
        if not entities:
            # In "if a storm comes, he worries", it is someone known who does.
            known = pronoun_of(anaphor) != "they" and self.coreference.candidates(sentence, anaphor.id)
            return anaphor.kind != "obj" and pronoun_of(anaphor) != "it" and not known
        return any(noun.id in entity for entity in entities[: None if anaphor.kind == "nsubj" else 1])

    def is_outermost(self, bearer: Bearer) -> bool:
        """Whether an existential is first read under no quantifier or operator of another kind."""
        around = list(bearer.home.outward())
        above = (other for region in around for other in region.bearers if other.order < bearer.order)
        supposed = any(region in self.suppositions or region in self.discourse.contexts for region in around)
        return bearer.existential and (
            bearer.rank == Rank.NAME or (not supposed and all(b.existential for b in above))
        )

    def refer(self, anaphor: Bearer, referents: list[Referent], plural: bool) -> Quantifier:
        """Restrict an anaphor to its antecedents' sets, and give its quantifier."""
        restrictor = anaphor.restrictors[0]
        if len(referents) == 1:
            return self._refer(anaphor, restrictor, referents[0], plural)
        for referent, inner in branches(restrictor, referents, partial(join, "or")):
            self._refer(anaphor, inner, referent, plural=False)
        anaphor.rank = Rank.FREE
        return english.ALL

    def _refer(self, anaphor: Bearer, restrictor: Region, referent: Referent, plural: bool) -> Quantifier:
        antecedent = anaphor.antecedent = referent.bearer
        # In "Alice and her dog" the antecedent has no nuclear scope yet, so its noun alone describes it.
        unfinished = antecedent not in antecedent.home.bearers
        named = referent.named or antecedent.rank == Rank.NAME or unfinished
        same_sentence = referent.site.sentence == anaphor.site.sentence
        around, within = set(anaphor.home.outward()), set(antecedent.home.outward())
        asserted = self.discourse.contexts.isdisjoint(within - around)
        # After "did not wash the car", "it" is the car, and not a car that was washed.
        asserted &= plural or self._is_indefinite(referent) or not self._is_negated(antecedent, anaphor.home)
        whole, several = asserted and not named and antecedent not in self.universal, plural and not named
        restrictor.parts.append(Description(anaphor.variable, antecedent, whole, referent.conjunct, several))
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
        for site in self.discourse.marks.antecedents:
            if site not in self._obeyed:
                raise PregroupError(f"{site} has an antecedent mark, but is no pronoun or noun")
