"""Short sentences and rare constructions with their trees, from the rules of constructions.txt."""

from __future__ import annotations

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from english_parser.vocabulary import Vocabulary
from english_parser.wordnet import WordNet, with_ending, with_s
from pregroup import Token, Tree
from pregroup.learning.parser.examples import label_of

_PART = re.compile(r"(?P<symbols>.+?)(?P<attested>~)?(?P<hinted>!)?(?:>(?P<head>\d):(?P<relation>.+))?")
_SINGULAR, _PLURAL, _NAME = "NOUN Number=Sing", "NOUN Number=Plur", "PROPN Number=Sing"
# Each class of word, with the vocabulary's pool for it and its label.
_CLASSES = {
    "N": ("NOUN", _SINGULAR),
    "NS": ("NOUN", _PLURAL),
    "AGENT": ("AGENT", _SINGULAR),
    "AGENTS": ("AGENT", _PLURAL),
    "BOTH": ("BOTH", _SINGULAR),
    "BOTHS": ("BOTH", _PLURAL),
    "MASS": ("MASS", _SINGULAR),
    "ADJ": ("ADJ", "ADJ Degree=Pos"),
    "ADV": ("ADV", "ADV "),
    **{name: (name, _NAME) for name in ("NAME", "PLACE", "SURNAME")},
}
_FIXED_FORMS = {
    "inf": "VerbForm=Inf",
    "imp": "Mood=Imp|VerbForm=Fin",
    "third": "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
    "ing": "Tense=Pres|VerbForm=Part",
    "pass": "Tense=Past|VerbForm=Part|Voice=Pass",
}
_AUXILIARIES = {
    "be": ("is", "are", "was", "were"),
    "do": ("does", "do", "did", "did"),
    "have": ("has", "have", "had", "had"),
}
_SYLLABLE = [["b", "bl", "d", "f", "g", "gl", "k", "m", "p", "r", "sn", "t", "v", "w", "z"], "aeiou"]
_CAPITALS = "BCDEFGHIJKLMNPRSTVWXA"
# The chance of a capital and of a final mark, by the kind of line.
_DRESS = {
    "LINE_SENTENCE": (0.87, 0.75),
    "LINE_QUESTION": (0.93, 0.9),
    "LINE_QUOTED": (1, 1),
    "LINE_BARE": (0.05, 0.1),
    "LINE_PHRASE": (0.25, 0.02),
    "LINE_HEADLINE": (1, 0),
    "LINE_GOAL": (0.4, 0.3),
    "LINE_TYPED": (0.7, 0.6),
}
_PAST, _ATTESTED = 0.2, 0.45


@dataclass(eq=False)
class Word:
    """A verb has its `form`, and a word of a closed class at most its tag, until the tree is whole."""

    text: str
    lemma: str
    label: str = ""
    form: str = ""
    head: Word | None = None
    relation: str = "root"
    hinted: bool = False


