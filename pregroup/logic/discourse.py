"""What the sentences of an article share as they are translated: variables, bearers and things mentioned."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from pregroup.errors import PregroupError
from pregroup.logic.english import SOME, Pronoun
from pregroup.logic.forms import Bearer, Rank, Reach, Region, Site
from pregroup.logic.marks import check_acyclic, read_marks, site_of
from pregroup.logic.nodes import Node
from pregroup.logic.ontology import quantify
from pregroup.logic.scales import Scales
from pregroup.logic.terms import Term, Variable
from pregroup.syntax.tree import Tree

# How many sentences back an unmarked pronoun looks.
_MEMORY = 3


class Mention(NamedTuple):
    """A noun phrase that an anaphor may refer to. `conjunct` is its place in a coordination."""

    site: Site
    bearer: Bearer
    plural: bool
    named: bool
    subject: bool
    pronoun: str = ""
    conjunct: int | None = None


class Discourse:
    def __init__(self, article: Sequence[Tree], scales: Scales) -> None:
        self.article, self.scales = article, scales
        self.marks = read_marks(article)
        self.sentence = 0
        self.asking = False
        self.question: Bearer | None = None
        self.mentions: list[Mention] = []
        self.bearers: dict[Site, Bearer] = {}
        self.resolved: dict[Site, Site] = {}
        self._numbers = count(1)

    def variable(self, kind: str = "x") -> Variable:
        """A new variable for an entity, or with `kind` "e" or "n" for an eventuality or a number."""
        return Variable(f"{kind}{next(self._numbers)}")

    def site(self, node: Node) -> Site:
        return site_of(self.sentence, node.token)

    def sites(self, node: Node) -> list[Site]:
        """The words that a node stands for. A mark on any of them is a mark on it."""
        return [site_of(self.sentence, self.article[self.sentence - 1].token(word)) for word in node.words]

    def bearer(
        self,
        node: Node,
        variable: Variable,
        region: Region,
        restrictors: list[Region],
        build: Callable[..., Term],
    ) -> Bearer:
        """A bearer for a word, which `place` will put in its region."""
        return Bearer(self.site(node), variable, restrictors, build, region, self.sentence * 10_000 + node.id)

    def place(self, bearer: Bearer, *nodes: Node) -> Variable:
        """Put a bearer in its home, to answer for the marks on some words."""
        bearer.home.bearers.append(bearer)
        for node in nodes:
            self.bearers.update(dict.fromkeys(self.sites(node), bearer))
        return bearer.variable

    def exists(
        self, node: Node, region: Region, restrictor: Term, variable: Variable | None = None
    ) -> Bearer:
        """Bind a variable that no noun stands for, as low as it can go."""
        variable = variable or self.variable()
        inner = Region(Reach.PHRASE, region, parts=[restrictor])
        bearer = self.bearer(node, variable, region, [inner], quantifying(SOME, variable))
        bearer.existential, bearer.rank, bearer.reach = True, Rank.LOWEST, Reach.NOWHERE
        self.place(bearer)
        return bearer

    def is_marked(self, node: Node) -> bool:
        return any(site in self.marks.antecedents for site in self.sites(node))

    def marked_antecedent(self, node: Node) -> Mention | None:
        source = next((site for site in self.sites(node) if site in self.marks.antecedents), None)
        if source is None or (target := self.marks.antecedents[source]) is None:
            return None
        found = [m for m in self.mentions if m.site == target] or [
            m for m in self.mentions if m.bearer is self.bearers.get(target)
        ]
        if not found:
            raise PregroupError(
                f"the antecedent of {source} must be a noun phrase before it, and {target} is not"
            )
        self.resolved[source] = target
        return found[-1] if node.plural else found[0]

    def likely_antecedent(
        self, node: Node, pronoun: Pronoun, subject: Term | None, region: Region
    ) -> Mention | None:
        """The latest mention that agrees. "He" and "she" prefer names and subjects, and "it" avoids names."""
        personal = pronoun.name in ("he", "she")
        open_regions = set(region.outward())
        found = [
            mention
            for mention in self.mentions[-200:]
            if mention.site.sentence > self.sentence - _MEMORY
            and mention.site < self.site(node)
            and mention.pronoun in ("", pronoun.name)
            and (mention.plural == pronoun.plural or (pronoun.plural and mention.pronoun == "they"))
            # A pronoun is not its own clause's subject, nor a noun that it is inside.
            and (node.relation == "nmod:poss" or mention.bearer.variable != subject)
            and open_regions.isdisjoint(mention.bearer.restrictors)
        ]
        possessive = node.relation == "nmod:poss"

        def preference(mention: Mention) -> tuple[object, ...]:
            bound = possessive and mention.bearer.variable == subject
            fits = pronoun.plural or bool(mention.pronoun) or mention.named == personal
            return bound, mention.site.sentence, personal and mention.subject, fits, mention.site

        return max(found, key=preference, default=None)

    def apply_marks(self) -> None:
        """Turn the scope marks into constraints on the bearers."""
        if unused := [s for s, target in self.marks.antecedents.items() if target and s not in self.resolved]:
            raise PregroupError(f"{unused[0]} has an antecedent mark, but is no pronoun or noun")
        links = []
        for site, target in self.marks.parents.items():
            low = self._marked(site)
            if target is None:
                low.rank, low.reach = min(low.rank, Rank.WIDEST), max(low.reach, Reach.SENTENCE)
                continue
            high = self._marked(target)
            low.parents.add(high.variable.name)
            links.append((low.site, high.site))
            if high.home not in low.home.outward():
                high.reach = (
                    Reach.ARTICLE
                    if high.rank == Rank.FREE or high.site.sentence != site.sentence
                    else high.reach
                )
        check_acyclic(links, "scope marks")
        for site in self.marks.forces:
            self._marked(site)

    def _marked(self, site: Site) -> Bearer:
        if site not in self.bearers:
            raise PregroupError(f"{site} bears no scope: mark a noun phrase, a modal or a negation")
        return self.bearers[site]


def quantifying(quantifier: Term, variable: Variable) -> Callable[[Term, Term], Term]:
    return lambda restrictor, scope: quantify(quantifier, variable, restrictor, scope)
