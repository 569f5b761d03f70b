"""Modifiers that are not what, or not where, a tree says that they are."""

from fractions import Fraction

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.amounts import is_predicate
from pregroup.analysis.phrases.attitudes import VERIDICAL_ADVERBS
from pregroup.analysis.phrases.hedges import HEDGE
from pregroup.analysis.phrases.nodes import Node, give_preposition
from pregroup.analysis.phrases.phrase import UntreatedError, counting, plain
from pregroup.analysis.phrases.spans import everywhere

_HARMLESS = VERIDICAL_ADVERBS | english.CONNECTIVES | english.STRESSES | english.NEGATIONS
_HARMLESS |= english.CORRELATIVES | set(english.REPETITIONS)


def _existence(noun: Node, verb: Node) -> None:
    """After "there are", "few" is a small count, and a participle and what follows it describe the noun."""
    if verb.lemma == "be" and verb.find("expl") and noun.kind == "nsubj":
        if noun.quantity == plain(english.FEW):
            noun.quantity = plain(*counting("<", Fraction(3)))
        for clause in verb.find("acl", "advcl", "xcomp", "ccomp", where=lambda child: child.id > noun.id):
            if clause.tag == "VERB" and not clause.find("nsubj", "mark", "aux"):
                clause.attach(noun, "acl")
        for clause in noun.find("acl", where=lambda child: child.tag == "VERB" and not child.set_off)[-1:]:
            for word in verb.find("obl"):
                word.attach(clause if word.id > clause.id else verb)


def _attributive(word: Node, noun: Node) -> None:
    if word.kind == "amod" and word.word in english.ATTRIBUTIVES and word.is_leaf():
        word.lemma, word.tag, word.understood = word.word, "ADJ", None


def _sort(owners: Node, noun: Node) -> None:
    """ "A children's book" is a sort of book, which no children need own. So is "the men's final"."""
    if owners.relation == "nmod:poss" and owners.word in english.SORTAL_OWNERS and not owners.quantity:
        sporting = noun.lemma in english.CONTESTS or (owners.token.text.istitle() and owners.id > 1)
        for article in owners.find("det", where=lambda det: sporting or det.word in english.INDEFINITE):
            article.attach(noun)
        if len(owners.children) == 1 and (sporting or noun.find("det")):
            owners.absorb_spent(owners.find("case"))
            owners.lemma, owners.relation = f"{owners.word}'s", "compound"


def _qualified(adverb: Node, noun: Node) -> None:
    """ "Shortly after" and "allegedly by" are each one preposition, but "mainly by" hedges the verb."""
    markers, words = noun.find("case", where=lambda word: word.id == adverb.id + 1), adverb.descendants()
    if not markers or adverb.kind != "advmod" or noun.find("cop") or markers[0].word == "between":
        return
    ungraded = all(word.tag == "ADV" and word.word == word.token.lemma and not word.parts for word in words)
    if noun.kind == "obl" and noun.head and adverb.word in english.EXTENTS and adverb.is_leaf():
        adverb.attach(noun.head, HEDGE)
    elif (ungraded and adverb.word not in _HARMLESS) or (adverb.word in english.SOON and adverb.is_leaf()):
        markers[0].spell(words)
        noun.relation = noun.relation.removesuffix(":agent")


def _inexact(word: Node, noun: Node) -> None:
    """Neither "close to 50 dogs", "less than Rs 500" nor "$7 more than Bob" is just so much."""
    measured = noun.degree and noun.degree.unit and noun.tag == "NOUN"
    named = noun.tag in ("SYM", "PROPN") and noun.find("nummod")
    if (measured or named or (noun.quantity and noun.quantity.amount)) and not is_predicate(noun):
        before = word.kind == "advmod" and word.descendants()[-1].id + 1 == min(noun.words)
        after = measured and word.word in english.MORE and word.id == max(noun.words) + 1
        if after or (before and word.word not in _HARMLESS):
            raise UntreatedError("a qualified number", word)


