import logging
import string

import numpy as np
import pytest

import pregroup
from contraction import Network, Sum
from lexicon import Lexicon, LexiconError
from pregroup.grammar.reduction.diagram import Diagram
from pregroup.grammar.reduction.wiring import ROLES
from pregroup.semantics.additive import BACK_OFF_TAGS
from pregroup.semantics.affine import AffineModel
from pregroup.semantics.model import Box
from pregroup.syntax.tree import Token, Tree

WORDS = ["dog", "man", "cat", "big", "bite", "chase", "give", "sleep", "well", "known"]
VERBS = ["bite", "chase"]
DIMENSION, RANK, CODE = 3, 1, 1

ACTIVE = "big/ADJ/2/amod dog/NOUN/3/nsubj bite/VERB/0/root man/NOUN/3/obj"
PASSIVE = (
    "man/NOUN/3/nsubj:pass be/AUX/3/aux:pass bite/VERB/0/root/Tense=Past|VerbForm=Part|Voice=Pass "
    "by/ADP/6/case big/ADJ/6/amod dog/NOUN/3/obl:agent"
)
NEGATED = "dog/NOUN/4/nsubj do/AUX/4/aux not/PART/4/advmod/Polarity=Neg sleep/VERB/0/root"
RELATIVE = (
    "dog/NOUN/5/nsubj that/PRON/3/nsubj/PronType=Rel chase/VERB/1/acl:relcl cat/NOUN/3/obj "
    "bite/VERB/0/root man/NOUN/5/obj"
)
COORDINATED = "dog/NOUN/2/nsubj bite/VERB/0/root man/NOUN/2/obj and/CCONJ/5/cc sleep/VERB/2/conj"
DITRANSITIVE = "man/NOUN/2/nsubj give/VERB/0/root dog/NOUN/2/iobj cat/NOUN/2/obj"


def tree(words):
    tokens = [
        Token(id, text, text, tag, int(head), *rest)
        for id, (text, tag, head, *rest) in enumerate((word.split("/") for word in words.split()), 1)
    ]
    return Tree(tuple(tokens), " ".join(token.text for token in tokens))


