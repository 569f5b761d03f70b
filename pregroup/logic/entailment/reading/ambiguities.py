"""Second readings that no parse shows. Each is a text's trees with marks. A proof must hold for it too."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from operator import contains

from pregroup.analysis.coreference import resolve
from pregroup.analysis.coreference.kinds import FITS, name_kind, noun_kind
from pregroup.analysis.coreference.pronouns import PRONOUNS
from pregroup.analysis.phrases.attitudes import NOUN_CONTEXTS
from pregroup.analysis.phrases.english import DETERMINERS, NAMING, NEGATIONS, QUANTIFIED_PRONOUNS
from pregroup.analysis.phrases.names import WORKS, mentions
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.places import NAMED_KINDS
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.reading import existence, qualifiers
from pregroup.logic.entailment.trees import (
    Use,
    changed,
    head_of,
    is_bare,
    is_definite,
    is_described,
    is_indefinite,
    lemmas_of,
    noted,
    open_heads,
    related,
)
from pregroup.syntax.tree import Token, Tree

PARTLY = "partly"
_GROUP = "Group"
_NAME = "[A-Z][a-z]+"
_TITLE = re.compile(rf"{_NAME}( {_NAME})*( (and|in|on|at|for|from|to|with)( the| an?)?( {_NAME})+)+")


def _with_other_antecedents(trees: list[Tree]) -> list[Tree]:
    """After "Tom met Bob", "he" may be either. No guess is "his" or a rule's "he", for its subject."""
    uses = ((at, word) for at, tree in enumerate(trees) for word in tree.tokens)
    pronouns = [(at, word) for at, word in uses if word.text.lower() in words.ANAPHORS]
    found, coreference = list(trees), resolve(trees if pronouns else [])
    for at, pronoun in pronouns:
        candidates = coreference.candidates(at, pronoun.id)
        # Translation gives it to the "something" of its own rule, however the resolver ranks that.
        own = (trees[at].token(each.token) for each in candidates if each.sentence == at)
        if any(word.relation == "nsubj" and _is_supposed(trees[at], word) for word in own):
            continue
        first, second, *_ = (*candidates, None, None)
        if not first or not second or first.sentence != second.sentence or pronoun.note("Antecedent"):
            continue
        tree = trees[first.sentence]
        nouns = [tree.token(each.token) for each in (first, second)]
        quantified = any(token.lemma in ("if", "all", "every", "each", "no", "any") for token in tree.tokens)
        owns = pronoun.relation == "nmod:poss" and first.sentence == at
        bound = (quantified or owns) and nouns[0].relation.startswith("nsubj")
        rivals = nouns[0].head == nouns[1].head and not (first.coordination or second.coordination)
        if rivals and not bound and _suits(pronoun, nouns[1]):
            antecedent = f"{second.sentence + 1}.{second.token}"
            found[at] = changed(found[at], [noted(pronoun, "Antecedent", antecedent)])
    return found


def _is_supposed(tree: Tree, subject: Token) -> bool:
    ruled = "if" in lemmas_of(tree, tree.token(subject.head), "mark")
    return subject.lemma in QUANTIFIED_PRONOUNS or (ruled and is_indefinite(tree, subject))


def _suits(pronoun: Token, noun: Token) -> bool:
    """A dog may be "she", but that is no rival to a woman."""
    kind = (name_kind(noun.text) or "name") if noun.tag == "PROPN" else noun_kind(noun.lemma)
    fit = FITS["plural" if noun.feature("Number") == "Plur" else kind]
    return bool(getattr(fit, PRONOUNS[pronoun.text.lower()]) > 0.6)


def _of_inner_noun(tree: Tree, word: Token) -> Iterator[Token]:
    """In "a French history teacher", it may be the history that is French."""
    # Nothing reaches past the "former" of "a rich former tennis coach".
    later = (c for c in tree.children[word.head] if word.relation == "amod" and word.id < c.id < word.head)
    inner = (c for c in takewhile(lambda c: c.lemma not in NOUN_CONTEXTS, later) if c.relation == "compound")
    if (noun := next(inner, None)) and _may_describe(word, noun, tree.token(word.head)):
        yield from (word._replace(head=noun.id), noun._replace(tag="NOUN"))


def _may_describe(adjective: Token, inner: Token, noun: Token) -> bool:
    """A blue baseball cap is blue, and so is a blue plastic bucket. A young tennis player is young."""
    word = adjective.text.lower()
    if word in NOUN_CONTEXTS or word in DETERMINERS or adjective.feature("Degree") in ("Cmp", "Sup"):
        return False
    if word in WORDS["of_the_living"]:
        return noun_kind(inner.lemma) != "thing"
    made = inner.lemma in WORDS["stuffs"] and noun_kind(noun.lemma) == "thing"
    return noun.tag == "NOUN" and not (made or (words.is_worn(noun.lemma) and words.is_colour(word)))


