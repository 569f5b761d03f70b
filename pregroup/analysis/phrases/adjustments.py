"""Words that change a quantity or a degree from afar, moved to it once those have been found."""

from fractions import Fraction

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.cursor import Cursor
from pregroup.analysis.phrases.hedges import HEDGE
from pregroup.analysis.phrases.nodes import Node, give_preposition
from pregroup.analysis.phrases.phrase import PLAIN, Mark, Quantity, UntreatedError, counting, plain
from pregroup.analysis.phrases.places import is_first_name, is_person
from pregroup.analysis.phrases.scales import UNITS

# Such adjectives name sorts: "northern and southern borders", "daily and weekly charts".
_CLASSIFYING = ("al", "ic", "ary", "ive", "ern", "ly", "an", "ar", "ese", "ory")
_CONTRASTING = ("un", "in", "im", "il", "ir", "dis", "non", "non-", "pre", "post", "anti", "inter", "sub")


def adjust(words: list[Node]) -> None:
    """Try each rule on each word and its head. No rule counts on another's having run."""
    # This one reads the "also" that another absorbs.
    for node in words:
        if node.head:
            _called(node, node.head)
    for at, node in enumerate(words):
        if node.head:
            _repetitions(words, at, node.head)
        for rule in _RULES:
            if node.head:
                rule(node, node.head)


def _floating(word: Node, head: Node) -> None:
    """ "The poets each write", and "wrote two books each". A subject with a quantity distributes anyway."""
    if word.word not in ("all", "each", "both", "apiece") or not word.is_leaf() or word.quantity:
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


def _members(names: Node, noun: Node) -> None:
    """In "her sons, Bob and Tom" a son is one or the other, and so in "the sons of Ann and Bob"."""
    definite = noun.find("nmod:poss") or noun.find("det", among={"the"})
    mark = names.token.note(Mark.SORTS)
    sorts = mark == "Yes" if mark else _names_sorts(names)
    listed = sorts or names.kind == "appos" or (names.kind == "nmod" and definite and names.tag == "PROPN")
    listed = listed and names.preposition not in ("include", "including", "such-as", "like", "between")
    if listed and noun.plural and not noun.whole and (others := names.find("conj")):
        _disjoin(others)
        noun.quantity = noun.quantity or (None if definite or sorts else plain(english.THE))


def _names_sorts(first: Node) -> bool:
    """Not each of "civil, military and sacred buildings" is all three, nor of "Greek and Roman gods" both."""
    words = [first, *first.find("conj")]
    if first.kind not in ("amod", "compound") or any(each.find("cc", among={"but"}) for each in words):
        return False
    # Nor are "precancerous and cancerous lesions", or "corporate and government customers".
    contrasted = any(a.word == prefix + b.word for a in words for b in words for prefix in _CONTRASTING)
    mixed = first.kind == "amod" and (len(words) > 2 or words[-1].tag == "NOUN")
    return contrasted or mixed or all(map(_names_sort, words))


def _names_sort(word: Node) -> bool:
    listed = word.word in english.SORTS | english.POSITIONS
    # The capital of "Young and Irish poets" is the sentence's.
    named = word.token.text[0].isupper() and (word.id > 1 or word.tag == "PROPN")
    return listed or named or (word.tag == "ADJ" and word.word.endswith(_CLASSIFYING))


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
    if not (named and verb.passive and verb.lemma in english.NAMING and verb.head):
        return
    bearers = [verb.head] if verb.kind == "acl" else verb.find("nsubj") or verb.head.find("nsubj")
    one = any((noun.is_definite or verb.set_off) and not (noun.plural or noun.quantity) for noun in bearers)
    modal = verb.find("aux", where=lambda aux: aux.lemma not in ("be", "have"))
    # One who is simply "called Tom or Tim" has one name, and the speaker is unsure of it.
    several = verb.lemma == "know" or verb.set_off or any(c.word in english.RENAMING for c in verb.children)
    if one and several and not (modal or verb.find("mark") or verb.find("advmod", among=english.NEGATIONS)):
        name.conjoin()


def _attributive(word: Node, noun: Node) -> None:
    if word.kind == "amod" and word.word in english.ATTRIBUTIVES and word.is_leaf():
        word.lemma, word.tag, word.understood = word.word, "ADJ", None


