"""What a coordination says of each conjunct: whether it is an alternative, and which word denies it."""

from __future__ import annotations

from itertools import takewhile

from pregroup.analysis.scheme import amended
from pregroup.analysis.structure import Structure

# That of an adverb, which is inside a subject.
_SHARED_RANK = 45


def polar_conjuncts(sentence: Structure) -> list[int]:
    """The later conjuncts of the sentences that have a word such as "not" or "or"."""
    rules = sentence.rules
    return [id for id in sentence.polar if rules[id].attach == "conjunct"]


def bracket(sentence: Structure) -> None:
    """In "tea but not coffee or milk" and "tea and either coffee or milk", the milk goes with the coffee."""
    for id in polar_conjuncts(sentence):
        if _opens_bracket(sentence, id):
            later = [other for other in sentence.conjuncts(sentence.heads[id]) if other > id]
            if run := _alternatives(sentence, later):
                sentence.move_down(run[-1], id)


def _opens_bracket(sentence: Structure, id: int) -> bool:
    if sentence.conjuncts(id):
        return False
    if sentence.having(id, "either") or 0 < sentence.having(id, "neither") < id:
        return not sentence.has_subject(id)
    is_denied = _negation(sentence, id) or sentence.having(id, "exclusion")
    return bool(is_denied) and not sentence.has_subject(id) and not sentence.having(id, "disjunction")


def _alternatives(sentence: Structure, later: list[int]) -> list[int]:
    """Those at the start of some conjuncts that "or" or "nor" joins, and no word of their own denies."""
    return [
        *takewhile(lambda id: _is_or(sentence, join_of(sentence, id)) and not _negation(sentence, id), later)
    ]


def _is_or(sentence: Structure, join: int) -> bool:
    """The "or" of "and/or" hangs on its "and"."""
    return bool(join) and any(sentence.is_a(id, "disjunction") for id in (join, *sentence.dependents[join]))


def find_polarity(sentence: Structure) -> None:
    for first in filter(None, sorted({sentence.heads[id] for id in polar_conjuncts(sentence)})):
        later = sentence.conjuncts(first)
        run = _alternatives(sentence, later)
        if run and not sentence.wide_denial(first) and (word := _over(sentence, first, run)):
            _deny_all(sentence, word, first, run)
        if sentence.wide_denial(first):
            sentence.alternatives.update(run)
            later = later[len(run) :]
        else:
            _deny_by_negation(sentence, first)
        for id in later:
            _deny_by_negation(sentence, id)
            _read_join(sentence, first, id, join_of(sentence, id))


def join_of(sentence: Structure, conjunct: int) -> int:
    """A conjunct's conjunction, or 0. In a list that comes only with the last, which may hang on this one."""
    later = [id for id in sentence.conjuncts(sentence.heads[conjunct]) if id >= conjunct]
    if not (sentence.is_a(conjunct, "verb") or _negation(sentence, conjunct)):
        later += sentence.conjuncts(conjunct)
    return next(filter(None, (sentence.dependent(id, "coordinator") for id in later)), 0)


def _over(sentence: Structure, first: int, run: list[int]) -> int:
    """The word that denies a conjunct and its alternatives together, or 0."""
    if sentence.is_a(join_of(sentence, run[-1]), "nor"):
        # A parser may hang it on the word above, and that of a predicate has gone to its copula.
        near = (*sentence.dependents[sentence.heads[first]], *sentence.dependents[first])
        words = (id for id in near if id < first and sentence.is_a(id, "neither"))
        if neither := max((id for id in words if id not in sentence.wide_denials.values()), default=0):
            return neither
    if first in sentence.denials and not sentence.has_subject(first):
        return sentence.denials[first]
    word = _negation(sentence, first)
    if sentence.is_a(first, "verb") or sentence.has_subject(first):
        # Where it is over every conjunct, it is the clause's own.
        return word * (word in sentence.sharing[run[-1]].words and run != sentence.conjuncts(first))
    return word


def _deny_all(sentence: Structure, word: int, first: int, run: list[int]) -> None:
    """Rank a denial outside the alternatives and their prepositions, and inside any other conjunct."""
    sentence.wide_denials[first], rules = word, sentence.rules
    if rules[word].attach == "coordinator" and first in sentence.sharing:
        return
    if sentence.complements.get(sentence.heads[word]) != first:
        under = filter(None, (*run, sentence.dependent(run[-1], "marker")))
        is_shared = word in sentence.sharing[run[-1]].words
        rank = _SHARED_RANK if is_shared else max(rules[id].rank for id in under) + 1
        sentence.move(word, first, amended(rules[word], attach="modifier", rank=rank))
        for id in sentence.conjuncts(first)[len(run) :]:
            rules[id] = amended(rules[id], rank=max(rules[id].rank, rank + 1))


def _deny_by_negation(sentence: Structure, id: int) -> None:
    """Tea, not coffee. A clause's negation is its own, and "no" is a quantifier."""
    is_verb = sentence.is_a(id, "verb") and not sentence.rules[sentence.first_conjunct(id)].auxiliary
    if not is_verb and not sentence.has_subject(id) and (word := _negation(sentence, id)):
        sentence.denials[id] = word


def _negation(sentence: Structure, id: int) -> int:
    words = (other for other in sentence.dependents[id] if sentence.is_a(other, "negation"))
    return next((word for word in words if not sentence.is_a(word, "determiner")), 0)


def _read_join(sentence: Structure, first: int, id: int, join: int) -> None:
    is_own = sentence.heads[join] == id
    if id in sentence.denials and not is_own:
        return
    if sentence.is_a(join, "nor") and _stands_apart(sentence, first, id):
        if is_own and id not in sentence.denials:
            sentence.denials[id] = join
    elif _is_or(sentence, join):
        sentence.alternatives.add(id)
    elif is_own and sentence.is_a(join, "exclusion"):
        sentence.denials[id] = join
    elif is_own and sentence.is_a(join, "adversative") and _is_corrected(sentence, first, id):
        # "Did not drink tea but coffee" denies "tea, or not coffee".
        sentence.alternatives.add(id)
        sentence.denials[id] = join


def _stands_apart(sentence: Structure, first: int, id: int) -> bool:
    """Whether "nor" denies by itself. Under another negation, as in "never sings nor dances", it is "or"."""
    if sentence.is_a(id, "verb"):
        return not any(sentence.is_a(word, "negation") for word in sentence.sharing[id].words)
    return first in sentence.denials


def _is_corrected(sentence: Structure, first: int, id: int) -> bool:
    verb = sentence.heads[first]
    is_phrase = not (sentence.is_a(first, "verb") or sentence.is_a(id, "verb") or sentence.has_subject(id))
    is_plain = not (sentence.having(id, "negation") or first in sentence.denials or id in sentence.remnants)
    return is_phrase and is_plain and sentence.is_a(verb, "verb") and 0 < _negation(sentence, verb) < first
