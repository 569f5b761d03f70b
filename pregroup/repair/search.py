"""Deciding whether the parser's tree is plausible, and finding a likelier one if not."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from pregroup.grammar.reduction.types import Type
from pregroup.repair import weights
from pregroup.repair.agreement import Form, cost_of_whole
from pregroup.repair.candidates import candidates, table_costs, word_costs
from pregroup.repair.categories import categories
from pregroup.repair.chart import Analysis, cheapest
from pregroup.repair.corrections import correct_names, join_names, match_conjuncts
from pregroup.repair.plausibility import cost_of_arcs
from pregroup.repair.readings import Reading
from pregroup.repair.rewriting import rewrite
from pregroup.repair.sentence import Sentence
from pregroup.syntax.spacy.draft import Draft

# On longer sentences the parser has context enough, and knows better than the search.
LONGEST = 12
# The most words in a sentence that is searched because the user asked for a goal or a type.
LONGEST_FORCED = 40

# The tagger's doubt of each tag (a negative log probability), for the words with these ids.
Doubts: TypeAlias = Callable[[Sequence[int]], Sequence[Mapping[str, float]]]

_BEFORE_GAPS = frozenset({"who", "whom", "which", "what", "that"})
_ARGUMENTS = frozenset({"nsubj", "obj", "orphan"})


class Wishes(NamedTuple):
    """What the user asked for: a goal ("s", "n" or None), and the types of some words, by id."""

    goal: str | None
    types: Mapping[int, Type]


def repair(draft: Draft, doubts: Doubts, wishes: Wishes) -> list[str]:
    """Repair each sentence of an English draft in place, and list the changes."""
    changes = match_conjuncts(draft) if "conj" in draft.relation and not wishes.types else []
    roots = sorted(draft.children[0])
    if len(roots) == 1 and len(draft.head) > LONGEST + 3 and not any(wishes):
        return changes
    for root in roots:
        sentence = Sentence(draft, root)
        if root not in sentence.words or len(sentence.words) > (LONGEST_FORCED if any(wishes) else LONGEST):
            continue
        if analysis := _better(sentence, doubts, wishes):
            changes += rewrite(sentence, analysis)
        if analysis or len(sentence.words) <= LONGEST:
            changes += correct_names(sentence) + join_names(sentence)
        wishes = wishes._replace(goal=None)
    return changes


def _better(sentence: Sentence, doubts: Doubts, wishes: Wishes) -> Analysis | None:
    """An analysis to replace the parser's, if that is against the user's wishes or much less likely."""
    draft, words = sentence.draft, sentence.words
    open_to_doubt = 1 < len(words) <= LONGEST and sentence.is_simple
    if not (open_to_doubt or any(wishes)):
        return None
    parsed = sentence.readings
    arcs, form = cost_of_arcs(draft, sentence.root, parsed)
    atom, whole = cost_of_whole(form, sentence.stops, wishes.goal)
    # The search has no types for "there is" and much else that makes a sound sentence.
    meets_goal = wishes.goal in (None, atom) or (wishes.goal == "s" and sentence.is_clause)
    if not meets_goal or any(
        id in parsed and type not in [category.type for category in categories(parsed[id])]
        for id, type in wishes.types.items()
    ):
        return _search(sentence, _costs(sentence, doubts, forced=True), math.inf, wishes)
    if not open_to_doubt:
        return None

    lowered = [draft.lower[id] for id in words]
    own, news = zip(*map(_estimate, lowered, sentence.cases, parsed.values()), strict=True)
    # A verb in what is no sentence, or an adverbial that never is one: the parser had words left over.
    has_leftovers = any(
        (reading.is_verb and atom != "s") or (reading.use == "adverbial" and cost == weights.UNSEEN)
        for reading, cost in zip(parsed.values(), own, strict=True)
    )
    has_strange_verb = any(
        reading.is_verb and cost == weights.UNSEEN for reading, cost in zip(parsed.values(), own, strict=True)
    )
    # What a comma and "not" deny is a conjunct. Left on any other word, "not" turns the meaning round.
    has_stray_denial = any(draft.relation[draft.head[id]] != "conj" for id in sentence.denials)
    arcs += weights.ILL_FORMED * has_stray_denial
    suspect = has_leftovers or has_strange_verb or arcs >= weights.ILL_FORMED
    margin, ceiling = _thresholds(sentence, has_leftovers)
    # The search pays for each comma, and so must the parser.
    arcs += weights.RELATIONS["punct"] * lowered.count(",")
    if min(sum(own) + arcs + whole - margin, ceiling) <= (0 if suspect else min(news)):
        return None

    costs = _costs(sentence, doubts, forced=False)
    total = sum(cost[reading] for cost, reading in zip(costs, parsed.values(), strict=True)) + arcs + whole
    analysis = _search(sentence, costs, min(total - margin, ceiling), wishes)
    if analysis is None or (words[analysis.root] != sentence.root and sentence.is_anchored):
        return None
    was_sentence = atom == "s" and form.inflection != "uninflected"
    loses_sentence = was_sentence and cost_of_whole(analysis.form, 0, None)[0] == "n"
    if loses_sentence and analysis.cost >= total - margin - weights.LOST_SENTENCE:
        return None
    # Where the verbs and their arguments stay, the parser knows the details better.
    is_news = any(map(_is_news, (word.reading for word in analysis.chosen), parsed.values()))
    is_rebuilt = suspect and analysis.cost < weights.LOW_CEILING and _moves_arguments(sentence, analysis)
    return analysis if is_news or is_rebuilt or has_stray_denial else None


def _thresholds(sentence: Sentence, has_leftovers: bool) -> tuple[float, float]:
    """How much cheaper than the parser's tree another must be, and the most that it may cost."""
    beyond = max(0, sentence.longest_stretch - 5)
    margin = weights.MARGIN + weights.MARGIN_PER_WORD * beyond
    ceiling = weights.CEILING + weights.CEILING_PER_WORD * max(0, len(sentence.words) - 5)
    if "title" in sentence.cases:
        # The parser was not trained on headlines, and gains nothing from their length.
        return weights.MARGIN, ceiling + margin - weights.MARGIN
    if has_leftovers and sentence.stops == 2:
        return weights.MARGIN + weights.MARGIN_PER_WORD_WITH_LEFTOVERS * beyond, ceiling
    return margin, ceiling


