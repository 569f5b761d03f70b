"""Entailment between sentences, from Python and from the command line."""

import json
import sys
from pathlib import Path

import pytest

from pregroup import PregroupError, parse
from pregroup.logic import World, entails, read_term
from pregroup.logic.entailment.datasets import read_problems, score
from pregroup.logic.entailment.english import wordnet
from pregroup.logic.entailment.prover.models import Model
from pregroup.logic.entailment.reading.ambiguities import READINGS
from pregroup.logic.entailment.reading.guesses import Guesses
from pregroup.logic.translation.articles import article_of

pytest.importorskip("z3")

LINES = Path(__file__).with_name("arguments.txt").read_text(encoding="utf-8").splitlines()
FAILING = {
    "A sailor in white is singing.": "the parser takes 'white singing' for a noun phrase",
    "Ann is walking across a street.": "a rule for crossing also proved misleading pairs",
    "A boy is sitting on a bench that is in a park.": "so did a rule for a place within a place",
}
# An answer that is not listed here is right only if it is the label itself.
ALLOWED = {
    "neither": ("neutral", "undecided"),
    "not entailment": ("neutral", "undecided", "contradiction"),
    "not contradiction": ("neutral", "undecided", "entailment"),
}


@pytest.mark.parametrize("line", [line for line in LINES if line and not line.startswith("#")])
def test_an_argument_gets_its_label(line, request):
    premises, hypothesis, label = line.removeprefix("scene: ").split(" ⇒ ")
    if premises in FAILING:
        request.applymarker(pytest.mark.xfail(strict=True, reason=FAILING[premises]))
    answer = entails(premises.split(" | "), hypothesis, scene=line.startswith("scene: "))
    assert answer.label in ALLOWED.get(label, [label]), str(answer)
    if answer.label == "neutral":
        world, held = answer.world, [*answer.premises, *(axiom.term for axiom in answer.axioms)]
        assert all(map(world.evaluate, held)) and not world.evaluate(answer.hypothesis)


def test_no_proof_rests_on_a_wild_guess_unless_its_tree_is_given():
    text = (
        "Bob saw the man with the dog in the park on the hill by the road with a stick near the house of"
        " the friend and the son with the car from the town at the end of the day and the night in May."
    )
    answer = entails([text], "Bob saw a man.")
    assert answer.label == "neutral" and "pregroup.parse(text).tree" in answer.note
    assert entails([text], text) and entails([parse(text).tree], "Bob saw a man.")


def test_the_pronoun_of_a_rule_about_something_has_no_rival():
    text = "The mill is old. The mill is damp. The mill creaks. If something shakes the mill then it is loud."
    trees = article_of(f"{text} If something rots the mill then it is wet.", None)
    assert READINGS["antecedent of a pronoun"](trees) == trees


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Maria Lopez won. Lopez, her brother, lost.", ["Lopez"]),
        ("Maria Lopez won. Smith, her coach, smiled.", []),
        ("Maria Lopez met her coach (Lopez).", []),
    ],
)
def test_only_a_surname_of_a_longer_name_may_have_another_bearer(text, marked):
    trees = READINGS["bearer of a surname"](article_of(text, None))
    assert [word.text for tree in trees for word in tree.tokens if word.note("Antecedent")] == marked


def test_a_counter_model_declares_what_is_only_spoken_of_in_a_context():
    premise = "All members are available to watch 3 movies every week without any additional fees."
    assert entails([premise], "James goes to cinemas every week.").label == "neutral"


def test_the_first_model_of_a_range_in_a_context_is_confirmed(monkeypatch):
    answers, confirms = [], Model.confirms
    monkeypatch.setattr(Model, "confirms", lambda *given: answers.append(confirms(*given)) or answers[-1])
    answer = entails(["A boat can last between 30 and 40 years."], "A boat can last between 30 and 47 years.")
    assert answers == [True] and answer.world.evaluate(answer.premises[0])


def test_one_scene_is_an_option(cli):
    problem = "A man is singing.", "A man is not singing."
    labels = [cli("entails", *problem, *option).out.split()[0] for option in ([], ["--scene"])]
    assert labels == ["neutral", "contradiction"]


def test_a_counter_model_obeys_the_axioms_too():
    answer = entails(["An animal is sleeping."], "A poodle is sleeping.")
    world = World.from_dict(json.loads(json.dumps(answer.to_dict()))["world"])
    assert [axiom.gloss for axiom in answer.axioms] == ["poodle → animal"]
    assert all(map(world.evaluate, [*answer.premises, answer.axioms[0].term]))
    assert not world.evaluate(answer.hypothesis) and len(world.entities) == 1


