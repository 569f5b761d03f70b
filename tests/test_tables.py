import contextlib
import random

import pytest

from pregroup.errors import PregroupError
from pregroup.io.tables import read_examples, read_pairs

PAIRS = [("Cats purr, loudly.", 'Zoë said "no".', 4.5), ("Dogs bark.", "It's raining.", 1.25)]
LABELS = [("Cats purr, loudly.", "1"), ("Dogs bark.", "0"), ("Zoë sings.", "1")]
CLEAN = (
    'sentence1,sentence2,score\n"Cats purr, loudly.","Zoë said ""no"".",4.5\nDogs bark.,It\'s raining.,1.25\n'
)
TABS = 'Cats purr, loudly.\tZoë said "no".\t4.5\nDogs bark.\tIt\'s raining.\t1.25\n'
SEMICOLONS = 'Cats purr, loudly.;"Zoë said ""no"".";4,5\nDogs bark.;It\'s raining.;1,25\n'


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "table").write_bytes(text.encode(encoding))
        return tmp_path / "table"

    return save


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "My study, part 2\n,,\n\n" + CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("sentence1,sentence2,score", "Sentence A, SENTENCE_B, Relatedness score"),
        CLEAN.replace("sentence1,sentence2,score", "this,that,mark"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN + CLEAN.partition("\n")[0],
        CLEAN.replace("Dogs bark", "Dogs\u00a0 bark").replace("'", "’").replace("ë", "e\u0308"),
        CLEAN.replace("purr, loudly", "purr,\nloudly"),
        "sep=;\nSentence 1;Sentence 2;Score\n" + SEMICOLONS,
        "Ratings, 2024\n" + SEMICOLONS,
        "a\tb\tscore\n" + TABS,
        TABS,
        "a\tb\tscore\n" + TABS.replace("Dogs bark.", '"Dogs\nbark."'),
        'id\tscore\ts2\ts1\n1\t4.5\tZoë said "no".\tCats purr, loudly.\n'
        "2\t1.25\tIt's raining.\tDogs bark.\n",
    ],
)
def test_pairs_as_people_save_them(saved, text):
    assert [pair[:3] for pair in read_pairs(saved(text))] == PAIRS


def test_a_bare_quotation_mark_between_tabs_swallows_nothing(saved):
    pairs = read_pairs(saved('a\tb\tscore\n"Go, he said\tx\t1\ny\tStop"\t2\n'))
    assert [pair[:3] for pair in pairs] == [('"Go, he said', "x", 1), ("y", 'Stop"', 2)]


def test_raters_bands_and_lines(saved):
    (pair,) = read_pairs(saved("Title\n\nRater,a,b,rating,HiLo\n\nann,x,y,-2,HIGH\n"))
    assert pair == ("x", "y", -2, "ann", "high", 5)


def test_pairs_without_scores(saved):
    assert [pair[:3] for pair in read_pairs(saved("a,b\nx y,z\n"), scored=False)] == [("x y", "z", None)]


@pytest.mark.parametrize(
    "text",
    [
        "1  Cats purr, loudly.\n0  Dogs bark.\n1  Zoë sings.",
        "My examples\n\n1 Cats purr, loudly.\n0 Dogs bark.\n1 Zoë sings.\n",
        "1\tCats purr, loudly.\n0\tDogs bark.\n1\tZoë sings.\n",
        "Cats purr, loudly.;1\nDogs bark.;0\nZoë sings.;1\n",
        'Title,\nText,Label\n"Cats purr, loudly.",1\nDogs bark.,0\n,\nZoë sings.,1\n',
        'review,stars\n"Cats purr, loudly.",1\nDogs bark.,0\nZoë sings.,1\n',
        "label sentence\n1 Cats purr, loudly.\n0 Dogs bark.\n1 Zoë sings.\n",
    ],
)
def test_labels_as_people_save_them(saved, text):
    assert [example[:2] for example in read_examples(saved(text))] == LABELS


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_pairs, "a,b,score\nx,y,1\nx,y,n/a\n", "line 3: the score 'n/a' is not a number"),
        (read_pairs, "a,b,score\nx,y,nan\n", "line 2"),
        (read_pairs, "a,b,score\nx,y,\n", "line 2: column 3"),
        (read_pairs, "a,b,score\nx,y,4,5\n", "line 2: 4 cells for 3 columns"),
        (read_pairs, "a;b;score\nx;y;1.5\nx;z;1,234\n", "line 3.*comma"),
        (read_pairs, 'a,b,score\nx,y,1\n"x,y,1\nx,z,2\n', "line 3: a quoted cell"),
        (read_pairs, "a,b,score,score\nx,y,1,2\n", "two columns"),
        (read_pairs, "a,b,score,hilo\nx,y,1,mid\n", "neither HIGH nor LOW"),
        (read_pairs, "Just some prose.\nAnd a little more of it.\n", "not a table of sentence pairs"),
        (read_pairs, "1,x,y,2\n2,x,z,3\n", "head its columns"),
        (read_pairs, "sentence2,score,rater\nx,1,ann\n", "head its columns"),
        (read_pairs, "id,sentence,label\n1,x,good\n2,y,bad\n", "head its columns"),
        (read_examples, "text,label\nx,good\ny,Good\n", "line 3.*one spelling"),
        (read_examples, "1 x y\n0 y z\nz x\n", "line 3"),
        (read_examples, "review,mood\nx y,good\ny z,good\n", "whether this is a header"),
        (read_examples, "Cats purr\nDogs bark\nCats nap\n", "neither labelled"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(saved, reader, text, message):
    with pytest.raises(PregroupError, match=message):
        reader(saved(text))


def test_another_encoding_must_be_named(saved):
    with pytest.raises(PregroupError, match="--encoding"):
        read_pairs(saved(CLEAN, "cp1252"))
    assert [pair[:3] for pair in read_pairs(saved(CLEAN, "utf-16"), "utf-16")] == PAIRS


@pytest.mark.parametrize("text", ["", "\n,,\n", "sentence1,sentence2,score\n"])
def test_an_empty_table_has_no_pairs(saved, text):
    assert read_pairs(saved(text)) == []


def test_damaged_tables_are_read_or_refused(saved):
    choose, read = random.Random(0), 0
    for _ in range(300):
        text = list(choose.choice([CLEAN, TABS, SEMICOLONS, "1 x y\n0 y z\n"]))
        for _ in range(choose.randrange(6)):
            text[choose.randrange(len(text))] = choose.choice(['"', ",", ";", "\t", "\n", " ", "", "1", "²"])
        for reader in (read_pairs, read_examples):
            with contextlib.suppress(PregroupError):
                rows = reader(saved("".join(text)))
                assert all(row.label if len(row) == 3 else row.score is not None for row in rows)
                read += 1
    assert read > 50
