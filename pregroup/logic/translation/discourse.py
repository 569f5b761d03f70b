"""What the sentences of an article share as they are translated: marks, variables and bearers."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from itertools import count

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.logic.scope.forms import Bearer, Rank, Reach, Region, Site
from pregroup.logic.terms.expressions import Term, Variable
from pregroup.logic.terms.ontology import quantify
from pregroup.logic.terms.scales import Scales
from pregroup.logic.translation.english import SOME
from pregroup.logic.translation.marks import check_acyclic, read_marks, site_of
from pregroup.logic.translation.nodes import Node
from pregroup.syntax.tree import Tree


class Discourse:
    """`asking` says that the current sentence is a question, and `question` is the bearer of its wh-word."""

    def __init__(self, article: Sequence[Tree], scales: Scales) -> None:
        self.article, self.scales = article, scales
        self.marks = read_marks(article)
        self.sentence = 0
        self.asking = False
        self.question: Bearer | None = None
        self.bearers: dict[Site, Bearer] = {}
        # The regions whose content is not asserted, and the variables that "no" binds.
        self.contexts: set[Region] = set()
        self.denied: set[Term] = set()
        self._waiting: dict[int, list[Node]] = {}
        self._numbers = count(1)

    def begin(self, sentence: int, root: Node, asking: bool) -> None:
        self.sentence, self.asking, self._waiting = sentence, asking, {}
        for node in root.descendants():
            for each in (node, node.understood):
                if each and each.refers:
                    self._waiting.setdefault(each.refers, []).append(each)

    def bind(self, node: Node, term: Term) -> Term:
        """Let the relative pronouns and silent words that refer to a word stand for a term."""
        for word in node.words:
            for other in self._waiting.get(word, ()):
                other.bound = term
        return term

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
        order = self.sentence * 2 * limits.SENTENCE_WORDS + node.id
        return Bearer(self.site(node), variable, restrictors, build, region, order)

    def place(self, bearer: Bearer, *nodes: Node) -> Variable:
        bearer.home.bearers.append(bearer)
        self.answer_for(bearer, *nodes)
        return bearer.variable

    def answer_for(self, bearer: Bearer, *nodes: Node) -> None:
        """Let marks on these words, and marks that point to them, be about this bearer."""
        for node in nodes:
            self.bearers.update(dict.fromkeys(self.sites(node), bearer))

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

    def context(self, region: Region, build: Callable[[Term], Term]) -> Region:
        """Add a part to a region, whose content `build` does not simply assert."""
        inner = region.nest(Reach.CLAUSE, build)
        self.contexts.add(inner)
        return inner

    def apply_marks(self, skipped: Container[int]) -> None:
        """Turn the scope marks into constraints on the bearers, but for those of `skipped` sentences."""
        links = []
        for site, target in self.marks.parents.items():
            if site.sentence in skipped or (target and target.sentence in skipped):
                continue
            low = self._marked(site)
            if target is None:
                low.rank, low.reach = min(low.rank, Rank.WIDEST), max(low.reach, Reach.SENTENCE)
                continue
            high = self._marked(target)
            low.parents.add(high.variable.name)
            links.append((low.site, high.site))
            rises_unaided = high.rank < Rank.FREE and high.site.sentence == site.sentence
            if high.home not in low.home.outward() and not rises_unaided:
                high.reach = Reach.ARTICLE
        check_acyclic(links, "scope marks")
        for site in self.marks.forces:
            if site.sentence not in skipped:
                self._marked(site)

    def _marked(self, site: Site) -> Bearer:
        if site not in self.bearers:
            raise PregroupError(f"{site} bears no scope: mark a noun phrase, a modal or a negation")
        return self.bearers[site]


def quantifying(quantifier: Term, variable: Variable) -> Callable[[Term, Term], Term]:
    return lambda restrictor, scope: quantify(quantifier, variable, restrictor, scope)
