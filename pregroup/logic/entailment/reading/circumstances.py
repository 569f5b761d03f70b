"""What holds at one time or place need not at another. Terms have neither, so a context stands in."""

from collections.abc import Iterator, Sequence

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.analysis.phrases.attitudes import signature_of
from pregroup.analysis.phrases.english import MEASURE_VERBS, NEGATIONS
from pregroup.analysis.phrases.phrase import Mark
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.reading.tense import is_dated, tense_of, time_of
from pregroup.logic.entailment.trees import (
    Use,
    changed,
    fronted,
    head_of,
    hosts_of,
    is_bare,
    is_definite,
    lemmas_of,
    markers_of,
    noted,
    related,
    spelling_of,
)
from pregroup.logic.terms.ontology import NUMBER_PROPERTIES
from pregroup.syntax.tree import Token, Tree


def circumstanced(trees: Sequence[Tree]) -> dict[Tree, Tree]:
    """Those of a problem's trees that change, with each value, outlived denial and habit in its context."""
    uses = [(tree, token) for tree in dict.fromkeys(trees) for token in tree.tokens]
    contexts = {**dict(_standings(uses)), **dict(_values(uses)), **dict(_denials(uses))}
    found: dict[Tree, Tree] = {}
    for key, marks in (
        (Mark.HOLDS_IN, contexts.items()),
        (Mark.WITHIN, [*_ranks(uses), *_habits(uses), *_likenesses(uses), *_homographs(uses)]),
    ):
        for (tree, word), context in marks:
            now = found.get(tree, tree)
            found[tree] = changed(now, [noted(now.token(word.id), key, context)])
    return found


def _standings(uses: list[Use]) -> Iterator[tuple[Use, str]]:
    """ "In Paris, Ann is a star" need not hold anywhere else."""
    for tree, noun in filter(_is_predicated, uses):
        if name := spelling_of(tree, [word for word in fronted(tree, noun) if not is_dated(word)]):
            yield (tree, noun), name


def _ranks(uses: list[Use]) -> Iterator[tuple[Use, str]]:
    """Nor need "is a star in Paris" or "is a doctor at heart", unless the noun is of a listed sort."""
    said = {noun.lemma for _, noun in filter(_is_predicated, uses) if noun.tag == "NOUN"}
    for tree, noun in (use for use in uses if use[1].lemma in said):
        later = (word for word in tree.children[noun.id] if word.id > noun.id and not is_dated(word))
        if name := spelling_of(tree, [phrase for phrase in later if _limits(tree, phrase, noun.lemma)]):
            yield (tree, noun), name


def _limits(tree: Tree, phrase: Token, noun: str) -> bool:
    markers = lemmas_of(tree, phrase, "case") if phrase.tag in ("NOUN", "PROPN", "PRON") else set()
    person = noun_kind(noun) not in ("thing", "group", "animal")
    bare = is_bare(tree, phrase) and not lemmas_of(tree, phrase, "compound", "amod")
    if person and ("to" in markers or (bare and markers & {"in", "at", "on", "by"})):
        return noun not in WORDS["no_roles"] and not words.is_worn(phrase.lemma)
    placed = markers & {"in", "at", "on", "within", "around"} and words.is_standing(noun)
    return bool(placed) or ("among" in markers and noun not in WORDS["no_roles"])


def _is_predicated(use: Use) -> bool:
    tree, word = use
    link = head_of(tree, word) if word.relation == "xcomp" else word
    return bool(link.lemma in WORDS["links"] or lemmas_of(*use, "cop")) and not lemmas_of(*use, "case")


def _likenesses(uses: list[Use]) -> Iterator[tuple[Use, str]]:
    """ "Ann is a kind of doctor" may be a hedge. Not so if a kind is defined, or is invented."""
    for tree, kind in (use for use in uses if use[1].lemma in ("kind", "sort")):
        own = tree.children[kind.id]
        subjects = (word for word in related(tree, kind, "nsubj") if word.tag == "NOUN")
        defined = any(not is_definite(tree, word) for word in subjects)
        sorts = defined or head_of(tree, kind).lemma in WORDS["of_kinds"]
        if lemmas_of(tree, kind, "det", "amod") == {"a"} and not sorts:
            yield from (((tree, noun), "roughly") for noun in own if noun.relation == "nmod")
        elif kind.text == "sorts" and [word.text for word in own] == ["of"]:
            yield (tree, tree.token(kind.head)), "roughly"


def _homographs(uses: list[Use]) -> Iterator[tuple[Use, str]]:
    """Whoever ducks is no duck, though a term spells the two alike."""
    finite = ((tree, word) for tree, word in uses if word.tag == "VERB" and tense_of(word, tree))
    verbs = {word.lemma for tree, word in finite if not lemmas_of(tree, word, "obj")}
    nouns = [(tree, word) for tree, word in uses if word.tag == "NOUN" and word.lemma in verbs]
    kinds = {word.lemma for tree, word in nouns if lemmas_of(tree, word, "cop", "det") >= {"be", "a"}}
    kinds |= {word.lemma for _, word in nouns if word.relation == "nsubj"}
    yield from ((use, "noun") for use in nouns if use[1].lemma in kinds)
    # Nor is an odd man or a whole cake a number.
    tests = [(tree, word) for tree, word in uses if word.tag == "ADJ" and word.lemma in NUMBER_PROPERTIES]
    hosts = (each for tree, word in tests for each in hosts_of(tree, word))
    if not any(each.tag == "NUM" or wordnet.is_ever(each.lemma, "number") for each in hosts):
        yield from ((use, "thing") for use in tests)


