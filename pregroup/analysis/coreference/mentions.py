"""The noun phrases of a sentence, with what decides which of them can refer to the same thing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

from pregroup.analysis.coreference import kinds
from pregroup.analysis.coreference.kinds import FITS, Fit
from pregroup.analysis.coreference.pronouns import THIRD_PERSON, is_reflexive, nominative, refers_to_nothing
from pregroup.analysis.times import MONTHS
from pregroup.syntax.tree import Token, Tree

Form = Literal["pronoun", "name", "definite", "bare", "indefinite", "demonstrative", "coordination"]

ADVERBIALS = (":unmarked", ":tmod", ":npmod")
_ARGUMENTS = ("nsubj", "obj", "iobj", "obl", "nmod", "appos", "dislocated", "vocative")
_PARTS_OF_WORDS = ("flat", "fixed", "goeswith", "compound", "amod", "nummod", "det", "reparandum", "case")
_DEFINITE = frozenset({"the", "this", "that", "these", "those"})
_DISTRIBUTIVE = frozenset({"every", "each", "no", "any"})
_PLURALS = frozenset({"these", "those", "both", "all", "many", "some", "few", "several", "most", "others"})
_LABELS = ("flat", "nummod", "appos", "dep", "nmod:unmarked", "compound")
_NUMBER_SIGNS = frozenset({"#", "no", "no.", ".", "number"})
_LABEL_TOKENS = 4
_WH_WORDS = frozenset({"who", "whom", "whose", "which", "what", "there"})


class Mention(NamedTuple):
    """A phrase, by its sentence's index from 0 and its head token's id.

    "Ann and Bob" has the same head as "Ann", and `coordination` tells them apart.
    """

    sentence: int
    token: int
    coordination: bool = False


@dataclass(eq=False)
class Phrase:
    """`role` is its relation or its first conjunct's, and `governor` the id of the word that it is that to.

    `words` are those of a name, or the lemmas of a description with its head last. `end` is the id of the
    word at which the phrase is known. A `predicate` says what its subject is, and refers to nothing new.
    """

    mention: Mention
    head: Token
    form: Form
    fit: Fit
    role: str
    governor: int
    end: int
    words: tuple[str, ...] = ()
    text: str = ""
    plural: bool = False
    pronoun: str = ""
    predicate: bool = False
    conjuncts: list[Phrase] = field(default_factory=list)


def phrases_of(tree: Tree, sentence: int) -> list[Phrase]:
    """A sentence's noun phrases, in the order in which they are known."""
    found = {token.id: phrase_at(tree, sentence, token) for token in tree.tokens if _heads_one(tree, token)}
    groups = [group for phrase in found.values() if (group := _coordination(tree, phrase, found))]
    return sorted([*found.values(), *groups], key=lambda phrase: phrase.end)


def _heads_one(tree: Tree, token: Token) -> bool:
    relation = token.relation.partition(":")[0]
    if token.tag in ("PRON", "DET") and not nominative(token):
        relative = token.feature("PronType") == "Rel" or _opens_relative_clause(tree, token)
        if relative or token.text.lower() in _WH_WORDS:
            return False
    if _is_label(tree, token):
        return False
    if relation in _PARTS_OF_WORDS and not (nominative(token) and relation in ("det", "reparandum")):
        return False
    if token.text.lower() == "each" and relation != "nsubj":
        return False
    # In "worked as a baker" there is no second person.
    around = {child.lemma for child in tree.children[token.id] if child.relation in ("case", "det")}
    if token.tag == "NOUN" and around - {"a", "an"} == {"as"} and FITS[kinds.noun_kind(token.lemma)].it == 0:
        return False
    # "After that" points to an event.
    if relation == "obl" and token.text.lower() in ("this", "that"):
        return False
    # "The king himself" stresses a mention, and is none.
    if is_reflexive(token) and relation == "nmod" and token.relation.endswith(ADVERBIALS):
        return False
    if token.tag in ("NOUN", "PROPN", "PRON") or nominative(token):
        return not refers_to_nothing(tree, token) and not _is_title(tree, token)
    return relation in _ARGUMENTS and token.tag in ("NUM", "ADJ", "DET", "SYM", "X")


def _opens_relative_clause(tree: Tree, token: Token) -> bool:
    return token.text == "that" and token.id < token.head and tree.token(token.head).relation == "acl:relcl"


