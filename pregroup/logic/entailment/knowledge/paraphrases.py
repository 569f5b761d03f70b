"""Axioms between ways of putting the same thing: a group of dogs and dogs, in a hat and wearing one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.logic.entailment.axioms import Axiom, always, fact
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.wordnet import ADJECTIVE, NOUN, VERB
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.knowledge import usage
from pregroup.logic.entailment.knowledge.vocabulary import PREPOSITION, Vocabulary
from pregroup.logic.entailment.reading.classes import FOR
from pregroup.logic.terms.expressions import Variable
from pregroup.logic.terms.ontology import TRUE, both, negate, some
from pregroup.syntax.tree import Token, Tree


class _Compound(NamedTuple):
    name: str
    first: str
    rest: str


class _Fact(NamedTuple):
    name: str
    event: str
    things: list[str]


_Side = Sequence[_Fact]


def paraphrase_axioms(vocabulary: Vocabulary, scene: bool) -> Iterator[Axiom]:
    @cache
    def members(kind: str) -> list[object]:
        return list(_CLASSES[kind](vocabulary) if kind in _CLASSES else _listed(vocabulary, kind))

    for slots, sides, both_ways in (*_rules("always"), *(_rules("scene") if scene else ())):
        for choice in product(*map(members, slots)):
            said = dict(zip(slots, choice, strict=True))
            for left, right in product(*(_wordings(side, said, vocabulary) for side in sides)):
                if left != right and _is_relevant(left, right, vocabulary):
                    yield _implication(left, right)
                    yield from [_implication(right, left)] if both_ways else ()


@cache
def _rules(group: str) -> Sequence[tuple[list[str], Sequence[_Side], bool]]:
    """Each rule's classes, its two sides, and whether it holds both ways. A denial is a fact named ""."""
    rules = []
    for line in filter(None, words.PARAPHRASES[group].splitlines()):
        found = (re.findall(r"no |(\S+)\((?:(e);)?([a-z,]+)\)", side) for side in re.split("[>=]", line))
        sides = [[_Fact(name, event, things.split(",")) for name, event, things in each] for each in found]
        rules.append((sorted(set(re.findall(r"{(\w+)", line))), sides, "=" in line))
    return rules


def _wordings(side: _Side, said: dict[str, object], vocabulary: Vocabulary) -> Iterator[_Side]:
    """The ways to put a side in the problem's words."""

    def spellings(pattern: _Fact) -> Iterator[_Fact]:
        for name in dict.fromkeys(pattern.name.format_map(said).split("|")):
            # A suffix may double a letter or drop one: "swimmer", "dancer", "muddy".
            stem = re.fullmatch(r"(.*?)(e?)(er|y)", name) if re.search("}(er|y)$", pattern.name) else None
            for word in (name, stem[1] + stem[3], stem[1] + stem[1][-1:] + stem[3]) if stem else (name,):
                known = vocabulary.arities.get(word, {1} if word in vocabulary.names else ())
                if not word or len(pattern.things) in known:
                    yield pattern._replace(name=word)

    return product(*map(spellings, side))


def _is_relevant(left: _Side, right: _Side, vocabulary: Vocabulary) -> bool:
    """Whether the problem gives the relations of one side the objects that they have there."""
    sides = [
        [(b.name, a.name) for a, b in product(side, side) if a.things[1:] and a.things[-1:] == b.things]
        for side in (left, right)
    ]
    return not any(sides) or any(all(vocabulary.is_object(*pair) for pair in side) for side in sides if side)


def _implication(left: _Side, right: _Side) -> Axiom:
    used = [{name for each in side for name in (each.event, *each.things)} - {""} for side in (left, right)]
    shared, formulas = used[0] & used[1], []
    for side, own in zip((left, right), used, strict=True):
        stated = (each for each in side if each.name)
        term = both(*(fact(name, [*map(Variable, things)], bool(event)) for name, event, things in stated))
        for name in sorted(own - shared):
            term = some(Variable(name), TRUE, term)
        formulas.append(term if side[0].name else negate(term))
    gloss = " → ".join(" ".join(each.name or "no" for each in side) for side in (left, right))
    return Axiom(always([*map(Variable, sorted(shared))], *formulas), words.TABLE, gloss)


def _compounds(vocabulary: Vocabulary, epithets: bool) -> Iterator[_Compound]:
    """Those that are what their words say apart. The first word of one of the `epithets` describes it."""
    for name in vocabulary.having(NOUN, 1):
        for first, _, rest in dict.fromkeys([name.partition("-"), name.rpartition("-")]):
            parts = vocabulary.parts(first)
            describes = NOUN not in parts or ("-" in first and ADJECTIVE in parts)
            whole = FOR in name or "-or-" in name or words.is_idiom(name)
            plain = rest and not whole and first not in WORDS["weakeners"]
            suits = plain and epithets == (describes or vocabulary.are_said_together(first, rest))
            if suits and not vocabulary.has_inner_adjective(name):
                yield _Compound(name, first, rest)


