"""The one way in for users' text files."""

import codecs
import io
import os
import re
import sys
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from lzma import LZMAError
from pathlib import Path
from typing import IO, TypeAlias

from lexicon.keys import plain_letters
from pregroup.errors import PregroupError

FilePath: TypeAlias = str | os.PathLike[str]

_COMMENT_LINES = 1_000
_FIRST_PIECE = 8_192
_composed = partial(unicodedata.normalize, "NFC")
_COMPRESSED = (".gz", ".xz", ".bz2", ".zst")
_DAMAGE = (EOFError, OSError, LZMAError, zlib.error, zipfile.BadZipFile)
_CONLLU_WORD = re.compile(
    r"^ *\d+(?:(?:\t[^\t\n]+){5}\t(?:\d+|_)(?:\t[^\t\n]+){3}"
    r"| +\S+ +\S+ +[A-Z_]+ +\S+ +(?:_|\w+=\S+) +\d+ +[A-Za-z:]+ +\S+ +\S+ *\r?)$",
    re.MULTILINE,
)
_NOTES = re.compile(r"(^|/)(\.|readme|licen[cs]e)|/$", re.IGNORECASE)
# Files that are not text: their suffixes, their first bytes, and what to tell the user.
_NOT_TEXT = (
    ("xlsx xlsm xlsb xls ods numbers", b"\xd0\xcf\x11\xe0", "a workbook: save its sheet as CSV"),
    ("parquet arrow feather", (b"PAR1", b"ARROW1"), "a Parquet or Arrow table: save it as JSON Lines"),
    ("pdf docx doc odt", b"%PDF-", "a PDF or a word processor's document: save it as plain text"),
    ("tar tgz 7z rar lz4", (), "an archive that is not read: unpack it"),
    ("", b"PK\x03\x04", "a workbook or a zip archive: save it as CSV, or end its name with .zip"),
    ("", (b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"), "compressed: end its name with .gz, .xz or .zst"),
)


def read_lines(path: FilePath, encoding: str = "utf-8") -> Iterator[str]:
    """Yield the lines of a plain or compressed file, or of standard input for `-`.

    Lines come without their endings or a byte-order mark, and with accents composed.
    """
    rest = ""
    for piece in read_pieces(path, encoding, _FIRST_PIECE):
        *lines, last = piece.split("\n")
        if lines:
            lines[0], rest = rest + lines[0], ""
        rest += last
        yield from map(_composed, lines)
    if rest:
        yield _composed(rest)


def read_pieces(path: FilePath, encoding: str, most_bytes: int) -> Iterator[str]:
    """The same text in pieces that end anywhere, with "\\n" for line endings and accents as they are."""
    try:
        "a".encode(encoding)  # the registry also has codecs, such as hex, that are not for text
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    except (LookupError, ValueError):
        raise PregroupError(f"--encoding {encoding!r} is not a known encoding") from None
    wrong_encoding = PregroupError(
        f"{path} is not {encoding} text: name its encoding with --encoding (such as cp1252 or utf-16)"
    )
    _check_text(path, content_suffix(path), b"")
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec)(), translate=True)
    with open_bytes(path) as stream:
        _check_text(path, "", stream.peek(8))  # type: ignore[attr-defined]
        # From a pipe, what has come is passed on at once.
        read = stream.read if stream.seekable() else stream.read1  # type: ignore[attr-defined]
        size = _FIRST_PIECE
        while size:
            data = read(size)
            try:
                piece = decoder.decode(data, final=not data)
            except UnicodeError:
                raise wrong_encoding from None
            if "\0" in piece:
                raise wrong_encoding
            yield piece
            size = most_bytes if data else 0


def _check_text(path: FilePath, suffix: str, start: bytes) -> None:
    for suffixes, marks, kind in _NOT_TEXT:
        if suffix[1:] in suffixes.split() or start.startswith(marks):
            raise PregroupError(f"{name_of(path)} is {kind}")


