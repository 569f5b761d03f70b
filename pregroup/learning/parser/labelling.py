"""More trees, from raw text: the sentences that a first parser doubts, as a larger one parses them."""

from __future__ import annotations

import itertools
import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lexicon.atomic import replacing_file
from pregroup.io.textfiles import FilePath, read_lines, tidy
from pregroup.learning.shards import split_sentences
from pregroup.syntax.conllu import read_conllu, to_conllu
from pregroup.syntax.parser.parser import Parser
from pregroup.syntax.tree import Tree

_log = logging.getLogger(__name__)
_SHORTEST, _LONGEST = 3, 45
_PART_WORDS = 50_000
# Of this many sentences, the half that the first parser doubts most is kept.
_COMPARED = 500


def _sentences(files: Sequence[FilePath]) -> Iterator[str]:
    """Each file's sentences in turn, so that a small file is used whole and early."""
    streams = [(text for line in read_lines(file) for text in split_sentences(tidy(line))) for file in files]
    for texts in itertools.zip_longest(*streams, fillvalue=""):
        yield from (
            text for text in texts if _SHORTEST <= len(text.split()) <= _LONGEST and len(text) < 1_000
        )


def _parts(texts: Iterable[str], words: int) -> Iterator[list[str]]:
    part: list[str] = []
    size = 0
    for text in texts:
        part.append(text)
        size += len(text.split())
        if size >= words:
            yield part
            part, size = [], 0
    if part:
        yield part


def _doubted(texts: list[str], parser: Parser) -> Iterator[str]:
    def doubt(text: str) -> float:
        words = parser.tokeniser(text)
        doubts = (next(parser.decoder.parses(stretch.scores)).doubt for stretch in parser.line(words))
        return sum(doubts) / len(words.texts)

    for start in range(0, len(texts), _COMPARED):
        group = sorted(texts[start : start + _COMPARED], key=doubt)
        yield from group[len(group) // 2 :]


def choose(files: Sequence[FilePath], words: int, parser: Parser, folder: Path) -> list[Path]:
    """Files that hold about so many words of the text, a sentence a line. Those already there are kept."""
    parts = _parts(_sentences(files), 2 * min(words, _PART_WORDS))
    paths = []
    for number, texts in enumerate(itertools.islice(parts, -(-words // _PART_WORDS))):
        paths.append(folder / f"text-{number:03}.txt")
        if not paths[-1].exists():
            with replacing_file(paths[-1]) as draft:
                draft.write_text("\n".join(_doubted(texts, parser)), "utf-8")
            _log.info("chose the sentences of %s", paths[-1].name)
    return paths


def label(paths: Sequence[Path], teacher: Parser) -> list[Tree]:
    """The teacher's trees of each file's lines. They are kept beside the file."""
    trees: list[Tree] = []
    for path in paths:
        labelled = path.with_suffix(".conllu")
        if not labelled.exists():
            with replacing_file(labelled) as draft, draft.open("w", encoding="utf-8") as stream:
                for text in map(tidy, read_lines(path)):
                    words = teacher.tokeniser(text).with_own_full_stop()
                    # The teacher has not learned where sentences end.
                    stream.write(to_conllu(teacher.tree([teacher.whole(words)], text)))
            _log.info("labelled %s", path.name)
        trees += read_conllu(labelled)
    return trees
