import gzip
from pathlib import Path

import pytest

from pregroup.errors import SetupError
from pregroup.repair.inflection import stems
from pregroup.repair.readings import Reading, entry, read_table

SAMPLE = Path(__file__).parent.parent / "formats" / "readings-1.tsv"


def test_the_stored_sample_opens():
    assert read_table(gzip.compress(SAMPLE.read_bytes()))["mice"] == "NNS/head/0 NNS/modifier/60\tNNS=mouse"


def test_a_newer_table_is_refused():
    with pytest.raises(SetupError, match="this release reads pregroup word readings 1"):
        read_table(gzip.compress(SAMPLE.read_bytes().replace(b"\t1\n", b"\t2\n")))


def test_the_table_knows_frames_and_lemmas():
    costs = entry("sleeps").costs
    assert costs[Reading("VBZ", "intransitive")] < costs[Reading("VBZ", "transitive")]
    assert entry("bit").lemmas["VBD"] == "bite"
    assert not any(reading.is_verb for reading in entry("food").costs)


def test_an_unknown_word_is_judged_by_its_ending():
    costs, lemmas = entry("blickets")
    assert costs[Reading("VBZ", "transitive")] < costs.get(Reading("VBD", "transitive"), 99)
    assert lemmas["VBZ"] == "blicket"


@pytest.mark.parametrize(
    ("word", "stem"),
    [
        ("flies", "fly"),
        ("wolves", "wolf"),
        ("boxes", "box"),
        ("stopped", "stop"),
        ("baking", "bake"),
        ("lying", "lie"),
    ],
)
def test_stems(word, stem):
    assert stem in {found for _, found in stems(word)}
