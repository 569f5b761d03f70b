"""Names and descriptions that repeat an earlier one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice

from pregroup.analysis.coreference import kinds
from pregroup.analysis.coreference.binding import child
from pregroup.analysis.coreference.chains import Chain
from pregroup.analysis.coreference.mentions import Phrase
from pregroup.analysis.times import MONTHS
from pregroup.syntax.spacy.english.words import word_set
from pregroup.syntax.tree import Tree

# So many entities under one word are tried, which keeps the time linear in the text.
_TRIED = 50
# "The city" is a place that was named within so many sentences.
_PLACE_SENTENCES = 3
_MOVING = word_set("go come move travel fly drive sail return flee walk ride")


def _place_nouns(tree: Tree, name: Phrase) -> list[str]:
    """A name that no table has is taken for a town if someone is in it, or goes to it."""
    if known := kinds.place_nouns(name.words):
        return known
    if kinds.noun_kind(name.head.lemma) == "group" or name.fit != kinds.FITS["name"] or name.role != "obl":
        return []
    marker = child(tree, name.head.id, "case")
    ways = ("in", "to", "from") if tree.token(name.governor).lemma in _MOVING else ("in",)
    is_date = name.words[0] in MONTHS or not name.words[-1].isalpha()
    return ["city", "town", "village"] if marker and marker.lemma in ways and not is_date else []


class Directory:
    """The entities so far, under the words that they can be called by again."""

    def __init__(self) -> None:
        self._chains: dict[tuple[object, ...], dict[Chain, None]] = defaultdict(dict)

    def add(self, tree: Tree, phrase: Phrase, chain: Chain) -> None:
        keys: list[tuple[object, ...]] = []
        if phrase.form == "name":
            words = phrase.words
            keys = [("name", *words), ("part", words[0]), ("part", words[-1])]
            if len(words) > 1:
                keys.append(("initials", "".join(word[:1] for word in words)))
            # The Ford Motor Company may be "the company".
            if kinds.noun_kind(phrase.head.lemma) == "group" or len(words) > 1:
                keys.append(("noun", phrase.head.lemma.lower(), phrase.plural))
            keys += [("place", noun) for noun in _place_nouns(tree, phrase)]
        elif phrase.words:
            keys = [("noun", phrase.words[-1], phrase.plural)]
            if phrase.form == "bare" and not phrase.predicate:
                keys.append(("kind", *phrase.words, phrase.plural))
        for key in keys:
            self._chains[key].pop(chain, None)
            self._chains[key][chain] = None

    def find(self, phrase: Phrase, owner: Chain | None, barred: Collection[Chain]) -> Chain | None:
        """The latest entity that a phrase can be another mention of."""
        if phrase.form == "name":
            same = (chain for chain in self._latest("name", *phrase.words) if chain.allows(phrase))
            return next(same, None) or next((c for c in self._named(phrase) if c not in barred), None)
        if phrase.form == "bare":
            # A name may be typed without its capital.
            keys = ("kind", *phrase.words, phrase.plural), ("name", *phrase.text.split())
            return next((chain for key in keys for chain in self._latest(*key)), None)
        if phrase.form != "definite":
            return None
        described = (
            chain
            for chain in self._latest("noun", phrase.words[-1], phrase.plural)
            if chain not in barred and owner in (None, chain.owner) and self._describes(phrase, chain)
        )
        found = [*islice(described, 1), *islice(() if owner else self._places(phrase, barred), 1)]
        return max(found, key=lambda chain: chain.phrases[-1].mention, default=None)

    def _places(self, phrase: Phrase, barred: Collection[Chain]) -> Iterator[Chain]:
        """The named places that a noun such as "the city" can stand for."""
        for chain in () if phrase.plural else self._latest("place", *phrase.words):
            is_near = phrase.mention.sentence - chain.phrases[-1].mention.sentence <= _PLACE_SENTENCES
            if is_near and chain.fit.it and chain not in barred:
                yield chain

    @staticmethod
    def _describes(phrase: Phrase, chain: Chain) -> bool:
        """Whether a description says nothing that is not known of an entity."""
        return chain.words.issuperset(set(phrase.words) - {"same"})

    def _named(self, phrase: Phrase) -> Iterator[Chain]:
        """Those whose name is a longer or a shorter form of this one."""
        words = phrase.words
        # A name that opens a sentence may have been taken for a noun.
        yield from (c for c in self._latest("kind", *words, False) if c.phrases[0].head.text == phrase.text)
        if phrase.text.isupper():
            yield from self._latest("initials", words[0].replace(".", ""))
        for word in dict.fromkeys((words[-1], words[0])):
            for chain in self._latest("part", word):
                short, long = sorted((words, chain.name), key=len)
                # A surname has no gender, even if it is a first name too.
                surname = phrase.text.lower() == chain.name[-1]
                met = chain.fit if surname else chain.fit.meet(phrase.fit)
                # A person goes by either end of a name, but York is not New York.
                if set(short) < set(long) and (met.he or met.she or (met.it and len(short) > 1)):
                    yield chain

    def _latest(self, *key: object) -> Iterator[Chain]:
        return islice(reversed(self._chains.get(key, {})), _TRIED)
