"""Metarules: a word that has a type of one form also has another, perhaps under another spelling."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeAlias

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.io.textfiles import tidy

#: In a metarule, each of these stands for any product of simple types, even the empty one.
VARIABLES = ("X", "Y", "Z")

Entries: TypeAlias = dict[str, tuple[Type, ...]]
_Bindings: TypeAlias = dict[str, Type]


def expanded(entries: Entries, metarules: Iterable[Mapping[str, Any]]) -> Entries:
    """The entries with all that some metarules add. Each applies once, in turn, to the entries so far."""
    types = {word: dict.fromkeys(own) for word, own in entries.items()}
    room = limits.METARULE_TYPES
    for rule in metarules:
        added = [*islice(_added(types, rule), room + 1)]
        if (room := room - len(added)) < 0:
            raise PregroupError(f"metarules may add {limits.METARULE_TYPES:,} types at most")
        for word, type in added:
            types.setdefault(word, {})[type] = None
    return {word: tuple(own) for word, own in types.items()}


def _added(entries: Mapping[str, Iterable[Type]], rule: Mapping[str, Any]) -> Iterator[tuple[str, Type]]:
    form, results = _short(Type(rule["from"])), [*map(Type, rule["to"])]
    exceptions = set(map(tidy, rule.get("except", ())))
    for word in map(tidy, rule.get("only", entries)):
        spelling = tidy(_spelled(word, rule.get("endings", {"": ""})))
        if spelling and word not in exceptions:
            for type in entries.get(word, ()):
                for bindings in _matches(form, _short(type), {}):
                    yield from ((spelling, _filled(result, bindings)) for result in results)


def _spelled(word: str, endings: Mapping[str, str]) -> str:
    """The word with its longest listed ending replaced, or "" if it has none."""
    ending = max(filter(word.endswith, endings), key=len, default=None)
    return "" if ending is None else word.removesuffix(ending) + endings[ending]


def _matches(
    form: tuple[SimpleType, ...], type: tuple[SimpleType, ...], bound: _Bindings
) -> Iterator[_Bindings]:
    """Each way to give the variables of a form values that make it this type."""
    place = next((place for place, (atom, _) in enumerate(form) if atom in VARIABLES), len(form))
    if form[:place] != type[:place]:
        return
    if place == len(form):
        yield from [bound] * (place == len(type))
        return
    (name, z), rest = form[place], form[place + 1 :]
    # With no variable to come, only one length can do.
    free = any(atom in VARIABLES for atom, _ in rest)
    for end in range(place, len(type) + 1) if free else [max(place, len(type) - len(rest))]:
        value = _adjoint(type[place:end], -z)
        if bound.get(name, value) == value:
            yield from _matches(rest, type[end:], bound | {name: value})


def _filled(form: Type, bindings: _Bindings) -> Type:
    parts = (_adjoint(bindings[atom], z) if atom in VARIABLES else [SimpleType(atom, z)] for atom, z in form)
    return _short(Type([factor for part in parts for factor in part]))


def _short(type: Type) -> Type:
    if len(type) > limits.METARULE_LENGTH:
        raise PregroupError(f"a type in a metarule may have {limits.METARULE_LENGTH} factors at most")
    return type


def _adjoint(factors: tuple[SimpleType, ...], turns: int) -> Type:
    """The right adjoint, taken `turns` times. Each time reverses the factors."""
    return Type([SimpleType(atom, z + turns) for atom, z in factors[:: -1 if turns % 2 else 1]])
