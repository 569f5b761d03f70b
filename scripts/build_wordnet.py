"""Build the table of senses, hypernyms and antonyms that entailment reads, from WordNet 3.0.

    python scripts/build_wordnet.py /usr/share/wordnet

That folder is Debian's package `wordnet-base`. The format is described in `entailment/english/wordnet.py`.
"""

import lzma
import sys
from collections import Counter
from typing import Any, NamedTuple

from pregroup.learning.wordnet import Database
from pregroup.logic.entailment.english.wordnet import PARTS, TABLE, TRANSITIVE, VERSION

# A sense with this share of a word's tagged uses is common, and one with the larger share is likely.
LEAST_SHARE, LIKELY_SHARE = 0.05, 0.15
# So many senses are kept of a word that is too rare for its shares to be known.
UNTAGGED_SENSES = {"n": 2, "v": 3, "a": 2, "r": 2}
# Lexicographer files. An animal or a plant is one word with its meat, its fruit or its wood.
PERSON, ANIMAL, ARTEFACT, PLANT, FOOD, SUBSTANCE = "18", "5", "6", "20", "13", "27"
NATURAL = {ANIMAL, PLANT, FOOD, SUBSTANCE}
BODY, GROUP, PLACE, OBJECT, TIME = "8", "14", "15", "17", "28"
DISTINCT = {PERSON, ARTEFACT, BODY, GROUP, PLACE, OBJECT, TIME}
ABSTRACT = "abstract"
# The files of verbs, which are numbered from 29.
_FIELDS = """body change cognition communication competition consumption contact creation emotion motion
    perception possession social stative weather"""
FIELDS = {str(number): f" @{field}" for number, field in enumerate(_FIELDS.split(), 29)}
# The frames in which a verb has no object and no clause, such as "Somebody ----s PP".
NO_OBJECT = {1, 2, 3, 4, 6, 7, 12, 13, 22, 23, 27}


def spelled(word: str) -> str:
    return word.lower().replace("_", "-")


def licence(database: Database) -> list[str]:
    """WordNet's notice, which heads each of its files and must go with every copy."""
    with database.open("index.adv") as lines:
        return [line.lstrip().partition(" ")[2].rstrip() for line in lines if line.startswith(" ")]


class Senses(NamedTuple):
    """A word's common senses, the likely ones in groups of related meaning, and all the others."""

    common: list[Any]
    likely: list[list[Any]]
    rarer: list[Any]


def senses_of(database: Database) -> dict[str, Senses]:
    found: dict[str, Senses] = {}
    for part in PARTS:
        counts: Counter[tuple[str, int]] = Counter()
        for (word, rank), count in database.tagged(part).items():
            counts[spelled(word), rank] += count
        for word, synsets in database.senses(part).items():
            tagged = {synset: counts[spelled(word), rank] for rank, synset in enumerate(synsets, 1)}
            every = found.setdefault(f"{spelled(word)}/{part}", sorted_senses(word, part, tagged))
            fitting = {
                each: count for each, count in tagged.items() if part == "v" and has_object(each, word)
            }
            if fitting and (own := sorted_senses(word, part, fitting)) != every:
                found.setdefault(f"{spelled(word)}/{TRANSITIVE}", own)
    return found | breeds(database, found)


def sorted_senses(word: str, part: str, tagged: dict[Any, int]) -> Senses:
    total = sum(tagged.values())
    is_rare, first = total < 1 / LEAST_SHARE, next(iter(tagged))
    # On so few uses, a tiger would be a person first.
    beasts = (each for each in list(tagged)[:2] if each.lexname() == ANIMAL and is_named(each, word))
    first = next(beasts, first) if is_rare and first.lexname() == PERSON else first
    # Many a thing or beast is also a word for a person, such as "computer" and "rat".
    synsets = [each for each in tagged if first.lexname() == PERSON or each.lexname() != PERSON]
    early = list(tagged)[: UNTAGGED_SENSES[part]] if is_rare else []
    common = [each for each in synsets if each in early or tagged[each] >= max(1, LEAST_SHARE * total)]
    likely = [each for each in synsets if each is first or tagged[each] >= max(2, LIKELY_SHARE * total)]
    for synset in list(tagged)[:4] if is_rare and part == "n" else ():
        # The corpus is too small to rule out a thing for which this is the usual word, as "mouse" is.
        named = is_named(synset, word)
        likely += [synset] * (named and synset.lexname() in {ARTEFACT, *NATURAL} and synset not in likely)
    groups: dict[str, list[Any]] = {}
    for synset in likely:
        groups.setdefault(realm(synset), []).append(synset)
    groups.get(ABSTRACT, []).extend(each for each in common if realm(each) == ABSTRACT and each not in likely)
    common = [*dict.fromkeys([first, *common, *likely])]
    return Senses(
        common, [*groups.values()], [each for each in synsets if each not in common and part == "n"]
    )


