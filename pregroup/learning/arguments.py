"""A sentence's relational words, each with the arguments that its analysis gives it."""

from __future__ import annotations

from collections.abc import Iterator

from pregroup.analysis import Analysis, analyse
from pregroup.syntax.tree import Token, Tree

_ROLES = ("subject", "object", "indirect", "clause")
_MODIFIERS = frozenset({"amod", "advmod", "compound", "nummod", "det", "nmod:poss", "appos", "flat"})


def occurrences(tree: Tree) -> Iterator[tuple[Token, dict[str, Token]]]:
    """Yield each relational word with its arguments. Pronouns are left out: they say nothing of it."""
    token = tree.token
    for word, roles in _frames(analyse(tree)):
        if frame := {role: token(id) for role, id in roles.items() if token(id).tag != "PRON"}:
            yield token(word), frame


def _frames(analysis: Analysis) -> Iterator[tuple[int, dict[str, int]]]:
    token = analysis.tree.token
    for predicate in analysis.predicates.values():
        roles = {role: each.word for role in _ROLES if (each := predicate.argument(role))}
        yield predicate.verb, roles
        if predicate.copula not in (0, predicate.verb) and "subject" in roles:
            yield predicate.copula, {"subject": roles["subject"], "object": predicate.verb}
    # What modifies a copula is said of its complement.
    heads = {each.copula: each.verb for each in analysis.predicates.values()}
    for id in range(1, len(analysis.tree.tokens) + 1):
        for modifier in analysis.modifiers(id):
            head = {"head": heads.get(id, id)}
            if modifier.marker:
                role = "clause" if token(modifier.marker).relation == "mark" else "object"
                yield modifier.marker, head | {role: modifier.word}
            relation = token(modifier.word).relation
            if modifier.source in ("own", "shared") and {relation, relation.partition(":")[0]} & _MODIFIERS:
                yield from ((word, head) for word in analysis.fillers(modifier))
