"""Numerals, ranges, sums of money and changes by a percentage."""

import pytest

from pregroup.logic import UntreatedError, entails, readings


@pytest.mark.parametrize(
    ("words", "same"),
    [
        ("two to three hundred thousand", "200,000 to 300,000"),
        ("between two thousand and three thousand", "2,000 to 3,000"),
        ("two or three hundred", "200 to 300"),
        ("half a million", "500,000"),
        ("half a dozen", "six"),
        ("three quarters of a million", "750,000"),
        ("two and a half million", "2,500,000"),
        ("several hundred", "at least 300"),
        ("a couple of thousand", "at least 2,000"),
        ("10k", "10,000"),
    ],
)
def test_two_numerals_of_one_value_have_one_term(words, same):
    assert readings(f"Ann has {words} followers.")[0] == readings(f"Ann has {same} followers.")[0]


@pytest.mark.parametrize(
    ("sentence", "same"),
    [
        ("The firm paid $1.2bn.", "The firm paid $1,200 million."),
        ("The firm paid $5m.", "The firm paid $5,000,000."),
        ("The firm paid $5-7 million.", "The firm paid $5 million to $7 million."),
        ("Ann is six feet two inches tall.", "Ann is 74 inches tall."),
        ("Ann waited for an hour and a half.", "Ann waited for 1.5 hours."),
        ("Ann has five dogs at most.", "Ann has at most five dogs."),
        ("Ann has below 50 dogs.", "Ann has fewer than 50 dogs."),
        ("Ann stayed for less than a year.", "Ann stayed for less than one year."),
        ("The firm paid $7 a share.", "The firm paid $7 per share."),
        ("The film lasted two hours and ten minutes.", "The film lasted 130 minutes."),
        ("The book costs five dollars and ten cents.", "The book costs 510 cents."),
        ("Ann paid two pounds and fifty pence.", "Ann paid 250 pence."),
        ("The baby weighs seven pounds two ounces.", "The baby weighs 114 ounces."),
        ("Ann weighs ten stone four pounds two ounces.", "Ann weighs 2306 ounces."),
        ("It lasted two hours ten minutes and five seconds.", "It lasted 7805 seconds."),
    ],
)
def test_two_wordings_of_an_amount_have_one_term(sentence, same):
    assert readings(sentence)[0] == readings(same)[0]


@pytest.mark.parametrize(
    ("words", "count", "noun"),
    [
        ("two five-year plans", "count= 2 ", "five-year-plan"),
        ("twenty five-dollar bills", "count= 20 ", "five-dollar-bill"),
        ("a 4k monitor", "some ", "4k-monitor"),
    ],
)
def test_a_numeral_in_a_compound_counts_nothing(words, count, noun):
    term = readings(f"Ann has {words}.")[0]
    assert term.predicates == {"ann", "have", noun} and f"(λx {count}" in str(term)


@pytest.mark.parametrize(
    ("premise", "hypothesis", "follows"),
    [
        ("The firm paid more than $7 million.", "The firm paid $7 million.", False),
        ("The firm paid more than $7 million.", "The firm paid more than $5 million.", True),
        ("The firm paid less than $7.", "The firm paid $7.", False),
        ("The firm paid $7.", "The firm paid £7.", False),
        ("The firm paid $5 to $7 million.", "The firm paid $5.", False),
        ("Ann earns $5 million a year.", "Ann earns $5 million.", False),
        ("Ann is more than 10% taller than Bob.", "Ann is 10% taller than Bob.", False),
        ("Ann is 10% taller than Bob.", "Ann is more than 10% taller than Bob.", False),
        ("Ann is 20% shorter than Bob.", "Ann is at least 10% shorter than Bob.", True),
        ("Ann is 5% less tall than Bob.", "Ann is at least 10% less tall than Bob.", False),
        ("Ann has 20% fewer dogs than Bob.", "Ann has at least 10% fewer dogs than Bob.", True),
        ("Ann has about twice as many dogs as Bob.", "Ann has exactly twice as many dogs as Bob.", False),
        ("The town has a population of 500 to 700.", "The town has a population of 500.", False),
        ("The price rose by 5 to 7 percent.", "The price rose by 5 percent.", False),
        ("Ann has nearly as many dogs as Bob.", "Ann has as many dogs as Bob.", False),
    ],
)
def test_a_bound_or_a_range_is_kept(premise, hypothesis, follows):
    pytest.importorskip("z3")
    assert (entails([premise], hypothesis).label == "entailment") is follows


def test_a_number_of_payees_is_no_end_of_a_range():
    term = str(readings("The firm paid $5 to two hundred workers.")[0])
    assert "ratio′= 5 " in term and "count≤" not in term


def test_a_rise_has_two_amounts_and_no_range():
    assert {"from", "to"} < readings("The price rose from $5 to $7.")[0].predicates


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("Ann has close to 50 dogs.", "a qualified number"),
        ("The firm paid less than Rs 500.", "a qualified number"),
        ("The firm paid $7 more than Bob.", "a qualified number"),
        ("Ann is 90% as tall as Bob.", "a fraction of a degree"),
        ("Ann is two thirds as tall as Bob.", "a fraction of a degree"),
        ("Ann is twice the size of Bob.", "a multiple of a noun"),
    ],
)
def test_what_would_be_taken_for_an_exact_amount_is_refused(sentence, cause):
    with pytest.raises(UntreatedError, match=cause):
        readings(sentence)


@pytest.mark.parametrize("change", ["about 10%", "5 to 10%"])
def test_a_rough_change_is_refused(change):
    with pytest.raises(UntreatedError, match="a rough change"):
        readings(f"Ann is {change} taller than Bob.")