def _stranded(preposition: Node, verb: Node) -> None:
    """Who "is referred to as a poet" is the object of one verb, `refer-to`."""
    if verb.passive and preposition.tag == "ADP" and preposition.id == verb.id + 1 and preposition.is_leaf():
        verb.spell([preposition] if preposition.kind == "obl" and not verb.find("conj") else [])


def _no_agent(noun: Node, verb: Node) -> None:
    """Nothing is "sorted by year" by a year, or "known by the name" by a name."""
    bare = noun.tag == "NOUN" and not (noun.plural or noun.find("det", "nmod:poss"))
    bare = bare and noun.word not in english.COLLECTIVES
    named = noun.lemma.endswith(("name", "nym")) and verb.lemma.partition("-")[0] in english.NAMING
    if noun.relation == "obl:agent" and ((bare and verb.lemma in english.SORTING) or named or noun.dated):
        noun.relation = "obl"


def _emphatic(word: Node, head: Node) -> None:
    if word.word.endswith(("self", "selves")) and word.tag == "PRON" and word.relation.endswith(":unmarked"):
        word.detach().spend()


def _descriptor(noun: Node, name: Node) -> None:
    if noun.kind == "compound" and noun.tag == "NOUN" and name.tag == "PROPN" and noun.token.text.islower():
        noun.relation = "nmod:desc" if noun.id < name.id else noun.relation


def _ungraded(adverb: Node, head: Node) -> None:
    """ "Later" and the "best" of "best known" compare with nothing."""
    degree = adverb.degree
    graded = adverb.tag != "ADV" and adverb.word not in english.POSITIONS
    if not degree or graded or degree.standard or degree.unit or adverb.find("obl", "advcl"):
        return
    if not degree.place or adverb.id < head.id:
        adverb.absorb(adverb.find("advmod", among=english.MARGINS, where=Node.is_leaf))
        words = [adverb, *(part for part in adverb.parts if part.word not in english.MARGINS)]
        adverb.lemma = "-".join(word.word for word in sorted(words, key=lambda word: word.id))
        adverb.degree = None
        adverb.spend(itself=False)


def _connective(word: Node, head: Node) -> None:
    if word.word == "respectively":
        raise UntreatedError("a pairing of two lists", word)
    excess = word.word == "too" and word.id < head.id
    idle = word.word in english.CONNECTIVES or (word.word in english.MARGINS and head.degree)
    stressed = head.tag in ("NOUN", "PROPN", "PRON") and word.id < head.id and not head.find("cop")
    idle = idle or (word.word in english.STRESSES and stressed)
    if idle and word.kind == "advmod" and word.is_leaf() and not excess:
        head.absorb_spent([word])
        if word.word in english.STRESSES and head.kind == "appos" and not head.find("case"):
            # "Most countries, especially those in Asia" includes those, and is not confined to them.
            head.relation = "nmod"
            give_preposition(head, "include")
    elif word.kind == "obl" and word.id < head.id:
        idle = "_".join(each.word for each in word.descendants()) in english.CONNECTIVE_PHRASES
        head.absorb_spent(word.descendants() if idle else [])


def _epithet(noun: Node, clause: Node) -> None:
    """In "A Democrat, she served twice", it is the subject that is one."""
    if noun.kind in ("nsubj", "obj", "conj") or noun_kind(noun.lemma) in ("thing", "group"):
        return
    # In "A dog at his heels, he left", the noun is the subject of what follows it.
    if noun.find("acl", "nmod", "obl", where=lambda each: each.preposition != "of" and each.tag != "PROPN"):
        return
    article = noun.find("det", where=lambda det: det.id == 1 and det.word in english.INDEFINITE)
    if article and not noun.find("case", "mark", "cop", "nsubj"):
        for subject in clause.find("nsubj", where=lambda each: each.is_definite and not each.plural):
            noun.understood = None
            noun.attach(subject, "appos")


_OF_NOUNS = everywhere(_existence, _attributive, _sort, _emphatic, _descriptor, _epithet)
RULES = _OF_NOUNS + everywhere(_qualified, _inexact, _stranded, _no_agent, _ungraded, _connective)
