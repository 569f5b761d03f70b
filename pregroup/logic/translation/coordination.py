"""Taking a coordination apart, whatever it coordinates."""

from collections.abc import Callable
from itertools import groupby

from pregroup.logic.scope.forms import Compound, Reach, Region
from pregroup.logic.terms.expressions import Term, join
from pregroup.logic.terms.ontology import negate
from pregroup.logic.translation import english
from pregroup.logic.translation.nodes import Node, UntreatedError

_JOINS = english.word_set(
    "and & + plus but yet so as-well-as and-/-or and/or or nor / either both neither et not-to-mention"
)


def take_conjuncts(
    node: Node, where: Callable[[Node], object] = lambda node: True
) -> tuple[list[Node], Callable[..., Term]]:
    """A word and those coordinated with it, and the function that joins their formulas."""
    conjuncts = [node, *node.take("conj", where=where)]
    if len(conjuncts) == 1:
        return conjuncts, lambda formula: formula
    # One that opens a bracket is denied when that is taken apart.
    facts = [
        each.conjunct._replace(denial=0) if each is not node and each.find("conj") else each.conjunct
        for each in conjuncts
    ]
    denials = {fact.denial for fact in facts} - {0}
    for conjunct in conjuncts:
        for word in conjunct.take_spent("cc", "advmod", where=lambda child: child.id in denials):
            word.take_spent("fixed")
            word.hand_over(conjunct)
    node.take_spent("cc", "det", "advmod", where=lambda child: child.word in english.CORRELATIVES)
    for conjunct in conjuncts[1:]:
        for cc in conjunct.take("cc"):
            words = cc.descendants()
            known = "-".join(word.lemma for word in words) in _JOINS or cc.id == conjunct.conjunct.denial
            lost = cc.word == "or" and conjunct.conjunct.kind == "and" and not conjunct.conjunct.denial
            if lost or not known:
                raise UntreatedError("this conjunction", cc)
            node.spent.update(id for word in words for id in word.words)

    def connect(*formulas: Term) -> Term:
        if all(fact.denial and fact.kind == "and" for fact in facts):
            return negate(join("or", *formulas))
        whole, *rest = (
            negate(each) if fact.denial else each for fact, each in zip(facts, formulas, strict=True)
        )
        for kind, run in groupby(zip(facts[1:], rest, strict=True), lambda pair: pair[0].kind):
            whole = join(kind, whole, *(each for _, each in run))
        return whole

    return conjuncts, connect


def branch(
    region: Region, count: int, connect: Callable[..., Term], barrier: Reach = Reach.CLAUSE
) -> list[Region]:
    """Add a part to a region that joins `count` new regions."""
    regions = [Region(barrier, region) for _ in range(count)]
    region.parts.append(Compound(regions, connect))
    return regions
