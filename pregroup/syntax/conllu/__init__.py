"""Reading and writing CoNLL-U, the format of the Universal Dependencies treebanks."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TextIO

from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, name_of, read_pieces, refuse_conllu
from pregroup.syntax.conllu.stretch import MOST_LINES, Stretch
from pregroup.syntax.conllu.tidying import Tidier
from pregroup.syntax.schemes import Row, in_universal_scheme
from pregroup.syntax.tree import UNSPACED, Tree, spaced

__all__ = ["read_conllu", "read_conllu_rows", "to_conllu"]

_PIECE_BYTES, _PIECE_LINES = 2**19, 2**14
_TO_LAST_BLANK_LINE = re.compile(r".*\n\ufeff*[^\S\n]*\n", re.DOTALL)


def read_conllu(path: FilePath | TextIO, encoding: str = "utf-8") -> Iterator[Tree]:
    """Yield every sentence of a plain, compressed or open CoNLL-U file, and raise at a malformed one.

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


def read_conllu_rows(path: FilePath | TextIO, encoding: str = "utf-8") -> Iterator[Tree | PregroupError]:
    """As `read_conllu`, but yield the error in the place of a malformed sentence, and go on."""
    if not isinstance(path, str | os.PathLike):
        if not hasattr(path, "read") or not isinstance(path.read(0), str):
            raise PregroupError(
                f"CoNLL-U is read from a path or a text stream, not from {type(path).__name__}"
            )
        return conllu_rows((line.rstrip("\r\n") for line in path), str(getattr(path, "name", "the stream")))
    refuse_conllu(str(path))
    return in_universal_scheme(_rows(read_pieces(path, encoding, _PIECE_BYTES), name_of(path)), name_of(path))


def conllu_rows(lines: Iterable[str], name: str) -> Iterator[Tree | PregroupError]:
    """As `read_conllu_rows`, from lines without their endings. Errors call their source `name`."""

    def pieces(lines: Iterator[str], most: int = 64) -> Iterator[str]:
        while some := [*islice(lines, most)]:
            yield "\n".join(some) + "\n"
            most = min(4 * most, _PIECE_LINES)

    return in_universal_scheme(_rows(pieces(iter(lines)), name), name)


def _rows(pieces: Iterable[str], name: str) -> Iterator[Row]:
    """Each tree as the file labels it, or its error."""
    tidier, held, first, is_refused = Tidier(), "", 1, False
    for piece in chain(pieces, ["\n\n"]):
        held += piece
        found = _TO_LAST_BLANK_LINE.match(held, max(len(held) - len(piece) - 100, 0))
        # A file with no blank line is not held whole.
        if not (found or ("\n" in piece and held.count("\n") > MOST_LINES)):
            continue
        end = found.end() if found else held.rindex("\n") + 1
        text, held = held[:end], held[end:]
        if tidier.names or (stretch := Stretch(text, {})).faults or stretch.names_columns:
            stretch = Stretch(*tidier(text))
        yield from islice(stretch.rows(name, first), is_refused, None)
        first, is_refused = first + stretch.lines, not found
        if is_refused:
            # The rest of the sentence then gives one more error, which is passed over.
            held, first = f"?\n{held}", first - 1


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
        tokens[last - 1] = tokens[last - 1]._replace(misc=spaced(tokens[last - 1].misc, True))
    for id, text, lemma, tag, head, relation, features, misc in tokens:
        if id in ranges:
            lines.append(ranges[id])
        columns = [str(id), text, lemma, tag, "_", features or "_", str(head), relation, "_", misc or "_"]
        line = "\t".join(columns)
        lines.append(line if line.split() == columns else "\t".join(_flat(each) or "_" for each in columns))
    return "\n".join(lines) + "\n\n"


def _flat(text: str) -> str:
    return " ".join(text.split())
