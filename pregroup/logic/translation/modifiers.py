"""What a word's dependents say about the thing, or the eventuality, that it stands for.

A rule takes a dependent, the term that it is about, the region for what it says, and its role.
"""

from collections.abc import Callable

from pregroup.analysis.phrases import Phrase, UntreatedError, english
from pregroup.analysis.phrases.phrase import NOMINAL_TAGS
from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.contexts import SOUGHT
from pregroup.logic.terms.expressions import Constant, Term, join
from pregroup.logic.terms.ontology import both, eventuality, negate, prop, reln
from pregroup.logic.translation import descriptions, subordinates
from pregroup.logic.translation.coordination import branches, conjuncts_of
from pregroup.logic.translation.determiners import undetermined
from pregroup.logic.translation.fold import Fold
from pregroup.logic.translation.operators import hedge_of, is_sought
from pregroup.logic.translation.setting import Role, Setting, is_clause, is_negation, with_preposition

_UNTREATED = {
    "orphan": "gapping",
    "reparandum": "a false start",
    "nsubj": "a second subject",
    "csubj": "a second subject",
}


def modify(fold: Fold, node: Phrase, target: Term, region: Region, role: Role) -> None:
    fold.bind(node, target)
    for child in node.children:
        rule = _RULES.get(child.relation) or _RULES.get(child.kind)
        if rule is None:
            raise UntreatedError(_UNTREATED.get(child.kind, f"the relation {child.relation}"), child)
        rule(fold, child, target, region, role)


def _distribute(
    fold: Fold, node: Phrase, region: Region, translate: Callable[[Phrase, Region], None]
) -> bool:
    """Translate a word that is negated or coordinated, each conjunct in a region of its own."""
    if node.find("advmod", where=is_negation) and not (node.conjunct.denial and node.find("conj")):
        translate(fold.read(node, "advmod", where=is_negation)[0], region.nest(Reach.CLAUSE, negate))
        return True
    conjuncts, connect = conjuncts_of(fold, node)
    if len(conjuncts) > 1:
        for conjunct, inner in branches(region, conjuncts, connect):
            translate(conjunct.but(relation=node.relation), inner)
    return len(conjuncts) > 1


def attribute(fold: Fold, node: Phrase, target: Term, region: Region, role: Role) -> None:
    """An adjective, an adverb, or any other word that names a property."""
    governs = node.kind == "amod" and node.find("obl", "xcomp") and not node.degree
    if is_clause(node) or node.understood or governs:
        _adjunct(fold, node, target, region, role)
    elif _distribute(fold, node, region, lambda word, inner: attribute(fold, word, target, inner, role)):
        pass
    elif hedges := node.find("advmod", where=lambda word: _context_of(word, node)):
        fold.spend(hedges[0])
        inner = fold.within(region, _context_of(hedges[0], node))
        attribute(fold, node.without(hedges[0]), target, inner, role)
    elif bound := fold.bound(node):
        fold.spend(node)
        region.parts.append(reln(english.WH_ADVERBS.get(node.word, "of"), target, bound))
    elif node.degree:
        descriptions.degree(fold, node, (node.kind == "advmod" and role.subject) or target, region, role)
    elif node.word in english.QUESTION_ADVERBS and fold.asking and not fold.question:
        if node.word not in english.WH_ADVERBS:
            raise UntreatedError(f"a question with {node.word!r}", node)
        relate(fold, english.WH_ADVERBS[node.word], node.but(lemma="what"), target, region, role)
    elif node.quantity or (node.find("case") and node.tag in NOMINAL_TAGS):
        _relation(fold, node, target, region, role)
    elif node.word in english.NEGATIONS:
        raise UntreatedError("a negation of part of a phrase", node)
    else:
        region.parts.append(prop(node.lemma, target))
        modify(fold, undetermined(node), target, region, role)


def _context_of(adverb: Phrase, word: Phrase) -> str:
    """A "usually quiet street" has no eventualities to count, and is not always quiet."""
    counts = adverb.lemma in english.OPERATORS - {"ever"} and word.tag == "ADJ" and adverb.id < word.id
    return adverb.lemma if counts else hedge_of(adverb, word)


