"""A trained parser: from text, or from words, to trees."""

from __future__ import annotations

import functools
import heapq
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np

from pregroup import limits
from pregroup.errors import SetupError
from pregroup.syntax.block import Columns, Trees
from pregroup.syntax.parser.confidence import confidence
from pregroup.syntax.parser.decoding import Decoder, Parses
from pregroup.syntax.parser.description import ParserDescription
from pregroup.syntax.parser.foreign import Detector
from pregroup.syntax.parser.lemmas import Lemmatiser
from pregroup.syntax.parser.network import KINDS
from pregroup.syntax.parser.reader import Reader
from pregroup.syntax.parser.sentences import Stretch, lines
from pregroup.syntax.parser.tokeniser import Tokeniser, Words
from pregroup.syntax.tree import UNSPACED, Tree

Line: TypeAlias = Sequence[Stretch]

_MISC = (UNSPACED, "")


class Parser:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.description = ParserDescription.read(folder)
            self.network = KINDS[self.description.kind](folder)
        except SetupError:
            raise
        except Exception as error:  # ONNX Runtime and tokenizers raise plain exceptions.
            raise SetupError(
                f"the parser in {folder} cannot be read: {str(error).splitlines()[0]}"
            ) from error
        self.reader = Reader(self.network, self.description)
        self.decoder = Decoder(self.network, self.description.labels)
        self._detector = Detector(self.network.has) if self.description.language == "en" else None
        self._lemma = Lemmatiser(self.description.endings).lemma
        self._hints = {type: number for number, type in enumerate(self.description.labels.types, 1)}
        labels = self.description.labels
        self._tags = np.array([(label, *label.split(" ")) for label in labels.tags], object).T
        self._relations = np.array(labels.relations, object)

    def __reduce__(self) -> tuple[object, tuple[Path]]:
        return load_parser, (self.folder,)

    @functools.cached_property
    def tokeniser(self) -> Tokeniser:
        return Tokeniser(self.description.language, self.description.contractions)

    def lines(self, texts: Sequence[Words]) -> list[Line]:
        """Words that were each given as one sentence, divided only after full stops or for their length."""
        return list(map(list, lines(texts, self.reader, unmarked=False)))

    def line(self, words: Words) -> Line:
        return self.lines([words])[0]

    def sentences(self, words: Words) -> Iterator[Line]:
        """The sentences of running text. One that would pass the limit on words ends before it."""
        sentence: list[Stretch] = []
        for stretch in lines([words], self.reader, unmarked=True)[0] if words.texts else ():
            if sum(len(part.words.texts) for part in (*sentence, stretch)) > limits.SENTENCE_WORDS:
                yield sentence
                sentence = []
            sentence.append(stretch)
            if stretch.finished:
                yield sentence
                sentence = []

    def hinted(self, line: Line, types: Mapping[int, str]) -> Line:
        """The line as the network reads it when told some words' types, by id, or the whole's, under 0."""
        found, before = [], 0
        for stretch in line:
            texts = stretch.words.texts
            own = {id - before: type for id, type in types.items() if 0 <= id - before <= len(texts)}
            if before:
                # The network sees a later sentence alone, whose verb does not take the first one's wire.
                own = {id: type.replace("n.r s.r s", "n.r s") for id, type in own.items()}
            hints = {id: self._hints.get(type, 0) for id, type in own.items() if id or not before}
            found.append(stretch._replace(scores=self.reader.scores([texts], hints)[0]) if hints else stretch)
            before += len(texts)
        return found

    def attached(self, line: Line, heads: Mapping[int, int]) -> Line:
        """The line with no other choice of head for some words, by id. A stretch's root hangs outside it."""
        found, before = [], 0
        for stretch in line:
            size, arcs = len(stretch.words.texts), stretch.scores.arcs.copy()
            own = {
                id - before: head - before if 0 < head - before <= size else 0
                for id, head in heads.items()
                if 0 < id - before <= size
            }
            for id, head in own.items():
                while head in own:
                    head = own[head]
                if head:  # If it hung on the word, it now takes the word's place.
                    arcs[head] = np.logaddexp(arcs[head], arcs[head, id] + stretch.scores.arcs[id])
                    arcs[head, [head, id]] = -np.inf
            for id, head in own.items():
                arcs[id] = np.where(np.arange(size + 1) == head, 0, -np.inf)
            found.append(stretch._replace(scores=stretch.scores._replace(arcs=arcs)))
            before += size
        return found

    def chance(self, line: Line, tree: Tree) -> float:
        """The confidence that this line's own scores give to a tree that was found under others."""
        chance, before = float(not self._is_foreign(line)), 0
        for words, scores, _ in line:
            size = len(words.texts)
            arcs = [
                (token.head - before, token.relation) if 0 < token.head - before <= size else (0, "root")
                for token in tree.tokens[before : before + size]
            ]
            doubt = self.decoder.doubt(scores, [head for head, _ in arcs], [name for _, name in arcs])
            chance *= confidence(doubt, size, self.description.calibration)
            before += size
        return chance

    def best(self, block: Sequence[Line], texts: Sequence[str] | None = None) -> Sequence[Tree]:
        """Each line's likeliest tree. The root of each later stretch depends on the first, as `parataxis`."""
        if not block:
            return []
        parses = self.decoder.best([stretch.scores for line in block for stretch in line])
        return self._trees(block, parses, texts, list(map(self._is_foreign, block)))

    def trees(self, line: Line, text: str) -> Iterator[tuple[float, Tree]]:
        """Trees, likeliest first, with their cost beyond the first. They vary in one stretch at a time."""
        searches = [self.decoder.parses(stretch.scores) for stretch in line]
        best = list(map(next, searches))
        is_foreign = self._is_foreign(line)

        def variants(place: int) -> Iterator[tuple[float, list[Parses]]]:
            for parse in searches[place]:
                yield parse.costs[0] - best[place].costs[0], [*best[:place], parse, *best[place + 1 :]]

        later = heapq.merge(*map(variants, range(len(line))), key=lambda variant: variant[0])
        for extra, parses in itertools.chain([(0.0, best)], later):
            yield extra, self._trees([line], Parses.joined(parses), [text], [is_foreign])[0]

    def _is_foreign(self, line: Line) -> bool:
        """The network may be as sure of a foreign sentence as of an English one."""
        return bool(self._detector and any(self._detector.objects(part.words) for part in line))

    def _trees(
        self, block: Sequence[Line], parses: Parses, texts: Sequence[str] | None, are_foreign: Sequence[bool]
    ) -> Trees:
        words: list[str] = []
        notes: list[str] = []
        labels, tags, features = self._tags[:, parses.tags].tolist()
        heads, relations = parses.heads.tolist(), self._relations[parses.relations].tolist()
        calibration = itertools.repeat(self.description.calibration)
        chances = map(confidence, parses.doubts.tolist(), parses.sizes.tolist(), calibration)
        lengths, sure = [], []
        for line, is_foreign in zip(block, are_foreign, strict=True):
            first = len(words)
            for (own, spaces, _), _, _ in line:
                if before := len(words) - first:
                    root = heads.index(0, first) - first + 1
                    for at in range(len(words), len(words) + len(own)):
                        if not heads[at]:
                            relations[at] = "punct" if tags[at] == "PUNCT" else "parataxis"
                        heads[at] = heads[at] + before if heads[at] else root
                words += own
                notes += map(_MISC.__getitem__, spaces)
            notes[-1] = ""
            lengths.append(len(words) - first)
            sure.append(math.prod(itertools.islice(chances, len(line))) * (not is_foreign))
        columns = Columns(
            words, list(map(self._lemma, words, labels)), tags, heads, relations, features, notes
        )
        texts = texts or list(map(_text, block))
        return Trees(columns, lengths, text=texts.__getitem__, confidence=sure.__getitem__)


def _text(line: Line) -> str:
    return "".join(words.text + " " * words.spaces[-1] for words, _, _ in line).rstrip()


@functools.cache
def load_parser(folder: Path) -> Parser:
    return Parser(folder)
