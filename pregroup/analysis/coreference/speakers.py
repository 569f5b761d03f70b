"""Who says each word: the speaker that a CoNLL-U comment names, or the one that a quotation is given to."""

from __future__ import annotations

from typing import NamedTuple

from pregroup.analysis.coreference.binding import ancestors, child
from pregroup.syntax.spacy.english.words import word_set
from pregroup.syntax.tree import Token, Tree

SAYING = word_set(
    "say tell ask reply answer add shout cry whisper write think explain declare exclaim insist admit "
    "note remark call continue respond claim state recall"
)
# A mark that is never closed does not make a quotation of all the rest.
_SENTENCES = 12


class Quotation(NamedTuple):
    """Words in quotation marks. `start` is the place of the opening mark, perhaps in an earlier sentence."""

    start: tuple[int, int]
    speaker: tuple[int, int] | None = None
    hearer: tuple[int, int] | None = None


def quotations(trees: list[Tree]) -> dict[tuple[int, int], Quotation]:
    """The quotation that each quoted word is in, by its sentence and id."""
    starts: dict[tuple[int, int], tuple[int, int]] = {}
    told: dict[tuple[int, int], Quotation] = {}
    start = None
    for sentence, tree in enumerate(trees):
        if any(key.startswith("newpar") for key, _ in tree.metadata) or (
            start and sentence > start[0] + _SENTENCES
        ):
            start = None
        here = []
        for token in tree.tokens:
            if token.text in ("“", "``") or (
                token.text == '"' and (start is None or _touches_next(tree, token))
            ):
                start = (sentence, token.id)
            elif token.text in ("”", "''", '"'):
                start = None
            elif start:
                starts[sentence, token.id] = start
                here.append(start)
        outside = (t for t in tree.tokens if t.lemma in SAYING and (sentence, t.id) not in starts)
        for verb in outside if here else ():
            if speaker := _subject(tree, verb):
                hearer = child(tree, verb.id, "iobj", "obj") or _addressee(tree, verb)
                for opened in here:
                    told.setdefault(
                        opened, Quotation(opened, (sentence, speaker.id), hearer and (sentence, hearer.id))
                    )
    return {place: told.get(start) or Quotation(start) for place, start in starts.items()}


def _touches_next(tree: Tree, mark: Token) -> bool:
    """Whether a straight mark is joined to the word after it, and so opens a quotation."""
    following = tree.tokens[mark.id : mark.id + 1]
    return mark.note("SpaceAfter") == "No" and any(token.text[:1].isalnum() for token in following)


def _subject(tree: Tree, verb: Token) -> Token | None:
    return next(filter(None, (child(tree, token.id, "nsubj") for token in ancestors(tree, verb.id))), None)


def _addressee(tree: Tree, verb: Token) -> Token | None:
    obliques = (token for token in tree.children[verb.id] if token.relation == "obl")
    return next((t for t in obliques if any(c.lemma == "to" for c in tree.children[t.id])), None)
