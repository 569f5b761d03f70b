"""Modifiers that a parser hangs on a word which cannot have them, moved to the nearest that can."""

from collections.abc import Callable

from pregroup.analysis.coreference.kinds import name_kind, noun_kind
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.names import WORKS
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.spans import Line

_WEEKDAYS = english.word_set("monday tuesday wednesday thursday friday saturday sunday")
# After an agent or a person's name, these say more of what was done.
_OF_EVENTS = english.word_set("for as against about during")


def reattach(line: Line) -> None:
    for node in line.words:
        host, start = node.head, min(node.descendants()[0].words, default=node.id)
        if not host or host.id > start or node.token.note(Mark.LITERAL):
            continue
        if not (fits := _demand(line, node, host, start)):
            continue
        # Only the words above it are in reach, and none beyond its own clause.
        for other in host.ancestors():
            if other.head and other.id < start and fits(other):
                for word in node.descendants():
                    word.refers = other.id if word.refers in host.words else word.refers
                phrase = "obl" if other.tag == "VERB" else "nmod"
                node.attach(other, phrase if node.kind in ("obl", "nmod") else None)
            if node.head is other or other.find("nsubj"):
                break


def _demand(line: Line, node: Node, host: Node, start: int) -> Callable[[Node], object] | None:
    """What a modifier asks of the word that it is said of."""
    set_off, named = line.word(start - 1) == ",", host.tag == "PROPN"
    if set_off and node.kind == "obl" and host.relation == "acl:relcl" and host.find("cop"):
        # The second comma of "a girl, who is small, with a hat" closes the clause.
        return lambda word: word is host.head and line.word(host.descendants()[0].id - 1) == ","
    if named and node.relation == "acl:relcl" and line.word(start) == "which" and not set_off:
        return lambda word: word.tag == "NOUN" and not is_person(word)
    if set_off and node.kind == "appos" and node.lemma in WORKS and node.find("det") and is_person(host):
        return lambda word: word.lemma in WORKS
    if not named or node.relation != "nmod":
        return None
    if host.word in _WEEKDAYS and node.preposition == "of" and host.children == [*host.find("case"), node]:
        return lambda word: word.tag == "NOUN"
    actor = host.relation == "obl:agent" or is_person(host)
    if node.preposition in (("in", "on") if node.dated else _OF_EVENTS if actor else ()):
        return lambda word: word.tag in ("VERB", "NOUN") and not is_person(word)
    return None


def is_person(noun: Node) -> bool:
    """A first name alone is too often a place's or a firm's."""
    first, _, rest = noun.lemma.partition("-")
    kind = (rest and name_kind(first)) if noun.tag == "PROPN" else noun_kind(noun.lemma)
    return noun.tag in ("NOUN", "PROPN", "PRON") and kind in ("male", "female", "person", "anyone")
