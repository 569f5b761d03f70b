"""What stands outside a list of predicates or clauses is said of each."""

import pytest

from pregroup.logic import entails, readings


def proves(premises, hypothesis):
    pytest.importorskip("z3")
    return entails(premises, hypothesis).label == "entailment"


@pytest.mark.parametrize(
    "sentence",
    [
        "Since the pay is low, Ann sings or Bob dances.",
        "Since the pay is low, Ann is in Rome or dances.",
        "Ann sings or dances because the pay is low.",
        "In the park, Ann sings or dances.",
        "In the park, Ann sings or Bob dances.",
        "Because of the rain, Ann is sad or dances.",
        "After eating, Ann sings or dances.",
        "Ann quietly sings or dances.",
    ],
)
def test_the_last_alternative_alone_does_not_prove_a_modifier(sentence):
    assert proves([sentence], sentence) and not proves(["Ann dances.", "Bob dances."], sentence)


def test_a_modifier_after_either_is_of_the_first_alternative():
    assert proves(["Ann danced."], "Ann either quietly sang or danced.")


def test_a_denial_of_both_is_confined_to_the_opening_phrase():
    assert not proves(["In Rome, Ann neither sang nor danced."], "Ann did not dance.")


def test_an_opening_quantifier_is_over_the_alternatives():
    assert (
        readings("In every park, Ann sings or dances.")[0]
        == readings("In every park, Ann sings or Ann dances.")[0]
    )


@pytest.mark.parametrize("opening", ["According to Tom,", "In case of fire,", "In theory,", "Perhaps"])
def test_an_opening_hedge_is_over_every_clause(opening):
    assert not proves([f"{opening} Ann sings and Bob dances."], "Bob dances.")


@pytest.mark.parametrize("rest", ["Ann dies; Bob marries.", "Ann dies, although Bob marries."])
def test_an_opening_frame_is_over_a_clause_that_stands_apart(rest):
    assert not proves([f"In the film, {rest}"], "Bob marries.")


@pytest.mark.parametrize("adverb", ["always", "usually", "rarely"])
def test_a_frequency_is_of_the_alternatives_together(adverb):
    together, apart = f"Ann {adverb} sings or dances.", f"Ann {adverb} sings or {adverb} dances."
    assert not proves([together], apart) and not proves([apart], together)


def test_an_alternative_with_its_own_adverb_gets_no_other():
    premises = ["Ann quietly sings or loudly dances.", "Ann does not sing."]
    assert proves(premises, "Ann dances loudly.") and not proves(premises, "Ann dances quietly.")


def test_a_relative_adverb_is_of_each_alternative():
    assert not proves(["Ann dances.", "The park is big."], "The park where Ann sings or dances is big.")
