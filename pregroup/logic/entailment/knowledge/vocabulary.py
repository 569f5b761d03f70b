"""The predicates of a problem: how each is used, and what part of speech it is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from pregroup import limits
from pregroup.analysis.phrases.english import OPERATORS
from pregroup.errors import PregroupError
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.reading.tense import tense_of
from pregroup.logic.entailment.shapes import measure_of
from pregroup.logic.entailment.trees import head_of, related, subtrees
from pregroup.logic.terms.expressions import Lambda, Term, Variable
from pregroup.logic.terms.ontology import BUILT_IN
from pregroup.logic.worlds.demands import atom_of, needs, prepared
from pregroup.syntax.tree import Token, Tree

_PARTS = {**wordnet.TAGS, "PROPN": wordnet.NOUN, "PRON": wordnet.NOUN}
PREPOSITION = "p"


@dataclass(eq=False)
class _Thing:
    """What a term says of one bound variable: its properties, and its relations to others."""

    properties: set[str] = field(default_factory=set)
    relations: list[tuple[str, _Thing]] = field(default_factory=list)
    is_event: bool = False


def _things(term: Term) -> list[_Thing]:
    found = []

    def visit(term: Term, bound: dict[str, _Thing]) -> None:
        if atom := atom_of(term):
            things = [bound.get(a.name) if isinstance(a, Variable) else None for a in atom.arguments]
            if atom.eventive and things[0]:
                things[0].is_event = True
            first, *rest = things[atom.eventive :]
            if first and not rest:
                first.properties.add(atom.predicate)
            elif first and rest[-1]:
                first.relations.append((atom.predicate, rest[-1]))
        # The two sets of a quantifier are about one thing.
        thing = _Thing()
        for part in term.parts:
            if isinstance(part, Lambda):
                found.append(thing)
                visit(part.body, {**bound, part.variable: thing})
            else:
                visit(part, bound)

    visit(term, {})
    return found


def _circumstances(tree: Tree, word: Token) -> frozenset[str]:
    """The words of the phrases that say when, where or in what respect a word holds."""
    if word.relation == "case":
        word = tree.token(word.head)
    heads = [word, tree.token(word.head)] if word.relation in ("xcomp", "advmod", "obl") else [word]
    phrases = (each for head in heads for each in related(tree, head, "obl", "adv", "xcomp", "ccomp"))
    own = (each for each in phrases if each is not word and each.lemma not in WORDS["no_circumstances"])
    found = [each for each in own if not {c.lemma for c in tree.children[each.id]} & WORDS["setting_aside"]]
    return frozenset(each.lemma.lower() for each in subtrees(tree, found) if each.tag not in ("DET", "PUNCT"))


class Vocabulary:
    """`arities` has each predicate's numbers of participants. Names and measures are not among its keys."""

    def __init__(self, terms: Iterable[Term], trees: Sequence[Tree], names: frozenset[str]) -> None:
        self.terms, self.names = [prepared(term) for term in terms], names
        self._words = [(tree, word) for tree in trees for word in tree.tokens]
        self.measured = [found for term in self.terms for found in map(measure_of, term.walk()) if found]
        self.measures = {measure for measure, _ in self.measured}
        self.atoms = [atom for term in self.terms for atom in needs(term)[0]]
        self._things = [thing for term in self.terms for thing in _things(term)]
        self._links = [(thing, link, end) for thing in self._things for link, end in thing.relations]
        self.eventive = {atom.predicate for atom in self.atoms if atom.eventive}
        self.arities: dict[str, set[int]] = {}
        for name, arguments, eventive, *_ in self.atoms:
            arity = len(arguments) - eventive
            measure = arity == 2 and name.removeprefix("part-of-") in self.measures
            if not measure and (name, arity) not in BUILT_IN and (name not in names or arity > 1):
                self.arities.setdefault(name, set()).add(arity)
        if len(self.arities) > limits.ENTAILMENT_PREDICATES:
            raise PregroupError(f"a problem may have {limits.ENTAILMENT_PREDICATES} predicates at most")
        self.singular = {word.lemma.lower() for _, word in self._words if word.feature("Number") == "Sing"}
        self._lemmas: dict[str, set[str]] = defaultdict(set)
        self._tags: dict[str, set[str]] = defaultdict(set)
        for _, token in self._words:
            self._lemmas[token.text.lower()].add(token.lemma.lower())
            for spelling in (token.lemma.lower(), token.text.lower()):
                self._tags[spelling].add(_PARTS.get(token.tag, PREPOSITION))

    @cached_property
    def sorts(self) -> dict[str, str]:
        """For each noun that is only ever the object of a verb that selects, the sort of thing it is."""
        governed = {end: words.SELECTS[verb] for _, verb, end in self._links if verb in words.SELECTS}
        found = defaultdict(set)
        for thing in self._things:
            for name in thing.properties:
                found[name].add(governed.get(thing, ""))
        return {name: min(sorts) for name, sorts in found.items() if len(sorts) == 1}

    def parts(self, name: str) -> set[str]:
        """The parts of speech of a predicate's head. One that is in no sentence may be of any."""
        first, _, rest = name.partition("-")
        verbal = name in self.eventive or self.arities.get(name) != {1}
        if rest and verbal and wordnet.VERB in self._tags.get(first, ()):
            return {wordnet.VERB}
        known = self._tags.get(name) or self._tags.get(name.rpartition("-")[2])
        return known or {*wordnet.PARTS, PREPOSITION}

    def are_one_word(self, name: str, other: str) -> bool:
        """Whether two predicates differ only as a parser's lemmas may, such as "leading" and "lead"."""
        short, long = sorted((name, other), key=len)
        if long == f"{short}s":
            return not all(wordnet.senses(word.rpartition("-")[2], wordnet.NOUN) for word in (short, long))
        related = long.endswith(("ing", "ed")) or short[:5] == long[:5]
        return related and any({name, other} <= lemmas for lemmas in self._lemmas.values())

    def forms(self, name: str) -> list[str]:
        """A predicate, and any plural of it that is a word in its own right, such as "glasses"."""
        used = name in self._lemmas.get(f"{name}es", ())
        return [name, f"{name}es"] if used and wordnet.senses(f"{name}es", wordnet.NOUN) else [name]

    def having(self, part: str, arity: int | None = None) -> list[str]:
        """The predicates of a part of speech."""
        found = (name for name, arities in self.arities.items() if arity is None or arity in arities)
        return [name for name in found if part in self.parts(name)]

    def has_inner_adjective(self, name: str) -> bool:
        """Whether a compound starts as "small business owner" does, whose owner need not be small."""
        compounded = (word for tree, word in self._words if head_of(tree, word).relation == "compound")
        return any(word.relation == "amod" and name.startswith(word.text.lower()) for word in compounded)

    def splits_name(self, name: str, other: str) -> bool:
        """Whether one compound has only part of a name in another: a West Virginia or a Virginia senator."""
        kept = other.split("-")
        parted = {pair for pair in pairwise(name.split("-")[:-1]) if (pair[0] in kept) != (pair[1] in kept)}
        pairs = ((a.text, b.text) for (_, a), (_, b) in pairwise(self._words if parted else ()))
        return any((a.lower(), b.lower()) in parted and a.istitle() and b.istitle() for a, b in pairs)

    def are_said_together(self, name: str, other: str) -> bool:
        """Whether a term says both of one thing."""
        return any({name, other} <= thing.properties for thing in self._things)

    def can_clash(self, name: str, other: str) -> bool:
        """Whether two opposites are always said with one complement, time and place, and never together."""
        pair = {each.partition("-for-")[0].rpartition("-")[2] for each in (name, other)}
        uses = [use for each in pair for use in self.uses(each)]
        times = {tense[0] for tree, token in uses if (tense := tense_of(token, tree))}
        settings = {_circumstances(tree, token) for tree, token in uses}
        once = all(OPERATORS.isdisjoint(setting) or "always" in setting for setting in settings)
        return once and len(times) < 2 and len(settings) < 2 and not self.are_said_together(name, other)

    def is_placed(self, name: str) -> bool:
        """Whether a name's bearer is said to be in a place, and in nothing else, such as debt."""
        ends = (end for thing, link, end in self._links if link == "in" and name in thing.properties)
        places = [any(map(self._is_place, end.properties)) for end in ends]
        located = self.is_object(name, "locate") or self.is_object(name, "situate")
        return all(places) and (any(places) or located)

    def _is_place(self, noun: str) -> bool:
        return noun in self.names or wordnet.is_mainly(noun.rpartition("-")[2], "location")

    def uses(self, name: str) -> list[tuple[Tree, Token]]:
        """Where the sentences have a noun or an adjective, or any word of a name."""
        heads = name.split("-") if name in self.names else [name.rpartition("-")[2]]
        return [(tree, word) for tree, word in self._words if word.lemma.lower() in heads]

    def is_object(self, noun: str, relation: str) -> bool:
        return any(link == relation and noun in end.properties for _, link, end in self._links)

    def subjects_of(self, relation: str) -> set[bool]:
        """For whatever has a relation, whether it is an eventuality."""
        return {thing.is_event for thing, link, _ in self._links if link == relation}
