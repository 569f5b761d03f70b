"""How values show themselves in a notebook."""

import re

import pytest

from pregroup import Model, parsing
from pregroup.logic import Entailment, read_term, readings


class Printer(list):
    text = list.append

    def break_(self):
        self.append("\n")


def shown(value):
    value._repr_pretty_(printer := Printer(), False)
    return "".join(printer)


def test_a_long_term_is_indented_text_and_no_formula():
    term = readings("Every student who lives in New York reads a book about a famous painter.")[0]
    assert term._repr_latex_() is None and read_term(shown(term)) == term
    assert max(map(len, shown(term).splitlines())) <= 100 < len(str(term))


@pytest.mark.parametrize(("name", "is_formula"), [("new-york", True), ('"at&t"', False), ('"a<b"', False)])
def test_a_name_that_needs_an_escape_is_text(name, is_formula):
    assert bool(read_term(f"some (λx prop {name} x) (λx prop big x)")._repr_latex_()) == is_formula


def test_readings_show_their_first_terms():
    few = readings("A nurse is in each ward.")
    assert shown(few) == f"[0] {few[0]}\n[1] {few[1]}"
    many = readings("Every nurse gave a pill to each patient in some ward. " * 3)
    *terms, rest = re.split(r"^\[\d\] |…", shown(many), flags=re.M)[1:]
    assert [*map(read_term, terms)] == many[:6] and rest == ""


def test_a_tree_shows_its_arcs_and_a_model_its_lexicon():
    assert shown(parsing.tree("Owls hunt")) == "root: hunt (2, VERB)\n  nsubj: Owls (1, NOUN)"
    assert re.fullmatch(r"RolesModel\(<Lexicon of [\d,]+ words in 256 dimensions>\)", repr(Model.load()))


def test_an_entailment_shows_its_label_and_reasons():
    term = read_term("some (λx prop dog x) (λx prop bark x)")
    answer = Entailment("entailment", (term,), term)
    assert shown(answer) == f"entailment\n  premise: {term}\n  hypothesis: {term}"
