"""Rebuild the repair's table of word readings.

    python scripts/sample_wikipedia.py FOLDER $PREGROUP_DATA/wikipedia/*.xz
    python scripts/learn_readings.py FOLDER $PREGROUP_DATA/treebanks/en_ewt-ud-train.conllu.gz

The sample says how each form divides among the tags, and the whole corpus how common the form is. The forms
of a lemma share their evidence, because an encyclopedia has little of the present tense.
"""

import gzip
import io
import json
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import conllu
import spacy
from spacy.tokens import DocBin

from lexicon.atomic import replacing_file
from pregroup.io.textfiles import read_text
from pregroup.repair import readings
from pregroup.repair.inflection import stems
from pregroup.repair.readings import VERB_TAGS, Reading, reading_of, unknown_row
from pregroup.syntax.spacy import english
from pregroup.syntax.spacy.docs import draft_of
from pregroup.syntax.spacy.draft import Draft

CREDIT = (
    "Counted in English Wikipedia (its contributors, CC BY-SA 3.0), as parsed by spaCy's en_core_web_sm, "
    "and in the English Web Treebank (Silveira et al. 2014 and the UD contributors, CC BY-SA 4.0)"
)
LEAST_COUNT = 12
LEAST_NAME_COUNT = 150
GREATEST_COST = 8.0
# Each form is given half of its own occurrences, and this share of its lemma's. Finite verbs get most.
SHARES = {"VB": 0.8, "VBZ": 0.4, "VBD": 0.4, "VBN": 0.1, "VBG": 0.05, "NN": 0.3, "NNS": 0.15}
OPEN_TAGS = (*SHARES, "JJ", "RB", "NNP")
PRIOR_COUNT = 3
# The treebank has no parser's errors, and its everyday English is nearer to what users type.
TREEBANK_WEIGHT = 4
# A frame that a verb has less often than this is left out.
LEAST_SHARE = 0.02
LEAST_ADVERBIAL_SHARE = 0.1


def drafts(folder: Path, treebank: str) -> Iterator[tuple[Draft, int]]:
    """Each parsed sentence, and its weight."""
    vocab = spacy.blank("en").vocab
    for part in sorted(folder.glob("part-*.spacy")):
        for doc in DocBin().from_disk(part).get_docs(vocab):
            draft = draft_of(doc)
            english.convert(draft)
            yield draft, 1
    for sentence in conllu.parse_incr(io.StringIO(read_text(treebank))):
        words = [word for word in sentence if isinstance(word["id"], int)]
        text, lemma, tag, fine, relation = (
            ["", *(word[name] or "" for word in words)]
            for name in ("form", "lemma", "upos", "xpos", "deprel")
        )
        features = ["", *("|".join(map("=".join, (word["feats"] or {}).items())) for word in words)]
        heads = [0, *(word["head"] for word in words)]
        draft = Draft(text, [word.lower() for word in text], lemma, tag, fine, heads, relation, features, [])
        yield draft, TREEBANK_WEIGHT


