from collections import Counter
from itertools import pairwise, permutations

import numpy as np
import pytest

from lexicon import LexiconError, counting
from lexicon.keys import key_of, lemmas
from lexicon.relations import Tally
from lexicon.vocabulary import UNKNOWN, Vocabulary


def random_sentences(seed):
    random = np.random.default_rng(seed)
    starts = np.r_[0, np.cumsum(random.integers(0, 12, 40))]
    return random.integers(-1, 9, starts[-1]).astype(np.int32), starts


@pytest.mark.parametrize(("window", "shape"), [(1, (9, 9)), (5, (9, 4)), (50, (9, 1)), (3, (70_000, 70_000))])
def test_cooccurrences_agree_with_brute_force(window, shape, monkeypatch):
    monkeypatch.setattr(counting, "_BLOCK_WORDS", 30)
    rows, starts = random_sentences(window)
    rows[rows == 8] = shape[0] - 1
    expected = Counter(
        (rows[i], rows[j])
        for start, end in pairwise(starts)
        for i, j in permutations(range(start, end), 2)
        if abs(i - j) <= window and rows[i] >= 0 and 0 <= rows[j] < shape[1]
    )
    assert dict(counting.cooccurrences(rows, starts, shape, window).todok().items()) == expected


def test_a_sentence_is_listed_once_for_each_wanted_word():
    rows, starts = random_sentences(0)
    wanted = np.arange(9) % 2 == 0
    sentences = [set(rows[start:end]) for start, end in pairwise(starts)]
    expected = [
        (word, place) for word in range(0, 9, 2) for place, held in enumerate(sentences) if word in held
    ]
    assert list(zip(*counting.sentence_words(rows, starts, wanted), strict=True)) == expected


def test_a_tally_is_exact_within_its_bound_and_keeps_the_commonest_beyond():
    random = np.random.default_rng(0)
    few = np.c_[np.zeros(300, int), random.integers(0, 3, (300, 2))]
    many = np.c_[np.ones(900, int), random.integers(0, 500, (900, 2))]
    many[::10, 1:] = 499
    tally = Tally(most=10)
    for part in np.split(random.permutation(np.r_[few, many]), 6):
        tally.add({"object+subject": part})
    rows, counts = tally.frames()["object+subject"]
    kept = dict(zip(map(tuple, rows), counts, strict=True))
    assert list(kept) == sorted(kept)
    assert {row: count for row, count in kept.items() if row[0] == 0} == Counter(map(tuple, few))
    assert (len(kept), kept[1, 499, 499]) == (19, 90)
    rows, counts = tally.pairs()["subject"]
    assert counts[rows[:, 0] == 0].tolist() == np.bincount(few[:, 2]).tolist()


def test_the_vocabulary_keeps_the_commonest_and_the_wanted():
    counts = {"dog": 5, "cat": 5, "mouse": 9, "rat": 3, "gnu": 1}
    vocabulary = Vocabulary.commonest(counts, 3, 2, "en", wanted={"gnu", "yak"})
    assert (vocabulary.words, vocabulary.total) == (["mouse", "cat", "dog", "gnu"], 23)
    assert [vocabulary.row(word) for word in ("Mice", "dogs", "rat")] == [0, 2, UNKNOWN]
    assert dict(zip(*vocabulary.forms(), strict=True)).items() >= {("mice", 0), ("cats", 1)}


def test_a_key_is_its_own_key():
    table = lemmas("en")
    assert not table.keys() & table.values()
    assert [key_of(word, "en") for word in ("Gave", "1990s", "Zzyzx")] == ["give", "1990s", "zzyzx"]
    assert key_of("Gave", "none") == "gave"
    with pytest.raises(LexiconError, match="no lemma table for the language 'elvish'"):
        key_of("mellon", "elvish")
