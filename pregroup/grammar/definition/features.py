"""Features: `{N}` in a type stands for each of the values that the grammar lists for N."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from pregroup import limits
from pregroup.errors import PregroupError

Features: TypeAlias = Mapping[str, Sequence[str]]

_NAME = re.compile(r"\{(\w+)\}")


def instances(texts: Sequence[str], features: Features) -> Iterator[tuple[str, ...]]:
    """Each way to fill in some texts together. A feature has one value throughout, which may name others."""
    pending: list[tuple[tuple[str, ...], dict[str, str]]] = [(tuple(texts), {})]
    for _ in range(limits.FEATURE_STEPS):
        if not pending:
            return
        texts, chosen = pending.pop()
        # Braces also hold adjoints, as in n^{r}.
        names = (found[1] for text in texts for found in _NAME.finditer(text) if found[1].strip("lr"))
        if (name := next(names, None)) is None:
            yield texts
        elif name not in features:
            raise PregroupError(f"{{{name}}} is not among the [features]")
        elif max(map(len, texts)) > limits.TYPE_LENGTH:
            break
        else:
            for value in [chosen[name]] if name in chosen else reversed(features[name]):
                pending.append(
                    (tuple(text.replace(f"{{{name}}}", value) for text in texts), chosen | {name: value})
                )
    raise PregroupError("a type's features have too many values, or one of them names itself")


def filled(texts: Iterable[str], features: Features) -> list[str]:
    """Every instance of each text."""
    return [instance for text in texts for (instance,) in instances([text], features)]
