"""From a sentence's noun phrases to their wires, and to the gates that describe them."""

from __future__ import annotations

from collections.abc import Iterator

from pregroup.analysis import Analysis, Argument, Conjunct, Modifier
from pregroup.analysis.symbols import is_symbol
from pregroup.syntax.tree import Token
from pregroup.texts.choices import Boxes, Choice, joined
from pregroup.texts.circuit import Box, Frame, Gate
from pregroup.texts.wires import Wires

#: Sources whose word is the noun that a clause modifies.
MODIFIED = ("pronoun", "gap", "understood")
#: The word for a phrase that has no preposition, as in "left this morning".
UNMARKED = "at"

_ARTICLES = frozenset({"a", "an", "the", "this", "that", "these", "those"})


class Phrases:
    """`said` holds the gates that have described a wire earlier in the text, and are not repeated."""

    def __init__(self, analysis: Analysis, sentence: int, wires: Wires, said: set[Box]) -> None:
        self.analysis, self.tree, self.predicates = analysis, analysis.tree, analysis.predicates
        self._sentence, self._wires, self._said = sentence, wires, said
        self._described: set[int] = set()
        self._waiting: list[int] = []

    def word(self, id: int) -> str:
        """A lemma, with the rest of its fixed expression, compound or phrasal verb."""
        parts = {c for c in self.tree.children[id] if c.relation.startswith(("fixed", "compound"))}
        parts.update(map(self.tree.token, self.analysis.structure.fixed.get(id, ())))
        return " ".join(
            (part.lemma if part.id == id and part.lemma not in ("", "_") else part.text).lower()
            for part in sorted([self.tree.token(id), *parts])
        )

    def child(self, id: int, relation: str) -> Token | None:
        return next((child for child in self.tree.children[id] if child.relation == relation), None)

    def coordinator(self, conjuncts: tuple[int, ...]) -> str:
        """The last conjunction of some conjuncts, unless the analysis says all that it means."""
        found = (self.child(id, "cc") for id in reversed(conjuncts[1:]))
        word = next((self.word(token.id) for token in found if token), "and").replace("&", "and")
        facts = self.analysis.coordination(conjuncts[0])
        is_said = word == "and" or any(each.kind == "or" or each.denial for each in facts)
        return "" if is_said else word

    def is_property(self, id: int) -> bool:
        """Whether a word is said of a subject, as "poet" is in "Ann is a poet", and so is no thing."""
        named = self.tree.token(id).tag in ("PROPN", "PRON")
        return id in self.predicates and not named and not self.place_marker(id)

    def place_marker(self, id: int) -> str:
        """The preposition of a predicate such as "in the park or the school"."""
        token = self.tree.token(id)
        if token.tag not in ("NOUN", "PROPN", "PRON", "NUM"):
            return ""
        marker = self.child(id, "case")
        if not marker and token.relation == "conj" and not self.child(id, "cop"):
            marker = self.child(token.head, "case")
        return self.word(marker.id) if marker and marker.tag != "PART" else ""

    def choice(self, part: Argument | Modifier) -> Choice:
        """The wires that fill a place. "A poet" stands for whoever is said to be one."""
        subject = self.is_property(part.word) and self.predicates[part.word].argument("subject")
        if subject and subject.word not in self.predicates:
            return self.choice(subject)
        words = (part.word, *(id for id in self.analysis.fillers(part) if id not in self.predicates))
        return Choice(tuple((self.analysis.conjunct(word), self.own(word)) for word in dict.fromkeys(words)))

    def own(self, id: int) -> tuple[int, ...]:
        """The wires of one word, which is then due to be described."""
        if id not in self._described:
            self._described.add(id)
            self._waiting.append(id)
        return self._wires.of(self._sentence, self.tree.token(id))

    def leftovers(self) -> list[Box]:
        """The descriptions of the mentions that no clause has, such as those of a heading."""
        for token in self.tree.tokens:
            stands_alone = not token.head and (token.tag == "NUM" or is_symbol(token))
            if (stands_alone or self._wires.is_mention(self._sentence, token)) and not self.is_property(
                token.id
            ):
                self.own(token.id)
        return self.descriptions()

    def descriptions(self) -> list[Box]:
        """The gates of the phrases that have been used since the last call."""
        boxes = []
        for id in self._waiting:
            wires = self._wires.of(self._sentence, self.tree.token(id))
            for box in self._description(id, wires):
                if box not in self._said:
                    self._said.add(box)
                    boxes.append(box)
        self._waiting.clear()
        return boxes

    def _description(self, id: int, wires: tuple[int, ...]) -> Iterator[Box]:
        head = self.tree.token(id)
        if head.relation == "appos":
            yield from self._apposition(head, wires)
        for modifier in self.analysis.modifiers(id):
            token = self.tree.token(modifier.word)
            if token.relation == "appos" and token.id not in self.predicates:
                self.choice(modifier)
            elif self.is_possessor(modifier):
                owners = self.choice(modifier)
                yield from owners.spread(lambda owner: tuple(Gate("have", (*owner, wire)) for wire in wires))
            elif token.relation in ("nmod", "obl") and token.head == id and modifier.marker:
                yield from self._relations(self.word(modifier.marker), wires, self.choice(modifier))
            elif is_symbol(token) or not (head.tag == "PROPN" and token.text[0].isupper()):
                yield from self.qualities(modifier, wires)

    @staticmethod
    def _relations(word: str, wires: tuple[int, ...], others: Choice) -> Boxes:
        return others.spread(lambda other: tuple(Gate(word, (wire, *other)) for wire in wires))

    def is_possessor(self, modifier: Modifier) -> bool:
        whose = modifier.source == "pronoun"
        return self.tree.token(modifier.via if whose else modifier.word).relation.endswith(":poss")

    def _apposition(self, second: Token, wires: tuple[int, ...]) -> Iterator[Box]:
        """In "Bob, a baker" a noun is said of one thing, and "Austin, Texas" joins two."""
        first = self.tree.token(second.head)
        if not self._wires.is_mention(self._sentence, first):
            return
        if (others := self._wires.of(self._sentence, first)) != wires:
            yield from (Gate("be", (other, wire)) for other in others for wire in wires)
        elif nouns := [token for token in (second, first) if token.tag == "NOUN"]:
            yield from (Gate(self.word(nouns[0].id), (wire,)) for wire in wires)

    def qualities(self, modifier: Modifier, wires: tuple[int, ...]) -> Boxes:
        """The gates of an adjective, a number, a quantifier or a symbol."""
        token = self.tree.token(modifier.word)
        relation = token.relation.partition(":")[0]
        is_mark = is_symbol(token) and relation in ("advmod", "discourse", "dep")
        if not (relation in ("amod", "nummod", "det") or is_mark) or modifier.source in MODIFIED:
            return ()
        conjuncts = [
            each for each in self.analysis.coordination(token.id) if each.word not in self.predicates
        ]
        return joined((each, self._quality(each, wires)) for each in conjuncts)

    def _quality(self, conjunct: Conjunct, wires: tuple[int, ...]) -> Boxes:
        if (word := self.word(conjunct.word)) in _ARTICLES:
            return ()
        boxes: list[Box] = [Gate(word, (wire,)) for wire in wires]
        for id in reversed(self.analysis.structure.dependents[conjunct.word]):
            token = self.tree.token(id)
            is_sign = is_symbol(token) and token.relation != "cc"
            if (token.relation == "advmod" or is_sign) and id != conjunct.denial:
                boxes = [Frame(self.word(id), (), ((box,),)) for box in boxes]
        return tuple(boxes)
