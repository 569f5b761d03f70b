"""How a line is put to the network, which a headline's capitals or a lone word's stop would mislead."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pregroup.syntax.parser.description import ParserDescription
from pregroup.syntax.parser.network import ExportedNetwork, Hints, WordScores
from pregroup.syntax.spacy.english.words import word_set

# What a title may leave in lower case.
_MINOR = word_set(
    "a an and as at but by for from in into n't nor of off on or over per the to up via vs with"
)
_FEWEST_CAPITALS = 3


class Reader:
    def __init__(self, network: ExportedNetwork, description: ParserDescription) -> None:
        self.network = network
        self._is_english, self._tags = description.language == "en", description.labels.tags
        self._knows_fragments = description.kind == "fast"

    def scores(self, sentences: Sequence[Sequence[str]], hints: Hints | None = None) -> list[WordScores]:
        """A line in Title Case is read in lower case, unless as written it is a name."""
        capitals = enumerate(map(_capitals, sentences) if self._is_english else ())
        titles = {at: count for at, count in capitals if count > 1}
        stopped = {at for at in titles if self._needs_stop(sentences[at])}
        asked = [[*words, "."] if at in stopped else words for at, words in enumerate(sentences)]
        found = self.network.scores(asked, hints)
        for at in stopped:
            arcs, *others = (rows[:-1] for rows in found[at])
            found[at] = WordScores(arcs[:, :-1], *others)
        headlines = [at for at in titles if titles[at] >= _FEWEST_CAPITALS and not self._is_name(found[at])]
        lowered = [[word.lower() if word.istitle() else word for word in sentences[at]] for at in headlines]
        for at, scores in zip(headlines, self.network.scores(lowered, hints), strict=True):
            found[at] = scores
        if self._is_english and not (self._knows_fragments or hints):
            return list(map(self._with_lone_noun, sentences, found))
        return found

    def _with_lone_noun(self, words: Sequence[str], scores: WordScores) -> WordScores:
        """A noun stays one before a stop, where a network that was not taught lone words sees an order."""
        if len(words) == 2 and words[1] in (".", "?") and self._class(scores, 1) == "VERB":
            (bare,) = self.network.scores([words[:1]])
            if self._class(bare, 1) == "NOUN":
                return scores._replace(tags=np.concatenate([bare.tags, scores.tags[2:]]))
        return scores

    def _needs_stop(self, words: Sequence[str]) -> bool:
        """A network that was taught headlines sees a name in such a line only if a full stop ends it."""
        if not (self._knows_fragments and words[-1][-1:].isalnum()):
            return False
        return self.network.room([*words, "."]) > len(words)

    def _is_name(self, scores: WordScores) -> bool:
        return self._class(scores, int(scores.arcs[1:, 0].argmax()) + 1) == "PROPN"

    def _class(self, scores: WordScores, id: int) -> str:
        return self._tags[scores.tags[id].argmax()].partition(" ")[0]


def _capitals(words: Sequence[str]) -> int:
    """How many words have a capital, in a line that is in Title Case. Else 0."""
    if any(word[:1].islower() and word not in _MINOR for word in words):
        return 0
    return sum(map(str.istitle, words))
