"""The candidate types of each reading, with the dependency that each of their cups stands for.

A rule is `result : slot slot …`, with the slots in the order in which they are filled. `n.l=obj` takes a noun
phrase on the right as an object. In `n.l=^amod` the phrase taken is the head, and the taker its modifier.
Besides n and s there are abbreviations: v for a verb phrase, a for an adjective phrase, p for a
prepositional phrase that is a predicate, d for a noun phrase after "not", and g and w for a
clause and a verb phrase that lack their object.
"""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import NamedTuple

from pregroup.grammar.reduction.types import Type
from pregroup.repair import weights
from pregroup.repair.agreement import FREE_RELATIVES, SUBJECT_GAP
from pregroup.repair.readings import VERB_TAGS, Reading

ABBREVIATIONS = {
    "n": Type("n"),
    "s": Type("s"),
    "v": Type("n.r s"),
    "a": Type("n n.l"),
    "p": Type("n n.l"),
    "d": Type("n"),
    "g": Type("s n.l"),
    "w": Type("n.r s n.l"),
    "particle": Type("s.r s"),
    "comma": Type(),
    "relative": Type("n"),
}

_SUBJECT = "n.r=nsubj"
_FRAMES = {
    "intransitive": ("", "particle.l=compound:prt"),
    "transitive": ("n.l=obj", "particle.l=compound:prt n.l=obj"),
    "ditransitive": ("n.l=iobj n.l=obj",),
    "clause": ("s.l=ccomp",),
    "object-clause": ("n.l=iobj s.l=ccomp",),
    "infinitive": ("v.l=xcomp", "a.l=xcomp"),
    "object-infinitive": ("n.l=obj v.l=xcomp", "n.l=obj a.l=xcomp"),
}
_ADJECTIVE = ("a :", "n : n.l=^amod")


def _adverbial(relation: str, first: str = "") -> tuple[str, ...]:
    return (
        f"s : {first} v.r=^{relation} {_SUBJECT}",
        f"s : {first} s.r=^{relation}",
        f"s : {first} s.l=^{relation}",
    )


def _coordination(relation: str) -> tuple[str, ...]:
    return (
        *(f"{atom} : {atom}.l=^{relation} {atom}.r=^conj" for atom in "nsa"),
        f"s : v.l=^{relation} v.r=^conj {_SUBJECT}",
        f"n : a.l=^{relation} a.r=^conj n.l=^amod",
    )


_AUXILIARY = (f"s : v.l=^aux {_SUBJECT}", "s : n.l=nsubj v.l=^aux")

