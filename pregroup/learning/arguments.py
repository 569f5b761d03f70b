"""Which words of a tree are the arguments of which, under the roles that the grammar gives them."""

from __future__ import annotations

from collections.abc import Iterator

from pregroup.syntax.tree import Token, Tree

# A dependent's role, by its whole relation or else by the part before the colon.
_ROLES = {
    "nsubj": "subject",
    "csubj": "subject",
    "obl:agent": "subject",
    "nsubj:pass": "object",
    "csubj:pass": "object",
    "obj": "object",
    "iobj": "indirect",
    "ccomp": "clause",
    "xcomp": "clause",
}
_MODIFIERS = frozenset({"amod", "advmod", "compound", "nummod", "det", "nmod:poss", "appos", "flat"})
# These link the word that they depend on, in this role, to that word's own head.
_LINKS = {"case": "object", "mark": "clause"}
_PREDICATES = frozenset({"VERB", "ADJ"})


def occurrences(tree: Tree) -> Iterator[tuple[Token, dict[str, Token]]]:
    """Yield each relational word with its arguments. Pronouns are left out: they say nothing of it."""
    subjects: dict[int, Token] = {}
    # Heads come before their dependents, which may inherit a subject from them.
    waiting = [tree.root]
    while waiting:
        token = waiting.pop()
        children = tree.children[token.id]
        waiting += children
        frames = [_outer_arguments(tree, token)]
        if children or token.tag in _PREDICATES:
            frames.append(_arguments(tree, token, subjects))
        for frame in frames:
            if frame := {role: word for role, word in frame.items() if word.tag != "PRON"}:
                yield token, frame


def _outer_arguments(tree: Tree, token: Token) -> dict[str, Token]:
    """What a modifier modifies, what a preposition links, and what a copula equates."""
    if token.relation == "conj":
        token = tree.token(token.head)
    if not token.head:
        return {}
    head, relation = tree.token(token.head), token.relation.partition(":")[0]
    if relation in _MODIFIERS or token.relation in _MODIFIERS:
        return {"head": head}
    if relation in _LINKS and head.head:
        return {"head": tree.token(head.head), _LINKS[relation]: head}
    if relation == "cop":
        subjects = [child for child in tree.children[head.id] if child.relation.startswith("nsubj")]
        return {"subject": subjects[0], "object": head} if subjects else {}
    return {}


def _arguments(tree: Tree, token: Token, subjects: dict[int, Token]) -> dict[str, Token]:
    """A predicate's arguments, with those that it shares with its head. Adds its surface subject."""
    children = tree.children[token.id]
    modified = tree.token(token.head) if token.relation.partition(":")[0] == "acl" else None
    passive = token.feature("Voice") == "Pass" or any(child.relation.endswith(":pass") for child in children)
    found: dict[str, Token] = {}
    for child in children:
        role = _ROLES.get(child.relation) or _ROLES.get(child.relation.partition(":")[0])
        if role is None:
            continue
        word = modified if modified and child.feature("PronType") in ("Rel", "Int,Rel") else child
        if "subj" in child.relation:
            subjects[token.id] = word
        else:
            found.setdefault(role, word)
    if token.tag not in _PREDICATES:
        return found | ({"subject": subjects[token.id]} if token.id in subjects else {})
    if token.id in subjects:
        # "the book Alice read": with no relative word, the noun is the missing object.
        if modified and token.relation == "acl:relcl" and not passive and _is_bare(tree, token):
            found.setdefault("object", modified)
    elif modified:
        subjects[token.id] = modified
        passive = passive or (token.feature("Tense") == "Past" and "object" not in found)
    elif shared := _shared_subject(tree, token, subjects):
        subjects[token.id] = shared
        # "was built and sold": the auxiliary is shared too.
        passive = passive or (token.relation == "conj" and _shares_passive(tree, token))
    if token.id in subjects:
        role = "subject" if not passive else "indirect" if "object" in found else "object"
        found.setdefault(role, subjects[token.id])
    return found


def _shared_subject(tree: Tree, token: Token, subjects: dict[int, Token]) -> Token | None:
    """The subject of "sang" in "Alice came and sang", "Alice tried to sing" and "Bob let Alice sing"."""
    if token.relation == "xcomp":
        for sibling in tree.children[token.head]:
            if sibling.relation in ("obj", "iobj"):
                return sibling
    return subjects.get(token.head) if token.relation in ("conj", "xcomp") else None


def _shares_passive(tree: Tree, token: Token) -> bool:
    return (
        token.feature("VerbForm") == "Part"
        and any(sibling.relation == "aux:pass" for sibling in tree.children[token.head])
        and not any(child.relation in ("aux", "obj") for child in tree.children[token.id])
    )


def _is_bare(tree: Tree, verb: Token) -> bool:
    """Whether a relative clause has no relative word, and no complement that could hold its gap."""
    children = tree.children[verb.id]
    near = children + [word for child in children for word in tree.children[child.id]]
    return verb.tag == "VERB" and not any(
        word.relation in ("ccomp", "xcomp") or (word.feature("PronType") or "").endswith(("Rel", "Int"))
        for word in near
    )