def _as_sorts(tree: Tree, word: Token, sorts: str = "Yes") -> Iterator[Token]:
    """Of "Greek and Roman poets", none need be both, and yet all may be."""
    plural = word.relation in ("amod", "compound") and tree.token(word.head).feature("Number") == "Plur"
    if plural and is_list(tree, word):
        yield noted(word, Mark.SORTS, sorts)


def is_list(tree: Tree, first: Token) -> bool:
    """Whether a word is the first of several that "and" joins."""
    others = (word for word in tree.children[first.id] if word.relation == "conj")
    joins = {word for other in others for word in lemmas_of(tree, other, "cc")}
    return bool(joins) and joins <= {"and", "&"}


def _of_name(tree: Tree, which: Token) -> Iterator[Token]:
    """In "a branch of Acme which makes cars", it may be Acme that does."""
    if which.text == "which" and which.head and (name := tree.tokens[which.id - 2]).tag == "PROPN":
        while name.relation.startswith("flat"):
            name = tree.token(name.head)
        if (clause := tree.token(which.head)).relation == "acl:relcl" and clause.head <= name.id:
            yield noted(clause._replace(head=name.id), Mark.LITERAL)


def _of_object(tree: Tree, phrase: Token) -> Iterator[Token]:
    """In "read about the war in Spain", the place may be the war's. Not so in "won the war in Spain"."""
    if phrase.relation != "obl" or WORDS["times_and_places"].isdisjoint(lemmas_of(tree, phrase, "case")):
        return
    verb = tree.token(phrase.head)
    for noun in (tree.token(at) for at in sorted(open_heads(tree, phrase)) if at > verb.id):
        markers = lemmas_of(tree, noun, "case")
        kinds = ("abstract-entity", "phenomenon") if markers else ("event",)
        event = markers <= WORDS["topical"] and wordnet.is_mainly(noun.lemma, *kinds)
        far = verb.lemma in WORDS["at_a_distance"] or "of" in markers
        topic = "about" in markers or (far and noun.head == verb.id)
        if noun.tag == "NOUN" and (topic or (event and verb.lemma not in WORDS["taking_part"])):
            yield phrase._replace(head=noun.id, relation="nmod")


def _as_title(tree: Tree, first: Token) -> Iterator[Token]:
    """ "War and Peace" and "Death in Venice" may each be one name, as may what is read or written."""
    before = tree.tokens[first.id - 2]
    if not first.text.istitle() or (first.id > 1 and before.text.istitle() and before.tag != "DET"):
        return
    if found := _TITLE.match(" ".join(token.text for token in tree.tokens[first.id - 1 :])):
        parts = found[0].split()
        common = [word for word in parts if word.istitle() and words.is_common_noun(word)]
        described = first.tag == "VERB" or wordnet.senses(parts[0].lower(), wordnet.ADJECTIVE)
        # The capital of a first word may be the sentence's.
        opens = parts[0] in common and parts[1] == "and" and common[1:]
        plain = opens if first.id == 1 else parts[0] in common or (common and described)
        governors = {before.lemma, head_of(tree, first).lemma}
        # People and works alike are seen and loved, so it takes common names to show that these are people.
        enjoyed = first.relation == "obj" and governors & WORDS["enjoying"] and parts[1] == "and"
        known = all(name_kind(w) or wordnet.is_mainly(w.lower(), "location", "language") for w in parts[::2])
        if plain or (enjoyed and not known) or (first.id > 1 and governors & (WORDS["of_works"] | WORKS)):
            yield noted(first, Mark.TITLE, str(len(parts)))


def _as_region(tree: Tree, name: Token) -> Iterator[Token]:
    """ "The northern town of Kent" may be in Kent, and "the port of Hamburg" in Hamburg."""
    noun = head_of(tree, name)
    described = noun.lemma in WORDS["town_parts"] or lemmas_of(tree, noun, "amod", "compound")
    if name.relation == "nmod" and noun.lemma in NAMED_KINDS and described:
        yield noted(name, Mark.LITERAL)


def _with_namesakes(trees: list[Tree]) -> list[Tree]:
    """After "Maria Lopez", "Lopez, her brother" may be another Lopez."""
    surnames = {word.text for tree in trees for word in tree.tokens if word.relation.startswith("flat")}

    def apart(tree: Tree, name: Token) -> Iterator[Token]:
        short = name.tag == "PROPN" and name.text in surnames and not name.note("Antecedent")
        # A parenthesis is not looked into, so a name there has no antecedent to lose.
        before = [word.text for word in tree.tokens[: name.id]] if short else []
        if short and is_described(tree, name) and before.count("(") == before.count(")"):
            yield noted(name, "Antecedent", "none")

    return _by_word(apart, trees)


