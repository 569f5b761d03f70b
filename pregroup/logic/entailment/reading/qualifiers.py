"""Second readings in which a phrase limits its clause, which then does not follow without it."""

from collections.abc import Iterable, Iterator

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.analysis.phrases.english import PREPOSITIONS
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.scales import UNITS
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.reading.existence import UNREAL
from pregroup.logic.entailment.reading.tense import is_dated, is_timeless, time_of
from pregroup.logic.entailment.trees import (
    changed,
    fronted,
    is_bare,
    is_definite,
    is_indefinite,
    lemmas_of,
    markers_of,
    noted,
    related,
)
from pregroup.syntax.tree import Token, Tree

LIMITED, LIMITED_THERE = "limited", "limited_there"
_LIMITS = (LIMITED, LIMITED_THERE)


def as_limit(tree: Tree, said: Token) -> Iterator[Token]:
    """Whoever won in Ohio need not have won. It takes grounds to leave a phrase out."""
    phrases = _phrases(tree, said) if said.tag == "VERB" else []
    if not all(_is_incidental(tree, each, said) for each in phrases):
        yield _limited(tree, said)


def _limited(tree: Tree, word: Token) -> Token:
    """A place is a limit of its own: what rose by a tenth in Spain need not have risen by a tenth."""
    places = (pair for pair in _prepositions(tree, word) if pair[1] in WORDS["places"] - {"by"})
    there = any(word.lemma in WORDS["outcomes"] or pair in words.LIMITING for pair in places)
    return noted(word, Mark.WITHIN, LIMITED_THERE if there else LIMITED)


def _is_incidental(tree: Tree, phrase: Token, verb: Token) -> bool:
    """Whether a phrase only adds a detail to something that is done, with or without it."""
    markers = markers_of(tree, phrase)
    if any((verb.lemma, marker) in words.LIMITING for marker in markers):
        return False
    if verb.lemma in WORDS["whole_deeds"] or {phrase.lemma, *markers} & WORDS["incidental"]:
        return True
    subjects = related(tree, verb, "obl:agent") or related(tree, verb, "nsubj")
    living, solid = all(map(words.is_living, subjects)), all(map(words.is_solid, subjects))
    where, once = words.is_solid(phrase) and markers <= WORDS["settings"], not is_timeless(tree, verb)
    if related(tree, verb, "obj", "ccomp", "xcomp") or verb.feature("Voice") == "Pass":
        return living or once or where or "be" in lemmas_of(tree, verb, "aux")
    if once and markers & {"after", "before"}:
        return True
    happens = all(wordnet.is_mainly(each.lemma, "happening", "social-event") for each in subjects)
    speaks = living and wordnet.field_of(verb.lemma) == "communication"
    if (speaks or (once and (solid or happens))) and verb.lemma not in WORDS["outcomes"]:
        return True
    return words.is_physical(verb) and (living or (solid and words.is_solid(phrase)))


def limits_in(trees: Iterable[Tree]) -> set[tuple[str, str]]:
    """Each word that is marked as limited, with each of its prepositions."""
    uses = ((tree, word) for tree in trees for word in tree.tokens if word.note(Mark.WITHIN) in _LIMITS)
    return {pair for use in uses for pair in _prepositions(*use)}


def limited_alike(limits: set[tuple[str, str]], tree: Tree) -> Tree:
    """A phrase that limits a word in one sentence does so in all, whatever their subjects."""
    alike = (
        word for word in tree.tokens if limits & _prepositions(tree, word) and not word.note(Mark.WITHIN)
    )
    return changed(tree, (_limited(tree, word) for word in alike)) if limits else tree


def _prepositions(tree: Tree, word: Token) -> set[tuple[str, str]]:
    return {(word.lemma, marker) for phrase in _phrases(tree, word) for marker in markers_of(tree, phrase)}


def as_condition(tree: Tree, said: Token) -> Iterator[Token]:
    """After "In an emergency, the doors open", they need never open, and there need be no emergency."""
    subjects = related(tree, said, "nsubj")
    # "In heavy snow, a man shovels a path" tells of one occasion, as a past or a progressive does.
    told = any(is_indefinite(tree, each) for each in subjects)
    if not subjects or told or not (time_of(said, tree) and is_timeless(tree, said)):
        return
    if phrases := [word for word in _phrases(tree, said) if _is_condition(tree, word, said)]:
        yield _limited(tree, said)
        yield from (noted(noun, UNREAL) for noun in phrases if noun.tag == "NOUN")


def _is_condition(tree: Tree, noun: Token, said: Token) -> bool:
    """Any opening phrase may be one, unless it says where."""
    markers = markers_of(tree, noun)
    state = wordnet.is_mainly(noun.lemma, *WORDS["conditions"]) and markers & WORDS["conditioning"]
    detail = (words.is_solid(noun) and markers <= WORDS["places"]) or markers & WORDS["incidental"]
    return bool(state and not is_definite(tree, noun)) or (noun in fronted(tree, said) and not detail)


