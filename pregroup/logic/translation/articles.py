"""The trees of an article, from text or CoNLL-U.

Inline marks, as in `student[scope=book]`, are moved to the MISC column, so all marks are read in one way.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pregroup import limits, parsing
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, tidy
from pregroup.logic.translation.marks import KEYS
from pregroup.syntax.conllu import read_conllu
from pregroup.syntax.pipeline import Pipeline, load_pipeline
from pregroup.syntax.tree import Tree

# Brackets are a mark if they hold a key, or are joined to a word and hold "=". Others are the writer's own.
_MARK = re.compile(
    rf" ?\[ ?((?:{'|'.join(KEYS)}) ?[=:][^\[\]]*)(\]?)|(?<=\S)\[([^\[\]=]*=[^\[\]]*)(\]?)", re.IGNORECASE
)


def starts_article(sentence: object) -> bool:
    return isinstance(sentence, Tree) and any(key.startswith("newdoc") for key, _ in sentence.metadata)


def read_articles(path: FilePath, encoding: str = "utf-8") -> Iterator[list[Tree]]:
    """The articles of a CoNLL-U file, each of which starts at a `# newdoc` comment."""
    article: list[Tree] = []
    for tree in read_conllu(path, encoding=encoding):
        if article and starts_article(tree):
            yield article
            article = []
        article.append(tree)
    if article:
        yield article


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
        tree = _sentence(text[start:end], pipeline)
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


def _sentence(text: str, pipeline: Pipeline) -> Tree:
    """The tree that the diagram has or, where that is a noun phrase, the likeliest that is a sentence."""
    tree = parsing.tree(text, pipeline=pipeline)
    subjects = (
        child.relation.startswith(("nsubj", "csubj", "expl")) for child in tree.children[tree.root.id]
    )
    if tree.root.tag in ("VERB", "AUX") or any(subjects):
        return tree
    return parsing.tree(text, goal="s", pipeline=pipeline)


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
            if entry.strip() and (key.lower() not in KEYS or not value):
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
