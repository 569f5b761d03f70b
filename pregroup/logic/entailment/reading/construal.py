"""The readings that a proof uses, and what their sentences take for granted.

Each is the preferred reading, changed as hearers change it in an argument: a bare numeral is a lower
bound, and a generic is a rule.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeAlias

from pregroup.analysis.phrases.english import OPERATORS
from pregroup.analysis.phrases.scales import UNITS, Scales
from pregroup.logic.entailment.english import wordnet
from pregroup.logic.entailment.english.words import WORDS, is_body, is_living
from pregroup.logic.entailment.reading.ambiguities import is_list
from pregroup.logic.entailment.reading.existence import CASE, UNREAL
from pregroup.logic.entailment.reading.rewriting import rewritten
from pregroup.logic.entailment.shapes import conjuncts, intersection
from pregroup.logic.entailment.trees import fronted, head_of, is_bare, lemmas_of, related, spelling_of
from pregroup.logic.listing import Readings
from pregroup.logic.scope.forms import Bearer, Rank
from pregroup.logic.scope.preference import Phrase, prefer
from pregroup.logic.terms.contexts import HOLDS_IN
from pregroup.logic.terms.expressions import Builtin, Constant, Junction, Lambda, Number, Term, Variable, join
from pregroup.logic.terms.ontology import TRUE, both, negate, numerical, opened, prop, some, threshold
from pregroup.logic.worlds.demands import atom_of
from pregroup.syntax.tree import Token, Tree

_DEFINITE = {"the", "this", "that", "these", "those", "both", "neither"}
_SOME, _ALL, _GEN = map(Builtin, ("some", "all", "gen"))
EACH_OF_SOME = numerical("ratio=", 1)
_FEW = (Builtin("few"), numerical("count<", 3))
Quantifier: TypeAlias = Callable[[Term, Term], Term]
_Formulas: TypeAlias = dict[Bearer, tuple[Term, ...]]


@dataclass
class Mention:
    """A noun phrase as it was read: its quantifier, and its set, if that needs no context."""

    phrase: Phrase
    noun: str
    quantifier: Term | None
    members: Lambda | None
    is_name: bool
    is_counted: bool

    @property
    def is_definite(self) -> bool:
        return not self.is_name and _is_definite(self.phrase)

    @property
    def is_kind(self) -> bool:
        """Whether it is a bare singular that is said to be something, as in "gold is a metal"."""
        tree, noun = self.phrase.tree, self.phrase.token
        bare = is_bare(tree, noun) and all(each.relation == "compound" for each in tree.children[noun.id])
        said = {each.relation for each in tree.children[noun.head]}
        return bare and noun.relation == "nsubj" and said & {"cop", "case"} == {"cop"}

    @property
    def is_plural(self) -> bool:
        return self.phrase.token.feature("Number") == "Plur"


@dataclass
class Statement:
    """A premise or a hypothesis. If it has "few", then `as_read` reads that as a proportion."""

    term: Term
    trees: Sequence[Tree] = ()
    mentions: list[Mention] = field(default_factory=list)
    as_read: Term | None = None


class Side(NamedTuple):
    """Where a statement stands: whether it is `claimed`, and what the `others` of the argument say.

    A name that is `narrowed` is read as a common noun, which a negation can outscope.
    """

    claimed: bool
    others: Sequence[Tree]
    scene: bool
    narrowed: set[str]


def construed(readings: Readings, scales: Scales, side: Side) -> Statement:
    trees, phrases = readings.article, list[Phrase]()
    formulas: _Formulas = {}
    built: dict[Bearer, Term] = {}

    def build(phrase: Phrase, original: Callable[..., Term], *sets: Term) -> Term:
        formulas[phrase.bearer] = sets
        built[phrase.bearer] = term = _requantified(phrase, _numbered(phrase, original(*sets)), side)
        term = both(term, *_members(phrase, term))
        return _unreal(term, phrase) if phrase.token.note(UNREAL) else term

    def revise(found: list[Phrase]) -> None:
        for phrase in (each for each in found if each.token.lemma in side.narrowed):
            if phrase.bearer.rank == Rank.NAME and not phrase.is_subject:
                phrase.bearer.rank = Rank.FREE
        prefer(_scoped_in_scene(found, side.claimed) if side.scene else found)
        phrases.extend(phrase for phrase in found if phrase.bearer.restrictors)
        for phrase in phrases:
            phrase.bearer.build = partial(build, phrase, phrase.bearer.build)

    statement = Statement(rewritten(readings.revised(revise), trees, scales, side.claimed), trees)
    said = [phrase for phrase in phrases if phrase.bearer in formulas]
    # "His hands" takes nothing for granted if he is only supposed.
    real = {phrase.bearer: formulas[phrase.bearer] for phrase in said if not phrase.token.note(UNREAL)}
    for phrase in said:
        statement.mentions += _mentions(phrase, built[phrase.bearer], formulas[phrase.bearer], real)
    if any("few" in phrase.words and "a" not in phrase.words for phrase in phrases):
        statement.as_read = readings.revised(prefer)
    return statement


def _unreal(term: Term, phrase: Phrase) -> Term:
    """A quantified formula, with its noun true also of what is only spoken of. A rule is of real things."""
    if isinstance(term, Junction):
        return term.map(lambda member: _unreal(member, phrase))
    found, variable = threshold(term), phrase.bearer.variable.name
    if found and _quantifier(term) not in (_ALL, _GEN) and (members := opened(found[1])).variable == variable:
        term = _quantifier(term)(members.map(_supposed), found[2])
        # "A late payment is fined" may be about each one, and there may be none.
        return join("or", term, _ALL(*found[1:])) if phrase.token.note(UNREAL) == CASE else term
    return term


def _supposed(description: Term) -> Term:
    noun, *rest = conjuncts(description) or (TRUE,)
    return both(join("or", noun, HOLDS_IN(Constant(UNREAL), noun)), *rest)


def narrowed_in(trees: Sequence[Tree]) -> set[str]:
    """The words of which an adjective picks out a part or a kind, as in "spoken French"."""
    adjectives = ((tree, word) for tree in trees for word in tree.tokens if word.relation == "amod")
    return {tree.token(word.head).lemma for tree, word in adjectives if word.text.islower()}


def _scoped_in_scene(phrases: list[Phrase], claimed: bool) -> list[Phrase]:
    """Two dogs in a park, or in the park, are seen in one park; but a hypothesis need not claim so much."""
    if claimed:
        return [phrase for phrase in phrases if phrase.kind != "a" or phrase.is_subject]
    single = [p for p in phrases if "the" in p.words and not p.kind and p.token.feature("Number") == "Sing"]
    return [phrase._replace(words=frozenset({"a"})) if phrase in single else phrase for phrase in phrases]


def _is_definite(phrase: Phrase) -> bool:
    return bool(_DEFINITE & phrase.words or lemmas_of(phrase.tree, phrase.token, "nmod:poss"))


def _mentions(phrase: Phrase, built: Term, sets: Sequence[Term], real: _Formulas) -> Iterator[Mention]:
    """One for a noun phrase, or one for each of its conjuncts and exceptions."""
    bearer, tokens = phrase.bearer, phrase.tree.tokens
    heads = tokens if len(bearer.restrictors) > 1 else [phrase.token]
    for restrictor in sets[:-1]:
        atoms = (atom for atom in map(atom_of, conjuncts(restrictor)) if atom)
        noun = next((atom.predicate for atom in atoms if atom.arguments == (bearer.variable,)), "")
        names = {token.lemma.lower() for token in heads if _is_name(token, phrase.tree)}
        named = bool(names & {*noun.split("-")}) or (bearer.rank == Rank.NAME and not bearer.antecedent)
        counted = any(_counts(part, restrictor) for part in built.walk())
        closed = _closed(restrictor, bearer.variable, real)
        closed = _supposed(closed) if closed and phrase.token.note(UNREAL) else closed
        members = Lambda(bearer.variable.name, closed) if closed else None
        yield Mention(phrase, noun, _quantifier(built) if threshold(built) else None, members, named, counted)


def _counts(term: Term, restrictor: Term) -> bool:
    """Whether a formula says that there are several things of a description."""
    (measure, _, bound), members, _ = threshold(term) or (("", "", TRUE), TRUE, TRUE)
    several = measure == "count" and isinstance(bound, Number) and bound.value > 1
    return several and conjuncts(opened(members).body)[:1] == conjuncts(restrictor)[:1]


def _is_name(token: Token, tree: Tree) -> bool:
    if token.feature("Number") == "Plur" or lemmas_of(tree, token, "det", "nummod", "nmod:poss") - {"the"}:
        return False
    # A parser may take a name for a common noun.
    unknown = token.text[0].isupper() and not wordnet.senses(token.lemma.lower(), wordnet.NOUN)
    alone = token.text.istitle() and not tree.children[token.id]
    personal = alone and wordnet.is_mainly(token.lemma.lower(), "person")
    return token.tag == "PROPN" or (token.tag == "NOUN" and (unknown or personal))


def _vague(phrase: Phrase, stated: Term, side: Side) -> Quantifier | None:
    """How a vague plural is read, given the sentences on the other side of the argument."""
    claimed, others, scene, _ = side
    uses = ((tree, noun) for tree in others for noun in tree.tokens if noun.lemma == phrase.token.lemma)
    determiners = {word.text.lower() for tree, noun in uses for word in tree.children[noun.id]}
    if "few" in phrase.words and stated in _FEW:
        return _fewer
    if stated == Builtin("many") and any(token.lemma == "few" for tree in others for token in tree.tokens):
        return lambda restrictor, scope: both(stated(restrictor, scope), negate(_fewer(restrictor, scope)))
    if stated == Builtin("many"):
        # Three need not be many.
        return lambda restrictor, scope: stated(_described(restrictor, "(many)"), scope)
    if stated == _GEN and _is_passing(phrase.tree, phrase.token):
        return _SOME
    if stated == _GEN and phrase.words.isdisjoint({"almost", "nearly"}):
        # A generic is a rule for each case, but is no proof that it has no exceptions.
        return _ALL if claimed or determiners.isdisjoint({"every", "each", "all"}) else None
    if stated == EACH_OF_SOME and scene and (claimed or not phrase.is_subject):
        # In a scene, "the men" are whichever men are in question, unless the other side counts them.
        counting = {"some", "of", "most"} if claimed else {"every", "each", "all", "both"}
        return _SOME if determiners.isdisjoint(counting) else None
    return None


def _is_passing(tree: Tree, subject: Token) -> bool:
    """What is said in "people walking in a park" or "dogs are outside" is of some, and is no rule."""
    said = head_of(tree, subject)
    doing = said.text.endswith("ing") and not lemmas_of(tree, said, "det", "case")
    doing = doing and (said.tag == "VERB" or (said.tag == "NOUN" and is_living(subject)))
    placed = lemmas_of(tree, said, "case") & WORDS["places"] and lemmas_of(tree, said, "det")
    there = said.lemma in WORDS["whereabouts"] or (placed and is_body(said) and is_living(subject))
    ruled = any(word.lemma in OPERATORS or word.lemma in ("if", "either") for word in tree.tokens)
    some = lemmas_of(tree, subject, "amod") & WORDS["some_of"]
    return bool(some or ((doing or there) and not ruled and not related(tree, subject, "acl:relcl")))


def _fewer(restrictor: Term, scope: Term) -> Term:
    """How many are few is left open, but is the same throughout an argument."""
    usual = Lambda("x", prop("expected-number", Variable("x")))
    return numerical("ratio′<", 1)(usual, intersection(opened(restrictor), opened(scope)))


def _requantified(phrase: Phrase, term: Term, side: Side) -> Term:
    if isinstance(term, Junction) and len(phrase.bearer.restrictors) > 1:
        return term.map(lambda conjunct: _requantified(phrase, conjunct, side))
    if not (quantified := threshold(term)):
        return term
    (measure, comparison, bound), restrictor, scope = quantified
    if measure == "ratio" and _quantifier(term) != EACH_OF_SOME and (domain := _domain(phrase)):
        restrictor = _described(restrictor, domain)
        term = _quantifier(term)(restrictor, scope)
    if other := _vague(phrase, _quantifier(term), side):
        return other(restrictor, scope)
    exact = WORDS["exact"] & phrase.words or phrase.has(*WORDS["exact"])
    if comparison != "=" or not isinstance(bound, Number) or not bound.value or exact:
        return term
    if measure == "count":
        restrictor = _described(restrictor, f"({bound})") if _is_size(phrase, bound) else restrictor
        return _SOME(restrictor, scope) if bound.value == 1 else Builtin("count≥")(bound, restrictor, scope)
    return Builtin("ratio′≥")(bound, restrictor, scope) if measure == "ratio′" and bound.value == 1 else term


def _numbered(phrase: Phrase, term: Term) -> Term:
    """ "Two of five apples" counts no others, and "from 9 to 12 people" may claim to reach both ends."""
    tests = [found for found in map(threshold, conjuncts(term)) if found]
    if len(tests) < 2 or len(tests) < len(conjuncts(term)) or len(phrase.bearer.restrictors) > 1:
        return term
    totals = [test for test in tests[1:] if opened(test[2]).body == TRUE]
    before = " ".join(word.text for word in phrase.tree.tokens[: phrase.token.id - 1])
    ranged = phrase.has("between") or re.search(r"\d ?([-–]|to) ?[\d,.]+$", before)
    spans = phrase.has("from") or (phrase.token.lemma in UNITS and ranged)
    if not (_DEFINITE.isdisjoint(phrase.words) if totals and "of" in phrase.words else spans):
        return term
    name = "_".join(str(_quantifier(each)) for each in conjuncts(term)[-len(totals) :]).replace(" ", "")
    counts = (pair for pair in zip(conjuncts(term), tests, strict=True) if pair[1] not in totals)
    return both(*(_quantifier(each)(_described(test[1], f"({name})"), test[2]) for each, test in counts))


def _members(phrase: Phrase, term: Term) -> Iterator[Term]:
    """Each of "Greek and Roman poets" is one or the other, but there are some of each.

    So it is with "five dogs and cats", "her sons, Bob and Tom" and "the winners were Ann and Bob".
    """
    tree, noun = phrase.tree, phrase.token
    if not (quantified := threshold(term)) or noun.feature("Number") != "Plur":
        return
    (measure, comparison, bound), restrictor, scope = quantified
    at_least = isinstance(bound, Number) and (comparison == ">" or (comparison in "=≥" and bound.value > 0))
    whole = _quantifier(term) == EACH_OF_SOME
    if not (whole or (measure == "count" and at_least)):
        return
    # Two poets cannot be of three sorts, and some of the poets need not be.
    part_only = not whole and (_is_definite(phrase) or "of" in phrase.words)
    part_only = part_only or (not whole and phrase.counted and not is_list(tree, noun))
    predicate = [tree.token(noun.head)] if noun.relation == "nsubj" else []
    heads = [noun, *tree.children[noun.id], *(word for word in predicate if word.tag == "PROPN")]
    listed = {word.lemma.lower() for word in heads if is_list(tree, word)}
    sets = [opened(restrictor), opened(scope)]
    for at, each in enumerate(sets if listed else ()):
        for part in conjuncts(each.body):
            members = part.members if isinstance(part, Junction) else ()
            if members and any(listed.intersection(name.split("-")) for name in members[0].predicates):
                mixed = prop("(assorted)", Variable(each.variable))
                for member in [mixed] if part_only else members:
                    yield _SOME(Lambda(each.variable, both(each.body, member)), sets[1 - at])


def _domain(phrase: Phrase) -> str:
    """ "In Norway, most cars are electric" is about the cars in Norway."""
    tree, noun = phrase.tree, phrase.token
    argument = noun.relation.startswith(("nsubj", "obj"))
    spelling = spelling_of(tree, fronted(tree, tree.token(noun.head))) if argument else ""
    return spelling and f"({spelling})"


def _is_size(phrase: Phrase, count: Number) -> bool:
    """Whether a smaller number would say something else, as in "a team of five" and "by five votes"."""
    token, prepositions = phrase.token, lemmas_of(phrase.tree, phrase.token, "case")
    sizes = token.relation != "obl:agent" and not WORDS["sizing"].isdisjoint(prepositions - phrase.words)
    singular = token.feature("Number") == "Sing" and token.text.lower() == token.lemma.lower() != "people"
    # In "a man and three children", the count is not the first noun's.
    own = related(phrase.tree, token, "nummod") or not related(phrase.tree, token, "conj")
    return count.value > 1 and bool(sizes or (singular and own))


def _described(members: Term, name: str) -> Lambda:
    members = opened(members)
    return Lambda(members.variable, both(members.body, prop(name, Variable(members.variable))))


def _quantifier(formula: Term) -> Term:
    function, *arguments = formula.parts[:-2]
    return function(*arguments) if arguments else function


def _closed(formula: Term, variable: Variable, formulas: _Formulas) -> Term | None:
    """A formula about `variable`, with its names and indefinites bound, or None if it needs more."""
    for bearer in formulas:
        if bearer.variable != variable and bearer.variable.name in formula.free and bearer.existential:
            formula = some(bearer.variable, formulas[bearer][0], formula)
    return formula if formula.free <= {variable.name} else None
