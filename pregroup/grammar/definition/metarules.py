"""Metarules: a word that has a type of one form also has another, perhaps under another spelling."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeAlias

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar.definition.entries import Entry
from pregroup.grammar.definition.features import Features, filled, instances
from pregroup.grammar.reduction.types import SimpleType, Type
from pregroup.io.textfiles import tidy

#: In a metarule, each of these stands for any product of simple types, even the empty one.
VARIABLES = ("X", "Y", "Z")

_Bindings: TypeAlias = dict[str, Type]


class Metarule:
    """One that has a `form` also gives the types of the vocabulary's words in that form."""

    def __init__(self, rule: Mapping[str, Any], features: Features) -> None:
        self._rule, self.form, self._wiring = rule, rule.get("form", ""), rule.get("wiring", "")
        pairs = (pair for result in rule["to"] for pair in instances([rule["from"], result], features))
        self._cases: dict[Type, list[Type]] = {
            _short(Type(form)): [] for form in filled([rule["from"]], features)
        }
        for form, result in pairs:
            self._cases[Type(form)].append(Type(result))
        self._types: dict[Type, list[Type]] = {}

    def results(self, entry: Entry) -> Iterator[Entry]:
        if entry.type not in self._types:
            found = (
                _filled(result, bindings)
                for form, results in self._cases.items()
                for bindings in _matches(form, _short(entry.type), {})
                for result in results
            )
            self._types[entry.type] = [*islice(found, limits.METARULE_TYPES + 1)]
        results = map(entry.retyped, self._types[entry.type])
        return (each._replace(wiring=self._wiring) for each in results) if self._wiring else results

    def added(
        self, entries: Mapping[str, Iterable[Entry]], is_inflected: Callable[[str], bool]
    ) -> Iterator[tuple[str, Entry]]:
        exceptions = set(map(tidy, self._rule.get("except", ())))
        for word in map(tidy, self._rule.get("only", entries)):
            spelling = tidy(_spelled(word, self._rule.get("endings", {"": ""})))
            if spelling and word not in exceptions and not (self.form and is_inflected(word)):
                lemma = word.lower() if self.form or self._wiring else ""
                for entry in entries.get(word, ()):
                    for result in self.results(entry):
                        yield spelling, result._replace(lemma=result.lemma or lemma)


def metarules_of(rules: Iterable[Mapping[str, Any]], features: Features) -> list[Metarule]:
    """A rule that has a `form` and no `endings` spells it as the last such rule did."""
    found, spellings = [], {}
    for rule in rules:
        if "form" in rule and "endings" in rule:
            spellings[rule["form"]] = {"endings": rule["endings"]}
        found.append(Metarule({**spellings.get(rule.get("form"), {}), **rule}, features))
    return found


def expanded(
    entries: Mapping[str, Iterable[Entry]], metarules: Iterable[Metarule], is_inflected: Callable[[str], bool]
) -> dict[str, tuple[Entry, ...]]:
    """The entries with all that some metarules add. Each applies once, in turn, to the entries so far."""
    found = {word: dict.fromkeys(own) for word, own in entries.items()}
    room = limits.METARULE_TYPES
    for rule in metarules:
        added = [*islice(rule.added(found, is_inflected), room + 1)]
        if (room := room - len(added)) < 0:
            raise PregroupError(f"metarules may add {limits.METARULE_TYPES:,} types at most")
        for word, entry in added:
            found.setdefault(word, {})[entry] = None
    return {word: tuple(own) for word, own in found.items()}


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
