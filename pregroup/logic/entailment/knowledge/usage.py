"""Whether a noun is used as a paraphrase needs it to be: "in a hat" of a man, but not of a hole."""

from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.knowledge.vocabulary import Vocabulary
from pregroup.logic.entailment.reading.occasions import may_be_rule
from pregroup.logic.entailment.reading.tense import is_ongoing
from pregroup.logic.entailment.trees import (
    first_conjunct,
    head_of,
    is_definite,
    lemmas_of,
    markers_of,
    related,
)
from pregroup.syntax.tree import Token, Tree


def _hosts(tree: Tree, noun: Token) -> list[Token]:
    """What a noun with a preposition is said of: the subject of its "be", or else its head."""
    noun = first_conjunct(tree, noun)
    return related(tree, noun, "nsubj") or [head_of(tree, noun)]


def has_wearer(tree: Tree, garment: Token) -> bool:
    """A key that is in a coat does not wear it."""
    hosts = _hosts(tree, garment) if "in" in markers_of(tree, garment) else []
    return all(host.tag in ("VERB", "ADJ") or words.is_living(host) for host in hosts)


def says_where(tree: Tree, place: Token) -> bool:
    """Not so in "invests in Acme" or "famous in Paris"."""
    hosts = _hosts(tree, place) if markers_of(tree, place) & {"in", "on"} else []
    return all(host.tag != "ADJ" and host.lemma not in WORDS["not_located"] for host in hosts)


def is_outdoors(tree: Tree, place: Token) -> bool:
    """Not so in "a book on gardens", "in a mountain" or "works in the field of law"."""
    markers = markers_of(tree, place) & {"in", "on", "along", "down", "across", "through"}
    if any(f"{marker}_{place.lemma}" in WORDS["not_outdoors"] for marker in markers):
        moving = all(host.lemma in WORDS["postures"] | WORDS["motions"] for host in _hosts(tree, place))
        return place.lemma == "field" and (moving or bool(lemmas_of(tree, place, "cop")))
    hosts = _hosts(tree, place) if markers else []
    # Nor in "on the road to recovery" or "in a sea of debt".
    if any(
        markers_of(tree, n) & {"to", "of"} and not words.is_solid(n) for n in related(tree, place, "nmod")
    ):
        return False
    return all(host.tag == "VERB" or words.is_living(host) for host in hosts)


def is_stance(vocabulary: Vocabulary, tree: Tree, verb: Token) -> bool:
    """Whoever sleeps outside need not be there now, and whoever rides a bus is not in the open."""
    cabin = any(wordnet.is_mainly(noun.lemma, *WORDS["cabins"]) for noun in related(tree, verb, "obj", "obl"))
    # One may have walked outside, and at another time sat inside.
    clash = any({*pair} <= vocabulary.arities.keys() for pair in words.OPPOSED)
    return not (cabin or may_be_rule(tree, verb) or (clash and not is_ongoing(verb, tree)))


def has_object(tree: Tree, doer: Token) -> bool:
    """The owner of the shop owns it, but a teacher of note does not teach note."""
    return all(noun.tag != "NOUN" or is_definite(tree, noun) for noun in related(tree, doer, "nmod"))


def is_mass(tree: Tree, noun: Token) -> bool:
    """A slice of pizza is pizza, but is not a pizza."""
    counted = lemmas_of(tree, noun, "det", "nummod", "nmod:poss") - {"some", "any", "no"}
    return not counted and noun.feature("Number") != "Plur" and noun.tag != "PROPN"


def is_its_members(vocabulary: Vocabulary, tree: Tree, group: Token) -> bool:
    """A large group of children has no large child, and whoever founds a team of doctors founds no doctor."""
    head = head_of(tree, group)
    described = group.relation == "nsubj" and head.tag in ("ADJ", "NOUN") and not markers_of(tree, head)
    qualities = lemmas_of(tree, group, "amod") | ({head.lemma} if described else set())
    whole = "of" in markers_of(tree, group) or head.lemma in WORDS["of_groups"] | WORDS["collectives"]
    return not whole and all(len(vocabulary.uses(word)) < 2 for word in qualities)
