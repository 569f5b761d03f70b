"""Triples of a sentence, a nearer one and a farther one; and nouns with clauses that describe them."""

from __future__ import annotations

from pregroup.learning.roles.clauses import CORE_ROLES, Clause, Phrase, tree_of, word_tree
from pregroup.learning.roles.pairs import Kind, Maker, Trees, with_exchange, with_phrase

_FAILING = ("fail", "refuse", "decline", "forget", "neglect", "cease")
_PARTICLES = [pair.split("/") for pair in ["on/off", "up/down", "in/out", "over/under"]]
_PREPOSITIONS = [
    pair.split("/")
    for pair in [
        "for/against",
        "with/without",
        "with/against",
        "on/off",
        "to/from",
        "before/after",
        "above/below",
        "over/under",
        "inside/outside",
        "into/from",
        "up/down",
        "on/under",
    ]
]
# The least chance that two words are used in opposed senses.
_OPPOSED = 0.05


class Contrasts(Maker):
    """The nearer sentence mostly has a synonym, so the farther one's change must count for more than that."""

    def denied(self, clause: Clause) -> Trees | None:
        return self._beside(clause, clause._replace(negated=True))

    def failed(self, clause: Clause) -> Trees | None:
        failing = clause._replace(matrix=self._random.choice(_FAILING))
        if self._random.random() < 0.5:
            return self._beside(clause, failing)
        return tree_of(failing), tree_of(clause._replace(negated=True)), tree_of(clause)

    def opposed_particle(self, clause: Clause) -> Trees | None:
        first, second = self._random.sample(self._random.choice(_PARTICLES), 2)
        return self._beside(clause._replace(particle=first), clause._replace(particle=second))

    def opposed_preposition(self, clause: Clause) -> Trees | None:
        *others, last = clause.roles
        if last in CORE_ROLES:
            return None
        first, second = self._random.sample(self._random.choice(_PREPOSITIONS), 2)
        return self._beside(clause._replace(roles=(*others, first)), clause._replace(roles=(*others, second)))

    def opposed_verb(self, clause: Clause) -> Trees | None:
        other = self._antonym(clause.verb, "VERB")
        return self._beside(clause, clause._replace(verb=other)) if other else None

    def opposed_adjective(self, clause: Clause) -> Trees | None:
        for place, (noun, modifiers, _) in enumerate(clause.phrases):
            if modifiers and (other := self._antonym(modifiers[0][0], "ADJ")):
                return self._beside(clause, with_phrase(clause, place, Phrase(noun, ((other, "amod"),))))
        return None

    def reversed(self, clause: Clause) -> Trees | None:
        swapped = self.swapped_arguments(clause) if clause.roles[:2] == ("subject", "object") else None
        if not swapped or swapped[0] != tree_of(clause):
            return None
        return swapped[0], tree_of(self._reworded(clause)), swapped[1]

    def reversed_bare(self, clause: Clause) -> Trees | None:
        """The hardest case: no word but the three, and a synonym for each noun."""
        found = self.reversed(clause.bare())
        if not found or any(token.tag == "NOUN" and token in found[1].tokens for token in found[0].tokens):
            return None
        return found

    def crossed(self, clause: Clause) -> Trees | None:
        other, nearer = self._partner(clause), clause._replace(verb=self._synonym(clause.verb, "VERB"))
        if other is None:
            return None
        return tree_of(clause, conjunct=other), tree_of(other, conjunct=nearer), with_exchange(clause, other)

    def crossed_names(self, clause: Clause) -> Trees | None:
        """The hardest case: only names, which are alike, and a synonym for both verbs."""
        other, verb = self._partner(clause), self._synonym(clause.verb, "VERB")
        if other is None or verb == clause.verb:
            return None
        first, second = (
            each._replace(phrases=tuple(Phrase(noun, (), "PROPN") for noun, *_ in each.phrases))
            for each in (clause.bare(), other.bare())
        )
        reworded = tree_of(first._replace(verb=verb), conjunct=second._replace(verb=verb))
        return tree_of(first, conjunct=second), reworded, with_exchange(first, second)

    def described(self, clause: Clause) -> Trees | None:
        """As in "telescope", and "device that astronomers use"."""
        order = self._random.sample(range(2), 2)
        noun = clause.phrases[order[0]].noun
        if clause.roles[:2] != ("subject", "object") or not (kinds := self._wordnet["NOUN"].broader(noun)):
            return None
        phrases = Phrase(self._random.choice(kinds)), Phrase(clause.phrases[order[1]].noun)
        relative = Clause(clause.verb, tuple(clause.roles[place] for place in order), phrases)
        return word_tree(noun, "NOUN"), tree_of(relative, "relative")

    def _beside(self, clause: Clause, farther: Clause) -> Trees | None:
        """The nearer clause has a synonym for its verb, or for one of its nouns, or for both."""
        other, place = self._reworded(clause), self._random.randrange(len(clause.phrases))
        nearer = with_phrase(clause, place, other.phrases[place])._replace(verb=other.verb)
        return None if nearer == clause else (tree_of(clause), tree_of(nearer), tree_of(farther))

    def _antonym(self, word: str, tag: str) -> str:
        found = [other for other, chance in self._wordnet[tag].antonyms(word).items() if chance > _OPPOSED]
        return self._random.choice(found or [""])


CONTRASTS = (
    Kind(Contrasts.denied, share=0.5),
    Kind(Contrasts.failed, share=0.5),
    Kind(Contrasts.opposed_particle),
    Kind(Contrasts.opposed_preposition),
    Kind(Contrasts.opposed_verb),
    Kind(Contrasts.opposed_adjective),
    Kind(Contrasts.reversed),
    Kind(Contrasts.reversed_bare, share=2),
    Kind(Contrasts.crossed, share=2),
)
#: Their nouns only stand for names, which aliases supply.
CROSSINGS = (Kind(Contrasts.crossed_names, share=4),)
DESCRIPTIONS = (Kind(Contrasts.described, share=8),)
