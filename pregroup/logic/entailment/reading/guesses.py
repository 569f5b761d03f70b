"""The parser's likely trees of a sentence. A proof must hold for each."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile

from pregroup import parsing
from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.analysis.phrases.attitudes import CLAUSE_CONTEXTS, VERIDICAL_ADVERBS
from pregroup.analysis.phrases.english import DETERMINERS
from pregroup.analysis.phrases.scales import Scales
from pregroup.errors import PregroupError
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.reading.occasions import subjects_of
from pregroup.logic.entailment.trees import changed, first_conjunct, head_of, kind_of, lemmas_of, markers_of
from pregroup.logic.listing import Readings
from pregroup.logic.translation.marks import KEYS
from pregroup.syntax.pipeline import Pipeline
from pregroup.syntax.tree import Token, Tree, spelled

_RIVALS = 5
# A rival has at least this share of the best tree's confidence.
_LEAST_SHARE = 1 / 3


class Guesses:
    """The trees and the readings of one problem's sentences, each worked out once."""

    def __init__(self, scales: Scales, pipeline: Pipeline) -> None:
        self.scales, self.pipeline = scales, pipeline
        # Each participle that a sentence of the problem has after "is", and its subject.
        self._doings: dict[tuple[str, str], Token] = {}
        self._readings: dict[tuple[tuple[Tree, ...], bool], Readings] = {}

    def readings(self, *trees: Tree, guess: bool = True) -> Readings:
        """A wild `guess` has no term, as in `logic.readings`."""
        if (trees, guess) not in self._readings:
            self._readings[trees, guess] = Readings([*map(_cautious, trees)], self.scales, doubting=guess)
        return self._readings[trees, guess]

    def has_term(self, tree: Tree) -> bool:
        try:
            return not self.readings(tree).untreated
        except PregroupError:
            return False

    def note_doings(self, trees: Iterable[Tree]) -> None:
        """Beside "a clown is singing", the clown of "there is no clown singing" sings too."""
        for tree, verb in ((each, word) for each in trees for word in each.tokens):
            if verb.tag == "VERB" and verb.text.endswith("ing") and "be" in lemmas_of(tree, verb, "aux"):
                self._doings |= {(noun, verb.text): verb for noun in lemmas_of(tree, verb, "nsubj")}

    def best(self, tree: Tree) -> Tree:
        """The parser's tree or, if that has no term or parts a known verb from its subject, another."""
        tree = _mended(tree)
        for verb, noun in self._parted(tree) if not _is_marked(tree) else ():
            with suppress(PregroupError):
                steered = parsing.tree(tree.text, goal="s", heads={verb.id: noun.id}, pipeline=self.pipeline)
                if len(steered.tokens) == len(tree.tokens):
                    known = self._doings[noun.lemma, verb.text]
                    said = known._replace(id=verb.id, head=noun.id, relation="acl", misc=verb.misc)
                    return _with_participle(replace(changed(steered, [said]), confidence=tree.confidence))
        return tree if self.has_term(tree) else next(iter(self.rivals(tree)), tree)

    def _parted(self, tree: Tree) -> Iterator[tuple[Token, Token]]:
        """Each known participle that is not said of its noun, where that is the first after "there is"."""
        nouns = (word for word in tree.tokens[2:] if word.tag in ("NOUN", "PRON", "NUM"))
        nouns = (word for word in nouns if any(word.lemma == noun for noun, _ in self._doings))
        noun = next(nouns, None) if lemmas_of(tree, tree.root, "expl") == {"there"} else None
        if noun and not any(word.tag in ("ADP", "VERB") for word in tree.tokens[2 : noun.id]):
            for word in takewhile(lambda each: each.relation != "expl", tree.tokens[noun.id :]):
                known = (noun.lemma, word.text) in self._doings and not lemmas_of(tree, word, "aux", "cc")
                if known and (word.head, word.relation, word.tag) != (noun.id, "acl", "VERB"):
                    yield word, noun

    def with_adjectives(self, tree: Tree, known: set[str]) -> Tree:
        """The tree in which the "round" of "round, red things" is an adjective, as it is `known` to be.

        The sentence is parsed without them, since a parser that misses one often misses much else.
        """
        listed = _adjectives(tree, known)
        adjectives = [token for token in listed if token.text != ","]
        noun = listed[-1].id + 1 if listed else 0
        if all((token.relation, token.head) == ("amod", noun) for token in adjectives):
            return tree
        kept = [token for token in tree.tokens if token not in listed]
        (short,) = parsing.trees([spelled(kept)], goal="s", pipeline=self.pipeline)
        if not isinstance(short, Tree) or len(short.tokens) != len(kept):
            return tree
        ids, tokens = [0, *(token.id for token in kept)], []
        for old, new in zip(kept, short.tokens, strict=True):
            word = old if old.tag == new.tag else new
            tokens.append(word._replace(id=old.id, head=ids[new.head], relation=new.relation))
        for word in listed:
            tag, relation = ("ADJ", "amod") if word in adjectives else ("PUNCT", "punct")
            tokens.append(Token(word.id, word.text, word.text.lower(), tag, noun, relation, "", word.misc))
        return replace(tree, tokens=tuple(sorted(tokens)))

    def rivals(self, tree: Tree) -> list[Tree]:
        """The other likely trees that have a term. A sentence with marks has none: they would be lost."""
        least = _LEAST_SHARE * (tree.confidence or 0)
        if _is_marked(tree) or 1 - (tree.confidence or 0) < least:
            return []
        try:
            found = parsing.alternatives(tree.text, _RIVALS, pipeline=self.pipeline)
        except PregroupError:
            return []
        trees = (one.tree for one in found if one.tree and (one.confidence or 0) >= least)
        likely = map(_with_participle, map(_mended, trees))
        others = (one for one in likely if len(one.tokens) == len(tree.tokens) and one.tokens != tree.tokens)
        sound = (each for each in others if not any(_is_malformed(each, word) for word in each.tokens))
        return [each for each in sound if not any(self._parted(each)) and self.has_term(each)]


