"""Names, titles, hyphenated words and places, as encyclopedias write them."""

import re

from pregroup.logic.translation import english
from pregroup.logic.translation.nodes import Node, gap
from pregroup.logic.translation.spans import Line, highest, merge

_QUOTED = re.compile(r'["“] ([^"“”]+) ["”]')
_HYPHENATED = re.compile(r"\w\S*(?: - \w\S*)+")
_NAMING = ("flat", "compound", "amod", "nummod", "nmod:desc", "nmod:unmarked", "appos", "fixed", "goeswith")
_PARTICLES = english.word_set("de del della der den di da do dos du la le van von bin ibn al el y upon &")
_SUFFIXES = english.word_set("jr sr inc ltd llc plc")
# "The Shamkir District of Azerbaijan" is two names, where "the Bank of England" is one.
_DIVISIONS = english.word_set(
    """district county province region rayon raion municipality department township parish prefecture oblast
    division state territory governorate canton borough voivodeship valley mountains area"""
)
# "The city of Paris" is Paris.
_NAMED_KINDS = english.word_set(
    "city town village hamlet state province island county municipality commune parish borough suburb month"
)
_RANKS = english.word_set(
    """duke duchess earl baron count countess viscount lord lady king queen prince princess emperor empress
    president minister governor bishop archbishop chairman director secretary professor"""
)
_PLACING = english.word_set("in at near from to outside")


def find_titles(line: Line) -> None:
    """What is quoted, starts with a capital and has no verb in lower case is the title of something."""
    for found, ids in line.matches(_QUOTED):
        nodes = line.nodes(ids)
        spoken = any(node.tag in ("VERB", "AUX") and node.token.text.islower() for node in nodes)
        if nodes and not found[1][0].islower() and not spoken:
            title = merge(nodes, _name(found[1]))
            title.token = title.token._replace(features="")
            title.relation = {"ccomp": "obj", "acl": "appos"}.get(title.kind, title.relation)
        elif len(nodes) > 1 and any(node.tag == "X" for node in nodes):
            # A phrase of another language.
            merge(nodes, _name(found[1]), "ADJ" if highest(nodes).kind in ("amod", "advmod") else "NOUN")


def join_hyphenated(line: Line) -> None:
    for found, ids in line.matches(_HYPHENATED):
        nodes, parts = line.nodes(ids), found[0].lower().split(" - ")
        spaced = any(line.tree.token(id).note("SpaceAfter") != "No" for id in ids[:-1])
        if spaced or len(nodes) < 2 or parts[0] == "ex" or all(map(_is_numeral, parts)):
            continue
        last = nodes[-1]
        if last.tag == "VERB" and not any(node.kind == "amod" for node in nodes):
            merge(nodes, "-".join([*parts[:-1], last.lemma]), "VERB")
        elif last.tag in ("NOUN", "PROPN"):
            merge(nodes, "-".join([*parts[:-1], last.lemma if last.tag == "NOUN" else last.word]), last.tag)
        else:
            merge(nodes, "-".join(parts), "ADJ")


def join_names(line: Line) -> None:
    """Make one word of each run of capitalised words that the tree joins."""
    for head in sorted(line.words, key=lambda word: -len(list(word.ancestors()))):
        if not head.head or head.dated or not _is_capitalised(head):
            continue
        parts = [head]
        for child in sorted(head.children, key=lambda child: abs(child.id - head.id)):
            parts += _extension(line, child, [id for part in parts for id in part.words])
        proper = any(part.tag == "PROPN" for part in parts)
        if len(parts) > 1 and (proper or (head.tag == "NOUN" and head.id > 1)):
            ids = [id for part in parts for id in part.words]
            words = [line.word(id) for id in range(min(ids), max(ids) + 1)]
            # "Native Americans" are no one thing.
            kind = not proper or head.word.endswith(("ans", "ists", "ites"))
            inflected = kind and head.plural and head.id == max(ids)
            name = _name(" ".join([*words[:-1], head.lemma] if inflected else words))
            merge(parts, name, "PROPN" if proper else "NOUN").whole = not inflected


