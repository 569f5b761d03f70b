"""Testing a grammar on minimal pairs: it should accept the good sentence of each, and refuse the bad."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pregroup import parsing
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Grammar
from pregroup.grammar.definition.readings import UnlistedWordError
from pregroup.io.headings import Shape
from pregroup.io.sheets import Sheet
from pregroup.io.tables import read_table
from pregroup.io.textfiles import FilePath
from pregroup.syntax.pipeline import Pipeline

_PAIR: Shape = {
    "good": ("good", "sentencegood", "goodsentence", "grammatical", "acceptable"),
    "bad": ("bad", "sentencebad", "badsentence", "ungrammatical", "unacceptable"),
}
_CLASSED: Shape = {**_PAIR, "phenomenon": ("phenomenon", "linguisticsterm", "category", "paradigm", "uid")}
# Text that is copied from a typeset paper has the second star.
_STARS = ("*", "∗")


class MinimalPair(NamedTuple):
    good: str
    bad: str
    phenomenon: str = ""


def read_pairs(path: FilePath, encoding: str = "utf-8") -> list[MinimalPair]:
    """The pairs of a table with the columns good, bad and perhaps phenomenon, or of a file of BLiMP.

    A `*`, `?` or `#` that marks a bad sentence is taken off.

    >>> from pathlib import Path
    >>> _ = Path("pairs.csv").write_text("good,bad\\nShe sleeps.,*She sleep.")
    >>> read_pairs("pairs.csv")
    [MinimalPair(good='She sleeps.', bad='She sleep.', phenomenon='')]
    """
    sheet, pairs = Sheet(path, encoding), []
    for line, cells in read_table(sheet, _CLASSED, _PAIR).records:
        pair = MinimalPair(**cells | {"bad": cells["bad"].lstrip("".join(_STARS) + "?# ")})
        if problem := _problem(pair):
            raise sheet.error(line, problem)
        pairs.append(pair)
    return pairs


def _problem(pair: MinimalPair) -> str:
    """A missing sentence would count as one that is refused."""
    if pair.good.startswith(_STARS):
        return "the good sentence has a star, so the two may have changed places"
    return "" if pair.good.strip() and pair.bad.strip() else "a pair needs both a good sentence and a bad one"


class Judgements:
    """A grammar's verdicts on some pairs. One that accepts everything, or nothing, gets none right.

    >>> Judgements("english", [("She sleeps.", "She sleep."), ("Ann slept.", "Ideas sleep.")]).right
    [True, False]
    """

    def __init__(
        self, grammar: Grammar | FilePath | None, pairs: Iterable[Sequence[str]], pipeline: Pipeline = None
    ) -> None:
        self.grammar, self.pairs = Grammar.load(grammar), list(map(_pair, pairs))
        if not self.pairs:
            raise PregroupError("there are no pairs to judge")
        sentences = [sentence for pair in self.pairs for sentence in pair[:2]]
        # Where word entries name no goal, `parse` would let a noun phrase pass for a sentence.
        goal = None if self.grammar.needs_tree or self.grammar.goals else self.grammar.sentence
        results = [
            PregroupError("the sentence has no words")
            if isinstance(each, Diagram) and not each.words
            else each
            for each in parsing.parse_all(sentences, goal, self.grammar, pipeline=pipeline)
        ]
        #: The diagram of each pair's good sentence and of its bad one, or the error that refuses it.
        self.results = list(zip(results[::2], results[1::2], strict=True))
        self.right = [
            isinstance(good, Diagram) and not isinstance(bad, Diagram) for good, bad in self.results
        ]

    def to_dict(self, shown: int = 5) -> dict[str, Any]:
        """The shares in all and by phenomenon, each with up to `shown` of its shortest wrong pairs."""
        groups: dict[str, list[int]] = {}
        for at, pair in enumerate(self.pairs):
            groups.setdefault(pair.phenomenon, []).append(at)
        phenomena = {
            name: self._shares(places)
            | {"wrong": self.described([at for at in places if not self.right[at]], shown)}
            for name, places in sorted(groups.items())
        }
        unlisted = [at for at, (_, bad) in enumerate(self.results) if isinstance(bad, UnlistedWordError)]
        return {
            "grammar": self.grammar.name,
            **self._shares(range(len(self.pairs))),
            "right_by_unlisted_word": sum(self.right[at] for at in unlisted),
            "phenomena": phenomena,
        }

    def _shares(self, places: Sequence[int]) -> dict[str, Any]:
        good, bad = ([isinstance(self.results[at][side], Diagram) for at in places] for side in (0, 1))
        return {
            "pairs": len(places),
            "right": sum(self.right[at] for at in places) / len(places),
            "good_accepted": sum(good) / len(places),
            "bad_refused": 1 - sum(bad) / len(places),
        }

    def described(self, places: Iterable[int], shown: int) -> list[dict[str, str]]:
        """The shortest of some pairs, with why the good sentence is refused or how the bad one reduces."""
        described = []
        for at in sorted(places, key=lambda at: len(self.pairs[at].good))[:shown]:
            good, bad = self.results[at]
            cause = f"accepted: {bad}" if isinstance(good, Diagram) else f"refused: {good}"
            described.append(self.pairs[at]._asdict() | {"cause": "" if self.right[at] else cause})
        return described


def _pair(pair: Sequence[str]) -> MinimalPair:
    if (
        not isinstance(pair, tuple | list)
        or len(pair) not in (2, 3)
        or not all(isinstance(each, str) for each in pair)
    ):
        raise PregroupError("a pair is a good sentence, a bad one and perhaps a phenomenon, all strings")
    if problem := _problem(MinimalPair(*pair)):
        raise PregroupError(f"{problem}: {pair!r}")
    return MinimalPair(*pair)
