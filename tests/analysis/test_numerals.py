"""Numerals and ranges: their values, and the one word that each is in a diagram, a vector and a circuit."""

import random
from fractions import Fraction

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon
from pregroup.analysis.numerals import CARDINALS, numeral_at, range_at, spelled, spelled_ordinal
from pregroup.grammar.reduction.block import Diagrams
from pregroup.semantics.counting import CopySubject
from pregroup.semantics.relational import Kronecker
from pregroup.semantics.roles.quantities import with_usual_quantities

NAMES = {value: word for word, value in CARDINALS.items()}


def in_words(number, hyphen, british):
    """The way that a cheque is written, which goes from a value to words and so is an oracle for reading."""
    for size, name in (10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"):
        if number >= size:
            many, rest = divmod(number, size)
            after = ["and"] * (british and rest < 100) + in_words(rest, hyphen, british) if rest else []
            return [*in_words(many, hyphen, british), name, *after]
    if number in NAMES:
        return [NAMES[number]]
    return [NAMES[number - number % 10], *["-"] * hyphen, NAMES[number % 10]]


def test_every_number_is_read_back_from_its_words_and_from_its_spelling():
    draw = random.Random(0)
    for _ in range(2000):
        number = draw.randrange(10 ** draw.randint(1, 6)) * 10 ** draw.randint(0, 6)
        words = in_words(number, draw.random() < 0.5, draw.random() < 0.5)
        assert numeral_at(["sold", *words, "goats"], 1) == (number, len(words) + 1), words
        printed = spelled(Fraction(number)).split()
        assert numeral_at(printed, 0) == (number, len(printed)), printed


@pytest.mark.parametrize(
    ("text", "value", "length"),
    [
        ("a hundred and one nights", 101, 4),
        ("two dozen eggs", 24, 2),
        ("nineteen hundred", 1900, 2),
        ("five thousand million", 5 * 10**9, 3),
        ("0 million", 0, 2),
        ("two thousand and three thousand", 2000, 2),
        ("one hundred and two hundred", 100, 2),
        ("five thousand and two million", 5000, 2),
        ("two five - year plans", 2, 1),
        ("a hundred and a half", 100, 2),
        ("half a dozen eggs", 6, 3),
        ("two and a half million", 2_500_000, 5),
        ("two - and - a - half hours", 2.5, 7),
        ("2 3/4 cups", 2.75, 2),
        ("2005 1/2", 2005, 1),
        ("3 trillion", 3 * 10**12, 2),
    ],
)
def test_a_numeral_ends_where_its_value_does(text, value, length):
    assert numeral_at(text.split(), 0) == (value, length)


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("6 – 9", (6, 9)),
        ("five to twenty - five", (5, 25)),
        ("5 to 7 million", (5 * 10**6, 7 * 10**6)),
        ("two to three hundred thousand", (200_000, 300_000)),
        ("two hundred to three hundred thousand", (200_000, 300_000)),
        ("between two and a half and three", (2.5, 3)),
        ("500 to 2 million", (500, 2 * 10**6)),
        ("between one hundred and two thousand", (100, 2000)),
        ("between two hundred and five and three hundred", (205, 300)),
        ("seven - hundred", None),
        ("3 – 2", None),
        ("6 and 9", None),
    ],
)
def test_a_range_has_two_rising_ends(text, ends):
    found = range_at(text.split(), 0)
    assert (found and (found[0], found[1].value)) == ends


def test_an_ordinal_has_the_ending_of_its_last_word():
    assert [*map(spelled_ordinal, (1, 11, 12, 22, 23, 113))] == [
        "1st",
        "11th",
        "12th",
        "22nd",
        "23rd",
        "113th",
    ]


@pytest.mark.parametrize(
    ("sentence", "text", "lemma"),
    [
        ("Ann sold twenty-five goats.", "twenty-five", "25"),
        ("Ann sold about two hundred and five goats.", "two hundred and five", "205"),
        ("Ann bought a dozen eggs.", "a dozen", "12"),
        ("It costs $2.5 million.", "2.5 million", "2.5 million"),
        ("Ann sold between six and nine goats.", "between six and nine", "6-9"),
        ("It was her twenty-first birthday.", "twenty-first", "21st"),
        ("It was her twenty-second birthday.", "twenty-second", "22nd"),
        ("About half a million people came.", "half a million", "500,000"),
        ("In the first half a million fans left.", "a million", "1 million"),
        ("It costs $5-10m.", "5-10m", "5 million-10 million"),
        ("The gap is 0.00001 to 0.00002 metres.", "0.00001 to 0.00002", "0.00001-0.00002"),
    ],
)
def test_a_numeral_is_one_word_of_the_diagram(sentence, text, lemma):
    diagram = pregroup.parse(sentence)
    assert [(word.text, word.lemma) for word in diagram.words if len(word.tokens) > 1] == [(text, lemma)]
    assert str(diagram.type) == "s"


