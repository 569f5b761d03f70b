"""Names, titles and hyphenated words, as encyclopedias write them."""

import re
from itertools import pairwise

from pregroup.analysis.coreference.kinds import place_nouns
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.dates import DATE
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.scales import is_unit
from pregroup.analysis.phrases.spans import Line, merge

_QUOTED = re.compile(r'["“] ([^"“”]+) ["”]')
_QUOTES = ('"', "“", "”")
_CAPITAL = r"[^\Wa-z][\w.]*"
_LINK = r"(?:of|the|an?|and|to|in|on|for|at|from|with|by|['’]s|[-,:\"“”&]|[0-9]\S*)"
_HEADWORD = re.compile(
    rf"^{_CAPITAL}(?: {_CAPITAL}| {_LINK})* {_CAPITAL}(?= (?:\([^()]*\) )?(?:is|was) (?:an?|the) )"
)
# Inside a sentence a preposition may end a title, as in "recorded Let It Be in London".
_TITLE_CASE = re.compile(r"[A-Z][a-z]*(?:(?: of| the| an?)* [A-Z][a-z]*)+")
_HYPHENATED = re.compile(r"\w\S*(?: [-–] \w\S*)+|[^\W\d]\w*(?: / [^\W\d]\w*)+")
_PAIRED = re.compile(r"(?:(?:Saint|St\.?) )?[A-Z]\w+ and (?:the )?[A-Z]\w+")
_VERSES = re.compile(r"(?:(?!(?:In|At|From|See) )[A-Z]\w+ )?[0-9]+:[0-9]+ ?[-–] ?[0-9]+(?::[0-9]+)?")
_NAMING = ("flat", "compound", "amod", "nummod", "nmod:desc", "nmod:unmarked", "appos", "fixed", "goeswith")
_BEFORE, _NATIONAL = ("amod", "compound"), ("an", "sh", "ese", "ch", "i", "ic", "ss", "ek", "iet")
_SEASON = re.compile("[0-9]{4}-[0-9]+")
_ORDINAL = re.compile("[0-9]+(st|nd|rd|th)")
# "The Women's Cup" and "St. John's College" are names, where "Ann's Ferrari" is not.
_OWNERS = re.compile(r"\b(men|women|children|people)$|^(st|saint)-")
_UNJOINED = ("PRON", "CCONJ", "ADP", "AUX", "VERB", "DET", "NUM")
_ARGUMENTS = ("nsubj", "obj", "iobj")
_AS_NOUN = {"csubj": "nsubj", "ccomp": "obj", "acl": "appos"}
WORKS = english.WORKS
_PEOPLES = ("ans", "ists", "ites")


def find_titles(line: Line) -> None:
    """What is quoted, starts with a capital and has no verb in lower case is the title of something."""
    for token in line.tree.tokens:
        size = token.note(Mark.TITLE) or ""
        if size.isdecimal() and (nodes := line.nodes(ids := range(token.id, token.id + int(size)))):
            _entitle(nodes, line.between(ids[0] - 1, ids[-1] + 1))
    for found, ids in line.matches(_QUOTED):
        nodes = line.nodes(ids)
        if nodes and not found[1][0].islower() and not any(map(_is_spoken, nodes)):
            title = _entitle(nodes, found[1])
            if ids[0] == 1 and title.head and title.head.find("cop") and not title.head.find("nsubj"):
                title.relation = "nsubj"


def find_headword(line: Line) -> None:
    """The subject of a definition is one name if it is written as a title: "Skin and Bones is a film"."""
    for found, ids in line.matches(_HEADWORD):
        nodes, words = line.nodes(ids), found[0].split()
        subject = next((node for node in nodes if node.kind == "nsubj" and node.head not in nodes), None)
        article = next((word for word in line.words if word.id > ids[-1] and word.kind == "det"), None)
        noun = article.head if article and article.head and article.head.lemma in WORKS else None
        if not {",", ":"}.isdisjoint(words) and not _is_subtitled(nodes, subject, found[0]):
            continue
        # "Nothing by Ann is a novel" and "Suppose Emma is a novel" give no novel.
        if nodes[0].word in english.UNASSERTING:
            continue
        # A parser makes a clause of "Let It Be", and a place of "Beyond the Horizon".
        if noun and (not subject or any(_is_no_name(node, ids[0]) for node in nodes)):
            *_, top = noun.ancestors()
            noun.attach(top, "root")
            noun.understood = None
            for node in line.words:
                if (node in nodes) != (node.head in nodes):
                    node.attach(noun, "nsubj" if node in nodes else None)
            _entitle(nodes, found[0].removeprefix("The ")).relation = "nsubj"
        elif subject and _opens_title(nodes[0], words, work=bool(noun)):
            relation = subject.relation
            _entitle(nodes, found[0].removeprefix("The ")).relation = relation


