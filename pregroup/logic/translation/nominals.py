"""Noun phrases. Each becomes a scope-bearer, whose restrictor holds its noun and its modifiers."""

from functools import partial

from pregroup.analysis.phrases import Phrase, Quantity, UntreatedError, english
from pregroup.analysis.phrases.phrase import plain
from pregroup.logic.scope.forms import Bearer, Rank, Reach, Region
from pregroup.logic.scope.scopings import bearers_under
from pregroup.logic.terms.expressions import Builtin, Number, Term, Variable, join
from pregroup.logic.terms.ontology import TRUE, negate, prop, quantify, reln
from pregroup.logic.translation.anaphora import Referent, pronoun_of
from pregroup.logic.translation.coordination import branches, conjuncts_of
from pregroup.logic.translation.descriptions import noun
from pregroup.logic.translation.determiners import builder, quantity_of, undetermined
from pregroup.logic.translation.fold import Fold
from pregroup.logic.translation.proforms import own_quantity, related_to_subject
from pregroup.logic.translation.setting import Role, is_negation

_WHOLE = (None, plain(english.ALL), Quantity("share", (english.ALL,)))


def term(fold: Fold, node: Phrase, region: Region, role: Role) -> Term:
    node, bound = node.split("case", "mark", where=Phrase.is_leaf)[0], fold.bound(node)
    if node.find("conj"):
        return fold.place(_coordinated(fold, node, fold.variable(), region, role)[1])
    if node.value is not None and node.is_leaf() and not node.quantity and not node.whole:
        fold.spend(node)
        return Number(node.value)
    if bound and node.quantity not in _WHOLE:
        raise UntreatedError("a part of what a relative pronoun stands for", node)
    if known := bound or fold.anaphora.bound(node, region, _is_name(node)):
        fold.spend(node := undetermined(node))
        fold.modify(node, known, region, Role())
        return known
    variable = fold.variable("n" if _counted(node) or (node.whole and node.value) else "x")
    node, bearer = _bearer(fold, node, variable, region, role)
    return fold.place(bearer, node)


def _coordinated(
    fold: Fold, node: Phrase, variable: Variable, region: Region, role: Role
) -> tuple[Phrase, Bearer]:
    """One bearer for all the conjuncts, which repeats its scope under each one's quantifier."""
    (first, *others), connect = conjuncts_of(fold, node)
    conjuncts = [first, *(_sharing(first, other.split("case", where=Phrase.is_leaf)[0]) for other in others)]
    # "No boy or girl" and "two boys and girls" each have one quantifier, over all the nouns.
    united = node.quantity not in (None, plain(english.SOME))
    united = united and all(each.quantity is node.quantity and not each.conjunct.denial for each in conjuncts)
    counted = node.quantity and node.quantity.amount not in (None, 1)
    if counted and not united and any(each.quantity is node.quantity for each in conjuncts[1:]):
        raise UntreatedError("one count of some but not all conjuncts", node)
    heads, members = [], []
    for conjunct in conjuncts:
        make = _coordinated if conjunct.find("conj") else _bearer
        head, member = make(fold, conjunct, variable, region, role)
        heads.append(head)
        members.append(member)
        fold.anaphora.record_conjunct(head, member, member)
    if fold.question in members:
        raise UntreatedError("a coordinated question word", node)

    def build(*formulas: Term) -> Term:
        if united and len(formulas) == len(members) + 1:
            return members[0].build(join("or", *formulas[:-1]), formulas[-1])
        rest = iter(formulas)
        return connect(*[m.build(*[next(rest) for _ in m.restrictors], formulas[-1]) for m in members])

    restrictors = [restrictor for member in members for restrictor in member.restrictors]
    bearer = fold.bearer(node, variable, region, restrictors, build)
    bearer.parents = {parent for member in members for parent in member.parents} - {variable.name}
    bearer.reach = min(Reach.PHRASE, *(member.reach for member in members))
    for each in node.descendants(lambda child: child.kind == "conj"):
        fold.anaphora.record_conjunct(each, bearer, bearer)
    fold.anaphora.record(heads[0], Referent(bearer.site, bearer), coordination=True)
    fold.answer_for(bearer, *heads)
    return heads[0], bearer