@pytest.mark.parametrize(
    "sentence",
    [
        "The price rose from 6 to 9.",
        "It rose from 5 to 10 percent.",
        "They won 3–2.",
        "Ann drew up two five-year plans.",
        "It is a thirty-second advert.",
        "She sold twenty first editions.",
        "A few hundred thousand people came.",
        "She won the 100m race.",
        "He ate 1/3 million cakes.",
        "The engines were 2-4-0 tanks.",
        "Ann read 03–089 files.",
        "Ann sold 3.000–5.000 goats.",
    ],
)
def test_numbers_that_are_no_one_amount_stay_apart(sentence):
    assert all(len(word.tokens) == 1 for word in pregroup.parse(sentence).words)


def test_a_numeral_does_not_run_into_the_next_sentence():
    texts = ["She is twenty", "Five goats sleep.", "Ann wants a", "Hundred goats sleep."]
    assert np.allclose(pregroup.embed(texts), [pregroup.embed([text])[0] for text in texts], atol=1e-5)


@pytest.mark.parametrize(
    ("frame", "same", "other"),
    [
        ("Ann sold {} goats.", ["25", "twenty-five", "twenty five"], "twenty-six"),
        ("Ann sold {} goats.", ["100", "a hundred", "one hundred"], "two hundred"),
        ("Ann sold {} goats.", ["2500", "2,500", "two thousand five hundred"], "2,600"),
        ("The city has {} people.", ["2.5 million", "2,500,000", "2500000"], "2.5 billion"),
        ("Ann sold {} goats.", ["6–9", "6 to 9", "between six and nine"], "60–90"),
        ("Prices rose {}.", ["5%", "five percent", "5 per cent"], "6%"),
        ("It costs {}.", ["$5", "five dollars"], "£5"),
        ("The shop opened on {}.", ["March 21", "March 21st", "Mar. 21"], "March 22nd"),
        ("The shop opened on {}.", ["January 5", "Jan 5", "Jan. 5th"], "Jun 5"),
        ("She paid {} for it.", ["$5 million", "$5m", "US$5M", "$5,000,000.00"], "$5bn"),
        ("She paid {} for it.", ["$5,000", "$5k", "$5000.00"], "$5"),
        ("She paid {} for it.", ["$3 trillion", "$3,000 billion"], "$3 billion"),
        ("Ann sold {} goats.", ["500,000", "half a million"], "a million"),
        ("It took {} hours.", ["2.5", "two and a half", "2 1/2"], "two"),
        ("It took {} hours.", ["0.5", ".5"], "5.0"),
        ("It was his {} year.", ["30th", "thirtieth"], "fortieth"),
        ("It is a {} advert.", ["30-second", "thirty-second"], "32nd"),
    ],
)
def test_a_quantity_has_one_vector_however_it_is_written(frame, same, other):
    first, *rest = map(frame.format, same)
    assert [pregroup.similarity(first, each) for each in rest] == pytest.approx([1] * len(rest), abs=1e-4)
    assert pregroup.similarity(first, frame.format(other)) < 0.97


@pytest.mark.parametrize(
    "pair",
    [
        ("I spoke to Jan.", "I spoke to January."),
        ("He gave Jan 5 goats.", "He gave January 5 goats."),
        ("Python 3.10 is out.", "Python 3.1 is out."),
    ],
)
def test_what_only_looks_like_a_date_or_an_amount_keeps_its_vector(pair):
    assert pregroup.similarity(*pair) < 0.97


def test_a_sign_stays_where_the_lexicon_lacks_the_english_word():
    german = Lexicon.from_vectors({"%": [1, 0], "dollar": [0, 1]}, [])
    (usual,) = with_usual_quantities(Diagrams.of([pregroup.parse("Ann paid 5% of $9.")]), german)
    assert {"%", "dollar"} <= {word.lemma for word in usual.words}


@pytest.mark.parametrize("composition", [CopySubject, Kronecker])
def test_a_counting_model_sums_the_parts_of_a_numeral(composition):
    words = ["5", "7", "million", "goat", "sheep", "cow"]
    vectors = dict(zip(words, np.random.default_rng(0).random((len(words), 4)), strict=True))
    uses = [(word, {"head": noun}) for word, noun in zip(words[:3], words[3:], strict=True)]
    model = composition(Lexicon.from_vectors(vectors, uses))
    whole, *parts = (pregroup.parse(f"{many} goats") for many in ("5 million", "5", "million"))
    assert not model.unknown_words(whole)
    vector, *of_parts = pregroup.embed([whole, *parts], model=model)
    assert np.allclose(vector, sum(of_parts))


def test_a_grammar_with_no_numerals_keeps_each_token(tmp_path):
    path = tmp_path / "apart.toml"
    path.write_text('extends = "default"\n[classes]\nnumeral = []\n')
    diagram = pregroup.parse("Ann sold twenty-five goats.", grammar=pregroup.Grammar.load(path))
    assert [word.lemma for word in diagram.words] == ["ann", "sell", "twenty", "five", "goat"]


def test_a_circuit_has_one_gate_for_a_numeral():
    words, digits = (pregroup.parse_text(f"Ann sold {many} goats.") for many in ("twenty-five", "25"))
    assert str(words.circuit()) == str(digits.circuit()) and "25(goats)" in str(words.circuit())
