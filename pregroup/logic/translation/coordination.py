"""Taking a coordination apart, whatever it coordinates."""

from collections.abc import Callable
from itertools import groupby

from pregroup.logic.scope.forms import Compound, Reach, Region
from pregroup.logic.terms.expressions import Term, join
from pregroup.logic.terms.ontology import negate
from pregroup.logic.translation import english
from pregroup.logic.translation.nodes import Node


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
        for word in conjunct.take("cc", "advmod", where=lambda child: child.id in denials):
            word.hand_over(conjunct)
    node.take("cc", "det", "advmod", where=lambda child: child.word in english.CORRELATIVES)
    for conjunct in conjuncts[1:]:
        conjunct.take("cc", where=lambda cc: all(part.word in ("/", "or") for part in cc.children))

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
