"""One sentence of a draft, as the search sees it."""

from __future__ import annotations

from functools import cached_property
from itertools import groupby

from pregroup.repair.candidates import capitals
from pregroup.repair.readings import Reading, reading_of
from pregroup.syntax.spacy.draft import Draft

# The tags of constructions that the search has no types for.
_OUTSIDE = frozenset({"EX", "ADD", "LS", "SYM", "$"})
_OPEN_NOUN_PHRASES = frozenset({"DET", "NOUN", "PROPN", "PRON"})


class Sentence:
    """The tokens under one root.

    `words` are those that the search types. `marks` are the punctuation, less the commas between words.
    The rest go wherever their heads go, as "more than" does with its number.
    """

    def __init__(self, draft: Draft, root: int) -> None:
        self.draft, self.root = draft, root
        self.words: list[int] = []
        self.marks: list[int] = []
        ids = [root, *draft.descendants(root)]
        first, last = min(ids), max(ids)
        bound: set[int] = set()
        for id in ids:
            text = draft.text[id]
            if draft.head[id] in bound or self._is_bound(id):
                bound.add(id)
            elif text[0].isalnum() or draft.tag[id] not in ("PUNCT", "SYM", "X"):
                self.words.append(id)
            else:
                (self.words if text == "," and first < id < last else self.marks).append(id)
        self.words.sort()

    def _is_bound(self, id: int) -> bool:
        draft = self.draft
        relation, head = draft.relation[id], draft.head[id]
        if relation == "advmod" and (draft.tag[head] in ("NUM", "DET") or draft.child(id, "fixed")):
            return id < head
        if draft.misc[id] and head == id + 2:
            return draft.text[id + 1] == "-"
        return relation == "fixed" or (draft.text[id] == "-" and head == id + 1 and bool(draft.misc[id]))

    @cached_property
    def readings(self) -> dict[int, Reading]:
        """The parser's reading of each word."""
        return {id: reading_of(self.draft, id) for id in self.words}

    @cached_property
    def cases(self) -> list[str]:
        return capitals([self.draft.text[id] for id in self.words])

    @property
    def longest_stretch(self) -> int:
        """The most words with no conjunction, comma or verb of saying among them."""
        breaks = [
            reading.tag in ("CC", ",", "WRB") or reading.use in ("mark", "clause")
            for reading in self.readings.values()
        ]
        return max((len(list(run)) for is_break, run in groupby(breaks) if not is_break), default=0)

    @cached_property
    def denials(self) -> list[int]:
        """Each "not" between a comma and a noun phrase, as in "tea, not coffee"."""
        draft = self.draft
        return [
            id
            for id in self.words[:-1]
            if draft.lower[id - 1 : id + 1] == [",", "not"] and draft.tag[id + 1] in _OPEN_NOUN_PHRASES
        ]

    @property
    def stops(self) -> int:
        """How like a statement it looks: 2 for a capital and a full stop, 1 for a stop or "!", else 0."""
        text = self.draft.text
        last = {text[id] for id in self.marks if id > self.words[-1]}
        return 1 + text[self.words[0]][0].isupper() if "." in last else int("!" in last)

    @property
    def is_clause(self) -> bool:
        """Whether the root has a subject of any kind."""
        relations = (self.draft.relation[id] for id in self.draft.children[self.root])
        return any(relation.startswith(("nsubj", "csubj", "expl")) for relation in relations)

    @property
    def is_anchored(self) -> bool:
        """Whether the root has a subject and a copula or auxiliary, which the parser seldom mistakes."""
        child = self.draft.child
        return bool(
            child(self.root, "cop", "aux", "aux:pass")
            and child(self.root, "nsubj", "nsubj:pass", "nsubj:outer")
        )

    @property
    def is_simple(self) -> bool:
        """Whether the search has types for all of it. It has them for commas in a list, round an apposition
        and after an opening clause.
        """
        draft, words = self.draft, self.words
        tags = [draft.fine[id] for id in words]
        return (
            _OUTSIDE.isdisjoint(tags)
            and (tags.count(",") in (0, 2) or "CC" in tags or tags[0] == "IN" or bool(self.denials))
            and not any(words[0] < id < words[-1] and draft.text[id] not in ',"' for id in self.marks)
        )