def _as_one_name(tree: Tree, verb: Token) -> Iterator[Token]:
    """Whoever is "known as Tom or Jim" may be known as just one, if the speaker goes on or hedges."""
    if verb.lemma in NAMING and verb.feature("Voice") == "Pass":
        names = (name for first in tree.children[verb.id] for name in related(tree, first, "conj"))
        start = min((w.id for name in names for w in tree.children[name.id] if w.lemma == "or"), default=None)
        rest = (w for w in tree.tokens[start:] if start and head_of(tree, w).relation != "acl:relcl")
        if any(word.relation.startswith(("nsubj", "advmod")) or word.lemma == "but" for word in rest):
            yield noted(verb, Mark.WITHIN, "either")


def _as_place(tree: Tree, noun: Token) -> Iterator[Token]:
    """Whoever walks between two and three trees has no object."""
    between = "between" in (token.lemma for token in tree.tokens[noun.head : noun.id])
    if noun.relation == "obl" and between and tree.token(noun.head).lemma not in WORDS["counting"]:
        yield noted(noun, Mark.LITERAL)


def _as_idiom(tree: Tree, noun: Token) -> Iterator[Token]:
    """Whoever kicks the bucket may kick nothing."""
    if noun.relation in ("obj", "nsubj:pass"):
        verb, articles = tree.token(noun.head), lemmas_of(tree, noun, "det")
        links = ["-one's-"] if lemmas_of(tree, noun, "nmod:poss") else ["-the-"] * ("the" in articles)
        if any(wordnet.senses(verb.lemma + link + noun.text, wordnet.VERB) for link in links or ("-", "-a-")):
            yield from (noted(verb, Mark.WITHIN, noun.lemma), noted(noun, Mark.WITHIN, verb.lemma))


def _as_saying(tree: Tree, first: Token) -> Iterator[Token]:
    """Whoever breaks the ice, or is in hot water, may be near none."""
    for idiom in words.idioms().get(first.lemma.lower(), ()):
        run = tree.tokens[first.id - 1 :][: len(idiom)]
        spellings = ((t.lemma.lower(), t.text.lower(), "one's" * (t.relation == "nmod:poss")) for t in run)
        whole = len(run) == len(idiom) and run[-1].relation not in ("amod", "compound")
        if whole and all(map(contains, spellings, idiom)):
            content = (word for word in run if word.tag in ("VERB", "NOUN", "ADJ") or word is first)
            yield from (noted(word, Mark.WITHIN, "idiom") for word in content if word.tag != "DET")


def _as_present(tree: Tree, verb: Token) -> Iterator[Token]:
    """ "Infections spread" may be a rule, and no report."""
    bare = any(is_bare(tree, noun, "Plur") for noun in related(tree, verb, "nsubj"))
    once = any(words.is_time(n.lemma) or related(tree, n, "det") for n in related(tree, verb, "obj", "obl"))
    if bare and verb.text == verb.lemma and not once:
        yield verb._replace(features=verb.features.replace("Tense=Past", "Tense=Pres"))


def _as_free_choice(tree: Tree, noun: Token) -> Iterator[Token]:
    """With nothing to deny or doubt it, "detects any leak" is of every leak, and there may be none."""
    if noun in related(tree, tree.root, "obj", "obl") and "any" in lemmas_of(tree, noun, "det"):
        denied = any(word.text.lower() in WORDS["denying"] | NEGATIONS for word in tree.tokens[: noun.id])
        averse = tree.root.lemma in WORDS["aversions"] or "without" in lemmas_of(tree, noun, "case")
        free = not (denied or averse)
    else:
        # So is "allergic to peanuts", which is then not said of all nuts.
        governed = head_of(tree, noun).tag == "ADJ" and lemmas_of(tree, noun, "case") & {"to", "for"}
        free = bool(governed) and is_bare(tree, noun, "Plur")
    if free and not noun.note("Force"):
        yield from (noted(each, "Force", "all") for each in (noun, *related(tree, noun, "conj")))


def _as_group(tree: Tree, noun: Token) -> Iterator[Token]:
    """If the boys carried a piano, it need not be that each did."""
    if _may_be_group(tree, noun) and (verb := head_of(tree, noun)).lemma not in WORDS["singly"]:
        objects = (each for each in related(tree, verb, "obj") if each.feature("Number") == "Sing")
        if any(is_indefinite(tree, each) or words.is_solid(each) for each in objects):
            yield noted(noted(noun, _GROUP), "Force", "some")


def _may_be_group(tree: Tree, noun: Token) -> bool:
    if noun.relation != "nsubj" or noun.feature("Number") != "Plur" or not is_definite(tree, noun):
        return False
    apart = any(word.lemma in WORDS["distributive"] for word in tree.tokens)
    return not (apart or noun.note("Force") or lemmas_of(tree, noun, "nummod"))