def _values(uses: list[Use]) -> Iterator[tuple[Use, str]]:
    """A thing has one weight, but "was 5 kg in May" and "is 9 kg" give two."""
    values = [((tree, word), time_of(word, tree)) for tree, word in uses if _is_value(tree, word)]
    timed = len({time for _, time in values} - {""}) > 1
    for use, time in values:
        when = [time] if timed and time in ("past", "future") else []
        if name := "-".join(filter(None, [*when, _settings(*use)])):
            yield use, name


def _is_value(tree: Tree, word: Token) -> bool:
    own = tree.children[word.id]
    if not (word.lemma in MEASURE_VERBS and word.tag == "VERB") and all(c.relation != "cop" for c in own):
        return False
    units = [word, *(c for c in own if c.relation == "obj" or c.relation.endswith(":unmarked"))]
    numerals = (c for unit in units for c in (unit, *tree.children[unit.id]) if c.id <= unit.id)
    counted = any(c.tag == "NUM" and (c.relation != "obl" or c is word) for c in numerals)
    graded = word.tag == "ADJ" and any(c.feature("Degree") == "Cmp" or c.lemma == "as" for c in (word, *own))
    placed = any(c.relation == "case" and c.lemma not in WORDS["of_the_value"] for c in own)
    return (counted or graded or word.tag == "SYM") and not placed and word.lemma != "one"


def _settings(tree: Tree, value: Token) -> str:
    """When, where or for whom. A parser may hang that on the unit, or on a name after "than"."""
    own = tree.children[value.id]
    hosts = [value, *(c for c in own if c.relation == "obj" or (c.relation == "obl" and c.tag != "NOUN"))]
    found = (word for host in hosts for word in tree.children[host.id] if word.relation in ("obl", "nmod"))
    return spelling_of(tree, [word for word in found if not markers_of(tree, word) & WORDS["of_the_value"]])


def _habits(uses: list[Use]) -> Iterator[tuple[Use, str]]:
    """ "Every morning in the holidays" is not every morning, and nor is "all day" every day."""
    for tree, time in (use for use in uses if use[1].head and _recurs(*use)):
        clause = tree.token(time.head)
        while clause.head and clause.relation.startswith(("obl", "nmod", "advmod")):
            clause = tree.token(clause.head)
        near = (word for head in (clause, time) for word in tree.children[head.id])
        bounds = [word for word in near if word.id not in (time.id, time.head) and _is_occasion(tree, word)]
        whole = time.feature("Number") == "Sing" and any(c.lemma == "all" for c in tree.children[time.id])
        if name := "whole" * whole + spelling_of(tree, bounds):
            yield (tree, time), name


def _is_occasion(tree: Tree, phrase: Token) -> bool:
    if phrase.relation == "advmod":
        return phrase.text.lower() in WORDS["where_or_when"]
    markers = lemmas_of(tree, phrase, "case")
    return phrase.relation.startswith(("obl", "advcl", "nmod")) and markers.isdisjoint(WORDS["of_the_deed"])


def _recurs(tree: Tree, word: Token) -> bool:
    """Whether a word says how often: "daily", "every day", "twice a day", "on Sundays"."""
    if word.text.lower() in WORDS["regularly"]:
        return word.relation == "advmod"
    if not word.relation.startswith(("obl", "nmod:unmarked", "obj")) or word.tag not in ("NOUN", "PROPN"):
        return False
    own = {child.text.lower() for child in tree.children[word.id]}
    rate = not own.isdisjoint(("a", "an")) and tree.token(word.head).tag != "VERB" and ":" in word.relation
    plural = word.text.endswith("s") and own in ({"on"}, {"at"})
    if not (rate or plural or own & {"every", "each", "all", "most", "per"}):
        return False
    return word.lemma == "time" or words.is_time(word.lemma.removesuffix("s"))


def _denials(uses: list[Use]) -> Iterator[tuple[Use, str]]:
    """ "Did not sign" is no denial of "signs", nor of "later signed"."""
    stated = [use for use in uses if _is_stated(*use)]
    for tree, word in (use for use in stated if _is_denied(*use)):
        own = tense_of(word, tree)
        for other, same in stated:
            if same.lemma == word.lemma and not _is_denied(other, same):
                theirs = tense_of(same, other)
                if _is_later(other, same) and not _is_later(tree, word):
                    yield (tree, word), "earlier"
                elif own and theirs and own[0] != theirs[0] and own[1] != theirs[1]:
                    yield (tree, word), own[0]


def _is_stated(tree: Tree, word: Token) -> bool:
    """Whether a predicate is said outright, and in no rule."""
    while word.relation in ("conj", "xcomp"):
        word = tree.token(word.head)
    ruled = any(token.lemma in ("if", "unless", "when", "all", "every", "no") for token in tree.tokens)
    return word.relation == "root" and bool(related(tree, word, "nsubj")) and not ruled


def _is_denied(tree: Tree, word: Token) -> bool:
    refused = word.relation == "xcomp" and signature_of(tree.token(word.head).lemma, "to").asserted is False
    return refused or any(c.text.lower() in NEGATIONS for c in tree.children[word.id])


def _is_later(tree: Tree, word: Token) -> bool:
    return any(c.text.lower() in WORDS["later"] for c in tree.children[word.id])
