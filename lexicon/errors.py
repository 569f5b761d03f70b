"""The error that a lexicon, or an attempt to make one, can cause."""

from typing import Any


class LexiconError(ValueError):
    """A lexicon that cannot be learned, read or written as asked."""


def check_version(what: str, found: Any, newest: int, error: type[ValueError] = LexiconError) -> None:
    """Refuse what a later release stored, in any of the formats."""
    if found > newest:
        raise error(
            f"the {what} has the newer format version {found}, "
            f"and this release reads up to {newest}: upgrade pregroup"
        )
