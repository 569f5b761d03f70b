"""Deciding whether the parser's tree is plausible, and finding a likelier one if not."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from pregroup.grammar.types import Type
from pregroup.repair import weights
from pregroup.repair.agreement import Form, cost_of_whole
from pregroup.repair.candidates import candidates, capitals, table_costs, word_costs
from pregroup.repair.categories import categories
from pregroup.repair.chart import Analysis, cheapest
from pregroup.repair.plausibility import cost_of_arcs
from pregroup.repair.readings import Reading, reading_of
from pregroup.repair.rewriting import rewrite
from pregroup.syntax.draft import Draft

# On longer sentences the parser has context enough, and knows better than the search.
LONGEST = 12
LONGEST_REBUILT = 8
LONGEST_FORCED = 40

# The tagger's doubt of each tag (a negative log probability), for the words with these ids.
Doubts: TypeAlias = Callable[[Sequence[int]], Sequence[Mapping[str, float]]]

_STOPS = frozenset(".?!")
_BEFORE_GAPS = frozenset({"who", "whom", "which", "what", "that"})
# The tags of constructions that the search has no types for.
_OUTSIDE = frozenset({"EX", "ADD", "LS", "SYM", "$"})


def repair(draft: Draft, doubts: Doubts, goal: str | None, types: Mapping[int, Type]) -> str:
    """Repair each sentence of an English draft in place, and say what changed, if anything.

    `goal` is "s", "n" or None, and `types` fixes the types of words, by id.
    """
    roots = sorted(draft.children[0])
    if len(roots) == 1 and len(draft.head) > LONGEST + 3 and not (goal or types):
        return ""
    notices = [
        _Sentence(draft, root, goal if root == roots[0] else None, types).repair(doubts) for root in roots
    ]
    return "; ".join(filter(None, notices))


class _Sentence:
    """The words under one root. Of the punctuation, only the commas between them count as words."""

    def __init__(self, draft: Draft, root: int, goal: str | None, types: Mapping[int, Type]) -> None:
        self.draft, self.root, self.goal = draft, root, goal
        text, tag = draft.text, draft.tag
        ids = sorted([root, *draft.descendants(root)])
        self.marks = [id for id in ids if tag[id] in ("PUNCT", "SYM", "X") and not text[id][0].isalnum()]
        self.words = [id for id in ids if id not in self.marks or (text[id] == "," and ids[0] < id < ids[-1])]
        self.types = {id: types[id] for id in self.words if id in types}

    def repair(self, doubts: Doubts) -> str:
        draft, words = self.draft, self.words
        asked = self.goal or self.types
        if self.root not in words or len(words) > LONGEST_FORCED or not (asked or self._is_simple()):
            return ""
        parsed = {id: reading_of(draft, id) for id in words}
        cases = capitals([draft.text[id] for id in words])
        arcs, form = cost_of_arcs(draft, self.root, parsed)
        atom, whole = cost_of_whole(form, self._sentence_marks)
        forced = self.goal not in (None, atom) or any(
            type not in [category.type for category in categories(parsed[id])]
            for id, type in self.types.items()
        )
        beyond = max(0, len(words) - 5)
        margin = weights.MARGIN + weights.MARGIN_PER_WORD * beyond
        # A short tree that is no sentence, or no tree of the grammar's, may be rebuilt round the same verbs.
        suspect = len(words) <= LONGEST_REBUILT and (atom != "s" or arcs >= weights.ILL_FORMED)
        if not forced:
            if asked and not self._is_simple():
                return ""
            estimates = [
                _estimate(draft.lower[id], case, parsed[id]) for id, case in zip(words, cases, strict=True)
            ]
            own, news = zip(*estimates, strict=True)
            if sum(own) + arcs + whole - margin <= (0 if suspect else min(news)):
                return ""

        costs = [
            word_costs(draft.lower[id], case, parsed[id], doubted, forced)
            for id, case, doubted in zip(words, cases, doubts(words), strict=True)
        ]
        total = sum(cost[parsed[id]] for id, cost in zip(words, costs, strict=True)) + arcs + whole
        bound = min(total - margin, weights.CEILING + weights.CEILING_PER_WORD * beyond)
        analysis = self._search(costs, math.inf if forced else bound)
        if analysis is None:
            return ""
        readings = [candidate.reading for candidate in analysis.chosen]
        rebuilt = suspect and analysis.cost < weights.LOW_CEILING and self._moves_arguments(analysis)
        # Where the verbs and their arguments stay, the parser knows the details better.
        if forced or rebuilt or any(map(_is_news, readings, parsed.values())):
            return rewrite(draft, words, parsed, analysis)
        return ""

    def _moves_arguments(self, analysis: Analysis) -> bool:
        """Whether some verb gets a subject or an object that the parser did not give it."""
        draft, words = self.draft, self.words
        return any(
            relation in ("nsubj", "obj")
            and (draft.head[words[dependent]], draft.relation[words[dependent]].partition(":")[0])
            != (words[head], relation)
            and analysis.chosen[head].reading.is_verb
            for dependent, head, relation in analysis.arcs
        )

    def _is_simple(self) -> bool:
        """Whether the search has types for all of it."""
        draft, words = self.draft, self.words
        tags = [draft.fine[id] for id in words]
        return (
            1 < len(words) <= LONGEST
            and not any(words[0] < id < words[-1] and draft.text[id] not in ',"' for id in self.marks)
            and _OUTSIDE.isdisjoint(tags)
            and ("," not in tags or "CC" in tags)
        )

    @property
    def _sentence_marks(self) -> int:
        """0 with no full stop, 1 with one, and 2 with a capital too."""
        text = self.draft.text
        stopped = any(id > self.words[-1] and text[id] in _STOPS for id in self.marks)
        return stopped * (1 + text[self.words[0]][0].isupper())

    def _search(self, costs: list[dict[Reading, float]], bound: float) -> Analysis | None:
        draft, marks = self.draft, self._sentence_marks

        def whole(phrase: str, form: Form) -> float:
            atom, cost = cost_of_whole(form, marks)
            imperative = phrase == "v" and form.kind == "verb" and atom == "s"
            return cost if (phrase == atom or imperative) and self.goal in (None, atom) else math.inf

        choices, gaps = [], False
        for id, cost in zip(self.words, costs, strict=True):
            cheap = {reading: value for reading, value in cost.items() if value < bound}
            choices.append(candidates(draft.lower[id], cheap, gaps, self.types.get(id)))
            if not choices[-1]:
                return None
            gaps = gaps or draft.lower[id] in _BEFORE_GAPS
        positions = {id: position for position, id in enumerate(self.words)}
        return cheapest(choices, whole, bound, [positions.get(draft.head[id], -1) for id in self.words])


@functools.lru_cache(maxsize=50_000)
def _estimate(word: str, case: str, parsed: Reading) -> tuple[float, float]:
    """By the table alone, the cost of the parser's reading, and the least of one that would matter."""
    costs = table_costs(word, case)
    others = [cost for reading, cost in costs.items() if _is_news(reading, parsed)]
    return costs.get(parsed, weights.UNSEEN if costs else 0.0), min(others, default=weights.CEILING)


def _is_news(reading: Reading, parsed: Reading) -> bool:
    """Whether a word becomes or ceases to be a verb, gains a second object, or opens a relative clause."""
    return (
        reading.is_verb > parsed.is_verb
        or (reading.is_verb < parsed.is_verb and parsed.tag not in ("VBG", "VBN"))
        or (reading.use, parsed.use) == ("ditransitive", "transitive")
        or (reading.tag, parsed.tag) == ("WP", "DT")
    )
