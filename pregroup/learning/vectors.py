"""Vectors made elsewhere: word2vec and GloVe text files, and spaCy pipelines."""

from __future__ import annotations

import importlib.util
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from lexicon.keys import fold, key_of
from lexicon.vocabulary import Vocabulary
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, read_lines
from pregroup.learning.corpus import Corpus
from pregroup.syntax.pipeline import load_pipeline

_NUMBER = re.compile(r"[-+−]?((\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
_HEADER = re.compile(r"\s*(\d{1,12})\s+(\d{1,12})\s*")
_PLAIN_NUMBERS = str.maketrans(",−", ".-")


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
    """Yield the rows of a text file with a word and its numbers on each line, under any title."""
    if ".bin" in Path(path).suffixes:
        raise PregroupError(f"{path} is named as a binary file: save the vectors in word2vec's text format")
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
    """Fields have spaces between them, or semicolons as a spreadsheet saves them."""
    fields = line.split()
    return fields[0].replace(";", " ").split() if len(fields) == 1 else fields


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
