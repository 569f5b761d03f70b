"""What can be told of a word from its type alone, for hand-built diagrams and word entries."""

from __future__ import annotations

from functools import lru_cache

from pregroup.grammar.reduction.types import Type
from pregroup.grammar.reduction.wiring import ROLES, Node, Wiring


@lru_cache(maxsize=10_000)
def plain_wiring(type: Type) -> Wiring:
    """The wiring of a word of which only the type is known.

    A modifier, x·xˡ or xʳ·x, applies a matrix to the value of x and passes on the other wires, so that
    `n.r s s.l n` stores an s×s matrix. Relative pronouns and the conjunction of verb phrases are recognised
    too. Any other word is one tensor over all its wires, with its roles as they would be in English.
    """
    if special := _relative_pronoun(type) or _conjunction(type):
        return special
    outputs = [port for port, factor in enumerate(type) if factor.z % 2 == 0]
    inputs = [port for port, factor in enumerate(type) if factor.z % 2]
    roles: dict[int, str] = {}
    passed = []
    twins = _mirror(type)
    value = _value(type, sorted(twins))
    for port, twin in sorted(twins.items()):
        if port == value:
            roles[twin] = "head"
            continue
        source, target = (port, twin) if type[port].z % 2 else (twin, port)
        passed.append(Node("identity", (target,), (source,)))
        inputs.remove(source)
        outputs.remove(target)
    roles |= _guess_roles(type, [port for port in inputs if port not in roles], modifier=bool(roles))
    inputs.sort(key=lambda port: ROLES.index(roles[port]))
    word = Node("word", tuple(outputs), tuple(inputs), tuple(roles[port] for port in inputs))
    return Wiring("word", (word, *sorted(passed)))


def _mirror(type: Type) -> dict[int, int]:
    """For the longest xʳ·x or x·xˡ in a type, the port that answers to each port of x."""
    best: dict[int, int] = {}
    merit = (0, 0)
    for middle in range(1, len(type)):
        pairs = []
        for before, after in zip(range(middle - 1, -1, -1), range(middle, len(type)), strict=False):
            if type[before] != (type[after].atom, type[after].z + 1):
                break
            pairs.append((before, after))
        readings = [{after: before for before, after in pairs}]
        # With an argument to its left, x·xˡ is a verb that takes a clause, as "says" does.
        if middle == len(pairs):
            readings.append(dict(pairs))
        for twins in readings:
            # nʳ·s·sˡ·n reads both ways. The x whose plain atom is nearer the middle is the one that is meant.
            depths = [depth for depth, port in enumerate(twins) if type[port].z == 0]
            if depths and (len(twins), -depths[0]) > merit:
                best, merit = twins, (len(twins), -depths[0])
    return best


def _value(type: Type, ports: list[int]) -> int | None:
    """The port of x that carries its value. If x is a modifier itself, that is the modifier's result."""
    while 2 * len(inner := _mirror(Type([type[port] for port in ports]))) == len(ports) > 0:
        ports = [ports[place] for place in sorted(inner)]
    return next((port for port in ports if type[port].z == 0), None)


def _guess_roles(type: Type, ports: list[int], modifier: bool) -> dict[int, str]:
    """The outermost argument on the left is the subject, and the outermost on the right the object."""
    before = [port for port in reversed(ports) if type[port].z > 0]
    after = [port for port in ports if type[port].z < 0]
    results = {atom for atom, z in type if z == 0}
    free = ["object", "indirect"] if modifier or not before else ["subject", "object", "indirect"]
    clause = ["clause"]
    roles = {}
    for port in before + after:
        choices = clause if type[port].atom in results and not modifier else free
        roles[port] = choices.pop(0) if choices else "other"
    return roles


def _relative_pronoun(type: Type) -> Wiring | None:
    """The wiring of Sadrzadeh, Clark and Coecke for nʳ·n·sˡ·n and nʳ·n·nˡˡ·sˡ, over any two atoms."""
    depths = tuple(z for _, z in type)
    if depths not in ((1, 0, -1, 0), (1, 0, -2, -1)):
        return None
    clause, gap = (2, 3) if depths[2] == -1 else (3, 2)
    if not type[0].atom == type[1].atom == type[gap].atom != type[clause].atom:
        return None
    return Wiring("relative", (Node("relative", (1, gap), (0, clause)),))


def _conjunction(type: Type) -> Wiring | None:
    """For xʳ·x·xˡ where x has arguments: each is copied to both sides, and a tensor joins their values."""
    size = len(type) // 3
    x = Type(type[size : 2 * size])
    if size < 2 or type != x.r @ x @ x.l or sum(factor.z % 2 == 0 for factor in x) != 1:
        return None
    nodes = []
    for port in range(size, 2 * size):
        twins = (2 * size - 1 - port, 4 * size - 1 - port)
        if type[port].z % 2:
            nodes.append(Node("copy", twins, (port,)))
        else:
            nodes.insert(0, Node("word", (port,), twins, ("head", "object")))
    return Wiring("word", tuple(nodes))


def plain_tag(type: Type) -> str:
    """The likeliest UD tag of a word of this type."""
    return wired_tag(plain_wiring(type), type)


def wired_tag(wiring: Wiring, type: Type) -> str:
    """The likeliest UD tag of a word of this type, which is wired so."""
    first = next((node for node in wiring.nodes if node.kind in ("word", "relative")), None)
    if first is None:
        return "PART"
    if first.kind == "relative":
        return "PRON"
    if "head" not in first.roles:
        return "VERB" if first.roles else "NOUN"
    is_of_clause = any(type[port].atom == "s" for port in first.outputs[:1] if port < len(type))
    return "ADP" if len(first.roles) > 1 else "ADV" if is_of_clause else "ADJ"


def as_function_word(wiring: Wiring, type: Type, rule: str, kind: str) -> Wiring:
    """A plain wiring with a function word's node in place of its tensor, if that node fits its wires."""
    word, *others = wiring.nodes
    shape = (len(word.outputs), len(word.inputs))
    fits = shape == {"identity": (1, 1), "negation": (1, 1), "merge": (1, 2), "unit": (1, 0)}.get(kind)
    if not fits or len({type[port].atom for port in word.outputs + word.inputs}) > 1:
        return wiring
    return Wiring(rule, (word._replace(kind=kind, roles=()), *others))  # type: ignore[arg-type]
