"""Handing frames down a tree, until every word has one."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from typing import get_args

from pregroup.errors import PregroupError
from pregroup.grammar.definition.grammar import Grammar
from pregroup.grammar.definition.profiles import UNRULED
from pregroup.grammar.definition.rules import Displacement, Rule
from pregroup.grammar.reduction.types import Type
from pregroup.grammar.reduction.wiring import Wiring
from pregroup.grammar.typing import frames, steps
from pregroup.grammar.typing.conjuncts import conjunct_rank, lacking, restore_verbs
from pregroup.grammar.typing.entries import wiring_of
from pregroup.grammar.typing.frames import Frame, memoised
from pregroup.grammar.typing.gaps import Gaps
from pregroup.grammar.typing.phrases import Phrases
from pregroup.syntax.tree import Tree

# These are merged with their head when they have no marker. An argument is, if its head has no room for it.
_MERGED = frozenset(["adjunct", "relative", "argument"])
_GAPPING = frozenset(["gapping", "coordination"])
_DISPLACED = get_args(Displacement)
# Modifiers nested on alternate sides pass on more wires at each level. Past this many, which no real sentence
# needs, the head takes its dependents itself and merges them in.
_LONGEST_MODIFIED = 20
_Agenda = list[tuple[int, Frame, Wiring | None]]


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
        if phrases.movers and grammar.enabled >= _GAPPING:
            restore_verbs(phrases)
        self._gaps = Gaps(phrases)
        #: The atom that each phrase has if nothing asks for another.
        self._atoms = atoms = [profile.atom for profile in phrases.profiles]
        for id, rule in enumerate(phrases.rules):
            if rule.role == "subject":
                atoms[phrases.heads[id]] = grammar.sentence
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
        return frames.alone(self._atoms[root])

    def _walk(self, root: int, frame: Frame) -> None:
        phrases, words, atoms = self.phrases, self.words, self._atoms
        rules, profiles, dependents = phrases.rules, phrases.profiles, phrases.dependents
        relatives, filling = self._gaps.relatives, self._gaps.roles
        # A phrase waits here with its frame, and a finished head with its wiring too.
        agenda: _Agenda = [(root, frame, None)]
        while agenda:
            head, frame, wiring = entry = agenda.pop()
            if wiring is not None:
                words.append(entry)  # type: ignore[arg-type]
                continue
            profile, rule, own = profiles[head], rules[head], dependents[head]
            if profile.catch_all and head != root and rule is profile.rule:
                self._note_catch_all(head)
            # Most phrases are already what their frame asks for.
            if head in filling or (
                (rule.attach in _MERGED or head in relatives)
                if "head" in frame.roles
                else atoms[head] != frame.atom
            ):
                frame = self._enter(head, frame)
            before = None
            if own:
                before, frame = self._take_all(head, own, frame, agenda)
            behaviour = profile.behaviour
            wiring = wiring_of(frame, behaviour, rule.attach, behaviour.verb and self._is_passive(head))
            if before:
                agenda.append((head, frame, wiring))
                agenda += before[::-1]
            else:
                words.append((head, frame, wiring))

    def _note_catch_all(self, id: int) -> None:
        if self.phrases.rules[id] is UNRULED:
            relation = self.tree.token(id).relation
            raise PregroupError(
                f"the grammar {self.grammar.name!r} has no rule for the relation {relation!r}"
            )
        self.catch_all.append(id)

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
        atom = self._atoms[head]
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
        self, head: int, dependents: list[int], frame: Frame, after: _Agenda
    ) -> tuple[_Agenda, Frame]:
        """Take off a phrase's dependents from the outside in, from the side that has the greatest rank left.

        Those on the right are added to `after`. Returns those on the left, and the head's frame.
        """
        rules = self.phrases.rules
        first, last = 0, len(dependents)
        turn = bisect(dependents, head)
        ranks = self._ranks(head, dependents, turn) if 0 < turn < last else ()
        before: _Agenda = []
        while first < last:
            if left := first < turn and (last == turn or ranks[first] >= ranks[last - 1]):
                id, side = dependents[first], before
                first += 1
            else:
                last -= 1
                id, side = dependents[last], after
            rule = rules[id]
            own, frame = _routine_step(frame, rule, left) or self._take_off(head, id, rule, frame, left)
            side.append((id, own, None))
        return before, frame

    def _ranks(self, head: int, dependents: list[int], turn: int) -> Sequence[float]:
        """For each dependent, the greatest rank between it and its head, which comes before `turn`."""
        rules = self.phrases.rules
        ranks: list[float] = []
        for id in dependents:
            rule = rules[id]
            ranks.append(conjunct_rank(self.phrases, head, id) if rule.attach == "conjunct" else rule.rank)
        for place in range(turn - 2, -1, -1):
            if ranks[place] < ranks[place + 1]:
                ranks[place] = ranks[place + 1]
        for place in range(turn + 1, len(ranks)):
            if ranks[place] < ranks[place - 1]:
                ranks[place] = ranks[place - 1]
        return ranks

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
                return steps.argument(frame, left, role, rule.atom or self._atoms[id], subject, gap)
            if not rule.marked:
                self.catch_all.append(id)
        elif attach == "marker":
            if "head" in frame.roles:
                return steps.marker(frame, left, self._atoms[head])
        elif attach == "conjunct":
            return steps.conjunct(frame, left, frame.roles & lacking(phrases, head, id))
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


@memoised
def _routine_step(frame: Frame, rule: Rule, left: bool) -> tuple[Frame, Frame] | None:
    """What `_take_off` would give, in the commonest cases, where it need not look at the words."""
    if (
        "gap" in frame.roles
        or len(frame.type) > _LONGEST_MODIFIED
        or rule.wide
        or rule.marked
        or rule.control
    ):
        return None
    if rule.attach in ("modifier", "adjunct", "relative"):
        return steps.modifier(frame, left, False, False, False)
    if rule.attach == "argument" and rule.atom and rule.role not in frame.roles:
        return steps.argument(frame, left, rule.role, rule.atom, "", False)
    return None
