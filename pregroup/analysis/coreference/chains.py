"""What is known so far of one entity: the phrases that refer to it, and what they say that it is."""

from __future__ import annotations

from dataclasses import dataclass, field

from pregroup.analysis.coreference.kinds import Fit
from pregroup.analysis.coreference.mentions import Phrase


@dataclass(eq=False)
class Chain:
    """`words` are the lemmas that have described it, and `members` the entities of a group."""

    fit: Fit
    phrases: list[Phrase] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    name: tuple[str, ...] = ()
    owner: Chain | None = None
    members: tuple[Chain, ...] = ()

    def learn(self, phrase: Phrase) -> None:
        """Narrow what it can be. A team that was "it" may still be "they"."""
        self.words.update(phrase.words)
        named = bool(self.name)
        if phrase.form == "name" and len(phrase.words) > len(self.name):
            self.name = phrase.words
        if phrase.pronoun == "they":
            self.fit = self.fit._replace(they=1)
        elif phrase.pronoun == "it":
            self.fit = Fit(it=1, they=self.fit.they)
        elif phrase.pronoun in ("he", "she"):
            self.fit = phrase.fit
        elif self.allows(phrase):
            met = self.fit.meet(phrase.fit)
            self.fit = Fit(*(share / max(met) for share in met)) if met != self.fit else met
        elif phrase.form == "name" and not named:
            self.fit = phrase.fit

    def allows(self, phrase: Phrase) -> bool:
        return any(self.fit.meet(phrase.fit))