def _bearer(
    fold: Fold, node: Phrase, variable: Variable, region: Region, role: Role
) -> tuple[Phrase, Bearer]:
    """A noun's bearer, and the noun with all the words that it has come to stand for."""
    restrictor = Region(Reach.PHRASE, region, describes=True)
    bearer = fold.bearer(node, variable, region, [restrictor], lambda *_: TRUE)
    pronoun, stated = pronoun_of(node), node.quantity
    node, negated = fold.read(node, "advmod", where=is_negation)
    node, exclusive = fold.read(
        node, "advmod", "amod", where=lambda c: c.word == "only" and c.is_leaf() and not c.degree
    )
    node, exceptions = node.split("nmod:except")
    named = _is_name(node)
    quantity, node = quantity_of(node, Role(vague=True) if named or pronoun else role), undetermined(node)
    if antecedents := _antecedents(fold, node, region):
        force = fold.anaphora.refer(bearer, antecedents, node.plural or node.lemma in english.DETERMINERS)
        quantity = stated or plain(force)
    elif (pronoun or named) and not stated:
        bearer.rank = Rank.NAME
    if node.lemma not in english.RECIPROCALS:
        fold.anaphora.record(node, Referent(bearer.site, bearer, node.lemma, named))
    node, own = own_quantity(fold, node, bearer, role)
    quantity = own or quantity
    if pronoun or any(each.is_called(node) if named else each.noun == node.lemma for each in antecedents):
        node = node.but(lemma="" if antecedents else pronoun)
        fold.spent.add(node.id)
    node = related_to_subject(fold, node, bearer, quantity, role)
    _restrict(fold, node, bearer, quantity, role)
    forces = [fold.marks.forces[site] for site in fold.sites(node) if site in fold.marks.forces]
    if forces or exclusive or negated:
        quantity = plain(english.FORCES[forces[0]]) if forces else Quantity("only") if exclusive else quantity
        quantity, bearer.rank = quantity._replace(negated=quantity.negated or bool(negated)), Rank.FREE
    if exceptions:
        quantity = _except(fold, exceptions, bearer, quantity)
    if not (exclusive and stated):
        fold.spent.update(set(node.words) - {node.id})
    _quantify(fold, node, bearer, quantity, role)
    if quantity == plain(english.THE):
        # "Did not feed the cats" is that none was fed.
        bearer.order = min([bearer.order, *(b.order - 0.5 for b in region.bearers if b.build is negate)])
    # "The king of each country" is first read with a king for each.
    if role.host is not None and quantity == plain(english.ALL):
        bearer.order = role.host - 0.5
    return node, bearer


def _antecedents(fold: Fold, node: Phrase, region: Region) -> list[Referent]:
    """Unless it is marked, a noun refers only to what an earlier sentence has brought in."""
    if node.tag not in ("NOUN", "PROPN") or fold.anaphora.mark_on(node):
        return fold.anaphora.antecedents(node, region)
    found = fold.anaphora.antecedents(node, region, earlier=True)
    if node.tag == "PROPN" and node.kind in ("obl", "nmod"):
        found = [each for each in found if not each.named or each.is_called(node)]
    # What has modifiers of its own is picked out by those.
    bare = node.tag == "PROPN" or not node.find("nmod", "acl", "amod")
    earlier = [each for each in found if each.site.sentence < fold.sentence and not each.conjunct]
    return [each for each in earlier if bare and (node.plural or fold.anaphora.is_outermost(each.bearer))]


def _except(fold: Fold, exceptions: list[Phrase], bearer: Bearer, quantity: Quantity) -> Quantity:
    """Give a bearer a second restrictor, which holds of whatever is excepted."""
    if quantity.kind not in ("plain", "share") or len(quantity.quantifiers) > 1:
        raise UntreatedError("an exception to this quantifier", exceptions[0])
    nouns = [each for exception in exceptions for each in conjuncts_of(fold, exception)[0]]
    excepted = Region(Reach.PHRASE, bearer.home)
    bearer.restrictors.append(excepted)
    for each, inner in branches(excepted, nouns, partial(join, "or")):
        if each.tag == "PRON":
            inner.parts.append(reln("equal", bearer.variable, fold.phrase(each, inner, Role())))
        else:
            noun(fold, undetermined(each), bearer.variable, inner, Role())
    return quantity._replace(kind="none-except" if quantity.quantifiers == (english.NONE,) else "except")


def _restrict(fold: Fold, node: Phrase, bearer: Bearer, quantity: Quantity, role: Role) -> None:
    restrictor, variable = bearer.restrictors[0], bearer.variable
    each = node.find("nmod", where=lambda child: child.preposition == "per")
    hosts = each or (fold.has_word(node, "the") and quantity == plain(english.SOME))
    role = Role(role.subject, host=bearer.order if hosts else None)
    if counted := _counted(node):
        node, later = node.without(counted).split("nmod", "acl", where=lambda child: child.id > counted.id)
        things = undetermined(counted.plus(*later).split("case")[0])
        member, members = fold.variable(), Region(Reach.PHRASE, restrictor, describes=True)
        count = fold.bearer(
            things, member, restrictor, [members], partial(quantify, Builtin("count=")(variable), member)
        )
        count.parents, count.reach, count.rank = {variable.name}, Reach.NOWHERE, Rank.LOWEST
        noun(fold, things, member, members, role)
        fold.place(count, things)
    if quantity.kind != "share" or node.plural or bearer.antecedent or not node.lemma:
        noun(fold, node, variable, restrictor, role)
    elif node.is_leaf():
        restrictor.parts.append(prop(f"part-of-{node.lemma}", variable))
    else:
        whole = fold.phrase(node.but(quantity=None), restrictor, Role())
        restrictor.parts.append(reln("part-of", variable, whole))


