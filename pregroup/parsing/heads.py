"""The attachments that a user fixes, as in `heads={"fork": "cake"}`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any, TypeAlias

from pregroup.errors import PregroupError
from pregroup.grammar import Type, Word
from pregroup.grammar.definition.readings import named

Heads: TypeAlias = Mapping[Any, str | int] | None

_ID = re.compile(r"#?([0-9]{1,9})")


def checked(heads: Heads) -> dict[str | int, str | int]:
    if not isinstance(heads, Mapping | None) or not all(
        isinstance(name, str | Integral) for pair in (heads or {}).items() for name in pair
    ):
        raise PregroupError('heads must map words to their heads, by text or id, as in {"fork": "cake"}')
    return dict(heads or {})


def by_id(heads: Mapping[str | int, str | int], words: Sequence[str]) -> dict[int, int]:
    """The id of each named word's head, which is 0 for the root. Heads that fit no tree are refused."""
    found: dict[int, int] = {}
    for name, head_name in heads.items():
        id, head = _id_of(name, words), _id_of(head_name, words)
        if not id:
            raise PregroupError("0 stands for the root's head, and has no head of its own")
        if found.setdefault(id, head) != head:
            raise PregroupError(f"two heads are fixed for {words[id - 1]!r}")
        while head != id and head in found:
            head = found[head]
        if head == id:
            raise PregroupError(f"the fixed heads make {words[id - 1]!r} depend on itself")
    if len(roots := [words[id - 1] for id, head in found.items() if not head]) > 1:
        raise PregroupError(f"{roots[0]!r} and {roots[1]!r} cannot both be the root")
    return found


def _id_of(name: str | int, words: Sequence[str]) -> int:
    """A command line has only text, so there "3" and "#3" are ids too."""
    tokens = [Word.plain(word, (id,), Type()) for id, word in enumerate(words, 1)]
    ids = {word.tokens[0] for word in named(tokens, name)}
    if (number := _ID.fullmatch(str(name))) and int(number[1]) <= len(words):
        ids.add(int(number[1]))
    if not ids:
        raise PregroupError(f"the fixed heads name {name!r}, which is not a word of the sentence")
    if len(ids) > 1:
        choices = " or ".join(f"'#{id}'" for id in sorted(ids)[:5])
        raise PregroupError(f"{name!r} could be several words of the sentence: name one by its id, {choices}")
    return ids.pop()