def _compound(fold: Fold, node: Phrase, target: Term, region: Region, role: Role) -> None:
    """ "A rock and jazz singer" is a singer of those."""
    if node.tag in NOMINAL_TAGS:
        relate(fold, "of", node, target, region, role)
    else:
        attribute(fold, node, target, region, role)


def _relation(fold: Fold, node: Phrase, target: Term, region: Region, role: Role) -> None:
    """A prepositional phrase, or a noun phrase used as an adverb."""
    preposition = node.preposition

    def each(word: Phrase, inner: Region) -> None:
        marked = word if word.preposition else with_preposition(word, preposition)
        _relation(fold, marked, target, inner, role)

    # "In 2005 and in 2011" is "in 2005 and 2011", with an eventuality for each.
    own = node.find("conj", where=lambda child: child.preposition)
    separate = any(c.preposition != preposition or c.find("advmod") or c.conjunct.denial for c in own)
    if separate or (preposition and node.find("advmod", where=lambda c: c.word == "not" and c.is_leaf())):
        _distribute(fold, node, region, each)
    elif is_clause(node):
        subordinates.adjunct(fold, node, target, region, role)
    elif node.tag in ("ADP", "SCONJ") and not fold.bound(node):
        attribute(fold, node, target, region, role)
    else:
        if is_sought(role.peers, node) or is_sought("", node):
            region = fold.within(region, SOUGHT)
        name = preposition or ("at" if node.kind == "obl" else "of")
        relate(fold, name, fold.unmarked(node), target, region, role)


def relate(fold: Fold, name: str, node: Phrase, target: Term, region: Region, role: Role) -> None:
    """That a preposition holds between `target` and a noun phrase."""
    if name == "without":
        relate(fold, "with", node, target, region.nest(Reach.CLAUSE, negate), role)
    elif name in english.GROUP_PREDICATES:
        event = fold.variable("e")
        fold.exists(node, region, eventuality(event), event)
        inner = region.nest(Reach.SENTENCE)
        member = fold.phrase(node, inner, role)
        inner.parts.append(Constant(f"distrib-{name}")(event, role.subject or target, member))
    else:
        other = fold.phrase(node, region, role._replace(vague=name in english.LOCATIVES))
        # "For or against", "to and from".
        options = [[reln(word, target, other) for word in each.split("-and-")] for each in name.split("-or-")]
        region.parts.append(join("or", *(both(*option) for option in options)))


def _adjunct(fold: Fold, node: Phrase, target: Term, region: Region, role: Role) -> None:
    nominal = node.tag in NOMINAL_TAGS and node.find("case") and not is_clause(node)
    (_relation if nominal else subordinates.adjunct)(fold, node, target, region, role)


def _apposition(fold: Fold, node: Phrase, target: Term, region: Region, role: Role) -> None:
    fold.clause(node, region.nest(), Setting(None if is_clause(node) else target))


def _grammatical(fold: Fold, node: Phrase, target: Term, region: Region, role: Role) -> None:
    """A word that only shows how others are joined."""
    (attribute if node.is_content() else modify)(fold, node, target, region, role)


_TABLE: dict[str, Callable[[Fold, Phrase, Term, Region, Role], None]] = {
    "amod advmod det nummod flat fixed goeswith": attribute,
    "compound": _compound,
    "note": lambda fold, node, target, region, role: region.parts.append(prop(node.lemma, target)),
    "nmod obl obj iobj": _relation,
    "nmod:poss": descriptions.possessor,
    "acl advcl ccomp xcomp": _adjunct,
    "acl:relcl advcl:relcl": lambda fold, node, target, region, role: fold.clause(node, region.nest()),
    "appos nmod:desc": _apposition,
    # What is said alongside claims something of its own.
    "parataxis list discourse vocative dislocated dep conj": lambda fold, node, target, region, role: (
        fold.clause(node, region.nest(Reach.SENTENCE))
    ),
    "case mark cc aux cop expl punct": _grammatical,
}
_RULES = {relation: rule for relations, rule in _TABLE.items() for relation in relations.split()}
