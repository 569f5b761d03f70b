"""Second readings in which a phrase limits its clause, which then does not follow without it."""

from collections.abc import Iterator

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.analysis.phrases.english import PREPOSITIONS
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.retractions import may_retract
from pregroup.analysis.phrases.scales import UNITS
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.reading.occasions import may_be_rule, subjects_of
from pregroup.logic.entailment.reading.tense import is_dated, time_of
from pregroup.logic.entailment.trees import (
    Use,
    changed,
    fronted,
    is_bare,
    is_definite,
    lemmas_of,
    markers_of,
    noted,
    related,
)
from pregroup.syntax.tree import Token, Tree

LIMITED = "limited"


def as_limit(tree: Tree, said: Token) -> Iterator[Token]:
    """Whoever won in Ohio need not have won. It takes grounds to leave a phrase out."""
    if said.tag == "VERB":
        yield from (noted(p, LIMITED) for p in _phrases(tree, said) if not _is_incidental(tree, p, said))
    elif said.tag == "NOUN" and time_of(said, tree) == "present" and not markers_of(tree, said):
        at = (p for p in _phrases(tree, said) if markers_of(tree, p) == {"at"} and not words.is_solid(p))
        yield from (noted(p, LIMITED) for p in (*at, *filter(is_dated, _phrases(tree, said))))


def limited_alike(phrases: list[Use], tree: Tree) -> Tree:
    """A word is another predicate with each set of limits, in every sentence and whatever its subject."""
    heads = ((t, said, p) for t, p in phrases for said in t.tokens if p in _phrases(t, said))
    limits = {(said.lemma, marker) for other, said, each in heads for marker in markers_of(other, each)}
    marked, limited = [], {lemma for lemma, _ in limits}
    for said in (word for word in tree.tokens if word.lemma in limited and not word.note(Mark.WITHIN)):
        markers = {marker for each in _phrases(tree, said) for marker in markers_of(tree, each)}
        if own := {marker for marker in markers if (said.lemma, marker) in limits}:
            # Whoever won by a mile in Ohio won there, but need not have won by a mile.
            marked.append(noted(said, Mark.WITHIN, "_".join([LIMITED, *sorted(own - {"by"})])))
    return changed(tree, marked)


def _is_incidental(tree: Tree, phrase: Token, verb: Token) -> bool:
    """Whether a phrase only adds a detail to something that is done, with or without it."""
    markers, subjects = markers_of(tree, phrase), subjects_of(tree, verb)
    if not is_dated(phrase) and any((verb.lemma, marker) in words.LIMITING for marker in markers):
        return False
    # What works "in mice" is said of them alone.
    beings = phrase.feature("Number") == "Plur" and noun_kind(phrase.lemma) in ("person", "animal")
    if beings and markers & {"in", "among"}:
        return verb.lemma in WORDS["whole_deeds"]
    if {phrase.lemma, *markers} & WORDS["incidental"]:
        return True
    if lemmas_of(tree, verb, "obj") & WORDS["balances"]:
        return is_dated(phrase)
    if verb.lemma in WORDS["composing"] and markers <= {"of", "from"}:
        return True
    # What someone will do, or wants to, is one deed.
    planned = time_of(verb, tree) in ("", "future") and all(map(words.is_living, subjects))
    if may_be_rule(tree, verb) and not planned:
        return _is_usual(tree, phrase, verb)
    whole = verb.lemma in WORDS["whole_deeds"] or verb.feature("Voice") == "Pass"
    if whole or is_dated(phrase) or related(tree, verb, "obj", "ccomp", "xcomp") or markers & WORDS["timing"]:
        return True
    happens = (words.is_solid(s) or wordnet.is_mainly(s.lemma, "happening", "social-event") for s in subjects)
    bodily = words.is_physical(verb) and all(map(words.is_solid, [phrase, *subjects]))
    return bodily or (all(happens) and verb.lemma not in WORDS["outcomes"])


