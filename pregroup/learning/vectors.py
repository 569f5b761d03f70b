"""Vectors made elsewhere: the downloads of word2vec, GloVe and fastText, and spaCy pipelines."""

from __future__ import annotations

import importlib.util
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from lexicon.keys import fold, key_of
from lexicon.vocabulary import Vocabulary
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, files_in, is_archive, open_bytes, read_lines, suffix_of
from pregroup.learning.corpus import Corpus
from pregroup.syntax.pipeline import load_pipeline

_NUMBER = re.compile(r"[-+−]?((\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
_HEADER = re.compile(r"\s*(\d{1,12})\s+(\d{1,12})\s*")
_PLAIN_NUMBERS = str.maketrans(",−", ".-")
_FASTTEXT_MODEL = (793712314).to_bytes(4, "little")
_LONGEST_WORD = 10_000
_BLOCK = 2**20


def import_vectors(corpus: Corpus, source: str) -> tuple[Vocabulary, np.ndarray]:
    """The corpus's words that have vectors, then the source's first words, up to the vocabulary's size."""
    settings = corpus.settings
    if Path(source).is_dir() or (
        source.isidentifier() and not Path(source).exists() and importlib.util.find_spec(source)
    ):
        entries: Iterator[tuple[str, np.ndarray]] = _pipeline_vectors(source, corpus.vocabulary.words)
    else:
        # A wrong name or format should be known before the corpus is counted.
        rows = read_vectors(source, settings.encoding)
        entries = chain(list(islice(rows, 1)), rows)
    counted = corpus.vocabulary
    found: dict[str, tuple[int, np.ndarray]] = {}
    for word, vector in entries:
        key = key_of(word, settings.language)
        # The key's own vector is best, then its vector in another case, then that of any other form.
        distance = (word != key) + (fold(word) != key)
        if key in found:
            if distance < found[key][0]:
                found[key] = distance, vector
        elif key in counted.rows or len(found) < settings.vocabulary:
            found[key] = distance, vector
    words = [word for word in counted.words if word in found]
    if not words:
        raise PregroupError(f"{source} has no vector for any of the corpus's commonest words")
    words += [word for word in found if word not in counted.rows][: max(settings.vocabulary - len(words), 0)]
    counts = np.array([corpus.word_counts[word] for word in words], np.int64)
    vectors = np.array([found[word][1] for word in words], np.float32)
    return Vocabulary(words, counts, counted.total, settings.language), vectors


def read_vectors(path: FilePath, encoding: str = "utf-8") -> Iterator[tuple[str, np.ndarray]]:
    """Yield each word of a file, with its vector."""
    if is_archive(Path(path)):
        path = _vectors_in(Path(path))
    return _binary_vectors(path) if suffix_of(path) == ".bin" else _text_vectors(path, encoding)


def _vectors_in(archive: Path) -> Path:
    """The file of vectors in an archive. Text is preferred: beside it, fastText's .bin is a whole model."""
    names = files_in(archive)
    for suffix in (".vec", ".txt", ".bin"):
        found = [name for name in names if name.lower().endswith(suffix)]
        if len(found) > 1:
            raise PregroupError(
                f"{archive} holds {', '.join(found[:8])}: name one, as in {archive / found[-1]}"
            )
        if found:
            return archive / found[0]
    raise PregroupError(f"{archive} holds no .vec, .txt or .bin file")


def _binary_vectors(path: FilePath) -> Iterator[tuple[str, np.ndarray]]:
    """word2vec's format: a line with the two sizes, then each word, a space and its float32 numbers."""
    with open_bytes(path) as stream:
        first = stream.readline(100)
        if first.startswith(_FASTTEXT_MODEL):
            raise PregroupError(f"{path} is a whole fastText model: give the .vec file published beside it")
        header = _HEADER.fullmatch(first.decode("latin-1"))
        if not header or not 0 < 4 * int(header[2]) <= _BLOCK:
            raise PregroupError(f"{path} is named as word2vec's binary format, and does not begin as one")
        promised, dimension = map(int, header.groups())
        data, start = b"", 0
        for row in range(promised):
            if len(data) - start < _LONGEST_WORD + 4 * dimension:
                data, start = data[start:] + stream.read(_BLOCK + _LONGEST_WORD), 0
            space = data.find(b" ", start, start + _LONGEST_WORD)
            if space < 0 or space + 4 * dimension >= len(data):
                raise PregroupError(
                    f"{path} has {row:,} vectors, and its header says {promised:,}: is it cut short?"
                )
            # word2vec cuts a long word at a fixed byte, which may be inside a letter.
            word = unicodedata.normalize("NFC", data[start:space].lstrip(b"\n").decode(errors="replace"))
            vector = np.frombuffer(data, "<f4", dimension, space + 1).copy()
            if not np.isfinite(vector).all():
                raise PregroupError(f"{path}, vector {row + 1}: a number is not finite")
            if not row and re.fullmatch(rb"[-+.,e\d\s]{8,}", data[space + 1 : space + 1 + 4 * dimension]):
                raise PregroupError(f"{path} is named as a binary file, and holds text: end its name in .vec")
            start = space + 1 + 4 * dimension
            yield word, vector
        if (data[start:] + stream.read(2)).strip():
            raise PregroupError(f"{path} has more than the {promised:,} vectors that its header says")


def _text_vectors(path: FilePath, encoding: str) -> Iterator[tuple[str, np.ndarray]]:
    """A word and its numbers on each line, under any title."""
    promised, dimension, rows = None, 0, 0
    for number, line in enumerate(read_lines(path, encoding), 1):
        fields = _fields(line)
        if not dimension:
            if header := _HEADER.fullmatch(line):
                promised, dimension = map(int, header.groups())
                continue
            # A title may hold a year. A line with more numbers is the first vector, sound or not.
            numeric = [place for place, field in enumerate(fields) if place and _NUMBER.fullmatch(field)]
            dimension = len(fields) - numeric[0] if len(numeric) > 1 else 0
        if not (dimension and fields):
            continue
        rows += 1
        # Published files have words with spaces in them, and words that are a rare kind of space.
        word = fields[:-dimension]
        if len(fields) == dimension and line[0].isspace() and _NUMBER.fullmatch(fields[0]):
            continue
        if not word or (len(word) > 1 and _NUMBER.fullmatch(word[-1])):
            raise PregroupError(
                f"{path}, line {number}: expected a word and {dimension} numbers, not {len(fields) - 1}"
            )
        yield " ".join(word), _numbers(fields[-dimension:], f"{path}, line {number}")
    if not rows:
        raise PregroupError(
            f"{path} holds no vectors: each line needs a word and its numbers, with spaces between"
        )
    if promised is not None and promised != rows:
        raise PregroupError(
            f"{path} has {rows:,} vectors, and its header says {promised:,}: is it cut short?"
        )


def _fields(line: str) -> list[str]:
    """Fields have spaces between them, or semicolons as a spreadsheet saves them.

    The word ends at a plain space or a tab: one that does not break is part of it.
    """
    word, *numbers = re.split(r"[ \t]", line.strip(), maxsplit=1)
    return [word.strip(), *numbers[0].split()] if numbers else word.replace(";", " ").split()


def _numbers(fields: list[str], place: str) -> np.ndarray:
    text = " ".join(fields)
    if "," in text or "−" in text:
        fields = text.translate(_PLAIN_NUMBERS).split()
    try:
        with np.errstate(over="ignore"):
            vector = np.array(fields, np.float32)
    except ValueError as error:
        raise PregroupError(f"{place}: {str(error)[:80]}") from None
    if not np.isfinite(vector).all():
        raise PregroupError(f"{place}: a number is not finite")
    return vector


def _pipeline_vectors(name: str, words: Sequence[str]) -> Iterator[tuple[str, np.ndarray]]:
    vocab = load_pipeline(name).vocab
    if not vocab.vectors.size:
        raise PregroupError(f"the spaCy pipeline {name} has no word vectors: try one such as en_core_web_lg")
    # Floret vectors are made from a word's letters, so they have no list of words.
    listed = (
        [vocab.strings[key] for key in vocab.vectors if key in vocab.strings]
        if vocab.vectors.mode == "default"
        else words
    )
    return ((word, vocab.get_vector(word)) for word in listed)
