"""Build the table of English word forms that the grammar `english` reads.

    python scripts/build_vocabulary.py /usr/share/wordnet en_ewt-ud-train.conllu.gz wiki-0[1-4].txt.xz

WordNet 3.0 says what a word can be. The treebank, and the texts as the fast parser reads them, add the
words and frames that WordNet lacks, and rule out uses that are too rare. The format is described in
`grammar/definition/vocabulary.py`.
"""

import lzma
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from build_wordnet import licence
from word_uses import ENOUGH, WORD, Counts

from pregroup import parsing, read_conllu
from pregroup.grammar.definition.vocabulary import TABLE, VERSION
from pregroup.io.textfiles import read_lines
from pregroup.learning.wordnet import Database
from pregroup.syntax.tree import Tree

CREDIT = """Made from WordNet 3.0, whose licence follows; from the English Web Treebank (Silveira et
al. 2014 and the UD contributors, CC BY-SA 4.0); and from counts of words in English Wikipedia (its
contributors, CC BY-SA 3.0)."""
PARTICLES = {
    "up",
    "down",
    "out",
    "off",
    "on",
    "in",
    "over",
    "away",
    "back",
    "around",
    "along",
    "through",
    "about",
}
# WordNet's files for nouns of time; for animals, artefacts, groups and people; and for verbs of reporting.
TIME, COUNTABLE, REPORTING = "28", ("5", "6", "14", "18"), ("31", "32")


class Frame(NamedTuple):
    """WordNet's numbers for a frame, and the share of a verb's uses that it needs with and without one."""

    numbers: set[int]
    confirmed: float
    alone: float


FRAMES = {
    "transitive": Frame({5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 30, 31}, 0.025, 0.25),
    "intransitive": Frame({1, 2, 3, 23}, 0.004, 0.1),
    "prepositional": Frame({1, 2, 4, 12, 13, 22, 27}, 0.0, 0.12),
    "ditransitive": Frame({14}, 0.006, 0.04),
    "naming": Frame({5, 14}, 0.03, 0.05),
    "resultative": Frame({5}, 0.0, 0.015),
    "linking": Frame({6, 7}, 0.0, 0.04),
    "copular": Frame({6, 7}, 0.015, 0.05),
    "clausal": Frame({26, 34}, 0.0, 0.02),
    "bridge": Frame(set(), 0.0, 0.012),
    "telling": Frame(set(), 0.0, 0.03),
    "control": Frame({28}, 0.0, 0.05),
    "object_control": Frame({24}, 0.0, 0.04),
    "perception": Frame({25}, 0.0, 0.02),
    "aspectual": Frame({33}, 0.0, 0.005),
}
ARTEFACT = "6"  # Drugs and fabrics are among these, so one that no text has may be a mass noun.
FORMS = ("base", "third", "past", "participle", "ing")
_PHRASAL = ("transitive", "intransitive", "prepositional", "clausal")


class WordNet:
    def __init__(self, database: Database) -> None:
        self.licence = licence(database)
        self.words: dict[str, set[str]] = {part: set() for part in "nvar"}
        self.frames: defaultdict[str, set[int]] = defaultdict(set)
        self.phrasal: defaultdict[str, set[int]] = defaultdict(set)
        for synset in database.all_synsets():
            for lemma in synset.lemmas():
                word, _, rest = lemma.name().partition("_")
                if word.islower() and WORD.fullmatch(word) and not rest:
                    self.words[synset.pos().replace("s", "a")].add(word)
                if synset.pos() == "v" and (not rest or rest in PARTICLES):
                    (self.phrasal if rest else self.frames)[word].update(lemma.frame_ids())
                if synset.pos() == "v" and rest in (
                    "to",
                    "for",
                    "with",
                    "at",
                    "on",
                    "in",
                    "about",
                    "of",
                    "like",
                ):
                    self.frames[word].add(22)
        #: The file of each noun's commonest sense, and of each verb's.
        self.files = {
            (word, part): database.lemmas(word, part)[0].synset().lexname()
            for part in "nv"
            for word in self.words[part]
        }
        #: The verbs that occur in WordNet's own tagged corpus.
        self.tagged = {word for word, _ in database.tagged("v")}
        self.irregular: dict[str, defaultdict[str, list[str]]] = {}
        for part, file in {"n": "noun.exc", "v": "verb.exc", "a": "adj.exc"}.items():
            self.irregular[part] = defaultdict(list)
            for form, *lemmas in database.rows(file):
                for lemma in lemmas if WORD.fullmatch(form) else ():
                    self.irregular[part][lemma].append(form)


