"""Words that change a quantity from afar, and nouns that get one from what is around them."""

from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.amounts import is_predicate
from pregroup.analysis.phrases.nodes import Node, annotate, deny
from pregroup.analysis.phrases.phrase import PLAIN, UntreatedError, plain, so_many
from pregroup.analysis.phrases.quantities import counts_events
from pregroup.analysis.phrases.scales import UNITS
from pregroup.analysis.phrases.spans import everywhere


def _floating(word: Node, head: Node) -> None:
    """ "The poets each write", and "wrote two books each". A subject with a quantity distributes anyway."""
    if word.word not in english.FLOATING or not word.is_leaf() or word.quantity:
        return
    several = head.find("nsubj", where=lambda subject: subject.plural or subject.find("conj"))
    if word.word == "both" and head.find("conj") and not several:
        return
    late = word.kind == "det" and word.id > head.id
    if not (late or word.kind in ("advmod", "appos", "dep") or word.relation.endswith(":unmarked")):
        return
    clause = next((node for node in word.ancestors() if node.find("nsubj") or node.understood), None)
    for subject in clause.find("nsubj") if clause else ():
        if subject.id < word.id:
            # "Did not all leave" is that not all left.
            between = range(subject.id + 1, word.id)
            denials = [each for each in head.find("advmod", among=("not", "n't")) if each.id in between]
            subject.absorb_spent([word, *denials])
            if not (subject.quantity or subject.refers or subject.find("conj")):
                subject.quantity = plain(english.ALL)._replace(negated=bool(denials))
            elif denials:
                raise UntreatedError(f"a negation of {word.word!r}", word)
    if clause and word.head and word.word != "all":
        word.detach().spend()


def _times(word: Node, verb: Node) -> None:
    """ "Three times" is an adverb, like "twice"."""
    if word.word == "times" and word.kind in ("obj", "obl") and word.quantity and counts_events(word):
        rated = all(child.word.startswith("per-") for child in word.children)
        if rated and word.quantity.kind == "plain" and not word.quantity.negated:
            word.relation = "advmod"


def _focus(node: Node, verb: Node) -> None:
    """ "Only likes Bob" is read as "likes only Bob"."""
    if node.word == "only" and node.is_leaf() and verb.tag == "VERB" and node.id == verb.id - 1:
        for noun in verb.find("obj", where=lambda child: child.id > verb.id and not child.find("conj"))[:1]:
            if (noun.quantity and noun.quantity.amount) or (noun.degree and noun.degree.unit):
                noun.absorb([node])
            elif not noun.quantity:
                node.attach(noun)


def _merely(word: Node, noun: Node) -> None:
    """ "For only a week" and "there is only one way" say that it is little, and exclude nothing else."""
    if word.word == "only" and word.is_leaf() and not word.degree and noun.tag == "NOUN" and noun.head:
        indefinite = noun.find("case") and noun.find("det", among=english.INDEFINITE)
        if indefinite or noun.head.find("expl"):
            noun.absorb_spent([word])


def _per(noun: Node, head: Node) -> None:
    """ "One driver per car" is one for each car."""
    counted = (head.quantity or head.degree) and head.lemma not in UNITS
    if counted and not noun.quantity and noun.preposition == "per":
        noun.quantity = plain(english.ALL)


def _paired_off(whole: Node, part: Node) -> None:
    """Each of "the ends of the hooks" is the end of some hook."""
    plurals = all(noun.tag == "NOUN" and noun.plural for noun in (whole, part)) and whole.preposition == "of"
    if plurals and whole.is_definite and not whole.quantity and not whole.find("conj"):
        whole.quantity = plain(english.SOME)


