"""The shipped grammar of English. The sentences here are our own, and none is from BLiMP."""

import gzip
import json
import os
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import pregroup
from pregroup import Grammar, PregroupError
from pregroup.experiments import Judgements, read_pairs
from pregroup.grammar import Diagram, Type, Word, reduce
from pregroup.grammar.definition.readings import typed
from pregroup.grammar.reduction.wiring import check_wiring

PAIRS = [
    ("The price of these apples is high.", "The price of these apples are high."),
    ("The mice that he keeps are tame.", "The mice that he keeps is tame."),
    ("I am tired.", "I is tired."),
    ("Ann and Bob agree.", "Ann and Bob agrees."),
    ("She arrives and complains.", "She arrives and complain."),
    ("There are two problems.", "There is two problems."),
    ("Does she agree?", "Do she agree?"),
    ("We admired those old bridges.", "We admired that old bridges."),
    ("We admired every criterion.", "We admired every criteria."),
    ("She admires them.", "Her admires them."),
    ("They depend on him.", "They depend on he."),
    ("It may have been being repaired.", "It may been have being repaired."),
    ("He can't arrive.", "He can't arrives."),
    ("She has eaten the cake.", "She has ate the cake."),
    ("They swam.", "They swum."),
    ("The written report vanished.", "The wrote report vanished."),
    ("Who did she admire?", "Who did she admire him?"),
    ("I wonder whom she admires.", "I wonder whether she admires."),
    ("Which tool do you think he relies on?", "Which tool do you think he relies on it?"),
    ("Who do you think arrived?", "Who do you think that arrived?"),
    ("Who did she admire before he arrived?", "Who did she arrive before he admired?"),
    ("Whose hat did she admire?", "Whose did she admire hat?"),
    ("They devoured the cake.", "They arrived the cake."),
    ("The cake was devoured.", "The cake was existed."),
    ("The boys have blamed themselves.", "The boys have blamed himself."),
    ("The florps have snarfled a 3.5-ton wug.", "The florps has snarfled a 3.5-ton wug."),
    ("Dr. Okonjo's dog, a poodle, isn't here.", "Dr. Okonjo's dog, a poodle, aren't here."),
    ("Dogs bark.", "Dogs barks."),
    ("One of the pipes has burst.", "One of the pipes have burst."),
    ("That he lied is obvious.", "That he lied are obvious."),
    ("Why does the boiler leak?", "Why do the boiler leak?"),
    ("We need much patience.", "We need much ladders."),
    ("He comes every two weeks.", "He comes every two week."),
    ("She is very tall.", "She very is tall."),
    ("You ought to agree.", "You ought agree."),
    ("You needn't agree.", "You needn't agrees."),
    ("Ann has left but Bob hasn't.", "Ann has left but Bob haven't."),
    ("He has got a cold.", "He has get a cold."),
    ("Had she known, he would agree.", "Had she knew, he would agree."),
    ("In which city does he live?", "In which city do he live?"),
    ("How quickly did he arrive?", "How quickly did he arrived?"),
    ("It costs more than she thinks.", "It costs more than she think."),
    ("She grew up to admire him.", "She grew up to admire he."),
    ("She will not be happy.", "She does not be happy."),
    ("Will she be invited?", "Did she be invited?"),
    ("Who will she have met?", "Who does she have met?"),
    ("Don't be late.", "Don't are late."),
    ("She left, didn't she?", "She left, didn't her?"),
    ("They are here, aren't they?", "They are here, isn't they?"),
    ("I am late, aren't I?", "I am late, isn't I?"),
    ("There is a key, isn't there?", "There is a key isn't there?"),
    ("Close the door, will you?", "Close the door will you?"),
    ("He has left and so has she.", "He has left and so have she."),
]


@pytest.mark.parametrize(("good", "bad"), PAIRS)
def test_the_good_sentence_reduces_and_the_bad_does_not(good, bad):
    diagram = pregroup.parse(good, grammar="english")
    assert reduce([word.type for word in diagram.words], "sentence", diagram.grammar.order)
    assert Diagram.from_json(diagram.to_json()) == diagram
    with pytest.raises(PregroupError, match="do not reduce"):
        pregroup.parse(bad, grammar="english")


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("We admired these committee.", "these[n_pl.l] cannot take committee[n_sg]"),
        ("The children agrees.", "agrees[np_3.r] cannot take The children[np_pl]"),
        ("Them arrived.", "arrived[np_nom.r] cannot take Them[np_to]"),
        ("They admired he.", "admired[np_acc.l] cannot take he[np_3]"),
    ],
)
def test_a_refusal_names_the_wires_that_fail_to_meet(sentence, cause):
    (error,) = pregroup.parsing.parse_all([sentence], grammar="english")
    assert str(error).endswith(cause)
    assert str(pickle.loads(pickle.dumps(error))) == str(error)  # noqa: S301


