"""The steps that share a frame out between a dependent and the rest of its phrase, or add to its context."""

from __future__ import annotations

from pregroup.grammar.reduction.wiring import Node
from pregroup.grammar.typing.frames import Draft, Frame, Slot, asking, memoised

# A wider context stays with its phrase's head, or a chain of appositions would pile up on one word.
_WIDEST_CONTEXT = 6


@memoised
def argument(frame: Frame, left: bool, role: str, atom: str, subject: str, gap: bool) -> tuple[Frame, Frame]:
    """Take off an argument. It may lack a `subject` of that atom, for its head to supply, or hold a gap."""
    rest = Draft(frame)
    factors, roles = ([(subject, 1), (atom, 0)], ["subject", ""]) if subject else ([(atom, 0)], [""])
    uses = ["control", role] if subject else [role]
    facing_left = 0 if left else len(factors)
    if gap:
        slot = rest.take("gap")
        factors.append((rest.atoms[slot.port], -1))
        roles.append("gap")
        if not left and rest.wires[-1] == (slot.port, -1):
            # At the edge of the phrase the gap is the argument's own wire, and the head never sees it.
            facing_left += rest.facing_left == len(rest.wires)
            rest.wires.pop()
            rest.facing_left = min(rest.facing_left, len(rest.wires))
        else:
            rest.slots.append(slot)
            uses.append("relay")
            facing_left += not left
    wires = rest.meet(factors[: len(uses)], left)
    rest.slots += [Slot(use, *wire) for use, wire in zip(uses, wires, strict=True)]
    return asking(factors, roles, facing_left), rest.freeze()


def _divide(
    frame: Frame,
    left: bool,
    *,
    housing: bool,
    wide: bool = False,
    taken: frozenset[str] = frozenset(),
    shared: frozenset[str] = frozenset(),
) -> tuple[Draft, Draft, int]:
    """Split a frame between a modifier and what it modifies, whose value comes in at the port returned.

    The modifier passes on the wires between it and that value: x·xˡ or xʳ·x, for the shortest x that
    crosses nothing, or for the whole type if `wide`. It uses the `taken` slots itself, gets a copy of the
    `shared` ones, and takes over the context if `housing`.
    """
    outer, rest = Draft(frame), Draft(frame)
    size = len(frame.type)
    context = [frame.top]
    if housing:
        context += [port for node in frame.nodes for port in node.outputs + node.inputs if port < size]
    first, last = min(context), max(context)
    outer.slots = [slot for slot in frame.slots if slot.role in taken]
    rest.slots = [slot for slot in frame.slots if slot.role not in taken]
    reach = [
        first,
        last,
        *(slot.port for slot in frame.slots if slot.role in taken | shared and slot.port < size),
    ]
    low, high = (0, size) if wide else (0, max(reach) + 1) if left else (min(reach), size)

    between = rest.wires[low:high]
    if housing:
        supplied = [(port, z) for _, port, z in rest.slots if port >= size or first <= port <= last]
        before, after = [wire for wire in supplied if wire[1] > 0], [wire for wire in supplied if wire[1] < 0]
        between[first - low : last + 1 - low] = [*before[::-1], (frame.result, 0), *after]
        rest.nodes, rest.top = [], frame.result
    else:
        outer.nodes, outer.result = [], frame.top
    between = [wire for wire in between if all(wire[0] != slot.port for slot in outer.slots)]
    rest.wires[low:high] = between
    rest.facing_left = (
        len(between) + max(0, frame.facing_left - high) if left else min(frame.facing_left, low)
    )

    outer.wires = outer.wires[low:high]
    outer.facing_left = min(max(0, frame.facing_left - low), high - low)
    met = outer.meet([(outer.atoms[port], z) for port, z in between], not left)
    twins = {port: twin for (port, _), (twin, _) in zip(between, met, strict=True)}
    for role, port, z in rest.slots:
        if role in shared and port in twins:
            outer.slots.append(Slot(role, outer.port(outer.atoms[port]), z))
            outer.nodes.append(Node("copy", (twins.pop(port), outer.slots[-1].port), (port,)))
    for port, z in between:
        if port in twins and port != rest.top:
            source, target = (port, twins[port]) if z % 2 else (twins[port], port)
            outer.nodes.append(Node("identity", (target,), (source,)))
    return outer, rest, twins[rest.top]


def _movable(frame: Frame) -> bool:
    """Whether a modifier should house the context: not while the phrase has yet to apply to its own head."""
    wires = {port for node in frame.nodes for port in node.outputs + node.inputs if port < len(frame.type)}
    return "head" not in frame.roles and len(wires) <= _WIDEST_CONTEXT


def _supplied(frame: Frame, role: str) -> bool:
    return any(slot.role == role and slot.port >= len(frame.type) for slot in frame.slots)


