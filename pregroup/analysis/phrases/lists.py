"""What a list means: which of its items a thing is, and which words are items at all."""

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import PLAIN, Degree, Mark, plain
from pregroup.analysis.phrases.places import is_first_name, is_person
from pregroup.analysis.phrases.spans import everywhere


def _members(names: Node, noun: Node) -> None:
    """In "her sons, Bob and Tom" a son is one or the other, and so in "the sons of Ann and Bob"."""
    definite = noun.find("nmod:poss") or noun.find("det", among={"the"})
    mark = names.token.note(Mark.SORTS)
    sorts = mark == "Yes" if mark else _names_sorts(names)
    listed = sorts or names.kind == "appos" or (names.kind == "nmod" and definite and names.tag == "PROPN")
    listed = listed and names.preposition not in english.EXEMPLIFYING | {"between"}
    stressed = names.find("advmod", among=english.STRESSES)
    if listed and noun.plural and not (noun.whole or stressed) and (others := names.find("conj")):
        _disjoin(others)
        noun.quantity = noun.quantity or (None if definite or sorts else plain(english.THE))


def _names_sorts(first: Node) -> bool:
    """Not each of "civil, military and sacred buildings" is all three, nor of "Greek and Roman gods" both."""
    words = [first, *first.find("conj")]
    if first.kind not in ("amod", "compound") or any(each.find("cc", among={"but"}) for each in words):
        return False
    # Nor are "precancerous and cancerous lesions", or "corporate and government customers".
    opposites = {prefix + word.word for word in words for prefix in english.CONTRASTING}
    contrasted = any(word.word in opposites for word in words)
    mixed = first.kind == "amod" and (len(words) > 2 or words[-1].tag == "NOUN")
    return contrasted or mixed or all(map(_names_sort, words))


def _names_sort(word: Node) -> bool:
    listed = word.word in english.SORTS | english.POSITIONS
    # The capital of "Young and Irish poets" is the sentence's.
    named = word.token.text[0].isupper() and (word.id > 1 or word.tag == "PROPN")
    return listed or named or (word.tag == "ADJ" and word.word.endswith(tuple(english.CLASSIFYING)))


def _roll(names: Node, head: Node) -> None:
    """Nor, in "the winners were Ann and Bob", is each winner both."""
    plural = any(noun.tag == "NOUN" and noun.plural and not noun.find("conj") for noun in names.find("nsubj"))
    if plural and names.tag == "PROPN" and names.find("cop") and not names.find("case"):
        _disjoin(names.find("conj", where=lambda name: name.tag == "PROPN" and not name.find("cop", "case")))
    # Nor is each of "the main crops" both wheat and barley.
    things = names.find("nsubj", where=lambda noun: noun.is_definite and noun_kind(noun.lemma) == "thing")
    nouns = [names, *names.find("conj")]
    bare = all(n.tag == "NOUN" and not (n.plural or n.quantity or n.find("det", "case")) for n in nouns)
    if plural and things and bare and names.find("cop") and not any(n.find("cop") for n in nouns[1:]):
        _disjoin(nouns[1:])


def _disjoin(conjuncts: list[Node]) -> None:
    for each in conjuncts:
        each.conjunct = each.conjunct._replace(kind="and" if each.conjunct.denial else "or")


def _relisted(item: Node, noun: Node) -> None:
    """A parser takes the second of "a school, a church and a shop" for another name of the first."""
    if item.kind != "appos" or noun.tag != "NOUN" or noun.plural:
        return
    later = noun.find("conj", where=lambda other: other.id > item.id and other.find("cc"))
    if later and item.tag == "NOUN" and item.find("det", among=english.INDEFINITE) and not noun.is_definite:
        item.relation, item.conjunct = "conj", later[0].conjunct._replace(word=item.id, denial=0)
    elif item.tag == "PROPN" and not item.set_off and not (noun.find("cop") or noun.find("conj")):
        # In "the club Arsenal and the national team", only Arsenal is the club.
        for other in item.find("conj", where=lambda each: each.conjunct.kind == "and" and each.find("det")):
            other.attach(noun)


