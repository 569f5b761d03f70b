"""Words that stand for a noun, or that speak of the subject: "someone", "each other", "the same"."""

from pregroup.analysis.phrases import Phrase, Quantity, UntreatedError, english
from pregroup.analysis.phrases.dates import ROUGHLY
from pregroup.analysis.phrases.phrase import plain
from pregroup.logic.scope.forms import Bearer, Description, Rank, Reach
from pregroup.logic.terms.expressions import Number
from pregroup.logic.terms.ontology import negate, ordered, reln
from pregroup.logic.translation.fold import Fold
from pregroup.logic.translation.setting import Role


def own_quantity(fold: Fold, node: Phrase, bearer: Bearer, role: Role) -> tuple[Phrase, Quantity | None]:
    """A word with the noun that it stands for, and its quantity if it is its own determiner, or asks."""
    lemma, quantity = _proform(fold, node, bearer, role)
    asking = node.find("det", where=lambda det: det.word in english.WH_WORDS and not det.refers)
    node = node.absorbing(*asking)
    if lemma in english.WH_WORDS:
        lemma, asking = "", [node] * (not node.find("acl:relcl"))
    if lemma != node.lemma:
        fold.spent.add(node.id)
    return node.but(lemma=lemma), quantity or (Quantity("which") if asking and fold.asking else None)


def _proform(fold: Fold, node: Phrase, bearer: Bearer, role: Role) -> tuple[str, Quantity | None]:
    restrictor, variable, bound = bearer.restrictors[0], bearer.variable, fold.bound(node)
    if node.value is not None and node.whole:
        bounds = [(">", node.value - ROUGHLY - 1), ("<", node.value + ROUGHLY + 1)]
        restrictor.parts += [ordered(variable, test, Number(year)) for test, year in bounds]
        return "", None
    if node.value is not None and node.quantity:
        return "thing", None
    if same := bound or (node.value is not None and node.word != "one" and Number(node.value)):
        restrictor.parts.append(reln("equal", variable, same))
        return "", None
    if node.lemma in english.RECIPROCALS:
        return "", _reciprocal(fold, node, bearer, role)
    if node.lemma in english.QUANTIFIED_PRONOUNS:
        force, lemma = english.QUANTIFIED_PRONOUNS[node.lemma]
        return lemma, plain(force)
    if node.lemma == "one":
        return "somebody" if node.quantity == plain(english.NONE) and node.is_leaf() else "thing", None
    if node.lemma in english.DETERMINERS and node.tag != "NOUN" and not node.quantity:
        return "thing", plain(english.DETERMINERS[node.lemma])
    if node.lemma in ("whoever", "whatever") and node.find("acl:relcl"):
        return "", plain(english.ALL)
    return "thing" if node.word == "those" and node.children else node.lemma, None


def _reciprocal(fold: Fold, node: Phrase, bearer: Bearer, role: Role) -> Quantity:
    subject, variable = fold.anaphora.variables.get(role.subject), bearer.variable
    if subject is None or not any(subject.bearer in region.bearers for region in bearer.home.outward()):
        raise UntreatedError("a reciprocal with no subject", node)
    others = reln("different", subject.bearer.variable, variable)
    bearer.restrictors[0].parts += [Description(variable, subject.bearer, whole=False, plural=True), others]
    bearer.reach = Reach.NOWHERE
    denied = any(other.build is negate for other in bearer.home.bearers)
    return plain(english.SOME if denied else fold.anaphora.reciprocals.get(subject.bearer, english.ALL))


def related_to_subject(fold: Fold, node: Phrase, bearer: Bearer, quantity: Quantity, role: Role) -> Phrase:
    """ "Another dog" and "everyone else" exclude the subject, and "the same book" outscopes it."""
    if (subject := fold.anaphora.variables.get(role.subject)) is None or subject.bearer is bearer:
        return node
    contrasted = subject.noun == node.lemma or quantity.quantifiers in ((english.ALL,), (english.NONE,))
    contrasts = ("other", "else") if contrasted else ()
    node, other = fold.read(node, "amod", "advmod", among=contrasts, where=Phrase.is_leaf)
    if other or fold.has_word(node, "another"):
        bearer.restrictors[0].parts.append(reln("different", subject.bearer.variable, bearer.variable))
    same = node.find("amod", where=lambda child: child.word == "same" and child.is_leaf())
    if same and not subject.bearer.existential and not node.find("nmod", "acl", "nmod:poss"):
        bearer.rank = Rank.WIDEST
        return node.absorbing(*same)
    return node
