"""Which scheme a file's labels are in."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeAlias

from pregroup.errors import PregroupError
from pregroup.syntax.schemes import stanford, version_one
from pregroup.syntax.spacy.docs import ONLY_ENGLISH, UNIVERSAL
from pregroup.syntax.spacy.draft import Draft
from pregroup.syntax.spacy.english.words import word_set
from pregroup.syntax.tree import Tree

log = logging.getLogger(__name__)

# A tree, or the error in its place, with its DEPREL and XPOS columns.
Row: TypeAlias = tuple[Tree | PregroupError, Sequence[str], Sequence[str]]


class _Scheme(NamedTuple):
    name: str
    convert: Callable[[Draft], None]


_VERSION_ONE = _Scheme("UD v1", version_one.convert)
_STANFORD = _Scheme("Stanford or spaCy", stanford.convert)
_ONLY_VERSION_TWO = word_set("obj obl fixed flat orphan nsubj:pass aux:pass")
_ONLY_STANFORD = ONLY_ENGLISH.union(stanford.RENAMED).difference(version_one.RENAMED)
_OTHERS = {
    "Surface-Syntactic UD": word_set("comp:obj comp:aux comp:pred udep"),
    "the Prague treebanks": word_set("atr auxp auxk pred"),
    "CoNLL 2008": word_set("sbj pmod"),
    "TIGER": word_set("nk oa mo"),
}
# A short sentence may use only labels that the schemes share, so a file's first ones are judged together.
_JUDGED_TOGETHER = 50


def in_universal_scheme(rows: Iterable[Row], name: str) -> Iterator[Tree | PregroupError]:
    """Each tree in UD v2. A conversion, and labels that are in no scheme that we know, get one notice."""
    rows, held = iter(rows), list[Row]()
    labels: set[str] = set()
    for row in rows:
        if not held and isinstance(row[0], PregroupError):
            yield row[0]
            continue
        held.append(row)
        labels.update(row[1])
        if len(held) == _JUDGED_TOGETHER or not _ONLY_VERSION_TWO.isdisjoint(labels):
            break
    usual = _scheme_of(labels, None)
    plain, told, has_warned = set(UNIVERSAL), set(), False
    for tree, relations, fine_tags in chain(held, rows):
        if isinstance(tree, PregroupError) or (usual is None and plain.issuperset(relations)):
            yield tree
            continue
        own = set(relations)
        if scheme := _scheme_of(own, usual):
            if scheme not in told:
                told.add(scheme)
                log.warning("%s: converted its %s labels to UD v2", name, scheme.name)
            tree = _converted(tree, fine_tags, scheme)
            relations = [token.relation for token in tree.tokens]
        unknown = sorted(label for label in set(relations) if label.partition(":")[0] not in UNIVERSAL)
        if unknown and not has_warned:
            has_warned = True
            log.warning("%s, line %s: %s", name, tree.line, _foreign(unknown, own | labels))
        elif not scheme:
            plain |= own
        yield tree


def _scheme_of(labels: set[str], usual: _Scheme | None) -> _Scheme | None:
    """None for UD v2, and for a scheme that cannot be converted."""
    if any(not signs.isdisjoint(labels) for signs in _OTHERS.values()):
        return None
    is_old = not version_one.RENAMED.keys().isdisjoint(labels)
    if not _ONLY_VERSION_TWO.isdisjoint(labels):
        return _VERSION_ONE if is_old else None
    if not _ONLY_STANFORD.isdisjoint(labels):
        return _STANFORD
    return usual or (_VERSION_ONE if is_old else None)


def _foreign(unknown: list[str], labels: set[str]) -> str:
    known = next((name for name, signs in _OTHERS.items() if not signs.isdisjoint(labels)), None)
    scheme = f"seem to be those of {known}" if known else "are not those of UD, Stanford or spaCy"
    listed = ", ".join(label[:20] for label in unknown[:5])
    return f"labels such as {listed} {scheme}, and are not converted: the default grammar will mistype them"


def _converted(tree: Tree, fine_tags: Sequence[str], scheme: _Scheme) -> Tree:
    _, *columns = zip(*tree.tokens, strict=True)
    head = [0, *columns.pop(3)]
    text, lemma, tag, relation, features, misc = (["", *column] for column in columns)
    fine = ["", *fine_tags]
    draft = Draft(text, [word.lower() for word in text], lemma, tag, fine, head, relation, features, misc)
    scheme.convert(draft)
    draft.relation[draft.children[0][0]] = "root"
    return replace(tree, tokens=draft.tree(tree.text).tokens)