def name_of(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def open_bytes(path: FilePath) -> Iterator[IO[bytes]]:
    """A plain or compressed file, standard input for `-`, or a file in a zip archive: `a.zip/b.txt`."""
    # An absolute path, because smart_open would take a name such as "http:x" for an address.
    file = _unzipped(path).absolute()
    opened: IO[bytes]
    try:
        if path == "-":
            opened = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
        elif archive := next((part for part in file.parents if is_archive(part)), None):
            opened = _member(archive, file.relative_to(archive).as_posix())
        elif file.suffix in (".conllu", ".txt", ".csv", ".tsv", ".jsonl"):
            opened = file.open("rb")  # Importing smart_open takes a sixth of a short command's time.
        else:
            import smart_open

            opened = smart_open.open(file, "rb")
        with opened as stream:
            yield stream
    except Exception as error:
        # gzip and bz2 raise an OSError with no number. The module of ZstdError depends on Python's version.
        is_damage = isinstance(error, _DAMAGE) or type(error).__name__ == "ZstdError"
        if not is_damage or getattr(error, "errno", None):
            raise
        raise PregroupError(f"{path} is cut short or damaged: {error}") from None


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def files_in(archive: Path) -> list[str]:
    """The names in a zip archive, without its folders, notes and hidden files."""
    try:
        with zipfile.ZipFile(archive) as files:
            return [name for name in files.namelist() if not _NOTES.search(name)]
    except zipfile.BadZipFile as error:
        raise PregroupError(f"{archive} is cut short or damaged: {error}") from None


def _unzipped(path: FilePath) -> Path:
    """A zip archive stands for the one file in it."""
    if not is_archive(file := Path(path)):
        return file
    if len(names := files_in(file)) != 1:
        choice = names and f"{', '.join(names[:8])}: name one, as in {file / names[-1]}"
        raise PregroupError(f"{path} is a zip archive that holds {choice or 'no data'}")
    return Path(f"{file}/{names[0]}")


def _member(archive: Path, name: str) -> IO[bytes]:
    with zipfile.ZipFile(archive) as files:  # the member keeps the archive open
        try:
            return files.open(name)
        except KeyError:
            raise PregroupError(f"{archive} holds no {name}") from None
        except RuntimeError as error:  # a password, or a compression that Python lacks
            raise PregroupError(f"cannot read {name} in {archive}, so unzip it: {error}") from None


def read_text(path: FilePath, encoding: str = "utf-8") -> str:
    """A whole file, as `read_lines` reads it."""
    return "".join(f"{line}\n" for line in read_lines(path, encoding))


def read_text_or_conllu(path: FilePath, encoding: str = "utf-8") -> tuple[bool, Iterator[str]]:
    """Whether a file is CoNLL-U, by its name or by its first line that is no comment; and its lines."""
    lines = read_lines(path, encoding)
    if content_suffix(path) in (".conllu", ".conll", ".conllup", ".cupt"):
        return True, lines
    seen = []
    for line in islice(lines, _COMMENT_LINES):
        seen.append(line)
        if line.strip() and not line.startswith("#"):
            break
    return bool(seen) and (starts_conllu(seen[-1]) or any(map(plus_columns, seen))), chain(seen, lines)


def starts_conllu(line: str) -> bool:
    """Whether a line is the first word of a sentence in CoNLL-U."""
    return line.startswith(("1\t", "1-")) and line.rstrip().count("\t") == 9


def refuse_conllu(text: str) -> None:
    """Refuse a string of CoNLL-U, even one whose tabs became spaces, where text or a path is due."""
    if ("\t" in text or "\n" in text) and _CONLLU_WORD.search(text):
        raise PregroupError(
            "this string is CoNLL-U: read it with pregroup.read_conllu(io.StringIO(string)), "
            "or from a file (--file)"
        )


def plus_columns(line: str) -> list[str]:
    """The columns that a line names, if it is the first of a file in CoNLL-U Plus."""
    key, _, names = line.partition("=")
    return names.upper().split() if key.replace(" ", "").lower() == "#global.columns" else []


def suffix_of(path: FilePath) -> str:
    """A file's suffix in lower case, past that of its compression."""
    file = Path(os.fspath(path).lower())
    return Path(file.stem).suffix if file.suffix in _COMPRESSED else file.suffix


def content_suffix(path: FilePath) -> str:
    """The same, past a zip archive too."""
    return suffix_of(_unzipped(path))


_PLAIN_PUNCTUATION = str.maketrans("‘’‚“”„", "'''\"\"\"", "\ufeff\u200b\u00ad")


def tidy(text: str) -> str:
    """Text as a parser expects it: plain letters, composed accents, straight quotes and single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", plain_letters(text)).translate(_PLAIN_PUNCTUATION)
    return " ".join(text.split())


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that a terminal or a markup file shows them."""
    if text.isprintable():
        return text
    return "".join(ascii(character)[1:-1] if _controls(character) else character for character in text)


def _controls(character: str) -> bool:
    reorders_line = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return reorders_line or unicodedata.category(character) in ("Cc", "Cs", "Cn", "Zl", "Zp")
