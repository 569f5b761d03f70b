"""What a parser's network chooses among."""

from __future__ import annotations

from typing import NamedTuple

# Arcs longer than this share one bias.
FARTHEST = 24


class Labels(NamedTuple):
    """`tags` are a tag and its features, as in "NOUN Number=Sing".

    `types` are the default grammar's commonest. The network can be told that a word or the sentence has
    one, and then parses the rest to fit.
    `suits` lists the relations that each tag without its features was seen to have.
    """

    tags: list[str]
    relations: list[str]
    types: list[str]
    suits: dict[str, list[str]]