class Generator:
    def __init__(self, trees: Sequence[Tree], wordnet: WordNet, seed: int = 0) -> None:
        self.draw = random.Random(seed)
        self.vocabulary = Vocabulary(trees, wordnet, self.draw)
        self.rules: dict[str, dict[str, float]] = defaultdict(dict)
        for line in Path(__file__).with_name("constructions.txt").read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                symbol, weight, parts = line.split(maxsplit=2)
                self.rules[symbol][parts] = float(weight)
        self.readings: dict[str, Counter[tuple[str, str, str]]] = defaultdict(Counter)
        for tree in trees:
            for token in tree.tokens:
                self.readings[token.text.lower()][token.relation, label_of(token), token.lemma] += 1

    def tree(self) -> Tree:
        kind = self._rule("START")
        root, words = self._expand(kind, None, "root", False)
        is_past = self.draw.random() < _PAST and kind not in (
            "LINE_HEADLINE",
            "LINE_BARE",
            "LINE_GOAL",
            "LINE_TYPED",
        )
        for word in words:
            if not word.form and " " not in word.label:
                self._read(word)
        for word, following in zip(words, [*words[1:], None], strict=True):
            if word.form:
                self._inflect(word, words, is_past)
            elif word.text == "a" and following and following.text[0] in "aeio":
                word.text = "an"
        self._dress(kind, root, words)
        ids = {word: id for id, word in enumerate([None, *words])}
        tokens = []
        for word in words:
            tag, features = word.label.split(" ")
            tokens.append(
                Token(ids[word], word.text, word.lemma, tag, ids[word.head], word.relation, features)
            )
        hints = ["0"] * (kind == "LINE_GOAL") + [str(ids[word]) for word in words if word.hinted]
        text = " ".join(word.text for word in words)
        return Tree(tuple(tokens), text, metadata=(("hints", " ".join(hints)),) if hints else ())

    def _rule(self, symbol: str) -> str:
        return self.draw.choices(list(self.rules[symbol]), list(self.rules[symbol].values()))[0]

    def _expand(
        self, symbol: str, head: Word | None, relation: str, attested: bool
    ) -> tuple[Word, list[Word]]:
        """A phrase's own head, and its words."""
        if symbol not in self.rules:
            words = self._words(symbol, head, relation, attested)
            words[-1].head, words[-1].relation = head, relation
            return words[-1], words
        parts = [_PART.fullmatch(part) for part in self._rule(symbol).split()]
        made: dict[int, tuple[Word, list[Word]]] = {}

        def make(place: int) -> Word:
            if place not in made:
                part = parts[place]
                above = (make(int(part["head"]) - 1), part["relation"]) if part["head"] else (head, relation)
                choice = self.draw.choice(part["symbols"].split("|"))
                made[place] = self._expand(choice, *above, bool(part["attested"]))
                made[place][0].hinted |= bool(part["hinted"])
            return made[place][0]

        (own,) = [word for place, part in enumerate(parts) if (word := make(place)) and not part["head"]]
        return own, [word for place in sorted(made) for word in made[place][1]]

    def _words(self, symbol: str, head: Word | None, relation: str, attested: bool) -> list[Word]:
        vocabulary, draw = self.vocabulary, self.draw
        if symbol in _CLASSES:
            pool, label = _CLASSES[symbol]
            is_usual = head and pool in ("NOUN", "ADJ") and (attested or draw.random() < _ATTESTED)
            lemma = (is_usual and vocabulary.partner(head.lemma, relation, pool)) or vocabulary.word(pool)
            return [Word(vocabulary.plural(lemma) if label == _PLURAL else lemma, lemma, label)]
        if symbol in ("COMPOUND", "COMPOUNDS", "VERBED"):
            return self._compound(symbol)
        if symbol == "COMPARATIVE":
            lemma = vocabulary.word("SHORT")
            return [Word(with_ending(lemma, "er"), lemma, "ADJ Degree=Cmp")]
        if symbol in ("LETTER", "INITIAL"):
            letter = draw.choice(_CAPITALS) + "." * (symbol == "INITIAL")
            return [Word(letter, letter, _NAME)]
        name, _, tag = symbol.partition("/")
        stem, _, form = name.partition(".")
        if stem == "NONCE":
            stem = "".join(map(draw.choice, _SYLLABLE * draw.randint(1, 2))) + draw.choice("bgkmnpt")
            tag = "" if form else _SINGULAR
        elif form and stem.isupper():
            stem = vocabulary.word(stem)
        return [Word(stem, stem, tag, form) if form or tag else Word(name, name)]

    def _compound(self, symbol: str) -> list[Word]:
        """A compound that is in use. `VERBED` is one whose last word is read as a verb."""
        while True:
            *firsts, last = self.draw.choice(self.vocabulary.compounds)
            if self.vocabulary.is_verb(last) or (symbol != "VERBED" and self.draw.random() < 0.5):
                break
        words = [
            Word(first, first, _PLURAL if re.search("[^su]s$", first) else _SINGULAR) for first in firsts
        ]
        if symbol == "VERBED":
            words.append(Word(last, last, form=self.draw.choice(["fin", "bare"])))
        elif symbol == "COMPOUNDS":
            words.append(Word(self.vocabulary.plural(last), last, _PLURAL))
        else:
            words.append(Word(last, last, _SINGULAR))
        for word, following in pairwise(words):
            word.head, word.relation = following, "nsubj" if following.form else "compound"
        return words

    def _read(self, word: Word) -> None:
        """Give a word the label that parsed text gives it most in its relation."""
        if word.text in ("who", "whom", "which", "that", "what") and word.relation not in ("det", "mark"):
            above = word.head
            while above and above.relation != "acl:relcl":
                above = above.head
            word.label = "PRON PronType=" + ("Rel" if above else "Int")
            return
        readings = self.readings[word.text.lower()]
        fitting = [key for key in readings if key[1].startswith(word.label)]
        name = "PROPN Number=Plur" if word.text.endswith("s") else _NAME
        default = word.relation, name if word.text.istitle() else _SINGULAR, word.text
        _, word.label, word.lemma = max(
            fitting, key=lambda key: (key[0] == word.relation, readings[key]), default=default
        )

    def _inflect(self, verb: Word, words: list[Word], is_past: bool) -> None:
        lemma, form = verb.lemma, verb.form
        tag = verb.label or ("AUX" if verb.relation.startswith(("aux", "cop")) else "VERB")
        if form in _FIXED_FORMS:
            spellings = {
                "ing": with_ending(lemma, "ing"),
                "pass": self.vocabulary.past(lemma, "Part"),
                "third": with_s(lemma),
            }
            verb.text, verb.label = spellings.get(form, lemma), f"{tag} {_FIXED_FORMS[form]}"
            return
        is_past, subject = is_past or form == "past", _subject(verb, words)
        is_joined = any(
            word.head is subject and word.relation == "conj" and _child(word, words, "cc") for word in words
        )
        is_plural = form == "bare" or is_joined or "Number=Plur" in subject.label
        person = {"I": 1, "we": 1, "you": 2}.get(subject.text, 3)
        is_plain = is_plural or person != 3
        if lemma in _AUXILIARIES:
            is_first = subject.text == "I" and lemma == "be"
            verb.text = ("am", "was")[is_past] if is_first else _AUXILIARIES[lemma][2 * is_past + is_plain]
        else:
            verb.text = (
                self.vocabulary.past(lemma, "Fin") if is_past else lemma if is_plain else with_s(lemma)
            )
        number, tense = "Plur" if is_plural else "Sing", "Past" if is_past else "Pres"
        verb.label = f"{tag} Mood=Ind|Number={number}|Person={person}|Tense={tense}|VerbForm=Fin"

    def _dress(self, kind: str, root: Word, words: list[Word]) -> None:
        chance = self.draw.random()
        capital, stop = (chance < share for share in _DRESS[kind])
        first = next(word for word in words if word.text != '"')
        quoted = [word for mark, word in pairwise(words) if mark.text == '"'][:1]
        for word in words if kind == "LINE_HEADLINE" else [first, *quoted] * capital:
            word.text = word.text[0].upper() + word.text[1:]
        if stop or (kind == "LINE_BARE" and chance > 0.9):
            mark = "?" if kind == "LINE_QUESTION" else "."
            words.insert(len(words) - (words[-1].text == '"'), Word(mark, mark, "PUNCT ", "", root, "punct"))


def _child(head: Word | None, words: list[Word], relation: str) -> Word | None:
    return next((word for word in words if word.head is head and word.relation.startswith(relation)), None)


def _subject(verb: Word, words: list[Word]) -> Word:
    """What a finite verb agrees with."""
    clause = verb
    while not (subject := _child(clause, words, "nsubj")):
        if clause.relation == "acl:relcl":
            return clause.head
        clause = clause.head
    if "PronType=Rel" not in subject.label or subject.text == "whoever":
        return subject
    while clause.relation != "acl:relcl":
        clause = clause.head
    return clause.head
