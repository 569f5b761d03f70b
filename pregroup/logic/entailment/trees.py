"""Looking words up in a tree, and changing or marking them."""

from collections.abc import Iterable
from dataclasses import replace

from pregroup.analysis.phrases.english import CONNECTIVE_PHRASES, DEFINITE, INDEFINITE
from pregroup.syntax.tree import Token, Tree

# A word with its tree.
Use = tuple[Tree, Token]


def kind_of(token: Token) -> str:
    return token.relation.partition(":")[0]


def changed(tree: Tree, tokens: Iterable[Token]) -> Tree:
    """The tree with some tokens in the places of those with their ids."""
    new = {token.id: token for token in tokens if token != tree.token(token.id)}
    return replace(tree, tokens=tuple(new.get(token.id, token) for token in tree.tokens)) if new else tree


def noted(token: Token, key: str, value: str = "Yes") -> Token:
    return token._replace(misc=f"{token.misc}|{key}={value}".lstrip("|"))


def lemmas_of(tree: Tree, head: Token, *relations: str) -> set[str]:
    return {child.lemma for child in tree.children[head.id] if child.relation in relations}


def subtrees(tree: Tree, heads: Iterable[Token]) -> list[Token]:
    """Some words and all those under them."""
    found = list(heads)
    for token in found:
        found += tree.children[token.id]
    return found


def spelling_of(tree: Tree, phrases: Iterable[Token]) -> str:
    """A name for what some phrases say."""
    found = sorted(set(subtrees(tree, phrases)))
    return "_".join(word.lemma.lower() for word in found if word.lemma.isalnum() and word.tag != "DET")


def fronted(tree: Tree, predicate: Token) -> list[Token]:
    """The phrases before a subject that say where or when, as "in Paris" does and "in fact" does not."""
    own = tree.children[predicate.id]
    start = min((word.id for word in own if word.relation.startswith("nsubj")), default=0)
    found = (w for w in own if w.id < start and (kind_of(w) == "obl" or w.lemma in ("here", "abroad")))
    return [word for word in found if spelling_of(tree, [word]) not in CONNECTIVE_PHRASES]


def open_heads(tree: Tree, modifier: Token) -> set[int]:
    """The earlier words that a modifier could hang on without crossing another's arc."""
    first = modifier
    while (children := tree.children[first.id]) and children[0].id < first.id:
        first = children[0]
    heads, at = set(), first.id - 1
    while 0 < at < first.id:
        heads.add(at)
        at = tree.token(at).head
    return heads


def related(tree: Tree, head: Token, *relations: str) -> list[Token]:
    """A word's dependents with some relations. `nsubj` also finds its subtypes, such as `nsubj:pass`."""
    return [child for child in tree.children[head.id] if child.relation.startswith(relations)]


def head_of(tree: Tree, word: Token) -> Token:
    """A word's head. The root is its own."""
    return tree.token(word.head or word.id)


def is_definite(tree: Tree, noun: Token) -> bool:
    return bool(lemmas_of(tree, noun, "det") & DEFINITE or lemmas_of(tree, noun, "nmod:poss"))


def is_bare(tree: Tree, noun: Token, number: str = "Sing") -> bool:
    """Whether a noun has a number and no determiner, as in "in debt"."""
    counted = lemmas_of(tree, noun, "det", "nummod", "nmod:poss")
    return noun.tag == "NOUN" and noun.feature("Number") == number and not counted


def first_conjunct(tree: Tree, word: Token) -> Token:
    """The word whose role this one shares in a list, which may be itself."""
    while word.relation == "conj" and not related(tree, word, "nsubj"):
        word = tree.token(word.head)
    return word


def markers_of(tree: Tree, noun: Token) -> set[str]:
    """A noun's prepositions, or those of its list."""
    return lemmas_of(tree, noun, "case") or lemmas_of(tree, first_conjunct(tree, noun), "case")


def hosts_of(tree: Tree, word: Token) -> list[Token]:
    """What an adjective or a noun with a preposition is said of: the subject of its "be", or its head."""
    word = first_conjunct(tree, word)
    return related(tree, word, "nsubj") or [head_of(tree, word)]


def is_indefinite(tree: Tree, noun: Token) -> bool:
    """Whether a noun has "a", and not that of "a few"."""
    return bool(lemmas_of(tree, noun, "det") & INDEFINITE) and noun.feature("Number") != "Plur"


def is_described(tree: Tree, name: Token) -> bool:
    """Whether a name of one word has a noun beside it, as in "Lopez, her brother"."""
    apposed = name.relation == "appos" or related(tree, name, "appos")
    return bool(apposed) and not related(tree, name, "flat")
