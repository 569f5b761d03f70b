"""What lights what, and what is said of it. Keys name a `wire`, an `index`, a `word` or an `operand`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pregroup.drawing.plans import Outline, letter, shape_text, spelled
from pregroup.grammar import Diagram
from pregroup.io.textfiles import printable


class Links:
    """A wire here is a whole cup, numbered by its left end, or an open wire."""

    def __init__(self, diagram: Diagram, outline: Outline) -> None:
        self._diagram, self._outline, self._leaves = diagram, outline, outline.operands.leaves
        self._owners = diagram.owners
        self._ends = {cup[0]: tuple(cup) for cup in diagram.cups} | {wire: (wire,) for wire in diagram.open}
        used = outline.operands.wires
        self._indices = {wire: [*dict.fromkeys(i for _, i in used.get(wire, ()))] for wire in self._ends}
        # The result may have other indices than the open wires': a cup's, or those of a read-out.
        on_open = {index for wire in diagram.open for index in self._indices[wire]}
        self._others = [index for index in outline.result if used and index not in on_open]
        self._strands = self._through_caps()

    @property
    def letters(self) -> dict[str, str]:
        return {f"wire-{wire}": " ".join(map(letter, own)) for wire, own in self._indices.items()}

    def things(self, factors: bool) -> dict[str, dict[str, Any]]:
        """For each key that can be chosen: the keys that then light, and what is said."""
        things = {f"wire-{wire}": (self._along([wire]), self._of_wire(wire)) for wire in self._ends}
        for wire in self._diagram.open:
            if not self._is_read_out(self._indices[wire]):
                things[f"wire-{wire}"][0].extend(map(_key, self._others))
        holders, wires = defaultdict(list), defaultdict(list)
        for leaf in self._leaves:
            for index in leaf.indices:
                holders[index].append(leaf.name)
        for wire, own in self._indices.items():
            for index in own:
                wires[index].append(wire)
        for index, names in holders.items():
            says = f"{self._sized(index)} is an axis of {_quoted(names)}"
            says += ", and of the result." if index in self._outline.result else "."
            things[_key(index)] = [_key(index), *self._along(wires[index])], says
        for index, inside in self._outline.inner.items() if factors else ():
            says = f"{letter(index)} lies inside {_quoted([self._leaves[inside].name])}: it is on no wire."
            things[_key(index)] = [_key(index), *self._keys([inside])], says
        for number in range(len(self._leaves)):
            things[f"operand-{number}"] = self._keys([number]), self._of_leaf(number)
        for place, word in enumerate(self._diagram.words):
            own = [number for number, leaf in enumerate(self._leaves) if leaf.word == place]
            says = self._of_leaf(own[0]) if own else f"{_quoted([word.text])} has no operand in this model."
            things[f"word-{place}"] = [f"word-{place}", *self._keys(own)], says
        return {key: {"lights": lights, "says": says} for key, (lights, says) in things.items()}

    def steps(self) -> list[dict[str, Any]]:
        """For each step: what is said, the wires and indices it closes, and the words and steps it reads."""
        outline, words = self._outline, self._outline.words
        closes = defaultdict(list)
        for cup in self._diagram.cups:
            for number in outline.closing(cup):
                closes[number].append(f"wire-{cup[0]}")
        steps, first = [], len(self._leaves)
        for number, step in enumerate(words.steps):
            names = ((words.name(value), value < first) for value in step.inputs)
            inputs = " and ".join(_quoted([name]) if is_word else name for name, is_word in names)
            action = "Add" if step.kind == "add" else "Contract" if step.summed else "Multiply"
            action = action if step.inputs[1:] else "Take"
            cost = f"{step.flops:,} FLOPs" if step.flops else "wiring alone, at no cost"
            steps.append(
                {
                    "says": f"{action} {inputs}: {words.equation(step)}, {cost}.",
                    "closes": [*closes[number], *map(_key, step.summed)],
                    "reads": self._keys(value for value in step.inputs if value < first),
                    "after": [value - first for value in step.inputs if value >= first],
                }
            )
        return steps

    def _through_caps(self) -> dict[int, set[int]]:
        """For each wire, those that identities inside words make one with it."""
        whole = {end: wire for wire, ends in self._ends.items() for end in ends}
        strands: dict[Any, set[Any]] = {wire: {wire} for wire in self._ends}
        first = 0
        for word in self._diagram.words:
            for node in word.wiring.nodes:
                if node.kind == "identity":
                    ports = node.outputs + node.inputs
                    ends = [whole.get(first + p) if p < len(word.type) else (first, p) for p in ports]
                    joined = set().union(*(strands.get(end, {end}) for end in ends if end is not None))
                    strands.update(dict.fromkeys(joined, joined))
            first += len(word.type)
        return {wire: strands[wire] & self._ends.keys() for wire in self._ends}

    def _along(self, wires: list[int]) -> list[str]:
        strand = sorted({other for wire in wires for other in self._strands[wire]})
        return [*(f"wire-{wire}" for wire in strand), *(_key(i) for w in strand for i in self._indices[w])]

    def _keys(self, leaves: Iterable[int]) -> list[str]:
        words = {number: self._leaves[number].word for number in leaves}
        return [*(f"operand-{n}" for n in words), *(f"word-{n}" for n in words.values() if n is not None)]

    def _sized(self, index: int) -> str:
        return f"{letter(index)} (size {self._outline.operands.shape((index,))[0]:,})"

    def _of_wire(self, wire: int) -> str:
        ends, own = self._ends[wire], self._indices[wire]
        words = _quoted([self._diagram.words[self._owners[end]].text for end in ends])
        says = f"The cup between {words}" if ends[1:] else f"The open wire of {words}"
        if not own:
            return f"{says} has no index of its own in this model."
        says += f" is {' and '.join(map(self._sized, own))}"
        says += ", one for each time that this model contracts the diagram." if own[1:] else "."
        if self._others and not ends[1:]:
            says += self._of_result(own)
        if ends[1:] and not set(own).isdisjoint(self._outline.result):
            says += " This model keeps it in the result."
        onward = [i for other in sorted(self._strands[wire] - {wire}) for i in self._indices[other]]
        return says + f" Caps pass it on as {', '.join(map(letter, onward))}." * bool(onward)

    def _is_read_out(self, own: list[int]) -> bool:
        return set(own).isdisjoint(self._outline.result)

    def _of_result(self, own: list[int]) -> str:
        """How an open wire comes to a result that has other indices."""
        others = " and ".join(map(self._sized, self._others))
        if not self._is_read_out(own):
            return f" The result also has {others}."
        maps = [leaf.name for leaf in self._leaves if leaf.word is None and set(own) & set(leaf.indices)]
        return f" {_quoted(maps) if maps else 'The model'} reads it out as the result, {others}."

    def _of_leaf(self, number: int) -> str:
        leaf, outline = self._outline.words.tensors[number], self._outline
        says = (
            f"{_quoted([leaf.name])} has the indices {spelled(leaf.indices or ())} ({shape_text(leaf.shape)})"
        )
        if count := len(outline.arrays_of[number]):
            says += f", and is kept as {count} factor{'s' * (count > 1)}" * outline.is_factored(number)
        else:
            says += ", and is wiring alone"
        return f"{says}." + " It is no one word's tensor." * (self._leaves[number].word is None)


def _key(index: int) -> str:
    return f"index-{letter(index)}"


def _quoted(names: list[str]) -> str:
    *others, last = (f"“{printable(name)}”" for name in names)
    if len(others) > 5:
        return f"{len(names)} words"
    return f"{', '.join(others)} and {last}" if others else last