def suffixed(word: str, ending: str) -> str:
    if re.search("[^aeiou]y$", word) and ending != "ing":
        return word[:-1] + ("ies" if ending == "s" else f"i{ending}")
    if ending == "s":
        return word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")
    if ending == "ing":
        return re.sub("(?<=[^eoy])e$", "", re.sub("ie$", "y", word)) + ending
    return word.removesuffix("e") + ending


Analysis = tuple[str, str, str, list[str]]
"""A word, its lemma, its kind and its categories."""


def lemmas_of(kinds: Iterable[str], known: set[str], counts: Counts) -> dict[str, list[tuple[str, str]]]:
    """Each lemma, with the words and kinds that the corpus gives it."""
    found: dict[str, list[tuple[str, str]]] = {lemma: [] for lemma in known}
    for (word, kind), lemmas in counts.lemmas.items():
        if kind in kinds and counts.attests(word, kind):
            found.setdefault(lemmas.most_common(1)[0][0], []).append((word, kind))
    return found


def nouns(wordnet: WordNet, counts: Counts) -> Iterator[Analysis]:
    lemmas = lemmas_of(["singular", "plural"], wordnet.words["n"], counts)
    plurals: dict[str, str] = {}
    for lemma in sorted(wordnet.words["n"]):
        irregular = wordnet.irregular["n"].get(lemma, []) + [lemma[:-3] + "men"] * lemma.endswith("man")
        regular = suffixed(lemma, "s")
        for word in irregular + [regular] * (not irregular or counts.count(regular, "plural") > 0):
            plurals.setdefault(word, lemma)
    singulars = {lemma for word, lemma in plurals.items() if lemma in wordnet.irregular["n"]}
    for lemma, forms in lemmas.items():
        plurals |= {
            word: lemma
            for word, kind in forms
            if kind == "plural" and word not in singulars and word not in plurals
        }
    for word in {
        *wordnet.words["n"],
        *(word for forms in lemmas.values() for word, kind in forms if kind == "singular"),
    }:
        # WordNet lists "men" and "glasses", and a parser takes "cacti" for a singular.
        if plurals.get(word, word) != word and not (
            word in wordnet.words["n"]
            and counts.count(word, "singular") >= 2 * ENOUGH
            and counts.share(word, "singular") > 0.3
        ):
            continue
        if counts.is_rare(word, "singular", 0.05 if word.endswith("ing") else 0.003):
            continue
        uses = counts.uses.get((word, "singular"), Counter())
        file = wordnet.files.get((word, "n"))
        is_mass = (
            uses["bare"] >= 1 + 0.15 * uses["phrase"]
            if file in COUNTABLE and (uses["phrase"] or file != ARTEFACT)
            else uses["bare"] + 0.5 >= 0.045 * uses["phrase"]
        )
        is_action = word.endswith("ing") and counts.share(word, "ing") >= counts.share(word, "singular")
        categories = ["singular" if not is_mass else "action" if is_action else "mass", "modifier"]
        categories += ["role"] * (not is_mass and uses["role"] >= max(2, 0.02 * uses["all"]))
        categories += ["singular_clausal"] * (uses["that"] >= max(2, 0.01 * uses["all"]))
        yield word, word, "singular", categories + ["singular_time"] * (file == TIME)
    for word, lemma in plurals.items():
        uses = counts.uses.get((word, "plural"), Counter())
        categories = ["plural", *["modifier"] * (uses["compound"] >= max(2, 0.015 * uses["all"]))]
        categories += ["plural_clausal"] * (uses["that"] >= max(2, 0.01 * uses["all"]))
        yield word, lemma, "plural", categories + ["plural_time"] * (wordnet.files.get((lemma, "n")) == TIME)