@memoised
def modifier(frame: Frame, left: bool, wide: bool, gap: bool, housing: bool) -> tuple[Frame, Frame]:
    """Take off a modifier, which may hold the gap. With `housing` it is the word for the context."""
    housing = housing or _movable(frame) or (gap and _supplied(frame, "gap"))
    outer, rest, value = _divide(
        frame, left, housing=housing, wide=wide, taken=frozenset(["gap"] if gap else [])
    )
    outer.slots.insert(0, Slot("head", value, -1 if left else 1))
    return outer.freeze(), rest.freeze()


@memoised
def marker(frame: Frame, left: bool, atom: str) -> tuple[Frame, Frame]:
    """Take off a preposition or the like, which turns a phrase of `atom` into the modifier that is wanted."""
    outer, rest, value = _divide(frame, left, housing=True, taken=frozenset(["head"]))
    outer.atoms[value] = rest.atoms[rest.top] = atom
    outer.slots.append(Slot("object", value, -1 if left else 1))
    return outer.freeze(), rest.freeze()


@memoised
def conjunct(frame: Frame, left: bool, shared: frozenset[str]) -> tuple[Frame, Frame]:
    """Take off a conjunct, which is merged with the rest and has a copy of the `shared` slots."""
    outer, rest, value = _divide(frame, left, housing=_movable(frame), shared=shared)
    outer.merge(value, not left)
    return outer.freeze(), rest.freeze()


@memoised
def merged(frame: Frame) -> Frame:
    """The frame of a phrase that has no word to make it a modifier, and is merged with its head instead."""
    draft = Draft(frame)
    head = draft.take("head")
    draft.merge(head.port, head.z > 0)
    return draft.freeze()


@memoised
def cast(frame: Frame, atom: str, same_space: bool) -> Frame:
    """The frame for a phrase of `atom` where another atom is wanted."""
    draft = Draft(frame)
    draft.result = draft.port(atom)
    draft.nodes.append(Node("identity" if same_space else "cast", (frame.result,), (draft.result,)))
    return draft.freeze()


@memoised
def narrowed(frame: Frame, atom: str) -> Frame:
    """The frame for a phrase whose atom is below the one that is wanted."""
    draft = Draft(frame)
    draft.atoms[frame.result] = atom
    return draft.freeze()


@memoised
def filled(frame: Frame, role: str) -> Frame:
    """The frame of the word that lacks what was fronted, which has this role."""
    draft = Draft(frame)
    draft.slots = [slot._replace(role=role) if slot.role == "gap" else slot for slot in frame.slots]
    return draft.freeze()


@memoised
def relativised(frame: Frame, clause: str, gap_z: int) -> Frame:
    """The frame of a relative clause. Its gap is on the left for 1, on the right for -1, and absent for 0."""
    draft = Draft(frame)
    head = draft.take("head")
    gap, draft.result = draft.port(draft.atoms[head.port]), draft.port(clause)
    draft.nodes.append(Node("relative", (frame.result, gap), (head.port, draft.result)))
    if gap_z:
        draft.slots.insert(0, Slot("gap", gap, gap_z))
    return draft.freeze()


@memoised
def question(frame: Frame, noun: str) -> tuple[Frame, Frame]:
    """Take off a fronted question word, s·nˡˡ·sˡ, whose own vector fills the gap."""
    draft = Draft(frame)
    gap = draft.port(noun)
    draft.nodes.append(Node("word", (gap,)))
    draft.slots.insert(0, Slot("gap", gap, -1))
    return modifier(draft.freeze(), True, False, False, True)


def _relative_node(draft: Draft) -> int:
    return max(place for place, node in enumerate(draft.nodes) if node.kind == "relative")


@memoised
def possessed(frame: Frame, noun: str) -> tuple[Frame, Frame]:
    """Take off the noun after "whose". The pronoun relates it to the head noun, and that fills the gap."""
    pronoun = Draft(frame)
    place = _relative_node(pronoun)
    phrase, gap = pronoun.nodes[place].outputs
    owner = pronoun.port(pronoun.atoms[gap])
    pronoun.nodes[place] = pronoun.nodes[place]._replace(outputs=(phrase, owner))
    pronoun.nodes.append(Node("identity", (frame.result,), (pronoun.take("head").port,)))
    pronoun.result = gap
    pronoun.slots = [Slot("head", *pronoun.meet([(noun, 0)], False)[0]), Slot("object", owner, 1)]
    return asking([(noun, 0)], [""], 1), pronoun.freeze()


@memoised
def pied(frame: Frame) -> tuple[Frame, Frame]:
    """Take off the preposition of "in which". The pronoun sends it the clause and the gap."""
    pronoun = Draft(frame)
    gap = pronoun.nodes[_relative_node(pronoun)].outputs[1]
    factors = [(frame.atom, 0), (frame.atom, -1), (pronoun.atoms[gap], -1)]
    value, clause, noun = pronoun.meet(factors, True)
    pronoun.nodes += [Node("identity", (noun[0],), (gap,))]
    pronoun.nodes += [Node("identity", (clause[0],), (pronoun.take("head").port,))]
    pronoun.slots = [Slot("head", *value)]
    return asking(factors, ["", "head", "object"], 0), pronoun.freeze()