@pytest.fixture(scope="module")
def lexicon():
    shapes = {
        "vectors": (len(WORDS), DIMENSION),
        "codes": (len(WORDS), CODE),
        "verbs/vectors": (len(VERBS), DIMENSION),
        "verbs/fits": (len(VERBS), 2, CODE),
        "slots/signature": (RANK, DIMENSION),
        "slots/gates": (len(ROLES), RANK, DIMENSION),
        "slots/biases": (len(ROLES), RANK),
        "slots/output": (DIMENSION, RANK),
        "unknown/vectors": (len(BACK_OFF_TAGS), DIMENSION),
        "unknown/codes": (len(BACK_OFF_TAGS), CODE),
    }
    random = np.random.default_rng(0)
    arrays = {name: random.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    arrays["verbs/rows"] = np.array([WORDS.index(verb) for verb in VERBS])
    arrays["negation/signs"], arrays["negation/shift"] = np.float32([-1, 1, 1]), np.float32([2, 0, 0])
    arrays["unknown/spreads"] = np.full(len(BACK_OFF_TAGS), 0.5, np.float32)
    return Lexicon(arrays, {"words": WORDS}, {"composition": "affine"})


@pytest.fixture(scope="module")
def model(lexicon):
    return AffineModel(lexicon)


class Formulas:
    """The equations of docs/default-model.md, with no tensor network."""

    def __init__(self, lexicon):
        self.arrays = lexicon.arrays

    def vector(self, word):
        if word in VERBS:
            return self.arrays["verbs/vectors"][VERBS.index(word)]
        return self.arrays["vectors"][WORDS.index(word)]

    def slot(self, word, role, head):
        arrays, vector, place = self.arrays, self.vector(word), ROLES.index(role)
        gate = arrays["slots/gates"][place] @ vector / np.linalg.norm(vector) + arrays["slots/biases"][place]
        added = arrays["slots/output"] @ (gate * (arrays["slots/signature"] @ self.vector(head)))
        if word in VERBS:
            fit = arrays["verbs/fits"][VERBS.index(word), ["subject", "object"].index(role)]
            added -= vector * (fit @ arrays["codes"][WORDS.index(head)])
        return added

    def meaning(self, words, slots):
        bindings = [self.slot(*slot.split()) for slot in slots.split(", ")]
        return sum(map(self.vector, words.split())) + sum(bindings)


def dense(operand, size):
    """An operand multiplied out by plain einsum."""
    if isinstance(operand, Sum):
        return sum(dense(term, size) for term in operand.terms)
    if not isinstance(operand, Network):
        return operand.astype(np.float64)
    arrays, axes, output = [dense(inner, size) for inner in operand.operands], list(operand.indices), []
    for place, index in enumerate(operand.output):
        if index in output or not any(index in each for each in axes):
            arrays.append(np.eye(size))
            axes.append((index, index := ~place))
        output.append(index)
    letters = dict(zip({index for each in axes for index in each}, string.ascii_letters, strict=False))
    *inputs, result = ("".join(map(letters.get, each)) for each in (*axes, output))
    return np.einsum(f"{','.join(inputs)}->{result}", *arrays, optimize=("greedy", 10**7))


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize(
    ("sentence", "words", "slots"),
    [
        (ACTIVE, "big dog bite man", "big head dog, bite subject dog, bite object man"),
        (PASSIVE, "big dog bite man", "big head dog, bite subject dog, bite object man"),
        (DITRANSITIVE, "man give dog cat", "give subject man, give indirect dog, give object cat"),
        (
            RELATIVE,
            "dog chase cat bite man",
            "chase subject dog, chase object cat, bite subject dog, bite object man",
        ),
    ],
)
def test_a_sentence_follows_the_documented_formula(model, lexicon, sentence, words, slots):
    assert_close(pregroup.compile(tree(sentence), model).evaluate(), Formulas(lexicon).meaning(words, slots))


@pytest.mark.parametrize("sentence", [ACTIVE, PASSIVE, NEGATED, RELATIVE, COORDINATED, DITRANSITIVE])
def test_the_engine_agrees_with_einsum_over_dense_word_tensors(model, sentence):
    diagram = pregroup.parse(tree(sentence))
    expected = dense(model.interpret(diagram), model.dimension("n"))
    assert_close(pregroup.compile(diagram, model).evaluate(), expected)
    assert_close(pregroup.embed([diagram], model)[0], expected)


def test_a_shared_subject_is_counted_once(model, lexicon):
    vector, meaning = pregroup.compile(tree(COORDINATED), model).evaluate(), Formulas(lexicon).meaning
    first = meaning("dog bite man sleep", "bite subject dog, bite object man")
    assert_close(vector, first)


def test_negation_changes_the_vector_and_undoes_itself(model, lexicon):
    plain = Formulas(lexicon).meaning("dog sleep", "sleep subject dog")
    negated = pregroup.compile(tree(NEGATED), model).evaluate()
    assert abs(negated[0] - plain[0]) > 0.1
    assert_close(negated[1:], plain[1:])
    matrix = dense(model.negation("s"), model.dimension("s"))
    assert_close(matrix @ matrix, np.eye(len(matrix)))


@pytest.mark.parametrize(("outputs", "inputs"), [(0, 1), (0, 2), (2, 0), (2, 2), (1, 4), (3, 1)])
def test_a_word_of_any_type_keeps_the_constant(model, outputs, inputs):
    size = model.dimension("x")
    tensor = dense(model.word(Box("cat", "X", ("x",) * outputs, ("y",) * inputs, ("other",) * inputs)), size)
    assert tensor.shape == (size,) * (outputs + inputs)
    constants = tensor[(0,) * outputs].ravel()
    assert_close(constants, np.eye(len(constants))[0])


def test_a_phrase_that_still_wants_an_argument_is_a_vector(model, lexicon):
    diagram = Diagram.from_words([("give", "n.r s n.l"), ("cat", "n")], goal="n.r s")
    expected = Formulas(lexicon).meaning("give cat", "give object cat")
    assert_close(pregroup.compile(diagram, model).evaluate(), expected)


def test_a_thousand_modifiers_add_up_linearly(model, lexicon):
    count = 1_000
    words = " ".join([f"big/ADJ/{count + 1}/amod"] * count + ["dog/NOUN/0/root"])
    formulas = Formulas(lexicon)
    expected = formulas.vector("dog") + count * formulas.meaning("big", "big head dog")
    np.testing.assert_allclose(pregroup.embed([tree(words)], model)[0], expected, rtol=1e-3)


def test_stacked_relative_clauses_add_up_linearly(model, lexicon):
    count = 200
    clauses = [f"that/PRON/{2 * n + 3}/nsubj/PronType=Rel sleep/VERB/1/acl:relcl" for n in range(count)]
    formulas = Formulas(lexicon)
    expected = formulas.vector("dog") + count * formulas.meaning("sleep", "sleep subject dog")
    vector = pregroup.embed([tree(" ".join(["dog/NOUN/0/root", *clauses]))], model)[0]
    np.testing.assert_allclose(vector, expected, rtol=1e-3)


def test_unknown_words_differ_back_off_by_tag_and_are_named(model, lexicon, caplog):
    with caplog.at_level(logging.WARNING):
        first, second = pregroup.embed([tree(f"{name}/PROPN/0/root") for name in ("zorblat", "quux")], model)
    assert "zorblat" in caplog.text
    typical = lexicon.arrays["unknown/vectors"][BACK_OFF_TAGS.index("PROPN")]
    assert_close(np.linalg.norm([first - typical, second - typical], axis=1), 0.5)
    assert not np.allclose(first, second)
    assert_close(pregroup.embed([tree("zorblat/PROPN/0/root")], AffineModel(lexicon))[0], first)


def test_a_compound_of_known_words_is_their_sum(model, lexicon):
    diagram = pregroup.parse(tree("well-known/NOUN/0/root"))
    assert not model.unknown_words(diagram)
    assert_close(pregroup.embed([diagram], model)[0], lexicon.vector("well") + lexicon.vector("known"))


def test_a_lexicon_of_counts_is_refused():
    with pytest.raises(LexiconError, match="learn --model affine"):
        AffineModel(Lexicon.from_vectors({"dog": [1, 2]}))


def test_arrays_that_do_not_fit_are_refused_by_name(lexicon):
    arrays = lexicon.arrays | {"verbs/fits": np.zeros((len(VERBS), 2, CODE + 1))}
    with pytest.raises(LexiconError, match="verbs/fits"):
        AffineModel(Lexicon(arrays, lexicon.tables, lexicon.settings))
