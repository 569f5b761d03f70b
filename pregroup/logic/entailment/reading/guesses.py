"""The parser's other trees of a sentence, for when its first is of no use."""

from __future__ import annotations

from typing import NamedTuple

from pregroup import parsing
from pregroup.errors import PregroupError
from pregroup.logic.listing import Readings
from pregroup.logic.terms.scales import SCALES
from pregroup.logic.translation.articles import article_of
from pregroup.logic.translation.marks import KEYS
from pregroup.syntax.pipeline import Pipeline
from pregroup.syntax.tree import Tree

_RIVALS = 5
# A rival has at least this share of the best tree's confidence.
_LEAST_SHARE = 1 / 3


class Guesses(NamedTuple):
    pipeline: Pipeline

    def trees(self, text: str) -> list[Tree]:
        """A text's trees. One that has no term gives way to a rival that has."""
        return [
            tree if _has_term(tree) else next(filter(_has_term, self.rivals(tree)), tree)
            for tree in article_of(text, self.pipeline)
        ]

    def rivals(self, tree: Tree) -> list[Tree]:
        """The likely trees of the same words. A sentence with marks has none, since they would be lost."""
        if any(token.note(key.capitalize()) for token in tree.tokens for key in KEYS):
            return []
        try:
            found = parsing.alternatives(tree.text, _RIVALS, pipeline=self.pipeline)
        except PregroupError:
            return []
        least = _LEAST_SHARE * (found[0].confidence or 0)
        likely = (diagram.tree for diagram in found if (diagram.confidence or 0) >= least)
        return [rival for rival in likely if rival and len(rival.tokens) == len(tree.tokens)]


def _has_term(tree: Tree) -> bool:
    try:
        return bool(Readings([tree], SCALES))
    except PregroupError:
        return False
