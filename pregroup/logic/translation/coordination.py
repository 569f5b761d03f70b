"""Taking a coordination apart, whatever it coordinates."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from pregroup.analysis.phrases import Phrase, UntreatedError, english
from pregroup.logic.scope.forms import Compound, Reach, Region
from pregroup.logic.terms.expressions import Term, join
from pregroup.logic.terms.ontology import negate
from pregroup.logic.translation.discourse import Discourse
from pregroup.logic.translation.templates import meaning

_Item = TypeVar("_Item")


def conjuncts_of(
    discourse: Discourse, node: Phrase, where: Callable[[Phrase], object] = bool
) -> tuple[list[Phrase], Callable[..., Term]]:
    """A word and its conjuncts, with no conjunctions, and the function that joins their formulas."""
    first, others = node.split("conj", where=where)
    if not others:
        return [node], lambda formula: formula
    if exclusive := _exclusion(others):
        discourse.spend(*exclusive.descendants())
        others = [others[0].without(exclusive)]
    # One that opens a bracket is denied when that is taken apart.
    facts = [
        first.conjunct,
        *(c.conjunct._replace(denial=0) if c.find("conj") else c.conjunct for c in others),
    ]
    denials = {fact.denial for fact in facts} - {0}
    first, *others = (_undenied(discourse, conjunct, denials) for conjunct in (first, *others))
    first, openers = discourse.read(first, "cc", "det", "advmod", among=english.CORRELATIVES)
    for neither in (word for word in openers if word.word == "neither" and not facts[0].denial):
        # In "is neither a bird nor can it swim", the analysis denies only the second clause.
        if not facts[-1].denial:
            raise UntreatedError("this conjunction", neither)
        facts[0] = facts[0]._replace(denial=neither.id)
    rejected = (each for each, fact in zip((first, *others), facts, strict=True) if fact.denial)
    discourse.rejected.update(discourse.site(word) for each in rejected for word in each.descendants())

    def connect(*formulas: Term) -> Term:
        if exclusive:
            return meaning("connectives", "not both", *formulas)
        if all(fact.denial and fact.kind == "and" for fact in facts):
            return negate(join("or", *formulas))
        whole, *rest = (
            negate(each) if fact.denial else each for fact, each in zip(facts, formulas, strict=True)
        )
        for kind, run in groupby(zip(facts[1:], rest, strict=True), lambda pair: pair[0].kind):
            whole = join(kind, whole, *(each for _, each in run))
        return whole

    return [first, *(_unjoined(discourse, conjunct) for conjunct in others)], connect


def _exclusion(others: list[Phrase]) -> Phrase | None:
    """The "but not both" after a second alternative."""
    second, later = others[0], [*others[0].find("conj"), *others[1:]]
    plain = len(later) == 1 and second.conjunct.kind == "or" and not second.conjunct.denial
    closes = plain and [word.word for word in later[0].descendants()] == ["but", "not", "both"]
    return later[0] if closes else None


def _undenied(discourse: Discourse, conjunct: Phrase, denials: set[int]) -> Phrase:
    conjunct, words = discourse.read(conjunct, "cc", "advmod", where=lambda child: child.id in denials)
    return conjunct.plus(*(child for word in words for child in discourse.read(word, "fixed")[0].children))


def _unjoined(discourse: Discourse, conjunct: Phrase) -> Phrase:
    fact = conjunct.conjunct
    for cc in conjunct.find("cc"):
        known = "-".join(word.lemma for word in cc.descendants()) in english.JOINS or cc.id == fact.denial
        if not known or (cc.word == "or" and fact.kind == "and" and not fact.denial):
            raise UntreatedError("this conjunction", cc)
        if cc.word in ("plus", "+") and conjunct.value is not None:
            raise UntreatedError("a sum", cc)
        discourse.spend(*cc.descendants())
    return conjunct.split("cc")[0]


def branches(
    region: Region, items: Sequence[_Item], connect: Callable[..., Term], barrier: Reach = Reach.CLAUSE
) -> list[tuple[_Item, Region]]:
    """Add a part to a region that joins a new region for each item."""
    regions = [Region(barrier, region) for _ in items]
    region.parts.append(Compound(regions, connect))
    return list(zip(items, regions, strict=True))
