"""Deciding whether the parser's tree is plausible, and finding a likelier one if not."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence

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
LONGEST = 14
LONGEST_FORCED = 40

# The tagger's doubt of each tag (a negative log probability), for the words with these ids.
Doubts = Callable[[Sequence[int]], Sequence[Mapping[str, float]]]

_STOPS = frozenset(".?!")
_BEFORE_GAPS = frozenset({"who", "whom", "which", "what", "that"})


def repair(draft: Draft, doubts: Doubts, goal: str | None, types: Mapping[int, Type]) -> str:
    """Repair each sentence of an English draft in place, and say what changed, if anything.

    `goal` is "s", "n" or None, and `types` fixes the types of words, by id.
    """
    roots = sorted(draft.children[0])
    if len(roots) == 1 and len(draft.head) > LONGEST + 3 and not (goal or types):
        return ""
    notices = []
    for root in roots:
        ids = sorted([root, *draft.descendants(root)])
        notices.append(_repair(draft, root, ids, doubts, goal if root == roots[0] else None, types))
    return "; ".join(filter(None, notices))


def _repair(
    draft: Draft, root: int, ids: list[int], doubts: Doubts, goal: str | None, types: Mapping[int, Type]
) -> str:
    marks = [id for id in ids if not draft.text[id][0].isalnum() and draft.tag[id] in ("PUNCT", "SYM", "X")]
    words = [id for id in ids if id not in marks or (draft.text[id] == "," and ids[0] < id < ids[-1])]
    if root not in words or len(words) > LONGEST_FORCED:
        return ""
    stopped = any(id > words[-1] and draft.text[id] in _STOPS for id in marks)
    parsed = {id: reading_of(draft, id) for id in words}
    arcs, form = cost_of_arcs(draft, root, parsed)
    atom, whole = cost_of_whole(form, stopped)
    fixed = {id: types[id] for id in words if id in types}
    forced = goal not in (None, atom) or any(
        type not in [category.type for category in categories(parsed[id])] for id, type in fixed.items()
    )
    cases = capitals([draft.text[id] for id in words])
    margin = weights.MARGIN + weights.MARGIN_PER_WORD * max(0, len(words) - 5)
    if not forced:
        broken = any(words[0] < id < words[-1] and draft.text[id] not in ',"' for id in marks)
        if broken or not 1 < len(words) <= LONGEST:
            return ""
        known = (table_costs(draft.lower[id], case) for id, case in zip(words, cases, strict=True))
        doubt = sum(
            costs.get(parsed[id], weights.UNSEEN) for id, costs in zip(words, known, strict=True) if costs
        )
        if doubt + arcs + whole <= margin:
            return ""

    costs = [
        word_costs(draft.lower[id], case, parsed[id], doubted, forced)
        for id, case, doubted in zip(words, cases, doubts(words), strict=True)
    ]
    own = sum(cost[parsed[id]] for id, cost in zip(words, costs, strict=True)) + arcs + whole
    bound = math.inf if forced else own - margin
    analysis = _search(draft, words, costs, bound, goal, stopped, fixed)
    if analysis is None:
        return ""
    if (
        not forced
        and arcs < weights.ILL_FORMED
        and _says_the_same(analysis, words.index(root), [*parsed.values()])
    ):
        return ""
    return rewrite(draft, words, parsed, analysis)


def _search(
    draft: Draft,
    words: list[int],
    costs: list[dict[Reading, float]],
    bound: float,
    goal: str | None,
    stopped: bool,
    fixed: Mapping[int, Type],
) -> Analysis | None:
    def whole(phrase: str, form: Form) -> float:
        atom, cost = cost_of_whole(form, stopped)
        fits = atom and phrase in (atom, "v") and goal in (None, atom)
        return cost if fits and (phrase != "v" or form.kind == "verb") else math.inf

    choices, gaps = [], False
    for id, cost in zip(words, costs, strict=True):
        cheap = {reading: value for reading, value in cost.items() if value < bound}
        choices.append(list(candidates(draft.lower[id], cheap, gaps, fixed.get(id))))
        if not choices[-1]:
            return None
        gaps = gaps or draft.lower[id] in _BEFORE_GAPS
    positions = {id: position for position, id in enumerate(words)}
    return cheapest(choices, whole, bound, [positions.get(draft.head[id], -1) for id in words])


def _says_the_same(analysis: Analysis, root: int, parsed: list[Reading]) -> bool:
    """Whether the root, the verbs and their frames are the parser's, which then knows the rest better."""
    return analysis.root == root and all(
        _frame(candidate.reading) == _frame(reading)
        for candidate, reading in zip(analysis.chosen, parsed, strict=True)
    )


def _frame(reading: Reading) -> str:
    return reading.use if reading.tag.startswith("VB") and reading.use != "modifier" else ""
