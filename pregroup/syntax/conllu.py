"""Reading and writing CoNLL-U, the format of the Universal Dependencies treebanks."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import groupby

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_id_value, parse_pair_value

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, read_lines
from pregroup.syntax.tree import Token, Tree, TreeError, spelled

__all__ = ["read_conllu", "read_conllu_rows", "to_conllu"]


class ConlluError(PregroupError):
    """A malformed sentence. `line` is the line at fault."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


def read_conllu(path: FilePath, encoding: str = "utf-8") -> Iterator[Tree]:
    """Yield every sentence of a plain or compressed CoNLL-U file, and raise at a malformed one.

    Multiword tokens give way to their words, and empty nodes are left out.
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
    # Files that were joined have a byte-order mark in the middle.
    numbered = enumerate((line.lstrip("\ufeff ") for line in lines), 1)
    for blank, block in groupby(numbered, lambda item: not item[1].strip()):
        if blank:
            continue
        try:
            tree = _sentence(block)
        except ConlluError as error:
            yield ConlluError(f"{name}, line {error.line}: {error}", error.line)
        else:
            if tree:
                yield tree


def to_conllu(tree: Tree) -> str:
    """One sentence of a CoNLL-U file, with the blank line that ends it."""
    comments = dict(tree.metadata) | {"text": tree.text}
    if tree.repair:
        comments["repair"] = tree.repair
    lines = [_flat(f"# {key} = {value}" if value else f"# {key}") for key, value in comments.items()]
    for id, text, lemma, tag, head, relation, features, misc in tree.tokens:
        columns = (str(id), text, lemma, tag, "", features, str(head), relation, "", misc)
        lines.append("\t".join(_flat(column) or "_" for column in columns))
    return "\n".join(lines) + "\n\n"


def _flat(text: str) -> str:
    return " ".join(text.split())


def _sentence(block: Iterable[tuple[int, str]]) -> Tree | None:
    """The tree on some numbered lines, or None if they are all comments."""
    tokens: list[Token] = []
    token_lines: list[int] = []
    metadata: list[tuple[str, str]] = []
    first = rows = 0
    for number, line in block:
        first = first or number
        if line.startswith("#"):
            key, value = parse_pair_value(line[1:])
            metadata.append((key, value or ""))
            continue
        rows += 1
        token = _token(line, number)
        if token and token.id == 1 and tokens:
            raise ConlluError("a new sentence starts here, with no blank line before it", number)
        if token:
            tokens.append(token)
            token_lines.append(number)
        if len(tokens) > limits.SENTENCE_WORDS:
            raise ConlluError(f"a sentence may have {limits.SENTENCE_WORDS:,} words at most", first)
    if not rows:
        return None
    text = dict(metadata).get("text") or spelled(tokens)
    try:
        return Tree(tuple(tokens), text, line=first, metadata=tuple(metadata))
    except TreeError as error:
        raise ConlluError(str(error), token_lines[error.position] if tokens else first) from None


def _token(line: str, number: int) -> Token | None:
    """The word on a line, or None for a multiword token or an empty node."""
    # The library's own splitting takes any number of columns, and two spaces in a word for a tab.
    columns = [column.strip() for column in line.rstrip().split("\t")]
    if len(columns) != len(DEFAULT_FIELDS):
        raise ConlluError(
            f"CoNLL-U has 10 columns with tabs between them, and this has {len(columns)}", number
        )
    if "" in columns:
        raise ConlluError(f"the {DEFAULT_FIELDS[columns.index('')].upper()} column is empty: write _", number)
    id, text, lemma, tag, _, features, head, relation, _, misc = columns
    if not isinstance(position := _number(id, "ID", number), int):
        return None
    if not isinstance(parent := _number(head, "HEAD", number), int):
        raise ConlluError(f"the HEAD must be a word's ID or 0, not {head}", number)
    return Token(
        position,
        text,
        text if lemma == "_" else lemma,
        "X" if tag == "_" else tag.upper(),
        parent,
        "root" if parent == 0 else "dep" if relation == "_" else relation.lower(),
        "" if features == "_" else features,
        "" if misc == "_" else misc,
    )


def _number(text: str, column: str, line: int) -> object:
    try:
        value = parse_id_value(text)
    except (ParseException, ValueError):
        value = None
    if value is None:
        raise ConlluError(f"the {column} must be a number, not {text[:20]!r}", line)
    return value
