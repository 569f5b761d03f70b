"""A story and its question as the learned gates read them: events, each with a port for each wire."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pregroup import limits
from pregroup.analysis import analyse
from pregroup.analysis.coreference import resolve
from pregroup.errors import PregroupError
from pregroup.syntax.pipeline import Pipeline
from pregroup.syntax.tree import Tree
from pregroup.texts.circuit import Box, Frame, roles_of
from pregroup.texts.descriptions import UNMARKED
from pregroup.texts.naming import with_whole_names
from pregroup.texts.text import Text, boxes_of, check_length, trees_of
from pregroup.texts.wires import Wires

# A stop between a capital and a word too long to be a title is taken to end a sentence, so that stories can
# share their parses. The parser divides what is left. Of 3,576 treebank sentences this cuts 2 in two, and
# the rule by which a corpus is split cuts 39.
_SURE_END = re.compile(r"(?<=\b[a-z]{4}[.?!])\s+(?=[A-Z])|(?<=[a-z]{5}[.?!])\s+(?=[A-Z])|(?<=[.?!])\s*\n")
WORD = "with "
_REMEMBERED = 20_000


class Port(NamedTuple):
    """Where a wire meets a box. `features` name the box, the wire's role, and the words of its event."""

    wire: int
    features: tuple[str, ...]


Event = tuple[Port, ...]


class Scene(NamedTuple):
    """Each wire has a name, and a noun in lower case. An event is a box that is in no frame."""

    names: tuple[str, ...]
    nouns: tuple[str, ...]
    story: tuple[Event, ...]
    question: Event


class Reader:
    """Parses and analyses each distinct sentence once."""

    def __init__(self, pipeline: Pipeline = None) -> None:
        self._pipeline = pipeline
        self._parsed = lru_cache(_REMEMBERED)(lambda piece: trees_of([piece], pipeline))
        self._analysed = lru_cache(_REMEMBERED)(analyse)
        self._named = lru_cache(_REMEMBERED)(with_whole_names)

    def __reduce__(self) -> tuple[type[Reader], tuple[Pipeline]]:
        return Reader, (self._pipeline,)

    def scene(self, story: Any, question: Any) -> Scene:
        told, asked = self._trees(story, "story"), self._trees(question, "question")
        trees = [*map(self._named, told + asked)]
        check_length(sum(len(tree.tokens) for tree in trees))
        coreference = resolve(trees)
        wires = Wires(coreference)
        sentences = boxes_of(map(self._analysed, trees), wires)
        nouns = [name.lower() for name in wires.names]
        for wire, entity in enumerate(coreference.entities):
            sentence, token = entity.mentions[0]
            if (head := trees[sentence].token(token)).tag == "NOUN":
                nouns[wire] = head.lemma.lower()
        events = [_event([box], nouns, True) for boxes in sentences[: len(told)] for box in boxes]
        ports = _event([box for boxes in sentences[len(told) :] for box in boxes], nouns, False)
        ports = _with_wording(ports, asked, wires.names, nouns, {port.wire for e in events for port in e})
        if not nouns:
            raise PregroupError("the story and its question mention nothing")
        if len(nouns) > limits.STORY_WIRES:
            raise PregroupError(
                f"a story may have {limits.STORY_WIRES} wires at most, and this has {len(nouns):,}"
            )
        return Scene(
            (*wires.names, *nouns[len(wires.names) :]), tuple(nouns), tuple(filter(None, events)), ports
        )

    def _trees(self, source: Any, what: str) -> list[Tree]:
        if isinstance(source, Text):
            return list(source.trees)
        items = source if isinstance(source, list | tuple) else [source]
        trees: list[Tree] = []
        for item in items:
            if isinstance(item, str):
                pieces = filter(None, map(str.strip, _SURE_END.split(item)))
                trees += (tree for piece in pieces for tree in self._parsed(piece))
            else:
                trees += trees_of(item, self._pipeline)
        if not trees:
            raise PregroupError(f"the {what} is empty")
        return trees


def _event(boxes: Sequence[Box], nouns: list[str], told: bool) -> Event:
    """A story's word on one wire alone, as in "Rex is a dog", joins it to the wire of that word."""
    found = list(_ports(boxes, (), nouns))
    if told and len(found) == 1:
        path = found[0][1]
        if path[-1] not in nouns:
            nouns.append(path[-1])
        found = [
            (found[0][0], (*path[:-1], "is"), "subject"),
            (nouns.index(path[-1]), (*path[:-1], "is"), "word"),
        ]
    words = dict.fromkeys(WORD + word for _, path, _ in found for word in path)
    features: dict[int, dict[str, None]] = {}
    for wire, path, role in found:
        own = (role, f"{role} of {path[-1]}", *(f"under {word}" for word in path[:-1]))
        features[wire] = features.get(wire, words) | dict.fromkeys(own)
    return tuple(Port(wire, tuple(names)) for wire, names in features.items())


def _with_wording(
    question: Event, trees: list[Tree], names: list[str], nouns: list[str], told: set[int]
) -> Event:
    """Add what a question's words alone show, since parsers do worse on questions than on statements.

    Each word that names a wire of the story marks it with the words beside it, and with the rest.
    """
    known = {
        word: wire for wire in sorted(told) for word in (nouns[wire], *map(str.lower, names[wire : wire + 1]))
    }
    tokens = [token for tree in trees for token in tree.tokens if token.tag != "DET" or token.lemma != "the"]
    found = [known.get(token.text.lower(), known.get(token.lemma.lower())) for token in tokens]
    plain = (token.text.lower() if wire is None else "_" for token, wire in zip(tokens, found, strict=True))
    words = ["", *plain, ""]
    rest = tuple(dict.fromkeys(f"asked {word}" for word in words))
    features = dict(question)
    for place, wire in enumerate(found):
        if wire is not None:
            features[wire] = (*features.get(wire, ()), f"after {words[place]}", f"before {words[place + 2]}")
    return tuple(Port(wire, own + rest) for wire, own in features.items())


def _ports(
    boxes: Iterable[Box], path: tuple[str, ...], nouns: list[str]
) -> Iterator[tuple[int, tuple[str, ...], str]]:
    """Each wire of each box, with the words of the frames around it and its own, and its role."""
    for box in boxes:
        framing = isinstance(box, Frame)
        # In "this morning" the noun does the work of an adverb.
        word = nouns[box.wires[0]] if framing and box.word == UNMARKED and box.wires else box.word
        for wire, role in zip(box.wires, roles_of(box), strict=True):
            yield wire, (*path, word), f"frame {role}" if framing else role
        if isinstance(box, Frame):
            for number, hole in enumerate(box.holes):
                yield from _ports(hole, (*path, word, *[f"hole {number}"] * bool(number)), nouns)
