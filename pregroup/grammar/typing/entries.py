"""The last step for each word: from the frame that is left for it to its wiring."""

from __future__ import annotations

from pregroup.grammar.definition.profiles import Behaviour
from pregroup.grammar.reduction.wiring import ROLES, Node, Wiring
from pregroup.grammar.typing.frames import Draft, Frame, memoised

_interned = memoised(Wiring)


@memoised
def wiring_of(frame: Frame, word: Behaviour, attach: str, passive: bool) -> Wiring:
    """The nodes of a word that fills `frame`."""
    draft = Draft(frame)
    ports = {slot.role: slot.port for slot in frame.slots if slot.role != "merged"}
    for role, port, z in frame.slots:
        if role == "merged":
            draft.merge(port, z > 0)
    name, node = word.wiring, word.node
    if attach == "question":
        name, node = "question", "identity"
    elif attach == "pronoun" and "object" not in ports:
        name, node = ("relative", "identity") if "relative" in word.enabled else ("", "word")

    if list(ports) == ["head"] and node in ("identity", "merge", "negation"):
        draft.nodes.append(
            Node("negation" if node == "negation" else "identity", (draft.result,), (ports["head"],))
        )
    elif not ports and node == "unit":
        draft.nodes.append(Node("unit", (draft.result,)))
    elif list(ports) == ["head"] and attach in ("coordinator", "pronoun") and _unwire(draft, ports["head"]):
        name = "word"
    else:
        name = _content(draft, ports, word, passive and "passive" in word.enabled)
    return _tidied(name, draft)


def _unwire(draft: Draft, value: int) -> bool:
    """Put a tensor in place of the node that joins two phrases, for a word whose rule is switched off."""
    joints = [node for node in draft.nodes if node.kind in ("merge", "relative")]
    if not joints:
        return False
    joint = joints[-1]
    draft.nodes.remove(joint)
    draft.nodes.append(Node("identity", (draft.result,), (value,)))
    if joint.kind == "merge":
        draft.nodes.append(Node("word", joint.outputs, joint.inputs, ("head", "object")))
    else:
        (phrase, gap), (noun, clause) = joint.outputs, joint.inputs
        head = draft.port(draft.atoms[noun])
        draft.nodes.append(Node("copy", (head, gap), (noun,)))
        draft.nodes.append(Node("word", (phrase,), (head, clause), ("head", "clause")))
    return True


def _content(draft: Draft, ports: dict[str, int], word: Behaviour, passive: bool) -> str:
    """Add the word's own node, and what brings its arguments to it. Returns the name of the rule used."""
    name = "word"
    noun = word.noun
    if "relay" in ports:
        draft.nodes.append(Node("identity", (ports.pop("relay"),), (ports.pop("gap"),)))
    if "expletive" in ports and "expletive" not in word.enabled:
        _place(ports, ports.pop("expletive"), "subject")
    for role in ("expletive", "gap"):
        if role in ports:
            draft.nodes.append(Node("discard", (), (ports.pop(role),)))
    needs_subject = word.verb and "head" not in ports

    if "control" in ports:
        wanted = ports.pop("control")
        roles = ["subject"] if word.subject_control else ["object", "indirect", "subject"]
        role = next((role for role in roles if role in ports and draft.atoms[ports[role]] == noun), "")
        name = "control"
        if not role:
            draft.nodes.append(Node("unit", (wanted,)))
        elif word.node == "raising":
            draft.nodes.append(Node("identity", (wanted,), (ports.pop(role),)))
            name, needs_subject = word.wiring, False
        else:
            source, ports[role] = ports[role], draft.port(noun)
            draft.nodes.append(Node("copy", (ports[role], wanted), (source,)))

    if passive and "head" not in ports:
        name = "passive"
        promoted = ports.pop("subject") if "subject" in ports else _unit(draft, noun)
        _place(ports, promoted, "object", "indirect")
    if "agent" in ports:
        _place(ports, ports.pop("agent"), "subject" if passive else "other")
    if needs_subject and "subject" not in ports:
        ports["subject"] = _unit(draft, noun)
    if "indirect" in ports and "object" not in ports:
        ports["object"] = ports.pop("indirect")

    ordered = sorted(ports, key=lambda role: ROLES.index(role.rstrip("'")))
    inputs = tuple(ports[role] for role in ordered)
    draft.nodes.append(Node("word", (draft.result,), inputs, tuple(role.rstrip("'") for role in ordered)))
    return name


def _unit(draft: Draft, atom: str) -> int:
    port = draft.port(atom)
    draft.nodes.append(Node("unit", (port,)))
    return port


def _place(ports: dict[str, int], port: int, *roles: str) -> None:
    """Give a port the first of the roles that is free. Primes tell apart several in the role "other"."""
    role = next((role for role in roles if role not in ports), "other")
    while role in ports:
        role += "'"
    ports[role] = port


def _tidied(name: str, draft: Draft) -> Wiring:
    """The wiring with no identity on an inner wire, and each node after those that feed it."""
    exposed = len(draft.wires)
    same: dict[int, int] = {}

    def resolve(port: int) -> int:
        while port in same:
            port = same[port]
        return port

    nodes = []
    for node in draft.nodes:
        ends = sorted(map(resolve, node.outputs + node.inputs)) if node.kind == "identity" else None
        if ends and ends[1] >= exposed:
            same[ends[1]] = ends[0]
        else:
            nodes.append(node)
    if same:
        nodes = [
            Node(kind, tuple(map(resolve, outputs)), tuple(map(resolve, inputs)), roles)
            for kind, outputs, inputs, roles in nodes
        ]
    if all(port < exposed for node in nodes for port in node.inputs):
        return _interned(name, tuple(sorted(nodes, key=_place_in_word)), ())

    ordered: list[Node] = []
    while nodes:
        # A relative node's gap feeds the clause that the node reads, so it cannot wait for that.
        pending = {port for node in nodes for port in node.outputs[: 1 if node.kind == "relative" else None]}
        ready = [node for node in nodes if pending.isdisjoint(node.inputs)] or nodes
        ordered.append(min(ready, key=_place_in_word))
        nodes.remove(ordered[-1])
    inner = [port for node in ordered for port in node.outputs if port >= exposed]
    number = {port: place for place, port in enumerate([*range(exposed), *inner])}
    renumbered = tuple(
        Node(kind, tuple(map(number.__getitem__, outputs)), tuple(map(number.__getitem__, inputs)), roles)
        for kind, outputs, inputs, roles in ordered
    )
    return _interned(name, renumbered, tuple(draft.atoms[port] for port in inner))


def _place_in_word(node: Node) -> tuple[bool, tuple[int, ...]]:
    return node.kind != "word", node.outputs
