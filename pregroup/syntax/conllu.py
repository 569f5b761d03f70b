"""Reading and writing CoNLL-U, the format of the Universal Dependencies treebanks."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from lexicon.keys import plain_letters
from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, plus_columns, read_lines
from pregroup.syntax.plus import COLUMNS, in_standard_columns
from pregroup.syntax.schemes import in_universal_scheme
from pregroup.syntax.tree import UNSPACED, Contraction, Token, Tree, TreeError, spaced, spelled

__all__ = ["read_conllu", "read_conllu_rows", "to_conllu"]

_NUMBERS = {str(number): number for number in range(limits.SENTENCE_WORDS + 1)}
# Comments, multiword tokens and empty nodes take lines too. A file with no blank line is not held whole.
_MOST_LINES = 50 * limits.SENTENCE_WORDS


class ConlluError(PregroupError):
    """A malformed sentence. `line` is the line at fault."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


def read_conllu(path: FilePath, encoding: str = "utf-8") -> Iterator[Tree]:
    """Yield every sentence of a plain or compressed CoNLL-U file, and raise at a malformed one.

    Multiword tokens give way to their words, which keep their spacing, and empty nodes are left out. CoNLL-U
    Plus is read by its `global.columns`, and UD v1, Stanford and spaCy labels are converted.

    >>> from pathlib import Path
    >>> _ = Path("ann.conllu").write_text(to_conllu(pregroup.parse("Ann sleeps.").tree))
    >>> [tree.text for tree in read_conllu("ann.conllu")]
    ['Ann sleeps.']
    """
    for row in read_conllu_rows(path, encoding):
        if isinstance(row, PregroupError):
            raise row
        yield row


def read_conllu_rows(path: FilePath, encoding: str = "utf-8") -> Iterator[Tree | PregroupError]:
    """As `read_conllu`, but yield the error in the place of a malformed sentence, and go on."""
    return conllu_rows(read_lines(path, encoding), "standard input" if path == "-" else os.fspath(path))


def conllu_rows(lines: Iterable[str], name: str) -> Iterator[Tree | PregroupError]:
    """As `read_conllu_rows`, from lines without their endings. Errors call their source `name`."""
    return in_universal_scheme(_rows(lines, name), name)


def _rows(lines: Iterable[str], name: str) -> Iterator[tuple[Tree | PregroupError, list[str]]]:
    """Each tree as the file labels it, or its error, with its lines."""
    block: list[str] = []
    columns: list[str] = []
    for number, line in enumerate(chain(lines, [""]), 1):
        # Files that were joined have a byte-order mark in the middle.
        line = line.lstrip("\ufeff ")
        if line and not line.isspace():
            if len(block) <= _MOST_LINES:
                block.append(line)
            if len(block) == 1:
                first = number
                if named := plus_columns(line):
                    columns, block = named, []
        elif block:
            try:
                if columns:
                    block = _standard(block, columns, first)
                if tree := _sentence(block, first):
                    yield tree, block
            except ConlluError as error:
                yield ConlluError(f"{name}, line {error.line}: {error}", error.line), block
            block = []


def _standard(block: list[str], columns: list[str], first: int) -> list[str]:
    try:
        return list(in_standard_columns(block, columns))
    except TreeError as error:
        raise ConlluError(str(error), first + error.position) from None


def to_conllu(tree: Tree) -> str:
    """One sentence of a CoNLL-U file, with the blank line that ends it."""
    comments = dict(tree.metadata) | {"text": tree.text}
    if tree.repair:
        comments["repair"] = tree.repair
    lines = [_flat(f"# {key} = {value}" if value else f"# {key}") for key, value in comments.items()]
    tokens, ranges = list(tree.tokens), {}
    for first, last, form in tree.contractions:
        misc = UNSPACED if UNSPACED in tokens[last - 1].misc else "_"
        ranges[first] = "\t".join([f"{first}-{last}", _flat(form), *"_" * 7, misc])
        tokens[last - 1] = spaced(tokens[last - 1], True)
    for id, text, lemma, tag, head, relation, features, misc in tokens:
        if id in ranges:
            lines.append(ranges[id])
        columns = (str(id), text, lemma, tag, "", features, str(head), relation, "", misc)
        lines.append("\t".join(_flat(column) or "_" for column in columns))
    return "\n".join(lines) + "\n\n"


def _flat(text: str) -> str:
    return " ".join(text.split())