def verbs(wordnet: WordNet, counts: Counts) -> Iterator[Analysis]:
    for lemma, attested in lemmas_of(FORMS, wordnet.words["v"], counts).items():
        forms = dict.fromkeys(verb_forms(lemma, wordnet, counts))
        if lemma not in wordnet.words["v"]:
            # The parser's lemma is trusted only if it is a word that WordNet has no other account of.
            if not any(
                counts.attests(word, kind) for word, kind in forms if kind in ("base", "third", "ing")
            ):
                continue
            forms |= dict.fromkeys(attested)
        # WordNet has a verb "to tree", which no text has, and which is too rare to set against the noun.
        is_used = lemma in wordnet.tagged or sum(counts.count(*form) for form in forms) >= 2
        if not is_used and counts.count(lemma, "singular") >= ENOUGH:
            continue
        frames = verb_frames(lemma, wordnet, counts)
        yield from ((word, lemma, kind, frames) for word, kind in forms)


def verb_forms(lemma: str, wordnet: WordNet, counts: Counts) -> Iterator[tuple[str, str]]:
    irregular = wordnet.irregular["v"].get(lemma, [])
    yield lemma, "base"
    thirds = [word for word in irregular if word.endswith("s")]
    yield from (
        (word, "third") for word in thirds or [suffixed(lemma, "s"), *[lemma + "es"] * lemma.endswith("o")]
    )
    ings = [word for word in irregular if word.endswith("ing")]
    regular = suffixed(lemma, "ing")
    yield from ((word, "ing") for word in ings + [regular] * (not ings or regular in counts.kinds))
    pasts = [word for word in irregular if word not in thirds + ings]
    regular = suffixed(lemma, "ed")
    # WordNet does not list a past that is the same as the stem, as "put" and "come" are.
    unchanged = sum(counts.lemmas.get((lemma, kind), Counter())[lemma] for kind in ("past", "participle"))
    if unchanged >= 2 and counts.share(lemma, "past") + counts.share(lemma, "participle") > 0.05:
        pasts += [lemma] * (unchanged > counts.count(regular, "past") + counts.count(regular, "participle"))
    strong = [word for word in pasts if not word.endswith("ed")]
    participles = [word for word in strong if re.search("(en|wn|[^a]ne|[lr]n|ain)$", word)]
    for past in (word for word in strong if re.search("a(n[gk]?|m|me)$", word)):
        participles += [
            word for word in strong if word in (re.sub("a(?=[nm])", "u", past), lemma) and word != past
        ]
    for word in pasts + [regular] * (not pasts or sum(counts.kinds.get(regular, {}).values()) > 1):
        if word in participles:
            # Some are both, as "shone" is.
            is_past = (len(pasts) == 1 and regular not in counts.kinds) or counts.attests(word, "past", 0.5)
            yield from [(word, "participle"), *[(word, "past")] * is_past]
        else:
            is_both = not participles or word.endswith("ed") or counts.attests(word, "participle", 0.3)
            yield from [(word, "past"), *[(word, "participle")] * is_both]


def verb_frames(lemma: str, wordnet: WordNet, counts: Counts) -> list[str]:
    uses = counts.uses.get((lemma, "verb"), Counter())
    found = []
    for name, frame in FRAMES.items():
        for prefix, numbers in [("", wordnet.frames), *[("phrasal_", wordnet.phrasal)] * (name in _PHRASAL)]:
            is_listed, count = bool(frame.numbers & numbers.get(lemma, set())), uses[prefix + name]
            is_confirmed = prefix or uses["all"] < ENOUGH or count + 0.5 >= frame.confirmed * uses["all"]
            if (is_listed and is_confirmed) or count >= max(
                2, (0.01 if prefix else frame.alone) * uses["all"]
            ):
                found.append(prefix + name)
    if wordnet.files.get((lemma, "v")) in REPORTING and "transitive" in found and "clausal" not in found:
        found.append("clausal")
    return sorted(found, key=lambda name: -uses[name]) or ["transitive"]


def modifiers(wordnet: WordNet, counts: Counts) -> Iterator[Analysis]:
    for kind, part in (("adjective", "a"), ("adverb", "r")):
        words = {word: word for word in wordnet.words[part]}
        for lemma, forms in lemmas_of([kind], set(), counts).items():
            words |= {word: lemma for word, _ in forms}
        for lemma in sorted(wordnet.words["a"]) if part == "a" else ():
            regular = [suffixed(lemma, ending) for ending in ("er", "est")]
            forms = wordnet.irregular["a"].get(lemma) or [
                word for word in regular if counts.count(word, kind)
            ]
            words |= dict.fromkeys(forms, lemma)
        for word, lemma in words.items():
            # WordNet has "go" and "made" for adjectives, which are too rare beside their usual uses.
            if not counts.is_rare(word, kind, 0.02):
                yield word, word, kind, [kind, *["superlative"] * (word != lemma and word.endswith("st"))]


