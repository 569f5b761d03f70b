"""The scope arcs of an article, as marked on its words or as one of its readings has them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from pregroup.analysis.phrases import Phrase, UntreatedError, english
from pregroup.analysis.phrases.attitudes import CLAUSE_CONTEXTS
from pregroup.analysis.phrases.scales import SCALES
from pregroup.logic.listing import Readings
from pregroup.logic.scope.forms import Bearer, Rank, Site
from pregroup.logic.translation.articles import article_of
from pregroup.logic.translation.marks import check_acyclic, read_marks, site_of
from pregroup.logic.translation.translator import sentences_of
from pregroup.syntax.pipeline import Pipeline
from pregroup.syntax.tree import Tree

Link: TypeAlias = tuple[Site, Site]


@dataclass(frozen=True)
class Annotation:
    """The scope-bearing words of an article, and how they are linked.

    `links` has (high, low) for each scope parent. `identities` has (antecedent, word) for each anaphor,
    appositive and complement of a copula.
    """

    bearers: tuple[Site, ...]
    links: frozenset[Link] = frozenset()
    identities: frozenset[Link] = frozenset()
    sentences: int = 1

    @classmethod
    def marked(cls, text: Any, *, pipeline: Pipeline = None) -> Annotation:
        """What the marks on an article say. `text` is whatever `readings` takes."""
        article = article_of(text, pipeline)
        parents = read_marks(article).parents
        return _annotation(article, [(high, low) for low, high in parents.items() if high])

    @classmethod
    def predicted(cls, readings: Readings, index: int = 0) -> Annotation:
        """The arcs of one reading. As in marking, names and pairs of existentials have none."""
        links = []
        pending: list[tuple[Any, tuple[Bearer, ...]]] = [(readings._scoping(index), ())]
        while pending:
            (_, low, inner), above = pending.pop()
            if low and low.rank == Rank.FREE:
                links += [
                    (high.site, low.site) for high in above if not (high.existential and low.existential)
                ]
                above = (*above, low)
            pending += [(scoping, above) for scoping in inner]
        return _annotation(readings.article, links)

    @cached_property
    def arcs(self) -> frozenset[Link]:
        """Every (high, low), closed under transitivity. A word is outscoped by whatever its antecedent is."""
        parents: dict[Site, set[Site]] = {site: set() for site in self.bearers}
        antecedents: dict[Site, set[Site]] = {site: set() for site in self.bearers}
        for table, links in ((parents, self.links), (antecedents, self.identities)):
            for high, low in links:
                table[low].add(high)
        arcs: set[Link] = set()
        for low in self.bearers:
            seen, pending = {low}, [low]
            while pending:
                site = pending.pop()
                arcs.update((high, low) for high in parents[site] if high != low)
                pending += (parents[site] | antecedents[site]) - seen
                seen.update(pending)
        return frozenset(arcs)


def _bears_scope(node: Phrase) -> bool:
    if node.tag in ("NOUN", "PROPN", "PRON"):
        return node.kind != "expl" and node.token.feature("PronType") != "Rel"
    return node.lemma in english.OPERATORS or node.lemma in CLAUSE_CONTEXTS or node.word in english.NEGATIONS


def _annotation(article: Sequence[Tree], links: list[Link]) -> Annotation:
    heads: dict[Site, Site] = {}
    bearers, identities = set(), []
    for number, sentence in sentences_of(article, SCALES).items():
        if isinstance(sentence, UntreatedError):
            raise sentence
        nodes = [node for node in sentence.root.walk() if node.words]
        above = {child: node for node in nodes for child in node.children}
        for node in nodes:
            site, head = site_of(number, node.token), above.get(node, node)
            noun = site_of(number, head.token) if node.relation == "det" else site
            heads.update((site_of(number, article[number - 1].token(word)), noun) for word in node.words)
            bearers.update([site] * (_bears_scope(node) and noun == site))
            if node.tag in ("NOUN", "PROPN"):
                equated = node.find("nsubj") if node.find("cop") and not node.find("case") else []
                equated += [head] * (node.kind == "appos")
                identities += [(site_of(number, other.token), site) for other in equated]
    identities += [(target, site) for site, target in read_marks(article).antecedents.items() if target]
    links, identities = (
        [(heads.get(a, a), heads.get(b, b)) for a, b in pairs] for pairs in (links, identities)
    )
    check_acyclic(((low, high) for high, low in links), "scope marks")
    bearers.update(site for pair in (*links, *identities) for site in pair)
    return Annotation(tuple(sorted(bearers)), frozenset(links), frozenset(identities), len(article))