def _alias(other: Node, noun: Node) -> None:
    """ "Mumbai, or Bombay, is a city" gives another name, and no alternative."""
    clause = noun.head
    if other.set_off and other.conjunct.kind == "or" and noun.kind == "nsubj" and clause:
        defined = clause.tag == "NOUN" and clause.find("cop") and not clause.find("aux", "case")
        hedged = other.find("advmod") or noun.find("cc") or noun.quantity or is_first_name(other)
        if defined and noun.find("conj") == [other] and not hedged:
            other.absorb_spent(other.find("cc"))
            other.relation, other.conjunct, noun.conjunct = "appos", PLAIN, PLAIN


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


def _paired_off(whole: Node, part: Node) -> None:
    """Each of "the ends of the hooks" is the end of some hook."""
    plurals = all(noun.tag == "NOUN" and noun.plural for noun in (whole, part)) and whole.preposition == "of"
    if plurals and whole.is_definite and not whole.quantity and not whole.find("conj"):
        whole.quantity = plain(english.SOME)


def _sort(owners: Node, noun: Node) -> None:
    """ "A children's book" is a sort of book, which no children need own. So is "the men's final"."""
    if owners.relation == "nmod:poss" and owners.word in ("children", "men", "women") and not owners.quantity:
        sporting = noun.lemma in english.CONTESTS or (owners.token.text.istitle() and owners.id > 1)
        for article in owners.find("det", where=lambda det: sporting or det.word in english.INDEFINITE):
            article.attach(noun)
        if len(owners.children) == 1 and (sporting or noun.find("det")):
            owners.absorb_spent(owners.find("case"))
            owners.lemma, owners.relation = f"{owners.word}'s", "compound"


def _qualified(adverb: Node, noun: Node) -> None:
    """ "Shortly after" is one preposition. The adverb of "mainly by Ann" is the verb's, not Ann's."""
    markers = noun.find("case", where=lambda word: word.id == adverb.id + 1)
    if not markers or adverb.kind != "advmod" or not adverb.is_leaf() or noun.find("cop"):
        return
    if adverb.word in english.SOON:
        markers[0].spell([adverb])
    elif noun.kind == "obl" and noun.head and adverb.word in english.EXTENTS:
        adverb.attach(noun.head, HEDGE)


def _stranded(preposition: Node, verb: Node) -> None:
    """Who "is referred to as a poet" is the object of one verb, `refer-to`."""
    if verb.passive and preposition.tag == "ADP" and preposition.id == verb.id + 1 and preposition.is_leaf():
        verb.spell([preposition] if preposition.kind == "obl" and not verb.find("conj") else [])


def _no_agent(noun: Node, verb: Node) -> None:
    """Nothing is "sorted by year" by a year, or "known by the name" by a name."""
    bare = noun.tag == "NOUN" and not (noun.plural or noun.find("det", "nmod:poss"))
    named = noun.lemma.endswith(("name", "nym")) and verb.lemma.partition("-")[0] in english.NAMING
    if noun.relation == "obl:agent" and ((bare and verb.lemma in english.SORTING) or named or noun.dated):
        noun.relation = "obl"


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


def _either_sex(second: Node, first: Node) -> None:
    """ "He or she" is one pronoun, if all that it could be is one phrase of either sex, such as "a child"."""
    if f"{first.word} {second.word}" in ("he she", "him her", "his her") and second.conjunct.kind == "or":
        *_, top = second.ancestors()
        earlier = (word for word in top.descendants() if word.id < first.id)
        people = [word for word in earlier if is_person(word) or (word.tag == "PROPN" and not word.dated)]
        sexed = any(word.tag == "PROPN" or noun_kind(word.lemma) in ("male", "female") for word in people)
        if len(people) == 1 and not (sexed or people[0].is_definite):
            first.absorb_spent(second.descendants())


def _recounted(number: Node, verb: Node) -> None:
    """In "spiders have eight legs, and insects have six", it is legs that are counted."""
    if number.value is None or number.dated or number.kind not in ("nsubj", "obj") or not number.is_leaf():
        return
    earlier = verb.head.find(number.kind) if verb.head and verb.kind in ("conj", "advcl", "parataxis") else []
    for noun in earlier:
        if noun.tag == "NOUN" and noun.quantity and noun.quantity.amount and noun.id < number.id:
            comparison = number.quantity.comparison if number.quantity else "="
            counted = counting(comparison, number.value)
            number.quantity = Quantity("plain", counted, comparison=comparison, amount=number.value)
            number.token = number.token._replace(text=noun.token.text, features=noun.token.features)
            number.lemma, number.tag, number.value = noun.lemma, "NOUN", None
            return


