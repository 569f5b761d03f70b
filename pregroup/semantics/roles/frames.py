"""Mapping a word's slots on to the roles that all words share.

In "Y lost to X" the subject is the patient, and "to" marks the agent. That is a fact about "lose" and "to"
together, which neither's tensor can know, so the slots are named afresh before the words are made.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from contraction.planning.arrays import owners
from pregroup.analysis.times import TIMES
from pregroup.grammar.reduction.block import Diagrams, Entry, Key
from pregroup.semantics.rewiring import NO_WORD, renamed, rewired, reworded, word_node
from pregroup.semantics.roles.sharing import Heads

#: The slot of a copula's subject, and what an adjective makes of its noun.
ATTRIBUTE = "attribute"
#: In place of a role: the frame is only for a use without that slot.
ABSENT = "-"
_COPULA = ("subject", "object")
# The prepositions of frames that may also say when, and a decade such as "mid-1990s".
_WHEN, _DECADE = ("at", "for", "from", "in", "on", "over", "to"), re.compile(r"\d0'?s$")


class Frame(NamedTuple):
    """How a word's slots and prepositions are read, where it has the preposition `marker`, if any.

    A converse is `read_as` its opposite, whose roles these are.

    >>> frame = Frame.parse("lose>beat VERB to subject=patient to=agent")
    >>> frame.marker, frame.roles["to"], frame.read_as
    ('to', 'agent', 'beat')
    """

    lemma: str
    tag: str
    marker: str
    roles: Mapping[str, str]
    read_as: str

    @staticmethod
    def parse(line: str) -> Frame:
        word, tag, marker, *changes = line.split()
        lemma, _, other = word.partition(">")
        return Frame(lemma, tag, marker.strip("-"), dict(each.split("=") for each in changes), other or lemma)

    def applies(self, slots: Iterable[str], markers: Set[str]) -> bool:
        return self.marker in markers and ABSENT not in map(self.roles.get, slots)

    def is_turned(self, slots: Set[str]) -> bool:
        """Whether a word with these slots and markers may be read as its opposite.

        Only a relation can be turned round. "The wife of Bob" is no husband until it is said of someone,
        and "the preceding year" has no slot to exchange.
        """
        return ATTRIBUTE in slots if ATTRIBUTE in self.roles else not slots.isdisjoint(self.roles)


class Frames:
    """Of a word's frames, the first that applies is used."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._frames: dict[tuple[str, str], list[Frame]] = defaultdict(list)
        for frame in map(Frame.parse, lines):
            self._frames[frame[:2]].append(frame)
        self._marks = {slot for own in self._frames.values() for frame in own for slot in frame.roles}

    def applied(self, diagrams: Diagrams) -> Diagrams:
        words = [
            (lemma, tag, _copula(entry) if tag == "AUX" else entry) for lemma, tag, entry in diagrams.words
        ]
        is_framed = [key[:2] in self._frames for key in words]
        if not any(is_framed):
            return replace(diagrams, words=words, given=None)
        uses = diagrams.uses.copy()
        for word, markers in self._framed(replace(diagrams, words=words), np.array(is_framed)).items():
            key = words[uses.item(word)]
            present = {"", *[mark for _, mark in markers]}
            slots = word_node(key[2]).roles
            frame = next((each for each in self._frames[key[:2]] if each.applies(slots, present)), None)
            if frame is None:
                continue
            own = tuple([frame.roles.get(role, role) for role in slots])
            changes = [
                (word, own),
                *[(at, ("head", frame.roles[m])) for at, m in markers if m in frame.roles],
            ]
            name = frame.read_as if frame.is_turned({*slots, *present}) else frame.lemma
            for at, roles in changes:
                lemma, tag, entry = words[diagrams.uses.item(at)]
                uses[at] = len(words)
                words.append((name if at == word else lemma, tag, renamed(entry, roles)))
        return reworded(diagrams, words, uses)

    def _framed(self, diagrams: Diagrams, is_framed: np.ndarray) -> dict[int, list[tuple[int, str]]]:
        """Each use of a word that has frames, with the words that mark its further slots, and their names."""
        words, uses, rows = diagrams.words, diagrams.uses, owners(diagrams.first_word)
        framed = is_framed[uses].nonzero()[0]
        found: dict[int, list[tuple[int, str]]] = {
            word: [] for word in framed.tolist() if word_node(words[uses.item(word)][2]) != NO_WORD
        }
        marks = [self._mark(key) for key in words]
        is_near = np.zeros(len(diagrams), bool)
        is_near[rows[framed]] = True
        heads = Heads(diagrams)
        for word in (np.array([*map(bool, marks)])[uses] & is_near[rows]).nonzero()[0].tolist():
            use = uses.item(word)
            modified, marked = word_node(words[use][2]).inputs
            for head in heads(word, modified)[:1]:
                if head not in found:
                    continue
                # "Worked for ten years" and "aired on Monday" say when, and name no agent.
                may_say_when = words[uses.item(head)][1] == "VERB" and marks[use] in _WHEN
                nouns = heads(word, marked)[:1] if may_say_when else []
                if not any(_is_time(*words[uses.item(noun)][:2]) for noun in nouns):
                    found[head].append((word, marks[use]))
        return found

    def _mark(self, key: Key) -> str:
        lemma, tag, entry = key
        if (lemma, tag) == ("to", "PART"):  # "Met to talk" names no partner.
            return ""
        name = ATTRIBUTE if tag == "AUX" else lemma
        roles = word_node(entry).roles if name in self._marks else ()
        return name if len(roles) == 2 and roles[0] == "head" else ""


def _is_time(lemma: str, tag: str) -> bool:
    if tag == "NUM":  # A year is in digits, and "one of the boys" is not.
        return not lemma.isalpha()
    return lemma.lower().removesuffix("s") in TIMES or bool(_DECADE.search(lemma))


@lru_cache(10_000)
def _copula(entry: Entry) -> Entry:
    """A copula's complement heads its clause, so "the car is red" has the edge of "the red car"."""
    if (node := word_node(entry)).roles != _COPULA:
        return entry
    return rewired(entry, node._replace(inputs=node.inputs[::-1], roles=("head", ATTRIBUTE)))
