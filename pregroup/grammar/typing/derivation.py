"""Handing frames down a sentence, until every word has its entry."""

from __future__ import annotations

from bisect import bisect

from pregroup.analysis.analysis import resolved
from pregroup.analysis.scheme import UNRULED
from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.typing import frames
from pregroup.grammar.typing.division import divided, lone_word
from pregroup.grammar.typing.entries import TypedEntry
from pregroup.grammar.typing.frames import PhraseFrame
from pregroup.grammar.typing.fronting import Fronting
from pregroup.grammar.typing.placement import Placements, own_atom
from pregroup.syntax.tree import Tree


class Derivation:
    """The `ids` of a sentence's words, and the `entries` that those have.

    The ids are in an order in which every phrase is contiguous: that of the sentence, unless arcs cross.
    """

    def __init__(self, tree: Tree, grammar: Grammar, goal: Type | None = None) -> None:
        self.tree, self.grammar = tree, grammar
        #: The structure of the sentence's analysis, which is the derivation's own: fronting moves its words.
        self.sentence = sentence = resolved(tree, grammar.scheme)
        fronting = Fronting(sentence, grammar)
        self.ids: list[int] = []
        self.entries: dict[int, TypedEntry] = {}
        self._crowded: list[int] = []
        if sentence.dependents[0]:
            root = sentence.dependents[0][0]
            if "*" not in grammar.relations:
                self._check_rules()
            self._walk(root, self._aim(root, goal), Placements(fronting, grammar))

    @property
    def catch_all(self) -> list[int]:
        """The tokens that no rule of their own could attach."""
        kinds, rules, heads = self.sentence.kinds, self.sentence.rules, self.sentence.heads
        unruled = [id for id in self.ids if kinds[id].catch_all and rules[id] is kinds[id].rule and heads[id]]
        return unruled + self._crowded

    def _check_rules(self) -> None:
        for id in self.sentence.downwards():
            if self.sentence.rules[id] is UNRULED and self.sentence.heads[id]:
                relation = self.tree.token(id).relation
                raise PregroupError(
                    f"the grammar {self.grammar.name!r} has no rule for the relation {relation!r}"
                )

    def _aim(self, root: int, goal: Type | None) -> PhraseFrame:
        """The root's frame: that of the goal, unless this asks for an argument that the root cannot lack."""
        sentence = self.sentence
        if goal and (frame := frames.whole(goal)):
            lacks = sentence.is_a(root, "verb")
            if all(
                role == "head" or (lacks and not sentence.argument(root, role)) for role, *_ in frame.slots
            ):
                return frame
        return frames.alone(own_atom(sentence, root, self.grammar))

    def _walk(self, root: int, frame: PhraseFrame, places: Placements) -> None:
        ids, entries, insides, dependents = self.ids, self.entries, places.insides, self.sentence.dependents
        words, outside_of = [*map(self.grammar.profile, self.sentence.kinds)], places.outsides.__getitem__
        ids.append(root)
        phrases = [(root, frame)]
        for head, frame in phrases:
            own = dependents[head]
            turn = bisect(own, head)
            entries[head], parts, crowded = divided(
                frame, words[head], insides[head], turn, *map(outside_of, own)
            )
            for id, part in zip(own, parts):  # noqa: B905
                if dependents[id]:
                    phrases.append((id, part))
                else:
                    entries[id] = lone_word(part, words[id], insides[id])
            # The dependents take their places on either side of their head.
            at = ids.index(head)
            ids[at : at + 1] = own
            ids.insert(at + turn, head)
            if crowded:
                self._crowded += [own[position] for position in crowded]
