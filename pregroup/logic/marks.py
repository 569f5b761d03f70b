"""Articles, and the marks on their words: `Scope`, `Antecedent` and `Force` in CoNLL-U's MISC column.

Inline marks, as in `student[scope=book]`, are moved to that column, so both are read in one way.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from pregroup import limits, parsing
from pregroup.errors import PregroupError
from pregroup.logic.english import FORCES
from pregroup.logic.forms import Site
from pregroup.syntax.pipeline import Pipeline, load_pipeline
from pregroup.syntax.tree import Token, Tree
from pregroup.textfiles import tidy

_KEYS = ("scope", "antecedent", "force")
# Brackets are a mark if they hold a key, or are joined to a word and hold "=". Others are the writer's own.
_MARK = re.compile(
    rf" ?\[ ?((?:{'|'.join(_KEYS)}) ?[=:][^\[\]]*)(\]?)|(?<=\S)\[([^\[\]=]*=[^\[\]]*)(\]?)", re.IGNORECASE
)
_ADDRESS = re.compile(r"(?:([0-9]{1,6})[.:])?([0-9]{1,6})")


@dataclass
class Marks:
    """An article's marks. A parent of None is the widest scope, and an antecedent of None is none."""

    parents: dict[Site, Site | None] = field(default_factory=dict)
    antecedents: dict[Site, Site | None] = field(default_factory=dict)
    forces: dict[Site, str] = field(default_factory=dict)


def article_of(source: Any, pipeline: Pipeline = None) -> list[Tree]:
    """The trees of a text, of one parsed sentence, or of a list of either."""
    several = isinstance(source, Iterable) and not isinstance(source, str) and not hasattr(source, "vocab")
    trees: list[Tree] = []
    for item in source if several else [source]:
        if isinstance(item, str):
            trees += _parsed(item, pipeline)
        elif hasattr(item, "sents") and not hasattr(item, "root") and item.has_annotation("DEP"):
            trees += map(parsing.tree, item.sents)
        else:
            trees.append(parsing.tree(item, pipeline=pipeline))
    if not trees:
        raise PregroupError("the text is empty")
    return trees


def _parsed(text: str, pipeline: Pipeline) -> list[Tree]:
    if len(text) > limits.SENTENCE_CHARACTERS:
        raise PregroupError(f"a text may have {limits.SENTENCE_CHARACTERS:,} characters at most")
    text, notes = _without_marks(tidy(text))
    trees = []
    for start, end in _sentence_spans(text, pipeline):
        tree = parsing.tree(text[start:end], goal="s", pipeline=pipeline)
        tokens, ends, at = list(tree.tokens), [], start
        for token in tokens:
            at = max(text.find(token.text, at), at) + len(token.text)
            ends.append(at)
        for offset, note in notes:
            if start < offset <= end:
                n = min(bisect_left(ends, offset), len(ends) - 1)
                while n and tokens[n].tag == "PUNCT":
                    n -= 1
                tokens[n] = tokens[n]._replace(misc=f"{tokens[n].misc}|{note}".strip("|"))
        trees.append(replace(tree, tokens=tuple(tokens)))
    return trees


def _without_marks(text: str) -> tuple[str, list[tuple[int, str]]]:
    """The plain text, and each mark with the offset of the end of its word."""
    plain, notes, at = "", [], 0
    for found in _MARK.finditer(text):
        plain, at = plain + text[at : found.start()], found.end()
        where = f"the mark at position {found.start() + 1}"
        if not (found[2] or found[4]):
            raise PregroupError(f"{where} has no closing ]")
        if not plain:
            raise PregroupError(f"{where} follows no word")
        for entry in re.split(r"[;|]|,(?![0-9])| (?=\w+ ?=)", found[1] or found[3]):
            key, _, value = (
                part.strip() for part in re.sub("^([^=]*):(?![0-9]*$)", r"\1=", entry).partition("=")
            )
            if entry.strip() and (key.lower() not in _KEYS or not value):
                raise PregroupError(f"{where} has {entry.strip()!r:.60}: write scope=, antecedent= or force=")
            notes += [(len(plain), f"{key.capitalize()}={value}")] * bool(key)
    return plain + text[at:], notes


def _sentence_spans(text: str, pipeline: Pipeline) -> list[tuple[int, int]]:
    """A sentence ends at a full stop, `?` or `!` that is a token of its own and has a space after it."""
    spans, start, ended = [], 0, False
    try:
        tokens = load_pipeline(pipeline).make_doc(text) if text else []
    except UnicodeError:
        raise PregroupError(f"{text[:40]!a} holds bytes that are not text") from None
    for token in tokens:
        ended = token.text in (".", "?", "!") or (ended and token.is_punct)
        if ended and token.whitespace_:
            spans.append((start, token.idx + len(token)))
            start, ended = token.idx + len(token) + 1, False
    return [*spans, (start, len(text))] if text else []


def site_of(sentence: int, token: Token) -> Site:
    return Site(sentence, token.id, token.text)


def read_marks(article: Sequence[Tree]) -> Marks:
    """The marks of an article, with their targets found. A cycle is refused."""
    marks = Marks()
    tables: dict[str, dict[Site, Any]] = dict(
        zip(_KEYS, (marks.parents, marks.antecedents, marks.forces), strict=True)
    )
    for number, tree in enumerate(article, 1):
        for token in tree.tokens:
            for entry in token.misc.split("|"):
                key, _, value = (part.strip() for part in entry.lower().partition("="))
                if key not in tables:
                    continue
                site = site_of(number, token)
                if site in tables[key]:
                    raise PregroupError(f"{site} has two {key} marks")
                if key == "force" and value not in FORCES:
                    raise PregroupError(
                        f"the force of {site} must be one of {', '.join(FORCES)}, not {value!r:.40}"
                    )
                tables[key][site] = value if key == "force" else _target(value, site, article, key)
    check_acyclic(marks.parents.items(), "scope marks")
    check_acyclic(marks.antecedents.items(), "antecedent marks")
    return marks


def check_acyclic(links: Iterable[tuple[Site, Site | None]], what: str) -> None:
    sorter: TopologicalSorter[Site | None] = TopologicalSorter()
    for site, target in links:
        sorter.add(site, target)
    try:
        sorter.prepare()
    except CycleError as error:
        raise PregroupError(f"the {what} make a cycle: {' → '.join(map(str, error.args[1]))}") from None


def _target(value: str, source: Site, article: Sequence[Tree], key: str) -> Site | None:
    """The word that a mark points to: by its number, or the nearest with that spelling or lemma."""
    if value in ("0", "top" if key == "scope" else "none"):
        return None
    if address := _ADDRESS.fullmatch(value):
        sentence, token = int(address[1] or source.sentence), int(address[2])
        if 0 < sentence <= len(article) and 0 < token <= len(article[sentence - 1].tokens):
            return site_of(sentence, article[sentence - 1].token(token))
    else:
        found = [
            site_of(number, token)
            for number, tree in enumerate(article, 1)
            for token in tree.tokens
            if value in (token.text.lower(), token.lemma.lower()) and site_of(number, token) != source
        ]
        if key == "antecedent" and (earlier := [site for site in found if site < source]):
            return earlier[-1]
        if found:
            return min(
                found, key=lambda site: (abs(site.sentence - source.sentence), abs(site.token - source.token))
            )
    raise PregroupError(f"the {key} mark on {source} points to {value!r:.40}, and there is no such word")
