"""What a user should know about some compiled sentences, gathered so that it is said once."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, islice

from pregroup.grammar.reduction.block import Diagrams
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.semantics.model import Model

log = logging.getLogger(__name__)

_NAMED, _SHOWN = 10, 60


@dataclass
class Notices:
    """The distinct unknown words, and the distinct sentences of punctuation alone, in order."""

    unknown: dict[str, None] = field(default_factory=dict)
    wordless: dict[str, None] = field(default_factory=dict)

    @classmethod
    def of(cls, diagrams: Iterable[Diagram], model: Model, unknown: Iterable[str] | None = None) -> Notices:
        """`unknown` gives the diagrams' unknown words, if they have been found already."""
        if isinstance(diagrams, Diagrams):
            wordless = [*map(diagrams.text, diagrams.wordless)]
        else:
            diagrams = list(diagrams)
            wordless = [each.text for each in diagrams if not each.words]
        if unknown is None:
            unknown = chain.from_iterable(map(model.unknown_words, diagrams))
        return cls(dict.fromkeys(unknown), dict.fromkeys(wordless))

    def add(self, other: Notices) -> None:
        self.unknown.update(other.unknown)
        self.wordless.update(other.wordless)

    def messages(self) -> list[str]:
        kinds = {
            "unknown words, backed off by type": self.unknown,
            "punctuation alone gets a zero vector": self.wordless,
        }
        return [f"{kind}: {_some(texts)}" for kind, texts in kinds.items() if texts]

    def tell(self) -> None:
        for message in self.messages():
            log.warning("%s", message)


def _some(texts: dict[str, None]) -> str:
    more = f" and {len(texts) - _NAMED:,} more" if len(texts) > _NAMED else ""
    return (
        ", ".join(repr(text[:_SHOWN]) + "…" * (len(text) > _SHOWN) for text in islice(texts, _NAMED)) + more
    )
