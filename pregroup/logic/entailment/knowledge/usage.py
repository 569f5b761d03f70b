"""Whether a noun is used as a paraphrase needs it to be: "in a hat" of a man, but not of a hole."""

from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.knowledge.vocabulary import Vocabulary
from pregroup.logic.entailment.reading.occasions import may_be_rule
from pregroup.logic.entailment.reading.tense import is_dated, is_ongoing, time_of
from pregroup.logic.entailment.trees import head_of, hosts_of, is_definite, lemmas_of, markers_of, related
from pregroup.syntax.tree import Token, Tree


def has_wearer(tree: Tree, garment: Token) -> bool:
    """A key that is in a coat does not wear it."""
    hosts = hosts_of(tree, garment) if "in" in markers_of(tree, garment) else []
    return all(host.tag in ("VERB", "ADJ") or words.is_living(host) for host in hosts)


def says_where(tree: Tree, place: Token) -> bool:
    """Not so in "invests in Acme" or "famous in Paris"."""
    hosts = hosts_of(tree, place) if markers_of(tree, place) & {"in", "on"} else []
    return all(host.tag != "ADJ" and host.lemma not in WORDS["not_located"] for host in hosts)


def is_outdoors(tree: Tree, place: Token) -> bool:
    """Not so in "a book on gardens", "in a mountain", "dines down the road" or "in a sea of people"."""
    markers = markers_of(tree, place) & {"in", "on", "along", "down", "up", "across", "through"}
    hosts = hosts_of(tree, place) if markers else []
    if any(f"{marker}_{place.lemma}" in WORDS["not_outdoors"] for marker in markers):
        bodily = all(host.lemma in WORDS["poses"] for host in hosts) and place.lemma in WORDS["figured"]
        return bodily or (place.lemma == "field" and bool(lemmas_of(tree, place, "cop")))
    for noun in (each for each in related(tree, place, "nmod") if markers_of(tree, each) & {"to", "of"}):
        known = noun.tag == "PROPN" or is_definite(tree, noun) or wordnet.is_ever(noun.lemma, "plant")
        if not (known and words.is_solid(noun)):
            return False
    if not markers <= {"in", "on", "along"}:
        return all(host.tag == "VERB" and wordnet.field_of(host.lemma) == "motion" for host in hosts)
    return all(host.tag == "VERB" or words.is_living(host) for host in hosts)


def is_spot(tree: Tree, noun: Token) -> bool:
    """Whoever sits on a box is on it, but not whoever jumps at a ball or dines on a lobster."""
    verb, markers = hosts_of(tree, noun)[0].lemma, markers_of(tree, noun)
    governed = ("at" in markers and verb in WORDS["aiming"]) or ("on" in markers and verb in WORDS["using"])
    return not governed or (verb != "smile" and wordnet.is_ever(noun.lemma, *WORDS["supports"]))


def is_stance(vocabulary: Vocabulary, tree: Tree, verb: Token) -> bool:
    """Whoever sleeps outside, rides a bus or runs a heater outside need not be in the open now."""
    phrases, objects = related(tree, verb, "obj", "obl", "advmod"), related(tree, verb, "obj")
    cabin = any(wordnet.is_mainly(noun.lemma, *WORDS["cabins"]) for noun in phrases)
    moved = verb.lemma not in WORDS["object_optional"] and not all(map(words.is_living, objects))
    # Nor need whoever is riding tomorrow, or has been riding.
    days = (phrase for phrase in phrases if phrase.tag == "PROPN" or not markers_of(tree, phrase))
    dated = "have" in lemmas_of(tree, verb, "aux") or any(map(is_dated, days))
    elsewhen = may_be_rule(tree, verb) or (dated and time_of(verb, tree) not in ("", "past", "future"))
    # One may have walked outside, and at another time sat inside.
    clash = any({*pair} <= vocabulary.arities.keys() for pair in words.OPPOSED)
    return not (cabin or moved or elsewhen or (clash and not is_ongoing(verb, tree)))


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
