"""A trained parser: from text, or from words, to trees."""

from __future__ import annotations

import functools
import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pregroup import limits
from pregroup.errors import SetupError
from pregroup.syntax.parser.confidence import confidence
from pregroup.syntax.parser.decoding import Decoder, Parse
from pregroup.syntax.parser.description import ParserDescription
from pregroup.syntax.parser.foreign import Detector
from pregroup.syntax.parser.lemmas import Lemmatiser
from pregroup.syntax.parser.network import ExportedNetwork
from pregroup.syntax.parser.sentences import Stretch, stretches
from pregroup.syntax.parser.tokeniser import Tokeniser, Words
from pregroup.syntax.tree import Token, Tree, spelled

_MISC = ("SpaceAfter=No", "")


class Parser:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.description = ParserDescription.read(folder)
            self.network = ExportedNetwork(folder)
        except SetupError:
            raise
        except Exception as error:  # ONNX Runtime and tokenizers raise plain exceptions.
            raise SetupError(
                f"the parser in {folder} cannot be read: {str(error).splitlines()[0]}"
            ) from error
        self.decoder = Decoder(self.network, self.description.labels)
        self._detector = Detector(self.network.pieces) if self.description.language == "en" else None
        self._lemma = Lemmatiser(self.description.endings).lemma
        self._hints = {type: number for number, type in enumerate(self.description.labels.types, 1)}
        self._tags = {label: label.split(" ") for label in self.description.labels.tags}

    def __reduce__(self) -> tuple[object, tuple[Path]]:
        return load_parser, (self.folder,)

    @functools.cached_property
    def tokeniser(self) -> Tokeniser:
        return Tokeniser(self.description.language, self.description.contractions)

    def line(self, words: Words) -> list[Stretch]:
        """Words that were given as one sentence, divided only after full stops or for their length."""
        return list(stretches(words, self.network, unmarked=False))

    def sentences(self, words: Words) -> Iterator[list[Stretch]]:
        """The sentences of running text. One that would pass the limit on words ends before it."""
        sentence: list[Stretch] = []
        for stretch in stretches(words, self.network, unmarked=True):
            if sum(len(part.words.texts) for part in (*sentence, stretch)) > limits.SENTENCE_WORDS:
                yield sentence
                sentence = []
            sentence.append(stretch)
            if stretch.finished:
                yield sentence
                sentence = []

    def hinted(self, line: Sequence[Stretch], types: Mapping[int, str]) -> list[Stretch]:
        """The line as the network reads it when told some words' types, by id, or the whole's, under 0."""
        found, before = [], 0
        for stretch in line:
            texts = stretch.words.texts
            own = {id - before: type for id, type in types.items() if 0 <= id - before <= len(texts)}
            if before:
                # The network sees a later sentence alone, whose verb does not take the first one's wire.
                own = {id: type.replace("n.r s.r s", "n.r s") for id, type in own.items()}
            hints = {id: self._hints.get(type, 0) for id, type in own.items() if id or not before}
            found.append(stretch._replace(scores=self.network.scores(texts, hints)) if hints else stretch)
            before += len(texts)
        return found

    def tree(self, line: Sequence[Stretch], text: str | None = None) -> Tree:
        """The likeliest tree. The root of each later stretch depends on the first, as `parataxis`."""
        return next(self.trees(line, text))[1]

    def trees(self, line: Sequence[Stretch], text: str | None = None) -> Iterator[tuple[float, Tree]]:
        """Trees, likeliest first, with their cost beyond the first. They vary in one stretch at a time."""
        searches = [self.decoder.parses(stretch.scores) for stretch in line]
        best = list(map(next, searches))
        # The network may be as sure of a foreign sentence as of an English one.
        is_foreign = bool(self._detector and any(self._detector.objects(part.words) for part in line))
        yield 0.0, self._joined(line, best, text, is_foreign)

        def variants(place: int) -> Iterator[tuple[float, list[Parse]]]:
            for parse in searches[place]:
                yield parse.cost - best[place].cost, [*best[:place], parse, *best[place + 1 :]]

        for extra, parses in heapq.merge(*map(variants, range(len(line))), key=lambda variant: variant[0]):
            yield extra, self._joined(line, parses, text, is_foreign)

    def _joined(
        self, line: Sequence[Stretch], parses: Sequence[Parse], text: str | None, is_foreign: bool
    ) -> Tree:
        tokens: list[Token] = []
        root = 0
        for (words, _, _), parse in zip(line, parses, strict=True):
            before = len(tokens)
            rows = zip(words.texts, words.spaces, parse.heads, parse.relations, parse.tags, strict=True)
            for id, (word, space, head, relation, label) in enumerate(rows, before + 1):
                tag, features = self._tags[label]
                if head:
                    head += before
                elif root:
                    head, relation = root, "punct" if tag == "PUNCT" else "parataxis"
                else:
                    root = id
                fields = id, word, self._lemma(word, label), tag, head, relation, features, _MISC[space]
                tokens.append(tuple.__new__(Token, fields))
        tokens[-1] = tokens[-1]._replace(misc="")
        sure = math.prod(confidence(parse, self.description.calibration) for parse in parses)
        return Tree(
            tuple(tokens), spelled(tokens) if text is None else text, confidence=0.0 if is_foreign else sure
        )


@functools.cache
def load_parser(folder: Path) -> Parser:
    return Parser(folder)
