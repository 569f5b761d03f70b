"""English personal pronouns, and the "it" that refers to nothing."""

from __future__ import annotations

from pregroup.syntax.tree import Token, Tree

# Each form's nominative.
PRONOUNS = {
    form: forms.split()[0]
    for forms in [
        "i me my mine myself",
        "we us our ours ourselves 's ’s",
        "you your yours yourself yourselves u ya",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves themself em 'em ’em",
    ]
    for form in forms.split()
}
THIRD_PERSON = ("he", "she", "it", "they")
REFLEXIVE = ("self", "selves")

_WEATHER = frozenset({"rain", "snow", "hail", "drizzle", "sleet", "thunder"})
_AMBIENT = frozenset(
    {"sunny", "cloudy", "windy", "rainy", "foggy", "snowy", "noon", "midnight", "o'clock", "time"}
)
_RAISING = frozenset({"seem", "appear", "happen", "turn", "follow", "look", "sound"})


def nominative(token: Token) -> str:
    """The personal pronoun that a word is a form of, or nothing."""
    if token.tag == "PRON" or (token.tag == "DET" and token.relation.endswith(":poss")):
        return PRONOUNS.get(token.text.lower(), "")
    return ""


def is_reflexive(token: Token) -> bool:
    return token.text.lower().endswith(REFLEXIVE)


def refers_to_nothing(tree: Tree, token: Token) -> bool:
    """Whether a word only fills a place, as in "it rains", "it seems that…" and "there is"."""
    if token.relation.startswith("expl"):
        # A parser takes the "it" of "it was the first film to win" for that of "it was a joy to win".
        own = {child.relation for child in tree.children[token.head]}
        return not (
            token.text.lower() == "it" and {"cop", "det", "amod", "acl"} <= own and "csubj" not in own
        )
    if token.text.lower() != "it" or not token.relation.startswith("nsubj"):
        return False
    head = tree.token(token.head)
    relations = {child.relation for child in tree.children[head.id]}
    lemma = head.lemma.lower()
    if lemma in _WEATHER or (lemma in _AMBIENT and relations.isdisjoint(("det", "nmod:poss", "amod"))):
        return True
    if lemma in ("start", "begin", "stop", "keep", "go"):
        return any(c.relation == "xcomp" and c.lemma in _WEATHER for c in tree.children[head.id])
    if not relations.isdisjoint(("csubj", "csubj:pass", "advcl:relcl")):
        return True
    clauses = [child for child in tree.children[head.id] if child.relation == "ccomp"]
    marked = any(child.relation == "mark" for clause in clauses for child in tree.children[clause.id])
    return bool(clauses) and (
        lemma in _RAISING or token.relation == "nsubj:pass" or (head.tag == "ADJ" and marked)
    )