def _some_others(word: Node, verb: Node) -> None:
    """In "some drugs work and some do not", the second are drugs, but not those that work."""
    if word.word == "some" and word.kind == "nsubj" and word.is_leaf() and verb.kind == "conj" and verb.head:
        for noun in verb.head.find("nsubj", where=lambda noun: noun.quantity == plain(english.SOME)):
            word.token = word.token._replace(text=noun.token.text, features=noun.token.features)
            word.lemma, word.tag, word.quantity = noun.lemma, noun.tag, noun.quantity


def _apportioned(number: Node, noun: Node) -> None:
    """In "two men, one in blue", the one is only a part of what it stands beside."""
    if number.kind == "appos" and number.tag == "NUM" and number.word.isalpha() and noun.plural:
        raise UntreatedError("a part of a plural, in apposition", number)


def _people(name: Node, head: Node) -> None:
    """A treebank keeps a name's plural in its lemma, but each Italian is one. The Balkans are one thing."""
    people = name.tag == "PROPN" and name.lemma.endswith("ans") and name.plural and not name.whole
    if people and (name.quantity or not name.find("det", among={"the"})):
        name.lemma = name.lemma[:-1]


def _per(noun: Node, head: Node) -> None:
    """ "One driver per car" is one for each car."""
    if noun.preposition == "per" and not noun.quantity and head.quantity and head.lemma not in UNITS:
        noun.quantity = plain(english.ALL)


def _merely(word: Node, noun: Node) -> None:
    """ "For only a week" and "there is only one way" say that it is little, and exclude nothing else."""
    if word.word == "only" and word.is_leaf() and not word.degree and noun.tag == "NOUN" and noun.head:
        indefinite = noun.find("case") and noun.find("det", among=english.INDEFINITE)
        if indefinite or noun.head.find("expl"):
            noun.absorb_spent([word])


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
        grade = ("more", "most", "less", "least")[bool(degree.place) + 2 * (degree.comparison == "<")]
        adverb.lemma = adverb.word if len(adverb.words) == 1 else f"{grade}-{adverb.word}"
        adverb.degree = None
        adverb.spend(itself=False)


def _connective(word: Node, head: Node) -> None:
    if word.word == "respectively":
        raise UntreatedError("a pairing of two lists", word)
    excess = word.word == "too" and word.id < head.id
    idle = word.word in english.CONNECTIVES or (word.word in ("much", "far", "even") and head.degree)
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


def _one(word: Node, first: Node) -> None:
    """ "A red car and a blue one"."""
    if word.lemma == "one" and word.kind == "conj" and first.tag == "NOUN" and word.find("det", "amod"):
        word.lemma, word.tag, word.value = first.lemma, "NOUN", None


def _repetitions(words: list[Node], at: int, verb: Node) -> None:
    """Make "twice" or "three times" an adverb with a quantity, which counts the verb's eventualities."""
    node, rated = words[at], any(word.word.startswith("per-") for word in words[at + 1 : at + 2])
    if verb.tag != "VERB" or verb.lemma == "be" or verb.degree or node.find("case", "det", "amod"):
        return
    if node.word in english.REPETITIONS and node.kind == "advmod":
        bound = None
        for start in range(max(at - 3, 0), at):
            cursor = Cursor(words, start)
            if (found := cursor.lookup(english.BOUNDS)) and cursor.at == at and not bound:
                bound = found
                node.absorb([word for word in words[start:at] if word.head])
        # Alone, "once" may mean "formerly".
        if bound or rated or node.word != "once":
            node.quantity = plain(*counting(bound or "=", Fraction(english.REPETITIONS[node.word])))
    elif node.word == "times" and node.kind in ("obj", "obl") and node.quantity:
        counts = node.quantity.kind == "plain" and not node.quantity.negated and len(node.children) <= rated
        node.relation = "advmod" if counts else node.relation


def _focus(node: Node, verb: Node) -> None:
    """ "Only likes Bob" is read as "likes only Bob"."""
    if node.word == "only" and node.is_leaf() and verb.tag == "VERB" and node.id == verb.id - 1:
        for noun in verb.find("obj", where=lambda child: child.id > verb.id and not child.find("conj"))[:1]:
            if not noun.quantity:
                node.attach(noun)
            elif noun.quantity.amount:
                noun.absorb([node])


_RULES = (
    _focus,
    _floating,
    _existence,
    _members,
    _relisted,
    _attributive,
    _alias,
    _roll,
    _paired_off,
    _sort,
    _qualified,
    _stranded,
    _no_agent,
    _share,
    _either_sex,
    _recounted,
    _some_others,
    _apportioned,
    _people,
    _per,
    _merely,
    _emphatic,
    _descriptor,
    _ungraded,
    _connective,
    _epithet,
    _second_rank,
    _one,
)
