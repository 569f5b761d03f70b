"""Clauses, and how they are joined to one another."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pregroup.analysis.coreference.pronouns import THIRD_PERSON
from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.contexts import FACT_IN, HOLDS_IN
from pregroup.logic.terms.expressions import Constant, Term, join
from pregroup.logic.terms.ontology import TRUE, eventuality, negate
from pregroup.logic.translation import english
from pregroup.logic.translation.anaphora import pronoun_of
from pregroup.logic.translation.attitudes import SUBORDINATORS, signature_of, subordination
from pregroup.logic.translation.coordination import branch, take_conjuncts
from pregroup.logic.translation.determiners import Role, plain
from pregroup.logic.translation.ellipsis import is_elided
from pregroup.logic.translation.nodes import NOMINAL_TAGS, Node, UntreatedError, gap, give_preposition
from pregroup.logic.translation.operators import place_operators, place_search
from pregroup.logic.translation.setting import Setting, is_clause, is_finite, opener, subordinator_of

if TYPE_CHECKING:
    from pregroup.logic.translation.translator import Translator

_SUBJECTS = ("nsubj", "csubj", "expl")
_FRAME = {"it", "is", "'s", "was", "the", *english.NEGATIONS}


class Clauses:
    def __init__(self, translator: Translator) -> None:
        self.translator, self.discourse = translator, translator.discourse

    def clause(self, node: Node, region: Region, setting: Setting) -> None:
        """Translate a clause, or a phrase that stands for one, into a region."""
        if any(map(_is_gapped, node.find("conj"))):
            raise UntreatedError("gapping", node)
        if is_elided(node):
            raise UntreatedError("an elided predicate", node)
        if node.find(
            "advcl",
            where=lambda clause: clause.understood and (_is_asserted_apart(clause) or _condition(clause)),
        ):
            self.translator.subjects.first(node, region)
        for concession in node.take("advcl", where=_is_asserted_apart):
            concession.take_spent("mark")
            self.clause(concession, region.nest(Reach.SENTENCE), Setting())
        if beside := node.take("parataxis", "list", where=is_clause):
            # "No dog barks; Bob sleeps": neither is in the scope of anything in the other.
            for clause in sorted([node, *beside], key=lambda clause: clause.id):
                self.clause(clause, region.nest(Reach.SENTENCE), setting if clause is node else Setting())
        elif conditions := node.find("advcl", where=_condition):
            self._conditional(conditions[0], node, region, setting)
        elif hedges := node.find("advcl", where=_is_unknown):
            context = partial(HOLDS_IN, Constant(subordinator_of(hedges[0]) or "given"))
            self._fronted(hedges[0].detach(), node, self.discourse.context(region, context), setting)
        elif full := node.find("conj", where=lambda conjunct: conjunct.find(*_SUBJECTS)):
            self._coordinated(node, full[0].id, region, setting)
        elif asserted := _asserted(node):
            denials = len(node.take_spent("advmod")) + (node.lemma == "false")
            node.spend()
            self.clause(asserted, region.nest(Reach.SENTENCE, negate) if denials % 2 else region, Setting())
        elif node.find("cop") and (outer := node.find("nsubj:outer")):
            self._content(outer[0].detach(), node, region)
        elif fronted := _opening_clause(node):
            self._fronted(fronted.detach(), node, region, setting)
        elif node.lemma in english.GROUP_PREDICATES and node.tag == "VERB" and _has_group(node):
            self._group(node, region, setting)
        else:
            self._predication(node, region, setting)

    def _coordinated(self, node: Node, start: int, region: Region, setting: Setting) -> None:
        """Clauses with subjects of their own."""
        clauses, connect = take_conjuncts(node, lambda conjunct: conjunct.id >= start)
        for clause, inner in zip(clauses, branch(region, len(clauses), connect, Reach.SENTENCE), strict=True):
            self.clause(clause, inner, setting)

    def _conditional(self, condition: Node, main: Node, region: Region, setting: Setting) -> None:
        marker = _condition(condition)[0].detach()
        condition.detach()
        marker.spend()
        unless = marker.word == "unless"
        only = [
            word
            for head in (main, condition, marker)
            for word in head.take_spent("advmod", where=lambda c: c.word == "only" and c.id == marker.id - 1)
        ]
        main.take("advmod", where=lambda child: child.word == "then" and child.is_leaf())
        # Translated and built in the order of the words, since a pronoun follows its antecedent.
        step = 1 if condition.id < main.id else -1

        def connect(*formulas: Term) -> Term:
            premise, conclusion = formulas[:: -step if only else step]
            implication = join("or", premise if unless else negate(premise), conclusion)
            converse = [join("or", premise, negate(conclusion))] * (marker.word == "iff")
            return join("and", implication, *converse)

        first, second = (condition, main)[::step]
        if not unless and step > 0:
            self._generalise(first, second, region)
        supposed, claimed = branch(region, 2, connect, Reach.SENTENCE)[::step]
        self.translator.anaphora.suppositions.add(supposed)
        if step < 0:
            # The subject binds pronouns in a condition that follows: "Every dog barks if it is hungry".
            self.translator.subjects.first(main, region)
        for node, inner, given in [(condition, supposed, Setting()), (main, claimed, setting)][::step]:
            self.clause(node, inner, given)

    def _generalise(self, condition: Node, main: Node, region: Region) -> None:
        """ "If a dog is hungry, it barks" is said of every dog."""
        anaphora = self.translator.anaphora
        for noun in condition.find("nsubj", where=_is_indefinite)[:1]:
            later = [word for clause in (condition, main) for word in clause.descendants()]
            inside = noun.descendants()
            anaphors = [word for word in later if word not in inside and anaphora.repeats(word, noun)]
            if anaphors:
                noun.quantity = plain(english.ALL)
                noun.lemma = english.FREE_CHOICE.get(noun.lemma.replace("some", "any", 1), noun.lemma)
                variable = self.translator.nominals.phrase(noun.detach(), region, Role())
                gap(variable, condition, noun.relation)
                for word in anaphors:
                    word.bound = variable
                    word.take_spent("amod", "compound")

    def _fronted(self, clause: Node, main: Node, region: Region, setting: Setting) -> None:
        """ "After a dog barked, it slept": the first clause is before any pronoun or negation."""
        name, content = subordinator_of(clause) or "given", self.discourse.variable("e")
        clause.take_subordinator()
        clause.take("advmod", where=lambda word: word.lemma == name)
        self.discourse.exists(main, region, TRUE, content)
        operator = FACT_IN if subordination(name, clause.present).asserted else HOLDS_IN
        self.clause(clause, region.nest(Reach.CLAUSE, partial(operator, content)), Setting())
        give_preposition(gap(content, main, "obl"), name)
        self.clause(main, region.nest(), setting)

    def _content(self, noun: Node, clause: Node, region: Region) -> None:
        """ "The aim is to win": the clause is what the noun holds."""
        holder = self.translator.nominals.phrase(noun, region, Role())
        clause.take("cop", where=lambda word: any(word.id < mark.id for mark in clause.find("mark", "nsubj")))
        operator = FACT_IN if signature_of(noun.lemma, clause.subordinator).asserted else HOLDS_IN
        self.clause(clause, self.discourse.context(region, partial(operator, holder)), Setting())

    def _group(self, node: Node, region: Region, setting: Setting) -> None:
        event = self.discourse.variable("e")
        self.discourse.exists(node, region, eventuality(event), event)
        place_operators(self.discourse, node, region, setting)
        inner, node.lemma = region.nest(Reach.SENTENCE), f"distrib-{node.lemma}"
        setting = setting._replace(event=event)
        subject = self.translator.subjects.subject(node, inner, setting)
        self.translator.predicates.predicate(node, inner, setting._replace(subject=subject))

    def _predication(self, node: Node, region: Region, setting: Setting) -> None:
        """A subject and the one or more predicates that share it."""
        if not node.find("conj"):
            place_search(self.discourse, node, region)
        setting = setting._replace(subject=self.translator.subjects.subject(node, region, setting))
        # In "between March and May" and in a bare list of nouns, what is coordinated is the noun phrase.
        nominal = node.tag in NOMINAL_TAGS and (node.find("case") or setting.subject is None)
        joins = {cc.word for conjunct in node.find("conj") for cc in conjunct.find("cc")}
        conjuncts, connect = take_conjuncts(
            node, lambda c: not nominal or c.tag not in NOMINAL_TAGS or c.find("cop", "case")
        )
        last = conjuncts[-1]
        # An adjective or a noun with no copula of its own is inside the first one's clause.
        inside = node.find("cop") and last.tag != "VERB" and not last.find("cop") and "but" not in joins
        among = None if last is node or inside else last.shared
        setting = place_operators(self.discourse, node, region, setting, among)
        if last is node:
            return self.translator.predicates.predicate(node, region, setting)
        self._shared_first(conjuncts, region, Role(setting.subject))
        for conjunct, inner in zip(conjuncts, branch(region, len(conjuncts), connect), strict=True):
            self.clause(conjunct, inner, setting)

    def _shared_first(self, conjuncts: list[Node], region: Region, role: Role) -> None:
        """ "Bought and cooked a fish": one bearer, outside all the verbs."""
        first, wanted = conjuncts[0], {child.refers for verb in conjuncts[1:] for child in verb.children}
        for phrase in first.take("obj", "iobj", "obl", where=lambda child: wanted.intersection(child.words)):
            preposition = phrase.take_preposition()
            silent = gap(self.translator.nominals.phrase(phrase, region, role), first, phrase.relation)
            if preposition:
                give_preposition(silent, preposition)


def _is_asserted_apart(clause: Node) -> bool:
    """A concession or an opening participle, which no negation in the main clause denies."""
    opening = clause.understood and clause.head and clause.id < clause.head.id and not opener(clause)
    return clause.subordinator in english.CONCESSIONS or bool(opening)


def _is_unknown(clause: Node) -> bool:
    """Whether a clause is joined in a way that may make the main clause depend on it."""
    return (
        is_finite(clause) and bool(clause.find(*_SUBJECTS)) and subordinator_of(clause) not in SUBORDINATORS
    )


def _is_indefinite(noun: Node) -> bool:
    plain_noun = noun.tag in ("NOUN", "PRON") and not (noun.is_definite or noun.bound or noun.find("conj"))
    weak = noun.quantity in (None, plain(english.SOME)) and not noun.lemma.startswith(("no", "every"))
    return plain_noun and (weak or (noun.tag == "NOUN" and not noun.quantity))


def _asserted(node: Node) -> Node | None:
    """The clause of "it is not true that" or "it is the case that", where no more than that is said."""
    clauses = node.find("csubj", "ccomp", "acl", where=lambda clause: clause.subordinator == "that")
    frame = all(child in clauses or (child.word in _FRAME and child.is_leaf()) for child in node.children)
    return (
        clauses[0]
        if node.lemma in ("true", "false", "case") and len(clauses) == 1 and frame and node.find("cop")
        else None
    )


def _has_group(verb: Node) -> bool:
    return not verb.find("conj") and bool(verb.find("nsubj", "obj", where=lambda child: child.find("conj")))


def _condition(clause: Node) -> list[Node]:
    """The word that makes a clause a condition. "When" does so in the present."""
    tensed = clause if is_finite(clause) or not clause.head else clause.head
    words = english.CONDITIONS | ({"when", "once"} if tensed.present else set())
    words = frozenset() if clause.subordinator.startswith("as-") else words
    return clause.find(
        "mark", "advmod", where=lambda word: word.word in words and word.is_leaf() and not word.bound
    )


def _opening_clause(node: Node) -> Node | None:
    pronouns = [pronoun_of(subject) for subject in node.find("nsubj")]
    fronted = node.find("advcl", where=lambda clause: clause.id < node.id and clause.find("nsubj"))
    negated = node.find("advmod", where=lambda word: word.word in english.NEGATIONS)
    return (
        fronted[0] if fronted and (negated or any(pronoun in THIRD_PERSON for pronoun in pronouns)) else None
    )


def _is_gapped(conjunct: Node) -> bool:
    """Whether a conjunct is a subject and an object with no verb, as in "and Bob coffee"."""
    nominal = conjunct.kind == "conj" and conjunct.tag in ("NOUN", "PROPN")
    return nominal and bool(conjunct.find("nsubj")) and not conjunct.find("cop")
