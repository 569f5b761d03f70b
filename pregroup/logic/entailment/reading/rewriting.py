"""Changes to a whole reading, which give some constructions the force that they have in an argument."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pregroup.analysis.phrases.english import DEFINITE
from pregroup.analysis.phrases.scales import Scales
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.reading.classes import IN_SOME_RESPECT
from pregroup.logic.entailment.reading.tense import is_dated, time_of
from pregroup.logic.entailment.shapes import conjuncts, measure_of
from pregroup.logic.entailment.trees import head_of, kind_of, lemmas_of, related
from pregroup.logic.terms.contexts import HOLDS_IN, SOUGHT
from pregroup.logic.terms.expressions import Builtin, Constant, Lambda, Number, Term, Variable, join
from pregroup.logic.terms.ontology import TRUE, both, negate, reln, threshold
from pregroup.syntax.tree import Tree


def rewritten(term: Term, trees: Sequence[Tree], scales: Scales, claimed: bool) -> Term:
    tokens = [token for tree in trees for token in tree.tokens]
    lemmas = {token.lemma for token in tokens}
    if "than" not in lemmas and any(token.feature("Degree") == "Sup" for token in tokens):
        term = _without_ties(term)
    term = _in_some_respect(term, {adjective for tree in trees for adjective in _relative(tree)})
    term = _as_worded(term) if lemmas & WORDS["aversions"] else term
    term = _with_denials(_with_equatives(term, trees, scales))
    # An amount that may be shared gives nothing of each sharer, though it follows from each one's.
    for group in (group for tree in trees for group in _pooling(tree)):
        shared = HOLDS_IN(Constant(group), term)
        return join("or", term, shared) if claimed else shared
    return term


def _as_worded(term: Term) -> Term:
    """What is shunned may be neither widened nor narrowed: a second context has its denial."""
    if term.parts[:2] == (HOLDS_IN, Constant(SOUGHT)):
        return both(term, HOLDS_IN(Constant("shunned"), negate(term.parts[2])))
    return term.map(_as_worded)


def _pooling(tree: Tree) -> Iterator[str]:
    """A context for "Ann and Bob paid 50 dollars", which may be each one's amount or their sum."""
    verb, children = tree.root, tree.children
    own = children[verb.id]
    if not WORDS["distributive"].isdisjoint(token.lemma for token in tree.tokens):
        return
    amounts = [word for noun in own if noun.relation == "obj" for word in (noun, *children[noun.id])]
    counted = any(word.tag == "NUM" and word.lemma not in ("one", "1") for word in amounts)
    deeds = {verb.lemma, *(word.lemma for word in own if word.tag == "ADV")}
    sharers = related(tree, verb, "nsubj") if counted or deeds & WORDS["collectives"] else []
    for noun in (noun for noun in sharers if noun.feature("Number") == "Plur" and noun.tag == "NOUN"):
        determiners = lemmas_of(tree, noun, "det", "nummod")
        # "Spiders have eight legs" is said of each, and "tigers are rare" of none.
        if determiners & DEFINITE or (not determiners and verb.tag == "ADJ"):
            yield "together"
    sharers += [word for word in own if word.relation == "obj" and verb.lemma in ("merge", "mix", "combine")]
    # So may 200 workers be shared "in France and Spain".
    phrases = (word for head in (verb, *amounts) for word in children[head.id])
    sharers += [word for word in phrases if counted and word.relation in ("obl", "nmod")]
    for first in sharers:
        others = related(tree, first, "conj")
        if any("and" in lemmas_of(tree, other, "cc") for other in others):
            yield "-".join(["among", *sorted(word.lemma.lower() for word in (first, *others))])


