from fractions import Fraction

import numpy as np
import pytest
import sympy

import pregroup
from contraction import ContractionError
from lexicon import Lexicon
from pregroup import Diagram, Model
from pregroup.interop import algebra
from pregroup.semantics.registry import COMPOSITIONS

VECTORS = {"dog": [1, 2], "cat": [3, 5], "man": [2, 7], "chase": [1, 1], "big": [4, 1]}
OCCURRENCES = [("chase", {"subject": "dog", "object": "cat"}), ("chase", {"subject": "man", "object": "dog"})]
SENTENCES = ["The big dog did not chase the cat.", "Dogs and cats were chased.", "Chasing cats is fun."]
i, j, t, t_1, t_2 = sympy.symbols("i j t t_1 t_2", integer=True)
n, s = sympy.symbols("n s", integer=True, positive=True)


def bases(*words):
    return (sympy.IndexedBase(algebra.WordSymbol(word)) for word in words)


def counting(name):
    vectors = {word: np.array(vector, float) for word, vector in VECTORS.items()}
    return COMPOSITIONS[name](Lexicon.from_vectors(vectors, OCCURRENCES))


def numbers(expression, values):
    entries = {
        tensor[place] if place else tensor.label: sympy.Float(float(array[place]))
        for tensor, array in values.items()
        for place in np.ndindex(array.shape)
    }
    return expression.xreplace(entries)


@pytest.fixture(scope="module")
def transitive():
    return Diagram.from_words([("cats", "n"), ("like", "n.r s n.l"), ("milk", "n")])


def test_formula_two_of_the_2011_paper(transitive):
    program = pregroup.compile(transitive, Model.random(n=3, s=3))
    cats, like, milk = bases("cats", "like", "milk")
    assert program.to_sympy() == sympy.Sum(cats[i] * like[t, i, j] * milk[j], (i, 0, n - 1), (j, 0, n - 1))
    assert r"{\text{like}}_{t,i,j}" in sympy.latex(program.to_sympy())


def test_the_relational_model_is_verb_times_subject_outer_object():
    program = pregroup.compile("The dogs chase the cats.", counting("relational"))
    dogs, chase, cats = bases("dogs", "chase", "cats")
    assert program.to_sympy() == chase[t_1, t_2] * dogs[t_1] * cats[t_2]

    verb = sympy.Matrix(2, 2, lambda row, column: chase[row, column])
    subject, object = (sympy.Matrix([noun[0], noun[1]]) for noun in (dogs, cats))
    derived = program.evaluate_symbolic().tomatrix()
    assert derived == verb.multiply_elementwise(subject * object.T)

    dog, cat, man = (np.array(VECTORS[word]) for word in ("dog", "cat", "man"))
    expected = (np.outer(dog, cat) + np.outer(man, dog)) * np.outer(dog, cat)
    np.testing.assert_allclose(np.array(numbers(derived, program.tensor_values()), float), expected)
    assert program.evaluate_exact().tolist() == expected.tolist() == program.evaluate().tolist()


@pytest.mark.parametrize("name", ["random", "relational", "frobenius-sum", "add"])
@pytest.mark.parametrize("factors", [False, True])
def test_the_formula_agrees_with_the_numbers(name, factors):
    model = Model.random(n=2, s=2) if name == "random" else counting(name)
    for sentence in SENTENCES:
        program = pregroup.compile(sentence, model)
        first = dict.fromkeys((t, t_1, t_2), 1)
        entry = program.to_sympy(factors=factors, sizes=True).subs(first).doit()
        value = float(numbers(entry, program.tensor_values(factors=factors)))
        assert value == pytest.approx(program.evaluate()[(1,) * len(program.shape)], rel=1e-3)


def test_exact_and_symbolic_entries(transitive):
    program = pregroup.compile(transitive, Model.random(n=1, s=2))
    x = sympy.Symbol("x")
    arrays = [[Fraction(1, 3)], [[[x]], [[sympy.sqrt(2)]]], [Fraction(3, 7)]]
    assert program.evaluate_exact(arrays).tolist() == [x / 7, sympy.sqrt(2) / 7]


def test_cost_keeps_dimensions_apart_when_their_sizes_are_equal(transitive):
    assert pregroup.compile(transitive, Model.random(n=4, s=4)).cost_polynomial() == 2 * n**2 * s + 2 * n * s


@pytest.mark.parametrize("sentence", [*SENTENCES, "Alice slept the whole night.", "the book that Bob wrote"])
def test_cost_counts_the_same_steps_at_other_sizes(sentence):
    program = pregroup.compile(sentence, Model.random(n=3, s=2))
    # Every size here is n or s, so the steps' own sizes say which each index is.
    values, expected = list(program.plan.shapes), 0
    for step in program.steps:
        inputs = step.equation.split("->")[0].split(",")
        sizes = dict(zip("".join(inputs), sum((values[value] for value in step.inputs), ()), strict=True))
        expected += sympy.prod({3: n, 2: s}[size] for size in sizes.values()) * (
            1 + (len(step.shape) < len(sizes))
        )
    assert program.cost_polynomial() == expected


def test_cost_of_a_bag_of_vectors():
    assert pregroup.compile("The dogs chase the cats.", counting("add")).cost_polynomial() == 2 * n


def test_the_default_model():
    program = pregroup.compile("Alice quickly gave Bob a red book.")
    cost = program.cost_polynomial()
    assert cost.free_symbols == {n} and cost.subs(n, Model.load().dimension("n")) == program.flops
    assert {"Alice", "gave", "red", "book"} <= {
        str(base) for base in program.to_sympy().atoms(sympy.IndexedBase)
    }
    with pytest.raises(ContractionError, match="smaller dimensions"):
        program.evaluate_symbolic()


def test_words_stay_text_in_latex():
    diagram = Diagram.from_words([("pi", "s s.l"), ("a_b%$", "s")])
    latex = sympy.latex(pregroup.compile(diagram, Model.random(n=2, s=2)).to_sympy())
    assert r"\text{pi}" in latex and r"\text{a\_b\%\$}" in latex
