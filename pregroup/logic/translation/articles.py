"""The trees of an article, from text or CoNLL-U.

Inline marks, as in `student[scope=book]`, are moved to the MISC column, so all marks are read in one way.
"""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pregroup import limits, parsing
from pregroup.analysis.phrases.exceptions import with_whole_subject
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, refuse_conllu, tidy
from pregroup.logic.translation.marks import KEYS
from pregroup.syntax.conllu import read_conllu
from pregroup.syntax.dicts import is_dicts, is_stanza_document
from pregroup.syntax.parser.foreign import one_notice
from pregroup.syntax.pipeline import Pipeline
from pregroup.syntax.tree import Tree

# Brackets are a mark if they hold a key, or are joined to a word and hold "=". Others are the writer's own.
_MARK = re.compile(
    rf" ?\[ ?((?:{'|'.join(KEYS)}) ?[=:][^\[\]]*)(\]?)|(?<=\S)\[([^\[\]=]*=[^\[\]]*)(\]?)", re.IGNORECASE
)


def starts_article(sentence: object) -> bool:
    return isinstance(sentence, Tree) and any(key.startswith("newdoc") for key, _ in sentence.metadata)


def read_articles(path: FilePath, encoding: str = "utf-8") -> Iterator[list[Tree]]:
    """The articles of a CoNLL-U file, each of which starts at a `# newdoc` comment.

    >>> from pathlib import Path
    >>> text = pregroup.syntax.conllu.to_conllu(pregroup.parse("Ann sleeps.").tree)
    >>> _ = Path("two.conllu").write_text(f"# newdoc\\n{text}{text}# newdoc\\n{text}")
    >>> [len(article) for article in read_articles("two.conllu")]
    [2, 1]
    """
    article: list[Tree] = []
    for tree in read_conllu(path, encoding=encoding):
        if article and starts_article(tree):
            yield article
            article = []
        article.append(tree)
    if article:
        yield article


@one_notice()
def article_of(source: Any, pipeline: Pipeline = None, limit: int | None = None) -> list[Tree]:
    """The trees of a text of at most `limit` characters, of one parsed sentence, or of a list of either."""
    several = isinstance(source, Iterable) and not isinstance(source, str) and not hasattr(source, "vocab")
    trees: list[Tree] = []
    for item in source if several and not is_dicts(source) else [source]:
        if isinstance(item, str):
            refuse_conllu(item)
            trees += _parsed(item, pipeline, limit or limits.SENTENCE_CHARACTERS)
        elif is_stanza_document(item):
            trees += map(parsing.tree, item.sentences)
        elif hasattr(item, "sents") and not hasattr(item, "root") and item.has_annotation("DEP"):
            trees += map(parsing.tree, item.sents)
        else:
            trees.append(parsing.tree(item, pipeline=pipeline))
    if not trees:
        raise PregroupError("the text is empty")
    return trees


def _parsed(text: str, pipeline: Pipeline, limit: int) -> list[Tree]:
    if len(text) > limit:
        raise PregroupError(f"a text may have {limit:,} characters at most")
    return [tree for paragraph in re.split(r"\n\s*\n", text) for tree in _marked(tidy(paragraph), pipeline)]


def _marked(paragraph: str, pipeline: Pipeline) -> Iterator[Tree]:
    """The sentences of a paragraph, with each mark on the word before it."""
    text, notes = _without_marks(paragraph)
    at = 0
    for tree in parsing.split(text, pipeline):
        tree = _as_sentence(with_whole_subject(tree), pipeline)
        tokens, ends = list(tree.tokens), []
        for token in tokens:
            at = max(text.find(token.text, at), at) + len(token.text)
            ends.append(at)
        while notes and notes[0][0] <= at:
            offset, note = notes.popleft()
            n = bisect_left(ends, offset)
            while n and tokens[n].tag == "PUNCT":
                n -= 1
            tokens[n] = tokens[n]._replace(misc=f"{tokens[n].misc}|{note}".strip("|"))
        yield replace(tree, tokens=tuple(tokens))


def _as_sentence(tree: Tree, pipeline: Pipeline) -> Tree:
    """The tree that the diagram has or, where that is a noun phrase, the likeliest that is a sentence."""
    subjects = (
        child.relation.startswith(("nsubj", "csubj", "expl")) for child in tree.children[tree.root.id]
    )
    # Told to, the parser would make an imperative of any lone noun.
    is_lone = all(token is tree.root or token.tag == "PUNCT" for token in tree.tokens)
    if tree.root.tag in ("VERB", "AUX") or any(subjects) or is_lone:
        return tree
    (steered,) = parsing.trees([tree.text], goal="s", pipeline=pipeline)
    if not isinstance(steered, Tree):  # Alone, a very long word is refused.
        return tree
    # Steering finds a subject for any word, but "Tea or coffee?" does not say that coffee is tea.
    return steered if any(token.tag in ("VERB", "AUX") for token in steered.tokens) else tree


def _without_marks(text: str) -> tuple[str, deque[tuple[int, str]]]:
    """The plain text, and each mark with the offset of the end of its word."""
    plain, notes, at = "", deque[tuple[int, str]](), 0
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