def _is_subtitled(nodes: list[Node], subject: Node | None, text: str) -> bool:
    """Not so in "Today, Ann is a poet", nor in "Austin, Texas is a city"."""
    whole = subject and subject.start is nodes[0]
    return bool(whole) and not _is_place(_name(text.rpartition(", ")[2]).lower())


def _is_place(name: str) -> bool:
    return bool(place_nouns(name.split("-"))) or name.rpartition("-")[2] in english.DIVISIONS


def _opens_title(first: Node, words: list[str], work: bool) -> bool:
    """Not so in "One of the Beatles" or "A Swede in Rome", unless that is said to be a film."""
    if first.tag == "NUM":
        return words[1] != "of" and first.word != "one" and not re.fullmatch(DATE, " ".join(words))
    determined = first.word in english.DETERMINERS or (first.word in english.INDEFINITE and not work)
    linked = not all(re.fullmatch(_CAPITAL, word) for word in words)
    linked = linked or first.kind == "amod"
    return linked and not determined and first.tag not in ("ADP", "PRON", "SCONJ", "CCONJ")


def find_unquoted(line: Line) -> None:
    """Capitals on a verb or a pronoun, except in a headline, show a title: "sang Show Your Love"."""
    for found, ids in line.matches(_TITLE_CASE) if any(map(_is_spoken, line.words)) else ():
        nodes = line.nodes(ids)
        # At the start the capital may be the sentence's, as in "Leaving Rome was a mistake".
        inside = line.word(ids[0] - 1).islower() and not any(n.whole or n.kind == "root" for n in nodes)
        heads = {node.head for node in nodes if node.head not in nodes}
        if inside and len(heads) == 1 and any(_is_no_name(node, ids[0]) for node in nodes):
            _entitle(nodes, found[0].removeprefix("The "))


def _entitle(nodes: list[Node], text: str) -> Node:
    """Make a singular name of what a parser may have taken for a clause."""
    title = merge(nodes, _name(text))
    title.token = title.token._replace(features="")
    if title.conjunct.denial in title.words:
        title.conjunct = title.conjunct._replace(denial=0)
    if title.kind in ("acl", "advcl") and (markers := title.find("mark")):
        markers[0].relation, title.relation = "case", "nmod" if title.kind == "acl" else "obl"
    verb = title.head if title.kind in ("iobj", "xcomp") else None
    alone = verb and not verb.passive and verb.find("obj", "ccomp", "xcomp") in ([], [title])
    title.relation = "obj" if alone else _AS_NOUN.get(title.kind, title.relation)
    return title


def _is_spoken(node: Node) -> bool:
    """A title has no capital on the "'ll" of "I'll"."""
    return node.tag in ("VERB", "AUX") and node.token.text[0].islower()


def _is_no_name(node: Node, first: int) -> bool:
    """Not so in "the Flying Tigers", nor in "Her Majesty"."""
    capital = node.token.text.istitle() and node.word != "i" and node.tag in ("VERB", "AUX", "PRON")
    return capital and node.kind not in ("amod", "compound") and (node.kind, node.id) != ("nmod", first)


def join_paired(line: Line) -> None:
    """ "Trinidad and Tobago" is one place, and "John 3:16–18" one passage."""
    for found, ids in line.matches(_VERSES):
        if nodes := line.nodes(ids):
            merge(nodes, _name(found[0]))
    for found, ids in line.matches(_PAIRED):
        nodes = line.nodes(ids)
        if place_nouns(found[0].lower().split()) and not any(node.whole for node in nodes):
            merge(nodes, _name(found[0]))