@pytest.mark.parametrize("sentence", ["They bringed it.", "She has runned.", "The childs slept."])
def test_a_regular_form_of_an_irregular_word_is_no_word(sentence):
    with pytest.raises(PregroupError, match="lacks an entry"):
        pregroup.parse(sentence, grammar="english")


@pytest.mark.parametrize(
    ("sentence", "alike", "unlike"),
    [
        ("The dog chased the cat.", "A dog chases a cat.", "The cat chased the dog."),
        ("My dog chased every cat.", "My dog chases every cat.", "Every cat chased my dog."),
        ("She can't sleep.", "She cannot sleep.", "She can sleep."),
    ],
)
def test_vectors_keep_roles_and_negation(sentence, alike, unlike):
    vectors = pregroup.embed([sentence, alike, unlike], grammar="english")
    first, *others = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert first @ others[0] > 0.99
    assert first @ others[1] < 0.9


def test_every_listed_entry_makes_a_sound_word():
    english = Grammar.load("english")
    for text, entries in english.wordlist.listed.items():
        for entry in entries:
            word = typed(Word.plain(text, (1,), Type()), entry, english)
            assert not check_wiring(word.wiring, word.type, english.order.spaces), (text, entry)


def test_forms_share_a_lemma_and_take_their_commonest_use():
    words = pregroup.parse("The children saw a train.", grammar="english").words
    assert [word.lemma for word in words] == ["the", "child", "see", "a", "train"]


def test_a_tree_is_read_as_its_text():
    text = "She can't sleep."
    assert pregroup.parse(pregroup.parsing.tree(text), grammar="english") == pregroup.parse(
        text, grammar="english"
    )


def test_a_comma_with_no_wires_changes_no_vector():
    plain, with_comma = pregroup.embed(["Today she sleeps.", "Today, she sleeps."], grammar="english")
    assert plain.any()
    assert plain == pytest.approx(with_comma, abs=1e-6)


def test_a_file_adds_verbs_and_frames_and_takes_frames_away():
    mine = Grammar(
        {
            "extends": "english",
            "order": ["np_thou <= np_nom"],
            "categories": {"transitive": {"words": ["glorp", "arrive"]}},
            "words": {"thou": "np_thou", "eat": "v np_acc.l"},
        }
    )
    good = ["They glorp it.", "She arrived it.", "Thou ate it.", "She has eaten it."]
    assert all(list(mine.readings(sentence)) for sentence in good)
    assert not list(mine.readings("She ate."))
    assert list(Grammar.load("english").readings("She ate."))
    assert Grammar(json.loads(json.dumps(mine.tables))).fingerprint == mine.fingerprint


def test_a_files_entry_replaces_the_categories_that_list_its_word():
    mine = Grammar({"extends": "english", "words": {"these": "np_sg n_sg.l"}})
    assert mine.entry("these") == (Type("np_sg n_sg.l"),)


@pytest.mark.parametrize("verb", ["blorches", "blorched", "glorpifies", "glorpified", "smoys", "smoyed"])
def test_a_new_verb_keeps_its_frames_in_every_form(verb):
    mine = Grammar(
        {"extends": "english", "categories": {"intransitive": {"words": ["blorch", "glorpify", "smoy"]}}}
    )
    assert any(mine.readings(f"She {verb}."))
    assert not any(mine.readings(f"She {verb} him."))


@pytest.mark.parametrize(("words", "cause"), [(1_500, "wires in all"), (5_000, "2,000 words at most")])
def test_a_sentence_past_the_limits_is_refused(words, cause):
    with pytest.raises(PregroupError, match=cause):
        pregroup.parse("set " * words, grammar="english")


def test_the_figures_on_blimp():
    if "PREGROUP_DATA" not in os.environ:
        pytest.skip("PREGROUP_DATA names no folder with BLiMP")
    path = Path(os.environ["PREGROUP_DATA"], "acceptability", "blimp_fifth.jsonl.gz")
    pairs = read_pairs(path)
    assert len(pairs) == len(gzip.decompress(path.read_bytes()).splitlines())
    # The second half of each paradigm is held out, so no test may steer a change by it.
    judged = Judgements("english", [pair for at, pair in enumerate(pairs) if at % 200 < 25])
    core = "subject_verb|determiner_noun|irregular_forms|filler_gap"
    right = [hit for hit, pair in zip(judged.right, judged.pairs, strict=True) if re.match(core, pair[2])]
    assert sum(right) / len(right) >= 0.8
    assert judged.to_dict(0)["good_accepted"] >= 0.9