# Tags, their use, and the rules. A rule may begin with its kind: "passive" for a participle that has lost its
# object, "asking" for a question's first word, "free" for "whoever", "denying" for "not", and "listing" for
# a comma used as "and".
RULES: tuple[tuple[tuple[str, ...], str, tuple[str, ...]], ...] = (
    (("NN", "NNS", "NNP", "DT"), "head", ("n :",)),
    (("NN", "NNS", "NNP"), "modifier", ("n : n.l=^compound",)),
    (("NN", "NNS", "NNP"), "adverbial", _adverbial("obl:unmarked")),
    (("NNP",), "head", ("n : n.r=^flat",)),
    (("PRP",), "", ("n :",)),
    (("PRP$",), "", ("n : n.l=^nmod:poss",)),
    (("WP$",), "", ("n : n.l=^nmod:poss", "n : n.l=^nmod:poss v.l=^nsubj n.r=^acl:relcl")),
    (("POS",), "", ("n : n.r=^case n.l=^nmod:poss",)),
    (("DT",), "modifier", ("n : n.l=^det",)),
    (("PDT",), "", ("n : n.l=^det:predet",)),
    (("CD",), "", ("n :", "n : n.l=^nummod")),
    (("JJ",), "", _ADJECTIVE),
    (("JJ",), "", ("n : p.l=obl n.r=^amod",)),
    (("VBN", "VBG"), "modifier", _ADJECTIVE),
    (("RP",), "", ("particle :",)),
    (("RB", "WRB"), "", (*_adverbial("advmod"), f"s : v.l=^advmod {_SUBJECT}")),
    (("RB",), "", ("a : a.l=^advmod", "n : a.l=^advmod n.l=^amod")),
    (("IN",), "case", ("n : n.l=^case n.r=^nmod", "p : n.l=^case", *_adverbial("obl", "n.l=^case"))),
    (("IN",), "mark", ("s : s.l=^mark", *_adverbial("advcl", "s.l=^mark"))),
    (("IN",), "mark", ("n : v.l=^mark n.r=^acl", *_adverbial("advcl", "v.l=^mark"))),
    (("WRB",), "", _adverbial("advcl", "s.l=^advmod")),
    (("TO",), "", (f"s : v.l=^mark {_SUBJECT}", "n : v.l=^mark n.r=^acl", *_adverbial("advcl", "v.l=^mark"))),
    (("CC",), "", ("g : g.l=^cc g.r=^conj", f"g : w.l=^cc w.r=^conj {_SUBJECT}")),
    (("WP",), "", ("relative :", "free n : v.l=acl:relcl")),
    (("IN",), "case", ("n : relative.l=^case s.l=^obl n.r=^acl:relcl",)),
    (("CC",), "", (*_coordination("cc"), "s : n.l=^cc n.l=orphan s.r=^conj")),
    (
        (",",),
        "",
        (*(f"listing {rule}" for rule in _coordination("punct")), "n : n.r=^punct", "s : s.r=^punct"),
    ),
    ((",",), "", ("comma :", "n : n.l=^punct comma.l=punct n.r=^appos")),
    (("WP",), "", ("n : v.l=^nsubj n.r=^acl:relcl", "n : g.l=^obj n.r=^acl:relcl")),
    (("WP",), "", ("asking s : v.l=^nsubj", "asking s : g.l=^obj", "asking n : n.l=^det")),
    (("WP",), "", ("asking s : n.l=^det g.l=^obj",)),
    (("RB",), "", ("denying d : n.l=^advmod",)),
    ((",",), "", ("n : d.l=^punct n.r=^conj",)),
    (("MD",), "", _AUXILIARY),
    (VERB_TAGS, "auxiliary", _AUXILIARY),
    (VERB_TAGS, "copula", tuple(f"s : {predicate}.l=^cop {_SUBJECT}" for predicate in "anp")),
    (VERB_TAGS, "copula", tuple(f"s : n.l=nsubj {predicate}.l=^cop" for predicate in "anp")),
    *(
        (VERB_TAGS, use, tuple(f"s : {slots} {_SUBJECT}" for slots in frames))
        for use, frames in _FRAMES.items()
    ),
    *((("VBG",), use, (f"n : {frames[0]}", f"n : {frames[0]} n.r=^acl")) for use, frames in _FRAMES.items()),
    (VERB_TAGS, "transitive", (f"g : {_SUBJECT}", f"n : {_SUBJECT} n.r=^acl:relcl")),
    (VERB_TAGS, "clause", (f"g : v.l={SUBJECT_GAP} {_SUBJECT}",)),
    (("VBN",), "transitive", (f"passive s : {_SUBJECT}", "passive n : n.r=^acl")),
    (("VBN",), "ditransitive", (f"passive s : n.l=obj {_SUBJECT}",)),
)


class Slot(NamedTuple):
    """A phrase that a word takes. If it `yields`, that phrase is the head."""

    phrase: str
    on_right: bool
    relation: str
    yields: bool


@dataclass(frozen=True, eq=False)
class State:
    """What a stretch of words has reduced to: a `phrase`, or one that wants a `slot` filled, or both."""

    phrase: str | None
    slot: Slot | None = None
    filled: State | None = None


class Category(NamedTuple):
    """One candidate type. Those with a `gap` are of use only after a word such as "who"."""

    type: Type
    state: State
    kind: str
    gap: bool

    @property
    def cost(self) -> float:
        return weights.LISTING * (self.kind == "listing")

    def suits(self, word: str) -> bool:
        if self.kind == "free":
            return word in FREE_RELATIVES
        if self.kind == "denying":
            return word == "not"
        return self.kind != "asking" or not (word == "that" or word in FREE_RELATIVES)


@functools.cache
def categories(reading: Reading) -> tuple[Category, ...]:
    rules = [
        rule for tags, use, rules in RULES if reading.tag in tags and reading.use == use for rule in rules
    ]
    # What passes a verb phrase on does so too when that lacks its object.
    passing = [
        rule for rule in rules if rule.startswith("s") and rule.count("v.") == rule.count("v.l=^aux") == 1
    ]
    passing += [
        rule for rule in rules if "v.l=^advmod" in rule or "v.r=^advmod" in rule or "v.r=^obl" in rule
    ]
    rules += ["g" + rule[1:].replace(" v.", " w.") for rule in passing]
    return tuple(map(_category, rules))


def _category(rule: str) -> Category:
    start, _, written = rule.partition(" :")
    kind, _, result = start.rpartition(" ")
    slots = []
    for slot in written.split():
        wire, relation = slot.split("=")
        slots.append(Slot(wire[:-2], wire.endswith(".l"), relation.lstrip("^"), relation.startswith("^")))
    type = ABBREVIATIONS[result]
    for taken in reversed(slots):
        wires = ABBREVIATIONS[taken.phrase]
        type = type @ wires.l if taken.on_right else wires.r @ type
    return Category(type, _state(result, tuple(slots)), kind, result == "g")


@functools.cache
def _state(result: str, slots: tuple[Slot, ...]) -> State:
    if not slots:
        return State(result)
    lacks_subject = slots == (Slot("n", False, "nsubj", False),)
    return State({"s": "v", "g": "w"}[result] if lacks_subject else None, slots[0], _state(result, slots[1:]))
