"""The grammar repairs the parser: where spaCy's tree is implausible, the likeliest types that reduce win."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING

from pregroup.grammar.reduction.types import Type
from pregroup.repair import search, tagger
from pregroup.repair.objects import move_objects
from pregroup.syntax.spacy import english
from pregroup.syntax.spacy.docs import draft_of, finish, has_english_labels
from pregroup.syntax.tree import Tree

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

__all__ = ["repaired_tree"]


def repaired_tree(
    doc: Doc | Span, pipeline: Language | None, goal: Type | None, types: Mapping[str | int, Type]
) -> Tree:
    """The UD tree of a Doc or Span, repaired if it comes from one of spaCy's English pipelines.

    `types` fixes the types of words, by id or by text.
    """
    draft = draft_of(doc)
    if not has_english_labels(doc, draft):
        return finish(draft)
    english.convert(draft)
    if not all(draft.fine[1:]):
        return finish(draft)
    fixed = {
        id: type
        for key, type in types.items()
        for id, word in enumerate(draft.lower)
        if id == key or (isinstance(key, str) and word == key.lower())
    }
    doubts = functools.partial(tagger.doubts, doc, pipeline, len(draft.head) - 1)
    atom = str(goal) if str(goal) in ("s", "n") else None
    changes = search.repair(draft, doubts, search.Wishes(atom, fixed))
    if not fixed:
        changes += move_objects(draft)
    return finish(draft, "; ".join(changes))