def _is_marked(tree: Tree) -> bool:
    return any(token.note(key.capitalize()) for token in tree.tokens for key in KEYS)


def _is_malformed(tree: Tree, word: Token) -> bool:
    """Whether a word is joined as Universal Dependencies never has it, so that its tree is no reading."""
    kind, own = kind_of(word), {kind_of(child) for child in tree.children[word.id]}
    if kind in ("flat", "fixed", "case", "cop", "aux", "mark", "det", "cc"):
        return not own.isdisjoint(("nsubj", "cop", "case", "obj", "aux", "det", "mark"))
    if kind in ("nsubj", "obj", "iobj"):
        return word.tag == "VERB" or not own.isdisjoint(("nsubj", "cop", "obj"))
    if kind == "conj" and word.tag == "PROPN" and own <= {"cc", "flat", "punct"}:
        return tree.token(word.head).tag == "VERB"
    if kind == "advmod" and word.text.endswith("ly") and (head := tree.token(word.head)).tag == "NOUN":
        return word.id > head.id and not lemmas_of(tree, head, "cop", "nsubj")
    return (kind, word.tag) == ("compound", "PRON") or (kind == "amod" and "obj" in own)


def _mended(tree: Tree) -> Tree:
    """A participle has no tense, though a caption has no other verb. What is worn does not walk."""
    mended = []
    for verb in (word for word in tree.tokens if word.tag == "VERB" and word.text.endswith("ing")):
        stem = verb.text.lower().removesuffix("ing")
        # "Hopping" is of "hop", and so "hoping" is not.
        short = re.search("[^aeiou][aeiou][^aeiouwxy]$", stem)
        lemmas = (verb.lemma, f"{stem}e" if short else stem, stem, f"{stem}e", stem[:-1])
        lemma = next((each for each in lemmas if wordnet.senses(each, wordnet.VERB)), verb.lemma)
        if verb.feature("VerbForm") == "Fin" and lemma != verb.text.lower():
            verb = verb._replace(lemma=lemma, features="Tense=Pres|VerbForm=Part")
        mended.append(verb._replace(head=_wearer(tree, verb) or verb.head))
    return changed(tree, mended)


def _wearer(tree: Tree, verb: Token) -> int | None:
    noun = head_of(tree, verb)
    host = head_of(tree, first_conjunct(tree, noun))
    hosts = subjects_of(tree, host) if host.lemma == "wear" else [host] * ("in" in markers_of(tree, noun))
    astray = verb.relation == "acl" and verb.lemma in WORDS["animate"] and words.is_worn(noun.lemma)
    return next((each.id for each in hosts if astray and words.is_living(each) and each.tag == "NOUN"), None)


def _with_participle(tree: Tree) -> Tree:
    """In "there is a man singing in the rain", what follows the participle is said of it, and not of "is"."""
    own = tree.children[tree.root.id] if lemmas_of(tree, tree.root, "expl") == {"there"} else ()
    verbs = [verb for noun in own for verb in tree.children[noun.id] if verb.relation == "acl"]
    later = (word for word in own if verbs and word.relation in ("obl", "advcl") and word.id > verbs[-1].id)
    return changed(tree, (word._replace(head=verbs[-1].id) for word in later if word.tag != "VERB"))


def _adjectives(tree: Tree, known: set[str]) -> list[Token]:
    """The adjectives and commas before a sentence's first noun. In a list, each need only be in WordNet."""
    start = int(tree.tokens[0].tag == "DET")
    run = list(takewhile(lambda token: token.text == "," or _may_describe(token), tree.tokens[start:-1]))
    while run and not (tree.token(run[-1].id + 1).tag == "NOUN" and run[-1].text != ","):
        run.pop()
    spellings = [token.text.lower() for token in run]
    compound = run and wordnet.senses(f"{spellings[-1]}-{tree.token(run[-1].id + 1).lemma}", wordnet.NOUN)
    return run if "," in spellings or (known.issuperset(spellings) and not compound) else []


def _may_describe(token: Token) -> bool:
    word = token.text.lower()
    functional = word in VERIDICAL_ADVERBS or word in CLAUSE_CONTEXTS or word in DETERMINERS
    plain = token.tag not in ("NUM", "VERB", "DET") and token.feature("Degree") not in ("Cmp", "Sup")
    return plain and not functional and bool(wordnet.senses(word, wordnet.ADJECTIVE))


def _cautious(tree: Tree) -> Tree:
    """The tree in which "hot dog" is a compound, and "the claim that he won" does not say that he won."""
    tokens = list(tree.tokens)
    for word, after in pairwise(tree.tokens):
        plain = word.relation == "amod" and word.head == after.id and not tree.children[word.id]
        plain = plain and noun_kind(after.lemma) in ("animal", "thing")
        if plain and words.is_idiom(f"{word.text}-{after.lemma}".lower()):
            tokens[word.id - 1] = word._replace(relation="compound", lemma=word.text, tag="NOUN")
        elif word.lemma in WORDS["contents"] and (after.text, after.relation) == ("that", "obj"):
            verb = tree.token(after.head)
            if verb.head == word.id and verb.lemma in WORDS["object_optional"]:
                tokens[after.id - 1] = after._replace(relation="mark", tag="SCONJ", features="")
                tokens[verb.id - 1] = verb._replace(relation="acl")
    return changed(tree, tokens)