def _extension(line: Line, child: Node, name: list[int]) -> list[Node]:
    """A dependent that continues a name, with the small words that join it on."""
    if not child.words or not child.head:
        return []
    after = min(child.words) > max(name)
    link = line.between(max(name), min(child.words)) if after else line.between(max(child.words), min(name))
    if link == "," and child.word.rstrip(".") in _SUFFIXES:
        return [child]
    if link in ("", ".", "-") or link in _PARTICLES:
        numbered = child.tag == "NUM" and child.is_leaf() and (after or child.dated)
        joins = _is_capitalised(child) or child.word in _PARTICLES or numbered
        related = child.relation in _NAMING or child.kind in ("flat", "compound") or link in _PARTICLES
        small = child.find("case", "cc", "det", where=lambda word: word.word == link)
        return [child, *small] if joins and related and not child.find("conj") else []
    divided = len(name) > 1 and line.word(max(name)).lower() in _DIVISIONS
    if link in ("of", "of the") and after and child.tag == "PROPN" and not divided and not child.dated:
        rest = child.find("conj")
        if all(
            line.between(max(child.words), min(other.words)) == "and" and other.tag == "PROPN"
            for other in rest
        ):
            return [
                child,
                *child.find("case", "det"),
                *rest,
                *(cc for other in rest for cc in other.find("cc")),
            ]
    return []


def find_places(line: Line) -> None:
    """ "Austin, Texas" is Austin in Texas, and "the city of Austin" is Austin."""
    placed: set[Node] = set()
    for node in line.words:
        if node.tag != "PROPN" or node.dated or not (head := node.head):
            continue
        start = min(node.words)
        inner = line.holder(start - 2) if line.word(start - 1) == "," else None
        if inner and _lies_in(inner, node, placed) and node not in inner.ancestors():
            node.attach(inner, "nmod")
            gap(None, node, "case").lemma = "in"
            placed.add(node)
        elif node.preposition == "of" and node.kind == "nmod" and _is_named_by(head, node):
            node.take_preposition()
            node.relation = "appos"


def _lies_in(inner: Node, outer: Node, placed: set[Node]) -> bool:
    listed = outer.kind == "conj" and outer.head and any(c.find("cc") for c in outer.head.find("conj"))
    loose = outer.kind in ("appos", "conj", "list", "flat") or outer.relation in (
        "nmod:unmarked",
        "obl:unmarked",
    )
    bare = not outer.find("det", "case", "cc", "nmod:poss", "amod", "compound")
    ranked = not _RANKS.isdisjoint([*outer.lemma.split("-")[:2], inner.lemma.rpartition("-")[2]])
    if listed or not loose or not bare or ranked or inner.dated:
        return False
    located = inner in placed or inner.preposition in _PLACING
    if inner.tag != "PROPN":
        return located and inner.lemma in _DIVISIONS | _NAMED_KINDS
    return located or (outer.head is inner and ("-of-" not in outer.lemma or bool(inner.preposition)))


def _is_named_by(noun: Node, name: Node) -> bool:
    """Not so in "the largest city of France", "the Yunnan province of China" or "the islands of Greece"."""
    qualified = noun.find("amod", where=lambda word: word.token.text.islower()) or noun.find(
        "compound", where=lambda word: word.word.replace(".", "") != "us"
    )
    definite = noun.find("det", where=lambda det: det.word == "the")
    return bool(
        noun.lemma in _NAMED_KINDS and definite and not qualified and noun.plural == bool(name.find("conj"))
    )


def _is_capitalised(node: Node) -> bool:
    """At the start of a sentence, a capital says nothing."""
    if not node.token.text[:1].isupper() or node.tag == "PRON":
        return False
    return node.tag in ("PROPN", "X") or (node.id > 1 and node.kind != "det") or node.tag in ("ADJ", "NOUN")


def _is_numeral(word: str) -> bool:
    numerals = english.CARDINALS | english.DENOMINATORS | english.MAGNITUDES
    return word.removesuffix("s") in numerals or word in english.ORDINALS or word.replace(",", "").isdigit()


def _name(text: str) -> str:
    return "-".join(re.findall(r"[^\s,.\-–]+", re.sub(r"(?<=\b\w)\.(?=\w\b)| (?=['’]s\b)", "", text))) or text
