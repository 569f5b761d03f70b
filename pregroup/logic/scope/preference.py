"""Which scoping people pick: the cases in which a later noun phrase outscopes an earlier one.

"Each" takes wide scope more readily than "every" and "all", and those more readily than a numeral.
An agent keeps its scope more firmly than the subject of a passive or of a state does.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from pregroup.logic.scope.forms import Bearer, Rank, Site
from pregroup.syntax.tree import Token, Tree

# The kind of a noun phrase is the first here that has one of its words.
_KINDS = {
    "negative": {"no", "none", "neither", "nobody", "nothing", "not", "n't", "never", "few", "most"},
    "each": {"each", "per"},
    "every": {"every", "all", "everyone", "everybody", "everything"},
    "a": {"a", "an", "another", "someone", "somebody", "something"},
    "some": {"some", "several", "many"},
}
_POSSESSION = {"have", "own", "wear", "carry", "hold", "contain", "get", "receive"}


class Phrase(NamedTuple):
    """A bearer, the token that heads it, and the words that it stands for, such as "each of the five".

    It is `counted` if one of them is a numeral.
    """

    bearer: Bearer
    tree: Tree
    token: Token
    words: frozenset[str]
    counted: bool

    @property
    def kind(self) -> str:
        """A key of `_KINDS`, `one`, `numeral` or, for an existential plural, `bare`; or else nothing."""
        if {"a", "few"} <= self.words or {"a", "couple"} <= self.words:
            return "some"
        if "any" in self.words and not self.bearer.existential:
            return "every"
        if kind := next((kind for kind, words in _KINDS.items() if words & self.words), ""):
            return kind
        if "the" in self.words and "of" not in self.words:
            return ""
        if self.counted or "one" in self.words:
            return "one" if "one" in self.words else "numeral"
        owned = any(child.relation == "nmod:poss" for child in self.tree.children[self.token.id])
        bare = len(self.words) == 1 and self.bearer.existential and self.token.tag == "NOUN" and not owned
        return "bare" if bare and self.token.feature("Number") == "Plur" else ""

    @property
    def argument(self) -> Token:
        """The head of the largest noun phrase that this is part of: "six" in "six of the songs"."""
        token = self.token
        while token.head and token.relation.partition(":")[0] in ("nmod", "appos", "conj"):
            token = self.tree.token(token.head)
        return token

    @property
    def predicate(self) -> Token:
        return self.tree.token(self.argument.head or self.argument.id)

    @property
    def is_subject(self) -> bool:
        return self.argument.relation.startswith("nsubj")

    @property
    def is_agent(self) -> bool:
        """Whether it is in the subject of an active verb, other than one of being or existing."""
        verb = self.predicate
        return self.argument.relation == "nsubj" and verb.tag == "VERB" and verb.lemma not in ("be", "exist")

    def has(self, *words: str) -> bool:
        """Whether its head has one of these words as a dependent."""
        return any(child.text.lower() in words for child in self.tree.children[self.token.id])


def phrases_of(bearers: Mapping[Site, Bearer], article: Sequence[Tree]) -> list[Phrase]:
    """The phrases of an article, from the bearer of each word, in the order of the text."""
    sites: dict[Bearer, list[Site]] = {}
    for site, bearer in bearers.items():
        sites.setdefault(bearer, []).append(site)
    found = []
    for bearer in sorted(sites, key=lambda bearer: bearer.site):
        tree = article[bearer.site.sentence - 1]
        words = frozenset(site.word.lower() for site in sites[bearer])
        tokens = [article[site.sentence - 1].token(site.token) for site in sites[bearer]]
        counted = any(token.tag == "NUM" and token.id != bearer.site.token for token in tokens)
        found.append(Phrase(bearer, tree, tree.token(bearer.site.token), words, counted))
    return found


def _inverts(first: Phrase, earlier: str, second: Phrase, later: str) -> bool:
    """Whether the second phrase outscopes the first. `Readings.preferred` has examples of each case."""
    passive = first.argument.relation == "nsubj:pass"
    if earlier == "bare":
        return passive and later in ("each", "every", "numeral")
    if earlier not in ("a", "some", "one", "numeral"):
        return False
    if later == "every":
        weak = earlier in ("a", "some") or "exactly" in first.words
        return first.has("different") or (weak and not first.is_agent)
    if earlier == "numeral" and later in ("a", "one"):
        return first.is_subject and (_is_shared(second) if later == "a" else second.token.relation != "obj")
    return later == "each" or (passive and earlier == later == "numeral")


def keep_word_order(phrases: Sequence[Phrase]) -> None:
    """Undo the first reading's one inversion, which has a king for each in "the king of each country"."""
    for previous, phrase in pairwise(phrases):
        if phrase.bearer.order % 1:
            phrase.bearer.order = previous.bearer.order + phrase.token.id - previous.token.id


def prefer(phrases: Sequence[Phrase]) -> None:
    """Move each phrase that people read widely ahead of the first that it outscopes."""
    free = [(phrase, phrase.kind) for phrase in phrases if phrase.bearer.rank == Rank.FREE]
    for at, (second, kind) in enumerate(free):
        # A floating "each", as in "five students wrote two essays each", keeps the subject wide.
        if _has_floating_each(second.tree):
            continue
        for first, earlier in reversed(free[:at]):
            apart = first.bearer.site.sentence != second.bearer.site.sentence
            if apart or earlier in ("negative", "each", "every"):
                break
            if _inverts(first, earlier, second, kind):
                second.bearer.order = min(second.bearer.order, first.bearer.order - 0.25)


def _has_floating_each(tree: Tree) -> bool:
    return any(
        token.text.lower() in ("each", "apiece") and token.relation != "det" and not tree.children[token.id]
        for token in tree.tokens
    )


def _is_shared(phrase: Phrase) -> bool:
    """Whether the members of a group are likely to have the one thing in common."""
    owned = phrase.predicate.lemma in _POSSESSION or phrase.argument.relation.startswith("nsubj")
    return not owned and not phrase.has("different")
