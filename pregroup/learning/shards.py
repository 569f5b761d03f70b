"""From a corpus's files to shards: runs of sentences, with each word turned into a number."""

from __future__ import annotations

import errno
import logging
import os
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, groupby, islice
from operator import itemgetter
from pathlib import Path

import numpy as np

from lexicon.keys import key_of, plain_letters
from pregroup.errors import PregroupError
from pregroup.io.headings import DOCUMENTS
from pregroup.io.sheets import Sheet
from pregroup.io.tables import is_table, read_table
from pregroup.io.textfiles import FilePath, read_text_or_conllu, suffix_of, tidy
from pregroup.learning.cache import Arrays, narrow, pack_strings
from pregroup.learning.packed import pack_trees, unpack_trees
from pregroup.syntax.conllu import conllu_rows
from pregroup.syntax.tree import Token, Tree

SHARD_CHARACTERS = 16_000_000
# A tree in memory is far larger than its text.
_TREE_COST = 16
# In a folder, files with any other suffix are not taken for text. Parts are numbered: news.001.
_TEXT_SUFFIX = re.compile(r"|\.(txt|text|conll|conllup?|md|tok|raw|[a-z]{2}|.*\d\d)")

# Python's \w leaves out combining marks, which scripts from Hebrew to Sinhala write inside words.
_LETTER = r"[\w\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff]"
_WORD = re.compile(rf"{_LETTER}+(?:'t\b)?|(?<=\w)'(?:s|re|ve|ll|d|m)\b")
_ABBREVIATIONS = "Mr Mrs Ms Dr Prof St Mt Jr Sr Gen Col Lt Capt Sgt Rev Gov Sen Rep No Co Inc Ltd vs ca"
_SENTENCE_END = re.compile(
    r"([.!?](?<!\b[^\W\d]\.)"
    + "".join(rf"(?<!\b{word}\.)" for word in _ABBREVIATIONS.split())
    + r"""["')\]]*) (?=["'(\[]*[^\Wa-zß-ÿа-я])"""
)


def corpus_files(paths: Sequence[FilePath]) -> list[FilePath]:
    """The files named, and the text and CoNLL-U files under the folders named, in a fixed order."""
    files: list[FilePath] = []
    for path in paths:
        if path != "-" and not Path(path).exists():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
        if not Path(path).is_dir():
            files.append(path)
            continue
        skipped: list[FilePath] = []
        for file in sorted(Path(path).rglob("*")):
            if file.is_file() and not any(part.startswith(".") for part in file.relative_to(path).parts):
                (files if _TEXT_SUFFIX.fullmatch(suffix_of(file)) else skipped).append(file)
        if skipped:
            logging.getLogger(__name__).warning(
                "left out %d file(s) not named as text or CoNLL-U, such as %s", len(skipped), skipped[0]
            )
    return files


def raw_shards(files: Iterable[FilePath], encoding: str) -> Iterator[str | Arrays]:
    """Text, or packed trees. Small files share a shard; a large one starts and ends its own."""
    opened = ((*_opened(file, encoding), file) for file in files)
    for is_treebank, group in groupby(opened, itemgetter(0)):
        if is_treebank:
            yield from map(pack_trees, _runs(_trees(lines, file) for _, lines, file in group))
        else:
            yield from map("\n".join, _runs(_cut(lines) for _, lines, _ in group))


def _opened(file: FilePath, encoding: str) -> tuple[bool, Iterator[str]]:
    """Whether a file is CoNLL-U, and its lines or, in a table, those of each row's text."""
    is_conllu, lines = read_text_or_conllu(file, encoding)
    first = list(islice(lines, 100))
    if is_conllu or not is_table(file, first):
        return is_conllu, chain(first, lines)
    records = read_table(Sheet(file, encoding, chain(first, lines)), DOCUMENTS).records
    return False, (line for _, cells in records for line in cells["text"].splitlines())


def encode(raw: str | Arrays, language: str) -> Arrays:
    """A shard's `keys`, the key of each word (`tokens`) and its sentences' `starts`; its text or trees."""
    if isinstance(raw, str):
        sentences = split_sentences(raw)
        words: Iterable[list[str]] = map(split_words, sentences)
        shard = {"sentences": pack_strings(sentences)}
    else:
        words = ([token.lemma for token in tree.tokens if is_word(token)] for tree in unpack_trees(raw))
        shard = raw
    forms: defaultdict[str, int] = defaultdict(count().__next__)
    tokens, starts = array("i"), array("q", [0])
    for sentence in words:
        tokens.extend(map(forms.__getitem__, sentence))
        starts.append(len(tokens))
    keys: defaultdict[str, int] = defaultdict(count().__next__)
    key_of_form = narrow(np.array([keys[key_of(form, language)] for form in forms], np.int64))
    return shard | {"keys": pack_strings(keys), "tokens": key_of_form[tokens], "starts": np.asarray(starts)}


def split_sentences(text: str) -> list[str]:
    """A sentence ends with its line, or at . ! or ? before a capital, initials and titles aside."""
    lines = "\n".join(map(tidy, text.split("\n")))
    return list(filter(None, _SENTENCE_END.sub("\\1\n", lines).split("\n")))


def split_words(sentence: str) -> list[str]:
    """The words of a sentence, in lower case, with English clitics apart as a parser has them."""
    return _WORD.findall(sentence.lower().replace("n't", " n't"))


def is_word(token: Token) -> bool:
    return token.tag not in ("PUNCT", "SYM")


def _trees(lines: Iterable[str], file: FilePath) -> Iterator[Tree]:
    for row in conllu_rows(lines, os.fspath(file)):
        if isinstance(row, PregroupError):
            raise row
        yield row


def _cut(lines: Iterable[str]) -> Iterator[str]:
    """Some corpora are one line long, so a line longer than a shard is cut at spaces."""
    for line in map(plain_letters, lines):
        start = 0
        while (end := line.find(" ", start + SHARD_CHARACTERS)) > 0:
            yield line[start:end]
            start = end
        yield line[start:]


def _runs(files: Iterable[Iterable[str] | Iterable[Tree]]) -> Iterator[list]:
    run: list = []
    size = 0
    for file in files:
        for item in file:
            run.append(item)
            size += len(item) + 1 if isinstance(item, str) else _TREE_COST * len(item.text)
            if size >= SHARD_CHARACTERS:
                yield run
                run, size = [], 0
        if size >= SHARD_CHARACTERS // 4:
            yield run
            run, size = [], 0
    if run:
        yield run
