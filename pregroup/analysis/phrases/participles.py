"""Participles that a parser has taken for nouns."""

from dataclasses import replace

from pregroup.analysis.coreference.kinds import FITS, noun_kind
from pregroup.syntax.parser.description import english_lemmatiser
from pregroup.syntax.tree import Token, Tree

_OF_A_NOUN = ("det", "amod", "case", "compound", "nummod", "nmod:poss")
_ON_VERB = {"cop": "aux", "nmod": "obl"}


def with_participles(tree: Tree) -> Tree:
    """A hobby may be skateboarding, but a boy who "is skateboarding" does it."""
    verbs = {token.id for token in tree.tokens if _is_done(tree, token)}

    def mended(token: Token) -> Token:
        if token.id in verbs:
            lemma = english_lemmatiser().lemma(token.text, "VERB")
            return token._replace(lemma=lemma, tag="VERB", features="Tense=Pres|VerbForm=Part")
        relation = _ON_VERB.get(token.relation) if token.head in verbs else None
        return token._replace(relation=relation) if relation else token

    return replace(tree, tokens=tuple(map(mended, tree.tokens))) if verbs else tree


def _is_done(tree: Tree, word: Token) -> bool:
    if word.tag != "NOUN" or not word.text.endswith("ing") or noun_kind(word.lemma) != "thing":
        return False
    own = tree.children[word.id]
    said = any(child.lemma == "be" and child.relation in ("cop", "aux") for child in own)
    bare = all(child.relation not in _OF_A_NOUN for child in own)
    return said and bare and any(child.relation == "nsubj" and _is_alive(child) for child in own)


def _is_alive(noun: Token) -> bool:
    fit = FITS[noun_kind(noun.lemma)]
    return bool(fit.he or fit.she) or noun.text.lower() in ("i", "you", "he", "she", "we", "people")
