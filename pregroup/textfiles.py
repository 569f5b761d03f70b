"""The one way in for users' text files."""

import codecs
import os
import sys
import unicodedata
import zlib
from collections.abc import Iterator
from gzip import BadGzipFile
from lzma import LZMAError
from pathlib import Path
from typing import TypeAlias

from pregroup.errors import PregroupError

FilePath: TypeAlias = str | os.PathLike[str]


def read_lines(path: FilePath, encoding: str = "utf-8") -> Iterator[str]:
    """Yield the lines of a plain or compressed file, or of standard input for `-`.

    Lines come without their endings or a byte-order mark, and with accents composed.
    """
    import smart_open

    try:
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    except LookupError:
        raise PregroupError(f"--encoding {encoding!r} is not a known encoding") from None
    wrong_encoding = PregroupError(
        f"{path} is not {encoding} text: name its encoding with --encoding (such as cp1252 or utf-16)"
    )
    # An absolute path, because smart_open would take a name such as "http:x" for an address.
    with (
        open(sys.stdin.fileno(), encoding=codec, closefd=False)
        if path == "-"
        else smart_open.open(Path(path).absolute(), encoding=codec)
    ) as lines:
        try:
            for line in lines:
                if "\0" in line:
                    raise wrong_encoding
                yield unicodedata.normalize("NFC", line.rstrip("\n"))
        except UnicodeError:
            raise wrong_encoding from None
        except (EOFError, BadGzipFile, LZMAError, zlib.error) as error:
            raise PregroupError(f"{path} is cut short or damaged: {error}") from None


def read_text(path: FilePath, encoding: str = "utf-8") -> str:
    """A whole file, as `read_lines` reads it."""
    return "".join(f"{line}\n" for line in read_lines(path, encoding))


_PLAIN_PUNCTUATION = str.maketrans("‘’‚“”„", "'''\"\"\"", "\ufeff\u200b\u00ad")


def tidy(text: str) -> str:
    """Text as a parser expects it: composed accents, straight quotes and single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_PLAIN_PUNCTUATION)
    return " ".join(text.split())


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that a terminal or a markup file shows them."""
    if text.isprintable():
        return text
    return "".join(ascii(character)[1:-1] if _controls(character) else character for character in text)


def _controls(character: str) -> bool:
    reorders_line = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return reorders_line or unicodedata.category(character) in ("Cc", "Cs", "Cn", "Zl", "Zp")