@pytest.mark.parametrize("axiom", ["A wug is a bird.", read_term("all (λx prop wug x) (λx prop bird x)")])
def test_an_axiom_holds_in_what_is_wanted_too(axiom):
    problem = ["Ann wants to buy a wug."], "Ann wants to buy a bird."
    assert (entails(*problem).label, entails(*problem, axioms=[axiom]).label) == ("neutral", "entailment")


def test_a_question_is_refused():
    with pytest.raises(PregroupError, match="is a question"):
        entails(["Ann sleeps."], "Who sleeps?")


def test_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    with pytest.raises(PregroupError, match=r"\[entail\]"):
        entails([], read_term("true"))


def test_wordnet_goes_upwards_from_common_senses():
    assert wordnet.is_kind_of("guitar", "instrument", "n") and not wordnet.is_kind_of(
        "instrument", "guitar", "n"
    )
    assert not wordnet.is_kind_of("dog", "person", "n") and not wordnet.is_kind_of("zzz", "thing", "n")
    assert wordnet.antonyms("hot", "a") == {"cold"}


def test_an_undecided_or_refused_problem_is_scored_as_wrong():
    results = [
        ("entailment", "entailment"),
        ("neutral", "undecided"),
        ("neutral", None),
        ("neutral", "contradiction"),
    ]
    assert score(results)[:4] == (4, 2, 1, 1)
    assert score([*results, ("contradiction", "neutral"), ("", "neutral")])[:4] == (5, 1, 2, 1)


def test_the_command_scores_a_labelled_table(cli, tmp_path):
    table = tmp_path / "problems.csv"
    rows = [
        "A dog barks.;An animal barks.;ENTAILMENT",
        "",
        "A dog barks.;A cat barks.;Yes",
        ";A cat barks.;neutral",
    ]
    table.write_text("\n".join(["My problems", "Premise;Hypothesis;Gold label", *rows]))
    result = cli("entails", "--file", str(table))
    assert result.out.split("\n")[:3] == ["entailment", "neutral", ""] and "accuracy 33.3% of 3" in result.out
    assert result.status == 1 and "line 6: premise 1: the text is empty" in result.err


def test_a_table_needs_no_header(tmp_path):
    path = tmp_path / "problems.tsv"
    path.write_text("A dog barks.\tA cat barks.\tneutral\nA dog barks.\tNo dog barks.\tC\n")
    assert read_problems(path)[1] == ("line 2", ("A dog barks.",), "No dog barks.", "contradiction")


def test_fracas_files_are_read(tmp_path):
    path = tmp_path / "suite.xml"
    path.write_text('<all><problem id="7" fracas_answer="no"><p> A. </p><p>B.</p><h>C.</h></problem></all>')
    assert read_problems(path) == [("problem 7", ("A.", "B."), "C.", "contradiction")]


def test_the_command_takes_axioms_and_terms(cli):
    axiom = r"all (\x prop pp x) (\x prop qq x)"
    result = cli("entails", "--term", 'prop pp "a"', 'prop qq "a"', "--axiom", axiom, "--json")
    assert json.loads(result.out)["label"] == "entailment"
    assert "give one or more premises" in cli("entails", "A dog barks.").err


@pytest.mark.parametrize("proviso", ["Pending approval", "Barring rain", "Failing agreement"])
@pytest.mark.parametrize("pipeline", ["accurate", "fast"])
def test_a_proviso_is_found_however_it_is_parsed(proviso, pipeline):
    premise = f"{proviso}, the firm will sell the plant."
    assert entails([premise], "The firm will sell the plant.", pipeline=pipeline).label == "neutral"


def test_only_the_premises_that_a_proof_needs_are_read_again(monkeypatch):
    asked, rivals = [], Guesses.rivals
    monkeypatch.setattr(Guesses, "rivals", lambda self, tree: asked.append(tree.text) or rivals(self, tree))
    others = [f"{name} saw a man with a telescope." for name in ("Bob", "Tom", "Sue", "Joe", "Kim")]
    assert entails([*others, "Ann owns a poodle."], "Ann owns a dog.")
    assert asked == ["Ann owns a poodle.", "Ann owns a dog."]
    assert not entails([*others, "Ann missed the boat."], "There is a boat.")
