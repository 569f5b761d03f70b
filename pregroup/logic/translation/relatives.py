"""Finding the place in a relative clause that the modified noun fills."""

from pregroup.logic.terms.expressions import Term
from pregroup.logic.translation import english
from pregroup.logic.translation.nodes import Node, gap


def bind_relative(clause: Node, target: Term) -> None:
    """Let the relative pronoun of each conjunct stand for the target or, if there is none, a gap."""

    def within(child: Node) -> bool:
        return child.relation != "acl:relcl" and (child.kind != "conj" or child.head is not clause)

    for conjunct in [clause, *clause.find("conj")]:
        pronouns = [
            word for word in conjunct.descendants(within) if word.id <= conjunct.id and _is_relative(word)
        ]
        if pronouns:
            pronouns[0].bound = target
        elif conjunct is clause:
            _leave_gap(clause, target)


def _is_relative(node: Node) -> bool:
    if node.word == "that":
        return node.kind in ("nsubj", "obj", "obl", "iobj", "nmod")
    return (node.word in english.WH_WORDS and node.kind != "det") or node.word in english.QUESTION_ADVERBS


def _leave_gap(clause: Node, target: Term) -> None:
    """Put the target in the first place that the clause leaves empty."""
    if not clause.find("nsubj", "csubj", "expl"):
        gap(target, clause, "nsubj")
        return
    while deeper := clause.find("xcomp", "ccomp", where=lambda child: child.tag == "VERB"):
        clause = deeper[0]
    transitive = clause.tag == "VERB" and clause.lemma not in english.INTRANSITIVES
    if stranded := clause.find("obl", where=lambda child: child.tag == "ADP" and child.is_leaf()):
        stranded[0].attach(gap(target, clause, "obl"), "case")
    elif transitive and not clause.find("obj", "aux:pass"):
        gap(target, clause, "obj")
    elif clause.lemma in english.DATIVES and not clause.find("iobj", "aux:pass"):
        # In "the book Alice gave Bob", the parser took the indirect object for the direct one.
        clause.find("obj")[0].relation = "iobj"
        gap(target, clause, "obj")
    else:
        gap(target, clause, "obl")