def _costs(sentence: Sentence, doubts: Doubts, forced: bool) -> list[dict[Reading, float]]:
    return [
        word_costs(sentence.draft.lower[id], case, sentence.readings[id], doubted, forced)
        for id, case, doubted in zip(sentence.words, sentence.cases, doubts(sentence.words), strict=True)
    ]


def _search(
    sentence: Sentence, costs: list[dict[Reading, float]], bound: float, wishes: Wishes
) -> Analysis | None:
    draft, stops = sentence.draft, sentence.stops

    def whole(phrase: str, form: Form) -> float:
        atom, cost = cost_of_whole(form, stops, wishes.goal)
        imperative = phrase == "v" and form.kind == "verb" and atom == "s"
        return cost if (phrase == atom or imperative) and wishes.goal in (None, atom) else math.inf

    choices, gaps = [], False
    for id, cost in zip(sentence.words, costs, strict=True):
        cheap = {reading: value for reading, value in cost.items() if value < bound}
        choices.append(candidates(draft.lower[id], cheap, gaps, wishes.types.get(id)))
        if not choices[-1]:
            return None
        gaps = gaps or draft.lower[id] in _BEFORE_GAPS
    positions = {id: position for position, id in enumerate(sentence.words)}
    return cheapest(choices, whole, bound, [positions.get(draft.head[id], -1) for id in sentence.words])


@functools.lru_cache(maxsize=50_000)
def _estimate(word: str, case: str, parsed: Reading) -> tuple[float, float]:
    """By the table alone, the cost of the parser's reading, and the least of one that would be news."""
    costs = table_costs(word, case)
    news = [cost for reading, cost in costs.items() if _is_news(reading, parsed)]
    return costs.get(parsed, weights.UNSEEN if costs else 0.0), min(news, default=math.inf)


@functools.cache
def _is_news(reading: Reading, parsed: Reading) -> bool:
    """Whether a word becomes or ceases to be a verb, gains a second object, or now opens a clause."""
    return (
        reading.is_verb > parsed.is_verb
        or (reading.is_verb < parsed.is_verb and parsed.tag not in ("VBG", "VBN"))
        or (reading.use, parsed.use) == ("ditransitive", "transitive")
        or (reading.use, parsed.use) == ("clause", "object-infinitive")
        or (reading.tag, parsed.tag) == ("WP", "DT")
        or (reading, parsed) == (Reading("IN", "mark"), Reading("IN", "head"))
    )


def _moves_arguments(sentence: Sentence, analysis: Analysis) -> bool:
    """Whether some word becomes or ceases to be the root, or an argument of a verb."""
    draft = sentence.draft
    relations = [draft.relation[id].partition(":")[0] for id in sentence.words]
    old = {(word, relation) for word, relation in enumerate(relations) if relation in _ARGUMENTS}
    new = {(arc.dependent, arc.relation) for arc in analysis.arcs if arc.relation in _ARGUMENTS}
    # "a cat nap" is no apposition, but between names and numbers the parser's appositions are sound.
    nouns = (id for id in sentence.words if draft.tag[id] == draft.tag[draft.head[id]] == "NOUN")
    return (
        old != new
        or (sentence.stops == 2 and sentence.words[analysis.root] != sentence.root)
        or any(draft.relation[id] == "appos" for id in nouns)
    )