def _share(share: Node, head: Node) -> None:
    """ "Women are 60% of the students" is that 60% of the students are women."""
    parts = share.quantity and share.quantity.kind == "share" and share.find("cop") and not share.find("case")
    modal = share.find("aux", where=lambda aux: aux.lemma != "have")
    mixed = share.find("conj", where=lambda other: not other.quantity or other.find("cop"))
    subjects = share.find("nsubj", where=lambda noun: share.plural or (noun.plural and noun.tag == "NOUN"))
    for subject in subjects if parts else ():
        denied = share.find("advmod", among=english.NEGATIONS)
        if subject.tag == "PRON" or subject.quantity or subject.find("conj") or modal or mixed or denied:
            raise UntreatedError("a share that its subject makes up", share)
        subject.attach(head, share.relation)
        for word in share.find("cop", "aux", "advmod", "obl", "advcl", "mark", "cc", "parataxis"):
            word.attach(subject)
        share.attach(subject, "nsubj")
        if share.conjunct is not PLAIN and subject.kind == "conj":
            subject.conjunct, share.conjunct = share.conjunct, PLAIN


def _recounted(number: Node, verb: Node) -> None:
    """In "spiders have eight legs, and insects have six", it is legs that are counted."""
    if number.value is None or number.dated or number.kind not in ("nsubj", "obj") or not number.is_leaf():
        return
    earlier = verb.head.find(number.kind) if verb.head and verb.kind in ("conj", "advcl", "parataxis") else []
    for noun in (noun for noun in earlier if noun.tag == "NOUN" and noun.id < number.id):
        measure = noun.degree if noun.degree and noun.degree.unit else None
        if measure or (noun.quantity and noun.quantity.amount):
            comparison = number.quantity.comparison if number.quantity else "="
            number.degree = measure and measure._replace(comparison=comparison, amount=number.value)
            number.quantity = None if measure else so_many(comparison, number.value)
            number.token = number.token._replace(text=noun.token.text, features=noun.token.features)
            number.lemma, number.tag, number.value = noun.lemma, "NOUN", None
            return


def _some_others(word: Node, verb: Node) -> None:
    """In "some drugs work and some do not", the second are drugs, but not those that work."""
    if word.word == "some" and word.kind == "nsubj" and word.is_leaf() and verb.kind == "conj" and verb.head:
        for noun in verb.head.find("nsubj", where=lambda noun: noun.quantity == plain(english.SOME)):
            word.token = word.token._replace(text=noun.token.text, features=noun.token.features)
            word.lemma, word.tag, word.quantity = noun.lemma, noun.tag, noun.quantity


def _several(noun: Node, head: Node) -> None:
    """In "Ann and Bob are two doctors", the number is said of neither."""
    quantity = noun.quantity if noun.value is None and noun.tag != "PRON" else None
    if quantity and quantity.kind == "plain" and is_predicate(noun):
        one = quantity.amount == 1 and quantity.comparison == "="
        if not one and quantity.quantifiers[0] not in (english.SOME, english.NONE, english.ALL):
            annotate(noun, " ".join(part.token.text for part in sorted(noun.parts, key=lambda part: part.id)))
            noun.spend(itself=False)
            noun.quantity = None


def _apportioned(number: Node, noun: Node) -> None:
    """In "two men, one in blue", the one is only a part of what it stands beside."""
    if number.kind == "appos" and number.tag == "NUM" and number.word.isalpha() and noun.plural:
        raise UntreatedError("a part of a plural, in apposition", number)


def _unsought(noun: Node, verb: Node) -> None:
    """ "No help was sought by a man" denies a search, which holds the help and not the man."""
    if noun.quantity == plain(english.NONE) and noun.kind == "nsubj" and verb.lemma in english.SEEKING:
        operators = verb.find("aux", "advmod", "conj", where=lambda word: word.lemma not in ("be", "have"))
        agents = verb.find("obl:agent", where=lambda by: not (by.quantity or by.find("conj")))
        if agents and not (operators or noun.find("conj", "nmod:except")):
            noun.quantity = plain(english.SOME)
            deny(verb)


def _people(name: Node, head: Node) -> None:
    """A treebank keeps a name's plural in its lemma, but each Italian is one. The Balkans are one thing."""
    people = name.tag == "PROPN" and name.lemma.endswith("ans") and name.plural and not name.whole
    if people and (name.quantity or not name.find("det", among={"the"})):
        name.lemma = name.lemma[:-1]


_MOVING = everywhere(_floating, _times, _focus, _merely, _share, _several, _unsought)
RULES = _MOVING + everywhere(_per, _paired_off, _recounted, _some_others, _apportioned, _people)