def _called(name: Node, verb: Node) -> None:
    """What is "known as Mumbai or Bombay" is known as each. Not so if "every child" is called Tom or Sue."""
    named = name.kind == "xcomp" or (name.kind == "obl" and name.preposition == "as")
    if not (named and verb.passive and verb.lemma.partition("-")[0] in english.NAMING and verb.head):
        return
    bearers = [verb.head] if verb.kind == "acl" else verb.find("nsubj") or verb.head.find("nsubj")
    one = any((noun.is_definite or verb.set_off) and not (noun.plural or noun.quantity) for noun in bearers)
    modal = verb.find("aux", where=lambda aux: aux.lemma not in ("be", "have"))
    # One who is simply "called Tom or Tim" has one name, and the speaker is unsure of it.
    renamed = any(word.word in english.RENAMING for word in (*verb.children, *verb.parts))
    several = verb.lemma == "know" or verb.set_off or renamed
    if one and several and not (modal or verb.find("mark") or verb.find("advmod", among=english.NEGATIONS)):
        name.conjoin()


def _alias(other: Node, noun: Node) -> None:
    """ "Mumbai, or Bombay, is a city" gives another name, and no alternative."""
    clause = noun.head
    if other.set_off and other.conjunct.kind == "or" and noun.kind == "nsubj" and clause:
        defined = clause.tag == "NOUN" and clause.find("cop") and not clause.find("aux", "case")
        hedged = other.find("advmod") or noun.find("cc") or noun.quantity or is_first_name(other)
        if defined and noun.find("conj") == [other] and not hedged:
            other.absorb_spent(other.find("cc"))
            other.relation, other.conjunct, noun.conjunct = "appos", PLAIN, PLAIN


def _either_sex(second: Node, first: Node) -> None:
    """ "He or she" is one pronoun, if all that it could be is one phrase of either sex, such as "a child"."""
    if f"{first.word} {second.word}" in ("he she", "him her", "his her") and second.conjunct.kind == "or":
        *_, top = second.ancestors()
        earlier = (word for word in top.descendants() if word.id < first.id)
        people = [word for word in earlier if is_person(word) or (word.tag == "PROPN" and not word.dated)]
        sexed = any(word.tag == "PROPN" or noun_kind(word.lemma) in ("male", "female") for word in people)
        if len(people) == 1 and not (sexed or people[0].is_definite):
            first.absorb_spent(second.descendants())


def _than_both(word: Node, head: Node) -> None:
    """To be taller than Ann or Bob is to be taller than both. In "taller and heavier than", both compare."""
    if word.degree and (standard := word.degree.standard):
        standard.conjoin()
        for other in word.find("conj", where=lambda other: other.tag == word.tag and other.id < standard.id):
            other.absorb(grades := other.find("advmod", among=english.MORE))
            own = english.MORE[grades[0].word] if grades else ">" if other.word != other.lemma else ""
            other.degree = other.degree or (Degree(own, standard=standard) if own else word.degree)


def _second_rank(word: Node, other: Node) -> None:
    """In "the largest and oldest town" and "the largest walled town", each superlative ranks towns."""
    ranks = word.tag != "ADV" and word.degree and word.degree.place
    follows = other.tag == "VERB" and word.id < other.id
    beside = word.kind == "conj" and word.conjunct.kind == "and" and word.tag == "ADJ"
    ranks = ranks or (beside and other.degree and other.degree.place)
    if ranks and other.kind == "amod" and other.head and (word.kind == "conj" or follows):
        word.take("cc")
        word.understood = None
        word.attach(other.head, "amod")


def _excluded(item: Node, first: Node) -> None:
    """What is "rather than maps and charts" is neither."""
    if item.kind == "conj" and first.conjunct.denial and first.find("cc", among=("rather", "instead")):
        item.conjunct = item.conjunct._replace(kind="and", denial=first.conjunct.denial)


def _one(word: Node, first: Node) -> None:
    """ "A red car and a blue one"."""
    if word.lemma == "one" and word.kind == "conj" and first.tag == "NOUN" and word.find("det", "amod"):
        word.lemma, word.tag, word.value = first.lemma, "NOUN", None


RULES = everywhere(_members, _roll, _relisted, _called, _alias, _either_sex, _than_both, _second_rank, _one)
RULES += everywhere(_excluded)