def join_hyphenated(line: Line) -> None:
    for _, ids in line.matches(_HYPHENATED):
        nodes = list(dict.fromkeys(filter(None, map(line.holder, ids))))
        parts = [node.word for node in nodes]
        spaced = any(line.tree.token(id).note("SpaceAfter") != "No" for id in ids[:-1])
        # "3-1" is a score and "12-14 Mill Street" an address, where "1-3 goats" is a range.
        numbers = [int(part) for part in parts if part.isdecimal() and len(part) < 4]
        address = any(
            n.kind in _NAMING and n.head and n.head.tag == "PROPN" and not n.head.plural for n in nodes
        )
        label = len(numbers) == 2 == len(ids) - 1 and (numbers[0] >= numbers[1] or address)
        numeric = not label and all(_is_numeral(part) or part in "-–" for part in parts)
        choice = "/" in parts and (is_unit(nodes[0].lemma) or any(node.tag in _UNJOINED for node in nodes))
        if spaced or len(nodes) < 2 or parts[0] == "ex" or numeric or choice:
            continue
        last = nodes[-1]
        if "/" in parts:
            words = [node.lemma if node.tag == "NOUN" else node.word for node in nodes if node.word != "/"]
            merge(nodes, "/".join(words), last.tag).whole = last.tag == "PROPN"
        elif label:
            name = merge(nodes, "-".join(part for part in parts if part not in "-–"))
            name.relation = "compound" if name.kind == "nummod" else name.relation
        elif last.tag == "VERB" and not any(_is_attributive(node) for node in nodes):
            merge(nodes, "-".join([*parts[:-1], last.lemma]), "VERB")
        elif last.tag in ("NOUN", "PROPN"):
            merge(nodes, "-".join([*parts[:-1], last.lemma if last.tag == "NOUN" else last.word]), last.tag)
        else:
            described, word = last.tag == "ADJ", merge(nodes, "-".join(parts), "ADJ")
            if described and word.kind == "compound" and word.token.text.islower():
                word.relation = "amod"


def join_names(line: Line) -> None:
    """Make one word of each run of capitalised words that the tree joins."""
    for head in sorted(line.words, key=Node.depth, reverse=True):
        if not head.head or head.dated or not _is_capitalised(head):
            continue
        parts = [head]
        for child in sorted(head.children, key=lambda child: abs(child.id - head.id)):
            parts += _extension(line, child, [id for part in parts for id in part.words])
        proper = any(part.tag == "PROPN" for part in parts)
        if len(parts) > 1 and (proper or (head.tag == "NOUN" and head.id > 1)):
            ids = [id for part in parts for id in part.words]
            words = [word for word in map(line.word, range(min(ids), max(ids) + 1)) if word not in _QUOTES]
            # "Native Americans" are no one thing.
            kind = not proper or head.word.endswith(_PEOPLES)
            inflected = kind and head.plural and head.id == max(ids)
            name = _name(" ".join([*words[:-1], head.lemma] if inflected else words))
            merge(parts, name, "PROPN" if proper else "NOUN").whole = not inflected


