"""Our parser as one of lambeq's readers. Importing this module imports lambeq."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from pregroup import parsing
from pregroup.errors import PregroupError
from pregroup.interop.peers import to_lambeq
from pregroup.io.extras import require
from pregroup.io.textfiles import tidy
from pregroup.syntax.parser.tokeniser import Words
from pregroup.syntax.pipeline import Pipeline

_Reader: Any = require("lambeq", "lambeq").Reader


class PregroupReader(_Reader):
    """Stands where a `BobcatParser` does. `wiring` and `lemmas` are as for `to_lambeq`.

    >>> print(PregroupReader().sentence2diagram("Cats like milk.").cod)
    s
    """

    def __init__(
        self,
        goal: parsing.Goal = None,
        grammar: parsing.GrammarName = None,
        pipeline: Pipeline = None,
        wiring: bool = False,
        lemmas: bool = False,
    ) -> None:
        self.goal, self.grammar, self.pipeline = goal, grammar, pipeline
        self.wiring, self.lemmas = wiring, lemmas

    def sentence2diagram(
        self, sentence: Any, tokenised: bool = False, suppress_exceptions: bool = False
    ) -> Any:
        return self.sentences2diagrams([sentence], tokenised, suppress_exceptions)[0]

    def sentences2diagrams(
        self,
        sentences: Iterable[parsing.Sentence | Sequence[str]],
        tokenised: bool = False,
        suppress_exceptions: bool = False,
        verbose: str | None = None,
    ) -> list[Any]:
        """With `suppress_exceptions`, a sentence that fails gives None. No progress is shown."""
        texts: Any = list(map(_words, sentences)) if tokenised else sentences
        diagrams = []
        for diagram in parsing.parse_all(texts, self.goal, self.grammar, pipeline=self.pipeline):
            if isinstance(diagram, PregroupError) and not suppress_exceptions:
                raise diagram
            diagrams.append(
                None if isinstance(diagram, PregroupError) else to_lambeq(diagram, self.wiring, self.lemmas)
            )
        return diagrams


def _words(sentence: object) -> Words:
    if not isinstance(sentence, list | tuple) or not all(isinstance(word, str) for word in sentence):
        raise PregroupError(f"with tokenised=True a sentence is a list of strings, not {sentence!r:.40}")
    texts = list(filter(None, map(tidy, sentence)))
    return Words(texts, [True] * len(texts), is_fixed=True)
