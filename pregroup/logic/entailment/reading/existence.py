"""A second reading, in which a thing that is spoken of need not exist unless there are grounds for it."""

from collections.abc import Iterator

from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.reading.tense import is_dated, is_timeless
from pregroup.logic.entailment.trees import (
    first_conjunct,
    head_of,
    is_definite,
    is_indefinite,
    lemmas_of,
    markers_of,
    noted,
    related,
)
from pregroup.syntax.tree import Token, Tree

# The mark of a noun that may describe only what is proposed, feared or supposed.
UNREAL = "Unreal"


def as_unreal(tree: Tree, noun: Token) -> Iterator[Token]:
    """There need be no tax after "rejected a tax", and no siren after "sings better than a siren"."""
    first = first_conjunct(tree, noun)
    universal = lemmas_of(tree, noun, "det") & {"every", "each", "all"}
    measure = is_dated(noun) or (lemmas_of(tree, noun, "nummod") and "than" in markers_of(tree, noun))
    if noun.tag != "NOUN" or measure or lemmas_of(tree, first, "cop") or universal:
        return
    if is_definite(tree, noun):
        # "The concert" may be one that was only planned.
        doubtful = wordnet.is_ever(noun.lemma, "event") and not _has_grounds(tree, noun)
    else:
        doubtful = _is_rule(tree, head_of(tree, first)) or not _has_grounds(tree, noun)
    if doubtful:
        yield noted(noun, UNREAL)


def _has_grounds(tree: Tree, noun: Token) -> bool:
    """Whether a noun's verb or preposition shows that there is such a thing."""
    first, markers = first_conjunct(tree, noun), markers_of(tree, noun)
    host = head_of(tree, first)
    if first.relation in ("obj", "nsubj:pass"):
        listed = "_".join([host.lemma, *lemmas_of(tree, host, "compound:prt")]) in WORDS["extensional"]
        # What was done to someone was done to someone real, unless it was done in the mind.
        met = words.is_living(noun) and not is_timeless(tree, host)
        met = met and wordnet.field_of(host.lemma) in ("social", "communication", "competition", "possession")
        answered = host.lemma in WORDS["answering"] and noun.lemma in WORDS["bids"]
        return listed or met or answered or (_is_tangible(noun) and words.is_physical(host))
    if "of" in markers and host.lemma in WORDS["bids"]:
        return False
    if "for" in markers or host.lemma in ("favor", "favour"):
        return words.is_living(noun) and _serves(tree, host)
    return not markers & WORDS["likening"] and (words.is_solid(noun) or not markers & WORDS["aiming"])


def _is_tangible(noun: Token) -> bool:
    return words.is_solid(noun) or wordnet.is_mainly(noun.lemma, *WORDS["tangibles"])


def _serves(tree: Tree, host: Token) -> bool:
    """One works or bakes a cake for a real person, but may make room for one who is not yet born."""
    gifts = filter(words.is_solid, [host] if host.tag == "NOUN" else related(tree, host, "obj"))
    return host.lemma in WORDS["serving"] or any(lemmas_of(tree, gift, "det", "nmod:poss") for gift in gifts)


def _is_rule(tree: Tree, verb: Token) -> bool:
    """ "A damaged cable causes a fire" may report nothing, unlike "a ball rolls" and "a man sings"."""
    subjects = [noun for noun in related(tree, verb, "nsubj") if is_indefinite(tree, noun)]
    able = words.is_solid if words.is_physical(verb) else words.is_living
    acts = all(map(_is_tangible if verb.lemma in WORDS["postures"] else able, subjects))
    ruled = not acts or (subjects and lemmas_of(tree, verb, "aux") & {"can", "may"})
    return (
        bool(ruled) and verb.tag == "VERB" and verb.lemma not in ("be", "exist") and is_timeless(tree, verb)
    )
