"""The last step for each word: from the frame that is left for it to its type and its wiring."""

from __future__ import annotations

from typing import NamedTuple

from pregroup.analysis.constructions.voice import active_roles
from pregroup.grammar.definition.profiles import Profile
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.grammar.reduction.wiring import ROLES, Node, Wiring
from pregroup.grammar.typing.frames import Joint, PhraseFrame, Wire, memoised


class TypedEntry(NamedTuple):
    """A word's type and wiring, and for each wire whether it meets a word to the left."""

    type: Type
    wiring: Wiring
    leftward: tuple[bool, ...]


def entry_of(frame: PhraseFrame, word: Profile, use: str) -> TypedEntry:
    """The entry of a word that fills `frame`. `use` is "passive", or a placement's `Use`."""
    for role, wire, _ in frame.slots:
        if role == "merged":
            frame = frame.merging("left" if wire.z > 0 else "right", wire)
    made = _Joints(frame, word)
    name = made.as_function_word(use) or made.as_content_word(use == "passive" and "passive" in word.enabled)
    type = _shared_type(tuple([(wire.atom, wire.z) for wire in frame.type]))
    wiring = _numbered(name, frame.but(context=tuple(made.joints)))
    return TypedEntry(type, wiring, tuple([wire in frame.leftward for wire in frame.type]))


class _Joints:
    """The joints of one word, as they are added to its context. Each method gives the name of its rule."""

    def __init__(self, frame: PhraseFrame, word: Profile) -> None:
        self.frame, self.word = frame, word
        self.joints = list(frame.context)
        #: The slots that have yet to be used.
        self.wires = {role: wire for role, wire, _ in frame.slots if role != "merged"}

    def as_function_word(self, use: str) -> str:
        """Wire the word with no tensor of its own, if a rule says so and its frame allows it."""
        name, node, result = self.word.wiring, self.word.node, self.frame.result
        if use == "question":
            name, node = "question", "identity"
        elif use == "pronoun" and "object" not in self.wires:
            name, node = ("relative", "identity") if "relative" in self.word.enabled else ("", "word")
        elif use == "denial":
            name, node = ("negation", "negation") if "negation" in self.word.enabled else ("", "word")
        if not self.wires and node == "unit":
            self.joints.append(Joint("unit", (result,)))
            return name
        if list(self.wires) != ["head"]:
            return ""
        if node in ("identity", "merge", "negation"):
            self.joints.append(
                Joint("negation" if node == "negation" else "identity", (result,), (self.wires["head"],))
            )
            return name
        return self._as_tensor_joint() if use in ("coordinator", "denial", "pronoun") else ""

    def _as_tensor_joint(self) -> str:
        """Put a tensor in place of the joint between two phrases, for a word whose rule is switched off."""
        joints = [joint for joint in self.joints if joint.kind in ("merge", "choice", "relative")]
        if not joints:
            return ""
        self.joints.remove(joint := joints[-1])
        self.joints.append(Joint("identity", (self.frame.result,), (self.wires["head"],)))
        if joint.kind != "relative":
            self.joints.append(Joint("word", joint.outputs, joint.inputs, ("head", "object")))
        else:
            (phrase, gap), (noun, clause) = joint.outputs, joint.inputs
            head = Wire(noun.atom)
            self.joints.append(Joint("copy", (head, gap), (noun,)))
            self.joints.append(Joint("word", (phrase,), (head, clause), ("head", "clause")))
        return "word"

    def as_content_word(self, passive: bool) -> str:
        """Add the word's own tensor, and what brings its arguments to it in their roles in the active."""
        wires, predicates = self.wires, "head" not in self.wires
        self._pass_on_and_discard()
        name = self._control() if "control" in wires else "word"
        needs_subject = self.word.verb and predicates and name in ("word", "control")
        if passive and predicates:
            name = "passive"
            wires["subject"] = wires.get("subject") or self._unit()
        inputs = [(role, wires[surface]) for surface, role in active_roles(wires, passive).items()]
        inputs = [(role if role in ROLES else "other", wire) for role, wire in inputs]
        if needs_subject and "subject" not in dict(inputs):
            inputs.append(("subject", self._unit()))
        inputs.sort(key=lambda each: ROLES.index(each[0]))
        roles, sources = tuple([role for role, _ in inputs]), tuple([wire for _, wire in inputs])
        self.joints.append(Joint("word", (self.frame.result,), sources, roles))
        return name

    def _pass_on_and_discard(self) -> None:
        """Deal with the wires that the word's tensor never sees: a complement's gap, and an expletive."""
        wires = self.wires
        if "relay" in wires:
            self.joints.append(Joint("identity", (wires.pop("relay"),), (wires.pop("gap"),)))
        if "expletive" in wires and "expletive" in self.word.enabled:
            self.joints.append(Joint("discard", (), (wires.pop("expletive"),)))
        elif "expletive" in wires and "subject" not in wires:
            wires["subject"] = wires.pop("expletive")
        if "gap" in wires:
            self.joints.append(Joint("discard", (), (wires.pop("gap"),)))

    def _control(self) -> str:
        """Send a complement its subject: a copy of the controller or, in raising, the thing itself."""
        wires, wanted = self.wires, self.wires.pop("control")
        role = next(slot.supplier for slot in self.frame.slots if slot.role == "control")
        if role not in wires or wires[role].atom != wanted.atom:
            self.joints.append(Joint("unit", (wanted,)))
        elif self.word.node == "raising":
            self.joints.append(Joint("identity", (wanted,), (wires.pop(role),)))
            return self.word.wiring
        else:
            source, wires[role] = wires[role], Wire(wanted.atom)
            self.joints.append(Joint("copy", (wires[role], wanted), (source,)))
        return "control"

    def _unit(self) -> Wire:
        """A wire that stands for a missing argument."""
        wire = Wire(self.word.noun)
        self.joints.append(Joint("unit", (wire,)))
        return wire


