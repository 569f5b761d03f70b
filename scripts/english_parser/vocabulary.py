"""The open-class words of generated sentences, drawn as parsed text combines them or else at random."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

from english_parser.wordnet import WordNet, with_ending, with_s
from pregroup import Token, Tree
from pregroup.syntax.spacy.english.words import GIVEN_NAMES

# Verbs of these classes are few, and parsed text mistakes others for them.
_LISTED = {
    "VD": "give give give send show offer hand tell teach bring sell lend pay owe serve buy feed grant award "
    "promise pass throw read write mail cook bake build leave deny assign loan toss",
    "VS": "say say think think know know believe hope claim fear hear suspect guess report doubt suppose "
    "feel insist admit realize notice learn expect assume argue",
    "VQ": "say say say say ask reply shout whisper add explain cry answer write note insist",
    "VC": "want want try plan hope need decide promise refuse agree expect intend like begin fail manage",
    "VII": "sleep snore sneeze cough laugh smile cry arrive die fall wait sit bark yawn frown sigh nod blush "
    "come go swim dance jump walk talk shout scream grin stumble slip pause hesitate kneel rest listen",
    "VO": "want expect force allow order cause need invite",
}
_IRREGULAR_PLURALS = ("fish", "sheep", "deer", "police", "cattle")
_FEWEST = 4


class Vocabulary:
    def __init__(self, trees: Sequence[Tree], wordnet: WordNet, draw: random.Random) -> None:
        self.wordnet, self.draw = wordnet, draw
        self._uses: Counter[tuple[str, str]] = Counter()
        self._forms: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._partners: dict[tuple[str, str, str], list[str]] = defaultdict(list)
        self._seen: dict[str, Counter[str]] = defaultdict(Counter)
        self.compounds = wordnet.compounds()
        for tree in trees:
            for token in tree.tokens:
                if token.text.isalpha() and len(token.text) > 1:
                    self._count(tree, token)
        self._pools = self._pooled(wordnet.words())

    def _count(self, tree: Tree, token: Token) -> None:
        lemma, tag = token.lemma, token.tag
        relations = [child.relation for child in tree.children[token.id]]
        self._uses[token.text.lower(), tag] += 1
        if tag == "PROPN":
            if token.text.istitle() and token.relation == "nsubj" and relations == ["flat"]:
                self._seen["NAME"][token.text] += 1
            elif token.text.istitle() and relations == ["case"] and tree.children[token.id][0].text == "in":
                self._seen["PLACE"][token.text] += 1
            elif token.text.istitle() and token.relation == "flat":
                self._seen["SURNAME"][token.text] += 1
        elif tag == "VERB" and lemma not in ("be", "have", "do"):
            if token.feature("Tense") == "Past":
                self._forms[lemma, token.feature("VerbForm") or ""][token.text.lower()] += 1
            if token.feature("Voice") is None and {"ccomp", "xcomp", "compound:prt"}.isdisjoint(relations):
                self._seen["VT" if "obj" in relations else "VI"][lemma] += 1
        elif tag == "ADV" and lemma.endswith("ly") and token.head and tree.token(token.head).tag == "VERB":
            self._seen["ADV"][lemma] += 1
        elif (
            token.head
            and token.text.islower()
            and token.feature("Degree") in (None, "Pos")
            and tag in ("NOUN", "ADJ")
        ):
            head = tree.token(token.head)
            self._seen[tag][lemma] += 1
            self._partners[head.lemma, token.relation, tag].append(lemma)
            if token.relation == "obj" and not {"det", "nmod:poss"} & {*relations} and token.text == lemma:
                self._seen["MASS"][lemma] += 1
            if tag == "NOUN" and relations.count("compound") in (1, 2):
                parts = tree.tokens[token.id - 1 - relations.count("compound") : token.id]
                if all(part.tag == "NOUN" and part.text.isalpha() and part.text.islower() for part in parts):
                    self.compounds.append([*(part.text for part in parts[:-1]), lemma])

    def _pooled(self, listed: dict[str, list[str]]) -> dict[str, list[str]]:
        def pool(name: str, power: float = 0.5) -> list[str]:
            counts = self._seen[name].items()
            return [word for word, count in counts if count >= _FEWEST for _ in range(round(count**power))]

        def share(verb: str) -> float:
            return (self._seen["VT"][verb] + 0.5) / (self._seen["VT"][verb] + self._seen["VI"][verb] + 1)

        def doubled(words: list[str], other: str) -> list[str]:
            """Words that belong to another class too are the ones that need teaching."""
            return words + [word for word in words if self.wordnet.counts[word, other]] * 2

        verbs = self.wordnet.first_senses["VERB"]
        transitive = [verb for verb in pool("VT", 0.3) if share(verb) > 0.4 and verb in verbs] + listed["VT"]
        intransitive = [verb for verb in pool("VI", 0.3) if share(verb) < 0.6 and verb in verbs] + listed[
            "VI"
        ] * 2
        nouns = [noun for noun in pool("NOUN", 0.3) if self.wordnet.counts[noun, "NOUN"]]
        both = [noun for noun in nouns + listed["concrete"] if self.wordnet.counts[noun, "VERB"]]
        return {name: words.split() for name, words in _LISTED.items()} | {
            "VT": doubled(transitive, "NOUN")
            + ["like"] * (len(transitive) // 15)
            + ["love"] * (len(transitive) // 100),
            "VI": doubled(intransitive, "NOUN"),
            # Verbs that hardly do without an object, and verbs that hardly take one.
            "VTT": [verb for verb in transitive if share(verb) > 0.6 or verb not in intransitive],
            "VSH": [verb for verb in pool("VT", 0.3) if share(verb) > 0.6 and verb in verbs],
            "VII": _LISTED["VII"].split() * 8
            + [verb for verb in listed["VI"] if share(verb) <= 0.5 and verb not in listed["VT"]],
            "SHORT": [
                word for word in pool("ADJ") if len(word) < 6 and self._uses[with_ending(word, "er"), "ADJ"]
            ]
            + [
                word
                for word, forms in self.wordnet.irregular["ADJ"].items()
                if with_ending(word, "er") in forms and self.wordnet.counts[word, "ADJ"]
            ],
            "VN": both,
            "BOTH": both,
            "NOUN": doubled(listed["concrete"], "VERB") + nouns,
            "AGENT": listed["animate"] + [noun for noun in nouns if noun in listed["animate"]],
            "MASS": [
                noun for noun in pool("MASS") if self._seen["MASS"][noun] > 0.04 * self._seen["NOUN"][noun]
            ]
            + [noun for noun in self._seen["MASS"] if noun in listed["concrete"]],
            **{name: pool(name) for name in ("ADJ", "ADV", "PLACE", "SURNAME")},
            "NAME": pool("NAME", 0.2) + [name.title() for name in sorted(GIVEN_NAMES)] * 3,
        }

    def word(self, kind: str) -> str:
        return self.draw.choice(self._pools[kind])

    def partner(self, head: str, relation: str, tag: str) -> str | None:
        """A word that parsed text has in this relation to the head."""
        found = self._partners.get((head, relation, tag))
        return self.draw.choice(found) if found else None

    def is_verb(self, word: str) -> bool:
        return bool(self.wordnet.counts[word, "VERB"])

    def plural(self, noun: str) -> str:
        regular = with_s(noun)
        if noun in _IRREGULAR_PLURALS or (noun.endswith("s") and not noun.endswith(("ss", "us"))):
            return noun
        return (
            regular
            if self._uses[regular, "NOUN"] > _FEWEST and noun != "person"
            else self.wordnet.plural(noun)
        )

    def past(self, verb: str, form: str) -> str:
        """The past tense, whose `form` is "Fin", or the past participle, "Part"."""
        irregular = [
            word for word in self.wordnet.irregular["VERB"].get(verb, ()) if not word.endswith(("ing", "s"))
        ]
        seen = self._forms[verb, form]
        return seen.most_common(1)[0][0] if seen else next(iter(irregular), with_ending(verb, "ed"))