def _quantify(fold: Fold, node: Phrase, bearer: Bearer, quantity: Quantity, role: Role) -> None:
    anaphora = fold.anaphora
    if quantity.kind in ("which", "asked"):
        if fold.question or not fold.asking or quantity.negated:
            raise UntreatedError("a second or an embedded question", node)
        fold.question, bearer.rank = bearer, Rank.QUESTION
    standard = _standard(fold, quantity.standard, bearer, role) if quantity.standard else None
    if standard or quantity.kind == "extreme":
        if not isinstance(role.subject, Variable):
            raise UntreatedError("a superlative quantity in the subject", node)
        bearer.parents |= {role.subject.name, *(standard.free if standard else ())}
    spare = fold.variable("n" if quantity.kind in ("number", "asked") else "x")
    build = builder(quantity, bearer.variable, role, spare, standard)
    bearer.build = (lambda *formulas: negate(build(*formulas))) if quantity.negated else build
    bearer.existential = quantity.quantifiers == (english.SOME,) and not quantity.negated
    # An anaphor must not be carried up past its antecedent.
    carries = any(inner.antecedent for inner in bearers_under(bearer.restrictors[0]))
    if bearer.rank == Rank.QUESTION or (bearer.rank == Rank.NAME and not carries):
        bearer.reach = Reach.SENTENCE
    elif carries or quantity.kind not in ("plain", "share"):
        bearer.reach = Reach.NOWHERE
    elif bearer.existential and bearer.reach:
        bearer.reach = Reach.CLAUSE
    if quantity.quantifiers in ((english.ALL,), (english.THE,), (english.GEN,)) and not quantity.negated:
        anaphora.universal.add(bearer)
    if quantity == plain(english.NONE):
        fold.denied.add(bearer.variable)
    if not bearer.existential:
        anaphora.suppositions.update(bearer.restrictors)
    if quantity == plain(english.GEN):
        anaphora.reciprocals[bearer] = english.GEN
    elif quantity.amount or quantity.quantifiers in ((english.SOME,), (english.NONE,)):
        anaphora.reciprocals[bearer] = english.SOME


def _standard(fold: Fold, node: Phrase, bearer: Bearer, role: Role) -> Term | None:
    """The "Bob" of "more cats than Bob". The "dogs" of "more cats than dogs" is a second restrictor."""
    common = node.tag == "NOUN" and node.token.text.islower()
    bare = common and not node.find("det", "nmod:poss") and not node.quantity
    if not bare and isinstance(role.subject, Variable):
        return fold.phrase(node, bearer.home, role)
    bearer.restrictors.append(Region(Reach.PHRASE, bearer.home, describes=True))
    noun(fold, undetermined(node), bearer.variable, bearer.restrictors[1], Role())
    return None


def _is_name(node: Phrase) -> bool:
    """A proper noun, unless it is counted, or is a plural with no article, as in "Americans"."""
    determiners = {det.word for det in node.find("det")}
    inflected = node.plural and not (node.whole or node.word == node.lemma.rpartition("-")[2] or determiners)
    common = node.quantity or inflected or determiners - {"the"}
    return node.tag in ("PROPN", "X", "NUM", "SYM") and not common


def _counted(node: Phrase) -> Phrase | None:
    """The plural noun in "the number of bytes"."""
    found = node.find("nmod", where=lambda c: c.preposition == "of" and c.plural and c.tag != "PRON")
    return next((c for c in found if node.lemma == "number" and not c.find("conj") and not c.quantity), None)


def _sharing(first: Phrase, other: Phrase) -> Phrase:
    """In "every man and woman of the town", the second noun shares the determiner and the phrase."""
    later = first.find("nmod", "acl", where=lambda child: child.id > other.id and not child.set_off)
    later = [phrase for phrase in later if phrase.relation != "nmod:except"]
    bare = other.tag == "NOUN" and not other.quantity and not other.find("det", "nmod:poss")
    other = other.plus(*later, *first.find("nmod:poss", where=lambda owner: bare and owner.tag == "PRON"))
    if bare:
        if first.quantity and first.quantity.kind in ("plain", "share"):
            return other.but(quantity=first.quantity)
        if first.find("det", "nmod:poss"):
            return other.but(quantity=plain(english.THE if first.plural and other.plural else english.SOME))
    return other
