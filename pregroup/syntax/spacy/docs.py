"""From a spaCy Doc or Span to a Tree."""

from __future__ import annotations

import enum
import math
from bisect import bisect_left, bisect_right
from operator import itemgetter
from typing import TYPE_CHECKING

from pregroup.errors import PregroupError
from pregroup.io.textfiles import tidy
from pregroup.syntax.parser.description import COMPONENT
from pregroup.syntax.spacy import english
from pregroup.syntax.spacy.draft import Draft
from pregroup.syntax.spacy.english.words import word_set
from pregroup.syntax.tree import Tree, check_length

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

UNIVERSAL = word_set(
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated "
    "expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum "
    "root vocative xcomp"
)
ONLY_ENGLISH = word_set(
    "acomp agent attr auxpass csubjpass dative dobj intj meta neg npadvmod nsubjpass oprd pcomp pobj poss "
    "preconj predet prep prt quantmod relcl"
)
# In spaCy's English scheme a `case` comes only with a `poss`, so alone it is a sign of UD.
_SHARED = word_set(
    "ROOT acl advcl advmod amod appos aux cc ccomp compound conj csubj dep det expl mark nmod nsubj nummod "
    "parataxis punct xcomp"
)
_NO_LANGUAGE = ("", "xx")


class Provenance(enum.Enum):
    OURS = enum.auto()
    ENGLISH = enum.auto()
    OTHER = enum.auto()


def tree_of(doc: Doc | Span) -> Tree:
    """The tree of a parsed Doc or Span, in the Universal Dependencies scheme.

    Several sentences make one tree: each later root depends on the first, as `parataxis`.
    """
    draft = _draft_of(doc)
    if _has_english_labels(doc, set(draft.relation[1:])):
        english.convert(draft)
    roots = sorted(draft.children[0], key=lambda id: (draft.tag[id] == "PUNCT", id))
    draft.relation[roots[0]] = "root"
    for id in roots[1:]:
        draft.attach(id, roots[0], "punct" if draft.tag[id] == "PUNCT" else "parataxis")
    spaced = [text if misc else text + " " for text, misc in zip(draft.text, draft.misc, strict=True)]
    return draft.tree("".join(spaced).strip(), _confidence(doc))


def source_of(doc: Doc | Span) -> tuple[Provenance, str | None]:
    """What parsed a Doc or Span and, if that is a parser of ours, its folder."""
    if note := doc.doc.user_data.get(COMPONENT):
        return Provenance.OURS, note["folder"]
    # A Doc without the tagger's own tags was put together by its user, and is taken at its word.
    if _has_english_labels(doc, {token.dep_ or "dep" for token in doc}) and all(token.tag for token in doc):
        return Provenance.ENGLISH, None
    return Provenance.OTHER, None


def _confidence(doc: Doc | Span) -> float | None:
    """Our parser's confidence, for whole sentences of its own."""
    sentences = doc.doc.user_data.get(COMPONENT, {}).get("sentences", ())
    start, end = doc[0].i, doc[-1].i + 1
    first, last = (
        bisect_right(sentences, start, key=itemgetter(1)),
        bisect_left(sentences, end, key=itemgetter(0)),
    )
    if first >= last or sentences[first][0] < start or sentences[last - 1][1] > end:
        return None
    return math.prod(sure for *_, sure in sentences[first:last])


def _has_english_labels(doc: Doc | Span, labels: set[str]) -> bool:
    """Whether the labels are those of spaCy's English pipelines, as opposed to UD's. Others are refused."""
    if doc.vocab.lang == "en":
        if not ONLY_ENGLISH.isdisjoint(labels):
            return True
        if labels <= _SHARED or (labels - {"case"} <= _SHARED and any(token.tag_ == "POS" for token in doc)):
            return COMPONENT not in doc.doc.user_data
    foreign = sorted(label for label in labels if label.partition(":")[0].lower() not in UNIVERSAL)
    if foreign and doc.vocab.lang in _NO_LANGUAGE and ONLY_ENGLISH.issuperset(foreign):
        return True
    if foreign:
        raise PregroupError(
            f"the parser's labels ({', '.join(foreign[:5])}) are neither Universal Dependencies nor, "
            "for English, those of spaCy's English pipelines"
        )
    return False


def _draft_of(doc: Doc | Span) -> Draft:
    """The columns of a Doc or Span as spaCy has them, less the tokens that are only white space."""
    from spacy.attrs import DEP, HEAD, LEMMA, MORPH, ORTH, POS, SPACY, TAG

    check_length(len(doc))
    *hashes, offsets, spaces = doc.to_array([ORTH, LEMMA, POS, TAG, DEP, MORPH, HEAD, SPACY]).T.tolist()
    spelled = {key: tidy(doc.vocab.strings[key]) for key in set().union(*hashes)}
    text, lemma, tag, fine, relation, features = (["", *map(spelled.__getitem__, own)] for own in hashes)
    if not any(relation[1:]):
        raise PregroupError(
            "this Doc has no dependency parse: give its text, or use a pipeline with a parser"
        )
    if not all(relation[1:]):
        relation[1:] = [label or "dep" for label in relation[1:]]
    features = [own.strip("_") for own in features]
    size = len(offsets)
    # The offsets are unsigned, and a head may lie outside a Span.
    heads = [(id + offset) % 2**64 if offset else 0 for id, offset in enumerate(offsets, 1)]
    heads = [0] + [head if head <= size else 0 for head in heads]
    misc = [""] + ["" if space else "SpaceAfter=No" for space in spaces]
    misc[-1] = ""
    if not all(lemma[1:]):
        lemma = [known or word for known, word in zip(lemma, text, strict=True)]
    if not all(tag[1:]):
        tag = [
            known or ("PUNCT" if label == "punct" else "X")
            for known, label in zip(tag, relation, strict=True)
        ]
    columns = [text, [word.lower() for word in text], lemma, tag, fine, relation, features, misc]
    if not all(text[1:]):
        heads, columns = _without_blanks(heads, columns)
    text, lower, lemma, tag, fine, relation, features, misc = columns
    draft = Draft(text, lower, lemma, tag, fine, heads, relation, features, misc)
    if len(draft.descendants(0)) < len(heads) - 1:
        raise PregroupError("the heads in this Doc form a cycle")
    return draft


def _without_blanks(heads: list[int], columns: list[list[str]]) -> tuple[list[int], list[list[str]]]:
    text, misc = columns[0], columns[-1]
    kept = [id for id, word in enumerate(text) if word or not id]
    check_length(len(kept) - 1)
    new_id = {old: new for new, old in enumerate(kept)}
    new_heads = []
    for id in kept:
        head = heads[id]
        for _ in heads:
            if head in new_id:
                break
            head = heads[head]
        new_heads.append(new_id.get(head, 0))
        if id + 1 not in new_id:
            misc[id] = ""
    return new_heads, [[column[id] for id in kept] for column in columns]
