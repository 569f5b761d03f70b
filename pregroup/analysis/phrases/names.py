"""Names, titles and hyphenated words, as encyclopedias write them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise

from pregroup.analysis.coreference.kinds import place_nouns
from pregroup.analysis.numerals import CARDINALS, DENOMINATORS, MAGNITUDES, ORDINALS
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.dates import DATE, dates, is_time
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.scales import UNITS, is_unit
from pregroup.analysis.phrases.spans import Line, Sort, Span, covering, head_of, joined
from pregroup.analysis.phrases.spelling import spelled_name
from pregroup.syntax.tree import Tree

_QUOTES = ('"', "“", "”")
_OTHER_QUOTES = (("'", "‘", "’", "`", "``", "''"), ("«", "»"))
_CAPITAL = r"[^\Wa-z][\w.]*"
_LINK = r"(?:of|the|an?|and|to|in|on|for|at|from|with|by|['’]s|[-,:\"“”&]|[0-9]\S*)"
_HEADWORD = re.compile(
    rf"^{_CAPITAL}(?: {_CAPITAL}| {_LINK})* {_CAPITAL}(?= (?:\([^()]*\) )?(?:is|was) (?:an?|the) )"
)
# Inside a sentence a preposition may end a title, as in "recorded Let It Be in London".
_TITLE_CASE = re.compile(r"[A-Z][a-z]*(?:(?: of| the| an?)* [A-Z][a-z]*)+")
_HYPHENATED = re.compile(r"\w\S*(?: [-–] \w\S*)+|[^\W\d]\w*(?: / [^\W\d]\w*)+")
_PAIRED = re.compile(r"(?:(?:Saint|St\.?) )?[A-Z]\w+ and (?:the )?[A-Z]\w+")
_RUN, _BEARING = r"[A-Z]\w+(?: [A-Z]\w+)*", "(?:North|South|East|West|Central)(?:ern)?"
_SHARED, _OFFICE, _OWNED = (
    "|".join(nouns).title() for nouns in (english.SHARED_NOUNS, english.OFFICES, english.OWNED)
)
_SEVERAL = re.compile(
    rf"{_RUN}(?: , {_RUN})*(?: ,)? and {_RUN} (?:{_SHARED})\b|{_BEARING} and {_BEARING} {_RUN}"
    rf"|(?:(?<=[tT]he )|(?<='s ))[A-Z][a-z]+(?: , [A-Z][a-z]+)*(?: ,)? and {_RUN} (?:{_OFFICE})\b"
    rf"|{_RUN} v ?\. {_RUN}|[A-Z]\w+ ['’]s? (?:{_OWNED})\b(?! of| [A-Z])"
    rf"|(?<=[tT]he )[A-Z]\w+ ['’]s (?:{_OWNED}) {_RUN}"
)
_CHART = re.compile(rf"[Tt]op (?:[0-9]+|{'|'.join(CARDINALS)}|hundred)\b")
_PERIOD = "|".join(unit for unit in UNITS if UNITS[unit] == "duration")
_RATE = re.compile(rf"(?:(?<=once )|(?<=twice )|(?<=times ))(?:an?|per) (?:{_PERIOD})\b")
_OCCASION = re.compile(rf"[Ff]or the (?:{'|'.join(ORDINALS)}|last) time")
_VERSES = re.compile(r"(?:(?!(?:In|At|From|See) )[A-Z]\w+ )?[0-9]+:[0-9]+ ?[-–] ?[0-9]+(?::[0-9]+)?")
_NAMING = ("flat", "compound", "amod", "nummod", "nmod:desc", "nmod:unmarked", "appos", "fixed", "goeswith")
_BEFORE, _NATIONAL, _PEOPLES = ("amod", "compound"), tuple(english.NATIONAL), tuple(english.PEOPLES)
_SEASON = re.compile("[0-9]{4}-[0-9]+")
_ORDINAL = re.compile("[0-9]+(st|nd|rd|th)")
# "The Women's Cup" and "St. John's College" are names, where "Ann's Ferrari" is not.
_OWNERS = re.compile(r"\b(men|women|children|people)$|^(st|saint)-")
_UNJOINED = ("PRON", "CCONJ", "ADP", "AUX", "VERB", "DET", "NUM")
_ARGUMENTS = ("nsubj", "obj", "iobj")
_AS_NOUN = {"csubj": "nsubj", "ccomp": "obj", "acl": "appos"}
WORKS = english.WORKS


def with_names(tree: Tree) -> Tree:
    """The tree in which each name, title, date and hyphenated word is one word.

    Spelling shows some. The others are made of those, and of capitalised words, as the tree joins them.
    """
    line = Line(tree)
    for kinds in (_SPELLED, _MADE):
        line = line if line.tree is tree else Line(tree)
        tree = joined(line, spans) if (spans := [span for kind in kinds for span in kind(line)]) else tree
    return tree


def _titles(line: Line) -> Iterator[Span]:
    """What is quoted, starts with a capital and has no verb in lower case is the title of something."""
    for token in line.tree.tokens:
        size = token.note(Mark.TITLE) or ""
        if size.isdecimal() and (nodes := line.nodes(ids := range(token.id, token.id + int(size)))):
            yield _title(ids, nodes, line.name(ids))
    for ids in _quotations(line.tree):
        if nodes := _titled(line, ids):
            title, above = _title(ids, nodes, line.name(ids)), head_of(nodes).head
            subject = ids[0] == 1 and above and above.find("cop") and not above.find("nsubj")
            yield title._replace(relation="nsubj") if subject else title
    # So is what has a capital on a verb or a pronoun, except in a headline: "sang Show Your Love".
    for text, ids, nodes in line.matches(_TITLE_CASE) if any(map(_is_spoken, line.words)) else ():
        # At the start the capital may be the sentence's, as in "Leaving Rome was a mistake".
        inside = line.word(ids[0] - 1).islower() and all(node.kind != "root" for node in nodes)
        heads = {node.head for node in nodes if node.head not in nodes}
        if inside and len(heads) == 1 and any(_is_no_name(node, ids[0]) for node in nodes):
            yield _title(ids, nodes, text.removeprefix("The "))


def _titled(line: Line, ids: range) -> list[Node]:
    """The words of a quotation, if it is a title."""
    nodes = line.nodes(ids)
    return nodes if nodes and not line.word(ids[1])[0].islower() and not any(map(_is_spoken, nodes)) else []


def mentions(tree: Tree) -> Iterator[range]:
    """What stands in quotation marks of any style, unless that is a title or the whole sentence."""
    words = {token.id for token in tree.tokens if token.tag != "PUNCT"}
    for marks in (_QUOTES, *_OTHER_QUOTES):
        for ids in _quotations(tree, marks):
            title = _titled(Line(tree), ids) if marks == _QUOTES else []
            # As a predicate, a title would be a noun like any other: `The password is "Poodle"`.
            if not words.issubset(ids) and (not title or head_of(title).find("cop")):
                yield ids


def _quotations(tree: Tree, marks: Sequence[str] = _QUOTES) -> Iterator[range]:
    """A mark that ends a word opens nothing, though its own opening mark may be missing."""
    start, spaced = 0, [True, *(token.note("SpaceAfter") != "No" for token in tree.tokens)]
    for id in (token.id for token in tree.tokens if token.text in marks):
        # A typewriter's opening mark is two tokens.
        if start and id == start + 1 and tree.token(id).text == "`":
            continue
        if start:
            yield range(start, id + 1)
        start = 0 if start or (spaced[id] and not spaced[id - 1]) else id


def _title(ids: range, nodes: list[Node], text: str) -> Span:
    """A singular name for what a parser may have taken for a clause."""
    top = head_of(nodes)
    verb = top.head if top.kind in ("iobj", "xcomp") else None
    active = verb and verb.token.feature("Voice") != "Pass" and verb.lemma not in english.NAMING
    relation = _AS_NOUN.get(top.kind, "")
    if top.kind in ("acl", "advcl") and top.find("mark", where=lambda marker: marker.id not in ids):
        relation = "nmod" if top.kind == "acl" else "obl"
    elif verb and active and not verb.find("obj", "ccomp", "xcomp", where=lambda other: other not in nodes):
        relation = "obj"
    return Span(ids, spelled_name(text), Sort.TITLE, relation=relation)


def _headword(line: Line) -> Iterator[Span]:
    """The subject of a definition is one name if it is written as a title: "Skin and Bones is a film"."""
    for text, ids, nodes in line.matches(_HEADWORD):
        words, title = text.split(), Span(ids, spelled_name(text.removeprefix("The ")), Sort.HEADWORD)
        subject = next((node for node in nodes if node.kind == "nsubj" and node.head not in nodes), None)
        later = (word for word in line.words if word.id > ids[-1] and word.kind == "det")
        article = next((word for word in later if line.word(word.id - 1) in ("is", "was")), None)
        noun = article.head if article and article.head and article.head.lemma in WORKS else None
        # "Nothing by Ann is a novel" and "Suppose Emma is a novel" give no novel.
        if nodes[0].word in english.UNASSERTING or (
            {",", ":"} & {*words} and not _is_subtitled(nodes, subject, text)
        ):
            continue
        # A parser makes a clause of "Let It Be", and a place of "Beyond the Horizon".
        if noun and noun.id not in ids and (not subject or any(_is_no_name(node, ids[0]) for node in nodes)):
            yield title._replace(relation="nsubj", defines=noun.id)
        elif subject and _opens_title(nodes[0], words, work=bool(noun)):
            yield title._replace(relation=subject.relation)


def _is_subtitled(nodes: list[Node], subject: Node | None, text: str) -> bool:
    """Not so in "Today, Ann is a poet", nor in "Austin, Texas is a city"."""
    whole = subject and subject.start is nodes[0]
    return bool(whole) and not _is_place(spelled_name(text.rpartition(", ")[2]))


def _is_place(name: str) -> bool:
    return bool(place_nouns(name.split("-"))) or name.rpartition("-")[2] in english.DIVISIONS


def _opens_title(first: Node, words: list[str], work: bool) -> bool:
    """Not so in "One of the Beatles" or "A Swede in Rome", unless that is said to be a film."""
    if first.tag == "NUM":
        return words[1] != "of" and first.word != "one" and not re.fullmatch(DATE, " ".join(words))
    determined = first.word in english.DETERMINERS or (first.word in english.INDEFINITE and not work)
    linked = not all(re.fullmatch(_CAPITAL, word) for word in words)
    linked = linked or first.kind == "amod"
    owned = work and first.tag == "PRON" and first.relation == "nmod:poss" and len(words) > 2
    return owned or (linked and not determined and first.tag not in ("ADP", "PRON", "SCONJ", "CCONJ"))


def _is_spoken(node: Node) -> bool:
    """A title has no capital on the "'ll" of "I'll"."""
    return node.tag in ("VERB", "AUX") and node.token.text[0].islower()


def _is_no_name(node: Node, first: int) -> bool:
    """Not so in "the Flying Tigers", nor in "Her Majesty"."""
    capital = node.token.text.istitle() and node.word != "i" and node.tag in ("VERB", "AUX", "PRON")
    return capital and node.kind not in ("amod", "compound") and (node.kind, node.id) != ("nmod", first)


def _paired(line: Line) -> Iterator[Span]:
    """ "Trinidad and Tobago" is one place, and "John 3:16–18" one passage."""
    places = (found for found in line.matches(_PAIRED) if place_nouns(found[0].lower().split()))
    for text, ids, _ in (*places, *line.matches(_VERSES)):
        yield Span(ids, spelled_name(text))
    # So are "the Food and Drug Administration", "Main and School Streets" and "King's Island".
    for text, ids, nodes in line.matches(_SEVERAL):
        # "Jeff and Beau Bridges" are two people.
        bare = "the" not in line.between(ids[0] - 2, ids[1]).lower().split()
        people = bare and nodes[-1].word in english.SURNAMES
        if _is_capitalised(nodes[0]) and nodes[0].is_content() and not people:
            yield Span(ids, spelled_name(text))


def _charts(line: Line) -> Iterator[Span]:
    """ "The top 40" and "a top ten hit" count nothing. "The top ten players" are ten."""
    for text, ids, nodes in line.matches(_CHART):
        top, number = nodes[0], nodes[-1]
        noun = number.head if number.kind in ("nummod", "compound") and number.head is not top else None
        if line.word(ids.stop) in english.PERCENT or head_of(nodes).kind == "nsubj":
            continue
        if not (noun and noun.id > number.id):
            yield Span(ids, spelled_name(text), Sort.HYPHENATED, "NOUN")
        elif not (noun.plural and noun.is_definite):
            yield Span(ids, spelled_name(text), Sort.HYPHENATED, "NOUN", "compound")


def _adverbs(line: Line) -> Iterator[Span]:
    """ "Twice a year" speaks of no one year, and "for the first time" ranks no times."""
    for _, ids, nodes in line.matches(_RATE):
        later = line.by_id.get(ids.stop)
        if nodes[-1].children == nodes[:1] and not (later and later.token.feature("Degree") == "Cmp"):
            yield Span(ids, f"per-{nodes[-1].lemma}", Sort.HYPHENATED, "ADV", "advmod")
    for text, ids, nodes in line.matches(_OCCASION):
        top = head_of(nodes)
        if top.head and top.head.tag == "VERB" and not top.find("acl"):
            yield Span(ids, spelled_name(text), Sort.HYPHENATED, "ADV", "advmod")


def _hyphenated(line: Line) -> Iterator[Span]:
    for _, ids, nodes in line.matches(_HYPHENATED):
        parts, last, top = [node.word for node in nodes], nodes[-1], head_of(nodes)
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
        word = Span(ids, "-".join(part for part in parts if part not in "-–"), Sort.HYPHENATED)
        if "/" in parts:
            words = [node.lemma if node.tag == "NOUN" else node.word for node in nodes if node.word != "/"]
            yield Span(
                ids, "/".join(words), Sort.HYPHENATED if last.tag == "PROPN" else Sort.COMMON, last.tag
            )
        elif label or last.tag == "PROPN":
            yield word._replace(relation="compound" if label and top.kind == "nummod" else "")
        elif last.tag == "NOUN" or (last.tag == "VERB" and not any(map(_is_attributive, nodes))):
            yield word._replace(lemma=word.lemma.removesuffix(last.word) + last.lemma, tag=last.tag)
        else:
            described = last.tag == "ADJ" and top.kind == "compound" and top.token.text.islower()
            yield word._replace(tag="ADJ", relation="amod" if described else "")


def _neighbours(line: Line) -> Iterator[Span]:
    """Two proper nouns side by side are one name, unless the second starts a subject or an object."""
    dated = {id for date in dates(line) for id in date.ids}
    for node in filter(_is_capitalised, line.words):
        start = node.id - (line.word(node.id - 1) == "," and node.word.rstrip(".") in english.NAME_SUFFIXES)
        before = line.by_id.get(start - 1 - (line.word(start - 1) in english.PARTICLES - {"&"}))
        if not before or not _is_capitalised(before) or dated & {before.id, node.id}:
            continue
        # The "New" of "New York-based" is York's.
        if before.tag != "PROPN" and not (before.head is node and line.word(node.id + 1) == "-"):
            continue
        first = before.head if before.head and before.kind == "flat" else before
        phrase = node.head if node.head and node.kind == "compound" and node.head.id > node.id else node
        apart = phrase.kind in (*_ARGUMENTS, "root") and first.kind in (*_ARGUMENTS, "obl")
        if node.tag in ("PROPN", "NOUN") and not node.word.endswith(_PEOPLES) and not apart:
            yield Span(ids := covering(before.id, node.id), line.name(ids))


def _names(line: Line) -> Iterator[Span]:
    """Each run of capitalised words that the tree joins."""
    extents: dict[Node, range] = {}
    for head in sorted(line.words, key=Node.depth, reverse=True):
        ids = extents[head] = _extent(line, head, extents)
        if ids != covering(*head.words):
            proper = any(part.tag == "PROPN" for part in line.nodes(ids))
            name = Span(ids, line.name(ids), tag="PROPN" if proper else "NOUN")
            # "Native Americans" are no one thing.
            if (not proper or head.word.endswith(_PEOPLES)) and head.plural and head.id == ids[-1]:
                name = name._replace(
                    lemma=f"{line.name(range(ids[0], min(head.words)))}-{head.lemma}", sort=Sort.COMMON
                )
            yield name


def _extent(line: Line, head: Node, extents: Mapping[Node, range]) -> range:
    """The tokens of the name that a word heads, or else its own. `extents` has those of the words below."""
    ids = own = covering(*head.words)
    if head.dated or not _is_capitalised(head):
        return own
    for child in sorted(head.children, key=lambda child: abs(child.id - head.id)):
        ids = covering(*ids, *_extension(line, head, child, ids, extents))
    proper = any(part.tag == "PROPN" for part in line.nodes(ids))
    return ids if proper or (head.tag == "NOUN" and head.id > 1) else own


def _extension(
    line: Line, head: Node, child: Node, name: range, extents: Mapping[Node, range]
) -> Sequence[int]:
    """The tokens of a dependent, if it continues a name."""
    ids, rest = extents[child], child.find("conj")
    after = ids[0] > name[-1]
    link = line.between(name[-1], ids[0]) if after else line.between(ids[-1], name[0])
    owns = link in ("'s", "’s", "'") and not after and _OWNERS.search(child.word)
    # "Alfred the Great".
    if owns or (link == "the" and after and child.relation in _NAMING and _is_capitalised(child)):
        return ids
    if link in ("", ".", "-") or link in english.PARTICLES or (link in _QUOTES and child.kind == "flat"):
        label = after or (head.tag == "PROPN" if is_time(child) else child.word.isdigit() and not head.plural)
        season = after and _SEASON.fullmatch(child.lemma)
        numeral = (label and child.tag == "NUM") or season or _ORDINAL.fullmatch(child.word)
        numbered = numeral and all(word.kind == "case" and word.id > child.id for word in child.children)
        # The capital of "Most Europeans" is the sentence's.
        hyphenated = child.whole and ids[0] > 1 and line.word(ids[0]).istitle()
        determiner = child.word in english.DETERMINERS and child.tag != "PROPN"
        capital = (_is_capitalised(child) or hyphenated) and not determiner
        joins = capital or child.word in english.PARTICLES or numbered
        related = child.relation in _NAMING or child.kind in ("flat", "compound") or link in english.PARTICLES
        return ids if joins and related and not rest else ()
    others = [extents[other] for other in rest]
    nouns = all(_is_capitalised(noun) and noun.is_content() for noun in (child, *rest))
    if (
        not nouns
        or child.dated
        or any(line.between(ids[-1], other[0]) not in ("and", "&") for other in others)
    ):
        return ()
    listed, sorts = [*ids, *chain(*others)], child.kind == "amod" and head.plural
    if child.kind in ("compound", "amod") and rest and not sorts and others[0].stop == name[0]:
        # "The Weeks and Potter Company".
        return listed
    last, bare = line.word(name[-1]).lower(), link.removesuffix(" the")
    links = bare == "of" or (bare in ("for", "on") and last in english.BODIES)
    # "Rage Against the Machine".
    links = links or (bare.istitle() and child.preposition == link.split()[0].lower())
    # "The Ohio Department of Health" and "the White Cliffs of Dover" are each one name.
    placed = last not in ("department", "division") or _is_place(line.name(ids))
    divided = len(name) > 1 and ((last in english.DIVISIONS and placed) or (head.plural and link == "of the"))
    return listed if links and after and not divided else ()


def _modifiers(line: Line) -> Iterator[Span]:
    """Capitalised words before a noun are one, as "north west" is. Not so in "a British TV series"."""
    for word, after in pairwise(line.words):
        adjacent = max(word.words) + 1 == min(after.words) and word.head in (after.head, after)
        capitals = word.id > 1 and all(n.kind in _BEFORE and _is_capitalised(n) for n in (word, after))
        national = word.kind == "amod" and word.word.endswith(_NATIONAL) and after.kind != "amod"
        point = re.fullmatch("(north|south) (east|west)(ern)?", f"{word.word} {after.word}")
        if adjacent and (point or (capitals and not national)):
            name = spelled_name(f"{word.word} {after.word}")
            yield Span(covering(*word.words, *after.words), name, Sort.MODIFIER, after.tag, after.relation)


_SPELLED, _MADE = (
    (_titles, _headword, _paired, _charts, _adverbs, dates, _neighbours, _hyphenated),
    (_names, _modifiers),
)


def _is_attributive(node: Node) -> bool:
    return node.kind == "amod" or (node.kind == "conj" and bool(node.head and node.head.kind == "amod"))


def _is_capitalised(node: Node) -> bool:
    """At the start of a sentence, a capital says nothing."""
    if not node.token.text[:1].isupper() or node.tag == "PRON":
        return False
    return node.tag in ("PROPN", "X") or (node.id > 1 and node.kind != "det") or node.tag in ("ADJ", "NOUN")


def _is_numeral(word: str) -> bool:
    numerals = CARDINALS | DENOMINATORS | MAGNITUDES
    return word.removesuffix("s") in numerals or word in ORDINALS or word.replace(",", "").isdigit()
