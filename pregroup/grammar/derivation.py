"""Handing frames down a tree, until every word has one."""

from __future__ import annotations

from bisect import bisect
from itertools import accumulate
from typing import get_args

from pregroup.errors import PregroupError
from pregroup.grammar import frames, steps
from pregroup.grammar.definition import UNRULED, Grammar
from pregroup.grammar.entries import wiring_of
from pregroup.grammar.frames import Frame
from pregroup.grammar.gaps import Gaps
from pregroup.grammar.phrases import Phrases
from pregroup.grammar.rules import Displacement, Rule
from pregroup.grammar.types import Type
from pregroup.grammar.wiring import Wiring
from pregroup.syntax.tree import Tree

_SHAREABLE = ("subject", "object", "indirect", "clause", "agent")
# These are merged with their head when they have no marker. An argument is, if its head has no room for it.
_MERGED = frozenset(["adjunct", "relative", "argument"])
_DISPLACED = get_args(Displacement)
# Modifiers nested on alternate sides pass on more wires at each level. Past this many, which no real sentence
# needs, the head takes its dependents itself and merges them in.
_LONGEST_MODIFIED = 20


class Derivation:
    """A tree's `words`, each as its first token's id, its frame and its wiring.

    They are in an order in which every phrase is contiguous: that of the sentence, unless arcs cross.
    `catch_all` lists the tokens that no rule of their own could attach.
    """

    def __init__(self, tree: Tree, grammar: Grammar, goal: Type | None = None) -> None:
        self.tree = tree
        self.grammar = grammar
        self.phrases = phrases = Phrases(tree, grammar)
        self.words: list[tuple[int, Frame, Wiring]] = []
        self.catch_all: list[int] = []
        self._gaps = Gaps(phrases)
        if phrases.dependents[0]:
            root = phrases.dependents[0][0]
            self._walk(root, self._aim(root, goal))

    def _aim(self, root: int, goal: Type | None) -> Frame:
        """The root's frame: that of the goal, unless this asks for an argument that the root cannot lack."""
        phrases = self.phrases
        if goal and (frame := frames.whole(goal)):
            lacks = phrases.is_a(root, "verb")
            if all(role == "head" or (lacks and not phrases.argument(root, role)) for role in frame.roles):
                return frame
        return frames.alone(self._atom(root))

    def _walk(self, root: int, frame: Frame) -> None:
        phrases, words = self.phrases, self.words
        rules, profiles, dependents = phrases.rules, phrases.profiles, phrases.dependents
        # A phrase waits here with its frame, and a finished head with its wiring too.
        agenda: list[tuple[int, Frame, Wiring | None]] = [(root, frame, None)]
        while agenda:
            head, frame, wiring = agenda.pop()
            if not wiring:
                profile, rule, own = profiles[head], rules[head], dependents[head]
                if profile.catch_all and head != root and rule is profile.rule:
                    self._note_catch_all(head)
                # Most words are alone in their phrase, and already what their frame asks for.
                if own or profile.atom != frame.atom or frame.roles:
                    frame = self._enter(head, frame)
                before = None
                if own:
                    before, frame = self._take_all(head, frame, agenda)
                behaviour = profile.behaviour
                wiring = wiring_of(frame, behaviour, rule.attach, behaviour.verb and self._is_passive(head))
                if before:
                    agenda.append((head, frame, wiring))
                    agenda += reversed(before)
                    continue
            words.append((head, frame, wiring))

    def _note_catch_all(self, id: int) -> None:
        if self.phrases.rules[id] is UNRULED:
            relation = self.tree.token(id).relation
            raise PregroupError(
                f"the grammar {self.grammar.name!r} has no rule for the relation {relation!r}"
            )
        self.catch_all.append(id)

    def _atom(self, head: int) -> str:
        """The atom that a phrase has if nothing asks for another."""
        phrases = self.phrases
        for id in phrases.dependents[head]:
            if phrases.rules[id].role == "subject":
                return self.grammar.sentence
        return phrases.profiles[head].atom

    def _enter(self, head: int, frame: Frame) -> Frame:
        """Add the context that joins a phrase to its head where no word of the phrase does so."""
        phrases = self.phrases
        if "head" in frame.roles:
            if head in self._gaps.relatives:
                frame = steps.relativised(frame, self.grammar.sentence, self._gaps.relatives[head])
            elif (
                phrases.heads[head]
                and phrases.rules[head].attach in _MERGED
                and not phrases.dependent(head, "marker")
            ):
                frame = steps.merged(frame)
            else:
                return self._filled(head, frame) if "gap" in frame.roles else frame
        if "gap" in frame.roles:
            frame = self._filled(head, frame)
        atom = self._atom(head)
        if atom == frame.atom:
            return frame
        order = self.grammar.order
        if frame.result == frame.top and phrases.heads[head] and order.below(atom, frame.atom):
            return steps.narrowed(frame, atom)
        return steps.cast(frame, atom, order.space(atom) == order.space(frame.atom))

    def _is_passive(self, verb: int) -> bool:
        """Whether a verb's features, its dependents or its place make it passive."""
        phrases = self.phrases
        rules, classes = phrases.rules, phrases.profiles[verb].classes
        if "passive" in classes:
            return True
        bare = "past_participle" in classes
        for id in phrases.dependents[verb]:
            if rules[id].passive:
                return True
            bare = bare and not rules[id].auxiliary and rules[id].role != "subject"
        if bare and rules[verb].attach == "conjunct":
            verb = phrases.heads[verb]
            if any(rules[id].passive for id in phrases.dependents[verb]):
                return True
        return bare and rules[verb].attach == "relative" and not rules[verb].object_gap

    def _filled(self, head: int, frame: Frame) -> Frame:
        role = self._gaps.roles.get(head)
        return steps.filled(frame, role) if role and role not in frame.roles else frame

    def _take_all(
        self, head: int, frame: Frame, after: list[tuple[int, Frame, Wiring | None]]
    ) -> tuple[list[tuple[int, Frame, None]], Frame]:
        """Take off a phrase's dependents from the outside in, from the side that has the greatest rank left.

        Those on the right are added to `after`. Returns those on the left, and the head's frame.
        """
        rules, dependents = self.phrases.rules, self.phrases.dependents[head]
        first, last = 0, len(dependents)
        turn = bisect(dependents, head)
        ranks: list[float] = []
        if 0 < turn < last:
            ranks = [
                self._conjunct_rank(head, id) if rules[id].attach == "conjunct" else rules[id].rank
                for id in dependents
            ]
            if last > 2:
                ranks[turn - 1 :: -1] = accumulate(ranks[turn - 1 :: -1], max)
                ranks[turn:] = accumulate(ranks[turn:], max)
        before = []
        while first < last:
            left = first < turn and (last == turn or ranks[first] >= ranks[last - 1])
            id = dependents[first if left else last - 1]
            own, frame = self._take_off(head, id, rules[id], frame, left)
            if left:
                before.append((id, own, None))
                first += 1
            else:
                after.append((id, own, None))
                last -= 1
        return before, frame

    def _take_off(self, head: int, id: int, rule: Rule, frame: Frame, left: bool) -> tuple[Frame, Frame]:
        """The frames of one dependent and of the rest of the phrase."""
        phrases, attach = self.phrases, rule.attach
        gap = "gap" in frame.roles and id in self._gaps.carriers
        if len(frame.type) > _LONGEST_MODIFIED and attach not in _DISPLACED:
            self.catch_all.append(id)
            return steps.argument(frame, left, "merged", frame.atom, "", gap)
        if attach == "argument":
            if role := self._free_role(head, id, rule, frame):
                subject = self.grammar.noun if rule.control and self._controls(head, id, frame) else ""
                return steps.argument(frame, left, role, rule.atom or self._atom(id), subject, gap)
            if not rule.marked:
                self.catch_all.append(id)
        elif attach == "marker":
            if "head" in frame.roles:
                return steps.marker(frame, left, self._atom(head))
        elif attach == "conjunct":
            return steps.conjunct(frame, left, self._shared(head, id, frame))
        elif attach == "pronoun" or (attach == "coordinator" and phrases.rules[head].attach == "conjunct"):
            return steps.modifier(frame, left, False, False, True)
        elif attach == "question" and "gap" not in frame.roles:
            own, rest = steps.question(frame, self.grammar.noun)
            return own, self._filled(head, rest)
        elif attach == "possessed":
            return steps.possessed(frame, self.grammar.noun)
        elif attach == "pied":
            return steps.pied(frame)
        return steps.modifier(frame, left, rule.wide and phrases.is_a(head, "verb"), gap, False)

    def _free_role(self, head: int, id: int, rule: Rule, frame: Frame) -> str:
        """The role in which the head can take an argument, or "" if it has no room and takes an adjunct."""
        if rule.marked and not (self.phrases.is_a(head, "verb") and self.phrases.dependent(id, "marker")):
            return ""
        return rule.role if rule.role not in frame.roles else "other" if "other" not in frame.roles else ""

    def _controls(self, head: int, id: int, frame: Frame) -> bool:
        phrases = self.phrases
        return (
            "control" in self.grammar.enabled
            and "control" not in frame.roles
            and phrases.is_a(head, "verb")
            and phrases.is_a(id, "verb")
            and not phrases.has_subject(id)
        )

    def _conjunct_rank(self, head: int, id: int) -> float:
        """A conjunct attaches outside what it repeats, and inside a marker or subject that it shares."""
        phrases = self.phrases
        rules, own = phrases.rules, phrases.dependents[id]
        rank: float = rules[id].rank
        if phrases.is_a(id, "verb") and not phrases.has_subject(id):
            tensed = phrases.is_a(id, "finite") or any(rules[other].auxiliary for other in own)
            for other in phrases.dependents[head]:
                if rules[other].role == "subject" or (rules[other].auxiliary and not tensed):
                    rank = min(rank, rules[other].rank - 0.5)
        if phrases.dependent(head, "marker") and (marker := phrases.dependent(id, "marker")):
            return max(rank, rules[marker].rank + 0.5)
        return rank

    def _shared(self, head: int, id: int, frame: Frame) -> frozenset[str]:
        """The roles that a conjunct lacks, of those that wait in the frame."""
        phrases = self.phrases
        alike = phrases.is_a(id, "verb") or not phrases.is_a(head, "verb")
        lacking = [role for role in _SHAREABLE if alike and not phrases.argument(id, role)]
        return frame.roles & {"head", *lacking}