def _doers(vocabulary: Vocabulary) -> Iterator[_Compound]:
    """Each noun for whoever does what a verb says, such as "owner", with that verb."""
    nouns = _always(vocabulary, _people(vocabulary), usage.has_object)
    for noun, verb in product(nouns, vocabulary.having(VERB, 2)):
        if re.fullmatch(f"{re.escape(verb.removesuffix('e'))}{re.escape(verb[-1])}?[eo]r", noun):
            yield _Compound(noun, verb, "")


def _listed(vocabulary: Vocabulary, kind: str) -> list[str]:
    return sorted(WORDS[kind] & vocabulary.arities.keys())


def _always(vocabulary: Vocabulary, nouns: Iterable[str], test: Callable[[Tree, Token], object]) -> list[str]:
    """The nouns that pass a test wherever the problem uses them."""
    return [noun for noun in nouns if all(test(*use) for use in vocabulary.uses(noun))]


def _people(vocabulary: Vocabulary) -> list[str]:
    return _nouns(vocabulary, lambda word: wordnet.is_mainly(word, "person") or word in WORDS["people"])


def _worn(vocabulary: Vocabulary) -> list[str]:
    colours = _nouns(vocabulary, lambda word: words.is_colour(word) and vocabulary.parts(word) == {NOUN})
    return [*_nouns(vocabulary, words.is_worn), *colours]


def _places(sort: str, vocabulary: Vocabulary) -> list[str]:
    nouns = _nouns(vocabulary, lambda word: wordnet.is_mainly(word, sort))
    return _always(vocabulary, nouns, usage.says_where)


def _open(vocabulary: Vocabulary) -> list[str]:
    """A city street is in the open, as any street is. A career path is not, nor an indoor playground."""
    parts = ((noun, *noun.rpartition("-")[::2]) for noun in vocabulary.having(NOUN))
    sited = (noun for noun, first, head in parts if first in WORDS["sites"] and head in WORDS["open_or_not"])
    nouns = [] if "indoor" in vocabulary.arities else [*_listed(vocabulary, "open"), *sited]
    return _always(vocabulary, nouns, usage.says_where)


def _regions(vocabulary: Vocabulary) -> list[str]:
    placed = (name for name in sorted(vocabulary.names) if vocabulary.is_object(name, "in"))
    return _always(vocabulary, filter(vocabulary.is_placed, placed), usage.says_where)


def _nouns(vocabulary: Vocabulary, test: Callable[[str], object]) -> list[str]:
    return [noun for noun in vocabulary.having(NOUN) if test(noun.rpartition("-")[2])]


# The words of a problem that are in each class of english/paraphrases.toml.
_CLASSES: dict[str, Callable[[Vocabulary], Iterable[object]]] = {
    "noun": lambda v: v.having(NOUN),
    "verb": lambda v: v.having(VERB),
    "adjective": lambda v: v.having(ADJECTIVE),
    "preposition": lambda v: v.having(PREPOSITION),
    "colour": lambda v: filter(words.is_colour, v.arities),
    "belonging": lambda v: _nouns(v, lambda w: noun_kind(w) == "thing" and False in v.subjects_of("with")),
    "person": _people,
    "someone": lambda v: [*_people(v), *sorted(v.names)],
    "spot": lambda v: _always(v, _nouns(v, lambda w: wordnet.is_ever(w, "physical-entity")), usage.is_spot),
    "worn": _worn,
    "attire": lambda v: _always(v, _worn(v), usage.has_wearer),
    "mass": lambda v: _always(v, v.having(NOUN), usage.is_mass),
    "members": lambda v: _always(v, _listed(v, "groups"), partial(usage.is_its_members, v)),
    "outdoors": lambda v: _always(v, _open(v), usage.is_outdoors),
    "site": lambda v: [*_open(v), *_places("room", v), *_places("building", v)],
    "riding": lambda v: _always(v, ["ride"], partial(usage.is_stance, v)),
    "stance": lambda v: _always(v, _listed(v, "stances"), partial(usage.is_stance, v)),
    "plural": lambda v: [noun for noun in v.having(NOUN) if noun not in v.singular],
    "compound": partial(_compounds, epithets=False),
    # A glass of wine is no wine glass.
    "genitive": lambda v: [c for c in _compounds(v, False) if not wordnet.is_ever(c.rest, "container")],
    "branded": lambda v: [each for each in _compounds(v, False) if each.first in v.names],
    "epithet": partial(_compounds, epithets=True),
    "region": _regions,
    "name": lambda v: sorted(v.names),
    "doer": _doers,
    "room": partial(_places, "room"),
    "venue": partial(_places, "building"),
    # Only one that is said both of a thing and of a deed needs the rule.
    "setting": lambda v: [word for word in sorted(WORDS["settings"]) if v.subjects_of(word) == {True, False}],
}
