"""Clauses: their subjects, their coordination, and the operators over them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pregroup.logic import english
from pregroup.logic.determiners import Role, plain
from pregroup.logic.forms import Compound, Reach, Region
from pregroup.logic.nodes import NOMINAL_TAGS, Node, UntreatedError, gap
from pregroup.logic.nominals import take_conjuncts
from pregroup.logic.ontology import TRUE, negate, prop, reln
from pregroup.logic.terms import Builtin, Term, join

if TYPE_CHECKING:
    from pregroup.logic.translation import Translator


class Setting(NamedTuple):
    """What a clause gets from above.

    `subject` serves if it has none of its own, and `link` joins its eventuality to the clause above. A
    `silent` subject is an unnamed someone, and not the hearer of an imperative.
    """

    subject: Term | None = None
    link: Callable[[Term], Term] | None = None
    silent: bool = False
    passive: bool = False


def is_clause(node: Node) -> bool:
    verbal = node.tag in ("VERB", "AUX") and node.find("obj", "obl", "ccomp", "xcomp", "aux", "mark")
    return bool(verbal or node.find("nsubj", "csubj", "cop"))


def is_passive(node: Node) -> bool:
    if node.find("aux:pass", "nsubj:pass", "csubj:pass") or node.token.feature("Voice") == "Pass":
        return True
    participle = (node.token.feature("VerbForm"), node.token.feature("Tense")) == ("Part", "Past")
    return (
        participle
        and node.kind in ("acl", "amod")
        and node.relation != "acl:relcl"
        and not node.find("aux", "obj")
    )


def _has_subject(node: Node) -> bool:
    return bool(node.find("nsubj", "csubj", "expl"))


class Clauses:
    def __init__(self, translator: Translator) -> None:
        self.translator, self.discourse = translator, translator.discourse

    def clause(self, node: Node, region: Region, setting: Setting) -> None:
        """Translate a clause, or a phrase that stands for one, into a region."""
        if node.find("orphan") or node.find("conj", where=lambda c: c.find("orphan") or _is_gapped(c, node)):
            raise UntreatedError("gapping", node)
        if conditions := node.find("advcl", where=_condition):
            return self._conditional(conditions[0].detach(), node, region, setting)
        for concession in node.take(
            "advcl", where=lambda c: c.find("mark", where=lambda m: m.word in english.CONCESSIONS)
        ):
            self.clause(concession, region.nest(Reach.SENTENCE), Setting(silent=True))
        first_full = next((c.id for c in node.find("conj") if _has_subject(c)), None)
        if first_full is None:
            return self._predication(node, region, setting)
        conjuncts, connect = take_conjuncts(node, lambda conjunct: conjunct.id >= first_full)
        clauses = conjuncts[:1]
        for conjunct in conjuncts[1:]:
            if _has_subject(conjunct):
                clauses.append(conjunct)
            else:
                conjunct.attach(clauses[-1])
        regions = [Region(Reach.SENTENCE, region) for _ in clauses]
        region.parts.append(Compound(regions, connect))
        for conjunct, inner in zip(clauses, regions, strict=True):
            self.clause(conjunct, inner, setting)

    def _conditional(self, condition: Node, main: Node, region: Region, setting: Setting) -> None:
        marker = _condition(condition)[0].detach()
        main.take("advmod", where=lambda child: child.word == "then")
        supposed, claimed = Region(Reach.SENTENCE, region), Region(Reach.SENTENCE, region)
        self.translator.suppositions.add(supposed)
        unless = marker.word == "unless"
        # Translated and built in the order of the words, since a pronoun follows its antecedent.
        sides = [(condition, supposed, Setting(setting.subject, silent=True)), (main, claimed, setting)]
        step = 1 if condition.id < main.id else -1

        def build(*formulas: Term) -> Term:
            premise, conclusion = formulas[::step]
            return join("or", premise if unless else negate(premise), conclusion)

        region.parts.append(Compound([supposed, claimed][::step], build))
        if step < 0 and not setting.link:
            self._hoist_subject(main, region)
        for node, inner, given in sides[::step]:
            self.clause(node, inner, given)

    def _hoist_subject(self, node: Node, region: Region) -> None:
        """Let a subject bind pronouns in a condition that follows it: "Every dog barks if it is hungry"."""
        for subject in node.find("nsubj", where=lambda child: not is_clause(child))[:1]:
            relation, role = subject.relation, self._role(node)
            gap(self.translator.nominals.phrase(subject.detach(), region, role), node, relation)

    def _role(self, node: Node) -> Role:
        """A subject is generic in the simple present, and is defined by a predicate with "be"."""
        verbs = [*node.find("aux", "cop"), *[node] * (node.tag in ("VERB", "AUX"))]
        episodic = (
            verbs
            and verbs[0].token.feature("Tense") == "Past"
            and verbs[0].token.feature("VerbForm") != "Part"
        )
        ongoing = node.tag == "VERB" and node.find(
            "aux", where=lambda aux: aux.relation == "aux" and aux.lemma in ("be", "have")
        )
        generic = not episodic and not ongoing and not node.find("expl") and not self.discourse.asking
        nominal = node.tag == "NOUN" and not node.find("case") and bool(node.find("cop"))
        reciprocal = any(word.lemma in english.RECIPROCALS for word in node.descendants())
        return Role(generic=generic or reciprocal, defining=generic and nominal, reciprocal=reciprocal)

    def _subject(self, node: Node, region: Region, setting: Setting) -> Term | None:
        """The subject's term. None where there is none at all, as in a fragment or "it rains"."""
        role, discourse = self._role(node), self.discourse
        subjects = node.find("nsubj", "csubj")
        if not subjects and not setting.subject and node.tag == "VERB":
            # A parser takes a month or a day for an adverb, even where nothing else can be the subject.
            subjects = node.find(
                "obl:unmarked", where=lambda c: c.id < node.id and node.token.feature("Person") == "3"
            )
        if subjects:
            subject = subjects[-1].detach()
            for outer in subjects[:-1]:
                outer.relation = "dislocated"
            if subject.kind == "csubj" or is_clause(subject):
                variable = discourse.variable()
                inner = discourse.exists(subject, region, TRUE, variable).restrictors[0].nest(Reach.SENTENCE)
                self.clause(
                    subject, inner, Setting(link=lambda event: reln("equal", variable, event), silent=True)
                )
                return variable
            floated = node.find(
                "advmod",
                "dep",
                "obl:unmarked",
                where=lambda c: (
                    c.word in ("all", "each", "both") and subject.id < c.id < node.id and not c.children
                ),
            )
            if floated and not subject.quantity and not subject.bound:
                subject.words += floated[0].detach().words
                subject.quantity = None if subject.find("conj") else plain(english.ALL)
            return self.translator.nominals.phrase(subject, region, role)
        if setting.subject or node.find("expl"):
            return setting.subject
        if node.tag == "VERB" and not setting.silent and node.token.feature("Mood") == "Imp":
            hearer = discourse.variable()
            return discourse.exists(node, region, prop("you", hearer), hearer).variable
        if node.tag in NOMINAL_TAGS and not node.find("cop", "case"):
            return None
        return discourse.exists(node, region, TRUE).variable

    def _predication(self, node: Node, region: Region, setting: Setting) -> None:
        """A subject and the one or more predicates that share it."""
        setting = setting._replace(passive=is_passive(node))
        group = node.lemma in english.GROUP_PREDICATES and node.tag == "VERB" and not node.find("conj")
        if group and node.find("nsubj", "obj", where=lambda child: child.find("conj")):
            return self._group(node, region, setting)
        setting = setting._replace(subject=self._subject(node, region, setting))
        self.translator.subjects.append(setting.subject)
        # In "between March and May" and in a bare list of nouns, what is coordinated is the noun phrase.
        nominal = node.tag in NOMINAL_TAGS and (node.find("case") or setting.subject is None)
        contrast = any(cc.word == "but" for conjunct in node.find("conj") for cc in conjunct.find("cc"))
        conjuncts, connect = take_conjuncts(
            node, lambda c: not nominal or c.tag not in NOMINAL_TAGS or c.find("cop", "case")
        )
        if len(conjuncts) == 1:
            self._single(node, region, setting)
        else:
            self._share(conjuncts, region, setting, contrast)
            regions = [Region(Reach.CLAUSE, region) for _ in conjuncts]
            region.parts.append(Compound(regions, connect))
            for conjunct, inner in zip(conjuncts, regions, strict=True):
                inherits = (
                    setting.passive
                    and conjunct.token.feature("Tense") == "Past"
                    and not conjunct.find("aux", "obj")
                )
                if conjunct is not node and (conjunct.find("conj", "advcl") and not inherits):
                    self.clause(conjunct, inner, setting)
                else:
                    passive = setting.passive if conjunct is node else bool(inherits) or is_passive(conjunct)
                    self._single(conjunct, inner, setting._replace(passive=passive))
        self.translator.subjects.pop()

    def _group(self, node: Node, region: Region, setting: Setting) -> None:
        event = self.discourse.variable("e")
        self.discourse.exists(node, region, Builtin("eventuality")(event), event)
        self.negations(node, region)
        inner = region.nest(Reach.SENTENCE)
        node.lemma = f"distrib-{node.lemma}"
        setting = setting._replace(subject=self._subject(node, inner, setting))
        self.translator.predicates.predicate(node, inner, setting, event)

    def _share(self, conjuncts: list[Node], region: Region, setting: Setting, contrast: bool) -> None:
        """Lift out what coordinated predicates share: a negation before them, or an object after them."""
        first, last = conjuncts[0], conjuncts[-1]
        bare = not last.find("aux", "cop") and last.token.feature("VerbForm") != "Fin"
        if bare and first.find("aux", "cop") and not contrast:
            self.negations(first, region)
        if any(conjunct.tag != "VERB" for conjunct in conjuncts):
            return
        shared = first.find("obj", where=lambda child: child.id > last.id)
        if (
            not any(c.id > first.id for c in first.children)
            and first.lemma not in english.INTRANSITIVES
            and not setting.passive
        ):
            shared = last.find("obj")
        for node in shared[:1]:
            term = self.translator.nominals.phrase(node.detach(), region, Role(setting.subject))
            for conjunct in conjuncts:
                if not conjunct.find("obj"):
                    gap(term, conjunct, "obj")

    def negations(self, node: Node, region: Region) -> list[str]:
        """Make a bearer of each negation of a predicate, and give their variables' names."""
        names: list[str] = []
        auxiliaries = node.find("aux", "cop")
        for word in (word for head in [node, *auxiliaries] for word in head.take("advmod", where=_negates)):
            for child in list(word.children):
                child.attach(node)
            bearer = self.discourse.bearer(word, self.discourse.variable(), region, [], negate)
            bearer.reach, bearer.parents = Reach.NOWHERE, set(names)
            names.append(self.discourse.place(bearer, word).name)
        return names

    def _single(self, node: Node, region: Region, setting: Setting) -> None:
        self.translator.predicates.predicate(node, region, setting, negations=self.negations(node, region))


def _negates(node: Node) -> bool:
    return node.word in english.NEGATIONS or node.lemma == "not"


def _condition(clause: Node) -> list[Node]:
    return clause.find("mark", "advmod", where=lambda word: word.word in english.CONDITIONS)


def _is_gapped(conjunct: Node, head: Node) -> bool:
    """Whether a conjunct is a subject and an object with no verb, as in "and Bob coffee"."""
    return (
        head.tag == "VERB"
        and conjunct.tag in ("NOUN", "PROPN")
        and bool(conjunct.find("nsubj"))
        and not conjunct.find("cop")
    )
