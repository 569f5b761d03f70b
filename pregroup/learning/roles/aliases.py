"""Other names and numbers for lessons that a student would otherwise learn by heart."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from lexicon import Lexicon
from pregroup.grammar.reduction.block import Diagrams
from pregroup.semantics.model import Box

_TAGS = ("PROPN", "NUM")


class Aliases:
    """They are drawn from the uses of such words in some sentences."""

    def __init__(self, diagrams: Diagrams, lexicon: Lexicon) -> None:
        used = [diagrams.words[use][:2] for use in diagrams.uses.tolist()]
        self._uses = {tag: [lemma for lemma, own in used if own == tag] for tag in _TAGS}
        self._lexicon = lexicon

    def drawn(self, random: np.random.Generator) -> Callable[[Box], Box]:
        """A name or a number keeps one alias, in whichever spelling and sentence it comes."""
        given: dict[int | str, str] = {}

        def alias(box: Box) -> Box:
            if not (uses := self._uses.get(box.tag)):
                return box
            word = self._lexicon.row(box.lemma) or box.lemma
            return box._replace(lemma=given.setdefault(word, uses[random.integers(len(uses))]))

        return alias
