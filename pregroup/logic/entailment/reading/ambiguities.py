"""Second readings that no parse shows. Each is a text's trees with marks. A proof must hold for it too."""

from __future__ import annotations

from collections.abc import Callable

from pregroup.analysis.coreference import resolve
from pregroup.analysis.coreference.kinds import FITS, name_kind, noun_kind
from pregroup.analysis.coreference.pronouns import PRONOUNS
from pregroup.analysis.phrases.english import INDEFINITE, QUANTIFIED_PRONOUNS
from pregroup.logic.entailment.english import words
from pregroup.logic.entailment.reading.circumstances import noted
from pregroup.logic.entailment.reading.tense import tense_of
from pregroup.syntax.tree import Token, Tree


def _as_rules(trees: list[Tree]) -> list[Tree]:
    """ "A driver who speeds is fined" may be about every such driver, and there may be none."""
    found = []
    for tree in trees:
        for noun in tree.children[tree.root.id]:
            if noun.relation.startswith("nsubj") and _may_be_generic(tree, noun) and not noun.note("Force"):
                tree = noted(tree, noun.id, "Force", "all")
        found.append(tree)
    return found


def _may_be_generic(tree: Tree, noun: Token) -> bool:
    own = tree.children[noun.id]
    defined = any(c.relation == "acl:relcl" and _is_timeless(tree, c) for c in own)
    indefinite = any(c.text.lower() in INDEFINITE for c in own)
    return defined and indefinite and noun.id < tree.root.id and _is_timeless(tree, tree.root)


def _is_timeless(tree: Tree, verb: Token) -> bool:
    ongoing = verb.tag == "VERB" and verb.text.endswith("ing") and verb.text != verb.lemma
    return not ongoing and (tense_of(verb, tree) or ("",))[0] != "past"


def _with_other_antecedents(trees: list[Tree]) -> list[Tree]:
    """After "Tom met Bob", "he" may be either. No guess is "his" or a rule's "he", for its subject."""
    pronouns = [
        (at, t) for at, tree in enumerate(trees) for t in tree.tokens if t.text.lower() in words.ANAPHORS
    ]
    found, coreference = list(trees), resolve(trees if pronouns else [])
    for at, pronoun in pronouns:
        candidates = coreference.candidates(at, pronoun.id)
        # Translation gives it to the "something" of its own sentence, however the resolver ranks that.
        own = (trees[at].token(each.token) for each in candidates if each.sentence == at)
        if any(word.relation == "nsubj" and word.lemma in QUANTIFIED_PRONOUNS for word in own):
            continue
        first, second, *_ = (*candidates, None, None)
        if not first or not second or first.sentence != second.sentence or pronoun.note("Antecedent"):
            continue
        tree = trees[first.sentence]
        nouns = [tree.token(each.token) for each in (first, second)]
        quantified = any(token.lemma in ("if", "all", "every", "each", "no", "any") for token in tree.tokens)
        owns = pronoun.relation == "nmod:poss" and first.sentence == at
        bound = (quantified or owns) and nouns[0].relation.startswith("nsubj")
        rivals = nouns[0].head == nouns[1].head and not (first.coordination or second.coordination)
        if rivals and not bound and _suits(pronoun, nouns[1]):
            found[at] = noted(found[at], pronoun.id, "Antecedent", f"{second.sentence + 1}.{second.token}")
    return found


def _suits(pronoun: Token, noun: Token) -> bool:
    """A dog may be "she", but that is no rival to a woman."""
    kind = (name_kind(noun.text) or "name") if noun.tag == "PROPN" else noun_kind(noun.lemma)
    fit = FITS["plural" if noun.feature("Number") == "Plur" else kind]
    return bool(getattr(fit, PRONOUNS[pronoun.text.lower()]) > 0.6)


READINGS: dict[str, Callable[[list[Tree]], list[Tree]]] = {
    "reading of “a”": _as_rules,
    "antecedent of a pronoun": _with_other_antecedents,
}
