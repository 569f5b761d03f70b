"""Make the table of what kind of thing a noun or a name stands for, which pronouns must agree with.

    python scripts/learn_kinds.py /usr/share/wordnet $PREGROUP_DATA/wikipedia/*.xz

A noun has the kind of its first sense in WordNet 3.0. A first name has the gender of the pronouns in the
Wikipedia articles that open with it.
"""

from __future__ import annotations

import gzip
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from smart_open import open as open_any

from pregroup.analysis.coreference import kinds
from pregroup.learning.wordnet import Database

_LEXICOGRAPHER_FILES = {"5": "animal", "14": "group", "15": "place", "18": "person"}
# WordNet files its most general nouns together.
_GENERAL = {"person": "person", "animal": "animal", "creature": "animal", "group": "group", "human": "person"}
_SOCIAL = {"social_group.n.01", "people.n.01"}
_GLOSS = r"(\(.*?\) )?((?!who|of|to|with|for|or|and)[\w']+ ){{0,4}}?({})(?! or|')\b"
_GENDERS = {
    "female": re.compile(_GLOSS.format("woman|female|girl|wife|mother|daughter|sister|lady|noblewoman")),
    "male": re.compile(_GLOSS.format("man|male|boy|husband|father|son|brother|nobleman")),
}
_OPENING = re.compile(r'(?:Sir |Dame |Dr\. )?([A-Z][^\W\d_]+) (?:[A-Z]\S* )*?(?:"([A-Z][a-z]+)" )?[A-Z]')
_PRONOUN = re.compile(r"\b(?:([Hh]e|[Hh]is)|([Ss]he|[Hh]er)|(It|Its))\b")
_OPENING_CHARACTERS = 1_000
_SHARE = 0.85


def _is_social(synset: Any) -> bool:
    return any(above.name() in _SOCIAL for path in synset.hypernym_paths() for above in path)


def wordnet_kinds(folder: Path) -> Iterator[tuple[str, str]]:
    for lemma, (first, *others) in Database(folder).senses("n").items():
        if not lemma.isalpha():
            continue
        kind = _GENERAL.get(lemma) or _LEXICOGRAPHER_FILES.get(first.lexname())
        if first.instance_hypernyms():
            if kind == "place":
                yield lemma.capitalize(), kind
        elif kind == "person":
            genders = (gender for gender, opens in _GENDERS.items() if opens.match(first.definition()))
            yield lemma, next(genders, kind)
        elif kind == "animal" or (kind == "group" and _is_social(first)):
            yield lemma, kind
        elif others and _LEXICOGRAPHER_FILES.get(others[0].lexname()) == "animal":
            # A donkey is a party's emblem first.
            yield lemma, "animal"


def first_names(paths: list[str]) -> Iterator[tuple[str, str]]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for path in paths:
        with open_any(path, encoding="utf-8") as file:
            articles = file.read().split("\n\n")
        for article in articles:
            if opening := _OPENING.match(article):
                found = _PRONOUN.finditer(article, 0, _OPENING_CHARACTERS)
                for group, _ in Counter(match.lastindex for match in found).most_common(1):
                    for name in filter(None, opening.groups()):
                        votes[name][("male", "female", "thing")[group - 1]] += 1
    for name, vote in votes.items():
        people = vote["male"] + vote["female"]
        gender = max(("male", "female"), key=vote.__getitem__)
        if people > vote["thing"]:
            sure = gender if vote[gender] >= _SHARE * people else "person"
            yield name, sure if people > 1 else f"{gender}?"


def main() -> None:
    table = dict(wordnet_kinds(Path(sys.argv[1])))
    for name, gender in first_names(sys.argv[2:]):
        if table.get(name) != "place":
            table[name] = gender
        elif not gender.endswith("?"):
            # "Florence" and "Jordan" may be either.
            table[name] = f"{gender}+place"
    words = defaultdict(list)
    for word, kind in sorted(table.items()):
        words[kind].append(word)
    lines = [kinds.HEADER, *(f"{kind}\t{' '.join(words[kind])}" for kind in sorted(words))]
    target = Path(kinds.__file__).with_name(kinds.TABLE)
    target.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print({kind: len(found) for kind, found in words.items()})


if __name__ == "__main__":
    main()