def _is_title(tree: Tree, token: Token) -> bool:
    return token.relation == "nmod:desc" and tree.token(token.head).tag == "PROPN"


def phrase_at(tree: Tree, sentence: int, token: Token) -> Phrase:
    """The phrase that a word heads, without its conjuncts."""
    first = token
    relations = {child.relation for child in tree.children[token.id]}
    while first.relation == "conj" and "cop" not in relations:
        first = tree.token(first.head)
    copular = any(child.relation == "cop" for child in tree.children[first.id])
    phrase = Phrase(
        Mention(sentence, token.id), token, "bare", FITS["thing"], first.relation, first.head, token.id
    )
    if copular:
        # "Ann is in the garden" places her, and "Ann is a poet" describes her.
        placed = any(c.relation == "case" and c.id < first.id for c in tree.children[first.id])
        phrase.role, phrase.governor, phrase.predicate = "obl" if placed else "cop", first.id, not placed
    if pronoun := nominative(token):
        phrase.form, phrase.pronoun, phrase.text = "pronoun", pronoun, "I" if pronoun == "i" else pronoun
        phrase.plural = pronoun in ("we", "they")
        phrase.fit = Fit(**{pronoun: 1}) if pronoun in THIRD_PERSON else Fit()
    elif _is_name(tree, token):
        _name(tree, phrase)
    else:
        _description(tree, phrase)
    return phrase


def _is_name(tree: Tree, token: Token) -> bool:
    if token.tag == "PROPN" or _label(tree, token):
        return True
    alone = not any(child.relation in ("det", "nmod:poss") for child in tree.children[token.id])
    titled = any(child.relation == "flat" and child.tag == "PROPN" for child in tree.children[token.id])
    listed = token.text.istitle() and kinds.name_kind(token.text) in ("male", "female")
    return token.tag == "NOUN" and (titled or (alone and listed))


def _label(tree: Tree, noun: Token) -> list[Token]:
    """The number or letter straight after a noun, with its sign: "room 12", "plan B", "room no. 4b"."""
    if noun.tag not in ("NOUN", "PROPN") and noun.text != "#":
        return []
    after = tree.tokens[noun.id : noun.id + _LABEL_TOKENS]
    signs = [*takewhile(lambda token: token.text.lower() in _NUMBER_SIGNS, after)]
    code = [token for token in after[len(signs) :][:1] if _is_code(token)]
    if not code or (signs[0].text == "." if signs else code[0].relation not in _LABELS):
        return []
    if code[0].note("SpaceAfter") == "No":
        code += [token for token in after[len(signs) + 1 :][:1] if token.text.isalpha()]
    label = [*signs, *code]
    ids = {noun.id, *(token.id for token in label)}
    below = (child for token in label for child in tree.children[token.id] if child.id not in ids)
    is_bare = all(child.tag in ("PUNCT", "SYM") for child in below)
    return label if is_bare and all(token.head in ids or token.text == "." for token in label) else []


def _is_code(token: Token) -> bool:
    is_capital = len(token.text) == 1 and token.text.isupper() and token.tag != "PRON"
    return token.tag == "NUM" or is_capital or any(map(str.isdigit, token.text))


def _is_label(tree: Tree, token: Token) -> bool:
    if len(token.text) > 1 and not (_is_code(token) or token.text.lower() in _NUMBER_SIGNS):
        return False
    before = tree.tokens[max(0, token.id - 1 - _LABEL_TOKENS) : token.id - 1]
    return any(token in _label(tree, noun) for noun in before)


def _parts(tree: Tree, token: Token, relations: tuple[str, ...]) -> Iterator[Token]:
    pending = [token]
    while pending:
        yield (part := pending.pop())
        pending += [child for child in tree.children[part.id] if child.relation.startswith(relations)]


