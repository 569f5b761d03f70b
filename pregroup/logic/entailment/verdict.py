"""Whether a hypothesis follows from some premises, and why."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any

from pregroup.analysis.phrases.scales import SCALES, Scales, checked_scales
from pregroup.errors import PregroupError
from pregroup.logic.entailment.axioms import GIVEN, Axiom
from pregroup.logic.entailment.knowledge.assumptions import PRESUPPOSED
from pregroup.logic.entailment.problem import Argument, Problem
from pregroup.logic.entailment.prover.models import Model
from pregroup.logic.entailment.prover.shrinking import described, shrunk
from pregroup.logic.entailment.prover.solving import Search
from pregroup.logic.entailment.reading.guesses import Guesses
from pregroup.logic.terms.expressions import Term
from pregroup.logic.terms.ontology import negate
from pregroup.logic.worlds.world import World
from pregroup.syntax.parser.foreign import one_notice
from pregroup.syntax.pipeline import Pipeline

TIMEOUT = 2.0


@dataclass(frozen=True)
class Entailment:
    """The answer of `entails`, and its reasons.

    `label` is "entailment", "contradiction", "inconsistent", "neutral" or "undecided", and the answer is
    true only if it is the first. `premises` and `hypothesis` are the readings used. `axioms` are those that
    the proof needed or, where there is none, all that were tried. If the label is "neutral", the premises
    and the axioms are true in `world`, and the hypothesis is false.

    >>> answer = entails(["Some dog barks."], "Every dog barks.")
    >>> answer.label, answer.world.evaluate(answer.premises[0]), answer.world.evaluate(answer.hypothesis)
    ('neutral', True, False)
    """

    label: str
    premises: tuple[Term, ...]
    hypothesis: Term
    axioms: tuple[Axiom, ...] = ()
    note: str = ""
    _found: Model | None = field(default=None, repr=False, compare=False)
    _names: frozenset[str] = field(default=frozenset(), repr=False, compare=False)

    @cached_property
    def facts(self) -> dict[str, Any] | None:
        """The counter-model of a neutral answer, as `World.from_dict` takes it."""
        terms = [*self.premises, negate(self.hypothesis), *(axiom.term for axiom in self.axioms)]
        return shrunk(self._found, terms, self._names).to_dict() if self._found else None

    @property
    def world(self) -> World | None:
        """The counter-model of a neutral answer."""
        return None if self.facts is None else World.from_dict(self.facts)

    def __bool__(self) -> bool:
        return self.label == "entailment"

    def to_dict(self) -> dict[str, Any]:
        """The answer as JSON would have it."""
        return {
            "label": self.label,
            "premises": [str(term) for term in self.premises],
            "hypothesis": str(self.hypothesis),
            "axioms": [{**axiom._asdict(), "term": str(axiom.term)} for axiom in self.axioms],
            "note": self.note,
            "world": self.facts,
        }

    def __str__(self) -> str:
        lines = [f"premise: {term}" for term in self.premises] + [f"hypothesis: {self.hypothesis}"]
        lines += dict.fromkeys(f"axiom ({axiom.source}): {axiom.gloss}" for axiom in self.axioms)
        lines += [self.note] * bool(self.note)
        if self.facts is not None:
            lines += ["counter-model:", *(f"  {line}" for line in described(self.facts))]
        return "\n  ".join([self.label, *lines])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


@one_notice()
def entails(
    premises: Any,
    hypothesis: Any,
    *,
    axioms: Any = (),
    scene: bool = False,
    timeout: float = TIMEOUT,
    scales: Scales = SCALES,
    pipeline: Pipeline = None,
) -> Entailment:
    """Whether a hypothesis follows from a list of premises, contradicts them, or does neither.

    Each is a sentence, as `readings` takes one, or a `Term`. So is each of the `axioms`, which hold in what
    is possible or believed too. With `scene`, the sentences describe one scene, as captions do. After
    `timeout` seconds of the prover's CPU time, the label is "undecided".

    >>> entails(["Every dog barks.", "Rex is a dog."], "Rex barks.").label
    'entailment'
    """
    check_timeout(timeout)
    guesses = Guesses(scales if scales is SCALES else checked_scales(scales), pipeline)
    argument, search = Argument(premises, hypothesis, axioms, scene, guesses), Search(timeout)
    answer, needed = _decided(argument.problem, search, timeout)
    proved = answer.label not in ("neutral", "undecided")
    for guess, rival in argument.rivals(needed, answer.axioms) if proved else ():
        other, _ = _decided(rival, search, timeout)
        # No hearer takes a reading that makes the premises absurd, if there is another.
        if other.label not in (answer.label, "inconsistent"):
            label = "neutral" if other.label == "neutral" else "undecided"
            doubt = f"one likely {guess} gives {answer.label}, but this one does not"
            answer = replace(other, label=label, note=doubt)
            break
    return replace(answer, note="; ".join(filter(None, [answer.note, *argument.problem.notes])))


def _decided(problem: Problem, search: Search, timeout: float) -> tuple[Entailment, frozenset[int]]:
    """The answer, and the places of the premises that its proof needs."""
    given, claim, kept, search.names = problem.premises, problem.hypothesis, problem.axioms, problem.names
    firm = [axiom for axiom in kept if axiom.source in (GIVEN, PRESUPPOSED)]
    # If the premises are at odds with an axiom of ours, that proves only that the axiom is wrong here.
    while (doubt := search.decide([*given, negate(claim)], kept, confirm=True, share=0.7)).possible is False:
        # Were the proof due to a clash, that would be about as easy to find as the proof was.
        used = [*dict.fromkeys([*firm, *doubt.used])]
        clash = search.decide(given, used, share=0.5, rounds=doubt.rounds + 1)
        if wrong := [axiom for axiom in clash.used if axiom not in firm]:
            kept = [axiom for axiom in kept if axiom != wrong[-1]]
        elif clash.possible is False:
            note = "the premises contradict each other"
            return Entailment("inconsistent", given, claim, clash.used, note), clash.needed
        else:
            return Entailment("entailment", given, claim, doubt.used), doubt.needed
    sides = list(zip((given, [claim]), problem.commitments, strict=True))
    assumed = [*kept, *problem.commitments[0], *problem.commitments[1]]
    while (clash := search.decide([*given, claim], assumed)).possible is False:
        # Likewise, "a man is singing and a man is not" is about two men.
        own = [(side, [axiom for axiom in held if axiom in clash.used]) for side, held in sides]
        if not (wrong := [axiom for side, held in own if held for axiom in search.decide(side, held).used]):
            return Entailment("contradiction", given, claim, clash.used), clash.needed
        assumed = [axiom for axiom in assumed if axiom != wrong[0]]
    if doubt.possible and clash.possible:
        return Entailment("neutral", given, claim, tuple(kept), "", doubt.model, problem.names), frozenset()
    sought = "no proof or counter-model was found"
    sought = "a contradiction was neither found nor ruled out" if doubt.possible else sought
    return Entailment("undecided", given, claim, tuple(kept), f"{sought} in {timeout:g} s"), frozenset()


def check_timeout(timeout: Any) -> None:
    if not isinstance(timeout, int | float) or not 0 < timeout < inf:
        raise PregroupError(f"the time bound must be a number of seconds above 0, not {timeout!r:.60}")
