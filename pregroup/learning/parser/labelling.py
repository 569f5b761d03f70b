"""More trees, from raw text: its sentences as a larger parser reads them."""

from __future__ import annotations

import itertools
import logging
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lexicon.atomic import replacing_file
from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, read_lines, tidy
from pregroup.learning.cache import Cache, digest
from pregroup.learning.parser.examples import Example
from pregroup.learning.parser.scored import packed, taught, unpacked
from pregroup.learning.shards import split_sentences
from pregroup.syntax.conllu import read_conllu, to_conllu
from pregroup.syntax.parser.foreign import one_notice
from pregroup.syntax.parser.parser import Parser
from pregroup.syntax.parser.sentences import Stretch
from pregroup.syntax.tree import Tree

_log = logging.getLogger(__name__)
_SHORTEST, _LONGEST = 3, 45
_PART_WORDS = 50_000
# Languages that put no spaces between words, nor after a stop.
_UNSPACED = ("ja", "th", "zh")
_UNSPACED_SENTENCE = re.compile(r"[^。？！]+[。？！」』”）]*")


def _sentences(files: Sequence[FilePath], teacher: Parser) -> Iterator[tuple[str, int]]:
    """Each file's sentences in turn, so that a small file is used whole and early, and their lengths."""
    is_spaced = teacher.description.language not in _UNSPACED

    def split(line: str) -> Iterable[str]:
        return split_sentences(tidy(line)) if is_spaced else map(tidy, _UNSPACED_SENTENCE.findall(line))

    streams = [itertools.chain.from_iterable(map(split, read_lines(file))) for file in files]
    for text in itertools.chain.from_iterable(itertools.zip_longest(*streams, fillvalue="")):
        if len(text) < 1_000:
            size = len(text.split() if is_spaced else teacher.tokeniser(text).texts)
            if _SHORTEST <= size <= _LONGEST:
                yield text, size


def _parts(files: Sequence[FilePath], words: int, teacher: Parser) -> Iterator[list[str]]:
    """The sentences of about so many words."""
    sentences = _sentences(files, teacher)
    for number in range(math.ceil(words / _PART_WORDS)):
        part, left = [], min(words, _PART_WORDS)
        for text, size in sentences:
            part.append(text)
            if (left := left - size) <= 0:
                break
        if part:
            yield part
        elif not number:
            raise PregroupError(f"--text has no sentence of {_SHORTEST} to {_LONGEST} words for the teacher")


def label(files: Sequence[FilePath], words: int, teacher: Parser, folder: Path) -> list[Tree]:
    """The teacher's trees of about so many words. The folder keeps them, in parts that are made once."""
    trees: list[Tree] = []
    for number, texts in enumerate(_parts(files, words, teacher)):
        path = folder / f"text-{number:03}.conllu"
        if not path.exists():
            with replacing_file(path) as draft:
                draft.write_text("".join(map(to_conllu, _parsed(texts, teacher))), "utf-8")
            _log.info("labelled %s", path.name)
        trees += read_conllu(path)
    return trees


@one_notice()
def score(files: Sequence[FilePath], words: int, teacher: Parser, folder: Path) -> list[Example]:
    """Like `label`, with the teacher's chances. A part is named after its text and its teacher."""
    cache = Cache(folder)
    found: list[Example] = []
    for number, texts in enumerate(_parts(files, words, teacher), 1):
        name = "scored/" + digest(teacher.description.digest, *texts)
        if cache.read(name) is None:
            cache.write(name, packed(taught(texts, teacher)))
            _log.info("scored part %d", number)
        found += unpacked(cache[name])
    return found


def _parsed(texts: Iterable[str], teacher: Parser) -> Iterator[Tree]:
    """Each text as one sentence, since the teacher has not learned where they end."""
    for text in texts:
        words = teacher.tokeniser(text).with_own_full_stop()
        if teacher.network.room(words.texts) == len(words.texts):
            yield from teacher.best([[Stretch(words, teacher.network.scores([words.texts])[0])]], [text])
