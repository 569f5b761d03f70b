"""Clauses inside others: complements, relatives and adverbial clauses."""

from functools import partial

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.analysis.phrases import Phrase, UntreatedError, english
from pregroup.analysis.phrases.attitudes import IMPLICATIONS, Signature, signature_of, subordination
from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.expressions import Constant, Term, Variable
from pregroup.logic.terms.ontology import predication, reln
from pregroup.logic.translation.fold import Fold
from pregroup.logic.translation.setting import Role, Setting, is_finite, is_joining, opener
from pregroup.logic.translation.templates import governed, held


def complement(
    fold: Fold,
    clause: Phrase,
    verb: Phrase,
    participants: list[Term],
    region: Region,
    setting: Setting,
    event: Variable | None,
) -> bool:
    """Translate a complement, and say whether its content is the verb's last participant."""
    secondary = clause.kind == "xcomp" and clause.tag not in ("VERB", "AUX") and not clause.find("cop")
    results = not english.RESULTATIVES.isdisjoint((verb.lemma, f"{verb.lemma}_{clause.tag}"))
    if secondary and len(participants) > 1 and results:
        # "Painted it red" says two things.
        fold.clause(clause, region.nest(), Setting(participants[-1]))
        return False
    word, content = opener(clause), fold.variable("e")
    name = f"{verb.lemma}-to" if word == "to" and verb.lemma in ("have", "go", "get") else verb.lemma
    if word == "whether":
        name += "-whether"
        clause, _ = fold.read(clause, "mark", among={"if"})
    elif word in ("to", "for-to") or f"{verb.lemma}_{word}" in IMPLICATIONS:
        clause, _ = fold.read(clause, "mark")
    elif word not in ("", "that") and clause.find("mark"):
        name += f"-{clause.subordinator}"
        clause = fold.unopened(clause)
    arguments = [*participants, content]
    said = Constant(name)(event, *arguments) if event else predication(name, arguments, fold.variable("e"))
    signature = signature_of(verb.lemma, word)
    # Whoever failed to qualify in 1990 may have qualified since. And "made Bob a cake" may have two objects.
    gift = secondary and clause.find("det", among=english.INDEFINITE) and noun_kind(clause.lemma) == "thing"
    if (event and signature.asserted is False) or (gift and len(participants) > 1):
        signature = Signature()
    inner = _governed(fold, region, content, said, signature, setting.denied and not event)
    subject = participants[-1] if secondary and participants else setting.subject
    fold.clause(clause, inner, Setting(subject if clause.kind == "xcomp" else None))
    return True


def _governed(
    fold: Fold, region: Region, content: Variable, said: Term, signature: Signature, denied: bool = False
) -> Region:
    build = partial(governed, content, said, signature=signature, denied=denied)
    return region.nest(Reach.CLAUSE, build) if signature.asserted else fold.context(region, build)


def adjunct(fold: Fold, node: Phrase, target: Term, region: Region, role: Role) -> None:
    """A subordinate clause. A participle describes the target, and any other is related to it."""
    word, adverbial = opener(node), node.kind == "advcl"
    if node.kind == "acl" and any(fold.bound(child) == target for child in node.children):
        return fold.clause(node, region.nest())
    node, adverbs = node.split("advmod", where=lambda adverb: adverbial and is_joining(adverb))
    node = node.plus(*(adverb.but(relation="mark") for adverb in adverbs))
    marks, name = node.find("mark", among={"for"}), node.subordinator
    node = fold.unopened(node)
    if not word and adverbial and is_finite(node):
        raise UntreatedError("a second verb with no conjunction", node)
    if not word and node.kind in ("acl", "amod", "compound", "advcl"):
        # "Left, smiling" says two things.
        fold.clause(node, region.nest(), Setting(role.subject if adverbial else target))
    elif node.kind == "acl" and word in ("that", "to", "for-to", "whether") and isinstance(target, Variable):
        # "The belief that" and "a plan to" hold their content.
        fold.spend(*marks)
        fold.clause(node, fold.context(region, partial(held, target, signature_of(role.peers, word))))
    else:
        content, name = fold.variable("e"), name or ("while" if adverbial else "that")
        signature = subordination(name, node) if adverbial else Signature()
        fold.clause(node, _governed(fold, region, content, reln(name, target, content), signature))