def has_object(synset: Any, word: str) -> bool:
    lemmas = (lemma for lemma in synset.lemmas() if spelled(lemma.name()) == spelled(word))
    return any(not NO_OBJECT.issuperset(lemma.frame_ids()) for lemma in lemmas)


def is_named(synset: Any, word: str) -> bool:
    return spelled(synset.lemmas()[0].name()) == spelled(word)


def realm(synset: Any) -> str:
    """Senses in one realm are taken for shades of one meaning."""
    file = synset.lexname()
    return ANIMAL if file in NATURAL else file if file in DISTINCT or synset.pos() != "n" else ABSTRACT


def breeds(database: Database, known: dict[str, Senses]) -> dict[str, Senses]:
    """A Labrador is a Labrador retriever, since the only other sense is a place, which takes no article."""
    found = {}
    for breed in database.synset("domestic_animal.n.01").closure(lambda synset: synset.hyponyms()):
        for short, _, _ in (name.partition("_") for name in breed.lemma_names() if name.count("_") == 1):
            own = known.get(key := f"{spelled(short)}/n")
            if short.istitle() and own and all(sense.instance_hypernyms() for sense in own.common):
                found[key] = own._replace(common=[*own.common, breed], likely=[[breed]])
    return found


def implied(synset: Any) -> list[Any]:
    """A sense's hypernyms, its class, what a verb entails, and "large" for a satellite such as "huge"."""
    head = synset.similar_tos() if synset.pos() == "s" else []
    return sorted([*synset.hypernyms(), *synset.instance_hypernyms(), *synset.entailments(), *head])


def antonyms(key: str, senses: dict[str, list[Any]]) -> set[str]:
    """The words that are opposed to a word, where both have a common sense."""
    word, _, part = key.rpartition("/")
    own = (lemma for synset in senses[key] for lemma in synset.lemmas() if spelled(lemma.name()) == word)
    opposed = ((spelled(other.name()), other.synset()) for lemma in own for other in lemma.antonyms())
    return {other for other, synset in opposed if synset in senses.get(f"{other}/{part}", ())}


def likely_field(entry: Senses) -> str:
    """The likely senses by their places among the common ones, unless that is the first alone."""
    groups = "/".join(",".join(str(entry.common.index(sense)) for sense in group) for group in entry.likely)
    return "" if groups == "0" else f" ={groups}"


def table(database: Database) -> list[str]:
    entries = senses_of(database)
    senses = {word: entry.common for word, entry in entries.items()}
    numbers: dict[Any, int] = {}
    pending = [synset for word in sorted(senses, reverse=True) for synset in senses[word]]
    while pending:
        if (synset := pending.pop()) not in numbers:
            numbers[synset] = len(numbers)
            pending += implied(synset)
    parents = {target for synset in numbers for target in implied(synset)}
    words = [
        " ".join([word, *(str(numbers[s]) for s in senses[word])])
        + "".join(f" +{numbers[sense]}" for sense in entries[word].rarer if sense in parents)
        + likely_field(entries[word])
        + FIELDS.get(senses[word][0].lexname(), "")
        + "".join(f" !{other}" for other in sorted(antonyms(word, senses)))
        for word in senses
    ]
    synsets = [" ".join(str(numbers[target]) for target in implied(synset)) for synset in numbers]
    return [f"version {VERSION}", *licence(database), "=", *sorted(words), "=", *synsets]


if __name__ == "__main__":
    TABLE.write_bytes(lzma.compress("\n".join(table(Database(sys.argv[1]))).encode(), preset=9))
    print(f"{TABLE}: {TABLE.stat().st_size:,} bytes")
