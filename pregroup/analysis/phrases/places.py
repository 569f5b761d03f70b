"""What a name says of the noun before it: where that lies, or what it is called."""

from pregroup.analysis.coreference.kinds import name_kind, noun_kind, place_nouns
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.nodes import Node, give_preposition
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.spans import Line

NAMED_KINDS = english.NAMED_KINDS
_DETERMINING = ("det", "nmod:poss")


def find_places(line: Line) -> None:
    """ "Austin, Texas" is Austin in Texas, and "the city of Austin" is Austin."""
    placed: set[Node] = set()
    for node in line.words:
        if node.tag != "PROPN" or node.dated or not (head := node.head):
            continue
        start = min([*node.words, *(min(word.words) for word in node.find("amod", where=_is_bearing))])
        start -= line.word(start - 1) == "the" and name_kind(node.lemma) == "place"
        inner = line.holder(start - 2) if line.word(start - 1) == "," else None
        if inner and _lies_in(inner, node, placed) and node not in inner.ancestors():
            node.attach(inner, "nmod")
            give_preposition(node, "in")
            placed.add(node)
            node.set_off = False
        elif node.preposition == "of" and node.kind == "nmod" and _is_named_by(head, node):
            node.take("case")
            node.relation = "appos"
        elif (noun := line.holder(start - 1)) and noun.tag == "NOUN":
            _describe(noun, node)


def _describe(noun: Node, name: Node) -> None:
    """ "By physicist Ann Lee": a name right after a noun is that noun's, wherever a parser hangs the two."""
    if noun.head is name and noun.kind in ("nmod", "obl") and noun.find("case") and not name.find("case"):
        noun.find("case")[0].attach(name)
        noun.relation = "nmod:desc"
    elif name.kind in ("obl", "nmod") and not name.find("case", "det") and name not in noun.ancestors():
        name.attach(noun, "appos")
    # "Singer and actress Ann Lee" is one person, where "a singer and actress Ann Lee" may be two.
    first = noun.head if noun.kind == "conj" and name.kind == "appos" else None
    bare = first and first.tag == "NOUN" and not first.plural and not first.find(*_DETERMINING)
    if first and bare and name.head in (first, noun) and is_person(first) and not noun.find(*_DETERMINING):
        for role in [*first.find("conj"), name]:
            role.take("cc")
            role.attach(first, "appos")


def is_first_name(word: Node) -> bool:
    return word.tag == "PROPN" and name_kind(word.word) in ("male", "female")


def is_person(noun: Node) -> bool:
    """A first name alone is too often a place's or a firm's."""
    first, _, rest = noun.lemma.partition("-")
    kind = (rest and name_kind(first)) if noun.tag == "PROPN" else noun_kind(noun.lemma)
    return noun.tag in ("NOUN", "PROPN", "PRON") and kind in ("male", "female", "person", "anyone")


def _is_bearing(word: Node) -> bool:
    return word.kind == "amod" and word.word.endswith(tuple(english.BEARINGS))


def _lies_in(inner: Node, outer: Node, placed: set[Node]) -> bool:
    listed = outer.kind == "conj" and outer.head and any(c.find("cc") for c in outer.head.find("conj"))
    loose = outer.kind in ("appos", "conj", "list", "flat") or outer.relation.endswith(":unmarked")
    own = outer.find(*_DETERMINING, "case", "cc", "amod", "compound")
    bare = all(_is_bearing(word) or word.word == "the" for word in own)
    ranked = not english.RANKS.isdisjoint([*outer.lemma.split("-")[:2], inner.lemma.rpartition("-")[2]])
    if listed or not loose or not bare or ranked or inner.dated or not outer.lemma.islower():
        return False
    # So in "in Ghent and Den Bosch, Netherlands", and "in the Borough of Stockport, England".
    part = inner.find("cc") or (
        inner.preposition == "of" and inner.head is outer.head and inner.tag == "PROPN"
    )
    first = inner.head if part and inner.head else inner
    located = inner in placed or first.preposition in english.PLACING
    if inner.tag != "PROPN":
        return located and inner.lemma in english.DIVISIONS | NAMED_KINDS
    return located or (outer.head is inner and "-of-" not in outer.lemma)


def _is_named_by(noun: Node, name: Node) -> bool:
    """Not so in "the largest city of France", "the Yunnan province of China" or "the islands of Greece"."""
    graded = noun.find("amod", where=lambda word: word.token.feature("Degree") == "Sup" or word.children)
    labels = noun.find("amod", "compound", where=lambda word: word.whole or word.kind == "compound")
    divided = noun.lemma in english.DIVISIONS and any(word.word not in ("us", "u.s.") for word in labels)
    # "The southern city of Arles" is Arles, but no town is Kent and no province Peru.
    bearing = noun.lemma in english.TOWNS and noun.find("amod", where=_is_bearing)
    kinds = set(place_nouns(name.lemma.split("-")))
    wider = kinds and kinds.isdisjoint(english.TOWNS) if noun.lemma in english.TOWNS else "country" in kinds
    part = not bearing and any(child.word in english.SELECTIVE for child in noun.children)
    qualified = graded or divided or part or (wider and noun.lemma not in ("island", "state"))
    definite = noun.find("det", among={"the"}) and not name.token.note(Mark.LITERAL)
    agrees = noun.plural == bool(name.find("conj"))
    return bool(noun.lemma in NAMED_KINDS and definite and agrees and not qualified)
