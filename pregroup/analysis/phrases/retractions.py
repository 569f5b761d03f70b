"""Sentences that do not claim what their clauses say. They are refused, since no rule tells what they do."""

import re
from itertools import takewhile

from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import UntreatedError
from pregroup.syntax.tree import Token, Tree

_RETRACTION = "|".join(phrase.replace(" ", r"\W+").replace("'", "") for phrase in english.RETRACTIONS)
_AFTERTHOUGHT = re.compile(rf"(?:[,;:(—–…]| -+|\.\.\.) (?:{_RETRACTION}|or so \w+ .+)\W*$")


def is_retraction(tree: Tree) -> bool:
    """Whether a sentence only takes back the one before it."""
    return bool(re.fullmatch(rf"\W*(?:{_RETRACTION})\W*", " ".join(t.text for t in tree.tokens).lower()))


def may_retract(tree: Tree, phrase: Token) -> bool:
    """Whether a phrase is tacked on and is no sentence, so that it may be a retraction that is not listed."""
    own = tree.children[phrase.id]
    tacked = phrase.relation in ("parataxis", "discourse") and phrase.id > phrase.head
    return tacked and not any(word.relation.startswith("nsubj") or word.text == "(" for word in own)


def check_claimed(text: str, words: list[Node]) -> None:
    if _AFTERTHOUGHT.search(text.lower()):
        raise UntreatedError("a sentence that is taken back", words[-1])
    before = list(takewhile(lambda word: word.word not in ("and", "or"), words))
    if 1 < len(before) < len(words) - 1 and _is_supposed(before, words[len(before) :]):
        raise UntreatedError("a condition with no verb", words[0])


def _is_supposed(before: list[Node], after: list[Node]) -> bool:
    """ "One more step and Ann falls". A parser may take "step" for a verb, or for one of two subjects."""
    first, joiner = before[0].word, after[0]
    opens = first in ("one", "another", "any") or any(word.word == "more" for word in before[:4])
    # Not so in "one black and white dog", nor in "one teacher and one student".
    if any(word.kind == "amod" and word.find("conj") for word in before) or after[1].word == first:
        return False
    verb = next((word for word in after if word.token.feature("VerbForm") == "Fin"), None)
    if not opens or any(map(_is_verb, before)) or not verb or verb.token.feature("Tense") == "Past":
        return False
    return bool(joiner.head and joiner.head.find("nsubj")) or (joiner.word == "and" and verb.word[-1] == "s")


def _is_verb(word: Node) -> bool:
    """A real one is inflected, or has a subject that needs no inflection."""
    subjects = word.find("nsubj", where=lambda noun: noun.word != "one")
    agrees = word.word != word.lemma or any(noun.plural or noun.is_definite for noun in subjects)
    finite = word.tag == "VERB" and word.token.feature("VerbForm") not in ("Part", "Ger")
    return word.tag == "AUX" or (finite and bool(agrees or word.id == 1))
