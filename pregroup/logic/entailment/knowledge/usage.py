"""Whether a noun is used as a paraphrase needs it to be: "in a hat" of a man, but not of a hole."""

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.logic.entailment.english import words
from pregroup.logic.entailment.knowledge.vocabulary import Vocabulary
from pregroup.logic.entailment.reading.attachments import lemmas_of
from pregroup.syntax.tree import Token, Tree


def _hosts(tree: Tree, noun: Token) -> list[Token]:
    """What a noun with a preposition is said of: the subject of its "be", or else its head."""
    while noun.relation == "conj" and not lemmas_of(tree, noun, "nsubj"):
        noun = tree.token(noun.head)
    subjects = [word for word in tree.children[noun.id] if word.relation == "nsubj"]
    return subjects or [tree.token(noun.head or noun.id)]


def _markers(tree: Tree, noun: Token) -> set[str]:
    own = lemmas_of(tree, noun, "case")
    return _markers(tree, tree.token(noun.head)) if noun.relation == "conj" and not own else own


def _is_living(word: Token) -> bool:
    if word.tag == "PRON":
        return word.lemma not in ("it", "this", "that", "which") and not word.lemma.endswith("thing")
    return word.tag == "PROPN" or noun_kind(word.lemma) != "thing" or word.lemma in words.PEOPLE


def has_wearer(tree: Tree, garment: Token) -> bool:
    """A key that is in a coat does not wear it."""
    hosts = _hosts(tree, garment) if "in" in _markers(tree, garment) else []
    return all(host.tag in ("VERB", "ADJ") or _is_living(host) for host in hosts)


def says_where(tree: Tree, place: Token) -> bool:
    """Not so in "invests in Acme" or "famous in Paris"."""
    hosts = _hosts(tree, place) if _markers(tree, place) & {"in", "on"} else []
    return all(host.tag != "ADJ" and host.lemma not in words.NOT_LOCATED for host in hosts)


def is_outdoors(tree: Tree, place: Token) -> bool:
    """Not so in "a book on gardens", "in a mountain" or "works in the field of law"."""
    markers = _markers(tree, place) & {"in", "on"}
    if any(f"{marker}_{place.lemma}" in words.NOT_OUTDOORS for marker in markers):
        moving = all(host.lemma in words.POSTURES | words.MOTIONS for host in _hosts(tree, place))
        return place.lemma == "field" and (moving or bool(lemmas_of(tree, place, "cop")))
    hosts = _hosts(tree, place) if markers else []
    return says_where(tree, place) and all(host.tag == "VERB" or _is_living(host) for host in hosts)


def is_mass(tree: Tree, noun: Token) -> bool:
    """A slice of pizza is pizza, but is not a pizza."""
    counted = lemmas_of(tree, noun, "det", "nummod", "nmod:poss") - {"some", "any", "no"}
    return not counted and noun.feature("Number") != "Plur" and noun.tag != "PROPN"


def is_its_members(vocabulary: Vocabulary, tree: Tree, group: Token) -> bool:
    """A large group of children has no large child, and whoever founds a team of doctors founds no doctor."""
    head = tree.token(group.head or group.id)
    described = (
        group.relation == "nsubj" and head.tag in ("ADJ", "NOUN") and not lemmas_of(tree, head, "case")
    )
    qualities = lemmas_of(tree, group, "amod") | ({head.lemma} if described else set())
    whole = "of" in lemmas_of(tree, group, "case") or head.lemma in words.OF_GROUPS | words.COLLECTIVES
    return not whole and all(len(vocabulary.uses(word)) < 2 for word in qualities)
