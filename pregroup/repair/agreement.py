"""The weight of a cup: what it costs to join two phrases, given their forms."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from pregroup.repair import weights
from pregroup.repair.readings import Reading
from pregroup.syntax.spacy.english.words import word_set

BARE, COMPOUND, MODIFIED, DETERMINED = range(4)
#: Stands for `ccomp` where the clause's subject has moved out, as in "Who do you think left?".
SUBJECT_GAP = "ccomp:gap"


class Form(NamedTuple):
    """What matters of a phrase to its neighbours.

    `inflection` is a noun's number or a verb's Penn tag. `level` says how far a noun phrase is built,
    and of a verb whether it has a complement.
    """

    kind: str
    inflection: str = ""
    level: int = BARE


Joined: TypeAlias = tuple[float, Form] | None

_NOMINAL = ("noun", "name", "pronoun", "quantity", "nominative", "accusative")
CLAUSES = ("clause", "gapped", "relative clause", "marked")
FREE_RELATIVES = word_set("whoever whatever whichever")
_FINITE = ("VB", "VBZ", "VBD")
_NEED_SUBJECTS = frozenset({"obj", "obl", "nmod", "appos", "advcl", "advmod"})
_SINGULAR = word_set("a an another each every either neither this that he she it him one")
_PLURAL = word_set("these those both i we you they me us them")
# Nouns that take their number from what they are a part of.
_PARTS = frozenset({"half", "majority", "minority", "number", "lot", "couple", "rest", "third", "quarter"})
_CASES = dict.fromkeys(("i", "he", "she", "we", "they"), "nominative")
_CASES |= dict.fromkeys(("me", "him", "us", "them"), "accusative")
_AUXILIARIES = {"be": ("VBG", "passive"), "get": ("passive",), "have": ("VBN",)}
_FORMS = {
    "NN": Form("noun", "singular"),
    "NNS": Form("noun", "plural"),
    "NNP": Form("name", "singular"),
    "MD": Form("modal", "VBD"),
    "WP": Form("relative"),
    "TO": Form("to"),
    "CD": Form("quantity"),
}


def form_of(reading: Reading, word: str, lemma: str, passive: bool) -> Form:
    if reading.is_verb:
        kind = lemma if reading.use == "auxiliary" and lemma in _AUXILIARIES else "verb"
        return Form(kind, "passive" if passive else reading.tag, reading.use != "intransitive")
    if reading.tag in ("PRP", "DT"):
        number = "singular" if word in _SINGULAR else "plural" if word in _PLURAL else ""
        headless = reading.tag == "DT" and not word.startswith("th")
        return Form("quantity" if headless else _CASES.get(word, "pronoun"), number, DETERMINED)

    if reading.tag == "NN" and word in _PARTS:
        return Form("noun")
    if reading.tag == "WP" and word in FREE_RELATIVES:
        return Form("free")
    if reading.tag == "WP" and word in ("which", "what"):
        return Form("relative", level=DETERMINED)
    return _FORMS.get(reading.tag, Form("other"))


@functools.cache
def join(relation: str, dependent: Form, head: Form) -> Joined:
    """The cost of a dependency and the form that it leaves its head in, or None if it is forbidden."""
    # A finite verb can do without a subject only where it shares one, or gives an order.
    if dependent.kind == "verb" and dependent.inflection in _FINITE and relation in _NEED_SUBJECTS:
        return None
    joined = _RULES[relation](dependent, head) if relation in _RULES else (0.0, head)
    return joined and (joined[0] + weights.RELATIONS.get(relation, 0.0), joined[1])


def cost_of_whole(form: Form, stops: int, goal: str | None) -> tuple[str, float]:
    """The atom of a whole input of this form, and its cost, given its punctuation and the user's goal."""
    if form.kind in CLAUSES and form.kind != "marked":
        untidy = weights.UNINFLECTED_BUT_STOPPED * (form.inflection == "uninflected" and stops == 2)
        return "s", untidy + weights.OBJECT_QUESTION * (form.kind == "relative clause")
    if form.kind in _NOMINAL:
        return "n", weights.NOUN_PHRASE[stops]
    if form.kind == "verb" and form.inflection == "VB":
        return "s", weights.IMPERATIVE[stops] + weights.FORCED_IMPERATIVE * (goal == "s" and stops < 2)
    return "", weights.FRAGMENT[stops]


def _is_bare_singular(form: Form) -> bool:
    return form[:2] == ("noun", "singular") and form.level != DETERMINED


def _compound(dependent: Form, head: Form) -> Joined:
    if head.kind not in ("noun", "name") or DETERMINED in (head.level, dependent.level):
        return None
    if head.level == MODIFIED:
        return weights.COMPOUND_BEFORE_ADJECTIVE, head
    if head.kind == "name":
        return (0.0 if dependent.kind == "name" else weights.MODIFIED_NAME), head
    plural = weights.PLURAL_MODIFIER * (dependent[:2] == ("noun", "plural"))
    return plural + weights.LONG_COMPOUND * (head.level == COMPOUND), head._replace(level=COMPOUND)


def _flat(dependent: Form, head: Form) -> Joined:
    return (0.0, head) if head.kind == "name" and head.level == BARE else None


def _adjective(dependent: Form, head: Form) -> Joined:
    if head.kind not in ("noun", "name") or head.level == DETERMINED:
        return None
    return weights.MODIFIED_NAME * (head.kind == "name"), head._replace(level=MODIFIED)


def _possessor(dependent: Form, head: Form) -> Joined:
    if head.kind not in ("noun", "name") or head.level == DETERMINED:
        return None
    return 0.0, head._replace(level=DETERMINED)


