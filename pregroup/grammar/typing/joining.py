"""The contexts that join a phrase to its head, and the fronted words that house them.

Adding a context leaves a frame's type as it is, and changes what the phrase inside has to make.
"""

from __future__ import annotations

from pregroup.grammar.typing import steps
from pregroup.grammar.typing.frames import FrameSlot, Joint, PhraseFrame, Wire, alone, interned, memoised
from pregroup.grammar.typing.steps import Shares


@memoised
def merged(frame: PhraseFrame) -> PhraseFrame:
    """A phrase that has no word to make it a modifier is merged with its head: "Alice, [my sister]"."""
    frame, head = frame.spending("head")
    return interned(frame.merging("left" if head.z > 0 else "right", head))


@memoised
def cast(frame: PhraseFrame, atom: str, space: str, wanted_space: str) -> PhraseFrame:
    """A phrase of `atom` stands where another atom is wanted: "[reading books] helps"."""
    own = Wire(atom)
    joint = Joint("identity" if space == wanted_space else "cast", (frame.result,), (own,))
    return interned(frame.but(result=own, context=(*frame.context, joint)))


@memoised
def narrowed(frame: PhraseFrame, atom: str) -> PhraseFrame:
    """A phrase's atom is below the one that is wanted, as in π ≤ n, and so needs no joint."""
    return interned(steps.retyped(frame, atom))


@memoised
def filled(frame: PhraseFrame, role: str) -> PhraseFrame:
    """The gap has reached the word that lacks it, and becomes the argument in `role`."""
    slots = [slot._replace(role=role) if slot.role == "gap" else slot for slot in frame.slots]
    return interned(frame.but(slots=tuple(slots)))


@memoised
def relativised(frame: PhraseFrame, clause: str, gap_z: int) -> PhraseFrame:
    """The modifier nʳ·n is made by a clause. Its gap is nʳ for a `gap_z` of 1, nˡ for −1, and none for 0.

    >>> modifier, noun = steps.modifier(alone("n"), "right")
    >>> print(*steps.connective(relativised(modifier, "s", -1), "left"), sep=" | ")  # who | Mary loves
    n.r n n.l.l s.l:head [relative] [identity] | s n.l:gap
    """
    frame, noun = frame.spending("head")
    gap, result = Wire(noun.atom, gap_z), Wire(clause)
    joint = Joint("relative", (frame.result, gap), (noun, result))
    slots = (FrameSlot("gap", gap), *frame.slots) if gap_z else frame.slots
    return interned(frame.but(result=result, slots=slots, context=(*frame.context, joint)))


@memoised
def question(frame: PhraseFrame, noun: str) -> Shares:
    """A fronted question word, s·nˡˡ·sˡ, whose own vector fills the gap of the rest, s·nˡ."""
    gap = Wire(noun, -1)
    asked = frame.but(
        slots=(FrameSlot("gap", gap), *frame.slots), context=(*frame.context, Joint("word", (gap,)))
    )
    return steps.connective(interned(asked), "left")


@memoised
def possessed(frame: PhraseFrame, noun: str) -> Shares:
    """The noun after "whose". The pronoun relates it to the head noun, and that fills the gap."""
    pronoun, clause = frame.spending("head")
    relative = _last_relative(pronoun)
    phrase, gap = relative.outputs
    owner = Wire(gap.atom, 1)
    context = [
        joint._replace(outputs=(phrase, owner)) if joint is relative else joint for joint in frame.context
    ]
    context.append(Joint("identity", (frame.result,), (clause,)))
    own = alone(noun)
    pronoun, twins = pronoun.meeting("right", own.type)
    slots = (FrameSlot("head", twins[own.result]), FrameSlot("object", owner))
    return interned(own.facing("left", own.type)), interned(
        pronoun.but(result=gap, slots=slots, context=(*context,))
    )


@memoised
def pied(frame: PhraseFrame) -> Shares:
    """The preposition of "in which", s·sˡ·nˡ. The pronoun sends it the clause and the gap."""
    pronoun, clause = frame.spending("head")
    gap = _last_relative(pronoun).outputs[1]
    result, head, noun = Wire(frame.result.atom), Wire(frame.result.atom, -1), Wire(gap.atom, -1)
    own = PhraseFrame(
        (result, head, noun), result, result, (FrameSlot("head", head), FrameSlot("object", noun))
    )
    pronoun, twins = pronoun.meeting("left", own.type)
    sent = (Joint("identity", (twins[noun],), (gap,)), Joint("identity", (twins[head],), (clause,)))
    return interned(own), interned(
        pronoun.but(slots=(FrameSlot("head", twins[result]),), context=frame.context + sent)
    )


def _last_relative(frame: PhraseFrame) -> Joint:
    return [joint for joint in frame.context if joint.kind == "relative"][-1]
