"""A parse among the parser's others: its chance, whether it was forced, and where each other differs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from pregroup import parsing
from pregroup.errors import USER_ERRORS
from pregroup.grammar import Diagram, Type
from pregroup.grammar.definition.readings import named
from pregroup.parsing import heads

# A forced parse is looked for among this many of the parser's own.
_SEARCHED = 20


class Offer(NamedTuple):
    """At most so many others. After the first of them, each needs this chance."""

    most: int
    least_chance: float


class Rivals(NamedTuple):
    """What to say of a parse's chance, and of what forced it; and the parser's other diagrams."""

    chance: str
    forced: str
    others: list[Diagram]
    is_foreign: bool = False


def percent(chance: float | None) -> str:
    chance = chance or 0
    return "under 1%" if chance < 0.005 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def rivals(diagram: Diagram, reading: Mapping[str, Any], offer: Offer) -> Rivals:
    """The chances are those that the parser gives when no type and no head is fixed."""
    fixed = _fixed(diagram, reading)
    forced = f"This parse was forced: {'; '.join(fixed)}." if fixed else ""
    if diagram.confidence is None or diagram.tree is None or not diagram.words:
        return Rivals("", forced, [])
    is_steered, goal = bool(fixed or diagram.tree.repair), reading.get("goal")
    free = {name: value for name, value in reading.items() if name not in ("types", "heads")}
    try:
        found = parsing.alternatives(diagram.text, _SEARCHED if is_steered else offer.most + 1, **free)
    except USER_ERRORS:
        found = []
    # The parser gives no chance at all to a sentence in another language.
    is_foreign = bool(found) and found[0].confidence == diagram.confidence == 0
    same = next((each for each in found if parsing.reading_of(each) == parsing.reading_of(diagram)), None)
    is_first = bool(found) and same is found[0]
    label = "Parser's confidence" + ("" if goal is None else f", given the goal {Type(goal).unicode()}")
    if fixed or (is_steered and not is_first):
        label, forced = f"{label}, unforced", forced or "This parse was forced."
        chance = percent(same.confidence) if same else "not among its likeliest"
        forced += " The parser prefers it anyway." * (is_first and not diagram.tree.repair)
    else:
        chance = percent(diagram.confidence)
        # If the sentence was parsed in some other way than `reading` says, these are not its rivals.
        found = found if is_first else []
    others = [each for each in found if each is not same][: offer.most]
    others[1:] = [each for each in others[1:] if (each.confidence or 0) >= offer.least_chance]
    return Rivals(f"{label}: {chance}", forced, others, is_foreign)


def _fixed(diagram: Diagram, reading: Mapping[str, Any]) -> list[str]:
    """What the user fixed among this sentence's words."""
    fixed = [
        f"“{word.text}” must be {Type(type).unicode()}"
        for name, type in (reading.get("types") or {}).items()
        for word in named(diagram.words, name)[:1]
    ]
    texts = [token.text for token in diagram.tree.tokens] if diagram.tree else []
    for id, head in heads.by_id(reading.get("heads") or {}, texts).items() if texts else ():
        fixed.append(
            f"“{texts[id - 1]}” must " + (f"depend on “{texts[head - 1]}”" if head else "be the root")
        )
    return fixed


def changed_keys(other: Diagram, first: Diagram) -> list[str]:
    """The words whose types are new, and the wires that join other words than before."""
    types = {word.tokens: word.type for word in first.words}
    keys = [f"word-{n}" for n, word in enumerate(other.words) if types.get(word.tokens) != word.type]
    before = Counter(_joins(first).values())
    for wire, join in _joins(other).items():
        before[join] -= 1
        keys += [f"wire-{wire}"] * (before[join] < 0)
    return keys


def _joins(diagram: Diagram) -> dict[int, object]:
    """Each cup, by its left end, and each open wire: its atom and its words."""
    words, owners, wires = diagram.words, diagram.owners, diagram.wires
    return {
        ends[0]: (wires[ends[0]].atom, *(words[owners[end]].tokens for end in ends))
        for ends in (*diagram.cups, *((wire,) for wire in diagram.open))
    }


def changes(other: Diagram, first: Diagram) -> list[str]:
    """The difference in words: new heads and new types or, where there are none, new relations."""
    assert other.tree and first.tree
    tree, types = other.tree, {word.tokens: word.type for word in first.words}
    pairs = [pair for pair in zip(tree.tokens, first.tree.tokens, strict=False) if pair[0].tag != "PUNCT"]
    found = [
        f"“{token.text}” " + (f"depends on “{tree.token(token.head).text}”" if token.head else "is the root")
        for token, before in pairs
        if token.head != before.head
    ]
    found += [f"“{w.text}” is {w.type.unicode()}" for w in other.words if types.get(w.tokens) != w.type]
    relations = [
        f"“{new.text}” has the relation {new.relation}" for new, old in pairs if new.relation != old.relation
    ]
    return found or relations or ["the same types are joined in another way"]
