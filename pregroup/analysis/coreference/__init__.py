"""Coreference: which noun phrases of an English text stand for the same thing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from pregroup.analysis.coreference.chains import Chain
from pregroup.analysis.coreference.kinds import TITLES
from pregroup.analysis.coreference.mentions import Mention
from pregroup.analysis.coreference.pronouns import refers_to_nothing
from pregroup.analysis.coreference.resolver import Resolver
from pregroup.syntax.tree import Tree

__all__ = ["Coreference", "Entity", "Mention", "refers_to_nothing", "resolve"]


@dataclass(frozen=True)
class Entity:
    """Something that a text speaks of.

    `mentions` are pairs of a sentence's index from 0 and the id of the mention's head token. A group such as
    "Ann and Bob" has the indices of other entities as its `members`.

    >>> pregroup.parse_text("Ann sings. She dances.").entities[0]
    Entity(name='Ann', mentions=[(0, 1), (1, 1)], members=())
    """

    name: str
    mentions: list[tuple[int, int]] = field(hash=False)
    members: tuple[int, ...] = ()


@dataclass(frozen=True)
class Coreference:
    """A text's entities in the order of their first mentions, and the index of each mention's entity."""

    entities: tuple[Entity, ...]
    referents: Mapping[Mention, int] = field(repr=False, hash=False)
    _candidates: Mapping[Mention, tuple[Mention, ...]] = field(repr=False, compare=False)

    def candidates(self, sentence: int, token: int) -> tuple[Mention, ...]:
        """What a phrase can refer to, likeliest first: the latest mention of each entity that agrees."""
        return self._candidates.get(Mention(sentence, token), ())

    def antecedent(self, sentence: int, token: int) -> Mention | None:
        """The likeliest candidate, or None. That of "some" in "some barked" is the whole of them."""
        return next(iter(self.candidates(sentence, token)), None)

    def mentions(self, mention: Mention) -> list[Mention]:
        """Every mention of the same entity, in order."""
        return self._mentions[self.referents[mention]]

    @cached_property
    def _mentions(self) -> list[list[Mention]]:
        mentions: list[list[Mention]] = [[] for _ in self.entities]
        for mention, entity in sorted(self.referents.items()):
            mentions[entity].append(mention)
        return mentions


def resolve(trees: Iterable[Tree]) -> Coreference:
    """The entities of a text's sentences. `Antecedent=` and `Entity=` in MISC override the rules."""
    resolver = Resolver(list(trees))
    in_order = sorted(resolver.chains.items(), key=lambda item: item[0].mention)
    index = {chain: n for n, chain in enumerate(dict.fromkeys(chain for _, chain in in_order))}
    entities = tuple(
        Entity(
            _name(chain),
            sorted({phrase.mention[:2] for phrase in chain.phrases}),
            tuple(index[member] for member in chain.members if member is not chain),
        )
        for chain in index
    )
    referents = {phrase.mention: index[chain] for phrase, chain in in_order}
    return Coreference(entities, referents, resolver.candidates)


def _name(chain: Chain) -> str:
    """Its longest name, or else its first noun, or else its members or its pronoun."""
    names = [phrase.text for phrase in chain.phrases if phrase.form == "name"]
    # "Duke of Kent" says what he is, where he has a name of his own.
    names = [name for name in names if name.lower().partition(" of ")[0] not in TITLES] or names
    nouns = [phrase.text for phrase in chain.phrases if phrase.form not in ("pronoun", "demonstrative")]
    if names or nouns:
        return max(names, key=len) if names else nouns[0]
    return " and ".join(map(_name, chain.members)) or chain.phrases[0].text
