"""The wires of a text, and which of them each word of it stands for."""

from __future__ import annotations

from collections.abc import Iterable

from pregroup.analysis.coreference import Coreference, Mention
from pregroup.syntax.tree import Token
from pregroup.texts.circuit import Box, Circuit, Frame, Gate


class Wires:
    """Wires are numbered as the entities are, until `circuit` puts them in the order of their use."""

    def __init__(self, coreference: Coreference) -> None:
        self._coreference = coreference
        self.names = [entity.name for entity in coreference.entities]
        self._unnamed: dict[Mention, int] = {}

    def is_mention(self, sentence: int, token: Token) -> bool:
        return Mention(sentence, token.id) in self._coreference.referents

    def of(self, sentence: int, token: Token) -> tuple[int, ...]:
        """A word's wire, or those of a group's members. A word such as "what" gets a wire of its own."""
        mention = Mention(sentence, token.id)
        if mention not in self._coreference.referents:
            if mention not in self._unnamed:
                self._unnamed[mention] = len(self.names)
                self.names.append(token.text.lower())
            return (self._unnamed[mention],)
        entities, entity = self._coreference.entities, self._coreference.referents[mention]
        found, seen = [entity], {entity}
        for each in found:
            found += [member for member in entities[each].members if member not in seen]
            seen.update(entities[each].members)
        return tuple(each for each in found if not entities[each].members) or (entity,)

    def circuit(self, boxes: Iterable[Box]) -> Circuit:
        """Numbering wires by their use makes the circuit independent of the order of the words."""
        numbers: dict[int, int] = {}

        def number(wire: int) -> int:
            return numbers.setdefault(wire, len(numbers))

        def renumbered(box: Box) -> Box:
            if isinstance(box, Gate):
                return Gate(box.word, tuple(map(number, box.wires)), box.roles)
            holes = tuple(tuple(map(renumbered, hole)) for hole in box.holes)
            return Frame(box.word, tuple(map(number, box.wires)), holes, box.roles)

        boxes = tuple(map(renumbered, boxes))
        for wire, entity in enumerate(self._coreference.entities):
            if not entity.members:
                number(wire)
        for wire in self._unnamed.values():
            number(wire)
        return Circuit(tuple(self.names[wire] for wire in numbers), boxes)
