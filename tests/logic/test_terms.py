import copy
import pickle
import random

import pytest

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.logic import World, read_term, readings
from pregroup.logic.terms.expressions import Lambda, Variable
from pregroup.logic.terms.ontology import prop


def test_terms_are_equal_and_hash_alike_up_to_renaming():
    first, second = read_term("λx λy reln see x y"), read_term(r"\y \x reln see y x")
    assert first == second
    assert len({first, second}) == 1
    others = ["λx λy reln see y x", "λx λx reln see x x", "λx λy reln see x z", 'λx λy reln see x "y"']
    assert len({first, *map(read_term, others)}) == 5


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("(λx λy reln see x y) y", "λz reln see y z"),
        ("(λx λy λy1 give x y y1) y", "λa λb give y a b"),
        ("(λx λx prop dog x) rex", "λx prop dog x"),
        ("(λq q (λx prop bark x)) (λp all (λx prop dog x) (λx p x))", "all (λx prop dog x) (λx prop bark x)"),
        ("(λf λx f (f x)) (plus 1) 0", "plus 1 (plus 1 0)"),
        ("(λp p, prop cat c) (prop dog d, true)", "prop dog d, true, prop cat c"),
    ],
)
def test_reduction_captures_no_variable(text, normal):
    assert read_term(text).reduce() == read_term(normal)


@pytest.mark.parametrize(
    ("text", "type_"),
    [
        ("most", "(e → t) → (e → t) → t"),
        ("ratio′≤", "e → (e → t) → (e → t) → t"),
        ("reln see", "e → e → t"),
        ("λp λx p x, p rex", "(e → t) → e → t"),
        ("|λx prop dog x|", "e"),
        ("prop fish x, reln fish x y", "t"),
    ],
)
def test_types_are_inferred(text, type_):
    assert read_term(text).type == type_


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("some (λx prop dog x", "position 20"),
        ("prop dog x)", "position 11"),
        ("prop dog x, ", "a term at position 13"),
        ("prop dog $", r"`\$` at position 10"),
        ("λ (prop dog)", "a variable at position 3"),
        ("count= 1/0", "position 8"),
        ("some 3", "`3` at position 6 has type e, not e → t"),
        ("prop dog x y", "`y` at position 12 is one argument too many"),
        ("λx x x", "position 6 would have to take itself"),
        ("mots (λx true) (λx true)", "`mots` at position 1 is no quantifier"),
        ("", "position 1"),
    ],
)
def test_errors_give_a_position(text, message):
    with pytest.raises(PregroupError, match=message):
        read_term(text)


def test_printed_terms_read_back(random_formula):
    rng = random.Random(0)
    for _ in range(60):
        term = read_term(random_formula(rng))
        assert term.show("ascii").isascii()
        assert {read_term(text) for text in (str(term), term.show("ascii"), term.show(width=50))} == {term}


@pytest.mark.parametrize(
    "name", ["i", "x", "most", "or", "3", "a b", 'a"\\', "café", "λx", "\x1b[31m", "count", "e.g."]
)
def test_any_word_can_be_a_predicate(name):
    term = Lambda("x", prop(name, Variable("x")))
    assert read_term(str(term)) == read_term(term.show("ascii")) == term
    assert str(term).isprintable()


def test_latex_keeps_text_as_text():
    assert read_term('ratio′≥ .5 (λx prop "50%\\\\input" x) (λx true)').show("latex") == (
        r"\textsf{ratio}'_{\geq}\ 0.5\ (\lambda_{x}\ \textsf{prop}\ \textsf{50\%\textbackslash{}input}\ x)"
        r"\ (\lambda_{x}\ \textsf{true})"
    )


def nested(depth):
    return "some (λx true) (λx " * depth + "true" + ")" * depth


def test_a_term_at_the_limit_can_be_used():
    term = read_term(nested(limits.TERM_NESTING // 2 - 1))
    assert read_term(term.show(width=80)) == term.reduce()
    assert World.from_dict({"entities": ["a"]}).evaluate(term)


@pytest.mark.parametrize(
    "text",
    [
        "(" * 10_000,
        "λx " * 10_000 + "x",
        nested(limits.TERM_NESTING),
        "true, " * limits.TERM_SIZE + "true",
        "(λp p, p) (" * 40 + "true" + ")" * 40,
        "(λa λf f a a) (" * 40 + "true" + ")" * 40,
    ],
    ids=["brackets", "binders", "quantifiers", "length", "normal form", "type"],
)
def test_terms_past_a_limit_are_refused(text):
    with pytest.raises(PregroupError, match=r"nested|parts"):
        read_term(text).reduce()


def test_damaged_terms_give_clear_errors(random_formula, random_world):
    rng, read = random.Random(1), 0
    world = World.from_dict(random_world(rng))
    junk = [*'()|,∨λ\\."-0x\0', "1/0", "count", "power", "prop", "some", "cardinality", "λx", "eventuality"]
    for _ in range(1000):
        words = random_formula(rng, depth=1).replace("(", "( ").replace(")", " )").split()
        at = rng.randrange(len(words))
        words[at : at + rng.randint(0, 2)] = rng.choices(junk + words, k=rng.randint(0, 2))
        try:
            term = read_term(" ".join(words))
            read += 1
            assert read_term(str(term)) == term
            world.evidence(term)
        except PregroupError as error:
            assert str(error).isprintable()
    assert read > 100


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])  # noqa: S301
def test_terms_and_readings_survive_copying(clone):
    found = readings("Every student read 2 books or a poem.")
    assert list(clone(found)) == list(found)
    assert [str(term) for term in clone(list(found))] == [str(term) for term in found]
    deep = prop("p", Variable("x"))
    while deep.depth < limits.TERM_NESTING:
        deep = Lambda("x", deep)
    assert clone(deep) == deep