class Evidence:
    """Counts from the parsed text, and from them the estimates for the whole corpus."""

    def __init__(self, counts: dict[str, int], parsed: Iterator[tuple[Draft, int]]) -> None:
        self.counts = counts
        self.tags: dict[str, Counter[str]] = defaultdict(Counter)
        self.lemmas: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.uses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for draft, weight in parsed:
            for id in range(1, len(draft.head)):
                self._count(draft, id, weight)
        self.forms: dict[str, Counter[str]] = defaultdict(Counter)
        self.families: Counter[tuple[str, str]] = Counter()
        for word, tags in self.tags.items():
            if word == word.lower():
                for tag, count in tags.items():
                    # Only words of letters are counted in the whole corpus.
                    mass = counts.get(word, 0) * count / tags.total() if word.isalpha() else 30 * count
                    self.forms[word][tag] = mass
                    self.families[self.lemma(word, tag), tag[:2]] += mass * (tag in SHARES)

    def _count(self, draft: Draft, id: int, weight: int) -> None:
        tag, use = reading_of(draft, id)
        word, lemma = draft.lower[id], draft.lemma[id].lower()
        # In lower case, a proper noun is the tagger's guess at a noun that it does not know.
        if tag == "NNP" and draft.text[id] == word:
            tag = "NN"
        self.tags[word if id == 1 and tag != "NNP" else draft.text[id]][tag] += weight
        self.lemmas[word, tag][lemma] += weight
        for key in (word, ""):
            self.uses[key, tag][use] += weight
        if tag in VERB_TAGS and use != "modifier":
            # Many a participle is taken for a passive, and so for transitive, that is an adjective.
            for key in (lemma, ""):
                self.uses[key, "verb"][use] += weight * (0.2 if tag == "VBN" else 1)

    def lemma(self, word: str, tag: str) -> str:
        if tag in ("VB", "NN") and word.isalpha() and word not in ("am", "are"):
            return word
        for similar in (tag, {"VBD": "VBN", "VBN": "VBD"}.get(tag)):
            if lemmas := self.lemmas.get((word, similar)):
                return lemmas.most_common(1)[0][0]
        found = [stem for marked, stem in stems(word) if marked == tag]
        return max(found, key=lambda stem: self.counts.get(stem, 0), default=word)

    def masses(self, word: str) -> Counter[str]:
        """How often a word would have each tag, in a corpus with more of the present tense."""
        own = self.forms.get(word, Counter())
        masses = Counter({tag: mass * (0.5 if tag in SHARES else 1) for tag, mass in own.items()})
        possible = {tag for tag, stem in stems(word)} | {tag for tag in own if own[tag] > 0.03 * own.total()}
        if self.lemmas.get((word, "VBD")) and ("VBN" in possible or self.lemma(word, "VBD") != word):
            possible |= {"VBD"}
        for tag in (possible | {"VB", "NN"}) & SHARES.keys():
            lemma = self.lemma(word, tag)
            if lemma != word or tag in ("VB", "NN") or tag in own:
                masses[tag] += SHARES[tag] * self.families[lemma, tag[:2]]
        capital = self.tags.get(word.capitalize(), Counter())
        named = (capital["NNP"] + 0.5) / (capital.total() + 1) if own else 1
        starts = 0.05 * self.counts.get(word, 0) * (not capital["NNP"])
        masses["NNP"] = max(0, self.counts.get(word.capitalize(), 0) - 4 * starts) * named
        return +masses

    def readings(self, word: str, masses: Counter[str]) -> dict[Reading, float]:
        costs = {}
        for tag, mass in masses.items():
            uses = self._uses(word, tag)
            if tag in VERB_TAGS:
                modifier = uses.get("modifier", 0) * (tag in ("VBN", "VBG"))
                frames = self._uses(self.lemma(word, tag), "verb")
                uses = {use: share * (1 - modifier) for use, share in frames.items()} | {"modifier": modifier}
            for use, share in uses.items():
                least = LEAST_ADVERBIAL_SHARE if use == "adverbial" else LEAST_SHARE * (tag in VERB_TAGS)
                if share > least and (cost := -math.log(share * mass / masses.total())) < GREATEST_COST:
                    costs[Reading(tag, use)] = cost
        return costs

    def _uses(self, key: str, tag: str) -> dict[str, float]:
        own, general = self.uses.get((key, tag), Counter()), self.uses["", tag]
        # Only the words that are seen as auxiliaries or adverbials are such.
        prior = {
            use: count for use, count in general.items() if use not in ("auxiliary", "copula", "adverbial")
        }
        total = sum(prior.values())
        return {
            use: (own[use] + PRIOR_COUNT * prior.get(use, 0) / total) / (own.total() + PRIOR_COUNT)
            for use in general
        }


def rows(evidence: Evidence) -> Iterator[tuple[str, dict[Reading, float], dict[str, str]]]:
    rare: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tags in evidence.tags.items():
        if word.isalpha() and word.islower() and evidence.counts.get(word, 0) < 50:
            rare[unknown_row(word)].update({tag: tags[tag] / tags.total() for tag in OPEN_TAGS})
    guesses = {
        row: Counter({tag: n / tags.total() for tag, n in (+tags).items()}) for row, tags in rare.items()
    }
    for row, guess in guesses.items():
        yield row, evidence.readings(row, guess + Counter(NNP=1)), {}
    verbs = {lemma for (lemma, kind), mass in evidence.families.items() if kind == "VB" and mass >= 4}
    words = {word for word, tags in evidence.forms.items() if tags.total() >= LEAST_COUNT}
    words |= verbs | {third_person(verb) for verb in verbs if verb.isalpha()}
    words |= {word.lower() for word, n in evidence.counts.items() if n >= LEAST_NAME_COUNT and word.istitle()}
    for word in sorted(words):
        if word.isascii() and word.replace("'", "").isalpha():
            masses = evidence.masses(word)
            if word.isalpha():
                masses += guesses[unknown_row(word)]
            costs = evidence.readings(word, masses)
            lemmas = {tag: evidence.lemma(word, tag) for tag, _ in costs if tag != "NNP"}
            yield (
                word,
                costs,
                {tag: lemma for tag, lemma in lemmas.items() if lemma != word and " " not in lemma},
            )


def third_person(verb: str) -> str:
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def main(folder: Path, treebank: str) -> None:
    evidence = Evidence(json.loads((folder / "counts.json").read_text()), drafts(folder, treebank))
    lines = [f"{readings.FORMAT}\t{readings.VERSION}", CREDIT]
    for word, costs, lemmas in rows(evidence):
        # Half a unit is as fine as the counts can tell, and makes the table much smaller.
        cells = (f"{tag}/{use}/{5 * round(2 * cost)}" for (tag, use), cost in sorted(costs.items()))
        lines.append(f"{word}\t{' '.join(cells)}\t{' '.join(map('='.join, sorted(lemmas.items())))}")
    with replacing_file(Path(readings.__file__).with_name(readings.TABLE)) as draft:
        draft.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"{len(lines) - 2:,} words")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
