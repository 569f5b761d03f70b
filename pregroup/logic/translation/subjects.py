"""The subject of a clause: a noun phrase, a clause, or one that is understood."""

from pregroup.analysis.coreference.kinds import FITS, noun_kind
from pregroup.analysis.phrases import Phrase, UntreatedError, english
from pregroup.analysis.phrases.attitudes import Signature, signature_of
from pregroup.analysis.phrases.phrase import NOMINAL_TAGS, counting, plain
from pregroup.logic.scope.forms import Rank, Region
from pregroup.logic.terms.expressions import Term
from pregroup.logic.terms.ontology import TRUE, prop
from pregroup.logic.translation.fold import Fold
from pregroup.logic.translation.setting import Role, Setting, is_clause, is_finite, opener
from pregroup.logic.translation.templates import held, meaning


def subject_of(fold: Fold, node: Phrase, region: Region, setting: Setting) -> tuple[Phrase, Setting]:
    """A clause without its subject, and the setting with that term. "It rains" has none."""
    given = (node.understood and fold.bound(node.understood)) or setting.subject
    subjects = node.find("nsubj", "csubj") or ([] if given else _stray_subjects(node))
    if not subjects:
        return node, setting._replace(subject=given or _unspoken(fold, node, region))
    *outer, subject = subjects
    rest = node.without(*subjects).plus(*(each.but(relation="dislocated") for each in outer))
    if subject.kind == "csubj" or is_clause(subject):
        return rest, setting._replace(subject=_clausal(fold, subject, rest, region))
    if subject.value is not None and node.tag == "VERB" and node.lemma != "equal" and not subject.quantity:
        subject = subject.but(quantity=plain(*counting("=", subject.value)))
    start = min(min(each.words, default=each.id) for each in subject.descendants())
    rest, only = rest.split("advmod", where=lambda c: c.word == "only" and c.is_leaf() and c.id == start - 1)
    return rest, setting._replace(subject=fold.phrase(subject.plus(*only), region, _role(node)))


def with_subject_first(fold: Fold, node: Phrase, region: Region) -> Phrase:
    """Give a subject its bearer outside the clause, and leave a silent word in its place."""
    for subject in node.find("nsubj", where=lambda child: not is_clause(child) and not fold.bound(child))[:1]:
        term = fold.phrase(subject, region, _role(node))
        return node.without(subject).plus(fold.silent(term, node, subject.relation))
    return node


def _unspoken(fold: Fold, node: Phrase, region: Region) -> Term | None:
    if node.find("expl") or (node.tag in NOMINAL_TAGS and not node.find("cop", "case")):
        return None
    imperative = node.token.feature("Mood") == "Imp"
    fronted = node.kind == "root" and node.find("advcl", where=lambda clause: clause.id < node.id)
    if fronted and is_finite(node) and not imperative:
        raise UntreatedError("a verb with no subject", node)
    variable = fold.variable()
    return fold.exists(node, region, prop("you", variable) if imperative else TRUE, variable).variable


def _clausal(fold: Fold, clause: Phrase, predicate: Phrase, region: Region) -> Term:
    """The content of "that Ann left" or "to swim". It is bound first, so no negation is over it."""
    bearer = fold.exists(clause, region, TRUE, fold.variable("e"))
    asserted, denied = signature_of(predicate.lemma, opener(clause))
    negated = predicate.find("advmod", among=english.NEGATIONS)
    follows = (denied if negated else asserted) if clause.find("nsubj") else None
    bearer.rank = Rank.NAME

    def build(formula: Term) -> Term:
        content = held(bearer.variable, Signature(follows), formula)
        return meaning("implications", "asserted -", content, formula) if follows is False else content

    clause, _ = fold.read(clause, "mark", among={"for"})
    fold.clause(clause, fold.context(bearer.restrictors[0], build))
    return fold.bind(clause, bearer.variable)


def _role(node: Phrase) -> Role:
    """A subject is generic in the simple present, and is defined by a noun after "be"."""
    auxiliaries = {word.lemma for word in node.children if word.relation == "aux"}
    ongoing = node.tag == "VERB" and auxiliaries & {"be", "have"}
    # No one forest covers half of the land.
    shared = node.find("obj", where=lambda c: c.quantity and c.quantity.kind == "share" and not c.plural)
    generic = not (node.past or ongoing or shared or node.find("expl") or node.lemma == "include")
    noun = node.tag == "NOUN" or node.find("det", among=english.INDEFINITE)
    nominal = bool(noun and node.find("cop")) and not node.find("case")
    reciprocal = any(word.lemma in english.RECIPROCALS for word in node.descendants())
    # "A number is either odd or even" sorts them all.
    near = [word for child in node.children if child.kind != "nsubj" for word in (child, *child.children)]
    sorts = node.kind == "root" and node.present and any(word.word == "either" for word in near)
    kinds = node.find("xcomp", where=lambda noun: noun.find("det", among=english.INDEFINITE))
    called = node.passive and node.lemma in english.NAMING and bool(kinds)
    defines = nominal or called or sorts or node.lemma == "equal" or _is_anatomy(node)
    return Role(generic=generic or reciprocal, defining=generic and defines)


def _is_anatomy(verb: Phrase) -> bool:
    """ "A triangle has three sides" is about the kind, as "a boy has three apples" is not."""
    counted = verb.find("obj", where=lambda noun: noun.quantity and noun.quantity.amount)
    things = verb.find("nsubj", where=lambda noun: FITS[noun_kind(noun.lemma)].it == 1)
    timeless = verb.kind == "root" and verb.present and not verb.find("obl", "aux", "advmod")
    return verb.lemma in ("have", "contain", "comprise") and bool(counted and things and timeless)


def _stray_subjects(node: Phrase) -> list[Phrase]:
    """What must be the subject of a finite clause that has none. Parsers take "who" for an object."""
    verb = node.tensed
    if verb.feature("VerbForm") != "Fin" or verb.feature("Mood") == "Imp":
        return []
    if fronted := node.find("obj", where=lambda child: child.tag == "PRON" and child.id < verb.id):
        return fronted[:1]
    after = node.lemma == "be" and bool(node.find("expl"))
    nouns = node.find("obl:unmarked", "obj", "ccomp", where=lambda child: child.tag in ("NOUN", "PROPN"))
    return [noun for noun in nouns if (noun.id > verb.id) == after and not is_clause(noun)][:1]
