"""What entailment knows of English that WordNet does not: prepositions, particles, kinds of adjective."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pregroup.analysis.coreference.kinds import name_kind, noun_kind
from pregroup.analysis.coreference.pronouns import PRONOUNS, REFLEXIVE, THIRD_PERSON
from pregroup.analysis.phrases.english import by_word
from pregroup.logic.entailment.english import wordnet
from pregroup.syntax.tree import Token

TABLE = "table"


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


def _listed(name: str) -> frozenset[str]:
    entries = _TABLES["classes"][name].split()
    return frozenset(word for each in entries for word in (_listed(each[1:]) if each[0] == "+" else [each]))


def _pairs(name: str) -> frozenset[tuple[str, str]]:
    rules = [rule.partition(">") for rule in _TABLES["pairs"][name].split(";")]
    return frozenset((a, b) for some, _, rest in rules for a in some.split() for b in (rest or some).split())


_TABLES, PARAPHRASES = _read("words.toml"), _read("paraphrases.toml")
WORDS = {name: _listed(name) for name in _TABLES["classes"]}
IMPLIED, OPPOSED, APART, LIMITING = map(_pairs, ("implied", "opposed", "apart", "limiting"))
SELECTS: dict[str, str] = by_word(_TABLES["selects"])
ANAPHORS = {form for form, base in PRONOUNS.items() if base in THIRD_PERSON and not form.endswith(REFLEXIVE)}


def is_colour(word: str) -> bool:
    return word in ("black", "white", "grey", "gray") or wordnet.is_mainly(word, "chromatic-color")


def is_worn(noun: str) -> bool:
    return any(wordnet.is_kind_of(noun, kind, wordnet.NOUN) for kind in WORDS["worn"])


def is_living(noun: Token) -> bool:
    """Whether a word may stand for people or animals."""
    if noun.tag == "PRON":
        return noun.lemma not in ("it", "this", "that", "which") and not noun.lemma.endswith("thing")
    return noun.tag == "PROPN" or noun_kind(noun.lemma) != "thing" or noun.lemma in WORDS["living"]


def is_role(noun: Token) -> bool:
    """Whether a noun is of whoever fills a part, as "tenant" is and "woman" is not."""
    personal = noun_kind(noun.lemma) == "person" and not wordnet.is_ever(noun.lemma, "animal")
    return personal and noun.lemma not in WORDS["no_roles"]


def is_solid(noun: Token) -> bool:
    """Whether a word stands for something that can be touched or stood in."""
    return noun.tag != "NOUN" or is_living(noun) or wordnet.is_mainly(noun.lemma, *WORDS["solids"])


def is_body(noun: Token) -> bool:
    """Whether a word stands for something solid that stays, as the weather does not."""
    return is_solid(noun) and (noun.tag != "NOUN" or not wordnet.is_mainly(noun.lemma, "phenomenon"))


def is_tangible(noun: Token) -> bool:
    return is_solid(noun) or wordnet.is_mainly(noun.lemma, *WORDS["tangibles"])


def is_place(noun: Token) -> bool:
    """Whether a word stands for somewhere to be or to go, and not for a person or a state."""
    if noun.tag == "NOUN":
        lifeless = noun_kind(noun.lemma) in ("thing", "group") or wordnet.is_mainly(noun.lemma, "furniture")
        return lifeless and wordnet.is_ever(noun.lemma, *WORDS["solids"])
    if name_kind(noun.text) in ("male", "female"):
        return wordnet.is_mainly(noun.text.lower(), "location")
    return noun.tag != "PRON" or not is_living(noun)


def is_physical(verb: Token) -> bool:
    """Whether a verb is mainly of what is done with or to a body."""
    return wordnet.field_of(verb.lemma) in WORDS["bodily_fields"] or verb.lemma in WORDS["physical"]


def is_standing(noun: str) -> bool:
    """Whether a thing may be this in one place, and not in another."""
    known = wordnet.senses(noun, wordnet.NOUN) and noun not in WORDS["no_roles"]
    return bool(known) and not wordnet.is_mainly(noun, *WORDS["absolute"])


@cache
def idioms() -> dict[str, list[list[str]]]:
    """The words of each listed idiom, by its first."""
    _, *lines = files(__package__).joinpath("idioms.txt").read_text("utf-8").splitlines()
    found: dict[str, list[list[str]]] = {}
    for idiom in ", ".join(lines).split(", "):
        found.setdefault(idiom.split()[0], []).append(idiom.split())
    return found


def is_time(noun: str) -> bool:
    return wordnet.is_mainly(noun.lower(), "time-period", "time-unit", "time-of-day")


def is_common_noun(word: str) -> bool:
    """Whether a capital on a word is a title's, as on "Peace" but not on "French" or "Bill"."""
    named = wordnet.is_mainly(word.lower(), "person", "language", "location", "group") or name_kind(word)
    known = any(wordnet.senses(noun, wordnet.NOUN) for noun in (word.lower(), word.lower().removesuffix("s")))
    return known and not named and not is_time(word)


def is_idiom(compound: str) -> bool:
    """Whether a compound names a thing that is unlike its head, as a sea horse is no horse."""
    (first, _, head), noun = compound.rpartition("-"), wordnet.NOUN
    if first in WORDS["materials"] and wordnet.is_ever(head, "organism"):
        return not wordnet.is_mainly(head, "artifact", "worker")
    if not wordnet.senses(compound, noun) or not wordnet.senses(head, noun):
        return False
    if wordnet.is_mainly(head, "animal"):
        return not wordnet.is_kind_of(compound, head, noun) or not wordnet.is_mainly(compound, "animal")
    # WordNet misses many a link between things of one realm.
    realms = [realm for realm in WORDS["realms"] if wordnet.is_ever(head, realm)]
    return not wordnet.is_ever(compound, head, *realms)
