import itertools
import re

import pytest

from pregroup import parsing
from pregroup.errors import PregroupError
from pregroup.syntax.parser import english_tokens
from pregroup.syntax.parser.sentences import plain_parts
from pregroup.syntax.parser.tokeniser import Tokeniser
from pregroup.syntax.pipeline import own_parser


@pytest.fixture(scope="module")
def tokeniser():
    return Tokeniser("en", {"du": ("de", "le")})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("re-election Non-smokers mid-1990s e-mail", "re-election Non-smokers mid-1990s e-mail"),
        ("well-known F-16 U.S.-led 3-4 fire-proof", "well - known F - 16 U.S. - led 3 - 4 fire - proof"),
        ("id wed shed were Ill", "id wed shed were Ill"),
        ("don't DON'T dont I'd cannot Ann's", "do n't DO N'T do nt I 'd can not Ann 's"),
        ("Ann doesn 't , I 'm sure , do n't", "Ann does n't , I 'm sure , do n't"),
        ("its a dog and its bone", "it s a dog and its bone"),
        ("Really?!! No. 5 is late... No.", "Really ?!! No. 5 is late ... No ."),
        ("a.b@c.org http://x.org/a-b 555-123-4567 7:30PM", "a.b@c.org http://x.org/a-b 555-123-4567 7:30 PM"),
        ("Alot of #birds cost $$$ [1]–[3]", "A lot of #birds cost $$$ [ 1 ] – [ 3 ]"),
        ("twenty-two COVID-19 Vince- pre-", "twenty - two COVID - 19 Vince - pre-"),
        ("du pain", "de le pain"),
    ],
)
def test_words_are_those_of_the_treebank(tokeniser, text, words):
    assert tokeniser(text).texts == words.split()


def test_plain_words_are_divided_as_spacy_divides_them():
    spacy = english_tokens.tokenizer()
    rules = set(spacy.rules)
    cores = {core for rule in rules for core in re.findall("[A-Za-z]+|[0-9]+", rule)}
    cores |= {"dog", "USA", "iPhone", "aB", "1990", "12"}
    others = "Mr dont 1990 8 0 1,000 3.5 21st Łódź René co-op Non-stop ten-fold 10-year-old then-Gov x-ray"
    endings = ["", "'s", ",", ".", ";", ":", ")", '"', ',"', '."', "),", ").", '",', '".', ":)", ".."]
    endings += ["?", "!", '?"', '!"', '"?', ")!"]
    chunks = map("".join, itertools.product(["", "(", '"'], [*sorted(cores)[::5], *others.split()], endings))
    plain = {chunk: found for chunk in chunks if (found := english_tokens.plain_tokens(chunk, rules))}
    assert len(plain) > 1_000
    assert plain == {chunk: [token.text for token in spacy(chunk)] for chunk in plain}


@pytest.mark.parametrize(
    "sentences",
    [
        ["No dog barks.", "Bob sleeps."],
        ["Ann takes vitamin C.", "Bob runs."],
        ["Sue chose plan B.", "The others left."],
        ["Dr. Smith sleeps."],
        ["We met John F. Kennedy in St. Louis."],
        ["It rose 3.5% in the U.S. last year.", "Why?", "Nobody knows!"],
        ['He said, "Stop."', "She left."],
        ["Mary went to the kitchen.", "John got the milk.", "Then he slept."] * 30,
    ],
    ids=lambda sentences: sentences[0],
)
def test_ends_of_sentences(sentences, pipeline):
    assert [tree.text for tree in parsing.split(" ".join(sentences), pipeline=pipeline)] == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Are you sure?", "I am."],
        ['"Why?" Ann asked.'],
        ["The poet (born 1343? London) wrote poems."],
        ['The song "Who Are You? Part Two" was a hit.'],
    ],
)
def test_a_question_mark_ends_a_sentence_unless_it_is_enclosed(sentences, pipeline):
    assert [tree.text for tree in parsing.split(" ".join(sentences), pipeline=pipeline)] == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ['Klahim ("lit." Corncobs) is a moshav.', "It is small."],
        ["Anazarbus (med. Ain Zarba; mod. Anavarza) was a city."],
        ["Smith v. The United States was a case.", "It was long."],
        ["She served in World War II.", '"U-571" conducted eleven patrols.'],
        ["Ann left.", "(She was tired.", "Bob stayed.)"],
        ["Ann left (at noon.", "Bob stayed."],
    ],
)
def test_no_sentence_ends_in_its_parenthesis_or_after_a_link(sentences, pipeline):
    assert [tree.text for tree in parsing.split(" ".join(sentences), pipeline=pipeline)] == sentences


@pytest.mark.parametrize(
    "parts",
    [
        ["It opened in 1990.", "Trade grew quickly.", 'They named it "Hope".', "We met Ann.", "She left."],
        ["See the book ed. John Smith for more."],
        ["She read the Iliad, transl. Robert Fagles, illus. Quentin Blake."],
        ["Dwayne Johnson, aka. The Rock, met Amb. He Yafei."],
        ["The film (released in 1990. See below) won.", "It was long."],
        ['"Nothing happened. We waited," she said.'],
        ["(a) 101. The price is low."],
        ["Two things matter: 1. The price is low."],
        ["iv. The price is low."],
        ["It costs 120 . Then it falls to 100.Then to 90. then to 80."],
    ],
)
def test_the_network_is_not_asked_about_a_plain_end(parts):
    found = plain_parts(own_parser(None).tokeniser(" ".join(parts)))
    assert [words.text for words in found] == parts


def test_sentences_with_plain_ends_are_read_once(pipeline, monkeypatch):
    network, read = own_parser(pipeline).network, []
    scores = network.scores
    monkeypatch.setattr(network, "scores", lambda some, hints: read.extend(some) or scores(some, hints))
    tree = parsing.tree("The port opened in 1990. Trade grew quickly. Ships came.", pipeline=pipeline)
    assert sorted(map(len, read)) == [3, 4, 6]
    assert [token.text for token in tree.tokens if token.relation == "parataxis"] == ["grew", "came"]


def test_text_with_no_stops_holds_few_scores_at_once(monkeypatch):
    monkeypatch.setattr("pregroup.syntax.parser.parser._WORDS_HELD", 100)
    decoder, held = own_parser("fast").decoder, []
    best = decoder.best
    monkeypatch.setattr(decoder, "best", lambda some: held.append(len(some)) or best(some))
    paragraph = "the dog saw a cat, " * 20 + "and ran"
    found = parsing.split("\n\n".join([paragraph] * 5), pipeline="fast")
    assert [tree.text for tree in found] == [paragraph] * 5
    assert held == [1] * 5


def test_a_stop_needs_no_space_and_a_blank_line_no_stop(pipeline):
    found = parsing.split("A heading\r\n\r\nNo dog barks.Bob\nsleeps.\n", pipeline=pipeline)
    assert [tree.text for tree in found] == ["A heading", "No dog barks.", "Bob sleeps."]
    assert parsing.split(" \n", pipeline=pipeline) == []


@pytest.mark.parametrize(("text", "cause"), [(3, "not int"), ("a\ud800", "not text")])
def test_what_cannot_be_split_is_refused(text, cause):
    with pytest.raises(PregroupError, match=cause):
        parsing.split(text)