def names(counts: Counts) -> Iterator[Analysis]:
    """Those that their shape does not give: one that is also a common word, and a singular in -s."""
    for word, kinds in counts.kinds.items():
        small = sum(counts.kinds.get(word.lower(), {}).values())
        if (
            word.istitle()
            and kinds.total() >= max(2, small / 200)
            and not counts.attests(word.lower(), "other", 0.3)
        ):
            if kinds["names"] > 0.9 * kinds.total():
                yield word, word.lower(), "names", ["plural", "modifier"] if small < kinds.total() else []
            elif kinds["names"] > 0.2 * kinds.total():
                yield word, word.lower(), "names", ["name", "plural"] if small < kinds.total() else []
            else:
                yield word, word.lower(), "name", ["name"]


def non_words(wordnet: WordNet, counts: Counts) -> Iterator[tuple[str, str]]:
    """Regular forms, such as "bringed" and "childs", that no text has although their lemmas are common."""
    for lemma in sorted(wordnet.words["v"]):
        pasts = {form for form in verb_forms(lemma, wordnet, counts) if form[1] in ("past", "participle")}
        if sum(counts.count(*form) for form in pasts if form[0] != suffixed(lemma, "ed")) >= ENOUGH:
            words = suffixed(lemma, "ed"), f"{lemma}{lemma[-1]}ed"
            if not any(word in words for word, _ in pasts):
                can_double = bool(re.search("[^aeiou][aeiou][bdgmnpt]$", lemma))
                yield from ((word, lemma) for word in words[: 1 + can_double])
    for lemma in sorted(wordnet.words["n"]):
        plurals = wordnet.irregular["n"].get(lemma, []) + [lemma[:-3] + "men"] * lemma.endswith("man")
        # A Latin or Greek noun may have both plurals, as "radius" does.
        is_classical = lemma.endswith(("a", "us", "um", "on", "ex", "ix"))
        if not is_classical and sum(counts.count(word, "plural") for word in plurals) >= ENOUGH:
            yield suffixed(lemma, "s"), lemma


def table(wordnet: WordNet, counts: Counts) -> list[str]:
    found = defaultdict(list)
    every = chain(nouns(wordnet, counts), verbs(wordnet, counts), modifiers(wordnet, counts), names(counts))
    for word, lemma, kind, categories in every:
        form = kind if kind in FORMS else ""
        # "In" is no noun, nor "was" a plural, whatever WordNet says.
        if categories and (
            not counts.attests(word, "other", 0.5) or counts.attests(word, kind, 0.02 if form else 0.08)
        ):
            analysis = f"{'' if lemma == word.lower() else lemma}:{form}:{' '.join(categories)}"
            uses = counts.lemmas.get((word, kind), Counter())[lemma]
            found[word].append(((-counts.count(word, kind), -uses), analysis))
    for word, lemma in non_words(wordnet, counts):
        if word not in found and word not in counts.kinds:
            found[word].append(((0, 0), f"{lemma}::"))
    lines = ["\t".join([word, *(each for _, each in sorted(own))]) for word, own in found.items()]
    return [f"version {VERSION}", CREDIT, *wordnet.licence, "=", *sorted(lines)]


def parsed(path: str) -> Iterator[Tree]:
    paragraphs = (line for line in read_lines(path) if len(line) < 10_000)
    while some := list(islice(paragraphs, 1_000)):
        yield from parsing.split("\n\n".join(some), "fast")


def write(wordnet: WordNet, counts: Counts) -> None:
    TABLE.write_bytes(lzma.compress("\n".join(table(wordnet, counts)).encode()))
    print(f"{TABLE}: {TABLE.stat().st_size:,} bytes")


if __name__ == "__main__":
    folder, treebank, *texts = sys.argv[1:]
    write(WordNet(Database(folder)), Counts(chain(read_conllu(treebank), *map(parsed, texts))))