def _grouped_alike(marked: list[Use], tree: Tree) -> Tree:
    """The boys who ate a pizza as a group also ate as one."""
    groups = {(noun.lemma, head_of(other, noun).lemma) for other, noun in marked}
    alike = (noun for noun in tree.tokens if (noun.lemma, head_of(tree, noun).lemma) in groups)
    return changed(tree, (noted(noun, "Force", "some") for noun in alike if _may_be_group(tree, noun)))


def _as_ambient(tree: Tree, it: Token) -> Iterator[Token]:
    """The "it" of "it is cold" or "it is a bad time to buy" may be nothing that was mentioned."""
    if it.text.lower() == "it" and it.relation in ("nsubj", "expl") and not it.note("Antecedent"):
        said = tree.token(it.head)
        infinitives = (c for c in related(tree, said, "acl") if lemmas_of(tree, c, "mark"))
        ranked = lemmas_of(tree, said, "det") == {"the"} and not words.is_time(said.lemma)
        ruled = any(token.lemma == "if" for token in tree.tokens)
        if (said.lemma in WORDS["ambient"] and not ruled) or (any(infinitives) and not ranked):
            yield noted(it, "Antecedent", "none")


def _as_pattern(tree: Tree, first: Token) -> Iterator[Token]:
    """What is black and white is not black."""
    listed = [first, *(word for word in tree.children[first.id] if word.relation == "conj")]
    plain = is_list(tree, first) and not any(lemmas_of(tree, word, "cop") for word in listed[1:])
    if plain and first.tag == "ADJ" and all(words.is_colour(word.lemma) for word in listed):
        yield from (noted(word, Mark.WITHIN, PARTLY) for word in listed)


def spreaders(trees: list[Tree]) -> Iterator[Callable[[Tree], Tree]]:
    """Changes that make in every sentence the marks that a reading has made in some."""
    for mark, alike in _ALIKE.items():
        if marked := [(tree, word) for tree in trees for word in tree.tokens if word.note(mark)]:
            yield partial(alike, marked)


def _as_mention(tree: Tree) -> Iterator[Token]:
    """Whoever types "big poodle" does not type "dog" or "poodle", and has no poodle."""
    for ids in mentions(tree):
        quoted = [w._replace(text=w.text.lower()) for w in map(tree.token, ids) if w.tag != "PUNCT"]
        name = f"“{' '.join(word.text for word in quoted)}”"
        yield from (word._replace(lemma=name) for word in quoted if word.tag in (*wordnet.TAGS, "PROPN"))


def _by_word(rule: Callable[[Tree, Token], Iterator[Token]], trees: list[Tree]) -> list[Tree]:
    return [changed(tree, (new for token in tree.tokens for new in rule(tree, token))) for tree in trees]


_ALIKE = {
    qualifiers.LIMITED: qualifiers.limited_alike,
    _GROUP: _grouped_alike,
    existence.UNREAL: existence.unreal_alike,
}
# By what is in doubt. A rule takes each word in turn, and gives the words that differ in the other reading.
_RULES: dict[str, Callable[[Tree, Token], Iterator[Token]]] = {
    "reading of “it”": _as_ambient,
    "reading of a plural": _as_group,
    "noun for an adjective": _of_inner_noun,
    "reading of “and” before a plural": _as_sorts,
    "reading of a list before a plural": partial(_as_sorts, sorts="No"),
    "noun for a relative clause": _of_name,
    "reading of “or” between names": _as_one_name,
    "reading of capitals": _as_title,
    "reading of “of” before a name": _as_region,
    "reading of “between”": _as_place,
    "reading of a verb with its object": _as_idiom,
    "reading of “any” or a bare plural": _as_free_choice,
    "reading of a source": qualifiers.as_hearsay,
}
# What a caption speaks of is there to be seen, so it has none of these.
UNSEEN = {
    "word for a time or a place": _of_object,
    "reading of a list of colours": _as_pattern,
    "tense": _as_present,
    "reading of an idiom": _as_saying,
    "reading of a figure of speech": qualifiers.as_figure,
    "reading of a limit": qualifiers.as_limit,
    "reading of what need not exist": existence.as_unreal,
}
READINGS: dict[str, Callable[[list[Tree]], list[Tree]]] = {
    "antecedent of a pronoun": _with_other_antecedents,
    "bearer of a surname": _with_namesakes,
    "reading of a quotation": lambda trees: [changed(tree, _as_mention(tree)) for tree in trees],
}
READINGS |= {doubt: partial(_by_word, rule) for doubt, rule in (_RULES | UNSEEN).items()}
