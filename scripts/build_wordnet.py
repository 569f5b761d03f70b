"""Build the table of senses, hypernyms and antonyms that entailment reads, from WordNet 3.0.

    python scripts/build_wordnet.py /usr/share/wordnet

That folder is Debian's package `wordnet-base`. The format is described in `entailment/english/wordnet.py`.
"""

import lzma
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from pregroup.logic.entailment.english.wordnet import TABLE, VERSION

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# Pointers to what a sense implies: its hypernym, its class, and what a verb entails.
IMPLIED = {"@", "@i", "*"}
# No word is disambiguated, so a rare sense would license wrong inferences from the common one.
LEAST_SHARE = 0.05
# So many senses are kept of a word that is too rare for its shares to be known.
UNTAGGED_SENSES = {"n": 2, "v": 3, "a": 2, "r": 2}
PERSON = "18"


def spelled(word: str) -> str:
    return re.sub(r"\(.*\)$", "", word).lower().replace("_", "-")


def records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text().splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def licence(folder: Path) -> list[str]:
    """WordNet's notice, which heads each of its files and must go with every copy."""
    lines = (folder / "index.adv").read_text().splitlines()
    return [re.sub(r"^ +[0-9]+ ?", "", line).rstrip() for line in lines if line.startswith(" ")]


def tag_counts(folder: Path) -> Counter[tuple[str, str, int]]:
    """How often each word, in each part of speech, has each of its senses in WordNet's tagged corpus."""
    counts: Counter[tuple[str, str, int]] = Counter()
    for key, number, count in records(folder / "cntlist.rev"):
        word, _, rest = key.partition("%")
        counts[spelled(word), " nvara"[int(rest[0])], int(number)] += int(count)
    return counts


def senses_of(folder: Path) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Each word's common senses, and its other senses."""
    counts, senses, rarer = tag_counts(folder), {}, {}
    people = {"n" + fields[0] for fields in records(folder / "data.noun") if fields[1] == PERSON}
    for part, name in FILES.items():
        for fields in records(folder / f"index.{name}"):
            word, offsets = spelled(fields[0]), fields[-int(fields[2]) :]
            tagged = [counts[word, part, number] for number in range(1, len(offsets) + 1)]
            kept = [
                part + offset
                for at, offset in enumerate(offsets)
                if (at < UNTAGGED_SENSES[part] and sum(tagged) < 1 / LEAST_SHARE)
                or tagged[at] >= max(1, LEAST_SHARE * sum(tagged))
            ]
            # Many a thing or beast is also a word for a person, such as "computer" and "rat".
            if part + offsets[0] not in people:
                kept = [sense for sense in kept if sense not in people]
            senses.setdefault(key := f"{word}/{part}", kept or [part + offsets[0]])
            if part == "n":
                rarer[key] = [
                    part + offset
                    for offset in offsets
                    if part + offset not in senses[key] and part + offset not in people
                ]
    return senses, rarer


def pointers(folder: Path) -> tuple[dict[str, list[str]], list[tuple[str, str, str, str]]]:
    """What each synset implies, and the antonyms: a word and its synset, twice."""
    words, implied, opposed = {}, defaultdict(list), []
    for part, name in FILES.items():
        for offset, _, kind, size, *rest in records(folder / f"data.{name}"):
            synset, end = part + offset, 2 * int(size, 16)
            words[synset] = [f"{spelled(word)}/{part}" for word in rest[:end:2]]
            for at in range(end + 1, end + 1 + 4 * int(rest[end]), 4):
                symbol, target, other, places = rest[at : at + 4]
                target = other.replace("s", "a") + target
                # A satellite adjective, such as "huge", implies the head of its cluster, "large".
                if symbol in IMPLIED or (symbol == "&" and kind == "s"):
                    implied[synset].append(target)
                elif symbol == "!":
                    opposed.append((synset, int(places[:2], 16) - 1, target, int(places[2:], 16) - 1))
    return implied, [(words[a][i], a, words[b][j], b) for a, i, b, j in opposed]


def table(folder: Path) -> list[str]:
    (senses, rarer), (implied, opposed) = senses_of(folder), pointers(folder)
    numbers: dict[str, int] = {}
    pending = [synset for word in sorted(senses, reverse=True) for synset in senses[word]]
    while pending:
        if (synset := pending.pop()) not in numbers:
            numbers[synset] = len(numbers)
            pending += implied[synset]
    antonyms = defaultdict(set)
    for word, synset, other, target in opposed:
        if synset in senses[word] and target in senses[other]:
            antonyms[word].add(other.partition("/")[0])
    parents = {target for synset in numbers for target in implied[synset]}
    words = [
        " ".join([word, *(str(numbers[s]) for s in senses[word])])
        + "".join(f" +{numbers[sense]}" for sense in rarer.get(word, ()) if sense in parents)
        + "".join(f" !{other}" for other in sorted(antonyms[word]))
        for word in senses
    ]
    synsets = [" ".join(str(numbers[target]) for target in implied[synset]) for synset in numbers]
    return [f"version {VERSION}", *licence(folder), "=", *sorted(words), "=", *synsets]


if __name__ == "__main__":
    TABLE.write_bytes(lzma.compress("\n".join(table(Path(sys.argv[1]))).encode(), preset=9))
    print(f"{TABLE}: {TABLE.stat().st_size:,} bytes")