def _relative(tree: Tree) -> Iterator[str]:
    """The adjectives that hold only in some respect: "extinct in Britain", "old enough"."""
    adverbs = (word for word in tree.tokens if word.lemma in ("enough", "mostly"))
    yield from (head.lemma for word in adverbs if (head := head_of(tree, word)).tag == "ADJ")
    for word in (token for token in tree.tokens if token.tag == "ADJ"):
        noun = tree.token(word.head) if word.relation == "amod" else word
        later = [each for each in tree.children[noun.id] if each.id > noun.id]
        # "Quick to anger", "a hard nut to find", "the main suspect in the case".
        clauses = (each for each in later if each.relation in ("advcl", "acl") and each.tag == "VERB")
        aimed = any("to" in lemmas_of(tree, each, "mark") for each in clauses)
        aimed = aimed and (noun is word or word.lemma in WORDS["ease"]) and not word.feature("NumType")
        limited = word.lemma in WORDS["singling"] and any(kind_of(each) in ("acl", "nmod") for each in later)
        if limited or (aimed and word.lemma not in WORDS["complement_optional"]):
            yield word.lemma
    for marker in (token for token in tree.tokens if token.relation == "case" and token.head):
        noun = tree.token(marker.head)
        if noun.relation == "obl" and noun.lemma != "all" and (word := tree.token(noun.head)).tag == "ADJ":
            # "A dog, which is brown, in a pond".
            apart = word.relation == "acl:relcl" and tree.tokens[marker.id - 2].text == ","
            needed = f"{word.lemma}_{marker.lemma}" in WORDS["complement_needed"]
            optional = word.lemma in WORDS["complement_optional"] and not needed
            # What was so on Monday, or for a week, was so.
            if not (optional or apart or (is_dated(noun) and time_of(word, tree) == "past")):
                yield word.lemma


def _in_some_respect(term: Term, adjectives: set[str]) -> Term:
    if isinstance(term, Constant) and term.name in adjectives:
        return Constant(term.name + IN_SOME_RESPECT)
    return term.map(lambda part: _in_some_respect(part, adjectives))


def _without_ties(term: Term) -> Term:
    """The tallest student is taller than any other."""
    match term.parts:
        case (Builtin("count=") as count, Number(0) as none, rivals, Lambda(rival, beats)):
            (measure, sign, bound), *sizes = threshold(beats) or (("", "", TRUE), TRUE, TRUE)
            winner, other = map(measure_of, sizes)
            if measure == "ratio′" and sign in "<>" and winner and other and other[1] == Variable(rival):
                level = Builtin("ratio′≥" if sign == ">" else "ratio′≤")(bound, *sizes)
                term = count(none, rivals, Lambda(rival, both(reln("different", other[1], winner[1]), level)))
    return term.map(_without_ties)


def _with_equatives(term: Term, trees: Sequence[Tree], scales: Scales) -> Term:
    """ "As tall as" is at least as tall as, unless it is "exactly as tall as"."""
    tests = {}
    for tokens in (tree.tokens for tree in trees):
        for at, token in enumerate(tokens[1:], 1):
            if tokens[at - 1].text.lower() == "as" and tokens[at - 2].text.lower() not in WORDS["exact"]:
                measure, polarity = scales.get(token.lemma.lower(), (token.lemma.lower(), 1))
                tests[measure] = Builtin("ratio′≥" if polarity > 0 else "ratio′≤")

    def loosened(part: Term) -> Term:
        match part.parts:
            case (Builtin("ratio′="), Number(1) as one, standard, own):
                measured = measure_of(standard), measure_of(own)
                if measured[0] and measured[1] and measured[0][0] == measured[1][0] in tests:
                    return tests[measured[0][0]](one, standard, own)
        return part.map(loosened)

    return loosened(term) if tests else term


def _with_denials(term: Term) -> Term:
    """What is refused, avoided or done without is denied in its context too, so a narrower claim follows."""
    members = list(conjuncts(term))
    for at, (attitude, outcome) in enumerate(pairwise(members)):
        match attitude.parts:
            case (Builtin("some") as some, said, Lambda(name, body)) if body.parts[:1] == (HOLDS_IN,):
                if outcome == negate(body.parts[2]):
                    members[at] = some(said, Lambda(name, HOLDS_IN(body.parts[1], outcome)))
                    term = both(*members)
    return term.map(_with_denials)
