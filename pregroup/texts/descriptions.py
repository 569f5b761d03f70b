"""From a sentence's noun phrases to their wires, and to the gates that describe them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pregroup.analysis import Analysis, Argument, Conjunct, Modifier
from pregroup.analysis.symbols import is_symbol
from pregroup.syntax.tree import Token
from pregroup.texts.choices import Boxes, Choice, Part, joined
from pregroup.texts.circuit import Box, Frame, Gate
from pregroup.texts.wires import Wires

#: Sources whose word is the noun that a clause modifies.
MODIFIED = ("pronoun", "gap", "understood")
#: The word for a phrase that has no preposition, as in "left this morning".
UNMARKED = "at"

_ARTICLES = frozenset({"a", "an", "the", "this", "that", "these", "those"})
_CORRELATIVES = frozenset({"both", "either", "neither"})
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "SYM", "X", "INTJ"})


class Phrases:
    """`said` holds the gates that have described a wire earlier in the text, and are not repeated."""

    def __init__(self, analysis: Analysis, sentence: int, wires: Wires, said: set[Box]) -> None:
        self.analysis, self.tree, self.predicates = analysis, analysis.tree, analysis.predicates
        self._sentence, self._wires, self._said = sentence, wires, said
        self._described: set[int] = set()
        self._spoken: set[int] = set()
        self._waiting: list[int] = []

    def word(self, id: int) -> str:
        """The lemma that the analysis gives, with the rest of its compound or phrasal verb."""
        structure = self.analysis.structure
        parts = {c.id: c.text for c in self.tree.children[id] if c.relation.startswith(("fixed", "compound"))}
        further = structure.fixed.get(id, ())
        self._spoken.update([id, *parts, *further])
        words = {at: text.lower() for at, text in parts.items() if at not in further} | {
            id: structure.lemmas[id]
        }
        return " ".join(words[at] for at in sorted(words))

    def child(self, id: int, relation: str) -> Token | None:
        return next((child for child in self.tree.children[id] if child.relation == relation), None)

    def coordinator(self, conjuncts: tuple[int, ...]) -> str:
        """The last conjunction of some conjuncts, unless the analysis says all that it means."""
        found = (self.child(id, "cc") for id in reversed(conjuncts[1:]))
        word = next((self.word(token.id) for token in found if token), "and").replace("&", "and")
        facts = self.analysis.coordination(conjuncts[0])
        is_said = word == "and" or any(each.kind == "or" or each.denial for each in facts)
        return "" if is_said else word

    def unjoined(self, id: int, modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
        """A word's modifiers, without those that only say how it is joined to its conjuncts."""
        denial, is_first = self.analysis.conjunct(id).denial, len(self.analysis.conjuncts(id)) > 1
        structure = self.analysis.structure

        def joins(token: Token) -> bool:
            is_not_only = token.id in structure.fixed and structure.is_a(token.id, "only")
            return token.id == denial or (is_first and (is_not_only or token.text.lower() in _CORRELATIVES))

        return tuple(each for each in dict.fromkeys(modifiers) if not joins(self.tree.token(each.word)))

    def is_clause(self, id: int) -> bool:
        """The predicate of "and Bob coffee" goes by "Bob", who is no clause."""
        return id in self.predicates and self.predicates[id].verb == id

    def is_property(self, id: int) -> bool:
        """Whether a word is said of a subject, as "poet" is in "Ann is a poet", and so is no thing."""
        named = self.tree.token(id).tag in ("PROPN", "PRON")
        return self.is_clause(id) and not named and not self.place_marker(id)

    def place_marker(self, id: int) -> str:
        """The preposition of a predicate such as "in the park or the school"."""
        token = self.tree.token(id)
        if token.tag not in ("NOUN", "PROPN", "PRON", "NUM"):
            return ""
        marker = self.child(id, "case")
        if not marker and token.relation == "conj" and not self.child(id, "cop"):
            marker = self.child(token.head, "case")
        return self.word(marker.id) if marker and marker.tag != "PART" else ""

    def choice(self, part: Argument | Modifier, word: str = "") -> Choice:
        """The wires that fill a place, after a preposition. "A poet" stands for whoever is said to be one."""
        subject = self.is_property(part.word) and self.predicates[part.word].argument("subject")
        if subject and subject.word not in self.predicates:
            return self.choice(subject, word)
        marker = part.marker if isinstance(part, Modifier) else 0
        ids = dict.fromkeys(
            [part.word, *(id for id in self.analysis.fillers(part) if id not in self.predicates)]
        )
        parts = []
        for id in ids:
            # A preposition holds until the next: "in Rome or Paris, or at home".
            if marker and id != part.word and (own := self.child(id, "case")) and own.id < id:
                word = self.word(own.id)
            parts.append(Part(self.analysis.conjunct(id), self.own(id), word))
        if marker and len(parts) == 1 and len(markers := self.analysis.coordination(marker)) > 1:
            parts = [Part(each, parts[0].wires, self.word(each.word)) for each in markers]
        choice = Choice(tuple(parts))
        return choice.negated() if choice.word == "without" and choice.has_alternatives else choice

    def own(self, id: int) -> tuple[int, ...]:
        """The wires of one word, which is then due to be described."""
        if id not in self._described:
            self._described.add(id)
            self._waiting.append(id)
        return self._wires.of(self._sentence, self.tree.token(id))

    def leftovers(self) -> list[Box]:
        """The boxes of whatever no clause has: the phrases of a heading, and any word that no rule placed."""
        root, boxes = self.tree.root, list[Box]()
        conjuncts = () if root.id in self.predicates else self.analysis.coordination(root.id)
        if any(each.kind == "or" or each.denial for each in conjuncts):
            phrases = self.choice(Modifier(root.id))
            boxes += phrases.spread(lambda each: (Gate("be", each.wires),))
        loose = []
        for token in self.tree.tokens:
            stands_alone = not token.head and token.tag in _CONTENT and token.id not in self.predicates
            if (stands_alone or self._is_mention(token)) and not self.is_property(token.id):
                loose += [token] * (token.id not in self._described)
                self.own(token.id)
        boxes = self.descriptions() + boxes
        for token in loose:
            if (marker := self.child(token.id, "case")) and marker.id not in self._spoken:
                phrases = self.choice(Modifier(token.id, marker.id), self.word(marker.id))
                boxes += self._relations(self._wires_above(token), phrases)
        for token in self.tree.tokens:
            if self._is_stray(token) and not self._is_named(token, wires := self._wires_above(token)):
                boxes += joined([(self.analysis.conjunct(token.id), _gates(self.word(token.id), wires))])
        return boxes

    def _is_mention(self, token: Token) -> bool:
        return self._wires.is_mention(self._sentence, token)

    def _is_stray(self, token: Token) -> bool:
        """Whether a word says something, and is in no box."""
        id, structure = token.id, self.analysis.structure
        if id in self._spoken or id in self._described or id in self.analysis.antecedents:
            return False
        joins = token.relation.startswith(("cc", "mark")) and (token.tag != "SYM" or token.text == "/")
        joins |= token.text == "also" and structure.rules[token.head].attach == "conjunct"
        if joins or not (token.tag in _CONTENT or structure.is_a(id, "negation")):
            return False
        # The later words of a fixed expression are no dependents.
        is_word = token.head > 0 and id in structure.dependents[structure.heads[id]]
        return is_word and all(
            self.unjoined(head, [Modifier(id)]) for head in (token.head, structure.heads[id])
        )

    def _is_named(self, token: Token, wires: tuple[int, ...]) -> bool:
        """Whether a word is in its wire's name, or in a longer form of that."""
        is_part = (
            token.text[0].isupper() and self.tree.token(token.head).tag == "PROPN" and token.tag != "ADV"
        )
        names = (self._wires.names[wire].lower().split() for wire in wires)
        return (is_part and token.tag != "PART") or any(token.text.lower() in name for name in names)

    def _wires_above(self, token: Token) -> tuple[int, ...]:
        """Those of the nearest phrase that holds a word, where a clause stands for its first argument."""
        while token.head:
            token = self.tree.token(token.head)
            arguments = self.predicates[token.id].arguments if token.id in self.predicates else ()
            for id in (token.id, *(each.word for each in arguments)):
                if id in self._described:
                    return self.own(id)
        return ()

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
        for modifier in self.unjoined(id, self.analysis.modifiers(id)):
            token = self.tree.token(modifier.word)
            if token.relation == "appos" and token.id not in self.predicates:
                parts = self.choice(modifier).parts
                yield from joined((part.conjunct, self._apposition(head, wires, part)) for part in parts)
            elif self.is_possessor(modifier):
                owners = self.choice(modifier)
                yield from owners.spread(
                    lambda each: tuple(Gate("have", (*each.wires, own)) for own in wires)
                )
            elif token.relation in ("nmod", "obl") and token.head == id and modifier.marker:
                yield from self._relations(wires, self.choice(modifier, self.word(modifier.marker)))
            elif is_symbol(token) or not (head.tag == "PROPN" and token.text[0].isupper()):
                yield from self.qualities(modifier, wires)

    @staticmethod
    def _relations(wires: tuple[int, ...], others: Choice) -> Boxes:
        return others.spread(lambda other: tuple(Gate(other.word, (wire, *other.wires)) for wire in wires))

    def is_possessor(self, modifier: Modifier) -> bool:
        whose = modifier.source == "pronoun"
        return self.tree.token(modifier.via if whose else modifier.word).relation.endswith(":poss")

    def _apposition(self, first: Token, wires: tuple[int, ...], second: Part) -> Boxes:
        """In "Bob, a baker" a noun is said of one thing, and "Austin, Texas" joins two."""
        if second.wires != wires:
            return tuple(Gate("be", (wire, other)) for wire in wires for other in second.wires)
        both = self.tree.token(second.conjunct.word), first
        nouns = [token for token in both if token.tag in ("NOUN", "ADJ", "NUM")]
        return tuple(Gate(self.word(noun.id), (wire,)) for noun in nouns[:1] for wire in wires)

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
        boxes: list[Box] = [*_gates(word, wires)]
        for id in reversed(self.analysis.structure.dependents[conjunct.word]):
            token = self.tree.token(id)
            is_sign = is_symbol(token) and token.relation != "cc"
            if (token.relation == "advmod" or is_sign) and id != conjunct.denial:
                boxes = [Frame(self.word(id), (), ((box,),)) for box in boxes]
        return tuple(boxes)


def _gates(word: str, wires: tuple[int, ...]) -> Boxes:
    """What is said of a clause has no wire."""
    return tuple(Gate(word, (wire,)) for wire in wires) or (Gate(word, ()),)
