"""What a parser's folder says about itself, beside its network."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

from pregroup.errors import SetupError
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.lemmas import Endings

FILE = "parser.json"
FORMAT = 1
# The name of the spaCy component, and of its note in a Doc's `user_data`.
COMPONENT = "pregroup_parser"
ENGLISH = Path(__file__).resolve().with_name("english")


class ParserDescription(NamedTuple):
    """`digest` names the weights, and `calibration` holds the weights of `confidence.signs`."""

    language: str
    digest: str
    labels: Labels
    contractions: dict[str, tuple[str, ...]]
    endings: Endings
    calibration: list[float]

    @staticmethod
    def read(folder: Path) -> ParserDescription:
        fields = json.loads((folder / FILE).read_text("utf-8"))
        if (found := fields.pop("format")) != FORMAT:
            raise SetupError(
                f"{folder} has a parser of format {found}, and this release reads format {FORMAT}"
            )
        return ParserDescription(
            **fields | {"labels": Labels(**fields["labels"]), "endings": Endings(**fields["endings"])}
        )

    def write(self, folder: Path) -> None:
        parts = {"labels": self.labels._asdict(), "endings": self.endings._asdict()}
        text = json.dumps(
            {"format": FORMAT} | self._asdict() | parts, ensure_ascii=False, separators=(",", ":")
        )
        (folder / FILE).write_text(text + "\n", "utf-8")