def _is_usual(tree: Tree, phrase: Token, verb: Token) -> bool:
    """Whether a habit or a state holds without a phrase, which may otherwise be its condition."""
    markers, passive = markers_of(tree, phrase), verb.feature("Voice") == "Pass"
    living = not passive and all(map(words.is_living, subjects_of(tree, verb)))
    whole, opens = verb.lemma in WORDS["whole_deeds"], phrase in fronted(tree, verb)
    speaks = markers <= WORDS["topics"] and wordnet.field_of(verb.lemma) == "communication"
    if living and (whole or speaks) and not opens:
        return True
    if is_dated(phrase):
        # What opens at nine opens, but what is closed on Sundays need not be closed now.
        state = passive and time_of(verb, tree) != "future"
        # Nor need what helps "in early stages" help.
        sort = phrase.feature("Number") == "Plur" and related(tree, phrase, "amod")
        return not (state or sort) and markers.isdisjoint(WORDS["thresholds"])
    bodily = words.is_physical(verb) and verb.lemma not in WORDS["outcomes"]
    done = bool(bodily or passive or related(tree, verb, "obj", "ccomp", "xcomp"))
    where = markers <= WORDS["settings"] | WORDS["paths"]
    if not words.is_body(phrase) or (opens and not where):
        return False
    # A phone that fails "in a tunnel" fails if it is in one.
    known = phrase.tag != "NOUN" or is_definite(tree, phrase)
    return done if living else (where or passive) and (whole or (known and done))


def as_figure(tree: Tree, word: Token) -> Iterator[Token]:
    """A word for a body or its deeds is not meant where there is none, as in "devoured the news"."""
    verb = word.tag == "VERB"
    if verb and _is_light(tree, word):
        yield noted(word, Mark.WITHIN, "light")
    elif (verb and _is_phrasal(tree, word)) or (word.tag == "NOUN" and _is_metaphor(tree, word)):
        yield noted(word, Mark.WITHIN, "figurative")


def _is_light(tree: Tree, verb: Token) -> bool:
    bodily = words.is_physical(verb) and verb.lemma not in WORDS["extensional"]
    objects = (noun for noun in related(tree, verb, "obj", "nsubj:pass") if noun.lemma not in UNITS)
    # What is thrown or eaten has a solid sense, if it can.
    selects = verb.lemma in words.SELECTS
    abstract = not all(words.is_solid(noun) or (selects and words.is_place(noun)) for noun in objects)
    return abstract and (bodily or verb.lemma in WORDS["support_verbs"])


def _is_phrasal(tree: Tree, verb: Token) -> bool:
    """Whoever stands in, stands up to Bob or walks out on him need not stand or walk."""
    after, phrases = tree.tokens[verb.id % len(tree.tokens)], _phrases(tree, verb)
    second = [p for p in phrases if verb.id + 2 in (marker.id for marker in related(tree, p, "case"))]
    if (after.head == verb.id or second) and f"{verb.lemma}_{after.text}" in WORDS["particled"]:
        return True
    goes = verb.lemma in WORDS["stances"] and wordnet.field_of(verb.lemma) == "motion"
    links = {"for", "on", "upon"} if goes else {"for", "on", "upon", "to", "with"}
    unplaced = (p for p in second if not is_dated(p) and not words.is_place(p))
    bound = any(markers_of(tree, p) & links or not words.is_solid(p) for p in unplaced)
    bound = bound and after.text in WORDS["particles"]
    return bound or any(_is_figurative(tree, each, verb, after) for each in phrases)


def _is_figurative(tree: Tree, phrase: Token, verb: Token, marker: Token) -> bool:
    """Whoever runs into a wall runs, but not whoever runs into Bob or swims in money."""
    fixed = any(each.startswith(f"{marker.text} {phrase.text} ") for each in PREPOSITIONS)
    if marker.head != phrase.id or is_dated(phrase) or fixed:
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
    if markers_of(tree, phrase) == {"in"} and _is_fiction(tree, phrase, said):
        predicate = said.tag == "VERB" or lemmas_of(tree, said, "cop")
        return bool(predicate) and said.lemma not in WORDS["in_works"]
    if may_retract(tree, phrase):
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


def _is_fiction(tree: Tree, noun: Token, said: Token) -> bool:
    """One may thank Bob in a song or a chapter, but can only be said to kick him there."""
    sorts = WORDS["tellings" if said.tag == "VERB" and words.is_physical(said) else "depictions"]
    names = (noun.lemma, *(f"{first}-{noun.lemma}" for first in lemmas_of(tree, noun, "compound", "amod")))
    return any(name in WORDS["fictions"] or wordnet.is_mainly(name, *sorts) for name in names)


def _phrases(tree: Tree, said: Token) -> list[Token]:
    """A verb's own, and any on its object that may be the condition of a rule: "pays a fine for lateness"."""
    relations = ("obl", "nmod") if said.tag == "NOUN" and lemmas_of(tree, said, "cop") else ("obl",)
    found = [word for word in tree.children[said.id] if word.relation in relations]
    if said.lemma not in WORDS["holding"] and time_of(said, tree) and may_be_rule(tree, said):
        later = (word for noun in related(tree, said, "obj") for word in related(tree, noun, "nmod"))
        found += [w for w in later if markers_of(tree, w) & WORDS["conditioning"] and not words.is_body(w)]
    return found
