"""Taking a coordination apart, whatever it coordinates."""

from collections.abc import Callable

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
    markers = node.take("cc", "det", "advmod", where=lambda child: child.word in english.CORRELATIVES)
    markers += [marker for conjunct in conjuncts[1:] for marker in conjunct.take("cc", where=Node.is_leaf)]
    words = {marker.word for marker in markers}
    if "neither" in words:
        return conjuncts, lambda *formulas: negate(join("or", *formulas))
    if "nor" in words:
        return conjuncts, lambda first, *rest: join("and", first, *map(negate, rest))
    connective = "or" if words & english.DISJUNCTIONS else "and"
    return conjuncts, lambda *formulas: join(connective, *formulas)


def branch(
    region: Region, count: int, connect: Callable[..., Term], barrier: Reach = Reach.CLAUSE
) -> list[Region]:
    """Add a part to a region that joins `count` new regions."""
    regions = [Region(barrier, region) for _ in range(count)]
    region.parts.append(Compound(regions, connect))
    return regions
