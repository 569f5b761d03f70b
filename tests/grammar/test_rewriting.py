import itertools
import runpy
from pathlib import Path

import numpy as np
import opt_einsum
import pytest

import pregroup
from pregroup import Diagram, Model, PregroupError, parse
from pregroup.interop import word_tensors

MODEL = Model.random(n=2, s=3)
SENTENCES = [
    "Ann does not sleep.",
    "The book that Alice wrote and Bob read did not sell.",
    "Ann wants to sing and dance.",
    "What did she talk about?",
    "That it rains is sad, but there is a fire.",
    "Alice likes tea and Bob coffee.",
]


def value(diagram):
    """Plain einsum over each word's whole tensor."""
    labels = list(range(len(diagram.wires)))
    for left, right in diagram.cups:
        labels[right] = left
    wires = iter(labels)
    indices = [[next(wires) for _ in word.type] for word in diagram.words]
    operands = zip(word_tensors(diagram, MODEL), indices, strict=True)
    return opt_einsum.contract(*itertools.chain(*operands), list(diagram.open))


def same(left, right):
    np.testing.assert_allclose(left, right, rtol=2e-3, atol=1e-4 * np.abs(right).max())


def test_side_by_side_is_the_outer_product():
    left, right = parse("Ann sleeps"), parse("the red book")
    same(value(left @ right), np.multiply.outer(value(left), value(right)))


def test_in_sequence_is_application():
    subject, verb, thing = parse("old dogs"), parse("often chase", goal="n.r s n.l"), parse("cats")
    wanted = np.einsum("a,asb,b->s", value(subject), value(verb), value(thing))
    for built in (subject >> (verb << thing), (subject >> verb) << thing):
        same(value(built), wanted)
        assert built.normal_form() == parse("old dogs often chase cats").normal_form()


def test_a_whole_phrase_can_be_an_argument():
    does, sleep = Diagram.from_words([("does", "n.r s s.l n")], "n.r s s.l n"), parse("sleep", goal="n.r s")
    same(value(does << sleep), np.einsum("astb,bt->as", value(does), value(sleep)))


def test_substitution_puts_the_phrases_value_in_the_words_place():
    sentence, phrase = parse("Ann gave Bob books"), parse("the man who sings")
    ann, gave, _, books = word_tensors(sentence, MODEL)
    wanted = np.einsum("a,asbc,c,b->s", ann, gave, value(phrase), books)
    same(value(sentence.substitute("bob", phrase)), wanted)
    assert sentence.substitute(2, phrase) == sentence.substitute("Bob", phrase)
    assert parse("Ann likes Ann").substitute("Ann", parse("old Bob")).text == "old Bob likes old Bob"


def test_a_rule_between_equal_phrases_keeps_the_value():
    sentence = parse("The dog saw the dog that barks.")
    rewritten = sentence.rewrite((parse("the dog"), parse("dog", "n")))
    assert rewritten.text == "dog saw the dog that barks"  # the second "the" is not joined to its "dog"
    same(value(rewritten), value(sentence))


def test_a_rule_is_not_applied_to_what_it_puts_in():
    rule = parse("dogs", "n"), parse("big dogs", "n")
    assert parse("Dogs chase dogs").rewrite(rule).text == "big dogs chase big dogs"


def test_a_function_can_make_wiring_of_a_word():
    rewritten = parse("Ann really sleeps").rewrite(lambda word: "identity" if word.tag == "ADV" else None)
    same(value(rewritten), value(parse("Ann sleeps")))


@pytest.mark.parametrize("sentence", SENTENCES)
def test_the_normal_form_keeps_the_value_and_is_its_own(sentence):
    diagram = parse(sentence)
    normal = diagram.normal_form()
    same(value(normal), value(diagram))
    assert normal.normal_form() == normal == Diagram.from_json(normal.to_json())
    assert "identity" not in [node.kind for word in normal.words for node in word.wiring.nodes]
    for model in (Model.load(), Model.load(composition="affine")):
        same(*pregroup.embed([normal, diagram], model))


def test_the_normal_form_keeps_the_value_on_a_treebank(data):
    trees = pregroup.read_conllu(data / "treebanks" / "en_ewt-ud-dev.conllu.gz")
    for diagram in map(parse, itertools.islice(trees, 0, 1500, 10)):
        same(*(pregroup.compile(one, MODEL).evaluate() for one in (diagram.normal_form(), diagram)))


@pytest.mark.parametrize(
    ("one", "other", "equal"),
    [
        ("The dog bit Ann.", "Ann was bitten by a dog.", True),
        ("Ann does sleep quietly.", "Ann quietly sleeps.", True),
        ("Ann says that Bob left.", "Ann says Bob left.", True),
        ("The dog bit Ann.", "Ann bit the dog.", False),
        ("Ann sleeps.", "Ann does not sleep.", False),
        ("Ann and Bob sleep.", "Bob and Ann sleep.", False),
    ],
)
def test_equality_of_meaning(one, other, equal):
    assert (parse(one).normal_form() == parse(other).normal_form()) is equal


def test_caps_snakes_and_islands_have_normal_forms():
    cap = Diagram.from_words([("it", "n n.l")], "n n.l").rewrite(lambda word: "identity")
    same(value(cap.normal_form()), np.eye(2))
    snake = Diagram("snake", (cap @ cap).words, ((1, 2),), (0, 3))
    assert snake.normal_form() == cap.normal_form()
    a, b = (Diagram.from_words([(word, "n"), ("gone", "n.r")], "1") for word in "ab")
    assert (a @ b @ cap).normal_form() == (cap @ b @ a).normal_form() != (a @ a @ cap).normal_form()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: parse("Ann") >> parse("Bob"), "must start with n.r"),
        (lambda: parse("Ann sleeps") << parse("Bob"), "must end with n.l"),
        (lambda: parse("Ann sleeps").substitute("Bob", parse("Sue")), "not a word"),
        (lambda: parse("Ann sleeps").substitute("sleeps", parse("Sue")), "has the type n,"),
        (lambda: parse("Ann sleeps").substitute("Ann", "Sue"), "goal='n'"),
        (lambda: parse("Ann sleeps").rewrite("Sue"), "a rule is"),
        (lambda: parse("Ann sleeps").rewrite((parse("Sue"), parse("Sue sings"))), "has the type s,"),
        (lambda: parse("Ann sleeps").rewrite(lambda word: "merge"), "wiring of"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(PregroupError, match=message):
        mistake()


def test_the_example(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "rewrite_diagrams.py"))
    assert [line.split()[-1] for line in capsys.readouterr().out.splitlines()[1:]] == [
        "True",
        "False",
        "sings",
        "True",
    ]