def _sentence(block: list[str], first: int) -> Tree | None:
    """The tree on some lines, which are numbered from `first`, or None if they are all comments."""
    tokens: list[Token] = []
    token_lines: list[int] = []
    metadata: list[tuple[str, str]] = []
    multiwords: list[tuple[int, int, str, str]] = []
    new, numbers = tuple.__new__, _NUMBERS
    for number, line in enumerate(block, first):
        if line[0] == "#":
            key, _, value = line[1:].partition("=")
            metadata.append((key.strip(), value.strip()))
            continue
        columns = line.split()
        if len(columns) != 10 or "\t".join(columns) != line:
            columns = _columns(line, number)
        id, text, lemma, tag, _, features, head, relation, _, misc = columns
        try:
            position, parent = numbers[id], numbers[head]
        except KeyError:
            if not isinstance(position := _number(id, "ID", number), int):
                if position[1] == "-":
                    multiwords.append((position[0], position[2], text, misc))
                continue  # a multiword token or an empty node
            if not isinstance(parent := _number(head, "HEAD", number), int):
                raise ConlluError(f"the HEAD must be a word's ID or 0, not {head}", number) from None
        if position == 1 and tokens:
            raise ConlluError("a new sentence starts here, with no blank line before it", number)
        lemma, relation = text if lemma == "_" else lemma, _relation(relation) if parent else "root"
        if not lemma.isascii():
            lemma = plain_letters(lemma)
        features, misc = "" if features == "_" else features, "" if misc == "_" else misc
        tokens.append(new(Token, (position, text, lemma, _tag(tag), parent, relation, features, misc)))
        token_lines.append(number)
    if len(tokens) > limits.SENTENCE_WORDS or len(block) > _MOST_LINES:
        raise ConlluError(f"a sentence may have {limits.SENTENCE_WORDS:,} words at most", first)
    if len(metadata) == len(block):
        return None
    contractions = _unpacked(multiwords, tokens)
    text = dict(metadata).get("text") or _written(tokens, contractions)
    try:
        return Tree(tuple(tokens), text, line=first, metadata=tuple(metadata), contractions=contractions)
    except TreeError as error:
        raise ConlluError(str(error), token_lines[error.position] if tokens else first) from None


def _unpacked(multiwords: list[tuple[int, int, str, str]], tokens: list[Token]) -> tuple[Contraction, ...]:
    """Space each multiword token's words as it is spaced, and give the tokens that they then do not spell."""
    contractions, end = [], 0
    for first, last, form, misc in multiwords:
        if not end < first < last <= len(tokens):
            continue
        *inner, final = words = tokens[first - 1 : last]
        is_contracted, end = "".join(word.text for word in words) != form, last
        tokens[first - 1 : last - 1] = [spaced(word, is_contracted) for word in inner]
        tokens[last - 1] = spaced(final, UNSPACED not in misc + final.misc)
        contractions += [(first, last, form)] * is_contracted
    return tuple(contractions)


def _written(tokens: list[Token], contractions: tuple[Contraction, ...]) -> str:
    written = list(tokens)
    for first, last, form in reversed(contractions):
        written[first - 1 : last] = [tokens[last - 1]._replace(text=form)]
    return spelled(written)


def _columns(line: str, number: int) -> list[str]:
    """The columns of a line that has spaces in it, or is malformed."""
    # The conllu library's own splitting takes any number of columns, and two spaces in a word for a tab.
    columns = [column.strip() for column in line.rstrip().split("\t")]
    if len(columns) != len(COLUMNS):
        raise ConlluError(
            f"CoNLL-U has 10 columns with tabs between them, and this has {len(columns)}", number
        )
    if "" in columns:
        raise ConlluError(f"the {COLUMNS[columns.index('')]} column is empty: write _", number)
    return columns


# These also make equal labels one object, whose hash is then worked out once.


@lru_cache(1_000)
def _tag(column: str) -> str:
    return sys.intern("X" if column == "_" else column.upper())


@lru_cache(1_000)
def _relation(column: str) -> str:
    return sys.intern("dep" if column == "_" else column.lower())


def _number(text: str, column: str, line: int) -> Any:
    from conllu.exceptions import ParseException
    from conllu.parser import parse_id_value

    try:
        value = parse_id_value(text)
    except (ParseException, ValueError):
        value = None
    if value is None:
        raise ConlluError(f"the {column} must be a number, not {text[:20]!r}", line)
    return value