def _name(tree: Tree, phrase: Phrase) -> None:
    head = phrase.head
    found = {*_parts(tree, head, ("flat", "compound", "amod", "nummod", "nmod:desc"))}
    found.update(label := _label(tree, head))
    # In "room number 4", a parser may take the sign for the head.
    start = head.id - bool(label and head.text.lower() in _NUMBER_SIGNS)
    parts = sorted(
        part
        for part in found
        if not part.text.islower() or part.id >= start or part.relation.startswith("flat")
    )
    parts = [part for part in parts if part is head or part.text != "."]
    words = [part.text.lower().rstrip(".") for part in parts]
    words = [word for word in words if not (label and word in _NUMBER_SIGNS)]
    titles = []
    while len(words) > 1 and words[0] in kinds.TITLES:
        titles.append(kinds.TITLES[words.pop(0)])
    children = tree.children[head.id]
    determined = any(child.relation == "det" for child in children)
    common = kinds.noun_kind(head.lemma)
    phrase.plural = head.feature("Number") in ("Plur", "Ptan")
    beside = tree.tokens[max(head.id - 2, 0) : head.id + 1]
    if head.text.lower() in MONTHS and any(token.text.isdigit() for token in beside):
        phrase.fit = FITS["thing"]
    elif phrase.plural:
        phrase.fit = Fit(it=0.4, they=1)
    elif titles:
        phrase.fit = FITS[min(titles, key=lambda kind: kind == "person")]
    elif determined or (common == "group" and len(words) > 1):
        phrase.fit = FITS[common]._replace(they=max(FITS[common].they, FITS["name"].they))
    else:
        kind = kinds.name_kind(words[0]) or kinds.TITLES.get(words[0]) or (common == "group" and common)
        phrase.fit = FITS["name" if not kind or (kind == "place" and len(words) > 1) else kind]
    for child in children:
        # The University of Ohio is not the University of Iowa.
        if child.relation == "nmod" and child.tag == "PROPN" and (determined or common != "thing"):
            rest = sorted(_parts(tree, child, ("case", "flat", "compound", "amod")))
            if rest[0].text == "of":
                parts += rest
                words += [part.text.lower() for part in rest[1:]]
    phrase.form, phrase.words, phrase.text = "name", tuple(words), " ".join(part.text for part in parts)


def _description(tree: Tree, phrase: Phrase) -> None:
    head, word = phrase.head, phrase.head.text.lower()
    children = tree.children[head.id]
    determiners = {child.text.lower() for child in children if child.relation == "det"}
    owned = any(child.relation == "nmod:poss" for child in children)
    if word in _DEFINITE:
        phrase.form = "demonstrative"
    elif owned or determiners & _DEFINITE:
        phrase.form = "definite"
    elif determiners or head.tag != "NOUN" or any(child.relation == "nummod" for child in children):
        phrase.form = "indefinite"
    counted = head.tag == "NUM" and word not in ("one", "1") and phrase.role in ("nsubj", "obj")
    phrase.plural = head.feature("Number") in ("Plur", "Ptan") or word in _PLURALS or counted
    if head.tag == "NOUN" and head.feature("Number") is None:
        phrase.plural = word != head.lemma.lower() or word == "people"
    phrase.fit = FITS["plural" if phrase.plural else kinds.noun_kind(head.lemma)]
    if determiners & _DISTRIBUTIVE and not phrase.plural:
        phrase.fit = phrase.fit._replace(they=0.9 if phrase.fit.he or phrase.fit.she else 0.3)
    modifiers = sorted(part for part in _parts(tree, head, ("compound", "amod", "nummod")) if part != head)
    complements = [child for child in children if child.relation == "nmod"]
    phrase.words = tuple(part.lemma.lower() for part in (*modifiers, *complements, head))
    # The "two" of "two hundred books" is a compound too, but of the number.
    named = [
        part
        for part in modifiers
        if part.relation == "compound" and tree.token(part.head).relation != "nummod"
    ]
    phrase.text = " ".join(part.text if part.tag == "PROPN" else part.text.lower() for part in (*named, head))


def _coordination(tree: Tree, first: Phrase, found: dict[int, Phrase]) -> Phrase | None:
    later = [found[c.id] for c in tree.children[first.head.id] if c.relation == "conj" and c.id in found]
    later = [phrase for phrase in later if phrase.role == first.role != "cop"]
    if not later:
        return None
    conjuncts = [first, *later]
    either = any(c.lemma in ("or", "nor") for phrase in later for c in tree.children[phrase.head.id])
    speaking = any(phrase.pronoun in ("i", "we", "you") for phrase in conjuncts)
    return Phrase(
        first.mention._replace(coordination=True),
        first.head,
        "coordination",
        Fit() if speaking else Fit(they=0.6 if either else 1),
        first.role,
        first.governor,
        max(phrase.end for phrase in conjuncts),
        text=(" or " if either else " and ").join(phrase.text for phrase in conjuncts),
        plural=True,
        conjuncts=conjuncts,
    )
