"""Build the table of senses, hypernyms and antonyms that entailment reads, from WordNet 3.0.

    python scripts/build_wordnet.py /usr/share/wordnet

That folder is Debian's package `wordnet-base`. The format is described in `entailment/english/wordnet.py`.
"""

import lzma
import sys
from collections import Counter
from typing import Any

from pregroup.learning.wordnet import Database
from pregroup.logic.entailment.english.wordnet import PARTS, TABLE, VERSION

# No word is disambiguated, so a rare sense would license wrong inferences from the common one.
LEAST_SHARE = 0.05
# So many senses are kept of a word that is too rare for its shares to be known.
UNTAGGED_SENSES = {"n": 2, "v": 3, "a": 2, "r": 2}
PERSON = "18"


def spelled(word: str) -> str:
    return word.lower().replace("_", "-")


def licence(database: Database) -> list[str]:
    """WordNet's notice, which heads each of its files and must go with every copy."""
    with database.open("index.adv") as lines:
        return [line.lstrip().partition(" ")[2].rstrip() for line in lines if line.startswith(" ")]


def senses_of(database: Database) -> tuple[dict[str, list[Any]], dict[str, list[Any]]]:
    """Each word's common senses, and its other senses."""
    senses, rarer = {}, {}
    for part in PARTS:
        counts: Counter[tuple[str, int]] = Counter()
        for (word, rank), count in database.tagged(part).items():
            counts[spelled(word), rank] += count
        for word, synsets in database.senses(part).items():
            tagged = [counts[spelled(word), rank] for rank in range(1, len(synsets) + 1)]
            kept = [
                synset
                for at, synset in enumerate(synsets)
                if (at < UNTAGGED_SENSES[part] and sum(tagged) < 1 / LEAST_SHARE)
                or tagged[at] >= max(1, LEAST_SHARE * sum(tagged))
            ]
            # Many a thing or beast is also a word for a person, such as "computer" and "rat".
            if synsets[0].lexname() != PERSON:
                kept = [sense for sense in kept if sense.lexname() != PERSON]
            senses.setdefault(key := f"{spelled(word)}/{part}", kept or synsets[:1])
            if part == "n":
                rarer[key] = [
                    each for each in synsets if each not in senses[key] and each.lexname() != PERSON
                ]
    return senses, rarer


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


def table(database: Database) -> list[str]:
    senses, rarer = senses_of(database)
    numbers: dict[Any, int] = {}
    pending = [synset for word in sorted(senses, reverse=True) for synset in senses[word]]
    while pending:
        if (synset := pending.pop()) not in numbers:
            numbers[synset] = len(numbers)
            pending += implied(synset)
    parents = {target for synset in numbers for target in implied(synset)}
    words = [
        " ".join([word, *(str(numbers[s]) for s in senses[word])])
        + "".join(f" +{numbers[sense]}" for sense in rarer.get(word, ()) if sense in parents)
        + "".join(f" !{other}" for other in sorted(antonyms(word, senses)))
        for word in senses
    ]
    synsets = [" ".join(str(numbers[target]) for target in implied(synset)) for synset in numbers]
    return [f"version {VERSION}", *licence(database), "=", *sorted(words), "=", *synsets]


if __name__ == "__main__":
    TABLE.write_bytes(lzma.compress("\n".join(table(Database(sys.argv[1]))).encode(), preset=9))
    print(f"{TABLE}: {TABLE.stat().st_size:,} bytes")
