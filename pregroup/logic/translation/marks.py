"""The marks on an article's words: `Scope`, `Antecedent` and `Force` in CoNLL-U's MISC column."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any

from pregroup.analysis.phrases.english import FORCES
from pregroup.errors import PregroupError
from pregroup.logic.scope.forms import Site
from pregroup.syntax.tree import Token, Tree

KEYS = ("scope", "antecedent", "force")
_ADDRESS = re.compile(r"(?:([0-9]{1,6})[.:])?([0-9]{1,6})")


@dataclass
class Marks:
    """An article's marks. A parent of None is the widest scope, and an antecedent of None is none."""

    parents: dict[Site, Site | None] = field(default_factory=dict)
    antecedents: dict[Site, Site | None] = field(default_factory=dict)
    forces: dict[Site, str] = field(default_factory=dict)


def site_of(sentence: int, token: Token) -> Site:
    return Site(sentence, token.id, token.text)


def read_marks(article: Sequence[Tree]) -> Marks:
    """The marks of an article, with their targets found. A cycle is refused."""
    marks = Marks()
    tables: dict[str, dict[Site, Any]] = dict(
        zip(KEYS, (marks.parents, marks.antecedents, marks.forces), strict=True)
    )
    for number, tree in enumerate(article, 1):
        for token in tree.tokens:
            for entry in token.misc.split("|"):
                key, _, value = (part.strip() for part in entry.lower().partition("="))
                if key not in tables:
                    continue
                site = site_of(number, token)
                if site in tables[key]:
                    raise PregroupError(f"{site} has two {key} marks")
                if key == "force" and value not in FORCES:
                    raise PregroupError(
                        f"the force of {site} must be one of {', '.join(FORCES)}, not {value!r:.40}"
                    )
                tables[key][site] = value if key == "force" else _target(value, site, article, key)
    check_acyclic(marks.parents.items(), "scope marks")
    check_acyclic(marks.antecedents.items(), "antecedent marks")
    return marks


def check_acyclic(links: Iterable[tuple[Site, Site | None]], what: str) -> None:
    sorter: TopologicalSorter[Site | None] = TopologicalSorter()
    for site, target in links:
        sorter.add(site, target)
    try:
        sorter.prepare()
    except CycleError as error:
        raise PregroupError(f"the {what} make a cycle: {' → '.join(map(str, error.args[1]))}") from None


def _target(value: str, source: Site, article: Sequence[Tree], key: str) -> Site | None:
    """The word that a mark points to: by its number, or the nearest with that spelling or lemma."""
    if value in ("0", "top" if key == "scope" else "none"):
        return None
    if address := _ADDRESS.fullmatch(value):
        sentence, token = int(address[1] or source.sentence), int(address[2])
        if 0 < sentence <= len(article) and 0 < token <= len(article[sentence - 1].tokens):
            return site_of(sentence, article[sentence - 1].token(token))
    else:
        found = [
            site_of(number, token)
            for number, tree in enumerate(article, 1)
            for token in tree.tokens
            if value in (token.text.lower(), token.lemma.lower()) and site_of(number, token) != source
        ]
        if key == "antecedent" and (earlier := [site for site in found if site < source]):
            return earlier[-1]
        if found:
            return min(
                found, key=lambda site: (abs(site.sentence - source.sentence), abs(site.token - source.token))
            )
    raise PregroupError(f"the {key} mark on {source} points to {value!r:.40}, and there is no such word")
