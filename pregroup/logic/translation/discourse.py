"""What the sentences of an article share as they are translated: marks, variables and bearers."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from itertools import count
from typing import Any

from pregroup import limits
from pregroup.analysis.phrases import Phrase
from pregroup.analysis.phrases.phrase import is_preposition
from pregroup.analysis.phrases.scales import Scales
from pregroup.errors import PregroupError
from pregroup.logic.scope.forms import Bearer, Rank, Reach, Region, Site
from pregroup.logic.terms.expressions import Term, Variable
from pregroup.logic.terms.ontology import some
from pregroup.logic.translation.marks import check_acyclic, read_marks, site_of
from pregroup.logic.translation.templates import in_context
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
        # The places of the bearers that are not first read in the order of their words.
        self.orders: dict[Site, float] = {}
        # The regions whose content is not asserted, and the variables that "no" binds.
        self.contexts: set[Region] = set()
        self.denied: set[Term] = set()
        # The words of the conjuncts that "neither", "nor" or "but not" denies.
        self.rejected: set[Site] = set()
        # This sentence's tokens to which a rule has given their meaning, and the terms that some stand for.
        self.spent: set[int] = set()
        self._terms: dict[int, Term] = {}
        self._numbers = count(1)

    def begin(self, sentence: int, asking: bool) -> None:
        self.sentence, self.asking, self.spent, self._terms = sentence, asking, set(), {}

    def bind(self, node: Phrase, term: Term) -> Term:
        """Let the relative pronouns and silent words that refer to a word stand for a term."""
        self._terms.update(dict.fromkeys(node.words, term))
        return term

    def bound(self, node: Phrase) -> Term | None:
        return self._terms.get(node.refers)

    def silent(self, term: Term, head: Phrase, relation: str) -> Phrase:
        """A dependent for `head` that stands for a term. It refers to a number that no token has."""
        key = -len(self._terms) - 1
        self._terms[key] = term
        return Phrase(head.token._replace(features=""), relation, "", "PRON", refers=key)

    def spend(self, *nodes: Phrase) -> None:
        self.spent.update(word for node in nodes for word in node.words)

    def read(self, node: Phrase, *relations: str, **tests: Any) -> tuple[Phrase, list[Phrase]]:
        """What `split` gives, for a rule that gives those dependents their meaning."""
        rest, found = node.split(*relations, **tests)
        self.spend(*found)
        return rest, found

    def unmarked(self, node: Phrase) -> Phrase:
        """A phrase without its prepositions. A rule takes apart "without" and "for or against"."""
        markers = node.find("case", "mark", where=is_preposition)
        self.spend(*(marker for marker in markers if marker.lemma == "without" or "-" in marker.lemma))
        return node.bypassing(*markers)

    def unopened(self, clause: Phrase) -> Phrase:
        """A clause without its subordinator."""
        return clause.split("mark")[0] if clause.is_copular else self.unmarked(clause)

    def variable(self, kind: str = "x") -> Variable:
        """A new variable for an entity, or with `kind` "e" or "n" for an eventuality or a number."""
        return Variable(f"{kind}{next(self._numbers)}")

    def site(self, node: Phrase) -> Site:
        return site_of(self.sentence, node.token)

    def sites(self, node: Phrase) -> list[Site]:
        """The words that a node stands for. A mark on any of them is a mark on it."""
        return [site_of(self.sentence, self.article[self.sentence - 1].token(word)) for word in node.words]

    def has_word(self, node: Phrase, word: str) -> bool:
        return any(site.word.lower() == word for site in self.sites(node))

    def bearer(
        self,
        node: Phrase,
        variable: Variable,
        region: Region,
        restrictors: list[Region],
        build: Callable[..., Term],
    ) -> Bearer:
        """A bearer for a word, which `place` will put in its region."""
        order = self.orders.get(self.site(node), self.sentence * 2 * limits.SENTENCE_WORDS + node.id)
        return Bearer(self.site(node), variable, restrictors, build, region, order)

    def place(self, bearer: Bearer, *nodes: Phrase) -> Variable:
        bearer.home.bearers.append(bearer)
        self.answer_for(bearer, *nodes)
        return bearer.variable

    def answer_for(self, bearer: Bearer, *nodes: Phrase) -> None:
        """Let marks on these words, and marks that point to them, be about this bearer."""
        for node in nodes:
            self.bearers.update(dict.fromkeys(self.sites(node), bearer))

    def exists(
        self, node: Phrase, region: Region, restrictor: Term, variable: Variable | None = None
    ) -> Bearer:
        """Bind a variable that no noun stands for, as low as it can go."""
        variable = variable or self.variable()
        inner = Region(Reach.PHRASE, region, parts=[restrictor])
        bearer = self.bearer(node, variable, region, [inner], partial(some, variable))
        bearer.existential, bearer.rank, bearer.reach = True, Rank.LOWEST, Reach.NOWHERE
        self.place(bearer)
        return bearer

    def context(self, region: Region, build: Callable[[Term], Term]) -> Region:
        """Add a part to a region, whose content `build` does not simply assert."""
        inner = region.nest(Reach.CLAUSE, build)
        self.contexts.add(inner)
        return inner

    def within(self, region: Region, word: str) -> Region:
        """Add a part to a region, which holds in the context that a word names."""
        return self.context(region, partial(in_context, word))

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
