"""Handing frames down a tree, until every word has one."""

from __future__ import annotations

from typing import NamedTuple

from pregroup.errors import PregroupError
from pregroup.grammar import frames
from pregroup.grammar.definition import UNRULED, Grammar
from pregroup.grammar.entries import wiring_of
from pregroup.grammar.frames import Frame
from pregroup.grammar.phrases import Phrases
from pregroup.grammar.rules import Rule
from pregroup.grammar.wiring import Wiring
from pregroup.syntax.tree import Tree

_SHAREABLE = ("subject", "object", "indirect", "clause", "agent")


class Typed(NamedTuple):
    """A word, by its first token, with its frame and wiring."""

    id: int
    frame: Frame
    wiring: Wiring


class Derivation:
    """The typed `words` of a tree, in an order in which every phrase is contiguous.

    `catch_all` lists the tokens that no rule of their own could attach.
    """

    def __init__(self, tree: Tree, grammar: Grammar, goal: str | None = None) -> None:
        self.tree = tree
        self.grammar = grammar
        self.phrases = phrases = Phrases(tree, grammar)
        self.words: list[Typed] = []
        self.catch_all: list[int] = []
        if not phrases.dependents[0]:
            return
        root = phrases.dependents[0][0]
        self._agenda: list[tuple[int, Frame, Wiring | None]] = [
            (root, frames.whole(goal or self._atom(root)), None)
        ]
        agenda, words = self._agenda, self.words
        while agenda:
            item = agenda.pop()
            if item[2]:
                words.append(item)  # type: ignore[arg-type]
            else:
                self._expand(item[0], item[1])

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
            if head in phrases.relatives:
                frame = frames.relativised(frame, self.grammar.sentence, phrases.relatives[head])
            elif phrases.rules[head].attach in _JOINED and not phrases.has(head, "marker"):
                frame = frames.merged(frame)
        if (
            phrases.gaps
            and "gap" in frame.roles
            and (role := phrases.gaps.get(head))
            and role not in frame.roles
        ):
            frame = frames.filled(frame, role)
        if "head" not in frame.roles and (atom := self._atom(head)) != frame.atom:
            order = self.grammar.order
            if frame.result == frame.top and phrases.heads[head] and order.below(atom, frame.atom):
                return frames.narrowed(frame, atom)
            return frames.cast(frame, atom, order.space(atom) == order.space(frame.atom))
        return frame

    def _expand(self, head: int, frame: Frame) -> None:
        """Take off a phrase's dependents from the outside in, the side with the greater rank first."""
        phrases, agenda = self.phrases, self._agenda
        rules, dependents, profile = phrases.rules, phrases.dependents[head], phrases.profiles[head]
        if profile.catch_all and phrases.heads[head] and rules[head] is profile.rule:
            self._note_catch_all(head)
        frame = self._enter(head, frame)
        passive = "passive" in profile.classes
        before = []
        if dependents:
            ranks = [
                self._conjunct_rank(head, id) if rules[id].attach == "conjunct" else rules[id].rank
                for id in dependents
            ]
            turn = sum([id < head for id in dependents])
            first, last = 0, len(dependents)
            while first < last:
                left = first < turn and (last == turn or max(ranks[first:turn]) >= max(ranks[turn:last]))
                id = dependents[first if left else last - 1]
                passive |= rules[id].passive
                own, frame = self._take_off(head, id, frame, left)
                if left:
                    before.append((id, own, None))
                    first += 1
                else:
                    agenda.append((id, own, None))
                    last -= 1
        agenda.append(
            (head, frame, wiring_of(frame, profile, rules[head].attach, passive, self.grammar.enabled))
        )
        agenda += reversed(before)

    def _note_catch_all(self, id: int) -> None:
        if self.phrases.rules[id] is UNRULED:
            relation = self.tree.token(id).relation
            raise PregroupError(
                f"the grammar {self.grammar.name!r} has no rule for the relation {relation!r}"
            )
        self.catch_all.append(id)

    def _take_off(self, head: int, id: int, frame: Frame, left: bool) -> tuple[Frame, Frame]:
        """The frames of one dependent and of the rest of the phrase."""
        phrases = self.phrases
        rule = phrases.rules[id]
        attach = rule.attach
        gap = (
            id in phrases.gaps and "gap" in frame.roles and "relay" not in frame.roles and self._inherits(id)
        )
        if attach == "argument":
            if role := self._free_role(head, id, rule, frame):
                verbal = rule.control and phrases.is_verb(id)
                controlled = verbal and self._controls(head, id, frame)
                subject = self.grammar.noun if controlled else ""
                return frames.argument(frame, left, role, rule.atom or self._atom(id), subject, gap)
            if not rule.marked:
                self.catch_all.append(id)
        elif attach == "marker":
            if "head" in frame.roles:
                return frames.marker(frame, left, self._atom(head))
        elif attach == "conjunct":
            return frames.conjunct(frame, left, self._shared(head, id, frame))
        elif attach == "pronoun" or (attach == "coordinator" and phrases.rules[head].attach == "conjunct"):
            return frames.modifier(frame, left, False, False, True)
        elif attach == "question" and "gap" not in frame.roles:
            own, rest = frames.question(frame, self.grammar.noun)
            return own, frames.filled(rest, role) if (
                role := phrases.gaps[head]
            ) and role not in rest.roles else rest
        elif attach == "possessed":
            return frames.possessed(frame, self.grammar.noun)
        elif attach == "pied":
            return frames.pied(frame)
        return frames.modifier(frame, left, rule.wide, gap)

    def _inherits(self, id: int) -> bool:
        """Whether a phrase's gap is that of the phrase above, and not one that it fills itself."""
        phrases = self.phrases
        fills = any(
            phrases.rules[d].attach == "question" or phrases.rules[d].role == "gap"
            for d in phrases.dependents[id]
        )
        return id not in phrases.relatives and not fills

    def _free_role(self, head: int, id: int, rule: Rule, frame: Frame) -> str:
        """The role in which the head can take an argument, or "" if it has no room and so takes an adjunct."""
        if rule.marked:
            fits = self.phrases.is_verb(head) and self.phrases.has(id, "marker")
            return rule.role if fits and rule.role not in frame.roles else ""
        return rule.role if rule.role not in frame.roles else "other" if "other" not in frame.roles else ""

    def _controls(self, head: int, id: int, frame: Frame) -> bool:
        return (
            "control" in self.grammar.enabled
            and "control" not in frame.roles
            and self.phrases.is_verb(head)
            and not self.phrases.argument(id, "subject")
        )

    def _conjunct_rank(self, head: int, id: int) -> float:
        """A conjunct attaches outside all that it repeats, and inside the marker, subject or auxiliary it lacks."""
        phrases = self.phrases
        rules, own = phrases.rules, phrases.dependents[id]
        rank: float = rules[id].rank
        has_subject = phrases.argument(id, "subject") or phrases.argument(id, "expletive")
        if phrases.is_verb(id) and not has_subject:
            tensed = "finite" in phrases.profiles[id].classes or any(rules[other].auxiliary for other in own)
            for other in phrases.dependents[head]:
                if rules[other].role == "subject" or (rules[other].auxiliary and not tensed):
                    rank = min(rank, rules[other].rank - 0.5)
        if phrases.has(head, "marker"):
            rank = max([rank, *(rules[other].rank + 0.5 for other in own if rules[other].attach == "marker")])
        return rank

    def _shared(self, head: int, id: int, frame: Frame) -> frozenset[str]:
        """The roles that a conjunct lacks, of those that wait in the frame."""
        phrases = self.phrases
        if "head" in frame.roles and not phrases.is_verb(head):
            return frame.roles & {"head", "object"}
        verbal = phrases.is_verb(id) or phrases.is_verb(id) == phrases.is_verb(head)
        lacking = [role for role in _SHAREABLE if verbal and not phrases.argument(id, role)]
        return frame.roles & {"head", *lacking}


_JOINED = frozenset(["adjunct", "relative", "argument"])