# Models look words up by the identity of their types and wirings, so equal ones are one object.
_shared_wiring = memoised(Wiring)


@memoised
def _shared_type(factors: tuple[tuple[str, int], ...]) -> Type:
    return Type(map(SimpleType._make, factors))


def _numbered(name: str, frame: PhraseFrame) -> Wiring:
    """The wiring of a frame's context, with its wires numbered, and each node after those that feed it."""
    numbers = frame.numbered()
    joints = _without_inner_identities(frame, numbers)
    joints.sort(key=lambda joint: (joint.kind != "word", [numbers[wire] for wire in joint.outputs]))
    inner: list[Wire] = []
    if len(numbers) > len(frame.type):
        joints = _in_feeding_order(joints)
        inner = [wire for joint in joints for wire in joint.outputs if wire not in frame.type]
    port = {wire: place for place, wire in enumerate([*frame.type, *inner])}.__getitem__
    nodes = [
        Node(kind, (*map(port, outputs),), (*map(port, inputs),), roles)
        for kind, outputs, inputs, roles in joints
    ]
    return _shared_wiring(name, tuple(nodes), tuple([wire.atom for wire in inner]))


def _in_feeding_order(joints: list[Joint]) -> list[Joint]:
    ordered: list[Joint] = []
    while joints:
        # A relative joint's gap feeds the clause that the joint reads, so it cannot wait for that.
        pending = {wire for each in joints for wire in each.outputs[: 1 if each.kind == "relative" else None]}
        ordered.append(next((joint for joint in joints if pending.isdisjoint(joint.inputs)), joints[0]))
        joints.remove(ordered[-1])
    return ordered


def _without_inner_identities(frame: PhraseFrame, numbers: dict[Wire, int]) -> list[Joint]:
    """The context, where an identity that ends on an inner wire has made its two ends one wire."""
    if len(numbers) == len(frame.type):
        return list(frame.context)
    same: dict[Wire, Wire] = {}

    def resolve(wire: Wire) -> Wire:
        while wire in same:
            wire = same[wire]
        return wire

    joints = []
    for joint in frame.context:
        if joint.kind == "identity":
            kept, other = sorted(map(resolve, joint.outputs + joint.inputs), key=numbers.__getitem__)
            if other not in frame.type:
                same[other] = kept
                continue
        joints.append(joint)
    if not same:
        return joints
    return [
        Joint(kind, (*map(resolve, outputs),), (*map(resolve, inputs),), roles)
        for kind, outputs, inputs, roles in joints
    ]
