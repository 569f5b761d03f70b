"""A trained parser: from text, or from words, to trees."""

from __future__ import annotations

import functools
import heapq
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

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
from pregroup.syntax.parser.sentences import Stretch, lines, plain_parts
from pregroup.syntax.parser.tokeniser import Tokeniser, Words
from pregroup.syntax.tree import UNSPACED, Tree

Line: TypeAlias = Sequence[Stretch]

_MISC = (UNSPACED, "")
# So many sentences, or paragraphs, fill the fast network's batches. A word's scores take 2 or 3 kB.
_TOGETHER, _PARAGRAPHS, _WORDS_HELD = 256, 64, 5_000


class _Parsed(NamedTuple):
    """A stretch's words, a row each of their heads, relations and tags, and the chance that all are right."""

    words: Words
    rows: np.ndarray
    chance: float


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
        return self._by_parts(texts, self._stretches)

    def line(self, words: Words) -> Line:
        return self.lines([words])[0]

    def read(self, texts: Sequence[Words], spelled: Sequence[str]) -> Sequence[Tree]:
        """What `best` makes of their `lines`. Scores are large, so only a few sentences' are held at once."""
        return self._trees(self._by_parts(texts, lambda some: self._decoded(self._stretches(some))), spelled)

    def sentences(self, paragraphs: Iterable[Words]) -> Iterator[Line]:
        """The sentences of running text. One that would pass the limit on words ends before it.

        A paragraph is read whole, since the network then finds more of the ends that no stop marks.
        """
        rest = (words for words in paragraphs if words.texts)
        sentence: list[Stretch] = []
        while some := list(itertools.islice(rest, _PARAGRAPHS)):
            for stretch in itertools.chain(*lines(some, self.reader, unmarked=True)):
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

    def best(self, block: Iterable[Line], texts: Sequence[str] | None = None) -> Sequence[Tree]:
        """Each line's likeliest tree. The root of each later stretch depends on the first, as `parataxis`."""
        parsed = [line for some in _in_groups(block) for line in self._decoded(some)]
        return self._trees(parsed, texts or list(map(_text, parsed)))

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
            yield extra, self._trees([self._labelled(line, Parses.joined(parses))], [text], [is_foreign])[0]

    def _stretches(self, parts: Sequence[Words]) -> list[Line]:
        return list(map(list, lines(parts, self.reader, unmarked=False)))

    def _by_parts(self, texts: Sequence[Words], read: Callable[[list[Words]], Iterable[Any]]) -> list[Any]:
        """For each text, the lists that its parts give, joined. Parts of like length are read together."""
        parts = list(enumerate(texts))
        if self.description.language == "en":
            parts = [(row, part) for row, words in parts for part in plain_parts(words)]
        order = sorted(range(len(parts)), key=lambda at: len(parts[at][1].texts))
        found: dict[int, Any] = {}
        for start in range(0, len(order), _TOGETHER):
            places = order[start : start + _TOGETHER]
            found.update(zip(places, read([parts[at][1] for at in places]), strict=True))
        joined: list[list[Any]] = [[] for _ in texts]
        for at, (row, _) in enumerate(parts):
            joined[row] += found[at]
        return joined

    def _decoded(self, block: Sequence[Line]) -> list[list[_Parsed]]:
        stretches = [stretch for line in block for stretch in line]
        found = iter(self._labelled(stretches, self.decoder.best([each.scores for each in stretches])))
        return [list(itertools.islice(found, len(line))) for line in block]

    def _labelled(self, stretches: Sequence[Stretch], parses: Parses) -> list[_Parsed]:
        rows = np.stack([parses.heads, parses.relations, parses.tags])
        found, start = [], 0
        for (words, _, _), doubt in zip(stretches, parses.doubts.tolist(), strict=True):
            chance = confidence(doubt, size := len(words.texts), self.description.calibration)
            found.append(_Parsed(words, rows[:, start : (start := start + size)], chance))
        return found

    def _is_foreign(self, line: Line | Sequence[_Parsed]) -> bool:
        """The network may be as sure of a foreign sentence as of an English one."""
        return bool(self._detector and any(self._detector.objects(part.words) for part in line))

    def _trees(
        self, block: Sequence[Sequence[_Parsed]], texts: Sequence[str], are_foreign: Sequence[bool] = ()
    ) -> Sequence[Tree]:
        if not block:
            return []
        words: list[str] = []
        notes: list[str] = []
        rows = np.concatenate([part.rows for line in block for part in line], axis=1)
        labels, tags, features = self._tags[:, rows[2]].tolist()
        heads, relations = rows[0].tolist(), self._relations[rows[1]].tolist()
        lengths, sure = [], []
        for line, is_foreign in zip(block, are_foreign or map(self._is_foreign, block), strict=True):
            first, chance = len(words), float(not is_foreign)
            for (own, spaces, _), _, own_chance in line:
                if before := len(words) - first:
                    root = heads.index(0, first) - first + 1
                    for at in range(len(words), len(words) + len(own)):
                        if not heads[at]:
                            relations[at] = "punct" if tags[at] == "PUNCT" else "parataxis"
                        heads[at] = heads[at] + before if heads[at] else root
                words += own
                notes += map(_MISC.__getitem__, spaces)
                chance *= own_chance
            notes[-1] = ""
            lengths.append(len(words) - first)
            sure.append(chance)
        columns = Columns(
            words, list(map(self._lemma, words, labels)), tags, heads, relations, features, notes
        )
        return Trees(columns, lengths, text=texts.__getitem__, confidence=sure.__getitem__)


def _in_groups(block: Iterable[Line]) -> Iterator[list[Line]]:
    """Lines that are still to be read then hold few scores at once, however long they are."""
    some, words = [], 0
    for line in block:
        some.append(line)
        words += sum(len(stretch.words.texts) for stretch in line)
        if words >= _WORDS_HELD:
            yield some
            some, words = [], 0
    if some:
        yield some


def _text(line: Sequence[_Parsed]) -> str:
    return "".join(words.text + " " * words.spaces[-1] for words, _, _ in line).rstrip()


@functools.cache
def load_parser(folder: Path) -> Parser:
    return Parser(folder)
