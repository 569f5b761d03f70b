"""What a noun or a gradable word says of a thing, with the modifiers that change it: ranks and "former"."""

from pregroup.analysis.phrases import Phrase, UntreatedError, english
from pregroup.analysis.phrases.attitudes import NOUN_CONTEXTS
from pregroup.analysis.phrases.phrase import plain
from pregroup.logic.scope.forms import Compound, Reach, Region
from pregroup.logic.terms.expressions import Builtin, Number, Term, Variable
from pregroup.logic.terms.ontology import TRUE, both, prop, reln, some
from pregroup.logic.translation.determiners import undetermined
from pregroup.logic.translation.fold import Fold
from pregroup.logic.translation.measures import compared, ranked
from pregroup.logic.translation.setting import Role


def noun(fold: Fold, node: Phrase, target: Term, region: Region, role: Role) -> None:
    """That `target` is what a noun and its modifiers describe."""
    own = Role(target, node.lemma, host=role.host)
    if node.degree:
        return degree(fold, node, target, region, own)
    if hedges := node.find("amod", "compound", where=lambda child: child.word in NOUN_CONTEXTS):
        return _hedged(fold, node, hedges[0], target, region, role)
    start = len(region.parts)
    node, rankings = node.split("amod", where=lambda child: child.degree and child.degree.place)
    node = _achieved(node, "acl") if rankings else node
    # A name, a parenthesis and what comes after a comma have no part in saying who the rivals are.
    node, later = node.split(
        "acl", "appos", "note", where=lambda c: rankings and (c.set_off or c.kind != "acl")
    )
    node, owners = node.split("nmod:poss")
    node, described = _arithmetic(fold, node, target) or (node, prop(node.lemma, target))
    region.parts += [described] if node.lemma else []
    for owner in owners:
        possessor(fold, owner, target, region, role)
    fold.modify(node, target, region, own)
    # "The largest and oldest town" is each among all towns.
    for level in [rankings] if any(r.token.relation == "conj" for r in rankings) else zip(rankings[::-1]):
        for ranking in level:
            fold.modify(ranking, target, region, own)
        _rank(fold, [_among(fold, ranking, node) for ranking in level], target, region, start)
    fold.modify(node.but(children=tuple(later)), target, region, own)


def possessor(fold: Fold, node: Phrase, target: Term, region: Region, role: Role) -> None:
    region.parts.append(reln("have", fold.phrase(node, region, Role(role.subject, host=role.host)), target))


def _achieved(node: Phrase, *relations: str) -> Phrase:
    """ "The first to arrive" did so."""
    node, clauses = node.split(*relations, where=lambda child: child.subordinator == "to")
    return node.plus(*(clause.split("mark")[0].but(relation="acl") for clause in clauses))


def _among(fold: Fold, ranking: Phrase, node: Phrase) -> Phrase:
    """ "The two tallest" lead. "The tallest", and "one of the tallest", are among the leaders."""
    assert ranking.degree
    if ranking.degree.place == 1 and node.plural:
        amount = node.quantity.amount if node.quantity and not fold.has_word(node, "of") else None
        return ranking.but(degree=ranking.degree._replace(leaders=amount, among=not amount))
    if ranking.degree.place != 1 and node.quantity == plain(english.ALL):
        raise UntreatedError("an ordinal after a universal", ranking)
    return ranking


def _hedged(fold: Fold, node: Phrase, hedge: Phrase, target: Term, region: Region, role: Role) -> None:
    """ "Former" covers the noun and what is nearer to it, but no clause: "a rich former king"."""
    node = node.without(hedge)
    node, outside = node.split("amod", "acl", "appos", where=lambda c: c.kind != "amod" or c.id < hedge.id)
    inner = fold.within(region, NOUN_CONTEXTS[hedge.word])
    inner.describes = True
    fold.spend(hedge)
    noun(fold, node, target, inner, role)
    rest = node.but(children=()).plus(*outside, *hedge.children)
    fold.modify(rest, target, region, Role(target, node.lemma))


def _rank(fold: Fold, nodes: list[Phrase], target: Term, region: Region, start: int) -> None:
    """Rank the target among whatever else the region's parts from `start` on are true of."""
    fold.spend(*nodes)
    rival = fold.variable()
    if not isinstance(target, Variable):
        raise UntreatedError("a rank of a numeral", nodes[0])

    def build(described: Term) -> Term:
        rivals = described.substitute({target.name: rival})
        return both(described, *(ranked(node, target, rival, rivals, fold.scales) for node in nodes))

    inner = Region(Reach.PHRASE, region, parts=region.parts[start:] or [prop("thing", target)])
    region.parts[start:] = [Compound([inner], build)]


def _arithmetic(fold: Fold, node: Phrase, target: Term) -> tuple[Phrase, Term] | None:
    """What is left of "a whole power of two", and its formula. The adjectives are about the exponent."""
    bases = node.find("nmod", where=lambda child: child.value is not None and len(child.children) == 1)
    if node.lemma not in english.ARITHMETIC or not bases or (base := bases[0].value) is None:
        return None
    other = fold.variable("n")
    fold.spend(node, bases[0])
    node, adjectives = node.without(bases[0]).split("amod", where=Phrase.is_leaf)
    words = dict.fromkeys(["number", "whole", *(adjective.lemma for adjective in adjectives)])
    result = Builtin(english.ARITHMETIC[node.lemma])(Number(base), other)
    return node, some(other, both(*(prop(word, other) for word in words)), reln("equal", target, result))


def degree(fold: Fold, node: Phrase, target: Term, region: Region, role: Role) -> None:
    """That `target` has the degree that a gradable word claims."""
    node, claim, start = undetermined(node), node.degree, len(region.parts)
    assert claim
    fold.spend(node)
    if claim.place:
        node, classes = node.split("obl", "nmod", where=_is_partitive)
        for rivals in (each for each in classes if each.quantity and each.quantity.amount):
            # "The largest of the three islands" says that there are three.
            fold.phrase(fold.read(rivals, "case")[0], region.nest(Reach.CLAUSE), Role())
            start = len(region.parts)
        for rivals in classes:
            noun(fold, undetermined(fold.read(rivals, "case")[0]), target, region, role)
        fold.modify(_achieved(node, "acl", "advcl"), target, region, role)
        return _rank(fold, [node], target, region, start)
    fold.modify(node, target, region, role)
    unit, standard = (
        fold.phrase(phrase, region, Role(role.subject, generic=phrase is claim.standard)) if phrase else None
        for phrase in (claim.unit, claim.standard)
    )
    if not unit and not standard:
        standard = fold.exists(node, region, TRUE).variable
    region.parts.append(compared(node, target, standard, unit, fold.scales))


def _is_partitive(node: Phrase) -> bool:
    """The class in "the youngest of the sisters"."""
    several = (node.tag == "NOUN" or bool(node.quantity)) and node.plural and not node.find("conj")
    return several and node.preposition in ("of", "among")