def as_figure(tree: Tree, word: Token) -> Iterator[Token]:
    """A word for a body or its deeds is not meant where there is none, as in "devoured the news"."""
    if word.tag == "VERB" and _is_light(tree, word):
        yield noted(word, Mark.WITHIN, "light")
    elif (word.tag == "VERB" and any(_is_figurative(tree, each, word) for each in _phrases(tree, word))) or (
        word.tag == "NOUN" and _is_metaphor(tree, word)
    ):
        yield noted(word, Mark.WITHIN, "figurative")


def _is_light(tree: Tree, verb: Token) -> bool:
    bodily = words.is_physical(verb) and verb.lemma not in WORDS["extensional"]
    objects = (noun for noun in related(tree, verb, "obj", "nsubj:pass") if noun.lemma not in UNITS)
    # What is thrown or eaten has a solid sense, if it can.
    selects = verb.lemma in words.SELECTS
    abstract = not all(words.is_solid(noun) or (selects and words.is_place(noun)) for noun in objects)
    return abstract and (bodily or verb.lemma in WORDS["support_verbs"])


def _is_figurative(tree: Tree, phrase: Token, verb: Token) -> bool:
    """Whoever runs into a wall runs, but not whoever runs into Bob or swims in money."""
    marker = tree.tokens[verb.id % len(tree.tokens)]
    if marker.head != phrase.id or any(p.startswith(f"{marker.text} {phrase.text} ") for p in PREPOSITIONS):
        return False
    if f"{verb.lemma}_{marker.text}" in WORDS["phrasal"]:
        return phrase.lemma not in UNITS
    listed = wordnet.senses(f"{verb.lemma}-{marker.text}", wordnet.VERB)
    phrasal = listed and verb.lemma not in WORDS["object_optional"]
    immersed = marker.text in WORDS["immersing"] and is_bare(tree, phrase)
    return bool(phrasal or immersed) and not words.is_place(phrase)


def _is_metaphor(tree: Tree, noun: Token) -> bool:
    """As in "my brother is a pig" and "a mountain of work"."""
    if noun_kind(noun.lemma) == "animal" and not markers_of(tree, noun):
        subjects = (each for each in related(tree, noun, "nsubj") if each.tag == "NOUN")
        return any(wordnet.is_mainly(each.lemma, "person") for each in subjects)
    stuffs = (each for each in related(tree, noun, "nmod") if markers_of(tree, each) == {"of"})
    return wordnet.is_mainly(noun.lemma, *WORDS["vast"]) and not all(map(words.is_solid, stuffs))


def as_hearsay(tree: Tree, said: Token) -> Iterator[Token]:
    """What is so "as far as I know", "as the story goes" or "in the film" is only said to be."""
    if any(_is_source(tree, phrase, said) for phrase in tree.children[said.id]):
        yield noted(said, Mark.HOLDS_IN, "alleged")


def _is_source(tree: Tree, phrase: Token, said: Token) -> bool:
    if phrase.lemma in WORDS["fictions"] and lemmas_of(tree, phrase, "case", "det") == {"in", "the"}:
        predicate = said.tag == "VERB" or lemmas_of(tree, said, "cop")
        return bool(predicate) and said.lemma not in WORDS["in_works"]
    if phrase.id > said.id and _is_afterthought(tree, phrase):
        return True
    if phrase.relation == "obl":
        known = phrase.lemma in WORDS["awareness"] and "to" in lemmas_of(tree, phrase, "case")
        return known and phrase in fronted(tree, said)
    if phrase.lemma == "far":
        return any(_is_source(tree, clause, phrase) for clause in tree.children[phrase.id])
    if phrase.relation != "advcl" or "as" not in lemmas_of(tree, phrase, "mark"):
        return phrase.relation == "advcl" and phrase.text.lower() == "judging"
    # Whoever smiles "as she tells the story" does smile.
    source = {phrase.lemma, *lemmas_of(tree, phrase, "nsubj")}
    return bool(source & WORDS["sources"]) and lemmas_of(tree, phrase, "obj", "ccomp") <= {"it"}


def _is_afterthought(tree: Tree, phrase: Token) -> bool:
    """What is tacked on, and is no sentence, may take the rest back: "just kidding", "or so he says"."""
    own = lemmas_of(tree, phrase, "cc", "advmod")
    tacked = phrase.relation in ("parataxis", "discourse") and not related(tree, phrase, "nsubj")
    enclosed = "(" in lemmas_of(tree, phrase, "punct")
    return (tacked and not enclosed) or own >= {"or", "so"} or (phrase.lemma == "really" and "not" in own)


def _phrases(tree: Tree, said: Token) -> list[Token]:
    """Those that do not say when. "Below zero" is no date."""
    found = (word for word in tree.children[said.id] if word.relation == "obl")
    return [word for word in found if not is_dated(word) or markers_of(tree, word) & {"above", "below"}]
