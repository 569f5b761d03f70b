"""What a parser's folder says about itself, beside its network."""

from __future__ import annotations

import functools
import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

from lexicon.errors import check_version
from pregroup.errors import SetupError
from pregroup.syntax.parser.labels import Labels
from pregroup.syntax.parser.lemmas import Endings, Lemmatiser

FILE = "parser.json"
FORMAT = 2
# The name of the spaCy component, and of its note in a Doc's `user_data`.
COMPONENT = "pregroup_parser"
ENGLISH = Path(__file__).resolve().with_name("english")
# The parsers that come with the package, by name. Each name is also a kind of network.
SHIPPED = {"accurate": ENGLISH, "fast": ENGLISH / "fast"}


def folder_of(name: str | os.PathLike[str] | None) -> Path:
    """The folder of a shipped parser's name, of none, or of a path."""
    if name is None or (isinstance(name, str) and name in SHIPPED):
        return SHIPPED[name or "accurate"]
    return Path(name).resolve()


def name_of(folder: Path) -> str | None:
    """What names the same parser on any machine, if it is shipped. The default needs no name."""
    return {ENGLISH: None, SHIPPED["fast"]: "fast"}.get(folder, str(folder))


class ParserDescription(NamedTuple):
    """`digest` names the weights, and `calibration` holds the weights of `confidence.signs`."""

    language: str
    digest: str
    labels: Labels
    contractions: dict[str, tuple[str, ...]]
    endings: Endings
    calibration: list[float]
    kind: str = "accurate"

    @staticmethod
    def read(folder: Path) -> ParserDescription:
        fields = json.loads((folder / FILE).read_text("utf-8"))
        check_version(f"parser {folder}", fields.pop("format"), FORMAT, SetupError)
        if fields["language"] != "en":
            _check_language(fields["language"], folder)
        return ParserDescription(
            **fields | {"labels": Labels(**fields["labels"]), "endings": Endings(**fields["endings"])}
        )

    def write(self, folder: Path) -> None:
        parts = {"labels": self.labels._asdict(), "endings": self.endings._asdict()}
        text = json.dumps(
            {"format": FORMAT} | self._asdict() | parts, ensure_ascii=False, separators=(",", ":")
        )
        (folder / FILE).write_text(text + "\n", "utf-8")


@functools.cache
def english_lemmatiser() -> Lemmatiser:
    """That of the shipped parser, without its network."""
    return Lemmatiser(ParserDescription.read(ENGLISH).endings)


def _check_language(language: str, folder: Path) -> None:
    """spaCy takes a language for a path among its modules, or imports the plug-in of that name."""
    from importlib.metadata import entry_points

    if "." in language:
        raise SetupError(f"the parser in {folder} has {language!r} for its language, which is none")
    for plugin in entry_points(group="spacy_languages", name=language):
        if plugin.module not in sys.modules:
            raise SetupError(
                f"the parser in {folder} needs {plugin.module}, and a stored parser imports nothing by"
                " itself: if you trust it, import it first"
            )
