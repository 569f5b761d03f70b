"""What a name says of the noun before it: where that lies, or what it is called."""

from pregroup.analysis.coreference.kinds import name_kind, noun_kind, place_nouns
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.names import DIVISIONS
from pregroup.analysis.phrases.nodes import Node, give_preposition
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.spans import Line

# "The city of Paris" is Paris.
NAMED_KINDS = english.word_set(
    """city town village hamlet state province island county municipality commune parish borough district
    suburb port month"""
)
_RANKS = english.word_set(
    """duke duchess earl baron count countess viscount lord lady king queen prince princess emperor empress
    president minister governor bishop archbishop chairman director secretary professor"""
)
# With these, "the ... city of France" picks one out of several.
_PARTS = english.word_set(
    "northern southern eastern western central main chief principal capital only first second old"
)
_TOWNS = english.word_set("city town village hamlet")
_PLACING = english.word_set("in at near from to outside")


def find_places(line: Line) -> None:
    """ "Austin, Texas" is Austin in Texas, and "the city of Austin" is Austin."""
    placed: set[Node] = set()
    for node in line.words:
        _lift(line, node)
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
        elif node.preposition == "of" and node.kind == "nmod" and _is_named_by(head, node):
            node.take_preposition()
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
    bare = first and first.tag == "NOUN" and not first.plural and not first.find("det", "nmod:poss")
    if (
        first
        and bare
        and name.head in (first, noun)
        and is_person(first)
        and not noun.find("det", "nmod:poss")
    ):
        for role in [*first.find("conj"), name]:
            role.take("cc")
            role.attach(first, "appos")


def _lift(line: Line, node: Node) -> None:
    """Move a modifier off a word that the commas show it cannot be about."""
    host, start = node.head, node.descendants()[0].id
    if not host or start < host.id or not (noun := host.head) or node.token.note(Mark.LITERAL):
        return
    set_off, named = line.word(start - 1) == ",", host.tag == "PROPN" and host.kind == "nmod"
    aside = host.relation == "acl:relcl" and host.find("cop")
    if named and node.relation == "acl:relcl" and line.word(start) == "which" and not set_off:
        # "A brigade of the Royal Artillery which fought".
        if noun.tag == "NOUN" and not is_person(noun):
            for word in node.descendants():
                word.refers = noun.id if word.refers in host.words else word.refers
            node.attach(noun)
    elif (
        node.relation == "acl:relcl"
        and line.word(start) == "which"
        and (thing := _thing_before(line, node, host))
    ):
        # "A man in a coat which is black".
        for word in node.descendants():
            word.refers = thing.id if word.refers in host.words else word.refers
        node.attach(thing)
    elif named and set_off and line.word(start) in ("close", "near", "next"):
        # "A town in Kent, close to the sea".
        top = next(each for each in host.ancestors() if each.kind not in ("nmod", "appos"))
        node.attach(top if top.tag == "NOUN" else host)
    elif set_off and node.kind == "obl" and aside and line.word(host.descendants()[0].id - 1) == ",":
        # "A girl, who is small, with a hat".
        node.attach(noun, "nmod")


def _thing_before(line: Line, clause: Node, host: Node) -> Node | None:
    """The noun just before a clause with "which", if a parser has given that clause to a person."""
    noun = line.holder(clause.descendants()[0].id - 1)
    fits = noun and noun.tag == "NOUN" and host in noun.ancestors() and not is_person(noun)
    return noun if fits and host.tag == "NOUN" and is_person(host) else None


def is_person(noun: Node) -> bool:
    """A first name alone is too often a place's or a firm's."""
    first, _, rest = noun.lemma.partition("-")
    kind = (rest and name_kind(first)) if noun.tag == "PROPN" else noun_kind(noun.lemma)
    return noun.tag in ("NOUN", "PROPN", "PRON") and kind in ("male", "female", "person", "anyone")


def _is_bearing(word: Node) -> bool:
    return word.kind == "amod" and word.word.endswith(
        ("northern", "southern", "eastern", "western", "central")
    )


def _lies_in(inner: Node, outer: Node, placed: set[Node]) -> bool:
    listed = outer.kind == "conj" and outer.head and any(c.find("cc") for c in outer.head.find("conj"))
    loose = outer.kind in ("appos", "conj", "list", "flat") or outer.relation in (
        "nmod:unmarked",
        "obl:unmarked",
    )
    bare = not outer.find(
        "det",
        "case",
        "cc",
        "nmod:poss",
        "amod",
        "compound",
        where=lambda word: not _is_bearing(word) and word.word != "the",
    )
    ranked = not _RANKS.isdisjoint([*outer.lemma.split("-")[:2], inner.lemma.rpartition("-")[2]])
    if listed or not loose or not bare or ranked or inner.dated or not outer.lemma.islower():
        return False
    located = inner in placed or inner.preposition in _PLACING
    if inner.tag != "PROPN":
        return located and inner.lemma in DIVISIONS | NAMED_KINDS
    return located or (outer.head is inner and "-of-" not in outer.lemma)


def _is_named_by(noun: Node, name: Node) -> bool:
    """Not so in "the largest city of France", "the Yunnan province of China" or "the islands of Greece"."""
    graded = noun.find("amod", where=lambda word: word.token.feature("Degree") == "Sup" or word.children)
    divided = noun.lemma in DIVISIONS and noun.find(
        "compound",
        "amod",
        where=lambda word: word.whole or (word.kind == "compound" and word.word not in ("us", "u.s.")),
    )
    # "The southern city of Arles" is Arles, but no town is Kent and no province Peru.
    bearing = noun.lemma in _TOWNS and noun.find("amod", where=_is_bearing)
    kinds = set(place_nouns(name.lemma.split("-")))
    wider = kinds and kinds.isdisjoint(_TOWNS) if noun.lemma in _TOWNS else "country" in kinds
    part = not bearing and any(child.word in _PARTS for child in noun.children)
    qualified = graded or divided or part or (wider and noun.lemma not in ("island", "state"))
    definite = noun.find("det", where=lambda det: det.word == "the") and not name.token.note(Mark.LITERAL)
    return bool(
        noun.lemma in NAMED_KINDS and definite and not qualified and noun.plural == bool(name.find("conj"))
    )
