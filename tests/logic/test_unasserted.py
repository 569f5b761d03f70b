"""What a sentence only supposes, or takes back, is no fact of its term. No number is lost from one."""

import pytest

from pregroup.analysis.phrases.nodes import Node
from pregroup.logic import UntreatedError, readings


def facts(text):
    """The predicates that the first reading has outside any context."""
    return readings(text)[0].predicates


@pytest.mark.parametrize(
    ("sentence", "unasserted"),
    [
        ("In case of fire, the doors close.", "fire close"),
        ("In the event of a tie, the chair decides.", "event tie decide"),
        ("In the event of the king's death, Ann rules.", "death rule"),
        ("Absent a will, the estate goes to the state.", "will go"),
        ("Pending approval, the firm will sell the plant.", "approval sell"),
        ("Depending on the weather, Ann walks.", "walk"),
        ("Without water, plants die.", "die"),
        ("Plants die without water.", "die"),
        ("Bob will fail without help.", "fail"),
        ("In an emergency, the doors open.", "emergency open"),
        ("On failure, the program stops.", "failure stop"),
        ("In string theory, gravity emerges.", "emerge"),
    ],
)
def test_a_condition_leaves_its_clause_and_its_noun_unasserted(sentence, unasserted):
    found, words = facts(sentence), unasserted.split()
    assert found.isdisjoint(words) and all(any(name.endswith(f"-{word}") for name in found) for word in words)


@pytest.mark.parametrize(
    ("sentence", "verb"),
    [
        ("A man walks without shoes.", "walk"),
        ("Because of the rain, Ann left.", "leave"),
        ("After an accident, Ann retired.", "retire"),
        ("In number theory, Ann proved a theorem.", "prove"),
        ("One dog barks and Ann falls.", "fall"),
        ("One man and two women walk.", "walk"),
        ("Two more men and a woman arrived.", "arrive"),
        ("I eat more meat and Ann falls.", "fall"),
        ("Ann sings, and Bob does not.", "sing"),
        ("Aboard the ship, the captain wrote a letter.", "write"),
        ("Notwithstanding the protest, the council approved the plan.", "approve"),
        ("Regarding the budget, the mayor made a statement.", "make"),
        ("One black and white dog runs.", "run"),
        ("The more expensive and complex system uses lasers.", "use"),
        ("One teacher and one student attends each meeting.", "attend"),
        ("More money and more time helps.", "help"),
    ],
)
def test_what_only_looks_like_a_condition_is_asserted(sentence, verb):
    assert verb in facts(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "One more step and Ann falls.",
        "Another word and Bob leaves.",
        "One more mistake and Bob loses his job.",
        "Two more days and the war is over.",
        "One false move and the bomb will explode.",
    ],
)
def test_a_condition_with_no_verb_is_refused(sentence):
    with pytest.raises(UntreatedError, match="a condition with no verb"):
        readings(sentence)


@pytest.mark.parametrize(
    "end", [", just kidding.", " (only joking).", "... not!", " - as if!", ", not really."]
)
def test_a_sentence_that_is_taken_back_is_refused(end):
    with pytest.raises(UntreatedError, match="taken back"):
        readings(f"Ann won the race{end}")


def test_the_next_sentence_can_take_one_back():
    assert list(readings("Bob sleeps. Ann won the race. Just kidding.").untreated) == [2]


@pytest.mark.parametrize(
    ("sentence", "unit"),
    [
        ("The pump moves ten litres per minute.", "litre-per-minute"),
        ("Ann earns 50 dollars an hour.", "dollar-per-hour"),
        ("The car goes 50 km/h.", "km-per-h"),
        ("Ann takes 5 mg of zinc per day.", "mg-per-day"),
        ("The ticket costs 5 dollars per person.", "dollar-per-person"),
        ("The train is faster than 50 miles per hour.", "mile-per-hour"),
        ("The car uses 5 litres per 100 km.", "litre-per-100-km"),
        ("The town has 40 doctors per 1000 residents.", "doctor-per-1000-residents"),
    ],
)
def test_a_rate_is_a_unit_of_its_own(sentence, unit):
    assert unit in facts(sentence) and unit.partition("-")[0] not in facts(sentence)


@pytest.mark.parametrize("when", ["a week ago", "a day later"])
def test_a_time_after_a_measure_is_no_rate(when):
    assert "mile" in facts(f"Ann ran five miles {when}.")


def test_absent_opens_a_condition_even_as_an_adjective():
    assert "∨" in str(readings("Absent an agreement, the lease ends.")[0])


@pytest.mark.parametrize(
    ("sentence", "number"),
    [
        ("Ann must 1) sing and {}) dance.", 2),
        ("Ann has two aims: {}) to win and 2) to rest.", 1),
        ("The stages are: 1. planning, {}. building.", 2),
        ("Ann read John 3:16–{}.", 18),
        ("The miracle appears in Matthew 8:5–13 and Luke 7:1–{}.", 10),
        ("The house was built c. 1875-{} based on a design.", 1889),
        ("It stands on the site of a c. {} stone house.", 1760),
    ],
)
@pytest.mark.parametrize("pipeline", ["accurate", "fast"])
def test_another_number_gives_another_term(sentence, number, pipeline):
    one, other = (readings(sentence.format(n), pipeline=pipeline)[0] for n in (number, number + 7))
    assert one != other


def test_a_sentences_own_number_says_nothing():
    assert readings("1) Ann sleeps.")[0] == readings("Ann sleeps.")[0]


def test_a_quoted_name_before_a_number_is_in_the_term():
    assert "cashbox" in str(readings('The song peaked on the "Cashbox" 100.')[0])


def test_a_rule_that_loses_a_part_of_a_compound_is_caught(monkeypatch):
    monkeypatch.setattr(Node, "spell", Node.absorb_spent)
    with pytest.raises(UntreatedError, match="a word that no rule takes, at 'fire'"):
        readings("Ann drove a fire engine.")


@pytest.mark.parametrize(
    ("sentence", "real", "sought"),
    [
        ("A picture is being drawn by a man.", "man", "picture"),
        ("A nurse is needed by every patient.", "patient", "nurse"),
        ("The police charged a man with theft.", "man", "theft"),
        ("A doctor tested a boy for malaria.", "boy", "malaria"),
        ("A senator blocked a merger.", "senator", "merger"),
        ("The police blocked a road.", "road block", ""),
        ("A road was blocked by a tree.", "road tree block", ""),
        ("A man is facing a crowd.", "crowd face", ""),
        ("A picture was not drawn by a man.", "", "man"),
        ("Every picture was drawn by a man.", "picture man draw", ""),
    ],
)
def test_only_what_is_sought_is_in_that_context(sentence, real, sought):
    outside, _, inside = str(readings(sentence)[0]).partition("holds-in sought")
    assert all(word in outside for word in real.split()) and sought in inside and bool(sought) == bool(inside)