def _determiner(dependent: Form, head: Form) -> Joined:
    if dependent == _FORMS["WP"]:
        return None
    joined = _possessor(dependent, head)
    agrees = {dependent.inflection, head.inflection} != {"singular", "plural"}
    return joined and (0.0 if agrees else weights.DISAGREEMENT, joined[1])


def _disagreement(subject: Form, verb: Form) -> float:
    if verb.inflection == "VBZ":
        return weights.DISAGREEMENT * (subject.inflection == "plural")
    if verb.inflection != "VB" or subject.inflection != "singular":
        return 0.0
    if subject.kind != "noun":
        return weights.DISAGREEMENT
    if subject.level == DETERMINED:
        return weights.DISAGREEMENT + weights.UNINFLECTED_INTRANSITIVE * (not verb.level)
    return weights.UNINFLECTED if verb.level else weights.UNINFLECTED_INTRANSITIVE


def _subject(dependent: Form, head: Form) -> Joined:
    if head.inflection not in _FINITE or dependent.kind in ("accusative", "other"):
        return None
    if dependent.kind == "relative":
        return 0.0, head._replace(kind="gapped")
    if dependent.kind == "free":
        return 0.0, head._replace(kind="free clause")
    if dependent.kind == "verb":
        dependent = Form("pronoun", "singular")
    cost = _disagreement(dependent, head)
    if cost and head.inflection == "VB":
        head = head._replace(inflection="uninflected")
    cost += weights.HEADLESS_SUBJECT * (dependent.kind == "quantity")
    if _is_bare_singular(dependent):
        cost += weights.BARE_SUBJECT if head.level else weights.BARE_INTRANSITIVE_SUBJECT
    # An auxiliary before its subject has yet to meet its verb.
    return cost, head._replace(kind=head.kind if head.kind in _AUXILIARIES else "clause")


def _object(dependent: Form, head: Form) -> Joined:
    if dependent.kind == "relative":
        return 0.0, head._replace(kind="relative clause") if head.kind == "clause" else head
    return None if dependent.kind == "nominative" else (0.0, head)


def _indirect_object(dependent: Form, head: Form) -> Joined:
    joined = _object(dependent, head)
    return joined and (weights.ODD * _is_bare_singular(dependent), joined[1])


def _clause(dependent: Form, head: Form) -> Joined:
    if dependent.kind in _NOMINAL:
        return None
    return weights.ODD * (dependent.kind not in CLAUSES), head


def _clause_without_subject(dependent: Form, head: Form) -> Joined:
    return (0.0, head) if dependent.inflection in _FINITE else None


def _adverbial_clause(dependent: Form, head: Form) -> Joined:
    return None if dependent.kind in _NOMINAL else (0.0, head)


def _infinitive(dependent: Form, head: Form) -> Joined:
    if dependent.inflection in ("VBZ", "VBD"):
        return None
    return weights.ODD * (dependent.inflection == "VB"), head


def _auxiliary(dependent: Form, head: Form) -> Joined:
    if head.inflection not in _AUXILIARIES.get(dependent.kind, ("VB",)):
        return None
    return 0.0, _led_by(dependent)


def _copula(dependent: Form, head: Form) -> Joined:
    return weights.BARE_PREDICATE * _is_bare_singular(head), _led_by(dependent)


def _led_by(auxiliary: Form) -> Form:
    return Form("clause" if auxiliary.kind == "clause" else "verb", auxiliary.inflection, COMPOUND)


def _marker(dependent: Form, head: Form) -> Joined:
    if dependent.kind == "to":
        return (0.0, head._replace(inflection="TO")) if head.inflection == "VB" else None
    if head.kind in _NOMINAL or (head.kind == "verb" and head.inflection != "VBG"):
        return None
    return 0.0, head._replace(kind="marked")


def _relative_clause(dependent: Form, head: Form) -> Joined:
    if head.kind == "free":
        return 0.0, Form("pronoun", "singular", DETERMINED)
    if dependent.kind == "gapped":
        return _disagreement(head, dependent._replace(level=COMPOUND)), head
    return weights.ZERO_RELATIVE * (dependent.kind != "relative clause"), head


def _participle(dependent: Form, head: Form) -> Joined:
    """A participle with nothing after it stands before its noun."""
    return weights.ODD * (dependent == Form("verb", "VBG")), head


def _apposition(dependent: Form, head: Form) -> Joined:
    return weights.ODD * (dependent.kind == head.kind == "noun"), head


def _conjunct(dependent: Form, head: Form) -> Joined:
    if (head.kind, dependent.kind) == ("verb", "noun") or (
        head.kind in _NOMINAL and dependent.kind == "clause"
    ):
        return None
    if head.kind in _NOMINAL:
        unlike = dependent.kind not in _NOMINAL or (
            dependent.kind == head.kind == "noun" and dependent.level == MODIFIED > head.level
        )
        level = head.level if dependent.kind == head.kind else DETERMINED
        return weights.UNLIKE * unlike / 2, Form(head.kind, "plural", level)
    return weights.UNLIKE * (
        head.kind == dependent.kind == "verb" and dependent.inflection != head.inflection
    ), head


_RULES: dict[str, Callable[[Form, Form], Joined]] = {
    "compound": _compound,
    "flat": _flat,
    "amod": _adjective,
    "nummod": _adjective,
    "det": _determiner,
    "nmod:poss": _possessor,
    "nsubj": _subject,
    "obj": _object,
    "iobj": _indirect_object,
    "ccomp": _clause,
    SUBJECT_GAP: _clause_without_subject,
    "advcl": _adverbial_clause,
    "xcomp": _infinitive,
    "aux": _auxiliary,
    "cop": _copula,
    "mark": _marker,
    "acl:relcl": _relative_clause,
    "acl": _participle,
    "appos": _apposition,
    "conj": _conjunct,
}
