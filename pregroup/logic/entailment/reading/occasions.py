"""Whether a clause tells of something that happened or is in view. Without grounds, it may state a rule."""

from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.reading.tense import is_ongoing, is_timeless, time_of
from pregroup.logic.entailment.trees import first_conjunct, head_of, is_definite, lemmas_of, related, subtrees
from pregroup.syntax.tree import Token, Tree


def may_be_rule(tree: Tree, word: Token) -> bool:
    """Whether the clause of a word need never be fulfilled, as "the valve stops leaks" need not."""
    while word.head and is_timeless(tree, word) and not time_of(word, tree):
        word = head_of(tree, word)
    stated = word.tag == "VERB" or lemmas_of(tree, word, "cop")
    if not stated or word.lemma in ("be", "exist", "here") or not is_timeless(tree, word):
        return False
    first = first_conjunct(tree, word)
    return not any(_is_in_view(tree, each) for each in (first, *related(tree, first, "conj")))


def subjects_of(tree: Tree, said: Token) -> list[Token]:
    """Who or what does it, also in a passive, a list of verbs or a clause that describes a noun."""
    if agents := related(tree, said, "obl:agent"):
        return agents
    said = first_conjunct(tree, said)
    own = related(tree, said, "nsubj")
    if said.relation.startswith("acl") and all(each.feature("PronType") == "Rel" for each in own):
        return [head_of(tree, said)]
    return own or (subjects_of(tree, head_of(tree, said)) if said.head else [])


def _is_in_view(tree: Tree, said: Token) -> bool:
    """As in "a man sings" and "a ball rolls down the hill", and not in "a guilty party pays"."""
    subjects = subjects_of(tree, said)
    if not is_timeless(tree, said) or not subjects:
        return bool(subjects)
    new = all(_is_some(tree, each) for each in subjects)
    if not new or lemmas_of(tree, said, "aux") - {"be", "do", "have"} or _is_conditional(tree, said):
        return False
    field = wordnet.field_of(said.lemma) if said.tag == "VERB" else ""
    bodily = field in WORDS["bodily_fields"] or said.lemma in WORDS["whole_deeds"] | WORDS["states"]
    moves = bodily and related(tree, said, "obl", "advmod", "compound")
    placed = bool(moves or lemmas_of(tree, said, "case"))
    if not all(map(words.is_living, subjects)):
        return placed and all(map(words.is_tangible, subjects))
    plain = all(each.lemma in WORDS["no_roles"] | WORDS["groups"] for each in subjects)
    mood = said.lemma in WORDS["complement_optional"]
    # With no particular thing after its verb, "a furry dog sheds hair" tells what such dogs do.
    nouns = related(tree, said, "obj", "obl")
    shown = any(noun.tag != "NOUN" or related(tree, noun, "det", "nummod", "nmod") for noun in nouns)
    more = related(tree, said, "adv", "compound", "conj", "xcomp", "ccomp", "cop")
    usual = WORDS["size"] | WORDS["of_the_living"] if nouns else set()
    described = any(lemmas_of(tree, each, "amod") - usual for each in subjects)
    if described and not (shown or more or said.lemma in WORDS["poses"] | WORDS["activities"]):
        return False
    return placed or bodily or mood or (plain and field not in WORDS["state_fields"])


def _is_conditional(tree: Tree, said: Token) -> bool:
    """Whether a clause is of a habit, or its subject is picked out by anything but its looks."""
    own, subjects = subtrees(tree, [said]), subjects_of(tree, said)
    dressed = any(words.is_worn(w.lemma) or (w.lemma in WORDS["poses"] and is_ongoing(w, tree)) for w in own)
    traits = (word for each in subjects for word in related(tree, each, "amod", "acl"))
    seen = all(t.lemma in WORDS["looks"] or words.is_colour(t.lemma) or t.text.istitle() for t in traits)
    habit = any(word.lemma in WORDS["habits"] for word in own)
    return habit or not (dressed or (seen and not any(map(words.is_role, subjects))))


def _is_some(tree: Tree, noun: Token) -> bool:
    """Whether a subject brings in some particular things, as "a dog" and "two dogs" may."""
    counted = lemmas_of(tree, noun, "det", "amod") & {"a", "an", "some", "several", "another"}
    some = counted or related(tree, noun, "nummod") or noun.lemma in ("someone", "somebody")
    # A headline leaves out the "a" of "boy in a hat jumps", but "man eats meat" is of mankind.
    plain = noun.lemma in WORDS["no_roles"] and noun.feature("Number") == "Sing"
    some = some or (plain and tree.children[noun.id] and not related(tree, noun, "det"))
    return bool(some) and noun.tag != "PROPN" and not is_definite(tree, noun)