def _extension(line: Line, child: Node, name: list[int]) -> list[Node]:
    """A dependent that continues a name, with the small words that join it on."""
    if not child.words or not child.head:
        return []
    after = min(child.words) > max(name)
    link = line.between(max(name), min(child.words)) if after else line.between(max(child.words), min(name))
    if link in ("'s", "’s", "'") and not after and _OWNERS.search(child.word):
        return [child, *child.find("case")]
    if link == "the" and after and child.relation in _NAMING and _is_capitalised(child):
        # "Alfred the Great".
        return [child, *child.find("det")]
    nickname = link in _QUOTES and child.kind == "flat"
    if link in ("", ".", "-") or link in english.PARTICLES or nickname:
        label = after or child.dated or (child.word.isdigit() and not child.head.plural)
        season = after and _SEASON.fullmatch(child.lemma)
        numeral = (label and child.tag == "NUM") or season or _ORDINAL.fullmatch(child.word)
        numbered = numeral and all(word.kind == "case" and word.id > child.id for word in child.children)
        # The capital of "Most Europeans" is the sentence's.
        hyphenated = child.whole and min(child.words) > 1 and line.word(min(child.words)).istitle()
        determiner = child.word in english.DETERMINERS and child.tag != "PROPN"
        capital = (_is_capitalised(child) or hyphenated) and not determiner
        joins = capital or child.word in english.PARTICLES or numbered
        related = child.relation in _NAMING or child.kind in ("flat", "compound") or link in english.PARTICLES
        small = child.find("case", "cc", "det", where=lambda word: word.word == link)
        return [child, *small] if joins and related and not child.find("conj") else []
    rest = child.find("conj")
    listed = [child, *rest, *(cc for other in rest for cc in other.find("cc"))]
    nouns = all(_is_capitalised(noun) and noun.is_content() for noun in (child, *rest))
    if not nouns or child.dated:
        return []
    if any(line.between(max(child.words), min(other.words)) not in ("and", "&") for other in rest):
        return []
    sorts = child.kind == "amod" and child.head.plural
    if child.kind in ("compound", "amod") and rest and not sorts and max(rest[0].words) + 1 == min(name):
        # "The Weeks and Potter Company".
        return listed
    last = line.word(max(name)).lower()
    bare = link.removesuffix(" the")
    links = bare == "of" or (bare in ("for", "on") and last in english.BODIES)
    # "Rage Against the Machine".
    links = links or (bare.istitle() and child.preposition == link.split()[0].lower())
    # "The Ohio Department of Health" and "the White Cliffs of Dover" are each one name.
    placed = last not in ("department", "division") or _is_place(child.lemma)
    team = child.head.plural and link == "of the"
    divided = len(name) > 1 and ((last in english.DIVISIONS and placed) or team)
    return [*listed, *child.find("case", "det")] if links and after and not divided else []


def join_modifiers(line: Line) -> None:
    """Capitalised words before a noun are one, as "north west" is. Not so in "a British TV series"."""
    for word, after in reversed(list(pairwise(line.words))):
        after = line.holder(after.id) or after
        adjacent = max(word.words) + 1 == min(after.words) and word.head in (after.head, after)
        capitals = word.id > 1 and all(n.kind in _BEFORE and _is_capitalised(n) for n in (word, after))
        national = word.kind == "amod" and word.word.endswith(_NATIONAL) and after.kind != "amod"
        point = re.fullmatch("(north|south) (east|west)(ern)?", f"{word.word} {after.word}")
        if adjacent and (point or (capitals and not national)):
            merge([word, after], _name(f"{word.word} {after.word}"), after.tag).relation = after.relation


def join_neighbours(line: Line) -> None:
    """Two proper nouns side by side are one name, unless the second starts a subject or an object."""
    for node in line.words:
        start = min(node.words)
        start -= line.word(start - 1) == "," and node.word.rstrip(".") in english.NAME_SUFFIXES
        particle = line.holder(start - 1) if line.word(start - 1) in english.PARTICLES - {"&"} else None
        before = line.holder(start - 1 - bool(particle)) if node.head else None
        if not before or before.dated or node.dated or before.tag != "PROPN":
            continue
        phrase = node.head if node.head and node.kind == "compound" and node.head.id > node.id else node
        apart = phrase.kind in (*_ARGUMENTS, "root") and before.kind in (*_ARGUMENTS, "obl")
        named = node.tag in ("PROPN", "NOUN") and not node.word.endswith(_PEOPLES)
        if named and _is_capitalised(before) and _is_capitalised(node) and not apart:
            parts = list(dict.fromkeys(filter(None, (before, particle, node))))
            merge(parts, _name(" ".join(part.word for part in parts)))


def _is_attributive(node: Node) -> bool:
    return node.kind == "amod" or (node.kind == "conj" and bool(node.head and node.head.kind == "amod"))


def _is_capitalised(node: Node) -> bool:
    """At the start of a sentence, a capital says nothing."""
    if not node.token.text[:1].isupper() or node.tag == "PRON":
        return False
    return node.tag in ("PROPN", "X") or (node.id > 1 and node.kind != "det") or node.tag in ("ADJ", "NOUN")


def _is_numeral(word: str) -> bool:
    numerals = english.CARDINALS | english.DENOMINATORS | english.MAGNITUDES
    return word.removesuffix("s") in numerals or word in english.ORDINALS or word.replace(",", "").isdigit()


def _name(text: str) -> str:
    joined = re.sub(r"(?<=\b\w)\.(?=\w\b)| (?=n?['’]\w+\b)", "", text)
    return "-".join(re.findall(r'[^\s,.\-–"“”]+', joined.replace(" :", ":"))) or text
